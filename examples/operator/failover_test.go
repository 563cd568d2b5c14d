package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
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

var applicationName = regexp.MustCompile(`shop\d\d`)

// turns names the application behind each unbroken series of writes.
func turns(writes []simulator.Request) (names []string) {
	for _, write := range writes {
		if name := applicationName.FindString(write.Path + write.Body); name != "" {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

func TestTheOtherReplicaFinishes(t *testing.T) {
	const deviceCount, applicationCount = 10, 50
	c := startCluster(t)
	flags := []string{"-lease=10s", "-resync=1h"}
	leader := c.startReplica(t, flags...)
	eventually(t, func(collect *assert.CollectT) {
		key := client.ObjectKey{Namespace: "trueup-system", Name: groupVersion.Group}
		require.NoError(collect, c.Get(t.Context(), key, new(coordinationv1.Lease)))
	})
	c.startReplica(t, flags...)

	devices := make([]simulated, deviceCount)
	for i := range devices {
		devices[i] = c.startDevice(t, fmt.Sprint("device", i), []string{"netscaler", "bigip"}[i%2])
	}

	// The leader dies as it binds a member on the first device, with its other
	// runs wherever they happen to be. That request is lost with it.
	bind := simulator.Matching("", "servicegroup_servicegroupmember_binding")
	submitted, killed := make(chan struct{}), make(chan struct{})
	kill := sync.OnceFunc(func() {
		select {
		case <-submitted:
		case <-t.Context().Done():
		}
		assert.NoError(t, leader.Process.Kill())
		close(killed)
	})
	devices[0].Inject(simulator.Fault{Match: func(r simulator.Request) bool {
		if !r.Write || !bind(r) {
			return false
		}
		kill()
		return true
	}})

	name := func(i int) string { return fmt.Sprintf("shop%02d", i) }
	for i := range applicationCount {
		var objects []string
		for _, format := range devices[i%deviceCount].objects {
			objects = append(objects, fmt.Sprintf(format, name(i), i+1))
		}
		c.addApplication(t, name(i), fmt.Sprint("device", i%deviceCount, "-", i/deviceCount%2), objects...)
	}
	close(submitted)
	select {
	case <-killed:
	case <-time.After(patience):
		t.Fatal("the leader never bound a member")
	}
	require.Len(t, devices[0].snapshot(), 2, "the leader should have left a server and an empty group")

	for i := range applicationCount {
		app := c.await(t, name(i), reasonSynced)
		var entries []string
		for key, value := range devices[i%deviceCount].snapshot() {
			if strings.Contains(key, app.Name) {
				entries = append(entries, value)
			}
		}
		assert.Len(t, entries, 3, "%s should have a backend, a group and a member", app.Name)
		assert.Equal(t, 2, strings.Count(strings.Join(entries, ""), app.Status.Owner), "%s should own the backend and the group", app.Name)
	}
	for i, device := range devices {
		assert.Len(t, device.snapshot(), 3*applicationCount/deviceCount, "device %d", i)
		assert.True(t, device.saved(), "device %d", i)
		assert.LessOrEqual(t, len(turns(device.Writes())), applicationCount/deviceCount+1,
			"device %d: each application should have one turn, and the one that was cut off two: %v", i, turns(device.Writes()))
	}

	require.NoError(t, c.DeleteAllOf(t.Context(), new(Application), client.InNamespace(namespace)))
	for i := range applicationCount {
		c.awaitGone(t, name(i))
	}
	for i, device := range devices {
		assert.Empty(t, device.snapshot(), "device %d", i)
	}
}
