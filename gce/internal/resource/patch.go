package resource

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// patch returns the JSON merge patch from one wire form to another. A patch
// replaces a list whole, so its elements keep from reply what is not modelled.
func patch(fs codec.Fields, from, to, reply api.Doc) api.Doc {
	edits := api.Doc{}
	for _, f := range fs {
		before, after := from[f.Wire], to[f.Wire]
		if f.Has("setter") || reflect.DeepEqual(before, after) {
			continue
		}
		switch kept := carryField(f, reply[f.Wire], after); {
		case f.Has("map"), f.Type.Kind() == reflect.Map && !f.Has("items"):
			edits[f.Wire] = mergePatch(codec.ObjectAt(from, f.Wire), codec.ObjectAt(to, f.Wire))
		case kept == nil && f.IsList():
			edits[f.Wire] = []any{}
		case kept != nil && f.Children != nil && !f.IsList():
			edits[f.Wire] = patch(f.Children, codec.ObjectAt(from, f.Wire), codec.ObjectAt(to, f.Wire), codec.ObjectAt(reply, f.Wire))
		default:
			edits[f.Wire] = kept
		}
	}
	return edits
}

// mergePatch is for maps, where a key that is left out would stay.
func mergePatch(from, to api.Doc) api.Doc {
	edits := api.Doc{}
	for key := range from {
		edits[key] = nil
	}
	for key, value := range to {
		if inner, isObject := value.(api.Doc); isObject {
			value = mergePatch(codec.ObjectAt(from, key), inner)
		}
		edits[key] = value
	}
	return edits
}

// carry returns the wire form desired, with whatever reply has that is not modelled.
func carry(fs codec.Fields, reply, desired api.Doc) api.Doc {
	merged := api.Doc{}
	maps.Copy(merged, reply)
	for _, f := range fs {
		if merged[f.Wire] = carryField(f, reply[f.Wire], desired[f.Wire]); merged[f.Wire] == nil {
			delete(merged, f.Wire)
		}
	}
	return merged
}

func carryField(f *codec.Field, reply, desired any) any {
	if f.Children == nil || f.Has("map") || desired == nil && f.Type.Kind() != reflect.Struct {
		return desired
	}
	if !f.IsList() {
		before, _ := reply.(api.Doc)
		after, _ := desired.(api.Doc)
		if merged := carry(f.Children, before, after); len(merged) > 0 || desired != nil {
			return merged
		}
		return nil
	}
	earlier := map[string]api.Doc{}
	for _, element := range api.Elements[api.Doc](reply) {
		for _, name := range identities(f.Children, element) {
			earlier[name] = element
		}
	}
	var list []any
	for _, element := range api.Elements[api.Doc](desired) {
		var before api.Doc
		for _, name := range identities(f.Children, element) {
			if before = earlier[name]; before != nil {
				break
			}
		}
		list = append(list, carry(f.Children, before, element))
	}
	return list
}

// identities adds to an element's identity each of its paths or hosts, which no
// other element can have. So a rule that gains or loses one is still itself.
func identities(fs codec.Fields, element api.Doc) []string {
	all := []string{identity(fs, element)}
	for _, f := range fs {
		if f.Has("pair") && f.IsList() {
			all = append(all, api.Elements[string](element[f.Wire])...)
		}
	}
	return all
}

// identity pairs an element on the wire with its earlier self: by its keys, or
// else by all that is modelled, in any order.
func identity(fs codec.Fields, element api.Doc) string {
	isKey := func(f *codec.Field) bool { return f.Has("pair") || f.Class == reconcile.Key }
	keyed := slices.ContainsFunc(fs, isKey)
	var parts []string
	for _, f := range fs {
		value := element[f.Wire]
		if keyed && !isKey(f) || f.Has("added") || isBlank(value) {
			continue
		}
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		for _, one := range list {
			if inner, ok := one.(api.Doc); ok {
				one = identity(f.Children, inner)
			}
			parts = append(parts, fmt.Sprint(f.Wire, "=", one))
		}
	}
	slices.Sort(parts)
	return fmt.Sprintf("%q", parts)
}

// isBlank reports whether a value on the wire says no more than its absence.
func isBlank(value any) bool {
	switch value := value.(type) {
	case api.Doc:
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
