package desired

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// Set is all that a caller lists. It never changes; the zero Set is empty.
type Set struct {
	// All is in the device's order of kinds, then by key.
	All    []*Object
	Faults fault.List
	byID   map[ident.ID]*Object
}

// NewSet checks the declarations, and merges those of one key.
func NewSet(device *kind.Device, declarations []Declaration) *Set {
	s := &Set{byID: make(map[ident.ID]*Object, len(declarations))}
	objects, errs := make([]*Object, len(declarations)), make([]error, len(declarations))
	lists.Spread(len(declarations), func(i int) { objects[i], errs[i] = New(device, declarations[i]) })
	for i, o := range objects {
		err := errs[i]
		if o == nil {
			s.Faults.Add(ident.ID{}, fmt.Errorf("object %d: %w", i, err))
			continue
		}
		if earlier := s.byID[o.Folded]; earlier == nil {
			s.byID[o.Folded], s.All = o, append(s.All, o)
		} else if err == nil {
			err = earlier.absorb(o)
		}
		if err != nil {
			s.Faults.Add(o.ID, err)
			s.byID[o.Folded].Faulty = true
		}
	}
	s.sort(device)
	return s
}

func (s *Set) sort(device *kind.Device) {
	slices.SortFunc(s.All, func(a, b *Object) int { return device.Compare(a.Folded, b.Folded) })
}

// absorb takes in a second declaration of the same key.
func (o *Object) absorb(other *Object) (err error) {
	switch {
	case o.ID != other.ID:
		err = fmt.Errorf("differs from %q only in letter case, which the device does not tell apart", o.ID.Key)
	case o.Absent != other.Absent:
		err = errors.New("declared both absent and present")
	case !maps.Equal(o.Ignore, other.Ignore):
		err = errors.New("declared twice, ignoring different fields")
	case o.Contributes != other.Contributes:
		err = errors.New("declared both whole and as a contribution")
	case o.RenamedFrom != other.RenamedFrom, !maps.Equal(o.Resetting.Fields, other.Resetting.Fields), !reflect.DeepEqual(o.Rollout, other.Rollout):
		err = errors.New("declared twice, with different lifecycles")
	case !o.Absent:
		err = o.Kind.Schema.Conflict(o.Value, other.Value)
	case o.Kind.IDField != nil:
		err = o.Kind.IDField.Conflict(o.Value, other.Value)
	}
	if err == nil {
		o.MustGo, o.Retain, o.Allow = o.MustGo || other.MustGo, o.Retain || other.Retain, o.Allow|other.Allow
		o.Resend, o.After = slices.Concat(o.Resend, other.Resend), slices.Concat(o.After, other.After)
	}
	return err
}

// Get finds an object by its folded ID, or returns nil.
func (s *Set) Get(id ident.ID) *Object { return s.byID[id] }

// Has reports whether the folded ID is listed as something that should exist.
func (s *Set) Has(id ident.ID) bool { return s.byID[id].Present() }

// With returns a set in which objects are added, or take their namesakes' places.
func (s *Set) With(device *kind.Device, objects []*Object) *Set {
	if len(objects) == 0 {
		return s
	}
	next := &Set{Faults: s.Faults, byID: make(map[ident.ID]*Object, len(s.byID))}
	maps.Copy(next.byID, s.byID)
	for _, o := range objects {
		next.byID[o.Folded] = o
	}
	next.All = slices.Collect(maps.Values(next.byID))
	next.sort(device)
	return next
}

// Instead returns a set with the faults of s, and these objects in place of its own.
func (s *Set) Instead(device *kind.Device, objects []*Object) *Set {
	return (&Set{Faults: s.Faults}).With(device, objects)
}

// IDs lists the objects as they were declared.
func (s *Set) IDs() []ident.ID {
	ids := make([]ident.ID, len(s.All))
	for i, o := range s.All {
		ids[i] = o.ID
	}
	return ids
}

// Current gives the folded ID of the successor of a declared object, or else its own.
func (s *Set) Current(declared ident.ID) ident.ID {
	if !s.Has(declared) {
		for _, o := range s.All {
			if o.DeclaredAs == declared && o.Present() {
				return o.Folded
			}
		}
	}
	return declared
}

// Resolve returns the set after the kinds' Resolve functions. It fails only on a
// failed read, and returns the faults found until then.
func (s *Set) Resolve(ctx context.Context, device *kind.Device, reading kind.Reading) (*Set, error) {
	var resolved []*Object
	var readErr error
	faults := slices.Clone(s.Faults)
	for _, o := range s.All {
		if o.Kind.Resolve == nil || o.Absent || o.Faulty {
			continue
		}
		next := o.With(o.Value)
		value, err := o.Kind.Resolve(ctx, kind.Resolve{Object: o.Value, Reading: reading})
		if err == nil {
			next.Value, err = o.Kind.Canonical(value)
		}
		if err != nil && !fault.InInput(err) {
			readErr = fmt.Errorf("%s: %w", o.ID, err)
			break
		}
		faults.Add(o.ID, err)
		next.Faulty, resolved = err != nil, append(resolved, next)
	}
	result := *s.With(device, resolved)
	result.Faults = faults
	return &result, readErr
}
