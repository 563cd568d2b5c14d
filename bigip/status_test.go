package bigip_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestStatusGivesHealthAndConnections(t *testing.T) {
	l := newBusyLab(t)
	l.sync(append(fleet("old", 1, nil), poolOf("unchecked", "old1"), bigip.Virtual{Name: "web", Destination: "198.51.100.1:80", Pool: "web"}, certificate("site.crt"))...)
	l.sim.Traffic.SetUnhealthy("10.0.1.2", "the disk is full")
	status := func(ids ...reconcile.ID) (byID map[string]reconcile.Status, statsRequests int) {
		l.sim.ClearRequests()
		all, err := l.Status(t.Context(), reconcile.StatusOptions{IDs: ids})
		require.NoError(t, err)
		require.Empty(t, l.sim.Writes())
		byID = map[string]reconcile.Status{}
		for _, s := range all {
			byID[s.Kind+" "+s.Key] = s
		}
		return byID, len(slices.DeleteFunc(l.sim.Requests(), func(r simulator.Request) bool { return !strings.HasSuffix(r.Path, "/stats") }))
	}

	all, requests := status()
	assert.Equal(t, 3, requests, "one each for nodes, pools and virtuals")
	assert.Equal(t, []string{"shop.example.com"}, all["certificate /Common/site.crt"].Certificate.Names)
	assert.Equal(t, reconcile.HealthUnknown, all["pool /Common/unchecked"].Members[0].Health)
	assert.Equal(t, reconcile.HealthUp, all["virtual /Common/web"].Health)
	assert.Equal(t, 30, *all["virtual /Common/web"].Connections)
	web := all["pool /Common/web"]
	require.Len(t, web.Members, 10)
	for _, m := range web.Members {
		if assert.Equal(t, 3, *m.Connections); m.Member == "/Common/old2:80" {
			assert.Equal(t, []any{reconcile.HealthDown, "the disk is full"}, []any{m.Health, m.Reason})
		} else {
			assert.Equal(t, reconcile.HealthUp, m.Health)
		}
	}

	one, _ := status(poolOf("web").ObjectID())
	assert.Equal(t, map[string]reconcile.Status{"pool /Common/web": web}, one)
}
