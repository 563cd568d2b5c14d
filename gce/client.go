package gce

import (
	"cmp"

	"github.com/trueup/trueup/reconcile"
)

// Client works on one project. It is safe for concurrent use.
type Client struct {
	Networks           reconcile.Collection[Network]
	Subnetworks        reconcile.Collection[Subnetwork]
	Firewalls          reconcile.Collection[Firewall]
	Addresses          reconcile.Collection[Address]
	Instances          reconcile.Collection[Instance]
	InstanceGroups     reconcile.Collection[InstanceGroup]
	HTTPHealthChecks   reconcile.Collection[HTTPHealthCheck]
	HealthChecks       reconcile.Collection[HealthCheck]
	TargetPools        reconcile.Collection[TargetPool]
	BackendServices    reconcile.Collection[BackendService]
	URLMaps            reconcile.Collection[URLMap]
	SSLCertificates    reconcile.Collection[SSLCertificate]
	TargetHTTPProxies  reconcile.Collection[TargetHTTPProxy]
	TargetHTTPSProxies reconcile.Collection[TargetHTTPSProxy]
	ForwardingRules    reconcile.Collection[ForwardingRule]

	api     *api
	driver  *reconcile.Driver
	address string
}

// NewClient checks config and returns a client, which the caller closes. It does
// not connect.
func NewClient(config Config) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	a, err := newAPI(config)
	if err != nil {
		return nil, err
	}
	d := newDriver(a, config)
	return &Client{
		Networks:           reconcile.NewCollection[Network](d),
		Subnetworks:        reconcile.NewCollection[Subnetwork](d),
		Firewalls:          reconcile.NewCollection[Firewall](d),
		Addresses:          reconcile.NewCollection[Address](d),
		Instances:          reconcile.NewCollection[Instance](d),
		InstanceGroups:     reconcile.NewCollection[InstanceGroup](d),
		HTTPHealthChecks:   reconcile.NewCollection[HTTPHealthCheck](d),
		HealthChecks:       reconcile.NewCollection[HealthCheck](d),
		TargetPools:        reconcile.NewCollection[TargetPool](d),
		BackendServices:    reconcile.NewCollection[BackendService](d),
		URLMaps:            reconcile.NewCollection[URLMap](d),
		SSLCertificates:    reconcile.NewCollection[SSLCertificate](d),
		TargetHTTPProxies:  reconcile.NewCollection[TargetHTTPProxy](d),
		TargetHTTPSProxies: reconcile.NewCollection[TargetHTTPSProxy](d),
		ForwardingRules:    reconcile.NewCollection[ForwardingRule](d),

		api: a, driver: d, address: config.host() + "/projects/" + config.Project,
	}, nil
}

// Close ends every wait and releases the connections. Operations that Google has
// accepted go on.
func (c *Client) Close() error { return c.api.rest.Close() }

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address names the host and the project.
func (c *Client) Address() string { return c.address }

// Schema returns the kinds without a connection, for [reconcile.Compare] and for
// listing fields. Any read or write through it fails. It knows no project, so a
// reference that names one never equals a reference that does not; to compare
// those, use a [Client].
func Schema() *reconcile.Driver { return newDriver(&api{}, Config{}) }

func newDriver(a *api, config Config) *reconcile.Driver {
	kinds := []reconcile.Kind{
		networkKind(a), subnetworkKind(a), firewallKind(a), addressKind(a), instanceKind(a), instanceGroupKind(a),
		httpHealthCheckKind(a), healthCheckKind(a), targetPoolKind(a), backendServiceKind(a), urlMapKind(a),
		sslCertificateKind(a), targetHTTPProxyKind(a), targetHTTPSProxyKind(a), forwardingRuleKind(a),
	}
	return reconcile.NewDriver(reconcile.DriverSpec{
		Name:       "gce",
		Kinds:      kinds,
		Readers:    len(kinds),
		Writers:    cmp.Or(config.Writers, defaultWriters),
		RetryDelay: config.Transport.Retry.FirstDelay,
		External:   func(r reconcile.Reference) bool { _, modelled := identify(r.Key); return !modelled },
		Review:     a.review,
	})
}
