package rest_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/transport"
)

func TestLongWaitsAreAnnounced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard []string
		options := transport.Options{
			Retry:   transport.Retry{Attempts: 2},
			Waiting: func(w transport.Wait) { heard = append(heard, fmt.Sprint(w.Elapsed, " ", w.For)) },
		}
		client := connectInMemory(t, rest.Config{Transport: options}, func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/slow/hunter2":
				time.Sleep(21 * time.Second)
			case "/busy":
				w.Header().Set("Retry-After", "6")
				w.WriteHeader(http.StatusTooManyRequests)
			}
			ok(w, r)
		})
		require.NoError(t, do(t, client, get))
		require.NoError(t, do(t, client, rest.Request{Path: "/slow/hunter2", Secrets: []string{"hunter2"}}))
		require.Error(t, do(t, client, rest.Request{Path: "/busy"}))
		require.NoError(t, client.Pause(t.Context(), 6*time.Second))
		require.Error(t, client.Poll(t.Context(), rest.Wait{For: "the save", Timeout: 7 * time.Second},
			func(context.Context) (bool, error) { return false, nil }))
		time.Sleep(time.Hour)
		assert.Equal(t, []string{
			"5s localhost to answer GET /slow/[redacted]",
			"20s localhost to answer GET /slow/[redacted]",
			`5s another attempt after: GET /busy: {"items":["a"]} (status 429)`,
			"5s localhost to take requests again",
			"5s the save",
		}, heard)
	})
}
