package gce_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

func startDevice(kinds []gce.Kind) (reconciletest.Device, error) {
	sim, err := gcetest.Start(gcetest.Options{CheckAllReferences: kinds != nil})
	if err != nil {
		return reconciletest.Device{}, err
	}
	return deviceOf(sim, kinds), nil
}

func deviceOf(sim *gcetest.Server, kinds []gce.Kind) reconciletest.Device {
	byHand := func(method, path, body string) error {
		if status, reply := sim.Do(method, path, body); status != http.StatusOK {
			return fmt.Errorf("%s %s: %s", method, path, reply)
		}
		return nil
	}
	return reconciletest.Device{
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			config := sim.Config()
			config.Kinds = kinds
			config.Transport.HTTPClient, config.Transport.Logger = wire.HTTPClient(), wire.Logger()
			return newClient(config)
		},
		Snapshot: sim.Snapshot,
		Writes:   func() int { return len(sim.Writes()) },
		Shuffle:  sim.ShuffleReplies,
		Settle:   sim.Settle,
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
	}
}

func (c change) checkContract(t *testing.T, faults reconciletest.Faults, partial bool, kinds ...gce.Kind) {
	require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start:   func() (reconciletest.Device, error) { return startDevice(kinds) },
		Faults:  faults,
		Secrets: []string{"test-access-token"},
		Follows: c.follows,
		Scenarios: []reconciletest.Scenario{{Name: c.name, Steps: []reconciletest.Step{
			{Desired: c.before(), Partial: partial},
			{Desired: c.after(), Partial: partial, Allow: c.needs, Replaces: c.replaces},
		}}},
	}))
}

// exhaustive widens the tests to every change under every behaviour and fault,
// which takes minutes.
func exhaustive() bool {
	return os.Getenv("TRUEUP_LONG") == "1" || os.Getenv("TRUEUP_EVERY_REQUEST") == "1"
}

func TestEveryKindKeepsThePromises(t *testing.T) {
	skipIfShort(t)
	checked, changes := map[string]bool{}, allChanges()
	sample := rand.New(rand.NewPCG(1, 0)).Perm(len(changes))[:6]
	for i, c := range changes {
		faults, kind := reconciletest.EveryWrite, c.to.ObjectID().Kind
		if !exhaustive() && !slices.Contains(sample, i) {
			if faults = reconciletest.NoFaults; checked[kind] {
				continue
			}
		}
		checked[kind] = true
		t.Run(c.name, func(t *testing.T) { c.checkContract(t, faults, true) })
	}
	require.Len(t, checked, len(gce.Schema().Kinds()))
}

func TestAChangeKeepsThePromisesUnderFaults(t *testing.T) {
	backendChanges()[0].checkContract(t, reconciletest.EveryWrite, false)
}

func TestAStandInSurvivesACutAtEveryRequest(t *testing.T) {
	skipIfShort(t)
	for _, c := range allChanges() {
		if c.name == "certificate has a stand-in" || exhaustive() && strings.HasSuffix(c.name, "has a stand-in") {
			t.Run(c.name, func(t *testing.T) { c.checkContract(t, reconciletest.EveryRequest, false) })
		}
	}
}

// checkContract plays contract on a project that has every kind.
func checkContract(t *testing.T, contract reconciletest.Contract) {
	t.Helper()
	contract.Start = func() (reconciletest.Device, error) { return startDevice(all.Kinds()) }
	assert.NoError(t, reconciletest.TestTarget(t.Context(), contract))
}
