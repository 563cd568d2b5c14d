package gce_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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
