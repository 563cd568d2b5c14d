package hardware

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/trueup/trueup/reconcile"
)

// probe tests one assumption about a device, in an empty sandbox.
type probe struct {
	assumption string
	try        func(context.Context, *sandbox) error
	// tolerated is true if the client works either way.
	tolerated bool
}

type objects = []reconcile.Object

// awkwardText holds what a device might escape, trim or refuse.
const awkwardText = `a "quoted" <b> & c, it's 100% [ok]?`

// converges holds if each state is reached in place from the one before, and reads
// back as it was declared.
func converges(assumption string, states ...objects) probe {
	return probe{assumption: assumption, try: func(ctx context.Context, s *sandbox) error {
		for _, desired := range states {
			if err := s.converge(ctx, desired); err != nil {
				return err
			}
		}
		return nil
	}}
}

// call is one use of a typed client.
type call struct {
	id reconcile.ID
	do func(context.Context, reconcile.Target) error
}

func creating[T reconcile.Object](object T) call {
	return call{object.ObjectID(), func(ctx context.Context, target reconcile.Target) error {
		_, err := reconcile.NewCollection[T](target).Create(ctx, object)
		return err
	}}
}

func getting[T reconcile.Object](object T) call {
	return call{object.ObjectID(), func(ctx context.Context, target reconcile.Target) error {
		_, err := reconcile.NewCollection[T](target).Get(ctx, object)
		return err
	}}
}

func deleting[T reconcile.Object](object T) call {
	return call{object.ObjectID(), func(ctx context.Context, target reconcile.Target) error {
		return reconcile.NewCollection[T](target).Delete(ctx, object)
	}}
}

// answers holds if, with the given objects in place, c ends in want, which may be nil.
func answers(assumption string, given objects, c call, want error) probe {
	return probe{assumption: assumption, try: func(ctx context.Context, s *sandbox) error {
		if err := s.admit(c.id); err != nil {
			return err
		}
		if len(given) > 0 {
			if err := s.converge(ctx, given); err != nil {
				return err
			}
		}
		switch err := c.do(ctx, s.client); {
		case errors.Is(err, want):
			return nil
		case err == nil:
			return errors.New("the device accepted it")
		default:
			return err
		}
	}}
}

func tolerate(p probe) probe {
	p.tolerated = true
	return p
}

// atDefaults holds if objects that are made with few settings need no reset.
func atDefaults(assumption string, desired ...reconcile.Object) probe {
	return probe{assumption: assumption, try: func(ctx context.Context, s *sandbox) error {
		if err := s.converge(ctx, desired); err != nil {
			return err
		}
		r := s.reconciler(0)
		r.ResetUnlisted = true
		plan, err := r.Plan(ctx, desired)
		if err == nil && !plan.Empty() {
			return fmt.Errorf("a reset would change what the device has just made:\n%s", plan)
		}
		return err
	}}
}

// filters holds if, with the given objects in place, a filtered list has want items. A
// filter decides nothing, so the client works either way.
func filters(assumption string, given objects, path, items string, want int) probe {
	return probe{assumption: assumption, tolerated: true, try: func(ctx context.Context, s *sandbox) error {
		if err := s.converge(ctx, given); err != nil {
			return err
		}
		var reply map[string]any
		if err := s.client.Do(ctx, http.MethodGet, path, nil, &reply); err != nil {
			return err
		}
		if list, _ := reply[items].([]any); len(list) != want {
			return fmt.Errorf("the list has %d items, and should have %d", len(list), want)
		}
		return nil
	}}
}
