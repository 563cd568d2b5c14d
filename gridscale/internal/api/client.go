// Package api speaks gridscale's protocol: credentials, the rate limit, errors,
// paging and asynchronous requests. It knows no kind.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const (
	// Writers bounds the writes in flight. Each polls, and more of them would only
	// wait for the rate limit.
	Writers = 4
	// conflictAttempts is how often the vendor's own client tries after a 409.
	conflictAttempts = 6
	requestsPath     = "/requests/"
)

var errNoConnection = errors.New("gridscale.Schema has no connection: use NewClient")

// Config says how to reach a project.
type Config struct {
	URL string
	// Credentials is asked at the first request. If Rotates, it is asked again after a refusal.
	Credentials func(context.Context) (transport.Credentials, error)
	Rotates     bool
	Transport   transport.Options
	// SecretKeys are the JSON keys whose values stay out of logs and errors.
	SecretKeys []string
}

// Client is a connection. Its zero value has none, and fails every call.
type Client struct {
	rest        *rest.Client
	credentials *credentials
	secretKeys  []string
	// WriteTimeout bounds the wait for a write's work; ten minutes if zero.
	WriteTimeout time.Duration
}

// New checks config. It does not connect.
func New(config Config) (c Client, err error) {
	limit, account := new(rateLimit), &credentials{ask: config.Credentials}
	c.credentials = account
	c.secretKeys = append([]string{"password"}, config.SecretKeys...)
	c.rest, err = rest.New(rest.Config{
		URL:       config.URL,
		Transport: config.Transport,
		Secrets:   rest.Secrets{Headers: []string{"X-Auth-Token"}, Keys: config.SecretKeys},
		Before: func(ctx context.Context, header http.Header) error {
			if err := limit.wait(ctx, c.rest.Pause); err != nil {
				return err
			}
			return account.authorize(ctx, header)
		},
		After: func(reply *rest.Reply) { limit.observe(reply.Header) },
		Classify: func(reply *rest.Reply) rest.Verdict {
			verdict := classify(reply)
			if config.Rotates && reply.Status == http.StatusUnauthorized {
				account.forget()
				verdict.Outcome = rest.Expired
			}
			return verdict
		},
	})
	return c, err
}

// Close ends every wait and releases the connections.
func (c Client) Close() error { return c.rest.Close() }

// Collection is the usual path of a kind's objects.
func Collection(kind string) string { return "/objects/" + kind + "s" }

// Path is the usual path of an object.
func Path(kind, uuid string) string { return Collection(kind) + "/" + rest.Escape(uuid) }

func classify(reply *rest.Reply) rest.Verdict {
	if reply.Status/100 == 2 {
		return rest.Verdict{}
	}
	if id, isPoll := strings.CutPrefix(reply.Request.Path, requestsPath); isPoll {
		// A poll may report a failed request under an error status.
		var polled map[string]progress
		if json.Unmarshal(reply.Body, &polled) == nil && polled[id].Status != "" {
			return rest.Verdict{Outcome: rest.Done}
		}
	}
	var body struct{ ID, Title, Description, Message string }
	_ = json.Unmarshal(reply.Body, &body) // without a message, the body is described instead
	verdict := rest.Verdict{Code: body.ID, Message: cmp.Or(body.Description, body.Message, body.Title)}
	switch reply.Status {
	case http.StatusBadRequest:
		verdict.Err = reconcile.ErrInvalid
	case http.StatusPaymentRequired, http.StatusForbidden:
		verdict.Err = reconcile.ErrUnauthorized
	case http.StatusNotFound:
		verdict.Err = reconcile.ErrNotFound
	case http.StatusConflict:
		verdict.Outcome, verdict.Attempts = rest.Busy, conflictAttempts
		if reply.Request.Method == http.MethodDelete {
			verdict.Err = reconcile.ErrInUse
		}
	case http.StatusFailedDependency:
		verdict.Outcome = rest.Busy
	}
	return verdict
}

// HasStatus reports whether err is a refusal with that HTTP status.
func HasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	return ok && refusal.Status == status
}

// Do sends one request, and does not wait for the work that it starts.
func (c Client) Do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if c.rest == nil {
		return nil, errNoConnection
	}
	return c.rest.Do(ctx, request)
}

// Await polls for the outcome of a write.
func (c Client) Await(ctx context.Context, wait rest.Wait, check func(context.Context) (done bool, err error)) error {
	wait.Timeout = cmp.Or(wait.Timeout, c.WriteTimeout)
	return c.rest.Await(ctx, wait, check)
}

// Get reads the object that a reply holds under envelope.
func (c Client) Get(ctx context.Context, path, envelope string) (codec.Object, error) {
	var reply codec.Object
	if _, err := c.Do(ctx, rest.Request{Path: path, Into: &reply}); err != nil {
		return nil, err
	}
	object := codec.ObjectAt(reply, envelope)
	if object == nil {
		return nil, fmt.Errorf("GET %s: the reply has no %q", path, envelope)
	}
	return object, nil
}
