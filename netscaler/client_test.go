package netscaler_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/transport"
)

func (l *lab) count(method, part string) int {
	return len(slices.DeleteFunc(l.sim.Requests(), func(r simulator.Request) bool { return !simulator.Matching(method, part)(r) }))
}

func TestConfig(t *testing.T) {
	_, err := netscaler.NewClient(netscaler.Config{Partition: "../ssl"})
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	for _, want := range []string{"NS_URL", "NS_LOGIN", "NS_PASSWORD", "Partition"} {
		require.ErrorContains(t, err, want)
	}

	t.Setenv("NS_URL", "https://127.0.0.1:8443/")
	t.Setenv("NS_LOGIN", "admin")
	t.Setenv("NS_PASSWORD", "hunter2")
	t.Setenv("NS_PARTITION", "blue")
	config := netscaler.ConfigFromEnv()
	assert.Equal(t, netscaler.Config{URL: "https://127.0.0.1:8443/", Username: "admin", Password: "hunter2", Partition: "blue"}, config)
	adc, err := netscaler.NewClient(config)
	require.NoError(t, err)
	assert.Equal(t, "127.0.0.1:8443", adc.Address())

	var shown bytes.Buffer
	config.URL = "https://admin:hunter2@127.0.0.1"
	fmt.Fprintf(&shown, "%v %+v %#v %v %+v", config, config, config, &config, adc)
	slog.New(slog.NewJSONHandler(&shown, nil)).Info("", "config", config)
	assert.NotContains(t, shown.String(), "hunter2")
	require.NoError(t, adc.Close())
}

func TestSchemaComparesButDoesNoIO(t *testing.T) {
	found, err := reconcile.Compare(netscaler.Schema(), netscaler.Server{Name: "a", Domain: "a.example.com"}, server("a", "192.0.2.1"))
	require.NoError(t, err)
	require.Len(t, found, 1)
	assert.True(t, found[0].Effect.Replace)

	_, err = reconcile.Reconciler{Target: netscaler.Schema(), Owner: "a"}.Plan(t.Context(), farm(1))
	require.ErrorContains(t, err, "no connection")
}

func TestOneLoginIsSharedRenewedAndClosed(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		var calls sync.WaitGroup
		for i := range 16 {
			calls.Go(func() {
				r := reconcile.Reconciler{Target: l.adc, Owner: fmt.Sprint("owner", i)}
				_, err := r.Sync(t.Context(), objects{netscaler.LBMonitor{Name: r.Owner, Type: "TCP"}})
				assert.NoError(t, err)
				_, err = l.adc.Servers.Create(t.Context(), server(r.Owner, fmt.Sprint("192.0.2.", i)))
				assert.NoError(t, err)
				_, err = l.adc.SSLCertKeys.List(t.Context())
				assert.NoError(t, err)
				assert.NoError(t, l.adc.Save(t.Context()))
			})
		}
		calls.Wait()
		assert.Equal(t, 1, l.count(http.MethodPost, "/login"))

		l.sim.Advance(time.Hour)
		servers, err := l.adc.Servers.List(t.Context())
		require.NoError(t, err)
		assert.Len(t, servers, 16)
		assert.Equal(t, 1, l.sim.Logins())

		require.NoError(t, l.adc.Close())
		assert.Zero(t, l.sim.Logins())
	})
}

func TestWrongPasswordIsTriedOnce(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.connect(func(c *netscaler.Config) { c.Password = "not-the-password" })
		for range 2 {
			_, err := l.Plan(t.Context(), farm(1))
			require.ErrorIs(t, err, reconcile.ErrUnauthorized)
			assert.NotContains(t, err.Error(), "not-the-password")
		}
		assert.Len(t, l.sim.Requests(), 1)
	})
}

func TestFullLoginTableIsNotAWrongPassword(t *testing.T) {
	l := newLab(t, netscalertest.Options{MaxLogins: 1})
	l.plan(farm(1)...)
	other := l.adc
	l.connect()
	require.NotErrorIs(t, l.fail(farm(1)...), reconcile.ErrUnauthorized)
	require.NoError(t, other.Close())
	l.sync(farm(1)...)
}

func TestPartitionIsEnteredAfterEveryLogin(t *testing.T) {
	l := newLab(t, netscalertest.Options{Partitions: []string{"blue"}})
	l.sync(server("outside", "192.0.2.1"))
	l.connect(func(c *netscaler.Config) { c.Partition = "blue" })
	l.Progress = func(reconcile.Event) { l.sim.ExpireLogins() }
	for range 2 {
		l.sync(append(farm(2), certKey("shop", testcert.SelfSigned("a")))...)
	}
	assert.Len(t, l.having("blue:systemfile/nsconfig/partitions/blue/ssl/"), 2)
	assert.Len(t, l.having(""), len(l.having("blue:"))+1)
	assert.True(t, l.sim.Saved())
	l.destroy()
	assert.Equal(t, []string{"server/outside"}, l.having(""))

	l.connect(func(c *netscaler.Config) { c.Partition = "missing" })
	require.ErrorContains(t, l.fail(farm(1)...), `entering partition "missing"`)
	assert.Empty(t, l.sim.Writes())
}

func TestSecondaryIsRefused(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		l.sim.SetStandby(true)
		assert.Len(t, l.plan(farm(1)...).Changes(), 2)
		require.ErrorIs(t, l.fail(farm(1)...), reconcile.ErrStandby)
		_, err := l.adc.Servers.Create(t.Context(), server("a", "192.0.2.1"))
		require.ErrorIs(t, err, reconcile.ErrStandby)
		assert.Empty(t, l.sim.Writes())
	})
}

func TestFailureOnThePeerIsReadBackAndReported(t *testing.T) {
	l := plainLab(t)
	l.sim.SetPeerFailing(true)
	desired := shop("192.0.2.1", "192.0.2.2")
	result, err := l.Sync(t.Context(), desired)
	require.ErrorIs(t, err, netscaler.ErrPeerFailed)
	require.ErrorContains(t, err, "code 349")
	assert.Empty(t, result.Failed())
	assert.Empty(t, l.sync(desired...))

	made, err := l.adc.Servers.Create(t.Context(), server("a", "192.0.2.9"))
	require.ErrorIs(t, err, netscaler.ErrPeerFailed)
	assert.Equal(t, netscaler.Enabled, made.State)
}

func TestFailedReadIsNoFailureOnThePeer(t *testing.T) {
	l := plainLab(t)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet), Status: 599, Body: refusal(458, "Propagation timed out")})
	_, err := l.Sync(t.Context(), farm(1))
	require.NoError(t, err)
}

func TestFailedPropagationIsLookedInto(t *testing.T) {
	for _, happened := range []bool{true, false} {
		l := plainLab(t)
		l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, `{"server"`), After: happened, Status: 599, Body: refusal(458, "Propagation timed out")})
		require.ErrorIs(t, l.fail(farm(1)...), netscaler.ErrPeerFailed)
		assert.Equal(t, either(happened, 1, 2), l.count(http.MethodPost, `{"server"`))
		assert.Empty(t, l.sync(farm(1)...))
	}
}

func TestSaving(t *testing.T) {
	for save, want := range map[transport.Save][2]int{transport.SaveAfterWrite: {1, 0}, transport.SaveAlways: {1, 1}, transport.SaveNever: {0, 0}} {
		l := plainLab(t, func(c *netscaler.Config) { c.Save = save })
		for _, saves := range want {
			l.sync(farm(1)...)
			assert.Equal(t, saves, l.count(http.MethodPost, "action=save"))
		}
		l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "action=save"), Times: 2, Status: 599, Body: refusal(293, "A save is running")})
		require.NoError(t, l.adc.Save(t.Context()))
		assert.True(t, l.sim.Saved())
	}
}

func TestUnreadableReplyIsNeverAnEmptyList(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"HTML":           {Status: 200, Body: "<html><title>Sign in</title></html>"},
		"HTML not found": {Status: 404, Body: "<html><title>Not Found</title></html>"},
		"cut off":        {Status: 200, Body: `{"errorcode":0,"server":[{"name":"we`},
		"empty":          {Status: 200},
		"other JSON":     {Status: 200, Body: `{"status":"ok"}`},
		"error as 200":   {Status: 200, Body: refusal(257, "Operation not permitted")},
		"wrong shape":    {Status: 200, Body: `{"errorcode":0,"server":"none","policystringmap_pattern_binding":7,"servicegroup_servicegroupmember_binding":[1]}`},
		"oversized":      {Status: 200, Body: `{"errorcode":0,"message":"` + strings.Repeat("x", 1<<17) + `"}`},
	} {
		for _, resource := range []string{"server", "servicegroup_servicegroupmember_binding", "policystringmap_pattern_binding/trueup_ledger"} {
			t.Run(name+" "+resource, func(t *testing.T) {
				l := plainLab(t, func(c *netscaler.Config) { c.Transport.MaxReplyBytes = 1 << 16 })
				l.byHand("servicegroup", `{"servicegroupname":"g","servicetype":"HTTP"}`)
				fault.Times, fault.Match = -1, func(r simulator.Request) bool { return r.Path == "/nitro/v1/config/"+resource }
				l.sim.Inject(fault)
				require.NotErrorIs(t, l.fail(farm(1)...), reconcile.ErrNotFound)
				assert.Empty(t, l.sim.Writes())
			})
		}
	}
}

func TestTypedCalls(t *testing.T) {
	onEveryBehavior(t, func(t *testing.T, l *lab) {
		ctx, host := t.Context(), server("web1", "192.0.2.1")
		_, err := l.adc.Servers.Create(ctx, host)
		require.NoError(t, err)
		_, err = l.adc.Servers.Create(ctx, server("web2", "192.0.2.1"))
		require.ErrorIs(t, err, reconcile.ErrExists)
		require.ErrorContains(t, err, "code 1335")

		probe, err := l.adc.LBMonitors.Create(ctx, netscaler.LBMonitor{Name: "m", Type: "TCP"})
		require.NoError(t, err)
		s, err := l.adc.Services.Create(ctx, service("s", "web1", "m"))
		require.NoError(t, err)
		assert.Equal(t, "192.0.2.1", s.IPAddress)
		s.MaxClient = new(5)
		s, err = l.adc.Services.Update(ctx, s)
		require.NoError(t, err)
		assert.Equal(t, new(5), s.MaxClient)

		require.ErrorIs(t, l.adc.LBMonitors.Delete(ctx, probe), reconcile.ErrInUse)
		require.ErrorIs(t, l.adc.Servers.Delete(ctx, host), reconcile.ErrInUse)
		require.NoError(t, l.adc.Services.Delete(ctx, s))
		require.NoError(t, l.adc.Servers.Delete(ctx, host))

		_, serverErr := l.adc.Servers.Get(ctx, host)
		_, serviceErr := l.adc.Services.Get(ctx, s)
		_, certErr := l.adc.SSLCertKeys.Get(ctx, netscaler.SSLCertKey{Name: "x"})
		_, actionErr := l.adc.CSActions.Get(ctx, netscaler.CSAction{Name: "x"})
		_, policyErr := l.adc.ResponderPolicies.Get(ctx, netscaler.ResponderPolicy{Name: "../x"})
		for _, err := range []error{serverErr, serviceErr, certErr, actionErr, policyErr} {
			assert.ErrorIs(t, err, reconcile.ErrNotFound)
		}
	})
}

func TestWireLogHoldsNoSecret(t *testing.T) {
	var log bytes.Buffer
	l := plainLab(t, func(c *netscaler.Config) {
		c.Transport.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	pair := testcert.SelfSigned("a")
	c := netscaler.SSLCertKey{Name: "c", Cert: pair.Cert, Key: encrypted(t, pair.Key, "secret-1"), PassPlain: "secret-1"}
	m := netscaler.LBMonitor{Name: "m", Type: "RADIUS", Password: "secret-2", SecondaryPassword: "secret-3", RadKey: "secret-4", SecureArgs: "secret-5"}
	l.sync(c, m)

	l.sim.ClearRequests()
	m.Password = "secret-6"
	_, err := l.Sync(t.Context(), objects{c, reconcile.Resend(m, "password")})
	require.NoError(t, err)
	assert.Equal(t, []string{"PUT lbmonitor {monitorname:m,password:secret-6,type:RADIUS}"}, l.writes())
	require.NoError(t, l.adc.Close())

	assert.Contains(t, log.String(), "systemfile")
	for _, secret := range []string{"secret-", netscalertest.DefaultPassword, "##", "%23%23", base64.StdEncoding.EncodeToString([]byte(c.Key))[:60]} {
		assert.NotContains(t, log.String(), secret)
	}
}
