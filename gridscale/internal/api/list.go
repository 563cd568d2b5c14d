package api

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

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
	list, err := c.ListDated(ctx, reading, collection, kind)
	return list.Objects, err
}

// DatedList is a collection with the server's time at its first page.
type DatedList struct {
	Objects []codec.Object
	Date    func() (time.Time, error)
}

// ListDated is ListAt with the server's time.
func (c Client) ListDated(ctx context.Context, reading *reconcile.Reading, collection, kind string) (DatedList, error) {
	return reconcile.Once(reading, collection, func() (DatedList, error) {
		whole, err := c.allPages(ctx, collection, kind+"s")
		if err != nil {
			return DatedList{}, err
		}
		all := slices.SortedFunc(maps.Values(whole.objects), func(a, b codec.Object) int { return strings.Compare(UUID(a), UUID(b)) })
		return DatedList{slices.DeleteFunc(all, IsLeaving), whole.date}, nil
	})
}

// page has objects by UUID, and how many the collection has in all.
type page struct {
	objects map[string]codec.Object
	total   int
	date    func() (time.Time, error)
}

// allPages reads a list that the API may cut short. It starts again if the total
// moves, since an object may then have slipped between two pages.
func (c Client) allPages(ctx context.Context, collection, envelope string) (whole page, err error) {
	if c.rest == nil {
		return whole, errNoConnection
	}
	err = c.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		if whole, err = c.page(ctx, collection, envelope, ""); err != nil {
			return false, err
		}
		for pages := 1; len(whole.objects) < whole.total; pages++ {
			if pages == pageLimit {
				return false, fmt.Errorf("GET %s: the list has not ended after %d pages", collection, pageLimit)
			}
			arrived := len(whole.objects)
			more, err := c.page(ctx, collection, envelope, fmt.Sprintf("limit=%d&offset=%d", whole.total, arrived))
			if err != nil {
				return false, err
			}
			if maps.Copy(whole.objects, more.objects); more.total != whole.total || len(whole.objects) == arrived {
				return true, fmt.Errorf("GET %s: the list is incomplete: %d of %d objects arrived", collection, arrived, whole.total)
			}
		}
		return false, nil
	})
	return whole, err
}

func (c Client) page(ctx context.Context, collection, envelope, query string) (p page, err error) {
	var reply codec.Object
	answer, err := c.Do(ctx, rest.Request{Path: collection, Query: query, Into: &reply})
	if err != nil {
		return p, err
	}
	content, present := reply[envelope]
	byUUID, isMap := content.(codec.Object)
	if items, isList := content.([]any); !present || !isMap && content != nil && (!isList || len(items) > 0) {
		return p, fmt.Errorf("GET %s: the reply has no map of %s", collection, envelope)
	}
	p = page{objects: make(map[string]codec.Object, len(byUUID)), date: answer.Date}
	for uuid, item := range byUUID {
		if p.objects[uuid], _ = item.(codec.Object); UUID(p.objects[uuid]) == "" {
			return p, fmt.Errorf("GET %s: the entry %.80q is not an object with a UUID", collection, uuid)
		}
	}
	if stated := codec.TextAt(reply, "_meta.total"); stated != "" {
		if p.total, err = strconv.Atoi(stated); err != nil {
			return p, fmt.Errorf("GET %s: the total %.80q is not a number", collection, stated)
		}
	}
	p.total = max(p.total, len(p.objects))
	return p, nil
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
