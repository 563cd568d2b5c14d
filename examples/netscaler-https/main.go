// Netscaler-https owns a whole HTTPS application on a simulated NetScaler: a
// redirect from HTTP, routing by host and path, and a certificate with its
// chain. It then renews the certificate and inserts a route.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

const address = "198.51.100.10"

// route sends the requests that match a rule to a backend.
type route struct{ name, rule, backend string }

// site describes the application. Routes are tried in their order.
func site(issuerPEM, certPEM, keyPEM string, routes ...route) []reconcile.Object {
	front := netscaler.CSVServer{
		Name: "shop-https", ServiceType: "SSL", IPv46: address, Port: 443,
		LBVServer:    "web",
		Certificates: []netscaler.CertificateBinding{{Name: "shop"}},
	}
	desired := append(redirect(), pool("web", "192.0.2.1")...)
	for i, r := range routes {
		desired = append(desired, pool(r.name, r.backend)...)
		desired = append(desired,
			netscaler.CSAction{Name: r.name, TargetLBVServer: r.name},
			netscaler.CSPolicy{Name: r.name, Rule: r.rule, Action: r.name},
		)
		front.CSPolicies = append(front.CSPolicies, netscaler.CSPolicyBinding{Name: r.name, Priority: 10 * (i + 1)})
	}
	return append(desired, front,
		netscaler.SSLCertKey{Name: "issuer", Cert: issuerPEM},
		netscaler.SSLCertKey{Name: "shop", Cert: certPEM, Key: keyPEM, LinkCertKeyName: "issuer"},
		netscaler.Feature{Name: netscaler.FeatureCS},
		netscaler.Feature{Name: netscaler.FeatureResponder},
	)
}

// pool is a backend behind a load balancer that has no address of its own.
func pool(name, backend string) []reconcile.Object {
	return []reconcile.Object{
		netscaler.Server{Name: name, IPAddress: backend},
		netscaler.ServiceGroup{Name: name, ServiceType: "HTTP", Members: []netscaler.Member{{Server: name, Port: 8080}}},
		netscaler.LBVServer{Name: name, ServiceType: "HTTP", ServiceGroups: []netscaler.ServiceGroupBinding{{Name: name}}},
	}
}

// redirect answers all plain HTTP with the same URL under HTTPS.
func redirect() []reconcile.Object {
	return []reconcile.Object{
		netscaler.ResponderAction{
			Name: "to-https", Type: netscaler.ResponseRedirect, ResponseStatusCode: 301,
			Target: `"https://" + HTTP.REQ.HOSTNAME.HTTP_URL_SAFE + HTTP.REQ.URL.PATH_AND_QUERY.HTTP_URL_SAFE`,
		},
		netscaler.ResponderPolicy{Name: "to-https", Rule: "HTTP.REQ.IS_VALID", Action: "to-https"},
		netscaler.CSVServer{
			Name: "shop-http", ServiceType: "HTTP", IPv46: address, Port: 80,
			ResponderPolicies: []netscaler.ResponderPolicyBinding{{Name: "to-https", Priority: 10}},
		},
	}
}

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) (err error) {
	sim, err := netscalertest.Start(netscalertest.Options{DisabledFeatures: []string{"CS", "RESPONDER"}})
	if err != nil {
		return err
	}
	defer sim.Close()
	adc, err := netscaler.NewClient(sim.Config())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, adc.Close()) }()

	// A real program reads these from files or from its certificate authority.
	issuer := testcert.NewCA("Example CA")
	first, second := issuer.Issue("shop.example.com"), issuer.Issue("shop.example.com")

	api := route{"api", `HTTP.REQ.URL.PATH.STARTSWITH("/api/")`, "192.0.2.2"}
	images := route{"images", `HTTP.REQ.HOSTNAME.EQ("images.example.com")`, "192.0.2.3"}
	beta := route{"beta", `HTTP.REQ.URL.PATH.STARTSWITH("/api/v2/")`, "192.0.2.4"}

	r := reconcile.Reconciler{Target: adc, Owner: "shop", ResetUnlisted: true, GuardOutages: true}
	for _, step := range []struct {
		title   string
		desired []reconcile.Object
	}{
		{"The application", site(issuer.Cert, first.Cert, first.Key, api, images)},
		{"A renewal", site(issuer.Cert, second.Cert, second.Key, api, images)},
		{"A route ahead of the others", site(issuer.Cert, second.Cert, second.Key, beta, api, images)},
		{"The same again", site(issuer.Cert, second.Cert, second.Key, beta, api, images)},
	} {
		sim.ClearRequests()
		result, err := r.Sync(ctx, step.desired)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "== %s\n\n%sWrites sent: %d.\n\n", step.title, result.Plan(), len(sim.Writes()))
	}
	return nil
}
