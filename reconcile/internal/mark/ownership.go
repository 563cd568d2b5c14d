package mark

// Ownership is whose an object is, from one owner's point of view.
type Ownership int

// The ownerships.
const (
	Unowned Ownership = iota
	OursAlone
	Shared
	Theirs
	// Unclear objects have a damaged mark, or are another tool's.
	Unclear
	// Untouchable objects are never written, whatever is allowed.
	Untouchable
)

// Ours reports whether the owner is among the object's.
func (o Ownership) Ours() bool { return o == OursAlone || o == Shared }

// OwnershipOf says what a mark alone tells owner.
func OwnershipOf(r Record, status Status, owner string) Ownership {
	switch {
	case status == FromLaterRelease:
		return Untouchable
	case status == Damaged:
		return Unclear
	case status == Blank:
		return Unowned
	case !r.Has(owner):
		return Theirs
	case len(r.Owners) > 1:
		return Shared
	}
	return OursAlone
}
