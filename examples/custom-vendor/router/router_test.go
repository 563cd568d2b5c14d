package router_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/examples/custom-vendor/router"
	"github.com/trueup/trueup/examples/custom-vendor/routertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/simulator"
)

func start() (reconciletest.Device, error) {
	service, err := routertest.Start()
	if err != nil {
		return reconciletest.Device{}, err
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			return router.New(service.URL, wire.HTTPClient()), nil
		},
		Foreign: func() error {
			backends := reconcile.NewCollection[router.Backend](router.New(service.URL, &http.Client{}))
			_, err := backends.Create(context.Background(), router.Backend{Name: "by-hand", Address: "192.0.2.99"})
			return err
		},
		Snapshot: service.Snapshot,
		Writes:   func() int { return len(service.Writes()) },
		Shuffle:  service.ShuffleReplies,
		Close:    service.Close,
	}, nil
}

func TestContract(t *testing.T) {
	web1 := router.Backend{Name: "web1", Address: "192.0.2.1"}
	web2 := router.Backend{Name: "web 2/b", Address: "192.0.2.2", Weight: 5}
	moved := router.Backend{Name: "web1", Address: "192.0.2.3"}
	route := func(backends ...string) router.Route {
		return router.Route{Name: "shop", Host: "Shop.example.com", Backends: backends}
	}
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start: start,
		Scenarios: []reconciletest.Scenario{{
			Name: "backends come and go",
			Steps: []reconciletest.Step{
				{Desired: []reconcile.Object{web1, web2, route(web1.Name, web2.Name)}},
				{Desired: []reconcile.Object{web2, route(web2.Name, "by-hand")}},
				{Desired: []reconcile.Object{route()}},
			},
		}, {
			Name: "a backend in use moves",
			Steps: []reconciletest.Step{
				{Desired: []reconcile.Object{web1, route("web1")}},
				{Desired: []reconcile.Object{moved, route("web1")},
					Allow: reconcile.Downtime, Replaces: []reconcile.ID{moved.ObjectID()}},
			},
		}, {
			Name: "two owners share a backend",
			Steps: []reconciletest.Step{
				{Owner: "blue", Desired: []reconcile.Object{web1}},
				{Owner: "green", Desired: []reconcile.Object{web1, route("web1")}},
			},
		}},
	}))
}

func TestAPageIsNotAnEmptyList(t *testing.T) {
	service, err := routertest.Start()
	require.NoError(t, err)
	defer service.Close()
	service.Inject(simulator.Fault{Status: http.StatusOK, Body: "<html>Please log in</html>"})

	r := reconcile.Reconciler{Target: router.New(service.URL, &http.Client{}), Owner: "shop"}
	_, err = r.Sync(t.Context(), []reconcile.Object{router.Backend{Name: "web1", Address: "192.0.2.1"}})
	require.ErrorContains(t, err, "reading the device")
	require.Empty(t, service.Writes())
}
