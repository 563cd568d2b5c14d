package netscaler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// beforeWrites refuses a secondary, which would take the writes and lose them.
func (c *Client) beforeWrites(ctx context.Context) error {
	if err := c.api.Confirm(ctx, nil); err != nil {
		return err
	}
	nodes, err := c.api.Nodes(ctx)
	switch {
	case err != nil:
		return err
	case !nodes.IsPrimary() && len(c.hosts) > 1:
		return c.beforeWrites(ctx) // it has only just stepped down, which Confirm now finds
	case !nodes.IsPrimary():
		return fmt.Errorf("%w: its HA role is %q; connect to the primary", reconcile.ErrStandby, nodes.Role())
	}
	c.unsynced.Store(new(whyUnsynced(nodes)))
	c.api.Resume()
	return nil
}

// whyUnsynced says what keeps a primary's commands from its peer, if anything does.
func whyUnsynced(nodes api.Nodes) string {
	switch {
	case len(nodes) == 1:
		return ""
	case State(nodes[0].Text("haprop")) == Disabled:
		return "command propagation is disabled"
	case !strings.EqualFold(nodes[1].Text("state"), "Secondary"):
		return fmt.Sprintf("the state of its peer %s is %q", nodes[1].Text("ipaddress"), nodes[1].Text("state"))
	}
	return ""
}

func (c *Client) warnings(context.Context) []string {
	if why := c.unsynced.Load(); why != nil && *why != "" {
		return []string{"the HA pair is left unsynced, since " + *why + "; a failover before it has synchronised would lose these changes"}
	}
	return nil
}

// identify knows a pair by its nodes' own addresses, which is all that each tells of the
// other. A standalone appliance adds its serial number, if the account may read that.
func (c *Client) identify(ctx context.Context) (device reconcile.Device, err error) {
	nodes, err := c.api.Nodes(ctx)
	if err != nil {
		return device, err
	}
	var addresses []string
	for _, node := range nodes {
		addresses = append(addresses, node.Text("ipaddress"))
	}
	device.ID = strings.Join(slices.Sorted(slices.Values(addresses)), "+")
	if len(nodes) == 1 {
		hardware, err := c.api.GetOne(ctx, "nshardware", "")
		if err != nil && !errors.Is(err, reconcile.ErrForbidden) {
			return device, err
		}
		device.ID, device.Name = strings.TrimPrefix(hardware.Text("serialno")+"@"+device.ID, "@"), nodes[0].Text("name")
	}
	if c.partition != "" {
		device.ID += "/" + c.partition
	}
	return device, nil
}
