package bigip

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

func (d *device) beforeWrites(ctx context.Context) error {
	if err := d.checkActive(ctx); err != nil {
		return err
	}
	return d.sweepUploads(ctx)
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
		r.Wrote, errs = true, append(errs, d.beforeWrites(ctx))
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
		err = d.rest.Repeat(ctx, func(ctx context.Context) (bool, error) {
			err := d.saveInBackground(ctx)
			return errors.Is(err, reconcile.ErrOutcomeUnknown), err
		})
	}
	if err != nil {
		return fmt.Errorf("saving the configuration: %w", err)
	}
	return nil
}

func (d *device) saveInBackground(ctx context.Context) error {
	const tasks = tmRoot + "task/sys/config"
	var task struct {
		ID    json.Number `json:"_taskId"`
		State string      `json:"_taskState"`
	}
	if err := d.do(ctx, rest.Request{Method: http.MethodPost, Path: tasks, Body: props{"command": "save"}, Into: &task}); err != nil {
		return err
	}
	url := tasks + "/" + rest.Escape(task.ID.String())
	if err := d.do(ctx, rest.Request{Method: http.MethodPut, Path: url, Body: props{"_taskState": stateValidating}}); err != nil {
		return err
	}
	return d.rest.Await(ctx, rest.Wait{For: "the save"}, func(ctx context.Context) (bool, error) {
		if err := d.do(ctx, rest.Request{Path: url, Into: &task}); err != nil {
			return false, err
		}
		if task.State == stateFailed {
			return true, &reconcile.DeviceError{Operation: "GET " + url, Message: "the task failed"}
		}
		return task.State == stateCompleted, nil
	})
}

func (d *device) configSync(ctx context.Context) error {
	group := d.config.DeviceGroup
	if group == "" {
		return reconcile.Invalid("DeviceGroup", "is required for a config-sync")
	}
	run := post("cm", props{"command": "run", "utilCmdArgs": "config-sync to-group " + group})
	run.Safety = rest.Idempotent
	err := d.checkActive(ctx)
	if err == nil {
		err = d.do(ctx, run)
	}
	if err == nil {
		err = d.rest.Poll(ctx, rest.Wait{For: "the group to be in sync", Timeout: 3 * time.Minute}, d.inSync)
	}
	if err != nil {
		return fmt.Errorf("syncing to device group %s: %w", group, err)
	}
	return nil
}

func (d *device) inSync(ctx context.Context) (bool, error) {
	status, err := d.status(ctx, "cm/sync-status")
	if status == "Disconnected" || status == "Sync Failure" {
		return true, fmt.Errorf("the sync status is %q", status)
	}
	return status == "In Sync" || status == "Standalone", err
}
