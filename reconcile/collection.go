package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"
)

// Collection makes one-off calls on one kind of object. Each vendor's Client has
// one per kind. It is safe for concurrent use.
//
// The calls do what they are told: they ask for no permission, heed no owner,
// set no mark and do not save. Marks that are there are kept and not shown.
// Errors match [ErrNotFound], [ErrExists], [ErrInUse] and the like, and hold the
// vendor's words in a [DeviceError].
type Collection[T Object] struct {
	target Target
}

// NewCollection returns the collection for T, which must be a kind of target.
func NewCollection[T Object](target Target) Collection[T] { return Collection[T]{target} }

func (c Collection[T]) kind() (*Driver, *kind, error) {
	d, err := driverOf(c.target)
	if err != nil {
		return nil, nil, err
	}
	k := d.byType[reflect.TypeFor[T]()]
	if k == nil {
		return nil, nil, Invalid("", "%s is not a kind of %s", reflect.TypeFor[T](), d.spec.Name)
	}
	return d, k, nil
}

// List returns all objects, built-in ones included, sorted by key.
func (c Collection[T]) List(ctx context.Context) ([]T, error) {
	d, k, err := c.kind()
	if err != nil {
		return nil, err
	}
	inv, err := d.read(ctx, new(Reading), nil, query{wholeKinds: []*kind{k}})
	if err != nil {
		return nil, err
	}
	var objects []T
	for _, h := range d.index(inv, &wishes{}).sorted {
		if h.kind == k {
			objects = append(objects, h.object.(T))
		}
	}
	return objects, nil
}

// Get returns the device's copy of object, of which only the key, or the id that
// the server assigned, is read.
func (c Collection[T]) Get(ctx context.Context, object T) (found T, err error) {
	observation, err := Reconciler{Target: c.target}.Read(ctx, object)
	found, _ = observation.Object.(T)
	return found, err
}

// Create makes object and returns the device's copy. Where names need not be
// unique, it makes another even if the name is in use.
func (c Collection[T]) Create(ctx context.Context, object T) (T, error) {
	return c.write(ctx, object, true, func(call *call) (err error) {
		if call.goal, err = call.want.prepared(ctx, call.reading); err != nil {
			return err
		}
		call.mark, call.have = "", nil
		return call.writer.sendCreates(ctx, []*entry{call.entry})[0]
	})
}

// Update changes the fields that object manages, as a plan would, and returns the
// device's copy. It refuses a change that needs a replace.
func (c Collection[T]) Update(ctx context.Context, object T) (T, error) {
	return c.write(ctx, object, true, func(call *call) error {
		if err := call.mustExist(); err != nil {
			return err
		}
		if drift := call.want.drift(call.have.object); !drift.inPlace() {
			return &InputError{call.shown, drift.fields(func(e Effect) bool { return e.Replace || e.Impossible }), errors.New("cannot change in place")}
		}
		return call.writer.update(ctx, []*revision{{entry: call.entry, goal: call.want.goal}})[0]
	})
}

// Delete removes object, of which only the key or id is read.
func (c Collection[T]) Delete(ctx context.Context, object T) error {
	_, err := c.write(ctx, object, false, func(call *call) error {
		if err := call.mustExist(); err != nil {
			return err
		}
		return call.writer.remove(ctx, call.entry)
	})
	return err
}

// call is one object as a collection has found it.
type call struct {
	*entry
	device  *state
	reading *Reading
	writer  *writer
}

func (c *call) mustExist() error {
	if rivals := c.device.rivals[c.id]; rivals != nil {
		return &InputError{ID: c.shown, Err: fmt.Errorf("several objects match: %s; give the id of the one that is meant", listOf(rivals))}
	}
	if pin := c.kind.assignedID(c.want.object); c.have == nil || pin != "" && pin != c.kind.assignedID(c.have.object) {
		return fmt.Errorf("%s: %w", c.shown, ErrNotFound)
	}
	return nil
}

// open reads object. Unless whole is set, only its key has to be valid.
func (d *Driver) open(ctx context.Context, object Object, whole bool) (*call, error) {
	object = Unwrap(object)
	k := d.byType[reflect.TypeOf(object)]
	if k != nil && k.assignedID(object) != "" && object.ObjectID().Key == "" {
		object = withText(object, k.keyField, k.assignedID(object))
	}
	w := d.declareAll([]Object{object})
	if k == nil || whole && len(w.faults) > 0 || w.all[0].id.Key == "" {
		return nil, w.secrets().redact(w.faults.err())
	}
	want := w.all[0]
	reading := new(Reading)
	inv, err := d.read(ctx, reading, nil, query{objects: []ID{want.shown}})
	if err == nil && whole {
		err = errors.Join(w.resolve(ctx, reading), w.faults.err())
	}
	if err != nil {
		return nil, err
	}
	device := d.index(inv, w)
	want.object = d.withKeys(k, want.object, device.keys)
	e := &entry{id: want.id, shown: want.shown, kind: k, want: want, have: device.objects[want.id]}
	if e.have != nil {
		e.mark = e.have.mark
	}
	return &call{e, device, reading, newWriter(device)}, nil
}

// write runs do in its turn and, if whole is set, reads the object back.
func (c Collection[T]) write(ctx context.Context, object T, whole bool, do func(*call) error) (found T, err error) {
	d, k, err := c.kind()
	if err != nil {
		return found, err
	}
	if k.create == nil {
		return found, Invalid("", "a %s can only be read", k.name)
	}
	if d.spec.Writers == 1 {
		unlock, err := d.lock(ctx)
		if err != nil {
			return found, err
		}
		defer unlock()
	}
	call, err := d.open(ctx, object, whole)
	if err != nil {
		return found, err
	}
	if call.have != nil && (call.have.seen.BuiltIn || call.have.seen.OutOfScope) {
		why, _ := call.have.foreignness("")
		return found, &InputError{ID: call.shown, Err: errors.New(why)}
	}
	if err = d.beforeWrites(ctx); err == nil {
		defer func() { err = errors.Join(err, d.afterWrites(ctx)) }()
		err = do(call)
	}
	if err != nil || !whole {
		return found, (&wishes{all: []*wish{call.want}}).secrets(call.entry).redact(err)
	}
	now, err := call.writer.reread(ctx, call.entry)
	for attempt := 0; now == nil && err == nil && attempt < retries; attempt++ {
		now, err = call.writer.lookAgain(ctx, call.entry, time.Now(), attempt)
	}
	if now == nil {
		return found, fmt.Errorf("%s was written, but cannot be read back: %w", call.shown, cmp.Or(err, ErrNotConverged))
	}
	return now.object.(T), nil
}
