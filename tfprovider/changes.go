package tfprovider

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// removals are the settings that the last apply had and the configuration has not.
type removals struct {
	// reset go back to their defaults, and stuck have none that is known. Both are dotted names.
	reset, stuck []string
}

// takeRemovals has d undo what was declared before and no longer is. Settings that were
// never declared stay as they are, so that an object made by hand keeps its own.
func (t *resourceType) takeRemovals(d *declaration, before reconcile.Object) (r removals) {
	if before == nil {
		return r
	}
	after := t.attributes().blanked(reflect.ValueOf(d.object), func(*attribute) bool { return false })
	t.attributes().eachPair(reflect.ValueOf(before), after, func(a *attribute, was, is reflect.Value) bool {
		inPlace := a.Class == reconcile.Mutable || a.Class == reconcile.Conditional
		switch {
		case was.IsZero():
			return false
		case a.Merged && inPlace && removeKeys(was, is):
			return false
		case !is.IsZero(), is.Kind() == reflect.Struct && len(a.children) > 0:
			return true
		case !inPlace, a.Contents, a.Always, slices.Contains(r.reset, a.Path), slices.Contains(r.stuck, a.Path):
		case !a.Secret && t.canReset(d.object, a.Path):
			r.reset = append(r.reset, a.Path)
		default:
			r.stuck = append(r.stuck, a.Path)
		}
		return false
	})
	d.object, d.lifecycle.Reset = after.Interface().(reconcile.Object), r.reset
	return r
}

func (t *resourceType) canReset(object reconcile.Object, path string) bool {
	_, err := reconcile.Compare(t.vendor.schema, object, reconcile.Reset(object, path))
	return err == nil
}

// removeKeys gives the keys that a merged map has lost the value that removes them, if
// its type has one. A reset would also remove the keys of others.
func removeKeys(was, is reflect.Value) bool {
	element := is.Type().Elem()
	if element.Kind() != reflect.Pointer && element.Kind() != reflect.Bool {
		return false
	}
	all := reflect.MakeMap(is.Type())
	for key := range was.Seq() {
		all.SetMapIndex(key, reflect.Zero(element))
	}
	for key, value := range is.Seq2() {
		all.SetMapIndex(key, value)
	}
	is.Set(all)
	return true
}

// takeResends has d send the fields that cannot be read back, where they have changed.
// A secret is in no state to compare with, so its version has to say that.
func (t *resourceType) takeResends(d *declaration, prior declaration, imported bool) {
	if t.contributes {
		return
	}
	var paths []string
	if d.secretsVersion != prior.secretsVersion {
		paths = t.attributes().givenPaths(d.object, isResentOnRequest)
	}
	t.attributes().eachPair(reflect.ValueOf(prior.object), reflect.ValueOf(d.object), func(a *attribute, was, is reflect.Value) bool {
		if a.Class != reconcile.WriteOnly {
			return true
		}
		if neverSeen := imported && was.IsZero(); !neverSeen && !is.IsZero() && !sameValue(a, was, is) {
			paths = append(paths, a.Path)
		}
		return false
	})
	slices.Sort(paths)
	d.lifecycle.Resend = slices.Compact(paths)
}

// sameValue compares two values of an attribute as a state would hold them.
func sameValue(a *attribute, one, other reflect.Value) bool {
	if a.writeOnly {
		return true
	}
	if a.children.hold((*attribute).isWriteOnly) {
		one, other = a.children.blanked(one, (*attribute).isWriteOnly), a.children.blanked(other, (*attribute).isWriteOnly)
	}
	return reflect.DeepEqual(one.Interface(), other.Interface())
}

// covers reports whether a dotted name is that of the top-level attribute, or lies below it.
func (a *attribute) covers(path string) bool {
	top, _, _ := strings.Cut(path, ".")
	return top == a.Name
}

// differences picks those in or below a top-level attribute.
func (a *attribute) differences(all []reconcile.Difference) []reconcile.Difference {
	return slices.DeleteFunc(slices.Clone(all), func(d reconcile.Difference) bool { return !a.covers(d.Field) })
}

func forcesReplace(differences []reconcile.Difference) bool {
	return slices.ContainsFunc(differences, func(d reconcile.Difference) bool { return d.Effect.Replace })
}
