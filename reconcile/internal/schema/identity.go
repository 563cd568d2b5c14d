package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// identity is what pairs an element of the list f with its counterpart.
func (f *Field) identity(element reflect.Value) string {
	if len(f.Children) == 0 {
		if f.fold {
			return strings.ToLower(Text(element))
		}
		return Text(element)
	}
	parts := f.keys
	if len(parts) == 0 {
		parts = f.Children
	}
	var b strings.Builder
	for _, part := range parts {
		if part.Class == Key || part.Compared() {
			b.WriteString(part.fingerprint(part.Of(Deref(element))))
			b.WriteByte(0)
		}
	}
	return b.String()
}

// identityAt is the identity of an element, or its place where that pairs it.
func (f *Field) identityAt(list reflect.Value, i int) string {
	if f.positional() {
		return strconv.Itoa(i)
	}
	return f.identity(list.Index(i))
}

// fingerprint is equal for equal values of the whole field.
func (f *Field) fingerprint(v reflect.Value) string {
	var parts []string
	switch {
	case f.nilDiffers && v.IsNil():
		return "\x01"
	case f.Shape == List:
		for i := range v.Len() {
			parts = append(parts, f.identity(v.Index(i)))
		}
		if !f.Ordered {
			slices.Sort(parts)
		}
	case f.Shape == Map:
		for _, key := range sortedKeys(v) {
			parts = append(parts, key.String(), f.identity(v.MapIndex(key)))
		}
	default:
		return f.identity(Deref(v))
	}
	return fmt.Sprintf("%q", parts)
}

// Pair gives, for each element of the list to, the index of its counterpart in
// from or -1; and the indexes in from that have none.
func (f *Field) Pair(from, to reflect.Value) (matches, removed []int) {
	places := make(map[string]int, from.Len())
	first := make([]int, from.Len())
	for i := range first {
		key := f.identityAt(from, i)
		if _, repeated := places[key]; !repeated {
			places[key] = i
		}
		first[i] = places[key]
	}
	matches = make([]int, to.Len())
	matched := make([]bool, from.Len())
	for i := range matches {
		place, ok := places[f.identityAt(to, i)]
		if matches[i] = -1; ok {
			matches[i], matched[place] = place, true
		}
	}
	for i := range first {
		if first[i] == i && !matched[i] {
			removed = append(removed, i)
		}
	}
	return matches, removed
}
