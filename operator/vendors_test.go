package operator

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

// notebookVendor is a user's own, in the replica's memory. It panics where it is told to.
func notebookVendor() estate.Vendor {
	return estate.Vendor{
		Name:     "notebook",
		Schema:   func() *reconcile.Driver { return new(notebookSettings).driver() },
		Settings: func() estate.Settings { return new(notebookSettings) },
	}
}

type note struct {
	Name string `json:"name" trueup:"key"`
}

func (n note) ObjectID() reconcile.ID { return reconcile.ID{Kind: "note", Key: n.Name} }

type notebookSettings struct {
	estate.Common
	PanicsIn string `manifest:"panicsIn,required"`
}

type notebook struct {
	reconcile.Target
	address string
}

func (n notebook) Address() string { return n.address }
func (notebook) Close() error      { return nil }

func (s *notebookSettings) Connect(estate.Connection) (estate.Client, error) {
	s.enter("connect")
	return notebook{s.driver(), s.PanicsIn}, nil
}

func (s *notebookSettings) enter(function string) {
	if function == s.PanicsIn {
		panic("a fault in " + function)
	}
}

func (s *notebookSettings) driver() *reconcile.Driver {
	var notes sync.Map
	return reconcile.NewDriver(reconcile.DriverSpec{Name: "notebook", Kinds: []reconcile.Kind{reconcile.NewKind(reconcile.KindSpec[note]{
		Validate: func(note) error { s.enter("validate"); return nil },
		List: func(context.Context, reconcile.ListRequest) (all []reconcile.Found[note], _ error) {
			s.enter("list")
			for n, mark := range notes.Range {
				all = append(all, reconcile.Found[note]{Object: n.(note), Mark: mark.(reconcile.Mark)})
			}
			return all, nil
		},
		Create: func(_ context.Context, r reconcile.CreateRequest[note]) error {
			s.enter("create")
			notes.Store(r.Object, r.Mark)
			return nil
		},
		Delete: func(_ context.Context, r reconcile.DeleteRequest[note]) error {
			notes.Delete(r.Current)
			return nil
		},
	})}})
}

func (l lab) testPanics(t *testing.T) {
	for _, function := range []string{"connect", "validate", "list", "create"} {
		l.addSecret(t, function, keys{"vendor": "notebook", "panicsIn": function})
		l.addApplication(t, function, function, `{kind: note, name: a}`)
		app := l.awaitCondition(t, function, ConditionReady, ReasonFailed, "a fault in "+function)
		assert.Contains(t, app.message(ConditionReady), "vendors_test.go")
		l.remove(t, function)
	}
	l.addSecret(t, "sound", keys{"vendor": "notebook", "panicsIn": "nothing"})
	l.addSpec(t, "sound", `{device: sound, version: 2, objects: [{kind: note, name: a}]}`)
	assert.Equal(t, []string{"notebook has no place for a lease, so runs from elsewhere are not kept out"}, l.await(t, "sound", ReasonSynced).Status.Notes)
	l.remove(t, "sound")
}

func (l lab) testVendors(t *testing.T) {
	adc, f5, compute, scale := l.startNetScaler(), bigiptest.NewServer(), gcetest.NewServer(), gridscaletest.NewServer()
	for vendor, c := range map[string]struct {
		sim interface {
			Snapshot() map[string]string
			Writes() []simulator.Request
			Close()
		}
		secret keys
		object string
	}{
		"netscaler": {adc, keys{"urls": adc.URL, "username": adc.Username, "password": adc.Password + "\n"}, `{kind: server, name: wanted, ipaddress: 192.0.2.1}`},
		"bigip":     {f5, keys{"url": f5.URL, "username": f5.Username, "password": f5.Password, "partitions": "Common"}, `{kind: node, name: wanted, address: 192.0.2.1}`},
		"gce":       {compute, keys{"url": compute.URL, "project": compute.Project, "accessToken": compute.AccessToken}, `{kind: httpHealthCheck, name: wanted}`},
		"gridscale": {scale, keys{"url": scale.URL, "userUUID": scale.UserUUID, "token": scale.Token}, `{kind: network, name: wanted}`},
	} {
		l.whole.Cleanup(c.sim.Close)
		before := c.sim.Snapshot()
		c.secret["vendor"] = vendor
		l.addSecret(t, vendor, c.secret)
		l.addApplication(t, vendor, vendor, c.object)
		assert.Empty(t, l.await(t, vendor, ReasonSynced).Status.Notes, vendor)
		assert.Contains(t, strings.Join(slices.Collect(maps.Values(c.sim.Snapshot())), ""), "wanted", vendor)
		assert.True(t, slices.ContainsFunc(c.sim.Writes(), isLease), vendor)
		l.remove(t, vendor)
		assert.Equal(t, before, c.sim.Snapshot(), vendor)
	}
}

// The first release took Secrets with any further keys, and wrote this owner.
func (l lab) testStored(t *testing.T) {
	c, sim := &cluster{l.Client, "default"}, l.startNetScaler()
	client, err := netscaler.NewClient(sim.Config())
	require.NoError(t, err)
	defer client.Close()
	owner := reconcile.OwnerName("stored", "default", "test")
	_, err = reconcile.Reconciler{Target: client, Owner: owner}.Sync(t.Context(),
		[]reconcile.Object{netscaler.Server{Name: "web1", IPAddress: "192.0.2.1", Comment: new("left to the device")}})
	require.NoError(t, err)
	sim.ClearRequests()

	c.addSecret(t, "stored", keys{"vendor": "netscaler", "url": sim.URL, "username": sim.Username, "password": sim.Password, "ticket": "42"})
	app := c.await(t, "stored", ReasonSynced)
	assert.Equal(t, owner, app.Status.Owner)
	assert.Equal(t, []string{"trueup.example.com/release"}, app.Finalizers)
	assert.Equal(t, []string{`the key "ticket" of the device's Secret is ignored, since netscaler has no such setting`}, app.Status.Notes)
	assert.Empty(t, slices.DeleteFunc(sim.Writes(), simulator.Matching("", "action=save")))
	c.remove(t, "stored")
	assert.Empty(t, sim.Snapshot())
}

func (l lab) testMissedSync(t *testing.T) {
	pair, err := bigiptest.StartPair(bigiptest.Options{})
	require.NoError(t, err)
	l.whole.Cleanup(pair.Close)
	active, config := pair.Active(), pair.Config()
	group := config.DeviceGroup
	config.DeviceGroup, config.Save = "", transport.SaveNever
	deadLeader, err := bigip.NewClient(config)
	require.NoError(t, err)
	defer deadLeader.Close()
	r := reconcile.Reconciler{Target: deadLeader, Owner: reconcile.OwnerName("pair", l.namespace, "test")}
	_, err = r.Sync(t.Context(), []reconcile.Object{bigip.Node{Name: "web1", Address: "192.0.2.1"}})
	require.NoError(t, err)
	require.False(t, active.Saved() || active.Synced())

	l.addSecret(t, "pair", keys{
		"vendor": "bigip", "urls": pair.Units[0].URL + "," + pair.Units[1].URL, "username": active.Username, "password": active.Password, "deviceGroup": group,
	})
	l.addApplication(t, "pair", "pair", `{kind: node, name: web1, address: 192.0.2.1}`)
	l.await(t, "pair", ReasonSynced)
	assert.True(t, active.Saved() && active.Synced())
	l.remove(t, "pair")
}
