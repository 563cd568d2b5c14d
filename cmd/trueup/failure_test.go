package main

import (
	"crypto/tls"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

// behind starts a NetScaler behind a TLS server that leaves unanswered what stalls picks.
func behind(t *testing.T, config *tls.Config, stalls func(*http.Request) bool) device {
	d := startDevice(t, "netscaler", simulator.Options{})
	address, err := url.Parse(d.server.(*netscalertest.Server).URL)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(address)
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stalls != nil && stalls(r) {
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice the client leave
			<-r.Context().Done()
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	front.TLS, front.Config.ErrorLog = config, log.New(io.Discard, "", 0)
	front.StartTLS()
	t.Cleanup(front.Close)
	d.variables = []string{"NS_URL=" + front.URL}
	return d
}

func TestRSAKeyExchangeHasAFlagAndAVariable(t *testing.T) {
	t.Parallel()
	d := behind(t, &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_256_CBC_SHA}}, nil)
	assert.Contains(t, d.tryPlan("--insecure"), "set --allow-rsa-key-exchange")
	assert.Contains(t, d.tryPlan("--insecure", "--allow-rsa-key-exchange"), "Plan: 4 to create.")
	d.variables = append(d.variables, "TRUEUP_ALLOW_RSA_KEY_EXCHANGE=1")
	assert.Contains(t, d.tryPlan("--insecure"), "Plan: 4 to create.")
}

func TestEveryCAFileCounts(t *testing.T) {
	t.Parallel()
	factory := testcert.SelfSigned("default")
	d := behind(t, &tls.Config{Certificates: []tls.Certificate{factory.TLS()}}, nil)
	assert.Contains(t, d.tryPlan("--ca-file", writeFile(t, factory.Cert), "--ca-file", writeFile(t, "\uFEFF"+testcert.NewCA("a").Cert)), "Plan: 4 to create.")
}

func TestAStalledDeviceIsGivenUp(t *testing.T) {
	t.Parallel()
	d := behind(t, nil, func(*http.Request) bool { return true })
	assert.Regexp(t, "logging in.*\n.*timed out after --timeout 1s; nothing was written", d.tryPlan("--insecure", "--timeout", "1s"))
	assert.Contains(t, d.tryPlan("--insecure", "--request-timeout", "100ms"), "within 100ms")
}

func TestTimeoutStopsAnApply(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the time-out and its grace")
	}
	t.Parallel()
	d := behind(t, nil, func(r *http.Request) bool {
		return r.Method == http.MethodPost && r.URL.Path == "/nitro/v1/config/servicegroup"
	})
	out, err := d.command("apply", "--yes", "-f", netscalerManifest, "--insecure", "--timeout", "3s", "--request-timeout", "1m").CombinedOutput()
	require.EqualError(t, err, "exit status 1")
	assert.Contains(t, string(out), "create server web1: done")
	assert.Contains(t, string(out), "it is safe to run it again\ntrueup: timed out after --timeout 3s\n")
}

func TestARerunIsAdvisedOnlyWhereItCanHelp(t *testing.T) {
	t.Parallel()
	for _, fault := range []simulator.Fault{
		{Status: http.StatusBadRequest, Body: `{"errorcode":1075,"severity":"ERROR","message":"Invalid name"}`},
		{Status: http.StatusForbidden},
	} {
		d := startDevice(t, "netscaler", simulator.Options{})
		fault.Match, fault.Times = simulator.Matching(http.MethodPost, "shop-up"), -1
		d.Inject(fault)
		out, _ := d.command("apply", "--yes", "-f", netscalerManifest).CombinedOutput()
		assert.Contains(t, string(out), "fix the cause first")
		assert.NotContains(t, string(out), "run it again")
	}
}

func TestExportNamesWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	d.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodGet, "/config/server"), Times: -1, Status: http.StatusOK,
		Body: `{"errorcode":0,"server":[{"name":"web1","ipaddress":"192.0.2.1"},{"name":"odd","ipaddress":"192.0.2.*"}]}`,
	})
	var stderr strings.Builder
	cmd := d.command("export", "--vendor", "netscaler", "--owner", "shop", "--kind", "server")
	cmd.Stderr = &stderr
	exported, err := cmd.Output()
	require.NoError(t, err, &stderr)
	assert.Contains(t, stderr.String(), "left out, since it would not load: server odd: ipaddress")
	assert.Contains(t, string(exported), "#   server odd: ipaddress")
	d.requireAdoptionsOnly(writeFile(t, string(exported)))
}
