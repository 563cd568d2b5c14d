package bigip

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Client is a connection to one device or pair. It logs in at its first request, and is
// safe for concurrent use.
type Client struct {
	Partitions             reconcile.Collection[Partition]
	Folders                reconcile.Collection[Folder]
	Certificates           reconcile.Collection[Certificate]
	Monitors               reconcile.Collection[Monitor]
	Nodes                  reconcile.Collection[Node]
	Pools                  reconcile.Collection[Pool]
	SNATPools              reconcile.Collection[SNATPool]
	HTTPProfiles           reconcile.Collection[HTTPProfile]
	TCPProfiles            reconcile.Collection[TCPProfile]
	ClientSSLProfiles      reconcile.Collection[ClientSSLProfile]
	CookiePersistences     reconcile.Collection[CookiePersistence]
	SourceAddrPersistences reconcile.Collection[SourceAddrPersistence]
	DataGroups             reconcile.Collection[DataGroup]
	Rules                  reconcile.Collection[Rule]
	Virtuals               reconcile.Collection[Virtual]

	config Config
	store  *resource.Store
	driver *reconcile.Driver
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	c, err := assemble(config)
	if err = cmp.Or(errors.Join(config.check(), err), c.driver.Err()); err != nil {
		return nil, err
	}
	connection := rest.Config{Transport: config.Transport, Secrets: rest.Secrets{Keys: c.store.SecretProperties(), Values: []string{config.Password}}}
	connection.URL, connection.Peers = vendorconfig.Addresses(config.URL, config.URLs)
	c.store.Device, err = api.New(connection, config.DeviceGroup,
		api.Account{Credentials: vendorconfig.Credentials(config.Credentials, config.Username, config.Password), Provider: config.LoginProvider})
	if err != nil {
		return nil, err
	}
	return c, nil
}

func assemble(config Config) (*Client, error) {
	store := &resource.Store{Device: new(api.Device), Partitions: slices.Clone(config.Partitions), MarksInDescription: config.MarksInDescription}
	c := &Client{config: config, store: store}
	all, virtual := resources(store, config.Kinds)
	kinds, err := store.Kinds(all)
	c.driver = reconcile.NewDriver(reconcile.DriverSpec{
		Name: "bigip", Kinds: kinds, Ledger: store.Ledger(), Readers: api.MaxReads, RetryDelay: config.Transport.Retry.FirstDelay,
		CleanUp: c.cleanUp, AfterApply: c.afterApply, Leases: store.Leases(),
		BeforeWrites: func(ctx context.Context) error { return store.BeginWrites(ctx) },
		Identify:     func(ctx context.Context) (reconcile.Device, error) { return store.Identify(ctx) },
		Warnings:     func(ctx context.Context) []string { return store.SyncWarnings(ctx) },
		Review: func(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
			review, err := store.Review(ctx, request)
			if err == nil {
				err = (&virtualReview{Reader: store.Reader(request.Reading), Review: &review, virtual: virtual}).run(ctx, request)
			}
			return review, err
		},
	})
	c.Partitions = reconcile.NewCollection[Partition](c.driver)
	c.Folders = reconcile.NewCollection[Folder](c.driver)
	c.Certificates = reconcile.NewCollection[Certificate](c.driver)
	c.Monitors = reconcile.NewCollection[Monitor](c.driver)
	c.Nodes = reconcile.NewCollection[Node](c.driver)
	c.Pools = reconcile.NewCollection[Pool](c.driver)
	c.SNATPools = reconcile.NewCollection[SNATPool](c.driver)
	c.HTTPProfiles = reconcile.NewCollection[HTTPProfile](c.driver)
	c.TCPProfiles = reconcile.NewCollection[TCPProfile](c.driver)
	c.ClientSSLProfiles = reconcile.NewCollection[ClientSSLProfile](c.driver)
	c.CookiePersistences = reconcile.NewCollection[CookiePersistence](c.driver)
	c.SourceAddrPersistences = reconcile.NewCollection[SourceAddrPersistence](c.driver)
	c.DataGroups = reconcile.NewCollection[DataGroup](c.driver)
	c.Rules = reconcile.NewCollection[Rule](c.driver)
	c.Virtuals = reconcile.NewCollection[Virtual](c.driver)
	return c, err
}

// Schema returns the kinds without a connection, for [reconcile.Compare],
// manifests and reference pages. Reading or writing through it is an error.
func Schema() *reconcile.Driver { return SchemaWith() }

// SchemaWith is [Schema] with more kinds, as in [Config.Kinds]. If one of them has a
// fault, so has the driver.
func SchemaWith(kinds ...Kind) *reconcile.Driver {
	c, _ := assemble(Config{Kinds: kinds})
	return c.driver
}

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address is the device's host and port, as configured; of a pair, the one that
// sorts first.
func (c *Client) Address() string { return c.config.host() }

// Do makes any request, with the client's login, retries and errors. A path without
// a leading slash lies below /mgmt/tm. Path and query must be escaped, and go out as
// given. body is sent as JSON unless it is nil, and the JSON of the answer goes into
// reply unless that is. Do does not save, and checks the failover status only if
// the client has several addresses.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	if !strings.HasPrefix(path, "/") {
		path = api.Root + path
	}
	path, query, _ := strings.Cut(path, "?")
	return c.store.Do(ctx, rest.Request{Method: method, Path: path, Query: query, Body: body, Into: reply, Independent: true})
}

// Save writes the running configuration to the device's disk.
func (c *Client) Save(ctx context.Context) error {
	c.store.REST.Resume()
	return c.store.Save(ctx)
}

// ConfigSync pushes this unit's configuration to [Config.DeviceGroup], and waits
// until the group is in sync. It never forces over changes made on a peer.
func (c *Client) ConfigSync(ctx context.Context) error {
	c.store.REST.Resume()
	return c.store.ConfigSync(ctx)
}

// Close deletes the login token. It may be called more than once.
func (c *Client) Close() error { return c.store.REST.Close() }

func (c *Client) cleanUp(ctx context.Context) error {
	_, err := c.store.Sweep(ctx)
	return err
}

// sweepIfAlone leaves the uploads and drafts to a run that has the lease, as they may be its own.
func (c *Client) sweepIfAlone(ctx context.Context, request reconcile.AfterApplyRequest) (swept bool, err error) {
	if !c.store.NeedsSweep() {
		return false, nil
	}
	if err := c.store.CheckActive(ctx); err != nil {
		return false, err
	}
	if alone, err := request.Alone(ctx); !alone {
		return false, err
	}
	return c.store.Sweep(ctx)
}

func (c *Client) afterApply(ctx context.Context, request reconcile.AfterApplyRequest) error {
	swept, err := c.sweepIfAlone(ctx, request)
	if !request.Wrote && !swept && c.config.Save != transport.SaveAlways {
		return err
	}
	if c.config.Save != transport.SaveNever {
		err = errors.Join(err, c.store.Save(ctx))
	}
	if c.config.DeviceGroup != "" {
		return errors.Join(err, c.store.ConfigSync(ctx))
	}
	// After a failover, the unit that now has the traffic may lack even the last write.
	return errors.Join(err, c.store.REST.Confirm(ctx))
}
