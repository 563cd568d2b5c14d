package gce

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/reconcile"
)

// inspectors bounds the further reads that one list makes at once.
const inspectors = 8

// resource is what sets a kind apart from the others. Reading, creating, patching
// and deleting derive from T's tags; every function here is optional.
type resource[T reconcile.Object] struct {
	// KindSpec holds the kind's own rules. Its Canonical and Validate run after the
	// common ones, and the calls are filled in.
	reconcile.KindSpec[T]
	collection collection
	markIn     markHome

	// fill gives an object that was read the defaults that Google leaves out.
	fill func(*T)
	// inspect completes what was found, with further reads if need be.
	inspect func(context.Context, sighting[T]) error
	// insert replaces the single POST of body.
	insert func(ctx context.Context, h *handle, object T, body doc) error
	// update replaces the single PATCH.
	update func(context.Context, *change[T]) error

	api    *api
	fields fields
}

// sighting is an object in the course of being read.
type sighting[T any] struct {
	*reconcile.Found[T]
	look
	link  link
	reply doc
}

// look is the circumstances of a read.
type look struct {
	*api
	reading *reconcile.Reading
	// listing is true if the whole kind is being read.
	listing bool
}

func (r resource[T]) kind(a *api) reconcile.Kind {
	r.api, r.fields = a, fieldsOf[T]()
	spec := r.KindSpec
	spec.List, spec.Get, spec.Create, spec.Update, spec.Delete = r.list, r.get, r.create, r.change, r.remove
	spec.Canonical, spec.Validate = r.canonical, r.validate
	if r.markIn == inFixedDescription {
		spec.Marks = reconcile.MarkAtCreate
	}
	return reconcile.NewKind(spec)
}

func linkTo(object reconcile.Object) link { return RefTo(object).link() }

func (r *resource[T]) canonical(object T) T {
	r.fields.respell(reflect.ValueOf(&object).Elem(), linkTo(object), r.api.project)
	if r.Canonical != nil {
		object = r.Canonical(object)
	}
	return object
}

func (r *resource[T]) validate(object T) error {
	err := r.fields.check(reflect.ValueOf(object), linkTo(object), r.api.project)
	if r.Validate != nil {
		err = errors.Join(err, r.Validate(object))
	}
	return err
}

func (r *resource[T]) encode(object T) doc {
	return r.fields.encode(reflect.ValueOf(object), r.api.project)
}

func (r *resource[T]) list(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Found[T], error) {
	// A page is decoded while the next is on its way.
	var pages []*[]reconcile.Found[T]
	var decoding errgroup.Group
	decoding.SetLimit(1)
	take := func(replies []doc) error {
		found := new([]reconcile.Found[T])
		pages = append(pages, found)
		decoding.Go(func() (err error) {
			*found, err = r.read(ctx, look{r.api, request.Reading, true}, replies)
			return err
		})
		return nil
	}
	if err := errors.Join(r.eachPage(ctx, request.Reading, take), decoding.Wait()); err != nil {
		return nil, err
	}
	var all []reconcile.Found[T]
	for _, found := range pages {
		all = append(all, *found...)
	}
	return all, nil
}

func (r *resource[T]) eachPage(ctx context.Context, reading *reconcile.Reading, take func([]doc) error) error {
	if r.collection != addresses && r.collection != networks { // other kinds look these up
		return r.api.list(ctx, r.collection, take)
	}
	replies, err := r.api.listOnce(ctx, reading, r.collection)
	if err != nil {
		return err
	}
	return take(replies)
}

func (r *resource[T]) get(ctx context.Context, request reconcile.GetRequest[T]) (none reconcile.Found[T], err error) {
	self, err := r.locate(request.Key)
	if err != nil {
		return none, err
	}
	reply, err := r.api.get(ctx, self)
	if err != nil {
		return none, err
	}
	found, err := r.read(ctx, look{r.api, request.Reading, false}, []doc{reply})
	if err != nil {
		return none, err
	}
	return found[0], nil
}

// locate refuses a key under which the kind cannot have an object.
func (r *resource[T]) locate(key string) (link, error) {
	self := Ref(key).link()
	if id, ok := identify(key); !ok || id.Kind != r.collection.kind || self.check() != nil {
		return self, fmt.Errorf("%w: no %s can have the key %q", reconcile.ErrNotFound, r.collection.kind, key)
	}
	return self, nil
}

func (r *resource[T]) read(ctx context.Context, l look, replies []doc) ([]reconcile.Found[T], error) {
	all := make([]reconcile.Found[T], len(replies))
	for i, reply := range replies {
		if err := r.decode(reply, &all[i]); err != nil {
			return nil, fmt.Errorf("the reply about %s %q: %w", r.collection.kind, textAt(reply, "name"), err)
		}
	}
	if r.inspect == nil {
		return all, nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inspectors)
	for i, reply := range replies {
		group.Go(func() error { return r.inspect(ctx, sighting[T]{&all[i], l, linkTo(all[i].Object), reply}) })
	}
	return all, group.Wait()
}

func (r *resource[T]) decode(reply doc, found *reconcile.Found[T]) error {
	if textAt(reply, "name") == "" {
		return errors.New("it has no name")
	}
	view := reply
	if reply["fingerprint"] != nil || reply["labelFingerprint"] != nil {
		found.Native = reply
	}
	if found.Native != nil || r.collection == networks { // others read these replies too
		view = maps.Clone(reply)
	}
	found.Mark = r.markIn.take(view)
	if err := r.fields.decode(view, reflect.ValueOf(&found.Object).Elem()); err != nil {
		return err
	}
	if r.fill != nil {
		r.fill(&found.Object)
	}
	return nil
}

func (r *resource[T]) handle(object T, native any) *handle {
	reply, _ := native.(doc)
	return &handle{api: r.api, link: linkTo(object), reply: reply}
}

func (r *resource[T]) create(ctx context.Context, request reconcile.CreateRequest[T]) error {
	h, body := r.handle(request.Object, nil), r.encode(request.Object)
	r.markIn.put(body, request.Mark)
	if r.insert != nil {
		return r.insert(ctx, h, request.Object, body)
	}
	return h.insert(ctx, body)
}

func (r *resource[T]) change(ctx context.Context, request reconcile.UpdateRequest[T]) error {
	c := &change[T]{r.handle(request.Current, request.Native), request, r}
	if r.update != nil {
		return r.update(ctx, c)
	}
	return c.patch(ctx, c.edits())
}

func (r *resource[T]) remove(ctx context.Context, request reconcile.DeleteRequest[T]) error {
	return r.handle(request.Current, nil).remove(ctx)
}

// change is one update of one object.
type change[T reconcile.Object] struct {
	*handle
	reconcile.UpdateRequest[T]
	resource *resource[T]
}

// wanted is the wire form of the object as it should be.
func (c *change[T]) wanted() doc { return c.resource.encode(c.Desired) }

// edits is the patch for all that has no setter, the mark included.
func (c *change[T]) edits() doc {
	from, to := c.resource.encode(c.Current), c.wanted()
	patch := c.resource.fields.patch(from, to, c.reply)
	// To the engine, a value that is absent equals one that is zero.
	maps.DeleteFunc(patch, func(name string, _ any) bool {
		return isBlank(from[name]) && isBlank(to[name]) && !c.Changed(name)
	})
	if c.resource.markIn == inDescription && (c.MarkChanged || c.Changed("description")) {
		patch["description"] = reconcile.EmbedMark(textAt(to, "description"), c.Mark)
	}
	return patch
}

// set is the step that hands one field to its setter.
func (c *change[T]) set(ctx context.Context, method, name string) func() error {
	return func() error { return c.call(ctx, method, pick(c.wanted(), name)) }
}

// replaceBecause is the effect of a change that the API has no call for.
func replaceBecause(reason string) reconcile.Effect {
	return reconcile.Effect{Replace: true, Reason: reason}
}

// downtimeBecause is the effect of a change in place that interrupts service.
func downtimeBecause(reason string) reconcile.Effect {
	return reconcile.Effect{Risk: reconcile.Downtime, Reason: reason}
}

// faults collects what a Validate function finds.
type faults []error

// addIf records a fault in field if wrong is true.
func (f *faults) addIf(wrong bool, field, format string, args ...any) {
	if wrong {
		*f = append(*f, reconcile.Invalid(field, format, args...))
	}
}

func (f *faults) checkNames(field string, names ...string) {
	for _, name := range names {
		err := checkName(name)
		f.addIf(err != nil, field, "%q %w", name, err)
	}
}

func (f *faults) err() error { return errors.Join(*f...) }
