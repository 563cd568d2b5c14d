package gce_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func contract(behavior gcetest.Behavior, faults reconciletest.Faults, scenario reconciletest.Scenario) reconciletest.Contract {
	return reconciletest.Contract{
		Start:     func() (reconciletest.Device, error) { return startDevice(behavior) },
		Scenarios: []reconciletest.Scenario{scenario},
		Faults:    faults,
		Secrets:   []string{"test-access-token"},
	}
}

func startDevice(behavior gcetest.Behavior) (reconciletest.Device, error) {
	sim, err := gcetest.Start(gcetest.Options{Behavior: behavior})
	if err != nil {
		return reconciletest.Device{}, err
	}
	byHand := func(method, path, body string) error {
		if status, reply := sim.Do(method, path, body); status != http.StatusOK {
			return fmt.Errorf("%s %s: %s", method, path, reply)
		}
		return nil
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Transport.HTTPClient, config.Transport.Logger = wire.HTTPClient(), wire.Logger()
			return newClient(config)
		},
		Snapshot: sim.Snapshot,
		Writes:   func() int { return len(sim.Writes()) },
		Shuffle:  sim.ShuffleReplies,
		Settle:   sim.FinishOperations,
		Close:    sim.Close,
		Foreign: func() error {
			return byHand("POST", "regions/europe-west1/healthChecks", `{"name":"up","type":"TCP","tcpHealthCheck":{}}`)
		},
		Tamper: func(id reconcile.ID) (string, error) {
			if id.Kind != "backendService" {
				return "", nil
			}
			_, reply := sim.Do("GET", id.Key+"?fields=fingerprint", "")
			return "maxRetries", byHand("PATCH", id.Key, strings.Replace(reply, "{", `{"circuitBreakers":{"maxRetries":7},`, 1))
		},
	}, nil
}

func (c change) scenario() reconciletest.Scenario {
	return reconciletest.Scenario{Name: c.name, Steps: []reconciletest.Step{
		{Desired: c.before()},
		{Desired: c.after(), Allow: c.needs, Replaces: c.replaces},
	}}
}

// TestContract cuts every change at every request when TRUEUP_CUT_ALL is set, which
// takes minutes. Otherwise it does so for the stand-in of a certificate.
func TestContract(t *testing.T) {
	for _, c := range allChanges() {
		faults := reconciletest.NoFaults
		if os.Getenv("TRUEUP_CUT_ALL") != "" || c.name == "certificate has a stand-in" {
			faults = reconciletest.EveryRequest
		}
		t.Run(c.name, func(t *testing.T) {
			require.NoError(t, reconciletest.TestTarget(t.Context(), contract(gcetest.Behavior{}, faults, c.scenario())))
		})
	}
}
