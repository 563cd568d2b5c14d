package resource

import (
	"context"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Rules are the functions of a kind T. All are optional.
type Rules[T reconcile.Object] struct {
	// These are as in [reconcile.KindSpec], and run after what the tags say.
	Canonical  func(T) T
	Validate   func(T) error
	Align      func(actual, desired T) T
	Effect     func(reconcile.FieldChange[T]) reconcile.Effect
	DeleteRisk func(T) reconcile.Permission
	UniqueKeys func(T) []string
	Controls   func(T) []reconcile.Control
	Prepare    func(context.Context, Reader, T) (T, error)
	Referrers  func(context.Context, Reader, api.Link) ([]reconcile.ID, error)
	// Makes is a collection in which each object has a namesake that stands for it.
	Makes string
	// Review blocks the plans that would come to grief only after a delete.
	Review func(context.Context, Reader, reconcile.ReviewRequest) ([]reconcile.Blocker, error)

	// Serving may leave the kind out of an ID.
	Serving     func(T) reconcile.Serving
	Disabled    func(T) bool
	Certificate func(T) (reconcile.Certificate, bool)
	// Stats is about one object, and may leave its key out.
	Stats func(context.Context, Reader, T) ([]reconcile.Stats, error)
	// Members is the Field of a [reconcile.Pool], which describes ByMember and Drain.
	Members  string
	ByMember bool
	Drain    func(pool T, member string, drained bool) T

	// Fill completes what was found from its reply alone, and Inspect with further reads.
	Fill    func(*Fetched, *T)
	Inspect func(context.Context, *Fetched, *T) error
	// Insert replaces [Change.Create], and Update [Change.Apply].
	Insert func(ctx context.Context, c *Change, object T, body api.Doc) error
	Update func(ctx context.Context, c *Change, current, desired T) error
}

type object = reconcile.Object

// Ruled stands in a gce.Kind for a struct that needs more than that descriptor offers.
type Ruled struct {
	reconcile.Object
	Rules Rules[reconcile.Object]
}

// Object is what a gce.Kind with these rules has as its Object.
func (r Rules[T]) Object() reconcile.Object { return Ruled{*new(T), r.Erase()} }

// Erase gives the rules for objects of any type. It is all that is compiled for
// each kind, and only for one that has rules.
func (r Rules[T]) Erase() Rules[reconcile.Object] {
	e := Rules[object]{
		Referrers: r.Referrers, Review: r.Review, Makes: r.Makes, Members: r.Members, ByMember: r.ByMember,
		Validate: erase(r.Validate), DeleteRisk: erase(r.DeleteRisk), UniqueKeys: erase(r.UniqueKeys),
		Controls: erase(r.Controls), Serving: erase(r.Serving), Disabled: erase(r.Disabled),
	}
	if r.Canonical != nil {
		e.Canonical = func(o object) object { return r.Canonical(o.(T)) }
	}
	if r.Align != nil {
		e.Align = func(actual, desired object) object { return r.Align(actual.(T), desired.(T)) }
	}
	if r.Effect != nil {
		e.Effect = func(c reconcile.FieldChange[object]) reconcile.Effect {
			return r.Effect(reconcile.FieldChange[T]{Old: c.Old.(T), New: c.New.(T), Difference: c.Difference})
		}
	}
	if r.Prepare != nil {
		e.Prepare = func(ctx context.Context, reader Reader, o object) (object, error) {
			return r.Prepare(ctx, reader, o.(T))
		}
	}
	if r.Certificate != nil {
		e.Certificate = func(o object) (reconcile.Certificate, bool) { return r.Certificate(o.(T)) }
	}
	if r.Stats != nil {
		e.Stats = func(ctx context.Context, reader Reader, o object) ([]reconcile.Stats, error) {
			return r.Stats(ctx, reader, o.(T))
		}
	}
	if r.Drain != nil {
		e.Drain = func(pool object, member string, drained bool) object { return r.Drain(pool.(T), member, drained) }
	}
	if r.Fill != nil {
		e.Fill = func(s *Fetched, o *object) { typed := (*o).(T); r.Fill(s, &typed); *o = typed }
	}
	if r.Inspect != nil {
		e.Inspect = func(ctx context.Context, s *Fetched, o *object) error {
			typed := (*o).(T)
			defer func() { *o = typed }()
			return r.Inspect(ctx, s, &typed)
		}
	}
	if r.Insert != nil {
		e.Insert = func(ctx context.Context, c *Change, o object, body api.Doc) error {
			return r.Insert(ctx, c, o.(T), body)
		}
	}
	if r.Update != nil {
		e.Update = func(ctx context.Context, c *Change, current, desired object) error {
			return r.Update(ctx, c, current.(T), desired.(T))
		}
	}
	return e
}

func erase[T reconcile.Object, Result any](f func(T) Result) func(object) Result {
	if f == nil {
		return nil
	}
	return func(o object) Result { return f(o.(T)) }
}
