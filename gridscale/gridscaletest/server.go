// Package gridscaletest simulates gridscale's REST API on a loopback port, in
// the manner of net/http/httptest.
//
// It serves servers and their relations, storages, snapshots and their
// schedules, backup schedules, networks, IP addresses, SSH keys, firewalls, load
// balancers, certificates, platform services, ISO images, templates, locations
// and labels; [Server.AddKind] adds more. A new simulator holds two locations,
// the public network, and the vendor's own templates, ISO image and firewall.
//
// Every write is an asynchronous request that locks its objects. Work is timed
// in requests, not seconds, and by default ends at once: see
// [Server.SetPending]. Only the rate limit follows the wall clock. It starts as
// the API's 210 requests a minute, so a longer test needs [Options.RateLimit].
//
// The simulator follows the vendor's published specification and clients, and
// has not been compared with the live API. [Behavior] plays what they leave open.
package gridscaletest

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/trueup/trueup/simulator"
)

// The credentials that a simulator accepts unless [Options] names others.
const (
	DefaultUserUUID = "00000000-0000-4000-8000-00000000c0de"
	DefaultToken    = "simulated-gridscale-token" //nolint:gosec // opens nothing but the simulator
)

// Options configure a [Server]. The zero value is ready to use.
type Options struct {
	_ [0]func()
	simulator.Options
	// Behavior chooses among the things that the API might do.
	Behavior Behavior
	// UserUUID and Token replace [DefaultUserUUID] and [DefaultToken].
	UserUUID, Token string
	// RateLimit is the limit to start with; see [Server.SetRateLimit].
	RateLimit RateLimit
	// Opened is when the public network was made, which tells one installation from
	// another. By default it is a random time in the past.
	Opened time.Time
}

// Server is one simulated gridscale project. It is safe for concurrent use.
type Server struct {
	*simulator.Server
	// UserUUID and Token are the credentials that the simulator accepts.
	UserUUID, Token string

	cloud *cloud
}

// NewServer starts a simulator with the default options. It panics if it
// cannot listen.
func NewServer() *Server {
	s, err := Start(Options{})
	if err != nil {
		panic(err)
	}
	return s
}

// Start starts a simulator. The caller closes it.
func Start(options Options) (*Server, error) {
	options.UserUUID = cmp.Or(options.UserUUID, DefaultUserUUID)
	options.Token = cmp.Or(options.Token, DefaultToken)
	c := newCloud(options)
	c.mu.Lock() // no request is served before c.server is set
	defer c.mu.Unlock()
	server, err := simulator.Start(simulator.Device{Handler: c, Pools: c.pools}, options.Options)
	if err != nil {
		return nil, err
	}
	c.server = server
	return &Server{Server: server, UserUUID: options.UserUUID, Token: options.Token, cloud: c}, nil
}

// Env returns NAME=value for the variables that point a client at the simulator.
func (s *Server) Env() []string {
	return []string{"GRIDSCALE_URL=" + s.URL, "GRIDSCALE_UUID=" + s.UserUUID, "GRIDSCALE_TOKEN=" + s.Token}
}

// Do makes a request as an administrator, past the log, faults, lag and the
// rate limit. A write first ends all pending work and is complete on return;
// if the API refuses it, the status says so under every [Refusal].
func (s *Server) Do(method, path, body string) (status int, reply string) {
	r, err := http.NewRequest(method, path, strings.NewReader(body)) //nolint:noctx // never sent
	if err != nil {
		return http.StatusBadRequest, err.Error()
	}
	c := s.cloud
	defer s.Traffic.Refresh()
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.Method != http.MethodGet {
		c.settle()
		defer c.settle()
	}
	w := httptest.NewRecorder()
	(&call{cloud: c, admin: true, url: r.URL, request: simulator.Request{Method: r.Method, Body: body}}).answer(w)
	return w.Code, w.Body.String()
}
