// Package resource lists, creates, updates and deletes any tagged struct through
// NITRO, with its bindings and its mark.
package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

type (
	// Spec is a kind's functions, as the engine takes them.
	Spec = reconcile.KindSpec[reconcile.Object]
	// Found is an object as it was read.
	Found = reconcile.Found[reconcile.Object]
)

// Rules is what a kind's tags cannot say. Only Object is required.
type Rules struct {
	Object reconcile.Object
	// Spec holds the kind's own checks and decisions. Its Delete replaces the usual one.
	Spec
	// Features must be enabled for an object to do anything.
	Features []string
	BuiltIn  func(reconcile.Object) bool
	// OnRead is told of every list and single read.
	OnRead func()
	// Finish completes an object that has been read.
	Finish func(context.Context, Reader, api.Row, reconcile.Object) (reconcile.Object, error)
	// AmendCreate and AmendUpdate add to the usual calls. The first may edit the body.
	AmendCreate func(b *api.Batch, object reconcile.Object, body api.Row)
	AmendUpdate func(*api.Batch, reconcile.UpdateRequest[reconcile.Object], *Update)
}

// Set is the resources of one client, by kind.
type Set struct {
	API    *api.Client
	byKind map[string]*Resource
	// SecretKeys names their secret fields.
	SecretKeys []string
}

// Resource makes a kind of a NITRO resource.
type Resource struct {
	Rules
	*Set
	// kind is the resource's name, and key that of its name field.
	kind, key string
	goType    reflect.Type
	fields    fields
	parts     []part
	// isPolicy is true for a kind that other kinds bind at a priority.
	isPolicy bool
}

// part is a field that NITRO keeps apart from its object. Each method takes whole objects.
type part interface {
	read(ctx context.Context, r Reader, name string, object reflect.Value) error
	write(b *api.Batch, name string, current, desired reflect.Value)
	validate(object reflect.Value, f *Faults)
}

// Define makes the set's kinds. The driver reports a struct that is not fit to be one.
func (s *Set) Define(all []Rules, bulk bool) ([]reconcile.Kind, error) {
	s.byKind = map[string]*Resource{}
	resources, errs := make([]*Resource, len(all)), make([]error, len(all))
	for i, rules := range all {
		resources[i] = &Resource{Rules: rules, Set: s, goType: reflect.TypeOf(rules.Object)}
		if errs[i] = resources[i].describe(); errs[i] == nil {
			s.byKind[resources[i].kind] = resources[i]
		}
	}
	kinds := make([]reconcile.Kind, len(all))
	for i, r := range resources {
		if errs[i] != nil {
			errs[i] = fmt.Errorf("the kind %v: %w", r.goType, errs[i])
		} else {
			kinds[i] = reconcile.NewKindFor(r.Object, r.spec(bulk))
		}
	}
	return kinds, errors.Join(errs...)
}

func (r *Resource) describe() error {
	described, err := format.FieldsOf(r.goType)
	if err != nil {
		return err
	}
	r.kind, r.fields = r.Object.ObjectID().Kind, fields(described)
	key := slices.IndexFunc(r.fields, func(f *codec.Field) bool { return f.Class == reconcile.Key })
	switch {
	case !resourceName.MatchString(r.kind):
		return reconcile.Invalid("", "ObjectID gives the kind %q, which is not the name of a NITRO resource", r.kind)
	case key < 0:
		return reconcile.Invalid("", `no field is tagged trueup:"key"`)
	}
	r.key, r.isPolicy = r.fields[key].Wire, strings.Contains(r.kind, "policy") && r.field("rule") != nil
	for _, f := range r.fields {
		if f.Secret {
			r.SecretKeys = append(r.SecretKeys, f.Wire)
		}
	}
	r.parts, err = r.partsOf(r.fields, r.kind, r.key)
	return err
}

func (r *Resource) field(name string) *codec.Field { return codec.Fields(r.fields).Named(name) }

func (r *Resource) spec(bulk bool) Spec {
	spec := r.Spec
	spec.List, spec.Get, spec.Canonical, spec.Validate = r.list, r.get, r.canonical, r.validate
	create, update := together(r.API, r.creating), together(r.API, r.updating)
	spec.Create, spec.Update = alone(create), alone(update)
	if bulk {
		spec.CreateMany, spec.UpdateMany = create, update
	}
	if spec.Delete == nil {
		spec.Delete = r.delete
	}
	if comment := r.field(commentField); comment == nil || comment.Class != reconcile.Mutable || comment.Leaf().Kind() != reflect.String {
		spec.Marks = reconcile.MarkInLedger
	} else {
		spec.MarkFits = r.markFits
	}
	if state := r.field("state"); state != nil && r.field("graceful") != nil {
		spec.Disabled = func(o reconcile.Object) bool { return state.Of(reflect.ValueOf(o)).String() == disabled }
	}
	if r.isPolicy && spec.UniqueKeys == nil {
		spec.UniqueKeys = func(o reconcile.Object) []string { return []string{SharedName("policy", o.ObjectID().Key)} }
	}
	spec.Uses, spec.MayUse = r.uses, r.mayUse(r.fields)
	return spec
}

func (r *Resource) walk(object reconcile.Object, visit func(*codec.Field, reflect.Value)) {
	codec.Fields(r.fields).Walk(reflect.ValueOf(object), visit)
}

// editable gives a copy of object whose fields can be set.
func editable(object reconcile.Object) reflect.Value {
	v := reflect.New(reflect.TypeOf(object)).Elem()
	v.Set(reflect.ValueOf(object))
	return v
}

func (r *Resource) canonical(object reconcile.Object) reconcile.Object {
	v := editable(object)
	codec.Fields(r.fields).Walk(v, func(f *codec.Field, value reflect.Value) {
		if value.Kind() == reflect.String {
			value.SetString(respell(f, value.String()))
		}
	})
	if object = v.Interface().(reconcile.Object); r.Canonical != nil {
		return r.Canonical(object)
	}
	return object
}

func (r *Resource) validate(object reconcile.Object) error {
	name := object.ObjectID().Key
	found := Faults{CheckName("name", name)}
	found.When(r.hides(name), "name", "is reserved for the client's own use")
	r.walk(object, func(f *codec.Field, value reflect.Value) {
		if f.Sent() && !clears(f, value) {
			err := check(f, value)
			found.When(err != nil, f.Path, "%w", err)
		}
	})
	for _, p := range r.parts {
		p.validate(reflect.ValueOf(object), &found)
	}
	if r.Validate != nil {
		found = append(found, r.Validate(object))
	}
	return errors.Join(found...)
}

// hides picks the names that the client keeps for itself.
func (r *Resource) hides(name string) bool { return r.isPolicy && isStandIn(name) }

// usedKinds gives the kinds in a field's "uses" that the client has.
func (r *Resource) usedKinds(f *codec.Field) []string {
	if !f.Has("uses") {
		return nil
	}
	return slices.DeleteFunc(strings.Split(f.Word("uses"), "|"), func(kind string) bool { return r.byKind[kind] == nil })
}

func (r *Resource) mayUse(fs fields) (kinds []string) {
	for _, f := range fs {
		kinds = slices.Concat(kinds, r.usedKinds(f), r.mayUse(fields(f.Children)))
	}
	return kinds
}

func (r *Resource) uses(object reconcile.Object) (used []reconcile.ID) {
	r.walk(object, func(f *codec.Field, value reflect.Value) {
		for _, kind := range r.usedKinds(f) {
			if value.String() != "" {
				used = append(used, reconcile.ID{Kind: kind, Key: value.String()})
			}
		}
	})
	return used
}

// FeaturesFor lists what must be enabled for object to do anything.
func (s *Set) FeaturesFor(object reconcile.Object) []string {
	r := s.byKind[object.ObjectID().Kind]
	if r == nil {
		return nil
	}
	features := slices.Clone(r.Features)
	for _, f := range r.fields {
		if f.Has("feature") && !f.IsEmpty(f.Of(reflect.ValueOf(object))) {
			features = append(features, f.Word("feature"))
		}
	}
	return features
}

// partsOf finds the bindings among fs, whose parent resource names its objects by key.
func (r *Resource) partsOf(fs fields, parent, key string) (parts []part, err error) {
	for _, f := range fs {
		if !f.Has("bind") {
			continue
		}
		b := binding{Set: r.Set, field: f, child: f.Word("bind"), parent: cmp.Or(f.Word("parent"), parent), key: cmp.Or(f.Word("parentkey"), key)}
		l := &list{binding: b, fields: fields(f.Children)}
		switch {
		case f.Type.Kind() == reflect.String:
			parts = append(parts, single{b})
		case !f.IsList() || !slices.ContainsFunc(f.Children, func(f *codec.Field) bool { return f.Class == reconcile.Key }):
			return nil, reconcile.Invalid(f.Path, "bind needs a string, or a list of structs that have a key")
		case f.Has("policies"):
			parts = append(parts, policyList{l})
		case b.child == "sslcertkey" && f.Has("parent"):
			parts = append(parts, certificateList{l, r.field("servicetype")})
		default:
			parts = append(parts, l)
		}
	}
	// What guards or probes a backend is bound before the backend is.
	slices.SortStableFunc(parts, func(a, b part) int { return rank(a) - rank(b) })
	return parts, nil
}

func rank(p part) int {
	switch p := p.(type) {
	case certificateList:
		return 0
	case policyList:
		return 1
	case *list:
		if p.child == "lbmonitor" {
			return 1
		}
	}
	return 2
}
