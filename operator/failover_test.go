package operator

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

// simulated is a device of either vendor.
type simulated struct {
	*simulator.Server
	snapshot func() map[string]string
	saved    func() bool
	// objects is the spec of an application, as formats of its name and number.
	objects []string
}

// startDevice gives the device two Secrets, name-0 and name-1.
func (c *cluster) startDevice(t *testing.T, name, vendor string) (device simulated) {
	var username, password string
	if vendor == "bigip" {
		sim := bigiptest.NewServer()
		username, password = sim.Username, sim.Password
		device = simulated{sim.Server, sim.Snapshot, sim.Saved, []string{
			`{kind: node, name: %[1]s-web, address: 192.0.2.%[2]d}`,
			`{kind: pool, name: %[1]s, members: [{node: %[1]s-web, port: 80%[2]d}]}`,
		}}
	} else {
		sim := netscalertest.NewServer()
		username, password = sim.Username, sim.Password
		device = simulated{sim.Server, sim.Snapshot, sim.Saved, []string{
			`{kind: server, name: %[1]s-web, ipaddress: 192.0.2.%[2]d}`,
			`{kind: servicegroup, name: %[1]s, servicetype: HTTP, members: [{server: %[1]s-web, port: 80%[2]d}]}`,
		}}
	}
	t.Cleanup(device.Close)
	device.SetLatency(5 * time.Millisecond) // long enough for overlapping runs to show
	for i := range 2 {
		c.addDevice(t, fmt.Sprint(name, "-", i), vendor, device.URL, username, password)
	}
	return device
}

var applicationName = regexp.MustCompile(`shop\d{3}`)

// writers names the application behind each unbroken series of writes.
func writers(writes []simulator.Request) (names []string) {
	for _, write := range writes {
		if name := applicationName.FindString(write.Path + write.Body); name != "" {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

// objectsOn leaves out the lease, which a dead leader leaves behind.
func objectsOn(device simulated) map[string]string {
	entries := device.snapshot()
	maps.DeleteFunc(entries, func(key, _ string) bool { return leaseName.MatchString(key) })
	return entries
}

func applicationNumber(i int) string { return fmt.Sprintf("shop%03d", i) }

func TestTheOtherReplicaFinishes(t *testing.T) {
	const deviceCount, applicationCount = 10, 50
	c, devices := failOver(t, deviceCount, applicationCount)
	require.NoError(t, c.DeleteAllOf(t.Context(), new(Application), client.InNamespace(c.namespace)))
	for i := range applicationCount {
		c.awaitGone(t, applicationNumber(i))
	}
	for i, device := range devices {
		assert.Empty(t, device.snapshot(), "device %d", i)
	}
}

func TestTheOtherReplicaFinishes500Applications(t *testing.T) {
	if os.Getenv("TRUEUP_LONG") != "1" {
		t.Skip("TRUEUP_LONG=1 runs this")
	}
	failOver(t, 50, 500)
}

func failOver(t *testing.T, deviceCount, applicationCount int) (*cluster, []simulated) {
	c := startCluster(t)
	devices := make([]simulated, deviceCount)
	for i := range devices {
		devices[i] = c.startDevice(t, fmt.Sprint("device", i), []string{"netscaler", "bigip"}[i%2])
	}
	for i := range applicationCount {
		var objects []string
		for _, format := range devices[i%deviceCount].objects {
			objects = append(objects, fmt.Sprintf(format, applicationNumber(i), i/deviceCount+1))
		}
		c.addApplication(t, applicationNumber(i), fmt.Sprint("device", i%deviceCount, "-", i/deviceCount%2), objects...)
	}

	// The leader dies as it binds a member halfway through the first device, with its
	// other runs wherever they happen to be. That request is lost with it.
	finished := applicationCount / deviceCount / 2
	bind := simulator.Matching("", "servicegroup_servicegroupmember_binding")
	victim, killed := make(chan *exec.Cmd, 1), make(chan struct{})
	var binds atomic.Int64
	devices[0].Inject(simulator.Fault{Match: func(r simulator.Request) bool {
		if !r.Write || !bind(r) || binds.Add(1) != int64(finished)+1 {
			return false
		}
		select {
		case leader := <-victim:
			assert.NoError(t, leader.Process.Kill())
			close(killed)
		case <-t.Context().Done():
		}
		return true
	}})

	began := time.Now()
	flags := []string{"-namespace", c.namespace, "-lease=10s", "-device-lease=10s", "-resync=1h"}
	victim <- startReplica(t, flags...)
	eventually(t, func(collect *assert.CollectT) {
		key := client.ObjectKey{Namespace: "trueup-system", Name: c.namespace + "." + Group}
		require.NoError(collect, c.Get(t.Context(), key, new(coordinationv1.Lease)))
	})
	startReplica(t, flags...)
	select {
	case <-killed:
	case <-time.After(patience):
		t.Fatal("the leader never bound that member")
	}
	killedAfter := time.Since(began)
	require.Len(t, objectsOn(devices[0]), 3*finished+2, "the leader should have left a server and an empty group")

	for i := range applicationCount {
		app := c.await(t, applicationNumber(i), ReasonSynced)
		var entries []string
		for key, value := range objectsOn(devices[i%deviceCount]) {
			if strings.Contains(key, app.Name) {
				entries = append(entries, value)
			}
		}
		assert.Len(t, entries, 3, "%s should have a backend, a group and a member", app.Name)
		assert.Equal(t, 2, strings.Count(strings.Join(entries, ""), app.Status.Owner), "%s should own the backend and the group", app.Name)
	}
	t.Logf("the leader was killed after %.1fs, and all %d applications were ready after %.1fs", killedAfter.Seconds(), applicationCount, time.Since(began).Seconds())
	for i, device := range devices {
		for _, write := range slices.DeleteFunc(device.Writes(), isLease) {
			assert.NotEqual(t, http.MethodDelete, write.Method, "device %d: %s", i, write)
		}
		assert.Len(t, objectsOn(device), 3*applicationCount/deviceCount, "device %d", i)
		assert.True(t, device.saved(), "device %d", i)
		assert.LessOrEqual(t, len(writers(device.Writes())), applicationCount/deviceCount+1,
			"device %d: each application should have one turn, and the one that was cut off two: %v", i, writers(device.Writes()))
	}
	return c, devices
}
