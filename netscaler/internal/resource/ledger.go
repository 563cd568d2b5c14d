package resource

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// The ledger is a string map. A mark is a value under its own digest, so keys are
// short and are only ever added and removed.
const (
	ledgerName    = "trueup_ledger"
	ledgerMap     = "policystringmap"
	ledgerEntries = "policystringmap_pattern_binding"
)

// Digest is 32 hexadecimal digits that stand for text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// ReadLedger gives nil only if there is no ledger, so that an empty one can be told.
func (s *Set) ReadLedger(ctx context.Context, r reconcile.ListRequest) ([]reconcile.Mark, error) {
	rows, err := reconcile.Once(r.Reading, ledgerName, func() ([]api.Row, error) { return s.API.Get(ctx, ledgerEntries, ledgerName, "") })
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil
	}
	marks := []reconcile.Mark{}
	for _, r := range rows {
		if mark := r.Text("value"); mark != "" {
			marks = append(marks, reconcile.Mark(mark))
		}
	}
	return marks, err
}

// keysInLedger lists the objects of a kind that the ledger records for an owner, or for any if that is empty.
func (s *Set) keysInLedger(ctx context.Context, reading *reconcile.Reading, kind, owner string) (keys []string, err error) {
	marks, err := s.ReadLedger(ctx, reconcile.ListRequest{Reading: reading})
	for _, mark := range marks {
		if rest, isOfKind := strings.CutPrefix(string(mark), "trueup:1:"+kind+":"); isOfKind {
			escaped, owners, _ := strings.Cut(rest, ":")
			owners, _, _ = strings.Cut(owners, ":")
			if key, err := url.PathUnescape(escaped); err == nil && (owner == "" || slices.Contains(strings.Split(owners, "+"), owner)) {
				keys = append(keys, key)
			}
		}
	}
	return keys, err
}

// RemoveEmptyLedger removes the ledger if it still has no entry.
func (s *Set) RemoveEmptyLedger(ctx context.Context) error {
	return s.WriteLedger(ctx, reconcile.LedgerRequest{})
}

// WriteLedger also removes a ledger that is left empty, or was.
func (s *Set) WriteLedger(ctx context.Context, r reconcile.LedgerRequest) error {
	if len(r.Add) == 0 && len(r.Remove) >= len(r.Current) {
		// The map takes all its entries along, so look once more.
		marks, err := s.ReadLedger(ctx, reconcile.ListRequest{})
		if err != nil || marks == nil {
			return err
		}
		leaving := slices.Sorted(slices.Values(r.Remove))
		stays := func(m reconcile.Mark) bool { _, leaves := slices.BinarySearch(leaving, m); return !leaves }
		if !slices.ContainsFunc(marks, stays) {
			return s.API.Send(ctx, api.Discard(ledgerMap, ledgerName, nil))
		}
	}
	b := new(api.Batch)
	if len(r.Current) == 0 && len(r.Add) > 0 {
		body := api.Row{"name": ledgerName, commentField: "Records who owns the objects that have no comment. Do not edit."}
		b.Call(api.StageObject, "", api.Add(ledgerMap, body).Despite(reconcile.ErrExists))
	}
	for _, mark := range r.Add {
		entry := api.Row{"name": ledgerName, "key": Digest(string(mark)), "value": string(mark)}
		b.Call(api.StageBind, "", api.Bind(ledgerEntries, entry).Despite(reconcile.ErrExists))
	}
	for _, mark := range r.Remove {
		b.Call(api.StageUnbind, "", api.Discard(ledgerEntries, ledgerName, api.Row{"key": Digest(string(mark))}).NamedBy("name"))
	}
	return s.API.Run(ctx, b)[0]
}
