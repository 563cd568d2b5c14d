package schema

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
)

// Unknown stands in a default tag for a value that is not known.
const Unknown = "?"

// Default is one case of a field's default tag.
type Default struct {
	// Text is the value as the tag spells it. The case holds if the field named
	// When has one of the values In, or if there is no When.
	Text, When string
	In         []string

	value reflect.Value
	when  *Field
}

// readDefaults comes once all fields are known, since a case can name any of them.
func (p *parser) readDefaults() {
	for _, f := range p.All {
		tag, given := f.Tag.Lookup("default")
		if !given {
			continue
		}
		for _, text := range splitOutsideQuotes(tag, "; ") {
			one, err := p.readDefault(f, text)
			if err != nil {
				p.faults = append(p.faults, fault.Invalid(f.Path, "malformed default %q: %w", tag, err))
				break
			}
			f.Defaults = append(f.Defaults, one)
		}
	}
}

func (p *parser) readDefault(f *Field, text string) (d Default, err error) {
	parts := splitOutsideQuotes(" "+text, " if ")
	if d.Text = strings.TrimSpace(parts[0]); len(parts) > 1 {
		name, values, ok := strings.Cut(parts[1], "=")
		if !ok || len(parts) > 2 {
			return d, errors.New("a condition reads FIELD=VALUE|VALUE")
		}
		if f.Parent != nil {
			d.when = p.byPath[f.Parent.Path+"."+name]
		}
		if d.When, d.In = name, strings.Split(values, "|"); d.when == nil {
			d.when = p.byPath[name]
		}
		if d.when == nil || d.when.Parent != f.Parent && d.when.InList() {
			return d, fmt.Errorf("no field %q for the condition", name)
		}
	}
	if d.Text != Unknown {
		d.value, err = f.parseDefault(d.Text)
	}
	return d, err
}

// InList reports whether the field belongs to the entries of a list or map.
func (f *Field) InList() bool {
	return f.Parent != nil && (f.Parent.Shape != Block || f.Parent.InList())
}

func splitOutsideQuotes(text, separator string) (parts []string) {
	start, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch {
		case quoted && text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case !quoted && i >= start && strings.HasPrefix(text[i:], separator):
			parts, start = append(parts, text[start:i]), i+len(separator)
		}
	}
	return append(parts, text[start:])
}

func (f *Field) parseDefault(text string) (reflect.Value, error) {
	if text == "" {
		return f.none(), nil
	}
	whole := reflect.New(f.Type).Elem()
	target := whole
	if f.pointer {
		whole.Set(reflect.New(f.Type.Elem()))
		target = whole.Elem()
	}
	if strings.HasPrefix(text, `"`) {
		if err := json.Unmarshal([]byte(text), &text); err != nil {
			return whole, err
		}
	}
	if unmarshaler, ok := target.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return whole, unmarshaler.UnmarshalText([]byte(text))
	}
	switch {
	case target.Type() == reflect.TypeFor[time.Duration]():
		duration, err := time.ParseDuration(text)
		target.SetInt(int64(duration))
		return whole, err
	case target.Kind() == reflect.String:
		target.SetString(text)
		return whole, nil
	}
	return whole, json.Unmarshal([]byte(text), target.Addr().Interface())
}

// none is how a caller would say that the field is to hold nothing.
func (f *Field) none() reflect.Value {
	switch {
	case f.Shape == List:
		return reflect.MakeSlice(f.Type, 0, 0)
	case f.Shape == Map:
		return reflect.MakeMap(f.Type)
	case f.Shape == Scalar && f.pointer:
		return reflect.New(f.Type.Elem()).Convert(f.Type)
	}
	return reflect.Zero(f.Type)
}

// defaultIn gives the field's default, where within holds the field and root is the
// whole object. The value is not valid if the default is unknown.
func (f *Field) defaultIn(within, root reflect.Value) reflect.Value {
	for _, d := range f.Defaults {
		if d.when == nil {
			return d.value
		}
		actual := d.when.from(root)
		if d.when.Parent == f.Parent {
			actual = d.when.Of(within)
		}
		// A setting that is left out is at its own default, if it has just one.
		if IsEmpty(actual) && len(d.when.Defaults) == 1 && !d.when.hasCases() && d.when.Defaults[0].value.IsValid() {
			actual = d.when.Defaults[0].value
		}
		if slices.ContainsFunc(d.In, func(text string) bool { return strings.EqualFold(text, Text(actual)) || text == "" && IsEmpty(actual) }) {
			return d.value
		}
	}
	return reflect.Value{}
}

// from finds the field in the whole object. Of a list's field it gives the zero value.
func (f *Field) from(root reflect.Value) reflect.Value {
	switch {
	case f.Parent == nil:
		return f.Of(root)
	case f.InList():
		return reflect.Zero(f.Type)
	}
	return f.Of(Deref(f.Parent.from(root)))
}
