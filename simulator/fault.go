package simulator

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
)

// Fault replaces the device's answer to some requests. The zero value drops the
// connection of the next request before the device sees it.
type Fault struct {
	// Match picks the requests; nil picks all. See [Matching].
	Match func(Request) bool
	// Skip lets this many matching requests pass first.
	Skip int
	// Times is how often the fault strikes: once when 0, until
	// [Server.ClearFaults] when negative.
	Times int
	// After lets the device carry the request out, so only its reply is lost.
	After bool
	// Status, Header and Body are the reply. Status 0 drops the connection.
	Status int
	Header http.Header
	Body   string
}

// Matching picks requests that have the method (any, when empty) and hold each
// of parts somewhere in their path, query or body.
func Matching(method string, parts ...string) func(Request) bool {
	return func(r Request) bool {
		for _, part := range parts {
			if !strings.Contains(r.String(), part) && !strings.Contains(r.Body, part) {
				return false
			}
		}
		return method == "" || method == r.Method
	}
}

// Inject arms a fault. Where several match a request, the oldest strikes.
func (s *Server) Inject(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fault.Times == 0 {
		fault.Times = 1
	}
	s.faults = append(s.faults, &armedFault{fault})
}

// ClearFaults disarms every fault.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

// armedFault counts Skip and Times down.
type armedFault struct{ Fault }

func (s *Server) takeFault(r Request) *armedFault {
	for _, f := range s.faults {
		switch {
		case f.Times == 0, f.Match != nil && !f.Match(r):
		case f.Skip > 0:
			f.Skip--
		default:
			f.Times--
			return f
		}
	}
	return nil
}

func (f *armedFault) reply() *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	maps.Copy(reply.Header(), f.Header)
	reply.Code = f.Status
	reply.Body.WriteString(f.Body)
	return reply
}
