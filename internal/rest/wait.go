package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/trueup/trueup/transport"
)

// ErrWaitTimeout means that a [Wait] ran out of time.
var ErrWaitTimeout = errors.New("timed out")

// Wait describes and bounds a poll.
type Wait struct {
	// For completes "waiting for" in errors.
	For string
	// Timeout bounds the whole wait. The default is 10 minutes.
	Timeout time.Duration
	// MaxDelay caps the delay between checks, as does the user's Retry.MaxDelay.
	// The default is 5 seconds.
	MaxDelay time.Duration
}

// Poll calls check, at once and then ever less often, until it is done or fails.
// The error that check returns beside done is returned as it is.
func (c *Client) Poll(ctx context.Context, wait Wait, check func(context.Context) (done bool, err error)) error {
	_, err := c.poll(ctx, wait, check)
	return err
}

// Await is [Client.Poll] for a write that the device has accepted. When the write
// has ended, check returns done with its failure, if any. Every other error,
// from a failed poll to a cancelled context, says nothing about the write: it
// matches [reconcile.ErrOutcomeUnknown], and never [reconcile.ErrNotFound].
func (c *Client) Await(ctx context.Context, wait Wait, check func(context.Context) (done bool, err error)) error {
	done, err := c.poll(ctx, wait, check)
	if !done {
		return outcomeUnknown(withoutNotFound(err))
	}
	return err
}

func (c *Client) poll(ctx context.Context, wait Wait, check func(context.Context) (bool, error)) (bool, error) {
	timeout := cmp.Or(wait.Timeout, 10*time.Minute)
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer c.announce(func() string { return printable(wait.For) })()
	pace := c.options.Retry
	pace.MaxDelay = min(pace.MaxDelay, cmp.Or(wait.MaxDelay, 5*time.Second))
	for round := 1; ; round++ {
		done, err := check(bounded)
		if done {
			return true, err
		}
		if err == nil {
			err = c.pause(bounded, backoff(pace, round))
		}
		if err == nil {
			continue
		}
		if bounded.Err() != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w after %v", ErrWaitTimeout, timeout)
		}
		return false, fmt.Errorf("waiting for %s: %w", printable(wait.For), err)
	}
}

// Repeat retries work that takes several requests, such as a read and a
// conditional write, with the attempts and delays of a single one. It returns
// the last error of work.
func (c *Client) Repeat(ctx context.Context, work func(context.Context) (again bool, err error)) error {
	for attempt := 1; ; attempt++ {
		again, err := work(ctx)
		if err == nil || !again || attempt >= c.options.Retry.Attempts {
			return err
		}
		if stop := c.pauseToRetry(ctx, attempt, backoff(c.options.Retry, attempt), err); stop != nil {
			return fmt.Errorf("%w; stopped retrying: %w", err, stop)
		}
	}
}

// Pause waits for delay, or for the user's Retry.MaxDelay if that is shorter. It
// fails as soon as ctx ends or the client is closed.
func (c *Client) Pause(ctx context.Context, delay time.Duration) error {
	defer c.announce(func() string { return c.base.Host + " to take requests again" })()
	return c.pause(ctx, delay)
}

func (c *Client) pauseToRetry(ctx context.Context, attempt int, delay time.Duration, cause error) error {
	why := func() string { return c.newRedactor().excerpt(cause.Error()) }
	if logger := c.options.Logger; logger != nil {
		logger.WarnContext(ctx, "retrying", "host", c.base.Host, "attempt", attempt, "delay", min(delay, c.options.Retry.MaxDelay), "error", why())
	}
	defer c.announce(func() string { return "another attempt after: " + why() })()
	return c.pause(ctx, delay)
}

// A wait is announced once it has lasted firstNotice, and then every laterNotices.
const (
	firstNotice  = 5 * time.Second
	laterNotices = 15 * time.Second
)

// announce tells the user's Waiting function of a wait, until end is called.
func (c *Client) announce(what func() string) (end func()) {
	if c.options.Waiting == nil {
		return func() {}
	}
	began, ended := time.Now(), make(chan struct{})
	var announcer sync.WaitGroup
	announcer.Go(func() {
		for delay := firstNotice; ; delay = laterNotices {
			select {
			case <-time.After(delay):
				c.options.Waiting(transport.Wait{For: what(), Elapsed: time.Since(began)})
			case <-ended:
				return
			}
		}
	})
	return func() {
		close(ended)
		announcer.Wait()
	}
}

func (c *Client) pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-time.After(min(delay, c.options.Retry.MaxDelay)):
	case <-ctx.Done():
	case <-c.closedFor(ctx):
	}
	return c.interrupted(ctx)
}

func (c *Client) interrupted(ctx context.Context) error {
	select {
	case <-c.closedFor(ctx):
		return ErrClosed
	default:
		return ctx.Err()
	}
}

// closedFor gives a channel that never closes to a logout, which Close waits for.
func (c *Client) closedFor(ctx context.Context) <-chan struct{} {
	if step := stepOf(ctx); step != nil && step.logout {
		return nil
	}
	return c.closed
}

// backoff gives the delay after the nth attempt, counted from 1.
func backoff(retry transport.Retry, n int) time.Duration {
	delay := min(retry.FirstDelay, retry.MaxDelay)
	for ; n > 1 && delay < retry.MaxDelay; n-- {
		delay += min(delay, retry.MaxDelay-delay)
	}
	return delay - rand.N(delay/2+1)
}
