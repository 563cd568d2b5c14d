package api

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	// waitTimeout outlasts the two minutes for which one wait may block.
	waitTimeout      = 3 * time.Minute
	operationTimeout = 30 * time.Minute
)

// Write is one request that starts an operation.
type Write struct {
	Method, Path string
	Query        url.Values
	Body         Doc
	// anonymous methods take no requestId.
	anonymous bool
}

type operation struct {
	Name, Status        string
	HTTPErrorStatusCode int
	Error               *struct {
		Errors []struct{ Code, Message string }
	}
}

// operate sends w and returns when its operation is DONE. An operation that fails
// for a passing reason is started anew.
func (a *Client) operate(ctx context.Context, scope string, w Write) error {
	if a.rest == nil {
		return errNoConnection
	}
	return a.rest.Repeat(ctx, func(ctx context.Context) (bool, error) {
		var op operation
		accepted, err := a.Do(ctx, w.request(&op))
		if err == nil {
			err = a.await(ctx, scope, &op)
		}
		if err != nil || op.Error == nil {
			return false, err
		}
		failure := op.failure(accepted)
		return passes(failure.Code), failure
	})
}

// request draws the requestId that every retry of it will carry.
func (w Write) request(into *operation) rest.Request {
	request := rest.Request{Method: w.Method, Path: w.Path, Into: into, Safety: rest.Once}
	query := url.Values{}
	maps.Copy(query, w.Query)
	if !w.anonymous {
		query.Set("requestId", uuid.NewString())
		request.Safety = rest.Idempotent
	}
	if request.Query = query.Encode(); w.Body != nil {
		request.Body = w.Body
	}
	return request
}

func (a *Client) await(ctx context.Context, scope string, op *operation) error {
	const done = "DONE"
	if op.Status == done {
		return nil
	}
	if op.Name == "" {
		return fmt.Errorf("%w: the reply names no operation", reconcile.ErrOutcomeUnknown)
	}
	// The operation's own link names another host.
	wait := rest.Request{
		Method: http.MethodPost, Path: scope + "/operations/" + rest.Escape(op.Name) + "/wait",
		Into: op, Safety: rest.ReadOnly, Timeout: waitTimeout,
	}
	return a.rest.Await(ctx, rest.Wait{For: op.Name, Timeout: operationTimeout}, func(ctx context.Context) (bool, error) {
		_, err := a.Do(ctx, wait)
		return err == nil && op.Status == done, err
	})
}

// failure is the error inside a finished operation.
func (op *operation) failure(accepted *rest.Reply) *reconcile.DeviceError {
	failure := &reconcile.DeviceError{Operation: accepted.Request.Method + " " + accepted.Request.Path, Status: op.HTTPErrorStatusCode}
	var messages []string
	for i, e := range op.Error.Errors {
		if messages = append(messages, e.Message); i == 0 {
			failure.Code = e.Code
		}
	}
	failure.Message = accepted.Redact("the operation failed: " + strings.Join(messages, "; "))
	if !passes(failure.Code) {
		failure.Err = sentinelFor(failure.Code, failure.Status)
	}
	return failure
}
