package rest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/transport"
)

// Every test closes its client, so this shows that Close leaves nothing running.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const attempts = 5

var (
	quick = transport.Retry{Attempts: attempts, FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}
	get   = rest.Request{Path: "/things"}
	post  = rest.Request{Method: http.MethodPost, Path: "/things", Body: struct{}{}}
)

// device answers with each handler in turn, and with the last from then on.
type device struct {
	*httptest.Server
	hits atomic.Int32
}

func serve(t *testing.T, script ...http.HandlerFunc) *device {
	t.Helper()
	d := &device{}
	d.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		script[min(int(d.hits.Add(1)), len(script))-1](w, r)
	}))
	t.Cleanup(d.Close)
	return d
}

func connect(t *testing.T, url string, config rest.Config) *rest.Client {
	t.Helper()
	config.URL = url
	if config.Transport.Retry == (transport.Retry{}) {
		config.Transport.Retry = quick
	}
	client, err := rest.New(config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client
}

func do(t *testing.T, client *rest.Client, request rest.Request) error {
	t.Helper()
	_, err := client.Do(t.Context(), request)
	return err
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

var ok = answer(http.StatusOK, `{"items":["a"]}`)

func drop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func cutOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "100")
	_, _ = io.WriteString(w, `{}`)
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice the client leave
	<-r.Context().Done()
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// inMemory needs no socket, so it works under the fake clock of synctest.
func inMemory(handler http.HandlerFunc) *http.Client {
	return &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		recorder := httptest.NewRecorder()
		handler(recorder, r)
		return recorder.Result(), r.Context().Err()
	})}
}

func connectInMemory(t *testing.T, config rest.Config, handler http.HandlerFunc) *rest.Client {
	t.Helper()
	config.URL, config.Transport.HTTPClient = "http://localhost", inMemory(handler)
	client, err := rest.New(config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client
}
