// Package simulator is what every vendor's simulator shares: a loopback HTTP
// server with a request log, latency, injected faults and simulated traffic.
//
// Tests rarely start one themselves. They call NewServer in netscalertest,
// bigiptest, gcetest or gridscaletest, whose servers embed a [Server]. The
// simulator of another vendor passes its handler to [Start].
package simulator

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// Options are the settings that every simulator has. The zero value serves at
// once on a free loopback port.
type Options struct {
	// Listen is a loopback address and port. Any other address is refused.
	Listen string
	// Latency delays every request. Requests wait side by side.
	Latency time.Duration
	// OnRequest is called with each request once it is answered, one call at a
	// time. A server that has it keeps no log, so it can run for ever.
	OnRequest func(Request)
	// Clock is the device's clock, which dates its replies and moves its traffic.
	// When nil, it is the real one.
	Clock *Clock
	// Unhealthy are the addresses of backends that fail their health checks. See
	// [Traffic.SetUnhealthy].
	Unhealthy []string
}

// Device is the vendor's side of a [Server].
type Device struct {
	// Handler speaks the vendor's protocol. It must be safe for concurrent use.
	Handler http.Handler
	// IsWrite tells a change of configuration from a read, a login or a poll.
	// When nil, every method but GET and HEAD is a write.
	IsWrite func(*http.Request) bool
	// Pools gives every pool as it is configured now, for [Server.Traffic]. It is
	// called outside Handler, and only once a test has started traffic or delayed health.
	Pools func() []Pool
}

// Server serves a simulated device. It is safe for concurrent use.
type Server struct {
	// URL is the base address, such as http://127.0.0.1:41234.
	URL string
	// Traffic is the health and the connections of the device's backends.
	Traffic *Traffic

	device    Device
	http      *http.Server
	onRequest func(Request)
	clock     *Clock
	// oneByOne lets the traffic see the configuration that each request leaves.
	oneByOne sync.Mutex

	mu      sync.Mutex
	latency time.Duration
	faults  []*armedFault
	log     []Request
	shuffle *rand.Rand
}

// Start serves device until [Server.Close].
func Start(device Device, options Options) (*Server, error) {
	if device.Handler == nil {
		return nil, errors.New("simulator: the device has no Handler")
	}
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(options.Listen, "127.0.0.1:0"))
	if err != nil {
		return nil, fmt.Errorf("simulator: %w", err)
	}
	if !address.IP.IsLoopback() {
		return nil, fmt.Errorf("simulator: %q is not a loopback address", options.Listen)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("simulator: %w", err)
	}
	if device.IsWrite == nil {
		device.IsWrite = func(r *http.Request) bool { return r.Method != http.MethodGet && r.Method != http.MethodHead }
	}
	s := &Server{URL: "http://" + listener.Addr().String(), device: device, latency: options.Latency, onRequest: options.OnRequest, clock: options.Clock}
	s.Traffic = newTraffic(s.Now, device.Pools, options.Unhealthy)
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // ends with ErrServerClosed
	return s, nil
}

// Close stops the server and drops its connections.
func (s *Server) Close() { _ = s.http.Close() }

// Now is the time on the device's clock.
func (s *Server) Now() time.Time {
	if s.clock == nil {
		return time.Now()
	}
	return s.clock.Now()
}

// SetLatency changes the delay of every later request.
func (s *Server) SetLatency(latency time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latency = latency
}

// ShuffleReplies makes later replies list things in an order drawn from seed,
// wherever the device promises none.
func (s *Server) ShuffleReplies(seed uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shuffle = rand.New(rand.NewPCG(seed, 0))
}

// Unordered is for handlers: it reorders items in place after
// [Server.ShuffleReplies], and otherwise leaves them alone.
func Unordered[T any](s *Server, items []T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shuffle != nil {
		s.shuffle.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client left mid-request, so the device never saw it
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	request := Request{Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.RawQuery, Body: string(body), Write: s.device.IsWrite(r)}

	s.mu.Lock()
	latency, fault := s.latency, s.takeFault(request)
	s.mu.Unlock()
	time.Sleep(latency)

	reply := httptest.NewRecorder()
	if fault == nil || fault.After {
		s.handle(reply, r)
	}
	if fault != nil {
		reply = fault.reply()
	}
	request.Status = reply.Code
	s.record(request)
	if reply.Code == 0 {
		panic(http.ErrAbortHandler) // net/http's way to drop a connection
	}
	w.Header().Set("Date", s.Now().UTC().Format(http.TimeFormat))
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w)
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	if s.Traffic.following() {
		s.oneByOne.Lock()
		defer s.oneByOne.Unlock()
		defer s.Traffic.Refresh()
	}
	s.device.Handler.ServeHTTP(w, r)
}
