package resource

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

const nameLimit = 64

// CheckName refuses what gridscale does not take as a name.
func CheckName(f *vendorkit.Faults, field, name string) {
	f.When(utf8.RuneCountInString(name) > nameLimit, field, "is longer than %d characters", nameLimit)
	f.When(!utf8.ValidString(name), field, "is not UTF-8")
}

// CheckStruct says why a struct cannot be a kind.
func CheckStruct(object reconcile.Object, parent string) error {
	if reflect.ValueOf(object).Kind() != reflect.Struct {
		return reconcile.Invalid("Object", "must be a struct, not %T", object)
	}
	fields, err := FieldsOf(object)
	if err != nil {
		return err
	}
	is := func(name string, t reflect.Type) bool {
		return fields.Named(name) != nil && fields.Named(name).Type == t
	}
	text := reflect.TypeFor[string]()
	var found vendorkit.Faults
	found.When(!is(fieldUUID, text) || fields.Named(fieldUUID).Class != reconcile.Key, fieldUUID, "must be a string field tagged id")
	found.When(!is(fieldKey, text) || fields.Named(fieldKey).Class != reconcile.Key, fieldKey, "must be a string field tagged key")
	found.When(fields.Named(fieldLabels) != nil && !is(fieldLabels, reflect.TypeFor[map[string]bool]()), fieldLabels, "must be a map[string]bool")
	found.When(parent != "" && (!is(parent, text) || len(fields.Named(parent).References) != 1), "Parent", "must name a string field that refers to one kind")
	return found.Err()
}

// Broken describes a kind whose every use fails with cause.
func Broken(cause error) reconcile.KindSpec[reconcile.Object] {
	return reconcile.KindSpec[reconcile.Object]{
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[reconcile.Object], error) {
			return nil, cause
		},
		Create:   func(context.Context, reconcile.CreateRequest[reconcile.Object]) error { return cause },
		Delete:   func(context.Context, reconcile.DeleteRequest[reconcile.Object]) error { return cause },
		Validate: func(reconcile.Object) error { return cause },
	}
}

func (r Resource[T]) validate(object T) error {
	var found vendorkit.Faults
	CheckName(&found, fieldName, Name(object))
	found.When(r.kind() == recordKind && IsRecord(Name(object)), fieldName, "is reserved for the ledger and the leases")
	for _, label := range slices.Sorted(maps.Keys(labelsOf(object))) {
		_, mark := reconcile.SplitMarkLabels([]string{label})
		found.When(label == "" || !utf8.ValidString(label), fieldLabels, "%q is empty or not UTF-8", label)
		found.When(mark != "", fieldLabels, "%q has the form of an ownership mark", label)
		found.When(isKubernetesLabel(label), fieldLabels, "%q is reserved for gridscale's managed Kubernetes", label)
	}
	fieldsOf(object).Walk(reflect.ValueOf(object), func(f *codec.Field, v reflect.Value) {
		if f.Bounded {
			err := f.CheckNumber(v)
			found.When(err != nil, f.Path, "%w", err)
		}
	})
	if r.Check != nil {
		r.Check(object, &found)
	}
	return found.Err()
}
