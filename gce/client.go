package gce

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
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

	api     *api.Client
	driver  *reconcile.Driver
	address string
}

// NewClient checks config and returns a client, which the caller closes. It does
// not connect.
func NewClient(config Config) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	a, err := api.New(api.Config{
		URL: config.endpoint(), Project: config.Project, QuotaProject: config.QuotaProject,
		AccessToken: config.AccessToken, TokenSource: config.TokenSource, Transport: config.Transport,
	})
	if err != nil {
		return nil, err
	}
	d, err := newDriver(a, config)
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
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
func (c *Client) Close() error { return c.api.Close() }

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address names the host and the project.
func (c *Client) Address() string { return c.address }

// Do makes a request of your own, with the client's credentials, retries and errors.
// The path is escaped, may have a query, and is within the project ("global/images")
// unless it starts at "projects/". body and reply, unless nil, are JSON. If the
// request starts an operation, Do waits for its end and returns its error.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	return c.api.Raw(ctx, method, path, body, reply)
}

// Schema returns the kinds without a connection, for [reconcile.Compare] and for
// listing fields. Any read or write through it fails. It knows no project, so a
// reference that names one never equals a reference that does not; to compare
// those, use a [Client].
func Schema() *reconcile.Driver { return SchemaWith() }

// SchemaWith is [Schema] with more kinds, as in [Config.Kinds]. A fault in one is
// reported by [reconcile.Driver.Err] and by every use.
func SchemaWith(kinds ...Kind) *reconcile.Driver {
	d, _ := newDriver(&api.Client{}, Config{Kinds: kinds})
	return d
}

func newDriver(a *api.Client, config Config) (*reconcile.Driver, error) {
	kinds := []resource.Kind{
		networkKind(), subnetworkKind(), firewallKind(), addressKind(), instanceKind(), instanceGroupKind(),
		httpHealthCheckKind(), healthCheckKind(), targetPoolKind(), backendServiceKind(), urlMapKind(),
		sslCertificateKind(), targetHTTPProxyKind(), targetHTTPSProxyKind(), forwardingRuleKind(),
	}
	var errs []error
	for i, k := range config.Kinds {
		described, err := k.describe()
		if err != nil {
			errs = append(errs, reconcile.Invalid("Kinds", "kind %d: %w", i, err))
			continue
		}
		kinds = append(kinds, described)
	}
	project, err := resource.NewProject(a, slices.Clone(config.Regions), kinds)
	if err = errors.Join(append(errs, err)...); err != nil {
		faulty := reconcile.NewKindFor(nil, reconcile.KindSpec[reconcile.Object]{Err: err})
		return reconcile.NewDriver(reconcile.DriverSpec{Name: "gce", Kinds: []reconcile.Kind{faulty}}), err
	}
	spec := project.Spec()
	spec.Writers, spec.RetryDelay = cmp.Or(config.Writers, defaultWriters), config.Transport.Retry.FirstDelay
	d := reconcile.NewDriver(spec)
	return d, d.Err()
}
