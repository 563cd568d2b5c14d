package reconciletest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func TestWireOverHTTP(t *testing.T) {
	for name, c := range map[string]struct {
		fault      fault
		writesOnly bool
		// replies has a dash for each request that gets none.
		replies, strike string
		received        int64
	}{
		"no fault":     {fault{}, false, "GET POST GET PUT", "", 4},
		"a lost reply": {fault{2, false}, false, "GET - GET PUT", "apply without the reply to request 2 (POST /q)", 4},
		"a cut":        {fault{2, true}, false, "GET - - -", "apply cut after request 2 (POST /q)", 2},
		"writes only":  {fault{2, true}, true, "GET POST GET -", "apply cut after request 2 (PUT /q)", 4},
	} {
		t.Run(name, func(t *testing.T) {
			var received atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				received.Add(1)
				_, _ = io.WriteString(w, r.Method)
			}))
			defer server.Close()
			wire, killed := &Wire{base: server.Client().Transport, writesOnly: c.writesOnly}, false
			wire.arm(c.fault, func() { killed = true })

			var replies []string
			for _, method := range []string{"GET", "POST", "GET", "PUT"} {
				request, err := http.NewRequestWithContext(t.Context(), method, server.URL+"/q?token=secret", strings.NewReader("{}"))
				require.NoError(t, err)
				response, err := wire.HTTPClient().Do(request)
				if err != nil {
					require.ErrorIs(t, err, reconcile.ErrOutcomeUnknown)
					replies = append(replies, "-")
					continue
				}
				body, err := io.ReadAll(response.Body)
				require.NoError(t, err)
				response.Body.Close()
				replies = append(replies, string(body))
			}
			assert.Equal(t, c.replies, strings.Join(replies, " "))
			assert.Equal(t, c.strike, wire.strike("apply"))
			assert.Equal(t, c.received, received.Load())
			assert.Equal(t, c.fault.cut, killed)
		})
	}
}
