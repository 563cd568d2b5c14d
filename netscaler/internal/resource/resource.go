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
	"sync"
	"sync/atomic"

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
	// Reserved names can be referred to without an object, and no object can have one.
	Reserved []string
	// Settings objects exist without being created, and have no owner.
	Settings bool
	BuiltIn  func(reconcile.Object) bool
	Calls
	// Views lists the bindings in its replies that only show another from its other end.
	// If it has any, an export names the rest that the struct does not hold.
	Views []string
	// Cascades is true if a delete would take what is bound to the object along, and so looks first.
	Cascades bool
	// OnRead is told of every list and single read.
	OnRead func()
	// Finish completes an object that has been read.
	Finish func(context.Context, Reader, api.Row, reconcile.Object) (reconcile.Object, error)
	// AmendCreate and AmendUpdate add to the usual calls. The first may edit the body.
	AmendCreate func(b *api.Batch, object reconcile.Object, body api.Row)
	AmendUpdate func(*api.Batch, reconcile.UpdateRequest[reconcile.Object], *Update)
}

// Calls says where a resource departs from the usual calls. netscaler.Kind describes each.
type Calls struct {
	CreatedBy, DeletedBy, AppliedBy, SwitchedBy, Routing string
	Reloads, Unlisted, Renames, HasStats                 bool
}

// Resource makes a kind of a NITRO resource.
type Resource struct {
	Rules
	*Set
	// kind is the resource's name, and key that of its name field.
	kind, key string
	goType    reflect.Type
	// described reads the tags into the fields below, once.
	described func() error
	fields    fields
	parts     []part
	// isPolicy is true for a kind that other kinds bind at a priority.
	isPolicy bool
	// named is true if a valid name is the whole key, and reads one object.
	named bool
	// declared holds the keys that have been declared, if the kind is Unlisted.
	declared   sync.Map
	isDeclared atomic.Bool
}

func (r *Resource) describe() error {
	described, err := format.FieldsOf(r.goType)
	if err != nil {
		return err
	}
	r.fields = fields(described)
	key := slices.IndexFunc(r.fields, func(f *codec.Field) bool { return f.Class == reconcile.Key })
	switch {
	case !resourceName.MatchString(r.kind):
		return reconcile.Invalid("", "ObjectID gives the kind %q, which is not the name of a NITRO resource", r.kind)
	case key < 0 && !r.Settings:
		return reconcile.Invalid("", `no field is tagged trueup:"key"`)
	case key >= 0:
		first := r.fields[key]
		r.key = first.Wire
		r.named = first.Type.Kind() == reflect.String && !first.Has("listed") && !r.isBinding() && r.Routing == "" &&
			!slices.ContainsFunc(r.fields[key+1:], func(f *codec.Field) bool { return f.Class == reconcile.Key })
	}
	r.isPolicy = strings.Contains(r.kind, "policy") && r.field("rule") != nil
	r.parts, err = r.partsOf(r.fields, r.kind, r.key)
	return err
}

// isBinding is true for a binding that is an object of its own, as a global one is.
func (r *Resource) isBinding() bool { return strings.HasSuffix(r.kind, "_binding") }

func (r *Resource) field(name string) *codec.Field { return codec.Fields(r.fields).Named(name) }

func (r *Resource) spec(bulk bool) Spec {
	spec := r.Spec
	spec.List, spec.Canonical, spec.Validate, spec.Align, spec.Prepare = r.list, r.canonical, r.validate, r.align, r.prepare
	if r.named {
		spec.Get = r.get
	}
	create, update := together(r.API, r.creating), together(r.API, r.updating)
	if r.Routing != "" {
		spec.List, update = r.listRouting, together(r.API, r.updatingRouting)
	}
	spec.Create, spec.Update = alone(create), alone(update)
	if bulk {
		spec.CreateMany, spec.UpdateMany = create, update
	}
	if spec.Delete == nil {
		if spec.Delete = alone(r.deleteMany); bulk {
			spec.DeleteMany = r.deleteMany
		}
	}
	switch {
	case r.Settings:
		spec.Marks = reconcile.MarkNowhere
	case r.marksComment():
		spec.MarkFits = r.markFits
	default:
		spec.Marks = reconcile.MarkInLedger
	}
	if spec.Serving == nil && r.field("ipv46") != nil && r.field("port") != nil {
		spec.Serving = r.listening
	}
	if r.Renames {
		spec.Rename = r.rename
	}
	if r.HasStats && spec.Stats == nil {
		spec.Stats = r.stats
	}
	if state := r.field("state"); state != nil && (r.field("graceful") != nil || r.field("servicetype") != nil) {
		spec.Disabled = func(o reconcile.Object) bool { return state.Of(reflect.ValueOf(o)).String() == disabled }
	}
	if r.isPolicy && spec.UniqueKeys == nil {
		spec.UniqueKeys = func(o reconcile.Object) []string { return []string{SharedName("policy", o.ObjectID().Key)} }
	}
	if r.isBinding() && r.field("type") != nil && r.field("priority") != nil && spec.UniqueKeys == nil {
		spec.UniqueKeys = r.priorityKeys
	}
	if r.kind == api.FileResource {
		files{r}.serve(&spec)
	}
	if r.Unlisted {
		spec.List = r.listKnown(spec.Get)
	}
	if r.named && !r.Unlisted && !r.Settings {
		spec.ListOwned = fromPrimary(r.API, r.listOwned, func(q reconcile.ListOwnedRequest) *reconcile.Reading { return q.Reading })
	}
	spec.List = fromPrimary(r.API, spec.List, func(q reconcile.ListRequest) *reconcile.Reading { return q.Reading })
	spec.Get = fromPrimary(r.API, spec.Get, func(q reconcile.GetRequest[reconcile.Object]) *reconcile.Reading { return q.Reading })
	spec.Uses, spec.MayUse = r.uses, append(r.mayUse(r.fields), r.MayUse...)
	// A standalone appliance refuses to list a cluster's kinds, and a cluster to delete what they use.
	spec.KeptInUse, spec.InUsedBy = keptInUse.MatchString(r.kind), strings.HasPrefix(r.kind, "cluster")
	return spec
}

// priorityKeys gives the place that a global binding holds.
func (r *Resource) priorityKeys(object reconcile.Object) []string {
	row := r.fields.creation(reflect.ValueOf(object))
	if row["priority"] == nil {
		return nil
	}
	return []string{fmt.Sprintf("priority %s of %s at %s", row.Text("priority"), r.kind, cmp.Or(row.Text("type"), "REQ_DEFAULT"))}
}

func (r *Resource) align(p reconcile.Pair[reconcile.Object]) reconcile.Object {
	if r.Align != nil {
		p.New = r.Align(p)
	}
	desired := editable(p.New)
	if r.AppliedBy != "" {
		r.alignStaged(reflect.ValueOf(p.Old), desired)
	}
	r.fields.alignUsual(reflect.ValueOf(p.Old), desired)
	return desired.Interface().(reconcile.Object)
}

// appliesTo is false for a field that is for other types of object, or needs a setting that is off.
func (r *Resource) appliesTo(f *codec.Field, object reflect.Value) bool {
	if f.Has("if") {
		condition := r.field(f.Word("if"))
		return condition == nil || !codec.OrZero(condition.Of(object)).IsZero()
	}
	if !f.Has("only") || r.field("type") == nil {
		return true
	}
	t := r.field("type")
	name := codec.OrZero(t.Of(object)).String()
	return strings.Contains("|"+f.Word("only")+"|", "|"+name+"|") || !slices.Contains(t.Values, name)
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
	var found Faults
	if r.named && !r.fields[0].Has("domain") {
		found = append(found, CheckName("name", name))
	}
	found.When(containsFold(r.Reserved, name), "name", "is that of a built-in action, which a policy would run in its place")
	for _, f := range r.fields {
		switch v := reflect.ValueOf(object); {
		case f.IsEmpty(f.Of(v)), r.appliesTo(f, v):
		case f.Has("if"):
			found.When(true, f.Path, "needs %s", f.Word("if"))
		default:
			found.When(true, f.Path, "does not apply to type %s", codec.OrZero(r.field("type").Of(v)))
		}
	}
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
	err := errors.Join(found...)
	if r.isDeclared.Store(true); err == nil && r.Unlisted {
		r.declared.Store(name, true)
	}
	return err
}

// hides picks the names that the client keeps for itself.
func (r *Resource) hides(name string) bool {
	return r.isPolicy && isStandIn(name) || r.kind == api.LeaseResource && api.IsLease(name)
}

// FeaturesFor lists what must be enabled for object to do anything.
func (s *Set) FeaturesFor(object reconcile.Object) []string {
	r := s.resourceOf(object.ObjectID().Kind)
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
