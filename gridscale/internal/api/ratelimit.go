package api

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// rateLimit follows the API's fixed window by the headers of its replies. It
// counts requests as they leave, so that those in flight are not forgotten.
type rateLimit struct {
	mu          sync.Mutex
	limit, used int
	// reset is zero until a reply has said when this window ends.
	reset time.Time
}

// wait holds a request back until the window has room for it.
func (l *rateLimit) wait(ctx context.Context, pause func(context.Context, time.Duration) error) error {
	for {
		reset, admitted := l.admit()
		if admitted {
			return nil
		}
		// A pause that ends early has met the user's cap on delays, which also keeps
		// a wrong clock from stalling the client.
		if err := pause(ctx, time.Until(reset)); err != nil || time.Now().Before(reset) {
			return err
		}
	}
}

func (l *rateLimit) admit() (reset time.Time, admitted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.reset.IsZero() && !time.Now().Before(l.reset) {
		l.used, l.reset = 0, time.Time{}
	}
	// The reserve covers requests that left in one window and arrived in the next.
	reserve := min(Writers, l.limit/10)
	if !l.reset.IsZero() && l.used >= l.limit-reserve {
		return l.reset, false
	}
	l.used++
	return l.reset, true
}

func (l *rateLimit) observe(header http.Header) {
	limit, limitErr := strconv.Atoi(header.Get("RateLimit-Limit"))
	remaining, remainingErr := strconv.Atoi(header.Get("RateLimit-Remaining"))
	milliseconds, resetErr := strconv.ParseInt(header.Get("RateLimit-Reset"), 10, 64)
	reset := time.UnixMilli(milliseconds)
	if errors.Join(limitErr, remainingErr, resetErr) != nil || !time.Now().Before(reset) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.reset.IsZero() && !l.reset.Equal(reset) {
		l.used = 0
	}
	l.limit, l.used, l.reset = limit, max(l.used, limit-remaining), reset
}
