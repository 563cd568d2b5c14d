package resource

import (
	"context"
	"net/url"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// A lease's record is a health check that no service uses. It probes nothing and costs
// nothing, and of the global kinds it is among the quickest to make.
const leasePrefix = "trueup-lease-"

var leases = api.Link{Scope: api.Global, Collection: "healthChecks"}

func isLease(l api.Link) bool {
	const idLength = 16
	id, named := strings.CutPrefix(l.Name, leasePrefix)
	return named && len(id) == idLength && l.Scope == leases.Scope && l.Collection == leases.Collection
}

func (p *Project) lease(id string) *api.Handle {
	return (&api.Handle{Client: p.Client, Link: leases}).Sibling(leases.Collection, leasePrefix+id)
}

func (p *Project) leases() *reconcile.Leases {
	return &reconcile.Leases{
		List: p.listLeases,
		Add: func(ctx context.Context, record reconcile.LeaseRecord) error {
			h := p.lease(record.ID)
			if err := h.Insert(ctx, api.Doc{"name": h.Link.Name, "description": record.Text, "type": "TCP", "tcpHealthCheck": api.Doc{}}); err != nil {
				return err
			}
			return p.Repeat(ctx, func(ctx context.Context) (bool, error) { // a new object can take a moment to show
				_, err := p.Get(ctx, h.Link)
				return api.IsNotFound(err), err
			})
		},
		Remove: func(ctx context.Context, record reconcile.LeaseRecord) error { return p.lease(record.ID).Delete(ctx) },
	}
}

func (p *Project) listLeases(ctx context.Context) (list reconcile.LeaseList, err error) {
	query := url.Values{"filter": {"name eq " + leasePrefix + ".*"}}
	list.Now, err = p.ListDated(ctx, leases.Collection, query, func(replies []api.Doc) error {
		for _, reply := range replies {
			if self := api.LinkOf(codec.TextAt(reply, "selfLink")); isLease(self) {
				list.Records = append(list.Records, reconcile.LeaseRecord{ID: self.Name[len(leasePrefix):], Text: codec.TextAt(reply, "description")})
			}
		}
		return nil
	})
	return list, err
}

func (p *Project) identify(ctx context.Context) (reconcile.Device, error) {
	var reply struct{ ID, Name string }
	_, err := p.Do(ctx, rest.Request{Query: "fields=id,name", Into: &reply})
	return reconcile.Device{ID: reply.ID, Name: reply.Name}, err
}
