package manifest

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// scalar sets the single value v. The Go type alone decides how the text is
// read, so YAML's own guesses (010 as eight, NO as false) never apply.
func (r *reader) scalar(n *yaml.Node, f *field, v reflect.Value) bool {
	n = resolved(n)
	text, ok := r.content(n, f.Path, f.Secret, fieldform.Of(v.Type()))
	return ok && r.set(n, f, f.Secret || r.isIncluded(n), text, v)
}

// isIncluded reports whether the text of n comes from {env: NAME} or {file: PATH}.
func (r *reader) isIncluded(n *yaml.Node) bool {
	return n.Kind != yaml.ScalarNode || r.substituted[n].included
}

// set reads text, which stands at n, into v. A fault does not repeat hidden text.
func (r *reader) set(n *yaml.Node, f *field, hidden bool, text string, v reflect.Value) bool {
	form := fieldform.Of(v.Type())
	if form == fieldform.Bytes && !r.reserve(n, len(text)) {
		return false
	}
	err := setScalar(v, form, text, f.unit)
	switch {
	case err == nil:
		return true
	case form == fieldform.Marshaled && !hidden:
	case hidden:
		err = fmt.Errorf("expected %s", expectation(f, v.Type()))
	default:
		err = fmt.Errorf("expected %s, found %.64q", expectation(f, v.Type()), text)
	}
	r.fail(n, f.Path, err)
	return false
}

// keyAt describes a key of the format itself, such as lifecycle.retain, as a field.
func keyAt(path string) *field { return &field{Field: reconcile.Field{Path: path}} }

// text reads a name, which cannot be empty.
func (r *reader) text(n *yaml.Node, path string) (text string, ok bool) {
	if ok = r.scalar(n, keyAt(path), reflect.ValueOf(&text).Elem()); ok && text == "" {
		r.fail(n, path, errors.New("is empty"))
	}
	return text, text != ""
}

// content returns what n says, or what it includes.
func (r *reader) content(n *yaml.Node, path string, secret bool, form fieldform.Form) (string, bool) {
	text, err := n.Value, error(nil)
	switch {
	case isInclusion(n):
		source := cmp.Or(r.substituted[n].file, r.file)
		text, err = r.include(inclusion{n.Content[0].Value, resolved(n.Content[1]).Value, form == fieldform.Bytes}, source, secret)
	case n.Kind != yaml.ScalarNode:
		r.mismatch(n, path, "a single value, {env: NAME} or {file: PATH}")
		return "", false
	case n.Tag == "!!binary":
		err = n.Decode(&text)
	case !strings.HasPrefix(n.Tag, "!!"), text == "" && n.Tag != "!!str":
		err = errors.New("YAML tags are not supported; text that starts with ! needs quotes")
	}
	if err != nil {
		r.fail(n, path, err)
	}
	return text, err == nil
}

func setScalar(v reflect.Value, form fieldform.Form, text string, unit time.Duration) error {
	trimmed := strings.TrimSpace(text)
	switch {
	case form == fieldform.Text:
		v.SetString(text)
	case form == fieldform.Bytes:
		v.SetBytes([]byte(text))
	case form == fieldform.Marshaled:
		return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case form == fieldform.Duration:
		d, err := parseDuration(trimmed, unit)
		v.SetInt(int64(d))
		return err
	case form == fieldform.Bool:
		on, err := parseBool(trimmed)
		v.SetBool(on)
		return err
	case v.CanInt():
		i, err := strconv.ParseInt(strings.TrimSuffix(trimmed, ".0"), 10, v.Type().Bits())
		v.SetInt(i)
		return err
	case v.CanUint():
		u, err := strconv.ParseUint(strings.TrimSuffix(trimmed, ".0"), 10, v.Type().Bits())
		v.SetUint(u)
		return err
	default:
		f, err := strconv.ParseFloat(trimmed, v.Type().Bits())
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return strconv.ErrRange
		}
		v.SetFloat(f)
		return err
	}
	return nil
}

// parseDuration takes a bare number as so many of unit.
func parseDuration(text string, unit time.Duration) (time.Duration, error) {
	if strings.Trim(text, "+-.0123456789") != "" {
		return time.ParseDuration(text)
	}
	count, err := strconv.ParseFloat(text, 64)
	if math.Abs(count*float64(unit)) >= math.MaxInt64 {
		return 0, strconv.ErrRange
	}
	whole, fraction := math.Modf(count)
	return time.Duration(whole)*unit + time.Duration(math.Round(fraction*float64(unit))), err
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "enabled": // the last as appliances show it
		return true, nil
	case "false", "no", "off", "disabled":
		return false, nil
	}
	return false, strconv.ErrSyntax
}

// expectation says what a value of type t, in the field f, looks like.
func expectation(f *field, t reflect.Type) string {
	switch zero := reflect.Zero(t); fieldform.Of(t) {
	case fieldform.Duration:
		return "a duration such as 60s, or a number of " + fieldform.UnitName(f.Field)
	case fieldform.Bool:
		return "true or false"
	case fieldform.Number:
		return "a number"
	case fieldform.Integer:
		if zero.CanUint() {
			return fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
		}
		if t.Bits() < 64 {
			return fmt.Sprintf("a whole number up to %d", int64(math.MaxInt64)>>(64-t.Bits()))
		}
		return "a whole number"
	default:
		return "a valid " + t.String()
	}
}
