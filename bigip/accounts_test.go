package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func marksInDescription(c *bigip.Config) { c.MarksInDescription = true }

func TestRefusedUploadLeavesNothingToCleanUp(t *testing.T) {
	l := newLab(t)
	l.sim.SetRole(bigiptest.Manager)
	_, err := l.Sync(t.Context(), objects{certificate("site.crt")})
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	assert.ErrorContains(t, err, "Administrator role")
	assert.Equal(t, 1, l.posts("login"), "a refusal is no expired token")
	assert.Zero(t, l.posts("unix-rm"))

	other := l.reconnect(func(*bigip.Config) {}).as("other")
	other.sync(bigip.TCPProfile{Name: "t"})
	other.destroy()
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestLeftoverUploadWaitsForAnAccountThatMayRemoveIt(t *testing.T) {
	l := newLab(t)
	cert := certificate("site.crt")
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "unix-rm"), Times: -1})
	_, err := l.Sync(t.Context(), objects{cert})
	require.Error(t, err)
	l.sim.ClearFaults()

	l.sim.SetRole(bigiptest.Manager)
	manager := l.reconnect(func(*bigip.Config) {})
	manager.as("other").sync(bigip.TCPProfile{Name: "t"})
	manager.as("other").destroy()
	_, err = manager.Sync(t.Context(), objects{certificate("site.crt")})
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)

	l.sim.SetRole(bigiptest.Administrator)
	l.reconnect(func(*bigip.Config) {}).destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestManagerKeepsMarksInDescriptions(t *testing.T) {
	l := newLab(t)
	l.sim.SetRole(bigiptest.Manager)
	virtual := bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", Pool: "web", Description: new("the shop")}
	desired := func() objects { return objects{bigip.Node{Name: "192.0.2.1"}, poolOf("web", "192.0.2.1"), virtual} }
	_, err := l.Sync(t.Context(), desired())
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	assert.ErrorContains(t, err, "MarksInDescription")

	manager := l.reconnect(marksInDescription)
	manager.sync(desired()...)
	assert.Equal(t, "the shop [trueup:1:virtual:/Common/v:shop]", l.byHand("GET", "ltm/virtual/v", "")["description"])

	virtual.Description = new("the new shop")
	assert.Len(t, l.sync(desired()...), 1, "a mark stays where it is, whatever the client's setting")
	l.as("second").sync(desired()...)
	l.as("second").destroy()
	manager.as("scripts").sync(bigip.Rule{Name: "r"})
	manager.as("scripts").destroy()
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}
