package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// The marks of certificates are the record names of a data group. Each partition
// has its own, so that a client needs no rights outside its partitions.
const ledgerName = "trueup-ledger"

func ledgerPath(partition string) string { return fullPath(partition, "", ledgerName) }

func isLedger(key string) bool { return key == ledgerPath(partitionOf(key)) }

func recordNames(ledger props) (names []string) {
	for _, record := range ledger.children("records") {
		names = append(names, record.text("name"))
	}
	return names
}

func (r reader) ledger(ctx context.Context, partition string) (records []string, exists bool, err error) {
	raw, err := r.get(ctx, dataGroups, ledgerPath(partition), "")
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, false, nil
	}
	return recordNames(raw), err == nil, err
}

func (d *device) readMarks(ctx context.Context, request reconcile.ListRequest) (marks []reconcile.Mark, err error) {
	groups, err := d.reader(request.Reading).list(ctx, dataGroups, "")
	for _, raw := range groups {
		if !isLedger(raw.fullPath()) {
			continue
		}
		partition := raw.text("partition")
		if len(recordNames(raw)) == 0 && d.inScope(partition) {
			d.unswept.Store(partition, true)
		}
		for _, record := range recordNames(raw) {
			switch {
			case !d.inScope(partition):
			case isUploadRecord(record):
				d.unswept.Store(partition, true)
			case partitionOfMark(reconcile.Mark(record)) == partition:
				marks = append(marks, reconcile.Mark(record))
			}
		}
	}
	return marks, err
}

// partitionOfMark goes by the key in a mark, which is the only part with slashes.
func partitionOfMark(mark reconcile.Mark) string {
	_, path, _ := strings.Cut(string(mark), "/")
	partition, _ := url.PathUnescape(partitionOf(path))
	return partition
}

func (d *device) writeMarks(ctx context.Context, request reconcile.LedgerRequest) error {
	type edit struct{ add, remove []string }
	edits := map[string]edit{}
	for i, mark := range slices.Concat(request.Add, request.Remove) {
		partition := partitionOfMark(mark)
		e := edits[partition]
		if i < len(request.Add) {
			e.add = append(e.add, string(mark))
		} else {
			e.remove = append(e.remove, string(mark))
		}
		edits[partition] = e
	}
	for _, partition := range slices.Sorted(maps.Keys(edits)) {
		if _, err := d.editLedger(ctx, partition, edits[partition].add, edits[partition].remove); err != nil {
			return err
		}
	}
	return nil
}

// editLedger makes its change in one write, and returns the records from before.
// The ledger exists only while it has records.
func (d *device) editLedger(ctx context.Context, partition string, add, drop []string) (before []string, err error) {
	drop = slices.Sorted(slices.Values(drop))
	err = d.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var exists bool
		if before, exists, err = d.reader(nil).ledger(ctx, partition); err != nil {
			return false, err
		}
		after := slices.DeleteFunc(slices.Concat(before, add), func(name string) bool {
			_, dropped := slices.BinarySearch(drop, name)
			return dropped
		})
		var records []props
		for _, name := range slices.Compact(slices.Sorted(slices.Values(after))) {
			records = append(records, props{"name": name})
		}
		switch key := ledgerPath(partition); {
		case len(records) == 0 && exists:
			err = d.removeForSure(ctx, dataGroups, key)
		case len(records) == 0:
		case exists:
			err = d.do(ctx, patch(dataGroups, key, props{"records": records}))
		default:
			body := identity(key)
			body["type"], body["records"], body["description"] = DataGroupString, records, "Who owns the certificates. Kept by trueup."
			err = d.do(ctx, post(dataGroups, body))
		}
		return errors.Is(err, reconcile.ErrOutcomeUnknown) || errors.Is(err, reconcile.ErrExists), err
	})
	return before, err
}

// removeForSure looks whether a DELETE had its effect, for what the engine does not read back.
func (d *device) removeForSure(ctx context.Context, collection, key string) error {
	if err := d.do(ctx, remove(collection, key)); err != nil {
		return err
	}
	return d.checkGone(ctx, collection, key)
}

func (d *device) checkGone(ctx context.Context, collection, key string) error {
	_, err := d.reader(nil).get(ctx, collection, key, "$select=name")
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("%w: %s is still there after its delete", reconcile.ErrOutcomeUnknown, key))
}
