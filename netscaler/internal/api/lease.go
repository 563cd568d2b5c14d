package api

import (
	"context"
	"errors"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// A lease record is an empty string map of its own, with the text in its comment.
const (
	LeaseResource = "policystringmap"
	leasePrefix   = "trueup_lease_"
)

// IsLease reports whether a string map of that name is a lease record.
func IsLease(name string) bool { return strings.HasPrefix(strings.ToLower(name), leasePrefix) }

// ListLeases uses no filter, since one that missed a record would let two runs write.
func (c *Client) ListLeases(ctx context.Context) (list reconcile.LeaseList, err error) {
	rows, reply, err := c.read(ctx, LeaseResource, rest.Request{Path: pathOf(LeaseResource, ""), Query: "attrs=name,comment"})
	if err != nil {
		return list, err
	}
	for _, row := range rows {
		if name := row.Text("name"); IsLease(name) {
			list.Records = append(list.Records, reconcile.LeaseRecord{ID: strings.ToLower(name[len(leasePrefix):]), Text: row.Text("comment")})
		}
	}
	list.Now, err = reply.Date()
	return list, err
}

// AddLease stores a record, and waits until the appliance shows it.
func (c *Client) AddLease(ctx context.Context, record reconcile.LeaseRecord) error {
	name := leasePrefix + record.ID
	if err := c.sendIndependent(ctx, Add(LeaseResource, Row{"name": name, "comment": record.Text}).Despite(reconcile.ErrExists)); err != nil {
		return err
	}
	return c.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		_, err = c.GetOne(ctx, LeaseResource, name)
		return errors.Is(err, reconcile.ErrNotFound), err
	})
}

// RemoveLease removes a record.
func (c *Client) RemoveLease(ctx context.Context, record reconcile.LeaseRecord) error {
	return c.sendIndependent(ctx, Discard(LeaseResource, leasePrefix+record.ID, nil))
}

// sendIndependent is for a write that is no part of a plan, and so goes on after a failover.
func (c *Client) sendIndependent(ctx context.Context, call Call) error {
	request := call.request()
	request.Independent = true
	_, err := c.do(ctx, request)
	if err = call.judge(err); err != nil {
		return err
	}
	return c.Confirm(ctx, nil) // a node that has just stepped down takes the write and loses it
}

func isLeaseWrite(request *rest.Request) bool {
	return request.Independent && strings.HasPrefix(request.Path, pathOf(LeaseResource, ""))
}
