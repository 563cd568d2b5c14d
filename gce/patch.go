package gce

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// patch returns the JSON merge patch from one wire form to another. A patch
// replaces a list whole, so its elements keep from reply what is not modelled.
func (fs fields) patch(from, to, reply doc) doc {
	patch := doc{}
	for _, f := range fs {
		before, after := from[f.Name], to[f.Name]
		if f.setter || reflect.DeepEqual(before, after) {
			continue
		}
		switch kept := f.carry(reply[f.Name], after); {
		case kept == nil && f.isList():
			patch[f.Name] = []any{}
		case kept != nil && f.children != nil && !f.isList():
			patch[f.Name] = f.children.patch(docAt(from, f.Name), docAt(to, f.Name), docAt(reply, f.Name))
		default:
			patch[f.Name] = kept
		}
	}
	return patch
}

// carry returns the wire form desired, with whatever reply has that is not modelled.
func (fs fields) carry(reply, desired doc) doc {
	merged := doc{}
	maps.Copy(merged, reply)
	for _, f := range fs {
		if merged[f.Name] = f.carry(reply[f.Name], desired[f.Name]); merged[f.Name] == nil {
			delete(merged, f.Name)
		}
	}
	return merged
}

func (f *field) carry(reply, desired any) any {
	if f.children == nil || desired == nil && f.Type.Kind() != reflect.Struct {
		return desired
	}
	if !f.isList() {
		before, _ := reply.(doc)
		after, _ := desired.(doc)
		if merged := f.children.carry(before, after); len(merged) > 0 || desired != nil {
			return merged
		}
		return nil
	}
	earlier := map[string]doc{}
	for _, element := range elements[doc](reply) {
		for _, identity := range f.children.identities(element) {
			earlier[identity] = element
		}
	}
	var list []any
	for _, element := range elements[doc](desired) {
		var before doc
		for _, identity := range f.children.identities(element) {
			if before = earlier[identity]; before != nil {
				break
			}
		}
		list = append(list, f.children.carry(before, element))
	}
	return list
}

// identities adds to an element's identity each of its paths or hosts, which no
// other element can have. So a rule that gains or loses one is still itself.
func (fs fields) identities(element doc) []string {
	all := []string{fs.identity(element)}
	for _, f := range fs {
		if f.pair && f.isList() {
			all = append(all, elements[string](element[f.Name])...)
		}
	}
	return all
}

// identity pairs an element on the wire with its earlier self: by its keys, or
// else by all that is modelled, in any order.
func (fs fields) identity(element doc) string {
	isKey := func(f *field) bool { return f.pair || f.Class == reconcile.Key }
	keyed := slices.ContainsFunc(fs, isKey)
	var parts []string
	for _, f := range fs {
		value := element[f.Name]
		if keyed && !isKey(f) || isBlank(value) {
			continue
		}
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		for _, one := range list {
			if inner, ok := one.(doc); ok {
				one = f.children.identity(inner)
			}
			parts = append(parts, fmt.Sprint(f.Name, "=", one))
		}
	}
	slices.Sort(parts)
	return fmt.Sprintf("%q", parts)
}

// isBlank reports whether a value on the wire says no more than its absence.
func isBlank(value any) bool {
	switch value := value.(type) {
	case doc:
		for _, inner := range value {
			if !isBlank(inner) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	case string:
		return value == ""
	}
	return value == nil || value == false || fmt.Sprint(value) == "0"
}
