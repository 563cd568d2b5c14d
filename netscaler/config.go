package netscaler

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/transport"
)

// Config says how to reach an appliance. Printing or logging it shows no secret.
type Config struct {
	// URL is the management address, such as https://adc.example.com.
	URL string
	// URLs are the addresses of an HA pair's nodes, in place of URL or beside it. The
	// client finds the primary, and follows a failover.
	URLs []string
	// Username and Password log in.
	Username string
	Password string `json:"-"`
	// Credentials takes their place. It is asked before each login, so it can rotate them.
	Credentials func(context.Context) (transport.Credentials, error) `json:"-"`
	// Partition is the admin partition that is read, written and pruned. Empty
	// means the default one.
	Partition string

	// Transport holds the settings for TLS, time-outs, retries and logging.
	Transport transport.Options
	// Save says when the running configuration is saved.
	Save transport.Save
	// DisableBulk sends each create, update and bind in a request of its own.
	DisableBulk bool
	// Kinds are added to this package's: those of an area, such as rewrite.Kinds(),
	// or your own. [reconcile.NewCollection] gives one-off calls on them.
	Kinds []Kind `json:"-"`
}

// ConfigFromEnv reads NS_URL, NS_LOGIN, NS_PASSWORD and NS_PARTITION. For a pair,
// NS_URL has both addresses with a comma between.
func ConfigFromEnv() Config {
	config := Config{URL: os.Getenv("NS_URL"), Username: os.Getenv("NS_LOGIN"), Password: os.Getenv("NS_PASSWORD"), Partition: os.Getenv("NS_PARTITION")}
	if urls := vendorconfig.List(config.URL); len(urls) > 1 {
		config.URL, config.URLs = "", urls
	}
	return config
}

// LogValue gives the host, the user and the partition, and no secret.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(
		slog.String("host", c.host()), slog.String("username", c.Username), slog.String("partition", c.Partition),
	)
}

// String shows what [Config.LogValue] gives. Its text may change.
func (c Config) String() string { return vendorconfig.String("netscaler", c) }

// GoString is [Config.String], for the %#v verb.
func (c Config) GoString() string { return c.String() }

func (c Config) host() string { return vendorconfig.Host(c.firstURL()) }

func (c Config) firstURL() string {
	first, _ := vendorconfig.Addresses(c.URL, c.URLs)
	return first
}

func (c Config) check() error {
	errs := []error{vendorconfig.Require("URL", "NS_URL", c.firstURL())}
	if c.Credentials == nil {
		errs = append(errs, vendorconfig.Require("Username", "NS_LOGIN", c.Username), vendorconfig.Require("Password", "NS_PASSWORD", c.Password))
	}
	errs = append(errs, vendorconfig.CheckSave(c.Save))
	if c.Partition != "" {
		errs = append(errs, resource.CheckName("Partition", c.Partition))
	}
	return errors.Join(errs...)
}

// adminPartition is empty for the default one.
func (c Config) adminPartition() string {
	if c.Partition == "default" {
		return ""
	}
	return c.Partition
}
