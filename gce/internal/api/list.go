package api

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
)

// page is one reply of a list. Items is a list, or for an aggregated list a map.
type page[Items any] struct {
	Kind          string
	Items         Items
	NextPageToken string
	Unreachables  []string
	Warning       struct{ Code string }
	reply         *rest.Reply
}

// maxPages holds a million objects, which is past every quota.
const maxPages = 2000

// EachPage follows a list to its end. It fails rather than give less than all.
func EachPage[Items any](ctx context.Context, a *Client, request rest.Request, query url.Values, take func(Items) error) error {
	return eachPage(ctx, a, request, query, func(p page[Items]) error {
		if len(p.Unreachables) > 0 {
			return unreachable(p.Unreachables[0])
		}
		return take(p.Items)
	})
}

func eachPage[Items any](ctx context.Context, a *Client, request rest.Request, query url.Values, take func(page[Items]) error) error {
	seen := map[string]bool{}
	for {
		var p page[Items]
		request.Query, request.Into = query.Encode(), &p
		reply, err := a.Do(ctx, request)
		if err != nil {
			return err
		}
		switch p.reply = reply; {
		case !strings.HasPrefix(p.Kind, "compute#"):
			return fmt.Errorf("%s: the reply is not a list", request.Path)
		case meansIncomplete(p.Warning.Code) && len(p.Unreachables) == 0:
			return fmt.Errorf("the list is incomplete: %s", p.Warning.Code)
		case len(seen) >= maxPages:
			return fmt.Errorf("%s: the list has not ended after %d pages", request.Path, maxPages)
		case seen[p.NextPageToken]:
			return fmt.Errorf("%s: the pages of the list repeat", request.Path)
		}
		if err := take(p); err != nil || p.NextPageToken == "" {
			return err
		}
		seen[p.NextPageToken] = true
		query.Set("pageToken", p.NextPageToken)
	}
}

func meansIncomplete(warning string) bool {
	return warning == "UNREACHABLE" || warning == "PARTIAL_SUCCESS"
}

func unreachable(scope string) error {
	return fmt.Errorf("the list is incomplete: Google cannot reach %q; if the run has nothing there, name the regions that it uses in Config.Regions or TRUEUP_GCE_REGIONS", scope)
}

// List lists a collection in one scope, a page at a time.
func (a *Client) List(ctx context.Context, scope, collection string, query url.Values, take func([]Doc) error) error {
	return EachPage(ctx, a, rest.Request{Path: scope + "/" + collection}, query, take)
}

// ListDated lists a global collection, and gives Google's time.
func (a *Client) ListDated(ctx context.Context, collection string, query url.Values, take func([]Doc) error) (date time.Time, err error) {
	err = eachPage(ctx, a, rest.Request{Path: Global + "/" + collection}, query, func(p page[[]Doc]) (err error) {
		if date, err = p.reply.Date(); err != nil {
			return err
		}
		return take(p.Items)
	})
	return date, err
}

// Scopes picks among the scopes of an aggregated list.
type Scopes struct {
	// Taken are those whose objects are wanted. Needed are those among them
	// without which the list is of no use.
	Taken, Needed func(scope string) bool
}

// ListAggregated lists a collection in every scope, a page at a time.
func (a *Client) ListAggregated(ctx context.Context, collection string, query url.Values, scopes Scopes, take func([]Doc) error) error {
	return eachPage(ctx, a, rest.Request{Path: "aggregated/" + collection}, query, func(p page[map[string]Doc]) error {
		var items []Doc
		for _, scope := range slices.Sorted(maps.Keys(p.Items)) {
			if meansIncomplete(codec.TextAt(p.Items[scope], "warning.code")) {
				p.Unreachables = append(p.Unreachables, scope)
			} else if listed, _ := p.Items[scope][collection].([]any); scopes.Taken(scope) {
				for _, item := range listed {
					reply, _ := item.(Doc) // anything else has no name, and fails the list
					items = append(items, reply)
				}
			}
		}
		for _, scope := range p.Unreachables {
			// A spelling that is not known could be any scope.
			if known := strings.HasPrefix(scope, "regions/") || strings.HasPrefix(scope, "zones/"); !known || scopes.Taken(scope) && scopes.Needed(scope) {
				return unreachable(scope)
			}
		}
		return take(items)
	})
}
