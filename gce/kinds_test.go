package gce_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// members gives the template of each VM in the zonal group "web", by the VM's name.
func (p *project) members() map[string]string {
	var reply struct {
		ManagedInstances []struct {
			Name    string
			Version struct{ InstanceTemplate string }
		}
	}
	require.NoError(p.t, json.Unmarshal([]byte(p.byHand("POST", inZone+"instanceGroupManagers/web/listManagedInstances", "")), &reply))
	templates := map[string]string{}
	for _, vm := range reply.ManagedInstances {
		templates[vm.Name] = path.Base(vm.Version.InstanceTemplate)
	}
	return templates
}

func TestATemplateInUseChangesInOneRunAndRollsOnce(t *testing.T) {
	for _, partial := range []bool{false, true} {
		p := newWholeProject(t, gcetest.Behavior{})
		p.Partial = partial
		stack := objects{template, manager, autoscaler, check, managedService}
		p.sync(stack...)
		require.NoError(t, p.SetLoad(inZone+"autoscalers/web", 5))
		assert.Empty(t, p.sync(stack...), "the size is the autoscaler's")

		old := "web"
		for round, image := range []string{debian13, debian12, debian13} {
			writes := p.sync(swap(stack, templateOf(image))...) // with no permission
			assert.Equal(t, []string{"POST global/instanceTemplates", "PATCH " + inZone + "instanceGroupManagers/web", "DELETE global/instanceTemplates/" + old}, writes)
			members := p.members()
			names := slices.Sorted(maps.Keys(members))
			require.Len(t, names, 5)
			assert.Equal(t, fmt.Sprintf("web-%04s", strconv.FormatInt(int64(5*round+10), 36)), names[4], "each VM is made once more, and no more")
			old = members[names[0]]
			assert.Regexp(t, fmt.Sprintf(`^web-v%d-[0-9a-f]{4}$`, round+2), old)
		}

		result, err := p.Sync(t.Context(), swap(stack, templateOf(debian13)))
		require.NoError(t, err)
		observed, _ := reconcile.Observed[machines.InstanceTemplate](result, template)
		assert.Equal(t, old, observed.Name)

		p.Partial, p.Allow = true, anything
		p.sync(check, reconcile.Absent(managedService), reconcile.Absent(autoscaler), reconcile.Absent(manager), reconcile.Absent(template))
		assert.Len(t, p.Snapshot(), 1, "only the health check is left")
	}
}

func TestAnOldTemplateStaysWhileAnotherGroupUsesIt(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.sync(template, manager)
	p.byHand("POST", inZone+"instanceGroupManagers", `{"name":"theirs","instanceTemplate":"global/instanceTemplates/web","targetSize":0}`)
	changed := objects{templateOf(debian13), manager}
	assert.Len(t, p.sync(changed...), 2)
	assert.Contains(t, p.plan(changed...).String(), "used by instanceGroupManager "+inZone+"instanceGroupManagers/theirs")

	assert.Equal(t, []string{"PATCH " + inZone + "instanceGroupManagers/web"}, p.sync(template, manager)[:1], "going back needs no new one")
	p.sync(changed...)
	p.byHand("DELETE", inZone+"instanceGroupManagers/theirs", "")
	assert.Equal(t, []string{"DELETE global/instanceTemplates/web"}, p.sync(changed...))
}

func TestATemplateThatIsNotOursIsSucceededOnlyOnRequest(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	_, err := reconcile.NewCollection[machines.InstanceTemplate](p.client).Create(t.Context(), template)
	require.NoError(t, err)
	p.sync(template, manager)
	changed := objects{templateOf(debian13), manager}
	if blockers := p.plan(changed...).Blockers(); assert.Len(t, blockers, 1) {
		assert.Equal(t, reconcile.TakeOver, blockers[0].Permission)
	}
	p.Allow = reconcile.TakeOver
	assert.Contains(t, p.sync(changed...), "PATCH "+inZone+"instanceGroupManagers/web")
	p.Allow = 0
	assert.Empty(t, p.sync(changed...))
}

func TestATemplateThatLosesASettingIsAnotherTemplate(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.sync(template, manager)
	bare := templateOf(debian12)
	bare.Properties.Metadata = nil
	assert.NotContains(t, p.plan(bare, manager).String()+p.plan(templateOf(debian13), manager).String(), "hunter2")
	assert.Len(t, p.sync(bare, manager), 3)
}

func TestAGroupGetsItsSizeBackWhenItsAutoscalerGoes(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.SetPolls(3)
	p.sync(template, manager, autoscaler)
	require.NoError(t, p.SetLoad(inZone+"autoscalers/web", 7))
	p.sync(template, manager)
	assert.Len(t, p.members(), 2)

	p.byHand("POST", inZone+"autoscalers", `{"name":"theirs","target":"`+inZone+`instanceGroupManagers/web","autoscalingPolicy":{"minNumReplicas":4,"maxNumReplicas":5}}`)
	for _, p.Partial = range []bool{false, true} {
		assert.Empty(t, p.sync(template, manager), "whoever's the autoscaler is")
	}
}

func TestWhatAManagerMakesEntersNoPlan(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	inSubnet := templateOf(debian12)
	inSubnet.Properties.NetworkInterfaces[0].Subnetwork = region + "/sub"
	stack := objects{network, subnet, inSubnet, pool, check, managedService, with(manager, func(m *machines.InstanceGroupManager) { m.TargetPools = refs{"lb"} })}
	p.sync(stack...)
	require.Len(t, p.field("regions/us-central1/targetPools/lb", "instances"), 2)

	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.ElementsMatch(t, ids(stack...), ids(exported...))
	assert.Empty(t, p.sync(exported...))
	p.destroy()
	assert.Empty(t, p.Snapshot())
}

func TestAddedKindsCostAPlanThatUsesNoneNoRequest(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	assert.NotContains(t, strings.Join(p.sync(balancer...), " "), "ledger")
	assert.NotContains(t, p.Snapshot(), "urlMaps/trueup-ledger")
	plain := newProject(t)
	plain.sync(balancer...)
	plain.ClearRequests()
	plain.plan(balancer...)
	p.ClearRequests()
	assert.True(t, p.plan(balancer...).Empty())
	assert.Len(t, p.Requests(), len(plain.Requests()))

	p.sync(swap(balancer, route)...)
	assert.Contains(t, p.Snapshot(), "urlMaps/trueup-ledger")
	p.sync(balancer...)
	assert.NotContains(t, p.Snapshot(), "routes/out", "the last object of a kind is pruned")
	assert.NotContains(t, p.Snapshot(), "urlMaps/trueup-ledger")
}

func TestAFieldThatNobodyClassesCannotChange(t *testing.T) {
	p := newProject(t)
	p.Allow = anything
	binding := func(name string) gce.BackendService {
		return gce.BackendService{Name: "web", ServiceBindings: []string{name}}
	}
	p.sync(binding("a"))
	if blockers := p.plan(binding("b")).Blockers(); assert.Len(t, blockers, 1) {
		assert.Contains(t, blockers[0].Reason, "impossible")
	}
	assert.Empty(t, p.sync(gce.BackendService{Name: "web"}))
}

func TestAnAddressOfANATIsNotTaken(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.Allow = anything
	fixed := with(router, func(r *routing.Router) {
		r.Nats = []routing.RouterNat{with(r.Nats[0], func(n *routing.RouterNat) { n.NatIPs = refs{"a"} })}
	})
	p.sync(poolIP, pool, fixed)
	assert.NotEmpty(t, p.plan(poolIP, pool, fixed, poolRule).Blockers())
	p.sync(poolIP, router, onAddress(vm("vm"), "a"))
}

func TestAddedKindsRefuseBadInput(t *testing.T) {
	for want, object := range map[string]reconcile.Object{
		"is reserved for the ledger":         with(redirects, func(m *gce.URLMap) { m.Name = "trueup-ledger" }),
		"a zone or a region is required":     machines.Disk{Name: "data"},
		"cannot be combined with region":     machines.Disk{Name: "data", Zone: zone, Region: region},
		`"us-central1" is not a zone`:        with(manager, func(m *machines.InstanceGroupManager) { m.Zone = region }),
		"either an instanceTemplate or":      with(manager, func(m *machines.InstanceGroupManager) { m.InstanceTemplate = "" }),
		"properties: is required":            machines.InstanceTemplate{Name: "web"},
		"own zone or region":                 with(autoscaler, func(a *machines.Autoscaler) { a.Target = "us-central1-b/web" }),
		"needs an instance, an IP":           with(endpoints, func(g *balancing.NetworkEndpointGroup) { g.NetworkEndpoints = []balancing.NetworkEndpoint{{Port: 80}} }),
		"rule 1 needs exactly one":           balancing.SecurityPolicy{Name: "armor", Rules: []balancing.SecurityPolicyRule{{Priority: 1, Action: "allow"}}},
		"go with the profile CUSTOM":         balancing.SSLPolicy{Name: "own", Profile: "CUSTOM"},
		"a route needs exactly one next hop": with(route, func(r *routing.Route) { r.NextHopIP = "10.0.0.1" }),
	} {
		assert.ErrorContains(t, reconcile.Validate(gce.SchemaWith(all.Kinds()...), objects{object}), want)
	}
}

func TestFieldListingOfAddedKinds(t *testing.T) {
	added := gce.SchemaWith(all.Kinds()...).Kinds()[len(gce.Schema().Kinds()):]
	spec := reconcile.DriverSpec{Name: "gce", Kinds: added, Ledger: &reconcile.Ledger{}}
	fielddoc.CheckGolden(t, reconcile.NewDriver(spec), "testdata/added-kinds.golden")
}

func TestAnAccountThatMayNotReadTheAddedKindsStillWorks(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.Inject(simulator.Fault{Times: -1, Status: http.StatusForbidden, Body: `{"error":{"errors":[{"reason":"forbidden"}]}}`, Match: func(r simulator.Request) bool {
		return slices.ContainsFunc(all.Kinds(), func(k gce.Kind) bool { return strings.Contains(r.Path, "/"+k.Collection) })
	}})
	stack := swap(balancer, network, subnet, with(pool, func(p *gce.TargetPool) { p.Instances = refs{zone + "/vm"} }), vm("vm"))
	p.sync(stack...)
	p.sync(swap(stack, newCert)...)
	p.destroy()
	assert.Empty(t, p.Snapshot())
}

func TestADeclaredDiskDoesNotGoWithItsVM(t *testing.T) {
	p := newWholeProject(t, gcetest.Behavior{})
	p.Allow = anything
	p.sync(dataDisk, vmWith("vm", gce.AttachedDisk{Source: "data", AutoDelete: new(true)}))
	if blockers := p.plan(dataDisk).Blockers(); assert.Len(t, blockers, 1) {
		assert.Contains(t, blockers[0].Reason, "autoDelete")
	}
	p.destroy()
	assert.Empty(t, p.Snapshot())
}
