package operator

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func get(t require.TestingT, url string) string {
	reply, err := http.Get(url)
	require.NoError(t, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, reply.StatusCode)
	return string(body)
}

func (l lab) awaitMetric(t *testing.T, line string) {
	t.Helper()
	eventually(t, func(collect *assert.CollectT) {
		assert.Contains(collect, get(collect, "http://"+l.metrics+"/metrics"), "\n"+line)
	})
}

func (l lab) testLease(t *testing.T) {
	sim := l.addNetScaler(t, "leased")
	client, err := netscaler.NewClient(sim.Config())
	require.NoError(t, err)
	defer client.Close()
	whileHeld := sync.OnceFunc(func() {
		l.addApplication(t, "leased", "leased", web1)
		l.awaitCondition(t, "leased", ConditionReady, ReasonWaiting, "the lease, which pipeline holds")
		assert.NotContains(t, sim.Snapshot(), "server/web1")
	})
	pipeline := reconcile.Reconciler{Target: client, Owner: "other", Lease: &reconcile.Lease{Holder: "pipeline"}, Progress: func(reconcile.Event) { whileHeld() }}
	_, err = pipeline.Sync(t.Context(), []reconcile.Object{netscaler.Server{Name: "web2", IPAddress: "192.0.2.2"}})
	require.NoError(t, err)
	l.await(t, "leased", ReasonSynced)
	l.remove(t, "leased")

	sim.ClearRequests()
	l.addSecret(t, "unleased", keys{"vendor": "netscaler", "url": sim.URL, "username": sim.Username, "password": sim.Password, "lease": "false"})
	l.addApplication(t, "unleased", "unleased", web1)
	l.await(t, "unleased", ReasonSynced)
	l.remove(t, "unleased")
	assert.False(t, slices.ContainsFunc(sim.Writes(), isLease))
}

func (l lab) testHealth(t *testing.T) {
	sim := l.addNetScaler(t, "adc")
	labels := fmt.Sprintf(`{application="health",device="adc",namespace=%q}`, l.namespace)
	l.addApplication(t, "health", "adc", web1, `{kind: servicegroup, name: shop, servicetype: HTTP, members: ["web1:80"]}`)
	l.awaitCondition(t, "health", ConditionHealthy, ReasonUp, "")
	l.awaitMetric(t, "trueup_application_healthy"+labels+" 1")

	sim.Traffic.SetUnhealthy("192.0.2.1", "no answer")
	app := l.awaitCondition(t, "health", ConditionHealthy, ReasonDown, "servicegroup shop, member web1:80: ")
	assert.True(t, meta.IsStatusConditionTrue(app.Status.Conditions, ConditionReady))
	for _, line := range []string{
		"trueup_application_healthy" + labels + " 0", "trueup_application_ready" + labels + " 1",
		fmt.Sprintf(`trueup_application_members{application="health",device="adc",health="down",namespace=%q} 1`, l.namespace),
		`trueup_runs_total{reason="Synced",vendor="netscaler"}`, `trueup_changes_total{action="create",vendor="netscaler"}`,
		`trueup_run_duration_seconds_count{vendor="netscaler"}`,
	} {
		l.awaitMetric(t, line)
	}
	assert.Equal(t, "okok", get(t, "http://"+l.probes+"/healthz")+get(t, "http://"+l.probes+"/readyz"))

	l.remove(t, "health")
	eventually(t, func(collect *assert.CollectT) {
		assert.NotContains(collect, get(collect, "http://"+l.metrics+"/metrics"), `application="health"`)
	})
}

func TestALeaseThatIsKeptIsRetried(t *testing.T) {
	app, o := new(Application), outcome{err: fmt.Errorf("%w by pipeline", reconcile.ErrLocked)}
	app.report(o)
	assert.Equal(t, ReasonLocked, meta.FindStatusCondition(app.Status.Conditions, ConditionReady).Reason)
	assert.False(t, o.settled())
}

func TestWhatHealthCounts(t *testing.T) {
	now := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	is := func(health reconcile.Health, enabled bool, owners ...string) reconcile.Condition {
		return reconcile.Condition{Health: health, Enabled: enabled, Owners: owners}
	}
	pool := func(owner string, members ...reconcile.Condition) reconcile.Status {
		status := reconcile.Status{Kind: "pool", Key: "p", Condition: is("", true, owner)}
		for _, member := range members {
			status.Members = append(status.Members, reconcile.MemberStatus{Member: "m", Condition: member})
		}
		return status
	}
	const up, down = reconcile.HealthUp, reconcile.HealthDown
	for name, c := range map[string]struct {
		object reconcile.Status
		reason string
	}{
		"no monitor":             {pool("us", is("", true)), ReasonNotMonitored},
		"a first check":          {pool("us", is(up, true), is(reconcile.HealthPending, true)), ReasonPending},
		"a disabled member":      {pool("us", is(up, true), is(down, false)), ReasonUp},
		"a contributor's member": {pool("us", is(up, true), is(down, true, "them")), ReasonUp},
		"the owner's member":     {pool("them", is(down, true), is(up, true, "us")), ReasonUp},
		"our contribution":       {pool("them", is(up, true), is(down, true, "us")), ReasonDown},
		"an old certificate": {
			reconcile.Status{Condition: is("", true, "us"), Certificate: &reconcile.Certificate{NotAfter: now.Add(-time.Hour)}}, ReasonCertificateExpired,
		},
	} {
		_, reason, _ := healthOf([]reconcile.Status{c.object}, "us", now).condition()
		assert.Equal(t, c.reason, reason, name)
	}
}

func (l lab) testRollout(t *testing.T) {
	const member = "servicegroup_servicegroupmember_binding"
	sim := l.addNetScaler(t, "rolling")
	l.addSpec(t, "rolling", `{device: rolling, version: 2, vars: {host: 1, patience: 1h}, objects: [
		{kind: server, name: "web${{ host }}", ipaddress: "192.0.2.${{ host }}"},
		{kind: servicegroup, name: shop, servicetype: HTTP, members: ["web${{ host }}:80"], lifecycle: {rollout: {waitHealthy: "${{ patience }}"}}}]}`)
	app := l.await(t, "rolling", ReasonSynced)
	rollTo := func(host int, patience string) {
		require.NoError(t, l.patch(t, app, fmt.Sprintf(`{"spec": {"vars": {"host": %d, "patience": %q}}}`, host, patience)))
	}
	sim.Traffic.SetUnhealthy("192.0.2.2", "no answer")
	sim.ClearRequests()

	rollTo(2, "1h")
	l.awaitCondition(t, "rolling", ConditionReady, ReasonWaiting, "web2:80")
	rollTo(2, "1ms")
	l.awaitCondition(t, "rolling", ConditionReady, ReasonRolloutStopped, "web2:80")
	assert.False(t, slices.ContainsFunc(sim.Writes(), simulator.Matching("DELETE", member)), "the old member serves on")

	sim.Traffic.SetHealthy("192.0.2.2")
	l.await(t, "rolling", ReasonSynced)
	assert.NotContains(t, sim.Snapshot(), "server/web1")
	drained := slices.IndexFunc(sim.Writes(), simulator.Matching("", "action=disable"))
	require.NotEqual(t, -1, drained)
	assert.Less(t, drained, slices.IndexFunc(sim.Writes(), simulator.Matching("DELETE", member)))
	l.remove(t, "rolling")
}

// The replica has three workers.
func (l lab) testSlowDevice(t *testing.T) {
	slow, answer := l.addNetScaler(t, "slow"), make(chan struct{})
	release := sync.OnceFunc(func() { close(answer) })
	defer release()
	slow.Inject(simulator.Fault{Match: func(simulator.Request) bool { <-answer; return false }})
	var names []string
	for i := range 8 {
		names = append(names, fmt.Sprint("slow", i))
		l.addApplication(t, names[i], "slow", fmt.Sprintf(`{kind: server, name: web%d, ipaddress: 192.0.2.%[1]d}`, i+1))
	}
	l.awaitMetric(t, "trueup_applications_waiting 7")

	l.addNetScaler(t, "quick")
	l.addApplication(t, "quick", "quick", web1)
	l.await(t, "quick", ReasonSynced)
	l.awaitMetric(t, "trueup_applications_waiting 7")

	// One that goes while it waits does not hold up those behind it.
	l.remove(t, "quick", names[4])
	names = slices.Delete(names, 4, 5)
	release()
	for _, name := range names {
		l.await(t, name, ReasonSynced)
	}
	assert.Equal(t, 1, slow.Logins())
	l.remove(t, names...)
}
