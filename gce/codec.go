package gce

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// encode gives the wire form of the struct v, without what is left to Google.
func (fs fields) encode(v reflect.Value, project string) doc {
	d := doc{}
	for _, f := range fs {
		value := v.FieldByIndex(f.index)
		zeroCounts := value.Kind() == reflect.Bool || f.Class == reconcile.Key && value.CanInt()
		if f.hidden || f.output || value.IsZero() && !zeroCounts {
			continue
		}
		if encoded := f.encode(value, project); encoded != nil {
			d[f.Name] = encoded
		}
	}
	return d
}

// encode returns nil for an empty text, list or map, which the API leaves out.
func (f *field) encode(v reflect.Value, project string) any {
	switch v = reflect.Indirect(v); {
	case v.Type() == durationType && f.object:
		return doc{"seconds": strconv.FormatInt(v.Int()/int64(time.Second), 10), "nanos": v.Int() % int64(time.Second)}
	case v.Type() == durationType:
		return v.Int() / int64(time.Second)
	case v.Kind() == reflect.Struct:
		return f.children.encode(v, project)
	case v.CanInt() && f.quoted:
		return strconv.FormatInt(v.Int(), 10)
	case v.CanInt():
		return v.Int()
	case v.CanFloat(), v.Kind() == reflect.Bool:
		return v.Interface()
	case v.Len() == 0:
		return nil
	case v.Kind() == reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = f.encode(v.Index(i), project)
		}
		if f.items {
			return doc{"items": list}
		}
		return list
	case v.Kind() == reflect.Map:
		return f.encodeMap(v)
	case f.isRef():
		return Ref(v.String()).url(project)
	}
	return v.String()
}

func (f *field) encodeMap(v reflect.Value) doc {
	entries := doc{}
	for key, value := range v.Seq2() {
		if !value.IsNil() {
			entries[key.String()] = value.Elem().String()
		}
	}
	if !f.items {
		return entries
	}
	items := []any{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		items = append(items, doc{"key": key, "value": entries[key]})
	}
	return doc{"items": items}
}

var errShape = errors.New("has an unexpected type")

// decode fills the struct v from its wire form. An empty text counts as absent.
func (fs fields) decode(d doc, v reflect.Value) error {
	for _, f := range fs {
		value := d[f.Name]
		if f.items {
			value = f.unwrapItems(docAt(d, f.Name))
		}
		if f.hidden || value == nil || value == "" {
			continue
		}
		if err := f.decode(value, v.FieldByIndex(f.index)); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

func (f *field) unwrapItems(wrapper doc) any {
	if f.isList() {
		return wrapper["items"]
	}
	entries := doc{}
	for _, item := range docsAt(wrapper, "items") {
		entries[textAt(item, "key")] = textAt(item, "value")
	}
	return entries
}

func (f *field) decode(value any, v reflect.Value) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch value := value.(type) {
	case doc:
		return f.decodeObject(value, v)
	case []any:
		return f.decodeList(value, v)
	case json.Number:
		return decodeNumber(string(value), v)
	case string:
		return decodeText(value, v)
	case bool:
		if v.Kind() == reflect.Bool {
			v.SetBool(value)
			return nil
		}
	}
	return errShape
}

func (f *field) decodeObject(d doc, v reflect.Value) error {
	switch {
	case v.Type() == durationType:
		seconds, secondsErr := strconv.ParseInt(fmt.Sprint(cmp.Or(d["seconds"], "0")), 10, 64)
		nanos, nanosErr := strconv.ParseInt(fmt.Sprint(cmp.Or(d["nanos"], "0")), 10, 64)
		v.SetInt(seconds*int64(time.Second) + nanos)
		return errors.Join(secondsErr, nanosErr)
	case v.Kind() == reflect.Struct:
		return f.children.decode(d, v)
	case v.Kind() != reflect.Map:
		return errShape
	}
	for key, value := range d {
		entry := reflect.New(v.Type().Elem()).Elem()
		if err := f.decode(value, entry); err != nil {
			return err
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		v.SetMapIndex(reflect.ValueOf(key), entry)
	}
	return nil
}

func (f *field) decodeList(list []any, v reflect.Value) error {
	if v.Kind() != reflect.Slice {
		return errShape
	}
	v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	for i, element := range list {
		if err := f.decode(element, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeText(text string, v reflect.Value) error {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
		return nil
	case v.Type() == timeType:
		moment, err := time.Parse(time.RFC3339, text)
		v.Set(reflect.ValueOf(moment.UTC()))
		return err
	}
	return decodeNumber(text, v)
}

func decodeNumber(text string, v reflect.Value) error {
	switch {
	case v.CanFloat():
		n, err := strconv.ParseFloat(text, 64)
		v.SetFloat(n)
		return err
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, 64)
		if v.Type() == durationType {
			n *= int64(time.Second)
		}
		v.SetInt(n)
		return err
	}
	return errShape
}
