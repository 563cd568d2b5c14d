package gridscale

import (
	"context"
	"fmt"
	"math"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// LoadBalancer spreads connections to two addresses over its backends.
type LoadBalancer struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged"`

	// ListenIPv4 is an [IP] of family 4 that nothing else uses.
	ListenIPv4 string `json:"listen_ipv4_uuid,omitempty" trueup:"immutable,required,ref=ip"`
	// ListenIPv6 is an [IP] of family 6 that nothing else uses.
	ListenIPv6          string           `json:"listen_ipv6_uuid,omitempty" trueup:"immutable,required,ref=ip"`
	Algorithm           Algorithm        `json:"algorithm,omitempty" trueup:"required"`
	RedirectHTTPToHTTPS *bool            `json:"redirect_http_to_https,omitempty" wire:"send"`
	ForwardingRules     []ForwardingRule `json:"forwarding_rules,omitempty" wire:"send"`
	BackendServers      []BackendServer  `json:"backend_servers,omitempty" wire:"send"`

	Info
	Site
}

// ObjectID gives the kind "loadbalancer" and the key.
func (l LoadBalancer) ObjectID() reconcile.ID { return objectID(kindLoadBalancer, l.Key, l.Name) }

// ForwardingRule leads from one of a load balancer's ports to one of its backends'.
type ForwardingRule struct {
	_          [0]func()
	Mode       ForwardingMode `json:"mode,omitempty" trueup:"required"`
	ListenPort int            `json:"listen_port,omitempty" trueup:"required"`
	TargetPort int            `json:"target_port,omitempty" trueup:"required"`
	// LetsEncryptSSL is a domain for which gridscale gets a certificate.
	LetsEncryptSSL string `json:"letsencrypt_ssl,omitempty" trueup:"always" wire:"send,null"`
	// CertificateUUID is an uploaded certificate.
	CertificateUUID string `json:"certificate_uuid,omitempty" trueup:"always"`
}

// BackendServer is where a load balancer sends traffic. Give Host or IP.
type BackendServer struct {
	_ [0]func()
	// Host is an address or a domain name.
	Host string `json:"host,omitempty" trueup:"key,fold"`
	// IP stands for the address of an [IP] object, even one made in the same run.
	// A Host that is such an address reads back as this.
	IP string `json:"ip,omitempty" trueup:"key,ref=ip"`
	// Weight is 100 for a new backend unless it is given.
	Weight *int `json:"weight,omitempty"`
	// ProxyProtocol is turned off by "".
	ProxyProtocol *ProxyProtocol `json:"proxy_protocol,omitempty"`
}

// Algorithm is how a load balancer picks a backend.
type Algorithm string

// The algorithms.
const (
	RoundRobin Algorithm = "roundrobin"
	LeastConn  Algorithm = "leastconn"
)

// Values lists the algorithms.
func (Algorithm) Values() []string { return []string{"roundrobin", "leastconn"} }

// ForwardingMode is the layer at which a [ForwardingRule] works.
type ForwardingMode string

// The modes.
const (
	ModeHTTP ForwardingMode = "http"
	ModeTCP  ForwardingMode = "tcp"
)

// Values lists the modes.
func (ForwardingMode) Values() []string { return []string{"http", "tcp"} }

// ProxyProtocol is a version of the PROXY protocol.
type ProxyProtocol string

// The versions.
const (
	ProxyV1 ProxyProtocol = "v1"
	ProxyV2 ProxyProtocol = "v2"
)

// Values lists the versions.
func (ProxyProtocol) Values() []string { return []string{"v1", "v2"} }

const defaultWeight = 100

func (c *cloud) loadBalancerKind() reconcile.Kind {
	spec := resource.Resource[LoadBalancer]{
		Client: c.Client, Shape: c.shapeBackends, Check: checkLoadBalancer,
		Finish: func(ctx context.Context, from api.Source, found *reconcile.Found[LoadBalancer]) error {
			return c.referToIPs(ctx, from.Reading, found.Object.BackendServers)
		},
	}.Spec()
	spec.Canonical = func(l LoadBalancer) LoadBalancer {
		for i := range l.BackendServers {
			l.BackendServers[i].Host = canonicalAddress(l.BackendServers[i].Host)
		}
		return l
	}
	spec.Resolve = func(ctx context.Context, request reconcile.ResolveRequest[LoadBalancer]) (LoadBalancer, error) {
		return request.Object, c.referToIPs(ctx, request.Reading, request.Object.BackendServers)
	}
	spec.UniqueKeys = func(l LoadBalancer) []string { return []string{useOfIP(l.ListenIPv4), useOfIP(l.ListenIPv6)} }
	return reconcile.NewKind(spec)
}

// referToIPs turns each host that is the address of an IP object into a reference
// to that object, in place. Both sides get this form, so either spelling matches,
// and the object is not deleted from under the load balancer.
func (c *cloud) referToIPs(ctx context.Context, reading *reconcile.Reading, backends []BackendServer) error {
	if len(backends) == 0 {
		return nil
	}
	uuids, err := reconcile.Once(reading, "IPs by address", func() (map[string]string, error) {
		ips, err := c.List(ctx, reading, kindIP)
		uuids := make(map[string]string, len(ips))
		for _, ip := range ips {
			uuids[canonicalAddress(codec.TextAt(ip, "ip"))] = api.UUID(ip)
		}
		return uuids, err
	})
	for i, backend := range backends {
		if uuid := uuids[canonicalAddress(backend.Host)]; uuid != "" && backend.Host != "" {
			backends[i].Host, backends[i].IP = "", uuid
		}
	}
	return err
}

// shapeBackends undoes referToIPs, and adds the weight that the API requires.
func (c *cloud) shapeBackends(ctx context.Context, _ LoadBalancer, body codec.Object) error {
	reading := new(reconcile.Reading)
	backends := codec.ObjectsAt(body, "backend_servers")
	for _, backend := range backends {
		if backend["weight"] == nil {
			backend["weight"] = defaultWeight
		}
		uuid := codec.TextAt(backend, "ip")
		if uuid == "" {
			continue
		}
		ip, err := c.Related(ctx, api.Source{Reading: reading, Listed: len(backends) > 2}, kindIP, uuid)
		if err != nil {
			return err
		}
		if ip == nil {
			return fmt.Errorf("the backend's ip %q: %w", uuid, reconcile.ErrNotFound)
		}
		backend["host"] = codec.TextAt(ip, "ip")
		delete(backend, "ip")
	}
	return nil
}

func checkLoadBalancer(l LoadBalancer, found *resource.Faults) {
	found.When(l.ListenIPv4 != "" && l.ListenIPv4 == l.ListenIPv6, "listen_ipv6_uuid", "must be another ip than listen_ipv4_uuid")
	for _, rule := range l.ForwardingRules {
		found.When(rule.ListenPort < 0 || rule.ListenPort > math.MaxUint16, "forwarding_rules.listen_port", "%d is not a port", rule.ListenPort)
		found.When(rule.TargetPort < 0 || rule.TargetPort > math.MaxUint16, "forwarding_rules.target_port", "%d is not a port", rule.TargetPort)
	}
	for _, backend := range l.BackendServers {
		found.When((backend.Host == "") == (backend.IP == ""), "backend_servers", "each needs either a host or an ip")
		found.When(codec.ValueOf(backend.Weight) < 0, "backend_servers.weight", "is negative")
	}
}
