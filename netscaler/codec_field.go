package netscaler

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const dateLayout = "Jan 2 15:04:05 2006 GMT"

// wireField is how one struct field goes on the wire. Its "nitro" tag is "-"
// for a field that the kind handles itself, or else a list of these:
//
//	name=x       NITRO calls it x, not by its JSON name
//	read=x       and returns it as x
//	bool=ON/OFF  the spelling of true and false
//	unit=1m      a duration counts in this unit, not in seconds
//	unitfield=x  or in the unit that the field x names
//	range=1-9    the values it takes; zero, if outside, is written as an unset
//	default=x    what it is when a reply leaves it out
//	blank=x      the placeholder that stands for no value
//	needs=x      an update of it must repeat the field x
//	address      an IP address
//	nounset      the unset action does not take it
//	selects      every update and delete must repeat it
//	switches     a state, which the enable and disable actions change
//	drain        an argument of the disable action
type wireField struct {
	reconcile.Field
	index                                      int
	wire, read                                 string
	yes, no                                    string
	unit                                       time.Duration
	unitField, fallback, blank, needs          string
	low, high                                  int64
	address, noUnset, selects, switches, drain bool
}

func newWireField(described reconcile.Field, index int, tag string) (*wireField, error) {
	f := &wireField{Field: described, index: index, wire: described.Name, high: math.MaxUint32}
	if plain(reflect.Zero(f.Type)).Type() == reflect.TypeFor[time.Duration]() {
		f.unit = time.Second
	}
	texts := map[string]*string{"name": &f.wire, "read": &f.read, "unitfield": &f.unitField, "default": &f.fallback, "blank": &f.blank, "needs": &f.needs}
	flags := map[string]*bool{"address": &f.address, "nounset": &f.noUnset, "selects": &f.selects, "switches": &f.switches, "drain": &f.drain}
	for option := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		var err error
		switch word, value, _ := strings.Cut(option, "="); {
		case texts[word] != nil:
			*texts[word] = value
		case flags[word] != nil:
			*flags[word] = true
		case word == "bool":
			f.yes, f.no, _ = strings.Cut(value, "/")
		case word == "unit":
			f.unit, err = time.ParseDuration(value)
		case word == "range":
			_, err = fmt.Sscanf(value, "%d-%d", &f.low, &f.high)
		default:
			err = fmt.Errorf("unknown word %q", word)
		}
		if err != nil {
			return f, reconcile.Invalid(f.Name, "malformed tag %q: %w", tag, err)
		}
	}
	f.read = cmp.Or(f.read, f.wire)
	return f, nil
}

func (f *wireField) isInput() bool {
	return f.Class == reconcile.WriteOnly || f.Class == reconcile.CreateOnly
}

// clears reports whether value stands for no value, which cannot be sent.
func (f *wireField) clears(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Slice:
		return value.Len() == 0
	case reflect.Bool:
		return false
	default:
		return value.IsZero() && f.low > 0
	}
}

// given reports whether the struct field holds something to send.
func (f *wireField) given(field reflect.Value) bool {
	return !field.IsZero() && !f.clears(reflect.Indirect(field))
}

func (f *wireField) respell(text string) string {
	if f.address {
		if parsed, err := netip.ParseAddr(text); err == nil {
			text = parsed.String()
		}
	}
	if strings.EqualFold(text, f.blank) {
		return ""
	}
	return text
}

func (f *wireField) encode(r row, value reflect.Value) {
	switch {
	case f.unit != 0:
		unit := f.unitFor(time.Duration(value.Int()))
		if r[f.wire] = value.Int() / int64(unit.length); f.unitField != "" {
			r[f.unitField] = unit.name
		}
	case f.yes != "" && value.Bool():
		r[f.wire] = f.yes
	case f.yes != "":
		r[f.wire] = f.no
	case value.Kind() == reflect.String:
		r[f.wire] = value.String()
	default:
		r[f.wire] = value.Interface()
	}
}

func (f *wireField) decode(r row, field reflect.Value) error {
	if items, isList := r[f.read].([]any); isList && field.Kind() == reflect.Slice {
		for _, item := range items {
			field.Set(reflect.Append(field, reflect.ValueOf(fmt.Sprint(item))))
		}
		return nil
	}
	text := f.respell(cmp.Or(r.text(f.read), f.fallback))
	if text == "" {
		return nil
	}
	value := reflect.New(plain(field).Type()).Elem()
	switch value.Kind() {
	case reflect.Slice:
		value.Set(reflect.ValueOf([]string{text}))
	case reflect.Bool:
		value.SetBool(strings.EqualFold(text, cmp.Or(f.yes, "true")))
	case reflect.Struct:
		// A date in another form reads as none: it is not worth failing every plan for.
		moment, _ := time.Parse(dateLayout, strings.Join(strings.Fields(text), " "))
		value.Set(reflect.ValueOf(moment))
	case reflect.String:
		if f.switches {
			text = string(stateOf(text))
		}
		value.SetString(text)
	default:
		number, err := f.parseNumber(r, text)
		if value.SetInt(number); err != nil || f.clears(value) {
			return err
		}
	}
	if field.Kind() == reflect.Pointer {
		value = value.Addr()
	}
	field.Set(value)
	return nil
}

func (f *wireField) parseNumber(r row, text string) (int64, error) {
	if text == "*" {
		return AnyPort, nil
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || f.unit == 0 {
		return number, err
	}
	name := r.text(f.unitField)
	if name == "" {
		return number * int64(f.unit), nil
	}
	for _, unit := range timeUnits() {
		if strings.EqualFold(unit.name, name) {
			return number * int64(unit.length), nil
		}
	}
	return 0, fmt.Errorf("unknown unit %q", name)
}

type timeUnit struct {
	name   string
	length time.Duration
}

func timeUnits() []timeUnit {
	return []timeUnit{{"MIN", time.Minute}, {"SEC", time.Second}, {"MSEC", time.Millisecond}}
}

// unitFor picks the largest unit that divides d, as the appliance would.
func (f *wireField) unitFor(d time.Duration) timeUnit {
	if f.unitField == "" || d == 0 {
		return timeUnit{"SEC", f.unit}
	}
	var unit timeUnit
	for _, unit = range timeUnits() {
		if d%unit.length == 0 {
			break
		}
	}
	return unit
}

func (f *wireField) check(value reflect.Value) error {
	switch {
	case f.unit != 0:
		d := time.Duration(value.Int())
		unit := f.unitFor(d).length
		if count := int64(d / unit); d%unit != 0 || count < f.low || count > f.high {
			return fmt.Errorf("%s is not a multiple of %s from %s to %s", d, unit, time.Duration(f.low)*unit, time.Duration(f.high)*unit)
		}
	case value.CanInt():
		if value.Int() < f.low || value.Int() > f.high {
			return fmt.Errorf("%d is not from %d to %d", value.Int(), f.low, f.high)
		}
	case f.address && value.String() != "*":
		if parsed, err := netip.ParseAddr(value.String()); err != nil || parsed.Zone() != "" {
			return fmt.Errorf("%q is not an IP address", value.String())
		}
	case f.switches:
		if state := State(value.String()); state != Enabled && state != Disabled {
			return fmt.Errorf("%q is neither %s nor %s", state, Enabled, Disabled)
		}
	}
	return nil
}
