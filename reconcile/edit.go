package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// PlanModify reads one object, whoever owns it, and plans to write what edit changes
// in the copy that it is given. A field that edit makes zero goes back to its default.
// Marks stay as they are, no Owner is needed, and nothing is replaced. If the object
// has an owner, that owner's next run may change it back.
func (r Reconciler) PlanModify(ctx context.Context, id ID, edit func(Object) (Object, error)) (*Plan, error) {
	r.Partial, r.ResetUnlisted, r.ownerless = true, false, true
	return r.planWith(ctx, func(ctx context.Context, d *Driver) (*Plan, error) {
		first, found, err := d.find(ctx, actual.Query{}, id)
		if err != nil {
			return nil, err
		}
		want, err := d.edited(found[0], edit)
		if err != nil {
			return nil, err
		}
		wanted := new(desired.Set).With(d.device, []*desired.Object{want})
		p, err := r.buildPlan(ctx, d, wanted, first)
		if err == nil {
			p.edits = true
			if owners := found[0].Record.Owners; len(owners) > 0 && !p.Empty() {
				p.plan.Notes = append(p.plan.Notes, plan.Note{ID: found[0].ID, Text: "it belongs to " + strings.Join(owners, ", ") + ", whose next run may change it back"})
			}
		}
		return p, secretsOf(wanted, found[0]).redact(err)
	})
}

// edited declares what edit changes in have, and nothing else.
func (d *Driver) edited(have *actual.Object, edit func(Object) (Object, error)) (*desired.Object, error) {
	object, err := edit(copyOf(have.Value))
	if err != nil {
		return nil, err
	}
	if object = Unwrap(object); reflect.TypeOf(object) != have.Kind.Type {
		return nil, Invalid("", "the edit of %s gives a %T", have, object)
	}
	want, err := desired.New(d.device, desired.Declaration{Value: object})
	// What the device gave may lack something that a declaration needs, such as a key.
	if _, inherent := desired.New(d.device, desired.Declaration{Value: have.Value}); inherent != nil && err != nil && err.Error() == inherent.Error() {
		err = nil
	}
	if err == nil && want.Folded != have.Folded {
		err = fault.Invalid("name", "an edit cannot change the key")
	}
	if err != nil {
		var faults fault.List
		faults.Add(have.ID, err)
		return nil, secretsOf(&desired.Set{All: []*desired.Object{want}}, have).redact(faults.Err())
	}
	want.Edit(have.Value)
	return want, nil
}

// PlanTransfer plans to hand the owner's objects and contributed entries to another
// owner: those named, or else all. Nothing but marks is written.
func (r Reconciler) PlanTransfer(ctx context.Context, to string, ids ...ID) (*Plan, error) {
	if err := ValidateOwner(to); err != nil {
		return nil, err
	}
	if to == r.Owner {
		return nil, Invalid("Owner", "%q cannot transfer to itself", to)
	}
	r.Partial = len(ids) > 0
	return r.planWith(ctx, func(ctx context.Context, d *Driver) (*Plan, error) {
		q := actual.Query{Ledger: d.device.Ledger != nil}
		if !r.Partial {
			q = plan.FullQuery(d.device, nil)
		}
		first, named, err := d.find(ctx, q, ids...)
		if err != nil {
			return nil, err
		}
		return r.makePlan(ctx, d, new(desired.Set), first, func(in plan.Input, options plan.Options) plan.Outcome {
			return plan.Transfer(in, options, to, named)
		})
	})
}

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
