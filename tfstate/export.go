package tfstate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// Export is what a state names on one device.
type Export struct {
	Objects []reconcile.Object
	// Addresses gives the resources that each object takes the place of. They are what
	// to take out of the state.
	Addresses map[reconcile.ID][]string
	// Skipped lists the other resources, in the order of the state.
	Skipped []Skipped
}

// Skipped is a resource that is not in an export.
type Skipped struct{ Address, Reason string }

// String gives both on one line that is safe to print.
func (s Skipped) String() string { return printable.Text(s.Address + ": " + s.Reason) }

// Export is [reconcile.Reconciler.Export] for just the objects that the state names, and
// not for what they use. A binding or an attachment goes with its parent, if the state
// names that too. Of the options, only Minimal and Unexpressed may be set.
func (s *State) Export(ctx context.Context, r reconcile.Reconciler, options reconcile.ExportOptions) (*Export, error) {
	if len(options.Kinds)+len(options.Name)+len(options.Names)+len(options.From) > 0 || options.Pick != nil || options.LeftOut != nil {
		return nil, reconcile.Invalid("", "the state says what to export, so the options cannot")
	}
	p, err := s.providerOf(r.Target)
	if err != nil {
		return nil, err
	}
	e := &exporting{provider: p, kinds: kindsOf(r.Target), named: map[reconcile.ID]*reconcile.ID{}, leftOut: map[reconcile.ID]string{}}
	e.mapper = p.newMapper(r.Target, e.kinds)
	meanings, faults := make([]meaning, len(s.resources)), make([]error, len(s.resources))
	for i, resource := range s.resources {
		meanings[i], faults[i] = e.meaningOf(resource)
		for _, id := range meanings[i].objects {
			if e.named[id] = nil; !slices.Contains(options.Kinds, id.Kind) {
				options.Kinds = append(options.Kinds, id.Kind)
			}
		}
	}

	export := &Export{Addresses: map[reconcile.ID][]string{}}
	if len(e.named) > 0 {
		options.Pick, options.LeftOut = e.pick, func(n reconcile.Note) { e.leftOut[n.ID] = n.Text }
		if export.Objects, err = r.Export(ctx, options); err != nil {
			return nil, err
		}
	}
	for i, resource := range s.resources {
		ids, err := e.exported(meanings[i])
		for _, id := range ids {
			export.Addresses[id] = append(export.Addresses[id], printable.Text(resource.Address))
		}
		if err = errors.Join(faults[i], err); err != nil {
			export.Skipped = append(export.Skipped, Skipped{resource.Address, strings.ReplaceAll(err.Error(), "\n", "; ")})
		}
	}
	return export, nil
}

func (s *State) providerOf(target reconcile.Target) (provider, error) {
	if target == nil {
		return provider{}, reconcile.Invalid("Target", "is required")
	}
	vendor, all := target.Driver().Name(), providers()
	i := slices.IndexFunc(all, func(p provider) bool { return p.vendor == vendor })
	if i < 0 {
		return provider{}, reconcile.Invalid("", "no Terraform provider is known for %s", vendor)
	}
	if !slices.ContainsFunc(s.resources, all[i].has) {
		return provider{}, reconcile.Invalid("", "the state has no resource for %s, whose types start with %s", vendor, all[i].prefix)
	}
	return all[i], nil
}

// exporting is one call of Export.
type exporting struct {
	provider provider
	mapper   mapper
	kinds    kinds
	// named holds the objects of the state, each with its ID on the device once it is found.
	named map[reconcile.ID]*reconcile.ID
	// leftOut says why an object that was found is not exported.
	leftOut map[reconcile.ID]string
}

func (e *exporting) meaningOf(r resource) (meaning, error) {
	if !e.provider.has(r) {
		return meaning{}, fmt.Errorf("it is no resource of %s", e.provider.vendor)
	}
	m, err := e.mapper.meaningOf(strings.TrimPrefix(r.Type, e.provider.prefix), r.Values)
	if err != nil {
		return meaning{}, err
	}
	for _, id := range m.objects {
		if _, known := e.kinds[id.Kind]; !known {
			return meaning{}, errNoKind
		}
		if id.Key == "" {
			return meaning{}, errUnnamed
		}
	}
	return m, nil
}

func (e *exporting) pick(id reconcile.ID, object reconcile.Object) bool {
	name := e.mapper.identify(id, object)
	_, named := e.named[name]
	if named {
		e.named[name] = &id
	}
	return named
}

// exported gives the objects that hold a resource, and what keeps any of it out.
func (e *exporting) exported(m meaning) (ids []reconcile.ID, err error) {
	for _, name := range m.objects {
		switch id := e.named[name]; {
		case id == nil:
			err = errors.Join(err, fmt.Errorf("the device has no such %s", name.Kind))
		case e.leftOut[*id] != "":
			err = errors.Join(err, fmt.Errorf("%s is left out: %s", id, e.leftOut[*id]))
		default:
			ids = append(ids, *id)
		}
	}
	if len(m.partOf) == 0 {
		return ids, err
	}
	for _, name := range m.partOf {
		if _, named := e.named[name]; named {
			return e.exported(meaning{objects: []reconcile.ID{name}})
		}
	}
	return nil, errors.New("it is a part of an object that the state does not hold; list it as a contribution, or export that object too")
}
