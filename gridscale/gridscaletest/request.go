package gridscaletest

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"sort"
)

const (
	statusActive       = "active"
	statusProvisioning = "in-provisioning"
	statusFinalizing   = "finalizing"
	statusLeaving      = "to-be-deleted"
	statusDeleted      = "deleted"
	statusFailed       = "failed"
)

// job is a write that passed its checks. Each function may be nil.
type job struct {
	// locks refuse other writes until the job ends.
	locks []*object
	// body is the reply; the request's id is added to it.
	body doc
	// status is 202 for a POST and 204 otherwise, when zero.
	status int
	// begin runs on acceptance; commit or undo runs at the end.
	begin, commit, undo func()
}

// outcome is what a poll reports.
type outcome struct {
	Status  string `json:"status"`
	Message string `json:"message"`
	Created string `json:"create_time"`
}

// event is something that happens before the request with the tick due is served.
type event struct {
	due int
	run func()
}

// after runs f once that many more requests have been served.
func (c *cloud) after(requests int, f func()) {
	if requests <= 0 {
		f()
		return
	}
	due := c.tick + requests + 1
	i := sort.Search(len(c.events), func(i int) bool { return c.events[i].due > due })
	c.events = slices.Insert(c.events, i, event{due, f})
}

func (c *cloud) advanceTick() {
	c.tick++
	for len(c.events) > 0 && c.events[0].due <= c.tick {
		c.runNextEvent()
	}
}

// settle ends all pending work.
func (c *cloud) settle() {
	for len(c.events) > 0 {
		c.runNextEvent()
	}
}

func (c *cloud) runNextEvent() {
	next := c.events[0]
	c.events = c.events[1:]
	next.run()
}

// submit starts a job, or turns its refusal into a failing request where the
// behaviour asks for that.
func (c *call) submit(j job, err error) (reply, error) {
	var failure string
	var fails bool
	if state, ok := errors.AsType[stateError](err); ok && c.behavior.Refusal == RefuseLater && !c.admin {
		j, failure, fails = job{body: j.body}, string(state), true
	} else if err != nil {
		return reply{}, err
	} else if !c.admin {
		failure, fails = take(&c.failures, c.request)
	}

	id := c.newID()
	result := &outcome{Status: "pending", Created: timestamp(c.now())}
	c.requests[id] = result
	for _, o := range j.locks {
		o.locks++
	}
	run(j.begin)
	c.after(c.pending, func() {
		for _, o := range j.locks {
			o.locks--
		}
		if fails {
			result.Status, result.Message = statusFailed, failure
			run(j.undo)
			return
		}
		result.Status, result.Message = "done", "Success."
		run(j.commit)
	})

	if j.body != nil {
		j.body["request_uuid"] = id
	}
	if c.request.Method == http.MethodPost {
		j.status = http.StatusAccepted
	}
	return reply{status: cmp.Or(j.status, http.StatusNoContent), body: j.body, requestID: id}, nil
}

func run(f func()) {
	if f != nil {
		f()
	}
}

func (c *call) poll(id string) (reply, error) {
	result := c.requests[id]
	if result == nil {
		return reply{}, refuse(http.StatusNotFound, "request %s was not found", id)
	}
	status := map[string]int{"pending": c.behavior.PendingPollStatus, statusFailed: c.behavior.FailedPollStatus}[result.Status]
	return reply{status: cmp.Or(status, http.StatusOK), body: doc{id: result}}, nil
}

func (o *object) currentStatus() string {
	if o.locks > 0 {
		return cmp.Or(o.status, statusProvisioning)
	}
	return cmp.Or(o.status, statusActive)
}

// requireIdle answers 424 if work is in flight on one of objects, which may be nil.
func requireIdle(objects ...*object) error {
	for _, o := range objects {
		if o == nil {
			continue
		}
		if status := o.currentStatus(); o.locks > 0 || (status != statusActive && status != statusFailed) {
			return refuse(http.StatusFailedDependency, "%s %s is locked: its status is %s", o.kind.name, o.id, status)
		}
	}
	return nil
}
