package hardware

import (
	"time"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

const region, zone = "us-central1", "us-central1-a"

func connectGCE(adjust func(*transport.Options)) (client, error) {
	config := gce.ConfigFromEnv()
	adjust(&config.Transport)
	return gce.NewClient(config)
}

// There is no VM and no forwarding rule here, and the firewall is on a network of
// the run's own.
func gceProbes(prefix string) []probe {
	name := prefix + "a"
	self := gce.Ref(name)
	check := gce.HealthCheck{Name: name, Type: "TCP", TCP: &gce.TCPProbe{Port: 80}}
	service := func(headers ...string) objects {
		return objects{check, gce.BackendService{Name: name, Protocol: "HTTP", HealthChecks: []gce.Ref{self}, CustomRequestHeaders: headers}}
	}
	network := gce.Network{Name: name, AutoCreateSubnetworks: new(false)}
	pool := func(instances ...gce.Ref) objects {
		return objects{gce.TargetPool{Name: name, Region: region, Instances: instances}}
	}
	certificate := testcert.SelfSigned("example.com")
	return []probe{
		converges("a description keeps the mark and the user's text",
			objects{gce.HealthCheck{Name: name, Type: check.Type, TCP: check.TCP, Description: new(awkwardText)}}),
		converges("a firewall's protocol numbers, port ranges and lists read back with the same meaning", objects{network, gce.Firewall{
			Name: name, Network: self, SourceRanges: []string{"198.51.100.0/24", "192.0.2.1"},
			Allowed: []gce.Traffic{{IPProtocol: "6", Ports: []string{"443", "80-80"}}},
		}}),
		converges("an update can empty a backend service's list", service("X-Check: 1"), service()),
		converges("a new address gets its labels", objects{gce.Address{Name: name, Region: region, Labels: map[string]*string{"env": new("test")}}}),
		converges("an empty instance group can be read", objects{network, gce.InstanceGroup{Name: name, Zone: zone, Network: self}}),
		converges("a certificate reads back as the same one", objects{gce.SSLCertificate{Name: name, Certificate: certificate.Cert, PrivateKey: certificate.Key}}),
		tolerate(converges("a target pool takes and drops a VM that does not exist", pool(), pool(zone+"/"+self), pool())),
		answers("a missing object is not found", nil, getting(check), reconcile.ErrNotFound),
		answers("a name in use is reported as such", objects{check}, creating(check), reconcile.ErrExists),
		answers("a health check in use cannot be deleted, and is reported as in use", service(), deleting(check), reconcile.ErrInUse),
	}
}

func gceScenario(prefix string) []reconciletest.Step {
	check := gce.HealthCheck{Name: prefix + "check", Type: "TCP", TCP: &gce.TCPProbe{Port: 80}}
	service := func(timeout time.Duration) gce.BackendService {
		return gce.BackendService{Name: prefix + "web", Protocol: "HTTP", HealthChecks: []gce.Ref{gce.Ref(check.Name)}, Timeout: timeout}
	}
	return []reconciletest.Step{{Desired: objects{check, service(20 * time.Second)}}, {Desired: objects{check, service(time.Minute)}}}
}
