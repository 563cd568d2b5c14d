package gce

import (
	"cmp"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/oauth2"

	"github.com/trueup/trueup/internal/vendorconfig"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const (
	defaultURL     = "https://compute.googleapis.com"
	defaultWriters = 16
)

// Config says which project to work on, and as whom. With neither an AccessToken
// nor a TokenSource, the first request looks for Application Default Credentials.
// Printing or logging a Config shows no secret.
type Config struct {
	// Project is the project's ID, not its number. A full run prunes within it.
	Project string
	// URL defaults to https://compute.googleapis.com. One without a path gets
	// /compute/v1.
	URL string
	// AccessToken is an OAuth 2 token. It is never renewed.
	AccessToken string `json:"-"`
	// TokenSource supplies tokens. Each is used until it expires.
	TokenSource oauth2.TokenSource `json:"-"`
	// QuotaProject, if set, is charged for the requests.
	QuotaProject string
	// Writers bounds the operations that an apply runs at once. The default is 16.
	Writers int

	// Transport holds the settings for TLS, time-outs, retries and logging.
	Transport transport.Options
}

// ConfigFromEnv reads GOOGLE_PROJECT, GOOGLE_OAUTH_ACCESS_TOKEN and
// GOOGLE_COMPUTE_CUSTOM_ENDPOINT.
func ConfigFromEnv() Config {
	return Config{
		Project:     os.Getenv("GOOGLE_PROJECT"),
		AccessToken: os.Getenv("GOOGLE_OAUTH_ACCESS_TOKEN"),
		URL:         os.Getenv("GOOGLE_COMPUTE_CUSTOM_ENDPOINT"),
	}
}

// LogValue gives the host, the project and the kind of credentials, and no secret.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(
		slog.String("host", c.host()), slog.String("project", c.Project), slog.String("credentials", c.credentials()),
	)
}

// String shows what [Config.LogValue] gives. Its text may change.
func (c Config) String() string { return vendorconfig.String("gce", c) }

// GoString is [Config.String], for the %#v verb.
func (c Config) GoString() string { return c.String() }

// endpoint leaves a malformed URL for the transport to report.
func (c Config) endpoint() string {
	text := strings.TrimSuffix(cmp.Or(strings.TrimSpace(c.URL), defaultURL), "/")
	if parsed, err := url.Parse(text); err == nil && parsed.Host != "" && parsed.Path == "" {
		return text + "/compute/v1"
	}
	return text
}

func (c Config) host() string { return vendorconfig.Host(c.endpoint()) }

func (c Config) credentials() string {
	switch {
	case c.TokenSource != nil:
		return "token source"
	case c.AccessToken != "":
		return "access token"
	}
	return "application default"
}

// projectPattern allows for domain-scoped IDs, such as "example.com:shop".
var projectPattern = regexp.MustCompile(`^([-a-z0-9.]+:)?[a-z][-a-z0-9]*$`)

func (c Config) check() error {
	errs := []error{vendorconfig.Require("Project", "GOOGLE_PROJECT", c.Project)}
	if c.Project != "" && !projectPattern.MatchString(c.Project) {
		errs = append(errs, reconcile.Invalid("Project", "%q is not a project ID; GOOGLE_PROJECT takes neither the name nor the number", c.Project))
	}
	if c.AccessToken != "" && c.TokenSource != nil {
		errs = append(errs, reconcile.Invalid("AccessToken", "cannot be combined with TokenSource"))
	}
	if c.Writers < 0 {
		errs = append(errs, reconcile.Invalid("Writers", "is negative"))
	}
	return errors.Join(errs...)
}
