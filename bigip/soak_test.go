package bigip_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func randomStack(r *rand.Rand, owner string, certs []bigip.Certificate) []reconcile.Object {
	subnet := map[string]int{soak.Blue: 0, soak.Green: 100}[owner]
	pool := bigip.Pool{Name: owner, LoadBalancingMode: soak.Pick(r, "", bigip.RoundRobin, bigip.RatioMember)}
	var stack objects
	for _, node := range soak.Some(r,
		bigip.Node{Name: "shared", FQDN: bigip.FQDN{Name: "api.example.com"}},
		bigip.Node{Name: owner + "-a", Address: fmt.Sprintf("192.0.2.%d", subnet+1+r.IntN(2)), State: soak.Pick(r, "", bigip.Enabled, bigip.ForcedOffline)},
		bigip.Node{Name: fmt.Sprintf("192.0.2.%d", subnet+5)},
	) {
		stack, pool.Members = append(stack, node), append(pool.Members, bigip.Member{Node: node.Name, Port: 80 + r.IntN(2), Ratio: r.IntN(3)})
	}
	v := bigip.Virtual{Name: owner, Destination: fmt.Sprintf("198.51.100.%d:%d", subnet+1+r.IntN(2), 80+r.IntN(2)), Pool: owner, Profiles: []bigip.VirtualProfile{{Name: "http"}}}
	for _, part := range soak.Some(r, "monitor", "tls", "rule", "snat", "persist", "policy", "dns") {
		name := owner + "-" + part
		switch part {
		case "monitor":
			pool.Monitors = []string{name}
			stack = append(stack, bigip.Monitor{Name: name, Type: soak.Pick(r, bigip.MonitorHTTP, bigip.MonitorTCP, bigip.MonitorUDP), Destination: soak.Pick(r, "*:*", "*:8080")})
		case "tls":
			cert := soak.Pick(r, certs...)
			cert.Name, v.Profiles = owner+".crt", append(v.Profiles, bigip.VirtualProfile{Name: name})
			stack = append(stack, cert, bigip.ClientSSLProfile{Name: name, CertKeyChain: []bigip.CertKeyChain{{Cert: cert.Name}}})
		case "rule":
			v.Rules = []string{name}
			stack = append(stack,
				bigip.Rule{Name: name, APIAnonymous: fmt.Sprintf("when HTTP_REQUEST { if {[class match %d equals %s]} { pool %s } }", r.IntN(2), owner, owner)},
				bigip.DataGroup{Name: owner, Type: soak.Pick(r, bigip.DataGroupString, bigip.DataGroupInteger), Records: soak.Some(r, bigip.Record{Name: "1"}, bigip.Record{Name: "2", Data: "a b"})})
		case "policy":
			v.Policies, v.Profiles = []string{name}, append(v.Profiles, bigip.VirtualProfile{Name: name})
			stack = append(stack, profile.ServerSSL{Name: name, CacheSize: new(r.IntN(2))},
				ltm.Policy{Name: name, Rules: soak.Some(r, forward("a", "/a", owner), forward("b", soak.Pick(r, "/b", "/c"), owner))})
		case "dns":
			stack = append(stack, gtm.PoolA{Name: name}, gtm.WideIPA{Name: name, Pools: soak.Some(r, gtm.PoolRefA{Name: name, Ratio: new(1 + r.IntN(2))})})
		case "snat":
			v.SourceAddressTranslation.Pool = name
			stack = append(stack, bigip.SNATPool{Name: name, Members: []string{fmt.Sprintf("203.0.113.%d", subnet+1+r.IntN(2))}})
		case "persist":
			v.Persist = []bigip.VirtualPersistence{{Name: name}}
			stack = append(stack, soak.Pick[reconcile.Object](r, bigip.CookiePersistence{Name: name}, bigip.SourceAddrPersistence{Name: name, Timeout: new(time.Minute)}))
		}
	}
	if stack = append(stack, pool); r.IntN(5) > 0 {
		stack = append(stack, v)
	}
	return stack
}

func TestSoak(t *testing.T) {
	certs := []bigip.Certificate{certificate(""), certificate("")}
	soak.Run(t, soakVendor(func(r *rand.Rand, owner string) []reconcile.Object { return randomStack(r, owner, certs) }))
}

func TestSoakWithContributors(t *testing.T) {
	if skipIfShort(t); !long() {
		t.Setenv("TRUEUP_SOAK_STEPS", cmp.Or(os.Getenv("TRUEUP_SOAK_STEPS"), "10"))
	}
	vendor := soakVendor(func(r *rand.Rand, _ string) []reconcile.Object {
		return objects{
			bigip.Node{Name: "192.0.2.1"},
			bigip.Pool{Name: "shared", Members: soak.Some(r, bigip.Member{Node: "192.0.2.1", Port: 80}), LoadBalancingMode: soak.Pick(r, "", bigip.RatioMember)},
			bigip.DataGroup{Name: "shared", Type: bigip.DataGroupString, Records: soak.Some(r, bigip.Record{Name: "own", Data: soak.Pick(r, "a", "a b")})},
			ltm.Policy{Name: "shared", Rules: soak.Some(r, forward("own", soak.Pick(r, "/a", "/b"), "shared"))},
			bigip.Virtual{Name: "shared", Destination: "198.51.100.1:443", Profiles: append(soak.Some(r, bigip.VirtualProfile{Name: "oneconnect"}), bigip.VirtualProfile{Name: "http"})},
		}
	})
	vendor.Adjust = func(r *reconcile.Reconciler) { r.ResetUnlisted, r.GuardOutages = true, true }
	soak.RunShared(t, vendor, func(r *rand.Rand, owner string) (desired []reconcile.Object) {
		node := bigip.Node{Name: owner, Address: fmt.Sprint("192.0.2.", 10+slices.Index(soak.Contributors, owner))}
		for _, part := range soak.Some(r,
			objects{node, reconcile.Contribute(bigip.Pool{Name: "shared", Members: []bigip.Member{{Node: owner, Port: 80 + r.IntN(2), Ratio: r.IntN(3)}}})},
			objects{reconcile.Contribute(bigip.DataGroup{Name: "shared", Records: []bigip.Record{{Name: owner, Data: soak.Pick(r, "c", "c d")}, {Name: "common"}}})},
			objects{poolOf(owner), reconcile.Contribute(ltm.Policy{Name: "shared", Rules: []ltm.Rule{forward(owner, soak.Pick(r, "/c", "/d"), owner)}})},
			objects{bigip.ClientSSLProfile{Name: owner}, reconcile.Contribute(bigip.Virtual{Name: "shared", Profiles: []bigip.VirtualProfile{{Name: owner}}})},
		) {
			desired = append(desired, part...)
		}
		return desired
	})
}

func soakVendor(desired func(*rand.Rand, string) []reconcile.Object) soak.Vendor {
	return soak.Vendor{
		Desired: desired,
		Refusals: []simulator.Fault{
			{Status: 503, Body: "<html>Configuration Utility restarting...</html>"},
			{Status: 404, Body: `{"code":404,"message":"Public URI path not registered"}`},
			{Status: 500, Body: `{"code":500,"message":"The connection to mcpd has been lost, try again."}`},
			{Status: 400, Body: `{"code":400,"message":"java.util.concurrent.TimeoutException"}`, After: true},
		},
		Start: func() (soak.Device, error) {
			sim := bigiptest.NewServer()
			return soak.Device{
				Server: sim.Server, Snapshot: sim.Snapshot, SetLag: sim.SetLag, ExpireLogins: sim.ExpireLogins,
				Connect: func(client *http.Client) (reconcile.Target, error) {
					config := sim.Config()
					config.Transport.HTTPClient, config.Kinds = client, soakedKinds()
					return bigip.NewClient(config)
				},
				Foreign: func(r *rand.Rand) {
					member := soak.Pick(r, "green-a:80", "blue-a:80", "shared:80", "192.0.2.250:80")
					sim.Do("POST", "/mgmt/tm/ltm/pool", fmt.Sprintf(`{"name":"theirs-%d","members":[%q]}`, r.IntN(3), member))
				},
				Drift: func(r *rand.Rand) {
					edit := soak.Pick(r,
						[3]string{"DELETE", "ltm/virtual", ""}, [3]string{"PATCH", "ltm/virtual", `{"rules":[],"pool":""}`},
						[3]string{"PATCH", "ltm/pool", `{"members":[],"monitor":"/Common/tcp"}`})
					sim.Do(edit[0], "/mgmt/tm/"+edit[1]+"/~Common~"+soak.Pick(r, soak.Blue, soak.Green), edit[2])
				},
			}, nil
		},
	}
}
