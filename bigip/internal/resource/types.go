package resource

import (
	"context"
	"errors"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Monitors are one kind with dozens of collections, of which a run reads few: the
// usual ones, those of the monitors that it lists, and those in which a partition's
// ledger says that marked monitors are. Such a record is the collection's path.
const typeRecord = "type:"

func (r *Resource) typeOf(object Object) string {
	if r.typeField == nil || object == nil {
		return ""
	}
	return strings.ToLower(r.typeField.Of(reflect.ValueOf(object)).String())
}

func (r *Resource) collectionOf(object Object) string {
	return path.Join(r.Collection, r.typeOf(object))
}

// collections gives where to look for objects of the usual types and of some others.
func (r *Resource) collections(others []string) (collections []string) {
	if r.typeField == nil {
		return []string{r.Collection}
	}
	for _, name := range slices.Concat(r.Usual, others) {
		if collection := path.Join(r.Collection, name); slices.Contains(r.typeField.Values, name) && !slices.Contains(collections, collection) {
			collections = append(collections, collection)
		}
	}
	return collections
}

// collectionsToRead gives all of them outside a plan or an apply, where declared is nil.
func (r *Resource) collectionsToRead(declared []string, ledgers ...api.Props) []string {
	if r.typeField != nil && declared == nil {
		return r.collections(r.typeField.Values)
	}
	types := slices.Clone(declared)
	for _, ledger := range ledgers {
		for _, record := range recordNames(ledger) {
			if name, ok := strings.CutPrefix(record, typeRecord+r.Collection+"/"); ok {
				types = append(types, name)
			}
		}
	}
	return r.collections(types)
}

// allLedgers shares its request with the data groups and the marks.
func allLedgers(ctx context.Context, from api.Reader) ([]api.Props, error) {
	groups, err := from.List(ctx, DataGroups, "")
	if errors.Is(err, reconcile.ErrForbidden) { // then there can be none of ours
		return nil, nil
	}
	return slices.DeleteFunc(slices.Clone(groups), func(raw api.Props) bool { return !IsLedger(raw.FullPath()) }), err
}

func (r *Resource) needsTypeRecord(object Object) bool {
	return r.typeField != nil && !slices.Contains(r.Usual, r.typeOf(object))
}

// recordType comes before the write that gives object a mark or takes one away.
// The record goes in a later sweep, once nothing needs it.
func (r *Resource) recordType(ctx context.Context, object Object) error {
	if !r.needsTypeRecord(object) {
		return nil
	}
	_, err := r.store.announce(ctx, api.PartitionOf(object.ObjectID().Key), []string{typeRecord + r.collectionOf(object)})
	return err
}

// isTypeInUse reports whether a partition has marked objects in the collection that record names.
func isTypeInUse(ctx context.Context, from api.Reader, partition, record string) (bool, error) {
	items, err := from.List(ctx, strings.TrimPrefix(record, typeRecord), "")
	return slices.ContainsFunc(items, func(raw api.Props) bool {
		_, mark := reconcile.ExtractMark(raw.Text("description"))
		return mark != "" && raw.Text("partition") == partition
	}), err
}

// noteUnusedTypes asks for a sweep if an interrupted run has left a record that nothing needs.
func (r *Resource) noteUnusedTypes(ctx context.Context, from api.Reader, ledgers []api.Props) error {
	for _, ledger := range ledgers {
		for _, record := range recordNames(ledger) {
			partition := ledger.Text("partition")
			if !isLeftover(record) || !strings.HasPrefix(record, typeRecord+r.Collection+"/") || !r.store.InScope(partition) {
				continue
			}
			if used, err := isTypeInUse(ctx, from, partition, record); err != nil {
				return err
			} else if !used {
				r.store.unswept.Store(partition, true)
			}
		}
	}
	return nil
}
