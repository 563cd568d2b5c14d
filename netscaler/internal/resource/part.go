package resource

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// part is a field that NITRO keeps apart from its object. Each method takes the
// whole struct that holds the field.
type part interface {
	read(ctx context.Context, r Reader, name string, object reflect.Value) error
	write(b *api.Batch, name string, current, desired reflect.Value)
	validate(object reflect.Value, f *Faults)
	// optional is true if leaving it out leaves it unmanaged.
	optional() bool
	base() *binding
}

// binding is what parts have in common: the resource whose rows they are.
type binding struct {
	*Set
	owner *Resource
	field *codec.Field
	// parent and child are kinds; key is the field that names the parent.
	parent, child, key string
	// shared is true if it is read from the reply that holds all the parent's bindings.
	shared bool
	// declared is set once an object has given the field.
	declared atomic.Bool
}

func (b *binding) base() *binding   { return b }
func (b *binding) optional() bool   { return b.field.Optional || b.field.Has("block") }
func (b *binding) resource() string { return b.parent + "_" + b.child + "_binding" }

func (b *binding) validate(object reflect.Value, _ *Faults) {
	if !b.field.Of(object).IsZero() {
		b.declared.Store(true)
	}
}

func (b *binding) rows(ctx context.Context, r Reader, name string) ([]api.Row, error) {
	if b.shared || r.together {
		all, err := r.allBindings(ctx, b.parent, b.key, name)
		if err != nil {
			return nil, err
		}
		return all.Rows(b.resource())
	}
	return r.bindings(ctx, b.resource(), b.key, name)
}

// isRead spares a client the requests for lists of kinds that it does not have,
// until it declares one.
func (b *binding) isRead() bool {
	if !b.field.Optional || b.owner.OnDemand || b.declared.Load() || b.field.Has("preset") || b.field.Has("only") {
		return true
	}
	// Domains are no kind, and are of use only beside GSLB.
	return b.Has(b.child) || b.child == "domain" && b.Has("gslbvserver")
}

// partsOf finds the parts among fs, whose parent resource names its objects by key.
func (r *Resource) partsOf(fs fields, parent, key string) (parts []part, err error) {
	var optional []*binding
	for _, f := range fs {
		if !f.Has("bind") && !f.Has("block") {
			continue
		}
		b := &binding{Set: r.Set, owner: r, field: f, child: f.Word("bind"), parent: cmp.Or(f.Word("parent"), f.Word("block"), parent), key: cmp.Or(f.Word("parentkey"), key)}
		p, err := b.part()
		if err != nil {
			return nil, err
		}
		if parts = append(parts, p); f.Optional && b.parent == parent && !f.Has("only") && !f.Has("if") {
			optional = append(optional, b)
		}
	}
	for _, b := range optional {
		b.shared = len(optional) > 1
	}
	// What guards or probes a backend is bound before the backend is.
	slices.SortStableFunc(parts, func(a, b part) int { return rank(a) - rank(b) })
	return parts, nil
}

func (b *binding) part() (part, error) {
	f := b.field
	l := &list{binding: b, fields: fields(f.Children)}
	switch {
	case f.Has("block") && (f.Type.Kind() != reflect.Pointer || f.Children == nil):
		return nil, reconcile.Invalid(f.Path, "block needs a pointer to a struct")
	case f.Has("block"):
		parts, err := b.owner.partsOf(l.fields, b.parent, b.key)
		return block{binding: b, fields: l.fields, parts: parts}, err
	case f.Type.Kind() == reflect.String:
		return single{b}, nil
	case !f.IsList() || len(f.Children) == 0 || f.Children[0].Class != reconcile.Key:
		return nil, reconcile.Invalid(f.Path, "bind needs a string, or a list of structs whose first field is a key")
	case f.Has("policies"):
		return policyList{l}, nil
	case b.child == "sslcertkey" && f.Has("parent"):
		return certificateList{l}, nil
	}
	return l, nil
}

func rank(p part) int {
	switch b := p.base(); {
	case b.child == "sslcertkey":
		return 0
	case b.field.Has("policies"), b.child == "lbmonitor":
		return 1
	}
	return 2
}

// readParts fills in object. An optional part that the account or the release
// cannot read is an error only once it is declared.
func (r *Resource) readParts(ctx context.Context, reader Reader, parts []part, name string, object reflect.Value) error {
	for _, p := range parts {
		b := p.base()
		if !b.isRead() || !r.appliesTo(b.field, object) {
			continue
		}
		err := p.read(ctx, reader, name, object)
		unreadable := errors.Is(err, reconcile.ErrForbidden) || errors.Is(err, reconcile.ErrUnavailable)
		if err != nil && (!unreadable || !p.optional() || b.declared.Load()) {
			return err
		}
	}
	return nil
}

// writeNew writes a part of a new object. Where the appliance starts an object off
// with settings or bindings of its own, it looks at those first.
func (r *Resource) writeNew(b *api.Batch, p part, name string, object reflect.Value) {
	f := p.base().field
	if !f.Has("block") && !f.Has("preset") {
		p.write(b, name, reflect.Zero(r.goType), object)
		return
	}
	if f.Of(object).IsZero() {
		return
	}
	b.Procedure(api.StageSettle, "", func(ctx context.Context) error {
		fresh := editable(object.Interface().(reconcile.Object))
		f.Of(fresh).SetZero()
		if err := p.read(ctx, Reader{api: r.API, reading: new(reconcile.Reading)}, name, fresh); err != nil {
			return err
		}
		rest := new(api.Batch)
		p.write(rest, name, fresh, object)
		return r.API.Run(ctx, rest)[0]
	})
}

// seen holds the objects with optional parts that a reading has met, by folded key.
func (r *Resource) seen(reading *reconcile.Reading) *sync.Map {
	objects, _ := reconcile.Once(reading, "seen "+r.kind, func() (*sync.Map, error) { return new(sync.Map), nil })
	return objects
}

// prepare gives an object that takes the place of its namesake the SSL settings
// and the lists that it leaves out, since those would otherwise be lost, unless
// what is left out is to be at its default.
func (r *Resource) prepare(ctx context.Context, request reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
	if old, replaces := r.seen(request.Reading).Load(strings.ToLower(request.Object.ObjectID().Key)); replaces && !request.ResetUnlisted {
		desired, kept := reflect.ValueOf(request.Object), reflect.New(r.goType).Elem()
		for _, p := range r.parts {
			f := p.base().field
			if needsTLS := f.Has("parentkey"); p.optional() && r.appliesTo(f, desired) && (!needsTLS || r.mayEndTLS(desired)) {
				f.Of(kept).Set(f.Of(reflect.ValueOf(old)))
			}
		}
		request.Object = r.fields.overlay(kept, desired).Interface().(reconcile.Object)
	}
	if r.Prepare == nil {
		return request.Object, nil
	}
	return r.Prepare(ctx, request)
}

// Declares lists what object has a say in: its settings, by NITRO's names, and the
// kinds that its lists bind.
func (s *Set) Declares(object reconcile.Object) (names []string) {
	r := s.resourceOf(object.ObjectID().Kind)
	if r == nil {
		return nil
	}
	for _, f := range r.fields {
		if !f.Of(reflect.ValueOf(object)).IsZero() {
			names = append(names, cmp.Or(f.Word("bind"), f.Wire))
		}
	}
	return names
}

// block is the SSL settings of something that may end TLS, with their own lists.
type block struct {
	*binding
	fields fields
	parts  []part
	// asked is set on a copy, for one update.
	asked asked
}

func (k block) read(ctx context.Context, r Reader, name string, object reflect.Value) error {
	if !k.owner.mayEndTLS(object) {
		return nil
	}
	raw, err := r.own(ctx, k.parent, k.key, name)
	if raw == nil {
		if api.RefusalCode(err) == api.CodeNotTLS {
			return nil
		}
		return err
	}
	v, err := k.fields.decode(k.field.Type.Elem(), raw)
	if err != nil {
		return err
	}
	k.field.Of(object).Set(v.Addr())
	return k.owner.readParts(ctx, r, k.parts, name, v)
}

func (k block) write(b *api.Batch, name string, current, desired reflect.Value) {
	if k.field.Of(desired).IsNil() {
		return
	}
	from := codec.OrZero(k.field.Of(current))
	to := k.fields.overlay(from, k.field.Of(desired).Elem())
	for _, f := range k.fields {
		if k.asked.resets(f) {
			f.Of(to).Set(f.Of(k.field.Of(desired).Elem()))
		}
	}
	k.fields.alignUsual(from, to)
	k.fields.update(from, to, k.asked).schedule(b, api.StageObject, k.field.Name, k.parent, api.Row{k.key: name})
	for _, p := range k.parts {
		p.write(b, name, from, to)
	}
}

func (k block) validate(object reflect.Value, f *Faults) {
	if k.binding.validate(object, f); k.field.Of(object).IsNil() {
		return
	}
	if !k.owner.mayEndTLS(object) {
		f.When(true, k.field.Path, "does not apply to service type %s", codec.OrZero(k.owner.field("servicetype").Of(object)))
	}
	for _, p := range k.parts {
		p.validate(k.field.Of(object).Elem(), f)
	}
}
