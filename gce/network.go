package gce

import (
	"context"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// ObjectID implements [reconcile.Object].
func (n Network) ObjectID() reconcile.ID { return networks.ID("", n.Name) }

const defaultNetwork = "default"

func networkKind() resource.Kind {
	return resource.Kind{
		Object: Network{}, Collection: networks, MarkIn: resource.InFixedDescription, Shared: true,
		Rules: resource.Rules[Network]{
			Effect: func(c reconcile.FieldChange[Network]) reconcile.Effect {
				if codec.ValueOf(c.New.AutoCreateSubnetworks) {
					return resource.ReplaceBecause("a network cannot go back to auto mode")
				}
				return reconcile.Effect{}
			},
			Fill: func(s *resource.Fetched, n *Network) { s.BuiltIn = s.Mark == "" && n.Name == defaultNetwork },
			Insert: func(ctx context.Context, c *resource.Change, _ Network, body doc) error {
				api.OrDefault(body, "autoCreateSubnetworks", false) // leaving it out makes a legacy network
				return c.Create(ctx, body)
			},
			Update: func(ctx context.Context, c *resource.Change, _, _ Network) error {
				if err := c.PatchSingly(ctx, c.Edits()); err != nil || !c.Changed("autoCreateSubnetworks") {
					return err
				}
				return c.Call(ctx, "switchToCustomMode", nil)
			},
		}.Erase(),
	}
}
