package netscaler_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/trueup/trueup/internal/soak"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/netscaler/policy"
	"github.com/trueup/trueup/netscaler/rewrite"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// soakStack draws one owner's objects. Both owners may use the server "common".
type soakStack struct {
	*rand.Rand
	owner   string
	net     int
	ca      testcert.Pair
	leaves  []testcert.Pair
	desired objects
}

func (s *soakStack) name(suffix string) string { return s.owner + "-" + suffix }
func (s *soakStack) chance() bool              { return s.IntN(2) == 0 }

func (s *soakStack) backends() netscaler.LBVServer {
	probe := netscaler.LBMonitor{Name: s.name("up"), Type: soak.Pick[netscaler.MonitorType](s.Rand, "TCP", "HTTP"), Interval: soak.Pick(s.Rand, time.Minute, 7*time.Second)}
	pool, front := group(s.name("pool")), balancer(s.name("lb"), s.name("pool"))
	for _, i := range soak.Some(s.Rand, 1, 2, 3) {
		host := server(s.name(fmt.Sprint(i)), fmt.Sprintf("10.%d.%d.%d", s.net, s.IntN(2), i))
		if s.IntN(5) == 0 {
			host = netscaler.Server{Name: host.Name, Domain: "a.example.com"}
		}
		s.desired = append(s.desired, host)
		pool.Members = append(pool.Members, netscaler.Member{Server: host.Name, Port: 80, Weight: s.IntN(3), State: soak.Pick(s.Rand, "", netscaler.Enabled, netscaler.Disabled)})
		if s.chance() {
			s.desired = append(s.desired, service(s.name(fmt.Sprint("s", i)), host.Name, soak.Some(s.Rand, probe.Name, "ping")...))
			front.Services = append(front.Services, netscaler.ServiceBinding{Name: s.name(fmt.Sprint("s", i)), Weight: s.IntN(3)})
		}
	}
	if s.chance() {
		s.desired, pool.Members = append(s.desired, server("common", "10.9.0.1")), append(pool.Members, netscaler.Member{Server: "common", Port: 80})
	}
	if s.chance() {
		pool.Monitors, pool.Comment = []netscaler.MonitorBinding{{Name: probe.Name}}, new(soak.Pick(s.Rand, "", "ours"))
	}
	s.desired = append(s.desired, probe, pool)
	return front
}

func (s *soakStack) switching(target string) netscaler.CSVServer {
	front := netscaler.CSVServer{Name: s.name("cs"), ServiceType: "HTTP", IPv46: fmt.Sprintf("198.51.%d.%d", s.net, 1+s.IntN(2)), Port: soak.Pick(s.Rand, 443, 443, 8443)}
	s.desired = append(s.desired, netscaler.CSAction{Name: s.name("go"), TargetLBVServer: target})
	for i, suffix := range soak.Some(s.Rand, "p", "q", "r", "t") {
		s.desired = append(s.desired, netscaler.CSPolicy{Name: s.name(suffix), Rule: soak.Pick(s.Rand, "true", "false"), Action: s.name("go")})
		front.CSPolicies = append(front.CSPolicies, netscaler.CSPolicyBinding{Name: s.name(suffix), Priority: i + 1})
	}
	if s.chance() {
		front.LBVServer = target
	}
	if s.IntN(4) > 0 {
		i := s.IntN(len(s.leaves))
		c := certKey(s.name(fmt.Sprint("cert", i%2)), s.leaves[i])
		if s.chance() {
			s.desired, c.LinkCertKeyName = append(s.desired, netscaler.SSLCertKey{Name: "ca", Cert: s.ca.Cert}), "ca"
		}
		s.desired = append(s.desired, c)
		front.ServiceType, front.Certificates = "SSL", []netscaler.CertificateBinding{{Name: c.Name, SNICert: s.chance()}}
		front.SSL = &netscaler.VServerSSLSettings{TLS1: new(s.chance()), Ciphers: []netscaler.CipherBinding{{Name: soak.Pick(s.Rand, "DEFAULT", "HIGH")}, {Name: "SECURE"}}}
	}
	return front
}

// rewriting binds policies of an area, whose rules may name a pattern set.
func (s *soakStack) rewriting() []netscaler.RewritePolicyBinding {
	bindings, rule := []netscaler.RewritePolicyBinding{}, "true"
	if s.chance() {
		paths := policy.PatSet{Name: s.owner + "_paths", Patterns: []policy.PatternBinding{{String: soak.Pick(s.Rand, "/a", "/b")}}}
		s.desired, rule = append(s.desired, paths), fmt.Sprintf("HTTP.REQ.URL.STARTSWITH_ANY(%q)", paths.Name)
	}
	for i, suffix := range soak.Some(s.Rand, "rw1", "rw2") {
		action := rewrite.Action{Name: s.name(suffix), Type: soak.Pick[rewrite.ActionType](s.Rand, "insert_http_header", "replace"), Target: "A", StringBuilderExpr: new(`"a"`)}
		s.desired = append(s.desired, action, rewrite.Policy{Name: action.Name, Rule: rule, Action: action.Name})
		bindings = append(bindings, netscaler.RewritePolicyBinding{Name: action.Name, Priority: i + 1})
	}
	return bindings
}

func (s *soakStack) draw() objects {
	front := s.backends()
	front.RewritePolicies = s.rewriting()
	if s.chance() {
		front.PersistenceType, front.Timeout = "COOKIEINSERT", new(time.Duration(s.IntN(3))*time.Minute)
	}
	if s.chance() {
		front.IPv46, front.Port = fmt.Sprintf("198.51.%d.9", s.net), soak.Pick(s.Rand, 80, 81)
	}
	for i, suffix := range soak.Some(s.Rand, "x", "y") {
		action := netscaler.ResponderAction{Name: s.name(suffix), Type: soak.Pick(s.Rand, netscaler.ResponseRedirect, netscaler.ResponseText), Target: `"/"`}
		s.desired = append(s.desired, action, netscaler.ResponderPolicy{Name: action.Name, Rule: "true", Action: soak.Pick(s.Rand, action.Name, "DROP")})
		front.ResponderPolicies = append(front.ResponderPolicies, netscaler.ResponderPolicyBinding{Name: action.Name, Priority: i + 1})
	}
	if s.IntN(4) > 0 {
		switcher := s.switching(front.Name)
		s.desired = append(s.desired, switcher)
	}
	return append(s.desired, front)
}

func soakDevice(behavior netscalertest.Behavior, clock *simulator.Clock) (soak.Device, error) {
	sim, err := netscalertest.Start(netscalertest.Options{Options: simulator.Options{Clock: clock}, Behavior: behavior, MaxLogins: 1000})
	if err != nil {
		return soak.Device{}, err
	}
	owner := func(r *rand.Rand) string { return soak.Pick(r, soak.Blue, soak.Green) }
	return soak.Device{
		Server: sim.Server, Snapshot: sim.Snapshot, SetLag: sim.SetLag, ExpireLogins: sim.ExpireLogins,
		Connect: func(client *http.Client) (reconcile.Target, error) {
			config := sim.Config()
			config.Transport.HTTPClient, config.Kinds = client, slices.Concat(policy.Kinds(), rewrite.Kinds())
			return netscaler.NewClient(config)
		},
		Foreign: func(r *rand.Rand) {
			sim.Do(http.MethodPost, "service", fmt.Sprintf(`{"service":{"name":"hand%d","servername":%q,"servicetype":"TCP","port":%[1]d}}`,
				1000+r.IntN(100), soak.Pick(r, "common", owner(r)+"-3")))
		},
		Drift: func(r *rand.Rand) {
			sim.Do(http.MethodDelete, fmt.Sprintf(soak.Pick(r,
				"csvserver/%[1]s-cs", "servicegroup/%[1]s-pool", "csvserver_cspolicy_binding/%[1]s-cs?args=policyname:%[1]s-p", "lbmonitor/%[1]s-up?args=type:TCP",
			), owner(r)), "")
			sim.Do(http.MethodPut, "lbvserver", fmt.Sprintf(`{"lbvserver":{"name":"%s-lb","persistencetype":"NONE","timeout":9}}`, owner(r)))
		},
	}, nil
}

func TestSoak(t *testing.T) { soak.Run(t, soakVendor(t, nil)) }

// Blue has a group and a content switch, to which three teams add members and routes.
func TestSoakWithContributors(t *testing.T) {
	if !long() && !testing.Short() {
		t.Setenv("TRUEUP_SOAK_STEPS", cmp.Or(os.Getenv("TRUEUP_SOAK_STEPS"), "20"))
	}
	clock := simulator.NewClock(time.Now())
	vendor := soakVendor(t, clock)
	vendor.Desired = func(r *rand.Rand, owner string) []reconcile.Object {
		pool := group(owner+"-pool", soak.Some(r, "common")...)
		pool.ServiceType, pool.MaxClient = soak.Pick[netscaler.ServiceType](r, "HTTP", "HTTP", "SSL"), soak.Pick(r, nil, new(5))
		front := netscaler.CSVServer{Name: owner + "-cs", ServiceType: "HTTP", IPv46: "198.51.100.1", Port: soak.Pick(r, 80, 80, 81)}
		return objects{server("common", "10.9.0.1"), pool, front}
	}
	vendor.Adjust = func(r *reconcile.Reconciler) {
		r.ResetUnlisted, r.GuardOutages, r.Clock, r.Lease = true, true, clock, &reconcile.Lease{Holder: "soak", Wait: time.Hour}
	}
	soak.RunShared(t, vendor, func(r *rand.Rand, owner string) (desired []reconcile.Object) {
		team := slices.Index(soak.Contributors[:], owner) + 1
		pool, front := netscaler.ServiceGroup{Name: soak.Blue + "-pool"}, netscaler.CSVServer{Name: soak.Blue + "-cs"}
		for _, i := range soak.Some(r, 1, 2, 3) {
			name := fmt.Sprint(owner, "-", i)
			desired = append(desired, server(name, fmt.Sprintf("10.10.%d.%d", team, i)), netscaler.CSPolicy{Name: name, Rule: "true", Action: owner})
			pool.Members = append(pool.Members, netscaler.Member{Server: name, Port: 80, Weight: r.IntN(3)})
			front.CSPolicies = append(front.CSPolicies, netscaler.CSPolicyBinding{Name: name, Priority: 100*team + 10*len(pool.Members)})
		}
		if desired == nil {
			return nil
		}
		return append(desired, balancer(owner), netscaler.CSAction{Name: owner, TargetLBVServer: owner}, reconcile.Contribute(pool), reconcile.Contribute(front))
	})
}

func soakVendor(t *testing.T, clock *simulator.Clock) soak.Vendor {
	ca := testcert.NewCA("ca")
	leaves := map[string][]testcert.Pair{}
	for _, owner := range []string{soak.Blue, soak.Green} {
		leaves[owner] = []testcert.Pair{ca.Issue(owner), ca.Issue(owner), ca.Issue(owner), ca.Issue(owner)}
	}
	// Each new device is the next variant.
	behaviors, started := netscalertest.Behaviors(), 0
	names := slices.Sorted(maps.Keys(behaviors))
	return soak.Vendor{
		Start: func() (soak.Device, error) {
			name := cmp.Or(os.Getenv("TRUEUP_SOAK_BEHAVIOR"), names[started%len(names)])
			started++
			t.Logf("TRUEUP_SOAK_BEHAVIOR=%s", name)
			return soakDevice(behaviors[name], clock)
		},
		Desired: func(r *rand.Rand, owner string) []reconcile.Object {
			return (&soakStack{Rand: r, owner: owner, net: len(owner), ca: ca, leaves: leaves[owner]}).draw()
		},
		Refusals: []simulator.Fault{
			{Status: 599, Body: refusal(292, "Operation in progress")},
			{Status: 599, Body: refusal(458, "Propagation timed out"), After: true},
		},
	}
}
