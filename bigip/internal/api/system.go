package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Save writes the running configuration to disk.
func (d *Device) Save(ctx context.Context) error {
	err := d.Do(ctx, Post("sys/config", Props{"command": "save"}))
	if errors.Is(err, reconcile.ErrOutcomeUnknown) && ctx.Err() == nil {
		// A large configuration outlasts the device's limit on a request.
		err = d.saveInBackground(ctx)
	}
	if err != nil {
		return fmt.Errorf("saving the configuration: %w", err)
	}
	return nil
}

// saveInBackground starts one task, and follows it through any failed requests.
func (d *Device) saveInBackground(ctx context.Context) error {
	const tasks = Root + "task/sys/config"
	var task struct {
		ID    json.Number `json:"_taskId"`
		State string      `json:"_taskState"`
	}
	// A spare task does nothing, since it is never started.
	if err := d.Do(ctx, rest.Request{Method: http.MethodPost, Path: tasks, Body: Props{"command": "save"}, Into: &task, Safety: rest.Idempotent}); err != nil {
		return err
	}
	url := tasks + "/" + rest.Escape(task.ID.String())
	follow := func(ctx context.Context) (bool, error) {
		if err := d.Do(ctx, rest.Request{Path: url, Into: &task}); err != nil {
			return false, err
		}
		switch task.State {
		case stateFailed:
			return true, &reconcile.DeviceError{Operation: "GET " + url, Message: "the task failed"}
		case stateCompleted:
			return true, nil
		case stateValidating:
			return false, nil
		}
		return false, d.Do(ctx, rest.Request{Method: http.MethodPut, Path: url, Body: Props{"_taskState": stateValidating}})
	}
	return d.REST.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		err = d.REST.Await(ctx, rest.Wait{For: "the save"}, follow)
		return errors.Is(err, reconcile.ErrOutcomeUnknown) && !errors.Is(err, rest.ErrWaitTimeout), err
	})
}
