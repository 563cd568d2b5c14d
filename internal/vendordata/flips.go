package vendordata

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

// Simulated is a fresh simulator with a client.
type Simulated struct {
	Target reconcile.Target
	// Snapshot gives each object as JSON, in the device's own words.
	Snapshot func() map[string]string
	// Edit asks the simulator, past the client, to change these fields of an object in
	// place. A refusal is no error.
	Edit func(id reconcile.ID, fields map[string]any)
}

// Flips counts the fields that were tried.
type Flips struct {
	// Fixed fields are immutable, and the simulator does not change them. InPlace ones
	// are mutable, and it does.
	Fixed, InPlace int
}

// CheckFlips holds classes against the simulator, which shares no description with the
// client. In the last object of each stack, it gives each top-level setting another
// value. The test fails if the field is mutable and an update does not bring that
// about, or if it is immutable and the simulator takes an edit: a needless replace.
// Without TRUEUP_LONG=1 it tries every third mutable field.
func CheckFlips(t *testing.T, start func(*testing.T) Simulated, stacks ...[]reconcile.Object) Flips {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts two simulators for each field")
	}
	flips, wrong := findFlips(t, start, stacks)
	for _, err := range wrong {
		t.Error(err)
	}
	if flips.Fixed == 0 || flips.InPlace == 0 {
		t.Errorf("the stacks show too little: %+v", flips)
	}
	t.Logf("tried %d immutable and %d mutable fields", flips.Fixed, flips.InPlace)
	return flips
}

func findFlips(t *testing.T, start func(*testing.T) Simulated, stacks [][]reconcile.Object) (flips Flips, wrong []error) {
	mutables := 0
	for _, stack := range stacks {
		tried := trial{stack: stack, start: start}
		fields, err := reconcile.FieldsOf(reflect.TypeOf(tried.object()))
		require.NoError(t, err)
		base := start(t)
		require.NoError(t, syncTo(t, base, stack))
		read, err := reconcile.Reconciler{Target: base.Target}.Read(t.Context(), tried.object())
		require.NoError(t, err)
		tried.before, tried.actual = base.Snapshot(), read.Object

		for _, f := range fields {
			tally := map[reconcile.Class]*int{reconcile.Immutable: &flips.Fixed, reconcile.Mutable: &flips.InPlace}[f.Class]
			if tally == nil || len(tried.otherValues(f)) == 0 {
				continue
			}
			if f.Class == reconcile.Mutable {
				if mutables++; mutables%3 != 1 && os.Getenv("TRUEUP_LONG") != "1" {
					continue
				}
			}
			t.Run(tried.object().ObjectID().Kind+"."+f.Path, func(t *testing.T) { // so that its simulators are closed
				if found, err := tried.field(t, f); err != nil {
					wrong = append(wrong, fmt.Errorf("%s.%s is %s, but %w", tried.object().ObjectID().Kind, f.Path, f.Class, err))
				} else if found {
					*tally++
				}
			})
		}
	}
	return flips, wrong
}

// trial is one stack, and how the simulator holds it.
type trial struct {
	stack  []reconcile.Object
	start  func(*testing.T) Simulated
	before map[string]string
	actual reconcile.Object
}

func (r trial) object() reconcile.Object { return r.stack[len(r.stack)-1] }

func syncTo(t *testing.T, s Simulated, desired []reconcile.Object) error {
	_, err := reconcile.Reconciler{Target: s.Target, Owner: "flips", Partial: true, Allow: reconcile.Downtime}.Sync(t.Context(), desired)
	return err
}

// field reports whether a new object can have another value, without which nothing is tried.
func (r trial) field(t *testing.T, f reconcile.Field) (found bool, _ error) {
	for _, value := range r.otherValues(f) {
		object := reflect.New(reflect.TypeOf(r.object())).Elem()
		object.Set(reflect.ValueOf(r.object()))
		object.FieldByIndex(f.Index).Set(value)
		changed := append(slices.Clone(r.stack[:len(r.stack)-1]), object.Interface().(reconcile.Object))

		fresh := r.start(t)
		if syncTo(t, fresh, changed) != nil {
			continue
		}
		if edits := editsBetween(r.before, fresh.Snapshot()); len(edits) > 0 {
			return true, r.change(t, f, changed, edits)
		}
	}
	return false, nil
}

func (r trial) change(t *testing.T, f reconcile.Field, changed []reconcile.Object, edits map[string]any) error {
	s := r.start(t)
	require.NoError(t, syncTo(t, s, r.stack))
	if f.Class == reconcile.Mutable {
		if err := syncTo(t, s, changed); err != nil {
			return fmt.Errorf("the update fails: %w", err)
		}
		return nil
	}
	s.Edit(reconcile.Identify(s.Target, r.object()), edits)
	plan, err := reconcile.Reconciler{Target: s.Target, Owner: "flips", Partial: true}.Plan(t.Context(), changed)
	if err == nil && plan.Empty() {
		return fmt.Errorf("the simulator takes %v in place", edits)
	}
	return err
}

// editsBetween gives the fields in which the objects of one snapshot differ from another's.
func editsBetween(before, after map[string]string) map[string]any {
	edits := map[string]any{}
	for key, text := range after {
		var had, has map[string]any
		if json.Unmarshal([]byte(before[key]), &had) != nil || json.Unmarshal([]byte(text), &has) != nil {
			continue
		}
		for name, value := range has {
			if !reflect.DeepEqual(had[name], value) {
				edits[name] = value
			}
		}
	}
	return edits
}

// otherValues gives a few values that a single setting does not have.
func (r trial) otherValues(f reconcile.Field) (values []reflect.Value) {
	leaf, now := f.Type, reflect.Indirect(reflect.ValueOf(r.actual).FieldByIndex(f.Index))
	if leaf.Kind() == reflect.Pointer {
		leaf = leaf.Elem()
	}
	if !now.IsValid() {
		now = reflect.Zero(leaf)
	}
	var candidates []any
	switch {
	case len(f.References) > 0:
	case len(f.Values) > 0:
		for _, value := range f.Values {
			if value != now.String() && len(candidates) < 3 {
				candidates = append(candidates, value)
			}
		}
	case leaf.Kind() == reflect.String:
		candidates = []any{now.String() + "x"}
	case leaf.Kind() == reflect.Bool:
		candidates = []any{!now.Bool()}
	case leaf == reflect.TypeFor[time.Duration]():
		candidates = []any{now.Int() + int64(time.Second), now.Int() + int64(time.Minute)}
	case now.CanInt():
		candidates = []any{now.Int() + 1}
	}
	for _, candidate := range candidates {
		value := reflect.New(leaf)
		if value.Elem().Set(reflect.ValueOf(candidate).Convert(leaf)); f.Type != leaf {
			values = append(values, value)
		} else {
			values = append(values, value.Elem())
		}
	}
	return values
}
