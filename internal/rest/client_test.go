package rest_test

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

func TestWhatIsRepeated(t *testing.T) {
	type script = []http.HandlerFunc
	put := rest.Request{Method: http.MethodPut, Path: "/things/a", Body: 1, Safety: rest.Idempotent}
	query := rest.Request{Method: http.MethodPost, Path: "/query", Safety: rest.ReadOnly}
	page := "<html><title>Sign in</title></html>"
	huge := answer(200, `"`+strings.Repeat("x", 2000)+`"`)
	bomb := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zipped := gzip.NewWriter(w)
		_, _ = io.WriteString(zipped, `"`+strings.Repeat("x", 100_000)+`"`)
		_ = zipped.Close()
	}
	for name, c := range map[string]struct {
		request rest.Request
		script  script
		hits    int
		failure string
		unknown bool
	}{
		"a read outlasts faults":          {get, script{drop, answer(503, ""), cutOff, answer(429, ""), ok}, 5, "", false},
		"a read gives up":                 {get, script{answer(500, "")}, attempts, "gave up after 5 attempts", false},
		"a refusal is final":              {post, script{answer(400, `{"why":"no"}`)}, 1, `POST /things: {"why":"no"} (status 400)`, false},
		"a throttled write is repeated":   {post, script{answer(429, ""), ok}, 2, "", false},
		"a throttled write did nothing":   {post, script{answer(429, "")}, attempts, "Too Many Requests", false},
		"a write loses its reply":         {post, script{drop}, 1, "connection was lost", true},
		"a write gets a 503":              {post, script{answer(503, page)}, 1, "Sign in", true},
		"a write's reply is cut off":      {post, script{cutOff}, 1, "cut off", true},
		"a write's reply is HTML":         {post, script{answer(200, page)}, 1, "HTML", true},
		"a write's reply is oversized":    {post, script{huge}, 1, "MaxReplyBytes (1000)", true},
		"a write's reply may be empty":    {post, script{answer(201, "")}, 1, "", false},
		"an idempotent write is repeated": {put, script{drop, answer(500, ""), ok}, 3, "", false},
		"an idempotent write gives up":    {put, script{answer(500, "")}, attempts, "gave up", true},
		"doubt outlives a later refusal":  {put, script{drop, answer(409, "")}, 2, "Conflict", true},
		"a read-only POST has no outcome": {query, script{answer(500, "")}, attempts, "gave up", false},
		"HTML is no list":                 {get, script{answer(200, page)}, 3, "HTML page, not JSON: Sign in", false},
		"half a document is no list":      {get, script{answer(200, `{"items":[`)}, 3, "cut off", false},
		"two documents are no list":       {get, script{answer(200, `{}{}`)}, 3, "not valid JSON", false},
		"nothing is no list":              {get, script{answer(200, "")}, 3, "empty", false},
		"null is no list":                 {get, script{answer(200, "null\n")}, 3, "empty", false},
		"an oversized read is final":      {get, script{huge}, 1, "MaxReplyBytes", false},
		"the cap holds after unzipping":   {get, script{bomb}, 1, "MaxReplyBytes", false},
		"another shape is no list":        {rest.Request{Path: "/things", Into: new([]string)}, script{ok}, 1, "unexpected shape", false},
	} {
		t.Run(name, func(t *testing.T) {
			d := serve(t, c.script...)
			err := do(t, connect(t, d.URL, rest.Config{Transport: transport.Options{MaxReplyBytes: 1000}}), c.request)
			if c.failure == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.failure)
			}
			assert.Equal(t, c.unknown, errors.Is(err, reconcile.ErrOutcomeUnknown))
			assert.EqualValues(t, c.hits, d.hits.Load())
		})
	}
}

// net/http replays some requests by itself when a reused connection breaks.
func TestWriteOnReusedConnectionIsSentOnce(t *testing.T) {
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		for _, body := range []any{nil, 1} {
			d := serve(t, ok, drop)
			client := connect(t, d.URL, rest.Config{})
			require.NoError(t, do(t, client, get))
			require.ErrorIs(t, do(t, client, rest.Request{Method: method, Path: "/a", Body: body}), reconcile.ErrOutcomeUnknown)
			assert.EqualValues(t, 2, d.hits.Load(), method)
		}
	}
}

func TestFailureToConnectIsNotUnknown(t *testing.T) {
	refused, dials := errors.New("connection refused"), 0
	own := &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		dials++
		return nil, refused
	}}}
	err := do(t, connect(t, "http://localhost", rest.Config{Transport: transport.Options{HTTPClient: own}}), post)
	require.ErrorIs(t, err, refused)
	require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown)
	assert.Equal(t, 3, dials, "an address that never answered gets few attempts")
}

func TestDeviceThatWentAwayGetsEveryAttempt(t *testing.T) {
	d := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close")
		ok(w, r)
	})
	client := connect(t, d.URL, rest.Config{})
	require.NoError(t, do(t, client, get))
	d.Close()
	err := do(t, client, post)
	require.ErrorContains(t, err, "gave up after 5 attempts")
	require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown)
}

func TestFailureOfSilentTransportIsUnknown(t *testing.T) {
	own := &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) { return nil, io.ErrUnexpectedEOF })}
	err := do(t, connect(t, "http://localhost", rest.Config{Transport: transport.Options{HTTPClient: own}}), post)
	require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)
}

func TestTimeouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connectInMemory(t, rest.Config{}, func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-time.After(2 * time.Minute):
				ok(w, r)
			case <-r.Context().Done():
			}
		})
		err := do(t, client, post)
		require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)
		require.ErrorContains(t, err, "within 1m30s")
		require.NotErrorIs(t, err, context.DeadlineExceeded, "the caller's context is still good")
		require.ErrorContains(t, do(t, client, get), "gave up after 3 attempts")
		require.NoError(t, do(t, client, rest.Request{Path: "/wait", Timeout: 3 * time.Minute}))
	})
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		hang(w, r)
	})
	client := connect(t, d.URL, rest.Config{})

	_, err := client.Do(ctx, post)
	require.ErrorIs(t, err, context.Canceled)
	require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown, "cancelled in flight")

	_, err = client.Do(ctx, post)
	require.ErrorIs(t, err, context.Canceled)
	require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown, "cancelled before it left")
	assert.EqualValues(t, 1, d.hits.Load())
}

func TestClassify(t *testing.T) {
	config := rest.Config{Classify: func(r *rest.Reply) rest.Verdict {
		switch r.Status {
		case 404, 599:
			return rest.Verdict{Outcome: rest.Refused, Code: "258", Message: "No such resource", Err: reconcile.ErrNotFound}
		case 207:
			return rest.Verdict{Outcome: rest.Refused}
		case 424:
			return rest.Verdict{Outcome: rest.Busy, Attempts: 2}
		case 400:
			return rest.Verdict{Outcome: rest.Done}
		}
		return rest.Verdict{}
	}}
	try := func(status int, body string) (*rest.Reply, int, error) {
		d := serve(t, answer(status, body))
		reply, err := connect(t, d.URL, config).Do(t.Context(), post)
		return reply, int(d.hits.Load()), err
	}

	_, _, err := try(599, "{}")
	assert.Equal(t, &reconcile.DeviceError{Operation: "POST /things", Status: 599, Code: "258", Message: "No such resource", Err: reconcile.ErrNotFound}, err)

	_, _, err = try(404, "<html>Not Found</html>")
	require.Error(t, err)
	require.NotErrorIs(t, err, reconcile.ErrNotFound, "a proxy's page says nothing of the object")

	reply, _, err := try(207, "[0,273]")
	require.Error(t, err)
	assert.Equal(t, "[0,273]", string(reply.Body))

	_, hits, err := try(424, "")
	require.Error(t, err)
	assert.Equal(t, 2, hits)

	_, _, err = try(400, "{}")
	require.NoError(t, err)

	_, hits, err = try(401, "")
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	assert.Equal(t, 1, hits)
}

func TestHooksRunOnEveryAttempt(t *testing.T) {
	var seen []string
	var statuses []int
	var refusal error
	note := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			seen = append(seen, r.Header.Get("Authorization"))
			answer(status, "{}")(w, r)
		}
	}
	client := connect(t, serve(t, note(429), note(200)).URL, rest.Config{
		Before: func(_ context.Context, header http.Header) error {
			header.Add("Authorization", []string{"first", "second", "third"}[len(statuses)])
			return refusal
		},
		After: func(r *rest.Reply) { statuses = append(statuses, r.Status) },
	})
	require.NoError(t, do(t, client, post))
	refusal = errors.New("no token")
	require.ErrorIs(t, do(t, client, post), refusal)
	assert.Equal(t, []string{"first", "second"}, seen)
	assert.Equal(t, []int{429, 200}, statuses)
}

func TestParallelRequestsReuseConnectionsUntilClose(t *testing.T) {
	const parallel = 64
	var arrived, open sync.WaitGroup
	var opened atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait()
		ok(w, r)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			opened.Add(1)
			open.Add(1)
		case http.StateClosed:
			open.Done()
		}
	}
	server.Start()
	defer server.Close()
	client := connect(t, server.URL, rest.Config{})
	for range 3 {
		arrived.Add(parallel)
		var round sync.WaitGroup
		for range parallel {
			round.Go(func() { assert.NoError(t, do(t, client, get)) })
		}
		round.Wait()
	}
	assert.EqualValues(t, parallel, opened.Load())
	require.NoError(t, client.Close())
	open.Wait()
	require.ErrorIs(t, do(t, client, get), rest.ErrClosed)
}

func TestMaxParallel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connectInMemory(t, rest.Config{MaxParallel: 4}, func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(time.Second)
			ok(w, r)
		})
		start := time.Now()
		var all sync.WaitGroup
		for range 12 {
			all.Go(func() { assert.NoError(t, do(t, client, get)) })
		}
		all.Wait()
		assert.Equal(t, 3*time.Second, time.Since(start))
	})
}

func TestA403IsForbidden(t *testing.T) {
	for _, c := range []struct {
		request   rest.Request
		verdict   rest.Verdict
		forbidden bool
	}{
		{post, rest.Verdict{}, true},
		{post, rest.Verdict{Code: "7", Err: reconcile.ErrUnauthorized}, true},
		{get, rest.Verdict{Code: "7"}, true},
		{post, rest.Verdict{Code: "quotaExceeded"}, false},
		{get, rest.Verdict{Err: reconcile.ErrUnavailable}, false},
		{get, rest.Verdict{Outcome: rest.Busy}, false},
	} {
		client := connectInMemory(t, rest.Config{
			Transport: transport.Options{Retry: quick},
			Classify:  func(*rest.Reply) rest.Verdict { return c.verdict },
		}, answer(http.StatusForbidden, "{}"))
		err := do(t, client, c.request)
		assert.Equal(t, c.forbidden, errors.Is(err, reconcile.ErrForbidden), c.verdict)
		assert.Equal(t, c.forbidden, errors.Is(err, reconcile.ErrUnauthorized), c.verdict)
	}
}

func TestWhatMayPassIsTemporary(t *testing.T) {
	for status, want := range map[int]bool{429: true, 503: true, 400: false, 401: false, 302: false} {
		client := connect(t, serve(t, answer(status, "")).URL, rest.Config{})
		assert.Equal(t, want, errors.Is(do(t, client, get), transport.ErrTemporary), status)
		assert.Equal(t, want, errors.Is(do(t, client, post), transport.ErrTemporary), status)
	}
}
