package bigip_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func (l *lab) posts(parts ...string) (n int) {
	for _, r := range l.sim.Requests() {
		if simulator.Matching("POST", parts...)(r) {
			n++
		}
	}
	return n
}

func TestConfigFromEnv(t *testing.T) {
	for _, c := range [][3]string{
		{"bigip.example.com", "", "https://bigip.example.com"},
		{"192.0.2.1", "8443", "https://192.0.2.1:8443"},
		{"2001:db8::1", "8443", "https://[2001:db8::1]:8443"},
		{"192.0.2.1:9443", "8443", "https://192.0.2.1:9443"},
		{"http://127.0.0.1:81", "443", "http://127.0.0.1:81"},
	} {
		t.Setenv("BIGIP_HOST", c[0])
		t.Setenv("BIGIP_PORT", c[1])
		assert.Equal(t, c[2], bigip.ConfigFromEnv().URL)
	}
	_, err := bigip.NewClient(bigip.Config{DeviceGroup: "a force-full-load-push"})
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	for _, want := range []string{"BIGIP_HOST", "BIGIP_USER", "BIGIP_PASSWORD", "DeviceGroup"} {
		assert.ErrorContains(t, err, want)
	}
}

func TestOneTokenIsSharedRenewedAndDeleted(t *testing.T) {
	l := newRacedLab(t, bigiptest.Options{Username: "ann", Password: "remote-password", LoginProvider: "ldap"}, func(*bigip.Config) {})
	for _, variable := range l.sim.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	l = l.reconnect(func(c *bigip.Config) { *c = bigip.ConfigFromEnv() })
	assert.Equal(t, strings.TrimPrefix(l.sim.URL, "http://"), l.client.Address())
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			node := bigip.Node{Name: fmt.Sprintf("192.0.2.%d", i+1)}
			r := reconcile.Reconciler{Target: l.client, Owner: "shop", Partial: true}
			_, err := r.Sync(t.Context(), objects{node})
			assert.NoError(t, err)
			_, err = l.client.Nodes.Get(t.Context(), node)
			assert.NoError(t, err)
		})
	}
	group.Wait()
	assert.Equal(t, 1, l.posts("login"))

	l.sim.Advance(time.Hour)
	nodes, err := l.client.Nodes.List(t.Context())
	require.NoError(t, err)
	assert.Len(t, nodes, 16)
	assert.Equal(t, 1, l.sim.Logins())
	require.NoError(t, l.client.Close())
	assert.Zero(t, l.sim.Logins())
}

func TestWrongPasswordIsTriedOnce(t *testing.T) {
	l := newRacedLab(t, bigiptest.Options{}, func(c *bigip.Config) { c.Password = "mistaken" })
	for range 2 {
		_, err := l.Plan(t.Context(), objects{poolOf("web")})
		require.ErrorIs(t, err, reconcile.ErrUnauthorized)
		assert.NotContains(t, err.Error(), "restarting")
	}
	assert.Len(t, l.sim.Requests(), 1)
}

func TestRestartIsNeverReadAsAbsence(t *testing.T) {
	l := newRacedLab(t, bigiptest.Options{}, allKinds)
	desired := application(certificate("site.crt"))
	l.sync(desired...)
	for name, restart := range map[string]func(int){"rest": l.sim.Restart, "mcpd": l.sim.RestartConfigDaemon} {
		for _, length := range []int{1, 2, 4} {
			restart(length)
			assert.Empty(t, l.plan(desired...).Changes(), name)
			restart(length)
			assert.Equal(t, "192.0.2.1", get(l, bigip.Node{Name: "web1"}).Address, name)
		}
	}
}

func TestRestartInTheMiddleOfARun(t *testing.T) {
	desired := objects{certificate("site.crt"), bigip.Node{Name: "192.0.2.1"}, poolOf("web", "192.0.2.1")}
	for at := 0; at < 80; at += 5 {
		var l *lab
		left := at
		l = newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) {
			c.Transport.HTTPClient = before(func() {
				if left--; left == -1 && at%2 == 0 {
					l.sim.RestartConfigDaemon(2)
				} else if left == -1 {
					l.sim.Restart(2)
				}
			})
		})
		l.byHand("POST", "ltm/node", `{"name":"192.0.2.1"}`)
		_, err := l.Sync(t.Context(), desired)
		require.NoError(t, err, "at request %d", at)
		require.Empty(t, l.plan(desired...).Changes(), "at request %d", at)
		require.Len(t, l.contents(), 6, "at request %d", at)
	}
}

func TestBrokenReplyIsNeverNoObjects(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"html":           {Status: 200, Body: "<html><title>Login</title></html>"},
		"cut off":        {Status: 200, Body: `{"kind":"tm:ltm:pool:poolcollectionstate","items":[{"na`},
		"empty object":   {Status: 200, Body: `{}`},
		"null item":      {Status: 200, Body: `{"kind":"tm:ltm:pool:poolcollectionstate","items":[null]}`},
		"wrong type":     {Status: 200, Body: `{"kind":"tm:ltm:pool:poolcollectionstate","items":[{"name":"a","slowRampTime":[]}]}`},
		"endless pages":  {Status: 200, Body: `{"kind":"tm:ltm:pool:poolcollectionstate","nextLink":"https://localhost/mgmt/tm/ltm/pool"}`},
		"not registered": {Status: 404, Body: `{"code":404,"message":"Public URI path not registered"}`},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			fault.Match, fault.Times = simulator.Matching("GET", "ltm/pool"), -1
			l.sim.Inject(fault)
			_, err := l.Plan(t.Context(), objects{poolOf("web")})
			require.Error(t, err)
			_, err = l.client.Pools.Get(t.Context(), poolOf("web"))
			require.Error(t, err)
			assert.NotErrorIs(t, err, reconcile.ErrNotFound)
		})
	}
}

func TestPagesAreFollowed(t *testing.T) {
	l := newLab(t)
	l.sync(poolOf("a"), poolOf("b"))
	_, first := l.sim.Do("GET", "/mgmt/tm/ltm/pool?$top=1", "")
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("GET", "ltm/pool"), Status: 200, Body: first})
	pools, err := l.client.Pools.List(t.Context())
	require.NoError(t, err)
	assert.Len(t, pools, 2)
}

func TestTypedClientErrors(t *testing.T) {
	l, ctx := newLab(t), t.Context()
	node := bigip.Node{Name: "web1", Address: "192.0.2.1"}
	l.sync(node, poolOf("web", "web1"))

	_, err := l.client.Nodes.Create(ctx, node)
	assert.ErrorIs(t, err, reconcile.ErrExists)
	_, err = l.client.Nodes.Create(ctx, bigip.Node{Name: "192.0.2.1"})
	assert.ErrorIs(t, err, reconcile.ErrExists)
	for _, name := range []string{"missing", "web1?x=1", "web1#", "x/../web1", "/Common~web1"} {
		_, err = l.client.Nodes.Get(ctx, bigip.Node{Name: name})
		assert.ErrorIs(t, err, reconcile.ErrNotFound, name)
	}
	err = l.client.Nodes.Delete(ctx, node)
	var refusal *reconcile.DeviceError
	require.ErrorAs(t, err, &refusal)
	assert.ErrorIs(t, err, reconcile.ErrInUse)
	assert.Equal(t, "01070110", refusal.Code)

	node.Ratio = 5
	updated, err := l.client.Nodes.Update(ctx, node)
	require.NoError(t, err)
	assert.Equal(t, 5, updated.Ratio)
	assert.Empty(t, l.sync(node, poolOf("web", "web1")), "the mark is kept")
}

func TestSaving(t *testing.T) {
	for save, want := range map[transport.Save][2]int{transport.SaveAfterWrite: {1, 0}, transport.SaveAlways: {1, 1}, transport.SaveNever: {0, 0}} {
		l := newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) { c.Save = save })
		for _, saves := range want {
			l.sync(poolOf("web"))
			assert.Equal(t, saves, l.posts("sys/config"))
		}
	}

	l := newLab(t)
	l.byHand("POST", "ltm/pool", `{"name":"web"}`)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "tm/sys/config"), Times: -1, Status: 400, Body: `{"message":"java.util.concurrent.TimeoutException"}`})
	require.NoError(t, l.client.Save(t.Context()))
	assert.True(t, l.sim.Saved())
}

func TestStandbyIsRefused(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{DeviceGroup: "pair"}, func(c *bigip.Config) { c.DeviceGroup = "pair" })
	l.sim.SetStandby(true)
	_, err := l.Sync(t.Context(), objects{poolOf("web")})
	assert.ErrorIs(t, err, reconcile.ErrStandby)
	_, err = l.client.Pools.Create(t.Context(), poolOf("web"))
	assert.ErrorIs(t, err, reconcile.ErrStandby)
	assert.ErrorIs(t, l.client.ConfigSync(t.Context()), reconcile.ErrStandby)
	assert.Empty(t, l.sim.Writes())
}

func TestConfigSync(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{DeviceGroup: "pair"}, func(c *bigip.Config) { c.DeviceGroup = "pair" })
	assert.Equal(t, []string{"POST ltm/pool", "POST cm"}, l.sync(poolOf("a")))
	assert.True(t, l.sim.Synced())
	assert.Empty(t, l.sync(poolOf("a")))

	l.sim.ChangePeer()
	_, err := l.Sync(t.Context(), objects{poolOf("b")})
	assert.ErrorContains(t, err, "syncing to device group pair")
	assert.False(t, l.sim.Synced(), "the peer's changes are not overwritten")
	assert.True(t, l.sim.Saved())
}

func TestClientStaysInItsPartitions(t *testing.T) {
	l := newLab(t)
	l.sync(bigip.Partition{Name: "A"}, bigip.Partition{Name: "B"}, bigip.Node{Name: "192.0.2.1"}, poolOf("/B/web", "/Common/192.0.2.1"), certificate("/B/site.crt"))
	before := l.sim.Snapshot()

	limited := l.reconnect(func(c *bigip.Config) { c.Partitions = []string{"A"} })
	_, err := limited.Plan(t.Context(), objects{poolOf("web")})
	assert.ErrorContains(t, err, "the client is limited to A")
	assert.Error(t, limited.client.Pools.Delete(t.Context(), poolOf("/B/web")))
	limited.sync(bigip.Partition{Name: "A"}, poolOf("/A/web", "/Common/192.0.2.1"), certificate("/A/site.crt"))
	limited.sync(bigip.Partition{Name: "A"})
	assert.Equal(t, before, l.sim.Snapshot())

	common := l.reconnect(func(c *bigip.Config) { c.Partitions = []string{"Common"} })
	assert.Empty(t, common.destroy(), "a pool in another partition uses the node")
}

func TestSchemaHasNoConnection(t *testing.T) {
	_, err := reconcile.Reconciler{Target: bigip.Schema(), Owner: "shop"}.Plan(context.Background(), objects{poolOf("web")})
	assert.ErrorContains(t, err, "no connection")
	_, err = reconcile.NewCollection[bigip.Certificate](bigip.Schema()).Create(context.Background(), certificate("a"))
	assert.ErrorContains(t, err, "no connection")

	differences, err := reconcile.Compare(bigip.Schema(), bigip.Node{Name: "a", Address: "192.0.2.1"}, bigip.Node{Name: "/Common/a", Address: "192.0.2.2"})
	require.NoError(t, err)
	require.Len(t, differences, 1)
	assert.True(t, differences[0].Effect.Replace)
}
