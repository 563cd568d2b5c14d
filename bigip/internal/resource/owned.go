package resource

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// The device cannot filter by mark. So a run asks for a few more objects than it
// declares, which on most devices is all of them. From a collection that has more it
// reads only the marks, and then the owner's objects.
const (
	spareItems = 50
	// fewItems cost less one by one than as a list that may be crowded too.
	fewItems = 32
)

func (r *Resource) listOwned(ctx context.Context, request reconcile.ListOwnedRequest) ([]Found, error) {
	from, allWhole := r.store.Reader(request.Reading), true
	found, err := r.gather(ctx, from, func(collection string) ([]api.Props, error) {
		items, whole, err := r.ownedItems(ctx, from, collection, request.Owner, request.Declared)
		allWhole = allWhole && whole
		return items, err
	})
	if allWhole {
		request.Whole()
	}
	return found, err
}

// ownedItems gives at least the items of a collection whose mark names owner.
func (r *Resource) ownedItems(ctx context.Context, from api.Reader, collection, owner string, declared int) (items []api.Props, whole bool, err error) {
	if items, whole, err = from.ListUpTo(ctx, collection, r.query, declared+spareItems); whole || err != nil {
		return items, whole, err
	}
	keys, err := r.ownedKeys(ctx, from, collection, owner)
	if err != nil {
		return nil, false, err
	}
	var mu sync.Mutex
	var group errgroup.Group
	items = nil
	collect := func(read func() ([]api.Props, error)) {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			more, err := read()
			mu.Lock()
			defer mu.Unlock()
			items = append(items, more...)
			return err
		})
	}
	for _, partition := range slices.Sorted(maps.Keys(keys)) {
		if len(keys[partition]) > fewItems {
			collect(func() ([]api.Props, error) { return r.itemsIn(ctx, from, collection, partition) })
			continue
		}
		for _, key := range keys[partition] {
			collect(func() ([]api.Props, error) {
				raw, err := from.Get(ctx, collection, key, r.query)
				if errors.Is(err, reconcile.ErrNotFound) {
					return nil, nil
				}
				return []api.Props{raw}, err
			})
		}
	}
	err = group.Wait()
	return items, false, err
}

func partitionFilter(partition string) string {
	return "$filter=" + rest.Escape("partition eq '"+partition+"'")
}

// ownedKeys reads no names, since a mark holds its object's key.
func (r *Resource) ownedKeys(ctx context.Context, from api.Reader, collection, owner string) (byPartition map[string][]string, err error) {
	const onlyMarks = "$select=metadata,description"
	queries := []string{onlyMarks}
	if len(r.store.Partitions) > 0 {
		queries = nil
		for _, partition := range r.store.Partitions {
			queries = append(queries, onlyMarks+"&"+partitionFilter(partition))
		}
	}
	keys := map[string]bool{}
	for _, query := range queries {
		items, err := from.List(ctx, collection, query)
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) { // the partition may be yet to come
			return nil, err
		}
		for _, raw := range items {
			_, inDescription := reconcile.ExtractMark(raw.Text("description"))
			keys[keyOwnedBy(markInMetadata(raw), owner)], keys[keyOwnedBy(inDescription, owner)] = true, true
		}
	}
	byPartition = map[string][]string{}
	for key := range keys {
		if api.CheckPath("", key) == nil {
			byPartition[api.PartitionOf(key)] = append(byPartition[api.PartitionOf(key)], key)
		}
	}
	return byPartition, nil
}

// keyOwnedBy gives the key in a mark that names owner, and otherwise "".
func keyOwnedBy(mark reconcile.Mark, owner string) string {
	parts := strings.Split(string(mark), ":")
	if len(parts) < 5 || !slices.Contains(strings.Split(parts[4], "+"), owner) {
		return ""
	}
	key, _ := url.PathUnescape(parts[3])
	return key
}

// itemsIn lists one partition. A filtered list leaves the partition's default route
// domain off its addresses, so only one in route domain 0 is filtered by the device.
func (r *Resource) itemsIn(ctx context.Context, from api.Reader, collection, partition string) ([]api.Props, error) {
	query := r.query
	if domain, err := DefaultDomain(ctx, from, partition); err != nil {
		return nil, err
	} else if domain == 0 {
		query = strings.TrimPrefix(query+"&"+partitionFilter(partition), "&")
	}
	items, err := from.List(ctx, collection, query)
	return slices.DeleteFunc(slices.Clone(items), func(raw api.Props) bool { return raw.Text("partition") != partition }), err
}
