// Package resource lists, creates, updates and deletes any tagged struct as a
// resource of Compute Engine, and keeps the marks and the ledger.
package resource

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Project is a connection with the kinds that it has.
type Project struct {
	*api.Client
	// regions, unless empty, are those that the client writes to.
	regions []string
	// collections are by their own names and by their kinds'.
	collections map[string]Collection
	kinds       []*kind
}

// NewProject checks the kinds, and does no I/O.
func NewProject(client *api.Client, regions []string, all []Kind) (*Project, error) {
	p := &Project{Client: client, regions: regions, collections: map[string]Collection{}}
	var errs []error
	for _, described := range all {
		c := described.Collection
		if p.Has(c.Name) || p.Has(c.Kind) {
			errs = append(errs, reconcile.Invalid("Kinds", "%s: the client has that kind or its collection already", c.Kind))
		}
		p.collections[c.Name], p.collections[c.Kind] = c, c
	}
	readTags(all)
	for _, described := range all {
		k, err := p.newKind(described)
		if err != nil {
			errs = append(errs, reconcile.Invalid("Kinds", "%s: %w", described.Collection.Kind, err))
		}
		p.kinds = append(p.kinds, k)
	}
	return p, errors.Join(errs...)
}

// readTags works side by side, since this is a good part of a command's start. What it
// finds is kept for newKind, which reports any fault.
func readTags(all []Kind) {
	var reading sync.WaitGroup
	for _, k := range all {
		reading.Go(func() {
			defer func() { _ = recover() }()
			_, _ = format.FieldsOf(reflect.TypeOf(k.Object))
		})
	}
	reading.Wait()
}

// Spec describes the project to the engine.
func (p *Project) Spec() reconcile.DriverSpec {
	spec := reconcile.DriverSpec{
		Name: "gce", Readers: len(p.kinds), Review: p.review, External: p.external,
		Ledger: &reconcile.Ledger{Read: p.readLedger, Write: p.writeLedger, AfterLists: true}, Leases: p.leases(), Identify: p.identify,
	}
	for _, k := range p.kinds {
		spec.Kinds = append(spec.Kinds, k.forEngine())
	}
	return spec
}

func (p *Project) external(r reconcile.Reference) bool { return len(p.behind(r.Key)) == 0 }

func (p *Project) review(ctx context.Context, request reconcile.ReviewRequest) (all reconcile.Review, _ error) {
	reader := Reader{Project: p, Reading: request.Reading}
	for _, c := range request.Changes {
		reader.Concerns = append(reader.Concerns, c.ID)
	}
	for _, k := range p.kinds {
		if k.Review == nil {
			continue
		}
		blockers, err := k.Review(ctx, reader, request)
		if err != nil {
			return all, err
		}
		all.Blockers = append(all.Blockers, blockers...)
	}
	return all, nil
}

// Block makes a blocker that no permission lifts.
func Block(id reconcile.ID, format string, args ...any) reconcile.Blocker {
	return reconcile.Blocker{ID: id, Reason: fmt.Sprintf(format, args...)}
}

// covers reports whether the client writes to a scope.
func (p *Project) covers(scope string) bool {
	region, isRegional := strings.CutPrefix(api.Link{Scope: scope}.Region(), "regions/")
	return len(p.regions) == 0 || !isRegional || slices.Contains(p.regions, region)
}

// Reader makes the requests of one read.
type Reader struct {
	*Project
	Reading *reconcile.Reading
	// Listing is true if the whole kind is being read.
	Listing bool
	// Concerns, unless nil, are the objects on whose account a list is made.
	Concerns []reconcile.ID
}

// needs reports whether a list is of no use without a scope. Only a global object can
// have to do with another region than its own.
func (reader Reader) needs(scope string) bool {
	return reader.covers(scope) && (reader.Concerns == nil || slices.ContainsFunc(reader.Concerns, func(id reconcile.ID) bool {
		region := api.LinkOf(id.Key).Region()
		return region == api.Global || region == api.Link{Scope: scope}.Region()
	}))
}

// eachPage lists a collection in every scope where it lives.
func (reader Reader) eachPage(ctx context.Context, c Collection, query url.Values, take func([]api.Doc) error) error {
	if c.Levels == InGlobal {
		return reader.List(ctx, api.Global, c.Name, query, take)
	}
	return reader.ListAggregated(ctx, c.Name, query, api.Scopes{Taken: c.Levels.has, Needed: reader.needs}, take)
}

func (reader Reader) listWith(ctx context.Context, c Collection, query url.Values) (all []api.Doc, err error) {
	err = reader.eachPage(ctx, c, query, func(items []api.Doc) error { all = append(all, items...); return nil })
	return all, err
}

// ListOnce lists a collection that several kinds need in one reading.
func (reader Reader) ListOnce(ctx context.Context, collection string) ([]api.Doc, error) {
	return reconcile.Once(reader.Reading, collection, func() ([]api.Doc, error) { return reader.listWith(ctx, reader.collection(collection), url.Values{}) })
}
