package reconciletest

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// trace is a hand edit to a field that no kind models.
type trace struct {
	id reconcile.ID
	// entry is the snapshot's key that shows text.
	entry, text string
}

// playTampered checks that fields which the kinds do not model survive.
func (s *scenarioRun) playTampered(ctx context.Context) error {
	var traces []trace
	return s.play(ctx, s.runs, func(st *stage, r *run) error {
		return st.with(func(c *client) error {
			plan, err := c.sync(ctx, r)
			if err != nil {
				return broken(SparesOthers, "after hand edits to fields that are not modelled: %w", err)
			}
			now := st.snapshot()
			traces = slices.DeleteFunc(traces, func(t trace) bool { return does(plan, t.id, reconcile.Replace, reconcile.Delete) || r.renames(t.id) })
			for _, t := range traces {
				if !strings.Contains(now[t.entry], t.text) {
					return broken(SparesOthers, "%s lost %q, set by hand in a field that is not modelled; %s is now %q, after:\n%s", t.id, t.text, t.entry, now[t.entry], plan)
				}
			}
			for _, change := range plan.Changes() {
				if st.Tamper != nil && (change.Action == reconcile.Create || change.Action == reconcile.Replace) {
					made, err := st.tamper(change.ID)
					if err != nil {
						return fmt.Errorf("tampering with %s: %w", change.ID, err)
					}
					traces = append(traces, made...)
				}
			}
			_, err = c.expectSettled(ctx, r, SparesOthers)
			return err
		})
	})
}

func (st *stage) tamper(id reconcile.ID) (traces []trace, err error) {
	before := st.snapshot()
	text, err := st.Tamper(id)
	if text == "" || err != nil {
		return nil, err
	}
	for entry, value := range st.snapshot() {
		if strings.Contains(value, text) && !strings.Contains(before[entry], text) {
			traces = append(traces, trace{id, entry, text})
		}
	}
	if len(traces) == 0 {
		return nil, fmt.Errorf("the snapshot did not gain %q", text)
	}
	return traces, nil
}

func does(plan *reconcile.Plan, id reconcile.ID, actions ...reconcile.Action) bool {
	return slices.ContainsFunc(plan.Changes(), func(c reconcile.Change) bool { return c.ID == id && slices.Contains(actions, c.Action) })
}

// resets reports whether the plan returns the field, or something in it, to its default.
func resets(plan *reconcile.Plan, id reconcile.ID, field string) bool {
	return slices.ContainsFunc(plan.Changes(), func(c reconcile.Change) bool {
		return c.ID == id && slices.ContainsFunc(c.Differences, func(d reconcile.Difference) bool {
			return d.Reset && strings.HasPrefix(d.Field+".", field+".")
		})
	})
}

func (r *run) renames(former reconcile.ID) bool {
	return slices.ContainsFunc(r.Desired, func(object reconcile.Object) bool {
		return reconcile.ID{Kind: object.ObjectID().Kind, Key: reconcile.LifecycleOf(object).RenamedFrom} == former
	})
}

// checkUnmanaged fails if an update or adoption moved a modelled field that the
// caller left to the device.
func (s *scenarioRun) checkUnmanaged(driver *reconcile.Driver, r *run, plan *reconcile.Plan, before, after map[reconcile.ID]reconcile.Object) error {
	for _, object := range r.Desired {
		id, bare := object.ObjectID(), reconcile.Unwrap(object)
		if before[id] == nil || after[id] == nil || !does(plan, id, reconcile.Update, reconcile.Adopt) || reconcile.LifecycleOf(object).Contribute {
			continue
		}
		for _, path := range unmanaged(fieldsOf(driver, bare), reflect.ValueOf(bare), reconcile.LifecycleOf(object).Ignore) {
			last := path[len(path)-1]
			was, is := valueAt(before[id], path), valueAt(after[id], path)
			if was != is && !resets(plan, id, last.Path) && !slices.Contains(s.Follows, id.Kind+"."+last.Path) {
				return broken(SparesOthers, "%s: %s is not managed, and went from %s to %s; if the device does that by itself, list %q in Follows", id, last.Path, was, is, id.Kind+"."+last.Path)
			}
		}
	}
	return nil
}

// unmanaged lists the ways to the fields, outside lists, that desired leaves alone.
func unmanaged(fields []reconcile.Field, desired reflect.Value, ignored []string) (paths [][]reconcile.Field) {
	for _, f := range fields {
		value := desired.FieldByName(f.GoName)
		block := len(f.Fields) > 0 && !isList(f) && reflect.Indirect(value).IsValid()
		switch {
		case !compared(f):
		case slices.Contains(ignored, f.Path), !block && !f.Always && !f.Contents && value.IsZero():
			paths = append(paths, []reconcile.Field{f})
		case block:
			for _, rest := range unmanaged(f.Fields, reflect.Indirect(value), ignored) {
				paths = append(paths, append([]reconcile.Field{f}, rest...))
			}
		}
	}
	return paths
}

// valueAt spells a field of object, with nil, zero and empty as one.
func valueAt(object reconcile.Object, path []reconcile.Field) string {
	v := reflect.ValueOf(object)
	for _, f := range path {
		v = reflect.Indirect(v.FieldByName(f.GoName))
		if !v.IsValid() || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0 {
			return "nothing"
		}
	}
	text, err := json.Marshal(v.Interface())
	if err != nil {
		return fmt.Sprint(v)
	}
	return string(text)
}
