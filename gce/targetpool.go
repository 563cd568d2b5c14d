package gce

import (
	"context"
	"net/url"
	"strconv"

	"github.com/trueup/trueup/reconcile"
)

// TargetPool is the VMs behind a regional external passthrough load balancer. One
// that must be replaced has a stand-in meanwhile.
type TargetPool struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Region      string `json:"region,omitempty" trueup:"key,required" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// Instances need not exist yet. Ignore them if a managed group adds its own.
	Instances []Ref `json:"instances,omitempty" trueup:"ref=instance,dangling" gce:"local"`
	// HealthChecks holds at most one [HTTPHealthCheck].
	HealthChecks []Ref `json:"healthChecks,omitempty" trueup:"ref=httpHealthCheck"`
	// BackupPool takes the traffic once the healthy share is down to FailoverRatio,
	// which counts only beside it.
	BackupPool      Ref             `json:"backupPool,omitempty" trueup:"ref=targetPool" gce:"local"`
	FailoverRatio   *float64        `json:"failoverRatio,omitempty" gce:"within=0:1"`
	SessionAffinity SessionAffinity `json:"sessionAffinity,omitempty" trueup:"immutable"`
}

// ObjectID implements [reconcile.Object].
func (p TargetPool) ObjectID() reconcile.ID { return targetPools.id(p.Region, p.Name) }

// maxMembersAtInsert is the most that Google's own controllers send.
const maxMembersAtInsert = 200

func targetPoolKind(a *api) reconcile.Kind {
	return resource[TargetPool]{
		collection: targetPools,
		markIn:     inFixedDescription,
		insert: func(ctx context.Context, h *handle, p TargetPool, body doc) error {
			if len(p.Instances) <= maxMembersAtInsert {
				return h.insert(ctx, body)
			}
			body["instances"] = elements[string](body["instances"])[:maxMembersAtInsert]
			if err := h.insert(ctx, body); err != nil {
				return err
			}
			return h.callForMembers(ctx, "addInstance", p.Instances[maxMembersAtInsert:])
		},
		update: updateTargetPool,
		KindSpec: reconcile.KindSpec[TargetPool]{
			Canonical: func(p TargetPool) TargetPool {
				if p.BackupPool == "" {
					p.FailoverRatio = nil
				}
				return p
			},
			Validate: func(p TargetPool) error {
				var f faults
				f.addIf(len(p.HealthChecks) > 1, "healthChecks", "at most one is allowed")
				f.addIf(p.BackupPool != "" && p.FailoverRatio == nil, "failoverRatio", "is required with backupPool")
				f.addIf(p.BackupPool == RefTo(p), "backupPool", "a pool cannot be its own backup")
				return f.err()
			},
			StandIn: func(r reconcile.StandInRequest[TargetPool]) TargetPool { r.Object.Name = r.Name; return r.Object },
		},
	}.kind(a)
}

func updateTargetPool(ctx context.Context, c *change[TargetPool]) error {
	members := reconcile.DiffList(c.Current.Instances, c.Desired.Instances)
	checks := reconcile.DiffList(c.Current.HealthChecks, c.Desired.HealthChecks)
	var s steps
	changeChecks := func(method string, refs []Ref) {
		s.addIf(len(refs) > 0, func() error { return c.call(ctx, method, doc{"healthChecks": c.wrapEach("healthCheck", refs)}) })
	}
	s.addIf(true, func() error { return c.callForMembers(ctx, "addInstance", members.Added) })
	changeChecks("removeHealthCheck", checks.Removed) // there is room for only one
	changeChecks("addHealthCheck", checks.Added)
	s.addIf(c.Changed("backupPool", "failoverRatio"), func() error {
		if c.Desired.BackupPool == "" {
			return c.call(ctx, "setBackup", doc{})
		}
		ratio := strconv.FormatFloat(valueOf(c.Desired.FailoverRatio), 'f', -1, 64)
		return c.callWith(ctx, "setBackup", url.Values{"failoverRatio": {ratio}}, doc{"target": c.Desired.BackupPool.url(c.project)})
	})
	s.addIf(true, func() error { return c.callForMembers(ctx, "removeInstance", members.Removed) })
	return s.run()
}
