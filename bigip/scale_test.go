package bigip_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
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

func TestPartialRunAmongTenThousandListsNoneOfThem(t *testing.T) {
	l := newLab(t)
	members := make([]string, 10_000)
	for i := range members {
		members[i] = fmt.Sprintf(`"10.0.%d.%d:80"`, i/250, i%250+1)
	}
	l.byHand("POST", "ltm/pool", `{"name":"big","members":[`+strings.Join(members, ",")+`]}`)
	l.byHand("POST", "ltm/virtual-address", `{"name":"front","address":"198.51.100.2","autoDelete":"false"}`)
	l.Partial = true
	lists := func(object reconcile.Object) (listed []string) {
		l.sim.ClearRequests()
		result, err := l.Sync(t.Context(), objects{object})
		require.NoError(t, err)
		require.Len(t, result.Done(), 1)
		for _, r := range l.sim.Requests() {
			if collection := strings.TrimPrefix(r.Path, "/mgmt/tm/"); r.Method == http.MethodGet && !notAList.MatchString(collection) {
				listed = append(listed, collection)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(listed)))
	}

	others := objects{bigip.Node{Name: "10.0.7.7"}, poolOf("small", "10.0.7.7"), bigip.Virtual{Name: "named", Destination: "front:80"}}
	for _, object := range slices.Concat(others, application(certificate("site.crt"))) {
		listed := slices.DeleteFunc(lists(object), func(collection string) bool { return collection == "ltm/data-group/internal" && needsLedger(object) })
		assert.Empty(t, listed, object.ObjectID())
	}
	assert.Empty(t, lists(reconcile.Absent(bigip.Virtual{Name: "named"})))
	assert.Equal(t, []string{"ltm/data-group/internal", "ltm/rule", "ltm/virtual"}, lists(reconcile.Absent(poolOf("small"))), "nothing else says what uses a pool")
}

var notAList = regexp.MustCompile(`~|^(auth/partition|sys/ready|cm/failover-status)`)

func needsLedger(object reconcile.Object) bool {
	kind := object.ObjectID().Kind
	return kind == "certificate" || kind == "profile-client-ssl"
}

func TestLedgerWritesDoNotGrowWithTheCertificates(t *testing.T) {
	l := newLab(t)
	for _, want := range []int{3, 2} {
		var desired objects
		for i := range 12 {
			desired = append(desired, certificate(fmt.Sprint("site", i)))
		}
		writes := slices.DeleteFunc(l.sync(desired...), func(write string) bool { return !strings.Contains(write, "data-group") })
		assert.Len(t, writes, want)
		assert.Len(t, l.contents(), 2*len(desired)+1)
	}
}

// editing changes each request's query on its way.
type editing func(url.Values)

func (edit editing) RoundTrip(r *http.Request) (*http.Response, error) {
	query := r.URL.Query()
	edit(query)
	r = r.Clone(r.Context())
	r.URL.RawQuery = query.Encode()
	return http.DefaultTransport.RoundTrip(r)
}

// crowd adds nodes of another owner.
func crowd(l *lab, count int) {
	for i := range count {
		l.byHand("POST", "ltm/node", fmt.Sprintf(`{"name":"n%d","address":"172.16.0.%d","metadata":[{"name":"trueup","value":"trueup:1:node:/Common/n%[1]d:them"}]}`, i, i+1))
	}
}

func TestFilterThatTheDeviceGetsWrongCostsOnlyTime(t *testing.T) {
	for name, edit := range map[string]func(url.Values){
		"as documented": func(url.Values) {},
		"ignored":       func(query url.Values) { query.Del("$filter"); query.Del("$select") },
		"wrong": func(query url.Values) {
			if strings.Contains(query.Get("$select"), "metadata") || query.Has("$filter") {
				query.Set("$filter", "partition eq Nowhere")
			}
		},
	} {
		l := newLab(t)
		desired := farm(l.sim, 4)
		crowd(l, 100)
		l.byHand("POST", "ltm/pool", `{"name":"theirs","members":["node3-0:80"]}`)
		before := len(l.sim.Snapshot())
		l = l.reconnect(func(c *bigip.Config) { c.Transport.HTTPClient = &http.Client{Transport: editing(edit)} })
		assert.Empty(t, l.plan(desired...).Changes(), name)
		assert.NotEmpty(t, l.plan(append(desired[:44:44], bigip.Node{Name: "clash", Address: "172.16.0.99"})...).Blockers(), name)

		l.sync(desired[:33]...)
		assert.Contains(t, l.sim.Snapshot(), "ltm/node/Common/node3-0", name)
		if name != "wrong" { // which prunes late
			assert.Len(t, l.sim.Snapshot(), before-20, "%s: a pool, its members and nine nodes", name)
		}
	}
}
