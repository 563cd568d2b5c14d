package bigip

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Indefinite is the timeout that never ends. A manifest writes it as 4294967295s.
const Indefinite = math.MaxUint32 * time.Second

const none = "none"

var (
	durationType = reflect.TypeFor[time.Duration]()
	timeType     = reflect.TypeFor[time.Time]()
	stringType   = reflect.TypeFor[string]()
)

// meansUnset reports whether text is the device's word for no value. In an
// enumeration the same word is a choice like any other.
func (f *wireField) meansUnset(t reflect.Type, text any) bool {
	return text == none && t == stringType && !f.option.has("verbatim")
}

func (f *wireField) unit() time.Duration {
	if f.option.has("ms") {
		return time.Millisecond
	}
	return time.Second
}

func (f *wireField) decode(raw any, v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer:
		if raw == "" || f.meansUnset(v.Type().Elem(), raw) {
			return nil
		}
		v.Set(reflect.New(v.Type().Elem()))
		return f.decode(raw, v.Elem())
	case reflect.Slice:
		return f.decodeList(raw, v)
	}
	if object, ok := raw.(map[string]any); ok && f.children != nil {
		return f.children.decode(object, v)
	}
	if text, ok := scalarText(raw); !ok || !f.decodeScalar(text, v) {
		return fmt.Errorf("unexpected value %q", fmt.Sprint(raw))
	}
	return nil
}

func scalarText(raw any) (text string, ok bool) {
	switch value := raw.(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case bool:
		return strconv.FormatBool(value), true
	}
	return "", false
}

// decodeList also reads the "{ a b }" and "none" that some versions give for a list.
func (f *wireField) decodeList(raw any, v reflect.Value) error {
	items, isList := raw.([]any)
	if text, isText := raw.(string); isText {
		for word := range strings.FieldsSeq(strings.Trim(text, "{} ")) {
			if word != none {
				items = append(items, word)
			}
		}
	} else if !isList {
		return fmt.Errorf("%q is not a list", fmt.Sprint(raw))
	}
	if len(items) > 0 {
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	}
	for i, item := range items {
		if err := f.decode(item, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f *wireField) decodeScalar(text string, v reflect.Value) (ok bool) {
	switch {
	case v.Kind() == reflect.String:
		if !f.meansUnset(v.Type(), text) {
			v.SetString(text)
		}
		return true
	case v.Kind() == reflect.Bool:
		v.SetBool(text == "enabled" || text == "yes" || text == "true")
		return v.Bool() || text == "disabled" || text == "no" || text == "false"
	case v.Type() == timeType:
		moment, err := time.Parse(time.RFC3339, text)
		if seconds, notNumber := strconv.ParseInt(text, 10, 64); notNumber == nil {
			moment, err = time.Unix(seconds, 0).UTC(), nil
		}
		v.Set(reflect.ValueOf(moment))
		return err == nil
	case v.CanInt():
		number, ok := f.parseNumber(text)
		if v.Type() == durationType && number == math.MaxUint32 {
			number = int64(Indefinite)
		} else if v.Type() == durationType {
			number *= int64(f.unit())
		}
		v.SetInt(number)
		return ok
	}
	return false
}

func (f *wireField) parseNumber(text string) (number int64, ok bool) {
	switch {
	case text == "indefinite":
		return math.MaxUint32, true
	case text == "immediate", f.option.has("zero") && text == f.option["zero"]:
		return 0, true
	case f.option.has("clock"):
		return parseClock(text)
	}
	number, err := strconv.ParseInt(text, 10, 64)
	return number, err == nil
}

// parseClock reads [[[d:]h:]m:]s as seconds.
func parseClock(text string) (seconds int64, ok bool) {
	units, parts := []int64{86400, 3600, 60, 1}, strings.Split(text, ":")
	if len(parts) > len(units) {
		return 0, false
	}
	for i, part := range parts {
		count, err := strconv.ParseUint(part, 10, 32)
		if err != nil {
			return 0, false
		}
		seconds += int64(count) * units[len(units)-len(parts)+i]
	}
	return seconds, true
}

// encode gives nil for a value that is written by leaving it out.
func (f *wireField) encode(v reflect.Value) any {
	switch v = orZero(v); {
	case v.Kind() == reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = f.encode(v.Index(i))
		}
		return items
	case v.Kind() == reflect.Struct:
		return f.children.encode(v)
	case v.Kind() == reflect.Bool:
		return f.encodeBool(v.Bool())
	case v.Kind() == reflect.String:
		return v.String()
	case v.Int() == 0 && f.option.has("zero"):
		return f.option["zero"]
	case v.Type() == durationType:
		return f.encodeDuration(time.Duration(v.Int()))
	}
	return v.Int()
}

func (f *wireField) encodeBool(on bool) any {
	var words [2]any
	switch {
	case f.option.has("flag"):
		words = [2]any{nil, true}
	case f.option.has("yes"):
		words = [2]any{"no", "yes"}
	case f.option.has("true"):
		words = [2]any{"false", "true"}
	default:
		words = [2]any{"disabled", "enabled"}
	}
	if on {
		return words[1]
	}
	return words[0]
}

func (f *wireField) encodeDuration(d time.Duration) any {
	count := int64(d / f.unit())
	switch {
	case f.option.has("clock"):
		return fmt.Sprintf("%d:%d:%d:%d", count/86400, count/3600%24, count/60%60, count%60)
	case d == Indefinite && f.option.has("forever"):
		return "indefinite"
	case d == Indefinite:
		return int64(math.MaxUint32)
	}
	return count
}

// checkNumber refuses what the wire cannot carry, which would never converge.
func (f *wireField) checkNumber(v reflect.Value) error {
	if v = orZero(v); !v.CanInt() || f.class.has("readonly") {
		return nil
	}
	count, limit := v.Int(), int64(math.MaxUint32)
	if v.Type() == durationType {
		switch d := time.Duration(count); {
		case d == Indefinite:
			return nil
		case d%f.unit() != 0:
			return reconcile.Invalid(f.path, "%s is not a multiple of %s", d, f.unit())
		default:
			count, limit = int64(d/f.unit()), limit-1
		}
	}
	if count < 0 || count > limit {
		return reconcile.Invalid(f.path, "%v is out of range", v.Interface())
	}
	return nil
}
