package write

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// ledger writes the device's ledger, one call at a time.
type ledger struct {
	device *kind.Device

	mu    sync.Mutex
	marks []mark.Mark
	// entries are the marks by the folded ID that they name.
	entries map[ident.ID][]mark.Mark
	// unsure is set while marks may not be what the device holds.
	unsure bool
	// unread is set while nothing has asked for the ledger.
	unread  bool
	written bool
}

func newLedger(base *actual.Snapshot) *ledger {
	marks, asked, err := base.Ledger()
	l := &ledger{device: base.Device, unread: !asked || err != nil}
	l.hold(marks)
	return l
}

func (l *ledger) hold(marks []mark.Mark) {
	l.marks, l.entries = nil, map[ident.ID][]mark.Mark{}
	l.changed(marks, nil)
}

func (l *ledger) changed(added, removed []mark.Mark) {
	named := func(m mark.Mark) ident.ID {
		id, _ := m.Names()
		return l.device.Fold(id)
	}
	for _, m := range added {
		l.entries[named(m)] = append(l.entries[named(m)], m)
	}
	l.marks = append(l.marks, added...)
	if len(removed) == 0 {
		return
	}
	gone := make(map[mark.Mark]bool, len(removed))
	isGone := func(m mark.Mark) bool { return gone[m] }
	for _, m := range removed {
		gone[m] = true
		l.entries[named(m)] = slices.DeleteFunc(l.entries[named(m)], isGone)
	}
	l.marks = slices.DeleteFunc(l.marks, isGone)
}

func (l *ledger) has(id ident.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.entries[id]) > 0
}

// set makes each mark the only one for its object; "" leaves none. It returns what
// the ledger said of the objects before.
func (l *ledger) set(ctx context.Context, wanted map[ident.ID]mark.Mark) (earlier map[ident.ID]mark.Mark, err error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	adds := false
	for _, m := range wanted {
		adds = adds || m != ""
	}
	err = l.write(ctx, adds, func() (add, remove []mark.Mark) {
		before := make(map[ident.ID]mark.Mark, len(wanted))
		for _, id := range ident.Sorted(wanted) {
			present := l.entries[id]
			if before[id] = mark.Join(present); wanted[id] != "" && !slices.Contains(present, wanted[id]) {
				add = append(add, wanted[id])
			}
			for _, m := range present {
				if m != wanted[id] {
					remove = append(remove, m)
				}
			}
		}
		if earlier == nil {
			earlier = before
		}
		return add, remove
	})
	return earlier, err
}

// write makes the change that plan works out from the marks, until it is made. A
// ledger that no object has needed is read only in order to add to it.
func (l *ledger) write(ctx context.Context, adds bool, plan func() (add, remove []mark.Mark)) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for attempt := 0; ; attempt++ {
		if l.unsure || l.unread && adds {
			var marks []mark.Mark
			if marks, err = l.device.Ledger.Read(ctx, l.device.NewReading()); err != nil {
				break
			}
			l.hold(marks)
			l.unsure, l.unread = false, false
		}
		add, remove := plan()
		if len(add)+len(remove) == 0 {
			return nil
		}
		l.written = true
		if err = l.device.Ledger.Write(ctx, add, remove, l.marks); err == nil {
			l.changed(add, remove)
			return nil
		}
		l.unsure = true
		retry := errors.Is(err, fault.ErrOutcomeUnknown) || errors.Is(err, fault.ErrNotFound) || errors.Is(err, fault.ErrExists)
		if !retry || attempt == kind.Retries || l.device.Pause(ctx, time.Now(), attempt) != nil {
			break
		}
	}
	return fmt.Errorf("writing the ledger: %w", err)
}

// Record adds and removes entries that are about no object.
func (w *Writer) Record(ctx context.Context, added, removed []mark.Mark) error {
	if len(added)+len(removed) == 0 {
		return nil
	}
	l := w.ledger
	return l.write(ctx, true, func() (add, remove []mark.Mark) {
		has := func(m mark.Mark) bool {
			id, _ := m.Names()
			return slices.Contains(l.entries[l.device.Fold(id)], m)
		}
		return slices.DeleteFunc(slices.Clone(added), has), slices.DeleteFunc(slices.Clone(removed), func(m mark.Mark) bool { return !has(m) })
	})
}

// WroteLedger reports whether a write to the ledger has been tried.
func (w *Writer) WroteLedger() bool {
	w.ledger.mu.Lock()
	defer w.ledger.mu.Unlock()
	return w.ledger.written
}
