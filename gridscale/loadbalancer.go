package gridscale

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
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
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// ListenIPv4 is an [IP] of family 4 that nothing else uses.
	ListenIPv4 string `json:"listen_ipv4_uuid,omitempty" trueup:"immutable,required,ref=ip"`
	// ListenIPv6 is an [IP] of family 6 that nothing else uses.
	ListenIPv6          string           `json:"listen_ipv6_uuid,omitempty" trueup:"immutable,required,ref=ip"`
	Algorithm           Algorithm        `json:"algorithm,omitempty" trueup:"required"`
	RedirectHTTPToHTTPS *bool            `json:"redirect_http_to_https,omitempty" wire:"send" default:"false"`
	ForwardingRules     []ForwardingRule `json:"forwarding_rules,omitempty" wire:"send"`
	BackendServers      []BackendServer  `json:"backend_servers,omitempty" trueup:"shared" wire:"send"`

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
	// Certificate stands for the UUID of a certificate object, even one made in the
	// same run. Where the client has that kind, a CertificateUUID reads back as this.
	Certificate string `json:"certificate,omitempty" trueup:"optional,ref=certificate"`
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
	Weight *int `json:"weight,omitempty" default:"100"`
	// ProxyProtocol is turned off by "".
	ProxyProtocol *ProxyProtocol `json:"proxy_protocol,omitempty" default:""`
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

// loadBalancerKind is made from a prototype, since it refers to a kind that the
// client may lack.
func (c *cloud) loadBalancerKind() reconcile.Kind {
	refer := func(ctx context.Context, reading *reconcile.Reading, o reconcile.Object) error {
		l := o.(LoadBalancer)
		return errors.Join(c.referToIPs(ctx, reading, l.BackendServers), c.referToCertificates(ctx, reading, l.ForwardingRules))
	}
	spec := resource.Resource[reconcile.Object]{
		Client: c.Client, Prototype: LoadBalancer{}, Shape: c.shapeLoadBalancer, Check: checkLoadBalancer,
		Finish: func(ctx context.Context, from api.Source, found *reconcile.Found[reconcile.Object]) error {
			found.Native = backendsIn(from.Object)
			return refer(ctx, from.Reading, found.Object)
		},
	}.Spec()
	update := spec.Update
	spec.Update = func(ctx context.Context, request reconcile.UpdateRequest[reconcile.Object]) error {
		return vendorkit.InTurn(func() error { return c.checkBackendsUnmoved(ctx, request) }, func() error { return update(ctx, request) })
	}
	spec.Serving = func(o reconcile.Object) reconcile.Serving { return o.(LoadBalancer).serving() }
	spec.Pool = &reconcile.Pool[reconcile.Object]{Field: "backend_servers", Drain: drainBackend}
	spec.Canonical = func(o reconcile.Object) reconcile.Object {
		backends := o.(LoadBalancer).BackendServers
		for i := range backends {
			backends[i].Host = vendorkit.CanonicalAddress(backends[i].Host)
		}
		return o
	}
	spec.Resolve = func(ctx context.Context, request reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
		return request.Object, refer(ctx, request.Reading, request.Object)
	}
	spec.UniqueKeys = func(o reconcile.Object) []string {
		return []string{useOfIP(o.(LoadBalancer).ListenIPv4), useOfIP(o.(LoadBalancer).ListenIPv6)}
	}
	return reconcile.NewKindFor(LoadBalancer{}, spec)
}

func (l LoadBalancer) serving() reconcile.Serving {
	s := reconcile.Serving{Address: fmt.Sprintf("ip %q and ip %q", l.ListenIPv4, l.ListenIPv6)}
	for _, rule := range l.ForwardingRules {
		s.Ports = append(s.Ports, strconv.Itoa(rule.ListenPort))
		if source := cmp.Or(rule.Certificate, rule.CertificateUUID, rule.LetsEncryptSSL); rule.Certificate != "" {
			s.TLS = append(s.TLS, reconcile.ID{Kind: kindCertificate, Key: source})
		} else if source != "" {
			s.TLS = append(s.TLS, reconcile.ID{Key: source})
		}
	}
	for _, backend := range l.BackendServers {
		s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(backend), Disabled: backend.isDrained()})
	}
	return s
}

func (b BackendServer) isDrained() bool { return b.Weight != nil && *b.Weight == 0 }

func drainBackend(o reconcile.Object, member string, drained bool) reconcile.Object {
	weight, backends := defaultWeight, o.(LoadBalancer).BackendServers
	if drained {
		weight = 0
	}
	for i, backend := range backends {
		if reconcile.EntryKey(backend) == member && backend.isDrained() != drained {
			backends[i].Weight = &weight
		}
	}
	return o
}

// backendsIn spells a reply's backends so that equal lists are equal texts.
func backendsIn(reply codec.Object) string {
	var texts []string
	for _, backend := range codec.ObjectsAt(reply, "backend_servers") {
		texts = append(texts, fmt.Sprint(backend))
	}
	slices.Sort(texts)
	return fmt.Sprint(texts)
}

// checkBackendsUnmoved stands in for a conditional write: the list is sent whole, and
// would take along what someone has added since it was read.
func (c *cloud) checkBackendsUnmoved(ctx context.Context, request reconcile.UpdateRequest[reconcile.Object]) error {
	if !request.Changed("backend_servers") {
		return nil
	}
	reply, err := c.Get(ctx, api.Path(kindLoadBalancer, request.Current.(LoadBalancer).UUID), kindLoadBalancer)
	if err == nil && backendsIn(reply) != request.Native {
		err = fmt.Errorf("%w: its backends have changed", reconcile.ErrStale)
	}
	return err
}

// referToCertificates is referToIPs for certificates. An account that may not
// list them keeps their UUIDs.
func (c *cloud) referToCertificates(ctx context.Context, reading *reconcile.Reading, rules []ForwardingRule) error {
	_, added := c.added[kindCertificate]
	for i, rule := range rules {
		if !added && rule.Certificate != "" {
			return reconcile.Invalid("forwarding_rules.certificate", "needs certificate.Kinds in Config.Kinds")
		}
		if !added || rule.CertificateUUID == "" {
			continue
		}
		certificates, err := c.List(ctx, reading, kindCertificate)
		if err != nil && !errors.Is(err, reconcile.ErrForbidden) {
			return err
		}
		if api.Find(certificates, rule.CertificateUUID) != nil {
			rules[i].Certificate, rules[i].CertificateUUID = rule.CertificateUUID, ""
		}
	}
	return nil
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
			uuids[vendorkit.CanonicalAddress(codec.TextAt(ip, "ip"))] = api.UUID(ip)
		}
		return uuids, err
	})
	for i, backend := range backends {
		if uuid := uuids[vendorkit.CanonicalAddress(backend.Host)]; uuid != "" && backend.Host != "" {
			backends[i].Host, backends[i].IP = "", uuid
		}
	}
	return err
}

// shapeLoadBalancer undoes the references, and adds the weight that the API requires.
func (c *cloud) shapeLoadBalancer(ctx context.Context, _ reconcile.Object, body codec.Object) error {
	for _, rule := range codec.ObjectsAt(body, "forwarding_rules") {
		if rule["certificate"] != nil {
			rule["certificate_uuid"] = rule["certificate"]
			delete(rule, "certificate")
		}
	}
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

func checkLoadBalancer(o reconcile.Object, found *vendorkit.Faults) {
	l := o.(LoadBalancer)
	found.When(l.ListenIPv4 != "" && l.ListenIPv4 == l.ListenIPv6, "listen_ipv6_uuid", "must be another ip than listen_ipv4_uuid")
	for _, rule := range l.ForwardingRules {
		found.When(rule.Certificate != "" && rule.CertificateUUID != "", "forwarding_rules.certificate", "cannot be combined with certificate_uuid")
		found.When(rule.ListenPort < 0 || rule.ListenPort > math.MaxUint16, "forwarding_rules.listen_port", "%d is not a port", rule.ListenPort)
		found.When(rule.TargetPort < 0 || rule.TargetPort > math.MaxUint16, "forwarding_rules.target_port", "%d is not a port", rule.TargetPort)
	}
	for _, backend := range l.BackendServers {
		found.When((backend.Host == "") == (backend.IP == ""), "backend_servers", "each needs either a host or an ip")
		found.When(codec.ValueOf(backend.Weight) < 0, "backend_servers.weight", "is negative")
	}
}
