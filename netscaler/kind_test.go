package netscaler_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// shield is a kind that neither the client nor the simulator knows.
type shield struct {
	Name    string         `json:"name" trueup:"key" nitro:"name=shieldname"`
	Window  *time.Duration `json:"window" nitro:"unit=1m,range=1-60"`
	Strict  *bool          `json:"strict" nitro:"bool=ON/OFF"`
	Sink    string         `json:"sink" trueup:"fold,ref=server"`
	Token   string         `json:"token" trueup:"writeonly,secret"`
	Comment *string        `json:"comment"`
}

func (s shield) ObjectID() reconcile.ID { return reconcile.ID{Kind: "shield", Key: s.Name} }

func withShields(c *netscaler.Config) { c.Kinds = []netscaler.Kind{{Object: shield{}}} }

func TestAnAddedKindGetsWhatBuiltInOnesGet(t *testing.T) {
	var log strings.Builder
	l := plainLab(t, withShields, func(c *netscaler.Config) {
		c.Transport.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug - 4}))
	})
	require.NoError(t, l.sim.AddKind(netscalertest.Kind{Name: "shield", Key: []string{"shieldname"}, Fields: []netscalertest.Field{
		{Name: "window", Type: netscalertest.Number}, {Name: "strict", Values: []string{"ON", "OFF"}, Default: "OFF"},
		{Name: "sink", Refers: []string{"server"}}, {Name: "token", Secret: true}, {Name: "comment"},
	}}))
	a, b := shield{Name: "a", Window: new(5 * time.Minute), Sink: "web", Token: "the-token"}, shield{Name: "b", Strict: new(true), Sink: "web"}
	assert.Equal(t, []string{"POST server", "POST shield"}, brief(l.sync(a, b, server("web", "192.0.2.1")))[2:], "after the record of the owner's kinds")
	assert.JSONEq(t, `{"shieldname":"b","strict":"ON","sink":"web","comment":"[trueup:1:shield:b:shop]"}`, l.sim.Snapshot()["shield/b"])
	assert.True(t, l.sim.Saved())
	assert.Contains(t, log.String(), "shieldname")
	assert.NotContains(t, log.String(), "the-token")

	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Contains(t, exported, b)
	assert.Empty(t, l.sync(a, b), "the server is kept while a shield uses it")

	l.sim.SetStandby(true)
	require.ErrorIs(t, l.fail(a), reconcile.ErrStandby)
	l.sim.SetStandby(false)
	l.connect(withShields)
	l.sync(balancer("rest"))
	assert.Equal(t, []string{"lbvserver/rest"}, l.having(""))
}

type (
	badTags struct {
		Name string `json:"name" trueup:"key"`
		Size int    `json:"size" nitro:"range=wide"`
		Mode int    `json:"mode" nitro:"sometimes"`
	}
	keyless struct{ Name string }
	badList struct {
		Name  string `trueup:"key"`
		Parts []int  `nitro:"bind=part"`
	}
	notAStruct string
)

func (badTags) ObjectID() reconcile.ID    { return reconcile.ID{Kind: "badtags"} }
func (keyless) ObjectID() reconcile.ID    { return reconcile.ID{Kind: "keyless"} }
func (badList) ObjectID() reconcile.ID    { return reconcile.ID{Kind: "badlist"} }
func (notAStruct) ObjectID() reconcile.ID { return reconcile.ID{Kind: "text"} }

func TestABadKindIsAnError(t *testing.T) {
	for want, object := range map[string]reconcile.Object{
		"size: malformed tag": badTags{}, `unknown word "sometimes"`: badTags{}, "no field is tagged": keyless{}, "bind needs": badList{},
		"notAStruct is not a struct": notAStruct(""), "*netscaler_test.shield is not a struct": (*shield)(nil), "nil is not a struct": nil,
		"two kinds have this name": netscaler.Server{},
	} {
		kind := netscaler.Kind{Object: object}
		_, err := netscaler.NewClient(netscaler.Config{URL: "https://127.0.0.1", Username: "u", Password: "p", Kinds: []netscaler.Kind{kind}})
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, netscaler.SchemaWith(kind).Err(), want)
	}
}

func TestAListOfAKindThatTheClientLacksIsReadOnceDeclared(t *testing.T) {
	l := plainLab(t)
	l.byHand("rewritepolicy", `{"name":"theirs","rule":"true","action":"NOREWRITE"}`)
	front := balancer("v")
	front.RewritePolicies = []netscaler.RewritePolicyBinding{{Name: "theirs", Priority: 1}}
	l.sync(front)
	l.connect()
	assert.Empty(t, l.sync(front))
	assert.Len(t, l.having("lbvserver_rewritepolicy_binding"), 1)
}

func TestSSLSettingsThatTheAccountMayNotReadFailOnlyARunThatDeclaresThem(t *testing.T) {
	l := plainLab(t)
	pool := netscaler.ServiceGroup{Name: "g", ServiceType: "SSL"}
	l.sim.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "/sslservicegroup"), Times: -1, Status: 599, Body: refusal(2138, "Not authorized")})
	l.sync(pool)
	pool.SSL = &netscaler.ServiceGroupSSLSettings{TLS1: new(false)}
	require.ErrorIs(t, l.fail(pool), reconcile.ErrForbidden)
}

func TestDo(t *testing.T) {
	l := plainLab(t)
	servers := func(names ...string) any {
		var list []any
		for i, name := range names {
			list = append(list, map[string]string{"name": name, "ipaddress": fmt.Sprint("192.0.2.", i+1)})
		}
		return map[string]any{"server": list}
	}
	require.NoError(t, l.adc.Do(t.Context(), http.MethodPost, "server", servers("a"), nil))
	l.sim.ExpireLogins()
	var reply struct{ Server []struct{ Name string } }
	require.NoError(t, l.adc.Do(t.Context(), http.MethodGet, "/nitro/v1/config/server?attrs=name", nil, &reply))
	assert.Equal(t, "a", reply.Server[0].Name)
	require.ErrorIs(t, l.adc.Do(t.Context(), http.MethodGet, "server/b", nil, nil), reconcile.ErrNotFound)
	require.ErrorIs(t, l.adc.Do(t.Context(), http.MethodPost, "server", servers("a", "b"), nil), reconcile.ErrExists, "a bulk call that fails in part")
}

// BenchmarkHundredKinds builds a program with and without 100 kinds of 20 fields.
func BenchmarkHundredKinds(b *testing.B) {
	build := func(kinds int) (took time.Duration, size int64) {
		var types, list strings.Builder
		for i := range kinds {
			fmt.Fprintf(&types, "type K%d struct {\nName string `json:\"name\" trueup:\"key\"`\n", i)
			for j := range 19 {
				fmt.Fprintf(&types, "F%d_%d *int `json:\"f%[1]d_%[2]d\" nitro:\"range=1-9\"`\n", i, j)
			}
			fmt.Fprintf(&types, "}\nfunc (k K%d) ObjectID() reconcile.ID { return reconcile.ID{Kind: \"k%[1]d\", Key: k.Name} }\n", i)
			fmt.Fprintf(&list, "{Object: K%d{}},", i)
		}
		dir := b.TempDir()
		const program = "package main\nimport (\n\"github.com/trueup/trueup/netscaler\"\n\"github.com/trueup/trueup/reconcile\"\n)\n%s\n" +
			"func main() {\nc, _ := netscaler.NewClient(netscaler.Config{URL: %q, Kinds: []netscaler.Kind{%s}})\nreconcile.Reconciler{Target: c}.Sync(nil, nil)\n}\n"
		// The directory's name keeps the program out of the build cache.
		require.NoError(b, os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, program, &types, dir, &list), 0o600))
		command := exec.CommandContext(b.Context(), "go", "build", "-o", filepath.Join(dir, "program"), filepath.Join(dir, "main.go"))
		output, err := command.CombinedOutput()
		require.NoError(b, err, "%s", output)
		info, err := os.Stat(filepath.Join(dir, "program"))
		require.NoError(b, err)
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), info.Size()
	}
	build(0)
	var extraTime time.Duration
	var extraSize int64
	for b.Loop() {
		took, size := build(0)
		tookWith, sizeWith := build(100)
		extraTime, extraSize = extraTime+tookWith-took, sizeWith-size
	}
	b.ReportMetric(extraTime.Seconds()/float64(b.N), "cpu-s/100kinds")
	b.ReportMetric(float64(extraSize)/1e6, "MB/100kinds")
}
