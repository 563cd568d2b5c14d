// Package reconcile makes a device hold what a caller lists. It reads the
// device, plans the smallest safe change and applies it. There is no state
// file: ownership is marked on the device, and after an interruption the fix is
// to run again.
//
// Each of three levels is usable alone:
//
//   - [Diff] and [Compare] are pure, for tools that have their own client.
//   - A [Collection] makes one-off calls on one kind of object.
//   - A [Reconciler] plans and applies a whole list.
//
// A vendor plugs in with [NewKind] or [NewKindFor], and [NewDriver].
//
// # Fields
//
// A kind is a plain struct. A field is known by its JSON name, and described by
// a comma-separated "trueup" tag. The tag gives at most one [Class]; a field
// without one has its parent's, or is mutable:
//
//	key          identifies the object, or an element within its list
//	id           an identifier that the server assigns; see [KindSpec]
//	mutable      changes in place
//	immutable    a difference replaces the object; in an element of a mutable
//	             keyed list, it removes and adds that element
//	conditional  the kind's Effect function decides from the values
//	createonly   an input to creation, never compared
//	writeonly    never compared; sent on create and under [Resend]
//	readonly     never sent, never compared
//
// It may add:
//
//	secret       the value is in no plan, error or export
//	required     must be given; an input only when the object is created
//	always       managed even when zero or nil; a plain bool needs this
//	noignore     refused by [Ignore], as other changes disturb it in passing
//	optional     a list or reference that is unmanaged while nil or ""
//	merged       a map of which only the named keys are managed; a nil or
//	             false value removes its key
//	ordered      a list whose order matters
//	fold         compared without regard to letter case
//	ref=a|b      the text is the key of an object of kind a or b
//	dangling     the object referred to need not exist
//	assigned     the device picks the value at creation, if none is given
//	uninherited  its default does not come from [KindSpec.Parent]
//	shared       a top-level list or map to which others can [Contribute]
//	unique       no two entries of a shared list agree in all their unique fields
//
// A field tagged "-" is invisible to the engine, as are unexported fields. The
// fields of an embedded struct count as the outer struct's own. A named string
// type with a method Values() []string is an enumeration: any letter case is
// respelled to the listed one, and other values pass through.
//
// # Defaults
//
// A second tag, "default", gives the value that the device picks by itself. It is
// JSON, without the quotes around a plain word or a duration. An empty tag means
// zero or none, and no tag means unknown. Cases are tried in order; a condition
// names a sibling or else a field of the object, and "?" is an unknown value:
//
//	default:"9000s if servicetype=TCP|SSL_TCP; ? if servicetype=ANY; 360s"
//
// # What leaving a field out means
//
// A zero setting, a nil pointer and any empty immutable field are left to the
// device: neither sent nor compared. Where zero is a real value, the field is a
// pointer. On the device's side a nil pointer equals a pointer to zero.
//
// Mutable and conditional lists, maps and references are contents: what you
// wrote is all there is, and nil means none. The tags optional and merged make
// exceptions, and [Ignore] hands any field to someone else.
//
// A list is a set unless it is ordered. Elements with key fields are paired by
// them and compared field by field. Elements without are paired by position if
// the list is ordered, and otherwise must be wholly equal.
package reconcile
