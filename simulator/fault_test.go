package simulator_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/simulator"
)

func TestFaults(t *testing.T) {
	type faults = []simulator.Fault
	post := simulator.Matching("POST")
	for name, c := range map[string]struct {
		faults  faults
		want    []int // for GET, POST, GET, POST
		handled int
	}{
		"the zero fault drops one request": {faults{{}}, []int{0, 201, 201, 201}, 3},
		"After loses only the reply":       {faults{{After: true}}, []int{0, 201, 201, 201}, 4},
		"Skip and Times":                   {faults{{Skip: 1, Times: 2, Status: 503}}, []int{201, 503, 503, 201}, 2},
		"Skip counts only matches":         {faults{{Match: post, Skip: 1, Status: 503}}, []int{201, 201, 201, 503}, 3},
		"negative Times lasts":             {faults{{Times: -1, Status: 503}}, []int{503, 503, 503, 503}, 0},
		"the oldest strikes first":         {faults{{Status: 500}, {Status: 429}}, []int{500, 429, 201, 201}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, simulator.Options{})
			for _, fault := range c.faults {
				s.Inject(fault)
			}
			var got, logged []int
			for _, method := range []string{"GET", "POST", "GET", "POST"} {
				got = append(got, send(t, s.Server, method, "/", "").status)
			}
			for _, request := range s.Requests() {
				logged = append(logged, request.Status)
			}
			assert.Equal(t, c.want, got)
			assert.Equal(t, c.want, logged)
			assert.EqualValues(t, c.handled, s.handled.Load())
		})
	}
}

func TestFaultReplacesTheWholeReplyUntilCleared(t *testing.T) {
	s := start(t, simulator.Options{})
	s.Inject(simulator.Fault{Times: -1, After: true, Status: 502, Header: http.Header{"X-From": {"proxy"}}, Body: "<html>"})
	assert.Equal(t, reply{502, "proxy", "<html>"}, send(t, s.Server, "POST", "/", "hello"))
	s.ClearFaults()
	assert.Equal(t, reply{201, "device", "hello"}, send(t, s.Server, "POST", "/", "hello"))
}

func TestMatching(t *testing.T) {
	request := simulator.Request{Method: "POST", Path: "/server", Query: "action=disable", Body: `{"name":"web1"}`}
	assert.True(t, simulator.Matching("")(request))
	assert.True(t, simulator.Matching("POST", "/server", "disable", "web1")(request))
	assert.False(t, simulator.Matching("PUT", "/server")(request))
	assert.False(t, simulator.Matching("", "/server", "web2")(request))
}
