package rest_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// appliance hands out tokens that must choose a partition before any other use.
type appliance struct {
	client *rest.Client
	log    bytes.Buffer

	mu          sync.Mutex
	hits        map[string]int
	forced      map[string]int  // a status for every request to a path
	inPartition map[string]bool // by live token
}

func (a *appliance) serve(w http.ResponseWriter, r *http.Request) {
	time.Sleep(time.Second)
	a.mu.Lock()
	defer a.mu.Unlock()
	action, token := strings.Split(r.URL.Path, "/")[1], r.Header.Get("X-Token")
	a.hits[action]++
	inPartition, live := a.inPartition[token]
	switch {
	case a.forced[action] != 0:
		w.WriteHeader(a.forced[action])
	case action == "login":
		token = fmt.Sprint("hunter", a.hits[action])
		a.inPartition[token] = false
		fmt.Fprintf(w, "%q", token)
	case !live:
		w.WriteHeader(http.StatusUnauthorized)
	case action == "logout":
		delete(a.inPartition, token)
	case action == "switch":
		a.inPartition[token] = true
	case !inPartition:
		w.WriteHeader(http.StatusBadRequest)
	}
}

func withAppliance(t *testing.T, name string, test func(*testing.T, *appliance)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			a := &appliance{hits: map[string]int{}, forced: map[string]int{}, inPartition: map[string]bool{}}
			send := func(ctx context.Context, path string, into any) error {
				_, err := a.client.Do(ctx, rest.Request{Method: http.MethodPost, Path: path, Into: into})
				return err
			}
			config := rest.Config{
				URL:       "http://localhost",
				Transport: logged(&a.log),
				Classify: func(r *rest.Reply) rest.Verdict {
					return map[int]rest.Verdict{401: {Outcome: rest.Expired}, 404: {Err: reconcile.ErrNotFound}}[r.Status]
				},
				Session: &rest.Session{
					Login: func(ctx context.Context) (rest.Token, error) {
						token := rest.Token{Lifetime: 20 * time.Minute}
						err := send(ctx, "/login", &token.Value)
						return token, err
					},
					Authorize: func(header http.Header, token string) { header.Set("X-Token", token) },
					Prepare:   func(ctx context.Context) error { return send(ctx, "/switch", nil) },
					Logout:    func(ctx context.Context, token string) error { return send(ctx, "/logout/"+token, nil) },
				},
			}
			config.Transport.HTTPClient = inMemory(a.serve)
			var err error
			a.client, err = rest.New(config)
			require.NoError(t, err)
			test(t, a)
			if err := a.client.Close(); a.forced["logout"] == 0 {
				require.NoError(t, err)
				assert.Empty(t, a.inPartition, "logins left open")
			}
			assert.NotContains(t, a.log.String(), "hunter")
		})
	})
}

// crowd writes from many goroutines at once, each of which must get want.
func (a *appliance) crowd(t *testing.T, want error) {
	t.Helper()
	var all sync.WaitGroup
	for range 32 {
		all.Go(func() { assert.ErrorIs(t, do(t, a.client, post), want) })
	}
	all.Wait()
}

func TestSession(t *testing.T) {
	withAppliance(t, "an unused client never logs in", func(t *testing.T, a *appliance) {
		require.NoError(t, a.client.Close())
		assert.Empty(t, a.hits)
	})
	withAppliance(t, "one login serves all, and one renewal", func(t *testing.T, a *appliance) {
		a.crowd(t, nil)
		assert.Equal(t, map[string]int{"login": 1, "switch": 1, "things": 32}, a.hits)
		clear(a.inPartition)
		a.crowd(t, nil)
		assert.Equal(t, 2, a.hits["login"])
	})
	withAppliance(t, "a token is renewed ahead of time", func(t *testing.T, a *appliance) {
		a.crowd(t, nil)
		time.Sleep(18 * time.Minute)
		a.crowd(t, nil)
		assert.Equal(t, 1, a.hits["login"])
		time.Sleep(time.Minute)
		a.crowd(t, nil)
		assert.Equal(t, map[string]int{"login": 2, "switch": 2, "things": 96}, a.hits)
	})
	withAppliance(t, "a request renews once", func(t *testing.T, a *appliance) {
		a.forced["things"] = 401
		require.ErrorIs(t, do(t, a.client, post), reconcile.ErrUnauthorized)
		assert.Equal(t, map[string]int{"login": 2, "switch": 2, "things": 2}, a.hits)
		clear(a.inPartition)
	})
	withAppliance(t, "a wrong password is tried once", func(t *testing.T, a *appliance) {
		a.forced["login"] = 401
		a.crowd(t, reconcile.ErrUnauthorized)
		a.crowd(t, reconcile.ErrUnauthorized)
		assert.Equal(t, map[string]int{"login": 1}, a.hits)
	})
	withAppliance(t, "a refused login is tried again, too seldom to lock the account", func(t *testing.T, a *appliance) {
		a.forced["login"] = 401
		for start := time.Now(); time.Since(start) < 30*time.Minute; time.Sleep(10 * time.Second) {
			require.ErrorIs(t, do(t, a.client, post), reconcile.ErrUnauthorized)
		}
		assert.Equal(t, 2, a.hits["login"])
		clear(a.forced)
		time.Sleep(2 * time.Minute)
		a.crowd(t, nil)

		a.forced["login"] = 401
		clear(a.inPartition)
		a.crowd(t, reconcile.ErrUnauthorized)
		clear(a.forced)
		time.Sleep(time.Minute)
		a.crowd(t, nil)
	})
	withAppliance(t, "a forbidden login is not a forbidden kind", func(t *testing.T, a *appliance) {
		a.forced["login"] = 403
		a.crowd(t, reconcile.ErrUnauthorized)
		require.NotErrorIs(t, do(t, a.client, get), reconcile.ErrForbidden)
		assert.Equal(t, map[string]int{"login": 1}, a.hits)
	})
	withAppliance(t, "a failed login says nothing of the write, and is not for ever", func(t *testing.T, a *appliance) {
		for _, status := range []int{500, 404} {
			a.forced["login"] = status
			err := do(t, a.client, post)
			require.ErrorContains(t, err, "logging in")
			require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown)
			require.NotErrorIs(t, err, reconcile.ErrNotFound)
		}
		clear(a.forced)
		a.crowd(t, nil)
	})
	withAppliance(t, "a token outside its partition is not used", func(t *testing.T, a *appliance) {
		a.forced["switch"] = 400
		require.ErrorContains(t, do(t, a.client, post), "/switch")
		assert.Equal(t, map[string]int{"login": 1, "switch": 1, "logout": 1}, a.hits)
	})
	withAppliance(t, "a login outlives the caller that began it", func(t *testing.T, a *appliance) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := a.client.Do(ctx, post)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		a.crowd(t, nil)
		assert.Equal(t, 1, a.hits["login"])
	})
	withAppliance(t, "closing during a login ends it", func(t *testing.T, a *appliance) {
		var all sync.WaitGroup
		all.Go(func() { a.crowd(t, rest.ErrClosed) })
		synctest.Wait()
		require.NoError(t, a.client.Close())
		all.Wait()
		assert.Equal(t, map[string]int{"login": 1, "logout": 1}, a.hits)
	})
	withAppliance(t, "a dead token needs no logout", func(t *testing.T, a *appliance) {
		a.crowd(t, nil)
		clear(a.inPartition)
		require.NoError(t, a.client.Close())
		assert.Equal(t, 1, a.hits["login"])
	})
	withAppliance(t, "a failed logout is bounded and reported", func(t *testing.T, a *appliance) {
		a.crowd(t, nil)
		a.forced["logout"] = 503
		start := time.Now()
		require.ErrorContains(t, a.client.Close(), "logging out: POST /logout/[redacted]")
		assert.LessOrEqual(t, time.Since(start), 11*time.Second)
	})
}
