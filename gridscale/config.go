package gridscale

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const defaultURL = "https://api.gridscale.io"

// Config says how to reach one project. Printing or logging it hides the token.
type Config struct {
	// URL defaults to https://api.gridscale.io.
	URL string
	// UserUUID and Token are the credentials. The token selects the project.
	UserUUID string
	Token    string `json:"-"`

	// ShutdownTimeout is how long a guest gets to shut down before its power is
	// cut. The default is two minutes.
	ShutdownTimeout time.Duration
	// NoHotplug plans a power cycle also to attach or detach a data storage and to
	// change a server's zone, and blocks shrinking a storage under a running
	// server. Without it these are done live, as the vendor's own tools do them.
	NoHotplug bool

	Transport transport.Options
}

// ConfigFromEnv reads GRIDSCALE_URL, GRIDSCALE_UUID and GRIDSCALE_TOKEN.
func ConfigFromEnv() Config {
	return Config{URL: os.Getenv("GRIDSCALE_URL"), UserUUID: os.Getenv("GRIDSCALE_UUID"), Token: os.Getenv("GRIDSCALE_TOKEN")}
}

// String gives the host and the user.
func (c Config) String() string {
	return fmt.Sprintf("gridscale.Config{Host: %q, UserUUID: %q}", c.host(), c.UserUUID)
}

// GoString is [Config.String].
func (c Config) GoString() string { return c.String() }

// LogValue is [Config.String].
func (c Config) LogValue() slog.Value { return slog.StringValue(c.String()) }

func (c Config) host() string {
	address, err := url.Parse(cmp.Or(c.URL, defaultURL))
	if err != nil {
		return ""
	}
	return strings.ToLower(address.Host)
}

// withDefaults also drops the line break that a value read from a file ends in.
func (c Config) withDefaults() Config {
	c.URL = cmp.Or(strings.TrimSpace(c.URL), defaultURL)
	c.UserUUID, c.Token = strings.TrimSpace(c.UserUUID), strings.TrimSpace(c.Token)
	c.ShutdownTimeout = cmp.Or(c.ShutdownTimeout, 2*time.Minute)
	return c
}

func (c Config) check() error {
	var found faults
	found.when(c.UserUUID == "", "UserUUID", "is required: set GRIDSCALE_UUID")
	found.when(c.Token == "", "Token", "is required: set GRIDSCALE_TOKEN")
	found.when(c.ShutdownTimeout < 0, "ShutdownTimeout", "is negative")
	return found.err()
}

// faults collects input errors, so that a caller sees all of them at once.
type faults []error

func (f *faults) when(wrong bool, field, format string, args ...any) {
	if wrong {
		*f = append(*f, reconcile.Invalid(field, format, args...))
	}
}

func (f *faults) err() error { return errors.Join(*f...) }
