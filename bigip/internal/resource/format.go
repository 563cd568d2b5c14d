package resource

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// Indefinite is the timeout that never ends.
const Indefinite = math.MaxUint32 * time.Second

var (
	durationType = reflect.TypeFor[time.Duration]()
	timeType     = reflect.TypeFor[time.Time]()
	stringType   = reflect.TypeFor[string]()
)

// format is the f5 tag, whose words bigip.Kind documents.
var format = &codec.Format{
	Tag: "f5", True: "enabled", False: "disabled",
	Words: strings.Fields(`to flag pair clock forever verbatim with initial lax named word sub expanded rank type only not
		address domain gateway probe escaped target monitors quorum state health host port upload variables custom`),
	Shorthands: map[string]string{"yes": "bool=yes/no", "true": "bool=true/false", "ms": "unit=1ms"},
	Read:       readField, Decode: decodeValue, Encode: encodeValue,
}

// tagged finds the field that has a word in its tag, or returns nil.
func tagged(fields codec.Fields, word string) *codec.Field {
	if i := slices.IndexFunc(fields, func(f *codec.Field) bool { return f.Has(word) }); i >= 0 {
		return fields[i]
	}
	return nil
}

func isFixed(f *codec.Field) bool { return f.Class == reconcile.Immutable || f.Class == reconcile.Key }

func isMetadata(f *codec.Field) bool { return f.Name == "metadata" && f.Merged }

// namesEntry reports whether f is the name of an entry in a list.
func namesEntry(f *codec.Field) bool {
	return f.Class == reconcile.Key && f.Wire == "name" && f.Path != f.Name
}

// meansUnset reports whether raw is the device's word for no value. In an
// enumeration the same word is a choice like any other.
func meansUnset(f *codec.Field, raw any) bool {
	return raw == api.None && f.Leaf() == stringType && !f.Has("verbatim") && !isMetadata(f)
}

func readField(f *codec.Field, reply codec.Object) (any, error) {
	raw := api.Props(reply)
	switch {
	case f.Class == reconcile.WriteOnly, f.Has("custom"), f.Has("type"):
		return nil, nil
	case isMetadata(f):
		return metadataOf(raw), nil
	case f.Has("variables"):
		return variablesOf(raw), nil
	case f.Has("sub"), f.Has("expanded") && raw[f.Wire] == nil:
		return entriesOf(f, raw), nil
	case f.Has("pair") && (raw[f.Wire] == true || raw[f.Word("pair")] == true):
		return raw[f.Word("pair")] != true, nil
	case f.Has("monitors"), f.Has("quorum"):
		return readMonitorRule(f, raw), nil
	case f.Has("state"), f.Has("health"):
		return readState(f, raw), nil
	case f.Has("host"), f.Has("port"):
		at, ok := address.ParseEndpoint(raw.FullPath())
		if !ok {
			return nil, fmt.Errorf("member %q has no port", raw.FullPath())
		} else if f.Has("port") {
			return at.Port, nil
		}
		return at.Host, nil
	case namesEntry(f):
		return nameOfEntry(f, raw), nil
	}
	return f.Lookup(reply), nil
}

func nameOfEntry(f *codec.Field, raw api.Props) string {
	if f.Has("to") && raw.Text("fullPath") == "" {
		return raw.FullPath()
	}
	return cmp.Or(raw.Text("fullPath"), raw.Text("name"))
}

// readState takes apart session and state, which mix intent with health.
func readState(f *codec.Field, raw api.Props) string {
	state, health := "enabled", raw.Text("state")
	if health == "user-down" {
		state, health = "forced-offline", "down"
	} else if raw.Text("session") == "user-disabled" {
		state = "disabled"
	}
	if f.Has("health") {
		return health
	}
	return state
}

// PutState undoes readState.
func PutState(body api.Props, state string) {
	switch state {
	case "enabled":
		body["session"], body["state"] = "user-enabled", "user-up"
	case "disabled":
		body["session"], body["state"] = "user-disabled", "user-up"
	case "forced-offline":
		body["session"], body["state"] = "user-disabled", "user-down"
	}
}

func decodeValue(f *codec.Field, raw any, v reflect.Value) (done bool, err error) {
	text, isScalar := codec.Text(raw)
	entry, isObject := raw.(codec.Object)
	switch {
	case meansUnset(f, raw):
		return true, nil
	case v.Kind() == reflect.Pointer && f.Has("lax") && isScalar: // a later version may have words that we do not know
		value := reflect.New(v.Type().Elem())
		if f.Decode(raw, value.Elem()) == nil {
			v.Set(value)
		}
		return true, nil
	case v.Kind() == reflect.Slice && isScalar: // some versions give "{ a b }"
		var items []any
		for word := range strings.FieldsSeq(strings.Trim(text, "{} ")) {
			items = append(items, word)
		}
		return true, f.Decode(items, v)
	case v.Kind() == reflect.String && isObject && f.IsList():
		v.SetString(nameOfEntry(f, entry))
		return true, nil
	case v.Type() == timeType:
		seconds, err := strconv.ParseInt(text, 10, 64)
		v.Set(reflect.ValueOf(time.Unix(seconds, 0).UTC()))
		return err == nil, nil
	case v.CanInt() && isScalar && text != f.Zero:
		return decodeNumber(f, text, v), nil
	}
	return false, nil
}

func decodeNumber(f *codec.Field, text string, v reflect.Value) (done bool) {
	switch endless := text == "indefinite" || text == strconv.Itoa(math.MaxUint32); {
	case endless && v.Type() == durationType:
		v.SetInt(int64(Indefinite))
	case endless:
		v.SetInt(math.MaxUint32)
	case text == "immediate":
		v.SetZero()
	case f.Has("clock"):
		seconds, ok := parseClock(text)
		v.SetInt(seconds * int64(time.Second))
		return ok
	default:
		return false
	}
	return true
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

func encodeValue(f *codec.Field, v reflect.Value) (raw any, done bool) {
	switch {
	case v.Kind() == reflect.Bool && f.Has("flag"):
		if v.Bool() {
			return true, true
		}
		return nil, true
	case v.Kind() == reflect.Slice && f.Has("word") && v.Len() == 1 && v.Index(0).String() == f.Word("word"):
		return f.Word("word"), true
	case v.Kind() == reflect.String && f.Has("named"):
		return api.Props{"name": v.String()}, true
	case v.Type() != durationType:
		return nil, false
	case f.Has("clock"):
		s := v.Int() / int64(time.Second)
		return fmt.Sprintf("%d:%d:%d:%d", s/86400, s/3600%24, s/60%60, s%60), true
	case v.Int() == int64(Indefinite) && f.Has("forever"):
		return "indefinite", true
	}
	return int64(math.MaxUint32), v.Int() == int64(Indefinite)
}

// checkValue refuses what the wire cannot carry, which would never converge.
func checkValue(f *codec.Field, v reflect.Value) error {
	switch {
	case v.Kind() == reflect.String && !utf8.ValidString(v.String()):
		return errors.New("is not UTF-8 text")
	case isMetadata(f):
		return checkMetadata(v)
	case f.Has("variables"):
		return checkVariables(v)
	case !v.CanInt(), f.Output, v.Type() == durationType && v.Int() == int64(Indefinite):
		return nil
	}
	count, limit := v.Int(), int64(math.MaxUint32)
	if v.Type() == durationType {
		count, limit = count/int64(f.Unit), limit-1
	} else if f.Has("port") {
		limit = math.MaxUint16
	}
	if v.Int() < 0 || count > limit {
		return fmt.Errorf("%v is out of range", v.Interface())
	}
	return f.CheckNumber(v)
}
