package netscaler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/pemutil"
	"github.com/trueup/trueup/reconcile"
)

// review adds what only the appliance's habits can tell about a plan.
func (c *Client) review(ctx context.Context, r reconcile.ReviewRequest) (review reconcile.Review, err error) {
	if review.Notes, err = c.noteDisabledFeatures(ctx, r); err != nil {
		return review, err
	}
	renewals, err := c.noteRenewals(ctx, r)
	if err != nil {
		return review, err
	}
	review.Notes = slices.Concat(review.Notes, renewals, noteUnusedIssuers(r.Desired))
	desired := map[reconcile.ID]reconcile.Object{}
	for _, object := range r.Desired {
		desired[folded(object.ObjectID())] = object
	}
	for _, change := range r.Changes {
		reviewHSM(change, &review)
		if err := errors.Join(c.reviewReplace(ctx, change, desired[folded(change.ID)], &review), c.reviewAccess(ctx, r.Reading, change, &review)); err != nil {
			return review, err
		}
	}
	return review, c.kinds.ReviewStaged(ctx, r.Changes, &review)
}

func folded(id reconcile.ID) reconcile.ID {
	return reconcile.ID{Kind: id.Kind, Key: strings.ToLower(id.Key)}
}

// reviewHSM asks for DataLoss, since a change initialises the module and so erases its keys.
func reviewHSM(change reconcile.Change, review *reconcile.Review) {
	if change.ID.Kind == "sslfips" {
		const reason = "changing it initialises the hardware security module, which erases every FIPS key"
		review.Blockers = append(review.Blockers, reconcile.Blocker{ID: change.ID, Reason: reason, Permission: reconcile.DataLoss})
	}
}

func (c *Client) noteDisabledFeatures(ctx context.Context, r reconcile.ReviewRequest) ([]reconcile.Note, error) {
	users := map[string]reconcile.ID{}
	for _, object := range r.Desired {
		for _, name := range c.kinds.FeaturesFor(object) {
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
	enabled, err := c.features(ctx, r.Reading)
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
func (c *Client) noteRenewals(ctx context.Context, r reconcile.ReviewRequest) (notes []reconcile.Note, err error) {
	renewed := map[reconcile.ID]bool{}
	for _, change := range r.Changes {
		renewed[change.ID] = change.ID.Kind == certKeyKind && change.Action != reconcile.Create && change.Action != reconcile.Replace &&
			slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool { return d.Field == "cert" })
	}
	for _, object := range r.Desired {
		if renewal, ok := object.(SSLCertKey); ok && renewed[renewal.ObjectID()] {
			old, err := c.kinds.Get(ctx, renewal.ObjectID())
			if err != nil {
				return nil, err
			}
			notes = append(notes, reconcile.Note{ID: renewal.ObjectID(), Text: fmt.Sprintf("%s gives way to %s", old.(SSLCertKey).summary(), renewal.summary())})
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
