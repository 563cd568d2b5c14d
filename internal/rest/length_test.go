package rest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/transport"
)

func TestEveryRequestHasAKnownLength(t *testing.T) {
	for _, http2 := range []bool{false, true} {
		var seen *http.Request
		var body []byte
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			seen = r
			body, _ = io.ReadAll(r.Body)
			ok(w, r)
		}))
		server.EnableHTTP2 = http2
		server.StartTLS()
		t.Cleanup(server.Close)
		client := connect(t, server.URL, rest.Config{Transport: transport.Options{InsecureSkipVerify: true}})

		for _, c := range []struct {
			request      rest.Request
			header, body string
		}{
			{rest.Request{Method: http.MethodGet}, "", ""},
			{rest.Request{Method: http.MethodDelete}, "", ""},
			{rest.Request{Method: http.MethodPost}, "0", ""},
			{rest.Request{Method: http.MethodPut}, "0", ""},
			{rest.Request{Method: http.MethodPatch}, "0", ""},
			{rest.Request{Method: http.MethodPost, Raw: []byte{}}, "0", ""},
			{rest.Request{Method: http.MethodPost, Raw: []byte("abc")}, "3", "abc"},
			{rest.Request{Method: http.MethodPost, Body: struct{}{}}, "2", "{}"},
		} {
			c.request.Path = "/things"
			require.NoError(t, do(t, client, c.request))
			label := seen.Proto + " " + seen.Method
			assert.Empty(t, seen.TransferEncoding, label)
			assert.EqualValues(t, len(c.body), seen.ContentLength, label)
			assert.Equal(t, c.header, seen.Header.Get("Content-Length"), label)
			assert.Equal(t, c.body, string(body), label)
		}
	}
}
