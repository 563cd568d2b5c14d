package bigip

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Client is a connection to one device. It logs in at its first request, and is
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

	device *device
	driver *reconcile.Driver
}

// NewClient checks config and returns a client. It does not connect.
func NewClient(config Config) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Partitions = slices.Clone(config.Partitions)
	d := newDevice(config)
	var err error
	d.rest, err = rest.New(rest.Config{
		URL: config.URL, Transport: config.Transport, Classify: d.classify,
		Secrets: rest.Secrets{
			Headers: []string{tokenHeader},
			Keys:    []string{"token", "encryptCookieSecret", "cookieEncryptionPassphrase"},
			Values:  []string{config.Password},
		},
		Session: &rest.Session{
			Login: d.login, Logout: d.logout,
			Authorize: func(header http.Header, token string) { header.Set(tokenHeader, token) },
		},
	})
	if err != nil {
		return nil, err
	}
	driver := d.newDriver()
	return &Client{
		Partitions:             reconcile.NewCollection[Partition](driver),
		Folders:                reconcile.NewCollection[Folder](driver),
		Certificates:           reconcile.NewCollection[Certificate](driver),
		Monitors:               reconcile.NewCollection[Monitor](driver),
		Nodes:                  reconcile.NewCollection[Node](driver),
		Pools:                  reconcile.NewCollection[Pool](driver),
		SNATPools:              reconcile.NewCollection[SNATPool](driver),
		HTTPProfiles:           reconcile.NewCollection[HTTPProfile](driver),
		TCPProfiles:            reconcile.NewCollection[TCPProfile](driver),
		ClientSSLProfiles:      reconcile.NewCollection[ClientSSLProfile](driver),
		CookiePersistences:     reconcile.NewCollection[CookiePersistence](driver),
		SourceAddrPersistences: reconcile.NewCollection[SourceAddrPersistence](driver),
		DataGroups:             reconcile.NewCollection[DataGroup](driver),
		Rules:                  reconcile.NewCollection[Rule](driver),
		Virtuals:               reconcile.NewCollection[Virtual](driver),
		device:                 d,
		driver:                 driver,
	}, nil
}

// Schema returns the kinds without a connection, for [reconcile.Compare],
// manifests and reference pages. Reading or writing through it is an error.
func Schema() *reconcile.Driver { return newDevice(Config{}).newDriver() }

// Driver makes the client a [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Address is the device's host and port, as configured.
func (c *Client) Address() string { return c.device.config.host() }

// Save writes the running configuration to the device's disk.
func (c *Client) Save(ctx context.Context) error { return c.device.save(ctx) }

// ConfigSync pushes this unit's configuration to [Config.DeviceGroup], and waits
// until the group is in sync. It never forces over changes made on a peer.
func (c *Client) ConfigSync(ctx context.Context) error { return c.device.configSync(ctx) }

// Close deletes the login token. It may be called more than once.
func (c *Client) Close() error { return c.device.rest.Close() }

const (
	tokenHeader = "X-F5-Auth-Token"
	loginPath   = "/mgmt/shared/authn/login"
	tmRoot      = "/mgmt/tm/"
	// maxReads is kept low: the management plane is small, and shared with the GUI.
	maxReads = 4
)

// device is what the kinds share. Its rest is nil in a [Schema].
type device struct {
	config Config
	rest   *rest.Client

	reads *semaphore.Weighted
	// restarts counts the replies that showed the management plane restarting.
	restarts atomic.Int64
	// unswept holds the partitions whose ledger lists uploads to remove.
	unswept sync.Map
}

func newDevice(config Config) *device {
	return &device{config: config, reads: semaphore.NewWeighted(maxReads)}
}

func (d *device) newDriver() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{
		Name: "bigip",
		Kinds: []reconcile.Kind{
			d.partitionKind(), d.folderKind(), d.certificateKind(), d.monitorKind(), d.nodeKind(), d.poolKind(), d.snatPoolKind(),
			d.httpProfileKind(), d.tcpProfileKind(), d.clientSSLProfileKind(), d.cookiePersistenceKind(), d.sourceAddrPersistenceKind(),
			d.dataGroupKind(), d.ruleKind(), d.virtualKind(),
		},
		Ledger:       &reconcile.Ledger{Read: d.readMarks, Write: d.writeMarks},
		Readers:      maxReads,
		RetryDelay:   d.config.Transport.Retry.FirstDelay,
		Review:       d.review,
		BeforeWrites: d.beforeWrites,
		AfterApply:   d.afterApply,
	})
}

var errNoConnection = errors.New("bigip.Schema has no connection to a device; use bigip.NewClient")

func (d *device) do(ctx context.Context, request rest.Request) error {
	if d.rest == nil {
		return errNoConnection
	}
	_, err := d.rest.Do(ctx, request)
	return err
}

func (d *device) inScope(partition string) bool {
	return len(d.config.Partitions) == 0 || slices.Contains(d.config.Partitions, partition)
}

func (d *device) login(ctx context.Context) (rest.Token, error) {
	var reply struct {
		Token struct {
			Token   string
			Timeout int
		}
	}
	body := props{"username": d.config.Username, "password": d.config.Password, "loginProviderName": cmp.Or(d.config.LoginProvider, "tmos")}
	err := d.do(ctx, rest.Request{Method: http.MethodPost, Path: loginPath, Body: body, Into: &reply})
	return rest.Token{Value: reply.Token.Token, Lifetime: time.Duration(reply.Token.Timeout) * time.Second}, err
}

func (d *device) logout(ctx context.Context, token string) error {
	return d.do(ctx, rest.Request{Method: http.MethodDelete, Path: "/mgmt/shared/authz/tokens/" + rest.Escape(token)})
}
