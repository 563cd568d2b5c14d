package tfprovider

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const (
	// singleReads is how many objects of a kind are read one by one before it is listed.
	singleReads = 2
	// listLife is how long a list is used, should a refresh take longer.
	listLife = time.Minute
)

// reads lets the resources of one refresh share lists.
//
// A list only ever says that an object exists: one that it lacks is asked for by itself.
// No list is used after the first write, and no write is planned from one.
type reads struct {
	reconciler reconcile.Reconciler

	mu sync.Mutex
	// Lists are shared once a resource has been refreshed, which never happens in an apply.
	// There a data source may be reading what another provider has just written.
	refreshing, stopped bool
	kinds               map[string]*kindReads
}

type kindReads struct {
	attributes func() attributes
	count      int
	began      time.Time
	list       func() (*list, error)
}

// list is the objects of one kind, by folded key and by assigned id.
type list struct {
	byKey, byID map[string]reconcile.Observation
}

func newReads(r reconcile.Reconciler) *reads {
	return &reads{reconciler: r, kinds: map[string]*kindReads{}}
}

func (r *reads) stopSharing() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
}

// ofKind needs the mutex.
func (r *reads) ofKind(k reconcile.Kind) *kindReads {
	if r.kinds[k.Name()] == nil {
		r.kinds[k.Name()] = &kindReads{attributes: sync.OnceValue(func() attributes { return kindAttributes(k) })}
	}
	return r.kinds[k.Name()]
}

func (r *reads) attributesOf(k reconcile.Kind) attributes {
	r.mu.Lock()
	state := r.ofKind(k)
	r.mu.Unlock()
	return state.attributes()
}

// refresh is read for a resource.
func (r *reads) refresh(ctx context.Context, k reconcile.Kind, object reconcile.Object) (reconcile.Observation, error) {
	r.mu.Lock()
	r.refreshing = true
	r.mu.Unlock()
	return r.read(ctx, k, object)
}

// read gives the device's copy of object, which the caller must not edit.
func (r *reads) read(ctx context.Context, k reconcile.Kind, object reconcile.Object) (reconcile.Observation, error) {
	if shared := r.sharedList(ctx, k); shared != nil {
		index, key := shared.byKey, foldedID(r.reconciler.Target, object).Key
		if id := r.attributesOf(k).assignedID(object); id != "" {
			index, key = shared.byID, id
		}
		if seen, found := index[key]; found {
			return seen, nil
		}
	}
	return r.reconciler.Read(ctx, object)
}

// sharedList is nil where single reads are to be used, as for an account that may not list.
func (r *reads) sharedList(ctx context.Context, k reconcile.Kind) *list {
	r.mu.Lock()
	state := r.ofKind(k)
	if state.count++; !r.refreshing || r.stopped || state.count <= singleReads {
		r.mu.Unlock()
		return nil
	}
	if state.list == nil || !state.began.IsZero() && time.Since(state.began) > listLife {
		state.began, state.list = time.Time{}, sync.OnceValues(func() (*list, error) {
			all, err := r.list(ctx, k)
			r.mu.Lock()
			defer r.mu.Unlock()
			state.began = time.Now()
			return all, err
		})
	}
	load := state.list
	r.mu.Unlock()
	shared, _ := load() // the single read reports what is wrong
	return shared
}

func (r *reads) list(ctx context.Context, k reconcile.Kind) (*list, error) {
	all, err := r.reconciler.ReadAll(ctx, k)
	if err != nil {
		return nil, err
	}
	l, as := &list{map[string]reconcile.Observation{}, map[string]reconcile.Observation{}}, r.attributesOf(k)
	for _, seen := range all {
		l.byKey[fold(r.reconciler.Target, seen.Object.ObjectID()).Key], l.byID[as.assignedID(seen.Object)] = seen, seen
	}
	return l, nil
}

// find looks for an object by what a person calls it: a name, a key of several parts, or an
// assigned id.
func (r *reads) find(ctx context.Context, k reconcile.Kind, key string) (reconcile.Observation, error) {
	named, as := reflect.New(k.Type()).Elem(), r.attributesOf(k)
	if i := slices.IndexFunc(as, func(a *attribute) bool { return a.isKey() && !a.ID && a.Type.Kind() == reflect.String }); i >= 0 {
		as[i].of(named).SetString(key)
	}
	seen, namedErr := r.refresh(ctx, k, named.Interface().(reconcile.Object))
	if namedErr == nil {
		return seen, nil
	}
	all, err := r.list(ctx, k)
	if err != nil {
		return seen, err
	}
	if seen, found := all.byKey[fold(r.reconciler.Target, reconcile.ID{Key: key}).Key]; found {
		return seen, nil
	}
	if seen, found := all.byID[key]; found && key != "" {
		return seen, nil
	}
	return seen, fmt.Errorf("looking for the %s %q: %w", k.Name(), key, namedErr)
}
