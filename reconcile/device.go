package reconcile

import "github.com/trueup/trueup/internal/printable"

// Device tells one device from all others.
type Device struct {
	// ID is the same for both units of a pair, and under any address.
	ID string `json:"id"`
	// Name is for people, and may change.
	Name string `json:"name,omitempty"`
}

// String gives the name and the ID, safe to print.
func (d Device) String() string {
	if d.Name == "" || d.Name == d.ID {
		return printable.Text(d.ID)
	}
	return printable.Text(d.Name + " (" + d.ID + ")")
}
