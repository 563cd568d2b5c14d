package resource

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

const maxNameLength = 127

// How a kind was checked.
const (
	Checked    = "One by one against the vendor's reference, and on the simulator with faults; not on hardware."
	Catalogued = "By the vendor's catalogue alone: the simulator took its requests, but its references, defaults and rules were not checked."
)

var (
	validName    = regexp.MustCompile(`^\w[\w#.:@= -]*$`)
	domainName   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\.|[\w*-]{1,63}(\.[\w/-]{1,63})*)$`) })
	withPassword = regexp.MustCompile(`^\w+://[^/]*:[^/]*@`)
	resourceName = regexp.MustCompile(`^[a-z]\w*$`)
)

// CheckName refuses what the appliance takes as no object's name.
func CheckName(field, name string) error {
	switch {
	case len(name) > maxNameLength:
		return reconcile.Invalid(field, "is longer than %d characters", maxNameLength)
	case !validName.MatchString(name):
		return reconcile.Invalid(field, "%q must start with a letter, digit or _, and hold only those, spaces and # . : @ = -", name)
	}
	return nil
}

// Faults collects what is wrong with one object.
type Faults = vendorkit.Faults

// Checking makes a Validate function of a check on T.
func Checking[T any](check func(T, *Faults)) func(reconcile.Object) error {
	return func(object reconcile.Object) error {
		var found Faults
		check(object.(T), &found)
		return found.Err()
	}
}

// Preparing makes a Prepare function of a check that only a new T has to pass.
func Preparing[T any](check func(T, *Faults)) func(context.Context, reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
	return func(_ context.Context, r reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
		return r.Object, Checking(check)(r.Object)
	}
}

// Editing makes a Canonical function of an edit to T.
func Editing[T reconcile.Object](edit func(*T)) func(reconcile.Object) reconcile.Object {
	return On(func(object T) reconcile.Object {
		edit(&object)
		return object
	})
}

// Aligning makes an Align function of an edit to the desired T.
func Aligning[T reconcile.Object](edit func(actual T, desired *T)) func(reconcile.Pair[reconcile.Object]) reconcile.Object {
	return func(p reconcile.Pair[reconcile.Object]) reconcile.Object {
		desired := p.New.(T)
		edit(p.Old.(T), &desired)
		return desired
	}
}

// On makes a function of any object out of a function of T.
func On[T, R any](f func(T) R) func(reconcile.Object) R {
	return func(object reconcile.Object) R { return f(object.(T)) }
}

// SharedName is the unique key of a name that several kinds compete for.
func SharedName(space, name string) string { return space + " name " + strings.ToLower(name) }

// InDomain qualifies a unique key by its traffic domain.
func InDomain(key string, td int) string {
	if td == 0 {
		return key
	}
	return fmt.Sprintf("%s in traffic domain %d", key, td)
}
