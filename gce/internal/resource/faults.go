package resource

import (
	"errors"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Faults collects what a Validate function finds.
type Faults []error

// AddIf records a fault in field if wrong is true.
func (faults *Faults) AddIf(wrong bool, field, format string, args ...any) {
	if wrong {
		*faults = append(*faults, reconcile.Invalid(field, format, args...))
	}
}

// CheckNames records each name that Google would refuse.
func (faults *Faults) CheckNames(field string, names ...string) {
	for _, name := range names {
		err := api.CheckName(name)
		faults.AddIf(err != nil, field, "%q %w", name, err)
	}
}

// Err joins the faults.
func (faults *Faults) Err() error { return errors.Join(*faults...) }

// Count says how many of the conditions hold.
func Count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
