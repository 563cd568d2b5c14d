package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
	"github.com/trueup/trueup/reconcile/internal/watch"
)

// ErrBusy means that a drained member still had connections when the wait was over.
var ErrBusy = errors.New("still has connections")

// Drain has one member of a pool take no new connections, whoever owns the pool, and
// waits up to wait for its open ones to end. If some are left, the error matches
// [ErrBusy], and the member stays drained. Where the device does not count them, it
// waits all that time.
//
// member is as a plan prints it, such as "web1:80". Under [Reconciler.GuardOutages],
// draining the last one needs [Downtime]. A run that resets what is unlisted enables the
// member again.
func (r Reconciler) Drain(ctx context.Context, pool ID, member string, wait time.Duration) error {
	watched, member, err := r.switchMember(ctx, pool, member, true, wait)
	if err != nil || wait == 0 {
		return err
	}
	watched.Report("the connections of " + printable.Text(member) + " to end")
	left, err := watched.UntilIdle(ctx, []string{member}, wait)
	if err == nil && left != "" {
		return fmt.Errorf("%s %w after %s: %s", pool, ErrBusy, wait, left)
	}
	return err
}

// Enable undoes [Reconciler.Drain], and waits up to wait for the member to be healthy.
// If it is not, the error matches [ErrUnhealthy], and the member stays enabled.
func (r Reconciler) Enable(ctx context.Context, pool ID, member string, wait time.Duration) error {
	watched, member, err := r.switchMember(ctx, pool, member, false, wait)
	if err != nil || wait == 0 || !watched.Kind.Pool.Health {
		return err
	}
	if err := watched.UntilHealthy(ctx, watch.Health{Members: []string{member}}, wait); err != nil {
		return fmt.Errorf("%s: %w", pool, err)
	}
	return nil
}

// switchMember returns the pool to watch, and the member's whole key.
func (r Reconciler) switchMember(ctx context.Context, pool ID, given string, drained bool, wait time.Duration) (watched watch.Pool, member string, err error) {
	if wait < 0 {
		return watched, "", Invalid("wait", "is negative")
	}
	p, err := r.PlanModify(ctx, pool, func(object Object) (Object, error) {
		k := r.Target.Driver().device.Kind(pool.Kind)
		if member, err = findMember(k, object, given); err != nil {
			return nil, &InputError{ID: pool, Err: err}
		}
		return k.Pool.Drain(object, member, drained).(Object), nil
	})
	if err != nil {
		return watched, "", err
	}
	result, err := r.Apply(ctx, p)
	if err != nil {
		return watched, "", err
	}
	now, events := result.applied.Snapshot.Get(result.plan.plan.Desired.All[0].Folded), r.events()
	report := func(waitsFor string) { events.phase(Waiting, waitsFor) }
	return watch.Pool{Device: p.driver.device, Kind: now.Kind, Object: now.Found.Object, Clock: r.clock(), Report: report}, member, nil
}

func findMember(k *kind.Kind, pool any, given string) (string, error) {
	if k.Pool == nil || k.Pool.Drain == nil {
		return "", fmt.Errorf("a %s has no members that can be drained", k.Name)
	}
	members := lists.Map(k.Members.Entries(pool), func(entry schema.Entry) string { return entry.Key })
	matching := lists.Filter(members, func(member string) bool { return schema.Names(given, member) })
	switch {
	case len(matching) == 0:
		return "", fmt.Errorf("has no member %q; it has %s", given, cmp.Or(lists.Abridge(members, ", "), "none"))
	case len(matching) > 1:
		return "", fmt.Errorf("%q matches several members: %s", given, lists.Abridge(matching, ", "))
	case !k.CanDrain(pool, matching[0]):
		return "", fmt.Errorf("the device cannot drain %s", matching[0])
	}
	return matching[0], nil
}
