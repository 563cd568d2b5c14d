package codec

import (
	"fmt"
	"reflect"
	"slices"
	"time"
)

// OrZero follows pointers, and reads nil as pointing at zero.
func OrZero(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		if v.IsNil() {
			v = reflect.Zero(v.Type().Elem())
		} else {
			v = v.Elem()
		}
	}
	return v
}

// ValueOf follows a pointer, and reads nil as pointing at zero.
func ValueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// IsEmpty reports whether the field's value v holds nothing to send. A pointer to
// false or 0 is a value; one to "" asks for none.
func (f *Field) IsEmpty(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		return v.IsNil() || v.Elem().Kind() == reflect.String && v.Elem().IsZero()
	case kind == reflect.Slice, kind == reflect.Map:
		return v.Len() == 0
	case kind == reflect.Struct && f.Children != nil:
		return !slices.ContainsFunc(f.Children, func(child *Field) bool { return !child.Hidden && !child.IsEmpty(child.Of(v)) })
	}
	return v.IsZero()
}

// Same reports whether two values of the field say the same to the device: nil
// equals zero, and what is never sent does not count.
func (f *Field) Same(a, b reflect.Value) bool {
	switch a, b = OrZero(a), OrZero(b); {
	case a.Kind() == reflect.Slice:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !f.Same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case a.Kind() == reflect.Map:
		return a.Len()+b.Len() == 0 || reflect.DeepEqual(a.Interface(), b.Interface())
	case a.Type() == timeType:
		return a.Interface().(time.Time).Equal(b.Interface().(time.Time))
	case a.Kind() == reflect.Struct && f.Children != nil:
		return !slices.ContainsFunc(f.Children, func(child *Field) bool { return child.Sent() && !child.Same(child.Of(a), child.Of(b)) })
	case !a.Comparable():
		return reflect.DeepEqual(a.Interface(), b.Interface())
	}
	return a.Equal(b)
}

// Walk visits every single value that is given in the struct v, through
// pointers, lists and nested structs. A map is one value. The values can be set
// if v can; those behind a pointer or in a list always can.
func (fs Fields) Walk(v reflect.Value, visit func(*Field, reflect.Value)) {
	for _, f := range fs {
		if value := f.Of(v); !value.IsZero() {
			f.walk(value, visit)
		}
	}
}

func (f *Field) walk(v reflect.Value, visit func(*Field, reflect.Value)) {
	switch {
	case v.Kind() == reflect.Pointer:
		if !v.IsNil() {
			f.walk(v.Elem(), visit)
		}
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			f.walk(v.Index(i), visit)
		}
	case f.Children != nil:
		f.Children.Walk(v, visit)
	default:
		visit(f, v)
	}
}

// CheckNumber refuses a single value that is outside the field's range, or not a
// whole count of its unit, since that would never converge.
func (f *Field) CheckNumber(v reflect.Value) error {
	switch v = OrZero(v); {
	case v.Type() == durationType:
		d := time.Duration(v.Int())
		count, whole := int64(d/f.Unit), d%f.Unit == 0
		if f.Bounded && (!whole || count < f.Low || count > f.High) {
			return fmt.Errorf("%s is not a multiple of %s from %s to %s", d, f.Unit, time.Duration(f.Low)*f.Unit, f.longest())
		}
		if !whole {
			return fmt.Errorf("%s is not a multiple of %s", d, f.Unit)
		}
	case !f.Bounded:
	case v.CanInt() && (v.Int() < f.Low || v.Int() > f.High),
		v.CanUint() && (v.Uint() < uint64(max(f.Low, 0)) || v.Uint() > uint64(max(f.High, 0))),
		v.CanFloat() && !(v.Float() >= float64(f.Low) && v.Float() <= float64(f.High)):
		return fmt.Errorf("%v is not from %d to %d", v.Interface(), f.Low, f.High)
	}
	return nil
}

func (f *Field) longest() time.Duration {
	const longestDuration = 1<<63 - 1
	return time.Duration(min(f.High, int64(longestDuration/f.Unit))) * f.Unit
}
