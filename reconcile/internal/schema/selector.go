package schema

import (
	"path"
	"reflect"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Selector is a path that picks entries, as in members[web1:80].weight.
type Selector []selection

type selection struct {
	field *Field
	// key is set if one entry of the field is picked.
	key *string
}

// Selector parses a path as a plan prints it.
func (s *Schema) Selector(text string) (selector Selector, err error) {
	dotted := ""
	for rest := text; rest != ""; rest = strings.TrimPrefix(rest, ".") {
		end := strings.IndexAny(rest+".", ".[")
		dotted, rest = strings.TrimPrefix(dotted+"."+rest[:end], "."), rest[end:]
		var next selection
		if next.field, err = s.Field(dotted); err != nil {
			return nil, err
		}
		if strings.HasPrefix(rest, "[") {
			// A key may hold dots and brackets, as an IPv6 address does.
			if end = strings.Index(rest+".", "]."); end < 0 {
				return nil, fault.Invalid(text, "lacks a ]")
			}
			if f := next.field; f.Shape != Map && (f.Shape != List || len(f.keys) == 0 && len(f.Children) > 0) {
				return nil, fault.Invalid(text, "%s has no entries with keys", dotted)
			}
			next.key, rest = new(rest[1:end]), rest[end+1:]
		}
		selector = append(selector, next)
	}
	return selector, nil
}

// Field is the one at the selector's end.
func (s Selector) Field() *Field { return s[len(s)-1].field }

// Names reports whether given means the entry with key. Its folder may be left out.
func Names(given, key string) bool {
	return strings.EqualFold(given, key) || !strings.Contains(given, "/") && given == path.Base(key)
}

// Keep returns goal with what the selector picks as it is in actual. An entry that
// actual lacks keeps its fields.
func (s Selector) Keep(goal, actual any) any {
	return Edited(goal, func(v reflect.Value) { s.keep(v, reflect.ValueOf(actual)) })
}

func (s Selector) keep(goal, actual reflect.Value) {
	f, key, rest := s[0].field, s[0].key, s[1:]
	want, have := f.Of(goal), f.Of(actual)
	picks := func(other string) bool { return key == nil || Names(*key, other) }
	switch {
	case len(rest) == 0 && key == nil:
		want.Set(Clone(have))
	case len(rest) == 0:
		f.takeEntries(want, have, picks)
	case f.Shape == Block && !IsEmpty(want):
		rest.keep(Deref(want), Deref(have))
	case f.Shape == List:
		matches, _ := f.Pair(have, want)
		for i, match := range matches {
			if match >= 0 && picks(f.keyOf(want.Index(i))) {
				rest.keep(want.Index(i), have.Index(match))
			}
		}
	}
}
