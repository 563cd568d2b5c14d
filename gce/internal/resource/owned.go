package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// maxNamesInFilter keeps a filter within what a URL can carry.
const maxNamesInFilter = 100

// listOwned has Google leave out other people's objects. It may give more than the
// owner's, and gives all if Google refuses the filter.
func (k *kind) listOwned(ctx context.Context, request reconcile.ListOwnedRequest) ([]found, error) {
	reader := Reader{Project: k.Project, Reading: request.Reading}
	query, none, err := k.ownerFilter(ctx, reader, request.Owner)
	var all []found
	var ledger api.Doc
	if err == nil && query != nil && !none {
		all, ledger, err = k.readPages(ctx, reader, query)
	}
	if err == nil && query == nil || errors.Is(err, reconcile.ErrInvalid) {
		request.Whole()
		return k.list(ctx, reconcile.ListRequest{Reading: request.Reading})
	}
	if err == nil && ledger != nil {
		reader.knowLedger(ledger)
	}
	return all, err
}

// ownerFilter asks for a mark in a description by a pattern. A label can be asked for only
// by its whole key, so those kinds take a list of just the names and marks first. So do URL
// maps: that the ledger is not among them is too much to leave to a filter. The query is nil
// where no filter will do.
func (k *kind) ownerFilter(ctx context.Context, reader Reader, owner string) (query url.Values, none bool, err error) {
	if k.MarkIn != InLabels && k.MarkIn != InBoth && !k.holdsLedger() {
		return url.Values{"filter": {`description eq "(?s).*[:+]` + owner + `[]+:].*"`}}, false, nil
	}
	wanted := map[MarkHome]string{InLabels: "name,labels", InBoth: "name,labels,description", InDescription: "name,description"}[k.MarkIn]
	items := fmt.Sprintf("items(%s)", wanted)
	if k.Collection.Levels != InGlobal {
		items = fmt.Sprintf("items/*(warning/code,%s(%s))", k.Collection.Name, wanted)
	}
	outlines, err := reader.listWith(ctx, k.Collection, url.Values{"fields": {"kind,nextPageToken,unreachables,warning/code," + items}})
	names := map[string]bool{}
	for _, outline := range outlines {
		if !api.IsName(codec.TextAt(outline, "name")) {
			return nil, false, err
		}
		if words := strings.FieldsFunc(string(k.MarkIn.take(outline)), isMarkSeparator); slices.Contains(words, owner) || outline["name"] == ledgerLink.Name {
			names[codec.TextAt(outline, "name")] = true
		}
	}
	if err == nil && k.holdsLedger() && !names[ledgerLink.Name] {
		reader.knowLedger(nil)
	}
	if len(names) > maxNamesInFilter {
		return nil, false, err
	}
	return url.Values{"filter": {`name eq "` + strings.Join(slices.Sorted(maps.Keys(names)), "|") + `"`}}, len(names) == 0, err
}

func isMarkSeparator(r rune) bool { return r == ':' || r == '+' }
