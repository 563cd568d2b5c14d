package netscaler

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const defaultPartition = "default"

// Config says how to reach an appliance. Printing or logging it shows no password.
type Config struct {
	// URL is the management address, such as https://adc.example.com.
	URL                string
	Username, Password string
	// Partition is the admin partition that is read, written and pruned. Empty
	// means the default one.
	Partition string

	Transport transport.Options
	// Save says when the running configuration is saved.
	Save transport.Save
	// DisableBulk sends each create, update and bind in a request of its own.
	DisableBulk bool
}

// ConfigFromEnv reads NS_URL, NS_LOGIN, NS_PASSWORD and NS_PARTITION.
func ConfigFromEnv() Config {
	return Config{
		URL: os.Getenv("NS_URL"), Username: os.Getenv("NS_LOGIN"),
		Password: os.Getenv("NS_PASSWORD"), Partition: os.Getenv("NS_PARTITION"),
	}
}

// String describes c without its password.
func (c Config) String() string {
	return fmt.Sprintf("netscaler.Config{Address: %q, Username: %q, Partition: %q}", c.address(), c.Username, c.Partition)
}

// GoString is [Config.String], for the %#v verb.
func (c Config) GoString() string { return c.String() }

// LogValue is [Config.String], for log/slog.
func (c Config) LogValue() slog.Value { return slog.StringValue(c.String()) }

func (c Config) address() string {
	parsed, err := url.Parse(c.URL)
	if err != nil {
		return ""
	}
	return parsed.Host
}

func (c Config) check() error {
	var errs []error
	need := func(value, field, variable string) {
		if value == "" {
			errs = append(errs, reconcile.Invalid(field, "is required; set %s", variable))
		}
	}
	need(c.URL, "URL", "NS_URL")
	need(c.Username, "Username", "NS_LOGIN")
	need(c.Password, "Password", "NS_PASSWORD")
	if c.Partition != "" {
		errs = append(errs, checkName("Partition", c.Partition))
	}
	if c.Save < transport.SaveAfterWrite || c.Save > transport.SaveNever {
		errs = append(errs, reconcile.Invalid("Save", "%d is not a known setting", c.Save))
	}
	return errors.Join(errs...)
}

func (c Config) inDefaultPartition() bool {
	return c.Partition == "" || c.Partition == defaultPartition
}
