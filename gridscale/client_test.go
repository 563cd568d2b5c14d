package gridscale_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestConfig(t *testing.T) {
	t.Setenv("GRIDSCALE_URL", "http://127.0.0.1:1")
	t.Setenv("GRIDSCALE_UUID", "")
	t.Setenv("GRIDSCALE_TOKEN", "")
	_, err := gridscale.NewClient(gridscale.ConfigFromEnv())
	require.ErrorContains(t, err, "GRIDSCALE_UUID")
	require.ErrorContains(t, err, "GRIDSCALE_TOKEN")

	t.Setenv("GRIDSCALE_UUID", "user")
	t.Setenv("GRIDSCALE_TOKEN", password+"\r\n")
	config := gridscale.ConfigFromEnv()
	address := connect(t, config).Address()
	assert.Regexp(t, `^127\.0\.0\.1:1/[0-9a-f]{12}$`, address)
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v %v", config, &config, config, slog.AnyValue(config).Resolve()), password)
	config.Token = password
	assert.Equal(t, address, connect(t, config).Address())
	config.Token = "another project"
	assert.NotEqual(t, address, connect(t, config).Address())
}

func TestSchemaDoesNoIO(t *testing.T) {
	_, err := reconcile.Reconciler{Target: gridscale.Schema(), Owner: "shop"}.Plan(t.Context(), shop())
	require.ErrorContains(t, err, "has no connection")
}

func TestTypedCalls(t *testing.T) {
	p, ctx := likeliest(t), t.Context()
	data, err := p.client.Storages.Create(ctx, disk("data"))
	require.NoError(t, err)
	assert.Equal(t, p.uuid("storage", "data"), data.UUID)
	data.Capacity = 20
	data, err = p.client.Storages.Update(ctx, data)
	require.NoError(t, err)
	assert.Equal(t, 20, data.Capacity)

	server := web()
	server.Storages = storages{{Name: data.UUID}}
	server, err = p.client.Servers.Create(ctx, server)
	require.NoError(t, err)
	assert.True(t, server.Power)
	require.ErrorIs(t, p.client.Storages.Delete(ctx, data), reconcile.ErrInUse)
	require.NoError(t, p.client.Servers.Delete(ctx, gridscale.Server{UUID: server.UUID}))
	require.NoError(t, p.client.Storages.Delete(ctx, data))
	require.ErrorIs(t, p.client.Storages.Delete(ctx, data), reconcile.ErrNotFound)

	public, err := p.client.Networks.Get(ctx, gridscale.Network{Key: gridscale.PublicNetwork})
	require.NoError(t, err)
	assert.Equal(t, gridscaletest.PublicNetworkUUID, public.UUID)
	template, err := p.client.Templates.Get(ctx, gridscale.Template{Name: gridscaletest.TemplateName})
	require.NoError(t, err)
	assert.Equal(t, gridscaletest.TemplateUUID, template.UUID)
	location, err := p.client.Locations.Get(ctx, gridscale.Location{Name: "de/fra"})
	require.NoError(t, err)
	assert.True(t, location.HasRocketStorage)
}

func TestManyGoroutinesShareAClient(t *testing.T) {
	p := likeliest(t)
	p.SetPending(2)
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			data, err := p.client.Storages.Create(t.Context(), disk(fmt.Sprint("d", i)))
			assert.NoError(t, err)
			if i%2 == 0 {
				assert.NoError(t, p.client.Storages.Delete(t.Context(), data))
			}
		})
	}
	group.Wait()
	assert.Len(t, p.Snapshot(), 8)
}

func TestWrongTokenIsNotRetried(t *testing.T) {
	p := likeliest(t, func(c *gridscale.Config) { c.Token = "wrong" })
	_, err := p.client.SSHKeys.List(t.Context())
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	assert.Len(t, p.Requests(), 1)
}

func TestBrokenListIsNeverEmpty(t *testing.T) {
	p := likeliest(t, func(c *gridscale.Config) { c.Transport.MaxReplyBytes = 1 << 14 })
	p.sync(disk("data"))
	for _, body := range []string{
		"<html><title>Maintenance</title></html>", `{"storages":{"a":`, "", "{}", "[]", `{"storages":7}`, `{"storages":[{}]}`,
		`{"storages":{"a":null}}`, `{"storages":{"a":{"object_uuid":"a","capacity":[]}}}`, `{"storages":{"a":{"object_uuid":"a","labels":"x"}}}`,
		`{"storages":{},"_meta":{"total":1}}`, `{"storages":{}}` + string(bytes.Repeat([]byte(" "), 1<<14)),
	} {
		p.ClearFaults()
		p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "/storages"), Times: -1, Status: http.StatusOK, Body: body})
		writes, err := p.try(disk("data"))
		require.Error(t, err, "%.80s", body)
		assert.Empty(t, writes)
	}
}

func TestLockIsWaitedOutWithinABound(t *testing.T) {
	p, data := likeliest(t), disk("data")
	p.sync(data)
	uuid := p.uuid("storage", "data")
	p.Before(simulator.Matching(http.MethodPatch), func() { assert.NoError(t, p.Lock(uuid, 3)) })
	data.Capacity++
	p.sync(data)
	assert.Len(t, p.Writes(), 4)

	require.NoError(t, p.SetStatus(uuid, "in-provisioning"))
	data.Capacity++
	_, err := p.try(data)
	require.ErrorContains(t, err, "is locked")
	assert.Len(t, p.Writes(), 9)
}

func TestTextIsClearedWhicheverWayTheAPITakes(t *testing.T) {
	everyBehavior(t, func(t *testing.T, p *project) {
		named, cleared := gridscale.IP{Name: "v4", Family: 4, ReverseDNS: new("a.example")}, gridscale.IP{Name: "v4", Family: 4, ReverseDNS: new("")}
		p.sync(named)
		assert.Equal(t, []string{`PATCH ips/v4 {"reverse_dns":""}`}, p.sync(cleared))
	})
	p := likeliest(t)
	p.sync(gridscale.IP{Name: "v4", Family: 4, ReverseDNS: new("a.example")})
	p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPatch, `""`), Status: http.StatusBadRequest, Body: `{"title":"too short"}`})
	assert.Contains(t, p.sync(gridscale.IP{Name: "v4", Family: 4, ReverseDNS: new("")}), `PATCH ips/v4 {"reverse_dns":null}`)
}

func TestSecretsReachNoOutput(t *testing.T) {
	var output bytes.Buffer
	p := likeliest(t, func(c *gridscale.Config) {
		c.Transport.Logger = slog.New(slog.NewTextHandler(&output, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	plan := p.plan(shop()...)
	p.sync(shop()...)
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	require.NoError(t, json.NewEncoder(&output).Encode([]any{plan, plan.String(), exported}))

	p.Partial = true
	p.FailNext(gridscaletest.Failure{Message: "cannot set " + password})
	_, err = p.try(fromTemplate("other", gridscale.StorageTemplate{Name: gridscaletest.TemplateName}))
	require.ErrorContains(t, err, "cannot set")
	output.WriteString(err.Error())

	require.Contains(t, output.String(), "console_token")
	for _, secret := range []string{gridscaletest.DefaultToken, gridscaletest.ConsoleTokenPrefix, password, userData} {
		assert.False(t, bytes.Contains(output.Bytes(), []byte(secret)), secret)
	}
}

func TestCloseEndsAWaitForTheRateLimit(t *testing.T) {
	p := likeliest(t)
	p.SetRateLimit(gridscaletest.RateLimit{Requests: 1, Window: time.Hour})
	_, err := p.client.SSHKeys.List(t.Context())
	require.NoError(t, err)
	time.AfterFunc(10*time.Millisecond, func() { _ = p.client.Close() })
	_, err = p.client.SSHKeys.List(t.Context())
	require.ErrorContains(t, err, "closed")
	assert.Len(t, p.Requests(), 1)
}
