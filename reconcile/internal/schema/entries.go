package schema

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Entry is one element of a list, or entry of a map, for which HasNamedEntries holds.
type Entry struct {
	// Key is as a plan prints it. That of an element without key fields is a digest.
	Key   string
	value reflect.Value
}

// Entries lists what the top-level field holds in object, in its order.
func (f *Field) Entries(object any) []Entry { return f.entriesOf(f.Of(reflect.ValueOf(object))) }

func (f *Field) entriesOf(v reflect.Value) []Entry {
	entries := make([]Entry, 0, v.Len())
	if f.Shape == Map {
		for _, key := range sortedKeys(v) {
			entries = append(entries, Entry{key.String(), v.MapIndex(key)})
		}
		return entries
	}
	for i := range v.Len() {
		entries = append(entries, Entry{f.keyOf(v.Index(i)), v.Index(i)})
	}
	return entries
}

func (f *Field) keyOf(element reflect.Value) string {
	switch {
	case len(f.keys) > 0:
		return f.label(element)
	case len(f.Children) == 0:
		return Text(element)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.show(element))))
}

// FoldKey gives the one spelling of an entry's key.
func (f *Field) FoldKey(key string) string {
	if f.Shape == List && (f.fold || slices.ContainsFunc(f.keys, func(part *Field) bool { return part.fold })) {
		return strings.ToLower(key)
	}
	return key
}

// Describe names an entry for people.
func (f *Field) Describe(e Entry) string {
	if len(f.keys) == 0 && len(f.Children) > 0 {
		return f.Name + " " + f.show(e.value)
	}
	return f.Name + "[" + e.Key + "]"
}

// identify is equal for two entries that are counterparts, however they are spelled.
func (f *Field) identify(e Entry) string {
	if f.Shape == Map {
		return e.Key
	}
	return f.identity(e.value)
}

// Counterparts gives, for each of entries, its counterpart among others or nil.
func (f *Field) Counterparts(entries, others []Entry) []*Entry {
	known := make(map[string]*Entry, len(others))
	for i := range others {
		known[f.identify(others[i])] = &others[i]
	}
	found := make([]*Entry, len(entries))
	for i, e := range entries {
		found[i] = known[f.identify(e)]
	}
	return found
}

// Same reports whether two counterparts are equal.
func (f *Field) Same(a, b Entry) bool {
	if (quickTest{}).value(f, a.value, b.value) {
		return true
	}
	return f.Shape == List && !slices.ContainsFunc(f.Children, func(child *Field) bool {
		return child.Compared() && child.contentOf(child.Of(a.value)) != child.contentOf(child.Of(b.value))
	})
}

// contentOf is equal for values that differ only in the order of their sets.
func (f *Field) contentOf(v reflect.Value) string {
	v = Clone(v)
	if f.Shape == List {
		_ = f.normalizeList(v) // repeats were reported on declaration
	}
	return f.showWhole(v)
}

// Rebinds reports whether an entry has to be removed and added again to become another.
func (f *Field) Rebinds(from, to Entry) bool {
	return slices.ContainsFunc(f.Children, func(child *Field) bool {
		return child.Class == Immutable && !(quickTest{}).field(child, child.Of(from.value), child.Of(to.value))
	})
}

// Clash names the unique fields in which two entries agree, if they do in all. Lists
// agree if they overlap.
func (f *Field) Clash(a, b Entry) (fields []string) {
	given := false
	for _, child := range f.Children {
		if !child.Unique {
			continue
		}
		ours, theirs := child.Of(a.value), child.Of(b.value)
		agree := (quickTest{}).field(child, ours, theirs)
		if child.Shape == List {
			matches, _ := child.Pair(ours, theirs)
			agree = slices.ContainsFunc(matches, func(match int) bool { return match >= 0 })
		}
		if !agree {
			return nil
		}
		if !IsEmpty(ours) {
			given, fields = true, append(fields, child.Name+" "+child.showWhole(ours))
		}
	}
	if !given {
		return nil
	}
	return fields
}

// WithEntries returns object with the entries that pick accepts as they are in
// source: taken from there, or removed if it lacks them. One that is added follows
// the entry that it follows in source.
func (f *Field) WithEntries(object, source any, pick func(key string) bool) any {
	return Edited(object, func(v reflect.Value) { f.takeEntries(f.Of(v), f.Of(reflect.ValueOf(source)), pick) })
}

// WithOnly returns object with just these entries, which it shares with where they are from.
func (f *Field) WithOnly(object any, entries []Entry) any {
	return Edited(object, func(v reflect.Value) { f.Of(v).Set(f.holding(entries)) })
}

func (f *Field) takeEntries(target, source reflect.Value, pick func(key string) bool) {
	own := slices.DeleteFunc(f.entriesOf(target), func(e Entry) bool { return pick(e.Key) })
	kept := make(map[string]bool, len(own))
	for _, e := range own {
		kept[f.identify(e)] = true
	}
	var first []Entry
	following, previous := map[string][]Entry{}, ""
	for _, e := range f.entriesOf(Clone(source)) {
		switch identity := f.identify(e); {
		case kept[identity]:
			previous = identity
		case !pick(e.Key):
		case previous == "":
			first = append(first, e)
		default:
			following[previous] = append(following[previous], e)
		}
	}
	all := first
	for _, e := range own {
		all = append(append(all, e), following[f.identify(e)]...)
	}
	if len(all) > 0 || target.Len() > 0 {
		target.Set(f.holding(all))
	}
}

func (f *Field) holding(entries []Entry) reflect.Value {
	v := f.none()
	for _, e := range entries {
		if f.Shape == Map {
			v.SetMapIndex(reflect.ValueOf(e.Key).Convert(f.Type.Key()), e.value)
		} else {
			v = reflect.Append(v, e.value)
		}
	}
	return v
}

// Removals counts the list elements or map entries that the difference removes.
func (d Difference) Removals() int {
	switch {
	case d.Field == nil, d.Field.Shape != List && d.Field.Shape != Map:
		return 0
	case d.Edit == Removed:
		return 1
	case d.Edit == Changed && !d.Field.hasEntries():
		_, removed := d.Field.Pair(d.from, d.to)
		return len(removed)
	}
	return 0
}
