package netscalertest_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

func saved(text string) simulator.Saved {
	return simulator.Saved{Name: "f", Reader: strings.NewReader(text)}
}

// load returns a simulator with the files, and the report with a line for each entry.
func load(t *testing.T, files ...simulator.Saved) (*netscalertest.Server, string) {
	t.Helper()
	sim := start(t, netscalertest.Options{})
	skipped, err := sim.Load(files...)
	require.NoError(t, err)
	var report []string
	for _, line := range skipped {
		report = append(report, line.String())
	}
	return sim, strings.Join(report, "\n")
}

func TestLoadReadsEverySpellingAlike(t *testing.T) {
	plain, report := load(t, saved(`add server web1 192.0.2.31
add service web web1 HTTP 80 -cip ENABLED Client
add lb monitor up HTTP-ECV -send "GET /" -recv "\"ok\""
add lb vserver shop HTTP 198.51.100.10 80 -lbMethod ROUNDROBIN
bind lb vserver shop web
bind service web -monitorName up`))
	require.Empty(t, report)
	for name, files := range map[string][]simulator.Saved{
		"pasted": {saved("\ufeff> ADD SERVER web1 192.0.2.31\r\n Done\r\n> add service web web1 http 80 -CIP enabled Client\r\n" +
			"> add monitor up http-ecv -send 'GET /' -recv q{\"ok\"}\r\n> add lb vs shop HTTP 198.51.100.10 80 -lbm round\r\n" +
			"> bind lb vserver SHOP -serviceName web\r\n> bind lb monitor up web\r\n> save ns config\r\n")},
		"out of order": {
			saved("bind service web -monitorName up\nbind lb vserver shop web\nadd lb vserver shop HTTP 198.51.100.10 80\nset lb vserver shop -lbMethod ROUNDROBIN"),
			saved("add service web web1 HTTP 80 -cip ENABLED Client\nadd lb monitor up HTTP-ECV -send \"GET /\" -recv '\"ok\"'\nadd server web1 192.0.2.31"),
		},
	} {
		sim, report := load(t, files...)
		assert.Empty(t, report, name)
		assert.Equal(t, plain.Snapshot(), sim.Snapshot(), name)
	}
}

func TestLoad(t *testing.T) {
	const tls = "add lb vserver v SSL 198.51.100.10 443\n"
	for name, c := range map[string]struct{ text, report, path, holds, lacks string }{
		"a bad line between good ones": {
			text:   "add server a 192.0.2.1 -comment \"open\nnonsense\nadd filter policy p\nadd server b 192.0.2.2",
			report: "f:1: add server a: not loaded: a quotation is not closed\nf:2: not loaded: it is not a command\nf:3: add filter policy: not loaded: the simulator has no such command",
			path:   "server", holds: `"name":"b"`, lacks: `"name":"a"`,
		},
		"options of another release": {
			text: "add lb monitor m TCP -spdy ON -retries 999 -send x -destPort 81",
			report: "f:1: add lbmonitor m: left out -spdy, which the simulator does not have; left out -retries: Integer value exceeds maximum [retries, 127] (1108); " +
				"left out -send: Argument pre-requisite missing [send, type] (1093)",
			path: "lbmonitor/m", holds: `"destport":81`,
		},
		"an option that NITRO names otherwise": {text: "add lb vserver v HTTP 0.0.0.0 0 -redirectURL http://a/", path: "lbvserver/v", holds: `"redirurl":"http://a/"`},
		"listed ciphers replace the default": {
			text: tls + "bind ssl vserver v -cipherName HIGH\nunbind ssl vserver v -cipherName DEFAULT",
			path: "sslvserver_sslciphersuite_binding/v", holds: "HIGH", lacks: "DEFAULT",
		},
		"listed curves replace the defaults": {text: tls + "bind ssl vserver v -eccCurveName P_384", path: "sslvserver_ecccurve_binding/v", holds: "P_384", lacks: "P_256"},
		"a missing certificate": {
			text: tls + "bind ssl vserver v -certkeyName c", report: "f:2: bind sslvserver v: sslcertkey c was not added, so a stand-in takes its place",
			path: "sslvserver_sslcertkey_binding/v", holds: `"certkeyname":"c"`,
		},
		"a missing group": {
			text: "add lb vserver v TCP 198.51.100.10 22\nbind lb vserver v g\nbind serviceGroup g s 22",
			report: "f:2: bind lbvserver v: servicegroup g was not added, so a stand-in takes its place\n" +
				"f:3: bind servicegroup g: server s was not added, so a stand-in takes its place",
			path: "lbvserver_servicegroup_binding/v", holds: `"servicegroupname":"g"`,
		},
		"a missing policy": {
			text: tls + "bind lb vserver v -policyName p -priority 1", report: "f:2: bind lbvserver v: not loaded: no policy of that name was added that can be bound here",
			path: "lbvserver_binding/v", holds: `"name":"v"`, lacks: "policyname",
		},
		"a classic switching policy": {
			text: tls + "add cs vserver c HTTP 198.51.100.10 80\nadd cs policy p -url \"/img/*\"\nbind cs vserver c -policyName p -targetLBVserver v",
			report: "f:3: add cspolicy p: current releases have no -url, so it became part of -rule\n" +
				"f:4: bind csvserver c: current releases need a priority, so it has 10",
			path: "csvserver_cspolicy_binding/c", holds: `HTTP.REQ.URL.PATH.STARTSWITH(\"/img/\")`,
		},
		"a transparent service faces clients": {
			text: "add ssl profile front\nadd service s 192.0.2.1 SSL 443 -clearTextPort 80\nset ssl service s -sslProfile front",
			path: "sslservice/s", holds: `"sslprofile":"front"`,
		},
		"one port for UDP and for TCP": {text: "add lb vserver u DNS 198.51.100.10 53\nadd lb vserver t DNS_TCP 198.51.100.10 53", path: "lbvserver/t", holds: "DNS_TCP"},
		"an option that starts another's name": {
			text: "add vpn vserver g SSL 0.0.0.0\nbind vpn vserver g -intranetIP 192.0.2.0 255.255.255.0",
			path: "vpnvserver_intranetip_binding/g", holds: `"netmask":"255.255.255.0"`,
		},
		"an SSL service of a GSLB virtual server for HTTP": {
			text: "add gslb site e 192.0.2.1\nadd gslb service s 198.51.100.10 SSL 443 -siteName e\nadd gslb vserver g HTTP\nbind gslb vserver g -serviceName s",
			path: "gslbvserver_gslbservice_binding/g", holds: `"servicename":"s"`,
		},
		"the management address": {text: "set ns config -IPAddress 192.0.2.20 -netmask 255.255.255.0", path: "nsip", holds: `"192.0.2.20"`, lacks: `"192.0.2.2"`},
		"a partition": {
			text: "add ns partition blue\nswitch ns partition blue\nadd server a 192.0.2.1\nswitch ns partition default\nadd server b 192.0.2.1",
			path: "server", holds: `"name":"b"`, lacks: `"name":"a"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim, report := load(t, saved(c.text))
			assert.Equal(t, c.report, report)
			_, reply := sim.Do(http.MethodGet, c.path, "")
			assert.Contains(t, reply, c.holds)
			if c.lacks != "" {
				assert.NotContains(t, reply, c.lacks)
			}
		})
	}
}

func TestLoadRepeatsNoSecret(t *testing.T) {
	lines := []string{
		"hunter2", "add hunter2 hunter2", "add system user bob hunter2 hunter2", "add system user bob -hunter2", "set system user nobody hunter2",
		"add snmp community hunter2 NONSENSE", `add lb monitor m RADIUS -radKey "hunter2`, "add lb monitor m RADIUS -password -hunter2",
		"add lb monitor m hunter2", "add lb monitor m HTTP -respCode hunter2", "add lb monitor n TCP -destIP hunter2 -sharedKey hunter2",
		`add responder action a respondwith "(hunter2"`, "enable ns feature hunter2", "add ssl certKey c -cert c -password hunter2",
	}
	_, report := load(t, saved(strings.Join(lines, "\n")))
	assert.Len(t, strings.Split(report, "\n"), len(lines))
	assert.NotContains(t, report, "hunter2")
}

func TestLoadRefusesWholeFiles(t *testing.T) {
	for cause, reader := range map[string]io.Reader{
		"larger than 32 MiB":   strings.NewReader(strings.Repeat("#", simulator.MaxSavedSize+1)),
		"no NetScaler command": strings.NewReader("ltm pool web {\n}\n"),
	} {
		sim := start(t, netscalertest.Options{})
		before := sim.Snapshot()
		_, err := sim.Load(saved("add server a 192.0.2.1"), simulator.Saved{Name: "second", Reader: reader})
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, before, sim.Snapshot())
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("add lb vserver v SSL 198.51.100.10 443\nbind ssl vserver v -cipherName g\nbind lb vserver v s\nrm lb vserver v")
	f.Add("add cs vserver c HTTP * 80\nbind cs vserver c -policyName NOPOLICY -priority 1 -invoke policylabel l\nunbind cs vserver c v")
	f.Add("add ssl certKey a -cert a\nlink ssl certKey a b\nset ns config -IPAddress 192.0.2.9\nbind vlan 1 -ifnum 1/1")
	f.Fuzz(func(t *testing.T, text string) {
		sim := start(t, netscalertest.Options{})
		skipped, _ := sim.Load(saved(text))
		for _, line := range skipped {
			require.Positive(t, line.Line)
			require.NotEmpty(t, line.Cause)
		}
		sim.Snapshot() // whatever was stored can be shown
	})
}
