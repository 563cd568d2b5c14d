package bigip_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the heap is small, and most of it is replies that are read once
	goleak.VerifyTestMain(m)
}

type objects = []reconcile.Object

// lab is a simulated device, a client and an owner.
type lab struct {
	reconcile.Reconciler
	t      *testing.T
	sim    *bigiptest.Server
	client *bigip.Client
}

func newLab(t *testing.T) *lab { return newLabWith(t, bigiptest.Options{}, func(*bigip.Config) {}) }

func newLabWith(t *testing.T, options bigiptest.Options, configure func(*bigip.Config)) *lab {
	t.Helper()
	skipIfShort(t)
	return newRacedLab(t, options, configure)
}

// newRacedLab is for the tests of concurrent use, which -short keeps for the race detector.
func newRacedLab(t *testing.T, options bigiptest.Options, configure func(*bigip.Config)) *lab {
	t.Helper()
	sim, err := bigiptest.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return (&lab{t: t, sim: sim, Reconciler: reconcile.Reconciler{Owner: "shop"}}).reconnect(configure)
}

// reconnect gives the same owner a new client.
func (l *lab) reconnect(configure func(*bigip.Config)) *lab {
	config := l.sim.Config()
	configure(&config)
	client, err := bigip.NewClient(config)
	require.NoError(l.t, err)
	l.t.Cleanup(func() { client.Close() })
	other := *l
	other.client, other.Target = client, client
	return &other
}

// long reports whether to run what takes minutes.
func long() bool { return os.Getenv("TRUEUP_LONG") != "" }

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("left to the plain pass")
	}
}

// eachBehavior runs test on the likeliest device and on one with all quirks at
// once, or in a long run on each variant.
func eachBehavior(t *testing.T, test func(*lab)) {
	behaviors := map[string]bigiptest.Behavior{"likeliest": {}, "quirky": quirky()}
	if long() {
		maps.Copy(behaviors, bigiptest.Behaviors())
	}
	for name, behavior := range behaviors {
		t.Run(name, func(t *testing.T) {
			test(newLabWith(t, bigiptest.Options{Behavior: behavior}, func(*bigip.Config) {}))
		})
	}
}

func (l *lab) as(owner string) *lab {
	other := *l
	other.Owner = owner
	return &other
}

func (l *lab) allowing(permission reconcile.Permission) *lab {
	other := *l
	other.Allow = permission
	return &other
}

func (l *lab) resetting() *lab {
	other := *l
	other.ResetUnlisted = true
	return &other
}

func (l *lab) plan(desired ...reconcile.Object) *reconcile.Plan {
	l.t.Helper()
	plan, err := l.Plan(l.t.Context(), desired)
	require.NoError(l.t, err)
	return plan
}

// sync applies desired, checks that nothing is left to do, and gives the writes.
func (l *lab) sync(desired ...reconcile.Object) []string {
	l.t.Helper()
	writes := l.apply(l.plan(desired...))
	again := l.plan(desired...)
	require.Empty(l.t, again.Changes(), "%s", again)
	require.Empty(l.t, again.Blockers())
	return writes
}

func (l *lab) destroy() []string {
	l.t.Helper()
	plan, err := l.PlanDestroy(l.t.Context())
	require.NoError(l.t, err)
	return l.apply(plan)
}

func (l *lab) apply(plan *reconcile.Plan) []string {
	l.t.Helper()
	l.sim.ClearRequests()
	_, err := l.Apply(l.t.Context(), plan)
	require.NoError(l.t, err, "%s", plan)
	return l.writes()
}

var generated = regexp.MustCompile(`\d{16}$|trueup-[0-9a-f]{32}$`)

// writes lists the logged writes but for saves, with the body of each PATCH.
func (l *lab) writes() (writes []string) {
	for _, r := range l.sim.Writes() {
		line := r.Method + " " + generated.ReplaceAllString(strings.TrimPrefix(r.Path, "/mgmt/tm/"), "*")
		if r.Method == http.MethodPatch {
			line += " " + strings.TrimSpace(r.Body)
		}
		if line != "POST sys/config" {
			writes = append(writes, line)
		}
	}
	return writes
}

// byHand makes a request as an administrator would, and gives the reply.
func (l *lab) byHand(method, path, body string) (reply map[string]any) {
	l.t.Helper()
	status, text := l.sim.Do(method, path, body)
	require.Equal(l.t, http.StatusOK, status, text)
	if text != "" {
		require.NoError(l.t, json.Unmarshal([]byte(text), &reply))
	}
	return reply
}

func get[T reconcile.Object](l *lab, object T) T {
	l.t.Helper()
	found, err := reconcile.NewCollection[T](l.client).Get(l.t.Context(), object)
	require.NoError(l.t, err)
	return found
}

func certificate(name string) bigip.Certificate {
	pair := testcert.SelfSigned("shop.example.com")
	return bigip.Certificate{Name: name, Cert: pair.Cert, Key: pair.Key}
}

// application is an HTTPS service that uses every kind.
func application(cert bigip.Certificate) objects {
	const p = "Shop"
	cert.Partition = p
	return objects{
		bigip.Partition{Name: p, Description: new("the shop")},
		bigip.Folder{Partition: p, Name: "checks"},
		cert,
		bigip.Monitor{
			Partition: p, SubPath: "checks", Name: "up", Type: bigip.MonitorHTTP, Interval: 10 * time.Second, Timeout: 31 * time.Second,
			Send: new("GET /up?full=1 HTTP/1.1\r\nHost: shop\r\n\r\n"), Recv: new(`"ok"`), Username: new("probe"), Password: "monitor-secret",
		},
		bigip.Node{Name: "web1", Address: "192.0.2.1", Monitors: []string{"icmp"}},
		bigip.Node{Partition: p, Name: "2001:db8::2", State: bigip.ForcedOffline},
		bigip.Node{Partition: p, Name: "api", FQDN: bigip.FQDN{Name: "api.example.com", Autopopulate: new(true), Interval: new(time.Duration(0))}},
		bigip.Pool{
			Partition: p, Name: "web", LoadBalancingMode: bigip.LeastConnectionsMember, Monitors: []string{"checks/up", "tcp"}, MinMonitors: new(1),
			Members: []bigip.Member{
				{Node: "/Common/web1", Port: 80, Ratio: 2}, {Node: "2001:db8::2", Port: 80, State: bigip.Disabled},
				{Node: "api", Port: 443, FQDN: bigip.MemberFQDN{Autopopulate: new(true)}},
			},
		},
		bigip.SNATPool{Partition: p, Name: "out", Members: []string{"203.0.113.1", "203.0.113.2"}},
		bigip.HTTPProfile{Partition: p, Name: "web-http", InsertXForwardedFor: new(true), HeaderInsert: new(`X-Tag: {"a"?}`), HSTS: bigip.HSTS{Mode: new(true)}},
		bigip.TCPProfile{Partition: p, Name: "web-tcp", DefaultsFrom: "f5-tcp-wan", IdleTimeout: new(bigip.Indefinite)},
		bigip.ClientSSLProfile{Partition: p, Name: "web-tls", CertKeyChain: []bigip.CertKeyChain{{Cert: cert.Name}}, Options: []string{"no-tlsv1"}},
		bigip.CookiePersistence{Partition: p, Name: "sticky", CookieName: new("shop"), Expiration: new(26 * time.Hour)},
		bigip.SourceAddrPersistence{Partition: p, Name: "by-address", Mask: new("255.255.255.0"), Timeout: new(bigip.Indefinite)},
		bigip.DataGroup{Partition: p, Name: "blocked", Type: bigip.DataGroupIP, Records: []bigip.Record{{Name: "198.51.100.99", Data: "abuse"}}},
		bigip.Rule{Partition: p, Name: "gate", APIAnonymous: "when HTTP_REQUEST {\n  if {[class match [IP::client_addr] equals blocked]} { reject }\n  pool web\n}\n"},
		bigip.Virtual{
			Partition: p, Name: "https", Destination: "198.51.100.10:443", Pool: "web", Rules: []string{"gate"},
			Profiles: []bigip.VirtualProfile{{Name: "web-http"}, {Name: "web-tcp"}, {Name: "web-tls", Context: bigip.ContextAll}},
			Persist:  []bigip.VirtualPersistence{{Name: "sticky"}}, FallbackPersistence: "by-address",
			SourceAddressTranslation: bigip.SourceAddressTranslation{Pool: "out"}, VLANs: []string{"external"}, VLANsEnabled: new(true),
		},
		bigip.Virtual{Partition: p, Name: "http", Destination: "198.51.100.10:80", Profiles: []bigip.VirtualProfile{{Name: "http"}}, Rules: []string{"_sys_https_redirect"}},
	}
}

func withoutBody(write string) string {
	request, _, _ := strings.Cut(write, " {")
	return request
}

// hookedTransport calls its hook ahead of each request, one call at a time.
type hookedTransport struct {
	mu   sync.Mutex
	hook func()
}

func (h *hookedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	h.mu.Lock()
	h.hook()
	h.mu.Unlock()
	return http.DefaultTransport.RoundTrip(r)
}

func before(hook func()) *http.Client { return &http.Client{Transport: &hookedTransport{hook: hook}} }

// soakedKinds are all of them in a long run.
func soakedKinds() []bigip.Kind {
	if long() {
		return all.Kinds()
	}
	return playedKinds()
}
