package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

func newKind(t reflect.Type, spec KindSpec[Object]) *kind.Kind {
	k, nameErr := namedKind(t)
	k.OnDemand, k.Spec = spec.OnDemand, adapt(k.Name, spec, errors.Join(nameErr, checkSpec(spec)))
	return k
}

func namedKind(t reflect.Type) (*kind.Kind, error) {
	name, err := nameOf(t)
	return &kind.Kind{Name: name, Type: t, IDOf: func(object any) ident.ID { return ident.ID(object.(Object).ObjectID()) }}, err
}

// adapt fits a vendor's functions to the stages, which know no exported type.
func adapt(name string, spec KindSpec[Object], fault error) kind.Spec {
	k := kind.Spec{
		Fault: cmp.Or(spec.Err, fault), Marks: kind.MarkPlace(spec.Marks), ExportOnRequest: spec.ExportOnRequest,
		Collective: spec.Collective, InUsedBy: spec.InUsedBy, Checked: spec.Checked, MayUse: slices.Clone(spec.MayUse),
		References: maps.Clone(spec.References), KeyFor: spec.KeyFor, Parent: spec.Parent,
		KeptInUse: spec.KeptInUse, ReferrersCover: slices.Clone(spec.ReferrersCover),
	}
	adaptReads(spec, &k)
	adaptWrites(name, spec, &k)
	adaptRules(spec, &k)
	adaptQueries(spec, &k)
	adaptTraffic(spec, &k)
	return k
}

func nameOf(t reflect.Type) (name string, err error) {
	if t == nil || t.Kind() != reflect.Struct {
		return "", fmt.Errorf("a kind needs a struct, not %v", t)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("ObjectID panics on a zero %v: %v", t, cause)
		}
	}()
	return reflect.Zero(t).Interface().(Object).ObjectID().Kind, nil
}

func checkSpec(spec KindSpec[Object]) error {
	switch {
	case spec.List == nil:
		return errors.New("the kind needs a List function")
	case spec.Create != nil && spec.Delete == nil && spec.Marks != MarkNowhere:
		return errors.New("the kind needs a Delete function")
	case spec.Successor != nil && (spec.StandIn != nil || spec.UniqueKeys != nil):
		return errors.New("a kind with successors can have neither a stand-in nor unique keys")
	case spec.StandIn != nil && spec.UniqueKeys != nil:
		return errors.New("a kind with unique keys cannot have a stand-in")
	}
	return nil
}

// checkDeferred refuses what the engine has to know of a kind before it is used.
func checkDeferred(spec KindSpec[Object]) error {
	if spec.Create == nil || spec.Controls != nil || spec.Successor != nil {
		return errors.New("a deferred kind needs a Create function, and can have neither Controls nor successors")
	}
	return checkSpec(spec)
}

func stageIDs(ids []ID) []ident.ID {
	if len(ids) == 0 {
		return nil
	}
	return lists.Map(ids, func(id ID) ident.ID { return ident.ID(id) })
}

func copyOf(object any) Object { return schema.Copy(object).(Object) }

func adaptReads(spec KindSpec[Object], k *kind.Spec) {
	found := func(f Found[Object]) kind.Found {
		return kind.Found{
			Object: f.Object, Mark: mark.Mark(f.Mark), BuiltIn: f.BuiltIn, OutOfScope: f.OutOfScope, ManagedBy: f.ManagedBy,
			Uses: stageIDs(f.Uses), UsedBy: f.UsedBy, Unmodelled: f.Unmodelled, Native: f.Native,
		}
	}
	request := func(r kind.Get) GetRequest[Object] {
		return GetRequest[Object]{Key: r.Key, ID: r.ID, Known: as[Object](r.Known), Reading: r.Reading.(*Reading)}
	}
	k.List = func(ctx context.Context, reading kind.Reading) ([]kind.Found, error) {
		all, err := spec.List(ctx, ListRequest{reading.(*Reading), &partialRun{kind.Concerns(ctx)}})
		return lists.Map(all, found), kind.Heard(ctx, err)
	}
	if spec.ListOwned != nil {
		k.ListOwned = func(ctx context.Context, owner string, declared int, reading kind.Reading) (_ []kind.Found, whole bool, _ error) {
			all, err := spec.ListOwned(ctx, ListOwnedRequest{owner, declared, reading.(*Reading), &whole})
			return lists.Map(all, found), whole, kind.Heard(ctx, err)
		}
	}
	if spec.Get != nil {
		k.Get = func(ctx context.Context, r kind.Get) (kind.Found, error) {
			one, err := spec.Get(ctx, request(r))
			return found(one), kind.Heard(ctx, err)
		}
	}
	if spec.Referrers != nil {
		k.Referrers = func(ctx context.Context, r kind.Get) ([]ident.ID, error) {
			ids, err := spec.Referrers(ctx, request(r))
			return stageIDs(ids), kind.Heard(ctx, err)
		}
	}
	k.Resolve, k.Prepare = adaptResolver(spec.Resolve), adaptResolver(spec.Prepare)
}

func adaptResolver(resolve func(context.Context, ResolveRequest[Object]) (Object, error)) func(context.Context, kind.Resolve) (any, error) {
	if resolve == nil {
		return nil
	}
	return func(ctx context.Context, r kind.Resolve) (any, error) {
		resolved, err := resolve(ctx, ResolveRequest[Object]{Object: copyOf(r.Object), Reading: r.Reading.(*Reading), ResetUnlisted: r.ResetUnlisted})
		return resolved, stageError(err)
	}
}

func adaptWrites(name string, spec KindSpec[Object], k *kind.Spec) {
	if spec.Create == nil {
		return
	}
	if spec.Update == nil {
		spec.Update = func(context.Context, UpdateRequest[Object]) error {
			return errors.New("the kind has no Update function")
		}
	}
	k.CreatesMany, k.UpdatesMany, k.DeletesMany = spec.CreateMany != nil, spec.UpdateMany != nil, spec.DeleteMany != nil
	k.Create = func(ctx context.Context, rs []kind.Create) []error {
		return oneOrMany(ctx, spec.Create, spec.CreateMany, lists.Map(rs, func(r kind.Create) CreateRequest[Object] {
			return CreateRequest[Object]{Object: r.Object.(Object), Mark: Mark(r.Mark), assigned: r.Assigned}
		}))
	}
	k.Update = func(ctx context.Context, rs []kind.Update) []error {
		return oneOrMany(ctx, spec.Update, spec.UpdateMany, lists.Map(rs, func(r kind.Update) UpdateRequest[Object] {
			return UpdateRequest[Object]{
				Current: r.Current.(Object), Desired: r.Desired.(Object), Declared: as[Object](r.Declared), Differences: publicDifferences(r.Differences, false),
				Mark: Mark(r.Mark), MarkChanged: r.MarkChanged, Interim: r.Interim, Native: r.Native,
			}
		}))
	}
	if spec.Rename != nil {
		k.Rename = func(ctx context.Context, object any, key string) error {
			return kind.Heard(ctx, spec.Rename(ctx, RenameRequest[Object]{copyOf(object), key}))
		}
	}
	if spec.Delete == nil {
		spec.Delete = func(context.Context, DeleteRequest[Object]) error {
			return Invalid("", "a %s cannot be deleted", name)
		}
	}
	k.Delete = func(ctx context.Context, all []kind.Found) []error {
		return oneOrMany(ctx, spec.Delete, spec.DeleteMany, lists.Map(all, func(f kind.Found) DeleteRequest[Object] {
			return DeleteRequest[Object]{Current: copyOf(f.Object), Native: f.Native}
		}))
	}
}

func oneOrMany[R any](ctx context.Context, one func(context.Context, R) error, many func(context.Context, []R) []error, requests []R) []error {
	if len(requests) == 1 {
		return []error{kind.Heard(ctx, one(ctx, requests[0]))}
	}
	errs := many(ctx, requests)
	if len(errs) != len(requests) {
		return slices.Repeat([]error{fmt.Errorf("%w: %d results for %d objects", ErrOutcomeUnknown, len(errs), len(requests))}, len(requests))
	}
	return lists.Map(errs, func(err error) error { return kind.Heard(ctx, err) })
}

func adaptRules(spec KindSpec[Object], k *kind.Spec) {
	if spec.Canonical != nil {
		k.Respell = func(object any) any { return spec.Canonical(object.(Object)) }
	}
	if spec.Align != nil {
		k.Align = func(have, want any) any { return spec.Align(Pair[Object]{copyOf(have), copyOf(want)}) }
	}
	if spec.Effect != nil {
		k.Effect = func(from, to any, d schema.Difference) schema.Effect {
			return spec.Effect(FieldChange[Object]{from.(Object), to.(Object), publicDifference(d)}).forStages()
		}
	}
	if spec.StandIn != nil {
		k.StandIn = func(object any, name string) any { return spec.StandIn(StandInRequest[Object]{copyOf(object), name}) }
	}
	if spec.Defaults != nil {
		k.Defaults = func(goal any) any { return spec.Defaults(copyOf(goal)) }
	}
	if spec.Aliases != nil {
		k.Aliases = func(object any) []string { return spec.Aliases(object.(Object)) }
	}
	if spec.Subkind != nil {
		k.Subkind = func(object any) string { return spec.Subkind(object.(Object)) }
	}
	if spec.Successor != nil {
		k.Successor = func(object any, suffix string) any {
			return spec.Successor(SuccessorRequest[Object]{copyOf(object), suffix})
		}
	}
	if spec.Controls != nil {
		k.Controls = func(object any) []kind.Control {
			return lists.Map(spec.Controls(object.(Object)), func(c Control) kind.Control { return kind.Control{ID: ident.ID(c.ID), Field: c.Field} })
		}
	}
	if spec.MarkFits != nil {
		k.MarkFits = func(object any, m mark.Mark) bool { return spec.MarkFits(object.(Object), Mark(m)) }
	}
}

func adaptQueries(spec KindSpec[Object], k *kind.Spec) {
	k.Validate = func(object any) error { return stageError(ask(spec.Validate, object)) }
	k.DeleteRisk = func(object any) permit.Set { return permit.Set(ask(spec.DeleteRisk, object)) }
	k.Disabled = func(object any) bool { return ask(spec.Disabled, object) }
	k.Uses = func(object any) []ident.ID { return stageIDs(ask(spec.Uses, object)) }
	k.UniqueKeys = func(object any) []string { return ask(spec.UniqueKeys, object) }
	k.HasUniqueKeys = spec.UniqueKeys != nil
}

func adaptTraffic(spec KindSpec[Object], k *kind.Spec) {
	if spec.Serving != nil {
		k.Serving = func(object any) kind.Serving { return spec.Serving(object.(Object)).forStages() }
	}
	if spec.Certificate != nil {
		k.Certificate = func(object any) (kind.Certificate, bool) {
			certificate, ok := spec.Certificate(object.(Object))
			return kind.Certificate(certificate), ok
		}
	}
	if spec.Stats != nil {
		k.Stats = func(ctx context.Context, objects []any, reading kind.Reading) ([]kind.Stats, error) {
			all, err := spec.Stats(ctx, StatsRequest[Object]{lists.Map(objects, copyOf), reading.(*Reading)})
			return lists.Map(all, func(s Stats) kind.Stats {
				return kind.Stats{Key: s.Key, Member: s.Member, Health: kind.Health(s.Health), Reason: s.Reason, Connections: s.Connections}
			}), kind.Heard(ctx, err)
		}
	}
	if pool := spec.Pool; pool != nil {
		k.Pool = &kind.Pool{
			Field: pool.Field, ByMember: pool.ByMember, Health: pool.Health && spec.Stats != nil, Connections: pool.Connections && spec.Stats != nil,
		}
		if pool.Drain != nil {
			k.Pool.Drain = func(object any, member string, drained bool) any { return pool.Drain(copyOf(object), member, drained) }
		}
	}
}

// ask gives the zero answer where the spec has no such function.
func ask[R any](query func(Object) R, object any) (answer R) {
	if query != nil {
		answer = query(object.(Object))
	}
	return answer
}
