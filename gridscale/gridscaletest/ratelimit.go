package gridscaletest

import (
	"cmp"
	"math"
	"net/http"
	"strconv"
	"time"
)

// Unlimited is a [RateLimit.Requests] that no test reaches.
const Unlimited = math.MaxInt32

// RateLimit allows so many requests, polls included, in a fixed window of wall
// time that opens with its first request.
type RateLimit struct {
	_ [0]func()
	// Requests is 210 when zero.
	Requests int
	// Window is a minute when zero.
	Window time.Duration
}

// SetRateLimit changes the limit and starts a new window.
func (s *Server) SetRateLimit(limit RateLimit) {
	s.with(func(c *cloud) { c.limiter = newLimiter(limit) })
}

type limiter struct {
	RateLimit
	used  int
	reset time.Time
}

func newLimiter(limit RateLimit) limiter {
	return limiter{RateLimit: RateLimit{Requests: cmp.Or(limit.Requests, 210), Window: cmp.Or(limit.Window, time.Minute)}}
}

// admit counts a request and writes the headers that every reply carries.
func (l *limiter) admit(header http.Header) bool {
	if now := time.Now(); !now.Before(l.reset) {
		// Whole milliseconds, so that a client that waits for the header is never early.
		l.used, l.reset = 0, now.Add(l.Window).Truncate(time.Millisecond)
	}
	l.used++
	header.Set("RateLimit-Limit", strconv.Itoa(l.Requests))
	header.Set("RateLimit-Remaining", strconv.Itoa(max(l.Requests-l.used, 0)))
	header.Set("RateLimit-Reset", strconv.FormatInt(l.reset.UnixMilli(), 10))
	return l.used <= l.Requests
}
