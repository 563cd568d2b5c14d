package gcetest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// operation is a write that was accepted.
type operation struct {
	self, target ref
	method       string
	request      string
	requestID    string
	fields       doc
	// left is the number of polls until it is DONE.
	left   int
	polled bool
	locks  []ref
	// finish carries the write out. It is nil once the operation is DONE.
	finish  func() *refusal
	refusal *refusal
}

// write accepts or refuses a request to change something.
func (c *call) write(name string, m method) doc {
	if c.admin {
		c.finishAll()
	}
	op := &operation{method: name, request: c.request.Method + c.request.Path + c.request.Body, left: c.polls}
	if name != "setLabels" || c.target.scope != global {
		op.requestID = c.query.Get("requestId")
	}
	if first := c.repeated(op); first != nil {
		return first.render()
	}
	if c.operationLimit > 0 && len(c.running) >= c.operationLimit {
		c.fail(rateLimited("CONCURRENT_OPERATIONS_QUOTA_EXCEEDED"))
		c.tick()
	}
	if c.refusal != nil || name != "insert" && !c.lookUp() {
		return nil
	}
	if name == "insert" {
		c.target.name = text(c.input, "name")
	}
	op.target, op.locks = c.target, c.locks()
	for _, r := range op.locks {
		if c.busy[r] != nil && (name != "insert" || r != c.target) {
			c.fail(notReady(r))
		}
	}
	commit := m.plan(c)
	if r := c.refusal; r != nil && !r.late && (!c.behavior.LateErrors || !r.mayBeLate()) {
		if r.reason == "resourceNotReady" {
			c.tick()
		}
		return nil
	}
	c.schedule(op, m, commit)
	c.start(op)
	if c.admin || op.left < 0 || name == "setLabels" && c.target.collection != "instances" {
		c.end(op)
	}
	c.refusal = nil
	if c.admin {
		c.refusal = op.refusal
	}
	return op.render()
}

// repeated returns the operation that the requestId stands for, if any.
func (c *call) repeated(op *operation) *operation {
	if op.requestID == "" {
		return nil
	}
	if id, err := uuid.Parse(op.requestID); err != nil || id == uuid.Nil {
		c.fail(badRequest("invalid", "Invalid value for field 'requestId': '%s'. Must be a UUID other than zero.", op.requestID))
	}
	first := c.requests[op.requestID]
	switch {
	case first == nil, first.finish == nil && c.behavior.ForgetRequestIDs, first.refusal != nil && c.behavior.RepeatFailedRequests:
		return nil
	case first.request != op.request && c.behavior.RefuseChangedRequests:
		c.fail(badRequest("invalid", "Invalid value for field 'requestId': '%s'. It belongs to another request.", op.requestID))
	}
	return first
}

// locks lists what a write keeps busy: its target, and a subnetwork's network.
func (c *call) locks() []ref {
	if c.target.collection != "subnetworks" {
		return []ref{c.target}
	}
	if c.object != nil {
		return []ref{c.target, c.refAt(c.object.body, "network")}
	}
	return []ref{c.target, c.refAt(c.input, "network")}
}

// schedule decides what happens now and what when the operation ends.
func (c *call) schedule(op *operation, m method, commit func()) {
	if refused := c.refusal; refused != nil {
		op.locks, op.finish = nil, func() *refusal { return refused }
		return
	}
	injected := c.takeFailure()
	if op.method == "insert" {
		commit()
		op.finish = func() *refusal {
			if injected != nil {
				c.undoInsert()
			}
			return injected
		}
		return
	}
	op.finish = func() *refusal {
		if injected != nil {
			return injected
		}
		// Other writes may have ended since this one was accepted.
		c.finishing, c.assigned = true, nil
		if c.get(c.target) != c.object {
			return notFound(c.target.path())
		}
		if commit := m.plan(c); c.refusal == nil {
			commit()
		}
		return c.refusal
	}
}

func (c *call) takeFailure() *refusal {
	i := slices.IndexFunc(c.failures, func(f Failure) bool { return f.Match == nil || f.Match(c.request) })
	if i < 0 || c.admin {
		return nil
	}
	f := c.failures[i]
	c.failures = slices.Delete(c.failures, i, i+1)
	return &refusal{status: cmp.Or(f.Status, http.StatusBadRequest), code: f.Code, message: f.Message}
}

func (c *call) start(op *operation) {
	id := c.newID("operations")
	op.self = c.target.sibling("operations", fmt.Sprintf("operation-%d-%013x-%08x-%08x", c.now().UnixMilli(), c.serial, c.serial, c.serial))
	op.fields = doc{
		"kind": "compute#operation", "id": id, "name": op.self.name, "selfLink": op.self.link(), "user": "user@example.com",
		"operationType": operationType(op), "targetLink": op.target.link(), "insertTime": timestamp(c.now()), "startTime": timestamp(c.now()),
	}
	op.self.locate(op.fields)
	if c.object != nil {
		op.fields["targetId"] = c.object.id
	}
	if op.requestID != "" {
		op.fields["clientOperationId"], c.requests[op.requestID] = op.requestID, op
	}
	for _, r := range op.locks {
		c.busy[r] = op
	}
	c.operations[op.self] = op
	c.running = append(c.running, op)
}

func operationType(op *operation) string {
	irregular := map[string]string{
		"networks.patch": "updateNetwork", "subnetworks.patch": "compute.subnetworks.patch", "forwardingRules.setTarget": "SetTarget",
	}
	return cmp.Or(irregular[op.target.collection+"."+op.method], op.method)
}

func (g *cloud) end(op *operation) {
	for _, r := range op.locks {
		delete(g.busy, r)
	}
	op.refusal, op.finish = op.finish(), nil
	op.fields["endTime"] = timestamp(g.now())
	g.running = slices.DeleteFunc(g.running, func(other *operation) bool { return other == op })
}

func (g *cloud) advance(op *operation) {
	if op.left--; op.finish != nil && op.left <= 0 {
		g.end(op)
	}
}

// tick lets the time of one poll pass for every running operation.
func (g *cloud) tick() {
	for _, op := range slices.Clone(g.running) {
		g.advance(op)
	}
}

func (g *cloud) finishAll() {
	for len(g.running) > 0 {
		g.end(g.running[0])
	}
}

func (c *call) poll(action string) doc {
	if verb := c.request.Method; (verb != http.MethodGet || action != "") && (verb != http.MethodPost || action != "wait") {
		return c.noSuchMethod()
	}
	op := c.operations[c.target]
	if op == nil {
		c.fail(notFound(c.target.path()))
		return nil
	}
	if !c.admin {
		op.polled = true
		c.advance(op)
	}
	return op.render()
}

func (op *operation) render() doc {
	reply := clone(op.fields)
	switch {
	case op.finish == nil:
		reply["status"], reply["progress"] = "DONE", 100
	case !op.polled && op.left > 1:
		reply["status"], reply["progress"] = "PENDING", 0
	default:
		reply["status"], reply["progress"] = "RUNNING", 0
	}
	if r := op.refusal; r != nil {
		reply["error"] = doc{"errors": []any{doc{"code": r.operationCode(), "message": r.message}}}
		reply["httpErrorStatusCode"], reply["httpErrorMessage"] = r.status, strings.ToUpper(http.StatusText(r.status))
	}
	return reply
}
