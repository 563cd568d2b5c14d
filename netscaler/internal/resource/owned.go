package resource

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// longestFilter keeps a request within the 8 KB that a web server takes by default.
const longestFilter = 4000

// matching is the query for the rows whose field matches a pattern.
func matching(field, pattern string) string {
	return "filter=" + field + ":" + rest.Escape("/"+pattern+"/")
}

// narrowedTo gives a reader for the named objects of one kind. One is read by name.
func (r Reader) narrowedTo(names []string) Reader {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	pattern := "(?i)^(" + strings.Join(quoted, "|") + ")$"
	if r.whole, r.together = len(rest.Escape(pattern)) > longestFilter, len(names) > 1; r.together && !r.whole {
		r.pattern = pattern
	}
	return r
}

// filtered gives an object's row in a resource that has one for each. It is nil if the
// filter has not produced it, and the caller then asks by name: a filter decides nothing.
func (r Reader) filtered(ctx context.Context, resource, key, name string, options ...string) (api.Row, error) {
	if r.pattern == "" {
		return nil, nil
	}
	all, err := r.table(ctx, resource, key, strings.Join(append(options, matching(key, r.pattern)), "&"))
	if rows := all.byName[strings.ToLower(name)]; len(rows) > 0 {
		return rows[0], nil
	}
	if api.RefusalCode(err) != "" {
		return nil, nil
	}
	return nil, err
}

// listOwned reads the objects whose mark may name the owner, in their comment or in the ledger.
func (r *Resource) listOwned(ctx context.Context, request reconcile.ListOwnedRequest) ([]Found, error) {
	if r.OnRead != nil {
		r.OnRead()
	}
	reader := Reader{api: r.API, reading: cmp.Or(request.Reading, new(reconcile.Reading))}
	keys, err := r.keysInLedger(ctx, reader.reading, r.kind, request.Owner)
	var rows []api.Row
	if err == nil && r.marksComment() {
		rows, err = r.API.Get(ctx, r.kind, "", matching(commentField, `trueup.*\W`+regexp.QuoteMeta(request.Owner)+`\W`))
	}
	if api.RefusalCode(err) != "" { // the whole list says whether the kind or only the filter is refused
		return r.list(ctx, reconcile.ListRequest{Reading: request.Reading})
	}
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Text(r.key)
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return containsFold(names, key) })
	for inLedger := reader.narrowedTo(keys); len(keys) > 0 && err == nil; keys = keys[1:] {
		var row api.Row
		if row, err = inLedger.own(ctx, r.kind, r.key, keys[0]); row != nil {
			rows, names = append(rows, row), append(names, row.Text(r.key))
		}
	}
	if r.OnDemand && hasUnknownCode(err) && !errors.Is(err, reconcile.ErrNotFound) {
		return r.list(ctx, reconcile.ListRequest{Reading: request.Reading})
	}
	return r.assembleAll(ctx, reader.narrowedTo(names), rows, err)
}
