package simulator

import "slices"

// Request is one request that a simulator received.
type Request struct {
	Method string `json:"method"`
	// Path and Query are as they were on the wire, escapes included.
	Path  string `json:"path"`
	Query string `json:"-"`
	// Body holds whatever the client sent, secrets included.
	Body string `json:"-"`
	// Status is 0 if the connection was dropped.
	Status int `json:"status"`
	// Write is true for an attempt to change the configuration.
	Write bool `json:"-"`
}

// String gives the method, path and query.
func (r Request) String() string {
	if r.Query == "" {
		return r.Method + " " + r.Path
	}
	return r.Method + " " + r.Path + "?" + r.Query
}

// Requests returns the log, in the order of the replies.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// Writes returns the logged requests that tried to change the configuration.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.Write })
}

// ClearRequests empties the log.
func (s *Server) ClearRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = nil
}

func (s *Server) record(r Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.onRequest != nil {
		s.onRequest(r)
		return
	}
	s.log = append(s.log, r)
}
