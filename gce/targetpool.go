package gce

import (
	"context"
	"net/url"
	"strconv"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// TargetPool is the VMs behind a regional external passthrough load balancer. One
// that must be replaced has a stand-in meanwhile.
type TargetPool struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key,required"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// Instances need not exist yet. Ignore them if a managed group adds its own.
	Instances []Ref `json:"instances,omitempty" trueup:"ref=instance,dangling" gce:"local"`
	// HealthChecks holds at most one [HTTPHealthCheck].
	HealthChecks []Ref `json:"healthChecks,omitempty" trueup:"ref=httpHealthCheck"`
	// BackupPool takes the traffic once the healthy share is down to FailoverRatio,
	// which counts only beside it.
	BackupPool      Ref             `json:"backupPool,omitempty" trueup:"ref=targetPool" gce:"local"`
	FailoverRatio   *float64        `json:"failoverRatio,omitempty" gce:"range=0-1"`
	SessionAffinity SessionAffinity `json:"sessionAffinity,omitempty" trueup:"immutable"`
}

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
				f.AddIf(len(p.HealthChecks) > 1, "healthChecks", "at most one is allowed")
				f.AddIf(p.BackupPool != "" && p.FailoverRatio == nil, "failoverRatio", "is required with backupPool")
				f.AddIf(p.BackupPool == RefTo(p), "backupPool", "a pool cannot be its own backup")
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
			Update: updateTargetPool,
		}.Erase(),
	}
}

func updateTargetPool(ctx context.Context, c *resource.Change, current, desired TargetPool) error {
	members := reconcile.DiffList(current.Instances, desired.Instances)
	checks := reconcile.DiffList(current.HealthChecks, desired.HealthChecks)
	var s api.Steps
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
