package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// FileResource is the resource that holds the appliance's files.
const FileResource = "systemfile"

// verb is what calls must have in common to share a bulk request.
type verb struct {
	method, resource, action string
	safety                   rest.Safety
}

// Call is one write.
type Call struct {
	verb
	// name goes in the path of a DELETE, whose body goes in the query.
	name string
	body Row
	// key is the field that holds the name where a DELETE shares a bulk request.
	key string
	// harmless is a refusal which means that there was nothing left to do.
	harmless error
}

// Add creates an object.
func Add(resource string, body Row) Call { return ActOnce(resource, "", body) }

// Bind makes a binding.
func Bind(resource string, body Row) Call {
	return Call{verb: verb{http.MethodPut, resource, "", rest.Once}, body: body}
}

// Set updates an object.
func Set(resource string, body Row) Call {
	return Call{verb: verb{http.MethodPut, resource, "", rest.Idempotent}, body: body}
}

// Act runs an action that is safe to repeat.
func Act(resource, action string, body Row) Call {
	return Call{verb: verb{http.MethodPost, resource, action, rest.Idempotent}, body: body}
}

// ActOnce runs an action that is not.
func ActOnce(resource, action string, body Row) Call {
	return Call{verb: verb{http.MethodPost, resource, action, rest.Once}, body: body}
}

// Remove deletes an object.
func Remove(resource, name string, args Row) Call {
	return Call{verb: verb{http.MethodDelete, resource, "", rest.Once}, name: name, body: args}
}

// Discard removes a binding or a file, which may be gone already.
func Discard(resource, name string, args Row) Call {
	return Remove(resource, name, args).Despite(reconcile.ErrNotFound)
}

// NamedBy lets a delete share a bulk request, in which the field key holds its name.
func (c Call) NamedBy(key string) Call {
	c.key = key
	return c
}

// Despite makes a refusal count as success, and so makes c safe to repeat.
func (c Call) Despite(refusal error) Call {
	c.harmless, c.safety = refusal, rest.Idempotent
	return c
}

func (c Call) judge(err error) error {
	if c.harmless != nil && errors.Is(err, c.harmless) {
		return nil
	}
	return err
}

func (c Call) request() rest.Request {
	request := rest.Request{Method: c.method, Path: pathOf(c.resource, c.name), Safety: c.safety}
	if c.method == http.MethodDelete {
		request.Query = c.body.Args()
		return request
	}
	request.Body = Row{c.resource: c.body}
	if outer, inner, nested := strings.Cut(c.resource, "/"); nested {
		request.Body = Row{outer: Row{inner: c.body}}
	}
	if c.action != "" {
		request.Query = "action=" + c.action
	}
	return request
}

// Send makes calls in order, and stops at the first that fails.
func (c *Client) Send(ctx context.Context, calls ...Call) error {
	for _, call := range calls {
		if _, err := c.do(ctx, call.request()); call.judge(err) != nil {
			return err
		}
	}
	return nil
}

// SendPatiently is for a call that names something created a moment ago, which
// the appliance may not see yet.
func (c *Client) SendPatiently(ctx context.Context, call Call) error {
	return c.rest.Repeat(ctx, func(ctx context.Context) (bool, error) {
		err := c.Send(ctx, call)
		return errors.Is(err, reconcile.ErrNotFound), err
	})
}

// Exchange takes one thing out to make room for another, and puts it back unless
// the other may be in.
func (c *Client) Exchange(ctx context.Context, out, in, back Call) error {
	if err := c.Send(ctx, out); err != nil {
		return err
	}
	err := c.Send(ctx, in)
	if err != nil && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		return errors.Join(err, c.Send(ctx, back))
	}
	return err
}

// Displace fills a place that holds one binding. The new one is offered first,
// for an appliance that swaps them with no gap.
func (c *Client) Displace(ctx context.Context, out, in, back Call) error {
	if err := c.Send(ctx, in); !errors.Is(err, reconcile.ErrExists) {
		return err
	}
	return c.Exchange(ctx, out, in, back)
}
