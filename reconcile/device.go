package reconcile

import (
	"context"
	"errors"
	"fmt"

	"github.com/trueup/trueup/internal/printable"
)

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

// identify gives the zero Device where the vendor cannot tell, or the account may not ask.
func (d *Driver) identify(ctx context.Context) (Device, error) {
	if known := d.identity.Load(); known != nil {
		return *known, nil
	}
	if d.spec.Identify == nil {
		return Device{}, nil
	}
	device, err := d.spec.Identify(ctx)
	if err != nil && !errors.Is(err, ErrForbidden) && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrUnavailable) {
		return Device{}, fmt.Errorf("asking which device this is: %w", err)
	}
	d.identity.Store(&device)
	return device, nil
}
