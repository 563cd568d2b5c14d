// Bigip-site builds an HTTPS site on a simulated BIG-IP: TLS towards clients and
// servers, HTTP/2, a policy that routes by path, and a wide IP. It then changes one
// rule of the policy, and shows what was sent for that.
//
//	go run ./examples/bigip-site
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func pool(name, node, address string) []reconcile.Object {
	return []reconcile.Object{
		bigip.Node{Name: node, Address: address},
		bigip.Pool{Name: name, Monitors: []string{"https"}, Members: []bigip.Member{{Node: node, Port: 8443}}},
	}
}

func route(name, prefix, pool string) ltm.Rule {
	return ltm.Rule{
		Name:       name,
		Conditions: []ltm.Condition{{HTTPURI: true, Path: true, StartsWith: true, Values: []string{prefix}}},
		Actions:    []ltm.Action{{Forward: true, Pool: pool}},
	}
}

func site(cert bigip.Certificate, apiPrefix string) []reconcile.Object {
	return slices.Concat(
		pool("pages", "web1", "192.0.2.1"), pool("api", "app1", "192.0.2.2"), pool("images", "img1", "192.0.2.3"),
		[]reconcile.Object{
			cert,
			// HTTP/2 forbids renegotiation.
			bigip.ClientSSLProfile{Name: "shop-client", CertKeyChain: []bigip.CertKeyChain{{Cert: cert.Name}}, Renegotiation: new(false)},
			profile.ServerSSL{Name: "shop-server", ServerName: new("shop.internal"), Options: []string{"no-tlsv1", "no-tlsv1.1"}},
			profile.HTTP2{Name: "shop-h2", ConcurrentStreamsPerConnection: new(100)},
			ltm.Policy{Name: "by-path", Rules: []ltm.Rule{route("to-api", apiPrefix, "api"), route("to-images", "/img/", "images")}},
			bigip.Virtual{
				Name: "shop", Destination: "198.51.100.10:443", Pool: "pages", Policies: []string{"by-path"},
				Profiles: []bigip.VirtualProfile{{Name: "http"}, {Name: "shop-h2"}, {Name: "shop-client"}, {Name: "shop-server"}},
			},

			gtm.Datacenter{Name: "east"},
			gtm.Server{
				Name: "east-ltm", Datacenter: "east", Addresses: []gtm.ServerAddress{{Name: "198.51.100.2"}},
				VirtualServers: []gtm.VirtualServer{{Name: "shop", Destination: "198.51.100.10:443"}},
			},
			gtm.PoolA{Name: "shop", Members: []gtm.Member{{Name: "east-ltm:shop"}}},
			gtm.WideIPA{Name: "shop.example.com", Pools: []gtm.PoolRefA{{Name: "shop"}}},
		})
}

func run(ctx context.Context, out io.Writer) error {
	sim := bigiptest.NewServer()
	defer sim.Close()
	config := sim.Config() // on hardware: bigip.ConfigFromEnv()
	config.Kinds = slices.Concat(ltm.Kinds(), profile.Kinds(), gtm.Kinds())
	client, err := bigip.NewClient(config)
	if err != nil {
		return err
	}
	defer client.Close()

	pair := testcert.SelfSigned("shop.example.com")
	cert := bigip.Certificate{Name: "shop.crt", Cert: pair.Cert, Key: pair.Key}
	r := reconcile.Reconciler{Target: client, Owner: "shop", ResetUnlisted: true, GuardOutages: true}
	result, err := r.Sync(ctx, site(cert, "/api/"))
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "The site is up: %d objects were created.\n\n", len(result.Done()))

	plan, err := r.Plan(ctx, site(cert, "/api/v2/"))
	if err != nil {
		return err
	}
	fmt.Fprint(out, plan)
	sim.ClearRequests()
	if _, err := r.Apply(ctx, plan); err != nil {
		return err
	}
	fmt.Fprintln(out, "\nWhat was sent:")
	for _, request := range sim.Writes() {
		fmt.Fprintln(out, " ", request)
		if strings.Contains(request.Path, "/rules/") {
			fmt.Fprintln(out, "     ", request.Body)
		}
	}
	return nil
}
