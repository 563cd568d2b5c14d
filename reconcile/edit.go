package reconcile

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// PlanModify reads one object, whoever owns it, and plans to write what edit changes
// in the copy that it is given. A field that edit makes zero goes back to its default.
// Marks stay as they are, no Owner is needed, and nothing is replaced. If the object
// or an edited entry has an owner, that owner's next run may change it back, and a note
// says so.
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
			err = p.noteOwners(ctx, first.reading, found[0], want.Value)
		}
		if err != nil {
			return nil, secretsOf(wanted, found[0]).redact(err)
		}
		return p, nil
	})
}

// noteOwners names those whose next run may change an edit back: the owners of the
// entries that it touches, and for the rest those of the object.
func (p *Plan) noteOwners(ctx context.Context, reading *Reading, have *actual.Object, edited any) error {
	if p.Empty() {
		return nil
	}
	note := func(what string, owners []string) {
		text := what + " belongs to " + strings.Join(owners, ", ") + ", whose next run may change it back"
		p.plan.Notes = append(p.plan.Notes, plan.Note{ID: have.ID, Text: text})
	}
	readLedger := sync.OnceValues(func() (*actual.Snapshot, error) {
		q := actual.Query{Ledger: p.driver.device.Ledger != nil, SkipUnreadable: true}
		return p.driver.read(ctx, reading, q, new(desired.Set))
	})
	for _, f := range have.Kind.Shared {
		entries, contributed := f.Entries(have.Value), map[string]bool{}
		for i, after := range f.Counterparts(entries, f.Entries(edited)) {
			if after != nil && f.Same(entries[i], *after) {
				continue
			}
			ledger, err := readLedger()
			if err != nil {
				return fmt.Errorf("reading the device: %w", err)
			}
			if claims := ledger.ClaimsOn(have.Folded, f, entries[i].Key); len(claims) > 0 {
				note(f.Describe(entries[i]), claims.Owners())
				contributed[entries[i].Key] = !claims.Keep()
			}
		}
		edited = f.WithEntries(edited, have.Value, func(key string) bool { return contributed[key] })
	}
	if len(have.Record.Owners) > 0 && !reflect.DeepEqual(edited, have.Value) {
		note("it", have.Record.Owners)
	}
	return nil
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
