// Package api speaks NITRO: the login, paths, errors and bulk calls. It knows no kind.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const (
	basePath    = "/nitro/v1/config/"
	statPath    = "/nitro/v1/stat/"
	tokenCookie = "NITRO_AUTH_TOKEN"
)

// Client is a session with an appliance. Until it is connected, any I/O is an error.
type Client struct {
	rest *rest.Client
	bulk bool
	peer peerFailures
	// account is the name of the latest login.
	account atomic.Value
}

// Config says how to log in. Partition is empty for the default one.
type Config struct {
	URL, Partition string
	// Peers are the addresses of the pair's other nodes.
	Peers       []string
	Credentials func(context.Context) (transport.Credentials, error)
	Transport   transport.Options
	Bulk        bool
	// SecretKeys are the fields to keep out of logs and errors.
	SecretKeys []string
}

// Connect prepares the session, which logs in on its first request.
func (c *Client) Connect(config Config) (err error) {
	session := &rest.Session{
		Login: c.logIn, Credentials: config.Credentials,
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
		URL: config.URL, Peers: config.Peers, Active: c.isPrimary, Transport: config.Transport, Session: session, Classify: c.classify,
		Secrets: rest.Secrets{Keys: append(config.SecretKeys, "sessionid", "filecontent", "passplain")},
	})
	return err
}

// Account is the user name that the client has logged in with.
func (c *Client) Account() string {
	name, _ := c.account.Load().(string)
	return name
}

// Close logs out.
func (c *Client) Close() error { return c.rest.Close() }

func (c *Client) logIn(ctx context.Context) (rest.Token, error) {
	account := rest.Credentials(ctx)
	c.account.Store(account.Username)
	reply, err := c.do(ctx, Add("login", Row{"username": account.Username, "password": account.Password}).request())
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
	reply, err := c.rest.Do(ctx, request)
	if request.Safety != rest.ReadOnly && errors.Is(err, reconcile.ErrStandby) && RefusalCode(err) != "" {
		err = cmp.Or(c.Confirm(ctx, nil), err) // it stepped down after it was asked
	}
	return reply, err
}

// Do makes any request. A path without a leading slash is a configuration resource's.
func (c *Client) Do(ctx context.Context, method, path string, body, into any) error {
	if !strings.HasPrefix(path, "/") {
		path = basePath + path
	}
	path, query, _ := strings.Cut(path, "?")
	reply, err := c.do(ctx, rest.Request{Method: method, Path: path, Query: query, Body: body, Into: into, Independent: true})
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
	rows, _, err := c.read(ctx, resource, rest.Request{Path: pathOf(resource, name), Query: query})
	return rows, err
}

// Statistics reads those of a kind, or with a name of one object.
func (c *Client) Statistics(ctx context.Context, resource, name, query string) ([]Row, error) {
	rows, _, err := c.read(ctx, resource, rest.Request{Path: statPath + strings.TrimPrefix(pathOf(resource, name), basePath), Query: query})
	return rows, err
}

func (c *Client) read(ctx context.Context, resource string, request rest.Request) ([]Row, *rest.Reply, error) {
	var body Row
	request.Into = &body
	reply, err := c.do(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	if outer, inner, nested := strings.Cut(resource, "/"); nested {
		body = body.With(Row{resource: codec.At(body, outer+"."+inner)})
	}
	// An empty list has no key, so only the envelope tells it from a proxy's JSON.
	if body[resource] == nil && body["errorcode"] == nil {
		return nil, nil, fmt.Errorf("GET %s: the reply is not from a NITRO API", request.Path)
	}
	rows, err := body.Rows(resource)
	return rows, reply, err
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
	return all[0].Bound(parent)
}
