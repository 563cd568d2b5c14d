package resource

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
)

// The fields that identify an object.
const (
	fieldName   = "name"
	fieldKey    = "key"
	fieldUUID   = "object_uuid"
	fieldLabels = "labels"
)

var format = &codec.Format{
	Tag: "wire", Unit: time.Minute,
	Prepare: func(f *codec.Field) error {
		f.Hidden = f.Hidden || f.Path == fieldKey || f.Path == fieldLabels
		f.Output = f.Output || f.Path == fieldUUID
		return nil
	},
	Decode: func(f *codec.Field, raw any, _ reflect.Value) (bool, error) {
		list, _ := raw.([]any)
		if f.Children != nil && slices.ContainsFunc(list, func(element any) bool { return element == nil || element == "" }) {
			return true, errors.New("has an empty element")
		}
		return false, nil
	},
	Write: func(f *codec.Field, v reflect.Value, body codec.Object) bool {
		cleared := v.Kind() == reflect.Struct && f.Children != nil && !f.Send && f.IsEmpty(v)
		if cleared {
			body[f.Wire] = codec.Object{}
		}
		return cleared
	},
}

// FieldsOf describes a struct, or says what is wrong with its tags.
func FieldsOf(object any) (codec.Fields, error) { return format.FieldsOf(reflect.TypeOf(object)) }

// fieldsOf is for a kind that has passed Check, or a part of one.
func fieldsOf(object any) codec.Fields {
	fields, _ := FieldsOf(object)
	return fields
}

// Decode returns object with its fields filled in from a reply.
func Decode[T any](object T, reply codec.Object) (_ T, err error) {
	object = vendorkit.Edited(object, func(v reflect.Value) { err = fieldsOf(object).Decode(reply, v) })
	return object, err
}

// Encode gives the body that creates object.
func Encode(object any) codec.Object { return fieldsOf(object).Encode(reflect.ValueOf(object)) }

// EncodeChanges gives the fields in which after differs from before.
func EncodeChanges(before, after any) codec.Object {
	return fieldsOf(after).EncodeChanges(reflect.ValueOf(before), reflect.ValueOf(after))
}

// get gives the field with that JSON name, or zero if there is none.
func get[V any](object any, name string) (value V) {
	if f := fieldsOf(object).Named(name); f != nil {
		value, _ = reflect.TypeAssert[V](f.Of(reflect.ValueOf(object)))
	}
	return value
}

// with returns object with a new value in the field, if it has that field.
func with[T any](object T, name string, value any) T {
	f := fieldsOf(object).Named(name)
	if f == nil {
		return object
	}
	return vendorkit.Edited(object, func(v reflect.Value) { f.Of(v).Set(reflect.ValueOf(value)) })
}

// Name gives what the panel calls an object.
func Name(object any) string { return get[string](object, fieldName) }

// SecretKeys lists the keys under which an object's secrets travel.
func SecretKeys(fields codec.Fields) (keys []string) {
	for _, f := range fields {
		if f.Secret {
			keys = append(keys, f.Wire)
		}
		keys = append(keys, SecretKeys(f.Children)...)
	}
	return keys
}

// unmodelled names the keys without a field in the elements of lists that are sent whole.
// At the top, replies have too many undocumented keys to tell a setting among them.
func unmodelled(fields codec.Fields, reply codec.Object) (names []string) {
	for _, f := range fields {
		if !f.Sent() || f.Children == nil {
			continue
		}
		for _, element := range append(codec.ObjectsAt(reply, f.Read), codec.ObjectAt(reply, f.Read)) {
			for key, value := range element {
				if value != nil && value != "" && !slices.ContainsFunc(f.Children, func(child *codec.Field) bool { return child.Read == key }) {
					names = append(names, f.Path+"."+key)
				}
			}
			names = append(names, unmodelled(f.Children, element)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
