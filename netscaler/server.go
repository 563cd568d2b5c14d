package netscaler

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const serverKind = "server"

// Server is a backend host, given by address or by domain name. An address
// belongs to one server, whatever its name.
type Server struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key"`
	// IPAddress changes in place, unless the server had a Domain.
	IPAddress string `json:"ipaddress,omitempty" trueup:"conditional" nitro:"address,nounset"`
	Domain    string `json:"domain,omitempty" trueup:"immutable,fold"`
	// TD is the traffic domain.
	TD int `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094"`
	// IPv6Address and QueryType say how Domain is resolved, and mean nothing without it.
	IPv6Address *bool     `json:"ipv6address,omitempty" trueup:"immutable" nitro:"bool=YES/NO"`
	QueryType   QueryType `json:"querytype,omitempty" trueup:"immutable" nitro:"default=A"`
	// DomainResolveRetry is the wait after Domain fails to resolve.
	DomainResolveRetry time.Duration `json:"domainresolveretry,omitempty" nitro:"range=5-20939"`
	// TranslationIP and TranslationMask rewrite the addresses that Domain resolves to.
	TranslationIP   *string `json:"translationip,omitempty" nitro:"address,blank=0.0.0.0,nounset"`
	TranslationMask *string `json:"translationmask,omitempty" nitro:"address,blank=0.0.0.0,nounset"`
	Comment         *string `json:"comment,omitempty"`

	// State Disabled takes every service and member on the server out of service.
	State State `json:"state,omitempty" nitro:"switches"`
	// Delay and Graceful apply when State changes to Disabled: for Delay only
	// persistent clients are still served, and Graceful lets connections finish.
	Delay    time.Duration `json:"delay,omitempty" trueup:"writeonly" nitro:"drain"`
	Graceful bool          `json:"graceful,omitempty" trueup:"writeonly" nitro:"drain,bool=YES/NO"`
}

// ObjectID implements [reconcile.Object].
func (s Server) ObjectID() reconcile.ID { return reconcile.ID{Kind: serverKind, Key: s.Name} }

func serverSpec(api *nitro) reconcile.KindSpec[Server] {
	r := newResource[Server](api)
	r.finish = func(_ context.Context, _ look, _ row, found *reconcile.Found[Server]) error {
		if s := &found.Object; s.Domain != "" {
			s.IPAddress = "" // what it resolves to is not a setting
		} else {
			s.DomainResolveRetry = 0
		}
		return nil
	}
	r.canonical = func(s *Server) {
		if s.Domain == "" {
			s.IPv6Address, s.QueryType = nil, ""
		}
	}
	r.check = func(s Server, f *faults) {
		f.when(s.IPAddress == "" && s.Domain == "", "ipaddress", "is required, unless there is a domain")
		f.when(s.IPAddress != "" && s.Domain != "", "ipaddress", "cannot be given with a domain")
		f.when(s.DomainResolveRetry != 0 && s.Domain == "", "domainresolveretry", "needs a domain")
	}

	spec := r.spec()
	spec.Delete = func(ctx context.Context, request reconcile.DeleteRequest[Server]) error {
		if err := api.refuseServerInUse(ctx, request.Current); err != nil {
			return err
		}
		return r.delete(ctx, request)
	}
	spec.Effect = func(c reconcile.FieldChange[Server]) reconcile.Effect {
		if c.Old.Domain != "" {
			return reconcile.Effect{Replace: true, Reason: "a server with a domain takes no address"}
		}
		return reconcile.Effect{}
	}
	spec.Align = func(p reconcile.Pair[Server]) Server {
		if p.New.Domain != "" && strings.EqualFold(strings.TrimSuffix(p.New.Domain, "."), strings.TrimSuffix(p.Old.Domain, ".")) {
			p.New.Domain = p.Old.Domain
		}
		return p.New
	}
	spec.Disabled = func(s Server) bool { return s.State == Disabled }
	spec.UniqueKeys = func(s Server) []string {
		if s.IPAddress == "" {
			return nil
		}
		return []string{inDomain("address "+s.IPAddress, s.TD)}
	}
	spec.Referrers = func(ctx context.Context, request reconcile.GetRequest[Server]) ([]reconcile.ID, error) {
		return api.backendsUsing(ctx, serverKind, request.Key)
	}
	return spec
}

// refuseServerInUse stands in for a check that the appliance lacks: it would
// delete the server's services too, even of kinds that no plan sees, such as GSLB.
func (n *nitro) refuseServerInUse(ctx context.Context, s Server) error {
	bound, err := n.boundKinds(ctx, serverKind, s.Name)
	if len(bound) > 0 {
		return fmt.Errorf("%w by a %s", reconcile.ErrInUse, strings.Join(slices.Sorted(maps.Keys(bound)), " and a "))
	}
	return err
}
