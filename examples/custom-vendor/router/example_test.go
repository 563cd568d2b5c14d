package router_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trueup/trueup/examples/custom-vendor/router"
	"github.com/trueup/trueup/examples/custom-vendor/routertest"
	"github.com/trueup/trueup/reconcile"
)

// The engine works out from the tags alone how to replace a backend that is in use.
func Example() {
	service, err := routertest.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()

	target, err := router.NewClient(router.Config{URL: service.URL, Password: routertest.Password})
	if err != nil {
		log.Fatal(err)
	}
	defer target.Close()

	r := reconcile.Reconciler{Target: target, Owner: "shop", Allow: reconcile.Downtime}
	for _, address := range []string{"192.0.2.1", "192.0.2.1", "192.0.2.2"} {
		result, err := r.Sync(context.Background(), []reconcile.Object{
			router.Route{Name: "shop", Host: "Shop.example.com", Backends: []string{"web1"}},
			router.Backend{Name: "web1", Address: address},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Plan().Steps())
	}
	// Output:
	// [create backend web1 create route shop]
	// []
	// [detach route shop delete backend web1 create backend web1 update route shop]
}

// Diff needs no vendor at all: a struct, a key and a test of ownership.
func Example_diff() {
	type User struct {
		Login  string
		UID    int `trueup:"immutable"`
		Groups []string
		Team   string `trueup:"readonly"`
	}
	actual := []User{
		{Login: "backup", UID: 34, Groups: []string{"disk"}},
		{Login: "deploy", UID: 900, Groups: []string{"www"}, Team: "shop"},
		{Login: "legacy", UID: 901, Team: "shop"},
		{Login: "root"},
	}
	desired := []User{
		{Login: "backup", Groups: []string{"disk"}},
		{Login: "deploy", Groups: []string{"docker", "www"}},
		{Login: "metrics"},
	}
	deltas, err := reconcile.Diff(desired, actual, reconcile.DiffOptions[User]{
		Key:   func(u User) string { return u.Login },
		Owned: func(u User) bool { return u.Team == "shop" },
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, delta := range deltas {
		fmt.Println(delta.Action, delta.Key, delta.Differences)
	}
	// Output:
	// adopt backup []
	// update deploy [+ Groups: docker]
	// delete legacy []
	// create metrics []
}
