// Package fieldwords puts what is known of kinds and fields into words. The
// command's explain and the generated references both ask here, so they agree.
package fieldwords

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// Difference ends a sentence that starts with "A difference", for a field of the class.
func Difference(class reconcile.Class) string {
	return map[reconcile.Class]string{
		reconcile.Key:         "names another object, or another element of a list",
		reconcile.Mutable:     "is changed in place",
		reconcile.Immutable:   "replaces the object; in an element of a mutable list, it removes and adds that element",
		reconcile.Conditional: "is changed in place, with downtime, by a replace or not at all, depending on the values",
		reconcile.CreateOnly:  "is never seen: the field is an input to creation",
		reconcile.WriteOnly:   "is never seen: the field is sent on create and under `Resend`, a manifest's `lifecycle.resend`",
		reconcile.ReadOnly:    "is never seen: the device reports the field",
	}[class]
}

// Ownership is a sentence, without its full stop, on where the kind's owners are kept.
func Ownership(kind reconcile.Kind) string {
	if kind.ReadOnly() {
		return "It can be referred to, but not declared"
	}
	return map[reconcile.MarkPlace]string{
		reconcile.MarkOnObject: "The object carries its ownership mark",
		reconcile.MarkAtCreate: "The object gets its ownership mark at creation, and that cannot be changed",
		reconcile.MarkInLedger: "Its owners are recorded in the ledger",
		reconcile.MarkNowhere:  "Nobody owns it, and it is never deleted",
	}[kind.Marks()]
}

// The answers of [LeftOut] that a reader needs a legend for.
const (
	Unmanaged = "unmanaged"
	None      = "none"
)

// LeftOut says what a missing value of the kind's field f means. It is empty where
// the question does not arise.
func LeftOut(kind reconcile.Kind, f reconcile.Field) string {
	input := f.Class == reconcile.CreateOnly || f.Class == reconcile.WriteOnly
	switch {
	case f.Class == reconcile.ReadOnly, kind.ReadOnly():
		return ""
	case f.Required && input:
		return "required to create"
	case f.Required:
		return "required"
	case f.Class == reconcile.Key, len(f.Fields) > 0 && f.Type.Kind() == reflect.Struct:
		return ""
	case input:
		return "not sent"
	case f.Contents, f.Always && f.Type.Kind() == reflect.Pointer:
		return None
	case f.Always && f.Type.Kind() == reflect.Bool:
		return "false"
	case f.Always:
		return "empty"
	case f.Assigned:
		return "assigned by the device"
	}
	return Unmanaged
}

// Unknown is the answer of [Default] for a field that is left alone for want of one.
const Unknown = "unknown"

// Default says what the device gives the kind's field f by itself, with quote around
// each value and name. It is empty where the question does not arise.
func Default(kind reconcile.Kind, f reconcile.Field, quote func(string) string) string {
	if LeftOut(kind, f) != Unmanaged || len(f.Defaults) == 0 && len(f.Fields) > 0 && fieldform.Of(f.Type) == fieldform.Block {
		return ""
	}
	tagged := taggedDefault(f, quote)
	inherited := kind.Parent() != "" && f.Path != kind.Parent() && !f.Uninherited
	switch {
	case inherited && tagged == Unknown:
		return "as in " + quote(kind.Parent())
	case inherited:
		return "as in " + quote(kind.Parent()) + ", or else " + tagged
	}
	return tagged
}

func taggedDefault(f reconcile.Field, quote func(string) string) string {
	var cases []string
	for _, d := range f.Defaults {
		value := defaultValue(f, d.Value, quote)
		switch {
		case d.Field != "":
			var values []string
			for _, in := range d.In {
				values = append(values, cmp.Or(quoteUnlessEmpty(in, quote), "not set"))
			}
			cases = append(cases, fmt.Sprintf("%s if %s is %s", value, quote(d.Field), strings.Join(values, " or ")))
		case len(cases) == 0:
			return value
		default:
			return strings.Join(append(cases, "otherwise "+value), "; ")
		}
	}
	if len(cases) == 0 {
		return Unknown
	}
	return strings.Join(append(cases, "otherwise "+Unknown), "; ")
}

func quoteUnlessEmpty(text string, quote func(string) string) string {
	if text == "" {
		return ""
	}
	return quote(text)
}

func defaultValue(f reconcile.Field, value string, quote func(string) string) string {
	switch form := fieldform.Of(f.Type); {
	case value == "?":
		return Unknown
	case value != "":
		return quote(value)
	case form == fieldform.Bool:
		return quote("false")
	case (form == fieldform.Integer || form == fieldform.Number) && f.Type.Kind() != reflect.Pointer:
		return quote("0")
	}
	return None
}
