package reconcile

import (
	"context"
	"errors"
	"maps"
	"sync"
)

// writer turns steps into calls on the kinds. It keeps track of what it has
// written, since later steps need assigned ids and fresh copies. It is safe for
// concurrent use.
type writer struct {
	*Driver
	ledger *ledgerKeeper

	mu sync.RWMutex
	// current is each object as last read or written; outdated ones have been
	// written since they were read, and fresh ones were created by this writer.
	current         map[ID]*held
	outdated, fresh map[ID]bool
	keys            map[ID]string
}

func newWriter(device *state) *writer {
	return &writer{
		Driver: device.Driver, ledger: &ledgerKeeper{Driver: device.Driver, marks: device.ledger},
		current: maps.Clone(device.objects), keys: maps.Clone(device.keys), outdated: map[ID]bool{}, fresh: map[ID]bool{},
	}
}

// run carries out steps that share a kind and a call, and returns an error or nil
// for each.
func (w *writer) run(ctx context.Context, steps []*step) []error {
	switch first := steps[0]; first.action {
	case Create:
		return w.create(ctx, entriesOf(steps))
	case Delete:
		return []error{w.remove(ctx, first.entry)}
	default:
		return w.update(ctx, mapSlice(steps, w.revisionFor))
	}
}

func (w *writer) held(id ID) (h *held, outdated bool) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.current[id], w.outdated[id]
}

// known is the object as the device spells it, or nil if it does not exist.
func (w *writer) known(id ID) Object {
	if h, _ := w.held(id); h != nil {
		return h.seen.Object
	}
	return nil
}

func (w *writer) remember(h *held) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current[h.id], w.outdated[h.id] = h, false
	if id := h.kind.assignedID(h.seen.Object); id != "" {
		w.keys[ID{h.id.Kind, id}] = h.shown.Key
	}
}

func (w *writer) outdate(id ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.outdated[id] = true
}

// onWire returns a copy of object with assigned ids in place of keys.
func (w *writer) onWire(k *kind, object Object) Object {
	if !w.usesAssignedIDs(k) {
		return copyOf[Object](object)
	}
	return k.rewriteReferences(object, func(f *field, key string) string {
		for _, name := range f.References {
			if target := w.known(w.fold(ID{name, key})); target != nil && w.byName[name].idField != nil {
				return w.byName[name].assignedID(target)
			}
		}
		return key
	})
}

// reread returns e as the device has it now, or nil.
func (w *writer) reread(ctx context.Context, e *entry) (*held, error) {
	k := e.kind
	request := GetRequest[Object]{Key: e.shown.Key, Reading: new(Reading)}
	if known := w.known(e.id); known != nil && k.idField != nil {
		request.ID, request.Known = k.assignedID(known), known
	}
	seen, err := w.find(ctx, e, request)
	if err != nil || seen == nil {
		return nil, err
	}
	h := &held{id: e.id, shown: e.shown, kind: k, seen: seen}
	w.mu.RLock()
	w.settle(h, w.keys, nil)
	w.mu.RUnlock()
	w.remember(h)
	return h, nil
}

func (w *writer) find(ctx context.Context, e *entry, request GetRequest[Object]) (*sighting, error) {
	k := e.kind
	if k.get != nil && (k.idField == nil || request.ID != "") {
		seen, err := k.get(ctx, request)
		if errors.Is(err, ErrNotFound) {
			return nil, nil
		}
		w.file(k, &seen)
		return &seen, err
	}
	all, err := k.list(ctx, ListRequest{request.Reading})
	if err != nil {
		return nil, err
	}
	for i := range all {
		seen := &all[i]
		switch name := w.file(k, seen); {
		case k.idField == nil && name == e.id.Key, request.ID != "" && name == request.ID,
			k.idField != nil && request.ID == "" && e.mark != "" && seen.Mark == e.mark:
			return seen, nil
		}
	}
	return nil, nil
}

// lags reports whether err can come from a device that does not yet see something
// that this run has just created.
func (w *writer) lags(e *entry, err error) bool {
	if !errors.Is(err, ErrNotFound) {
		return false
	}
	w.mu.RLock()
	defer w.mu.RUnlock()
	lagging := w.fresh[e.id]
	for _, id := range e.refs {
		lagging = lagging || w.fresh[id]
	}
	for _, standIn := range e.clears {
		lagging = lagging || standIn != nil
	}
	return lagging || e.want == nil && len(w.fresh) > 0 // putting back has no list of references
}

// markOnObject is the mark that the vendor stores with e.
func (e *entry) markOnObject() Mark {
	if e.kind.marks == MarkInLedger {
		return ""
	}
	return e.mark
}
