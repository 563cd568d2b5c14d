package netscaler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// binding is a list field of T whose elements E are rows of a binding resource.
type binding[T, E any] struct {
	*nitro
	codec codec[E]
	// field is the list's JSON name, and of finds it.
	field string
	of    func(*T) *[]E
	// parent and child are kinds; key is the field that names the parent.
	parent, child, key string
	// tuning renames the fields that the parent's update knows by other names.
	tuning map[string]string
	// switched says where to enable and disable an element, if not at the parent.
	switched func(parent string, element E) (resource string, identity row)
}

func newBinding[T reconcile.Object, E any](r *resource[T], field, child string, of func(*T) *[]E) *binding[T, E] {
	return &binding[T, E]{nitro: r.nitro, codec: newCodec[E](), field: field, of: of, parent: r.kind, child: child, key: r.key}
}

func (b *binding[T, E]) part() part[T] {
	return part[T]{read: b.read, write: b.write, respell: b.respell, validate: b.validate}
}

func (b *binding[T, E]) resource() string { return b.parent + "_" + b.child + "_binding" }

func (b *binding[T, E]) subject(element E) string {
	return b.field + "[" + b.codec.label(element) + "]"
}

func (b *binding[T, E]) read(ctx context.Context, l look, name string, object *T) error {
	rows, err := l.bindings(ctx, b.resource(), b.key, name)
	if err != nil {
		return err
	}
	for _, raw := range rows {
		if raw.text(b.codec.fields[0].read) == "" {
			continue // a parent without bindings can come back as a bare row
		}
		element, err := b.codec.decode(raw)
		if err != nil {
			return fmt.Errorf("%s: %w", b.field, err)
		}
		*b.of(object) = append(*b.of(object), element)
	}
	return nil
}

func (b *binding[T, E]) bind(parent string, element E) call {
	return bind(b.resource(), b.codec.creation(element).with(row{b.key: parent}))
}

func (b *binding[T, E]) unbind(parent string, element E) call {
	return discard(b.resource(), parent, b.codec.identity(element))
}

func (b *binding[T, E]) changes(current, desired *T) reconcile.ListChanges[E] {
	if len(*b.of(current))+len(*b.of(desired)) == 0 {
		return reconcile.ListChanges[E]{}
	}
	return reconcile.DiffList(*b.of(current), *b.of(desired))
}

func (b *binding[T, E]) write(s *script, name string, current, desired *T) {
	b.schedule(s, name, b.changes(current, desired))
}

func (b *binding[T, E]) schedule(s *script, parent string, changes reconcile.ListChanges[E]) {
	for _, element := range changes.Added {
		s.call(stageBind, b.subject(element), b.bind(parent, element))
	}
	for _, pair := range changes.Changed {
		b.tune(s, parent, pair)
	}
	for _, pair := range changes.Rebound {
		s.procedure(stageExchange, b.subject(pair.New), func(ctx context.Context) error {
			return b.exchange(ctx, b.unbind(parent, pair.Old), b.bind(parent, pair.New), b.bind(parent, pair.Old))
		})
	}
	for _, element := range changes.Removed {
		s.call(stageUnbind, b.subject(element), b.unbind(parent, element))
	}
}

// tune changes an element through its parent, which keeps it in service.
func (b *binding[T, E]) tune(s *script, parent string, pair reconcile.Pair[E]) {
	changes, subject := b.codec.revise(pair.Old, pair.New, nil), b.subject(pair.New)
	resource, identity := b.parent, b.codec.identity(pair.Old).with(row{b.key: parent})
	for _, fields := range []row{identity, changes.set, changes.unset} {
		for from, to := range b.tuning {
			if value, ok := fields[from]; ok {
				delete(fields, from)
				fields[to] = value
			}
		}
	}
	changes.schedule(s, stageTune, subject, resource, identity)
	if b.switched != nil {
		resource, identity = b.switched(parent, pair.Old)
	}
	changes.scheduleSwitch(s, subject, resource, identity)
}

func (b *binding[T, E]) respell(object *T) {
	for i := range *b.of(object) {
		b.codec.respell(&(*b.of(object))[i])
	}
}

func (b *binding[T, E]) validate(object *T) error {
	var errs []error
	for _, element := range *b.of(object) {
		errs = append(errs, b.codec.validate(element, b.field+"."))
	}
	return errors.Join(errs...)
}

// exchange takes one binding out to make room for another, and puts it back if
// the other is refused.
func (n *nitro) exchange(ctx context.Context, out, in, back call) error {
	if err := n.send(ctx, out); err != nil {
		return err
	}
	err := n.send(ctx, in)
	if refusalCode(err) != "" {
		return errors.Join(err, n.send(ctx, back))
	}
	return err
}

// displace fills a place that holds one binding. The new one is offered first,
// for an appliance that swaps them with no gap.
func (n *nitro) displace(ctx context.Context, out, in, back call) error {
	if err := n.send(ctx, in); !errors.Is(err, reconcile.ErrExists) {
		return err
	}
	return n.exchange(ctx, out, in, back)
}

// boundKinds reads all that is bound to an object, by the kind of what is bound.
func (n *nitro) boundKinds(ctx context.Context, parent, name string) (map[string][]row, error) {
	rows, err := n.get(ctx, parent+"_binding", name, "")
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	bound := map[string][]row{}
	for field := range rows[0] {
		if child, ok := strings.CutSuffix(strings.TrimPrefix(field, parent+"_"), "_binding"); ok {
			if bound[child], err = rows[0].rows(field); err != nil {
				return nil, err
			}
		}
	}
	maps.DeleteFunc(bound, func(_ string, rows []row) bool { return len(rows) == 0 })
	return bound, nil
}

// backendsUsing lists the services and groups that use a server or a monitor.
func (n *nitro) backendsUsing(ctx context.Context, parent, name string) ([]reconcile.ID, error) {
	bound, err := n.boundKinds(ctx, parent, name)
	var users []reconcile.ID
	for _, kind := range []string{serviceKind, serviceGroupKind} {
		for _, r := range bound[kind] {
			users = append(users, reconcile.ID{Kind: kind, Key: r.text(kind + "name")})
		}
	}
	return slices.Compact(users), err
}
