package gce_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestAProjectIsTheSameUnderAnyAddressAndNoOther(t *testing.T) {
	identify := func(p *project, edit func(*gce.Config)) string {
		config := p.Config()
		edit(&config)
		client, err := newClient(config)
		require.NoError(t, err)
		defer client.Close()
		plan, err := reconcile.Reconciler{Target: client, Owner: "shop", NameDevice: true}.Plan(t.Context(), objects{ssh})
		require.NoError(t, err)
		assert.Equal(t, gcetest.DefaultProject, plan.Device().Name)
		return plan.Device().ID
	}
	p, asIs := newProject(t), func(*gce.Config) {}
	assert.Equal(t, identify(p, asIs), identify(p, func(c *gce.Config) { c.Project = p.ProjectNumber }))
	assert.NotEqual(t, identify(p, asIs), identify(newProject(t), asIs))
	assert.Equal(t, "7", identify(newProjectWith(t, gcetest.Options{ID: 7}), asIs))
}

func TestALeaseKeepsOthersOutUntilItEndsByGooglesClock(t *testing.T) {
	clock := simulator.NewClock(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
	p := newProjectWith(t, gcetest.Options{Options: simulator.Options{Clock: clock}})
	p.SetLag(1)
	p.Lease = &reconcile.Lease{Holder: "ann@build-1", Duration: time.Minute}
	p.sync(ssh)
	assert.Len(t, p.Snapshot(), 1, "the record is gone")
	assert.Empty(t, p.sync(ssh), "an empty apply takes none")

	p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodDelete, "trueup-lease-"), Status: http.StatusBadRequest, Times: -1})
	_, _ = p.Sync(t.Context(), objects{ssh, legacyCheck}) // as if it had died holding the lease
	p.ClearFaults()

	other := p.as("blog")
	other.Lease = &reconcile.Lease{Holder: "bob@build-2"}
	_, err := other.Sync(t.Context(), objects{check})
	require.ErrorIs(t, err, reconcile.ErrLocked)
	require.ErrorContains(t, err, "ann@build-1")
	checks, err := p.client.HealthChecks.List(t.Context())
	require.NoError(t, err)
	assert.Empty(t, checks, "a record is no health check")

	clock.Advance(2 * time.Minute)
	other.sync(check)
	for key := range p.Snapshot() {
		assert.False(t, strings.Contains(key, "trueup-"), key)
	}
}

func TestAnExportNamesWhatItCannotExpress(t *testing.T) {
	p := newProject(t)
	p.byHand("POST", "global/backendServices", `{"name":"web","futureSetting":true,"logConfig":{"enable":true,"futureFormat":"x"}}`)
	p.byHand("POST", "global/firewalls", `{"name":"plain","allowed":[{"IPProtocol":"tcp"}]}`)
	p.as("others").sync(vm("vm"), check, frontIP)
	var said []string
	for _, owner := range []string{"shop", "others"} {
		_, err := p.as(owner).Export(t.Context(), reconcile.ExportOptions{Unexpressed: func(note reconcile.Note) { said = append(said, note.Text) }})
		require.NoError(t, err)
		require.Len(t, said, 1, owner)
		assert.Contains(t, said[0], "futureSetting, logConfig.futureFormat")
		said = nil
	}
}
