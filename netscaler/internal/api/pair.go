package api

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// Nodes are the rows of hanode. The first is the appliance that answered.
type Nodes []Row

// Role is the HA role of the appliance that answered. A standalone one is Primary.
func (n Nodes) Role() string { return n[0].Text("state") }

// IsPrimary reports whether that appliance is the one to write to.
func (n Nodes) IsPrimary() bool { return strings.EqualFold(n.Role(), "Primary") }

// Nodes reads the appliance's view of itself and of its peer.
func (c *Client) Nodes(ctx context.Context) (Nodes, error) {
	nodes, err := c.Get(ctx, "hanode", "", "")
	if err != nil {
		return nil, fmt.Errorf("reading the HA role: %w", err)
	}
	self := slices.IndexFunc(nodes, func(node Row) bool { return node.Text("id") == "0" })
	if self < 0 {
		return nil, errors.New("reading the HA role: the appliance does not list itself")
	}
	nodes[0], nodes[self] = nodes[self], nodes[0]
	return nodes, nil
}

func (c *Client) isPrimary(ctx context.Context) (bool, error) {
	nodes, err := c.Nodes(ctx)
	return err == nil && nodes.IsPrimary(), err
}

// Confirm asks, once in a reading, whether the node in use is still the primary. With
// one address it does nothing.
func (c *Client) Confirm(ctx context.Context, reading *reconcile.Reading) error {
	if c.rest == nil || !c.rest.IsPair() {
		return nil
	}
	_, err := reconcile.Once(reading, "the primary", func() (struct{}, error) { return struct{}{}, c.rest.Confirm(ctx) })
	return err
}

// Resume lets writes through again after a failover.
func (c *Client) Resume() {
	if c.rest != nil {
		c.rest.Resume()
	}
}
