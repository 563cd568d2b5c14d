package tfprovider

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// counterparts finds, for each element of list, the one of other that stands for the
// same thing. It is invalid where there is none.
func (a *attribute) counterparts(list, other reflect.Value) []reflect.Value {
	found, used := make([]reflect.Value, list.Len()), make([]bool, other.Len())
	keyed := slices.ContainsFunc(a.children, (*attribute).isKey)
	keys := []func(reflect.Value) string{a.looseKey}
	if keyed {
		keys = slices.Insert(keys, 0, func(element reflect.Value) string { return reconcile.EntryKey(element.Interface()) })
	} else if a.Ordered && len(a.children) > 0 {
		keys = nil
	}
	for _, keyOf := range keys {
		places := map[string]int{}
		for j := range other.Len() {
			places[keyOf(other.Index(j))] = j
		}
		for i := range found {
			if j, ok := places[keyOf(list.Index(i))]; ok && !found[i].IsValid() && !used[j] {
				found[i], used[j] = other.Index(j), true
			}
		}
	}
	for i := range min(len(found), len(used)) {
		if !found[i].IsValid() && !used[i] && a.Ordered {
			found[i] = other.Index(i)
		}
	}
	return found
}

// looseKey is the same for the usual spellings of a key: in any letter case, and with or
// without a path. Elements without a key all have the same.
func (a *attribute) looseKey(element reflect.Value) string {
	if len(a.children) == 0 {
		return looseText(bare(element))
	}
	var words []string
	for _, child := range a.children {
		if child.isKey() {
			words = append(words, looseText(bare(child.of(element))))
		}
	}
	return strings.Join(words, " ")
}

func looseText(v reflect.Value) string { return looseName(fmt.Sprint(v)) }

func looseName(name string) string { return strings.ToLower(path.Base(name)) }

// eachPair visits the attributes of two versions of a struct, and goes below those for
// which visit says so, as far as both versions have them.
func (as attributes) eachPair(before, after reflect.Value, visit func(a *attribute, before, after reflect.Value) bool) {
	for _, a := range as {
		if visit(a, a.of(before), a.of(after)) && len(a.children) > 0 {
			a.pairsBelow(a.of(before), a.of(after), visit)
		}
	}
}

func (a *attribute) pairsBelow(before, after reflect.Value, visit func(a *attribute, before, after reflect.Value) bool) {
	if before, after = bare(before), bare(after); !before.IsValid() || !after.IsValid() {
		return
	}
	if after.Kind() != reflect.Slice {
		a.children.eachPair(before, after, visit)
		return
	}
	for i, counterpart := range a.counterparts(after, before) {
		a.pairsBelow(counterpart, after.Index(i), visit)
	}
}

// eachGiven visits the attributes that are not zero in a struct, at any depth.
func (as attributes) eachGiven(v reflect.Value, visit func(a *attribute, value reflect.Value)) {
	for _, a := range as {
		if value := a.of(v); value.IsValid() && !value.IsZero() {
			if visit(a, value); len(a.children) > 0 {
				eachElement(value, func(element reflect.Value) { a.children.eachGiven(element, visit) })
			}
		}
	}
}

// eachElement visits v, or what it holds if it is a list or a map.
func eachElement(v reflect.Value, visit func(reflect.Value)) {
	if v = bare(v); !v.IsValid() {
		return
	}
	if form := fieldform.Of(v.Type()); form != fieldform.List && form != fieldform.Map {
		visit(v)
		return
	}
	for _, element := range v.Seq2() {
		eachElement(element, visit)
	}
}

// givenPaths names the attributes that pass the test and are not zero in object.
func (as attributes) givenPaths(object reconcile.Object, test func(*attribute) bool) (paths []string) {
	as.eachGiven(reflect.ValueOf(object), func(a *attribute, _ reflect.Value) {
		if test(a) && !slices.Contains(paths, a.Path) {
			paths = append(paths, a.Path)
		}
	})
	return paths
}

// references lists all that object's references can mean, as it spells them.
func (as attributes) references(object reconcile.Object) (ids []reconcile.ID) {
	as.eachGiven(reflect.ValueOf(reconcile.Unwrap(object)), func(a *attribute, value reflect.Value) {
		for _, kind := range a.References {
			if !a.isReadOnly() {
				eachElement(value, func(key reflect.Value) { ids = append(ids, reconcile.ID{Kind: kind, Key: key.String()}) })
			}
		}
	})
	return ids
}

// without returns a copy of object in which the attributes that pass the test are zero.
func (as attributes) without(object reconcile.Object, test func(*attribute) bool) reconcile.Object {
	return as.blanked(reflect.ValueOf(object), test).Interface().(reconcile.Object)
}

// blanked copies v, which is the struct that has these attributes or holds some of those.
func (as attributes) blanked(v reflect.Value, test func(*attribute) bool) reflect.Value {
	copied := editable(v)
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Pointer:
		copied.Set(as.blanked(v.Elem(), test).Addr())
	case v.Kind() == reflect.Slice:
		copied.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			copied.Index(i).Set(as.blanked(v.Index(i), test))
		}
	default:
		for _, a := range as {
			if test(a) {
				a.of(copied).SetZero()
			} else if len(a.children) > 0 {
				a.of(copied).Set(a.children.blanked(a.of(v), test))
			}
		}
	}
	return copied
}

// withKeysOf returns object under the key of other.
func (as attributes) withKeysOf(object, other reconcile.Object) reconcile.Object {
	v := editable(reflect.ValueOf(object))
	for _, a := range as {
		if a.isKey() {
			a.of(v).Set(a.of(reflect.ValueOf(other)))
		}
	}
	return v.Interface().(reconcile.Object)
}

// assignedID is the id that the server gave object, if the kind has any.
func (as attributes) assignedID(object reconcile.Object) string {
	for _, a := range as {
		if a.ID {
			return a.of(reflect.ValueOf(object)).String()
		}
	}
	return ""
}
