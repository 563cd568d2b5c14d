package bigip

import (
	"context"
	"errors"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const (
	pools = "ltm/pool"
	// expanded puts members, profiles and policies in the reply.
	expanded = "expandSubcollections=true"
)

// Pool is a set of members that share a virtual's traffic.
type Pool struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description       *string           `json:"description,omitempty"`
	LoadBalancingMode LoadBalancingMode `json:"loadBalancingMode,omitempty"`
	Members           []Member          `json:"members,omitempty" f5:"custom"`
	// Monitors check every member that has none of its own.
	Monitors []string `json:"monitors,omitempty" trueup:"ref=monitor,dangling" f5:"custom,to=monitor"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors *int  `json:"minMonitors,omitempty" f5:"custom"`
	AllowNAT    *bool `json:"allowNat,omitempty" f5:"yes"`
	AllowSNAT   *bool `json:"allowSnat,omitempty" f5:"yes"`
	// MinActiveMembers is how many members a priority group needs before the next
	// one is used too; 0 turns priority groups off.
	MinActiveMembers *int `json:"minActiveMembers,omitempty"`
	ReselectTries    *int `json:"reselectTries,omitempty"`
	// SlowRampTime is how long a member that has come up takes to get its full share.
	SlowRampTime      *time.Duration    `json:"slowRampTime,omitempty"`
	ServiceDownAction ServiceDownAction `json:"serviceDownAction,omitempty"`
	// MinUpMembers is the count below which MinUpMembersAction is taken, if
	// MinUpMembersChecking is on.
	MinUpMembers           *int               `json:"minUpMembers,omitempty"`
	MinUpMembersAction     MinUpMembersAction `json:"minUpMembersAction,omitempty"`
	MinUpMembersChecking   *bool              `json:"minUpMembersChecking,omitempty"`
	QueueOnConnectionLimit *bool              `json:"queueOnConnectionLimit,omitempty"`
	QueueDepthLimit        *int               `json:"queueDepthLimit,omitempty"`
	QueueTimeLimit         *time.Duration     `json:"queueTimeLimit,omitempty" f5:"ms"`
	Metadata               Metadata           `json:"metadata,omitempty" trueup:"merged" f5:"custom"`
}

// ObjectID gives the kind and the full path.
func (p Pool) ObjectID() reconcile.ID {
	return objectID(kindPool, p.Partition, p.SubPath, p.Name)
}

// LoadBalancingMode is how a pool picks a member.
type LoadBalancingMode string

// The values of [LoadBalancingMode].
const (
	RoundRobin                     LoadBalancingMode = "round-robin"
	RatioMember                    LoadBalancingMode = "ratio-member"
	RatioNode                      LoadBalancingMode = "ratio-node"
	RatioSession                   LoadBalancingMode = "ratio-session"
	ObservedMember                 LoadBalancingMode = "observed-member"
	ObservedNode                   LoadBalancingMode = "observed-node"
	PredictiveMember               LoadBalancingMode = "predictive-member"
	PredictiveNode                 LoadBalancingMode = "predictive-node"
	DynamicRatioMember             LoadBalancingMode = "dynamic-ratio-member"
	DynamicRatioNode               LoadBalancingMode = "dynamic-ratio-node"
	LeastConnectionsMember         LoadBalancingMode = "least-connections-member"
	LeastConnectionsNode           LoadBalancingMode = "least-connections-node"
	RatioLeastConnectionsMember    LoadBalancingMode = "ratio-least-connections-member"
	RatioLeastConnectionsNode      LoadBalancingMode = "ratio-least-connections-node"
	WeightedLeastConnectionsMember LoadBalancingMode = "weighted-least-connections-member"
	WeightedLeastConnectionsNode   LoadBalancingMode = "weighted-least-connections-node"
	FastestNode                    LoadBalancingMode = "fastest-node"
	FastestAppResponse             LoadBalancingMode = "fastest-app-response"
	LeastSessions                  LoadBalancingMode = "least-sessions"
)

// Values lists the known values.
func (LoadBalancingMode) Values() []string {
	return words(
		RoundRobin, RatioMember, RatioNode, RatioSession,
		ObservedMember, ObservedNode, PredictiveMember, PredictiveNode,
		DynamicRatioMember, DynamicRatioNode, LeastConnectionsMember, LeastConnectionsNode,
		RatioLeastConnectionsMember, RatioLeastConnectionsNode, WeightedLeastConnectionsMember, WeightedLeastConnectionsNode,
		FastestNode, FastestAppResponse, LeastSessions,
	)
}

// ServiceDownAction is what happens to the connections of a member that goes down.
type ServiceDownAction string

// The values of [ServiceDownAction].
const (
	ServiceDownNone     ServiceDownAction = "none"
	ServiceDownReset    ServiceDownAction = "reset"
	ServiceDownDrop     ServiceDownAction = "drop"
	ServiceDownReselect ServiceDownAction = "reselect"
)

// Values lists the known values.
func (ServiceDownAction) Values() []string {
	return words(ServiceDownNone, ServiceDownReset, ServiceDownDrop, ServiceDownReselect)
}

// MinUpMembersAction is what the device does when too few members are up.
type MinUpMembersAction string

// The values of [MinUpMembersAction].
const (
	MinUpFailover   MinUpMembersAction = "failover"
	MinUpReboot     MinUpMembersAction = "reboot"
	MinUpRestartAll MinUpMembersAction = "restart-all"
)

// Values lists the known values.
func (MinUpMembersAction) Values() []string {
	return words(MinUpFailover, MinUpReboot, MinUpRestartAll)
}

func (d *device) poolKind() reconcile.Kind {
	r, members := newResource[Pool](d, pools, ""), newMemberList(d)
	r.query = expanded
	r.read = func(_ context.Context, _ reader, raw props, found *reconcile.Found[Pool]) (err error) {
		p := &found.Object
		p.Monitors, p.MinMonitors = parseMonitorRule(raw.text("monitor"))
		p.Members, err = members.decode(raw)
		return err
	}
	r.write = func(ctx context.Context, p Pool, draft draft) error {
		draft.putMonitors("", p.Monitors, p.MinMonitors, "")
		if draft.native != nil || len(p.Members) == 0 {
			return nil
		}
		list := make([]props, len(p.Members))
		for i, m := range p.Members {
			list[i] = members.encode(m)
		}
		draft.body["members"] = list
		return members.checkNodes(ctx, p.Members)
	}
	return r.kind(reconcile.KindSpec[Pool]{
		Update: func(ctx context.Context, request reconcile.UpdateRequest[Pool]) error {
			if err := r.update(ctx, request); err != nil {
				return err
			}
			return members.update(ctx, request)
		},
		Validate: func(p Pool) error {
			var errs []error
			for _, m := range p.Members {
				errs = append(errs, m.validate())
			}
			return errors.Join(errs...)
		},
		Resolve: func(_ context.Context, request reconcile.ResolveRequest[Pool]) (Pool, error) {
			p := request.Object
			errs := []error{checkQuorum("minMonitors", p.Monitors, p.MinMonitors)}
			for _, m := range p.Members {
				errs = append(errs, checkQuorum("members.minMonitors", m.Monitors, m.MinMonitors))
			}
			return p, errors.Join(errs...)
		},
	})
}
