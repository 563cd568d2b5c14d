package gridscaletest

import (
	"fmt"
	"slices"
	"time"

	"github.com/trueup/trueup/simulator"
)

func (s *Server) with(f func(*cloud)) {
	s.cloud.mu.Lock()
	defer s.cloud.mu.Unlock()
	f(s.cloud)
}

func (s *Server) withObject(uuid string, f func(*cloud, *object) error) error {
	s.cloud.mu.Lock()
	defer s.cloud.mu.Unlock()
	o := s.cloud.objects[uuid]
	if o == nil {
		return fmt.Errorf("gridscaletest: no object has the UUID %q", uuid)
	}
	return f(s.cloud, o)
}

// UUIDs returns the UUIDs of the objects that have a kind, such as "storage"
// or "snapshot_schedule", and a name, oldest first.
func (s *Server) UUIDs(kind, name string) (uuids []string) {
	s.with(func(c *cloud) {
		for _, o := range c.all(kind) {
			if o.name() == name {
				uuids = append(uuids, o.id)
			}
		}
	})
	return uuids
}

// SetLag hides each new object from that many following requests that would
// list it, read it or refer to it.
func (s *Server) SetLag(requests int) { s.with(func(c *cloud) { c.lag = requests }) }

// SetPending keeps each later write pending, and its objects locked, while
// that many further requests of any sort are served.
func (s *Server) SetPending(requests int) { s.with(func(c *cloud) { c.pending = requests }) }

// Settle ends all pending work now.
func (s *Server) Settle() { s.with((*cloud).settle) }

// Lock makes an object refuse writes with 424 while that many further requests
// are served, as if someone else had work in flight on it.
func (s *Server) Lock(uuid string, requests int) error {
	return s.withObject(uuid, func(c *cloud, o *object) error {
		o.locks++
		c.after(requests, func() { o.locks-- })
		return nil
	})
}

// SetStatus holds an object in a status, such as "to-be-deleted", until it is
// set to "". It refuses writes with 424 meanwhile, unless the status is
// "active" or "failed".
func (s *Server) SetStatus(uuid, status string) error {
	return s.withObject(uuid, func(_ *cloud, o *object) error {
		o.status = status
		return nil
	})
}

// SetDeleteBlock sets the read-only delete_block of a network or an IP address.
func (s *Server) SetDeleteBlock(uuid string, blocked bool) error {
	return s.withObject(uuid, func(_ *cloud, o *object) error {
		if _, ok := o.kind.field("delete_block"); !ok {
			return fmt.Errorf("gridscaletest: %s %s has no delete_block", o.kind.name, uuid)
		}
		o.fields["delete_block"] = blocked
		return nil
	})
}

// SetQuota answers 416 to a create once that many objects of a kind exist,
// the vendor's own included. A negative limit lifts the cap.
func (s *Server) SetQuota(kind string, limit int) {
	s.with(func(c *cloud) { c.quotas[kind] = limit })
}

// SetIgnoreShutdown chooses whether guests ignore ACPI: a shutdown request then
// ends as "done" and the server keeps running.
func (s *Server) SetIgnoreShutdown(ignore bool) { s.with(func(c *cloud) { c.ignoreShutdown = ignore }) }

// LostData names a storage for each time that one lost data and lived on: it
// was shrunk, or it is local and its server stopped.
func (s *Server) LostData() (names []string) {
	s.with(func(c *cloud) { names = slices.Clone(c.lostData) })
	return names
}

// Advance moves the simulator's clock forward. Pending work ends, usage grows,
// the rate limit's window ends that much sooner, and schedules run,
// which they do at no other time.
func (s *Server) Advance(d time.Duration) {
	s.with(func(c *cloud) {
		c.settle()
		c.skew += d
		c.limiter.reset = c.limiter.reset.Add(-d)
		for _, schedule := range slices.Concat(c.all(kindSchedule), c.all(kindBackupSchedule)) {
			c.runSchedule(schedule)
		}
	})
}

// Failure makes one write that was accepted end as "failed" and change nothing.
type Failure struct {
	_ [0]func()
	// Match picks the write; nil picks the next. See [simulator.Matching]. It
	// must not call the server.
	Match func(simulator.Request) bool
	// Message is the error's text.
	Message string
}

// FailNext arms a failure. Where several match a write, the oldest strikes.
func (s *Server) FailNext(failure Failure) {
	s.with(func(c *cloud) { c.failures = append(c.failures, trigger[string]{failure.Match, failure.Message}) })
}

// Before calls hook once, just before the next request that matches (any, if
// match is nil) is served. To stage a race, hook may call the server's
// methods; match must not.
func (s *Server) Before(match func(simulator.Request) bool, hook func()) {
	s.with(func(c *cloud) { c.hooks = append(c.hooks, trigger[func()]{match, hook}) })
}

// trigger holds a value for the first request that matches.
type trigger[T any] struct {
	match func(simulator.Request) bool
	value T
}

func take[T any](triggers *[]trigger[T], r simulator.Request) (value T, ok bool) {
	for i, t := range *triggers {
		if t.match == nil || t.match(r) {
			*triggers = slices.Delete(*triggers, i, i+1)
			return t.value, true
		}
	}
	return value, false
}

func (c *cloud) runHook(r simulator.Request) {
	c.mu.Lock()
	hook, _ := take(&c.hooks, r)
	c.mu.Unlock()
	run(hook)
}
