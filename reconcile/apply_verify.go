package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trueup/trueup/internal/printable"
)

// look reads entries again, and what refers to those among them that trace picks.
func (a *applier) look(ctx context.Context, entries []*entry, trace func(*entry) bool) error {
	q := query{known: a.latest.known}
	if a.writer != nil {
		q.known = a.writer.known
	}
	for _, e := range entries {
		q.objects = append(q.objects, e.shown)
		if was, is := a.latest.known(e.id), q.known(e.id); was != nil && is != nil && e.kind.assignedID(was) != e.kind.assignedID(is) {
			q.wholeKinds = append(q.wholeKinds, e.kind) // one read would not show that the former is gone
		}
		if trace(e) {
			q.referrersOf = append(q.referrersOf, e.shown)
			for _, h := range a.latest.referrers[e.id] {
				q.objects = append(q.objects, h.shown)
			}
		}
	}
	inv, err := a.driver.read(ctx, new(Reading), a.latest.inventory, q)
	if err == nil {
		a.latest = a.driver.index(inv, a.wishes)
	}
	return err
}

func entriesOf(steps []*step) (entries []*entry) {
	seen := make(map[*entry]bool, len(steps))
	for _, s := range steps {
		if !seen[s.entry] {
			seen[s.entry], entries = true, append(entries, s.entry)
		}
	}
	return entries
}

// checkFresh fails if anything that the plan touches has moved since it was read.
func (a *applier) checkFresh(ctx context.Context) error {
	entries := entriesOf(a.steps)
	if err := a.look(ctx, entries, (*entry).removes); err != nil {
		return fmt.Errorf("checking that the plan still holds: %w", err)
	}
	var moved []string
	for _, e := range entries {
		if how := a.movement(e); how != "" {
			moved = append(moved, e.String()+" "+how)
		}
	}
	if len(moved) > 0 {
		return fmt.Errorf("%w: %s", ErrStale, abridge(moved, "; "))
	}
	return nil
}

func (a *applier) movement(e *entry) string {
	now := a.latest.objects[e.id]
	switch {
	case now == nil && e.have != nil:
		return "is gone"
	case e.have == nil && (now != nil || a.latest.rivals[e.id] != nil):
		return "has appeared"
	case now == nil:
		return ""
	}
	if how := impostor(e.have, now); how != "" {
		return how
	}
	if e.desired() && !slices.Equal(e.want.drift(e.have.object), e.want.drift(now.object)) {
		return "has changed: " + e.kind.changes(e.have.object, now.object).String()
	}
	if !e.removes() {
		return ""
	}
	if e.kind.deleteRisk(now.object)&^e.kind.deleteRisk(e.have.object) != 0 {
		return "has more to lose"
	}
	before := map[ID]bool{}
	for _, h := range a.device.referrers[e.id] {
		before[h.id] = true
	}
	return usersOf(now, slices.DeleteFunc(slices.Clone(a.latest.referrers[e.id]), func(h *held) bool { return before[h.id] }))
}

// impostor says how now is not the object, with the owners, that was planned for.
func impostor(then, now *held) string {
	switch {
	case then.kind.assignedID(then.seen.Object) != now.kind.assignedID(now.seen.Object):
		return "is another object now"
	case then.mark != now.mark:
		return "has another mark now"
	}
	return ""
}

func usersOf(h *held, referrers []*held) string {
	users := slices.Concat(mapSlice(referrers, (*held).String), mapSlice(h.seen.UsedBy, printable.Text))
	if len(users) == 0 {
		return ""
	}
	return "is used by " + abridge(users, ", ")
}

// confirmDeletes checks marks and referrers once more, and gives a verdict for
// each step. Some devices would delete an object in use and silently unbind it.
func (a *applier) confirmDeletes(ctx context.Context, steps []*step) []error {
	verdicts := make([]error, len(steps))
	if a.dirty {
		if err := a.look(ctx, entriesOf(steps), func(*entry) bool { return true }); err != nil {
			return slices.Repeat([]error{fmt.Errorf("checking before the delete: %w", err)}, len(steps))
		}
	}
	for i, s := range steps {
		now := a.latest.objects[s.entry.id]
		if now == nil {
			if a.goesByAnotherKey(s.entry) {
				verdicts[i] = fmt.Errorf("%w: it has another mark now, or a copy has", ErrStale)
			}
			continue
		}
		how := usersOf(now, a.latest.referrers[now.id])
		if s.entry.have != nil && how == "" {
			how = impostor(s.entry.have, now)
		}
		if how != "" {
			verdicts[i] = fmt.Errorf("%w: it %s", ErrStale, how)
		}
		a.writer.remember(now)
	}
	return verdicts
}

// goesByAnotherKey reports whether e, which its key no longer finds, is still
// there under its assigned id. A delete would reach it.
func (a *applier) goesByAnotherKey(e *entry) bool {
	if e.have == nil {
		return false
	}
	_, there := a.latest.keys[ID{e.id.Kind, e.kind.assignedID(e.have.seen.Object)}]
	return there
}

// readBack reads what was written, and fails each finished change that the
// device does not show. It allows for reads that lag.
func (a *applier) readBack(ctx context.Context) error {
	entries := entriesOf(a.ended)
	for attempt := 0; len(entries) > 0; attempt++ {
		if err := a.look(ctx, entries, func(*entry) bool { return false }); err != nil {
			return fmt.Errorf("reading back: %w", err)
		}
		entries = slices.DeleteFunc(entries, func(e *entry) bool { return !a.finished(e) || a.shortfall(e) == nil })
		if len(entries) == 0 || attempt == retries {
			break
		}
		if err := a.driver.pause(ctx, attempt); err != nil {
			return fmt.Errorf("reading back: %w", err)
		}
	}
	for _, e := range entries {
		a.fail(e, fmt.Errorf("%w: %w", ErrNotConverged, a.shortfall(e)))
	}
	return nil
}

func (e *entry) ownSteps() []*step {
	return slices.DeleteFunc([]*step{e.interim, e.removal, e.write}, func(s *step) bool { return s == nil })
}

func (a *applier) finished(e *entry) bool {
	return !slices.ContainsFunc(e.ownSteps(), func(s *step) bool { return !a.done(s) })
}

func (a *applier) shortfall(e *entry) error {
	now := a.latest.objects[e.id]
	switch {
	case e.action == Delete || e.isStandIn():
		if now != nil && (e.have == nil || impostor(e.have, now) == "") {
			return fmt.Errorf("%s is still there", e)
		}
	case e.action == Release:
		if now != nil && e.have != nil && now.mark == e.have.mark {
			return errors.New("it still has our mark")
		}
	case a.latest.rivals[e.id] != nil:
		return fmt.Errorf("several objects have its key: %s", listOf(a.latest.rivals[e.id]))
	case now == nil:
		return errors.New("the device does not show it")
	case now.mark != e.mark:
		return fmt.Errorf("its mark reads %q, not %q", now.mark, e.mark)
	default:
		if drift := e.want.drift(now.object); len(drift) > 0 {
			return errors.New(drift.String())
		}
	}
	return nil
}
