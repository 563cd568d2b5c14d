package simulator_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/simulator"
)

// echo is a device that answers 201 with the body it got.
type echo struct {
	*simulator.Server
	handled atomic.Int32
}

func start(t *testing.T, options simulator.Options) *echo {
	t.Helper()
	e := &echo{}
	var err error
	e.Server, err = simulator.Start(simulator.Device{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e.handled.Add(1)
		w.Header().Set("X-From", "device")
		w.WriteHeader(http.StatusCreated)
		_, _ = io.Copy(w, r.Body)
	})}, options)
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return e
}

// reply is zero if the connection failed.
type reply struct {
	status     int
	from, body string
}

// send uses a fresh connection, on which net/http never repeats a request.
func send(t *testing.T, s *simulator.Server, method, target, body string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.URL+target, strings.NewReader(body))
	require.NoError(t, err)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return reply{}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply{response.StatusCode, response.Header.Get("X-From"), string(text)}
}

func TestLog(t *testing.T) {
	s := start(t, simulator.Options{})
	assert.Equal(t, reply{201, "device", "hello"}, send(t, s.Server, "PUT", "/a%2523b?x=%2F", "hello"))
	send(t, s.Server, "GET", "/list", "")

	write := simulator.Request{Method: "PUT", Path: "/a%2523b", Query: "x=%2F", Body: "hello", Status: 201, Write: true}
	assert.Equal(t, []simulator.Request{write}, s.Writes())
	assert.Equal(t, []simulator.Request{write, {Method: "GET", Path: "/list", Status: 201}}, s.Requests())
	assert.Equal(t, "[PUT /a%2523b?x=%2F GET /list]", fmt.Sprint(s.Requests()))
	s.ClearRequests()
	assert.Empty(t, s.Requests())
}

func TestDeviceSaysWhatIsAWrite(t *testing.T) {
	s, err := simulator.Start(simulator.Device{
		Handler: http.NotFoundHandler(),
		IsWrite: func(r *http.Request) bool { return r.URL.Path != "/login" },
	}, simulator.Options{})
	require.NoError(t, err)
	defer s.Close()
	send(t, s, "POST", "/login", "")
	send(t, s, "POST", "/save", "")
	assert.Equal(t, "[POST /save]", fmt.Sprint(s.Writes()))
}

func TestOnRequestReplacesTheLog(t *testing.T) {
	calls := 0 // unguarded, since calls come one at a time
	s := start(t, simulator.Options{OnRequest: func(simulator.Request) { calls++ }})
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() { send(t, s.Server, "GET", "/", "") })
	}
	all.Wait()
	assert.Empty(t, s.Requests())
	assert.Equal(t, 16, calls)
}

func TestListensOnLoopbackOnly(t *testing.T) {
	s := start(t, simulator.Options{})
	assert.True(t, strings.HasPrefix(s.URL, "http://127.0.0.1:"), s.URL)
	for listen, want := range map[string]string{
		":0":                                 "not a loopback address",
		"0.0.0.0:0":                          "not a loopback address",
		"127.0.0.1":                          "missing port",
		strings.TrimPrefix(s.URL, "http://"): "listen",
	} {
		_, err := simulator.Start(simulator.Device{Handler: http.NotFoundHandler()}, simulator.Options{Listen: listen})
		require.ErrorContains(t, err, want)
	}
	s.Close()
	assert.Zero(t, send(t, s.Server, "GET", "/", ""))
}

func TestLatency(t *testing.T) {
	const latency = 10 * time.Millisecond
	s := start(t, simulator.Options{Latency: latency})
	for _, want := range []time.Duration{latency, 3 * latency} {
		began := time.Now()
		send(t, s.Server, "GET", "/", "")
		assert.GreaterOrEqual(t, time.Since(began), want)
		s.SetLatency(3 * latency)
	}
}

func TestUnordered(t *testing.T) {
	s := start(t, simulator.Options{})
	sorted := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	list := func() []int {
		items := slices.Clone(sorted)
		simulator.Unordered(s.Server, items)
		return items
	}
	assert.Equal(t, sorted, list())
	s.ShuffleReplies(1)
	first := list()
	assert.ElementsMatch(t, sorted, first)
	assert.NotEqual(t, first, list(), "each reply has its own order")
	s.ShuffleReplies(1)
	assert.Equal(t, first, list(), "a seed replays")
}

func TestADeviceNeedsAHandler(t *testing.T) {
	_, err := simulator.Start(simulator.Device{}, simulator.Options{})
	assert.ErrorContains(t, err, "no Handler")
}
