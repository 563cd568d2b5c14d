package gridscale_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// oneReply answers every request with the same body, without a socket.
type oneReply func(*http.Request) string

func (reply oneReply) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	_, err := w.WriteString(reply(r))
	return w.Result(), err
}

func answeredBy(t *testing.T, reply oneReply) *gridscale.Client {
	t.Helper()
	return connect(t, gridscale.Config{
		URL: "https://127.0.0.1:1", UserUUID: "user", Token: "a-token", Kinds: all.Kinds(),
		Transport: transport.Options{HTTPClient: &http.Client{Transport: reply}, Retry: transport.Retry{Attempts: 1}},
	})
}

// The input is tried as each kind's object, and as each kind's whole reply.
func FuzzAnyReplyIsReadOrRefused(f *testing.F) {
	for _, seed := range []string{
		`null`, `{"servers":{"a":null}}`, `{"servers":[null]}`, `{"servers":{},"_meta":{"total":"many"}}`,
		`{"object_uuid":"a","cores":"2","auto_recovery":"true","create_time":""}`, `{"object_uuid":"a","labels":{}}`,
		`{"object_uuid":"a","relations":{"networks":[null,{"public_net":true}],"storages":7}}`,
		`{"object_uuid":"a","power":true,"relations":{"networks":[{"firewall":{"rules-v4-in":[{"dst_port":22}]}}],"storages":[{}]}}`,
		`{"object_uuid":"a","backend_servers":[{"host":"::"}],"forwarding_rules":[{"certificate_uuid":"a"}],"snapshots":[{}],"location_uuid":"a"}`,
		`{"object_uuid":"a","service_template_uuid":"a","parameters":{"pools":[null],"x":[{}]},"listen_ports":{"a":null},"credentials":[null]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		asObject := func(r *http.Request) string {
			envelope := strings.ReplaceAll(r.URL.Path[strings.LastIndex(strings.Replace(r.URL.Path, "paas/", "paas_", 1), "/")+1:], "/", "_")
			return fmt.Sprintf(`{%q:{"a":%s}}`, envelope, text)
		}
		for _, reply := range []oneReply{asObject, func(*http.Request) string { return text }} {
			r := reconcile.Reconciler{Target: answeredBy(t, reply), Owner: "shop"}
			for _, kind := range r.Target.Driver().Kinds() {
				if exported, err := r.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{kind.Name()}}); err == nil {
					_, err = json.Marshal(exported)
					require.NoError(t, err)
				}
			}
		}
	})
}

func TestEmptyElementOfAListIsRefused(t *testing.T) {
	client := answeredBy(t, func(*http.Request) string {
		return `{"firewalls":{"a":{"object_uuid":"a","rules":{"rules-v4-in":[null]}}}}`
	})
	_, err := client.Firewalls.List(t.Context())
	require.ErrorContains(t, err, "has an empty element")
}

func TestEndlessListIsRefused(t *testing.T) {
	skipIfShort(t)
	pages := 0
	client := answeredBy(t, func(*http.Request) string {
		pages++
		return fmt.Sprintf(`{"ips":{"%d":{"object_uuid":"%[1]d"}},"_meta":{"total":5000}}`, pages)
	})
	_, err := client.IPs.List(t.Context())
	require.ErrorContains(t, err, "has not ended after 1000 pages")
}
