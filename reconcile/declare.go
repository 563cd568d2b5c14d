package reconcile

import (
	"context"
	"errors"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

func declarationOf(object Object) desired.Declaration {
	bare, l := unwrap(object)
	return desired.Declaration{
		Value: bare, Absent: l.Absent, Dropped: l.Dropped, Retain: l.Retain, Ignore: l.Ignore, Resend: l.Resend,
		Allow: permit.Set(l.Allow), After: stageIDs(l.After), Reset: l.Reset,
		Contribute: l.Contribute, RenamedFrom: l.RenamedFrom, Rollout: (*desired.Rollout)(l.Rollout),
	}
}

func (d *Driver) declare(objects ...Object) *desired.Set {
	return desired.NewSet(d.device, lists.Map(objects, declarationOf))
}

// Validate reports what [Reconciler.Plan] would of desired, as far as that takes
// no look at the device. It does no I/O.
func Validate(target Target, desired []Object) error {
	d, err := driverOf(target)
	if err != nil {
		return err
	}
	wanted := d.declare(desired...)
	return secretsOf(wanted).redact(wanted.Faults.Err())
}

// Identify gives object's ID in canonical form, as plans and errors show it. It is
// zero if object is not of one of target's kinds.
func Identify(target Target, object Object) ID {
	if d, err := driverOf(target); err == nil {
		if want, _ := desired.New(d.device, declarationOf(object)); want != nil {
			return ID(want.ID)
		}
	}
	return ID{}
}

// Resolve returns object, without its wrappers, in the canonical form that Plan
// compares. That can take a read of the device, as for a partition's default
// route domain. It does not wait for other runs on the target.
func Resolve(ctx context.Context, target Target, object Object) (Object, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, err
	}
	wanted, readErr := d.declare(object).Resolve(ctx, d.device, new(Reading))
	if err := errors.Join(wanted.Faults.Err(), readErr); err != nil {
		return nil, secretsOf(wanted).redact(err)
	}
	return wanted.All[0].Value.(Object), nil
}

// Compare says how the object actual differs from desired, and what each
// difference takes. It applies the kind's canonical form and does no I/O, so it
// suits a provider that has to tell an update from a replace. desired may be
// wrapped in [Ignore] or [Resend]. It need not be complete: see [Validate]. A
// different key forces a replace. Where the device can be reached, pass desired
// through [Resolve] first, or a respelling can look like a difference.
func Compare(target Target, actual, desired Object) ([]Difference, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, err
	}
	return d.compare(Unwrap(actual), desired)
}

func (d *Driver) compare(have, wanted Object) ([]Difference, error) {
	want, err := desired.New(d.device, declarationOf(wanted))
	if want == nil || want.BadWrapper {
		return nil, publicError(err)
	}
	if reflect.TypeOf(have) != want.Kind.Type {
		return nil, Invalid("", "cannot compare %T with %s", have, want.Kind.Type)
	}
	value, _ := want.Kind.Canonical(have)
	found := want.Differences(value)
	if id := want.Kind.IDOf(value); d.device.Fold(id) != want.Folded {
		found = append(desired.Renaming(id, want.ID), found...)
	}
	return publicDifferences(found, false), nil
}
