package gce

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// InstanceGroup is an unmanaged group of VMs in one zone. A managed group can be
// referred to, and is never written.
type InstanceGroup struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Zone        string `json:"zone,omitempty" trueup:"key,required" gce:"output"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// Network is that of the first member unless it is given.
	Network    Ref         `json:"network,omitempty" trueup:"immutable,ref=network"`
	Instances  []Ref       `json:"instances,omitempty" trueup:"ref=instance" gce:"-"`
	NamedPorts []NamedPort `json:"namedPorts,omitempty"`

	Size       int `json:"size,omitempty" trueup:"readonly"`
	Subnetwork Ref `json:"subnetwork,omitempty" trueup:"readonly" gce:"to=subnetworks"`
}

// NamedPort is what a backend service's PortName stands for. One name can have
// several ports.
type NamedPort struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"key,required"`
	Port int    `json:"port,omitempty" trueup:"key,required" gce:"within=1:65535"`
}

// ObjectID implements [reconcile.Object].
func (g InstanceGroup) ObjectID() reconcile.ID { return instanceGroups.id(g.Zone, g.Name) }

func instanceGroupKind(a *api) reconcile.Kind {
	return resource[InstanceGroup]{
		collection: instanceGroups,
		markIn:     inFixedDescription,
		inspect:    inspectInstanceGroup,
		insert: func(ctx context.Context, h *handle, g InstanceGroup, body doc) error {
			if err := h.insert(ctx, body); err != nil {
				return err
			}
			return h.callForMembers(ctx, "addInstances", g.Instances)
		},
		update:   updateInstanceGroup,
		KindSpec: reconcile.KindSpec[InstanceGroup]{Validate: validateInstanceGroup},
	}.kind(a)
}

func inspectInstanceGroup(ctx context.Context, s sighting[InstanceGroup]) error {
	// Nothing but this text tells a managed group.
	s.BuiltIn = s.Mark == "" && strings.HasPrefix(s.Object.Description, "This instance group is controlled by")
	if s.Object.Size == 0 {
		return nil
	}
	request := rest.Request{Method: http.MethodPost, Path: s.link.path() + "/listInstances", Body: doc{"instanceState": "ALL"}, Safety: rest.ReadOnly}
	err := eachPage(ctx, s.api, request, url.Values{}, func(members []struct{ Instance Ref }) error {
		for _, member := range members {
			s.Object.Instances = append(s.Object.Instances, member.Instance)
		}
		return nil
	})
	if isNotFound(err) && len(s.Object.Instances) == 0 {
		return nil // it has been emptied since
	}
	return err
}

func validateInstanceGroup(g InstanceGroup) error {
	var f faults
	for _, port := range g.NamedPorts {
		f.checkNames("namedPorts.name", port.Name)
	}
	zone := linkTo(g).scope
	for _, member := range g.Instances {
		scope := member.link().scope
		f.addIf(scope != "" && scope != zone, "instances", "%q must be in the group's zone", member)
	}
	return f.err()
}

func updateInstanceGroup(ctx context.Context, c *change[InstanceGroup]) error {
	members := reconcile.DiffList(c.Current.Instances, c.Desired.Instances)
	var s steps
	s.addIf(c.Changed("namedPorts"), func() error {
		body := pick(c.reply, "fingerprint")
		body["namedPorts"] = docsAt(c.wanted(), "namedPorts")
		return c.call(ctx, "setNamedPorts", body)
	})
	s.addIf(true, func() error { return c.callForMembers(ctx, "addInstances", members.Added) })
	s.addIf(true, func() error { return c.callForMembers(ctx, "removeInstances", members.Removed) })
	return s.run()
}
