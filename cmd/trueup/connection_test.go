package main

import (
	"encoding/pem"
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

	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

const netscalerManifest = "testdata/manifests/netscaler.yaml"

// tryPlan returns all the output of a plan, whether or not it succeeds.
func (d device) tryPlan(flags ...string) string {
	out, _ := d.command(append([]string{"plan", "-f", netscalerManifest}, flags...)...).CombinedOutput()
	return string(out)
}

func TestCertificateFlags(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	behind, err := url.Parse(d.server.(*netscalertest.Server).URL)
	require.NoError(t, err)
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(behind))
	front.Config.ErrorLog = log.New(io.Discard, "", 0)
	front.StartTLS()
	defer front.Close()
	d.variables = []string{"NS_URL=" + front.URL}
	authority := writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})))

	assert.Contains(t, d.tryPlan(), "--ca-file sets which certificates to trust")
	assert.Contains(t, d.tryPlan("--ca-file", authority), "Plan: 4 to create.")
	assert.Contains(t, d.tryPlan("--insecure"), "Plan: 4 to create.")
}

func TestPlainHTTPNeedsItsFlag(t *testing.T) {
	t.Parallel()
	// The simulator stands as the proxy, so the name is never looked up.
	d := startDevice(t, "netscaler", simulator.Options{})
	d.variables = []string{"NS_URL=http://adc.invalid", "HTTP_PROXY=" + d.server.(*netscalertest.Server).URL}
	assert.Contains(t, d.tryPlan(), "use https or set --allow-plain-http")
	assert.Contains(t, d.tryPlan("--allow-plain-http"), "Plan: 4 to create.")
}

func TestVerboseShowsNoCredentials(t *testing.T) {
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		d := startDevice(t, schema.Name(), simulator.Options{})
		out, err := d.command("apply", "--yes", "--verbose", "-f", "testdata/manifests/"+schema.Name()+".yaml").CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Contains(t, string(out), "method=POST")
		for _, variable := range d.Env() {
			if name, value, _ := strings.Cut(variable, "="); strings.HasSuffix(name, "PASSWORD") || strings.HasSuffix(name, "TOKEN") {
				assert.NotContains(t, string(out), value)
			}
		}
	})
}

func TestDeviceTextCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	const escapes, escapesInJSON = "\x1b\u009b\r\u202e", `\u001b[2J\u009b2J\r\u202e`
	d := startDevice(t, "netscaler", simulator.Options{})
	status, reply := d.Do(http.MethodPost, "server", `{"server":{"name":"web1","ipaddress":"192.0.2.1","comment":"boo`+escapesInJSON+`"}}`)
	require.Less(t, status, 300, reply)
	path := writeFile(t, strings.Replace(readFile(t, netscalerManifest), "192.0.2.1", "192.0.2.1, comment: ours", 1))
	d.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodPost, "shop-up"), Times: -1, Status: http.StatusBadRequest,
		Body: `{"errorcode":1075,"severity":"ERROR","message":"boo` + escapesInJSON + `"}`,
	})
	for _, args := range [][]string{
		{"plan", "-f", path},
		{"plan", "-f", path, "--json"},
		{"export", "--vendor", "netscaler", "--owner", "shop"},
		{"export", "--vendor", "netscaler", "--owner", "shop", "--minimal"},
		{"apply", "-f", path, "--yes", "--allow", "take-over", "--verbose"},
		{"apply", "-f", path, "--yes", "--json"},
	} {
		out, _ := d.command(args...).CombinedOutput()
		assert.Contains(t, string(out), "boo", args)
		assert.False(t, strings.ContainsAny(string(out), escapes), "%v: %q", args, out)
	}
}

func TestFailureIsReportedOnce(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	d.Inject(simulator.Fault{
		Match: simulator.Matching(http.MethodPost, "shop-up"), Status: http.StatusBadRequest,
		Body: `{"errorcode":1075,"severity":"ERROR","message":"Out of luck"}`,
	})
	out, err := d.command("apply", "--yes", "-f", netscalerManifest).CombinedOutput()
	require.EqualError(t, err, "exit status 1")
	assert.Equal(t, 1, strings.Count(string(out), "Out of luck"), "%s", out)
	assert.Contains(t, string(out), "] create lbmonitor shop-up: failed\n")
	assert.Contains(t, string(out), "Applied: 1 done, 1 failed, 2 not started.\n")
}

func TestFailureUnderExpectAsksForANewPlan(t *testing.T) {
	t.Parallel()
	d := startDevice(t, "netscaler", simulator.Options{})
	reviewed := writeFile(t, d.run("plan", "--json", "-f", netscalerManifest))
	d.Inject(simulator.Fault{Match: simulator.Matching(http.MethodPost, "shop-up"), Status: http.StatusBadRequest})
	out, err := d.command("apply", "--yes", "-f", netscalerManifest, "--expect", reviewed).CombinedOutput()
	require.EqualError(t, err, "exit status 1")
	assert.Contains(t, string(out), "what is left needs a new plan for --expect")
}
