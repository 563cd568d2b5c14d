package gce_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// answering returns a client that gets body for every request, with no network.
func answering(t *testing.T, body func(*http.Request) string) *gce.Client {
	client, err := gce.NewClient(gce.Config{Project: "shop", URL: "http://127.0.0.1", AccessToken: "token", Transport: transport.Options{
		HTTPClient: &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
			reply := httptest.NewRecorder()
			_, _ = io.WriteString(reply, body(r))
			return reply.Result(), nil
		})},
	}})
	require.NoError(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

// listing makes item the one element of every list.
func listing(item string) func(*http.Request) string {
	return func(r *http.Request) string {
		if _, collection, aggregated := strings.Cut(r.URL.Path, "/aggregated/"); aggregated {
			return fmt.Sprintf(`{"kind":"compute#list","items":{"global":{%[1]q:[%[2]s]},"regions/r":{%[1]q:[%[2]s]},"zones/r-a":{%[1]q:[%[2]s]}}}`, collection, item)
		}
		return `{"kind":"compute#list","items":[` + item + `]}`
	}
}

func TestAListWithNullInItIsAnError(t *testing.T) {
	client := answering(t, listing("null"))
	_, err := client.Firewalls.List(t.Context())
	assert.ErrorContains(t, err, "has no name")
	_, err = client.Instances.List(t.Context())
	assert.Error(t, err, "a list that is short of an object would have it created, or what it uses deleted")
}

func TestAListThatNeverEndsIsAnError(t *testing.T) {
	pages := 0
	client := answering(t, func(*http.Request) string {
		pages++
		return fmt.Sprintf(`{"kind":"compute#list","nextPageToken":"%d"}`, pages)
	})
	_, err := client.Firewalls.List(t.Context())
	assert.ErrorContains(t, err, "has not ended")
}

func FuzzReplies(f *testing.F) {
	for _, object := range handMade {
		f.Add(object[1])
	}
	for _, item := range []string{`null`, `7`, `[]`, `{"name":"a","disks":[null,{}],"labels":[],"metadata":{"items":[null]},"networkInterfaces":[null],"backends":[null]}`} {
		f.Add(item)
	}
	f.Fuzz(func(t *testing.T, item string) {
		client := answering(t, listing(item))
		_, err := reconcile.Reconciler{Target: client, Owner: "shop"}.Plan(t.Context(), balancer)
		if !json.Valid([]byte("["+item+"]")) && !strings.Contains(item, "]") {
			assert.Error(t, err)
		}
	})
}

func TestAWriteWithNoLengthIsRefused(t *testing.T) {
	p := newProject(t)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, p.Endpoint+"projects/test-project/global/operations/x/wait", io.MultiReader())
	require.NoError(t, err)
	request.Close = true
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	assert.Equal(t, http.StatusLengthRequired, reply.StatusCode)
}

func TestAProxyTakesAHundredCertificatesOfCertificateManager(t *testing.T) {
	holding := func(n int, format string) gce.TargetHTTPSProxy {
		return with(httpsProxy, func(p *gce.TargetHTTPSProxy) {
			p.SSLCertificates = nil
			for i := range n {
				p.SSLCertificates = append(p.SSLCertificates, gce.Ref(fmt.Sprintf(format, i)))
			}
		})
	}
	const managed = "//certificatemanager.googleapis.com/projects/p/locations/global/certificates/c%d"
	p := newProject(t)
	p.sync(redirects, holding(100, managed))
	assert.ErrorContains(t, reconcile.Validate(p.client, objects{holding(101, managed)}), "at most")
	assert.ErrorContains(t, reconcile.Validate(p.client, objects{holding(16, "c%d")}), "at most")
}

func TestICMPv6IsSentByItsNumber(t *testing.T) {
	p := newProject(t)
	allowing := func(protocol string) gce.Firewall {
		return gce.Firewall{Name: "ping", SourceRanges: []string{"::/0"}, Allowed: []gce.Traffic{{IPProtocol: protocol}}}
	}
	p.sync(allowing("ICMPv6"))
	assert.Contains(t, p.sent(0), `"IPProtocol":"58"`)
	assert.Empty(t, p.sync(allowing("58")))
}
