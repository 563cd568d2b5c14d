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

	"github.com/trueup/trueup/gce/internal/api"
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
	// Project is the project's ID or number. A full run prunes within it.
	Project string
	// Regions, if not empty, narrows the client to these regions, their zones and the
	// global objects. What is elsewhere is never written, and a run goes ahead
	// though Google cannot reach it.
	Regions []string
	// Kinds adds to the kinds of this package: those of the packages below it, such
	// as all.Kinds(), and your own.
	Kinds []Kind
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

// ConfigFromEnv reads GOOGLE_PROJECT, GOOGLE_OAUTH_ACCESS_TOKEN,
// GOOGLE_COMPUTE_CUSTOM_ENDPOINT and TRUEUP_GCE_REGIONS, a list with commas.
func ConfigFromEnv() Config {
	return Config{
		Project:     os.Getenv("GOOGLE_PROJECT"),
		Regions:     strings.Fields(strings.ReplaceAll(os.Getenv("TRUEUP_GCE_REGIONS"), ",", " ")),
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

var regionPattern = regexp.MustCompile(`^[a-z][-a-z0-9]*[0-9]$`)

func (c Config) check() error {
	errs := []error{vendorconfig.Require("Project", "GOOGLE_PROJECT", c.Project)}
	if c.Project != "" && !api.IsProject(c.Project) {
		errs = append(errs, reconcile.Invalid("Project", "%q is not a project ID or number; GOOGLE_PROJECT does not take the name", c.Project))
	}
	if c.AccessToken != "" && c.TokenSource != nil {
		errs = append(errs, reconcile.Invalid("AccessToken", "cannot be combined with TokenSource"))
	}
	for _, region := range c.Regions {
		if !regionPattern.MatchString(region) {
			errs = append(errs, reconcile.Invalid("Regions", "%q is not a region such as europe-west1", region))
		}
	}
	if c.Writers < 0 {
		errs = append(errs, reconcile.Invalid("Writers", "is negative"))
	}
	return errors.Join(errs...)
}
