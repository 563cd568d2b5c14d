package netscaler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// ErrPeerFailed means that the primary of an HA pair took a write but could not
// pass it on. The work is finished and read back on the primary before this is
// reported. A failover before the pair has synchronised would lose it.
var ErrPeerFailed = api.ErrPeerFailed

// Client is one partition of one appliance: a [reconcile.Target], with a
// collection per kind for one-off calls. It is safe for concurrent use. It
// holds one login from its first request until [Client.Close].
type Client struct {
	Features          reconcile.Collection[Feature]
	Servers           reconcile.Collection[Server]
	LBMonitors        reconcile.Collection[LBMonitor]
	Services          reconcile.Collection[Service]
	ServiceGroups     reconcile.Collection[ServiceGroup]
	SSLCertKeys       reconcile.Collection[SSLCertKey]
	ResponderActions  reconcile.Collection[ResponderAction]
	ResponderPolicies reconcile.Collection[ResponderPolicy]
	LBVServers        reconcile.Collection[LBVServer]
	CSActions         reconcile.Collection[CSAction]
	CSPolicies        reconcile.Collection[CSPolicy]
	CSVServers        reconcile.Collection[CSVServer]

	// hosts has the address of each node, in the order given.
	hosts     []string
	partition string
	// unsynced says why the peer may lack the latest writes, if it may.
	unsynced atomic.Pointer[string]
	save     transport.Save
	api      *api.Client
	kinds    *resource.Set
	files    *sslFiles
	driver   *reconcile.Driver
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	c, err := assemble(config)
	if err != nil {
		return nil, err
	}
	first, peers := vendorconfig.Addresses(config.URL, config.URLs)
	for _, peer := range peers {
		c.hosts = append(c.hosts, vendorconfig.Host(peer))
	}
	return c, c.api.Connect(api.Config{
		URL: first, Peers: peers, Partition: config.adminPartition(),
		Credentials: vendorconfig.Credentials(config.Credentials, config.Username, config.Password),
		Transport:   config.Transport, Bulk: !config.DisableBulk, SecretKeys: c.kinds.SecretKeys,
	})
}

// Schema returns this package's kinds without a connection, for [reconcile.Compare]
// and for tools that read or describe manifests. Any I/O through it is an error.
func Schema() *reconcile.Driver { return SchemaWith() }

// SchemaWith is [Schema] with more kinds. A fault in one is the driver's Err.
func SchemaWith(kinds ...Kind) *reconcile.Driver {
	c, _ := assemble(Config{Kinds: kinds})
	return c.driver
}

func assemble(config Config) (*Client, error) {
	c := &Client{hosts: []string{config.host()}, partition: config.adminPartition(), save: config.Save, api: new(api.Client)}
	c.kinds, c.files = &resource.Set{API: c.api, Guard: c.guard}, newSSLFiles(c.api, config)
	rules := []resource.Rules{
		c.serverRules(), c.monitorRules(), c.serviceRules(), c.serviceGroupRules(), certKeys{c.api, c.files, new(sync.Map)}.rules(),
		responderActionRules(), responderPolicyRules(), c.lbVServerRules(), csActionRules(), csPolicyRules(), csVServerRules(),
	}
	for i := range rules {
		kind := rules[i].Object.ObjectID().Kind
		rules[i].Checked, rules[i].Renames = resource.Checked, kind != monitorKind && kind != certKeyKind
	}
	for _, kind := range config.Kinds {
		rules = append(rules, kind.rules())
	}
	c.driver = reconcile.NewDriver(reconcile.DriverSpec{
		Name:         "netscaler",
		Kinds:        append([]reconcile.Kind{c.featureKind()}, c.kinds.Define(rules, !config.DisableBulk)...),
		Ledger:       &reconcile.Ledger{Read: c.kinds.ReadLedger, Write: c.kinds.WriteLedger, RemoveEmpty: c.kinds.RemoveEmptyLedger},
		RetryDelay:   config.Transport.Retry.FirstDelay,
		FoldKeys:     true,
		External:     c.kinds.External,
		Review:       c.review,
		Identify:     c.identify,
		Leases:       &reconcile.Leases{List: c.api.ListLeases, Add: c.api.AddLease, Remove: c.api.RemoveLease},
		Warnings:     c.warnings,
		BeforeWrites: c.beforeWrites,
		AfterApply:   c.afterApply,
		AfterWrites: func(ctx context.Context) error {
			return errors.Join(c.kinds.ApplyStaged(ctx), c.api.TakePeerFailures())
		},
	})
	c.Features, c.Servers = reconcile.NewCollection[Feature](c), reconcile.NewCollection[Server](c)
	c.LBMonitors, c.SSLCertKeys = reconcile.NewCollection[LBMonitor](c), reconcile.NewCollection[SSLCertKey](c)
	c.Services, c.ServiceGroups = reconcile.NewCollection[Service](c), reconcile.NewCollection[ServiceGroup](c)
	c.ResponderActions, c.ResponderPolicies = reconcile.NewCollection[ResponderAction](c), reconcile.NewCollection[ResponderPolicy](c)
	c.CSActions, c.CSPolicies = reconcile.NewCollection[CSAction](c), reconcile.NewCollection[CSPolicy](c)
	c.LBVServers, c.CSVServers = reconcile.NewCollection[LBVServer](c), reconcile.NewCollection[CSVServer](c)
	return c, c.driver.Err()
}

// Do makes any NITRO request, with the client's login, retries and errors. A path
// without a leading slash is under /nitro/v1/config/; it may have a query, and goes
// out as given. body is sent as JSON unless it is nil, and the JSON of the answer
// goes into reply unless that is. Do checks no HA role and does not save.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	return c.api.Do(ctx, method, path, body, reply)
}

// Driver makes c a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address is the appliance's host, and its port if the URL gives one. Of a pair it is the
// least of the two, whichever is the primary.
func (c *Client) Address() string { return slices.Min(c.hosts) }

// Close logs out. An appliance allows few logins, and one that is left open
// holds its place until it expires.
func (c *Client) Close() error { return c.api.Close() }

// Save writes the partition's running configuration to disk, and then removes
// the uploaded certificate files that it no longer names. An apply does this by
// itself, as [Config.Save] says; one-off calls do not.
func (c *Client) Save(ctx context.Context) error {
	c.api.Resume()
	return c.saveAndSweep(ctx)
}

func (c *Client) saveAndSweep(ctx context.Context) error {
	if err := c.saveConfig(ctx); err != nil {
		return err
	}
	return c.files.sweep(ctx, func() (bool, error) { return true, nil })
}

func (c *Client) saveConfig(ctx context.Context) error {
	if err := c.api.Send(ctx, api.Act("nsconfig", "save", api.Row{})); err != nil {
		return fmt.Errorf("saving the configuration: %w", err)
	}
	return nil
}

func (c *Client) afterApply(ctx context.Context, r reconcile.AfterApplyRequest) error {
	c.files.follow(r)
	var abandoned error
	if r.Failed {
		abandoned = c.kinds.AbandonStaged()
	}
	if err := errors.Join(abandoned, c.kinds.ApplyStaged(ctx), c.saveAfterApply(ctx, r)); err != nil || !r.Wrote {
		return err
	}
	return c.api.Confirm(ctx, nil) // a write that met a failover is lost
}

func (c *Client) saveAfterApply(ctx context.Context, r reconcile.AfterApplyRequest) error {
	if c.save == transport.SaveAlways || c.save == transport.SaveAfterWrite && r.Wrote {
		return c.saveAndSweep(ctx)
	}
	return c.files.sweep(ctx, func() (bool, error) { return c.ensureSaved(ctx) })
}

// ensureSaved finishes the save that an interrupted run owes, if it may.
func (c *Client) ensureSaved(ctx context.Context) (saved bool, err error) {
	config, err := c.api.GetOne(ctx, "nsconfig", "")
	if err != nil {
		return false, err
	}
	if saved = config.Text("configchanged") == "false"; saved || c.save == transport.SaveNever {
		return saved, nil
	}
	return true, c.saveConfig(ctx)
}
