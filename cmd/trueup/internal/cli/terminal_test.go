package cli

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

// onTerminal returns what print writes to an output that is taken for a terminal.
func onTerminal(t *testing.T, print func(*output)) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	require.NoError(t, err)
	defer file.Close()
	t.Setenv("TERM", "xterm")
	print(outputTo(file, true))
	screen, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	return string(screen)
}

func TestPlanIsColouredUnlessNoColor(t *testing.T) {
	sim := gridscaletest.NewServer()
	defer sim.Close()
	cloud, err := gridscale.NewClient(sim.Config())
	require.NoError(t, err)
	defer cloud.Close()
	plan, err := reconcile.Reconciler{Target: cloud, Owner: "shop"}.Plan(t.Context(), []reconcile.Object{gridscale.Network{Name: "lan"}})
	require.NoError(t, err)
	show := func(o *output) { require.NoError(t, o.printPlan(plan)) }

	t.Setenv("NO_COLOR", "")
	assert.Contains(t, onTerminal(t, show), "\x1b[32;1m+ create network lan\x1b[")
	t.Setenv("NO_COLOR", "1")
	assert.Equal(t, plan.String(), onTerminal(t, show))
}

func TestLiveProgressLeavesOnlyTheEndedSteps(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	step := func(key string) reconcile.Step {
		return reconcile.Step{Action: reconcile.Create, ID: reconcile.ID{Kind: "server", Key: key}}
	}
	screen := onTerminal(t, func(o *output) {
		p := startProgress(o, true)
		p.hear(reconcile.Event{Step: step("a"), Total: 2})
		p.hear(reconcile.Event{Step: step("b"), Total: 2})
		p.hear(reconcile.Event{Step: step("b"), Total: 2, Completed: 1, Ended: true})
		p.hear(reconcile.Event{Step: step("a"), Total: 2, Completed: 2, Ended: true, Err: errors.New("no")})
		p.finish()
	})
	assert.Regexp(t, `\[0/2\] \ds create server a and 1 more\r`, screen)
	assert.Regexp(t, `\x1b\[K\[1/2\] create server b: done\n\[1/2\] \ds create server a\r`, screen)
	assert.Regexp(t, `\x1b\[K\[2/2\] create server a: failed\n[^\n]*\r\x1b\[K$`, screen)
}
