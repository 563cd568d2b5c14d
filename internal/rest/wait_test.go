package rest_test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// These tests use the default delays, on the fake clock of synctest.

func TestDefaultBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var times []time.Time
		client := connectInMemory(t, rest.Config{}, func(w http.ResponseWriter, _ *http.Request) {
			times = append(times, time.Now())
			w.WriteHeader(http.StatusTooManyRequests)
		})
		require.Error(t, do(t, client, post))
		require.Len(t, times, 9)
		var jitter time.Duration
		for i := range 8 {
			full, delay := min(time.Second/2<<i, time.Minute), times[i+1].Sub(times[i])
			assert.True(t, full/2 <= delay && delay <= full, "delay %d is %v", i, delay)
			jitter += full - delay
		}
		assert.Positive(t, jitter)
		assert.Greater(t, times[8].Sub(times[0]), time.Minute, "a rate limit's window")
	})
}

func TestDelayThatTheDeviceAsksFor(t *testing.T) {
	for _, c := range []struct {
		header      string
		after, want time.Duration
	}{
		{header: "20", want: 20 * time.Second},
		{header: "Sat, 01 Jan 2000 00:00:30 GMT", want: 30 * time.Second}, // the fake clock starts at midnight
		{header: "86400", want: time.Minute},
		{header: "20", after: 40 * time.Second, want: 40 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			config := rest.Config{Classify: func(*rest.Reply) rest.Verdict { return rest.Verdict{After: c.after} }}
			client := connectInMemory(t, config, func(w http.ResponseWriter, _ *http.Request) {
				if time.Since(start) == 0 {
					w.Header().Set("Retry-After", c.header)
					w.WriteHeader(http.StatusTooManyRequests)
				}
			})
			require.NoError(t, do(t, client, post))
			assert.Equal(t, c.want, time.Since(start))
		})
	}
}

func TestCloseEndsBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connectInMemory(t, rest.Config{}, answer(429, ""))
		start := time.Now()
		time.AfterFunc(time.Millisecond, func() { _ = client.Close() })
		require.ErrorIs(t, do(t, client, post), rest.ErrClosed)
		assert.Equal(t, time.Millisecond, time.Since(start))
	})
}

func TestPollAndAwait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, ctx := connectInMemory(t, rest.Config{}, ok), t.Context()
		wait := rest.Wait{For: "the disk", Timeout: 2 * time.Minute}
		always := func(done bool, err error) func(context.Context) (bool, error) {
			return func(context.Context) (bool, error) { return done, err }
		}

		start := time.Now()
		require.NoError(t, client.Poll(ctx, wait, func(context.Context) (bool, error) { return time.Since(start) >= time.Minute, nil }))
		assert.LessOrEqual(t, time.Since(start), time.Minute+5*time.Second)

		start = time.Now()
		err := client.Poll(ctx, wait, always(false, nil))
		require.EqualError(t, err, "waiting for the disk: timed out after 2m0s")
		assert.Equal(t, wait.Timeout, time.Since(start))

		err = client.Await(ctx, wait, always(false, nil))
		require.ErrorIs(t, err, rest.ErrWaitTimeout)
		require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)

		assert.Equal(t, reconcile.ErrNotFound, client.Await(ctx, wait, always(true, reconcile.ErrNotFound)), "the write's own failure")
		err = client.Await(ctx, wait, always(false, reconcile.ErrNotFound))
		require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)
		require.NotErrorIs(t, err, reconcile.ErrNotFound, "only the operation is missing")

		short, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		err = client.Await(short, wait, always(false, nil))
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)
	})
}

func TestRepeat(t *testing.T) {
	client, conflict := connect(t, "http://localhost", rest.Config{}), errors.New("conflict")
	for _, c := range []struct {
		again           bool
		failures, calls int
		want            error
	}{{true, 2, 3, nil}, {true, 99, attempts, conflict}, {false, 2, 1, conflict}} {
		calls := 0
		err := client.Repeat(t.Context(), func(context.Context) (bool, error) {
			if calls++; calls <= c.failures {
				return c.again, conflict
			}
			return false, nil
		})
		assert.Equal(t, c.want, err)
		assert.Equal(t, c.calls, calls)
	}
}
