package bigip

import (
	"context"
	"reflect"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func httpProfileResource() *resource.Resource {
	return &resource.Resource{
		Object: HTTPProfile{}, Collection: httpProfiles,
		Read: func(_ context.Context, _ api.Reader, _ api.Props, found *resource.Found) error {
			if p := found.Object.(HTTPProfile); p.ProxyType != ProxyExplicit { // the block is shown for every type
				p.ExplicitProxy = ExplicitProxy{}
				found.Object = p
			}
			return nil
		},
		Spec: resource.Spec{Validate: resource.Ask(func(p HTTPProfile) error {
			if p.ProxyType != "" && p.ProxyType != ProxyExplicit && !reflect.ValueOf(p.ExplicitProxy).IsZero() {
				return reconcile.Invalid("explicitProxy", "needs the proxyType explicit")
			}
			return nil
		})},
	}
}
