package rest_test

import (
	"crypto/tls"
	"io"
	"log"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

func file(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// New makes no connection, so none of these addresses is contacted.
func TestNew(t *testing.T) {
	const good = "https://lb.example"
	pair := testcert.SelfSigned("a")
	for _, c := range []struct {
		url     string
		options transport.Options
		failure string
	}{
		{url: good + ":8443/proxy/\n"},
		{url: "http://localhost:1"},
		{url: "http://[::1]:1"},
		{url: "http://lb.example", options: transport.Options{AllowPlainHTTP: true}},
		{url: "http://lb.example", failure: "AllowPlainHTTP"},
		{url: "http://localhost.example", failure: "AllowPlainHTTP"},
		{url: "", failure: "https://host"},
		{url: "lb.example:443", failure: "https://host"},
		{url: "https://admin:hunter2@lb.example", failure: "settings of their own"},
		{url: "https://admin:hunter2%@lb.example", failure: "https://host"},
		{url: good + "?key=hunter2", failure: "query"},
		{good, transport.Options{Timeout: -1}, "negative"},
		{good, transport.Options{CAFile: "a", InsecureSkipVerify: true}, "not both"},
		{good, transport.Options{CAFile: "a", HTTPClient: inMemory(ok)}, "HTTPClient"},
		{good, transport.Options{CAFile: filepath.Join(t.TempDir(), "missing.pem")}, "missing.pem"},
		{good, transport.Options{CAFile: file(t, "hunter2")}, "not PEM"},
		{good, transport.Options{CAFile: file(t, pair.Key)}, "no certificate"},
		{good, transport.Options{CAFile: pair.Cert + "hunter2"}, "name of a file"},
	} {
		client, err := rest.New(rest.Config{URL: c.url, Transport: c.options})
		if c.failure == "" {
			require.NoError(t, err, c.url)
			require.NoError(t, client.Close())
			continue
		}
		require.ErrorContains(t, err, c.failure)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestTLS(t *testing.T) {
	ca := testcert.NewCA("root")
	for _, http2 := range []bool{false, true} {
		server := httptest.NewUnstartedServer(ok)
		server.EnableHTTP2 = http2
		server.TLS = &tls.Config{Certificates: []tls.Certificate{ca.Issue("127.0.0.1").TLS()}}
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.StartTLS()
		t.Cleanup(server.Close)
		try := func(options transport.Options) error {
			return do(t, connect(t, server.URL, rest.Config{Transport: options}), post)
		}

		require.NoError(t, try(transport.Options{CAFile: file(t, "\ufeff"+strings.ReplaceAll(ca.Cert, "\n", "\r\n"))}))
		require.NoError(t, try(transport.Options{CACertificates: ca.Cert}))
		require.NoError(t, try(transport.Options{InsecureSkipVerify: true}))
		require.NoError(t, try(transport.Options{HTTPClient: server.Client()}))
		for _, options := range []transport.Options{{}, {HTTPClient: &http.Client{}}, {CAFile: file(t, testcert.NewCA("other").Cert)}} {
			err := try(options)
			require.ErrorContains(t, err, "CAFile")
			require.NotErrorIs(t, err, reconcile.ErrOutcomeUnknown)
			assert.NotContains(t, err.Error(), "attempts")
		}
	}
}

func TestCallersClientIsOnlyBorrowed(t *testing.T) {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	own := &http.Client{Jar: jar, Timeout: time.Hour}
	d := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Cookies())
		w.Header().Set("Set-Cookie", "a=b")
		ok(w, r)
	})
	client := connect(t, d.URL, rest.Config{Transport: transport.Options{HTTPClient: own}})
	require.NoError(t, do(t, client, get))
	require.NoError(t, do(t, client, get))
	assert.Equal(t, &http.Client{Jar: jar, Timeout: time.Hour}, own)
	assert.Equal(t, time.Hour, client.HTTPClient().Timeout)
}
