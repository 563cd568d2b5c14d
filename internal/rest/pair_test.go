package rest_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// unit takes only its own token, and accepts writes even as a standby.
type unit struct {
	*device
	active, down    atomic.Bool
	writes, logouts atomic.Int32
}

func serveUnit(t *testing.T, active bool) *unit {
	u := &unit{}
	u.active.Store(active)
	u.device = serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case u.down.Load():
			drop(w, r)
		case r.URL.Path == "/login":
			fmt.Fprintf(w, "%q", "token of "+r.Host)
		case r.Header.Get("Token") != "token of "+r.Host:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/logout":
			u.logouts.Add(1)
		case r.Method == http.MethodPost:
			u.writes.Add(1)
		default:
			fmt.Fprint(w, u.active.Load())
		}
	})
	return u
}

func connectPair(t *testing.T, a, b *unit) (client *rest.Client) {
	client = connect(t, a.URL, rest.Config{
		Peers: []string{b.URL},
		Active: func(ctx context.Context) (active bool, err error) {
			_, err = client.Do(ctx, rest.Request{Path: "/role", Into: &active})
			return active, err
		},
		Session: &rest.Session{
			Login: func(ctx context.Context) (token rest.Token, err error) {
				_, err = client.Do(ctx, rest.Request{Path: "/login", Into: &token.Value})
				return token, err
			},
			Authorize: func(header http.Header, token string) { header.Set("Token", token) },
			Logout: func(ctx context.Context, _ string) error {
				_, err := client.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/logout"})
				return err
			},
		},
	})
	return client
}

func TestPairWritesToTheActiveUnitOnly(t *testing.T) {
	a, b := serveUnit(t, false), serveUnit(t, true)
	client := connectPair(t, a, b)
	require.NoError(t, do(t, client, post))
	assert.Equal(t, b.Listener.Addr().String(), client.Host())

	a.active.Store(true)
	b.active.Store(false)
	require.ErrorIs(t, do(t, client, post), reconcile.ErrFailover)
	require.ErrorIs(t, do(t, client, post), reconcile.ErrFailover, "the rest of the run is held back")
	require.NoError(t, do(t, client, get))
	require.NoError(t, do(t, client, rest.Request{Method: http.MethodPost, Path: "/lease", Independent: true}))
	client.Resume()
	require.NoError(t, do(t, client, post))

	require.NoError(t, client.Close())
	assert.Equal(t, []int32{2, 1, 1, 1}, []int32{a.writes.Load(), b.writes.Load(), a.logouts.Load(), b.logouts.Load()})
}

func TestPairTurnsFromAUnitThatIsDown(t *testing.T) {
	for name, call := range map[string]func(*rest.Client) error{
		"read":    func(c *rest.Client) error { return do(t, c, get) },
		"write":   func(c *rest.Client) error { return do(t, c, post) },
		"confirm": func(c *rest.Client) error { return c.Confirm(t.Context()) },
	} {
		a, b := serveUnit(t, true), serveUnit(t, false)
		client := connectPair(t, a, b)
		require.NoError(t, call(client), name)
		a.down.Store(true)
		b.active.Store(true)
		err := call(client)
		require.ErrorIs(t, err, reconcile.ErrFailover, name)
		assert.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown, name)
		client.Resume()
		assert.NoError(t, call(client), name)
		assert.NoError(t, call(connectPair(t, a, b)), name)
	}
}

func TestPairWithNoActiveUnitIsNotWritten(t *testing.T) {
	a, b := serveUnit(t, true), serveUnit(t, false)
	client := connectPair(t, a, b)
	require.NoError(t, do(t, client, get))
	a.active.Store(false)
	for _, client := range []*rest.Client{client, connectPair(t, a, b)} {
		err := do(t, client, post)
		require.ErrorIs(t, err, reconcile.ErrStandby)
		assert.ErrorContains(t, err, b.Listener.Addr().String())
	}
	assert.Zero(t, a.writes.Load()+b.writes.Load())
}

func TestRotatedCredentialsAreTriedAtOnce(t *testing.T) {
	password, logins := "outdated-password", 0
	client := connect(t, serve(t, answer(http.StatusBadRequest, `{"message":"rotated-password"}`)).URL, rest.Config{Session: &rest.Session{
		Credentials: func(context.Context) (transport.Credentials, error) {
			return transport.Credentials{Username: "deploy", Password: password}, nil
		},
		Login: func(ctx context.Context) (rest.Token, error) {
			if logins++; rest.Credentials(ctx).Password != "rotated-password" {
				return rest.Token{}, reconcile.ErrUnauthorized
			}
			return rest.Token{Value: "the-token"}, nil
		},
		Authorize: func(http.Header, string) {},
	}})
	require.ErrorIs(t, do(t, client, get), reconcile.ErrUnauthorized)
	require.ErrorIs(t, do(t, client, get), reconcile.ErrUnauthorized)
	assert.Equal(t, 1, logins)

	password = ""
	require.ErrorIs(t, do(t, client, get), reconcile.ErrInvalid)
	password = "rotated-password"
	err := do(t, client, get)
	require.ErrorContains(t, err, "400")
	assert.NotContains(t, err.Error(), password)
	assert.NotContains(t, fmt.Sprintf("%v %+[1]v %#[1]v", transport.Credentials{Password: password}), password)
}

func TestAnErrorSaysWhetherTryingAgainCanHelp(t *testing.T) {
	for status, want := range map[int]bool{http.StatusServiceUnavailable: true, http.StatusBadRequest: false} {
		assert.Equal(t, want, reconcile.Retryable(do(t, connect(t, serve(t, answer(status, "{}")).URL, rest.Config{}), get)), status)
	}
}

func TestRetriesAreLoggedAboveDebugLevel(t *testing.T) {
	var log bytes.Buffer
	device := serve(t, answer(http.StatusTooManyRequests, `{"said":"the-secret"}`), ok)
	client := connect(t, device.URL, rest.Config{
		Transport: transport.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}, Secrets: rest.Secrets{Values: []string{"the-secret"}},
	})
	reply, err := client.Do(t.Context(), get)
	require.NoError(t, err)
	assert.Regexp(t, `^[^\n]*level=WARN msg=retrying .* attempt=1 .*GET /things.*429[^\n]*\n$`, log.String())
	assert.NotContains(t, log.String(), "the-secret")

	date, err := reply.Date()
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now(), date, time.Minute)
	_, err = (&rest.Reply{}).Date()
	assert.Error(t, err)
}
