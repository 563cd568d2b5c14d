package bigip_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
)

// farm puts owned pools of ten nodes on the device, and gives their declarations.
func farm(sim *bigiptest.Server, pools int) (desired objects) {
	create := func(kind, name, settings string) {
		sim.Do("POST", "/mgmt/tm/ltm/"+kind, fmt.Sprintf(`{"name":%q,%s,"metadata":[{"name":"trueup","value":"trueup:1:%s:/Common/%[1]s:shop"}]}`, name, settings, kind))
	}
	for p := range pools {
		pool := bigip.Pool{Name: fmt.Sprint("pool", p)}
		var members []string
		for n := range 10 {
			node := bigip.Node{Name: fmt.Sprintf("node%d-%d", p, n), Address: fmt.Sprintf("10.%d.%d.%d", p/250, p%250, n+1)}
			create("node", node.Name, fmt.Sprintf(`"address":%q`, node.Address))
			desired, pool.Members = append(desired, node), append(pool.Members, bigip.Member{Node: node.Name, Port: 80})
			members = append(members, `"`+node.Name+`:80"`)
		}
		create("pool", pool.Name, `"members":[`+strings.Join(members, ",")+`]`)
		desired = append(desired, pool)
	}
	return desired
}

func TestRequestsDoNotGrowWithTheDevice(t *testing.T) {
	var counts []int
	for _, pools := range []int{1, 100} {
		l := newLab(t)
		desired := farm(l.sim, pools)
		require.Empty(t, l.plan(desired...).Changes())
		counts = append(counts, len(l.sim.Requests()))

		l.Partial = true
		l.sim.ClearRequests()
		_, err := l.Sync(t.Context(), objects{bigip.Node{Name: "node0-0", Ratio: 2}})
		require.NoError(t, err)
		for _, r := range l.sim.Requests() {
			assert.False(t, strings.Contains(r.Path, "/ltm/") && !strings.Contains(r.Path, "~"), "a partial run lists %s", r)
		}
	}
	t.Log("requests of an empty plan, login included:", counts)
	assert.Equal(t, counts[0], counts[1])
	assert.LessOrEqual(t, counts[1], 30)
}

func BenchmarkEmptyPlanOf1000Nodes(b *testing.B) {
	sim := bigiptest.NewServer()
	defer sim.Close()
	client, err := bigip.NewClient(sim.Config())
	require.NoError(b, err)
	defer client.Close()
	desired := farm(sim, 100)
	for b.Loop() {
		_, err := reconcile.Reconciler{Target: client, Owner: "shop"}.Plan(b.Context(), desired)
		require.NoError(b, err)
	}
}
