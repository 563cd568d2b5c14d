// Package api speaks Compute Engine's protocol for one project: credentials,
// links, errors, paging and operations. It knows no kind.
package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/transport"
)

var errNoConnection = errors.New("gce.Schema has no connection; use gce.NewClient")

// Config repeats the settings of gce.Config that reach the wire.
type Config struct {
	URL, Project, QuotaProject, AccessToken string
	TokenSource                             oauth2.TokenSource
	Transport                               transport.Options
}

// Client makes the requests. Its zero value has no connection.
type Client struct {
	rest *rest.Client
	// project is an ID or a number. projectIDs holds the ID of each number looked up.
	project    string
	projectIDs sync.Map
	lookUp     sync.Mutex
	tokens     func() (oauth2.TokenSource, error)
	// networkTurn lets one write at a time at networks and subnetworks: Google
	// refuses a second in the same network as not ready.
	networkTurn *semaphore.Weighted
}

// New does not connect.
func New(config Config) (a *Client, err error) {
	a = &Client{project: config.Project, networkTurn: semaphore.NewWeighted(1)}
	a.tokens = a.tokenSource(config)
	header := http.Header{}
	if config.QuotaProject != "" {
		header.Set("X-Goog-User-Project", config.QuotaProject)
	}
	a.rest, err = rest.New(rest.Config{
		URL:       strings.TrimSuffix(config.URL, "/"),
		Transport: config.Transport,
		Header:    header,
		Secrets: rest.Secrets{Keys: []string{
			"privateKey", "oauth2ClientSecret", "oauth2ClientSecretSha256", "rawKey", "rsaEncryptedKey", "accessKey", "md5AuthenticationKeys",
			"value", "metadata", // of a VM or a template, and of a managed group
		}},
		Before:   a.authorize,
		Classify: classify,
	})
	return a, err
}

// Close ends every wait and releases the connections.
func (a *Client) Close() error { return a.rest.Close() }

// Project is the project's ID; or its number, until the first request has been made.
func (a *Client) Project() string {
	if id, known := a.projectIDs.Load(a.project); known {
		return id.(string)
	}
	return a.project
}

// ProjectID gives the ID of a project, and asks Google once if it is given a number.
// The empty name is the client's own project.
func (a *Client) ProjectID(ctx context.Context, project string) (string, error) {
	if project == "" {
		project = a.project
	}
	if !IsProjectNumber(project) {
		return project, nil
	}
	a.lookUp.Lock() // or each list of a run would ask
	defer a.lookUp.Unlock()
	if id, known := a.projectIDs.Load(project); known {
		return id.(string), nil
	}
	var reply struct{ Name string }
	if _, err := a.send(ctx, rest.Request{Path: "/projects/" + project, Query: "fields=name", Into: &reply}); err != nil {
		return "", fmt.Errorf("looking up the ID of project %s: %w", project, err)
	}
	if !projectPattern.MatchString(reply.Name) {
		return "", fmt.Errorf("looking up the ID of project %s: the reply has none", project)
	}
	a.projectIDs.Store(project, reply.Name)
	return reply.Name, nil
}

func (a *Client) send(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if a.rest == nil {
		return nil, errNoConnection
	}
	return a.rest.Do(ctx, request)
}

// Do sends a request whose path is within the project, unless it starts at "projects/".
func (a *Client) Do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	project, err := a.ProjectID(ctx, "")
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(request.Path, "projects/") {
		request.Path = strings.TrimSuffix("projects/"+project+"/"+request.Path, "/")
	}
	request.Path = "/" + request.Path
	return a.send(ctx, request)
}

// Get reads one object of the project.
func (a *Client) Get(ctx context.Context, object Link) (reply Doc, err error) {
	if _, err = a.Do(ctx, rest.Request{Path: object.Path(), Into: &reply}); err == nil && codec.TextAt(reply, "name") != object.Name {
		err = fmt.Errorf("the reply is not about %s", object.Path())
	}
	return reply, err
}

// Repeat calls try until it no longer asks for another go, with the client's pauses.
func (a *Client) Repeat(ctx context.Context, try func(context.Context) (again bool, err error)) error {
	return a.rest.Repeat(ctx, try)
}
