// Package netscalertest simulates the NITRO API of a NetScaler appliance on a
// loopback port, in the manner of net/http/httptest.
//
// It takes the resources and bindings of the vendor's reference that can be read and
// written, and covers files, features, admin partitions, the HA role, saving,
// bulk calls and logins. It fills in the appliance's defaults, respells values
// as the appliance does, and refuses what the appliance refuses, with its error
// codes. It is built from the vendor's reference and from recorded replies;
// where those leave a question open, [Behavior] plays each answer.
//
// Backends are up unless [simulator.Traffic] says otherwise. Its pools are the service
// groups, and the virtual servers that have services, each by its name. A virtual server
// or service may name a profile or log action that does not exist. Of an expression
// only the quotes, brackets and the names of sets and maps are checked. For the kinds
// that docs/netscaler.md does not list as checked, it knows fields, types, limits and
// defaults, and few rules between them. [Server.AddKind] teaches it another.
package netscalertest

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"

	"github.com/trueup/trueup/simulator"
)

// The account that a simulator accepts unless [Options] names another.
const (
	DefaultUsername = "nsroot"
	DefaultPassword = "simulated-password"
)

// Options configure a simulator. The zero value is a standalone appliance with
// LB, CS, SSL and RESPONDER enabled.
type Options struct {
	simulator.Options
	// Behavior settles what is not known about the appliance.
	Behavior Behavior
	// Username and Password replace [DefaultUsername] and [DefaultPassword].
	Username, Password string
	// Serial is the serial number, by which a plan knows the device. It is random when empty.
	Serial string
	// Partitions are admin partitions that exist from the start.
	Partitions []string
	// DisabledFeatures start switched off. UnlicensedFeatures also stay off.
	DisabledFeatures, UnlicensedFeatures []string
	// MaxLogins is how many logins may be open at once: 20 when 0.
	MaxLogins int
	// MaxLoginTimeout, when set, is the longest timeout that a login may ask for.
	MaxLoginTimeout time.Duration
	// DisableHeaderAuth refuses the X-NITRO-USER and X-NITRO-PASS headers.
	DisableHeaderAuth bool
}

// Server is a simulated appliance. It is safe for concurrent use.
type Server struct {
	*simulator.Server
	// Username and Password are the account that the appliance accepts.
	Username, Password string

	device *device
}

// NewServer starts a simulator with the default options. It panics if it cannot listen.
func NewServer() *Server {
	s, err := Start(Options{})
	if err != nil {
		panic(err)
	}
	return s
}

// Start starts a simulator, which serves until it is closed.
func Start(options Options) (*Server, error) {
	options.Username = cmp.Or(options.Username, DefaultUsername)
	options.Password = cmp.Or(options.Password, DefaultPassword)
	options.MaxLogins, options.Serial = cmp.Or(options.MaxLogins, 20), cmp.Or(options.Serial, rand.Text()[:10])
	return newDevice(options).start()
}

func (d *device) start() (*Server, error) {
	options := d.options
	d.mu.Lock() // no request is served before d.server is set
	defer d.mu.Unlock()
	server, err := simulator.Start(simulator.Device{Handler: d, IsWrite: isWrite, Pools: d.pools}, options.Options)
	if err != nil {
		return nil, err
	}
	d.server = server
	return &Server{Server: server, Username: options.Username, Password: options.Password, device: d}, nil
}

func isWrite(r *http.Request) bool {
	resource := strings.Trim(strings.TrimPrefix(r.URL.Path, basePath), "/")
	return r.Method != http.MethodGet && r.Method != http.MethodHead &&
		resource != "login" && resource != "logout" && r.URL.Query().Get("action") != "Switch"
}

// Env returns the NAME=value settings that point a client at the simulator's
// default partition.
func (s *Server) Env() []string {
	return []string{"NS_URL=" + s.URL, "NS_LOGIN=" + s.Username, "NS_PASSWORD=" + s.Password, "NS_PARTITION="}
}

// Do makes one request as an administrator in the default partition, unseen by
// the log, faults and lag. The path may leave out "/nitro/v1/config/".
func (s *Server) Do(method, path, body string) (status int, reply string) {
	return s.DoIn(defaultPartition, method, path, body)
}

// DoIn is [Server.Do] in an admin partition.
func (s *Server) DoIn(partition, method, path, body string) (status int, reply string) {
	if !strings.HasPrefix(path, "/nitro/") {
		path = basePath + strings.TrimPrefix(path, "/")
	}
	target, err := url.Parse(path)
	if err != nil {
		return http.StatusBadRequest, err.Error()
	}
	recorder := httptest.NewRecorder()
	s.device.serve(recorder, &http.Request{Method: method, URL: target, Header: http.Header{}}, []byte(body), &login{partition: partition})
	s.Traffic.Refresh()
	return recorder.Code, recorder.Body.String()
}

// SetLag hides each object created from now on from that many requests that
// would list it, name it or refer to it. Bindings do not lag.
func (s *Server) SetLag(requests int) { s.locked(func(d *device) { d.lag = requests }) }

// SetStandby makes the appliance the secondary of an HA pair, or the primary again.
func (s *Server) SetStandby(standby bool) { s.locked(func(d *device) { d.standby = standby }) }

// SetPeerFailing makes every write take effect and then report error 349,
// "failed on the secondary".
func (s *Server) SetPeerFailing(failing bool) { s.locked(func(d *device) { d.peerFailing = failing }) }

// Advance moves the clock by which logins expire. Without [simulator.Options.Clock],
// that stands still otherwise.
func (s *Server) Advance(by time.Duration) {
	s.locked(func(d *device) { d.now, d.ahead = d.now.Add(by), d.ahead+by })
}

// ExpireLogins ends every login.
func (s *Server) ExpireLogins() { s.locked(func(d *device) { clear(d.logins) }) }

// Logins returns how many logins are open.
func (s *Server) Logins() (open int) {
	s.locked(func(d *device) { open = d.openLogins() })
	return open
}

// Saved reports whether no partition has unsaved changes.
func (s *Server) Saved() bool {
	saved := true
	s.locked(func(d *device) {
		for _, p := range d.partitions {
			saved = saved && !p.unsaved
		}
	})
	return saved
}

func (s *Server) locked(use func(*device)) {
	s.device.mu.Lock()
	defer s.device.mu.Unlock()
	use(s.device)
}
