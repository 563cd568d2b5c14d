package netscaler_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type objects = []reconcile.Object

// lab is a simulator and a reconciler for the owner "shop".
type lab struct {
	reconcile.Reconciler
	t   *testing.T
	sim *netscalertest.Server
	adc *netscaler.Client
}

func newLab(t *testing.T, options netscalertest.Options, edits ...func(*netscaler.Config)) *lab {
	t.Helper()
	sim, err := netscalertest.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	l := &lab{t: t, sim: sim}
	l.connect(edits...)
	return l
}

func plainLab(t *testing.T, edits ...func(*netscaler.Config)) *lab {
	t.Helper()
	return newLab(t, netscalertest.Options{}, edits...)
}

func long() bool { return os.Getenv("TRUEUP_LONG")+os.Getenv("TRUEUP_EVERY_REQUEST") != "" }

// stride is how far apart the requests are at which a test strikes.
func stride(usual int) int {
	switch {
	case os.Getenv("TRUEUP_EVERY_REQUEST") != "":
		return 1
	case long():
		return max(usual/6, 1)
	case testing.Short():
		return 1000
	}
	return usual
}

// behaviors gives the variants of the appliance, or under -short the likeliest.
func behaviors() map[string]netscalertest.Behavior {
	if testing.Short() {
		return map[string]netscalertest.Behavior{"likeliest": {}}
	}
	return netscalertest.Behaviors()
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second or more")
	}
}

// onEveryBehavior runs test on each variant of the appliance.
func onEveryBehavior(t *testing.T, test func(*testing.T, *lab)) {
	for name, behavior := range behaviors() {
		t.Run(name, func(t *testing.T) { test(t, newLab(t, netscalertest.Options{Behavior: behavior})) })
	}
}

// connect starts over with a new client, as another process would.
func (l *lab) connect(edits ...func(*netscaler.Config)) {
	l.t.Helper()
	config := l.sim.Config()
	for _, edit := range edits {
		edit(&config)
	}
	adc, err := netscaler.NewClient(config)
	require.NoError(l.t, err)
	l.t.Cleanup(func() { _ = adc.Close() })
	l.adc, l.Reconciler = adc, reconcile.Reconciler{Target: adc, Owner: "shop", Allow: l.Allow}
}

func (l *lab) plan(desired ...reconcile.Object) *reconcile.Plan {
	l.t.Helper()
	plan, err := l.Plan(l.t.Context(), desired)
	require.NoError(l.t, err)
	return plan
}

// sync applies desired, checks that nothing is left to do, and returns the writes.
func (l *lab) sync(desired ...reconcile.Object) []string {
	l.t.Helper()
	l.sim.ClearRequests()
	_, err := l.Sync(l.t.Context(), desired)
	require.NoError(l.t, err)
	again := l.plan(desired...)
	require.Empty(l.t, again.Changes(), "the second plan:\n%s", again)
	return l.writes()
}

func (l *lab) fail(desired ...reconcile.Object) error {
	l.t.Helper()
	l.sim.ClearRequests()
	_, err := l.Sync(l.t.Context(), desired)
	require.Error(l.t, err)
	return err
}

func (l *lab) destroy() {
	l.t.Helper()
	plan, err := l.PlanDestroy(l.t.Context())
	require.NoError(l.t, err)
	_, err = l.Apply(l.t.Context(), plan)
	require.NoError(l.t, err)
}

// writes lists the logged writes but for saves, as "METHOD path body". A body
// loses its wrapper and its quotes.
func (l *lab) writes() []string {
	var writes []string
	for _, r := range l.sim.Writes() {
		if strings.HasSuffix(r.Path, "/nsconfig") {
			continue
		}
		line := strings.Replace(r.String(), "/nitro/v1/config/", "", 1)
		if _, body, ok := strings.Cut(strings.TrimSpace(r.Body), ":"); ok {
			line += " " + strings.ReplaceAll(strings.TrimSuffix(body, "}"), `"`, "")
		}
		writes = append(writes, line)
	}
	return writes
}

// brief cuts writes down to method and path.
func brief(writes []string) []string {
	var short []string
	for _, write := range writes {
		short = append(short, strings.Join(strings.SplitN(write, " ", 3)[:2], " "))
	}
	return short
}

// byHand creates or binds something without trueup.
func (l *lab) byHand(resource, body string) {
	l.t.Helper()
	kind, _, _ := strings.Cut(resource, "?")
	status, reply := l.sim.Do(http.MethodPost, resource, `{"`+kind+`":`+body+`}`)
	require.Contains(l.t, []int{http.StatusOK, http.StatusCreated}, status, reply)
}

func server(name, address string) netscaler.Server {
	return netscaler.Server{Name: name, IPAddress: address}
}

func group(name string, servers ...string) netscaler.ServiceGroup {
	g := netscaler.ServiceGroup{Name: name, ServiceType: "HTTP"}
	for _, s := range servers {
		g.Members = append(g.Members, netscaler.Member{Server: s, Port: 80})
	}
	return g
}

// balancer is an lbvserver without an address.
func balancer(name string, groups ...string) netscaler.LBVServer {
	v := netscaler.LBVServer{Name: name, ServiceType: "HTTP"}
	for _, g := range groups {
		v.ServiceGroups = append(v.ServiceGroups, netscaler.ServiceGroupBinding{Name: g})
	}
	return v
}

func with[T any](object T, edit func(*T)) T {
	edit(&object)
	return object
}

func refusal(code int, message string) string {
	return fmt.Sprintf(`{"errorcode":%d,"message":%q,"severity":"ERROR"}`, code, message)
}
