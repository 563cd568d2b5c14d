package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	transactionRoot   = Root + "transaction"
	transactionHeader = "X-F5-REST-Coordination-Id"

	stateValidating = "VALIDATING"
	stateCompleted  = "COMPLETED"
	stateFailed     = "FAILED"
)

// Post makes an object in a collection, or runs a command there.
func Post(collection string, body Props) rest.Request {
	return rest.Request{Method: http.MethodPost, Path: Root + collection, Body: body}
}

// Patch is the only kind of update: PUT resets whatever it leaves out.
func Patch(collection, key string, body Props) rest.Request {
	return rest.Request{Method: http.MethodPatch, Path: ObjectURL(collection, key), Body: body, Safety: rest.Idempotent}
}

// Remove deletes an object.
func Remove(collection, key string) rest.Request {
	return rest.Request{Method: http.MethodDelete, Path: ObjectURL(collection, key)}
}

type transactionState struct {
	TransID              int64
	State, FailureReason string
}

// Together makes writes land all or none.
func (d *Device) Together(ctx context.Context, writes ...rest.Request) error {
	switch len(writes) {
	case 0:
		return nil
	case 1:
		return d.Do(ctx, writes[0])
	}
	return d.REST.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var state transactionState
		// A spare transaction holds nothing, and times out by itself.
		begin := rest.Request{Method: http.MethodPost, Path: transactionRoot, Body: Props{}, Into: &state, Safety: rest.ReadOnly}
		if err := d.Do(ctx, begin); err != nil {
			return false, err
		}
		id := strconv.FormatInt(state.TransID, 10)
		for _, write := range writes {
			write.Header, write.Safety = http.Header{}, rest.Once
			write.Header.Set(transactionHeader, id)
			if err := d.Do(ctx, write); err != nil {
				d.abandon(ctx, id)
				return errors.Is(err, errTransactionLost) || errors.Is(err, reconcile.ErrOutcomeUnknown), err
			}
		}
		if err = d.commit(ctx, id); errors.Is(err, reconcile.ErrOutcomeUnknown) {
			return false, err
		}
		return errors.Is(err, errTransactionLost), err
	})
}

// abandon is a courtesy: a transaction that stays open times out.
func (d *Device) abandon(ctx context.Context, id string) {
	_ = d.Do(ctx, rest.Request{Method: http.MethodDelete, Path: transactionRoot + "/" + id})
}

func (d *Device) commit(ctx context.Context, id string) error {
	var state transactionState
	url := transactionRoot + "/" + id
	reply, err := d.REST.Do(ctx, rest.Request{Method: http.MethodPatch, Path: url, Body: Props{"state": stateValidating}, Into: &state})
	if err != nil {
		return err
	}
	return d.REST.Await(ctx, rest.Wait{For: "transaction " + id, Timeout: 5 * time.Minute}, func(ctx context.Context) (bool, error) {
		if state.State == stateValidating {
			if err := d.Do(ctx, rest.Request{Path: url, Into: &state}); err != nil {
				return false, err
			}
		}
		switch state.State {
		case stateValidating:
			return false, nil
		case stateCompleted:
			return true, nil
		case stateFailed:
			verdict := readMessage(reply.Redact(state.FailureReason))
			return true, &reconcile.DeviceError{Operation: "PATCH " + url, Code: verdict.Code, Message: "transaction failed: " + verdict.Message, Err: verdict.Err}
		}
		return false, fmt.Errorf("transaction %s is in the unexpected state %q", id, state.State)
	})
}
