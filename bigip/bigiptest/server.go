// Package bigiptest simulates the iControl REST API of an F5 BIG-IP.
//
// It has the device's defaults, respellings, error codes and built-in objects,
// and makes the nodes, virtual addresses, SNAT translations, ephemerals and
// profiles that the device makes by itself. It follows recorded replies and
// F5's published sources, and has not been compared with hardware. Where those
// leave a question open, [Behavior] plays each answer.
//
// It has local traffic, DNS and network collections, and [Server.AddKind] teaches it
// more. A new device has the partition Common, route domain 0, the VLANs
// /Common/external and /Common/internal, and the built-in monitors and profiles.
// Anything else that an object names must be created first, as on the device:
//
//	s.Do("POST", "net/route-domain", `{"name":"2","id":2}`)
package bigiptest

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/simulator"
)

// The account that a simulator accepts unless [Options] names another.
const (
	DefaultUsername = "admin"
	DefaultPassword = "simulated-password"
)

// Options configure a [Server]. The zero value is a standalone, active device.
type Options struct {
	simulator.Options
	// Behavior settles what is not known about the device.
	Behavior Behavior
	// Username and Password replace [DefaultUsername] and [DefaultPassword].
	Username, Password string
	// LoginProvider makes the account a remote one, which must name that provider
	// when it logs in and cannot use HTTP Basic.
	LoginProvider string
	// Serial decides the device's chassis ID and MAC address. It is random by default.
	Serial string
	// DeviceGroup makes the device one of a pair, in a group of that name. [StartPair]
	// simulates the other unit too.
	DeviceGroup string
	// AutoSync keeps the device group in sync without being asked.
	AutoSync bool
}

// Server is a simulated BIG-IP. It is safe for concurrent use.
type Server struct {
	*simulator.Server
	// Username, Password and LoginProvider are the account that the device accepts.
	Username, Password, LoginProvider string

	device *device
}

// NewServer starts a device with the default options. It panics if it cannot listen.
func NewServer() *Server {
	s, err := Start(Options{})
	if err != nil {
		panic(err)
	}
	return s
}

// Start starts a device. Close it when done.
func Start(options Options) (*Server, error) { return start(options, nil) }

func start(options Options, peer *device) (*Server, error) {
	options.Serial = cmp.Or(options.Serial, rand.Text())
	options.Username = cmp.Or(options.Username, DefaultUsername)
	options.Password = cmp.Or(options.Password, DefaultPassword)
	d, err := newDevice(options)
	if err != nil {
		return nil, err
	}
	if peer != nil {
		d.join(peer)
	}
	defer d.lock()()
	d.server, err = simulator.Start(simulator.Device{Handler: d, IsWrite: isWrite, Pools: d.trafficPools}, options.Options)
	if err != nil {
		return nil, err
	}
	return &Server{Server: d.server, Username: options.Username, Password: options.Password, LoginProvider: options.LoginProvider, device: d}, nil
}

// Env gives NAME=value for the variables that point a client at the device.
// BIGIP_HOST is a URL that includes the port.
func (s *Server) Env() []string { return s.env(s.URL) }

func (s *Server) env(host string) []string {
	return []string{
		"BIGIP_HOST=" + host,
		"BIGIP_USER=" + s.Username,
		"BIGIP_PASSWORD=" + s.Password,
		"BIGIP_LOGIN_REF=" + cmp.Or(s.LoginProvider, localProvider),
	}
}

// Do is a hand edit or look by an administrator. It needs no login, and
// bypasses the log, faults, lag and restarts. The path may leave out "/mgmt/tm/".
func (s *Server) Do(method, path, body string) (status int, reply string) {
	if !strings.HasPrefix(path, "/") {
		path = tmRoot + path
	}
	r, err := http.NewRequest(method, strings.ReplaceAll(path, " ", "%20"), strings.NewReader(body)) //nolint:noctx // never sent
	if err != nil {
		return http.StatusBadRequest, err.Error()
	}
	w := httptest.NewRecorder()
	s.device.serve(w, r, true)
	s.Traffic.Refresh()
	return w.Code, w.Body.String()
}

// Snapshot gives the configuration of every object that is not built in, under
// keys such as "ltm/pool/Common/web", "ltm/pool/members/Common/web /Common/a:80"
// and "upload/site.crt". Ephemerals are left out, since they go with their parent.
func (s *Server) Snapshot() map[string]string {
	d := s.device
	defer d.lock()()
	snapshot := map[string]string{}
	for _, o := range d.objects {
		if !o.builtIn && !o.ephemeral() {
			config := d.effective(o)
			for _, history := range []string{"sourcePath", "revision", "vsIndex", "creationTime", "lastModifiedTime", "createTime", "lastUpdateTime"} {
				delete(config, history)
			}
			snapshot[o.kind.url+"/"+strings.TrimPrefix(o.id().path, "/")] = encode(withoutUnset(config))
		}
	}
	for name, content := range d.uploads {
		snapshot["upload/"+name] = encode(props{"checksum": checksum(content)})
	}
	return snapshot
}

// SetLag hides each new object from that many following requests that would
// see it or refer to it.
func (s *Server) SetLag(requests int) {
	defer s.device.lock()()
	s.device.lag = requests
	if requests == 0 {
		clear(s.device.hidden)
	}
}

// Advance moves the device's clock, which times out tokens and transactions.
func (s *Server) Advance(by time.Duration) {
	defer s.device.lock()()
	s.device.skew += by
}

// ExpireLogins ends every token.
func (s *Server) ExpireLogins() {
	defer s.device.lock()()
	clear(s.device.tokens)
}

// Logins counts the live tokens.
func (s *Server) Logins() int {
	defer s.device.lock()()
	s.device.expire()
	return len(s.device.tokens)
}

// Transactions counts the transactions that are started and not yet committed,
// deleted or timed out.
func (s *Server) Transactions() int {
	defer s.device.lock()()
	s.device.expire()
	open := 0
	for _, t := range s.device.transactions {
		if t.State == stateStarted {
			open++
		}
	}
	return open
}

// Saved reports whether nothing has changed since the last save, other than folders
// that belong to no device group.
func (s *Server) Saved() bool {
	defer s.device.lock()()
	return !s.device.unsaved
}

// Synced reports whether the device group has every change.
func (s *Server) Synced() bool {
	defer s.device.lock()()
	return !s.device.unsynced && !s.device.peerChanged
}

// ChangePeer plays a change made on the other unit. Once both units have
// changes, only a forced sync succeeds.
func (s *Server) ChangePeer() {
	defer s.device.lock()()
	s.device.peerChanged = true
}

// FailSyncs makes the peer refuse what later syncs send. The command succeeds
// all the same, and the status then shows a Sync Failure.
func (s *Server) FailSyncs(fail bool) {
	defer s.device.lock()()
	s.device.failSyncs = fail
}

// SetStandby changes the failover status. Like a real standby, the device
// still accepts writes.
func (s *Server) SetStandby(standby bool) {
	defer s.device.lock()()
	s.device.standby = standby
}

// SetDNS sets the addresses of a host name and updates its ephemeral nodes and
// members. A name that was never set has two addresses in 198.18.0.0/15, or in
// 2001:db8::/32 for an IPv6 node.
func (s *Server) SetDNS(host string, addresses ...netip.Addr) {
	d := s.device
	defer s.Traffic.Refresh()
	defer d.lock()()
	d.dns[host] = slices.Clone(addresses)
	for node := range d.claims["fqdn "+host] {
		d.resolve(node)
		for user := range d.users[node] {
			d.resolve(user)
		}
	}
	d.journal = nil
}

// Restart plays a restart of the REST daemon: that many requests get an HTML
// 503, then as many get a 404 "not registered". Open transactions are lost.
func (s *Server) Restart(requests int) {
	s.device.restart(requests, restDown, restUnregistered)
}

// RestartConfigDaemon plays a restart of mcpd: that many requests get a 500,
// then as many are told that objects are missing and collections empty.
// Throughout, /mgmt/tm/sys/ready says no; asking it counts as a request.
func (s *Server) RestartConfigDaemon(requests int) {
	s.device.restart(requests, configDown, configLoading)
}
