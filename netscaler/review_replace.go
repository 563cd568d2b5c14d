package netscaler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// knownBindings lists, for a kind that a replace strips of its bindings, those
// that are fields or are only another view of one.
func knownBindings(kind string) []string {
	switch kind {
	case serverKind:
		return []string{serviceKind, serviceGroupKind}
	case lbVServerKind:
		return []string{serviceKind, serviceGroupKind, "servicegroupmember", responderPolicyKind, csVServerKind}
	case csVServerKind:
		return []string{csPolicyKind, lbVServerKind, responderPolicyKind}
	}
	return nil
}

// accessSettings names the settings of a virtual server that decide who gets in,
// and that no field describes.
func accessSettings(vserver api.Row) []string {
	names := []string{"authentication", "authn401", "authenticationhost", "authnprofile", "authnvsname", "listenpolicy"}
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains([]string{"", "OFF", "NONE"}, strings.ToUpper(vserver.Text(name)))
	})
}

// reviewReplace blocks a replace that would silently drop something that no field
// describes, such as a firewall policy.
func (c *Client) reviewReplace(ctx context.Context, change reconcile.Change, review *reconcile.Review) error {
	kind, name := change.Replaces.Kind, change.Replaces.Key
	known := knownBindings(kind)
	if change.Action != reconcile.Replace || known == nil {
		return nil
	}
	block := func(what, remedy string) {
		reason := fmt.Sprintf("replacing it would lose its %s, which trueup cannot make again; %s them first", what, remedy)
		review.Blockers = append(review.Blockers, reconcile.Blocker{ID: change.ID, Reason: reason})
	}

	bound, err := c.api.Bound(ctx, kind, name)
	var old api.Row
	if err == nil && kind != serverKind {
		old, err = c.api.GetOne(ctx, kind, name)
	}
	if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
		return err
	}
	if others := slices.DeleteFunc(slices.Sorted(maps.Keys(bound)), func(kind string) bool { return slices.Contains(known, kind) }); len(others) > 0 {
		block(strings.Join(others, " and ")+" bindings", "unbind")
	}
	if settings := accessSettings(old); len(settings) > 0 {
		block("settings "+strings.Join(settings, ", "), "unset")
	}
	if old != nil && c.kinds.MayEndTLS(kind, old) {
		const text = "the replace resets its SSL settings, which no field describes: profile, protocols, ciphers, SNI and client authentication"
		review.Notes = append(review.Notes, reconcile.Note{ID: change.ID, Text: text})
	}
	return nil
}
