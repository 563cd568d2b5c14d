// Package api speaks NITRO: the login, paths, errors and bulk calls. It knows no kind.
package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const (
	basePath    = "/nitro/v1/config/"
	tokenCookie = "NITRO_AUTH_TOKEN"
)

// Client is a session with an appliance. Until it is connected, any I/O is an error.
type Client struct {
	rest *rest.Client
	bulk bool
	peer peerFailures
}

// Config says how to log in. Partition is empty for the default one.
type Config struct {
	URL, Username, Password, Partition string
	Transport                          transport.Options
	Bulk                               bool
	// SecretKeys are the fields to keep out of logs and errors.
	SecretKeys []string
}

// Connect prepares the session, which logs in on its first request.
func (c *Client) Connect(config Config) (err error) {
	session := &rest.Session{
		Login:     func(ctx context.Context) (rest.Token, error) { return c.logIn(ctx, config) },
		Authorize: func(header http.Header, token string) { header.Set("Cookie", tokenCookie+"="+token) },
		Logout:    func(ctx context.Context, _ string) error { return c.Send(ctx, Add("logout", Row{})) },
	}
	if config.Partition != "" {
		// The partition belongs to the login, so each new one has to enter it.
		session.Prepare = func(ctx context.Context) error {
			if err := c.Send(ctx, Act("nspartition", "Switch", Row{"partitionname": config.Partition})); err != nil {
				return fmt.Errorf("entering partition %q: %w", config.Partition, err)
			}
			return nil
		}
	}
	c.bulk = config.Bulk
	c.rest, err = rest.New(rest.Config{
		URL: config.URL, Transport: config.Transport, Session: session, Classify: c.classify,
		Secrets: rest.Secrets{Keys: append(config.SecretKeys, "sessionid", "filecontent", "passplain")},
	})
	return err
}

// Close logs out.
func (c *Client) Close() error { return c.rest.Close() }

func (c *Client) logIn(ctx context.Context, config Config) (rest.Token, error) {
	reply, err := c.do(ctx, Add("login", Row{"username": config.Username, "password": config.Password}).request())
	if err != nil {
		return rest.Token{}, err
	}
	if token := parseEnvelope(reply.Body).SessionID; token != "" {
		return rest.Token{Value: token}, nil
	}
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		if cookie.Name == tokenCookie {
			return rest.Token{Value: cookie.Value}, nil
		}
	}
	return rest.Token{}, nil
}

func (c *Client) do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if c.rest == nil {
		return nil, errors.New("netscaler.Schema has no connection; use NewClient")
	}
	return c.rest.Do(ctx, request)
}

// Do makes any request. A path without a leading slash is a configuration resource's.
func (c *Client) Do(ctx context.Context, method, path string, body, into any) error {
	if !strings.HasPrefix(path, "/") {
		path = basePath + path
	}
	path, query, _ := strings.Cut(path, "?")
	reply, err := c.do(ctx, rest.Request{Method: method, Path: path, Query: query, Body: body, Into: into})
	if err == nil && reply.Status == http.StatusMultiStatus {
		for i, item := range parseEnvelope(reply.Body).Items {
			if v := c.judge(reply, item); v.Outcome != rest.Done {
				err = errors.Join(err, fmt.Errorf("item %d: %w", i+1, deviceError(reply, v)))
			}
		}
	}
	return errors.Join(err, c.TakePeerFailures())
}

// pathOf escapes the name twice, since the web server in front undoes one.
func pathOf(resource, name string) string {
	if name == "" {
		return basePath + resource
	}
	return basePath + resource + "/" + rest.Escape(rest.Escape(name))
}

// Get reads a resource, or with a name one object or one parent's bindings.
func (c *Client) Get(ctx context.Context, resource, name, query string) ([]Row, error) {
	var body Row
	if _, err := c.do(ctx, rest.Request{Path: pathOf(resource, name), Query: query, Into: &body}); err != nil {
		return nil, err
	}
	// An empty list has no key, so only the envelope tells it from a proxy's JSON.
	if body[resource] == nil && body["errorcode"] == nil {
		return nil, fmt.Errorf("GET %s: the reply is not from a NITRO API", pathOf(resource, name))
	}
	return body.Rows(resource)
}

// GetOne reads one object, or a resource that exists once.
func (c *Client) GetOne(ctx context.Context, resource, name string) (Row, error) {
	rows, err := c.Get(ctx, resource, name, "")
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s %q: %w", resource, name, reconcile.ErrNotFound)
	}
	return rows[0], nil
}

// Bound reads all that is bound to an object, by the kind of what is bound.
func (c *Client) Bound(ctx context.Context, parent, name string) (map[string][]Row, error) {
	all, err := c.Get(ctx, parent+"_binding", name, "")
	if err != nil || len(all) == 0 {
		return nil, err
	}
	bound := map[string][]Row{}
	for field := range all[0] {
		if child, ok := strings.CutSuffix(strings.TrimPrefix(field, parent+"_"), "_binding"); ok {
			rows, err := all[0].Rows(field)
			if err != nil {
				return nil, err
			}
			if len(rows) > 0 {
				bound[child] = rows
			}
		}
	}
	return bound, nil
}
