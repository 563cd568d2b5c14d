package netscaler

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/reconcile"
)

// review adds what only the appliance's habits can tell about a plan.
func (n *nitro) review(ctx context.Context, r reconcile.ReviewRequest) (review reconcile.Review, err error) {
	if review.Notes, err = n.noteDisabledFeatures(ctx, r); err != nil {
		return review, err
	}
	renewals, err := n.noteRenewals(ctx, r)
	if err != nil {
		return review, err
	}
	review.Notes = slices.Concat(review.Notes, renewals, noteUnusedIssuers(r.Desired))
	for _, change := range r.Changes {
		if err := n.reviewReplace(ctx, change, &review); err != nil {
			return review, err
		}
	}
	return review, nil
}

// featuresFor lists what must be enabled for object to do anything.
func featuresFor(object reconcile.Object) []string {
	var features []string
	switch object.(type) {
	case LBVServer, Service, ServiceGroup:
		features = []string{FeatureLB}
	case CSVServer, CSPolicy, CSAction:
		features = []string{FeatureCS}
	case ResponderPolicy, ResponderAction:
		features = []string{FeatureResponder}
	case SSLCertKey:
		features = []string{FeatureSSL}
	}
	switch v := object.(type) {
	case LBVServer:
		features = append(features, featuresForLists(v.Certificates, v.ResponderPolicies)...)
	case CSVServer:
		features = append(features, featuresForLists(v.Certificates, v.ResponderPolicies)...)
	}
	return features
}

func featuresForLists(certificates []CertificateBinding, policies []ResponderPolicyBinding) (features []string) {
	if len(certificates) > 0 {
		features = append(features, FeatureSSL)
	}
	if len(policies) > 0 {
		features = append(features, FeatureResponder)
	}
	return features
}

func (n *nitro) noteDisabledFeatures(ctx context.Context, r reconcile.ReviewRequest) ([]reconcile.Note, error) {
	users := map[string]reconcile.ID{}
	for _, object := range r.Desired {
		for _, name := range featuresFor(object) {
			users[name] = object.ObjectID()
		}
	}
	for _, object := range r.Desired {
		if declared, ok := object.(Feature); ok {
			delete(users, declared.Name)
		}
	}
	if len(users) == 0 {
		return nil, nil
	}
	enabled, err := n.features(ctx, r.Reading)
	var notes []reconcile.Note
	for _, name := range slices.Sorted(maps.Keys(users)) {
		if !enabled[name] {
			text := fmt.Sprintf("disabled, so what needs it, such as %s, does nothing; list the feature to enable it", users[name])
			notes = append(notes, reconcile.Note{ID: Feature{Name: name}.ObjectID(), Text: text})
		}
	}
	return notes, err
}

// noteRenewals says which certificate gives way to which, as PEM text does not.
func (n *nitro) noteRenewals(ctx context.Context, r reconcile.ReviewRequest) (notes []reconcile.Note, err error) {
	renewed := map[reconcile.ID]bool{}
	for _, change := range r.Changes {
		renewed[change.ID] = change.ID.Kind == certKeyKind && change.Action != reconcile.Create && change.Action != reconcile.Replace &&
			slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool { return d.Field == "cert" })
	}
	for _, object := range r.Desired {
		if c, ok := object.(SSLCertKey); ok && renewed[c.ObjectID()] {
			raw, err := n.getOne(ctx, certKeyKind, c.Name)
			if err != nil {
				return nil, err
			}
			old, err := newCodec[SSLCertKey]().decode(raw)
			if err != nil {
				return nil, err
			}
			notes = append(notes, reconcile.Note{ID: c.ObjectID(), Text: fmt.Sprintf("%s gives way to %s", old.summary(), c.summary())})
		}
	}
	return notes, nil
}

func noteUnusedIssuers(desired []reconcile.Object) (notes []reconcile.Note) {
	for _, object := range desired {
		if c, ok := object.(SSLCertKey); ok && !c.Bundle && c.LinkCertKeyName == "" {
			if chain, _ := pemutil.ParseChain(c.Cert); len(chain) > 1 {
				const text = "cert holds a chain, of which clients get only the first; link the issuer with linkcertkeyname, or set bundle"
				notes = append(notes, reconcile.Note{ID: c.ObjectID(), Text: text})
			}
		}
	}
	return notes
}
