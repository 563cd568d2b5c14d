package resource

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// The ledger is a URL map that no proxy uses, with a path matcher for each mark. It
// costs nothing, no machine sees it, and its fingerprint keeps two writers apart.
var ledgerLink = api.Link{Scope: api.Global, Collection: "urlMaps", Name: "trueup-ledger"}

func isLedger(reply api.Doc) bool {
	return reply["name"] == ledgerLink.Name && strings.HasSuffix(codec.TextAt(reply, "selfLink"), "/"+ledgerLink.Path())
}

func marksIn(reply api.Doc) (marks []reconcile.Mark) {
	for _, matcher := range codec.ObjectsAt(reply, "pathMatchers") {
		marks = append(marks, reconcile.Mark(codec.TextAt(matcher, "description")))
	}
	return marks
}

func (p *Project) readLedger(ctx context.Context, _ reconcile.ListRequest) ([]reconcile.Mark, error) {
	reply, err := p.Get(ctx, ledgerLink)
	if api.IsNotFound(err) {
		return nil, nil
	}
	return marksIn(reply), err
}

func (p *Project) writeLedger(ctx context.Context, request reconcile.LedgerRequest) error {
	return p.Repeat(ctx, func(ctx context.Context) (bool, error) {
		err := p.tryLedger(ctx, request)
		return api.IsStale(err), err
	})
}

func (p *Project) tryLedger(ctx context.Context, request reconcile.LedgerRequest) error {
	reply, err := p.Get(ctx, ledgerLink)
	exists := err == nil
	if !exists && !api.IsNotFound(err) {
		return err
	}
	marks := slices.Compact(slices.Sorted(slices.Values(slices.Concat(marksIn(reply), request.Add))))
	marks = slices.DeleteFunc(marks, func(mark reconcile.Mark) bool { return slices.Contains(request.Remove, mark) })
	switch h := (&api.Handle{Client: p.Client, Link: ledgerLink, Reply: reply}); {
	case exists && len(marks) == 0:
		return h.Delete(ctx)
	case exists:
		return h.Patch(ctx, ledgerOf(marks))
	case len(marks) > 0:
		return h.Insert(ctx, ledgerOf(marks))
	}
	return nil
}

func ledgerOf(marks []reconcile.Mark) api.Doc {
	nowhere := api.Doc{"hostRedirect": "trueup.invalid"}
	var hosts, matchers []api.Doc
	for _, mark := range marks {
		sum := sha256.Sum256([]byte(mark))
		name := fmt.Sprintf("m%x", sum[:8])
		hosts = append(hosts, api.Doc{"hosts": []string{name + ".invalid"}, "pathMatcher": name})
		matchers = append(matchers, api.Doc{"name": name, "description": mark, "defaultUrlRedirect": nowhere})
	}
	return api.Doc{
		"name": ledgerLink.Name, "description": "Kept by trueup, to record which kinds each owner uses. It serves no traffic.",
		"defaultUrlRedirect": nowhere, "hostRules": hosts, "pathMatchers": matchers,
	}
}
