// Command gce-autoscaled serves HTTPS from an autoscaled group on the Compute Engine
// simulator, and then changes the group's image, in one run and with no downtime.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
)

func shop(image string, certificate testcert.Pair) []reconcile.Object {
	const region = "us-central1"
	group := machines.InstanceGroupManager{
		Name: "web", Region: region, InstanceTemplate: "web", NamedPorts: []machines.NamedPort{{Name: "http", Port: 80}},
		// New VMs come up before old ones go.
		UpdatePolicy: &machines.InstanceGroupManagerUpdatePolicy{
			Type: "PROACTIVE", MaxSurge: &machines.FixedOrPercent{Fixed: new(3)}, MaxUnavailable: &machines.FixedOrPercent{Fixed: new(0)},
		},
	}
	return []reconcile.Object{
		machines.InstanceTemplate{Name: "web", Properties: &machines.InstanceProperties{
			MachineType: "e2-small", Tags: []string{"web"},
			Disks:             []machines.AttachedDisk{{InitializeParams: &machines.AttachedDiskInitializeParams{SourceImage: image}}},
			NetworkInterfaces: []machines.NetworkInterface{{Network: "default"}},
		}},
		group,
		machines.Autoscaler{
			Name: "web", Region: region, Target: "web",
			AutoscalingPolicy: &machines.AutoscalingPolicy{MinNumReplicas: new(3), MaxNumReplicas: new(12)},
		},
		gce.Firewall{
			Name: "from-balancer", SourceRanges: []string{"35.191.0.0/16", "130.211.0.0/22"}, TargetTags: []string{"web"},
			Allowed: []gce.Traffic{{IPProtocol: "tcp", Ports: []string{"80"}}},
		},
		gce.HealthCheck{Name: "up", HTTP: &gce.HTTPProbe{RequestPath: "/healthz"}},
		gce.BackendService{
			Name: "web", LoadBalancingScheme: gce.SchemeExternalManaged,
			HealthChecks: []gce.Ref{"up"}, Backends: []gce.Backend{{Group: gce.RefTo(group)}},
		},
		gce.URLMap{Name: "web", DefaultService: "web"},
		gce.SSLCertificate{Name: "shop", Certificate: certificate.Cert, PrivateKey: certificate.Key},
		gce.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: []gce.Ref{"shop"}},
		gce.Address{Name: "web"},
		gce.ForwardingRule{
			Name: "web", LoadBalancingScheme: gce.SchemeExternalManaged,
			IPAddress: "web", PortRange: "443", Target: "targetHttpsProxies/web",
		},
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
	config.Kinds = machines.Kinds()
	cloud, err := gce.NewClient(config)
	if err != nil {
		return err
	}
	defer cloud.Close()
	r := reconcile.Reconciler{Target: cloud, Owner: "shop", ResetUnlisted: true, GuardOutages: true}
	certificate := testcert.SelfSigned("shop.example.com")

	sync := func(title, family string, show func(*reconcile.Plan) string) error {
		result, err := r.Sync(ctx, shop("projects/debian-cloud/global/images/family/"+family, certificate))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "== %s\n%s\n", title, strings.TrimSpace(show(result.Plan())))
		return printVMs(ctx, out, cloud)
	}
	if err := sync("Build it", "debian-12", (*reconcile.Plan).Summary); err != nil {
		return err
	}
	if err := sim.SetLoad("regions/us-central1/autoscalers/web", 5); err != nil {
		return err
	}
	if err := sync("The load rises, and the size is left to the autoscaler", "debian-12", (*reconcile.Plan).String); err != nil {
		return err
	}
	return sync("Change the image", "debian-13", (*reconcile.Plan).String)
}

// printVMs makes a call that no kind covers.
func printVMs(ctx context.Context, out io.Writer, cloud *gce.Client) error {
	var reply struct {
		ManagedInstances []struct {
			Version struct{ InstanceTemplate string }
		}
	}
	if err := cloud.Do(ctx, http.MethodPost, "regions/us-central1/instanceGroupManagers/web/listManagedInstances", nil, &reply); err != nil {
		return err
	}
	counts := map[string]int{}
	for _, vm := range reply.ManagedInstances {
		counts[path.Base(vm.Version.InstanceTemplate)]++
	}
	for _, template := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "  %d VMs run the template %s\n\n", counts[template], template)
	}
	return nil
}
