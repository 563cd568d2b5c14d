package reconciletest

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// orders is how many other orders each run is planned in.
const orders = 3

// playShuffled checks promise 3.
func (s *scenarioRun) playShuffled(ctx context.Context) error {
	return s.play(ctx, s.runs, func(st *stage, r *run) error {
		return st.with(func(c *client) error {
			want, err := c.plan(ctx, r)
			if err != nil {
				return broken(IgnoresOrder, "%w", err)
			}
			var other *run
			for round := range orders {
				other = st.reorder(c, r, round)
				got, err := c.plan(ctx, other)
				if err != nil {
					return broken(IgnoresOrder, "in another order: %w", err)
				}
				if got.String() != want.String() {
					return broken(IgnoresOrder, "another order gives the plan:\n%s\nin place of:\n%s", got, want)
				}
			}
			if _, err := c.sync(ctx, other); err != nil {
				return broken(IgnoresOrder, "in another order: %w", err)
			}
			if _, err := c.expectSettled(ctx, r, IgnoresOrder); err != nil {
				return err
			}
			return st.expectEnd(r, IgnoresOrder, "after a run in another order")
		})
	})
}

// reorder shuffles the device's replies, and returns r with its list and sets in
// another order. The last round reverses them, since a shuffle may move nothing.
func (st *stage) reorder(c *client, r *run, round int) *run {
	seed := uint64(r.number*orders + round)
	if st.Shuffle != nil {
		st.Shuffle(seed)
	}
	permute := rand.New(rand.NewPCG(seed, 0)).Shuffle
	if round == orders-1 {
		permute = func(n int, swap func(i, j int)) {
			for i := range n / 2 {
				swap(i, n-1-i)
			}
		}
	}
	other := *r
	other.Desired = slices.Clone(r.Desired)
	permute(len(other.Desired), reflect.Swapper(other.Desired))
	for i, object := range other.Desired {
		bare := reconcile.Unwrap(object)
		permuted := permuteSets(fieldsOf(c.target.Driver(), bare), reflect.ValueOf(bare), permute)
		other.Desired[i] = reconcile.WithLifecycle(permuted.Interface().(reconcile.Object), reconcile.LifecycleOf(object))
	}
	return &other
}

// permuteSets returns a copy of v, a struct or what holds structs, in which every
// set is permuted. v is left alone.
func permuteSets(fields []reconcile.Field, v reflect.Value, permute func(int, func(i, j int))) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Slice:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(permuteSets(fields, v.Index(i), permute))
		}
	case v.Kind() == reflect.Pointer:
		out.Set(permuteSets(fields, v.Elem(), permute).Addr())
	case v.Kind() == reflect.Struct:
		for _, f := range fields {
			value := out.FieldByName(f.GoName)
			value.Set(permuteSets(f.Fields, value, permute))
			if isList(f) && compared(f) && !f.Ordered {
				permute(value.Len(), reflect.Swapper(value.Interface()))
			}
		}
	}
	return out
}
