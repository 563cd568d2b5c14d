package actual

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// Query says what to read.
type Query struct {
	Kinds   []*kind.Kind
	Objects []ident.ID
	// Owner, if set, narrows Kinds to its objects, where a kind can. Declared counts
	// those that it lists.
	Owner    string
	Declared map[*kind.Kind]int
	// ReferrersOf are objects that exist.
	ReferrersOf []ident.ID
	// Relist has kinds that were listed before listed again, to find referrers.
	Relist bool
	// Ledger asks for the ledger even if no kind that is read needs it.
	Ledger bool
	// KeepLedger makes do with the snapshot's, if it has one.
	KeepLedger bool
	// SkipUnreadable goes on past kinds that are forbidden or not provisioned.
	SkipUnreadable bool
	// Known gives the last copy of an object, where its id is needed to get it.
	// The default is the snapshot's.
	Known func(folded ident.ID) any
}

// Empty reports whether the query asks for nothing.
func (q Query) Empty() bool { return len(q.Kinds)+len(q.Objects)+len(q.ReferrersOf) == 0 && !q.Ledger }

// Replies is what the device answered to one Query.
type Replies struct {
	// lists and singles are filed by assigned id, or else by folded key. A single
	// object that does not exist is nil.
	lists, singles map[*kind.Kind]map[string]*kind.Found
	asked, traced  []ident.ID
	// narrowed kinds have the owner's objects among the singles.
	narrowed   []*kind.Kind
	unreadable map[*kind.Kind]error
	ledger     *ledgerReply
}

type ledgerReply struct {
	marks []mark.Mark
	err   error
}

// reader carries out one query.
type reader struct {
	Query
	known   *Snapshot
	device  *kind.Device
	reading kind.Reading
	lists   map[*kind.Kind]bool
	gets    map[*kind.Kind]map[ident.ID]ident.ID

	mu      sync.Mutex
	replies *Replies
}

// Read asks the device, choosing between lists and single reads by what s holds.
// It leaves s as it is: see Update.
func (s *Snapshot) Read(ctx context.Context, reading kind.Reading, q Query) (*Replies, error) {
	if q.Known == nil {
		q.Known = s.Known
	}
	r := &reader{
		Query: q, known: s, device: s.Device, reading: reading,
		lists: map[*kind.Kind]bool{}, gets: map[*kind.Kind]map[ident.ID]ident.ID{},
		replies: &Replies{
			lists: map[*kind.Kind]map[string]*kind.Found{}, singles: map[*kind.Kind]map[string]*kind.Found{},
			unreadable: map[*kind.Kind]error{},
		},
	}
	for _, k := range q.Kinds {
		r.lists[r.device.Kind(k.Name)] = true
	}
	for _, id := range q.Objects {
		r.want(id)
	}
	if err := r.trace(ctx); err != nil {
		return nil, err
	}
	r.chooseLists()
	return r.replies, r.fetch(ctx)
}

func (r *reader) want(id ident.ID) {
	k := r.device.Kind(id.Kind)
	if k == nil {
		return
	}
	if r.gets[k] == nil {
		r.gets[k] = map[ident.ID]ident.ID{}
	}
	r.gets[k][r.device.Fold(id)] = id
}

func (r *reader) reads(k *kind.Kind) bool { return r.lists[k] || len(r.gets[k]) > 0 }

// worthListing weighs one list against n single reads.
func (r *reader) worthListing(k *kind.Kind, n int) bool {
	const unknownSize, perPage = 16, 250
	if r.known.Listed(k) {
		return n > 1+len(r.known.found[k])/perPage
	}
	return n > unknownSize
}

func (r *reader) request(id ident.ID) kind.Get {
	request := kind.Get{Key: id.Key, Reading: r.reading}
	if k := r.device.Kind(id.Kind); k.IDField != nil {
		if request.Known = r.Known(r.device.Fold(id)); request.Known != nil {
			request.ID = k.AssignedID(request.Known)
		}
	}
	return request
}

// trace adds the referrers that the query asks for.
func (r *reader) trace(ctx context.Context) error {
	byKind := map[string][]ident.ID{}
	for _, id := range r.ReferrersOf {
		r.replies.traced = append(r.replies.traced, r.device.Fold(id))
		byKind[id.Kind] = append(byKind[id.Kind], id)
	}
	for _, k := range r.device.Kinds {
		if ids := byKind[k.Name]; len(ids) > 0 {
			if err := r.traceKind(ctx, k, ids); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) traceKind(ctx context.Context, k *kind.Kind, ids []ident.ID) error {
	// A vendor's Referrers cannot know of kinds that callers have added.
	users := r.device.Users(k)
	reported := func(user *kind.Kind) bool { return !user.OnDemand || slices.Contains(k.ReferrersCover, user.Name) }
	covered := lists.Filter(users, reported)
	ask := k.Referrers != nil && len(covered) > 0 && !r.worthListing(covered[0], len(ids))
	for _, user := range users {
		if k.DeletableDespite(user) && r.known.Unreadable(user) != nil {
			continue
		}
		again := r.Relist && (!k.KeptInUse || !user.OnDemand)
		if (!ask || !reported(user)) && (again || !r.known.tried(user)) {
			r.lists[user] = true
		}
	}
	if !ask {
		return nil
	}
	for _, id := range ids {
		referrers, err := k.Referrers(ctx, r.request(id))
		if err != nil && !errors.Is(err, fault.ErrNotFound) {
			return fmt.Errorf("what refers to %s: %w", id, err)
		}
		for _, referrer := range referrers {
			referrer.Key = cmp.Or(r.known.keys[referrer], referrer.Key) // the vendor may give assigned ids
			r.want(referrer)
		}
	}
	return nil
}

func (r *reader) chooseLists() {
	for k, ids := range r.gets {
		r.lists[k] = r.lists[k] || k.Get == nil || r.worthListing(k, len(ids))
		for _, id := range ids {
			r.lists[k] = r.lists[k] || k.IDField != nil && r.request(id).ID == ""
		}
	}
	// A reference by assigned id has no key until the kind it points at is listed.
	for grown := true; grown; {
		grown = false
		for _, k := range lists.Filter(r.device.Kinds, r.reads) {
			for _, target := range r.device.TargetsWithIDs(k) {
				if !r.lists[target] && !r.known.tried(target) {
					r.lists[target], grown = true, true
				}
			}
		}
	}
}

func (r *reader) fetch(ctx context.Context) error {
	var jobs []func(context.Context) error
	needsLedger := r.Ledger
	for _, k := range lists.Filter(r.device.Kinds, r.reads) {
		if err := k.Load(); err != nil {
			return &fault.Input{ID: ident.ID{Kind: k.Name}, Err: err}
		}
		needsLedger = needsLedger || k.Marks == kind.MarkInLedger && r.known.ledger.err == nil
		if r.lists[k] {
			jobs = append(jobs, func(ctx context.Context) error { return r.list(ctx, k) })
			continue
		}
		r.replies.singles[k] = map[string]*kind.Found{}
		for _, id := range slices.SortedFunc(maps.Values(r.gets[k]), ident.Compare) {
			jobs = append(jobs, func(ctx context.Context) error { return r.get(ctx, k, id) })
		}
	}
	keeps := r.KeepLedger && r.known.ledgerRead
	needsLedger = needsLedger && r.device.Ledger != nil && !keeps
	early := needsLedger && !r.device.Ledger.AfterLists
	if early {
		jobs = append(jobs, r.readLedger)
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(r.device.Readers)
	for _, job := range jobs {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			if err := groupCtx.Err(); err != nil {
				return err
			}
			return job(groupCtx)
		})
	}
	if err := group.Wait(); err != nil || early || keeps || !needsLedger && !r.mayNeedLedger() {
		return err
	}
	return panics.Guard(func() error { return r.readLedger(ctx) })()
}

// mayNeedLedger reports whether an object was found without a mark, of a kind
// whose marks do not always fit.
func (r *reader) mayNeedLedger() bool {
	for _, replies := range []map[*kind.Kind]map[string]*kind.Found{r.replies.lists, r.replies.singles} {
		for k, filed := range replies {
			if k.MarkFits == nil {
				continue
			}
			for name, found := range filed {
				if found != nil && found.Mark == "" || len(r.known.entries[ident.ID{Kind: k.Name, Key: name}]) > 0 {
					return r.known.ledger.err == nil
				}
			}
		}
	}
	return false
}

func (r *reader) skips(err error) bool {
	return r.SkipUnreadable && (errors.Is(err, fault.ErrForbidden) || errors.Is(err, fault.ErrUnavailable))
}

func (r *reader) readLedger(ctx context.Context) error {
	marks, err := r.device.Ledger.Read(ctx, r.reading)
	if err != nil {
		if err = fmt.Errorf("reading the ledger: %w", err); !r.skips(err) {
			return err
		}
	}
	r.replies.ledger = &ledgerReply{marks, err}
	return nil
}

// File makes found canonical, and returns the name that it is filed under.
func File(device *kind.Device, k *kind.Kind, found *kind.Found) string {
	found.Object, _ = k.Canonical(found.Object) // the device's own repeats are not the caller's fault
	if k.IDField != nil {
		return k.AssignedID(found.Object)
	}
	return device.Fold(k.IDOf(found.Object)).Key
}

func (r *reader) list(ctx context.Context, k *kind.Kind) error {
	var all []kind.Found
	var err error
	whole := r.Owner == "" || k.ListOwned == nil || k.IDField != nil
	if whole {
		all, err = k.List(ctx, r.reading)
	} else {
		all, whole, err = k.ListOwned(ctx, r.Owner, r.Declared[k], r.reading)
	}
	if err != nil {
		return r.fail(k, fmt.Errorf("listing %s: %w", k.Name, err))
	}
	names, filed := make([]string, len(all)), make(map[string]*kind.Found, len(all))
	lists.Spread(len(all), func(i int) { names[i] = File(r.device, k, &all[i]) })
	for i, name := range names {
		filed[name] = &all[i]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if whole {
		r.replies.lists[k] = filed
	} else {
		r.replies.singles[k], r.replies.narrowed = filed, append(r.replies.narrowed, k)
	}
	return nil
}

func (r *reader) get(ctx context.Context, k *kind.Kind, id ident.ID) error {
	request := r.request(id)
	found, err := k.Get(ctx, request)
	if err != nil && !errors.Is(err, fault.ErrNotFound) {
		return r.fail(k, fmt.Errorf("reading %s: %w", id, err))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies.asked = append(r.replies.asked, r.device.Fold(id))
	switch {
	case err == nil:
		r.replies.singles[k][File(r.device, k, &found)] = &found
	case k.IDField != nil:
		r.replies.singles[k][request.ID] = nil
	default:
		r.replies.singles[k][r.device.Fold(id).Key] = nil
	}
	return nil
}

func (r *reader) fail(k *kind.Kind, err error) error {
	if !r.skips(err) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies.unreadable[k] = err
	return nil
}
