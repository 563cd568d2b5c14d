package netscaler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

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

	address string
	save    transport.Save
	api     *nitro
	files   *sslFiles
	driver  *reconcile.Driver
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	api, err := newNitro(config)
	if err != nil {
		return nil, err
	}
	c := assemble(api, config)
	return c, c.driver.Err()
}

// Schema returns the kinds without a connection, for [reconcile.Compare] and
// for tools that read or describe manifests. Any I/O through it is an error.
func Schema() *reconcile.Driver { return assemble(&nitro{}, Config{}).driver }

func assemble(api *nitro, config Config) *Client {
	c := &Client{address: config.host(), save: config.Save, api: api, files: newSSLFiles(api, config)}
	c.driver = reconcile.NewDriver(reconcile.DriverSpec{
		Name: "netscaler",
		Kinds: []reconcile.Kind{
			enlist(c, &c.Features, featureSpec(api)),
			enlist(c, &c.Servers, serverSpec(api)),
			enlist(c, &c.LBMonitors, monitorSpec(api)),
			enlist(c, &c.Services, serviceSpec(api)),
			enlist(c, &c.ServiceGroups, serviceGroupSpec(api)),
			enlist(c, &c.SSLCertKeys, certKeySpec(api, c.files)),
			enlist(c, &c.ResponderActions, responderActionSpec(api)),
			enlist(c, &c.ResponderPolicies, responderPolicySpec(api)),
			enlist(c, &c.LBVServers, lbVServerSpec(api)),
			enlist(c, &c.CSActions, csActionSpec(api)),
			enlist(c, &c.CSPolicies, csPolicySpec(api)),
			enlist(c, &c.CSVServers, csVServerSpec(api)),
		},
		Ledger:       &reconcile.Ledger{Read: api.readLedger, Write: api.writeLedger},
		RetryDelay:   config.Transport.Retry.FirstDelay,
		FoldKeys:     true,
		External:     isBuiltInAction,
		Review:       api.review,
		BeforeWrites: c.beforeWrites,
		AfterApply:   c.afterApply,
		AfterWrites:  func(context.Context) error { return api.peer.take() },
	})
	return c
}

func enlist[T reconcile.Object](c *Client, collection *reconcile.Collection[T], spec reconcile.KindSpec[T]) reconcile.Kind {
	*collection = reconcile.NewCollection[T](c)
	return reconcile.NewKind(spec)
}

// Driver makes c a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address is the appliance's host, and its port if the URL gives one.
func (c *Client) Address() string { return c.address }

// Close logs out. An appliance allows few logins, and one that is left open
// holds its place until it expires.
func (c *Client) Close() error { return c.api.rest.Close() }

// Save writes the partition's running configuration to disk, and then removes
// the uploaded certificate files that it no longer names. An apply does this by
// itself, as [Config.Save] says; one-off calls do not.
func (c *Client) Save(ctx context.Context) error {
	if err := c.saveConfig(ctx); err != nil {
		return err
	}
	return c.files.sweep(ctx, func() (bool, error) { return true, nil })
}

func (c *Client) saveConfig(ctx context.Context) error {
	if err := c.api.send(ctx, act("nsconfig", "save", row{})); err != nil {
		return fmt.Errorf("saving the configuration: %w", err)
	}
	return nil
}

// beforeWrites refuses a secondary, which would take the writes and lose them.
func (c *Client) beforeWrites(ctx context.Context) error {
	nodes, err := c.api.get(ctx, "hanode", "", "")
	if err != nil {
		return fmt.Errorf("reading the HA role: %w", err)
	}
	self := slices.IndexFunc(nodes, func(node row) bool { return node.text("id") == "0" })
	if self < 0 {
		return errors.New("reading the HA role: the appliance does not list itself")
	}
	if role := nodes[self].text("state"); !strings.EqualFold(role, "Primary") {
		return fmt.Errorf("%w: its HA role is %q; connect to the primary", reconcile.ErrStandby, role)
	}
	return nil
}

func (c *Client) afterApply(ctx context.Context, r reconcile.AfterApplyRequest) error {
	if c.save == transport.SaveAlways || c.save == transport.SaveAfterWrite && r.Wrote {
		return c.Save(ctx)
	}
	return c.files.sweep(ctx, func() (bool, error) { return c.ensureSaved(ctx) })
}

// ensureSaved finishes the save that an interrupted run owes, if it may.
func (c *Client) ensureSaved(ctx context.Context) (saved bool, err error) {
	config, err := c.api.getOne(ctx, "nsconfig", "")
	if err != nil {
		return false, err
	}
	if saved = config.text("configchanged") == "false"; saved || c.save == transport.SaveNever {
		return saved, nil
	}
	return true, c.saveConfig(ctx)
}
