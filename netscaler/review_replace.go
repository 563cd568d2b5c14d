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
// that are always declared or are only another view of one.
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
// and that are on.
func accessSettings(vserver api.Row) []string {
	names := []string{"authentication", "authn401", "authenticationhost", "authnprofile", "authnvsname", "listenpolicy"}
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains([]string{"", "OFF", "NONE"}, strings.ToUpper(vserver.Text(name)))
	})
}

// reviewReplace blocks a replace that would silently drop something that is not
// declared, such as a firewall policy.
func (c *Client) reviewReplace(ctx context.Context, change reconcile.Change, desired reconcile.Object, review *reconcile.Review) error {
	kind, name := change.Replaces.Kind, change.Replaces.Key
	known := knownBindings(kind)
	if change.Action != reconcile.Replace || known == nil || desired == nil {
		return nil
	}
	declared := c.kinds.Declares(desired)
	undeclared := func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(known, name) || slices.Contains(declared, name) })
	}
	if kind == serverKind {
		known = slices.DeleteFunc(append(known, "gslbservice", "gslbservicegroup"), func(kind string) bool { return !c.kinds.Has(kind) })
	}
	block := func(what, remedy string) {
		reason := fmt.Sprintf("replacing it would lose its %s, which are not declared; declare or %s them first", what, remedy)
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
	if others := undeclared(slices.Sorted(maps.Keys(bound))); len(others) > 0 {
		block(strings.Join(others, " and ")+" bindings", "unbind")
	}
	if settings := undeclared(accessSettings(old)); len(settings) > 0 {
		block("settings "+strings.Join(settings, ", "), "unset")
	}
	if old != nil && c.kinds.MayEndTLS(kind, old) {
		text := "the replace resets the SSL settings that ssl leaves out"
		if folded(change.ID) == folded(change.Replaces) && c.kinds.MayEndTLS(kind, api.Row{"servicetype": string(desired.(vserver).frontend().serviceType)}) {
			text = "unless it is interrupted, the replace restores the SSL settings that ssl leaves out"
		}
		review.Notes = append(review.Notes, reconcile.Note{ID: change.ID, Text: text + ": profile, protocols, ciphers, SNI and client authentication"})
	}
	return nil
}
