package netscalertest

import (
	"encoding/json"
	"math"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// record holds field values as text, lists joined by listSeparator. In a request,
// "" asks for the default.
type record map[string]string

// row is an object as it goes on the wire.
type row map[string]any

const listSeparator = "\x00"

// operation is a set of calls that take a field.
type operation uint16

const (
	opAdd operation = 1 << iota
	opSet
	opUnset
	opRemove
	opEnable
	opDisable
	opRename
	opRenew
	opLink
	opUnlink
)

type wireType int

const (
	asText   wireType = iota
	asNumber          // returned as a JSON number
	asQuoted          // a number, returned as a string
	asBool
	asList
	asAddress
	asExpression
)

// field describes one field, or in a table several, named with spaces between.
type field struct {
	name     string
	wire     wireType
	ops      operation
	needed   operation // the calls that cannot do without it
	fallback string
	low      int64
	high     int64 // the greatest value, or for text the greatest length
	choices  []string
	ref      *reference
	argument bool // steers a call and is not stored
	selector bool // names what an unset applies to, in place of being reset by it
	secret   bool
	internal bool // is never sent or returned
}

// reference says what a field points at, and what becomes of its holder when
// the target is deleted: by default, the holder goes too.
type reference struct {
	kinds    []string
	literals []string // values that name no object
	missing  code     // replaces the target kind's specific code
	blocks   code     // the target cannot be deleted
	mayBlock code     // the same, under Behavior.RefuseCascades
	loose    bool     // a name that matches nothing is stored as it is
	clears   bool     // the holder only loses the field
}

func text(names string) field { return field{name: names, ops: opAdd | opSet | opUnset} }

func typed(names string, wire wireType) field {
	f := text(names)
	f.wire = wire
	return f
}

func number(names string, low, high int64) field {
	f := typed(names, asNumber)
	f.low, f.high = low, high
	return f
}

func quoted(names string, low, high int64) field {
	f := number(names, low, high)
	f.wire = asQuoted
	return f
}

func counter(names string) field { return quoted(names, 0, math.MaxUint32) }
func port(names string) field    { return number(names, 0, math.MaxUint16) }
func boolean(names string) field { return typed(names, asBool) }
func address(names string) field { return typed(names, asAddress) }
func yesNo(names string) field   { return enum(names, "YES NO") }
func onOff(names string) field   { return enum(names, "ON OFF") }
func toggle(names string) field  { return enum(names, "ENABLED DISABLED") }

func enum(names, choices string) field {
	f := text(names)
	f.choices = strings.Fields(choices)
	return f
}

func pointer(names string, to reference) field {
	f := text(names)
	f.ref = &to
	return f
}

func (f field) or(fallback string) field      { f.fallback = fallback; return f }
func (f field) only(ops operation) field      { f.ops = ops; return f }
func (f field) neededBy(ops operation) field  { f.needed = ops; return f }
func (f field) atMost(length int64) field     { f.high = length; return f }
func (f field) fixed() field                  { return f.only(opAdd) }
func (f field) noUnset() field                { return f.only(opAdd | opSet) }
func (f field) required() field               { return f.neededBy(opAdd) }
func (f field) hidden() field                 { f.secret = true; return f }
func (f field) steers(ops operation) field    { f.ops, f.argument = ops, true; return f }
func (f field) selectsIn(ops operation) field { f.selector = true; return f.steers(ops) }

// decode reads a JSON value as text. Numbers and strings are interchangeable.
func (f *field) decode(raw json.RawMessage) (string, *envelope) {
	var items []json.RawMessage
	if f.wire != asList || json.Unmarshal(raw, &items) != nil {
		items = []json.RawMessage{raw}
	}
	values := make([]string, len(items))
	for i, item := range items {
		if item[0] == '{' || item[0] == '[' {
			return "", invalidValue.with(f.name)
		}
		if json.Unmarshal(item, &values[i]) != nil {
			values[i] = string(item)
		}
	}
	return strings.Join(values, listSeparator), nil
}

// respell checks a value and gives it as the appliance would return it.
func (f *field) respell(value string, b Behavior) (string, *envelope) {
	switch {
	case f.choices != nil && f.wire == asList:
		items := strings.Split(value, listSeparator)
		for i, item := range items {
			var ok bool
			if items[i], ok = choose(f.choices, item); !ok {
				return "", badValue.with(item)
			}
		}
		return strings.Join(items, listSeparator), nil
	case len(f.choices) > 0:
		if choice, ok := choose(f.choices, value); ok {
			return choice, nil
		}
		return "", badValue.with(value)
	case f.wire == asNumber, f.wire == asQuoted:
		return f.respellNumber(value)
	case f.wire == asBool:
		if choice, ok := choose([]string{"true", "false"}, value); ok {
			return choice, nil
		}
		return "", invalidValue.with(f.name)
	case f.wire == asAddress && value != "*":
		parsed, err := netip.ParseAddr(value)
		if err != nil {
			return "", badAddress.with(value)
		}
		if !b.VerbatimIPv6 {
			value = parsed.String()
		}
	case f.wire == asExpression && !balanced(value):
		return "", badExpression.with(value)
	case f.high > 0 && int64(len(value)) > f.high:
		return "", tooLong.with(f.name, strconv.FormatInt(f.high, 10))
	}
	return value, nil
}

func (f *field) respellNumber(value string) (string, *envelope) {
	if value == "*" && (f.high == math.MaxUint16 || strings.HasSuffix(f.name, "port")) {
		return "65535", nil
	}
	n, err := strconv.ParseInt(value, 10, 64)
	switch {
	case err != nil:
		return "", invalidValue.with(f.name)
	case n < f.low:
		return "", tooSmall.with(f.name, strconv.FormatInt(f.low, 10))
	case n > f.high:
		return "", tooLarge.with(f.name, strconv.FormatInt(f.high, 10))
	}
	return strconv.FormatInt(n, 10), nil
}

func (f *field) encode(value string) any {
	switch f.wire {
	case asNumber:
		return json.Number(value)
	case asBool:
		return value == "true"
	case asList:
		return strings.Split(value, listSeparator)
	default:
		return value
	}
}

func choose(choices []string, value string) (string, bool) {
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if i < 0 {
		return "", false
	}
	return choices[i], true
}

// balanced reports whether an expression closes its strings, regular
// expressions (re/…/, with any delimiter) and brackets.
func balanced(expression string) bool {
	var depth int
	var closer byte
	for i := 0; i < len(expression) && depth >= 0; i++ {
		switch c := expression[i]; {
		case closer != 0 && c == '\\':
			i++
		case closer != 0:
			if c == closer {
				closer = 0
			}
		case c == '"' || c == '\'':
			closer = c
		case c == '(':
			depth++
			if rest := expression[i+1:]; len(rest) > 2 && (rest[:2] == "re" || rest[:2] == "xp") && strings.ContainsRune("/#!~%|@$^-`?*&;:=+", rune(rest[2])) {
				closer = rest[2]
				i += 3
			}
		case c == ')':
			depth--
		}
	}
	return depth == 0 && closer == 0
}
