package netscalertest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

const member = "servicegroup_servicegroupmember_binding"

func start(tb testing.TB, options netscalertest.Options) *netscalertest.Server {
	tb.Helper()
	sim, err := netscalertest.Start(options)
	require.NoError(tb, err)
	tb.Cleanup(sim.Close)
	return sim
}

// split reads "METHOD path content" and wraps the content in the path's kind.
func split(request string) (method, path, body string) {
	method, rest, _ := strings.Cut(request, " ")
	path, content, _ := strings.Cut(rest, " ")
	if content != "" {
		kind, _, _ := strings.Cut(path, "?")
		body = fmt.Sprintf(`{%q:%s}`, kind, content)
	}
	return method, path, body
}

func errorCode(tb testing.TB, reply string) int {
	tb.Helper()
	var outcome struct {
		Code int `json:"errorcode"`
	}
	if reply != "" {
		require.NoError(tb, json.Unmarshal([]byte(reply), &outcome))
	}
	return outcome.Code
}

func try(tb testing.TB, sim *netscalertest.Server, request string) int {
	tb.Helper()
	_, reply := sim.Do(split(request))
	return errorCode(tb, reply)
}

// must makes requests that have to succeed, and returns the last reply.
func must(tb testing.TB, sim *netscalertest.Server, requests ...string) (reply string) {
	tb.Helper()
	for _, request := range requests {
		_, reply = sim.Do(split(request))
		require.Zero(tb, errorCode(tb, reply), "%s: %s", request, reply)
	}
	return reply
}

// client talks over HTTP, with headers as name, value pairs.
type client struct {
	sim     *netscalertest.Server
	headers []string
}

func (c client) with(headers ...string) client {
	return client{c.sim, append(headers, c.headers...)}
}

func (c client) send(t *testing.T, request string) (status int, reply string) {
	t.Helper()
	method, path, body := split(request)
	r, err := http.NewRequestWithContext(t.Context(), method, c.sim.URL+"/nitro/v1/config/"+path, strings.NewReader(body))
	require.NoError(t, err)
	for i := 0; i < len(c.headers); i += 2 {
		r.Header.Set(c.headers[i], c.headers[i+1])
	}
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, string(text)
}

func (c client) code(t *testing.T, request string) int {
	t.Helper()
	_, reply := c.send(t, request)
	return errorCode(t, reply)
}

const loginRequest = `POST login {"username":"` + netscalertest.DefaultUsername + `","password":"` + netscalertest.DefaultPassword + `"}`

func logIn(t *testing.T, sim *netscalertest.Server) client {
	t.Helper()
	status, reply := client{sim: sim}.send(t, loginRequest)
	require.Equal(t, http.StatusCreated, status)
	var login struct {
		Token string `json:"sessionid"`
	}
	require.NoError(t, json.Unmarshal([]byte(reply), &login))
	return client{sim, []string{"Cookie", "NITRO_AUTH_TOKEN=" + login.Token}}
}

// site starts a simulator that holds one of everything but certificates.
func site(t *testing.T, behavior netscalertest.Behavior) *netscalertest.Server {
	t.Helper()
	sim := start(t, netscalertest.Options{Behavior: behavior})
	must(t, sim,
		`POST server [{"name":"web1","ipaddress":"192.0.2.1"},{"name":"web2","ipaddress":"192.0.2.2"}]`,
		`POST service {"name":"svc","servername":"web1","servicetype":"http","port":80}`,
		`POST servicegroup {"servicegroupname":"pool","servicetype":"HTTP"}`,
		`PUT `+member+` {"servicegroupname":"pool","servername":"web1","port":80}`,
		`POST lbmonitor {"monitorname":"mon","type":"HTTP"}`,
		`PUT servicegroup_lbmonitor_binding {"servicegroupname":"pool","monitor_name":"mon"}`,
		`POST lbvserver [{"name":"spare","servicetype":"HTTP"},{"name":"lb","servicetype":"HTTP","ipv46":"198.51.100.1","port":80,"backupvserver":"spare"}]`,
		`PUT lbvserver_service_binding {"name":"lb","servicename":"svc"}`,
		`PUT lbvserver_servicegroup_binding {"name":"lb","servicegroupname":"pool"}`,
		`POST csvserver {"name":"cs","servicetype":"SSL","ipv46":"198.51.100.1","port":443}`,
		`POST csaction {"name":"act","targetlbvserver":"lb"}`,
		`POST cspolicy [{"policyname":"p1","rule":"true","action":"act"},{"policyname":"p2","rule":"true","action":"act"},{"policyname":"bare","rule":"true"}]`,
		`PUT csvserver_cspolicy_binding [{"name":"cs","policyname":"p1","priority":10},{"name":"cs","policyname":"p2","priority":20}]`,
		`PUT csvserver_lbvserver_binding {"name":"cs","lbvserver":"lb"}`,
		`POST responderaction {"name":"go","type":"REDIRECT","target":"\"https://example.com\""}`,
		`POST responderpolicy {"name":"rp","rule":"true","action":"go"}`,
		`POST policystringmap {"name":"ledger"}`,
		`PUT policystringmap_pattern_binding {"name":"ledger","key":"a,b:c","value":"1"}`,
	)
	return sim
}
