package reconcile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// PlanUndo plans the way back from the apply that gave r, on the same target and
// with the same settings. See [Reconciler.PlanUndo].
func (r *Result) PlanUndo(ctx context.Context) (*Plan, error) {
	if r.plan == nil {
		return nil, Invalid("", "nothing was applied")
	}
	return r.reconciler.PlanUndo(ctx, r.Record())
}

// PlanUndo plans to put back what a recorded apply changed, and nothing else. It is an
// ordinary plan: it needs the usual permissions, and if its apply is cut, planning
// again from the same record does the rest.
//
// The owner must be the record's. An object that has changed again since is a blocker.
// What cannot return, such as data or a private key, is in the plan's notes.
func (r Reconciler) PlanUndo(ctx context.Context, record *Record) (*Plan, error) {
	if err := record.check(); err != nil {
		return nil, err
	}
	if record.Owner != "" && r.Owner != record.Owner {
		return nil, Invalid("Owner", "the record is of a run by %q, not %q", record.Owner, r.Owner)
	}
	r.Partial, r.ResetUnlisted, r.ownerless = true, false, record.Owner == ""
	return r.planWith(ctx, func(ctx context.Context, d *Driver) (*Plan, error) {
		if err := d.checkRecorded(ctx, record); err != nil {
			return nil, err
		}
		wanted, notes, err := undoing(d.device, record)
		if err != nil {
			return nil, err
		}
		p, err := r.planPartial(ctx, d, wanted)
		if err == nil {
			p.plan.Notes, p.edits = append(notes, p.plan.Notes...), r.ownerless
		}
		return p, err
	})
}

func (d *Driver) checkRecorded(ctx context.Context, record *Record) error {
	if record.Vendor != d.spec.Name {
		return Invalid("vendor", "the record is of %q, not %s", record.Vendor, d.spec.Name)
	}
	if record.Device.ID == "" {
		return nil
	}
	device, err := d.identify(ctx)
	switch {
	case err != nil:
		return err
	case device.ID == "":
		return Invalid("device", "the record is of %s, and this account cannot tell which device this is", record.Device)
	case device.ID != record.Device.ID:
		return Invalid("device", "the record is of %s, and this is %s", record.Device, device)
	}
	return nil
}

// undoing declares each object as it was. One that cannot return is left out, and so
// is whatever would need it.
func undoing(device *kind.Device, record *Record) (*desired.Set, []plan.Note, error) {
	var objects []*desired.Object
	var notes []plan.Note
	var errs []error
	gone := map[ident.ID]bool{}
	for _, recorded := range record.Objects {
		id := ident.ID{Kind: recorded.Kind, Key: recorded.Key}
		o, obstacle, err := recorded.undoing(device, record.Owner == "")
		switch {
		case err != nil:
			errs = append(errs, &InputError{ID: ID(id), Err: err})
		case obstacle != "":
			notes = append(notes, plan.Note{ID: id, Text: "cannot return: " + obstacle})
			gone[device.Fold(id)] = recorded.After == nil
		default:
			objects = append(objects, o)
			if lost := recorded.lost(o); lost != "" {
				notes = append(notes, plan.Note{ID: id, Text: "cannot return: " + lost})
			}
		}
	}
	objects, more := withoutUsersOf(device, gone, objects)
	spreadInterruptions(device, objects)
	return new(desired.Set).With(device, objects), append(notes, more...), errors.Join(errs...)
}

func (s *RecordedState) decode(k *kind.Kind) (any, error) {
	if s == nil {
		return nil, nil
	}
	object := reflect.New(k.Type)
	if err := json.Unmarshal(s.Object, object.Interface()); err != nil {
		return nil, fmt.Errorf("the record cannot be read: %w", err)
	}
	value, _ := k.Canonical(object.Elem().Interface())
	return value, nil
}

func (o RecordedObject) undoing(device *kind.Device, anyOwner bool) (want *desired.Object, obstacle string, err error) {
	k := device.Kind(o.Kind)
	if k == nil {
		return nil, "", errors.New("this client has no such kind")
	}
	before, beforeErr := o.Before.decode(k)
	after, afterErr := o.After.decode(k)
	if err := errors.Join(beforeErr, afterErr); err != nil || before == nil && after == nil {
		return nil, "", cmp.Or(err, errors.New("the record has it neither before nor after"))
	}
	undoes := &desired.Undoing{After: after, ReadBack: after != nil && !o.After.Planned, Replaces: o.Action == Replace}
	undoes.Interrupts = before == nil || after == nil || undoes.Replaces
	if before == nil {
		if k.Marks == kind.MarkNowhere {
			return nil, "this kind is never deleted", nil
		}
		want, err = desired.New(device, desired.Declaration{Value: k.WithAssignedID(after, ""), Dropped: true, Ignore: o.Ignore})
		if err == nil {
			want.Undoes = undoes
			want.LeaveSecrets()
		}
		return want, "", err
	}
	declaration := desired.Declaration{Value: before, Ignore: o.Ignore, Contribute: o.Contribution}
	if undoes.Interrupts || len(o.Before.Owners) > 0 { // else nothing but its id may tell it from a namesake
		declaration.Value = k.WithAssignedID(before, "")
	}
	if o.FormerKey != "" {
		declaration.Value, declaration.RenamedFrom = k.WithKeysOf(declaration.Value, k.Named(o.FormerKey)), o.Key
	}
	want, err = desired.New(device, declaration)
	if want == nil || want.BadWrapper {
		return nil, "", err
	}
	want.Resetting, want.Undoes, want.AnyOwner = desired.Exact, undoes, anyOwner
	want.LeaveSecrets()
	if !anyOwner && !o.Contribution {
		want.Remark = o.remark
	}
	if after != nil {
		if !undoes.Replaces {
			want.LeaveImmutables()
		}
		effect := want.Drift(after).Effect()
		undoes.Replaces = undoes.Replaces || effect.Replace
		undoes.Interrupts = undoes.Replaces || effect.Risk != 0 || k.Changes(before, after).Effect().Risk != 0
		if effect.Impossible {
			return nil, "the device cannot change it back", nil
		}
	}
	if len(o.Secrets) > 0 {
		_, missing := want.Creation()
		if err != nil || k.Certificate != nil || missing != nil && (after == nil || o.Action == Replace) {
			return nil, "the record holds no secrets, and it needs its " + strings.Join(o.Secrets, ", "), nil
		}
	}
	return want, "", nil // the device had it so, whatever a check of a declaration may say
}

// remark takes back the run's changes to the owners, and leaves those of other runs.
func (o RecordedObject) remark(now mark.Record) mark.Record {
	if o.After != nil {
		for _, owner := range o.After.Owners {
			now = now.Without(owner)
		}
		now = now.With(o.Before.Owners...)
	}
	now.Keep = o.Before.Keep
	return now
}

// lost says what an object comes back without.
func (o RecordedObject) lost(want *desired.Object) string {
	var lost []string
	if want.Present() && (o.After == nil || o.Action == Replace) && want.Kind.DeleteRisk(want.Value) != 0 {
		lost = append(lost, "its data or address")
	}
	if len(o.Secrets) > 0 {
		lost = append(lost, "its "+strings.Join(o.Secrets, ", "))
	}
	return strings.Join(lost, "; ")
}

func referencesOf(device *kind.Device, k *kind.Kind, object any, accept func(ident.ID) bool) (ids []ident.ID) {
	if object != nil {
		k.Schema.EachReference(object, false, func(f *schema.Field, key string) { ids = append(ids, device.Candidates(f, key, accept)...) })
	}
	return ids
}

func withoutUsersOf(device *kind.Device, gone map[ident.ID]bool, objects []*desired.Object) (rest []*desired.Object, notes []plan.Note) {
	for count := -1; len(gone) > 0 && count != len(objects); {
		count = len(objects)
		objects = slices.DeleteFunc(objects, func(o *desired.Object) bool {
			missing := referencesOf(device, o.Kind, o.Value, func(id ident.ID) bool { return gone[id] })
			if o.Absent || len(missing) == 0 {
				return false
			}
			gone[o.Folded] = o.Undoes.After == nil
			notes = append(notes, plan.Note{ID: o.ID, Text: "cannot return: it needs " + lists.Text(missing)})
			return true
		})
	}
	return objects, notes
}

// spreadInterruptions covers what is detached from, or replaced with, an object that it uses.
func spreadInterruptions(device *kind.Device, objects []*desired.Object) {
	replaced := map[ident.ID]bool{}
	for _, o := range objects {
		replaced[o.Folded] = o.Undoes.Replaces
	}
	for _, o := range objects {
		isReplaced := func(id ident.ID) bool { return replaced[id] }
		uses := slices.Concat(referencesOf(device, o.Kind, o.Value, isReplaced), referencesOf(device, o.Kind, o.Undoes.After, isReplaced))
		o.Undoes.Interrupts = o.Undoes.Interrupts || len(uses) > 0
	}
}
