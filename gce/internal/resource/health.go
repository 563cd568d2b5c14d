package resource

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

func (k *kind) stats(ctx context.Context, request reconcile.StatsRequest[object]) ([]reconcile.Stats, error) {
	return EachOf(ctx, request.Objects, func(ctx context.Context, o object) ([]reconcile.Stats, error) {
		all, err := k.Stats(ctx, Reader{Project: k.Project, Reading: request.Reading, Concerns: []reconcile.ID{o.ObjectID()}}, o)
		if len(all) == 0 && k.Members != "" { // nothing checks them
			for _, backend := range k.Serving(o).Backends {
				all = append(all, reconcile.Stats{Member: backend.Member})
			}
		}
		for i := range all {
			all[i].Key = o.ObjectID().Key
		}
		return all, err
	})
}

// Check is what a health check last found of one VM or endpoint.
type Check struct {
	Instance                     string
	HealthState, IPv6HealthState string
}

// Checks asks a backend service about one group, or a target pool about one VM.
func (reader Reader) Checks(ctx context.Context, pool api.Link, field, member string) ([]Check, error) {
	var reply struct{ HealthStatus []Check }
	_, err := reader.Do(ctx, rest.Request{
		Method: http.MethodPost, Path: pool.Path() + "/getHealth", Body: api.Doc{field: api.URL(member, reader.Project.Project())},
		Into: &reply, Safety: rest.ReadOnly,
	})
	return reply.HealthStatus, err
}

// GroupChecks asks each backend service that checks a group. checked is false if none does.
func (reader Reader) GroupChecks(ctx context.Context, group string) (checks []Check, checked bool, err error) {
	services, err := reader.ListOnce(ctx, "backendServices")
	if err != nil {
		return nil, false, err
	}
	users := slices.DeleteFunc(slices.Clone(services), func(service api.Doc) bool {
		return service["healthChecks"] == nil || !slices.ContainsFunc(codec.ObjectsAt(service, "backends"), func(backend api.Doc) bool {
			return reader.Key(codec.TextAt(backend, "group")) == group
		})
	})
	checks, err = EachOf(ctx, users, func(ctx context.Context, service api.Doc) ([]Check, error) {
		return reader.Checks(ctx, api.LinkOf(codec.TextAt(service, "selfLink")), "group", group)
	})
	return checks, len(users) > 0, err
}

// Verdict joins the checks of one member. It is up only once all have passed, so a
// rollout does not hand a whole group's traffic to its first VM.
func Verdict(member string, checks []Check) reconcile.Stats {
	healthy, failure := 0, ""
	for _, check := range checks {
		if state := cmp.Or(check.HealthState, check.IPv6HealthState); state == "HEALTHY" {
			healthy++
		} else if state != "UNKNOWN" {
			failure = state
		}
	}
	s := reconcile.Stats{Member: member, Health: reconcile.HealthPending}
	switch {
	case len(checks) == 0:
		s.Reason = "no check has reported"
	case healthy == len(checks):
		s.Health = reconcile.HealthUp
	case healthy > 0:
		s.Reason = fmt.Sprintf("%d of %d are HEALTHY", healthy, len(checks))
	case failure != "":
		s.Health, s.Reason = reconcile.HealthDown, failure
	}
	return s
}

// Overall is the health of a pool whose members have these checks. One that passes
// is enough to serve.
func Overall(checks []Check) reconcile.Stats {
	s := Verdict("", checks)
	switch {
	case len(checks) == 0:
		s.Health = reconcile.HealthDown
	case s.Health == reconcile.HealthPending && s.Reason != "":
		s.Health = reconcile.HealthUp
	}
	return s
}

// PoolStats asks about each member, and adds the pool's own health.
func PoolStats[Member any](ctx context.Context, members []Member, ask func(context.Context, Member) ([]Check, error)) ([]reconcile.Stats, error) {
	answers, err := EachOf(ctx, members, func(ctx context.Context, member Member) ([][]Check, error) {
		checks, err := ask(ctx, member)
		return [][]Check{checks}, err
	})
	if err != nil {
		return nil, err
	}
	all := []reconcile.Stats{Overall(slices.Concat(answers...))}
	for i, checks := range answers {
		all = append(all, Verdict(reconcile.EntryKey(members[i]), checks))
	}
	return all, nil
}
