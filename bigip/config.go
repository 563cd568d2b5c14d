package bigip

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/transport"
)

// Config says how to reach a device. Printing or logging it shows no secret.
type Config struct {
	// URL is the management address, such as https://bigip.example.com:8443.
	URL string
	// URLs are the addresses of a pair's units, in place of URL or beside it. The client
	// finds the active unit, and follows a failover.
	URLs []string
	// Username and Password log in for a token.
	Username string
	Password string `json:"-"`
	// Credentials takes their place. It is asked before each login, so it can rotate them.
	Credentials func(context.Context) (transport.Credentials, error) `json:"-"`
	// LoginProvider names a remote login provider. The default is "tmos".
	LoginProvider string
	// Partitions limits writes and pruning to these partitions; empty means all.
	// The others are still read, since their objects may use ours.
	Partitions []string
	// DeviceGroup, if set, is synced from this unit after an apply that wrote,
	// or after every apply under [transport.SaveAlways].
	DeviceGroup string
	// MarksInDescription puts new marks in descriptions and not in metadata, which
	// roles such as Manager may not write. Marks are read from both in any case.
	MarksInDescription bool
	// Kinds adds to the kinds of this package: those of an area such as package ltm,
	// those of package all, or your own.
	Kinds []Kind `json:"-"`

	// Transport holds the settings for TLS, time-outs, retries and logging.
	Transport transport.Options
	// Save says when the running configuration is saved.
	Save transport.Save
}

// ConfigFromEnv reads BIGIP_HOST, BIGIP_PORT, BIGIP_USER, BIGIP_PASSWORD,
// BIGIP_LOGIN_REF, BIGIP_TRUSTED_CERT_PATH, BIGIP_PARTITIONS, BIGIP_DEVICE_GROUP and
// BIGIP_MARKS. A host may be a name, an address or a URL; a port in it wins over BIGIP_PORT.
// A pair's hosts, and partitions, are parted by commas or spaces.
// BIGIP_MARKS=description sets
// [Config.MarksInDescription].
func ConfigFromEnv() Config {
	config := Config{
		Username:      os.Getenv("BIGIP_USER"),
		Password:      os.Getenv("BIGIP_PASSWORD"),
		LoginProvider: os.Getenv("BIGIP_LOGIN_REF"),
		Transport:     transport.Options{CAFile: os.Getenv("BIGIP_TRUSTED_CERT_PATH")},

		Partitions:         partitionNames(os.Getenv("BIGIP_PARTITIONS")),
		MarksInDescription: strings.EqualFold(strings.TrimSpace(os.Getenv("BIGIP_MARKS")), "description"),
		DeviceGroup:        strings.TrimSpace(os.Getenv("BIGIP_DEVICE_GROUP")),
	}
	var urls []string
	for _, host := range vendorconfig.List(os.Getenv("BIGIP_HOST")) {
		urls = append(urls, managementURL(host, os.Getenv("BIGIP_PORT")))
	}
	config.URL, config.URLs = vendorconfig.Addresses("", urls)
	return config
}

// partitionNames also takes a partition written as a folder, as in /Common.
func partitionNames(list string) (names []string) {
	for _, name := range vendorconfig.List(list) {
		names = append(names, strings.Trim(name, "/"))
	}
	return names
}

func managementURL(host, port string) string {
	port = strings.TrimSpace(port)
	if ip, err := netip.ParseAddr(host); err == nil && ip.Is6() {
		host = "[" + host + "]"
	}
	if !strings.Contains(host, "://") {
		host = "https://" + host
	}
	u, err := url.Parse(host)
	if err != nil || port == "" || u.Port() != "" {
		return host
	}
	return u.Scheme + "://" + net.JoinHostPort(u.Hostname(), port) + u.EscapedPath()
}

func (c Config) check() error {
	errs := []error{vendorconfig.Require("URL", "BIGIP_HOST", c.URL+strings.Join(c.URLs, "")), vendorconfig.CheckSave(c.Save)}
	if c.Credentials == nil {
		errs = append(errs, vendorconfig.Require("Username", "BIGIP_USER", c.Username), vendorconfig.Require("Password", "BIGIP_PASSWORD", c.Password))
	}
	for _, partition := range c.Partitions {
		errs = append(errs, api.CheckName("Partitions", partition))
	}
	if c.DeviceGroup != "" {
		errs = append(errs, api.CheckPath("DeviceGroup", api.Qualify(c.DeviceGroup, api.CommonFolder)))
	}
	return errors.Join(errs...)
}

// LogValue gives the host, the user and the partitions, and no secret.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(
		slog.String("host", c.host()), slog.String("username", c.Username), slog.String("partitions", strings.Join(c.Partitions, " ")),
	)
}

// String shows what [Config.LogValue] gives. Its text may change.
func (c Config) String() string { return vendorconfig.String("bigip", c) }

// GoString is [Config.String], for the %#v verb.
func (c Config) GoString() string { return c.String() }

func (c Config) host() string {
	first, peers := vendorconfig.Addresses(c.URL, c.URLs)
	host := vendorconfig.Host(first)
	for _, peer := range peers {
		host = min(host, vendorconfig.Host(peer))
	}
	return host
}
