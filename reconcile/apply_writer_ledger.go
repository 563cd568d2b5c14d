package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// ledgerKeeper writes the ledger, one call at a time.
type ledgerKeeper struct {
	*Driver
	mu    sync.Mutex
	marks []Mark
	// unsure is set while marks may not be what the device holds.
	unsure bool
}

func (l *ledgerKeeper) forget(ctx context.Context, e *entry) error {
	_, err := l.record(ctx, []*entry{{id: e.id, kind: e.kind}})
	return err
}

// record makes each entry's mark the only one for its object, if its kind uses
// the ledger. It returns what the ledger said of them before.
func (l *ledgerKeeper) record(ctx context.Context, entries []*entry) (earlier map[ID]Mark, err error) {
	if entries[0].kind.marks != MarkInLedger {
		return nil, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for attempt := 0; ; attempt++ {
		if l.unsure {
			if l.marks, err = l.spec.Ledger.Read(ctx, ListRequest{new(Reading)}); err != nil {
				break
			}
		}
		request, before := l.difference(entries)
		if l.unsure = false; earlier == nil {
			earlier = before
		}
		if len(request.Add)+len(request.Remove) == 0 {
			return earlier, nil
		}
		if err = l.spec.Ledger.Write(ctx, request); err == nil {
			l.marks = slices.DeleteFunc(slices.Concat(l.marks, request.Add), func(m Mark) bool { return slices.Contains(request.Remove, m) })
			return earlier, nil
		}
		l.unsure = true
		retry := errors.Is(err, ErrOutcomeUnknown) || errors.Is(err, ErrNotFound) || errors.Is(err, ErrExists)
		if !retry || attempt == retries || l.pause(ctx, attempt) != nil {
			break
		}
	}
	return nil, fmt.Errorf("writing the ledger: %w", err)
}

func (l *ledgerKeeper) difference(entries []*entry) (LedgerRequest, map[ID]Mark) {
	request := LedgerRequest{Current: slices.Clone(l.marks)}
	present := map[ID][]Mark{}
	for _, e := range entries {
		present[e.id] = nil
	}
	for _, mark := range l.marks {
		id, _ := mark.names()
		if marks, wanted := present[l.fold(id)]; wanted {
			present[l.fold(id)] = append(marks, mark)
		}
	}
	before := map[ID]Mark{}
	for _, e := range entries {
		before[e.id] = joinMarks(present[e.id])
		if e.mark != "" && !slices.Contains(present[e.id], e.mark) {
			request.Add = append(request.Add, e.mark)
		}
		request.Remove = append(request.Remove, slices.DeleteFunc(present[e.id], func(m Mark) bool { return m == e.mark })...)
	}
	return request, before
}
