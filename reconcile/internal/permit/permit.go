// Package permit names what a run may do only when told so.
package permit

// Set holds permissions. Its bits are those of reconcile.Permission.
type Set uint32

// The permissions.
const (
	Downtime Set = 1 << iota
	DataLoss
	TakeOver
	ChangeShared
)

// Names lists the permissions by their bits.
func Names() []string { return []string{"downtime", "data-loss", "take-over", "change-shared"} }

// Has reports whether s holds all of other.
func (s Set) Has(other Set) bool { return s&other == other }

// Names lists the permissions in s.
func (s Set) Names() []string {
	var names []string
	for bit, name := range Names() {
		if s.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}
