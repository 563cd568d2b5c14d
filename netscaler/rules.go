package netscaler

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

const maxNameLength = 127

var validName = regexp.MustCompile(`^\w[\w#.:@= -]*$`)

func checkName(field, name string) error {
	switch {
	case len(name) > maxNameLength:
		return reconcile.Invalid(field, "is longer than %d characters", maxNameLength)
	case !validName.MatchString(name):
		return reconcile.Invalid(field, "%q must start with a letter, digit or _, and hold only those, spaces and # . : @ = -", name)
	}
	return nil
}

// faults collects what is wrong with one object.
type faults []error

func (f *faults) when(wrong bool, field, format string, args ...any) {
	if wrong {
		*f = append(*f, reconcile.Invalid(field, format, args...))
	}
}

// valueOf takes nil for the zero value.
func valueOf[V any](pointer *V) (value V) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// sharedName is the unique key of a name that several kinds compete for.
func sharedName(space, name string) string { return space + " name " + strings.ToLower(name) }

// inDomain qualifies a unique key by its traffic domain.
func inDomain(key string, td int) string {
	if td == 0 {
		return key
	}
	return fmt.Sprintf("%s in traffic domain %d", key, td)
}
