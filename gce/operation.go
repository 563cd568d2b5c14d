package gce

import (
	"context"
	"errors"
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

// write is one request that starts an operation.
type write struct {
	method, path string
	// scope is where the operation lives.
	scope string
	query url.Values
	body  doc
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
func (a *api) operate(ctx context.Context, w write) error {
	if a.rest == nil {
		return errNoConnection
	}
	return a.rest.Repeat(ctx, func(ctx context.Context) (bool, error) {
		var op operation
		accepted, err := a.do(ctx, w.request(&op))
		if err == nil {
			err = a.await(ctx, w.scope, &op)
		}
		if err != nil || op.Error == nil {
			return false, err
		}
		failure := op.failure(accepted)
		return passes(failure.Code), failure
	})
}

// request draws the requestId that every retry of it will carry.
func (w write) request(into *operation) rest.Request {
	request := rest.Request{Method: w.method, Path: w.path, Into: into, Safety: rest.Once}
	query := url.Values{}
	maps.Copy(query, w.query)
	if !w.anonymous {
		query.Set("requestId", uuid.NewString())
		request.Safety = rest.Idempotent
	}
	if request.Query = query.Encode(); w.body != nil {
		request.Body = w.body
	}
	return request
}

func (a *api) await(ctx context.Context, scope string, op *operation) error {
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
		_, err := a.do(ctx, wait)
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

func isNotFound(err error) bool { return errors.Is(err, reconcile.ErrNotFound) }
