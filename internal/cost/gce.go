package cost

import (
	"fmt"
	"net/http"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

// Compute has machines in a group, behind an HTTP load balancer.
var Compute = Vendor{Name: "Compute Engine", start: startCompute, group: computeGroup}

// ComputeCrowd is of five kinds, of which one is another owner's.
var ComputeCrowd = Crowd{"Compute Engine", Compute, crowdCompute}

func startCompute(wire *http.Client) (*device, error) {
	sim, err := gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce})
	if err != nil {
		return nil, err
	}
	config := sim.Config()
	config.Transport.HTTPClient = wire
	client, err := gce.NewClient(config)
	return &device{client: client, do: sim.Do, stop: sim.Close}, err
}

func computeGroup(name string, members []member, v version) (objects []reconcile.Object) {
	const zone = "us-east1-b"
	group := gce.InstanceGroup{Name: name, Zone: zone}
	for _, m := range members {
		objects = append(objects, gce.Instance{
			Name: m.name(), Zone: zone, MachineType: "e2-small", Hostname: fmt.Sprintf("%s.site%d.example.com", m.name(), v.immutable),
			Labels:            map[string]*string{"version": new(fmt.Sprint(v.mutable))},
			Disks:             []gce.AttachedDisk{{InitializeParams: &gce.DiskParams{SourceImage: "projects/debian-cloud/global/images/family/debian-12"}}},
			NetworkInterfaces: []gce.NetworkInterface{{}},
		})
		group.Instances = append(group.Instances, gce.Ref(m.name()))
	}
	return append(objects, group,
		gce.HealthCheck{Name: name, HTTP: &gce.HTTPProbe{Port: 80 + v.mutable}},
		gce.BackendService{Name: name, HealthChecks: []gce.Ref{gce.Ref(name)}, Backends: []gce.Backend{{Group: gce.Ref(zone + "/" + name)}}},
		gce.URLMap{Name: name, DefaultService: gce.Ref(name)},
		gce.TargetHTTPProxy{Name: name, URLMap: gce.Ref(name)},
		gce.ForwardingRule{Name: name, PortRange: "80", Target: gce.Ref("targetHttpProxies/" + name)},
	)
}

func crowdCompute(d *device, objects int) error {
	templates := []template{
		{"global/healthChecks", `{"name":"theirs-%d","type":"TCP","tcpHealthCheck":{},` +
			`"description":"[trueup:1:healthCheck:global/healthChecks/theirs-%[1]d:shopping]"}`},
		{"global/backendServices", `{"name":"theirs-%d","protocol":"HTTP"}`},
		{"global/urlMaps", `{"name":"theirs-%d","defaultUrlRedirect":{"hostRedirect":"example.com"}}`},
		{"global/firewalls", `{"name":"theirs-%d","allowed":[{"IPProtocol":"tcp"}]}`},
		{"regions/us-east1/targetPools", `{"name":"theirs-%d","sessionAffinity":"NONE"}`},
	}
	for i := range objects {
		t := templates[i%len(templates)]
		if err := d.post(t.path, fmt.Sprintf(t.body, i/len(templates))); err != nil {
			return err
		}
	}
	return nil
}
