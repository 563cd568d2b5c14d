package gce

import (
	"context"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// Network is a VPC network.
type Network struct {
	_           [0]func()
	Name        string `json:"name,omitempty" trueup:"key"`
	Description string `json:"description,omitempty" trueup:"immutable"`
	// AutoCreateSubnetworks has Google make a subnetwork in every region. A new
	// network has it off unless it is set. It can be turned off, but not on, in place.
	AutoCreateSubnetworks *bool          `json:"autoCreateSubnetworks,omitempty" trueup:"conditional" gce:"setter"`
	RoutingConfig         *RoutingConfig `json:"routingConfig,omitempty"`
	// MTU can change only while the network's VMs are stopped.
	MTU                                   int              `json:"mtu,omitempty" gce:"range=1300-8896,default=1460"`
	NetworkFirewallPolicyEnforcementOrder EnforcementOrder `json:"networkFirewallPolicyEnforcementOrder,omitempty"`
	EnableULAInternalIPv6                 *bool            `json:"enableUlaInternalIpv6,omitempty"`

	Subnetworks []Ref  `json:"subnetworks,omitempty" trueup:"readonly" gce:"to=subnetworks"`
	GatewayIPv4 string `json:"gatewayIPv4,omitempty" trueup:"readonly"`
}

// RoutingConfig says how far a network's Cloud Routers advertise.
type RoutingConfig struct {
	_           [0]func()
	RoutingMode RoutingMode `json:"routingMode,omitempty"`
}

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
			Fill: func(s *resource.Sighting, n *Network) { s.BuiltIn = s.Mark == "" && n.Name == defaultNetwork },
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
