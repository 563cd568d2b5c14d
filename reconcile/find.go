package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// find reads q and the objects that a person has named, which must exist.
func (d *Driver) find(ctx context.Context, q actual.Query, ids ...ID) (*firstRead, []*actual.Object, error) {
	spellings := make([][]ident.ID, len(ids))
	for i, id := range ids {
		k := d.device.Kind(id.Kind)
		if k == nil {
			return nil, nil, Invalid("", "%s has no kind %q", d.spec.Name, id.Kind)
		}
		if id.Key == "" {
			return nil, nil, Invalid("", "a %s needs a name", id.Kind)
		}
		spellings[i] = []ident.ID{k.CanonicalID(id.Key)}
		if k.HasCompoundKey() && spellings[i][0] != ident.ID(id) {
			q.Kinds, spellings[i] = append(q.Kinds, k), append(spellings[i], ident.ID(id))
		}
		q.Objects = append(q.Objects, spellings[i][0])
	}
	reading := new(Reading)
	snapshot, err := d.read(ctx, reading, q, new(desired.Set))
	if err != nil {
		return nil, nil, fmt.Errorf("reading the device: %w", err)
	}
	var errs []error
	found := make([]*actual.Object, len(ids))
	for i, id := range ids {
		for _, spelling := range spellings[i] {
			found[i] = cmp.Or(found[i], snapshot.Get(snapshot.Fold(spelling)))
		}
		if duplicates := snapshot.Duplicates(snapshot.Fold(ident.ID(id))); duplicates != nil {
			errs = append(errs, &InputError{ID: id, Err: fmt.Errorf("several objects match: %s; name one by its id", lists.Text(duplicates))})
		} else if found[i] == nil {
			errs = append(errs, fmt.Errorf("%s: %w", id, ErrNotFound))
		}
	}
	return &firstRead{reading, snapshot, func() (*actual.Replies, error) { return new(actual.Replies), nil }}, found, errors.Join(errs...)
}
