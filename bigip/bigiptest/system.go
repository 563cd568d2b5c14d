package bigiptest

import (
	"net/http"
	"strconv"
	"strings"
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
