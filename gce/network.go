package gce

import (
	"cmp"
	"context"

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
	MTU                                   int              `json:"mtu,omitempty" gce:"within=1300:8896"`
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
func (n Network) ObjectID() reconcile.ID { return networks.id("", n.Name) }

const defaultNetwork = "default"

func networkKind(a *api) reconcile.Kind {
	return resource[Network]{
		collection: networks,
		markIn:     inFixedDescription,
		fill:       func(n *Network) { n.MTU = cmp.Or(n.MTU, 1460) },
		inspect: func(_ context.Context, s sighting[Network]) error {
			s.BuiltIn = s.Mark == "" && s.Object.Name == defaultNetwork
			return nil
		},
		insert: func(ctx context.Context, h *handle, _ Network, body doc) error {
			orDefault(body, "autoCreateSubnetworks", false) // leaving it out makes a legacy network
			return h.insert(ctx, body)
		},
		update: func(ctx context.Context, c *change[Network]) error {
			if err := c.patchSingly(ctx, c.edits()); err != nil || !c.Changed("autoCreateSubnetworks") {
				return err
			}
			return c.call(ctx, "switchToCustomMode", nil)
		},
		KindSpec: reconcile.KindSpec[Network]{
			Effect: func(c reconcile.FieldChange[Network]) reconcile.Effect {
				if valueOf(c.New.AutoCreateSubnetworks) {
					return replaceBecause("a network cannot go back to auto mode")
				}
				return reconcile.Effect{}
			},
		},
	}.kind(a)
}
