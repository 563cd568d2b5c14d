package tfprovider

import (
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/internal/fieldform"
)

// parts returns a copy of the entries of an object or map; none if it is null or unknown.
func parts(value tftypes.Value) map[string]tftypes.Value {
	var entries map[string]tftypes.Value
	if !isGiven(value) || value.As(&entries) != nil {
		return nil
	}
	return maps.Clone(entries)
}

// elements is parts for a list.
func elements(value tftypes.Value) []tftypes.Value {
	var list []tftypes.Value
	if !isGiven(value) || value.As(&list) != nil {
		return nil
	}
	return slices.Clone(list)
}

// textOf is empty unless value is known text.
func textOf(value tftypes.Value) (text string) {
	if !isGiven(value) || value.As(&text) != nil {
		return ""
	}
	return text
}

func isGiven(value tftypes.Value) bool { return value.IsKnown() && !value.IsNull() }

func null(t tftypes.Type) tftypes.Value    { return tftypes.NewValue(t, nil) }
func unknown(t tftypes.Type) tftypes.Value { return tftypes.NewValue(t, tftypes.UnknownValue) }

// textValue is null for empty text.
func textValue(text string) tftypes.Value {
	if text == "" {
		return null(tftypes.String)
	}
	return tftypes.NewValue(tftypes.String, text)
}

// decode stores an object in the struct to. What is null, unknown or read-only stays zero.
func (as attributes) decode(object tftypes.Value, to reflect.Value) error {
	var errs []error
	entries := parts(object)
	for _, a := range as {
		if value := entries[a.name]; isGiven(value) && !a.isReadOnly() {
			if err := a.decode(value, a.of(to)); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", a.name, err))
			}
		}
	}
	return errors.Join(errs...)
}

func (a *attribute) decode(value tftypes.Value, to reflect.Value) error {
	if !isGiven(value) {
		return nil
	}
	if to.Kind() == reflect.Pointer {
		to.Set(reflect.New(to.Type().Elem()))
		return a.decode(value, to.Elem())
	}
	var errs []error
	switch form := fieldform.Of(to.Type()); form {
	case fieldform.Block:
		return a.children.decode(value, to)
	case fieldform.List:
		list := elements(value)
		to.Set(reflect.MakeSlice(to.Type(), len(list), len(list)))
		for i, element := range list {
			if element.IsNull() {
				errs = append(errs, fmt.Errorf("element %d is null", i))
			}
			errs = append(errs, a.decode(element, to.Index(i)))
		}
	case fieldform.Map:
		to.Set(reflect.MakeMap(to.Type()))
		for key, entry := range parts(value) {
			element := reflect.New(to.Type().Elem()).Elem()
			errs = append(errs, a.decode(entry, element))
			to.SetMapIndex(reflect.ValueOf(key).Convert(to.Type().Key()), element)
		}
	case fieldform.Bool:
		var flag bool
		errs = append(errs, value.As(&flag))
		to.SetBool(flag)
	case fieldform.Integer, fieldform.Number:
		var number big.Float
		errs = append(errs, value.As(&number), decodeNumber(&number, to))
	default:
		if err := a.decodeText(textOf(value), form, to); err != nil && a.Secret {
			return fmt.Errorf("is not valid as %s", form) // err could quote the value
		} else if err != nil {
			return err
		}
	}
	return errors.Join(errs...)
}

func decodeNumber(number *big.Float, to reflect.Value) error {
	if to.CanFloat() {
		value, _ := number.Float64()
		if math.IsInf(value, 0) || to.OverflowFloat(value) {
			return errors.New("the number is out of range")
		}
		to.SetFloat(value)
		return nil
	}
	if !number.IsInt() {
		return errors.New("the number must be whole")
	}
	signed, signedAccuracy := number.Int64()
	unsigned, unsignedAccuracy := number.Uint64()
	switch {
	case to.CanInt() && signedAccuracy == big.Exact && !to.OverflowInt(signed):
		to.SetInt(signed)
	case to.CanUint() && unsignedAccuracy == big.Exact && !to.OverflowUint(unsigned):
		to.SetUint(unsigned)
	default:
		return errors.New("the number is out of range")
	}
	return nil
}

func (a *attribute) decodeText(text string, form fieldform.Form, to reflect.Value) error {
	switch form {
	case fieldform.Marshaled:
		return to.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case fieldform.Bytes:
		data, err := base64.StdEncoding.DecodeString(text)
		to.SetBytes(data)
		return err
	case fieldform.Duration:
		unit := int64(fieldform.Unit(a.Field))
		if count, err := strconv.ParseInt(text, 10, 64); err == nil && count*unit/unit == count {
			to.SetInt(count * unit)
			return nil
		}
		duration, err := time.ParseDuration(text)
		to.SetInt(int64(duration))
		return err
	}
	to.SetString(text)
	return nil
}

// encode undoes decode, read-only attributes included. Whatever else t has is null.
func (as attributes) encode(from reflect.Value, t tftypes.Type) map[string]tftypes.Value {
	entries := map[string]tftypes.Value{}
	for name, entryType := range t.(tftypes.Object).AttributeTypes {
		entries[name] = null(entryType)
	}
	for _, a := range as {
		entries[a.name] = a.encodeField(a.of(from), entries[a.name].Type())
	}
	return entries
}

// encodeField gives null for a zero setting, since that is one which is left out.
func (a *attribute) encodeField(from reflect.Value, t tftypes.Type) tftypes.Value {
	if !from.IsValid() || from.IsZero() && (!a.isReadOnly() || fieldform.Of(a.Type) == fieldform.Marshaled) {
		return null(t)
	}
	return a.encode(from, t)
}

func (a *attribute) encode(from reflect.Value, t tftypes.Type) tftypes.Value {
	if from = bare(from); !from.IsValid() {
		return null(t)
	}
	switch fieldform.Of(from.Type()) {
	case fieldform.Block:
		return tftypes.NewValue(t, a.children.encode(from, t))
	case fieldform.List:
		list := make([]tftypes.Value, from.Len())
		for i := range list {
			list[i] = a.encode(from.Index(i), t.(tftypes.List).ElementType)
		}
		return tftypes.NewValue(t, list)
	case fieldform.Map:
		entries := map[string]tftypes.Value{}
		for key, entry := range from.Seq2() {
			entries[key.String()] = a.encode(entry, t.(tftypes.Map).ElementType)
		}
		return tftypes.NewValue(t, entries)
	case fieldform.Bool:
		return tftypes.NewValue(t, from.Bool())
	case fieldform.Integer, fieldform.Number:
		return encodeNumber(from)
	case fieldform.Duration:
		return tftypes.NewValue(t, time.Duration(from.Int()).String())
	case fieldform.Bytes:
		return tftypes.NewValue(t, base64.StdEncoding.EncodeToString(from.Bytes()))
	case fieldform.Marshaled:
		text, err := editable(from).Addr().Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return null(t)
		}
		return tftypes.NewValue(t, string(text))
	}
	return tftypes.NewValue(t, from.String())
}

// encodeNumber goes through decimal text, so that 0.1 equals the 0.1 of a configuration.
func encodeNumber(from reflect.Value) tftypes.Value {
	const terraformPrecision = 512
	switch {
	case from.CanInt():
		return tftypes.NewValue(tftypes.Number, from.Int())
	case from.CanUint():
		return tftypes.NewValue(tftypes.Number, from.Uint())
	}
	number, _, err := big.ParseFloat(strconv.FormatFloat(from.Float(), 'g', -1, from.Type().Bits()), 10, terraformPrecision, big.ToNearestEven)
	if err != nil {
		return null(tftypes.Number)
	}
	return tftypes.NewValue(tftypes.Number, number)
}

// editable is a shallow copy of v that can be set.
func editable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
