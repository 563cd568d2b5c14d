package netscaler_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func vendorMapping() vendordata.Mapping {
	m := vendordata.Mapping{
		Paths: map[string]string{
			"nsfeature.name":               "feature",
			"lbmonitor.name":               "monitorname",
			"servicegroup.name":            "servicegroupname",
			"sslcertkey.name":              "certkey",
			"cspolicy.name":                "policyname",
			"service.monitors":             "service_lbmonitor_binding:",
			"service.monitors.name":        "service_lbmonitor_binding:monitor_name",
			"servicegroup.monitors":        "servicegroup_lbmonitor_binding:",
			"servicegroup.monitors.name":   "servicegroup_lbmonitor_binding:monitor_name",
			"servicegroup.members":         "servicegroup_servicegroupmember_binding:",
			"servicegroup.members.server":  "servicegroup_servicegroupmember_binding:servername",
			"lbvserver.services":           "lbvserver_service_binding:",
			"lbvserver.services.name":      "lbvserver_service_binding:servicename",
			"lbvserver.servicegroups":      "lbvserver_servicegroup_binding:",
			"lbvserver.servicegroups.name": "lbvserver_servicegroup_binding:servicegroupname",
			"csvserver.cspolicies":         "csvserver_cspolicy_binding:",
			"csvserver.cspolicies.name":    "csvserver_cspolicy_binding:policyname",
			"*.responderpolicies":          "lbvserver_responderpolicy_binding:",
			"*.responderpolicies.name":     "lbvserver_responderpolicy_binding:policyname",
			"*.certificates":               "sslvserver_sslcertkey_binding:",
			"*.certificates.name":          "sslvserver_sslcertkey_binding:certkeyname",
		},
		Exceptions: map[string]vendordata.Exception{},
		Generated:  fromCatalogue,
	}
	except := func(class reconcile.Class, reason, paths string) {
		for path := range strings.FieldsSeq(paths) {
			m.Exceptions[path] = vendordata.Exception{Class: class, Reason: reason}
		}
	}
	except(reconcile.Key, "a feature is known by its name", "nsfeature.name")
	except(reconcile.WriteOnly, "an argument of the call that disables", "*.delay *.graceful servicegroup.members.delay servicegroup.members.graceful")
	except(reconcile.ReadOnly, "writing it would create or change a server, which may be someone else's", "service.ipaddress servicegroup.members.ip")
	except(reconcile.Mutable, "the binding is made anew while the policy stays in force", `
		*.responderpolicies.priority *.responderpolicies.gotopriorityexpression *.responderpolicies.invoke
		*.responderpolicies.labeltype *.responderpolicies.bindpoint
		csvserver.cspolicies.priority csvserver.cspolicies.gotopriorityexpression csvserver.cspolicies.invoke
		csvserver.cspolicies.labeltype`)
	except(reconcile.Mutable, "a binding of its own, which can be exchanged", "csvserver.lbvserver")
	except(reconcile.WriteOnly, "never returned", "csvserver.cspolicies.bindpoint sslcertkey.nodomaincheck")
	except(reconcile.WriteOnly, "a secret, which no plan may show", "lbmonitor.snmpcommunity")
	except(reconcile.WriteOnly, "the content of the file, which is secret", "sslcertkey.key")
	except(reconcile.ReadOnly, "the client picks the files and their format", "sslcertkey.certfile sslcertkey.keyfile sslcertkey.inform")
	return m
}

func TestFieldClassesAreTheVendors(t *testing.T) {
	vendordata.CheckClasses(t, netscaler.Schema(), vendorMapping())
}

func TestFlippedClassesAreNoticed(t *testing.T) {
	web := server("web", "192.0.2.1")
	vendordata.CheckFlips(t, func(t *testing.T) vendordata.Simulated {
		l := plainLab(t)
		return vendordata.Simulated{Target: l.Target, Snapshot: l.sim.Snapshot, Edit: func(id reconcile.ID, fields map[string]any) {
			fields[cmp.Or(map[string]string{"servicegroup": "servicegroupname", "lbmonitor": "monitorname"}[id.Kind], "name")] = id.Key
			if id.Kind == "lbmonitor" && fields["type"] == nil {
				fields["type"] = "HTTP"
			}
			body, _ := json.Marshal(map[string]any{id.Kind: fields})
			l.sim.Do(http.MethodPut, id.Kind, string(body))
		}}
	}, objects{web}, objects{group("g")}, objects{balancer("v")}, objects{netscaler.LBMonitor{Name: "m", Type: "HTTP"}},
		objects{web, netscaler.Service{Name: "s", ServerName: "web", ServiceType: "HTTP", Port: 80}}, objects{netscaler.CSVServer{Name: "cs", ServiceType: "HTTP"}})
}

// replay answers each list of a resource with a recorded body.
func (l *lab) replay(resource string, body []byte) {
	match := func(r simulator.Request) bool { return r.Path == "/nitro/v1/config/"+resource }
	l.sim.Inject(simulator.Fault{Match: match, Times: -1, Status: http.StatusOK, Body: string(body)})
}

func (l *lab) replayRows(resource string, rows []byte) {
	l.replay(resource, fmt.Appendf(nil, `{"errorcode":0,"message":"Done","severity":"NONE",%q:%s}`, resource, rows))
}

func recorded(t *testing.T, name string) []byte { return vendordata.Recording(t, "netscaler", name) }

func listOf(object []byte) []byte { return fmt.Appendf(nil, "[%s]", object) }

func member(t *testing.T, object []byte, name string) []byte {
	var members map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(object, &members))
	return members[name]
}

func only[T reconcile.Object](t *testing.T, collection reconcile.Collection[T]) T {
	all, err := collection.List(t.Context())
	require.NoError(t, err)
	require.Len(t, all, 1)
	return all[0]
}

func TestRecordedServiceAndVServer(t *testing.T) {
	l := plainLab(t)
	l.replayRows("service", listOf(recorded(t, "service.2016.object.json")))
	l.replayRows("lbvserver", listOf(recorded(t, "lbvserver.2016.object.json")))
	yes, no := new(true), new(false)

	assert.Equal(t, netscaler.Service{
		Name: "tf-svc-sample_lb2-qmdh42onpnf6fdqaipo5fwrsay", ServerName: "10.33.44.54", ServiceType: "HTTP", Port: 80,
		MaxClient: new(0), MaxReq: new(0), MaxBandwidth: new(0), MonThreshold: new(0), ClientTimeout: new(3 * time.Minute), ServerTimeout: new(6 * time.Minute),
		CIP: no, USIP: no, UseProxyPort: yes, CKA: no, TCPB: no, CMP: no, SP: yes, HealthMonitor: yes, Cacheable: no, DownStateFlush: yes, AppFlowLog: yes,
		State: netscaler.Enabled, IPAddress: "10.33.44.54", Health: "DOWN",
	}, only(t, l.adc.Services))
	assert.Equal(t, netscaler.LBVServer{
		Name: "sample_lb2", ServiceType: "HTTP", IPv46: "10.71.136.151", Port: 443, Range: 1, LBMethod: "LEASTCONNECTION", BackupLBMethod: "ROUNDROBIN",
		PersistenceType: "NONE", Timeout: new(2 * time.Minute), PersistenceBackup: "NONE", PersistMask: "255.255.255.255", ClientTimeout: new(3 * time.Minute),
		DownStateFlush: yes, AppFlowLog: yes, DisablePrimaryOnDown: no, State: netscaler.Enabled, Health: "DOWN",
	}, only(t, l.adc.LBVServers))
}

func TestRecordedBindings(t *testing.T) {
	const members, groups = "servicegroup_servicegroupmember_binding", "lbvserver_servicegroup_binding"
	const pool, front = "gjkdemo_sg_proefdienst", "gjkdemo_lb_vs_proefdienst_443"
	l := plainLab(t)
	l.byHand("servicegroup", `{"servicegroupname":"`+pool+`","servicetype":"TCP"}`)
	l.replayRows(members, member(t, recorded(t, "servicegroup_binding.object.json"), members))
	web01 := netscaler.Member{Server: "gjkdemo_web01", Port: 3389, Weight: 1, State: netscaler.Enabled, IP: "192.0.2.1", Health: "UP"}
	web02 := with(web01, func(m *netscaler.Member) { m.Server, m.IP = "gjkdemo_web02", "203.0.113.22" })
	assert.Equal(t, []netscaler.Member{web01, web02}, only(t, l.adc.ServiceGroups).Members)

	l.sim.ClearFaults()
	l.replayRows(members, listOf(recorded(t, "servicegroupmember_disabled.object.json")))
	web01.State, web01.Health = netscaler.Disabled, "OUT OF SERVICE"
	assert.Equal(t, []netscaler.Member{web01}, only(t, l.adc.ServiceGroups).Members)

	l.sync(netscaler.LBVServer{Name: front, ServiceType: "TCP"})
	all := recorded(t, "lbvserver_binding.object.json")
	l.replayRows(groups, member(t, all, groups))
	assert.Equal(t, []netscaler.ServiceGroupBinding{{Name: pool}}, only(t, l.adc.LBVServers).ServiceGroups)

	l.replay("lbvserver_binding/"+front, fmt.Appendf(nil, `{"errorcode":0,"lbvserver_binding":[%s]}`, all))
	l.Allow = reconcile.Downtime
	assert.Empty(t, l.plan(balancer(front)).Blockers(), "none of these bindings stands in the way of a replace")
}

func TestRecordedMonitors(t *testing.T) {
	l := plainLab(t)
	l.replay("lbmonitor", recorded(t, "lbmonitor.excerpt.json"))
	monitors, err := l.adc.LBMonitors.List(t.Context())
	require.NoError(t, err)
	require.Len(t, monitors, 4)
	no := new(false)
	assert.Equal(t, netscaler.LBMonitor{
		Name: "http", Type: "HTTP", Interval: 5 * time.Second, RespTimeout: 2 * time.Second, DownTime: 30 * time.Second, Deviation: new(time.Duration(0)),
		Retries: 3, FailureRetries: new(0), SuccessRetries: 1, HTTPRequest: "HEAD /", RespCode: []string{"200"}, DestPort: new(0),
		Secure: no, Reverse: no, Transparent: no, LRTM: new(true), State: netscaler.Enabled,
	}, monitors[0])
	assert.Equal(t, new("GET /"), monitors[1].Send)
	assert.Equal(t, []time.Duration{5 * time.Minute, 10 * time.Second}, []time.Duration{monitors[2].Interval, monitors[2].RespTimeout})

	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Empty(t, exported, "all four are built in")
}

func TestRecordedCertificatesAndFeatures(t *testing.T) {
	l := plainLab(t)
	l.replay("sslcertkey", recorded(t, "sslcertkey.json"))
	l.replay("nsfeature", recorded(t, "nsfeature.json"))
	var byParent struct {
		Parents []struct{ Data json.RawMessage }
	}
	require.NoError(t, json.Unmarshal(recorded(t, "sslvserver_sslcertkey_binding.by-parent.json"), &byParent))
	l.replay("sslvserver_sslcertkey_binding", byParent.Parents[0].Data)
	l.byHand("lbvserver", `{"name":"VSRV-003","servicetype":"SSL"}`)

	certificates, err := l.adc.SSLCertKeys.List(t.Context())
	require.NoError(t, err)
	assert.Equal(t, netscaler.SSLCertKey{
		Name: "CERT-009", LinkCertKeyName: "CERT-004", ExpiryMonitor: new(true), NotificationPeriod: 30, CertFile: "CERT-007", KeyFile: "CERT-008", Inform: "PEM",
		Serial: "7397BA365D2DA856F160F02D71899BE5251D648B", Subject: "C=NL,O=GJK Lab,CN=host-001.lab.example", Issuer: "C=NL,O=GJK Lab,CN=GJK Lab Root CA 2026",
		NotAfter: time.Date(2028, time.November, 21, 8, 10, 10, 0, time.UTC), Digest: "6ece2188684ab2329247b5789262201e",
	}, certificates[1])
	assert.Equal(t, []netscaler.CertificateBinding{{Name: "CERT-009"}}, only(t, l.adc.LBVServers).Certificates)

	exported, err := l.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"sslcertkey"}})
	require.NoError(t, err)
	assert.Len(t, exported, 2, "two of the four are built in")

	features, err := l.adc.Features.List(t.Context())
	require.NoError(t, err)
	assert.Len(t, features, 10)
	assert.Contains(t, features, netscaler.Feature{Name: netscaler.FeatureResponder})
}

func TestRecordedErrors(t *testing.T) {
	var replies []struct {
		Status int
		Body   json.RawMessage
	}
	require.NoError(t, json.Unmarshal(recorded(t, "errors.json"), &replies))
	require.NotEmpty(t, replies)
	for _, reply := range replies {
		l := plainLab(t)
		l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, `{"server"`), Status: reply.Status, Body: string(reply.Body)})
		_, err := l.adc.Servers.Create(t.Context(), server("a", "192.0.2.1"))

		var refused *reconcile.DeviceError
		require.ErrorAs(t, err, &refused)
		assert.Equal(t, string(member(t, reply.Body, "errorcode")), refused.Code)
		assert.Equal(t, either(reply.Status == http.StatusConflict, reconcile.ErrExists, nil), refused.Err)
		assert.Len(t, l.sim.Writes(), 1, "status 599 is a refusal, and is not repeated")
	}
}
