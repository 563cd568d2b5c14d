package bigiptest

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	none     = "none"
	enabled  = "enabled"
	disabled = "disabled"
	common   = "Common"
)

// field describes one property. An unset one is stored as "" or an empty list.
type field struct {
	initial  any
	parse    func(e *edit, raw any) (any, error)
	show     func(v view, o *object, value any) any
	refersTo string // the namespace of the paths that it holds
	fixed    bool   // create-only
	readOnly bool
	kept     bool // a PUT does not reset it
	required bool
	// refs finds the references in a value that is more than a path.
	refs func(value any) []id

	// These are for a list of entries; see [entryList].
	entries       fields
	entrySpace    string
	subcollection bool
}

func (f field) parseAs(e *edit, name string, raw any) (any, error) {
	value, err := f.parse(e, raw)
	if errors.Is(err, errInvalid) {
		return nil, invalidValue(name, raw)
	}
	return value, err
}

type fields map[string]field

func (f fields) with(more fields) fields {
	all := make(fields, len(f)+len(more))
	maps.Copy(all, f)
	maps.Copy(all, more)
	return all
}

func fixed(f field) field {
	f.fixed = true
	return f
}

func kept(f field) field {
	f.kept = true
	return f
}

func readOnly(initial any) field { return field{initial: initial, readOnly: true} }

func toInt(raw any) (int64, bool) {
	switch v := raw.(type) {
	case float64:
		return int64(v), v == math.Trunc(v) && v >= 0 && v <= math.MaxUint32
	case string:
		n, err := strconv.ParseInt(v, 10, 64)
		return n, err == nil && n >= 0 && n <= math.MaxUint32
	}
	return 0, false
}

func number(initial int64) field { return between(initial, 0, math.MaxUint32) }

func between(initial, low, high int64) field {
	return field{initial: initial, parse: func(_ *edit, raw any) (any, error) {
		if raw == "indefinite" {
			raw = float64(math.MaxUint32)
		}
		if n, ok := toInt(raw); ok && n >= low && n <= high {
			return n, nil
		}
		return nil, errInvalid
	}}
}

// numberOr is a number that may be a word, and so reads back as a string.
func numberOr(initial string, words ...string) field {
	return field{initial: initial, parse: func(_ *edit, raw any) (any, error) {
		if n, ok := toInt(raw); ok && n == 0 && slices.Contains(words, disabled) {
			return disabled, nil
		} else if ok {
			return strconv.FormatInt(n, 10), nil
		}
		if word, _ := raw.(string); slices.Contains(words, word) {
			return word, nil
		}
		return nil, errInvalid
	}}
}

// oneOf is a choice among words; the first is the default.
func oneOf(words ...string) field {
	return field{initial: words[0], parse: func(_ *edit, raw any) (any, error) {
		if truth, ok := raw.(bool); ok {
			raw = strconv.FormatBool(truth)
		}
		if word, _ := raw.(string); slices.Contains(words, word) {
			return word, nil
		}
		return nil, errInvalid
	}}
}

func on() field  { return oneOf(enabled, disabled) }
func off() field { return oneOf(disabled, enabled) }

func flag(initial bool) field {
	return field{initial: initial, parse: func(_ *edit, raw any) (any, error) {
		if _, ok := raw.(bool); !ok {
			return nil, errInvalid
		}
		return raw, nil
	}}
}

// respelled is a string that the device checks or rewrites. "none" clears it.
func respelled(initial string, respell func(e *edit, text string) (string, error)) field {
	return field{initial: initial, parse: func(e *edit, raw any) (any, error) {
		text, ok := raw.(string)
		if !ok {
			return nil, errInvalid
		}
		if text == "" || text == none {
			return "", nil
		}
		return respell(e, text)
	}}
}

func text(initial string) field {
	return respelled(initial, func(_ *edit, text string) (string, error) { return text, nil })
}

func addBackslashes(text string) string {
	return strings.NewReplacer(`{`, `\{`, `}`, `\}`, `?`, `\?`, `"`, `\"`, `\`, `\\`).Replace(text)
}

// secret is stored as a digest, and reads back differently after every write.
func secret() field {
	f := respelled("", func(_ *edit, text string) (string, error) { return encrypt(text), nil })
	f.initial = nil
	f.show = func(_ view, o *object, value any) any { return encrypt(encode(value) + strconv.Itoa(o.generation)) }
	return f
}

func encrypt(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "$M$sm$" + base64.StdEncoding.EncodeToString(sum[:16])
}

func reference(space string) field {
	f := respelled("", func(e *edit, name string) (string, error) { return e.qualify(space, name), nil })
	f.refersTo = space
	return f
}

// listOf is a list of strings. Unless ordered, it is a set.
func listOf(ordered bool, item field) field {
	f := field{initial: []string{}, refersTo: item.refersTo, parse: func(e *edit, raw any) (any, error) {
		items, ok := toList(raw)
		if !ok {
			return nil, errInvalid
		}
		list := []string{}
		for _, raw := range items {
			value, err := item.parse(e, raw)
			if err != nil {
				return nil, err
			}
			if text, _ := value.(string); text != "" {
				list = append(list, text)
			}
		}
		if !ordered {
			slices.Sort(list)
			list = slices.Compact(list)
		}
		return list, nil
	}}
	if !ordered {
		f.show = shuffled[string]
	}
	return f
}

func words() field { return listOf(false, text("")) }

func toList(raw any) ([]any, bool) {
	list, ok := raw.([]any)
	return list, ok || raw == "" || raw == none
}

// toEntries reads a list whose items are objects with a name, or bare names.
func toEntries(raw any) ([]props, error) {
	items, ok := toList(raw)
	if !ok {
		return nil, errInvalid
	}
	entries := make([]props, len(items))
	for i, item := range items {
		entry, ok := item.(map[string]any)
		if !ok {
			entry = props{"name": item}
		}
		if entries[i] = entry; entries[i].text("name") == "" {
			return nil, errInvalid
		}
	}
	return entries, nil
}

// pathsIn gives the paths that a stored value refers to.
func pathsIn(value any) []string {
	switch v := value.(type) {
	case string:
		return []string{v}
	case []string:
		return v
	case []attachment:
		paths := make([]string, len(v))
		for i, a := range v {
			paths[i] = a.Path
		}
		return paths
	}
	return nil
}
