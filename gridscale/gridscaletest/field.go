package gridscaletest

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

type class int

const (
	mutable class = iota
	immutable
	writeOnly
	readOnly
	// patchOnly is not in the schema of the create call.
	patchOnly
	// discarded is accepted in any call and has no known effect.
	discarded
)

// field is one key of an object.
type field struct {
	name     string
	valid    validator
	class    class
	required bool
	// initial is the value when none is given, and after it is cleared.
	initial any
	// nullable is cleared by null. clearable is cleared by an empty value, and
	// presumably by null.
	nullable, clearable bool
	// refersTo is the kind whose UUID the field holds, which keeps that object in use.
	refersTo string
}

func (f field) stored() bool { return f.class != writeOnly && f.class != discarded }

// validator says what is wrong with a JSON value.
type validator func(any) error

// applyBody validates the request's keys and copies them into ch.next.
func (c *call) applyBody(ch *change) error {
	strict := c.behavior.ExtraKeys == RefuseExtraKeys
	for _, f := range ch.kind.fields {
		if f.required && ch.creating && c.body[f.name] == nil {
			return invalid("%s is required", f.name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.body)) {
		value := c.body[key]
		f, known := ch.kind.field(key)
		switch {
		case !known && strict:
			return invalid("%s is not a known key", key)
		case !known:
			ch.next[key] = value
		case c.writable(ch, f):
			if err := c.setField(ch, f, value); err != nil {
				return invalid("%s: %v", key, err)
			}
		case strict && !reflect.DeepEqual(ch.next[key], value):
			return invalid("%s cannot be set", key)
		}
	}
	return nil
}

func (c *call) writable(ch *change, f field) bool {
	switch f.class {
	case mutable, discarded:
		return true
	case patchOnly:
		return !ch.creating
	case immutable, writeOnly:
		return ch.creating || (ch.kind.name == kindLoadBalancer && c.behavior.ExtraKeys == ApplyListenAddresses)
	default:
		return false
	}
}

func (c *call) setField(ch *change, f field, value any) error {
	empty := value == "" || reflect.DeepEqual(value, doc{})
	switch {
	case value == nil && f.clearable && c.behavior.IgnoreNull:
		return nil
	case value == nil && (f.nullable || f.clearable), empty && f.clearable:
		value = f.initial
	default:
		if err := f.valid(value); err != nil {
			return err
		}
	}
	if f.stored() {
		ch.next[f.name] = value
	}
	return nil
}

func boolean(v any) error {
	if _, ok := v.(bool); !ok {
		return errors.New("must be true or false")
	}
	return nil
}

func integer(least, most float64) validator {
	return func(v any) error {
		if n, ok := v.(float64); !ok || n != math.Trunc(n) || n < least || n > most {
			return fmt.Errorf("must be an integer from %.0f to %.0f", least, most)
		}
		return nil
	}
}

func atLeast(least float64) validator { return integer(least, math.MaxInt32) }

func oneOf(values ...any) validator {
	return func(v any) error {
		if !slices.Contains(values, v) {
			return fmt.Errorf("must be one of %v", values)
		}
		return nil
	}
}

// textThat accepts the strings that pass ok; what describes them.
func textThat(what string, ok func(string) bool) validator {
	return func(v any) error {
		if s, isText := v.(string); !isText || !ok(s) {
			return errors.New("must be " + what)
		}
		return nil
	}
}

func parses[T any](what string, parse func(string) (T, error)) validator {
	return textThat(what, func(s string) bool {
		_, err := parse(s)
		return err == nil
	})
}

func parseTime(s string) (time.Time, error) { return time.Parse(time.RFC3339, s) }

// parseNetwork reads a CIDR, or an address as a network of one.
func parseNetwork(s string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(s); err == nil {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(s)
}

var (
	anyText    = textThat("a string", func(string) bool { return true })
	someText   = textThat("a string that is not empty", func(s string) bool { return s != "" })
	objectName = textThat("a string of at most 64 characters", func(s string) bool { return utf8.RuneCountInString(s) <= 64 })
	address    = parses("an IP address", netip.ParseAddr)
	cidr       = parses("a CIDR", netip.ParsePrefix)
	network    = parses("an IP address or CIDR", parseNetwork)
	dateTime   = parses("a date and time", parseTime)
	base64Text = parses("base64", base64.StdEncoding.DecodeString)
	port       = integer(1, math.MaxUint16)

	strictLabel = textThat("up to 41 of #, -, digits and lower-case letters", func(s string) bool {
		return len(s) <= 41 && strings.Trim(s, "#-0123456789abcdefghijklmnopqrstuvwxyz") == ""
	})
	publicKey = textThat("one OpenSSH public key with no line break", func(s string) bool {
		algorithm, _, _ := strings.Cut(s, "-")
		return len(strings.Fields(s)) > 1 && slices.Contains([]string{"ssh", "ecdsa", "sk"}, algorithm) && !strings.ContainsAny(s, "\r\n")
	})
)

// portRange accepts 22, "22" and "67:68".
func portRange(v any) error {
	s, ok := v.(string)
	if !ok {
		return port(v)
	}
	for _, end := range strings.SplitN(s, ":", 2) {
		if _, err := strconv.ParseUint(end, 10, 16); err != nil {
			return errors.New("must be a port, or two with a colon between")
		}
	}
	return nil
}

func listOf(item validator) validator {
	return func(v any) error {
		items, ok := v.([]any)
		if !ok {
			return errors.New("must be a list")
		}
		for i, value := range items {
			if err := item(value); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
		}
		return nil
	}
}

// objectOf validates a nested object. Keys that it does not name pass.
func objectOf(fields ...field) validator {
	return func(v any) error {
		values, ok := v.(doc)
		if !ok {
			return errors.New("must be an object")
		}
		for _, f := range fields {
			value, present := values[f.name]
			switch {
			case !present && f.required:
				return fmt.Errorf("%s is required", f.name)
			case value == nil && (f.nullable || !f.required), value == "" && f.clearable:
			default:
				if err := f.valid(value); err != nil {
					return fmt.Errorf("%s: %w", f.name, err)
				}
			}
		}
		return nil
	}
}
