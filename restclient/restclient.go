// Package restclient lends a vendor of your own the HTTP layer of the built-in
// ones: TLS settings, time-outs, retries, logins, limits and redaction. You give
// the paths, the bodies and the meaning of the service's refusals.
//
// A read is repeated after any fault that may pass. A write is repeated only if
// it was surely not carried out; otherwise its error matches
// [reconcile.ErrOutcomeUnknown], and the engine reads before it sends it again. A
// refusal is a [*reconcile.DeviceError]. Redirects are errors, and so is a success
// that is not JSON, so a proxy's page never passes for an empty list.
//
// examples/custom-vendor is a whole vendor on this package.
package restclient

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Config describes a JSON service. Only URL is required. Its functions are called
// from many goroutines at once.
type Config struct {
	// URL is the service's address. Paths are appended to its path.
	URL string
	// Transport holds the user's settings for TLS, time-outs, retries and logging.
	Transport transport.Options
	// Header is sent with every request, such as a fixed API key.
	Header http.Header
	// Secrets says what must stay out of logs and errors.
	Secrets Secrets
	// Session is for a service with logins.
	Session *Session
	// Classify says what a reply means, where its status does not.
	Classify func(Reply) Verdict
}

// Secrets names what is hidden, even where the service echoes it. The token of a
// [Session] and PEM private keys always are. Names match in any letter case.
type Secrets struct {
	// Headers adds to Authorization, Proxy-Authorization, Cookie and Set-Cookie.
	Headers []string
	// Keys are JSON keys, at any depth, and add to "password" and "passphrase".
	Keys []string
	// Values are hidden wherever they appear.
	Values []string
}

// Session describes logins. The client logs in at its first request, shares the
// token, renews it near the end of its lifetime or after a 401, and logs out at
// Close. Login and Logout call [Client.Do] with the context that they are given.
type Session struct {
	// Login gets a token. After a refusal it is not called for Retry.LoginDelay.
	Login func(ctx context.Context, client *Client) (Token, error)
	// Authorize puts the token on a request. The default sends it as a bearer token.
	Authorize func(header http.Header, token string)
	// Logout, if set, ends a login. Its requests carry the token.
	Logout func(ctx context.Context, client *Client, token string) error
}

// Token is one login.
type Token struct {
	Value string
	// Lifetime counts from the login. Zero means until the service refuses it.
	Lifetime time.Duration
}

// Reply is a complete answer, other than a redirect. Its body need not be JSON.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Verdict is a vendor's reading of a [Reply]. The zero value goes by the status:
// 2xx is a success, 408 and 429 are busy, the outcome of 5xx is unknown, and the
// rest are refusals. Of those, 401 matches [reconcile.ErrUnauthorized], and 403
// [reconcile.ErrForbidden].
type Verdict struct {
	// Err makes the reply a refusal that matches it, whatever the status. The engine
	// needs [reconcile.ErrNotFound], [reconcile.ErrExists] and [reconcile.ErrInUse].
	// A body that is not JSON never counts as not found: it may be a proxy's.
	Err error
	// Busy says that the request was not carried out, and is worth repeating.
	Busy bool
	// Expired says that the token is dead, for a service that does not answer 401.
	Expired bool
	// Code and Message are the service's words for a failure. Message defaults to
	// an excerpt of the body. Secrets are removed from both.
	Code, Message string
}

// Client talks to one service. It is safe for concurrent use.
type Client struct {
	rest *rest.Client
}

// New checks config and returns a client. It does not connect. Its errors match
// [reconcile.ErrInvalid].
func New(config Config) (*Client, error) {
	c := &Client{}
	settings := rest.Config{
		URL: config.URL, Transport: config.Transport, Header: config.Header.Clone(),
		Secrets: rest.Secrets(config.Secrets), Classify: config.classify,
	}
	if config.Session != nil {
		if config.Session.Login == nil {
			return nil, reconcile.Invalid("Session.Login", "is required")
		}
		settings.Session = c.session(*config.Session)
	}
	var err error
	if c.rest, err = rest.New(settings); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Client) session(s Session) *rest.Session {
	session := &rest.Session{
		Login: func(ctx context.Context) (rest.Token, error) {
			token, err := s.Login(ctx, c)
			return rest.Token(token), err
		},
		Authorize: s.Authorize,
	}
	if s.Authorize == nil {
		session.Authorize = func(header http.Header, token string) { header.Set("Authorization", "Bearer "+token) }
	}
	if s.Logout != nil {
		session.Logout = func(ctx context.Context, token string) error { return s.Logout(ctx, c, token) }
	}
	return session
}

func (config Config) classify(reply *rest.Reply) rest.Verdict {
	var v Verdict
	if config.Classify != nil {
		v = config.Classify(Reply{Status: reply.Status, Header: reply.Header, Body: reply.Body})
	}
	verdict := rest.Verdict{Err: v.Err, Code: v.Code, Message: v.Message}
	switch {
	case v.Busy:
		verdict.Outcome = rest.Busy
	case v.Err != nil:
		verdict.Outcome = rest.Refused
	case config.Session != nil && (v.Expired || reply.Status == http.StatusUnauthorized):
		verdict.Outcome = rest.Expired
	case v.Expired, reply.Status == http.StatusForbidden:
		verdict.Outcome, verdict.Err = rest.Refused, reconcile.ErrUnauthorized
	}
	return verdict
}

// Do sends body as JSON, and decodes the answer into what reply points to. Either
// may be nil. The path starts with a slash, may end in a query, and goes out as it
// is: pass each name in it through [Escape].
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	path, query, _ := strings.Cut(path, "?")
	_, err := c.rest.Do(ctx, rest.Request{Method: method, Path: path, Query: query, Body: body, Into: reply})
	return err
}

// Close logs out and releases the connections. It may be called more than once.
func (c *Client) Close() error { return c.rest.Close() }

// Escape makes text safe as a segment of a path or as a value in a query.
func Escape(text string) string { return rest.Escape(text) }
