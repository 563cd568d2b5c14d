package reconcile_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/reconcile"
)

// shop is a site in service, as a list that a test edits.
type shop struct {
	a, b node
	farm farm
	key  keyPair
	site site
}

func newShop() shop {
	return shop{
		a: node{Name: "a"}, b: node{Name: "b"}, farm: farm{Name: "web", Backends: []binding{{Node: "a"}}},
		key:  keyPair{Name: "tls", Hosts: []string{"shop.example.com", "www.example.com"}, Until: today.AddDate(0, 1, 0), Private: "hunter2"},
		site: site{Name: "shop", Address: "192.0.2.1:443", Farm: "web", Keys: []string{"tls"}},
	}
}

func (s shop) list() objects { return objects{s.a, s.b, s.farm, s.key, s.site} }

func TestOutages(t *testing.T) {
	for want, edit := range map[string]func(*shop){
		"site shop: an outage: it loses its last serving backend":              func(s *shop) { s.site.Farm = "" },
		"farm web: an outage: it loses its last serving backend":               func(s *shop) { s.farm.Backends[0].State = "off" },
		"node a: an outage: farm web is left with no serving backend":          func(s *shop) { s.a.Enabled = new(false) },
		"site shop: an outage: it loses its TLS":                               func(s *shop) { s.site.Keys = nil },
		"site shop: an outage: it leaves the address 192.0.2.1:443":            func(s *shop) { s.site.Address = "192.0.2.2:443" },
		"site shop: an outage: it is disabled":                                 func(s *shop) { s.site.Enabled = new(false) },
		"keypair tls: an outage: the certificate CN=tls expired on 2029-12-31": func(s *shop) { s.key.Until = today.AddDate(0, 0, -1) },
		"keypair tls: an outage: it loses its certificate for www.example.com": func(s *shop) { s.key.Hosts = s.key.Hosts[:1] },
		"keypair tls: an outage: the certificate CN=tls is not valid until 2030-01-02T00:00:00Z": func(s *shop) {
			s.key.From, s.key.Until = today.AddDate(0, 0, 1), today.AddDate(1, 0, 0)
		},
		"": func(s *shop) {
			s.farm.Backends, s.a.Enabled = []binding{{Node: "b"}}, new(false)
			s.key.Hosts, s.key.Until = []string{"*.example.com"}, today.AddDate(1, 0, 0)
		},
	} {
		t.Run(want, func(t *testing.T) {
			b, next := newBalancer(), newShop()
			converge(t, b.strict("shop"), newShop().list()...)
			edit(&next)
			lenient, guarded := planOf(t, b.as("shop"), next.list()...), planOf(t, b.strict("shop"), next.list()...)
			assert.Empty(t, lenient.Blockers())
			if want == "" {
				assert.Empty(t, lenient.Warnings())
				assert.Empty(t, guarded.Blockers())
				assert.Contains(t, guarded.String(), "# old certificate: CN=tls, for shop.example.com, www.example.com, expires 2030-02-01\n"+
					"    # new certificate: CN=tls, for *.example.com, expires 2031-01-01\n")
				return
			}
			assert.Equal(t, "["+want+"]", fmt.Sprint(lenient.Warnings()))
			assert.Equal(t, "["+want+" (allow downtime)]", fmt.Sprint(guarded.Blockers()))
			allowed := b.strict("shop")
			allowed.Allow = reconcile.Downtime
			converge(t, allowed, next.list()...)
		})
	}
}

func TestAPartialRunFindsWhatItLeavesWithoutABackend(t *testing.T) {
	b := newBalancer()
	r := b.strict("shop")
	converge(t, r, newShop().list()...)
	r.Partial = true
	assert.Contains(t, planOf(t, r, node{Name: "a", Enabled: new(false)}).String(), "! node a: an outage: farm web is left with no serving backend")
	assert.Empty(t, planOf(t, r, node{Name: "b", Enabled: new(false)}).Blockers())
}

func TestMaxRemovals(t *testing.T) {
	b := newBalancer()
	r := b.as("shop")
	f, nodes := web("a", "b", "c")
	converge(t, r, append(nodes, f)...)
	r.MaxRemovals = new(1)
	f.Backends = f.Backends[:2]
	assert.Empty(t, planOf(t, r, append(nodes, f)...).Blockers())
	f.Backends = f.Backends[:1]
	assert.Equal(t, "[the plan removes 2 list entries, and at most 1 are allowed]", fmt.Sprint(planOf(t, r, append(nodes, f)...).Blockers()))
}
