package resource

import (
	"context"
	"reflect"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Set is the resources of one client, by kind.
type Set struct {
	API    *api.Client
	byKind map[string]*Resource
	// Guard refuses a write that must never be made. A delete has no differences.
	Guard func(context.Context, reconcile.ID, []reconcile.Difference) error
	// SecretKeys names their secret fields.
	SecretKeys []string
	// staged holds each kind that has been written and not yet put in force.
	staged sync.Map
}

// Define makes the set's kinds. The driver reports a struct that is not fit to be one.
// Those of the areas, which are hundreds and tested, are read only when a run needs them.
func (s *Set) Define(all []Rules, bulk bool) []reconcile.Kind {
	s.byKind = make(map[string]*Resource, len(all))
	resources, hasAreas := make([]Resource, len(all)), false
	for i, rules := range all {
		r := &resources[i]
		r.Rules, r.Set, r.goType, r.described = rules, s, reflect.TypeOf(rules.Object), sync.OnceValue(r.describe)
		if r.isOfArea() {
			r.kind, hasAreas = r.Object.ObjectID().Kind, true
		} else if r.kind = reconcile.NewKindFor(r.Object, Spec{}).Name(); r.described() != nil {
			continue
		}
		s.byKind[r.kind], s.SecretKeys = r, append(s.SecretKeys, secretKeys(codec.Fields(r.fields))...)
	}
	if hasAreas {
		s.SecretKeys = append(s.SecretKeys, strings.Fields(AreaSecretKeys)...)
	}
	kinds := make([]reconcile.Kind, len(all))
	for i := range resources {
		r := &resources[i]
		spec := func() Spec {
			if err := r.described(); err != nil {
				return Spec{Err: err}
			}
			return r.spec(bulk)
		}
		if r.isOfArea() {
			kinds[i] = reconcile.NewDeferredKind(r.Object, spec)
		} else {
			kinds[i] = reconcile.NewKindFor(r.Object, spec())
		}
	}
	return kinds
}

func (r *Resource) isOfArea() bool { return vendorkit.InArea("netscaler", r.goType) }

// resourceOf gives nil for a kind that the set lacks, or that has a fault.
func (s *Set) resourceOf(kind string) *Resource {
	if r := s.byKind[kind]; r != nil && r.described() == nil {
		return r
	}
	return nil
}

// AreaSecretKeys names the secret fields of the areas' kinds, so that they are known
// without reading those. A test keeps it complete.
const AreaSecretKeys = `adcpassword analyticsauthtoken apikey applicationsecret authKey authpasswd clientsecret cookiepassphrase domainuserpasswd
	filecontent httpauthtoken kcdpassword keyvalue ldapbinddnpassword md5Password metricsauthtoken oldsopassword passphrase passplain
	password privpasswd proxypassword psk radkey rpcnodepassword salt secretkey sessionticketkeydata sharedsecret sitekey
	sitepassword sopassword tacacssecret userpassword`

func secretKeys(fs codec.Fields) (keys []string) {
	for _, f := range fs {
		if keys = append(keys, secretKeys(f.Children)...); f.Secret && !f.Hidden {
			keys = append(keys, f.Wire)
		}
	}
	return keys
}
