package machines

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

func diskKind() gce.Kind {
	k := Disk{}.kind()
	k.Object = resource.Rules[Disk]{
		DeleteRisk: vendorkit.LosesData[Disk],
		Validate: func(d Disk) error {
			var f resource.Faults
			f.When(d.Region != "" && len(d.ReplicaZones) != 2, "replicaZones", "a regional disk needs two")
			return f.Err()
		},
		Effect: func(c reconcile.FieldChange[Disk]) reconcile.Effect {
			if codec.ValueOf(c.New.SizeGB) < codec.ValueOf(c.Old.SizeGB) {
				return resource.ReplaceBecause("a disk cannot shrink")
			}
			return reconcile.Effect{}
		},
		Fill: func(s *resource.Fetched, d *Disk) {
			_, s.UsedBy = s.SortUsers(d.Users)
			s.BuiltIn = s.Mark == "" && slices.ContainsFunc(d.Users, d.isNamedAfter)
		},
		Update: func(ctx context.Context, c *resource.Change, _, _ Disk) error {
			edits := c.Edits()
			return c.Around(ctx, func() error { return c.PatchWith(ctx, url.Values{"paths": slices.Sorted(maps.Keys(edits))}, edits) })
		},
	}.Object()
	return k
}

// isNamedAfter tells a disk that Google has made along with a VM.
func (d Disk) isNamedAfter(vm string) bool {
	rest, ok := strings.CutPrefix(d.Name, api.LastSegment(vm))
	return ok && (rest == "" || rest[0] == '-' && strings.Trim(rest[1:], "0123456789") == "")
}
