package netscaler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

const commentField = "comment"

// resource makes a kind of a named NITRO object. The hooks are optional.
type resource[T reconcile.Object] struct {
	*nitro
	codec[T]
	// kind is the resource's name, and key that of its name field.
	kind, key string
	parts     []part[T]

	// finish completes an object that has been read.
	finish func(context.Context, look, row, *reconcile.Found[T]) error
	// hidden picks names that the client keeps for itself.
	hidden func(name string) bool
	// amendCreate and amendUpdate add to the usual calls. The first may edit the body.
	amendCreate func(s *script, object T, body row)
	amendUpdate func(*script, reconcile.UpdateRequest[T], *revision)
	canonical   func(*T)
	check       func(T, *faults)
}

// part is a field of T that NITRO keeps as bindings. Only read and write are required.
type part[T any] struct {
	read         func(ctx context.Context, l look, name string, object *T) error
	write        func(s *script, name string, current, desired *T)
	respell      func(*T)
	validate     func(*T) error
	beforeDelete func(ctx context.Context, name string, object *T) error
}

func newResource[T reconcile.Object](api *nitro) *resource[T] {
	var zero T
	c := newCodec[T]()
	return &resource[T]{nitro: api, codec: c, kind: zero.ObjectID().Kind, key: c.fields[0].wire}
}

func (r *resource[T]) spec() reconcile.KindSpec[T] {
	spec := reconcile.KindSpec[T]{
		List: r.list, Get: r.fetch, Delete: r.delete, Canonical: r.spell, Validate: r.validateAll,
		Create: func(ctx context.Context, request reconcile.CreateRequest[T]) error {
			return r.run(ctx, r.creating(request))[0]
		},
		Update: func(ctx context.Context, request reconcile.UpdateRequest[T]) error {
			return r.run(ctx, r.updating(request))[0]
		},
	}
	if r.bulk {
		spec.CreateMany, spec.UpdateMany = together(r.nitro, r.creating), together(r.nitro, r.updating)
	}
	if r.field(commentField) == nil {
		spec.Marks = reconcile.MarkInLedger
	}
	return spec
}

func together[R any](api *nitro, compose func(R) *script) func(context.Context, []R) []error {
	return func(ctx context.Context, requests []R) []error {
		scripts := make([]*script, len(requests))
		for i, request := range requests {
			scripts[i] = compose(request)
		}
		return api.run(ctx, scripts...)
	}
}

func (r *resource[T]) list(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Found[T], error) {
	l := look{nitro: r.nitro, reading: cmp.Or(request.Reading, new(reconcile.Reading)), whole: true}
	all, err := l.table(ctx, r.kind, r.key, "")
	if err != nil {
		return nil, err
	}
	objects := make([]reconcile.Found[T], 0, len(all.rows))
	for _, raw := range all.rows {
		if r.hidden != nil && r.hidden(raw.text(r.key)) {
			continue
		}
		found, err := r.assemble(ctx, l, raw)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found)
	}
	return objects, nil
}

func (r *resource[T]) fetch(ctx context.Context, request reconcile.GetRequest[T]) (reconcile.Found[T], error) {
	if r.hidden != nil && r.hidden(request.Key) {
		return reconcile.Found[T]{}, reconcile.ErrNotFound
	}
	raw, err := r.getOne(ctx, r.kind, request.Key)
	if err != nil {
		return reconcile.Found[T]{}, err
	}
	return r.assemble(ctx, look{nitro: r.nitro, reading: request.Reading}, raw)
}

func (r *resource[T]) assemble(ctx context.Context, l look, raw row) (found reconcile.Found[T], err error) {
	name := raw.text(r.key)
	if name == "" {
		return found, fmt.Errorf("the reply holds a %s without a name", r.kind)
	}
	if comment, mark := reconcile.ExtractMark(raw.text(commentField)); comment != raw.text(commentField) {
		raw, found.Mark = raw.with(row{commentField: comment}), mark
	}
	found.BuiltIn = raw["builtin"] != nil
	found.Object, err = r.decode(raw)
	for _, p := range r.parts {
		if err == nil {
			err = p.read(ctx, l, name, &found.Object)
		}
	}
	if err == nil && r.finish != nil {
		err = r.finish(ctx, l, raw, &found)
	}
	if err != nil {
		return found, fmt.Errorf("%s %q: %w", r.kind, name, err)
	}
	return found, nil
}

func (r *resource[T]) creating(request reconcile.CreateRequest[T]) *script {
	s, body := new(script), r.creation(request.Object)
	if comment := reconcile.EmbedMark(body.text(commentField), request.Mark); comment != "" {
		body[commentField] = comment
	}
	if r.amendCreate != nil {
		r.amendCreate(s, request.Object, body)
	}
	s.call(stageObject, "", add(r.kind, body))
	for _, p := range r.parts {
		p.write(s, request.Object.ObjectID().Key, new(T), &request.Object)
	}
	return s
}

func (r *resource[T]) updating(request reconcile.UpdateRequest[T]) *script {
	s, changes := new(script), r.revise(request.Current, request.Desired, request.Changed)
	if request.MarkChanged || request.Changed(commentField) {
		text := r.creation(request.Desired).text(commentField)
		if comment := reconcile.EmbedMark(text, request.Mark); comment == "" {
			changes.unset[commentField] = true
		} else {
			changes.set[commentField] = comment
			delete(changes.unset, commentField)
		}
	}
	if r.amendUpdate != nil {
		r.amendUpdate(s, request, &changes)
	}
	identity := r.identity(request.Current)
	changes.schedule(s, stageObject, "", r.kind, identity)
	changes.scheduleSwitch(s, "", r.kind, identity)
	for _, p := range r.parts {
		p.write(s, request.Current.ObjectID().Key, &request.Current, &request.Desired)
	}
	return s
}

func (r *resource[T]) delete(ctx context.Context, request reconcile.DeleteRequest[T]) error {
	name := request.Current.ObjectID().Key
	for _, p := range r.parts {
		if p.beforeDelete == nil {
			continue
		}
		if err := p.beforeDelete(ctx, name, &request.Current); err != nil {
			return err
		}
	}
	args := r.identity(request.Current)
	delete(args, r.key)
	return r.send(ctx, remove(r.kind, name, args))
}

func (r *resource[T]) spell(object T) T {
	r.respell(&object)
	for _, p := range r.parts {
		if p.respell != nil {
			p.respell(&object)
		}
	}
	if r.canonical != nil {
		r.canonical(&object)
	}
	return object
}

func (r *resource[T]) validateAll(object T) error {
	name := object.ObjectID().Key
	found := faults{checkName("name", name), r.validate(object, "")}
	found.when(r.hidden != nil && r.hidden(name), "name", "is reserved for the client's own use")
	for _, p := range r.parts {
		if p.validate != nil {
			found = append(found, p.validate(&object))
		}
	}
	if r.check != nil {
		r.check(object, &found)
	}
	return errors.Join(found...)
}

// look reads what belongs to an object. While a whole kind is listed it answers
// from one list per resource, and otherwise it asks by name.
type look struct {
	*nitro
	reading *reconcile.Reading
	whole   bool
}

type table struct {
	rows   []row
	byName map[string][]row
}

func (l look) table(ctx context.Context, resource, key, query string) (table, error) {
	return reconcile.Once(l.reading, resource, func() (table, error) {
		rows, err := l.get(ctx, resource, "", query)
		t := table{rows, make(map[string][]row, len(rows))}
		for _, r := range rows {
			name := strings.ToLower(r.text(key))
			t.byName[name] = append(t.byName[name], r)
		}
		return t, err
	})
}

func (l look) bindings(ctx context.Context, resource, key, parent string) ([]row, error) {
	if !l.whole {
		return l.get(ctx, resource, parent, "")
	}
	all, err := l.table(ctx, resource, key, "bulkbindings=yes")
	return all.byName[strings.ToLower(parent)], err
}

// object returns nil if there is none of that name.
func (l look) object(ctx context.Context, resource, key, name string) (row, error) {
	if !l.whole {
		found, err := l.getOne(ctx, resource, name)
		if errors.Is(err, reconcile.ErrNotFound) {
			return nil, nil
		}
		return found, err
	}
	all, err := l.table(ctx, resource, key, "")
	if found := all.byName[strings.ToLower(name)]; found != nil {
		return found[0], nil
	}
	return nil, err
}
