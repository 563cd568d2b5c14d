package gridscale

import (
	"crypto/sha256"
	"fmt"

	"github.com/trueup/trueup/reconcile"
)

// Client is a connection to one project. It is safe for concurrent use, and all
// its calls share one allowance under the rate limit.
type Client struct {
	SSHKeys           reconcile.Collection[SSHKey]
	Storages          reconcile.Collection[Storage]
	SnapshotSchedules reconcile.Collection[SnapshotSchedule]
	Networks          reconcile.Collection[Network]
	IPs               reconcile.Collection[IP]
	Firewalls         reconcile.Collection[Firewall]
	Servers           reconcile.Collection[Server]
	LoadBalancers     reconcile.Collection[LoadBalancer]

	// These can only be read.
	Templates reconcile.Collection[Template]
	ISOImages reconcile.Collection[ISOImage]
	Locations reconcile.Collection[Location]

	api     *api
	driver  *reconcile.Driver
	address string
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	a, err := newAPI(config)
	if err != nil {
		return nil, err
	}
	d := reconcile.NewDriver(reconcile.DriverSpec{
		Name: vendorName, Kinds: a.kinds(), Review: a.review, Writers: writers, RetryDelay: config.Transport.Retry.FirstDelay,
	})
	digest := sha256.Sum256([]byte(config.Token))
	return &Client{
		SSHKeys:           reconcile.NewCollection[SSHKey](d),
		Storages:          reconcile.NewCollection[Storage](d),
		SnapshotSchedules: reconcile.NewCollection[SnapshotSchedule](d),
		Networks:          reconcile.NewCollection[Network](d),
		IPs:               reconcile.NewCollection[IP](d),
		Firewalls:         reconcile.NewCollection[Firewall](d),
		Servers:           reconcile.NewCollection[Server](d),
		LoadBalancers:     reconcile.NewCollection[LoadBalancer](d),
		Templates:         reconcile.NewCollection[Template](d),
		ISOImages:         reconcile.NewCollection[ISOImage](d),
		Locations:         reconcile.NewCollection[Location](d),

		api: a, driver: d, address: fmt.Sprintf("%s/%x", config.host(), digest[:6]),
	}, nil
}

const (
	vendorName = "gridscale"
	// Each writer polls, and more of them would only wait for the rate limit.
	writers = 4
)

// Schema returns the kinds without a connection, for [reconcile.Compare] and for
// tools that describe them. Any I/O through it is an error.
func Schema() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: vendorName, Kinds: new(api).kinds()})
}

func (a *api) kinds() []reconcile.Kind {
	return []reconcile.Kind{
		a.locationKind(), a.templateKind(), a.isoImageKind(),
		a.sshKeyKind(), a.storageKind(), a.scheduleKind(), a.networkKind(), a.ipKind(), a.firewallKind(), a.serverKind(), a.loadBalancerKind(),
	}
}

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address says which project this is: the host, and a digest of the token.
func (c *Client) Address() string { return c.address }

// Close ends every wait and releases the connections.
func (c *Client) Close() error { return c.api.rest.Close() }
