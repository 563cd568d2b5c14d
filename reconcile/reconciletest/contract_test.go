package reconciletest_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

const password = "correct-horse-battery"

func lifeOfAQueue() reconciletest.Scenario {
	mail := Queue{Name: "mail", Engine: "disk", Size: 1, Retries: 3, Topics: []string{"in", "out"}, Password: password}
	grown := Queue{Name: "mail", Engine: "disk", Region: "north", Size: 2, Topics: []string{"in", "bounce"}}
	jobs := Queue{Name: "jobs", Engine: "disk"}
	return reconciletest.Scenario{Name: "life of a queue", Steps: []reconciletest.Step{
		{Desired: []reconcile.Object{mail, jobs}},
		{Desired: []reconcile.Object{grown, jobs}},
		{
			Desired: []reconcile.Object{grown, Queue{Name: "jobs", Engine: "memory"}},
			Allow:   reconcile.Downtime, Replaces: []reconcile.ID{jobs.ObjectID()},
		},
	}}
}

func check(t *testing.T, f flaw, scenarios ...reconciletest.Scenario) error {
	t.Helper()
	return reconciletest.TestTarget(t.Context(), reconciletest.Contract{Start: startBroker(f), Scenarios: scenarios})
}

func firstViolation(t *testing.T, err error) *reconciletest.Violation {
	t.Helper()
	violation, ok := errors.AsType[*reconciletest.Violation](err)
	require.True(t, ok, "want a violation, got %v", err)
	return violation
}

func TestSoundVendorPasses(t *testing.T) {
	shared, handMade := Queue{Name: "shared", Size: 1}, Queue{Name: "old", Size: 4}
	require.NoError(t, check(t, flawless, lifeOfAQueue(),
		reconciletest.Scenario{Name: "two owners", Steps: []reconciletest.Step{
			{Owner: "blue", Desired: []reconcile.Object{shared, Queue{Name: "blue"}}},
			{Owner: "green", Desired: []reconcile.Object{&shared}},
			{Owner: "blue", Partial: true, Desired: []reconcile.Object{reconcile.Absent(shared)}},
		}},
		reconciletest.Scenario{Name: "wrappers", Leaves: []string{"old", "kept"}, Steps: []reconciletest.Step{{
			Before: func(ctx context.Context, target reconcile.Target) error {
				_, err := reconcile.NewCollection[Queue](target).Create(ctx, handMade)
				return err
			},
			Desired: []reconcile.Object{handMade, reconcile.Retain(Queue{Name: "kept", Size: 1})},
		}, {
			Desired: []reconcile.Object{reconcile.Resend(reconcile.Ignore(Queue{Name: "kept", Size: 9, Password: password}, "size"), "password")},
		}}},
	))
}

func TestFaultyKindsFail(t *testing.T) {
	for name, c := range map[string]struct {
		flaw    flaw
		promise reconciletest.Promise
		step    int
		says    string
	}{
		"reading writes":             {listWrites, reconciletest.Converges, 1, "planning sent 1 writes"},
		"an update drops a field":    {updateForgetsSize, reconciletest.Converges, 2, "size"},
		"the mark is a second call":  {marksAfterCreate, reconciletest.Resumes, 1, "(create jobs)"},
		"a create is sent twice":     {repeatsCreate, reconciletest.Resumes, 1, "without the reply to request 2 (create jobs)"},
		"a failed list is empty":     {listSwallowsErrors, reconciletest.Resumes, 2, "planning cut after request 1 (list)"},
		"a delete leaves an orphan":  {deleteLeavesStorage, reconciletest.Resumes, 4, "extra mail-storage"},
		"a set's order matters":      {firstTopicDecides, reconciletest.IgnoresOrder, 1, "another order"},
		"an update is a blind put":   {updateResetsUnmodelled, reconciletest.SparesOthers, 2, `lost "teal"`},
		"an update resets a setting": {updateResetsUnmanaged, reconciletest.SparesOthers, 2, "retries is not managed"},
		"a delete takes a neighbour": {deletesByPrefix, reconciletest.SparesOthers, 4, "missing mail-archive"},
		"a fixed field is mutable":   {regionIsFixed, reconciletest.UpdatesInPlace, 2, "region cannot be changed"},
		"a note quotes a secret":     {noteShowsPassword, reconciletest.KeepsSecrets, 1, "a plan shows password of queue mail"},
		"the log has it, in base 64": {logShowsPassword, reconciletest.KeepsSecrets, 1, "the wire log"},
	} {
		t.Run(name, func(t *testing.T) {
			err := check(t, c.flaw, lifeOfAQueue())
			violation := firstViolation(t, err)
			assert.Equal(t, c.promise, violation.Promise, "%v", err)
			assert.Equal(t, c.step, violation.Step, "%v", err)
			assert.ErrorContains(t, violation, `scenario "life of a queue"`)
			assert.ErrorContains(t, violation, c.says)
			assert.NotContains(t, err.Error(), password)
			t.Log(violation)
		})
	}
}

func TestAViolationSaysWhereAndWhy(t *testing.T) {
	firstLine, _, _ := strings.Cut(check(t, repeatsCreate, lifeOfAQueue()).Error(), "\n")
	assert.Equal(t, `promise 2 (a rerun reaches the same end), scenario "life of a queue", step 1, apply without the reply to request 2 (create jobs): the run reported success, but the device is not as the undisturbed run left it:`, firstLine)
}

func TestReplacesMustBeAsListed(t *testing.T) {
	needless, missing := lifeOfAQueue(), lifeOfAQueue()
	needless.Steps[2].Replaces = nil
	missing.Steps[1].Replaces = []reconcile.ID{{Kind: "queue", Key: "mail"}}
	for says, scenario := range map[string]reconciletest.Scenario{"queue jobs would be replaced": needless, "should be replaced": missing} {
		violation := firstViolation(t, check(t, flawless, scenario))
		assert.Equal(t, reconciletest.UpdatesInPlace, violation.Promise)
		assert.ErrorContains(t, violation, says)
	}
}

func TestFollowsExcusesAField(t *testing.T) {
	assert.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Start: startBroker(updateResetsUnmanaged), Scenarios: []reconciletest.Scenario{lifeOfAQueue()}, Follows: []string{"queue.retries"},
	}))
}

func TestTheEnvironmentRaisesFaults(t *testing.T) {
	contract := reconciletest.Contract{
		Start: startBroker(repeatsCreate), Scenarios: []reconciletest.Scenario{lifeOfAQueue()}, Faults: reconciletest.NoFaults,
	}
	t.Setenv("TRUEUP_EVERY_REQUEST", "")
	require.NoError(t, reconciletest.TestTarget(t.Context(), contract))
	t.Setenv("TRUEUP_EVERY_REQUEST", "1")
	assert.Equal(t, reconciletest.Resumes, firstViolation(t, reconciletest.TestTarget(t.Context(), contract)).Promise)
}

type Lamp struct {
	Name  string `json:"name" trueup:"key"`
	Bulbs []Bulb `json:"bulbs"`
}

type Bulb struct {
	Watts int `json:"watts"`
}

func (l Lamp) ObjectID() reconcile.ID { return reconcile.ID{Kind: "lamp", Key: l.Name} }

func TestComparableStructsAreNoFault(t *testing.T) {
	lamps := reconcile.NewKind(reconcile.KindSpec[Lamp]{
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[Lamp], error) { return nil, nil },
	})
	err := reconciletest.TestTarget(t.Context(), reconciletest.Contract{
		Scenarios: []reconciletest.Scenario{lifeOfAQueue()},
		Start: func() (reconciletest.Device, error) {
			return reconciletest.Device{
				Snapshot: func() map[string]string { return nil },
				Connect: func(*reconciletest.Wire) (reconcile.Target, error) {
					return reconcile.NewDriver(reconcile.DriverSpec{Name: "lights", Kinds: []reconcile.Kind{lamps}}), nil
				},
			}, nil
		},
	})
	assert.ErrorContains(t, err, "is not a kind of lights", "the scenario is played")
	assert.NotContains(t, err.Error(), "comparable")
}

func TestAnIncompleteContractIsRefused(t *testing.T) {
	scenarios := []reconciletest.Scenario{lifeOfAQueue()}
	for says, contract := range map[string]reconciletest.Contract{
		"needs Start and a scenario": {Start: startBroker(flawless)},
		"needs a name and a step":    {Start: startBroker(flawless), Scenarios: []reconciletest.Scenario{{Name: "empty"}}},
		"needs Connect and Snapshot": {Scenarios: scenarios, Start: func() (reconciletest.Device, error) { return reconciletest.Device{}, nil }},
		"starting the device: busy":  {Scenarios: scenarios, Start: func() (reconciletest.Device, error) { return reconciletest.Device{}, errors.New("busy") }},
	} {
		assert.ErrorContains(t, reconciletest.TestTarget(t.Context(), contract), says)
	}
}
