package gce_test

import (
	"testing"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/balancing"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/gce/machines"
	"github.com/trueup/trueup/gce/routing"
)

func withAllKinds(c *gce.Config) { c.Kinds = all.Kinds() }

// newWholeProject has every kind, on a simulator that looks up every reference.
func newWholeProject(t *testing.T, behavior gcetest.Behavior) *project {
	return newProjectWith(t, gcetest.Options{Behavior: behavior, CheckAllReferences: true}, withAllKinds)
}

const (
	debian12 = "projects/debian-cloud/global/images/family/debian-12"
	debian13 = "projects/debian-cloud/global/images/family/debian-13"
)

func templateOf(image string) machines.InstanceTemplate {
	return machines.InstanceTemplate{Name: "web", Properties: &machines.InstanceProperties{
		MachineType: "e2-small", Tags: []string{"web"}, Metadata: map[string]string{"startup-script": "serve --key hunter2"},
		Disks:             []machines.AttachedDisk{{InitializeParams: &machines.AttachedDiskInitializeParams{SourceImage: image}}},
		NetworkInterfaces: []machines.NetworkInterface{{}},
	}}
}

var (
	template = templateOf(debian12)
	manager  = machines.InstanceGroupManager{
		Name: "web", Zone: zone, InstanceTemplate: "web", TargetSize: new(2), NamedPorts: []machines.NamedPort{{Name: "http", Port: 80}},
		UpdatePolicy: &machines.InstanceGroupManagerUpdatePolicy{Type: "PROACTIVE"},
	}
	autoscaler     = machines.Autoscaler{Name: "web", Zone: zone, Target: "web", AutoscalingPolicy: &machines.AutoscalingPolicy{MinNumReplicas: new(2), MaxNumReplicas: new(9)}}
	managedService = with(service, func(s *gce.BackendService) { s.Backends = []gce.Backend{backend("web")} })
	dataDisk       = machines.Disk{Name: "data", Zone: zone, SizeGB: new(int64(20))}

	endpoints = balancing.NetworkEndpointGroup{Name: "web", Zone: zone, DefaultPort: new(80)}
	bucket    = balancing.BackendBucket{Name: "static", BucketName: "shop-static"}
	tcpServer = gce.BackendService{Name: "db", Protocol: gce.ProtocolTCP}
	tcpProxy  = balancing.TargetTCPProxy{Name: "db", Service: "db"}
	sslProxy  = balancing.TargetSSLProxy{Name: "db", Service: "db", SSLCertificates: refs{"shop"}}
	grpcProxy = balancing.TargetGRPCProxy{Name: "web", URLMap: "web"}
	sslPolicy = balancing.SSLPolicy{Name: "modern", Profile: "MODERN"}
	armor     = balancing.SecurityPolicy{Name: "armor", Rules: []balancing.SecurityPolicyRule{denying(10, "192.0.2.0/24")}}

	route  = routing.Route{Name: "out", Network: "default", DestRange: "198.51.100.0/24", NextHopGateway: "default-internet-gateway"}
	router = routing.Router{Name: "edge", Region: region, Network: "default", Nats: []routing.RouterNat{{Name: "out", SourceSubnetworkIPRangesToNat: "ALL_SUBNETWORKS_ALL_IP_RANGES"}}}
)

func denying(priority int, ranges ...string) balancing.SecurityPolicyRule {
	return balancing.SecurityPolicyRule{Priority: priority, Action: "deny(403)", Match: &balancing.SecurityPolicyRuleMatcher{Config: &balancing.SecurityPolicyRuleMatcherConfig{SrcIPRanges: ranges}}}
}
