package gridscale_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestStorageSizeAndType(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		data := disk("data")
		p.sync(data)
		data.Capacity, data.StorageType = 30, gridscale.StorageInsane
		assert.Equal(t, []string{`PATCH storages/data {"capacity":30,"storage_type":"storage_insane"}`}, p.sync(data))

		data.Capacity = 20
		assert.Equal(t, reconcile.DataLoss, needs(p.plan(data)))
		p.Allow = anyRisk
		assert.Equal(t, []string{`PATCH storages/data {"capacity":20}`}, p.sync(data))

		data.StorageType = gridscale.StorageHigh
		assert.Contains(t, p.plan(data).String(), "gridscale cannot lower a storage's type")
		writes, err := p.try(data)
		require.ErrorIs(t, err, reconcile.ErrBlocked)
		assert.Empty(t, writes)
	})
}

func TestSnapshotsAreNeverDeletedBySurprise(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		data := disk("data")
		p.sync(data, gridscale.SnapshotSchedule{Name: "hourly", Storage: "data", RunInterval: time.Hour, KeepSnapshots: 1})
		p.Advance(2 * time.Hour)
		assert.Equal(t, reconcile.DataLoss, needs(p.plan(data)))

		p.Allow = anyRisk
		assert.Contains(t, p.plan(disk("other")).String(), `used by snapshot "hourly"`)
		_, err := p.try(reconcile.Absent(data), disk("other"))
		require.ErrorIs(t, err, reconcile.ErrBlocked)
	})
}

func TestTemplateLookup(t *testing.T) {
	p := likeliest(t)
	twin := gridscaletest.Template{Name: "twin", OSType: "linux", Capacity: 1}
	first, second := p.AddTemplate(twin), p.AddTemplate(twin)
	key := gridscale.SSHKey{Name: "deploy", SSHKey: publicKey}
	keys := []string{"deploy"}
	for want, template := range map[string]gridscale.StorageTemplate{
		first + ", " + second:                        {Name: "twin", SSHKeys: keys},
		`the closest are ["Ubuntu 2`:                 {Name: "ubuntu", SSHKeys: keys},
		`the closest are ["Debian 12"`:               {Name: "Debian 11", SSHKeys: keys},
		"no template has the UUID":                   {UUID: "none", SSHKeys: keys},
		"needs a name or a template_uuid":            {SSHKeys: keys},
		"needs sshkeys or a password":                {Name: "Debian 12"},
		"template.password_type: is required":        {Name: "Debian 12", Password: password},
		"needs 32 GB":                                {Name: "Windows Server 2022", SSHKeys: keys},
		"with public Linux templates only":           {Name: "Windows Server 2022", SSHKeys: keys},
		`refers to sshkey "lost", which is neither `: {Name: "Debian 12", SSHKeys: []string{"lost"}},
	} {
		writes, err := p.try(key, gridscale.Storage{Name: "root", Capacity: 10, Template: &template})
		require.ErrorContains(t, err, want)
		assert.Empty(t, writes)
	}
	// The vendor's name for this one ends in a space.
	p.sync(fromTemplate("a", gridscale.StorageTemplate{Name: "Ubuntu 22.04 LTS (Jammy Jellyfish)"}), fromTemplate("b", gridscale.StorageTemplate{UUID: second}))
}

func TestFailedCreateLeavesNothing(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		p.FailNext(gridscaletest.Failure{Match: simulator.Matching(http.MethodPost), Message: "the cluster is full"})
		_, err := p.try(disk("data"))
		require.ErrorContains(t, err, "the cluster is full")
		assert.Empty(t, p.Snapshot())
		assert.Len(t, p.sync(disk("data")), 1)
	})
}

func TestUnhealthyStatusIsNoted(t *testing.T) {
	p := likeliest(t)
	p.sync(disk("data"))
	assert.Empty(t, p.plan(disk("data")).Notes())
	require.NoError(t, p.SetStatus(p.uuid("storage", "data"), "failed"))
	assert.Contains(t, p.plan(disk("data")).String(), `gridscale reports the status "failed"`)
}

func TestShrinkingUnderARunningServer(t *testing.T) {
	server, small := web(), gridscale.Storage{Name: "data", Capacity: 5}
	server.Storages = storages{{Name: "data"}}
	live, careful := likeliest(t), likeliest(t, disableHotplug)
	for _, p := range []*project{live, careful} {
		p.sync(server, disk("data"))
		p.Allow = anyRisk
	}
	assert.Equal(t, []string{`PATCH storages/data {"capacity":5}`}, live.sync(server, small))
	assert.Contains(t, careful.plan(server, small).String(), "its server must be off")
}
