package main

import (
	"maps"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

func (c *cluster) patch(t *testing.T, object client.Object, patch string) error {
	return c.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch)))
}

func TestApplications(t *testing.T) {
	c := startCluster(t)
	replica := c.startReplica(t, "-resync=300ms")
	const web1 = `{kind: server, name: web1, ipaddress: 192.0.2.1}`
	// The devices outlive the subtests, as the replica's logins do.
	startNetScaler := func() *netscalertest.Server {
		sim := netscalertest.NewServer()
		t.Cleanup(sim.Close)
		return sim
	}
	addNetScaler := func(t *testing.T, name string) *netscalertest.Server {
		sim := startNetScaler()
		c.addDevice(t, name, "netscaler", sim.URL, sim.Username, sim.Password)
		return sim
	}

	t.Run("drift is mended on resync", func(t *testing.T) {
		sim := startNetScaler()
		c.createFrom(t, "config/sample.yaml", "http://127.0.0.1:8080", sim.URL)
		c.await(t, "shop", reasonSynced)
		want := sim.Snapshot()
		sim.ClearRequests()

		status, reply := sim.Do("DELETE", "servicegroup_servicegroupmember_binding/shop?args=servername:web1,port:80", "")
		require.Equal(t, http.StatusOK, status, reply)
		eventually(t, func(collect *assert.CollectT) {
			assert.Equal(collect, want, sim.Snapshot())
			assert.True(collect, sim.Saved())
		})
		assert.Len(t, slices.DeleteFunc(sim.Writes(), simulator.Matching("", "action=save")), 1)

		c.deleteApplication(t, "shop")
		c.awaitGone(t, "shop")
		assert.Empty(t, sim.Snapshot())
	})

	t.Run("a blocker is a condition until it is lifted", func(t *testing.T) {
		sim := addNetScaler(t, "blocked")
		sim.Do("POST", "server", `{"server":{"name":"web1","ipaddress":"192.0.2.9"}}`)
		c.addApplication(t, "blocked", "blocked", web1)
		app := c.await(t, "blocked", reasonBlocked)
		assert.True(t, meta.IsStatusConditionTrue(app.Status.Conditions, conditionBlocked))
		for _, part := range []string{"server web1", "192.0.2.9", "192.0.2.1", "take-over"} {
			assert.Contains(t, app.message(conditionBlocked), part)
		}
		assert.Empty(t, sim.Writes())

		require.ErrorContains(t, c.patch(t, app, `{"spec":{"device":"other"}}`), "the device cannot change")
		require.NoError(t, c.patch(t, app, `{"spec":{"allow":["take-over"]}}`))
		app = c.await(t, "blocked", reasonSynced)
		assert.True(t, meta.IsStatusConditionFalse(app.Status.Conditions, conditionBlocked))
		assert.Contains(t, sim.Snapshot()["server/web1"], "192.0.2.1")
		c.deleteApplication(t, "blocked")
		c.awaitGone(t, "blocked")
	})

	t.Run("the finalizer releases what is shared and waits for what is used", func(t *testing.T) {
		sim := addNetScaler(t, "shared")
		c.addApplication(t, "blue", "shared", web1, `{kind: server, name: web2, ipaddress: 192.0.2.2}`)
		blue := c.await(t, "blue", reasonSynced)
		c.addApplication(t, "green", "shared", web1,
			`{kind: servicegroup, name: green, servicetype: HTTP, members: [{server: web2, port: 80}]}`)
		green := c.await(t, "green", reasonSynced)

		c.deleteApplication(t, "blue")
		assert.Contains(t, c.await(t, "blue", reasonInUse).Status.Notes[0], "used by servicegroup green")
		assert.Contains(t, sim.Snapshot()["server/web1"], green.Status.Owner)
		assert.NotContains(t, sim.Snapshot()["server/web1"], blue.Status.Owner)

		c.deleteApplication(t, "green")
		c.awaitGone(t, "green")
		c.awaitGone(t, "blue")
		assert.Empty(t, sim.Snapshot())
	})

	t.Run("a bad object is named and nothing is written", func(t *testing.T) {
		sim := addNetScaler(t, "invalid")
		c.addApplication(t, "invalid", "invalid", web1, `{kind: server, name: web2, ipaddr: 192.0.2.2}`,
			`{kind: server, name: web3, ipaddress: 192.0.2.3, comment: {env: `+asOperator+`}}`)
		app := c.await(t, "invalid", reasonInvalid)
		assert.Regexp(t, `spec.objects\[1\].*ipaddr"`, app.message(conditionReady))
		assert.Regexp(t, `spec.objects\[2\].*env`, app.message(conditionReady))
		assert.Empty(t, sim.Writes())
		c.deleteApplication(t, "invalid")
		c.awaitGone(t, "invalid")
	})

	t.Run("a missing or wrong Secret is reported until it is mended", func(t *testing.T) {
		sim := startNetScaler()
		c.addApplication(t, "early", "late", web1)
		app := c.await(t, "early", reasonFailed)
		assert.Contains(t, app.message(conditionReady), `"late" not found`)
		assert.Empty(t, app.Finalizers)

		c.addDevice(t, "late", "netscaler", sim.URL, sim.Username, "an-old-password")
		eventually(t, func(collect *assert.CollectT) { assert.NotEmpty(collect, sim.Requests()) })
		require.NoError(t, c.patch(t, &corev1.Secret{ObjectMeta: named("late")}, `{"stringData":{"password":"`+sim.Password+`"}}`))
		c.await(t, "early", reasonSynced)
		c.deleteApplication(t, "early")
		c.awaitGone(t, "early")
	})

	t.Run("a shutdown brings back what it has taken down", func(t *testing.T) {
		sim := bigiptest.NewServer()
		defer sim.Close()
		c.addDevice(t, "moving", "bigip", sim.URL, sim.Username, sim.Password)
		c.addApplication(t, "moving", "moving", `{kind: node, name: web1, address: 192.0.2.1}`,
			`{kind: pool, name: shop, members: [{node: web1, port: 80}]}`)
		app := c.await(t, "moving", reasonSynced)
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
