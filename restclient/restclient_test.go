package restclient_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/restclient"
	"github.com/trueup/trueup/transport"
)

type answer struct {
	status int
	body   string
}

// connect serves the answers in turn, and lists the requests that it gets.
func connect(t *testing.T, config restclient.Config, answers ...answer) (*restclient.Client, *[]string) {
	t.Helper()
	var seen []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next := answers[min(len(seen), len(answers)-1)]
		seen = append(seen, strings.TrimSpace(r.Method+" "+r.RequestURI+" "+r.Header.Get("Authorization")))
		w.WriteHeader(next.status)
		fmt.Fprint(w, next.body)
	}))
	t.Cleanup(server.Close)
	config.URL, config.Transport.Retry = server.URL, transport.Retry{FirstDelay: time.Microsecond}
	client, err := restclient.New(config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client, &seen
}

func TestOnlyWhatIsSafeIsRepeated(t *testing.T) {
	client, seen := connect(t, restclient.Config{}, answer{503, ""}, answer{200, `["a"]`}, answer{429, ""}, answer{503, ""})
	var names []string
	require.NoError(t, client.Do(t.Context(), http.MethodGet, "/things?name="+restclient.Escape("a &b"), nil, &names))
	assert.Equal(t, []string{"a"}, names)
	require.ErrorIs(t, client.Do(t.Context(), http.MethodPost, "/things", names, nil), reconcile.ErrOutcomeUnknown)
	assert.Equal(t, []string{"GET /things?name=a%20%26b", "GET /things?name=a%20%26b", "POST /things", "POST /things"}, *seen)
}

func TestAVerdictOverridesTheStatus(t *testing.T) {
	verdicts := map[string]restclient.Verdict{
		`"busy"`:    {Busy: true},
		`"taken"`:   {Err: reconcile.ErrExists, Code: "17", Message: "the name is taken"},
		`"expired"`: {Expired: true},
	}
	config := restclient.Config{Classify: func(r restclient.Reply) restclient.Verdict { return verdicts[string(r.Body)] }}
	client, _ := connect(t, config, answer{400, `"busy"`}, answer{200, `"taken"`}, answer{200, `"expired"`})
	err := client.Do(t.Context(), http.MethodPost, "/things", nil, nil)
	require.ErrorIs(t, err, reconcile.ErrExists)
	require.EqualError(t, err, "POST /things: the name is taken (status 200, code 17)")
	require.ErrorIs(t, client.Do(t.Context(), http.MethodPost, "/things", nil, nil), reconcile.ErrUnauthorized)
}

func TestLoginsAreRenewedAndEndedAndNeverShown(t *testing.T) {
	var log bytes.Buffer
	client, seen := connect(t, restclient.Config{
		Transport: transport.Options{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))},
		Secrets:   restclient.Secrets{Keys: []string{"pin"}},
		Session: &restclient.Session{
			Login: func(ctx context.Context, c *restclient.Client) (token restclient.Token, err error) {
				err = c.Do(ctx, http.MethodPost, "/login", map[string]string{"pin": "hunter0"}, &token.Value)
				return token, err
			},
			Logout: func(ctx context.Context, c *restclient.Client, _ string) error {
				return c.Do(ctx, http.MethodDelete, "/login", nil, nil)
			},
		},
	}, answer{200, `"hunter1"`}, answer{401, ""}, answer{200, `"hunter2"`}, answer{400, "hunter2 may not"}, answer{204, ""})

	require.EqualError(t, client.Do(t.Context(), http.MethodPut, "/a", nil, nil), "PUT /a: the reply is not JSON: [redacted] may not (status 400)")
	require.NoError(t, client.Close())
	assert.Equal(t, []string{"POST /login", "PUT /a Bearer hunter1", "POST /login", "PUT /a Bearer hunter2", "DELETE /login Bearer hunter2"}, *seen)
	assert.Contains(t, log.String(), "/login")
	assert.NotContains(t, log.String(), "hunter")
}

func TestABadConfigIsAnError(t *testing.T) {
	for _, config := range []restclient.Config{{}, {URL: "http://localhost", Session: &restclient.Session{}}} {
		_, err := restclient.New(config)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
	}
}

func TestAPanicInALoginIsAnError(t *testing.T) {
	client, _ := connect(t, restclient.Config{Session: &restclient.Session{
		Login: func(context.Context, *restclient.Client) (restclient.Token, error) { panic("boom") },
	}}, answer{200, ""})
	require.ErrorIs(t, client.Do(t.Context(), http.MethodGet, "/a", nil, nil), reconcile.ErrPanic)
}
