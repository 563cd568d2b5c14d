package resource

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// A ledger lies inside its partition, but the engine may write a mark before that
// is created, and remove one after it is deleted.

// movedRecord starts a mark that is kept in another partition's ledger, as its own is gone.
const movedRecord = "moved:"

// strays are the marks that are not in their own partition's ledger.
type strays struct {
	mu sync.Mutex
	// expected holds the partitions that a plan creates, until that is tried.
	expected map[string]bool
	// waiting holds marks by their partition, and moved gives the partition that holds a mark.
	waiting map[string][]string
	moved   map[string]string
}

func (s *strays) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.moved == nil {
		s.expected, s.waiting, s.moved = map[string]bool{}, map[string][]string{}, map[string]string{}
	}
	change()
}

func (s *strays) expect(partition string, expected bool) {
	s.edit(func() { s.expected[partition] = expected })
}

// postpone keeps marks for a partition that is still to be created.
func (s *strays) postpone(partition string, marks []string) (postponed bool) {
	s.edit(func() {
		if postponed = s.expected[partition]; postponed {
			s.waiting[partition] = append(s.waiting[partition], marks...)
		}
	})
	return postponed
}

// writeWaiting writes the marks whose partitions have been created since. They record
// kinds, of which the owner may have objects anywhere.
func (s *Store) writeWaiting(ctx context.Context) error {
	ready := map[string][]string{}
	s.strays.edit(func() {
		for partition, marks := range s.strays.waiting {
			if !s.strays.expected[partition] {
				ready[partition] = marks
			}
		}
	})
	for partition, marks := range ready {
		if _, err := s.editLedger(ctx, partition, marks, nil); err != nil {
			return err
		}
		s.strays.edit(func() { delete(s.strays.waiting, partition) })
	}
	return nil
}

// deletePartition first moves the marks out of its ledger.
func (s *Store) deletePartition(ctx context.Context, partition string) error {
	if _, err := s.sweep(ctx, partition, nil); err != nil {
		return err
	}
	records, exists, err := readLedger(ctx, s.Reader(nil), partition)
	if exists {
		err = s.moveMarks(ctx, partition, records)
	}
	if err != nil {
		return err
	}
	return s.Do(ctx, api.Remove(Partitions, partition))
}

func (s *Store) moveMarks(ctx context.Context, from string, records []string) error {
	var moved []string
	for _, record := range records {
		if !isLeftover(record) {
			moved = append(moved, movedRecord+strings.TrimPrefix(record, movedRecord))
		}
	}
	// A client that may write in no other partition has nothing left that a mark could be about.
	for _, refuge := range slices.Concat([]string{api.CommonPartition}, s.Partitions) {
		if refuge == from || !s.InScope(refuge) {
			continue
		}
		if _, err := s.editLedger(ctx, refuge, moved, nil); errors.Is(err, reconcile.ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		s.noteMoved(refuge, moved)
		break
	}
	_, err := s.editLedger(ctx, from, nil, records)
	return err
}

// noteMoved gives the moved marks among the records of a partition's ledger.
func (s *Store) noteMoved(partition string, records []string) (marks []reconcile.Mark) {
	s.strays.edit(func() {
		for _, record := range records {
			if mark, moved := strings.CutPrefix(record, movedRecord); moved {
				s.strays.moved[mark], marks = partition, append(marks, reconcile.Mark(mark))
			}
		}
	})
	return marks
}
