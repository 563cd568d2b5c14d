package gridscale_test

import (
	"fmt"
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

func disks(n int) objects {
	all := make(objects, n)
	for i := range all {
		all[i] = disk(fmt.Sprint("d", i))
	}
	return all
}

func TestNoOpPlanOfAThousandStorages(t *testing.T) {
	skipIfShort(t)
	for name, want := range map[string]int{"likeliest": 10, "respelling": 11} {
		t.Run(name, func(t *testing.T) {
			p, desired := newProject(t, gridscaletest.Behaviors()[name]), disks(1000)
			_, err := p.Sync(t.Context(), desired)
			require.NoError(t, err)
			p.ClearRequests()
			assert.Empty(t, p.plan(desired...).Changes())
			assert.Len(t, p.Requests(), want)
		})
	}
}

// The API cannot search by label, where the key is.
func TestPartialRunListsOnlyTheKindsThatItNeeds(t *testing.T) {
	p := likeliest(t)
	p.sync(shop()...)
	p.Partial = true
	p.ClearRequests()
	assert.Empty(t, p.plan(gridscale.IP{Name: "web4", Family: 4}).Changes())
	require.Len(t, p.Requests(), 1)
	assert.Equal(t, "/objects/ips", p.Requests()[0].Path)
}

func TestCreatingStaysInsideTheRateLimit(t *testing.T) {
	p := likeliest(t)
	p.SetRateLimit(gridscaletest.RateLimit{Requests: 210, Window: 500 * time.Millisecond})
	result, err := p.Sync(t.Context(), disks(300))
	require.NoError(t, err)
	assert.Len(t, result.Done(), 300)
	assert.Len(t, p.Snapshot(), 300)
	for _, request := range p.Requests() {
		require.NotEqual(t, http.StatusTooManyRequests, request.Status)
	}
}

func TestRateLimitUsedUpByOthersIsWaitedOut(t *testing.T) {
	p := likeliest(t)
	p.SetRateLimit(gridscaletest.RateLimit{Requests: 1, Window: 100 * time.Millisecond})
	for _, client := range []*gridscale.Client{connect(t, p.Config()), p.client} {
		_, err := client.SSHKeys.List(t.Context())
		require.NoError(t, err)
	}
	assert.LessOrEqual(t, len(p.Requests()), 3, "one refusal says how long to wait")
}

func TestListThatMovesBetweenPagesIsReadAgain(t *testing.T) {
	p := newProject(t, gridscaletest.Behavior{ListCap: 2})
	p.sync(disks(5)...)
	first := "/objects/storages/" + p.uuid("storage", "d0")
	p.Before(simulator.Matching(http.MethodGet, "offset"), func() { p.Do(http.MethodDelete, first, "") })
	all, err := p.client.Storages.List(t.Context())
	require.NoError(t, err)
	var names []string
	for _, storage := range all {
		names = append(names, storage.Name)
	}
	assert.Equal(t, []string{"d1", "d2", "d3", "d4"}, names)
}

func BenchmarkNoOpPlan(b *testing.B) {
	r := reconcile.Reconciler{Target: connect(b, startSimulator(b, gridscaletest.Behavior{}).Config()), Owner: "shop"}
	desired := disks(1000)
	_, err := r.Sync(b.Context(), desired)
	require.NoError(b, err)
	for b.Loop() {
		_, err := r.Plan(b.Context(), desired)
		require.NoError(b, err)
	}
}
