// Package watch waits for the members of a pool.
package watch

import (
	"context"
	"fmt"
	"time"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Clock is a reconcile.Clock.
type Clock interface {
	Now() time.Time
	Sleep(context.Context, time.Duration) error
}

// Pool is one pool to watch.
type Pool struct {
	Device *kind.Device
	Kind   *kind.Kind
	// Object is the pool as the device spells it.
	Object any
	Clock  Clock
	// Report hears what is waited for, each time that this changes.
	Report func(waitsFor string)
}

// Health says which members have to be healthy.
type Health struct {
	// All of Members have to be, and at least MinUp of Counted.
	Members, Counted []string
	MinUp            int
}

// UntilHealthy fails with ErrUnhealthy, and the device's reasons, once limit is over.
// A member that nothing checks counts as healthy.
func (p Pool) UntilHealthy(ctx context.Context, want Health, limit time.Duration) error {
	lacking, err := p.poll(ctx, limit, func(stats map[string]kind.Stats) string {
		sick := func(member string) bool {
			s, listed := stats[member]
			return !listed || s.Health == kind.HealthDown || s.Health == kind.HealthPending
		}
		describe := func(members []string) string {
			return lists.Abridge(lists.Map(members, func(member string) string { return condition(member, stats[member]) }), "; ")
		}
		if members := lists.Filter(want.Members, sick); len(members) > 0 {
			return describe(members)
		}
		if members := lists.Filter(want.Counted, sick); len(want.Counted)-len(members) < want.MinUp {
			return fmt.Sprintf("%d members would be up, and minUp is %d: %s", len(want.Counted)-len(members), want.MinUp, describe(members))
		}
		return ""
	})
	if err == nil && lacking != "" {
		return fmt.Errorf("%w: after %s, %s", fault.ErrUnhealthy, limit, lacking)
	}
	return err
}

func condition(member string, s kind.Stats) string {
	text := member + " is not up yet"
	if s.Health == kind.HealthDown {
		text = member + " is down"
	}
	if s.Reason != "" {
		text += " (" + s.Reason + ")"
	}
	return printable.Text(text)
}

// UntilIdle waits for the members' connections to end, and says which are left once
// limit is over. Where the device does not count them, it waits all that time.
func (p Pool) UntilIdle(ctx context.Context, members []string, limit time.Duration) (left string, err error) {
	if !p.Kind.Pool.Connections {
		return "", p.Clock.Sleep(ctx, limit)
	}
	return p.poll(ctx, limit, func(stats map[string]kind.Stats) string {
		var busy []string
		for _, member := range members {
			if open := stats[member].Connections; open != nil && *open > 0 {
				busy = append(busy, fmt.Sprintf("%s has %d open", printable.Text(member), *open))
			}
		}
		return lists.Abridge(busy, "; ")
	})
}

// poll reads the members' statistics until lacking gives "", or limit is over.
func (p Pool) poll(ctx context.Context, limit time.Duration, lacking func(map[string]kind.Stats) string) (string, error) {
	const first, longest = time.Second, 5 * time.Second
	deadline, reported := p.Clock.Now().Add(limit), ""
	for pause := first; ; pause = min(2*pause, longest) {
		left := deadline.Sub(p.Clock.Now())
		all, err := p.Kind.Stats(ctx, []any{p.Object}, p.Device.NewReading())
		if err != nil {
			return "", fmt.Errorf("reading the statistics: %w", err)
		}
		stats := make(map[string]kind.Stats, len(all))
		for _, s := range all {
			stats[p.Kind.Members.FoldKey(s.Member)] = s
		}
		for _, entry := range p.Kind.Members.Entries(p.Object) {
			if s, listed := stats[p.Kind.Members.FoldKey(entry.Key)]; listed {
				stats[entry.Key] = s
			}
		}
		text := lacking(stats)
		if text == "" || left <= 0 {
			return text, nil
		}
		if text != reported {
			reported = text
			p.Report(text)
		}
		if err := p.Clock.Sleep(ctx, min(pause, left)); err != nil {
			return "", err
		}
	}
}
