package gce_test

import (
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/internal/testcert"
)

var (
	oldPair, newPair = testcert.SelfSigned("shop.example.com"), testcert.SelfSigned("shop.example.com")

	network = gce.Network{Name: "net"}
	subnet  = gce.Subnetwork{Name: "sub", Region: region, Network: "net", IPCIDRRange: "10.0.0.0/24"}
	ssh     = gce.Firewall{Name: "ssh", SourceRanges: []string{"192.0.2.0/24"}, Allowed: []gce.Traffic{{IPProtocol: "tcp", Ports: []string{"22"}}}}

	check      = gce.HealthCheck{Name: "up", Type: gce.CheckHTTP}
	service    = gce.BackendService{Name: "web", LoadBalancingScheme: gce.SchemeExternalManaged, HealthChecks: refs{"up"}}
	routes     = gce.URLMap{Name: "web", DefaultService: "web"}
	oldCert    = gce.SSLCertificate{Name: "shop", Certificate: oldPair.Cert, PrivateKey: oldPair.Key}
	newCert    = gce.SSLCertificate{Name: "shop", Certificate: newPair.Cert, PrivateKey: newPair.Key}
	httpsProxy = gce.TargetHTTPSProxy{Name: "web", URLMap: "web", SSLCertificates: refs{"shop"}}
	frontIP    = gce.Address{Name: "front"}
	httpsRule  = gce.ForwardingRule{Name: "https", IPAddress: "front", PortRange: "443", Target: "targetHttpsProxies/web", LoadBalancingScheme: gce.SchemeExternalManaged}
	balancer   = objects{check, service, routes, oldCert, httpsProxy, frontIP, httpsRule}

	// redirects needs no backend, which keeps a scenario about proxies short.
	redirects = gce.URLMap{Name: "web", DefaultURLRedirect: &gce.Redirect{HostRedirect: "example.com"}}
	httpProxy = gce.TargetHTTPProxy{Name: "web", URLMap: "web"}
	httpRule  = gce.ForwardingRule{Name: "http", PortRange: "80", Target: "targetHttpProxies/web"}

	legacyCheck = gce.HTTPHealthCheck{Name: "legacy"}
	pool        = gce.TargetPool{Name: "lb", Region: region}
	poolIP      = gce.Address{Name: "a", Region: region}
	poolRule    = gce.ForwardingRule{Name: "lb", Region: region, IPAddress: "a", Target: "targetPools/lb"}
)

func vm(name string) gce.Instance {
	return gce.Instance{
		Name: name, Zone: zone, MachineType: "e2-small",
		Disks:             []gce.AttachedDisk{{InitializeParams: &gce.DiskParams{SourceImage: "projects/debian-cloud/global/images/family/debian-12"}}},
		NetworkInterfaces: []gce.NetworkInterface{{}},
	}
}

func group(name string, members ...gce.Ref) gce.InstanceGroup {
	return gce.InstanceGroup{Name: name, Zone: zone, Instances: members}
}

func backend(group string) gce.Backend { return gce.Backend{Group: gce.Ref(zone + "/" + group)} }
