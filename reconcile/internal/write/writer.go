// Package write makes one create, update or delete, with its marks, and finds out
// what became of one whose outcome is unknown.
package write

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Target is the object that a write is about.
type Target struct {
	Kind       *kind.Kind
	ID, Folded ident.ID
	// Before is the object that the write was decided on, or nil.
	Before *actual.Object
	// Mark is what the object should carry afterwards.
	Mark mark.Mark
	// Needs are the folded IDs that the write may refer to.
	Needs []ident.ID
}

// Writer keeps track of what it has written, since later writes need assigned
// ids and fresh copies. It is safe for concurrent use.
type Writer struct {
	device *kind.Device
	// base does not change.
	base   *actual.Snapshot
	ledger *ledger

	mu sync.RWMutex
	// current has each object that was read or written since base; nil if deleted.
	current map[ident.ID]*actual.Object
	// outdated objects have been written since they were read, and created ones
	// are this writer's.
	outdated, created map[ident.ID]bool
	keys              actual.Keys
}

// New starts from base, which must not be updated while the writer is in use.
func New(base *actual.Snapshot) *Writer {
	return &Writer{
		device: base.Device, base: base, ledger: newLedger(base), keys: maps.Clone(base.Keys()),
		current: map[ident.ID]*actual.Object{}, outdated: map[ident.ID]bool{}, created: map[ident.ID]bool{},
	}
}

func (w *Writer) get(id ident.ID) (o *actual.Object, outdated bool) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	o, newer := w.current[id]
	if !newer {
		o = w.base.Get(id)
	}
	return o, w.outdated[id]
}

// Known is the object as the device spells it, or nil if it does not exist.
func (w *Writer) Known(id ident.ID) any {
	if o, _ := w.get(id); o != nil {
		return o.Found.Object
	}
	return nil
}

// Remember takes in a copy that has just been read.
func (w *Writer) Remember(o *actual.Object) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current[o.Folded], w.outdated[o.Folded] = o, false
	if id := o.AssignedID(); id != "" {
		w.keys[ident.ID{Kind: o.ID.Kind, Key: id}] = o.ID.Key
	}
}

func (w *Writer) set(flags map[ident.ID]bool, id ident.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	flags[id] = true
}

// onWire returns a copy of object with assigned ids in place of keys.
func (w *Writer) onWire(k *kind.Kind, object any) any {
	if len(w.device.TargetsWithIDs(k)) == 0 {
		return schema.Copy(object)
	}
	return k.Schema.RewriteReferences(object, func(f *schema.Field, key string) string {
		for _, name := range f.References {
			if target, _ := w.get(w.device.Fold(ident.ID{Kind: name, Key: key})); target != nil && target.Kind.IDField != nil {
				return target.AssignedID()
			}
		}
		return key
	})
}

// Reread returns the object as the device has it now, or nil.
func (w *Writer) Reread(ctx context.Context, t Target) (*actual.Object, error) {
	request := kind.Get{Key: t.ID.Key, Reading: w.device.NewReading()}
	if known := w.Known(t.Folded); known != nil && t.Kind.IDField != nil {
		request.ID, request.Known = t.Kind.AssignedID(known), known
	}
	found, err := w.find(ctx, t, request)
	if err != nil || found == nil {
		return nil, err
	}
	o := w.newObject(t.ID, found)
	w.Remember(o)
	return o, nil
}

func (w *Writer) newObject(id ident.ID, found *kind.Found) *actual.Object {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return actual.NewObject(w.device, id, found, w.keys)
}

// Current is the object as it was last read, unless it has been written since.
func (w *Writer) Current(ctx context.Context, t Target) (o *actual.Object, err error) {
	o, outdated := w.get(t.Folded)
	if outdated {
		o, err = w.Reread(ctx, t)
	}
	if o == nil && err == nil {
		err = fmt.Errorf("%s: %w", t.ID, fault.ErrNotFound)
	}
	return o, err
}

// RereadLater is Reread after a pause that grows with attempt.
func (w *Writer) RereadLater(ctx context.Context, t Target, sent time.Time, attempt int) (*actual.Object, error) {
	if err := w.device.Pause(ctx, sent, attempt); err != nil {
		return nil, err
	}
	return w.Reread(ctx, t)
}

func (w *Writer) find(ctx context.Context, t Target, request kind.Get) (*kind.Found, error) {
	k := t.Kind
	if k.Get != nil && (k.IDField == nil || request.ID != "") {
		found, err := k.Get(ctx, request)
		if errors.Is(err, fault.ErrNotFound) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		actual.File(w.device, k, &found)
		return &found, nil
	}
	all, err := k.List(ctx, request.Reading)
	if err != nil {
		return nil, err
	}
	for i := range all {
		found := &all[i]
		switch name := actual.File(w.device, k, found); {
		case k.IDField == nil && name == t.Folded.Key, request.ID != "" && name == request.ID,
			k.IDField != nil && request.ID == "" && t.Mark != "" && found.Mark == t.Mark:
			return found, nil
		}
	}
	return nil, nil
}

// lags reports whether err can come from a device that does not yet see something
// that this writer has just created.
func (w *Writer) lags(t Target, err error) bool {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return errors.Is(err, fault.ErrNotFound) && (w.created[t.Folded] || slices.ContainsFunc(t.Needs, func(id ident.ID) bool { return w.created[id] }))
}
