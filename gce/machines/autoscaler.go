package machines

import (
	"context"
	"net/http"
	"net/url"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func autoscalerKind() gce.Kind {
	k := Autoscaler{}.kind()
	k.Object = resource.Rules[Autoscaler]{
		Validate: validateAutoscaler,
		Controls: func(a Autoscaler) []reconcile.Control {
			if codec.ValueOf(a.AutoscalingPolicy).Mode == "OFF" {
				return nil
			}
			return []reconcile.Control{{ID: reconcile.ID{Kind: InstanceGroupManager{}.ObjectID().Kind, Key: string(a.Target)}, Field: "targetSize"}}
		},
		UniqueKeys: func(a Autoscaler) []string { return []string{"the size of " + string(a.Target)} },
		Update: func(ctx context.Context, c *resource.Change, _, desired Autoscaler) error {
			edits := c.Edits()
			edits["name"] = desired.Name
			// This one kind is patched at its collection.
			return c.Send(ctx, api.Write{Method: http.MethodPatch, Path: c.Link.Scope + "/autoscalers", Query: url.Values{"autoscaler": {desired.Name}}, Body: edits})
		},
	}.Object()
	return k
}

func validateAutoscaler(a Autoscaler) error {
	var f resource.Faults
	scope := api.LinkOf(string(a.Target)).Scope
	f.When(scope != "" && scope != resource.LinkTo(a).Scope, "target", "%q must be in the autoscaler's own zone or region", a.Target)
	if p := codec.ValueOf(a.AutoscalingPolicy); p.MaxNumReplicas != nil {
		f.When(codec.ValueOf(p.MinNumReplicas) > *p.MaxNumReplicas, "autoscalingPolicy.minNumReplicas", "is above maxNumReplicas")
	}
	return f.Err()
}
