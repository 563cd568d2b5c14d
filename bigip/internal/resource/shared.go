package resource

import (
	"context"
	"reflect"
	"slices"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// Refresh readies an update that writes a shared list whole. The device has no
// conditional write, so it reads the list again, and keeps what others have done to it.
func (r *Resource) Refresh(ctx context.Context, request UpdateRequest) (UpdateRequest, error) {
	whole := slices.DeleteFunc(slices.Clone(r.fields), func(f *codec.Field) bool { return !f.Shared || hasOwnURLs(f) || !request.Changed(f.Path) })
	if len(whole) == 0 {
		return request, nil
	}
	from := r.store.Reader(nil)
	raw, err := from.Get(ctx, r.Collection, request.Current.ObjectID().Key, r.query)
	if err != nil {
		return request, err
	}
	found, err := r.Decode(ctx, from, r.Collection, raw)
	if err != nil {
		return request, err
	}
	before, now := reflect.ValueOf(request.Current), reflect.ValueOf(r.canonical(found.Object))
	request.Desired = edited(request.Desired, func(goal reflect.Value) {
		for _, f := range whole {
			f.Of(goal).Set(withChangesOf(f, f.Of(before), f.Of(goal), f.Of(now)))
		}
	})
	return request, nil
}

// withChangesOf does to the list now what turned before into goal.
func withChangesOf(f *codec.Field, before, goal, now reflect.Value) reflect.Value {
	index := func(list reflect.Value) map[string]reflect.Value {
		entries := make(map[string]reflect.Value, list.Len())
		for i := range list.Len() {
			entries[reconcile.EntryKey(list.Index(i).Interface())] = list.Slice(i, i+1)
		}
		return entries
	}
	old, wanted, present := index(before), index(goal), index(now)
	merged := reflect.MakeSlice(f.Type, 0, goal.Len())
	for _, entry := range goal.Seq2() {
		key := reconcile.EntryKey(entry.Interface())
		if !old[key].IsValid() || !f.Same(old[key], wanted[key]) {
			merged = reflect.Append(merged, entry)
		} else if present[key].IsValid() {
			merged = reflect.AppendSlice(merged, present[key])
		}
	}
	for _, entry := range now.Seq2() {
		if key := reconcile.EntryKey(entry.Interface()); !old[key].IsValid() && !wanted[key].IsValid() {
			merged = reflect.Append(merged, entry)
		}
	}
	return merged
}
