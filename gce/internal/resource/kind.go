package resource

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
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
	if k.fields, err = format.FieldsOf(reflect.TypeOf(k.Object)); err != nil {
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
	spec := reconcile.KindSpec[object]{
		List: k.list, Get: k.get, Create: k.create, Update: k.update, Delete: k.remove,
		Canonical: k.canonical, Validate: k.validate, Effect: k.effect, Marks: k.MarkIn.place(),
		DeleteRisk: k.DeleteRisk, UniqueKeys: k.UniqueKeys, Collective: k.Collective,
		OnDemand: k.OnDemand, ExportOnRequest: k.ExportOnRequest, Checked: k.Checked,
		InUsedBy: k.OnDemand, // Google refuses to delete what one of them uses
		Controls: k.Controls, References: k.addedReferences(), Disabled: k.Disabled, Certificate: k.Certificate,
	}
	if k.MarkIn != InLedger {
		spec.ListOwned = k.listOwned
	}
	if k.Serving != nil {
		spec.Serving = k.serving
	}
	if k.Stats != nil {
		spec.Stats = k.stats
	}
	if k.Members != "" {
		spec.Pool = &reconcile.Pool[object]{Field: k.Members, Drain: k.Drain, ByMember: k.ByMember, Health: true}
	}
	if len(k.refs) > 0 {
		spec.Resolve = k.resolve
	}
	if k.Align != nil {
		spec.Align = func(p reconcile.Pair[object]) object { return k.Align(p.Old, p.New) }
	}
	if k.Prepare != nil {
		spec.Prepare = func(ctx context.Context, r reconcile.ResolveRequest[object]) (object, error) {
			return k.Prepare(ctx, Reader{Project: k.Project, Reading: r.Reading}, r.Object)
		}
	}
	if k.Referrers != nil {
		spec.Referrers = func(ctx context.Context, r reconcile.GetRequest[object]) ([]reconcile.ID, error) {
			return k.Referrers(ctx, Reader{Project: k.Project, Reading: r.Reading}, api.LinkOf(r.Key))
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
	return vendorkit.Edited(object, func(v reflect.Value) { k.fields.Named("name").Of(v).SetString(name) })
}
