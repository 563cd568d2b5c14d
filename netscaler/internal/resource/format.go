package resource

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
)

// DateLayout is how the appliance writes a moment.
const DateLayout = "Jan 2 15:04:05 2006 GMT"

const (
	enabled  = "ENABLED"
	disabled = "DISABLED"
	anyPort  = math.MaxUint16
)

// format reads the "nitro" tag, whose words netscaler.Kind describes.
var format = &codec.Format{
	Tag: "nitro",
	Words: strings.Fields(`unitfield needs address nounset selects switches drain uses feature
		usual later repeated only if domain listed expression file bind block parent parentkey policies preset rebinds tune switch inargs inpath source coupled`),
	Prepare: prepare, Read: read, Decode: decode, Write: write,
}

func prepare(f *codec.Field) error {
	f.Hidden = f.Hidden || f.Has("bind") || f.Has("block")
	if !f.Bounded && f.Leaf().Kind() != reflect.Float64 {
		f.Bounded, f.High = true, math.MaxUint32
	}
	return nil
}

func read(f *codec.Field, reply codec.Object) (any, error) {
	raw := f.Lookup(reply)
	if raw == nil {
		raw = reply[strings.ToLower(f.Read)] // releases differ on the few keys with a capital
	}
	if raw == nil {
		return nil, nil
	}
	name, _ := reply[f.Word("unitfield")].(string)
	switch text, _ := codec.Text(raw); {
	case f.IsInput(), isUsual(f, text) && nilCanStandForUsual(f):
		return nil, nil
	case name == "":
		return raw, nil
	}
	for _, unit := range timeUnits {
		if strings.EqualFold(unit.name, name) {
			var d time.Duration
			return &d, unit.of(f).Decode(raw, reflect.ValueOf(&d).Elem())
		}
	}
	return nil, fmt.Errorf("unknown unit %.20q", name)
}

func isUsual(f *codec.Field, text string) bool {
	return f.Has("usual") && strings.EqualFold(text, f.Word("usual"))
}

// isUnsendableDefault reports whether v is a default that lies outside the field's
// range, as a listenpriority of 101 does. It is had by not setting the field.
func isUnsendableDefault(f *codec.Field, v reflect.Value) bool {
	return v.CanInt() && isUsual(f, strconv.FormatInt(v.Int(), 10)) && f.CheckNumber(v) != nil
}

// nilCanStandForUsual is false where the engine, to which nil equals zero, would
// then miss a change to zero.
func nilCanStandForUsual(f *codec.Field) bool {
	switch usual := f.Word("usual"); f.Leaf().Kind() {
	case reflect.String:
		return true
	case reflect.Bool:
		return usual == f.False
	default:
		return usual == "0" || f.Low > 0 || strings.HasPrefix(usual, "-")
	}
}

func decode(f *codec.Field, raw any, v reflect.Value) (done bool, err error) {
	text, isText := codec.Text(raw)
	switch d, isDuration := raw.(*time.Duration); {
	case v.Kind() == reflect.Pointer:
		// Releases differ in what they return for a setting that has no value, such as a
		// word in place of a number. That must not fail the plans that leave it alone.
		if value := reflect.New(v.Type().Elem()); f.Decode(raw, value.Elem()) == nil && !clears(f, value.Elem()) {
			v.Set(value)
		}
	case isDuration && v.CanInt():
		v.SetInt(int64(*d))
	case !isText:
		return false, nil
	case v.Kind() == reflect.Slice:
		err = f.Decode([]any{raw}, v)
	case v.Kind() == reflect.Bool:
		v.SetBool(strings.EqualFold(text, cmp.Or(f.True, "true")))
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(ParseDate(text)))
	case v.Kind() == reflect.String && f.Has("switches"):
		v.SetString(StateOf(text))
	case v.Kind() == reflect.String:
		v.SetString(respell(f, text))
	case v.CanInt() && text == "*":
		v.SetInt(anyPort)
	default:
		return false, nil
	}
	return true, err
}

// ParseDate reads a date in another form as none: it is not worth failing every plan for.
func ParseDate(text string) time.Time {
	moment, _ := time.Parse(DateLayout, strings.Join(strings.Fields(text), " "))
	return moment
}

// StateOf reads a state, or infers it from health. What drains counts as disabled.
func StateOf(text string) string {
	if text = strings.ToUpper(text); text == disabled || strings.Contains(text, "OUT OF SERVICE") {
		return disabled
	}
	return enabled
}

func write(f *codec.Field, v reflect.Value, body codec.Object) (done bool) {
	if f.Send && f.Default != "" && v.IsZero() {
		body[f.Wire] = f.Default
		return true
	}
	if v = codec.OrZero(v); isUnsendableDefault(f, v) {
		return true
	}
	if f.Unit == 0 || !v.CanInt() || !f.Has("unitfield") {
		return false
	}
	unit := unitFor(v)
	body[f.Wire], body[f.Word("unitfield")] = unit.of(f).Encode(v), unit.name
	return true
}

type timeUnit struct {
	name   string
	length time.Duration
}

var timeUnits = []timeUnit{{"MIN", time.Minute}, {"SEC", time.Second}, {"MSEC", time.Millisecond}}

// of gives the field as it is when it counts in this unit.
func (u timeUnit) of(f *codec.Field) *codec.Field {
	counted := *f
	counted.Unit = u.length
	return &counted
}

// unitFor picks the largest unit that divides a duration, as the appliance would.
func unitFor(d reflect.Value) (unit timeUnit) {
	for _, unit = range timeUnits {
		if d.Int()%int64(unit.length) == 0 && (d.Int() != 0 || unit.length == time.Second) {
			break
		}
	}
	return unit
}

// clears reports whether value stands for no value, which cannot be sent.
func clears(f *codec.Field, value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String, reflect.Slice:
		return value.Len() == 0
	case reflect.Bool:
		return false
	default:
		return value.IsZero() && f.Low > 0
	}
}

// respell gives addresses and placeholders their one spelling.
func respell(f *codec.Field, text string) string {
	if f.Has("address") {
		text = vendorkit.CanonicalAddress(text)
	}
	if f.Has("domain") && len(text) > 1 {
		text = strings.ToLower(strings.TrimSuffix(text, "."))
	}
	if strings.EqualFold(text, f.Blank) {
		return ""
	}
	return text
}

// check tests one value against its tag.
func check(f *codec.Field, value reflect.Value) error {
	switch text := value.String(); {
	case isUnsendableDefault(f, value):
		return nil
	case f.Unit != 0 && f.Has("unitfield"):
		return unitFor(value).of(f).CheckNumber(value)
	case f.Has("address") && text != "*":
		if parsed, err := netip.ParseAddr(text); err != nil || parsed.Zone() != "" {
			return fmt.Errorf("%q is not an IP address", text)
		}
	case f.Has("source") && withPassword.MatchString(text):
		return errors.New("holds a password, which plans would show; upload it as a systemfile and import local:NAME")
	case f.Has("domain") && !domainName().MatchString(text):
		return fmt.Errorf("%q is not a domain name", text)
	case f.Has("switches") && text != enabled && text != disabled:
		return fmt.Errorf("%q is neither %s nor %s", text, enabled, disabled)
	}
	return f.CheckNumber(value)
}
