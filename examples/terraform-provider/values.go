package main

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// parts returns a copy of the entries of an object or map; none if it is null or unknown.
func parts(value tftypes.Value) map[string]tftypes.Value {
	var entries map[string]tftypes.Value
	if value.As(&entries) != nil {
		return nil
	}
	return maps.Clone(entries)
}

// decode stores value in to, and leaves zero whatever is null or unknown. fields
// describes the struct that to is, or holds a list of.
func decode(value tftypes.Value, fields []reconcile.Field, to reflect.Value) error {
	if value.IsNull() || !value.IsKnown() {
		return nil
	}
	var errs []error
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return decode(value, fields, to.Elem())
	case reflect.Struct:
		entries := parts(value)
		for _, f := range settable(fields) {
			if err := decode(entries[attributeName(f)], f.Fields, to.FieldByName(f.GoName)); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", attributeName(f), err))
			}
		}
	case reflect.Slice:
		var elements []tftypes.Value
		errs = append(errs, value.As(&elements))
		to.Set(reflect.MakeSlice(to.Type(), len(elements), len(elements)))
		for i, element := range elements {
			errs = append(errs, decode(element, fields, to.Index(i)))
		}
	case reflect.Map:
		to.Set(reflect.MakeMap(to.Type()))
		for key, entry := range parts(value) {
			element := reflect.New(to.Type().Elem()).Elem()
			errs = append(errs, decode(entry, nil, element))
			to.SetMapIndex(reflect.ValueOf(key), element)
		}
	default:
		return decodeScalar(value, to)
	}
	return errors.Join(errs...)
}

func decodeScalar(value tftypes.Value, to reflect.Value) (err error) {
	var text string
	switch {
	case to.Kind() == reflect.Bool:
		var flag bool
		err = value.As(&flag)
		to.SetBool(flag)
	case to.Kind() == reflect.String:
		err = value.As(&text)
		to.SetString(text)
	case to.Type() == reflect.TypeFor[time.Duration]():
		err = value.As(&text)
		duration, parseErr := time.ParseDuration(text)
		to.SetInt(int64(duration))
		err = errors.Join(err, parseErr)
	default:
		var number big.Float
		err = value.As(&number)
		whole, _ := number.Int64() // the schema admits nothing else
		to.SetInt(whole)
	}
	return err
}

// encode undoes decode. A field that is zero becomes null, and so does an
// attribute that has no field.
func encode(from reflect.Value, fields []reconcile.Field, t tftypes.Type) tftypes.Value {
	if from = reflect.Indirect(from); !from.IsValid() {
		return tftypes.NewValue(t, nil)
	}
	entries := map[string]tftypes.Value{}
	switch t := t.(type) {
	case tftypes.Object:
		for name, attributeType := range t.AttributeTypes {
			entries[name] = tftypes.NewValue(attributeType, nil)
		}
		for _, f := range settable(fields) {
			if name, field := attributeName(f), from.FieldByName(f.GoName); !field.IsZero() {
				entries[name] = encode(field, f.Fields, t.AttributeTypes[name])
			}
		}
		return tftypes.NewValue(t, entries)
	case tftypes.Map:
		for key, entry := range from.Seq2() {
			entries[key.String()] = encode(entry, nil, t.ElementType)
		}
		return tftypes.NewValue(t, entries)
	case tftypes.List:
		elements := make([]tftypes.Value, from.Len())
		for i := range elements {
			elements[i] = encode(from.Index(i), fields, t.ElementType)
		}
		return tftypes.NewValue(t, elements)
	}
	switch {
	case from.Kind() == reflect.Bool:
		return tftypes.NewValue(t, from.Bool())
	case from.Kind() == reflect.String:
		return tftypes.NewValue(t, from.String())
	case from.Type() == reflect.TypeFor[time.Duration]():
		return tftypes.NewValue(t, time.Duration(from.Int()).String())
	}
	return tftypes.NewValue(t, from.Int())
}
