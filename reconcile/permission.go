package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/permit"
)

// Permission is a set of things that a run may do only when told so. Combine
// them with |.
type Permission uint32

const (
	// Downtime allows interrupting something that is still desired: a replace
	// that deletes first, a detach, a power cycle, or emptying a list while
	// taking an object over.
	Downtime Permission = 1 << iota
	// DataLoss allows deleting, replacing or shrinking a disk or machine, and
	// giving up an address.
	DataLoss
	// TakeOver allows changing an object that nobody owns, and makes listed
	// objects ours to delete, adopted and retained ones included.
	TakeOver
	// ChangeShared allows updating an object that has other owners.
	ChangeShared
)

// Has reports whether p holds all of other.
func (p Permission) Has(other Permission) bool { return p&other == other }

func (p Permission) names() []string { return permit.Set(p).Names() }

// String lists the permissions with commas, as in "downtime,data-loss".
func (p Permission) String() string { return strings.Join(p.names(), ",") }

// MarshalText gives the form of [Permission.String].
func (p Permission) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads the form of [Permission.String], in any letter case.
func (p *Permission) UnmarshalText(text []byte) error {
	var parsed Permission
	for name := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		bit := slices.Index(permit.Names(), strings.ToLower(name))
		if bit < 0 {
			return fmt.Errorf("%w permission %q: choose from %s", ErrInvalid, name, strings.Join(permit.Names(), ", "))
		}
		parsed |= 1 << bit
	}
	*p = parsed
	return nil
}
