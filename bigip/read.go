package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// props is an object on the wire.
type props map[string]any

// text gives a string property, or "" for anything else.
func (p props) text(name string) string {
	text, _ := p[name].(string)
	return text
}

func (p props) child(name string) props {
	child, _ := p[name].(map[string]any)
	return child
}

func (p props) children(name string) []props {
	list, _ := p[name].([]any)
	children := make([]props, len(list))
	for i, item := range list {
		children[i], _ = item.(map[string]any)
	}
	return children
}

// subcollection gives the items of an expanded subcollection.
func (p props) subcollection(name string) []props {
	return p.child(name + "Reference").children("items")
}

// having picks the properties that hold a value.
func (p props) having(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		list, isList := p[name].([]any)
		return p[name] == nil || isList && len(list) == 0 || p[name] == "" || p[name] == none
	})
}

func (p props) fullPath() string {
	return fullPath(p.text("partition"), p.text("subPath"), p.text("name"))
}

// reader takes one look at the device.
//
// While its configuration daemon reloads, a device calls objects missing and
// collections empty, with no sign of trouble in the reply. So the reader believes
// neither until the device has said that it is ready, and reads again if any
// reply since then has shown a restart.
type reader struct {
	*device
	reading *reconcile.Reading
}

func (d *device) reader(reading *reconcile.Reading) reader {
	if reading == nil {
		reading = new(reconcile.Reading)
	}
	return reader{d, reading}
}

// list returns all items of a collection, once per reading. Callers share them.
func (r reader) list(ctx context.Context, collection, query string) ([]props, error) {
	return reconcile.Once(r.reading, collection+"?"+query, func() (items []props, err error) {
		err = r.whenReady(ctx, func() (found bool, err error) {
			items, err = r.pages(ctx, rest.Request{Path: tmRoot + collection, Query: query})
			return len(items) > 0, err
		})
		return items, err
	})
}

// maxPages is ample, since the device pages only when it is asked to.
const maxPages = 1000

func (r reader) pages(ctx context.Context, request rest.Request) (items []props, err error) {
	for seen := map[string]bool{}; ; {
		var page struct {
			Kind, NextLink string
			Items          []props
		}
		request.Into = &page
		if err := r.read(ctx, request); err != nil {
			return nil, err
		}
		// An empty collection may have no items, so only the kind tells it from a stray reply.
		if !strings.HasSuffix(page.Kind, "collectionstate") || seen[page.NextLink] {
			return nil, fmt.Errorf("GET %s: the reply is not a page of a collection", request.Path)
		}
		if items = append(items, page.Items...); page.NextLink == "" {
			return items, nil
		}
		if seen[page.NextLink] = true; len(seen) >= maxPages {
			return nil, fmt.Errorf("GET %s: the collection has more than %d pages", request.Path, maxPages)
		}
		if request, err = r.rest.Link(page.NextLink); err != nil {
			return nil, err
		}
	}
}

// get returns one object, or [reconcile.ErrNotFound].
func (r reader) get(ctx context.Context, collection, key, query string) (props, error) {
	_, item, err := r.find(ctx, []string{collection}, key, query)
	return item, err
}

// lookUp returns one object, or nil, once per reading. A reading that wants more
// than a few of a collection lists it instead.
func (r reader) lookUp(ctx context.Context, collection, key, query string) (props, error) {
	const few = 4
	return reconcile.Once(r.reading, collection+"/"+key+"?"+query, func() (props, error) {
		wanted, _ := reconcile.Once(r.reading, "look-ups in "+collection, func() (*atomic.Int64, error) { return new(atomic.Int64), nil })
		if wanted.Add(1) <= few {
			item, err := r.get(ctx, collection, key, query)
			if errors.Is(err, reconcile.ErrNotFound) {
				return nil, nil
			}
			return item, err
		}
		byPath, err := reconcile.Once(r.reading, "index of "+collection+"?"+query, func() (map[string]props, error) {
			items, err := r.list(ctx, collection, query)
			byPath := make(map[string]props, len(items))
			for _, item := range items {
				byPath[item.fullPath()] = item
			}
			return byPath, err
		})
		return byPath[key], err
	})
}

// find returns an object from the first of the collections that has it.
func (r reader) find(ctx context.Context, collections []string, key, query string) (collection string, item props, err error) {
	if strings.Contains(key, "~") { // in a URL it would name another object
		return "", nil, fmt.Errorf("%q: %w", key, reconcile.ErrNotFound)
	}
	probe := func() (found bool, err error) {
		for _, collection = range collections {
			item = nil
			err = r.read(ctx, rest.Request{Path: objectURL(collection, key), Query: query, Into: &item})
			if err == nil && item.text("name") == "" {
				return false, fmt.Errorf("GET %s: the reply is not an object", objectURL(collection, key))
			}
			if !errors.Is(err, reconcile.ErrNotFound) {
				break
			}
		}
		return err == nil, err
	}
	if _, err = probe(); errors.Is(err, reconcile.ErrNotFound) {
		err = r.whenReady(ctx, probe)
	}
	return collection, item, err
}

func (r reader) read(ctx context.Context, request rest.Request) error {
	if err := r.reads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.reads.Release(1)
	return r.do(ctx, request)
}

// whenReady runs look at a time when the device is ready throughout.
func (r reader) whenReady(ctx context.Context, look func() (found bool, err error)) error {
	if r.rest == nil {
		return errNoConnection
	}
	wait := rest.Wait{For: "the management plane to stop restarting", Timeout: 5 * time.Minute}
	return r.rest.Poll(ctx, wait, func(ctx context.Context) (bool, error) {
		restarts := r.restarts.Load()
		_, err := reconcile.Once(r.reading, "ready "+strconv.FormatInt(restarts, 10), func() (struct{}, error) {
			return struct{}{}, r.rest.Poll(ctx, wait, r.ready)
		})
		if err != nil {
			return true, err
		}
		found, err := look()
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
			return true, err
		}
		if !found { // the reply that shows a restart may still be on its way to another goroutine
			if err := r.reads.Acquire(ctx, maxReads); err != nil {
				return true, err
			}
			r.reads.Release(maxReads)
		}
		if r.restarts.Load() != restarts {
			return false, nil
		}
		return true, err
	})
}

func (r reader) ready(ctx context.Context) (bool, error) {
	var reply statistics
	if err := r.read(ctx, rest.Request{Path: tmRoot + "sys/ready", Into: &reply}); err != nil {
		return false, err
	}
	if reply.value("configReady") == "" {
		return false, errors.New("GET /mgmt/tm/sys/ready: the reply does not say whether the device is ready")
	}
	ready := reply.value("configReady") == "yes" && reply.value("licenseReady") == "yes" && reply.value("provisionReady") == "yes"
	if !ready {
		r.restarts.Add(1)
	}
	return ready, nil
}

// statistics is the reply of a status endpoint, or a part of one.
type statistics struct {
	Description string
	Entries     map[string]statistics
	NestedStats *statistics
}

// values gives the entries of that name, at any depth.
func (s statistics) values(name string) (found []string) {
	if s.NestedStats != nil {
		return s.NestedStats.values(name)
	}
	for key, entry := range s.Entries {
		if key == name {
			found = append(found, entry.Description)
		}
		found = append(found, entry.values(name)...)
	}
	return found
}

func (s statistics) value(name string) string { return cmp.Or(s.values(name)...) }
