package resource

import (
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/vendorkit"
)

// Faults collects what a Validate function finds.
type Faults struct{ vendorkit.Faults }

// CheckNames records each name that Google would refuse.
func (faults *Faults) CheckNames(field string, names ...string) {
	for _, name := range names {
		err := api.CheckName(name)
		faults.When(err != nil, field, "%q %w", name, err)
	}
}

// Count says how many of the conditions hold.
func Count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
