package gce_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

func allChanges() []change {
	return slices.Concat(networkChanges(), instanceChanges(), backendChanges(), frontChanges())
}

// The changes take turns with the behaviours, unless the run is exhaustive.
func TestEachChangeUsesTheCallThatTheAPIWants(t *testing.T) {
	skipIfShort(t)
	behaviors := slices.Sorted(maps.Keys(gcetest.Behaviors()))
	for i, c := range allChanges() {
		for j, name := range behaviors {
			if i%len(behaviors) != j && !exhaustive() {
				continue
			}
			t.Run(c.name+"/"+name, func(t *testing.T) {
				p := newProjectWith(t, gcetest.Options{Behavior: gcetest.Behaviors()[name]})
				p.checkChange(c)
				p.destroy()
				assert.Empty(t, p.Snapshot())
			})
		}
	}
}

func (p *project) checkChange(c change) {
	p.sync(c.before()...)
	var risk reconcile.Permission
	var replaced []reconcile.ID
	for _, planned := range p.plan(c.after()...).Changes() {
		if risk |= planned.Risk; planned.Action == reconcile.Replace {
			replaced = append(replaced, planned.ID)
		}
	}
	assert.Equal(p.t, c.needs, risk)
	assert.ElementsMatch(p.t, c.replaces, replaced)

	p.Allow = c.needs
	writes := p.sync(c.after()...)
	if c.replaces != nil {
		return
	}
	key := c.to.ObjectID().Key
	for i, write := range writes {
		writes[i] = strings.TrimSpace(strings.NewReplacer(key, "", strings.TrimPrefix(key, "global/"), "").Replace(write))
	}
	require.Equal(p.t, c.writes, writes)
	if c.body != "" {
		assert.JSONEq(p.t, c.body, p.sent(0))
	}
}

func TestANetworkSwitchesToCustomModeInPlace(t *testing.T) {
	p := newProject(t)
	p.sync(gce.Network{Name: "net", AutoCreateSubnetworks: new(true)})
	assert.Equal(t, []string{"POST global/networks/net/switchToCustomMode"}, p.sync(gce.Network{Name: "net", AutoCreateSubnetworks: new(false)}))
	assert.Contains(t, p.plan(ssh).String(), "used by subnetwork", "its subnetworks are now objects of their own")
}

func TestADiskThatIsDroppedIsTheOneDetached(t *testing.T) {
	p := newProject(t)
	holding := func(names ...string) gce.Instance {
		return with(vm("vm"), func(i *gce.Instance) {
			i.Disks[0].Boot = new(true)
			for _, name := range names {
				i.Disks = append(i.Disks, gce.AttachedDisk{InitializeParams: &gce.DiskParams{DiskName: name}})
			}
		})
	}
	p.sync(holding("a", "b"))
	p.Allow = reconcile.Downtime
	assert.Equal(t, []string{"POST zones/us-central1-a/instances/vm/detachDisk"}, p.sync(holding("b")))
	assert.Contains(t, p.Writes()[0].Query, "deviceName=a")
}

func TestARuleUnderANewNameTakesOverItsPort(t *testing.T) {
	p := newProject(t)
	p.sync(pool, poolIP, poolRule)
	p.Allow = reconcile.Downtime
	assert.Equal(t, []string{"DELETE regions/us-central1/forwardingRules/lb", "POST regions/us-central1/forwardingRules"},
		p.sync(pool, poolIP, with(poolRule, func(r *gce.ForwardingRule) { r.Name = "new" })))
}

func TestFieldsThatAreNotModelledSurviveInLists(t *testing.T) {
	p := newProject(t)
	stack := func(scaler float64, target gce.Ref) objects {
		return objects{
			check, group("blue"), gce.BackendService{Name: "api"}, gce.BackendService{Name: "mirror"},
			with(service, func(s *gce.BackendService) {
				s.Backends = []gce.Backend{{Group: zone + "/blue", CapacityScaler: &scaler}}
			}),
			with(routes, func(m *gce.URLMap) {
				m.PathMatchers = []gce.PathMatcher{{Name: "all", DefaultService: "web", PathRules: []gce.PathRule{{Paths: []string{"/a", "/b"}, Service: target}}}}
			}),
		}
	}
	p.sync(stack(1, "web")...)
	p.patchByHand("global/backendServices/web", `"backends":[{"group":"zones/us-central1-a/instanceGroups/blue","preference":"PREFERRED"}]`)
	p.patchByHand("global/urlMaps/web", `"pathMatchers":[{"name":"all","defaultService":"global/backendServices/web","headerAction":{"requestHeadersToRemove":["x-debug"]},
		"pathRules":[{"paths":["/b","/a"],"service":"global/backendServices/web","routeAction":{"requestMirrorPolicy":{"backendService":"global/backendServices/mirror"}}}]}]`)

	assert.Len(t, p.sync(slices.Delete(stack(0.5, "api"), 3, 4)...), 2, "the mirror is in use, so it is kept")
	assert.Contains(t, p.Snapshot()["backendServices/web"], "PREFERRED")
	assert.Contains(t, p.Snapshot()["urlMaps/web"], "x-debug")
	assert.Contains(t, p.Snapshot()["urlMaps/web"], "requestMirrorPolicy")
}

func TestOthersLabelsAndMetadataSurvive(t *testing.T) {
	p := newProject(t)
	tagged := func(key string) gce.Instance {
		return with(vm("vm"), func(i *gce.Instance) {
			i.Labels, i.Metadata = map[string]*string{key: new("1")}, map[string]*string{key: new("")}
		})
	}
	p.sync(tagged("theirs"))
	p.sync(tagged("ours"))
	read, err := p.client.Instances.Get(t.Context(), vm("vm"))
	require.NoError(t, err)
	assert.Equal(t, map[string]*string{"ours": new("1"), "theirs": new("1")}, read.Labels)
	assert.Equal(t, map[string]*string{"ours": new(""), "theirs": new("")}, read.Metadata)
}

func TestDeclaringADefaultIsNoDrift(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, p *project) {
		p.sync(append(objects{network, pool, poolIP, poolRule}, balancer...)...)
		assert.Empty(t, p.sync(swap(balancer, pool,
			gce.Network{Name: "net", MTU: 1460, AutoCreateSubnetworks: new(false), EnableULAInternalIPv6: new(false)},
			gce.HealthCheck{Name: "up", HTTP: &gce.HTTPProbe{Port: 80, PortSpecification: gce.UseFixedPort}, LogConfig: &gce.HealthCheckLogConfig{Enable: new(false)}},
			with(service, func(s *gce.BackendService) { s.LocalityLBPolicy, s.EnableCDN = gce.PolicyRoundRobin, new(false) }),
			with(httpsProxy, func(p *gce.TargetHTTPSProxy) { p.HTTPKeepAliveTimeout, p.ProxyBind = 610e9, new(false) }),
			with(poolIP, func(a *gce.Address) { a.IPVersion, a.AddressType = gce.IPv4, gce.AddressExternal }),
			with(poolRule, func(r *gce.ForwardingRule) { r.PortRange, r.IPVersion, r.IPProtocol = "1-65535", gce.IPv4, "tcp" }),
		)...))
	})
}

func TestLabelsOverruleAMarkInAFixedDescription(t *testing.T) {
	underEachBehavior(t, func(t *testing.T, blue *project) {
		green := *blue
		green.Owner = "green"
		blue.sync(frontIP)
		assert.Equal(t, []string{"POST global/addresses/front/setLabels"}, green.sync(frontIP))
		blue.destroy()
		green.sync(reconcile.Retain(frontIP))
		green.destroy()

		changes := blue.plan(frontIP).Changes()
		require.Len(t, changes, 1, "the description still names blue, but the address is nobody's")
		assert.Equal(t, reconcile.Adopt, changes[0].Action)
	})
}

func TestADescriptionStaysText(t *testing.T) {
	p := newProject(t)
	text := "\"a\", <b>\n& [trueup:1:healthCheck:global/healthChecks/up:thief]"
	for _, description := range []string{text, ""} {
		p.sync(with(check, func(h *gce.HealthCheck) { h.Description = &description }))
		read, err := p.client.HealthChecks.Get(t.Context(), check)
		require.NoError(t, err)
		assert.Equal(t, description, *orZero(read.Description))
	}
	p.destroy()
	assert.Empty(t, p.Snapshot())
}

func orZero[T any](pointer *T) *T {
	if pointer == nil {
		return new(T)
	}
	return pointer
}
