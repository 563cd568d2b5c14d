package gce

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// field is the engine's description of a struct field, and what its "gce" tag
// adds about the wire:
//
//	"-"          is not part of the resource's JSON
//	output       is read but never sent
//	setter       changes by a method of its own, so is left out of a patch
//	quoted       an int64, which travels as a string
//	object       a duration that travels as {seconds, nanos}, not as seconds
//	items        a list or map that travels inside {items}
//	pair         identifies an element that has no key, to keep what is not modelled
//	to=a|b       further collections that a Ref can name
//	explicit     a Ref for which a bare name is ambiguous
//	local        a Ref that cannot leave the region, or the global scope
//	within=a:b   the bounds of a number, or of a duration in seconds
type field struct {
	reconcile.Field
	index    []int
	children fields
	ref      refRule

	hidden, output, setter, quoted, object, items, pair bool
	low, high                                           float64
}

type fields []*field

var (
	durationType = reflect.TypeFor[time.Duration]()
	timeType     = reflect.TypeFor[time.Time]()
)

func fieldsOf[T any]() fields {
	described, _ := reconcile.Fields[T]() // the driver reports a malformed tag
	return describe(reflect.TypeFor[T](), described)
}

func describe(t reflect.Type, described []reconcile.Field) fields {
	for t.Kind() != reflect.Struct {
		t = t.Elem()
	}
	all := make(fields, len(described))
	for i, d := range described {
		member, _ := t.FieldByName(d.GoName)
		f := &field{Field: d, index: member.Index, output: d.Class == reconcile.ReadOnly}
		for _, kind := range d.References {
			f.ref.collections = append(f.ref.collections, collectionNamed(kind))
		}
		if f.readTag(member.Tag.Get("gce")); len(d.Fields) > 0 {
			f.children = describe(d.Type, d.Fields)
		}
		all[i] = f
	}
	return all
}

func (f *field) readTag(tag string) {
	flags := map[string]*bool{
		"-": &f.hidden, "output": &f.output, "setter": &f.setter, "quoted": &f.quoted, "object": &f.object,
		"items": &f.items, "pair": &f.pair, "explicit": &f.ref.explicit, "local": &f.ref.local,
	}
	for word := range strings.SplitSeq(tag, ",") {
		switch name, value, _ := strings.Cut(word, "="); {
		case name == "to":
			for collection := range strings.SplitSeq(value, "|") {
				f.ref.collections = append(f.ref.collections, collectionNamed(collection))
			}
		case name == "within":
			low, high, _ := strings.Cut(value, ":")
			f.low, _ = strconv.ParseFloat(low, 64)
			f.high, _ = strconv.ParseFloat(high, 64)
		case flags[name] != nil:
			*flags[name] = true
		}
	}
}

func (fs fields) named(name string) *field {
	for _, f := range fs {
		if f.Name == name {
			return f
		}
	}
	return nil
}

func (f *field) isList() bool { return f.Type.Kind() == reflect.Slice }

func (f *field) isRef() bool { return len(f.ref.collections) > 0 }

// eachValue visits every single value that is given in the struct v.
func (fs fields) eachValue(v reflect.Value, visit func(*field, reflect.Value)) {
	for _, f := range fs {
		if value := v.FieldByIndex(f.index); !value.IsZero() {
			f.eachValue(value, visit)
		}
	}
}

func (f *field) eachValue(v reflect.Value, visit func(*field, reflect.Value)) {
	switch {
	case v.Kind() == reflect.Pointer:
		f.eachValue(v.Elem(), visit)
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			f.eachValue(v.Index(i), visit)
		}
	case f.children != nil:
		f.children.eachValue(v, visit)
	default:
		visit(f, v)
	}
}

// isBlankRef tells the "" that clears a single reference.
func (f *field) isBlankRef(v reflect.Value) bool { return v.String() == "" && !f.isList() }

// respell puts the places, references and floats of the object at self in
// canonical form.
func (fs fields) respell(object reflect.Value, self link, project string) {
	fs.eachValue(object, func(f *field, v reflect.Value) {
		switch {
		case f.Path == "region" && self.scope == global:
			v.SetZero()
		case f.Path == "region", f.Path == "zone":
			v.SetString(lastSegment(v.String()))
		case f.isRef() && !f.isBlankRef(v):
			ref, _ := f.ref.resolve(v.String(), self, project)
			v.SetString(string(ref))
		case v.CanFloat(): // Google keeps 32 bits
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
			v.SetFloat(rounded)
		}
	})
}

// check reports the values that the tags alone rule out.
func (fs fields) check(object reflect.Value, self link, project string) error {
	var errs []error
	fs.eachValue(object, func(f *field, v reflect.Value) {
		var err error
		switch {
		case f.Class == reconcile.ReadOnly:
		case f.Path == "name", f.Path == "region", f.Path == "zone":
			err = checkName(v.String())
		case f.isRef() && !f.isBlankRef(v):
			_, err = f.ref.resolve(v.String(), self, project)
		case v.CanInt(), v.CanFloat():
			errs = append(errs, f.checkNumber(v))
		}
		if err != nil {
			errs = append(errs, reconcile.Invalid(f.Path, "%q %w", v.String(), err))
		}
	})
	return errors.Join(errs...)
}

func (f *field) checkNumber(v reflect.Value) error {
	n, unit := v.Convert(reflect.TypeFor[float64]()).Float(), ""
	if v.Type() == durationType {
		if n, unit = n/float64(time.Second), " seconds"; !f.object && n != math.Trunc(n) {
			return reconcile.Invalid(f.Path, "%v is not a whole number of seconds", v.Interface())
		}
	}
	switch {
	case f.high > 0 && !(n >= f.low && n <= f.high):
		return reconcile.Invalid(f.Path, "%v is not between %v and %v%s", v.Interface(), f.low, f.high, unit)
	case n < 0, math.IsNaN(n), math.IsInf(n, 0):
		return reconcile.Invalid(f.Path, "%v is out of range", v.Interface())
	}
	return nil
}
