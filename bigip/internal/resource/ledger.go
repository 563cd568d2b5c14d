package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// The marks that fit on no object are the record names of a data group. Each
// partition has its own, so that a client needs no rights outside its partitions.
const ledgerName = "trueup-ledger"

func ledgerPath(partition string) string { return api.FullPath(partition, "", ledgerName) }

// IsLedger reports whether key is that of a ledger's data group.
func IsLedger(key string) bool { return key == ledgerPath(api.PartitionOf(key)) }

func recordNames(ledger api.Props) (names []string) {
	for _, record := range ledger.Children("records") {
		names = append(names, record.Text("name"))
	}
	return names
}

func readLedger(ctx context.Context, from api.Reader, partition string) (records []string, exists bool, err error) {
	raw, err := from.Get(ctx, DataGroups, ledgerPath(partition), "")
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, false, nil
	}
	return recordNames(raw), err == nil, err
}

// Ledger is the device's, for the engine.
func (s *Store) Ledger() *reconcile.Ledger {
	return &reconcile.Ledger{Read: s.readMarks, Write: s.writeMarks}
}

// ledgersFor gives data groups among which are the ledgers that a run needs. The owners
// of an object's entries are in its partition's, so most partial runs need no list.
func (s *Store) ledgersFor(ctx context.Context, request reconcile.ListRequest) (groups []api.Props, err error) {
	from, partitions := s.Reader(request.Reading), map[string]bool{api.CommonPartition: true}
	needsAll := request.Concerns() == nil
	for _, id := range request.Concerns() {
		partitions[api.PartitionOf(id.Key)] = true
		// Records of kinds, and the marks of files, may have moved to any partition.
		r := s.byKind[id.Kind]
		needsAll = needsAll || r == nil || r.OnDemand || r.description == nil && r.metadata == nil
	}
	if needsAll {
		return from.List(ctx, DataGroups, "")
	}
	for partition := range partitions {
		if raw, err := from.LookUp(ctx, DataGroups, ledgerPath(partition), ""); err != nil {
			return nil, err
		} else if raw != nil {
			groups = append(groups, raw)
		}
	}
	return groups, nil
}

func (s *Store) readMarks(ctx context.Context, request reconcile.ListRequest) (marks []reconcile.Mark, err error) {
	groups, err := s.ledgersFor(ctx, request)
	for _, raw := range groups {
		partition, records := raw.Text("partition"), recordNames(raw)
		if !IsLedger(raw.FullPath()) || !s.InScope(partition) {
			continue
		}
		if len(records) == 0 || slices.ContainsFunc(records, func(record string) bool { return isLeftover(record) && !strings.HasPrefix(record, typeRecord) }) {
			s.unswept.Store(partition, true)
		}
		marks = append(marks, s.noteMoved(partition, records)...)
		for _, record := range records {
			if !isLeftover(record) && !strings.HasPrefix(record, movedRecord) && partitionOfMark(reconcile.Mark(record)) == partition {
				marks = append(marks, reconcile.Mark(record))
			}
		}
	}
	return marks, err
}

// partitionOfMark goes by the key in a mark, which is the only part with slashes.
func partitionOfMark(mark reconcile.Mark) string {
	_, path, _ := strings.Cut(string(mark), "/")
	partition, _ := url.PathUnescape(api.PartitionOf(path))
	return partition
}

func (s *Store) writeMarks(ctx context.Context, request reconcile.LedgerRequest) error {
	add, drop := map[string][]string{}, map[string][]string{}
	for _, mark := range request.Add {
		add[partitionOfMark(mark)] = append(add[partitionOfMark(mark)], string(mark))
	}
	s.strays.edit(func() {
		for _, mark := range request.Remove {
			drop[partitionOfMark(mark)] = append(drop[partitionOfMark(mark)], string(mark))
			if refuge := s.strays.moved[string(mark)]; refuge != "" {
				drop[refuge] = append(drop[refuge], movedRecord+string(mark))
			}
		}
	})
	for _, partition := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(add)), maps.Keys(drop))))) {
		_, err := s.editLedger(ctx, partition, add[partition], drop[partition])
		if err != nil && (!errors.Is(err, reconcile.ErrNotFound) || !s.strays.postpone(partition, add[partition])) {
			return err
		}
	}
	return nil
}

// editLedger makes its change in one write, and returns the records from before.
// The ledger exists only while it has records.
func (s *Store) editLedger(ctx context.Context, partition string, add, drop []string) (before []string, err error) {
	drop = slices.Sorted(slices.Values(drop))
	err = s.REST.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var exists bool
		if before, exists, err = readLedger(ctx, s.Reader(nil), partition); err != nil {
			return false, err
		}
		after := slices.DeleteFunc(slices.Concat(before, add), func(name string) bool {
			_, dropped := slices.BinarySearch(drop, name)
			return dropped
		})
		var records []api.Props
		for _, name := range slices.Compact(slices.Sorted(slices.Values(after))) {
			records = append(records, api.Props{"name": name})
		}
		switch key := ledgerPath(partition); {
		case len(records) == 0 && exists:
			if err = s.Do(ctx, api.Remove(DataGroups, key)); err == nil {
				err = s.CheckGone(ctx, DataGroups, key)
			}
		case len(records) == 0, len(records) == len(before) && len(after) == len(before)+len(add):
		case exists:
			err = s.Do(ctx, api.Patch(DataGroups, key, api.Props{"records": records}))
		default:
			body := api.Identity(key)
			body["type"], body["records"], body["description"] = "string", records, "Who owns the certificates. Kept by trueup."
			err = s.Do(ctx, api.Post(DataGroups, body))
		}
		return errors.Is(err, reconcile.ErrOutcomeUnknown) || errors.Is(err, reconcile.ErrExists) || errors.Is(err, reconcile.ErrNotFound) && exists, err
	})
	return before, err
}

// CheckGone looks whether a DELETE had its effect.
func (s *Store) CheckGone(ctx context.Context, collection, key string) error {
	_, err := s.Reader(nil).Get(ctx, collection, key, "$select=name")
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("%w: %s is still there after its delete", reconcile.ErrOutcomeUnknown, key))
}
