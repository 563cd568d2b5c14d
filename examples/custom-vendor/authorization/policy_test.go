package authorization_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/examples/custom-vendor/authorization"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func start() (reconciletest.Device, error) {
	sim := netscalertest.NewServer()
	// The simulator is taught from the vendor's reference, not from the struct.
	err := sim.AddKind(netscalertest.Kind{Name: "authorizationpolicy", Fields: []netscalertest.Field{
		{Name: "rule", Type: netscalertest.Expression, Required: true},
		{Name: "action", Values: []string{"ALLOW", "DENY"}, Required: true},
	}})
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Kinds = []netscaler.Kind{authorization.Kind()}
			config.Transport.HTTPClient, config.Transport.Logger, config.Transport.Retry.Attempts = wire.HTTPClient(), wire.Logger(), 3
			return netscaler.NewClient(config)
		},
		Snapshot: sim.Snapshot, Shuffle: sim.ShuffleReplies, Settle: sim.ExpireLogins, Close: sim.Close,
		Writes: func() int { return len(sim.Writes()) },
	}, err
}

// guarded binds the policies to a virtual server, which is a built-in kind.
func guarded(policies ...authorization.Policy) reconciletest.Step {
	front := netscaler.LBVServer{Name: "shop", ServiceType: "HTTP", AuthorizationPolicies: []netscaler.AuthorizationPolicyBinding{}}
	var step reconciletest.Step
	for i, policy := range policies {
		front.AuthorizationPolicies = append(front.AuthorizationPolicies, netscaler.AuthorizationPolicyBinding{Name: policy.Name, Priority: new(10 * (i + 1))})
		step.Desired = append(step.Desired, policy)
	}
	step.Desired = append(step.Desired, front)
	return step
}

func TestContract(t *testing.T) {
	office := authorization.Policy{Name: "office", Rule: "CLIENT.IP.SRC.IN_SUBNET(192.0.2.0/24)", Action: "allow"}
	rest := authorization.Policy{Name: "rest", Rule: "true", Action: "DENY"}
	admin := authorization.Policy{Name: "rest", Rule: `HTTP.REQ.URL.STARTSWITH("/admin")`, Action: "DENY"}
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start:     start,
		Scenarios: []reconciletest.Scenario{{Name: "policies", Steps: []reconciletest.Step{guarded(rest), guarded(office, admin), guarded()}}},
		Faults:    reconciletest.EveryWrite,
		Secrets:   []string{netscalertest.DefaultPassword},
	}))
}
