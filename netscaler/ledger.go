package netscaler

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// The ledger is a string map. A mark is a value under its own digest, so keys are
// short and are only ever added and removed.
const (
	ledgerName    = "trueup_ledger"
	ledgerMap     = "policystringmap"
	ledgerEntries = "policystringmap_pattern_binding"
)

// digest is 32 hexadecimal digits that stand for text.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func (n *nitro) readLedger(ctx context.Context, _ reconcile.ListRequest) ([]reconcile.Mark, error) {
	rows, err := n.get(ctx, ledgerEntries, ledgerName, "")
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil
	}
	var marks []reconcile.Mark
	for _, r := range rows {
		if mark := r.text("value"); mark != "" {
			marks = append(marks, reconcile.Mark(mark))
		}
	}
	return marks, err
}

func (n *nitro) writeLedger(ctx context.Context, r reconcile.LedgerRequest) error {
	if len(r.Add) == 0 && len(r.Remove) >= len(r.Current) {
		// The map takes all its entries along, so look once more.
		marks, err := n.readLedger(ctx, reconcile.ListRequest{})
		if err != nil {
			return err
		}
		if len(marks) > 0 && !slices.ContainsFunc(marks, func(m reconcile.Mark) bool { return !slices.Contains(r.Remove, m) }) {
			return n.send(ctx, discard(ledgerMap, ledgerName, nil))
		}
	}
	s := new(script)
	if len(r.Current) == 0 {
		body := row{"name": ledgerName, commentField: "Records who owns the objects that have no comment. Do not edit."}
		s.call(stageObject, "", add(ledgerMap, body).despite(reconcile.ErrExists))
	}
	for _, mark := range r.Add {
		entry := row{"name": ledgerName, "key": digest(string(mark)), "value": string(mark)}
		s.call(stageBind, "", bind(ledgerEntries, entry).despite(reconcile.ErrExists))
	}
	for _, mark := range r.Remove {
		s.call(stageUnbind, "", discard(ledgerEntries, ledgerName, row{"key": digest(string(mark))}))
	}
	return n.run(ctx, s)[0]
}
