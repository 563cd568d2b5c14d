package reconcile

import (
	"context"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/lists"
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

// List returns all objects, built-in ones included, sorted by key.
func (c Collection[T]) List(ctx context.Context) ([]T, error) {
	values, err := listAll(ctx, c.target, reflect.TypeFor[T]())
	if len(values) == 0 {
		return nil, err
	}
	return lists.Map(values, as[T]), nil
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
	found, err := callOnce(ctx, c.target, object, callOptions{whole: true, readBack: true}, (*call).create)
	return as[T](found), err
}

// Update changes the fields that object manages, as a plan would, and returns the
// device's copy. It refuses a change that needs a replace.
//
// A list or reference that object leaves out is emptied, unless it is optional: a pool
// given without members loses them all. To change one thing, use [Collection.Modify].
func (c Collection[T]) Update(ctx context.Context, object T) (T, error) {
	found, err := callOnce(ctx, c.target, object, callOptions{whole: true, readBack: true}, (*call).update)
	return as[T](found), err
}

// Modify reads the object afresh, calls edit on a copy, sends only what that has
// changed, and returns the device's copy. key is as in its [ID]. A field that edit
// makes zero goes back to its default. If edit fails, nothing is sent.
func (c Collection[T]) Modify(ctx context.Context, key string, edit func(*T) error) (modified T, err error) {
	object, err := objectWithKey(ctx, c.target, reflect.TypeFor[T](), key)
	if err != nil {
		return modified, err
	}
	found, err := callOnce(ctx, c.target, object, callOptions{readBack: true}, func(call *call, ctx context.Context) error {
		return call.modify(ctx, c.target.Driver(), func(object Object) (Object, error) {
			edited := object.(T)
			err := edit(&edited)
			return edited, err
		})
	})
	return as[T](found), err
}

// Delete removes object, of which only the key or id is read.
func (c Collection[T]) Delete(ctx context.Context, object T) error {
	_, err := callOnce(ctx, c.target, object, callOptions{}, (*call).delete)
	return err
}
