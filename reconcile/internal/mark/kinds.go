package mark

import (
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

// A release that keeps no record of kinds takes these for the marks of a kind
// that it does not know, and leaves them alone.
const kindPrefix = "kind."

// OfKind is the ledger entry which records that owner has objects of the kind of
// example. It has that object's key, so that a ledger in several parts files it
// where the owner may write.
func OfKind(example ident.ID, owner string) Mark {
	return Record{ID: ident.ID{Kind: kindPrefix + example.Kind, Key: example.Key}, Owners: []string{owner}}.Mark()
}

// RecordedKind undoes OfKind, for one owner.
func (m Mark) RecordedKind(owner string) (kind string, ok bool) {
	if !strings.Contains(string(m), ":"+kindPrefix) {
		return "", false
	}
	r, _ := m.Parse()
	kind, ok = strings.CutPrefix(r.ID.Kind, kindPrefix)
	return kind, ok && r.Has(owner)
}
