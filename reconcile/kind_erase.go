package reconcile

import (
	"context"

	"github.com/trueup/trueup/reconcile/internal/lists"
)

// as gives the zero T for nil.
func as[T any](value any) T {
	object, _ := value.(T)
	return object
}

// erased is spec without its type parameter. This is all the code that a kind
// made by [NewKind] has to itself.
func (spec KindSpec[T]) erased() KindSpec[Object] {
	e := KindSpec[Object]{
		Marks: spec.Marks, OnDemand: spec.OnDemand, ExportOnRequest: spec.ExportOnRequest, Checked: spec.Checked, Err: spec.Err,
		Collective: spec.Collective, InUsedBy: spec.InUsedBy, MayUse: spec.MayUse, KeptInUse: spec.KeptInUse, ReferrersCover: spec.ReferrersCover,
		References: spec.References, KeyFor: spec.KeyFor, Controls: eraseQuery(spec.Controls), Parent: spec.Parent,
		Validate: eraseQuery(spec.Validate), DeleteRisk: eraseQuery(spec.DeleteRisk), Disabled: eraseQuery(spec.Disabled),
		UniqueKeys: eraseQuery(spec.UniqueKeys), Uses: eraseQuery(spec.Uses), Aliases: eraseQuery(spec.Aliases), Subkind: eraseQuery(spec.Subkind),
		Resolve: eraseResolver(spec.Resolve), Prepare: eraseResolver(spec.Prepare),
	}
	spec.eraseReads(&e)
	spec.eraseWrites(&e)
	spec.eraseRules(&e)
	spec.eraseTraffic(&e)
	return e
}

func eraseQuery[T Object, R any](query func(T) R) func(Object) R {
	if query == nil {
		return nil
	}
	return func(o Object) R { return query(o.(T)) }
}

func eraseResolver[T Object](resolve func(context.Context, ResolveRequest[T]) (T, error)) func(context.Context, ResolveRequest[Object]) (Object, error) {
	if resolve == nil {
		return nil
	}
	return func(ctx context.Context, r ResolveRequest[Object]) (Object, error) {
		return resolve(ctx, ResolveRequest[T]{Object: r.Object.(T), Reading: r.Reading, ResetUnlisted: r.ResetUnlisted})
	}
}

func (spec KindSpec[T]) eraseReads(e *KindSpec[Object]) {
	found := func(f Found[T]) Found[Object] {
		return Found[Object]{f.Object, f.Mark, f.BuiltIn, f.OutOfScope, f.ManagedBy, f.Uses, f.UsedBy, f.Unmodelled, f.Native}
	}
	request := func(r GetRequest[Object]) GetRequest[T] { return GetRequest[T]{r.Key, r.ID, as[T](r.Known), r.Reading} }
	if spec.List != nil {
		e.List = func(ctx context.Context, r ListRequest) ([]Found[Object], error) {
			all, err := spec.List(ctx, r)
			return lists.Map(all, found), err
		}
	}
	if spec.ListOwned != nil {
		e.ListOwned = func(ctx context.Context, r ListOwnedRequest) ([]Found[Object], error) {
			all, err := spec.ListOwned(ctx, r)
			return lists.Map(all, found), err
		}
	}
	if spec.Get != nil {
		e.Get = func(ctx context.Context, r GetRequest[Object]) (Found[Object], error) {
			one, err := spec.Get(ctx, request(r))
			return found(one), err
		}
	}
	if spec.Referrers != nil {
		e.Referrers = func(ctx context.Context, r GetRequest[Object]) ([]ID, error) { return spec.Referrers(ctx, request(r)) }
	}
}

func (spec KindSpec[T]) eraseWrites(e *KindSpec[Object]) {
	create := func(r CreateRequest[Object]) CreateRequest[T] {
		return CreateRequest[T]{r.Object.(T), r.Mark, r.assigned}
	}
	update := func(r UpdateRequest[Object]) UpdateRequest[T] {
		return UpdateRequest[T]{r.Current.(T), r.Desired.(T), as[T](r.Declared), r.Differences, r.Mark, r.MarkChanged, r.Interim, r.Native}
	}
	if spec.Create != nil {
		e.Create = func(ctx context.Context, r CreateRequest[Object]) error { return spec.Create(ctx, create(r)) }
	}
	if spec.CreateMany != nil {
		e.CreateMany = func(ctx context.Context, rs []CreateRequest[Object]) []error {
			return spec.CreateMany(ctx, lists.Map(rs, create))
		}
	}
	if spec.Update != nil {
		e.Update = func(ctx context.Context, r UpdateRequest[Object]) error { return spec.Update(ctx, update(r)) }
	}
	if spec.UpdateMany != nil {
		e.UpdateMany = func(ctx context.Context, rs []UpdateRequest[Object]) []error {
			return spec.UpdateMany(ctx, lists.Map(rs, update))
		}
	}
	if spec.DeleteMany != nil {
		e.DeleteMany = func(ctx context.Context, rs []DeleteRequest[Object]) []error {
			return spec.DeleteMany(ctx, lists.Map(rs, func(r DeleteRequest[Object]) DeleteRequest[T] { return DeleteRequest[T]{r.Current.(T), r.Native} }))
		}
	}
	if spec.Rename != nil {
		e.Rename = func(ctx context.Context, r RenameRequest[Object]) error {
			return spec.Rename(ctx, RenameRequest[T]{r.Actual.(T), r.Key})
		}
	}
	if spec.Delete != nil {
		e.Delete = func(ctx context.Context, r DeleteRequest[Object]) error {
			return spec.Delete(ctx, DeleteRequest[T]{r.Current.(T), r.Native})
		}
	}
}

func (spec KindSpec[T]) eraseRules(e *KindSpec[Object]) {
	if spec.Canonical != nil {
		e.Canonical = func(o Object) Object { return spec.Canonical(o.(T)) }
	}
	if spec.Defaults != nil {
		e.Defaults = func(o Object) Object { return spec.Defaults(o.(T)) }
	}
	if spec.Align != nil {
		e.Align = func(p Pair[Object]) Object { return spec.Align(Pair[T]{p.Old.(T), p.New.(T)}) }
	}
	if spec.Effect != nil {
		e.Effect = func(c FieldChange[Object]) Effect {
			return spec.Effect(FieldChange[T]{c.Old.(T), c.New.(T), c.Difference})
		}
	}
	if spec.StandIn != nil {
		e.StandIn = func(r StandInRequest[Object]) Object { return spec.StandIn(StandInRequest[T]{r.Object.(T), r.Name}) }
	}
	if spec.Successor != nil {
		e.Successor = func(r SuccessorRequest[Object]) Object {
			return spec.Successor(SuccessorRequest[T]{r.Object.(T), r.Suffix})
		}
	}
	if spec.MarkFits != nil {
		e.MarkFits = func(o Object, m Mark) bool { return spec.MarkFits(o.(T), m) }
	}
}

func (spec KindSpec[T]) eraseTraffic(e *KindSpec[Object]) {
	e.Serving = eraseQuery(spec.Serving)
	if spec.Certificate != nil {
		e.Certificate = func(o Object) (Certificate, bool) { return spec.Certificate(o.(T)) }
	}
	if spec.Stats != nil {
		e.Stats = func(ctx context.Context, r StatsRequest[Object]) ([]Stats, error) {
			return spec.Stats(ctx, StatsRequest[T]{lists.Map(r.Objects, func(o Object) T { return o.(T) }), r.Reading})
		}
	}
	if pool := spec.Pool; pool != nil {
		e.Pool = &Pool[Object]{Field: pool.Field, Health: pool.Health, Connections: pool.Connections}
		if pool.Drain != nil {
			e.Pool.Drain = func(o Object, member string, drained bool) Object { return pool.Drain(o.(T), member, drained) }
		}
	}
}
