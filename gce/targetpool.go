package gce

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (p TargetPool) ObjectID() reconcile.ID { return targetPools.ID(p.Region, p.Name) }

// maxMembersAtInsert is the most that Google's own controllers send.
const maxMembersAtInsert = 200

func targetPoolKind() resource.Kind {
	return resource.Kind{
		Object: TargetPool{}, Collection: targetPools, MarkIn: resource.InFixedDescription, StandIn: true,
		Rules: resource.Rules[TargetPool]{
			Canonical: func(p TargetPool) TargetPool {
				if p.BackupPool == "" {
					p.FailoverRatio = nil
				}
				return p
			},
			Validate: func(p TargetPool) error {
				var f resource.Faults
				f.When(len(p.HealthChecks) > 1, "healthChecks", "at most one is allowed")
				f.When(p.BackupPool != "" && p.FailoverRatio == nil, "failoverRatio", "is required with backupPool")
				f.When(p.BackupPool == RefTo(p), "backupPool", "a pool cannot be its own backup")
				return f.Err()
			},
			Insert: func(ctx context.Context, c *resource.Change, p TargetPool, body doc) error {
				if len(p.Instances) <= maxMembersAtInsert {
					return c.Create(ctx, body)
				}
				body["instances"] = api.Elements[string](body["instances"])[:maxMembersAtInsert]
				if err := c.Create(ctx, body); err != nil {
					return err
				}
				return api.CallForMembers(ctx, c.Handle, "addInstance", p.Instances[maxMembersAtInsert:])
			},
			Inspect: hideManagedMembers,
			Update:  updateTargetPool,
			Serving: func(p TargetPool) reconcile.Serving {
				s := resource.SpreadsOver(p.Instances)
				s.Backends = append(s.Backends, resource.SendsTo(p.BackupPool).Backends...)
				return s
			},
			Stats:   targetPoolStats,
			Members: "instances", ByMember: true,
		}.Erase(),
	}
}

// hideManagedMembers leaves out the VMs that managed groups put into the pool. Only
// their names tell them.
func hideManagedMembers(ctx context.Context, s *resource.Fetched, pool *TargetPool) error {
	if len(pool.Instances) == 0 || !s.Has(managers) {
		return nil
	}
	all, err := s.ListOnce(ctx, managers)
	if errors.Is(err, reconcile.ErrForbidden) {
		return nil
	}
	for _, manager := range all {
		if slices.ContainsFunc(api.Elements[string](manager["targetPools"]), func(link string) bool { return s.Key(link) == s.Link.Path() }) {
			base, _, _ := strings.Cut(codec.TextAt(manager, "baseInstanceName"), "-#")
			pool.Instances = slices.DeleteFunc(pool.Instances, func(member Ref) bool {
				suffix, ok := strings.CutPrefix(member.link().Name, base+"-")
				return ok && (len(suffix) == 4 || strings.Trim(suffix, "0123456789") == "" && base != manager["baseInstanceName"])
			})
		}
	}
	return err
}

func updateTargetPool(ctx context.Context, c *resource.Change, current, desired TargetPool) error {
	members := reconcile.DiffList(current.Instances, desired.Instances)
	checks := reconcile.DiffList(current.HealthChecks, desired.HealthChecks)
	var s vendorkit.Steps
	changeChecks := func(method string, refs []Ref) {
		s.AddIf(len(refs) > 0, func() error {
			return c.Call(ctx, method, doc{"healthChecks": api.WrapEach(c.Handle, "healthCheck", refs)})
		})
	}
	s.Add(func() error { return api.CallForMembers(ctx, c.Handle, "addInstance", members.Added) })
	changeChecks("removeHealthCheck", checks.Removed) // there is room for only one
	changeChecks("addHealthCheck", checks.Added)
	s.AddIf(c.Changed("backupPool", "failoverRatio"), func() error {
		if desired.BackupPool == "" {
			return c.Call(ctx, "setBackup", doc{})
		}
		ratio := strconv.FormatFloat(codec.ValueOf(desired.FailoverRatio), 'f', -1, 64)
		return c.CallWith(ctx, "setBackup", url.Values{"failoverRatio": {ratio}}, doc{"target": c.Wanted()["backupPool"]})
	})
	s.Add(func() error { return api.CallForMembers(ctx, c.Handle, "removeInstance", members.Removed) })
	return c.Around(ctx, s.Run)
}

func targetPoolStats(ctx context.Context, reader resource.Reader, p TargetPool) ([]reconcile.Stats, error) {
	if len(p.HealthChecks) == 0 || len(p.Instances) == 0 {
		return nil, nil
	}
	return resource.PoolStats(ctx, p.Instances, func(ctx context.Context, vm Ref) ([]resource.Check, error) {
		checks, err := reader.Checks(ctx, resource.LinkTo(p), "instance", string(vm))
		if api.IsNotFound(err) {
			return []resource.Check{{HealthState: "the VM does not exist"}}, nil
		}
		return checks, err
	})
}
