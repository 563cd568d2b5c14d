package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile"
)

// Inspectors bounds the further reads that one list or review makes at once.
const Inspectors = 8

type found = reconcile.Found[reconcile.Object]

// Fetched is an object in the course of being read.
type Fetched struct {
	*found
	Reader
	Link  api.Link
	Reply api.Doc
}

func (k *kind) list(ctx context.Context, request reconcile.ListRequest) ([]found, error) {
	reader := Reader{k.Project, request.Reading, true, request.Concerns()}
	if k.Shared {
		replies, err := reader.ListOnce(ctx, k.Collection.Name)
		if err != nil {
			return nil, err
		}
		return k.read(ctx, reader, replies)
	}
	all, ledger, err := k.readPages(ctx, reader, url.Values{})
	if err == nil && k.holdsLedger() {
		reader.knowLedger(ledger)
	}
	return all, err
}

// readPages decodes a page while the next is on its way. It sets the ledger apart, if
// that is among the replies.
func (k *kind) readPages(ctx context.Context, reader Reader, query url.Values) (all []found, ledger api.Doc, err error) {
	var decoding errgroup.Group
	decoding.SetLimit(1)
	err = reader.eachPage(ctx, k.Collection, query, func(replies []api.Doc) error {
		if at := slices.IndexFunc(replies, isLedger); at >= 0 {
			ledger = replies[at]
		}
		// Further reads for a few objects cost less than another kind's whole list.
		onPage := reader
		onPage.Listing = reader.Listing || len(replies) > 2*Inspectors
		decoding.Go(func() (err error) {
			defer panics.Catch(&err)
			page, err := k.read(ctx, onPage, slices.DeleteFunc(replies, isRecord))
			all = append(all, page...)
			return err
		})
		return nil
	})
	err = errors.Join(err, decoding.Wait())
	return all, ledger, err
}

func (k *kind) get(ctx context.Context, request reconcile.GetRequest[reconcile.Object]) (found, error) {
	self := api.LinkOf(request.Key)
	if id, ok := k.Identify(request.Key); !ok || id.Kind != k.Collection.Kind || self.Check() != nil {
		return found{Object: k.Object}, fmt.Errorf("%w: no %s can have the key %q", reconcile.ErrNotFound, k.Collection.Kind, request.Key)
	}
	reply, err := k.Get(ctx, self)
	if err != nil {
		return found{Object: k.Object}, err
	}
	all, err := k.read(ctx, Reader{k.Project, request.Reading, false, []reconcile.ID{{Key: request.Key}}}, []api.Doc{reply})
	if err != nil {
		return found{Object: k.Object}, err
	}
	return all[0], nil
}

func (k *kind) read(ctx context.Context, reader Reader, replies []api.Doc) ([]found, error) {
	all, fetched := make([]found, len(replies)), make([]Fetched, len(replies))
	for i, reply := range replies {
		fetched[i] = Fetched{found: &all[i], Reader: reader, Reply: reply}
		if err := k.decode(&fetched[i]); err != nil {
			return nil, fmt.Errorf("the reply about %s %q: %w", k.Collection.Kind, codec.TextAt(reply, "name"), err)
		}
		if reconcile.Exporting(ctx) {
			all[i].Unmodelled = unmodelled(k.fields, reply, "")
		}
	}
	if k.Inspect == nil {
		return all, nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(Inspectors)
	for i := range fetched {
		group.Go(panics.Guard(func() error { return k.Inspect(ctx, &fetched[i], &all[i].Object) }))
	}
	return all, group.Wait()
}

func (k *kind) decode(s *Fetched) error {
	if codec.TextAt(s.Reply, "name") == "" {
		return errors.New("it has no name")
	}
	view := s.Reply
	if k.OnDemand || view["fingerprint"] != nil || view["labelFingerprint"] != nil {
		s.Native = s.Reply
	}
	if s.Native != nil || k.Shared { // others read these replies too
		view = maps.Clone(view)
	}
	s.Mark = k.MarkIn.take(view)
	v := reflect.New(reflect.TypeOf(k.Object)).Elem()
	if err := k.fields.Decode(view, v); err != nil {
		return err
	}
	s.Object = v.Interface().(reconcile.Object)
	s.Link = LinkTo(s.Object)
	s.OutOfScope, s.BuiltIn = !k.covers(s.Link.Scope), isReserved(s.Link)
	if k.Fill != nil {
		k.Fill(s, &s.Object)
	}
	return nil
}

// EachOf joins what find gives for each item, and looks at several at once.
func EachOf[Item, Result any](ctx context.Context, items []Item, find func(context.Context, Item) ([]Result, error)) ([]Result, error) {
	results := make([][]Result, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(Inspectors)
	for i, item := range items {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			results[i], err = find(ctx, item)
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(results...), err
}
