package desired

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Rollout is a reconcile.RolloutPolicy.
type Rollout struct {
	Batch, MinUp       int
	WaitHealthy, Drain time.Duration
}

func (o *Object) takeIgnore(paths []string) error {
	picksEntries := func(path string) bool { return strings.Contains(path, "[") }
	var errs []error
	var err error
	o.Ignore, err = o.Kind.Schema.Ignorable(slices.DeleteFunc(slices.Clone(paths), picksEntries))
	for _, path := range lists.Filter(paths, picksEntries) {
		selector, err := o.Kind.Schema.Selector(path)
		if err == nil {
			_, err = o.Kind.Schema.Ignorable([]string{selector.Field().Path})
		}
		if errs = append(errs, err); err != nil {
			continue
		}
		if o.Ignore == nil {
			o.Ignore = schema.FieldSet{}
		}
		o.Ignore[path], o.ignoredEntries = true, append(o.ignoredEntries, selector)
	}
	return errors.Join(append(errs, err)...)
}

func (o *Object) takeReset(paths []string) (err error) {
	o.Resetting.Fields, err = o.Kind.Schema.Resettable(paths, o.Kind.ParentField != nil || o.Kind.Defaults != nil)
	for _, path := range paths {
		if o.Ignore[path] {
			err = errors.Join(err, fault.Invalid(path, "cannot be both ignored and reset"))
		}
	}
	return err
}

func (o *Object) takeRollout(policy *Rollout) error {
	switch {
	case policy == nil:
		return nil
	case o.Kind.Pool == nil:
		return fault.Invalid("rollout", "a %s has no members to roll out", o.Kind.Name)
	case min(policy.Batch, policy.MinUp) < 0 || min(policy.WaitHealthy, policy.Drain) < 0:
		return fault.Invalid("rollout", "has a negative value")
	}
	const usualWait = 5 * time.Minute
	o.Rollout = &Rollout{max(policy.Batch, 1), policy.MinUp, policy.WaitHealthy, policy.Drain}
	for _, wait := range []*time.Duration{&o.Rollout.WaitHealthy, &o.Rollout.Drain} {
		if *wait == 0 {
			*wait = usualWait
		}
	}
	return nil
}

func (o *Object) takeFormerKey(device *kind.Device, key string) error {
	if key == "" {
		return nil
	}
	former := o.Kind.CanonicalID(key)
	switch {
	case o.Absent || o.Contributes || o.Kind.Marks == kind.MarkNowhere:
		return fault.Invalid("renamedFrom", "only an object that is listed as the owner's can be renamed")
	case device.Fold(former) != o.Folded:
		o.RenamedFrom = former
	}
	return nil
}

// takeContribution leaves all but the shared lists to the object's owner. An absent
// contribution is one without entries.
func (o *Object) takeContribution(device *kind.Device) error {
	k := o.Kind
	switch {
	case len(k.Shared) == 0:
		return fault.Invalid("contribute", "a %s has no list that takes contributions", k.Name)
	case device.Ledger == nil:
		return fault.Invalid("contribute", "%s has no ledger in which to record an entry's owners", device.Name)
	case o.Retain || len(o.Resend) > 0:
		return fault.Invalid("contribute", "cannot go with retain or resend, which are for the object's owner")
	}
	blank, _ := k.Canonical(k.KeysOnly(o.Value))
	var errs []error
	o.manageOnly(func(f *schema.Field) bool { return f.Shared })
	for _, f := range k.Schema.Fields {
		given, usual := f.Of(reflect.ValueOf(o.Value)), f.Of(reflect.ValueOf(blank))
		if !f.Shared && f.Class != schema.Key && f.Class != schema.ReadOnly && !o.Absent && !schema.IsEmpty(given) && !reflect.DeepEqual(given.Interface(), usual.Interface()) {
			names := lists.Map(k.Shared, func(f *schema.Field) string { return f.Name })
			errs = append(errs, fault.Invalid(f.Path, "a contribution can list only entries of %s", lists.Abridge(names, ", ")))
		}
	}
	if o.Absent {
		o.Value, o.Absent, o.MustGo = blank, false, false
	}
	outside := func(f *schema.Field) bool { return f.Parent == nil && !f.Shared || f.IsInput() }
	for _, f := range k.Shared {
		if !schema.IsEmpty(f.Of(reflect.ValueOf(o.Value))) {
			errs = append(errs, k.Schema.Missing(o.Value, func(other *schema.Field) bool { return outside(other) || other.Parent == nil && other != f }))
		}
	}
	return errors.Join(errs...)
}
