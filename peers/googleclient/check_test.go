package googleclient_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/peers/googleclient"
	"github.com/trueup/trueup/simulator"
)

var loadDiscovery = sync.OnceValues(func() (*googleclient.Discovery, error) { return googleclient.Load(context.Background()) })

// checkRequests fails the test for each request that the document does not allow.
func checkRequests(t *testing.T, requests []simulator.Request) {
	t.Helper()
	discovery, err := loadDiscovery()
	require.NoError(t, err)
	require.NotEmpty(t, requests)
	for _, r := range requests {
		assert.NoError(t, discovery.Check(r))
	}
}

func TestCheck(t *testing.T) {
	discovery, err := loadDiscovery()
	require.NoError(t, err)
	for line, want := range map[string]string{
		`PATCH global/firewalls/f {"logConfig":null,"sourceTags":[],"priority":0}`: "",
		`POST global/addresses/a/setLabels {"labels":{"any":"key"}}`:               "",

		`GET global/firewall`:                                         "no such method",
		`GET global/firewalls/`:                                       "no such method",
		`PATCH regions/r/targetHttpProxies/p {}`:                      "no such method",
		`POST global/targetHttpProxies/p/setUrlMap {}`:                "no such method",
		`POST global/addresses/a/setLabels?requestId=x {}`:            "?requestId: no such parameter",
		`GET global/firewalls?project=p`:                              "?project: no such parameter",
		`GET global/firewalls?maxResults=-1`:                          "?maxResults: not a valid uint32",
		`GET global/firewalls?filter=a&filter=b`:                      "?filter: given more than once",
		`POST zones/z/instances/i/detachDisk`:                         "?deviceName: required",
		`POST zones/z/instances/i/stop?discardLocalSsd=1`:             "want true or false",
		`POST zones/z/instances/i/stop {}`:                            "the method takes none",
		`POST global/firewalls`:                                       "missing or not JSON",
		`POST global/firewalls {"allowed":[{"ipProtocol":"tcp"}]}`:    "body.allowed[0].ipProtocol: no such field",
		`POST global/firewalls {"allowed":[{"ports":[80]}]}`:          "body.allowed[0].ports[0]: want string, got number",
		`POST global/firewalls {"sourceTags":[null]}`:                 "want string, got null",
		`POST global/firewalls {"sourceTags":"web"}`:                  "want array, got string",
		`POST global/firewalls {"priority":1.5}`:                      "body.priority: not a valid int32",
		`POST global/firewalls {"direction":"ingress"}`:               `"ingress" is not one of EGRESS, INGRESS`,
		`POST global/addresses {"labels":{"a":true}}`:                 "body.labels.a: want string, got boolean",
		`POST zones/z/instances {"disks":[{"diskSizeGb":10}]}`:        "want string, got number",
		`POST zones/z/instances {"disks":[{"diskSizeGb":"ten"}]}`:     "not a valid int64",
		`PATCH global/backendServices/b {"fingerprint":"not base64"}`: "not a valid byte",
	} {
		method, rest, _ := strings.Cut(line, " ")
		target, body, _ := strings.Cut(rest, " ")
		path, query, _ := strings.Cut(target, "?")
		err := discovery.Check(simulator.Request{Method: method, Path: "/compute/v1/projects/p/" + path, Query: query, Body: body})
		if want == "" {
			assert.NoError(t, err, line)
		} else {
			assert.ErrorContains(t, err, want, line)
		}
	}
}
