package bigiptest

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	taskRoot       = "/mgmt/tm/task/sys/config"
	restartingPage = "<!DOCTYPE html>\n<html><head><title>Configuration Utility</title></head><body><p>Configuration Utility restarting...</p></body></html>\n"
)

// outage is how one request finds the management plane.
type outage int

const (
	running outage = iota
	restDown
	restUnregistered
	configDown
	configLoading
)

func (d *device) restart(requests int, phases ...outage) {
	defer d.lock()()
	clear(d.transactions)
	d.outages = nil
	for _, phase := range phases {
		for range requests {
			d.outages = append(d.outages, phase)
		}
	}
}

func (d *device) takeOutage() outage {
	if d.byHand || len(d.outages) == 0 {
		return running
	}
	next := d.outages[0]
	d.outages = d.outages[1:]
	return next
}

func (d *device) answerWithoutConfig(r request, phase outage) (any, error) {
	if r.path == "/mgmt/tm/sys/ready" {
		return readiness("no"), nil
	}
	if t, err := d.locate(r); err == nil && phase == configLoading {
		if t.path != "" {
			return nil, notFound(t.kind.label, t.path)
		}
		if r.method == http.MethodGet {
			return d.collection(t.kind.url, t.kind.url, nil, nil)
		}
	}
	return nil, &refusal{http.StatusInternalServerError, apiLostMCPD, "The connection to mcpd has been lost, try again."}
}

func stats(url string, values map[string]string) props {
	entries := props{}
	for name, value := range values {
		entries[name] = props{"description": value}
	}
	return props{
		"kind": kindName(url, "stats"), "selfLink": link(url),
		"entries": props{"https://localhost" + tmRoot + url + "/0": props{"nestedStats": props{"entries": entries}}},
	}
}

func readiness(configReady string) props {
	return stats("sys/ready", map[string]string{"configReady": configReady, "licenseReady": "yes", "provisionReady": "yes"})
}

func (d *device) failoverStatus() props {
	status := map[string]string{"color": "green", "status": "ACTIVE", "summary": "1/1 active"}
	if d.standby {
		status = map[string]string{"color": "gray", "status": "STANDBY", "summary": "1/1 standby"}
	}
	return stats("cm/failover-status", status)
}

func (d *device) syncStatus() props {
	color, mode, status := "green", "high-availability", "In Sync"
	switch {
	case d.DeviceGroup == "":
		mode, status = "standalone", "Standalone"
	case d.syncFailed:
		color, status = "red", "Sync Failure"
	case d.unsynced && d.peerChanged:
		color, status = "red", "Changes Pending"
	case d.unsynced, d.peerChanged, d.syncPolls > 0:
		color, status = "blue", "Changes Pending"
	}
	d.syncPolls = max(0, d.syncPolls-1)
	reply := stats("cm/sync-status", map[string]string{"color": color, "mode": mode, "status": status, "summary": " "})
	if d.DeviceGroup != "" {
		const details = "cm/syncStatus/0/details"
		line := stats(details, map[string]string{"details": d.DeviceGroup + " (" + status + "): " + status})
		onlyEntries(reply)["https://localhost"+tmRoot+details] = props{"nestedStats": props{"entries": line["entries"]}}
	}
	return reply
}

func onlyEntries(stats props) props {
	for name := range get[props](stats, "entries") {
		return get[props](get[props](get[props](get[props](stats, "entries"), name), "nestedStats"), "entries")
	}
	return nil
}

// groupStats says which commit each device of the group holds.
func (d *device) groupStats() props {
	const self, peer = "/Common/bigip1.example.com", "/Common/bigip2.example.com"
	url, entries := objectURL(deviceGroups, "/Common/"+d.DeviceGroup), props{}
	for _, unit := range []string{self, peer} {
		originator, generation := self, d.generation
		if unit == peer && d.peerChanged {
			originator = peer
		} else if unit == peer && (d.unsynced || d.syncPolls > 0) {
			generation = 0
		}
		maps.Copy(entries, get[props](stats(objectURL(url, unit), map[string]string{
			"device": unit, "devicegroup": "/Common/" + d.DeviceGroup, "commitIdOriginator": originator,
			"commitIdTime": time.Unix(int64(generation), 0).UTC().Format(time.RFC3339),
		}), "entries"))
	}
	d.syncPolls = max(0, d.syncPolls-1)
	return props{"kind": kindName(deviceGroups, "collectionstats"), "selfLink": link(url + "/stats"), "entries": entries}
}

func (d *device) configSync(body props) (any, error) {
	args := strings.Fields(body.text("utilCmdArgs"))
	at := slices.Index(args, "to-group")
	if body.text("command") != "run" || at < 1 || at == len(args)-1 || args[0] != "config-sync" {
		return nil, malformed("Syntax Error: expected config-sync to-group and a device group")
	}
	if group := args[at+1]; path.Base(group) != d.DeviceGroup {
		return nil, notFound("device group", group)
	}
	if d.peerChanged && !slices.Contains(args, "force-full-load-push") {
		return nil, misconfigured("the device group %s has changes from another device", d.DeviceGroup)
	}
	if d.unsynced && !d.byHand {
		d.syncPolls = 1
	}
	if d.syncFailed = d.failSyncs; !d.syncFailed {
		d.unsynced, d.peerChanged = false, false
	}
	return props{"kind": "tm:cm:runstate", "command": "run", "utilCmdArgs": body["utilCmdArgs"]}, nil
}

func (d *device) save(body props) (any, error) {
	if body.text("command") != "save" {
		return nil, invalidValue("command", body["command"])
	}
	d.unsaved = false
	return props{"kind": "tm:sys:config:savestate", "command": "save"}, nil
}

// task is a save that runs in the background.
type task struct {
	ID    int    `json:"_taskId"`
	State string `json:"_taskState"`
	body  props
}

func (d *device) serveTask(name string, r request) (any, error) {
	if name == "" && r.method == http.MethodPost {
		t := &task{d.serial, stateStarted, r.body}
		d.tasks[strconv.Itoa(t.ID)] = t
		return t, nil
	}
	name = strings.TrimSuffix(name, "/result")
	t := d.tasks[name]
	switch {
	case t == nil:
		return nil, &refusal{http.StatusNotFound, apiMalformed, "Task not found - ID: " + name}
	case r.method == http.MethodDelete:
		delete(d.tasks, name)
	case r.method == http.MethodPut && r.body.text("_taskState") == stateValidating:
		t.State = stateValidating
	case r.method != http.MethodGet:
		return nil, notAllowed(r.method)
	case t.State == stateValidating:
		reply := *t
		t.State = stateCompleted
		if _, err := d.save(t.body); err != nil {
			t.State = stateFailed
		}
		return reply, nil
	}
	return t, nil
}
