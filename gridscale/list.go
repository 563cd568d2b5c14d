package gridscale

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// list returns a whole collection, sorted by UUID, without what is on its way
// out. Callers in one reading share the result, and must not change it.
func (a *api) list(ctx context.Context, reading *reconcile.Reading, collection string) ([]document, error) {
	return reconcile.Once(reading, collection, func() ([]document, error) {
		objects, err := a.allPages(ctx, collection)
		if err != nil {
			return nil, err
		}
		var all []document
		for _, uuid := range slices.Sorted(maps.Keys(objects)) {
			if !isLeaving(objects[uuid]) {
				all = append(all, objects[uuid])
			}
		}
		return all, nil
	})
}

func isLeaving(object document) bool {
	return object["status"] == "to-be-deleted" || object["status"] == "deleted"
}

// allPages reads a list that the API may cut short. It starts again if the total
// moves, since an object may then have slipped between two pages.
func (a *api) allPages(ctx context.Context, collection string) (objects map[string]document, err error) {
	if a.rest == nil {
		return nil, errNoConnection
	}
	err = a.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var total int
		if objects, total, err = a.page(ctx, collection, ""); err != nil {
			return false, err
		}
		for len(objects) < total {
			arrived := len(objects)
			more, newTotal, err := a.page(ctx, collection, fmt.Sprintf("limit=%d&offset=%d", total, arrived))
			if err != nil {
				return false, err
			}
			if maps.Copy(objects, more); newTotal != total || len(objects) == arrived {
				return true, fmt.Errorf("GET %s: the list is incomplete: %d of %d objects arrived", collection, arrived, total)
			}
		}
		return false, nil
	})
	return objects, err
}

// page returns objects by UUID, and how many the collection has in all.
func (a *api) page(ctx context.Context, collection, query string) (objects map[string]document, total int, err error) {
	var reply document
	if _, err := a.do(ctx, rest.Request{Path: collection, Query: query, Into: &reply}); err != nil {
		return nil, 0, err
	}
	envelope := path.Base(collection)
	content, present := reply[envelope]
	byUUID, isMap := content.(document)
	if items, isList := content.([]any); !present || !isMap && content != nil && (!isList || len(items) > 0) {
		return nil, 0, fmt.Errorf("GET %s: the reply has no map of %s", collection, envelope)
	}
	objects = make(map[string]document, len(byUUID))
	for uuid, item := range byUUID {
		object, _ := item.(document)
		if text(object, "object_uuid") == "" {
			return nil, 0, fmt.Errorf("GET %s: the entry %q is not an object with a UUID", collection, uuid)
		}
		objects[uuid] = object
	}
	meta, err := decode[struct {
		Total int `wire:"_meta.total"`
	}](reply)
	return objects, max(meta.Total, len(objects)), err
}

// related returns another object that the one being read needs, or nil if there
// is none. It takes it from a list where many are needed.
func (a *api) related(ctx context.Context, from source, kind, uuid string) (document, error) {
	if from.listed {
		all, err := a.list(ctx, from.reading, collectionPath(kind))
		i, found := slices.BinarySearchFunc(all, uuid, func(object document, uuid string) int {
			return strings.Compare(text(object, "object_uuid"), uuid)
		})
		if !found {
			return nil, err
		}
		return all[i], nil
	}
	object, err := reconcile.Once(from.reading, objectPath(kind, uuid), func() (document, error) { return a.get(ctx, objectPath(kind, uuid), kind) })
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil
	}
	return object, err
}
