package all_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

type objects = []reconcile.Object

// lab is a simulator, and a reconciler with every kind for the owner "shop".
type lab struct {
	reconcile.Reconciler
	t     *testing.T
	sim   *netscalertest.Server
	adc   *netscaler.Client
	kinds []netscaler.Kind
}

func newLab(t *testing.T, options netscalertest.Options) *lab {
	t.Helper()
	return newLabWith(t, options, all.Kinds())
}

func newLabWith(t *testing.T, options netscalertest.Options, kinds []netscaler.Kind) *lab {
	t.Helper()
	sim, err := netscalertest.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	l := &lab{t: t, sim: sim, kinds: kinds}
	l.connect()
	return l
}

// connect starts over with a new client, as another process would.
func (l *lab) connect() {
	config := l.sim.Config()
	config.Kinds = l.kinds
	adc, err := netscaler.NewClient(config)
	require.NoError(l.t, err)
	l.t.Cleanup(func() { _ = adc.Close() })
	l.adc, l.Reconciler = adc, reconcile.Reconciler{Target: adc, Owner: "shop", Allow: l.Allow}
}

// parse reads the objects of a manifest.
func parse(t *testing.T, text string) objects {
	t.Helper()
	m, err := manifest.Decoder{Targets: []reconcile.Target{schema()}}.Decode(manifest.Source{Reader: strings.NewReader("vendor: netscaler\nowner: shop\nobjects:\n" + text)})
	require.NoError(t, err)
	return m.Objects
}

var schema = sync.OnceValue(func() *reconcile.Driver { return netscaler.SchemaWith(all.Kinds()...) })

func (l *lab) plan(desired ...reconcile.Object) *reconcile.Plan {
	l.t.Helper()
	plan, err := l.Plan(l.t.Context(), desired)
	require.NoError(l.t, err)
	return plan
}

// sync applies desired, checks that nothing is left to do, and returns the writes
// as "METHOD path", but for saves and the ledger's.
func (l *lab) sync(desired ...reconcile.Object) (writes []string) {
	l.t.Helper()
	l.sim.ClearRequests()
	_, err := l.Sync(l.t.Context(), desired)
	require.NoError(l.t, err)
	again := l.plan(desired...)
	require.Empty(l.t, again.Changes(), "the second plan:\n%s", again)
	for _, r := range l.sim.Writes() {
		if !strings.HasSuffix(r.Path, "/nsconfig") && !strings.Contains(r.Path+r.Body, "trueup_ledger") {
			writes = append(writes, strings.Replace(r.String(), "/nitro/v1/config/", "", 1))
		}
	}
	return writes
}

func (l *lab) destroy() {
	l.t.Helper()
	plan, err := l.PlanDestroy(l.t.Context())
	require.NoError(l.t, err)
	_, err = l.Apply(l.t.Context(), plan)
	require.NoError(l.t, err)
}

// byHand makes a request without trueup.
func (l *lab) byHand(method, resource, body string) {
	l.t.Helper()
	status, reply := l.sim.Do(method, resource, `{"`+resource+`":`+body+`}`)
	require.Less(l.t, status, http.StatusMultiStatus, reply)
}
