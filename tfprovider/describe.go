package tfprovider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/fieldwords"
	"github.com/trueup/trueup/reconcile"
)

func (a *attribute) description() string { return a.Tag.Get("description") }

// describeAttribute adds what the tags say to the vendor's own words.
func describeAttribute(v Vendor, k reconcile.Kind, a *attribute) string {
	texts := []string{cmp.Or(a.description(), v.describe(k.Name(), a.Path)), effectInWords(a)}
	switch fieldform.Of(a.Type) {
	case fieldform.Duration:
		texts = append(texts, "A duration such as 1m30s, or a number of "+fieldform.UnitName(a.Field))
	case fieldform.Bytes:
		texts = append(texts, "In base64")
	}
	if len(a.Values) > 0 {
		texts = append(texts, "Values: "+strings.Join(a.Values, ", "))
	}
	if len(a.References) > 0 {
		texts = append(texts, "Refers to "+strings.Join(a.References, " or "))
	}
	if usual := fieldwords.Default(k, a.Field, func(text string) string { return text }); usual != "" && usual != fieldwords.Unknown {
		texts = append(texts, "Default: "+usual)
	}
	return sentences(texts...)
}

func effectInWords(a *attribute) string {
	switch {
	case a.ID:
		return "Assigned by the device. Give it to pick one of several objects with the same name"
	case a.isReadOnly():
		return "Reported by the device"
	case a.Class == reconcile.CreateOnly:
		return "Used only at creation"
	case a.writeOnly:
		return "Sent at creation, and when trueup.secrets_version changes"
	case a.Class == reconcile.WriteOnly:
		return "Sent at creation and when it changes, and never read back"
	case a.isKey():
		return "Part of the key"
	case a.Class == reconcile.Immutable:
		return "Cannot change in place"
	case a.Class == reconcile.Conditional:
		return "Whether it changes in place depends on the values"
	}
	return "Changes in place"
}

// sentences joins the texts that are not empty, each with a full stop.
func sentences(texts ...string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	for i, text := range texts {
		texts[i] = strings.TrimSuffix(text, ".") + "."
	}
	return strings.Join(texts, " ")
}
