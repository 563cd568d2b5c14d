package vendordata

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/reconcile"
)

// Mapping leads from a driver's fields to the vendor's classification. The keys of
// Paths and Exceptions are "kind.path", where the kind may be *, and cover what
// lies below that path. The longest match counts. An entry that is not needed is
// an error.
type Mapping struct {
	// Kinds gives the vendor's names for a kind, if not its own. A field must
	// agree with each of them that has it.
	Kinds map[string][]string
	// Paths gives the vendor's name for a field, as "path" or, if it is filed under
	// another kind, as "kind:path". "kind:" makes that kind a list's elements.
	Paths map[string]string
	// Exceptions are the fields that the vendor lacks or classifies otherwise.
	Exceptions map[string]Exception
	// Generated tells the fields that take their classes from elsewhere. They must
	// agree with the vendor only where it classifies them.
	Generated func(fielddoc.Entry) bool
}

// Exception says why a field has a class that the vendor's does not bear out.
type Exception struct {
	Class  reconcile.Class
	Reason string
}

// CheckClasses fails the test for each field of the driver, nested ones included,
// whose class is borne out by neither the vendor's nor an exception:
//
//	update, action  mutable or conditional; in a list's elements, also key
//	immutable       immutable or key
//	writeonly       write-only or create-only
//	readonly        read-only; at the top level, also key
//
// Where the vendor classifies a block but none of its fields, they take its class.
func CheckClasses(t testing.TB, driver *reconcile.Driver, mapping Mapping) {
	t.Helper()
	if err := errors.Join(driver.Err(), mapping.check(readClassification(t, driver.Name()), fielddoc.Entries(driver))); err != nil {
		t.Error(err)
	}
}

func (m Mapping) check(vendor classification, entries []fielddoc.Entry) error {
	var errs []error
	idleKinds, idlePaths, idleExceptions := maps.Clone(m.Kinds), maps.Clone(m.Paths), maps.Clone(m.Exceptions)
	for _, e := range entries {
		excuse, err := m.judge(vendor, e)
		errs = append(errs, err)
		rename, _ := longestMatch(m.Paths, e)
		delete(idleKinds, e.Kind.Name())
		delete(idlePaths, rename)
		delete(idleExceptions, excuse)
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(idleKinds)), slices.Sorted(maps.Keys(idlePaths)), slices.Sorted(maps.Keys(idleExceptions))) {
		errs = append(errs, fmt.Errorf("the mapping's entry %q is not needed", key))
	}
	for _, kind := range slices.Concat(slices.Collect(maps.Values(m.Kinds))...) {
		if vendor[kind] == nil {
			errs = append(errs, fmt.Errorf("the vendor has no kind %q", kind))
		}
	}
	return errors.Join(errs...)
}

// judge returns the key of the exception that e needs, if any, or what is wrong.
func (m Mapping) judge(vendor classification, e fielddoc.Entry) (excuse string, err error) {
	kinds, path := m.locate(e)
	err = fmt.Errorf("%s is %s, and the vendor does not classify %q of %s", e.FullPath(), e.Class, path, strings.Join(kinds, " or "))
	if m.Generated != nil && m.Generated(e) {
		err = nil
	}
	for _, kind := range kinds {
		if v, found := vendor.find(kind, path); found && v.allows(e) {
			err = nil
		} else if found {
			err = fmt.Errorf("%s is %s, but the vendor's %s is %s", e.FullPath(), e.Class, v.source, v.class)
			break
		}
	}
	key, _ := longestMatch(m.Exceptions, e)
	switch exception := m.Exceptions[key]; {
	case err == nil || key == "":
		return "", err
	case exception.Reason == "":
		return key, fmt.Errorf("the exception %q needs a reason", key)
	case exception.Class != e.Class:
		return key, fmt.Errorf("%w; the exception %q is for %s", err, key, exception.Class)
	}
	return key, nil
}

// locate says where the vendor files e.
func (m Mapping) locate(e fielddoc.Entry) (kinds []string, path string) {
	if kinds = m.Kinds[e.Kind.Name()]; kinds == nil {
		kinds = []string{e.Kind.Name()}
	}
	key, rest := longestMatch(m.Paths, e)
	path = m.Paths[key]
	if kind, inner, elsewhere := strings.Cut(path, ":"); elsewhere {
		kinds, path = []string{kind}, inner
	}
	return kinds, strings.TrimPrefix(path+rest, ".")
}

// longestMatch returns the key that covers e, and the rest of e's path.
func longestMatch[V any](table map[string]V, e fielddoc.Entry) (key, rest string) {
	for path := e.Path; path != ""; path = parentOf(path) {
		for _, key := range []string{e.Kind.Name() + "." + path, "*." + path} {
			if _, found := table[key]; found {
				return key, strings.TrimPrefix(e.Path, path)
			}
		}
	}
	return "", e.Path
}
