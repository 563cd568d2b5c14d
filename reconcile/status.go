package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// StatusOptions narrow a status. The zero value takes all that the owner has or has
// contributed to, or with no Owner, all that has any.
type StatusOptions struct {
	// IDs takes these objects instead, whoever owns them.
	IDs []ID
	// Unowned takes what nobody owns instead.
	Unowned bool
	// Unhealthy keeps only what is enabled and down, or has such a member. ExpiresWithin,
	// if not zero, keeps only the certificates that end so soon. Both keep either.
	Unhealthy     bool
	ExpiresWithin time.Duration
}

// Status is how one object is doing.
type Status struct {
	Kind string `json:"kind"`
	Key  string `json:"key"`
	Condition
	// Keep is true if the object was adopted or retained.
	Keep        bool           `json:"keep,omitempty"`
	Certificate *Certificate   `json:"certificate,omitempty"`
	Members     []MemberStatus `json:"members,omitempty"`
}

// MemberStatus is how one member of a pool is doing. Its owners are its contributors.
type MemberStatus struct {
	Member string `json:"member"`
	Condition
}

// Condition is what a status says of an object and of a member alike.
type Condition struct {
	Owners  []string `json:"owners,omitempty"`
	Enabled bool     `json:"enabled"`
	Health  Health   `json:"health,omitempty"`
	// Reason is the device's, in its own words.
	Reason string `json:"reason,omitempty"`
	// Connections counts the open ones. It is nil where the device does not.
	Connections *int `json:"connections,omitempty"`
}

// Unhealthy reports whether it is down though it is enabled.
func (c Condition) Unhealthy() bool { return c.Enabled && c.Health == HealthDown }

// Status reads owners, health, connections and the expiry of certificates, by kind and
// key. It writes nothing, needs no Owner, and does not wait for other runs.
func (r Reconciler) Status(ctx context.Context, options StatusOptions) ([]Status, error) {
	r.ownerless = true
	d, err := r.check()
	if options.ExpiresWithin < 0 {
		err = errors.Join(err, Invalid("ExpiresWithin", "is negative"))
	}
	if options.Unowned && r.Owner != "" {
		err = errors.Join(err, Invalid("Unowned", "cannot go with an owner"))
	}
	if err != nil {
		return nil, err
	}
	return onActiveUnit(func() ([]Status, error) {
		first, objects, err := r.statusObjects(ctx, d, options)
		if err != nil {
			return nil, err
		}
		stats, err := d.readStats(ctx, first.reading, objects)
		if err != nil {
			return nil, err
		}
		all := lists.Map(objects, func(o *actual.Object) Status { return statusOf(first.snapshot, o, stats[o.Folded]) })
		return slices.DeleteFunc(all, func(s Status) bool { return !options.keeps(s, r.clock().Now()) }), nil
	})
}

func (o StatusOptions) keeps(s Status, now time.Time) bool {
	unhealthy := s.Unhealthy() || s.Enabled && slices.ContainsFunc(s.Members, MemberStatus.Unhealthy)
	expires := s.Certificate != nil && !s.Certificate.NotAfter.IsZero() && s.Certificate.NotAfter.Before(now.Add(o.ExpiresWithin))
	return o.Unhealthy && unhealthy || o.ExpiresWithin > 0 && expires || !o.Unhealthy && o.ExpiresWithin == 0
}

func (r Reconciler) statusObjects(ctx context.Context, d *Driver, options StatusOptions) (*firstRead, []*actual.Object, error) {
	if len(options.IDs) > 0 {
		first, objects, err := d.find(ctx, actual.Query{Ledger: d.device.Ledger != nil}, options.IDs...)
		if err != nil {
			return nil, nil, err
		}
		slices.SortFunc(objects, func(a, b *actual.Object) int { return d.device.Compare(a.Folded, b.Folded) })
		return first, lists.Filter(slices.Compact(objects), func(o *actual.Object) bool { return !options.Unowned || isUnowned(o) }), nil
	}
	q := plan.FullQuery(d.device, nil)
	if options.Unowned {
		q.Kinds = lists.Filter(d.device.Kinds, func(k *kind.Kind) bool { return !k.ReadOnly() && !d.device.Kind(k.Name).ExportOnRequest })
	}
	first, _, err := d.find(ctx, q)
	if err != nil {
		return nil, nil, err
	}
	snapshot := first.snapshot
	replies, err := snapshot.Read(ctx, first.reading, actual.Query{Kinds: snapshot.Unlisted(snapshot.KindsInLedger(r.Owner))})
	if err == nil && !slices.ContainsFunc(q.Kinds, snapshot.Listed) && len(q.Kinds) > 0 {
		err = snapshot.Unreadable(q.Kinds[0])
	}
	if err != nil {
		return nil, nil, fmt.Errorf("reading the device: %w", publicError(err))
	}
	snapshot.Update(replies, new(desired.Set))
	return first, lists.Filter(snapshot.All(), func(o *actual.Object) bool {
		owners := slices.Concat(o.Record.Owners, snapshot.LiveClaims(o).Owners())
		if options.Unowned {
			return isUnowned(o)
		}
		return slices.Contains(owners, r.Owner) || r.Owner == "" && len(owners) > 0
	}), nil
}

func isUnowned(o *actual.Object) bool {
	return o.Kind.Marks != kind.MarkNowhere && len(o.Record.Owners) == 0 && o.Ownership("") != mark.Untouchable
}

// readStats asks once for each kind.
func (d *Driver) readStats(ctx context.Context, reading *Reading, objects []*actual.Object) (map[ident.ID][]kind.Stats, error) {
	byKind := map[*kind.Kind][]*actual.Object{}
	for _, o := range objects {
		if o.Kind.Stats != nil {
			byKind[o.Kind] = append(byKind[o.Kind], o)
		}
	}
	var mu sync.Mutex
	stats := map[ident.ID][]kind.Stats{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(d.device.Readers)
	for k, ofKind := range byKind {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			all, err := k.Stats(ctx, lists.Map(ofKind, (*actual.Object).ForStats), reading)
			if err != nil {
				return fmt.Errorf("reading the statistics of %s: %w", k.Name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			for _, s := range all {
				id := d.device.Fold(ident.ID{Kind: k.Name, Key: s.Key})
				stats[id] = append(stats[id], s)
			}
			return nil
		})
	}
	return stats, group.Wait()
}

func statusOf(snapshot *actual.Snapshot, o *actual.Object, stats []kind.Stats) Status {
	k := o.Kind
	byMember := map[string]kind.Stats{}
	for _, s := range stats {
		byMember[strings.ToLower(s.Member)] = s
	}
	condition := func(member string, owners []string, enabled bool) Condition {
		s := byMember[strings.ToLower(member)]
		return Condition{owners, enabled, Health(s.Health), s.Reason, s.Connections}
	}
	status := Status{Kind: o.ID.Kind, Key: o.ID.Key, Keep: o.Record.Keep, Condition: condition("", o.Record.Owners, !k.Disabled(o.Value))}
	if k.Certificate != nil {
		if certificate, ok := k.Certificate(o.Value); ok {
			status.Certificate = new(Certificate(certificate))
		}
	}
	if k.Pool == nil {
		return status
	}
	disabled := map[string]bool{}
	for _, b := range k.Serving(o.Value).Backends {
		behind := snapshot.Get(snapshot.Fold(b.ID))
		disabled[b.Member] = disabled[b.Member] || b.Disabled || behind != nil && behind.Kind.Disabled(behind.Value)
	}
	for _, entry := range k.Members.Entries(o.Value) {
		owners := snapshot.ClaimsOn(o.Folded, k.Members, entry.Key).Owners()
		status.Members = append(status.Members, MemberStatus{entry.Key, condition(entry.Key, owners, !disabled[entry.Key])})
	}
	return status
}
