package gridscale

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/transport"
)

const defaultURL = "https://api.gridscale.io"

// Config says how to reach one project. Printing or logging it shows no secret.
type Config struct {
	// URL defaults to https://api.gridscale.io.
	URL string
	// UserUUID and Token are the credentials. The token selects the project.
	UserUUID string
	Token    string `json:"-"`
	// Credentials takes their place where tokens rotate. It gives the user's UUID as
	// the Username and the token as the Password, and is asked again once gridscale
	// refuses those.
	Credentials func(context.Context) (transport.Credentials, error) `json:"-"`
	// Project is a name of your choice. gridscale does not tell which project a token
	// opens, so without it a saved plan or record holds only for the same token.
	Project string

	// ShutdownTimeout is how long a guest gets to shut down before its power is
	// cut. The default is two minutes.
	ShutdownTimeout time.Duration
	// DisableHotplug plans a power cycle also to attach or detach a data storage
	// and to change a server's zone, and blocks shrinking a storage under a running
	// server. Without it these are done live, as the vendor's own tools do them.
	DisableHotplug bool

	// Kinds adds to the built-in kinds: your own, or those of the packages below
	// this one, which all.Kinds joins.
	Kinds []Kind

	// Transport holds the settings for TLS, time-outs, retries and logging.
	Transport transport.Options
}

// ConfigFromEnv reads GRIDSCALE_URL, GRIDSCALE_UUID, GRIDSCALE_TOKEN and
// TRUEUP_GRIDSCALE_PROJECT.
func ConfigFromEnv() Config {
	return Config{
		URL: os.Getenv("GRIDSCALE_URL"), UserUUID: os.Getenv("GRIDSCALE_UUID"), Token: os.Getenv("GRIDSCALE_TOKEN"), Project: os.Getenv("TRUEUP_GRIDSCALE_PROJECT"),
	}
}

// LogValue gives the host and the user, and no secret.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(
		slog.String("host", c.host()), slog.String("userUUID", c.UserUUID),
	)
}

// String shows what [Config.LogValue] gives. Its text may change.
func (c Config) String() string { return vendorconfig.String("gridscale", c) }

// GoString is [Config.String], for the %#v verb.
func (c Config) GoString() string { return c.String() }

func (c Config) host() string { return vendorconfig.Host(cmp.Or(c.URL, defaultURL)) }

// withDefaults also drops the line break that a value read from a file ends in.
func (c Config) withDefaults() Config {
	c.URL = cmp.Or(strings.TrimSpace(c.URL), defaultURL)
	c.UserUUID, c.Token = strings.TrimSpace(c.UserUUID), strings.TrimSpace(c.Token)
	c.ShutdownTimeout = cmp.Or(c.ShutdownTimeout, 2*time.Minute)
	return c
}

func (c Config) check() error {
	var found vendorkit.Faults
	if c.Credentials == nil {
		found = append(found, vendorconfig.Require("UserUUID", "GRIDSCALE_UUID", c.UserUUID), vendorconfig.Require("Token", "GRIDSCALE_TOKEN", c.Token))
	}
	found.When(c.ShutdownTimeout < 0, "ShutdownTimeout", "is negative")
	return found.Err()
}
