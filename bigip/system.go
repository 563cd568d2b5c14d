package bigip

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

func (d *device) beforeWrites(ctx context.Context) error {
	if err := d.checkActive(ctx); err != nil {
		return err
	}
	_, err := d.sweepUploads(ctx)
	return err
}

// checkActive refuses a standby, which would accept writes and then be unable to sync.
func (d *device) checkActive(ctx context.Context) error {
	status, err := d.status(ctx, "cm/failover-status")
	if err == nil && status != "ACTIVE" {
		return fmt.Errorf("%w: the failover status of %s is %q", reconcile.ErrStandby, d.config.host(), status)
	}
	return err
}

func (d *device) status(ctx context.Context, endpoint string) (string, error) {
	var reply statistics
	if err := d.do(ctx, rest.Request{Path: tmRoot + endpoint, Into: &reply}); err != nil {
		return "", err
	}
	if status := reply.value("status"); status != "" {
		return status, nil
	}
	return "", fmt.Errorf("GET %s%s: the reply has no status", tmRoot, endpoint)
}

func (d *device) afterApply(ctx context.Context, r reconcile.AfterApplyRequest) error {
	var errs []error
	if len(d.unsweptPartitions()) > 0 {
		err := d.checkActive(ctx)
		if err == nil {
			var swept bool
			swept, err = d.sweepUploads(ctx)
			r.Wrote = r.Wrote || swept
		}
		errs = append(errs, err)
	}
	if !r.Wrote && d.config.Save != transport.SaveAlways {
		return nil
	}
	if d.config.Save != transport.SaveNever {
		errs = append(errs, d.save(ctx))
	}
	if d.config.DeviceGroup != "" {
		errs = append(errs, d.configSync(ctx))
	}
	return errors.Join(errs...)
}

func (d *device) save(ctx context.Context) error {
	err := d.do(ctx, post("sys/config", props{"command": "save"}))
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
func (d *device) saveInBackground(ctx context.Context) error {
	const tasks = tmRoot + "task/sys/config"
	var task struct {
		ID    json.Number `json:"_taskId"`
		State string      `json:"_taskState"`
	}
	// A spare task does nothing, since it is never started.
	if err := d.do(ctx, rest.Request{Method: http.MethodPost, Path: tasks, Body: props{"command": "save"}, Into: &task, Safety: rest.Idempotent}); err != nil {
		return err
	}
	url := tasks + "/" + rest.Escape(task.ID.String())
	follow := func(ctx context.Context) (bool, error) {
		if err := d.do(ctx, rest.Request{Path: url, Into: &task}); err != nil {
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
		return false, d.do(ctx, rest.Request{Method: http.MethodPut, Path: url, Body: props{"_taskState": stateValidating}})
	}
	return d.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		err = d.rest.Await(ctx, rest.Wait{For: "the save"}, follow)
		return errors.Is(err, reconcile.ErrOutcomeUnknown) && !errors.Is(err, rest.ErrWaitTimeout), err
	})
}
