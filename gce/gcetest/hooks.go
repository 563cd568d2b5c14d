package gcetest

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/trueup/trueup/simulator"
)

// RateLimitFault is a fault, for Inject, that answers as an empty rate bucket does:
// 403 rateLimitExceeded. Match and times are as in [simulator.Fault].
func RateLimitFault(match func(simulator.Request) bool, times int) simulator.Fault {
	return simulator.Fault{
		Match:  match,
		Times:  times,
		Status: http.StatusForbidden,
		Header: http.Header{"Content-Type": {"application/json; charset=UTF-8"}},
		Body:   encode(rateLimited("RATE_LIMIT_EXCEEDED").reply()),
	}
}

// Failure makes one write that was accepted end DONE with an error and
// change nothing. The object of a failing insert is visible until then.
type Failure struct {
	_ [0]func()
	// Match picks the write; nil picks the next. See [simulator.Matching].
	Match func(simulator.Request) bool
	// Code is the operation's error code, such as ZONE_RESOURCE_POOL_EXHAUSTED.
	Code string
	// Message is the error's text.
	Message string
	// Status is the operation's httpErrorStatusCode, 400 by default.
	Status int
}

// FailNext arms a failure. Where several match a write, the oldest strikes.
func (s *Server) FailNext(failure Failure) {
	s.change(func(g *cloud) { g.failures = append(g.failures, failure) })
}

// SetPolls changes [Options.Polls] for later operations.
func (s *Server) SetPolls(polls int) {
	s.change(func(g *cloud) { g.polls = cmp.Or(polls, 1) })
}

// Settle lets every running operation end.
func (s *Server) Settle() { s.change((*cloud).finishAll) }

// ForgetOperations makes every operation so far answer 404, as old ones do.
// Those that still run go on.
func (s *Server) ForgetOperations() {
	s.change(func(g *cloud) {
		clear(g.operations)
		clear(g.requests)
	})
}

// SetOperationLimit refuses a write, with 403 rateLimitExceeded, while that many
// operations run. 0 means no limit.
func (s *Server) SetOperationLimit(operations int) {
	s.change(func(g *cloud) { g.operationLimit = operations })
}

// SetLag keeps each later new object invisible to that many requests that would
// see it or refer to it.
func (s *Server) SetLag(requests int) {
	s.change(func(g *cloud) { g.lag = requests })
}

// SetPageSize cuts pages short of maxResults, as the service may. 0 restores 500.
func (s *Server) SetPageSize(items int) {
	s.change(func(g *cloud) { g.pageSize = max(items, 0) })
}

// SetQuota caps the objects of a collection, such as "firewalls", in each scope.
// Built-in objects count. A negative limit lifts the cap.
func (s *Server) SetQuota(collection string, limit int) {
	s.change(func(g *cloud) { g.quotas[collection] = limit })
}

// SetUnreachable takes scopes such as "regions/us-east1" or "zones/us-east1-b"
// out of aggregated lists, which still answer 200, and makes requests to them
// answer 503. With no scopes, all are reachable again.
func (s *Server) SetUnreachable(scopes ...string) {
	s.change(func(g *cloud) { g.unreachable = slices.Clone(scopes) })
}

// SetImageFamily publishes an image as the newest of its family. Older images,
// and the disks made from them, stay.
func (s *Server) SetImageFamily(project, family, image string) {
	s.change(func(g *cloud) { g.publish(project, family, image) })
}

func (s *Server) change(edit func(*cloud)) {
	defer s.Traffic.Refresh()
	s.cloud.mu.Lock()
	defer s.cloud.mu.Unlock()
	edit(s.cloud)
}
