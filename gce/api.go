package gce

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

var errNoConnection = errors.New("gce.Schema has no connection; use gce.NewClient")

// api speaks Compute Engine's protocol for one project, and knows no kind.
type api struct {
	// rest is nil for [Schema].
	rest    *rest.Client
	project string
	tokens  func() (oauth2.TokenSource, error)
	// networkTurn lets one write at a time at networks and subnetworks: Google
	// refuses a second in the same network as not ready.
	networkTurn *semaphore.Weighted
}

func newAPI(config Config) (a *api, err error) {
	a = &api{project: config.Project, networkTurn: semaphore.NewWeighted(1)}
	a.tokens = a.tokenSource(config)
	header := http.Header{}
	if config.QuotaProject != "" {
		header.Set("X-Goog-User-Project", config.QuotaProject)
	}
	a.rest, err = rest.New(rest.Config{
		URL:       strings.TrimSuffix(config.endpoint(), "/"),
		Transport: config.Transport,
		Header:    header,
		// "value" is that of a VM's metadata.
		Secrets:  rest.Secrets{Keys: []string{"privateKey", "oauth2ClientSecret", "oauth2ClientSecretSha256", "value"}},
		Before:   a.authorize,
		Classify: classify,
	})
	return a, err
}

// do sends a request whose path is within the project.
func (a *api) do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if a.rest == nil {
		return nil, errNoConnection
	}
	request.Path = "/projects/" + a.project + "/" + request.Path
	return a.rest.Do(ctx, request)
}

func (a *api) get(ctx context.Context, object link) (reply doc, err error) {
	if _, err = a.do(ctx, rest.Request{Path: object.path(), Into: &reply}); err == nil && textAt(reply, "name") != object.name {
		err = fmt.Errorf("the reply is not about %s", object.path())
	}
	return reply, err
}

// page is one reply of a list. Items is a list, or for an aggregated list a map.
type page[Items any] struct {
	Kind          string
	Items         Items
	NextPageToken string
	Unreachables  []string
	Warning       struct{ Code string }
}

// maxPages holds a million objects, which is past every quota.
const maxPages = 2000

// eachPage follows a list to its end. It fails rather than give less than all.
func eachPage[Items any](ctx context.Context, a *api, request rest.Request, query url.Values, take func(Items) error) error {
	seen := map[string]bool{}
	for {
		var p page[Items]
		request.Query, request.Into = query.Encode(), &p
		if _, err := a.do(ctx, request); err != nil {
			return err
		}
		switch {
		case !strings.HasPrefix(p.Kind, "compute#"):
			return fmt.Errorf("%s: the reply is not a list", request.Path)
		case len(p.Unreachables) > 0:
			return fmt.Errorf("the list is incomplete: Google cannot reach %q", p.Unreachables)
		case meansIncomplete(p.Warning.Code):
			return fmt.Errorf("the list is incomplete: %s", p.Warning.Code)
		case len(seen) >= maxPages:
			return fmt.Errorf("%s: the list has not ended after %d pages", request.Path, maxPages)
		case seen[p.NextPageToken]:
			return fmt.Errorf("%s: the pages of the list repeat", request.Path)
		}
		if err := take(p.Items); err != nil || p.NextPageToken == "" {
			return err
		}
		seen[p.NextPageToken] = true
		query.Set("pageToken", p.NextPageToken)
	}
}

func meansIncomplete(warning string) bool {
	return warning == "UNREACHABLE" || warning == "PARTIAL_SUCCESS"
}

// listScope lists a collection in one scope.
func (a *api) listScope(ctx context.Context, scope, collection string, query url.Values, take func([]doc) error) error {
	return eachPage(ctx, a, rest.Request{Path: scope + "/" + collection}, query, take)
}

// list lists a collection in every scope where its kind lives, a page at a time.
func (a *api) list(ctx context.Context, c collection, take func([]doc) error) error {
	if c.levels == inGlobal {
		return a.listScope(ctx, global, c.name, url.Values{}, take)
	}
	return eachPage(ctx, a, rest.Request{Path: "aggregated/" + c.name}, url.Values{}, func(scopes map[string]doc) error {
		var items []doc
		for _, scope := range slices.Sorted(maps.Keys(scopes)) {
			if code := textAt(docAt(scopes[scope], "warning"), "code"); meansIncomplete(code) {
				return fmt.Errorf("the list is incomplete: %q is %s", scope, code)
			}
			if c.levels&levelOf(scope) != 0 {
				listed, _ := scopes[scope][c.name].([]any)
				for _, item := range listed {
					reply, _ := item.(doc) // anything else has no name, and fails the list
					items = append(items, reply)
				}
			}
		}
		return take(items)
	})
}

// listOnce is list for a collection that several kinds need in one reading.
func (a *api) listOnce(ctx context.Context, reading *reconcile.Reading, c collection) ([]doc, error) {
	return reconcile.Once(reading, c.name, func() (all []doc, err error) {
		err = a.list(ctx, c, func(items []doc) error { all = append(all, items...); return nil })
		return all, err
	})
}
