package api

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Reader takes one look at the device.
//
// While its configuration daemon reloads, a device calls objects missing and
// collections empty, with no sign of trouble in the reply. So the reader believes
// neither until the device has said that it is ready, and reads again if any
// reply since then has shown a restart.
type Reader struct {
	*Device
	Reading *reconcile.Reading
	// ofEngine is false of the look-ups that are part of a write.
	ofEngine bool
}

// Reader shares replies within reading, or within itself if that is nil.
func (d *Device) Reader(reading *reconcile.Reading) Reader {
	if reading == nil {
		return Reader{d, new(reconcile.Reading), false}
	}
	return Reader{d, reading, true}
}

// List returns all items of a collection, once per reading. Callers share them.
func (r Reader) List(ctx context.Context, collection, query string) ([]Props, error) {
	return reconcile.Once(r.Reading, collection+"?"+query, func() (items []Props, err error) {
		err = r.whenReady(ctx, func() (found bool, err error) {
			items, err = r.pages(ctx, rest.Request{Path: Root + collection, Query: query})
			return len(items) > 0, err
		})
		return items, err
	})
}

// ListUpTo asks for the first items of a collection, and says whether they are all.
func (r Reader) ListUpTo(ctx context.Context, collection, query string, limit int) (items []Props, whole bool, err error) {
	request := rest.Request{Path: Root + collection, Query: strings.TrimPrefix(query+"&$top="+strconv.Itoa(limit), "&")}
	err = r.whenReady(ctx, func() (found bool, err error) {
		first, err := r.page(ctx, request)
		items, whole = first.Items, first.NextLink == "" && len(first.Items) != limit
		return len(items) > 0, err
	})
	if whole && err == nil { // which spares the reading another list
		items, err = reconcile.Once(r.Reading, collection+"?"+query, func() ([]Props, error) { return items, nil })
	}
	return items, whole, err
}

type page struct {
	Kind, NextLink string
	Items          []Props
}

func (r Reader) page(ctx context.Context, request rest.Request) (p page, err error) {
	request.Into = &p
	// An empty collection may have no items, so only the kind tells it from a stray reply.
	if err = r.Read(ctx, request); err == nil && !strings.HasSuffix(p.Kind, "collectionstate") {
		err = fmt.Errorf("GET %s: the reply is not a page of a collection", request.Path)
	}
	return p, err
}

// maxPages is ample, since the device pages only when it is asked to.
const maxPages = 1000

func (r Reader) pages(ctx context.Context, request rest.Request) (items []Props, err error) {
	for seen := map[string]bool{}; ; {
		page, err := r.page(ctx, request)
		if err != nil {
			return nil, err
		}
		if seen[page.NextLink] {
			return nil, fmt.Errorf("GET %s: the reply is not a page of a collection", request.Path)
		}
		if items = append(items, page.Items...); page.NextLink == "" {
			return items, nil
		}
		if seen[page.NextLink] = true; len(seen) >= maxPages {
			return nil, fmt.Errorf("GET %s: the collection has more than %d pages", request.Path, maxPages)
		}
		if request, err = r.REST.Link(page.NextLink); err != nil {
			return nil, err
		}
	}
}

// Get returns one object, or [reconcile.ErrNotFound].
func (r Reader) Get(ctx context.Context, collection, key, query string) (Props, error) {
	_, item, err := r.Find(ctx, []string{collection}, key, query)
	return item, err
}

// LookUp returns one object, or nil, once per reading. A reading that wants more
// than a few of a collection lists it instead.
func (r Reader) LookUp(ctx context.Context, collection, key, query string) (Props, error) {
	const few = 4
	return reconcile.Once(r.Reading, collection+"/"+key+"?"+query, func() (Props, error) {
		wanted, _ := reconcile.Once(r.Reading, "look-ups in "+collection, func() (*atomic.Int64, error) { return new(atomic.Int64), nil })
		if wanted.Add(1) <= few {
			item, err := r.Get(ctx, collection, key, query)
			if errors.Is(err, reconcile.ErrNotFound) {
				return nil, nil
			}
			return item, err
		}
		byPath, err := reconcile.Once(r.Reading, "index of "+collection+"?"+query, func() (map[string]Props, error) {
			items, err := r.List(ctx, collection, query)
			byPath := make(map[string]Props, len(items))
			for _, item := range items {
				byPath[item.FullPath()] = item
			}
			return byPath, err
		})
		return byPath[key], err
	})
}

// Find returns an object from the first of the collections that has it.
func (r Reader) Find(ctx context.Context, collections []string, key, query string) (collection string, item Props, err error) {
	if len(collections) == 0 || strings.Contains(key, "~") { // in a URL a tilde would name another object
		return "", nil, fmt.Errorf("%q: %w", key, reconcile.ErrNotFound)
	}
	probe := func() (found bool, err error) {
		for _, collection = range collections {
			item = nil
			err = r.Read(ctx, rest.Request{Path: ObjectURL(collection, key), Query: query, Into: &item})
			if err == nil && item.Text("name") == "" {
				return false, fmt.Errorf("GET %s: the reply is not an object", ObjectURL(collection, key))
			}
			if !errors.Is(err, reconcile.ErrNotFound) {
				break
			}
		}
		return err == nil, err
	}
	// An object that is there needs no word on readiness. Once a reading has missed one, it has that word.
	missed, _ := reconcile.Once(r.Reading, "missed an object", func() (*atomic.Bool, error) { return new(atomic.Bool), nil })
	if !missed.Load() {
		if _, err = probe(); !errors.Is(err, reconcile.ErrNotFound) {
			return collection, item, err
		}
		missed.Store(true)
	}
	err = r.whenReady(ctx, probe)
	return collection, item, err
}

// Read sends a request as one of the few reads that may be in flight.
func (r Reader) Read(ctx context.Context, request rest.Request) error {
	if r.REST == nil {
		return ErrNoConnection
	}
	if r.ofEngine && r.REST.IsPair() {
		if _, err := reconcile.Once(r.Reading, "active unit", func() (struct{}, error) { return struct{}{}, r.followActive(ctx) }); err != nil {
			return err
		}
	}
	if err := r.reads.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.reads.Release(1)
	return r.Do(ctx, request)
}

// whenReady runs look at a time when the device is ready throughout.
func (r Reader) whenReady(ctx context.Context, look func() (found bool, err error)) error {
	if r.REST == nil {
		return ErrNoConnection
	}
	wait := rest.Wait{For: "the management plane to stop restarting", Timeout: 5 * time.Minute}
	return r.REST.Poll(ctx, wait, func(ctx context.Context) (bool, error) {
		restarts := r.restarts.Load()
		_, err := reconcile.Once(r.Reading, "ready "+strconv.FormatInt(restarts, 10), func() (struct{}, error) {
			return struct{}{}, r.REST.Poll(ctx, wait, func(ctx context.Context) (bool, error) {
				// A failure, such as a wrong password, is not to be reported as a restart.
				ready, err := r.ready(ctx)
				return ready || err != nil && ctx.Err() == nil, err
			})
		})
		if err != nil {
			return true, err
		}
		found, err := look()
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
			return true, err
		}
		if !found { // the reply that shows a restart may still be on its way to another goroutine
			if err := r.reads.Acquire(ctx, MaxReads); err != nil {
				return true, err
			}
			r.reads.Release(MaxReads)
		}
		if r.restarts.Load() != restarts {
			return false, nil
		}
		return true, err
	})
}

func (r Reader) ready(ctx context.Context) (bool, error) {
	var reply statistics
	if err := r.Read(ctx, rest.Request{Path: Root + "sys/ready", Into: &reply}); err != nil {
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
