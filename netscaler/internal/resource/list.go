package resource

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// single is a binding that a parent has once at most, as the name of what is bound.
type single struct{ *binding }

func (s single) read(ctx context.Context, r Reader, name string, object reflect.Value) error {
	rows, err := s.rows(ctx, r, name)
	for _, row := range rows {
		s.field.Of(object).SetString(cmp.Or(s.field.Of(object).String(), row.Text(s.field.Read)))
	}
	return err
}

func (s single) write(b *api.Batch, name string, current, desired reflect.Value) {
	bind := func(target string) api.Call {
		return api.Bind(s.resource(), api.Row{s.key: name, s.field.Wire: target})
	}
	from, to := s.field.Of(current).String(), s.field.Of(desired).String()
	unbind := api.Discard(s.resource(), name, api.Row{s.field.Wire: from})
	switch {
	case strings.EqualFold(from, to):
	case from == "":
		b.Call(api.StageBind, s.field.Name, bind(to))
	case to == "":
		b.Call(api.StageUnbind, s.field.Name, unbind)
	default:
		b.Procedure(api.StageExchange, s.field.Name, func(ctx context.Context) error { return s.API.Displace(ctx, unbind, bind(to), bind(from)) })
	}
}

// list is a binding with a struct for each row.
type list struct {
	*binding
	fields fields
}

func (l *list) subject(element reflect.Value) string {
	return l.field.Path + "[" + l.fields.label(element) + "]"
}

func (l *list) elements(object reflect.Value) (all []reflect.Value) {
	for _, element := range l.field.Of(object).Seq2() {
		all = append(all, element)
	}
	return all
}

func (l *list) read(ctx context.Context, r Reader, name string, object reflect.Value) error {
	rows, err := l.rows(ctx, r, name)
	if err != nil {
		return err
	}
	if l.field.Ordered {
		place := func(row api.Row) int { n, _ := strconv.Atoi(row.Text("cipherpriority")); return n } // without one, the reply's order holds
		rows = slices.SortedStableFunc(slices.Values(rows), func(a, b api.Row) int { return place(a) - place(b) })
	}
	return l.add(object, rows...)
}

func (l *list) add(object reflect.Value, rows ...api.Row) error {
	for _, raw := range rows {
		if names, several := raw[l.fields[0].Read].([]any); several { // as a channel's interfaces can be
			for _, name := range names {
				text, _ := codec.Text(name)
				if err := l.add(object, raw.With(api.Row{l.fields[0].Read: text})); err != nil {
					return err
				}
			}
			continue
		}
		element, err := l.fields.decode(l.field.Type.Elem(), raw)
		if err != nil {
			return fmt.Errorf("%s: %w", l.field.Name, err)
		}
		// A parent without bindings can come back as a bare row.
		if slices.ContainsFunc(l.fields, func(f *codec.Field) bool { return f.Class == reconcile.Key && !f.Of(element).IsZero() }) {
			l.field.Of(object).Set(reflect.Append(l.field.Of(object), element))
		}
	}
	return nil
}

func (l *list) bind(parent string, element reflect.Value) api.Call {
	return api.Bind(l.resource(), l.fields.creation(element).With(api.Row{l.key: parent}))
}

func (l *list) unbind(parent string, element reflect.Value) api.Call {
	return api.Discard(l.resource(), parent, l.fields.identity(element)).NamedBy(l.key)
}

type changes = reconcile.ListChanges[reflect.Value]

// keyOf folds the names of objects, and leaves a pattern or a URL as it is.
func (l *list) keyOf(element reflect.Value) string {
	key := l.fields.pick(element, func(f *codec.Field) bool { return f.Class == reconcile.Key }).Args()
	if len(l.fields[0].References) > 0 {
		return strings.ToLower(key)
	}
	return key
}

func (l *list) changes(current, desired reflect.Value) (c changes) {
	old := map[string]reflect.Value{}
	key := l.keyOf
	for _, element := range l.elements(current) {
		old[key(element)] = element
	}
	for _, element := range l.elements(desired) {
		before, bound := old[key(element)]
		delete(old, key(element))
		differs := func(classes ...reconcile.Class) bool {
			return slices.ContainsFunc(l.fields, func(f *codec.Field) bool {
				return slices.Contains(classes, f.Class) && !f.Same(f.Of(before), f.Of(element))
			})
		}
		switch pair := (reconcile.Pair[reflect.Value]{Old: before, New: element}); {
		case !bound:
			c.Added = append(c.Added, element)
		case differs(reconcile.Immutable):
			c.Rebound = append(c.Rebound, pair)
		case differs(reconcile.Mutable, reconcile.Conditional):
			c.Changed = append(c.Changed, pair)
		}
	}
	c.Removed = slices.DeleteFunc(l.elements(current), func(element reflect.Value) bool { return !old[key(element)].IsValid() })
	return c
}

func (l *list) write(b *api.Batch, name string, current, desired reflect.Value) {
	if l.field.Ordered {
		l.writeInOrder(b, name, current, desired)
	} else {
		l.schedule(b, name, l.changes(current, desired))
	}
}

// writeInOrder is for a list to whose end each bind adds. The longest start of the
// goal that is in order stays. The rest is bound one by one, and only then does
// anything leave, so the list is never empty on the way.
func (l *list) writeInOrder(b *api.Batch, name string, current, desired reflect.Value) {
	goal, bound := l.elements(desired), map[string]bool{}
	for _, element := range l.elements(current) {
		if bound[l.keyOf(element)] = true; len(goal) > 0 && l.keyOf(element) == l.keyOf(goal[0]) {
			goal = goal[1:]
		}
	}
	b.Procedure(api.StageExchange, "", func(ctx context.Context) (err error) {
		for _, element := range goal {
			if bind := l.bind(name, element); bound[l.keyOf(element)] {
				err = l.API.Exchange(ctx, l.unbind(name, element), bind, bind)
			} else {
				err = l.API.Send(ctx, bind)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", l.subject(element), err)
			}
		}
		return nil
	})
	l.schedule(b, name, changes{Removed: l.changes(current, desired).Removed})
}

func (l *list) schedule(b *api.Batch, parent string, c changes) {
	for _, element := range c.Added {
		b.Call(api.StageBind, l.subject(element), l.bind(parent, element))
	}
	for _, pair := range c.Changed {
		if !l.field.Has("rebinds") {
			l.tune(b, parent, pair)
			continue
		}
		b.Procedure(api.StageExchange, l.subject(pair.New), func(ctx context.Context) error {
			return l.API.Displace(ctx, l.unbind(parent, pair.Old), l.bind(parent, pair.New), l.bind(parent, pair.Old))
		})
	}
	for _, pair := range c.Rebound {
		b.Procedure(api.StageExchange, l.subject(pair.New), func(ctx context.Context) error {
			return l.API.Exchange(ctx, l.unbind(parent, pair.Old), l.bind(parent, pair.New), l.bind(parent, pair.Old))
		})
	}
	for _, element := range c.Removed {
		b.Call(api.StageUnbind, l.subject(element), l.unbind(parent, element))
	}
}

// tune changes an element through its parent, which keeps it in service.
func (l *list) tune(b *api.Batch, parent string, pair reconcile.Pair[reflect.Value]) {
	update, subject := l.fields.update(pair.Old, pair.New, nil), l.subject(pair.New)
	resource, identity := l.parent, l.fields.identity(pair.Old).With(api.Row{l.key: parent})
	name := identity.Text(l.fields[0].Wire)
	for renaming := range strings.SplitSeq(l.field.Word("tune"), "|") {
		from, to, _ := strings.Cut(renaming, ":")
		for _, body := range []api.Row{identity, update.Set, update.Unset} {
			if value, ok := body[from]; ok {
				delete(body, from)
				body[to] = value
			}
		}
	}
	update.schedule(b, api.StageTune, subject, resource, identity)
	if l.field.Has("switch") {
		resource, identity = l.child, api.Row{l.field.Word("switch"): name, l.parent + "name": parent}
	}
	update.scheduleSwitch(b, subject, resource, identity)
}
