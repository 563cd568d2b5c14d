package resource

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// Kind is a tagged struct, and what its tags cannot say.
type Kind struct {
	Object     reconcile.Object
	Collection Collection
	MarkIn     MarkHome
	// Shared is for a collection that other kinds look things up in.
	Shared bool
	// StandIn has a copy under another name serve while an object is replaced.
	StandIn bool
	// Successors are copies under new names, which stay.
	Successors bool
	// These are as in [reconcile.KindSpec].
	Collective, OnDemand, ExportOnRequest bool
	Checked                               string
	Rules[reconcile.Object]
}

// Rules are the functions of a kind T. All are optional.
type Rules[T reconcile.Object] struct {
	// These are as in [reconcile.KindSpec], and run after what the tags say.
	Canonical  func(T) T
	Validate   func(T) error
	Align      func(actual, desired T) T
	Effect     func(reconcile.FieldChange[T]) reconcile.Effect
	DeleteRisk func(T) reconcile.Permission
	UniqueKeys func(T) []string
	Controls   func(T) []reconcile.Control
	Prepare    func(context.Context, Look, T) (T, error)
	Referrers  func(context.Context, Look, api.Link) ([]reconcile.ID, error)
	// Makes is a collection in which each object has a namesake that stands for it.
	Makes string
	// Review blocks the plans that would come to grief only after a delete.
	Review func(context.Context, Look, reconcile.ReviewRequest) ([]reconcile.Blocker, error)

	// Fill completes what was found from its reply alone, and Inspect with further reads.
	Fill    func(*Sighting, *T)
	Inspect func(context.Context, *Sighting, *T) error
	// Insert replaces [Change.Insert], and Update [Change.Apply].
	Insert func(ctx context.Context, c *Change, object T, body api.Doc) error
	Update func(ctx context.Context, c *Change, current, desired T) error
}

// Erase gives the rules for objects of any type. It is all that is compiled for
// each kind, and only for one that has rules.
func (r Rules[T]) Erase() Rules[reconcile.Object] {
	type object = reconcile.Object
	e := Rules[object]{Referrers: r.Referrers, Review: r.Review, Makes: r.Makes}
	if r.Canonical != nil {
		e.Canonical = func(o object) object { return r.Canonical(o.(T)) }
	}
	if r.Validate != nil {
		e.Validate = func(o object) error { return r.Validate(o.(T)) }
	}
	if r.Align != nil {
		e.Align = func(actual, desired object) object { return r.Align(actual.(T), desired.(T)) }
	}
	if r.Effect != nil {
		e.Effect = func(c reconcile.FieldChange[object]) reconcile.Effect {
			return r.Effect(reconcile.FieldChange[T]{Old: c.Old.(T), New: c.New.(T), Difference: c.Difference})
		}
	}
	if r.DeleteRisk != nil {
		e.DeleteRisk = func(o object) reconcile.Permission { return r.DeleteRisk(o.(T)) }
	}
	if r.UniqueKeys != nil {
		e.UniqueKeys = func(o object) []string { return r.UniqueKeys(o.(T)) }
	}
	if r.Controls != nil {
		e.Controls = func(o object) []reconcile.Control { return r.Controls(o.(T)) }
	}
	if r.Prepare != nil {
		e.Prepare = func(ctx context.Context, l Look, o object) (object, error) { return r.Prepare(ctx, l, o.(T)) }
	}
	if r.Fill != nil {
		e.Fill = func(s *Sighting, o *object) { typed := (*o).(T); r.Fill(s, &typed); *o = typed }
	}
	if r.Inspect != nil {
		e.Inspect = func(ctx context.Context, s *Sighting, o *object) error {
			typed := (*o).(T)
			defer func() { *o = typed }()
			return r.Inspect(ctx, s, &typed)
		}
	}
	if r.Insert != nil {
		e.Insert = func(ctx context.Context, c *Change, o object, body api.Doc) error {
			return r.Insert(ctx, c, o.(T), body)
		}
	}
	if r.Update != nil {
		e.Update = func(ctx context.Context, c *Change, current, desired object) error {
			return r.Update(ctx, c, current.(T), desired.(T))
		}
	}
	return e
}

// LosesData is the DeleteRisk of a kind whose objects all hold data or an address.
func LosesData[T any](T) reconcile.Permission { return reconcile.DataLoss }

// kind is a [Kind] in one project.
type kind struct {
	Kind
	*Project
	fields codec.Fields
	refs   map[*codec.Field]refRule
	// labels is nil unless the kind has labels that setLabels sets.
	labels *codec.Field
}

func (p *Project) newKind(described Kind) (_ *kind, err error) {
	k := &kind{Kind: described, Project: p, refs: map[*codec.Field]refRule{}}
	if k.fields, err = fieldsOf(reflect.TypeOf(k.Object)); err != nil {
		return nil, err
	}
	k.findRefs(k.fields)
	if f := k.fields.Named("labels"); f != nil && f.Type == reflect.TypeFor[map[string]*string]() {
		k.labels = f
	}
	lacks := func(name string) bool { f := k.fields.Named(name); return f == nil || f.Type.Kind() != reflect.String }
	switch levels := k.Collection.Levels; {
	case lacks("name"):
		return nil, errors.New("it needs a string field called name")
	case levels&InRegion != 0 && lacks("region"), levels&InZone != 0 && lacks("zone"):
		return nil, errors.New("its region and its zone must be strings")
	case (k.MarkIn == InLabels || k.MarkIn == InBoth) && k.labels == nil:
		return nil, errors.New("a mark in labels needs a field called labels, of the type map[string]*string")
	}
	return k, nil
}

func (k *kind) findRefs(fields codec.Fields) {
	for _, f := range fields {
		if k.findRefs(f.Children); isRef(f) {
			k.refs[f] = k.ruleOf(f)
		}
	}
}

func (k *kind) forEngine() reconcile.Kind {
	type object = reconcile.Object
	spec := reconcile.KindSpec[object]{
		List: k.list, Get: k.get, Create: k.create, Update: k.update, Delete: k.remove,
		Canonical: k.canonical, Validate: k.validate, Effect: k.effect, Marks: k.MarkIn.place(),
		DeleteRisk: k.DeleteRisk, UniqueKeys: k.UniqueKeys, Collective: k.Collective,
		OnDemand: k.OnDemand, ExportOnRequest: k.ExportOnRequest, Checked: k.Checked,
		InUsedBy: k.OnDemand, // Google refuses to delete what one of them uses
		Controls: k.Controls, References: k.addedReferences(),
	}
	if len(k.refs) > 0 {
		spec.Resolve = k.resolve
	}
	if k.Align != nil {
		spec.Align = func(p reconcile.Pair[object]) object { return k.Align(p.Old, p.New) }
	}
	if k.Prepare != nil {
		spec.Prepare = func(ctx context.Context, r reconcile.ResolveRequest[object]) (object, error) {
			return k.Prepare(ctx, Look{Project: k.Project, Reading: r.Reading}, r.Object)
		}
	}
	if k.Referrers != nil {
		spec.Referrers = func(ctx context.Context, r reconcile.GetRequest[object]) ([]reconcile.ID, error) {
			return k.Referrers(ctx, Look{Project: k.Project, Reading: r.Reading}, api.LinkOf(r.Key))
		}
	}
	if k.StandIn {
		spec.StandIn = func(r reconcile.StandInRequest[object]) object { return k.renamed(r.Object, r.Name) }
	}
	if k.Successors {
		spec.Successor = func(r reconcile.SuccessorRequest[object]) object {
			name := LinkTo(r.Object).Name
			return k.renamed(r.Object, name[:min(len(name), api.MaxName-len(r.Suffix))]+r.Suffix)
		}
	}
	if k.Makes != "" {
		spec.KeyFor = func(reference string) string {
			return strings.Replace(reference, "/"+k.Makes+"/", "/"+k.Collection.Name+"/", 1)
		}
	}
	return reconcile.NewKindFor(k.Object, spec)
}

// addedReferences gives the kinds of the client that a field can name, beyond those in
// its ref tag.
func (k *kind) addedReferences() map[string][]string {
	added := map[string][]string{}
	for f, rule := range k.refs {
		for _, other := range k.kinds {
			named := rule.index(other.Collection.Name) >= 0 || other.Makes != "" && rule.index(other.Makes) >= 0
			if named && (other.OnDemand || k.OnDemand) && f.Class != reconcile.ReadOnly && !slices.Contains(f.References, other.Collection.Kind) {
				added[f.Path] = append(added[f.Path], other.Collection.Kind)
			}
		}
	}
	return added
}

func (k *kind) renamed(object reconcile.Object, name string) reconcile.Object {
	return edited(object, func(v reflect.Value) { k.fields.Named("name").Of(v).SetString(name) })
}
