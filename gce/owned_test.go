package gce_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

// through has a client's requests pass through a function.
func through(t *testing.T, pass func(*http.Request, http.RoundTripper) (*http.Response, error)) func(*gce.Config) {
	next := &http.Transport{}
	t.Cleanup(next.CloseIdleConnections)
	return func(c *gce.Config) {
		c.Transport.HTTPClient = &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) { return pass(r, next) })}
	}
}

func twentyObjects() objects {
	return append(swap(balancer, vm("vm"), group("blue", "vm"), backedBy(backend("blue")), network, subnet, ssh, pool, poolIP, poolRule), manyChecks(5)...)
}

func TestAPlanReadsLittleOfOthersObjects(t *testing.T) {
	skipIfShort(t)
	var received atomic.Int64
	p := newProjectWith(t, gcetest.Options{Polls: gcetest.AtOnce}, through(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		reply, err := next.RoundTrip(r)
		if err != nil {
			return nil, err
		}
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		received.Add(int64(len(body)))
		reply.Body = io.NopCloser(bytes.NewReader(body))
		return reply, err
	}))
	require.Len(t, twentyObjects(), 20)
	p.sync(twentyObjects()...)
	bytesOfAPlan := func() int64 {
		received.Store(0)
		require.True(t, p.plan(twentyObjects()...).Empty())
		return received.Load()
	}
	alone := bytesOfAPlan()

	for i := range 2000 {
		insert := func(path, fields string) {
			p.byHand("POST", path, fmt.Sprintf(`{"name":"theirs-%d",%s}`, i, fields))
		}
		insert("global/healthChecks", fmt.Sprintf(`"type":"TCP","tcpHealthCheck":{},"description":"[trueup:1:healthCheck:global/healthChecks/theirs-%d:shopping]"`, i))
		insert("global/backendServices", `"protocol":"HTTP"`)
		insert("global/urlMaps", `"defaultUrlRedirect":{"hostRedirect":"example.com"}`)
		insert("global/firewalls", `"allowed":[{"IPProtocol":"tcp"}]`)
		insert("regions/us-east1/targetPools", `"sessionAffinity":"NONE"`)
	}
	crowded := bytesOfAPlan()
	t.Logf("%d bytes alone, and %d beside 10,000 objects", alone, crowded)
	assert.LessOrEqual(t, crowded, 5*alone)
}

func TestAFilterThatGoesWrongCostsOnlyTime(t *testing.T) {
	for name, filter := range map[string]string{"ignored": "", "refused": "((", "matches nothing": "name eq nothing"} {
		t.Run(name, func(t *testing.T) {
			p := newProjectWith(t, gcetest.Options{}, through(t, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
				if query := r.URL.Query(); strings.Contains(query.Get("filter"), " eq ") {
					r = r.Clone(r.Context())
					query.Set("filter", filter)
					r.URL.RawQuery = query.Encode()
				}
				return next.RoundTrip(r)
			}))
			p.byHand("POST", "global/httpHealthChecks", `{"name":"theirs"}`)
			p.sync(twentyObjects()...)
			p.as("one").sync(reconcile.Contribute(poolOf(zone + "/contributed")))
			assert.Empty(t, p.sync(twentyObjects()...))
		})
	}
}
