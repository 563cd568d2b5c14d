package bigiptest

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/simulator"
)

const (
	version = "14.1.2.1"
	tmRoot  = "/mgmt/tm/"
)

// device is the state behind a Server. It answers one request at a time.
type device struct {
	Options
	server *simulator.Server
	kinds  map[string]*kind  // by URL
	labels map[string]string // by namespace

	mu *sync.Mutex
	store
	deleted      map[id]*object // by the write in progress
	generation   int
	serial       int  // of the request being answered
	byHand       bool // the request came through Server.Do
	skew         time.Duration
	lag          int
	hidden       map[id]*hiding
	outages      []outage
	tokens       map[string]*token
	transactions map[string]*transaction
	tasks        map[string]*task
	uploads      map[string][]byte
	dns          map[string][]netip.Addr
	modules      map[string]bool

	unsaved, unsynced, peerChanged, standby bool
	failSyncs, syncFailed                   bool
	syncPolls                               int // status reads until a sync shows
	role                                    Role

	peer                *device // nil unless the other unit is simulated too
	unit, standbyWrites int
}

func newDevice(options Options) (*device, error) {
	d := &device{
		Options: options, mu: new(sync.Mutex), kinds: map[string]*kind{}, labels: map[string]string{},
		store:  store{objects: map[id]*object{}, collections: index[id]{}, users: index[id]{}, ephemerals: index[id]{}, claims: index[string]{}},
		hidden: map[id]*hiding{}, tokens: map[string]*token{}, transactions: map[string]*transaction{},
		tasks: map[string]*task{}, uploads: map[string][]byte{}, dns: map[string][]netip.Addr{}, generation: 1,
		modules: map[string]bool{"ltm": true, "gtm": true, "avr": true},
	}
	for _, k := range allKinds(options.Behavior) {
		d.addKind(k)
	}
	return d, d.addBuiltIns()
}

func (d *device) addKind(k *kind) {
	d.kinds[k.url], d.labels[k.space] = k, k.label
	d.labels[profiles] = "profile"
}

func (d *device) lock() (unlock func()) {
	d.mu.Lock()
	return d.mu.Unlock
}

func (d *device) now() time.Time {
	if d.Clock != nil {
		return d.Clock.Now().Add(d.skew)
	}
	return time.Now().Add(d.skew)
}

func (d *device) timestamp() string { return d.now().UTC().Format(time.RFC3339) }

func (d *device) expire() {
	now := d.now()
	maps.DeleteFunc(d.tokens, func(_ string, t *token) bool { return now.After(t.issued.Add(t.life)) })
	maps.DeleteFunc(d.transactions, func(_ string, t *transaction) bool { return now.After(t.expires) })
}

type request struct {
	method, path string
	query        url.Values
	body         props
}

func isWrite(r *http.Request) bool {
	switch path := strings.TrimSuffix(r.URL.Path, "/"); {
	case r.Method == http.MethodGet, r.Method == http.MethodHead, strings.HasPrefix(path, "/mgmt/shared/auth"):
		return false
	case strings.HasPrefix(path, transactionRoot):
		return r.Method == http.MethodPatch || r.Method == http.MethodPut
	}
	return true
}

func (d *device) ServeHTTP(w http.ResponseWriter, r *http.Request) { d.serve(w, r, false) }

func (d *device) serve(w http.ResponseWriter, r *http.Request, byHand bool) {
	defer d.lock()()
	d.serial++
	d.byHand = byHand
	d.expire()
	outage := d.takeOutage()
	if outage == restDown {
		w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
		w.WriteHeader(http.StatusServiceUnavailable)
		_, _ = io.WriteString(w, restartingPage)
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	reply, err := d.answer(r, outage)
	if err != nil {
		refused := asRefusal(err)
		w.WriteHeader(refused.status)
		reply = refused.body()
	}
	if reply != nil {
		_, _ = io.WriteString(w, encode(reply))
	}
}

func (d *device) answer(raw *http.Request, outage outage) (any, error) {
	r := request{method: raw.Method, path: strings.TrimSuffix(raw.URL.Path, "/"), query: raw.URL.Query(), body: props{}}
	if outage == restUnregistered {
		return nil, gateway(http.StatusNotFound, "URI path "+r.path+" not registered.  Please verify URI is supported and wait for /available suffix to be responsive.")
	}
	if r.path != loginPath && !d.byHand {
		if err := d.authenticate(raw); err != nil {
			return nil, err
		}
	}
	if err := d.authorize(r); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(raw.Body)
	if err != nil {
		return nil, err
	}
	if name, ok := strings.CutPrefix(r.path, uploadRoot); ok && r.method == http.MethodPost {
		return d.upload(name, raw.Header.Get("Content-Range"), body)
	}
	if d.Behavior.MangleHTMLEscapes {
		body = []byte(strings.NewReplacer(`\\`, `\\`, `\u0026`, "u0026", `\u003c`, "u003c", `\u003e`, "u003e").Replace(string(body)))
	}
	if len(body) > 0 && json.Unmarshal(body, &r.body) != nil {
		return nil, malformed("Found invalid JSON body in the request.")
	}
	if outage != running && strings.HasPrefix(r.path, tmRoot) {
		return d.answerWithoutConfig(r, outage)
	}
	if transID := raw.Header.Get("X-F5-REST-Coordination-Id"); transID != "" && r.method != http.MethodGet {
		return d.queue(transID, r)
	}
	return d.route(r)
}

func (d *device) route(r request) (any, error) {
	switch r.method + " " + r.path {
	case "POST " + loginPath:
		return d.login(r.body)
	case "GET /mgmt/tm/sys/ready":
		return readiness("yes"), nil
	case "GET /mgmt/tm/sys/version":
		return stats("sys/version", map[string]string{"Product": "BIG-IP", "Version": version, "Build": "0.0.4"}), nil
	case "GET " + tmRoot + monitors, "GET " + tmRoot + profiles, "GET " + tmRoot + persistence, "GET " + tmRoot + gtmMonitors:
		return d.types(strings.TrimPrefix(r.path, tmRoot)), nil
	case "GET /mgmt/tm/cm/failover-status":
		return d.failoverStatus(), nil
	case "GET /mgmt/tm/cm/device":
		return d.units(r.query)
	case "GET /mgmt/tm/cm/sync-status":
		return d.syncStatus(), nil
	case "GET " + tmRoot + objectURL(deviceGroups, "/Common/"+d.DeviceGroup) + "/stats":
		return d.groupStats(), nil
	case "GET /mgmt/tm/sys/provision":
		return d.provisioning(), nil
	case "GET /mgmt/tm/cli/version":
		return stats("cli/version", map[string]string{"active": version, "latest": version, "supported": version}), nil
	case "POST /mgmt/tm/cm":
		return d.configSync(r.body)
	case "POST /mgmt/tm/sys/config":
		return d.save(r.body)
	case "POST /mgmt/tm/util/unix-rm":
		return d.removeUpload(r.body)
	}
	if name, ok := strings.CutPrefix(r.path, tokenRoot); ok {
		return d.serveToken(name, r)
	}
	if rest, ok := strings.CutPrefix(r.path, transactionRoot); ok {
		return d.serveTransaction(strings.TrimPrefix(rest, "/"), r)
	}
	if rest, ok := strings.CutPrefix(r.path, taskRoot); ok {
		return d.serveTask(strings.TrimPrefix(rest, "/"), r)
	}
	if match := statsPath.FindStringSubmatch(r.path); match != nil && r.method == http.MethodGet {
		return d.statistics(match[1], match[2], match[3] != "")
	}
	t, err := d.locate(r)
	if err != nil {
		return nil, err
	}
	if r.method == http.MethodGet {
		return d.read(t, r.query)
	}
	if err := d.commit(false, func() error { return d.write(&t, r) }); err != nil || r.method == http.MethodDelete {
		return nil, err
	}
	return d.read(t, r.query)
}

// encode writes JSON as the device does, with & and < left alone.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only JSON's own types are ever passed
	return strings.TrimSuffix(text.String(), "\n")
}

// hiding is the lag of one new object.
type hiding struct{ left, hiddenFrom, madeBy int }

// see finds an object as the current request sees it, using up its lag.
func (d *device) see(key id) *object {
	h := d.hidden[key]
	switch {
	case h == nil, d.byHand, h.madeBy == d.serial:
	case h.hiddenFrom == d.serial:
		return nil
	case h.left > 0:
		h.left, h.hiddenFrom = h.left-1, d.serial
		return nil
	default:
		delete(d.hidden, key)
	}
	return d.objects[key]
}
