package reconcile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// sighting is one object as the device gave it, in canonical form.
type sighting = Found[Object]

// inventory is all that has been read of a device. A later read makes a new one.
type inventory struct {
	// sightings are filed by assigned id, or else by folded key.
	sightings map[*kind]map[string]*sighting
	listed    map[*kind]bool
	// probed objects were asked for by name; traced ones had their referrers read.
	probed, traced map[ID]bool
	ledger         []Mark
}

func (inv *inventory) covers(k *kind, id ID) bool { return inv.listed[k] || inv.probed[id] }

// query says what to read.
type query struct {
	everything bool
	wholeKinds []*kind
	objects    []ID
	// referrersOf are objects that exist.
	referrersOf []ID
	// known gives the last copy of an object, where its id is needed to get it.
	known func(ID) Object
}

func (q query) empty() bool { return len(q.wholeKinds)+len(q.objects)+len(q.referrersOf) == 0 }

// worthListing weighs one list against n single reads.
func (inv *inventory) worthListing(k *kind, n int) bool {
	const unknownSize, perPage = 16, 250
	if inv.listed[k] {
		return n > 1+len(inv.sightings[k])/perPage
	}
	return n > unknownSize
}

// reader carries out one query.
type reader struct {
	*Driver
	query
	reading *Reading
	mu      sync.Mutex
	inv     *inventory
	lists   map[*kind]bool
	gets    map[*kind]map[ID]ID
}

// read returns base, which may be nil, brought up to date in what q asks for.
func (d *Driver) read(ctx context.Context, reading *Reading, base *inventory, q query) (*inventory, error) {
	r := &reader{Driver: d, query: q, reading: reading, lists: map[*kind]bool{}, gets: map[*kind]map[ID]ID{}}
	r.inv = &inventory{sightings: map[*kind]map[string]*sighting{}, listed: map[*kind]bool{}, probed: map[ID]bool{}, traced: map[ID]bool{}}
	if base != nil {
		maps.Copy(r.inv.sightings, base.sightings)
		maps.Copy(r.inv.listed, base.listed)
		maps.Copy(r.inv.probed, base.probed)
		maps.Copy(r.inv.traced, base.traced)
		r.inv.ledger = base.ledger
	}
	for _, k := range d.kinds {
		r.lists[k] = q.everything || slices.Contains(q.wholeKinds, k)
	}
	for _, id := range q.objects {
		r.want(id)
	}
	if err := r.trace(ctx); err != nil {
		return nil, err
	}
	r.chooseLists()
	return r.inv, r.fetch(ctx)
}

func (r *reader) want(id ID) {
	k := r.byName[id.Kind]
	if k == nil {
		return
	}
	if r.gets[k] == nil {
		r.gets[k] = map[ID]ID{}
	}
	r.gets[k][r.fold(id)] = id
}

func (r *reader) request(id ID) GetRequest[Object] {
	request := GetRequest[Object]{Key: id.Key, Reading: r.reading}
	if k := r.byName[id.Kind]; k.idField != nil && r.known != nil {
		if request.Known = r.known(r.fold(id)); request.Known != nil {
			request.ID = k.assignedID(request.Known)
		}
	}
	return request
}

// trace adds the referrers that the query asks for.
func (r *reader) trace(ctx context.Context) error {
	byKind := map[*kind][]ID{}
	for _, id := range r.referrersOf {
		r.inv.traced[r.fold(id)] = true
		byKind[r.byName[id.Kind]] = append(byKind[r.byName[id.Kind]], id)
	}
	for _, k := range r.kinds {
		ids := byKind[k]
		users := slices.DeleteFunc(slices.Clone(r.kinds), func(user *kind) bool { return !slices.Contains(user.mayUse, k.name) })
		if len(ids) == 0 || len(users) == 0 {
			continue
		}
		if k.referrers == nil || r.inv.worthListing(users[0], len(ids)) {
			for _, user := range users {
				r.lists[user] = true
			}
			continue
		}
		for _, id := range ids {
			referrers, err := k.referrers(ctx, r.request(id))
			if err != nil && !errors.Is(err, ErrNotFound) {
				return fmt.Errorf("what refers to %s: %w", id, err)
			}
			for _, referrer := range referrers {
				r.want(referrer)
			}
		}
	}
	return nil
}

func (r *reader) chooseLists() {
	for k, ids := range r.gets {
		r.lists[k] = r.lists[k] || k.get == nil || r.inv.worthListing(k, len(ids))
		for _, id := range ids {
			r.lists[k] = r.lists[k] || k.idField != nil && r.request(id).ID == ""
		}
	}
	// A reference by assigned id has no key until the kind it points at is listed.
	for grown := true; grown; {
		grown = false
		for _, k := range r.kinds {
			for _, name := range k.mayUse {
				target := r.byName[name]
				if (r.lists[k] || len(r.gets[k]) > 0) && target != nil && target.idField != nil && !r.lists[target] && !r.inv.listed[target] {
					r.lists[target], grown = true, true
				}
			}
		}
	}
}

func (r *reader) fetch(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.spec.Readers)
	var jobs []func() error
	needsLedger := false
	for _, k := range r.kinds {
		needsLedger = needsLedger || k.marks == MarkInLedger && (r.lists[k] || len(r.gets[k]) > 0)
		if r.lists[k] {
			jobs = append(jobs, func() error { return r.list(ctx, k) })
		} else if len(r.gets[k]) > 0 {
			old := r.inv.sightings[k]
			r.inv.sightings[k] = make(map[string]*sighting, len(old))
			maps.Copy(r.inv.sightings[k], old)
			for _, id := range slices.SortedFunc(maps.Values(r.gets[k]), compareIDs) {
				jobs = append(jobs, func() error { return r.get(ctx, k, id) })
			}
		}
	}
	if needsLedger {
		jobs = append(jobs, func() (err error) {
			if r.inv.ledger, err = r.spec.Ledger.Read(ctx, ListRequest{r.reading}); err != nil {
				return fmt.Errorf("reading the ledger: %w", err)
			}
			return nil
		})
	}
	for _, job := range jobs {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return job()
		})
	}
	return group.Wait()
}

// file makes found canonical, and returns the name it is filed under.
func (d *Driver) file(k *kind, found *sighting) string {
	found.Object, _ = k.canonical(found.Object) // the device's own repeats are not the caller's fault
	if k.idField != nil {
		return k.assignedID(found.Object)
	}
	return d.fold(found.Object.ObjectID()).Key
}

func (r *reader) list(ctx context.Context, k *kind) error {
	all, err := k.list(ctx, ListRequest{r.reading})
	if err != nil {
		return fmt.Errorf("listing %s: %w", k.name, err)
	}
	filed := make(map[string]*sighting, len(all))
	for i := range all {
		filed[r.file(k, &all[i])] = &all[i]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inv.sightings[k], r.inv.listed[k] = filed, true
	return nil
}

func (r *reader) get(ctx context.Context, k *kind, id ID) error {
	request := r.request(id)
	found, err := k.get(ctx, request)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return fmt.Errorf("reading %s: %w", id, err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inv.probed[r.fold(id)] = true
	switch {
	case err == nil:
		r.inv.sightings[k][r.file(k, &found)] = &found
	case k.idField != nil:
		delete(r.inv.sightings[k], request.ID)
	default:
		delete(r.inv.sightings[k], r.fold(id).Key)
	}
	return nil
}
