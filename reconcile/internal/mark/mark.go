// Package mark has the format of ownership marks, and says whose an object is.
package mark

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

// Mark is a Record as a device stores it. The empty Mark names no owner.
type Mark string

const (
	prefix   = "trueup:"
	version  = 1
	keepWord = "keep"
)

const maxOwner = 40

// ValidOwner reports whether a mark can hold name. A pattern here would be most of
// the cost of reading a mark.
func ValidOwner(name string) bool {
	isLetter := func(c rune) bool { return 'a' <= c && c <= 'z' }
	isForeign := func(c rune) bool { return !isLetter(c) && c != '-' && (c < '0' || c > '9') }
	return name != "" && len(name) <= maxOwner && isLetter(rune(name[0])) && !strings.ContainsFunc(name, isForeign)
}

// Record is what a mark says.
type Record struct {
	ID     ident.ID
	Owners []string // sorted
	Keep   bool
}

// Mark writes the record.
func (r Record) Mark() Mark {
	if len(r.Owners) == 0 {
		return ""
	}
	parts := []string{strconv.Itoa(version), escape(r.ID.Kind), escape(r.ID.Key), strings.Join(r.Owners, "+")}
	if r.Keep {
		parts = append(parts, keepWord)
	}
	return Mark(prefix + strings.Join(parts, ":"))
}

func escape(text string) string {
	escaped := strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	return strings.ReplaceAll(escaped, "%2F", "/")
}

// Has reports whether owner is among the owners.
func (r Record) Has(owner string) bool { return slices.Contains(r.Owners, owner) }

// With adds owners.
func (r Record) With(owners ...string) Record {
	r.Owners = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Owners, owners))))
	return r
}

// Without drops an owner.
func (r Record) Without(owner string) Record {
	r.Owners = slices.DeleteFunc(slices.Clone(r.Owners), func(name string) bool { return name == owner })
	return r
}

// Status says whether a mark can be read.
type Status int

// The statuses.
const (
	Blank Status = iota
	Valid
	// Damaged marks cannot be parsed, or were copied from another object.
	Damaged
	// FromLaterRelease marks are never overwritten: they may name other owners.
	FromLaterRelease
)

// Parse reads the mark. The record is zero unless the mark is Valid.
func (m Mark) Parse() (Record, Status) {
	if m == "" {
		return Record{}, Blank
	}
	body, ours := strings.CutPrefix(string(m), prefix)
	parts := strings.Split(body, ":")
	written, _ := strconv.Atoi(parts[0])
	if ours && written > version {
		return Record{}, FromLaterRelease
	}
	keep := len(parts) == 5 && parts[4] == keepWord
	if !ours || written != version || len(parts) != 4 && !keep {
		return Record{}, Damaged
	}
	kind, kindErr := url.PathUnescape(parts[1])
	key, keyErr := url.PathUnescape(parts[2])
	owners := strings.Split(parts[3], "+")
	if kindErr != nil || keyErr != nil || key == "" || slices.ContainsFunc(owners, func(o string) bool { return !ValidOwner(o) }) {
		return Record{}, Damaged
	}
	slices.Sort(owners)
	return Record{ident.ID{Kind: kind, Key: key}, slices.Compact(owners), keep}, Valid
}

// Names gives the object that a mark of any version is about, which every
// version keeps in the same place.
func (m Mark) Names() (ident.ID, bool) {
	parts := strings.Split(string(m), ":")
	if len(parts) < 4 {
		return ident.ID{}, false
	}
	kind, kindErr := url.PathUnescape(parts[2])
	key, keyErr := url.PathUnescape(parts[3])
	return ident.ID{Kind: kind, Key: key}, kindErr == nil && keyErr == nil
}

// Join reads several ledger entries for one object, as an interrupted change
// leaves them, in the way that loses no owner.
func Join(marks []Mark) Mark {
	if len(marks) == 1 {
		return marks[0]
	}
	var joined Record
	for _, m := range marks {
		r, status := m.Parse()
		if status != Valid {
			return m
		}
		r.Keep = r.Keep || joined.Keep
		joined = r.With(joined.Owners...)
	}
	return joined.Mark()
}
