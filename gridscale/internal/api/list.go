package api

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// pageLimit ends a list that never does. Each page asks for all that is left.
const pageLimit = 1000

// UUID gives the identifier of an object in a reply.
func UUID(object codec.Object) string { return codec.TextAt(object, "object_uuid") }

// IsLeaving reports whether an object is on its way out.
func IsLeaving(object codec.Object) bool {
	return object["status"] == "to-be-deleted" || object["status"] == "deleted"
}

// List is ListAt for a kind that has the usual path.
func (c Client) List(ctx context.Context, reading *reconcile.Reading, kind string) ([]codec.Object, error) {
	return c.ListAt(ctx, reading, Collection(kind), kind)
}

// ListAt returns a whole collection, sorted by UUID, without what is on its way
// out. Callers in one reading share the result, and must not change it.
func (c Client) ListAt(ctx context.Context, reading *reconcile.Reading, collection, kind string) ([]codec.Object, error) {
	return reconcile.Once(reading, collection, func() ([]codec.Object, error) {
		objects, err := c.allPages(ctx, collection, kind+"s")
		if err != nil {
			return nil, err
		}
		all := slices.SortedFunc(maps.Values(objects), func(a, b codec.Object) int { return strings.Compare(UUID(a), UUID(b)) })
		return slices.DeleteFunc(all, IsLeaving), nil
	})
}

// allPages reads a list that the API may cut short. It starts again if the total
// moves, since an object may then have slipped between two pages.
func (c Client) allPages(ctx context.Context, collection, envelope string) (objects map[string]codec.Object, err error) {
	if c.rest == nil {
		return nil, errNoConnection
	}
	err = c.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var total int
		if objects, total, err = c.page(ctx, collection, envelope, ""); err != nil {
			return false, err
		}
		for pages := 1; len(objects) < total; pages++ {
			if pages == pageLimit {
				return false, fmt.Errorf("GET %s: the list has not ended after %d pages", collection, pageLimit)
			}
			arrived := len(objects)
			more, newTotal, err := c.page(ctx, collection, envelope, fmt.Sprintf("limit=%d&offset=%d", total, arrived))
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
func (c Client) page(ctx context.Context, collection, envelope, query string) (objects map[string]codec.Object, total int, err error) {
	var reply codec.Object
	if _, err := c.Do(ctx, rest.Request{Path: collection, Query: query, Into: &reply}); err != nil {
		return nil, 0, err
	}
	content, present := reply[envelope]
	byUUID, isMap := content.(codec.Object)
	if items, isList := content.([]any); !present || !isMap && content != nil && (!isList || len(items) > 0) {
		return nil, 0, fmt.Errorf("GET %s: the reply has no map of %s", collection, envelope)
	}
	objects = make(map[string]codec.Object, len(byUUID))
	for uuid, item := range byUUID {
		if objects[uuid], _ = item.(codec.Object); UUID(objects[uuid]) == "" {
			return nil, 0, fmt.Errorf("GET %s: the entry %.80q is not an object with a UUID", collection, uuid)
		}
	}
	if stated := codec.TextAt(reply, "_meta.total"); stated != "" {
		if total, err = strconv.Atoi(stated); err != nil {
			return nil, 0, fmt.Errorf("GET %s: the total %.80q is not a number", collection, stated)
		}
	}
	return objects, max(total, len(objects)), nil
}

// Find picks an object from a list, or returns nil.
func Find(list []codec.Object, uuid string) codec.Object {
	i, found := slices.BinarySearchFunc(list, uuid, func(object codec.Object, uuid string) int { return strings.Compare(UUID(object), uuid) })
	if !found {
		return nil
	}
	return list[i]
}

// Source is one object in a reply.
type Source struct {
	Object  codec.Object
	Reading *reconcile.Reading
	// Listed is true if the object is one of many, so that other lists are cheaper
	// than single reads.
	Listed bool
}

// Related returns another object that the one being read needs, or nil if there
// is none. It takes it from a list where many are needed.
func (c Client) Related(ctx context.Context, from Source, kind, uuid string) (codec.Object, error) {
	if from.Listed {
		all, err := c.List(ctx, from.Reading, kind)
		return Find(all, uuid), err
	}
	object, err := reconcile.Once(from.Reading, Path(kind, uuid), func() (codec.Object, error) { return c.Get(ctx, Path(kind, uuid), kind) })
	if errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil
	}
	return object, err
}
