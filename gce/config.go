package gce

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"regexp"

	"golang.org/x/oauth2"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const (
	defaultEndpoint = "https://compute.googleapis.com/compute/v1/"
	defaultWriters  = 16
)

// Config says which project to work on, and as whom. With neither an AccessToken
// nor a TokenSource, the first request looks for Application Default Credentials.
// Printing or logging a Config shows no secret.
type Config struct {
	// Project is the project's ID, not its number. A full run prunes within it.
	Project string
	// Endpoint replaces Google's own. It ends in /compute/v1/.
	Endpoint string
	// AccessToken is an OAuth 2 token. It is never renewed.
	AccessToken string `json:"-"`
	// TokenSource supplies tokens. Each is used until it expires.
	TokenSource oauth2.TokenSource `json:"-"`
	// QuotaProject, if set, is charged for the requests.
	QuotaProject string
	// Writers bounds the operations that an apply runs at once. The default is 16.
	Writers int
	// Transport holds TLS, time-out, retry and logging settings.
	Transport transport.Options
}

// ConfigFromEnv reads GOOGLE_PROJECT, GOOGLE_OAUTH_ACCESS_TOKEN and
// GOOGLE_COMPUTE_CUSTOM_ENDPOINT.
func ConfigFromEnv() Config {
	return Config{
		Project:     os.Getenv("GOOGLE_PROJECT"),
		AccessToken: os.Getenv("GOOGLE_OAUTH_ACCESS_TOKEN"),
		Endpoint:    os.Getenv("GOOGLE_COMPUTE_CUSTOM_ENDPOINT"),
	}
}

// String gives the host, the project and the kind of credentials.
func (c Config) String() string {
	return fmt.Sprintf("gce.Config{%s, credentials: %s}", c.address(), c.credentials())
}

// GoString is String.
func (c Config) GoString() string { return c.String() }

// LogValue gives what String does.
func (c Config) LogValue() slog.Value {
	return slog.GroupValue(slog.String("address", c.address()), slog.String("credentials", c.credentials()))
}

func (c Config) endpoint() string { return cmp.Or(c.Endpoint, defaultEndpoint) }

func (c Config) address() string {
	host := "(invalid endpoint)"
	if u, err := url.Parse(c.endpoint()); err == nil {
		host = u.Host
	}
	return host + "/projects/" + c.Project
}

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
	var errs []error
	if c.Project == "" {
		errs = append(errs, reconcile.Invalid("Project", "is required; set GOOGLE_PROJECT"))
	} else if !projectPattern.MatchString(c.Project) {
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
