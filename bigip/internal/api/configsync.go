package api

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// oldFailurePolls is how often a failure from before the sync must show again to count as its own.
const oldFailurePolls = 10

// ConfigSync pushes the configuration to a device group, and waits until it has arrived.
func (d *Device) ConfigSync(ctx context.Context, group string) error {
	if group == "" {
		return reconcile.Invalid("DeviceGroup", "is required for a config-sync")
	}
	if err := d.syncTo(ctx, group); err != nil {
		return fmt.Errorf("syncing to device group %s: %w", group, err)
	}
	return nil
}

// syncTo goes by the commits that the group's devices hold. The sync status sums up
// all groups and lags behind, so it serves only to tell of a failure.
func (d *Device) syncTo(ctx context.Context, group string) error {
	if err := d.CheckActive(ctx); err != nil {
		return err
	}
	old, err := d.groupStatus(ctx, group)
	if err != nil {
		return err
	}
	run := Post("cm", Props{"command": "run", "utilCmdArgs": "config-sync to-group " + group})
	run.Safety = rest.Idempotent
	if err := d.Do(ctx, run); err != nil {
		return err
	}
	polls := 0
	return d.REST.Poll(ctx, rest.Wait{For: "the group to be in sync", Timeout: 3 * time.Minute}, func(ctx context.Context) (bool, error) {
		if same, err := d.holdSameCommit(ctx, group); same || err != nil {
			return same, err
		}
		status, err := d.groupStatus(ctx, group)
		if polls++; status != old || polls >= oldFailurePolls {
			old = ""
		}
		if strings.Contains(status, "Disconnected") || strings.Contains(status, "Sync Failure") && old == "" {
			return true, fmt.Errorf("the sync status is %q", status)
		}
		return false, err
	})
}

func (d *Device) holdSameCommit(ctx context.Context, group string) (bool, error) {
	var reply statistics
	path := ObjectURL("cm/device-group", Qualify(group, CommonFolder)) + "/stats"
	if err := d.Do(ctx, rest.Request{Path: path, Into: &reply}); err != nil {
		return false, err
	}
	commits := map[string]bool{}
	for _, member := range reply.Entries {
		commits[member.value("commitIdOriginator")+member.value("commitIdTime")] = true
	}
	if len(commits) == 0 || commits[""] {
		return false, fmt.Errorf("GET %s: the reply does not say which commit each device holds", path)
	}
	return len(commits) == 1, nil
}

// groupStatus gives the line of the sync status that is about group. Where no line
// is about any group, it gives the status itself.
func (d *Device) groupStatus(ctx context.Context, group string) (string, error) {
	var reply statistics
	err := d.Do(ctx, rest.Request{Path: Root + "cm/sync-status", Into: &reply})
	status := reply.value("status")
	for _, line := range reply.values("details") {
		if strings.HasPrefix(line, BaseName(group)+" (") {
			return line, err
		}
		if strings.Contains(line, "): ") {
			status = ""
		}
	}
	return status, err
}
