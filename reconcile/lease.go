package reconcile

import (
	"context"
	"time"
)

// Leases is where a device keeps the records of those who want to write to it. Each
// runner adds a record of its own and then lists them, so a record must never be
// written together with another's, and a List after an Add must show it. Records
// must do nothing to traffic, and stay out of the kinds' lists.
type Leases struct {
	List func(context.Context) (LeaseList, error)
	Add  func(context.Context, LeaseRecord) error
	// Remove may return [ErrNotFound].
	Remove func(context.Context, LeaseRecord) error
}

// LeaseRecord is text that the engine writes and reads, and a vendor stores.
type LeaseRecord struct {
	// ID is 16 characters from a-z and 0-9.
	ID string
	// Text is at most 200 characters from A-Z, a-z, 0-9 and @._:/-.
	Text string
}

// LeaseList is all of a device's lease records.
type LeaseList struct {
	Records []LeaseRecord
	// Now is the time by the device's clock, as in a reply's Date header.
	Now time.Time
}
