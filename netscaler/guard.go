package netscaler

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// ErrOwnAccess means that a write would remove or change the management address, or
// the account or partition in use. No permission allows it.
var ErrOwnAccess = errors.New("trueup could no longer reach the appliance")

// reviewAccess blocks a change to what the client depends on.
func (c *Client) reviewAccess(ctx context.Context, reading *reconcile.Reading, change reconcile.Change, review *reconcile.Review) error {
	id, fields := change.ID, changedFields(change.Differences)
	switch {
	case change.Action == reconcile.Replace:
		id, fields = change.Replaces, nil
	case change.Action == reconcile.Delete:
		fields = nil
	case change.Action == reconcile.Create, change.Action == reconcile.Release, len(fields) == 0:
		return nil
	}
	err := c.checkAccess(ctx, reading, id, fields)
	if errors.Is(err, ErrOwnAccess) {
		review.Blockers = append(review.Blockers, reconcile.Blocker{ID: change.ID, Reason: err.Error()})
		return nil
	}
	return err
}

// guard makes the same check just before a write, and so covers one-off calls.
func (c *Client) guard(ctx context.Context, id reconcile.ID, differences []reconcile.Difference) error {
	return c.checkAccess(ctx, nil, id, changedFields(differences))
}

func changedFields(differences []reconcile.Difference) (fields []string) {
	for _, d := range differences {
		top, _, _ := strings.Cut(d.Field, ".")
		fields = append(fields, top)
	}
	return fields
}

// checkAccess takes the fields that change, or nil if the object goes.
func (c *Client) checkAccess(ctx context.Context, reading *reconcile.Reading, id reconcile.ID, fields []string) (err error) {
	var what string
	switch id.Kind {
	case "nsconfig":
		what = "holds the management address"
	case "nsip", "nsip6":
		if own, e := c.isManagementAddress(ctx, reading, id); own {
			what = "is the management address"
		} else {
			err = e
		}
	case "systemuser":
		if strings.EqualFold(id.Key, c.api.Account()) {
			what = "is the account in use"
		}
	case "nspartition":
		if strings.EqualFold(id.Key, c.partition) {
			what = "is the partition in use"
		}
	case "systemgroup", "systemcmdpolicy":
		if grants, e := c.grantsAccess(ctx, id); grants {
			what = "gives the account in use its rights"
		} else {
			err = e
		}
	case "systemparameter":
		if slices.Contains(fields, "localauth") {
			what = "decides whether the account in use can log in"
		}
	}
	if what == "" {
		return err
	}
	return fmt.Errorf("it %s, so %w; make this change by hand", what, ErrOwnAccess)
}

// isManagementAddress is true for the appliance's own address, and for any that the URL leads to.
func (c *Client) isManagementAddress(ctx context.Context, reading *reconcile.Reading, id reconcile.ID) (bool, error) {
	text, _, _ := strings.Cut(id.Key, "/")
	address, _ := netip.ParseAddr(text) // one that does not parse equals none of those below
	rows, err := reconcile.Once(reading, "addresses in "+id.Kind, func() ([]api.Row, error) { return c.api.Get(ctx, id.Kind, "", "") })
	if err != nil {
		return false, err
	}
	for _, row := range rows {
		listed, _, _ := strings.Cut(row.Text("ipaddress")+row.Text("ipv6address"), "/")
		if strings.EqualFold(listed, text) && (row.Text("type") == "NSIP" || row.Text("type") == "CLIP" || strings.Contains(fmt.Sprint(row["iptype"]), "NSIP")) {
			return true, nil
		}
	}
	// Through a proxy the name may not resolve here, which leaves the check above.
	return slices.ContainsFunc(c.hosts, func(host string) bool {
		reached, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", (&url.URL{Host: host}).Hostname())
		return slices.ContainsFunc(reached, func(other netip.Addr) bool { return other.Unmap() == address })
	}), ctx.Err()
}

// grantsAccess reports whether the account is in a group, or has a command policy by itself or through one.
func (c *Client) grantsAccess(ctx context.Context, id reconcile.ID) (bool, error) {
	holders := func(binding, key, field string, values ...string) (names []string, err error) {
		rows, err := c.api.Get(ctx, binding, "", "bulkbindings=yes")
		for _, row := range rows {
			if slices.Contains(values, strings.ToLower(row.Text(field))) {
				names = append(names, strings.ToLower(row.Text(key)))
			}
		}
		return names, err
	}
	account, name := strings.ToLower(c.api.Account()), strings.ToLower(id.Key)
	groups, err := holders("systemgroup_systemuser_binding", "groupname", "username", account)
	if id.Kind == "systemgroup" || err != nil {
		return slices.Contains(groups, name), err
	}
	own, ownErr := holders("systemuser_systemcmdpolicy_binding", "policyname", "username", account)
	inherited, err := holders("systemgroup_systemcmdpolicy_binding", "policyname", "groupname", groups...)
	return slices.Contains(slices.Concat(own, inherited), name), errors.Join(ownErr, err)
}
