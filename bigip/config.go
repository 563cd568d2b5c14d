package bigip

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Config says how to reach a device. Printing or logging it hides the password.
type Config struct {
	// URL is the management address, such as https://bigip.example.com:8443.
	URL string
	// User and Password log in for a token.
	User, Password string
	// LoginProvider names a remote login provider. The default is "tmos".
	LoginProvider string
	// Partitions limits writes and pruning to these partitions; empty means all.
	// The others are still read, since their objects may use ours.
	Partitions []string
	// DeviceGroup, if set, is synced from this unit after an apply that wrote,
	// or after every apply under [transport.SaveAlways].
	DeviceGroup string

	Transport transport.Options
	Save      transport.Save
}

// ConfigFromEnv reads BIGIP_HOST, BIGIP_PORT, BIGIP_USER, BIGIP_PASSWORD,
// BIGIP_LOGIN_REF and BIGIP_TRUSTED_CERT_PATH. The host may be a name, an
// address or a URL; a port in it wins over BIGIP_PORT.
func ConfigFromEnv() Config {
	return Config{
		URL:           managementURL(os.Getenv("BIGIP_HOST"), os.Getenv("BIGIP_PORT")),
		User:          os.Getenv("BIGIP_USER"),
		Password:      os.Getenv("BIGIP_PASSWORD"),
		LoginProvider: os.Getenv("BIGIP_LOGIN_REF"),
		Transport:     transport.Options{CAFile: os.Getenv("BIGIP_TRUSTED_CERT_PATH")},
	}
}

func managementURL(host, port string) string {
	host, port = strings.TrimSpace(host), strings.TrimSpace(port)
	if host == "" {
		return ""
	}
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
	var errs []error
	for _, setting := range []struct{ field, variable, value string }{
		{"URL", "BIGIP_HOST", c.URL}, {"User", "BIGIP_USER", c.User}, {"Password", "BIGIP_PASSWORD", c.Password},
	} {
		if setting.value == "" {
			errs = append(errs, reconcile.Invalid(setting.field, "is required; set %s", setting.variable))
		}
	}
	for _, partition := range c.Partitions {
		errs = append(errs, checkName("Partitions", partition))
	}
	if c.DeviceGroup != "" {
		errs = append(errs, checkPath("DeviceGroup", qualify(c.DeviceGroup, commonFolder)))
	}
	return errors.Join(errs...)
}

// host leaves out any credentials that the URL holds.
func (c Config) host() string {
	u, err := url.Parse(c.URL)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Host)
}

// String names the device, the user and the scope.
func (c Config) String() string {
	return fmt.Sprintf("bigip.Config{Host: %q, User: %q, Partitions: %q}", c.host(), c.User, c.Partitions)
}

// GoString is the same as String.
func (c Config) GoString() string { return c.String() }

// LogValue names the device, the user and the scope.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(slog.String("host", c.host()), slog.String("user", c.User), slog.Any("partitions", c.Partitions))
}
