package gcetest_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
)

const (
	link   = "https://www.googleapis.com/compute/v1/projects/test-project/"
	region = "regions/us-central1/"
	zone   = "zones/us-central1-a/"
)

// sim takes each request as one line: method, path within the project, body.
type sim struct {
	*gcetest.Server
	t testing.TB
}

type reply struct {
	Name, Status, Fingerprint, NextPageToken string
	HTTPErrorStatusCode                      int
	Error                                    struct {
		Errors []struct{ Reason, Code string }
	}

	code int
	text string
}

// problem is the reason of an immediate error, or the code of an operation's.
func (r reply) problem() string {
	if len(r.Error.Errors) == 0 {
		return ""
	}
	return r.Error.Errors[0].Reason + r.Error.Errors[0].Code
}

func start(t testing.TB, options gcetest.Options, setup ...string) sim {
	t.Helper()
	server, err := gcetest.Start(options)
	require.NoError(t, err)
	t.Cleanup(server.Close)
	s := sim{server, t}
	s.edit(setup...)
	return s
}

func split(line string) (method, path, body string) {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ = strings.Cut(rest, " ")
	return method, path, body
}

func (s sim) edit(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		status, text := s.Do(split(line))
		require.Equal(s.t, http.StatusOK, status, "%s: %s", line, text)
	}
}

// send replaces $FP with the target's fingerprint.
func (s sim) send(line string) reply {
	s.t.Helper()
	method, path, body := split(line)
	if strings.Contains(body, "$FP") {
		body = strings.ReplaceAll(body, "$FP", s.send("GET "+path).Fingerprint)
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.Endpoint+"projects/"+s.Project+"/"+path, strings.NewReader(body))
	require.NoError(s.t, err)
	request.Header.Set("Authorization", "Bearer "+s.AccessToken)
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	r := reply{code: response.StatusCode, text: string(data)}
	_ = json.Unmarshal(data, &r) // a URL map's status is not a string
	return r
}

func (s sim) wait(operation reply) reply {
	s.t.Helper()
	return s.send("POST global/operations/" + operation.Name + "/wait")
}

func vm(name string) string {
	return `POST ` + zone + `instances {"name":"` + name + `","machineType":"` + zone + `machineTypes/e2-micro","networkInterfaces":[{"accessConfigs":[{}]}],` +
		`"disks":[{"boot":true,"autoDelete":true,"initializeParams":{"sourceImage":"projects/debian-cloud/global/images/family/debian-12"}}]}`
}

func check(name string) string {
	return `POST global/healthChecks {"name":"` + name + `","type":"HTTP","httpHealthCheck":{}}`
}

func members(call string, names ...string) string {
	entries := make([]string, len(names))
	for i, name := range names {
		entries[i] = `{"instance":"` + zone + `instances/` + name + `"}`
	}
	return "POST " + call + ` {"instances":[` + strings.Join(entries, ",") + `]}`
}

func loadBalancer() []string {
	return []string{
		`POST global/networks {"name":"net","autoCreateSubnetworks":false}`,
		`POST ` + region + `subnetworks {"name":"sub","network":"global/networks/net","ipCidrRange":"10.0.0.0/24","secondaryIpRanges":[{"rangeName":"a","ipCidrRange":"10.1.0.0/24"}]}`,
		`POST global/firewalls {"name":"fw","network":"global/networks/net","targetTags":["web"],"allowed":[{"IPProtocol":"TCP"}]}`,
		vm("vm"), vm("spare"), check("hc"),
		`POST ` + zone + `instanceGroups {"name":"ig"}`,
		members(zone+"instanceGroups/ig/addInstances", "vm"),
		`POST ` + region + `targetPools {"name":"pool","instances":["` + zone + `instances/vm"]}`,
		`POST global/backendServices {"name":"bs","healthChecks":["projects/123456789012/global/healthChecks/hc"],"backends":[{"group":"` + zone + `instanceGroups/ig"}]}`,
		`POST global/urlMaps {"name":"map","defaultService":"https://compute.googleapis.com/compute/beta/projects/test-project/global/backendServices/bs"}`,
		`POST global/targetHttpProxies {"name":"proxy","urlMap":"global/urlMaps/map"}`,
		`POST global/addresses {"name":"ip","labels":{"a":"b"}}`,
		`POST global/forwardingRules {"name":"rule","IPAddress":"ip","portRange":"80","target":"global/targetHttpProxies/proxy"}`,
	}
}
