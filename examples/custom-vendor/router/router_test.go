package router_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/examples/custom-vendor/router"
	"github.com/trueup/trueup/examples/custom-vendor/routertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func configFor(service *routertest.Server) router.Config {
	quick := transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}
	return router.Config{URL: service.URL, Password: routertest.Password, Transport: transport.Options{Retry: quick}}
}

func start() (reconciletest.Device, error) {
	service, err := routertest.Start()
	if err != nil {
		return reconciletest.Device{}, err
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := configFor(service)
			config.Transport.HTTPClient, config.Transport.Logger = wire.HTTPClient(), wire.Logger()
			return router.NewClient(config)
		},
		Foreign: func() error {
			client, err := router.NewClient(configFor(service))
			if err != nil {
				return err
			}
			defer client.Close()
			backends := reconcile.NewCollection[router.Backend](client.Driver())
			_, err = backends.Create(context.Background(), router.Backend{Name: "by-hand", Address: "192.0.2.99"})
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
		Start:   start,
		Secrets: []string{routertest.Password},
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
	service.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet), Times: -1, Status: http.StatusOK, Body: "<html>Please log in</html>"})

	r := reconcile.Reconciler{Target: connect(t, configFor(service)), Owner: "shop"}
	_, err = r.Sync(t.Context(), []reconcile.Object{router.Backend{Name: "web1", Address: "192.0.2.1"}})
	require.ErrorContains(t, err, "reading the device")
	require.Empty(t, service.Writes())
}

func TestRetriesLoginsAndRedactionComeWithTheHTTPLayer(t *testing.T) {
	service, err := routertest.Start()
	require.NoError(t, err)
	t.Cleanup(service.Close)
	desired := []reconcile.Object{router.Backend{Name: "web1", Address: "192.0.2.1"}}

	r := reconcile.Reconciler{Target: connect(t, configFor(service)), Owner: "shop"}
	plan, err := r.Plan(t.Context(), desired)
	require.NoError(t, err)
	service.ExpireLogins()
	service.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "web1"), Times: 2, Status: http.StatusTooManyRequests})
	_, err = r.Apply(t.Context(), plan)
	require.NoError(t, err)
	require.Len(t, service.Snapshot(), 1)

	wrong := configFor(service)
	wrong.Password = "hunter2"
	_, err = reconcile.Reconciler{Target: connect(t, wrong), Owner: "shop"}.Plan(t.Context(), desired)
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	require.ErrorContains(t, err, "wrong password: [redacted]")
}

func connect(t *testing.T, config router.Config) *router.Client {
	client, err := router.NewClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}
