package bigip

import (
	"context"
	"fmt"
	"time"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

const pools = "ltm/pool"

// Pool is a set of members that share a virtual's traffic.
type Pool struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description       *string           `json:"description,omitempty" default:""`
	LoadBalancingMode LoadBalancingMode `json:"loadBalancingMode,omitempty" default:"round-robin"`
	Members           []Member          `json:"members,omitempty" trueup:"shared" f5:"sub"`
	// Monitors check every member that has none of its own.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"monitors,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors *int  `json:"minMonitors,omitempty" f5:"quorum" default:"0"`
	AllowNAT    *bool `json:"allowNat,omitempty" f5:"yes" default:"true"`
	AllowSNAT   *bool `json:"allowSnat,omitempty" f5:"yes" default:"true"`
	// MinActiveMembers is how many members a priority group needs before the next
	// one is used too; 0 turns priority groups off.
	MinActiveMembers *int `json:"minActiveMembers,omitempty" default:"0"`
	ReselectTries    *int `json:"reselectTries,omitempty" default:"0"`
	// SlowRampTime is how long a member that has come up takes to get its full share.
	SlowRampTime      *time.Duration    `json:"slowRampTime,omitempty" default:"10s"`
	ServiceDownAction ServiceDownAction `json:"serviceDownAction,omitempty" default:"none"`
	// MinUpMembers is the count below which MinUpMembersAction is taken, if
	// MinUpMembersChecking is on.
	MinUpMembers           *int               `json:"minUpMembers,omitempty" default:"0"`
	MinUpMembersAction     MinUpMembersAction `json:"minUpMembersAction,omitempty" default:"failover"`
	MinUpMembersChecking   *bool              `json:"minUpMembersChecking,omitempty" default:"false"`
	QueueOnConnectionLimit *bool              `json:"queueOnConnectionLimit,omitempty" default:"false"`
	QueueDepthLimit        *int               `json:"queueDepthLimit,omitempty" default:"0"`
	QueueTimeLimit         *time.Duration     `json:"queueTimeLimit,omitempty" f5:"ms" default:"0s"`
	Metadata               Metadata           `json:"metadata,omitempty" trueup:"merged" default:""`
	IgnorePersistedWeight  *bool              `json:"ignorePersistedWeight,omitempty" default:"false"`
	// The type and quality of service are numbers, "pass-through" or "mimic".
	IPTOSToClient   *string `json:"ipTosToClient,omitempty" default:"pass-through"`
	IPTOSToServer   *string `json:"ipTosToServer,omitempty" default:"pass-through"`
	LinkQOSToClient *string `json:"linkQosToClient,omitempty" default:"pass-through"`
	LinkQOSToServer *string `json:"linkQosToServer,omitempty" default:"pass-through"`
	// Profiles are the full paths of encapsulation profiles.
	Profiles              []string `json:"profiles,omitzero" trueup:"optional" default:""`
	GatewayFailsafeDevice *string  `json:"gatewayFailsafeDevice,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (p Pool) ObjectID() reconcile.ID {
	return ObjectID(kindPool, p.Partition, p.SubPath, p.Name)
}

// Member is a node and a port in a pool.
type Member struct {
	_ [0]func()

	// Node must be listed or exist. The device would make a missing one by itself and
	// never remove it, so that is an error.
	Node string `json:"node,omitempty" trueup:"key,required,ref=node" f5:"host,to=node"`
	// Port 0 means any.
	Port int `json:"port,omitempty" trueup:"key" f5:"port"`

	FQDN        MemberFQDN `json:"fqdn,omitzero"`
	Description *string    `json:"description,omitempty" default:""`
	// Monitors replace the pool's for this member; "none" means no checks.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"monitors=default,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors     *int `json:"minMonitors,omitempty" f5:"quorum" default:"0"`
	Ratio           int  `json:"ratio,omitempty" default:"1"`
	DynamicRatio    int  `json:"dynamicRatio,omitempty" default:"1"`
	PriorityGroup   *int `json:"priorityGroup,omitempty" default:"0"`
	ConnectionLimit *int `json:"connectionLimit,omitempty" default:"0"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit *int `json:"rateLimit,omitempty" f5:"zero=disabled" default:"0"`
	// Logging logs the monitors' work.
	Logging *bool `json:"logging,omitempty" default:"false"`
	// InheritProfile takes the pool's encapsulation profile.
	InheritProfile *bool    `json:"inheritProfile,omitempty" default:"true"`
	State          State    `json:"state,omitempty" f5:"state" default:"enabled"`
	Metadata       Metadata `json:"metadata,omitempty" trueup:"merged" default:""`

	// Address is the node's, unless that is an FQDN node.
	Address string `json:"address,omitempty" trueup:"readonly"`
	Health  Health `json:"health,omitempty" trueup:"readonly" f5:"health"`
}

// MemberFQDN is for a member on an FQDN node.
type MemberFQDN struct {
	_ [0]func()

	// Autopopulate uses every address of the host name. It is off unless given,
	// whatever the node says.
	Autopopulate *bool `json:"autopopulate,omitempty" trueup:"immutable" default:"false"`
}

func poolResource(s *resource.Store) *resource.Resource {
	return &resource.Resource{
		Object: Pool{}, Collection: pools,
		Spec: resource.Spec{
			Serving: resource.Ask(Pool.serving), Stats: statsOf(s, pools),
			Pool: &reconcile.Pool[resource.Object]{Field: "members", Drain: drainMember, Health: true, Connections: true, ByMember: true},
		},
		Read: func(_ context.Context, _ api.Reader, _ api.Props, found *resource.Found) error {
			members := found.Object.(Pool).Members
			for i, m := range members {
				if m.Address == "any6" { // the placeholder of an FQDN node
					members[i].Address = ""
				}
				if !codec.ValueOf(m.FQDN.Autopopulate) { // a static node takes no fqdn block
					members[i].FQDN = MemberFQDN{}
				}
			}
			return nil
		},
		Write: func(ctx context.Context, pool resource.Object, body resource.Body) error {
			return checkNodes(ctx, s.Reader(nil), pool.(Pool).Members, body.Native.Subcollection("members"))
		},
	}
}

// checkNodes keeps the device from making a node by itself, as it does for a new
// member that is named after an address.
func checkNodes(ctx context.Context, from api.Reader, members []Member, existing []api.Props) error {
	known := map[string]bool{}
	for _, raw := range existing {
		at, _ := address.ParseEndpoint(raw.FullPath())
		known[at.Host] = true
	}
	for _, m := range members {
		if _, isAddress := address.Parse(api.BaseName(m.Node)); !isAddress || known[m.Node] {
			continue
		}
		if _, err := from.Get(ctx, nodes, m.Node, "$select=name"); err != nil {
			return fmt.Errorf("the node of member %s: %w", address.Endpoint{Host: m.Node, Port: m.Port}, err)
		}
		known[m.Node] = true
	}
	return nil
}
