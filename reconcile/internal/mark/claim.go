package mark

import (
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

// As with kindPrefix, an earlier release leaves these marks alone.
const entryPrefix = "entry."

// Claim is one owner's share in one entry of a shared list. Each has a mark of its
// own in the ledger, so that no owner ever rewrites another's.
type Claim struct {
	Object       ident.ID
	Field, Entry string
	Owner        string
	// Keep is true if the entry was there before any owner.
	Keep bool
}

// Mark writes the claim. Its key starts with the object's, so that a ledger in
// several parts files it beside that.
func (c Claim) Mark() Mark {
	id := ident.ID{Kind: entryPrefix + c.Object.Kind + "." + c.Field, Key: c.Object.Key + "\t" + c.Entry}
	return Record{ID: id, Owners: []string{c.Owner}, Keep: c.Keep}.Mark()
}

// Claim undoes Claim.Mark.
func (m Mark) Claim() (c Claim, ok bool) {
	if !strings.Contains(string(m), ":"+entryPrefix) {
		return c, false
	}
	r, _ := m.Parse()
	list, isEntry := strings.CutPrefix(r.ID.Kind, entryPrefix)
	dot := strings.LastIndex(list, ".")
	key, entry, hasEntry := strings.Cut(r.ID.Key, "\t")
	if !isEntry || dot < 0 || !hasEntry || len(r.Owners) != 1 {
		return c, false
	}
	return Claim{ident.ID{Kind: list[:dot], Key: key}, list[dot+1:], entry, r.Owners[0], r.Keep}, true
}

// KindConcerned names the kind that a ledger mark of any sort is about.
func (m Mark) KindConcerned() string {
	if claim, ok := m.Claim(); ok {
		return claim.Object.Kind
	}
	if piece, ok := m.Piece(); ok {
		return piece.Object.Kind
	}
	id, _ := m.Names()
	return strings.TrimPrefix(id.Kind, kindPrefix)
}
