package netscaler

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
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
	TD int `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094" default:"0"`
	// IPv6Address and QueryType say how Domain is resolved, and mean nothing without it.
	IPv6Address *bool     `json:"ipv6address,omitempty" trueup:"immutable" nitro:"bool=YES/NO" default:"false"`
	QueryType   QueryType `json:"querytype,omitempty" trueup:"immutable" nitro:"default=A" default:"A"`
	// DomainResolveRetry is the wait after Domain fails to resolve.
	DomainResolveRetry time.Duration `json:"domainresolveretry,omitempty" nitro:"range=5-20939" default:"? if domain=; 5s"`
	// TranslationIP and TranslationMask rewrite the addresses that Domain resolves to.
	TranslationIP   *string `json:"translationip,omitempty" nitro:"address,blank=0.0.0.0,nounset" default:""`
	TranslationMask *string `json:"translationmask,omitempty" nitro:"address,blank=0.0.0.0,nounset" default:""`
	Comment         *string `json:"comment,omitempty" default:""`

	// State Disabled takes every service and member on the server out of service.
	State State `json:"state,omitempty" nitro:"switches" default:"ENABLED"`
	// Delay and Graceful apply when State changes to Disabled: for Delay only
	// persistent clients are still served, and Graceful lets connections finish.
	Delay    time.Duration `json:"delay,omitempty" trueup:"writeonly" nitro:"drain"`
	Graceful bool          `json:"graceful,omitempty" trueup:"writeonly" nitro:"drain,bool=YES/NO"`
}

// ObjectID implements [reconcile.Object].
func (s Server) ObjectID() reconcile.ID { return reconcile.ID{Kind: serverKind, Key: s.Name} }

func (c *Client) serverRules() resource.Rules {
	return resource.Rules{Object: Server{}, Finish: finishServer, Cascades: true, Spec: resource.Spec{
		Canonical: resource.Editing(func(s *Server) {
			if s.Domain == "" {
				s.IPv6Address, s.QueryType = nil, ""
			}
		}),
		Validate: resource.Checking(func(s Server, f *resource.Faults) {
			f.When(s.IPAddress == "" && s.Domain == "", "ipaddress", "is required, unless there is a domain")
			f.When(s.IPAddress != "" && s.Domain != "", "ipaddress", "cannot be given with a domain")
			f.When(s.DomainResolveRetry != 0 && s.Domain == "", "domainresolveretry", "needs a domain")
		}),
		Effect: func(change reconcile.FieldChange[reconcile.Object]) reconcile.Effect {
			if change.Old.(Server).Domain != "" {
				return reconcile.Effect{Replace: true, Reason: "a server with a domain takes no address"}
			}
			return reconcile.Effect{}
		},
		Align: resource.Aligning(func(old Server, s *Server) {
			if s.Domain != "" && strings.EqualFold(strings.TrimSuffix(s.Domain, "."), strings.TrimSuffix(old.Domain, ".")) {
				s.Domain = old.Domain
			}
		}),
		UniqueKeys: resource.On(func(s Server) []string {
			if s.IPAddress == "" {
				return nil
			}
			return []string{resource.InDomain("address "+s.IPAddress, s.TD)}
		}),
		Referrers:      c.backendsBoundTo(serverKind),
		ReferrersCover: []string{"gslbservice", "gslbservicegroup"},
	}}
}

func finishServer(_ context.Context, _ resource.Reader, _ api.Row, object reconcile.Object) (reconcile.Object, error) {
	s := object.(Server)
	if s.Domain != "" {
		s.IPAddress = "" // what it resolves to is not a setting
	} else {
		s.DomainResolveRetry = 0
	}
	return s, nil
}

// backendsBoundTo lists the services and groups that use a server or a monitor.
func (c *Client) backendsBoundTo(parent string) func(context.Context, reconcile.GetRequest[reconcile.Object]) ([]reconcile.ID, error) {
	return func(ctx context.Context, r reconcile.GetRequest[reconcile.Object]) (users []reconcile.ID, err error) {
		bound, err := c.api.Bound(ctx, parent, r.Key)
		for _, kind := range []string{serviceKind, serviceGroupKind, "gslbservice", "gslbservicegroup"} {
			for _, binding := range bound[kind] {
				users = append(users, reconcile.ID{Kind: kind, Key: binding.Text(strings.TrimPrefix(kind, "gslb") + "name")})
			}
		}
		return slices.Compact(users), err
	}
}
