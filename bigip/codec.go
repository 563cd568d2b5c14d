package bigip

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// codec maps a struct to and from the wire. It goes by the json and trueup tags,
// and by a comma-separated f5 tag for what the wire does differently:
//
//	name=x    the property is called x
//	custom    the kind reads and writes the field itself
//	to=space  the text is a path, in that namespace
//	yes, true, flag
//	          a bool is "yes" or "no"; "true" or "false"; true or absent.
//	          Otherwise it is "enabled" or "disabled"
//	ms, clock a duration is in milliseconds, or d:h:m:s. Otherwise it is in seconds
//	zero=x    zero is the word x
//	forever   [Indefinite] is a word, not a number
//	verbatim  "none" is text, and does not mean unset
//	with=x    a write-only value is also sent when the field x changes
//	only=a|b  the field belongs to these types of monitor
type codec []*wireField

type wireField struct {
	// path is the engine's dotted name, and wire the property's.
	path, wire    string
	index         int
	class, option tags
	children      codec
}

// tags holds the words of a struct tag, with what follows any "=".
type tags map[string]string

func parseTags(tag string) tags {
	parsed := tags{}
	for word := range strings.SplitSeq(tag, ",") {
		name, value, _ := strings.Cut(word, "=")
		parsed[name] = value
	}
	return parsed
}

func (t tags) has(name string) bool {
	_, ok := t[name]
	return ok
}

func codecFor[T any]() codec { return newCodec(reflect.TypeFor[T](), "") }

func newCodec(t reflect.Type, prefix string) (c codec) {
	for member := range t.Fields() {
		if !member.IsExported() {
			continue
		}
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		f := &wireField{path: prefix + name, index: member.Index[0], class: parseTags(member.Tag.Get("trueup")), option: parseTags(member.Tag.Get("f5"))}
		f.wire = cmp.Or(f.option["name"], name)
		inner := member.Type
		if inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct && inner != timeType {
			f.children = newCodec(inner, f.path+".")
		}
		c = append(c, f)
	}
	return c
}

// walk visits every field of v that has no fields of its own.
func (c codec) walk(v reflect.Value, visit func(*wireField, reflect.Value)) {
	for _, f := range c {
		switch value := v.Field(f.index); {
		case f.children == nil:
			visit(f, value)
		case value.Kind() == reflect.Slice:
			for i := range value.Len() {
				f.children.walk(value.Index(i), visit)
			}
		default:
			f.children.walk(value, visit)
		}
	}
}

// eachReference visits every path that v holds.
func (c codec) eachReference(v reflect.Value, visit func(f *wireField, text reflect.Value)) {
	c.walk(v, func(f *wireField, value reflect.Value) {
		switch value = reflect.Indirect(value); {
		case !f.option.has("to"), !value.IsValid():
		case value.Kind() == reflect.Slice:
			for i := range value.Len() {
				visit(f, value.Index(i))
			}
		case value.String() != "":
			visit(f, value)
		}
	})
}

// decode fills in v, which is a struct, from a reply.
func (c codec) decode(raw props, v reflect.Value) error {
	for _, f := range c {
		value, present := raw[f.wire]
		if !present || value == nil || f.option.has("custom") || f.class.has("writeonly") {
			continue
		}
		if err := f.decode(value, v.Field(f.index)); err != nil {
			return fmt.Errorf("%s: %w", f.wire, err)
		}
	}
	return nil
}

// encode gives the fields of v that hold a value, for a create.
func (c codec) encode(v reflect.Value) props {
	body := props{}
	for _, f := range c {
		if value := v.Field(f.index); f.sent() && !value.IsZero() {
			body.set(f.wire, f.encode(value))
		}
	}
	return body
}

// encodeChanges gives the fields of v that changed, for an update. The device may
// reset what a nested object leaves out, so that goes whole, with the properties
// of native that we do not model.
func (c codec) encodeChanges(v reflect.Value, changed func(...string) bool, native props) props {
	body := props{}
	for _, f := range c {
		value := v.Field(f.index)
		beside := f.option.has("with") && !value.IsZero() && changed(f.option["with"])
		switch {
		case !f.sent(), f.fixed(), !beside && !changed(f.path):
		case value.Kind() == reflect.Struct:
			whole := f.children.unmodelled(native.child(f.wire))
			for _, child := range f.children {
				if inner := value.Field(child.index); child.sent() && !child.fixed() && (!inner.IsZero() || changed(child.path)) {
					whole.set(child.wire, child.encode(inner))
				}
			}
			body[f.wire] = whole
		default:
			body.set(f.wire, f.encode(value))
		}
	}
	return body
}

// unmodelled gives the properties of raw that c has no field for, without links.
func (c codec) unmodelled(raw props) props {
	others := props{}
	for name, value := range raw {
		if !strings.HasSuffix(name, "Reference") && !slices.ContainsFunc(c, func(f *wireField) bool { return f.wire == name }) {
			others[name] = value
		}
	}
	return others
}

func (f *wireField) sent() bool { return !f.option.has("custom") && !f.class.has("readonly") }

func (f *wireField) fixed() bool { return f.class.has("immutable") || f.class.has("key") }

func (p props) set(name string, value any) {
	if value != nil {
		p[name] = value
	}
}

// changedBetween compares two elements of a list, in the manner of
// [reconcile.UpdateRequest.Changed].
func (c codec) changedBetween(from, to reflect.Value) func(...string) bool {
	return func(paths ...string) bool {
		return slices.ContainsFunc(c, func(f *wireField) bool {
			return slices.Contains(paths, f.path) && !f.same(from.Field(f.index), to.Field(f.index))
		})
	}
}

func (f *wireField) same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return orZero(a).Equal(orZero(b))
	case reflect.Slice, reflect.Map:
		return a.Len()+b.Len() == 0 || reflect.DeepEqual(a.Interface(), b.Interface())
	case reflect.Struct:
		return !slices.ContainsFunc(f.children, func(child *wireField) bool {
			return child.sent() && !child.same(a.Field(child.index), b.Field(child.index))
		})
	}
	return a.Equal(b)
}

// orZero follows a pointer, and reads nil as pointing at zero.
func orZero(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return reflect.Zero(v.Type().Elem())
	}
	return reflect.Indirect(v)
}

func valueOr[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
