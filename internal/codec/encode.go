package codec

import (
	"encoding"
	"reflect"
	"strconv"
	"time"
)

// Encode gives the body that creates the struct v: what is empty is left out.
func (fs Fields) Encode(v reflect.Value) Object {
	body := Object{}
	for _, f := range fs {
		if value := f.Of(v); f.Sent() && (f.Send || !f.Omits(value)) {
			f.Write(value, body)
		}
	}
	return body
}

// EncodeOnly gives the fields that pick accepts, empty or not.
func (fs Fields) EncodeOnly(v reflect.Value, pick func(*Field) bool) Object {
	body := Object{}
	for _, f := range fs {
		if f.Sent() && pick(f) {
			f.Write(f.Of(v), body)
		}
	}
	return body
}

// EncodeChanges gives the fields in which the struct after differs from before.
func (fs Fields) EncodeChanges(before, after reflect.Value) Object {
	return fs.EncodeOnly(after, func(f *Field) bool { return !f.Same(f.Of(before), f.Of(after)) })
}

// Omits reports whether a create leaves the field's value v out.
func (f *Field) Omits(v reflect.Value) bool {
	if f.format.Omit != nil {
		return f.format.Omit(f, v)
	}
	return f.IsEmpty(v)
}

// Write puts the field's value v into body.
func (f *Field) Write(v reflect.Value, body Object) {
	if f.format.Write != nil && f.format.Write(f, v, body) {
		return
	}
	if f.Null && f.IsEmpty(v) {
		body[f.Wire] = nil
	} else if raw := f.Encode(v); raw != nil {
		body[f.Wire] = raw
	}
}

// Encode gives the wire form of v, which is the field or a part of it. A nil
// pointer counts as its zero value.
func (f *Field) Encode(v reflect.Value) any {
	v = OrZero(v)
	if f.format.Encode != nil {
		if raw, done := f.format.Encode(f, v); done {
			return raw
		}
	}
	switch v.Kind() {
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = f.Encode(v.Index(i))
		}
		return list
	case reflect.Map:
		entries := Object{}
		for key, entry := range v.Seq2() {
			if entry.Kind() != reflect.Pointer || !entry.IsNil() {
				entries[key.String()] = f.Encode(entry)
			}
		}
		return entries
	case reflect.Struct:
		return f.encodeStruct(v)
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return f.encodeBool(v.Bool())
	default:
		return f.encodeNumber(v)
	}
}

func (f *Field) encodeStruct(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	case encoding.TextMarshaler:
		text, _ := value.MarshalText() // the device refuses the empty text of a value that has none
		return string(text)
	}
	return f.Children.Encode(v)
}

func (f *Field) encodeBool(on bool) any {
	switch {
	case f.True == "":
		return on
	case on:
		return f.True
	}
	return f.False
}

func (f *Field) encodeNumber(v reflect.Value) any {
	switch {
	case f.Zero != "" && v.IsZero():
		return f.Zero
	case v.CanFloat():
		return v.Float()
	case v.CanUint() && f.Quoted:
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanUint():
		return v.Uint()
	case !v.CanInt():
		return nil
	}
	count := v.Int()
	if v.Type() == durationType {
		count /= int64(f.Unit)
	}
	if f.Quoted {
		return strconv.FormatInt(count, 10)
	}
	return count
}
