package codec

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Decode fills in the addressable struct v from a reply. What the reply leaves
// out, and null, empty text and the field's placeholder, leave a field as it is.
func (fs Fields) Decode(reply Object, v reflect.Value) error {
	for _, f := range fs {
		if f.Hidden {
			continue
		}
		raw, err := f.read(reply)
		if err == nil {
			err = f.Decode(raw, f.Of(v))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Read, err)
		}
	}
	return nil
}

func (f *Field) read(reply Object) (any, error) {
	if f.format.Read != nil {
		return f.format.Read(f, reply)
	}
	return f.Lookup(reply), nil
}

// Lookup gives the field's value in a reply, or else its default, or else nil.
func (f *Field) Lookup(reply Object) any {
	raw := At(reply, f.Read)
	if f.Default != "" && (raw == nil || raw == "") {
		return f.Default
	}
	return raw
}

// Decode fills in v, which is the field or a part of it, from a value on the wire.
func (f *Field) Decode(raw any, v reflect.Value) error {
	if text, isText := raw.(string); raw == nil || isText && (text == "" || strings.EqualFold(text, f.Blank)) {
		return nil
	}
	if f.format.Decode != nil {
		if done, err := f.format.Decode(f, raw, v); done || err != nil {
			return err
		}
	}
	object, isObject := raw.(Object)
	list, isList := raw.([]any)
	switch {
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.Decode(raw, v.Elem())
	case isList && v.Kind() == reflect.Slice:
		return f.decodeList(list, v)
	case isObject && v.Kind() == reflect.Map:
		return f.decodeMap(object, v)
	case isObject && v.Kind() == reflect.Struct && v.Type() != timeType:
		return f.Children.Decode(object, v)
	}
	text, isScalar := Text(raw)
	if !isScalar {
		return fmt.Errorf("is not a %s", v.Type())
	}
	if err := f.decodeScalar(text, v); err != nil {
		if f.Secret {
			return fmt.Errorf("is not a %s", v.Type())
		}
		return fmt.Errorf("%.80q is not a %s", text, v.Type())
	}
	return nil
}

func (f *Field) decodeList(list []any, v reflect.Value) error {
	if len(list) > 0 {
		v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	}
	for i, element := range list {
		if err := f.Decode(element, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) decodeMap(object Object, v reflect.Value) error {
	for key, raw := range object {
		entry := reflect.New(v.Type().Elem()).Elem()
		if err := f.Decode(raw, entry); err != nil {
			return err
		}
		if raw == "" && entry.Kind() == reflect.Pointer { // an empty entry is still an entry
			entry.Set(reflect.New(entry.Type().Elem()))
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		v.SetMapIndex(reflect.ValueOf(key).Convert(v.Type().Key()), entry)
	}
	return nil
}

var errMismatch = errors.New("does not fit")

// decodeScalar works from text, since vendors spell numbers and bools either way.
func (f *Field) decodeScalar(text string, v reflect.Value) error {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		on, err := f.parseBool(text)
		v.SetBool(on)
		return err
	case v.Type() == timeType:
		moment, err := time.Parse(time.RFC3339, text)
		v.Set(reflect.ValueOf(moment.UTC()))
		return err
	case v.Kind() == reflect.Struct:
		if target, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
			return target.UnmarshalText([]byte(text))
		}
		return errMismatch
	case f.Zero != "" && strings.EqualFold(text, f.Zero):
		v.SetZero()
	default:
		return f.decodeNumber(text, v)
	}
	return nil
}

func (f *Field) parseBool(text string) (bool, error) {
	switch {
	case strings.EqualFold(text, f.True):
		return true, nil
	case strings.EqualFold(text, f.False):
		return false, nil
	}
	switch strings.ToLower(text) {
	case "enabled", "yes", "on":
		return true, nil
	case "disabled", "no", "off":
		return false, nil
	}
	return strconv.ParseBool(text)
}

func (f *Field) decodeNumber(text string, v reflect.Value) error {
	switch {
	case v.Type() == durationType:
		count, err := strconv.ParseInt(text, 10, 64)
		if limit := int64(math.MaxInt64 / f.Unit); count > limit || count < -limit {
			return errMismatch
		}
		v.SetInt(count * int64(f.Unit))
		return err
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
		return err
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(n)
		return err
	case v.CanFloat():
		n, err := strconv.ParseFloat(text, v.Type().Bits())
		v.SetFloat(n)
		return err
	}
	return errMismatch
}

// Text spells a string, number or bool on the wire. ok is false for anything else.
func Text(raw any) (text string, ok bool) {
	switch value := raw.(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	case bool, int, int64, uint64:
		return fmt.Sprint(value), true
	}
	return "", false
}

// At follows a dotted path, and gives nil where it leads nowhere.
func At(object Object, path string) (value any) {
	if value, ok := object[path]; ok || !strings.Contains(path, ".") {
		return value
	}
	for key := range strings.SplitSeq(path, ".") {
		value = object[key]
		object, _ = value.(Object)
	}
	return value
}

// TextAt gives the string, number or bool at path as text, or else "".
func TextAt(object Object, path string) string {
	text, _ := Text(At(object, path))
	return text
}

// ObjectAt gives the object at path, or nil.
func ObjectAt(object Object, path string) Object {
	inner, _ := At(object, path).(Object)
	return inner
}

// ObjectsAt gives the objects in the list at path, skipping whatever else it holds.
func ObjectsAt(object Object, path string) []Object {
	list, _ := At(object, path).([]any)
	objects := make([]Object, 0, len(list))
	for _, element := range list {
		if inner, ok := element.(Object); ok {
			objects = append(objects, inner)
		}
	}
	return objects
}
