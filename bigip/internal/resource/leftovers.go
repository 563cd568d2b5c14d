package resource

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Some writes need things that must not outlast them: uploads, which may be private
// keys, drafts, and folders for drafts. The ledger lists these first, so that the
// next run removes them if this one is cut short. In this order they can be removed.
const (
	draftRecord  = "draft:"
	folderRecord = "folder:"
	uploadRecord = "upload:"
)

// leftover is strict, since a name from the ledger goes to a DELETE or to unix-rm.
var leftover = regexp.MustCompile(`^(?:draft:/[\w.:%*/-]+/Drafts/[\w.:%*-]+|folder:/[\w.:%*/-]+/Drafts|type:[a-z]+/monitor/[a-z\d-]+|upload:trueup-[0-9a-f]{32})$`)

func isLeftover(record string) bool { return leftover.MatchString(record) }

// announce lists records in a partition's ledger, and gives those that were there already.
func (s *Store) announce(ctx context.Context, partition string, records []string) (earlier []string, err error) {
	s.unswept.Store(partition, true)
	return s.editLedger(ctx, partition, records, nil)
}

// isOurLeftover reports whether the ledger lists the draft or folder at key. A
// reading that has listed it lists the data groups anyway.
func isOurLeftover(ctx context.Context, from api.Reader, prefix, key string, listed bool) (bool, error) {
	if !isLeftover(prefix + key) {
		return false, nil
	}
	if listed {
		ledgers, err := allLedgers(ctx, from)
		return slices.ContainsFunc(ledgers, func(ledger api.Props) bool {
			return ledger.Text("partition") == api.PartitionOf(key) && slices.Contains(recordNames(ledger), prefix+key)
		}), err
	}
	ledger, err := from.LookUp(ctx, DataGroups, ledgerPath(api.PartitionOf(key)), "")
	return slices.Contains(recordNames(ledger), prefix+key), err
}

// NeedsSweep reports whether any ledger was seen to list leftovers.
func (s *Store) NeedsSweep() bool {
	for range s.unswept.Range {
		return true
	}
	return false
}

// Sweep removes the leftovers of all runs.
func (s *Store) Sweep(ctx context.Context) (wrote bool, err error) {
	var partitions []string
	for key := range s.unswept.Range {
		partitions = append(partitions, key.(string))
	}
	for _, partition := range slices.Sorted(slices.Values(partitions)) {
		swept, failure := s.sweep(ctx, partition, nil)
		wrote, err = wrote || swept, errors.Join(err, failure)
	}
	return wrote, err
}

// sweep removes what a partition's ledger lists, unless it is known to be absent,
// and then the records. What this account may not remove stays listed for one that may.
func (s *Store) sweep(ctx context.Context, partition string, absent map[string]bool) (wrote bool, err error) {
	records, exists, err := readLedger(ctx, s.Reader(nil), partition)
	var done []string
	for _, record := range slices.Sorted(slices.Values(records)) {
		if err != nil || !isLeftover(record) {
			continue
		}
		var needed bool
		if strings.HasPrefix(record, typeRecord) {
			needed, err = isTypeInUse(ctx, s.Reader(nil), partition, record)
		} else if !absent[record] {
			err = s.removeLeftover(ctx, partition, record)
		}
		if err == nil && !needed {
			done = append(done, record)
		} else if errors.Is(err, reconcile.ErrForbidden) {
			err = nil
		}
	}
	if wrote = err == nil && exists && (len(done) > 0 || len(records) == 0); wrote {
		_, err = s.editLedger(ctx, partition, nil, done)
	}
	if err != nil {
		return wrote, fmt.Errorf("removing uploaded files and drafts: %w", err)
	}
	s.unswept.Delete(partition)
	return wrote, nil
}

func (s *Store) removeLeftover(ctx context.Context, partition, record string) error {
	sort, name, _ := strings.Cut(record, ":")
	if sort+":" == uploadRecord {
		return s.removeUpload(ctx, name)
	}
	if api.PartitionOf(name) != partition {
		return nil
	}
	request := api.Remove(map[string]string{draftRecord: policies, folderRecord: Folders}[sort+":"], name)
	request.Safety = rest.Idempotent
	// A folder that is in use has become someone else's.
	if err := s.Do(ctx, request); !errors.Is(err, reconcile.ErrNotFound) && !errors.Is(err, reconcile.ErrInUse) {
		return err
	}
	return nil
}
