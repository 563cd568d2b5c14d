package gridscaletest_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale/gridscaletest"
)

// project drives a simulator over HTTP. In its requests, $name stands for the
// UUID of the object made under that name.
type project struct {
	*gridscaletest.Server
	t   *testing.T
	ids map[string]string
}

type answer struct {
	status int
	header http.Header
	body   string
}

func start(t *testing.T, behavior gridscaletest.Behavior) *project {
	t.Helper()
	sim, err := gridscaletest.Start(gridscaletest.Options{Behavior: behavior, RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited}})
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return &project{sim, t, map[string]string{
		"ubuntu": gridscaletest.TemplateUUID, "public": gridscaletest.PublicNetworkUUID, "iso": gridscaletest.ISOImageUUID,
	}}
}

// furnished holds a running server, web, and a stopped one, idle.
func furnished(t *testing.T, behavior gridscaletest.Behavior) *project {
	t.Helper()
	p := start(t, behavior)
	p.edit(
		`POST sshkeys {"name":"key","sshkey":"ssh-ed25519 AAAA me"}`,
		`POST storages {"name":"boot","capacity":20,"storage_type":"storage_high","template":{"template_uuid":"$ubuntu","sshkeys":["$key"]}}`,
		`POST storages {"name":"data","capacity":20}`,
		`POST storages {"name":"spare","capacity":20}`,
		`POST storages {"name":"scratch","capacity":20,"storage_variant":"local"}`,
		`POST networks {"name":"lan","dhcp_active":true}`,
		`POST ips {"name":"v4","family":4}`, `POST ips {"name":"free4","family":4}`, `POST ips {"name":"free6","family":6}`,
		`POST firewalls {"name":"wall","rules":{"rules-v4-in":[{"order":1,"action":"accept","protocol":"tcp","dst_port":"22","src_cidr":"192.0.2.1"}]}}`,
		`POST servers {"name":"web","cores":2,"memory":4}`, `POST servers {"name":"idle","cores":1,"memory":1}`,
		`POST servers/$web/storages {"object_uuid":"$boot"}`, `POST servers/$web/storages {"object_uuid":"$data"}`,
		`POST servers/$web/storages {"object_uuid":"$scratch"}`, `POST servers/$web/ips {"object_uuid":"$v4"}`,
		`POST servers/$web/networks {"object_uuid":"$public","ordering":1}`,
		`POST servers/$web/networks {"object_uuid":"$lan","ordering":2,"firewall_template_uuid":"$wall"}`,
		`PATCH servers/$web/power {"power":true}`,
	)
	return p
}

func (p *project) expand(s string) string {
	return os.Expand(s, func(name string) string { return p.ids[name] })
}

// parse reads "METHOD path body", where a relative path is under /objects.
func (p *project) parse(line string) (method, path, body string) {
	method, rest, _ := strings.Cut(p.expand(line), " ")
	path, body, _ = strings.Cut(rest, " ")
	if !strings.HasPrefix(path, "/") {
		path = "/objects/" + path
	}
	return method, path, body
}

func (p *project) remember(request, reply string) {
	var made struct {
		Name   string `json:"name"`
		Object string `json:"object_uuid"`
		Server string `json:"server_uuid"`
	}
	if json.Unmarshal([]byte(request), &made) == nil && json.Unmarshal([]byte(reply), &made) == nil {
		p.ids[made.Name] = max(made.Object, made.Server)
	}
}

func (p *project) edit(lines ...string) {
	p.t.Helper()
	for _, line := range lines {
		method, path, body := p.parse(line)
		status, reply := p.Do(method, path, body)
		require.Less(p.t, status, 300, "%s: %s", line, reply)
		p.remember(body, reply)
	}
}

// send makes a request, after setting pairs of header and value.
func (p *project) send(line string, headers ...string) answer {
	p.t.Helper()
	method, path, body := p.parse(line)
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.URL+path, strings.NewReader(body))
	require.NoError(p.t, err)
	headers = append([]string{"X-Auth-UserId", gridscaletest.DefaultUserUUID, "X-Auth-Token", gridscaletest.DefaultToken, "Content-Type", "application/json"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(p.t, err)
	reply, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	require.NoError(p.t, response.Body.Close())
	p.remember(body, string(reply))
	return answer{response.StatusCode, response.Header, string(reply)}
}

// poll asks once how the request behind a write stands.
func (p *project) poll(write answer) string {
	p.t.Helper()
	id := write.header.Get("X-Request-Id")
	require.NotEmpty(p.t, id, write.body)
	return strings.Trim(p.get("/requests/"+id, id+".status"), `"`)
}

// get gives the JSON at a dotted place in the reply to a GET.
func (p *project) get(path, place string) string {
	p.t.Helper()
	reply := p.send("GET " + path)
	var value any
	require.NoError(p.t, json.Unmarshal([]byte(reply.body), &value))
	for step := range strings.SplitSeq(p.expand(place), ".") {
		switch parent := value.(type) {
		case []any:
			i, err := strconv.Atoi(step)
			require.NoError(p.t, err)
			require.Less(p.t, i, len(parent), reply.body)
			value = parent[i]
		case map[string]any:
			require.Contains(p.t, parent, step)
			value = parent[step]
		}
	}
	text, err := json.Marshal(value)
	require.NoError(p.t, err)
	return string(text)
}
