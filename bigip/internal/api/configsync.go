package api

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// oldFailurePolls is how often a failure from before the sync must show again to count as its own.
const oldFailurePolls = 10

// ConfigSync pushes the configuration to a device group, and waits until it has arrived.
func (d *Device) ConfigSync(ctx context.Context) error {
	if d.Group == "" {
		return reconcile.Invalid("DeviceGroup", "is required for a config-sync")
	}
	if err := d.sync(ctx, "to-group"); err != nil {
		return fmt.Errorf("syncing to device group %s: %w", d.Group, err)
	}
	d.unsynced.Store(nil)
	return nil
}

// sync goes by the commits that the group's devices hold. The sync status sums up
// all groups and lags behind, so it serves only to tell of a failure.
func (d *Device) sync(ctx context.Context, direction string) error {
	group := d.Group
	if err := d.CheckActive(ctx); err != nil {
		return err
	}
	old, err := d.groupStatus(ctx, group)
	if err != nil {
		return err
	}
	run := Post("cm", Props{"command": "run", "utilCmdArgs": "config-sync " + direction + " " + group})
	run.Safety, run.Independent = rest.Idempotent, direction == "from-group"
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
	path := ObjectURL(deviceGroups, Qualify(group, CommonFolder)) + "/stats"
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

// SyncWarnings names the device groups that will not catch up by themselves.
func (d *Device) SyncWarnings(ctx context.Context) (warnings []string) {
	if d.Group != "" || !d.isSynced(ctx) {
		return nil
	}
	var reply statistics
	if d.Do(ctx, rest.Request{Path: Root + "cm/sync-status", Into: &reply}) != nil || isSettled(reply.value("status")) {
		return nil
	}
	groups, _ := d.Reader(nil).List(ctx, deviceGroups, "") // without them, any group may need a sync
	for _, line := range reply.values("details") {
		match := groupLine.FindStringSubmatch(line)
		if match == nil || isSettled(match[2]) {
			continue
		}
		automatic := slices.ContainsFunc(groups, func(g Props) bool { return g.Text("name") == match[1] && g.Text("autoSync") == "enabled" })
		if !automatic || match[2] != "Changes Pending" && match[2] != "Syncing" {
			warnings = append(warnings, fmt.Sprintf(
				"device group %q is not in sync (%q), so a failover would lose these changes; sync it, or set DeviceGroup (BIGIP_DEVICE_GROUP)", match[1], match[2]))
		}
	}
	slices.Sort(warnings)
	if len(warnings) == 0 && reply.value("status") == "Disconnected" {
		return []string{"the other unit is disconnected, so it lacks these changes"}
	}
	return warnings
}

// isSynced reports whether the configuration belongs to a device group at all. A
// standalone unit has groups too, for trust and for DNS.
func (d *Device) isSynced(ctx context.Context) bool {
	var common Props
	err := d.Do(ctx, rest.Request{Path: ObjectURL("sys/folder", CommonFolder), Query: "$select=deviceGroup", Into: &common})
	return err != nil || len(common.Having("deviceGroup")) > 0
}

var groupLine = regexp.MustCompile(`^(\S+) \(([^)]+)\): `)

func isSettled(status string) bool { return status == "In Sync" || status == "Standalone" }
