package gce

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (g InstanceGroup) ObjectID() reconcile.ID { return instanceGroups.ID(g.Zone, g.Name) }

func instanceGroupKind() resource.Kind {
	return resource.Kind{
		Object: InstanceGroup{}, Collection: instanceGroups, MarkIn: resource.InFixedDescription,
		Rules: resource.Rules[InstanceGroup]{
			Validate: validateInstanceGroup,
			Review:   checkGroupNetworks,
			Inspect:  inspectInstanceGroup,
			Insert: func(ctx context.Context, c *resource.Change, g InstanceGroup, body doc) error {
				if err := c.Create(ctx, body); err != nil {
					return err
				}
				return api.CallForMembers(ctx, c.Handle, "addInstances", g.Instances)
			},
			Update:  updateInstanceGroup,
			Serving: func(g InstanceGroup) reconcile.Serving { return resource.SpreadsOver(g.Instances) },
			Stats:   instanceGroupStats,
			Members: "instances", ByMember: true,
		}.Erase(),
	}
}

func inspectInstanceGroup(ctx context.Context, s *resource.Fetched, g *InstanceGroup) error {
	// Nothing but this text tells a managed group.
	s.BuiltIn = s.Mark == "" && strings.HasPrefix(g.Description, "This instance group is controlled by")
	if s.BuiltIn && s.Has(managers) { // it goes with its manager, and so holds nothing
		g.Network = ""
		return nil
	}
	if g.Size == 0 {
		return nil
	}
	request := rest.Request{Method: http.MethodPost, Path: s.Link.Path() + "/listInstances", Body: doc{"instanceState": "ALL"}, Safety: rest.ReadOnly}
	err := api.EachPage(ctx, s.Client, request, url.Values{}, func(members []struct{ Instance Ref }) error {
		for _, member := range members {
			g.Instances = append(g.Instances, member.Instance)
		}
		return nil
	})
	if api.IsNotFound(err) && len(g.Instances) == 0 {
		return nil // it has been emptied since
	}
	return err
}

func validateInstanceGroup(g InstanceGroup) error {
	var f resource.Faults
	for _, port := range g.NamedPorts {
		f.CheckNames("namedPorts.Name", port.Name)
	}
	zone := resource.LinkTo(g).Scope
	for _, member := range g.Instances {
		scope := member.link().Scope
		f.When(scope != "" && scope != zone, "instances", "%q must be in the group's zone", member)
	}
	return f.Err()
}

func updateInstanceGroup(ctx context.Context, c *resource.Change, current, desired InstanceGroup) error {
	members := reconcile.DiffList(current.Instances, desired.Instances)
	var s vendorkit.Steps
	s.AddIf(c.Changed("namedPorts"), func() error {
		body := api.Pick(c.Reply, "fingerprint")
		body["namedPorts"] = codec.ObjectsAt(c.Wanted(), "namedPorts")
		return c.Call(ctx, "setNamedPorts", body)
	})
	s.Add(func() error { return api.CallForMembers(ctx, c.Handle, "addInstances", members.Added) })
	s.Add(func() error { return api.CallForMembers(ctx, c.Handle, "removeInstances", members.Removed) })
	return s.Run()
}

func instanceGroupStats(ctx context.Context, reader resource.Reader, g InstanceGroup) ([]reconcile.Stats, error) {
	checks, checked, err := reader.GroupChecks(ctx, g.ObjectID().Key)
	if !checked || err != nil {
		return nil, err
	}
	byVM := map[Ref][]resource.Check{}
	for _, check := range checks {
		vm := Ref(reader.Key(check.Instance))
		byVM[vm] = append(byVM[vm], check)
	}
	all := []reconcile.Stats{resource.Overall(checks)}
	for _, vm := range g.Instances {
		all = append(all, resource.Verdict(reconcile.EntryKey(vm), byVM[vm]))
	}
	return all, nil
}
