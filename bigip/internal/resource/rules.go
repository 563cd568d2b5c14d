package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// eachText visits the texts of the object v, in fields that have a word in their tag.
func (r *Resource) eachText(v reflect.Value, word string, visit func(f *codec.Field, text reflect.Value)) {
	if r.words[word] {
		r.fields.Walk(v, func(f *codec.Field, value reflect.Value) {
			if f.Has(word) && value.String() != "" {
				visit(f, value)
			}
		})
	}
}

func (r *Resource) canonical(object Object) Object {
	key := object.ObjectID().Key
	object = edited(object, func(v reflect.Value) {
		if r.Collection != Partitions && key != "" && !r.contradicts(v, key) {
			partition, subPath, name := api.SplitPath(key)
			r.fields.Named("partition").Of(v).SetString(partition)
			r.fields.Named("subPath").Of(v).SetString(subPath)
			r.fields.Named("name").Of(v).SetString(name)
		}
		r.fields.Walk(v, func(f *codec.Field, value reflect.Value) {
			if value.Kind() == reflect.String && value.String() != "" {
				value.SetString(r.canonicalText(f, value.String(), api.FolderOf(key)))
			}
		})
		if r.upload != nil && !r.upload.Of(v).IsZero() {
			r.fields.Named("checksum").Of(v).SetString(Checksum(r.upload.Of(v).String()))
		}
	})
	if r.Canonical != nil {
		return r.Canonical(object)
	}
	return object
}

func (r *Resource) canonicalText(f *codec.Field, text, folder string) string {
	switch {
	case meansUnset(f, text) && !isFixed(f) && !f.IsList() && f.Class != reconcile.WriteOnly:
		return ""
	case f.Has("to"):
		return r.qualify(namespace(f.Word("to")), text, folder)
	case f.Has("address"):
		return address.Canonical(text)
	case f.Has("probe"):
		return escapeMonitorText(text)
	case f.Has("target"):
		return canonicalTarget(text)
	}
	return text
}

// contradicts reports whether key, which may come from Name alone, cannot be
// spread over the fields of v that name it.
func (r *Resource) contradicts(v reflect.Value, key string) bool {
	given := "/" + cmp.Or(strings.Trim(r.fields.Named("partition").Of(v).String(), "/"), api.PartitionOf(key)) + "/"
	if subPath := strings.Trim(r.fields.Named("subPath").Of(v).String(), "/"); subPath != "" {
		given += subPath + "/"
	}
	return api.FullPath(api.SplitPath(key)) != key || !strings.HasPrefix(key, given)
}

func (r *Resource) validate(object Object) error {
	v, key := reflect.ValueOf(object), object.ObjectID().Key
	errs := []error{r.checkKey(v, key)}
	r.fields.Walk(v, func(f *codec.Field, value reflect.Value) {
		if err := r.checkField(f, r.typeOf(object), value); err != nil {
			errs = append(errs, reconcile.Invalid(f.Path, "%w", err))
		} else if f.Has("to") && value.String() != "" {
			errs = append(errs, api.CheckReference(f.Path, key, value.String()))
		}
	})
	if r.Validate != nil {
		errs = append(errs, r.Validate(object))
	}
	return errors.Join(errs...)
}

func (r *Resource) checkKey(v reflect.Value, key string) error {
	if r.Collection == Partitions {
		return api.CheckName("name", key)
	}
	switch err := api.CheckPath("name", key); {
	case err != nil:
		return err
	case r.contradicts(v, key):
		return reconcile.Invalid("name", "is a full path that disagrees with partition or subPath")
	case r.Collection == policies && isDraft(key):
		return reconcile.Invalid("name", "is that of a draft; give the path of the published policy")
	}
	return nil
}

func (r *Resource) checkField(f *codec.Field, objectType string, value reflect.Value) error {
	switch text := value.String(); {
	case !appliesTo(f, objectType):
		return fmt.Errorf("does not apply to a monitor of type %s", objectType)
	case f.Has("target"):
		return checkTarget(f, objectType, text)
	case (f.Has("type") || f.Has("state")) && !slices.Contains(f.Values, text): // these are our own, so the device cannot know a newer value
		return fmt.Errorf("%q is not one of %s", text, strings.Join(f.Values, ", "))
	case f.Has("address") && text != "" && r.OnDemand:
		if _, ok := address.ParseNetwork(text); !ok {
			return fmt.Errorf("%q is not an IP address", text)
		}
	}
	return checkValue(f, value)
}

// align takes the device's spelling of a text that means what is desired. No canonical
// form can do this: some versions add backslashes, and others keep them as text.
func (r *Resource) align(p reconcile.Pair[Object]) Object {
	p.New = edited(p.New, func(v reflect.Value) {
		for _, f := range r.fields {
			desired, actual := reflect.Indirect(f.Of(v)), codec.OrZero(f.Of(reflect.ValueOf(p.Old)))
			if desired.Kind() == reflect.String && meansTheSame(f, actual.String(), desired.String()) {
				desired.SetString(actual.String())
			}
		}
	})
	if r.Align != nil {
		return r.Align(p)
	}
	return p.New
}

func meansTheSame(f *codec.Field, actual, desired string) bool {
	return f.Has("probe") && actual == escapeQuestionMarks(desired) ||
		f.Has("escaped") && actual == AddBackslashes(desired) ||
		f.Has("target") && withColon(actual) == withColon(desired) ||
		f.Has("address") && address.Unique(actual) == address.Unique(desired)
}

func (r *Resource) resolve(ctx context.Context, request reconcile.ResolveRequest[Object]) (_ Object, err error) {
	from, key := r.store.Reader(request.Reading), request.Object.ObjectID().Key
	request.Object = edited(request.Object, func(v reflect.Value) {
		err = cmp.Or(
			r.pinAddresses(v, address.Address.AsDeclared, func() (int, error) { return PlannedDomain(ctx, from, api.PartitionOf(key)) }),
			checkQuorums(r.fields, v))
		if r.Collection == VirtualAddresses {
			r.eachText(v, "address", func(_ *codec.Field, text reflect.Value) { planVirtualAddress(from, key, text.String()) })
		}
	})
	if err != nil || r.Resolve == nil {
		return request.Object, err
	}
	return r.Resolve(ctx, request)
}

func (r *Resource) prepare(ctx context.Context, request reconcile.ResolveRequest[Object]) (Object, error) {
	switch key := request.Object.ObjectID().Key; {
	case !r.store.InScope(api.PartitionOf(key)):
		return request.Object, reconcile.Invalid("partition", "the client is limited to %s", strings.Join(r.store.Partitions, ", "))
	case r.store.isBuiltIn(r.names, key):
		return request.Object, reconcile.Invalid("name", "is reserved for a built-in object")
	case r.upload != nil && r.upload.Of(reflect.ValueOf(request.Object)).IsZero():
		return request.Object, reconcile.Invalid(r.upload.Path, "is required to create a file")
	case r.Prepare != nil:
		return r.Prepare(ctx, request)
	}
	return request.Object, nil
}

// effect judges a change of a conditional field.
func (r *Resource) effect(change reconcile.FieldChange[Object]) reconcile.Effect {
	before, after := reflect.ValueOf(change.Old), reflect.ValueOf(change.New)
	switch f := r.fields.Named(change.Difference.Field); {
	case f != nil && f.Has("target"):
		return targetEffect(codec.OrZero(f.Of(before)).String(), codec.OrZero(f.Of(after)).String())
	case r.upload == nil:
		return reconcile.Effect{Risk: reconcile.Downtime, Reason: "it may cut off traffic that passes there"}
	case r.upload.Of(after).IsZero():
		return reconcile.Effect{Impossible: true, Reason: "the content is not given"}
	}
	return reconcile.Effect{}
}
