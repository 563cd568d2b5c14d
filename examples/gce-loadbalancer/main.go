// Command gce-loadbalancer builds an HTTPS load balancer on the Compute Engine
// simulator, changes it, rotates its certificate and destroys it.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
)

const region, zone = "us-central1", "us-central1-a"

// shop is what the steps vary.
type shop struct {
	certificate, key string
	poolMember       gce.Ref
	apiPolicy        gce.LocalityPolicy
}

func (s shop) objects() []reconcile.Object {
	return []reconcile.Object{
		// A global HTTPS load balancer, from the VM outward.
		gce.Instance{
			Name: "web", Zone: zone, MachineType: "e2-small", Tags: []string{"web"},
			Disks:             []gce.AttachedDisk{{InitializeParams: &gce.DiskParams{SourceImage: "projects/debian-cloud/global/images/family/debian-12"}}},
			NetworkInterfaces: []gce.NetworkInterface{{Network: "default"}},
		},
		gce.Firewall{
			Name: "from-balancer", SourceRanges: []string{"35.191.0.0/16", "130.211.0.0/22"}, TargetTags: []string{"web"},
			Allowed: []gce.Traffic{{IPProtocol: "tcp", Ports: []string{"80"}}},
		},
		gce.InstanceGroup{Name: "web", Zone: zone, Instances: []gce.Ref{"web"}, NamedPorts: []gce.NamedPort{{Name: "http", Port: 80}}},
		gce.HealthCheck{Name: "up", HTTP: &gce.HTTPProbe{RequestPath: "/healthz"}},
		gce.BackendService{
			Name: "web", LoadBalancingScheme: gce.SchemeExternalManaged,
			HealthChecks: []gce.Ref{"up"}, Backends: []gce.Backend{{Group: zone + "/web"}},
		},
		gce.URLMap{Name: "web", DefaultService: "web"},
		gce.SSLCertificate{Name: "shop", Certificate: s.certificate, PrivateKey: s.key},
		gce.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: []gce.Ref{"shop"}},
		gce.Address{Name: "web"},
		gce.ForwardingRule{
			Name: "web", LoadBalancingScheme: gce.SchemeExternalManaged,
			IPAddress: "web", PortRange: "443", Target: "targetHttpsProxies/web",
		},

		// Beside it, a target pool and an internal service.
		gce.TargetPool{Name: "mail", Region: region, Instances: []gce.Ref{s.poolMember}},
		gce.BackendService{
			Name: "api", Region: region, LoadBalancingScheme: gce.SchemeInternalManaged,
			LocalityLBPolicy: s.apiPolicy, HealthChecks: []gce.Ref{"global/healthChecks/up"},
		},
		gce.URLMap{Name: "api", Region: region, DefaultService: "api"},
	}
}

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	sim := gcetest.NewServer()
	defer sim.Close()
	config := sim.Config()
	config.Writers = 1 // so that the requests print in one order
	cloud, err := gce.NewClient(config)
	if err != nil {
		return err
	}
	defer cloud.Close()
	r := reconcile.Reconciler{Target: cloud, Owner: "shop", ResetUnlisted: true, GuardOutages: true}

	first, renewed := testcert.SelfSigned("shop.example.com"), testcert.SelfSigned("shop.example.com")
	s := shop{first.Cert, first.Key, "https://www.googleapis.com/compute/v1/projects/test-project/zones/us-central1-a/instances/web", gce.PolicyMaglev}
	for _, step := range []struct {
		title string
		edit  func()
	}{
		{"Build it", func() {}},
		{"Name the pool's member as zone/name, not by its URL", func() { s.poolMember = zone + "/web" }},
		{"Change the locality policy of a live service", func() { s.apiPolicy = gce.PolicyRoundRobin }},
		{"Rotate the certificate, with no downtime", func() { s.certificate, s.key = renewed.Cert, renewed.Key }},
	} {
		step.edit()
		plan, err := r.Plan(ctx, s.objects())
		if err != nil {
			return err
		}
		if err := apply(ctx, out, sim, r, step.title, plan); err != nil {
			return err
		}
	}

	r.Allow = reconcile.DataLoss // the VM's disk and the address go too
	plan, err := r.PlanDestroy(ctx)
	if err != nil {
		return err
	}
	return apply(ctx, out, sim, r, "Destroy it", plan)
}

// apply prints a plan, or the summary of a long one, and the writes that it takes.
func apply(ctx context.Context, out io.Writer, sim *gcetest.Server, r reconcile.Reconciler, title string, plan *reconcile.Plan) error {
	text := plan.String()
	if len(plan.Changes()) > 3 {
		text = plan.Summary()
	}
	fmt.Fprintf(out, "== %s\n%s\n", title, strings.TrimSpace(text))
	sim.ClearRequests()
	_, err := r.Apply(ctx, plan)
	for _, write := range sim.Writes() {
		fmt.Fprintf(out, "  sent %s %s\n", write.Method, strings.TrimPrefix(write.Path, "/compute/v1/projects/"+sim.Project+"/"))
	}
	fmt.Fprintln(out)
	return err
}
