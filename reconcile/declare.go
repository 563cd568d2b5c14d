package reconcile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// wish is one declared object, checked and in canonical form.
type wish struct {
	// id is folded; shown is as the caller spelled it.
	id, shown ID
	kind      *kind
	object    Object

	// An absent wish insists if it is more than a dropped one.
	absent, insists bool
	// An implied wish was taken from the device, not declared.
	retain, implied bool
	ignore          fieldSet
	resend          []*field
	allow           Permission
	// faulty wishes can be referred to, so that one fault is reported once.
	faulty     bool
	badWrapper bool

	creation    Object
	creationErr error
}

type wishes struct {
	all    []*wish // in the driver's order
	byID   map[ID]*wish
	faults faults
}

// Validate reports what [Reconciler.Plan] would of desired, as far as that takes
// no look at the device. It does no I/O.
func Validate(target Target, desired []Object) error {
	d, err := driverOf(target)
	if err != nil {
		return err
	}
	w := d.declareAll(desired)
	return w.secrets().redact(w.faults.err())
}

func (d *Driver) declareAll(objects []Object) *wishes {
	w := &wishes{byID: make(map[ID]*wish, len(objects))}
	for i, object := range objects {
		want, err := d.declare(object)
		if want == nil {
			w.faults.add(ID{}, fmt.Errorf("object %d: %w", i, err))
			continue
		}
		if earlier := w.byID[want.id]; earlier == nil {
			w.byID[want.id], w.all = want, append(w.all, want)
		} else if err == nil {
			err = earlier.absorb(want)
		}
		w.faults.add(want.shown, err)
		w.byID[want.id].faulty = w.byID[want.id].faulty || err != nil
	}
	slices.SortFunc(w.all, func(a, b *wish) int { return d.compare(a.id, b.id) })
	return w
}

// declare returns a nil wish only if object is of no known kind.
func (d *Driver) declare(object Object) (*wish, error) {
	bare, life := unwrap(object)
	k := d.byType[reflect.TypeOf(bare)]
	switch {
	case bare == nil:
		return nil, Invalid("", "is nil")
	case k == nil:
		return nil, Invalid("", "%T is not a kind of %s", bare, d.spec.Name)
	}
	canonical, listErr := k.canonical(bare)
	w := &wish{shown: canonical.ObjectID(), kind: k, object: canonical, retain: life.Retain, allow: life.Allow}
	w.absent, w.insists = life.Absent || life.Dropped, life.Absent
	w.id = d.fold(w.shown)

	var ignoreErr, resendErr error
	if len(life.Ignore) > 0 {
		w.ignore, ignoreErr = k.ignorable(life.Ignore)
	}
	w.resend, resendErr = k.resendable(life.Resend, canonical)
	w.badWrapper = ignoreErr != nil || resendErr != nil
	errs := []error{ignoreErr, resendErr}
	switch {
	case k.create == nil:
		errs = append(errs, errors.New("this kind can only be referred to"))
	case w.id.Key == "":
		errs = append(errs, Invalid("name", "is required"))
	case w.absent && w.retain:
		errs = append(errs, errors.New("cannot be both absent and retained"))
	case w.absent && k.marks == MarkNowhere:
		errs = append(errs, errors.New("this kind is never deleted"))
	case !w.absent:
		later := func(f *field) bool { return f.isInput() || w.ignore[f.Path] }
		errs = append(errs, listErr, k.missing(reflect.ValueOf(canonical), later), k.validate(canonical))
	}
	return w, errors.Join(errs...)
}

// absorb takes in a second declaration of the same key.
func (w *wish) absorb(other *wish) error {
	switch {
	case w.shown != other.shown:
		return fmt.Errorf("differs from %q only in letter case, which the device does not tell apart", w.shown.Key)
	case w.absent != other.absent:
		return errors.New("declared both absent and present")
	case !maps.Equal(w.ignore, other.ignore):
		return errors.New("declared twice, ignoring different fields")
	case !w.absent:
		if err := w.kind.conflict(reflect.ValueOf(w.object), reflect.ValueOf(other.object)); err != nil {
			return err
		}
	case w.kind.idField != nil:
		if d := disagreement([]*field{w.kind.idField}, reflect.ValueOf(w.object), reflect.ValueOf(other.object)); d != nil {
			return d.err()
		}
	}
	w.insists, w.retain, w.allow = w.insists || other.insists, w.retain || other.retain, w.allow|other.allow
	w.resend = append(w.resend, other.resend...)
	return nil
}

func (s *schema) field(path string) (*field, error) {
	if f := s.byPath[path]; f != nil {
		return f, nil
	}
	for _, known := range slices.Sorted(maps.Keys(s.byPath)) {
		if strings.EqualFold(known, path) || s.byPath[known].GoName == path {
			return nil, Invalid(path, "no such field; did you mean %q?", known)
		}
	}
	return nil, Invalid(path, "no such field; choose from %s", strings.Join(mapSlice(s.fields, func(f *field) string { return f.Name }), ", "))
}

func (s *schema) ignorable(paths []string) (fieldSet, error) {
	set := fieldSet{}
	var errs []error
	for _, path := range paths {
		f, err := s.field(path)
		if err == nil && f.Class == Key {
			err = Invalid(path, "a key cannot be ignored")
		} else if err == nil && f.noIgnore {
			err = Invalid(path, "cannot be ignored: an interrupted run could not restore it")
		}
		set[path], errs = true, append(errs, err)
	}
	return set, errors.Join(errs...)
}

func (s *schema) resendable(paths []string, object Object) (fields []*field, err error) {
	for _, path := range paths {
		f, fault := s.field(path)
		switch {
		case fault != nil:
		case f.Class != WriteOnly:
			fault = Invalid(path, "only a write-only field can be resent, and this one is %s", f.Class)
		case !s.gives(object, func(given *field) bool { return given == f }):
			fault = Invalid(path, "has no value to resend")
		default:
			fields = append(fields, f)
		}
		err = errors.Join(err, fault)
	}
	return fields, err
}

// gives reports whether object has a value in any field that pick accepts.
func (s *schema) gives(object Object, pick func(*field) bool) (given bool) {
	walk(s.fields, reflect.ValueOf(object), func(f *field, v reflect.Value) bool {
		given = given || pick(f) && !isEmpty(v)
		return !given
	})
	return given
}

func (w *wishes) present() []Object {
	var objects []Object
	for _, want := range w.all {
		if !want.absent {
			objects = append(objects, want.object)
		}
	}
	return objects
}

// resolve runs the kinds' Resolve functions. It returns only failed reads.
func (w *wishes) resolve(ctx context.Context, reading *Reading) error {
	for _, want := range w.all {
		if want.kind.resolve == nil || want.absent || want.faulty {
			continue
		}
		object, err := want.kind.resolve(ctx, ResolveRequest[Object]{want.object, reading})
		if err == nil {
			want.object, err = want.kind.canonical(object)
		}
		if err != nil && !isInputFault(err) {
			return fmt.Errorf("%s: %w", want.shown, err)
		}
		w.faults.add(want.shown, err)
		want.faulty = err != nil
	}
	return nil
}

func isInputFault(err error) bool { return errors.Is(err, ErrInvalid) || errors.Is(err, ErrNotFound) }

// prepared returns the object to create, asking the vendor once.
func (w *wish) prepared(ctx context.Context, reading *Reading) (Object, error) {
	if w.creation != nil {
		return w.creation, w.creationErr
	}
	k := w.kind
	w.creation = k.overlaid(reflect.Zero(k.goType).Interface().(Object), w.object, nil)
	if k.idField != nil {
		w.creation = withText(w.creation, k.idField, "")
	}
	w.creationErr = k.missing(reflect.ValueOf(w.object), func(*field) bool { return false })
	if w.creationErr == nil && k.prepare != nil {
		var object Object
		if object, w.creationErr = k.prepare(ctx, ResolveRequest[Object]{w.creation, reading}); w.creationErr == nil {
			w.creation = object
		}
	}
	return w.creation, w.creationErr
}

func (w *wish) aligned(actual Object) Object {
	if w.kind.align == nil {
		return w.object
	}
	return w.kind.align(actual, w.object)
}

// goal is actual as an update would leave it.
func (w *wish) goal(actual Object) Object {
	return w.kind.overlaid(actual, w.aligned(actual), w.ignore)
}

// drift is where actual is not as wished.
func (w *wish) drift(actual Object) differences {
	found := w.kind.differences(reflect.ValueOf(actual), reflect.ValueOf(w.aligned(actual)), w.ignore)
	if len(found) > 0 && w.kind.effect != nil {
		goal := w.goal(actual)
		found.decide(func(d Difference) Effect { return w.kind.effect(actual, goal, d) })
	}
	return found
}

// differences is the drift and what is to be resent.
func (w *wish) differences(actual Object) differences { return append(w.drift(actual), w.resent()...) }

func (w *wish) resent() (resent differences) {
	for _, f := range w.resend {
		resent = append(resent, difference{field: f, Difference: Difference{Field: f.Path, Path: f.Path, Edit: Changed, Old: "(not readable)", New: "(sent again)"}})
	}
	slices.SortFunc(resent, func(a, b difference) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(resent)
}

// Identify gives object's ID in canonical form, as plans and errors show it. It is
// zero if object is not of one of target's kinds.
func Identify(target Target, object Object) ID {
	if d, err := driverOf(target); err == nil {
		if want, _ := d.declare(object); want != nil {
			return want.shown
		}
	}
	return ID{}
}

// Resolve returns object, without its wrappers, in the canonical form that Plan
// compares. That can take a look at the device, as for a partition's default
// route domain. It does not wait for other runs on the target.
func Resolve(ctx context.Context, target Target, object Object) (Object, error) {
	d, err := driverOf(target)
	if err != nil {
		return nil, err
	}
	w := d.declareAll([]Object{object})
	readErr := w.resolve(ctx, new(Reading))
	if err := errors.Join(w.faults.err(), readErr); err != nil {
		return nil, w.secrets().redact(err)
	}
	return w.all[0].object, nil
}
