package resource

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// The ledger is a URL map that no proxy uses, with the marks in its path matchers.
// It costs nothing, no machine sees it, and its fingerprint keeps two writers apart.
var ledgerLink = api.Link{Scope: api.Global, Collection: "urlMaps", Name: "trueup-ledger"}

// isReserved tells trueup's own records, which are no kind's objects.
func isReserved(l api.Link) bool { return l.Path() == ledgerLink.Path() || isLease(l) }

func isRecord(reply api.Doc) bool {
	return strings.HasPrefix(codec.TextAt(reply, "name"), "trueup-") && isReserved(api.LinkOf(codec.TextAt(reply, "selfLink")))
}

func marksIn(reply api.Doc) (marks []reconcile.Mark) {
	for _, matcher := range codec.ObjectsAt(reply, "pathMatchers") {
		for mark := range strings.FieldsSeq(codec.TextAt(matcher, "description")) {
			marks = append(marks, reconcile.Mark(mark))
		}
	}
	return marks
}

func (p *Project) readLedger(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Mark, error) {
	return reconcile.Once(request.Reading, ledgerLink.Name, func() ([]reconcile.Mark, error) {
		reply, err := p.Get(ctx, ledgerLink)
		if api.IsNotFound(err) {
			return nil, nil
		}
		return marksIn(reply), err
	})
}

func isLedger(reply api.Doc) bool { return reply["name"] == ledgerLink.Name && isRecord(reply) }

// knowLedger spares the reading a request, once a list of URL maps has shown the ledger,
// or with a nil reply that there is none.
func (reader Reader) knowLedger(reply api.Doc) {
	_, _ = reconcile.Once(reader.Reading, ledgerLink.Name, func() ([]reconcile.Mark, error) { return marksIn(reply), nil })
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

// maxDescription stays below the 2,048 characters that Google's console takes.
const maxDescription = 2000

func ledgerOf(marks []reconcile.Mark) api.Doc {
	var lines []string
	for _, mark := range marks {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(mark) < maxDescription {
			lines[last] += " " + string(mark)
		} else {
			lines = append(lines, string(mark))
		}
	}
	nowhere := api.Doc{"hostRedirect": "trueup.invalid"}
	var hosts, matchers []api.Doc
	for i, line := range lines {
		name := fmt.Sprintf("marks-%d", i)
		hosts = append(hosts, api.Doc{"hosts": []string{name + ".invalid"}, "pathMatcher": name})
		matchers = append(matchers, api.Doc{"name": name, "description": line, "defaultUrlRedirect": nowhere})
	}
	return api.Doc{
		"name": ledgerLink.Name, "description": "Kept by trueup, to record who owns what. It serves no traffic.",
		"defaultUrlRedirect": nowhere, "hostRules": hosts, "pathMatchers": matchers,
	}
}

func (k *kind) holdsLedger() bool { return k.Collection.Name == ledgerLink.Collection }
