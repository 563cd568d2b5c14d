package resource

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
)

// Body is the body of a write in the making.
type Body struct {
	api.Props
	// Changed says which fields to send. In a create, it says all.
	Changed func(fields ...string) bool
	// Native is the object as it was read, and nil in a create.
	Native api.Props

	// inherits is true of profiles, whose text is cleared with "none".
	inherits bool
	// whole also sends what has not changed.
	whole bool
}

func (r *Resource) newBody(changed func(...string) bool, native api.Props) Body {
	if changed == nil {
		changed = func(...string) bool { return true }
	}
	return Body{Props: api.Props{}, Changed: changed, Native: native, inherits: r.names == profileNames || r.names == persistenceNames}
}

// Creates reports whether the object is new.
func (b Body) Creates() bool { return b.Native == nil }

func (b Body) sends(f *codec.Field, value reflect.Value) bool {
	if b.Creates() {
		return !value.IsZero()
	}
	beside := b.whole || f.Has("with") && b.Changed(f.Word("with"))
	return !isFixed(f) && (b.Changed(f.Path) || beside && !value.IsZero())
}

// put adds the fields of the struct v, other than the metadata.
func (b Body) put(fields codec.Fields, v reflect.Value) {
	for _, f := range fields {
		switch value := f.Of(v); {
		case !f.Sent(), isMetadata(f), slices.ContainsFunc([]string{"custom", "type", "upload", "quorum", "host", "port"}, f.Has):
		case f.Has("monitors"):
			b.putMonitorRule(f, tagged(fields, "quorum"), v)
		case b.Creates() && value.IsZero() && f.Has("initial"):
			b.Props[f.Wire] = f.Word("initial")
		case !b.sends(f, value), hasOwnURLs(f) && !b.Creates():
		default:
			b.putField(f, value)
		}
	}
}

func (b Body) putField(f *codec.Field, value reflect.Value) {
	switch {
	case f.Has("state"):
		PutState(b.Props, value.String())
	case f.Has("variables"):
		b.putVariables(value.Interface().(map[string]*string))
	case f.Has("pair"): // the device heeds only the flag that is sent as true
		b.Props[map[bool]string{true: f.Wire, false: f.Word("pair")}[codec.OrZero(value).Bool()]] = true
	case f.Children != nil && f.IsList():
		entries := make([]api.Props, value.Len())
		for i := range entries {
			entries[i] = newEntry(f, value.Index(i), i)
		}
		b.Props[f.Wire] = entries
	case f.Children != nil:
		b.Props[f.Wire] = b.block(f, codec.OrZero(value))
	default:
		if f.Write(value, b.Props); b.inherits && b.Props[f.Wire] == "" {
			b.Props[f.Wire] = api.None
		}
	}
}

// block gives a nested object. The device may reset what one leaves out, so it goes
// whole, with the properties that we do not model.
func (b Body) block(f *codec.Field, value reflect.Value) api.Props {
	inner := Body{Props: api.Props{}, Changed: b.Changed, inherits: b.inherits, whole: true}
	if !b.Creates() {
		inner.Native = api.Props{}
		maps.Copy(inner.Native, b.Native.Child(f.Wire))
	}
	for name, raw := range inner.Native {
		if !strings.HasSuffix(name, "Reference") && !slices.ContainsFunc(f.Children, func(child *codec.Field) bool { return child.Wire == name }) {
			inner.Props[name] = raw
		}
	}
	inner.put(f.Children, value)
	return inner.Props
}
