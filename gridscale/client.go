package gridscale

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorconfig"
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

	api     api.Client
	driver  *reconcile.Driver
	address string
}

// cloud is what the kinds share. Its zero value has no connection.
type cloud struct {
	api.Client
	shutdownTimeout time.Duration
	disableHotplug  bool
	project         string
	added           map[string]reconcile.KindSpec[reconcile.Object]
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	config = config.withDefaults()
	secrets, err := secretKeys(config.Kinds)
	if err = errors.Join(config.check(), err); err != nil {
		return nil, err
	}
	connection, err := api.New(api.Config{
		URL: config.URL, Transport: config.Transport, SecretKeys: secrets,
		Credentials: vendorconfig.Credentials(config.Credentials, config.UserUUID, config.Token), Rotates: config.Credentials != nil,
	})
	if err != nil {
		return nil, err
	}
	c := &cloud{Client: connection, shutdownTimeout: config.ShutdownTimeout, disableHotplug: config.DisableHotplug, project: config.Project}
	records := resource.Records{Client: connection}
	d := reconcile.NewDriver(reconcile.DriverSpec{
		Name: vendorName, Kinds: c.kinds(config.Kinds), Review: c.review, Writers: api.Writers, RetryDelay: config.Transport.Retry.FirstDelay,
		Ledger: records.Ledger(), Leases: records.Leases(), Identify: c.identify,
	})
	if err := d.Err(); err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	// Added kinds may have taken the place of these in d.
	lookups := reconcile.NewDriver(reconcile.DriverSpec{Name: vendorName, Kinds: c.lookupKinds()})
	digest := sha256.Sum256([]byte(cmp.Or(config.Project, config.Token)))
	return &Client{
		SSHKeys:           reconcile.NewCollection[SSHKey](d),
		Storages:          reconcile.NewCollection[Storage](d),
		SnapshotSchedules: reconcile.NewCollection[SnapshotSchedule](d),
		Networks:          reconcile.NewCollection[Network](d),
		IPs:               reconcile.NewCollection[IP](d),
		Firewalls:         reconcile.NewCollection[Firewall](d),
		Servers:           reconcile.NewCollection[Server](d),
		LoadBalancers:     reconcile.NewCollection[LoadBalancer](d),
		Templates:         reconcile.NewCollection[Template](lookups),
		ISOImages:         reconcile.NewCollection[ISOImage](lookups),
		Locations:         reconcile.NewCollection[Location](lookups),

		api: connection, driver: d, address: fmt.Sprintf("%s/%x", config.host(), digest[:6]),
	}, nil
}

const vendorName = "gridscale"

// Schema returns the kinds without a connection, for [reconcile.Compare] and for
// tools that describe them. Any I/O through it is an error.
func Schema() *reconcile.Driver { return SchemaWith() }

// SchemaWith is [Schema] with more kinds, as in [Config.Kinds].
func SchemaWith(kinds ...Kind) *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: vendorName, Kinds: new(cloud).kinds(kinds), Ledger: resource.Records{}.Ledger()})
}

func (c *cloud) lookupKinds() []reconcile.Kind {
	return []reconcile.Kind{c.locationKind(), c.templateKind(), c.isoImageKind()}
}

func (c *cloud) kinds(more []Kind) []reconcile.Kind {
	c.added = map[string]reconcile.KindSpec[reconcile.Object]{}
	kinds := append(c.lookupKinds(),
		c.sshKeyKind(), c.storageKind(), c.scheduleKind(), c.networkKind(), c.ipKind(), c.firewallKind(), c.serverKind(), c.loadBalancerKind())
	for _, k := range more {
		added := c.add(k)
		if i := slices.IndexFunc(kinds, func(old reconcile.Kind) bool { return old.ReadOnly() && old.Name() == added.Name() }); i >= 0 {
			kinds[i] = added
		} else {
			kinds = append(kinds, added)
		}
	}
	return kinds
}

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address says which project this is: the host, and a digest of [Config.Project] or
// else of the token.
func (c *Client) Address() string { return c.address }

// Do makes a call that no kind covers, with the client's credentials, rate limit,
// retries and errors. The path is escaped and may have a query, as in
// "/objects/events?limit=10". Body is sent as JSON and the answer is decoded into
// reply; either may be nil. A write returns when its work is done.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	path, query, _ := strings.Cut(path, "?")
	accepted, err := c.api.Do(ctx, rest.Request{Method: method, Path: path, Query: query, Body: body, Into: reply})
	if err != nil || accepted.Request.Method == http.MethodGet || api.RequestID(accepted) == "" {
		return err
	}
	return c.api.Follow(ctx, accepted)
}

// Close ends every wait and releases the connections.
func (c *Client) Close() error { return c.api.Close() }
