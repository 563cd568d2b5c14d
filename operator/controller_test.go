package operator

import (
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

const web1 = `{kind: server, name: web1, ipaddress: 192.0.2.1}`

// lab is a cluster with one replica, which takes every namespace.
type lab struct {
	*cluster
	// whole is the test that the replica lasts for.
	whole           *testing.T
	metrics, probes string
}

// startNetScaler gives a device that outlives the subtest, as the replica's login may.
func (l lab) startNetScaler() *netscalertest.Server {
	sim := netscalertest.NewServer()
	l.whole.Cleanup(sim.Close)
	return sim
}

func (l lab) addNetScaler(t *testing.T, name string) *netscalertest.Server {
	sim := l.startNetScaler()
	l.addDevice(t, name, "netscaler", sim.URL, sim.Username, sim.Password)
	return sim
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func isLease(r simulator.Request) bool {
	return leaseName.MatchString(r.Path + r.Body)
}

var leaseName = regexp.MustCompile(`trueup[-_]lease`)

func TestApplications(t *testing.T) {
	c := lab{startCluster(t), t, freeAddress(t), freeAddress(t)}
	trusted := startCluster(t)
	useOwnGoogleIdentity(t)
	replica := startReplica(t, "-resync=300ms", "-workers=3", "-metrics", c.metrics, "-probes", c.probes, "-trust-namespace", trusted.namespace)

	t.Run("what the first release stored still runs", c.testStored)
	t.Run("a save and a sync that a dead leader missed are made up", c.testMissedSync)
	t.Run("every vendor", c.testVendors)
	t.Run("a panic fails only its run", c.testPanics)
	t.Run("manifests of both versions", c.testVersions)
	t.Run("only labelled Secrets of the namespace can be included", c.testInclusions)
	t.Run("a Secret cannot borrow what is the operator's", func(t *testing.T) { c.testBorrowing(t, trusted) })
	t.Run("another runner's lease is waited for", c.testLease)
	t.Run("health is a condition and a metric", c.testHealth)
	t.Run("a rollout waits, and a new spec stops it", c.testRollout)
	t.Run("a slow device holds up no other", c.testSlowDevice)

	t.Run("drift is mended on resync", func(t *testing.T) {
		sim := c.startNetScaler()
		c.createFrom(t, "config/sample.yaml", "http://127.0.0.1:8080", sim.URL, "default", c.namespace)
		c.await(t, "shop", ReasonSynced)
		want := sim.Snapshot()
		sim.ClearRequests()

		status, reply := sim.Do("DELETE", "servicegroup_servicegroupmember_binding/shop?args=servername:web1,port:80", "")
		require.Equal(t, http.StatusOK, status, reply)
		eventually(t, func(collect *assert.CollectT) {
			assert.Equal(collect, want, sim.Snapshot())
			assert.True(collect, sim.Saved())
		})
		assert.Len(t, slices.DeleteFunc(slices.DeleteFunc(sim.Writes(), isLease), simulator.Matching("", "action=save")), 1)

		c.deleteApplication(t, "shop")
		c.awaitGone(t, "shop")
		assert.Empty(t, sim.Snapshot())
		eventually(t, func(collect *assert.CollectT) { assert.Zero(collect, sim.Logins()) })
	})

	t.Run("a blocker is a condition until it is lifted", func(t *testing.T) {
		sim := c.addNetScaler(t, "blocked")
		sim.Do("POST", "server", `{"server":{"name":"web1","ipaddress":"192.0.2.9"}}`)
		c.addApplication(t, "blocked", "blocked", web1)
		app := c.await(t, "blocked", ReasonBlocked)
		assert.True(t, meta.IsStatusConditionTrue(app.Status.Conditions, ConditionBlocked))
		for _, part := range []string{"server web1", "192.0.2.9", "192.0.2.1", "take-over"} {
			assert.Contains(t, app.message(ConditionBlocked), part)
		}
		assert.Empty(t, sim.Writes())

		require.ErrorContains(t, c.patch(t, app, `{"spec":{"device":"other"}}`), "the device cannot change")
		require.NoError(t, c.patch(t, app, `{"spec":{"allow":["take-over"]}}`))
		app = c.await(t, "blocked", ReasonSynced)
		assert.True(t, meta.IsStatusConditionFalse(app.Status.Conditions, ConditionBlocked))
		assert.Contains(t, sim.Snapshot()["server/web1"], "192.0.2.1")
		c.deleteApplication(t, "blocked")
		c.awaitGone(t, "blocked")
	})

	t.Run("the finalizer releases what is shared and waits for what is used", func(t *testing.T) {
		sim := c.addNetScaler(t, "shared")
		c.addApplication(t, "blue", "shared", web1, `{kind: server, name: web2, ipaddress: 192.0.2.2}`)
		blue := c.await(t, "blue", ReasonSynced)
		c.addApplication(t, "green", "shared", web1,
			`{kind: servicegroup, name: green, servicetype: HTTP, members: [{server: web2, port: 80}]}`)
		green := c.await(t, "green", ReasonSynced)

		c.deleteApplication(t, "blue")
		assert.Contains(t, c.await(t, "blue", ReasonInUse).Status.Notes[0], "used by servicegroup green")
		assert.Contains(t, sim.Snapshot()["server/web1"], green.Status.Owner)
		assert.NotContains(t, sim.Snapshot()["server/web1"], blue.Status.Owner)

		c.deleteApplication(t, "green")
		c.awaitGone(t, "green")
		c.awaitGone(t, "blue")
		assert.Empty(t, sim.Snapshot())
	})

	t.Run("a bad object is named and nothing is written", func(t *testing.T) {
		sim := c.addNetScaler(t, "invalid")
		c.addApplication(t, "invalid", "invalid", web1, `{kind: server, name: web2, ipaddr: 192.0.2.2}`,
			`{kind: server, name: web3, ipaddress: 192.0.2.3, comment: {env: `+asOperator+`}}`)
		app := c.await(t, "invalid", ReasonInvalid)
		assert.Regexp(t, `spec.objects\[1\].*ipaddr"`, app.message(ConditionReady))
		assert.Regexp(t, `spec.objects\[2\].*env`, app.message(ConditionReady))
		assert.Empty(t, sim.Writes())
		c.deleteApplication(t, "invalid")
		c.awaitGone(t, "invalid")
	})

	t.Run("a missing or wrong Secret is reported until it is mended", func(t *testing.T) {
		sim := c.startNetScaler()
		c.addApplication(t, "early", "late", web1)
		app := c.await(t, "early", ReasonFailed)
		assert.Contains(t, app.message(ConditionReady), `"late" not found`)
		assert.Empty(t, app.Finalizers)

		c.addDevice(t, "late", "netscaler", sim.URL, sim.Username, "an-old-password")
		eventually(t, func(collect *assert.CollectT) { assert.NotEmpty(collect, sim.Requests()) })
		require.NoError(t, c.patch(t, &corev1.Secret{ObjectMeta: c.named("late")}, `{"stringData":{"password":"`+sim.Password+`"}}`))
		c.await(t, "early", ReasonSynced)
		c.deleteApplication(t, "early")
		c.awaitGone(t, "early")
	})

	t.Run("a shutdown brings back what it has taken down", func(t *testing.T) {
		sim := bigiptest.NewServer()
		defer sim.Close()
		c.addDevice(t, "moving", "bigip", sim.URL, sim.Username, sim.Password)
		c.addApplication(t, "moving", "moving", `{kind: node, name: web1, address: 192.0.2.1}`,
			`{kind: pool, name: shop, members: [{node: web1, port: 80}]}`)
		app := c.await(t, "moving", ReasonSynced)
		want := slices.Sorted(maps.Keys(sim.Snapshot()))

		deleteNode := simulator.Matching("DELETE", "/ltm/node/")
		sim.Inject(simulator.Fault{Match: func(r simulator.Request) bool {
			if deleteNode(r) {
				assert.NoError(t, replica.Process.Signal(syscall.SIGTERM))
			}
			return false
		}})
		sim.SetLatency(20 * time.Millisecond) // the signal arrives well before the next step
		require.NoError(t, c.patch(t, app, `{"spec":{"allow":["downtime"],"objects":[
			{"kind":"node","name":"web1","address":"192.0.2.2"},
			{"kind":"pool","name":"shop","members":[{"node":"web1","port":80}]}]}}`))
		require.NoError(t, replica.Wait())

		assert.Equal(t, want, slices.Sorted(maps.Keys(sim.Snapshot())))
		assert.Contains(t, sim.Snapshot()["ltm/node/Common/web1"], "192.0.2.2")
		assert.True(t, sim.Saved())
		assert.Zero(t, sim.Logins())
	})
}

func TestBadFlagsAreRefused(t *testing.T) {
	for says, flags := range map[string][]string{
		"-cluster is required":      {"-cluster="},
		"variable that was not set": {"-cluster=$(CLUSTER)"},
		"-workers positive":         {"-cluster=a", "-workers=0"},
		"at least 1s":               {"-cluster=a", "-device-lease=1ms"},
	} {
		out, err := replicaCommand(t, flags...).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(out), says)
	}
}
