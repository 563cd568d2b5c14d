package cost

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// From the ninth member on, a pool is not read between turns. These strike the eleventh's.
func TestATurnThatDoesNotReadItsPoolSurvivesFaults(t *testing.T) {
	const members, takeOut, putBack = 12, 21, 22
	errLost := errors.New("lost")
	for vendor, memberPath := range map[*Vendor]string{&NetScaler: "servicegroupmember_binding", &BIGIP: "/members", &Compute: "(add|remove)Instances"} {
		for name, fault := range map[string]struct {
			at              int
			arrives, killed bool
		}{
			"the reply to a take-out is lost": {at: takeOut, arrives: true},
			"a put-back is lost":              {at: putBack},
			"the run is killed":               {at: takeOut, arrives: true, killed: true},
		} {
			t.Run(vendor.Name+"/"+name, func(t *testing.T) {
				ctx, kill := context.WithCancel(t.Context())
				defer kill()
				faulty, left := *vendor, -1
				faulty.start = func(wire *http.Client) (*device, error) {
					return vendor.start(&http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
						if r.Method == http.MethodGet || !regexp.MustCompile(memberPath).MatchString(r.URL.Path) {
							return wire.Transport.RoundTrip(r)
						}
						if left--; left != 0 {
							return wire.Transport.RoundTrip(r)
						}
						if fault.arrives {
							_, _ = wire.Transport.RoundTrip(r)
						}
						if fault.killed {
							kill()
						}
						return nil, errLost
					})})
				}
				d, err := faulty.open()
				require.NoError(t, err)
				defer d.close()
				r, site := d.reconciler(), vendor.site(OnePool, members, version{immutable: 1})
				_, err = r.Sync(ctx, vendor.site(OnePool, members, version{}))
				require.NoError(t, err)

				left = fault.at
				if _, err = r.Sync(ctx, site); fault.killed {
					require.Error(t, err)
					_, err = r.Sync(t.Context(), site)
				}
				require.NoError(t, err)
				assert.Negative(t, left, "the fault has struck")
				plan, err := r.Plan(t.Context(), site)
				require.NoError(t, err)
				assert.Empty(t, plan.Changes())
			})
		}
	}
}
