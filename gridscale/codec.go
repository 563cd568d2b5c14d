package gridscale

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// document is a JSON object on the wire.
type document = map[string]any

// wireField is how one struct field travels. Its key is its JSON name, unless a
// tag says otherwise:
//
//	wire:"a.b"    read from b within a, and not sent
//	wire:"a"      read and sent as a
//	wire:"-"      neither read nor sent
//	wire:",read"  not sent: it has an endpoint of its own
//	wire:",send"  sent even when empty
//	wire:",null"  null when it is sent empty
type wireField struct {
	name, key        string
	value            reflect.Value
	read, send, null bool
}

func wireFields(v reflect.Value) (fields []wireField) {
	for member, value := range v.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		words := strings.Split(member.Tag.Get("wire"), ",")
		key := cmp.Or(words[0], name)
		switch {
		case member.Anonymous:
			fields = append(fields, wireFields(value)...)
		case member.IsExported() && key != "-":
			class, _, _ := strings.Cut(member.Tag.Get("trueup"), ",")
			fields = append(fields, wireField{
				name: name, key: key, value: value,
				read: class == "readonly" || class == "id" || strings.Contains(key, ".") || slices.Contains(words[1:], "read"),
				send: slices.Contains(words[1:], "send"), null: slices.Contains(words[1:], "null"),
			})
		}
	}
	return fields
}

// lookUp follows a dotted path, and gives nil where it leads nowhere.
func lookUp(object document, path string) (value any) {
	for key := range strings.SplitSeq(path, ".") {
		value = object[key]
		object, _ = value.(document)
	}
	return value
}

func text(object document, path string) string {
	value, _ := lookUp(object, path).(string)
	return value
}

// items gives the objects in the list at path.
func items(object document, path string) (objects []document) {
	list, _ := lookUp(object, path).([]any)
	for _, item := range list {
		if element, ok := item.(document); ok {
			objects = append(objects, element)
		}
	}
	return objects
}

func decode[T any](object document) (decoded T, err error) {
	err = decodeValue(reflect.ValueOf(&decoded).Elem(), object)
	return decoded, err
}

func decodeValue(v reflect.Value, raw any) error {
	if raw == nil {
		return nil
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch raw := raw.(type) {
	case document:
		if v.Kind() == reflect.Struct {
			return decodeStruct(v, raw)
		}
	case []any:
		if v.Kind() == reflect.Slice {
			return decodeList(v, raw)
		}
	case bool:
		return decodeScalar(v, strconv.FormatBool(raw))
	case json.Number:
		return decodeScalar(v, raw.String())
	case string:
		return decodeScalar(v, raw)
	}
	return fmt.Errorf("is not a %s", v.Type())
}

func decodeStruct(v reflect.Value, raw document) error {
	for _, f := range wireFields(v) {
		if err := decodeValue(f.value, lookUp(raw, f.key)); err != nil {
			return fmt.Errorf("%s: %w", f.key, err)
		}
	}
	return nil
}

func decodeList(v reflect.Value, raw []any) error {
	if len(raw) > 0 {
		v.Set(reflect.MakeSlice(v.Type(), len(raw), len(raw)))
	}
	for i, item := range raw {
		if err := decodeValue(v.Index(i), item); err != nil {
			return err
		}
	}
	return nil
}

// decodeScalar works from text, since the API spells some numbers and flags as
// strings, and ports as either.
func decodeScalar(v reflect.Value, raw string) (err error) {
	if raw == "" && v.Kind() != reflect.Slice {
		return nil
	}
	switch target := v.Addr().Interface().(type) {
	case *time.Time:
		*target, err = time.Parse(time.RFC3339, raw)
	case *time.Duration:
		*target, err = time.ParseDuration(raw + "m")
	case *bool:
		*target, err = strconv.ParseBool(raw)
	case *int:
		*target, err = strconv.Atoi(raw)
	default:
		if v.Kind() != reflect.String {
			return fmt.Errorf("is not a %s", v.Type())
		}
		v.SetString(raw)
	}
	return err
}

// encode gives the body that creates object: what is empty is left out.
func encode[T any](object T) document { return encodeStruct(reflect.ValueOf(object)) }

func encodeStruct(v reflect.Value) document {
	body := document{}
	for _, f := range wireFields(v) {
		if !f.read && (f.send || !isEmpty(f.value)) {
			body[f.key] = f.encode()
		}
	}
	return body
}

// encodeOnly gives the fields whose JSON names pick accepts, empty or not.
func encodeOnly[T any](object T, pick func(names ...string) bool) document {
	body := document{}
	for _, f := range wireFields(reflect.ValueOf(object)) {
		if !f.read && pick(f.name) {
			body[f.key] = f.encode()
		}
	}
	return body
}

// encodeChanges gives the fields in which after differs from before.
func encodeChanges[T any](before, after T) document {
	all := func(...string) bool { return true }
	old, body := encodeOnly(before, all), encodeOnly(after, all)
	maps.DeleteFunc(body, func(key string, value any) bool { return reflect.DeepEqual(old[key], value) })
	return body
}

func (f wireField) encode() any {
	switch empty := isEmpty(f.value); {
	case empty && f.null:
		return nil
	case empty && !f.send && f.value.Kind() == reflect.Struct:
		return document{}
	}
	return encodeValue(f.value)
}

func encodeValue(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	case time.Duration:
		return int(value / time.Minute)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return encodeValue(reflect.Zero(v.Type().Elem()))
		}
		return encodeValue(v.Elem())
	case reflect.Struct:
		return encodeStruct(v)
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = encodeValue(v.Index(i))
		}
		return list
	case reflect.String:
		return v.String()
	default:
		return v.Interface()
	}
}

// isEmpty is false for a pointer to false or 0, which are values, and true for
// one to "", which asks for none.
func isEmpty(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		return v.IsNil() || v.Elem().Kind() == reflect.String && v.Elem().IsZero()
	case kind == reflect.Slice:
		return v.Len() == 0
	case kind == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
		return !slices.ContainsFunc(wireFields(v), func(f wireField) bool { return !isEmpty(f.value) })
	}
	return v.IsZero()
}

// valueOf follows a pointer, taking nil for the zero value.
func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
