package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	// bulkSize keeps one request well within the usual timeout.
	bulkSize = 200
	// manyDeletes are worth a bulk request. Fewer go singly, which the appliance's log shows by name.
	manyDeletes = 10
)

// Stage orders the writes to one object, so that whatever adds capacity comes
// before whatever takes it away.
type Stage int

// The stages, in order.
const (
	StageUpload Stage = iota
	StageObject
	StageSettle
	StageBind
	StageTune
	StageEnable
	StageExchange
	StageDisable
	StageUnbind
	stageCount
)

// Batch is all that one create or update sends. The tasks of a stage are
// independent, and a failure cancels the later stages.
type Batch struct {
	stages [stageCount][]task
	errs   []error
	// halted is set by a failure that makes the rest of the stage pointless too.
	halted bool
	// reached is the last stage that was started. It and errs are final once
	// ended is set.
	reached Stage
	ended   atomic.Bool
}

// Outcome reports whether the batch has ended, and whether it then surely failed
// at or before a stage.
func (b *Batch) Outcome(at Stage) (ended, refused bool) {
	ended = b.ended.Load()
	return ended, ended && b.errs != nil && b.reached <= at && !errors.Is(errors.Join(b.errs...), reconcile.ErrOutcomeUnknown)
}

// task is one call, or a procedure whose calls depend on the replies.
type task struct {
	batch     *Batch
	subject   string
	call      Call
	procedure func(context.Context) error
}

// Call adds one call. subject names the element that it is about, if not the object.
func (b *Batch) Call(at Stage, subject string, call Call) {
	b.stages[at] = append(b.stages[at], task{batch: b, subject: subject, call: call})
}

// Procedure adds calls that depend on the replies.
func (b *Batch) Procedure(at Stage, subject string, do func(context.Context) error) {
	b.stages[at] = append(b.stages[at], task{batch: b, subject: subject, procedure: do})
}

func (t task) finish(err error) {
	if err = t.call.judge(err); err == nil || t.batch.halted {
		return
	}
	t.batch.halted = !concernsOneItem(err)
	if t.subject != "" {
		err = fmt.Errorf("%s: %w", t.subject, err)
	}
	t.batch.errs = append(t.batch.errs, err)
}

func concernsOneItem(err error) bool {
	return RefusalCode(err) != "" && !errors.Is(err, reconcile.ErrUnauthorized) && !errors.Is(err, reconcile.ErrStandby)
}

// Run plays batches side by side, one request at a time, and returns the error
// of each. Like calls of one stage share bulk requests.
func (c *Client) Run(ctx context.Context, batches ...*Batch) []error {
	for at := range stageCount {
		var verbs []verb
		byVerb := map[verb][]task{}
		for _, b := range batches {
			if b.errs != nil {
				continue
			}
			b.reached = at
			for _, t := range b.stages[at] {
				if byVerb[t.call.verb] == nil {
					verbs = append(verbs, t.call.verb)
				}
				byVerb[t.call.verb] = append(byVerb[t.call.verb], t)
			}
		}
		for _, v := range verbs {
			for tasks := range slices.Chunk(byVerb[v], bulkSize) {
				c.runTogether(ctx, tasks)
			}
		}
	}
	errs := make([]error, len(batches))
	for i, b := range batches {
		errs[i] = errors.Join(b.errs...)
		b.ended.Store(true)
	}
	return errs
}

func (c *Client) runTogether(ctx context.Context, tasks []task) {
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.batch.halted })
	if c.bulk && shareBulk(tasks) {
		tasks = c.sendBulk(ctx, tasks)
	}
	for _, t := range tasks {
		switch {
		case t.batch.halted:
		case t.procedure != nil:
			t.finish(t.procedure(ctx))
		default:
			t.finish(c.Send(ctx, t.call))
		}
	}
}

// shareBulk is false for files, which may take megabytes each, and for the routing daemons.
func shareBulk(tasks []task) bool {
	if len(tasks) < 2 || tasks[0].procedure != nil {
		return false
	}
	if tasks[0].call.method == http.MethodDelete {
		return len(tasks) >= manyDeletes && !slices.ContainsFunc(tasks, func(t task) bool { return t.call.key == "" })
	}
	return tasks[0].call.resource != FileResource && !strings.Contains(tasks[0].call.resource, "/")
}

// sendBulk gives each task its own outcome, and returns those that have none yet.
func (c *Client) sendBulk(ctx context.Context, tasks []task) (left []task) {
	bodies := make([]Row, len(tasks))
	for i, t := range tasks {
		if bodies[i] = t.call.body; t.call.key != "" {
			bodies[i] = t.call.body.With(Row{t.call.key: t.call.name})
		}
	}
	request := tasks[0].call.request()
	deletes := request.Method == http.MethodDelete
	if deletes {
		request.Method, request.Path, request.Query = http.MethodPost, pathOf("macroapi", ""), "action=remove"
	}
	request.Body, request.Header = Row{tasks[0].call.resource: bodies}, http.Header{"X-Nitro-Onerror": {"continue"}}
	reply, err := c.do(ctx, request)
	if concernsOneItem(err) || deletes && errors.Is(err, reconcile.ErrForbidden) {
		return tasks // refused whole, without saying for which
	}
	var items []envelope
	if err == nil && reply.Status == http.StatusMultiStatus {
		if items = parseEnvelope(reply.Body).Items; len(items) > len(tasks) {
			items, err = nil, fmt.Errorf("%w: a bulk reply has %d results for %d items", reconcile.ErrOutcomeUnknown, len(items), len(tasks))
		}
	}
	if items == nil {
		for _, t := range tasks {
			t.finish(err)
		}
		return nil
	}
	for i, item := range items {
		switch v := c.judge(reply, item); {
		case v.Outcome == rest.Done:
		case v.Outcome == rest.Busy, v.Outcome == rest.Expired, deletes && v.Outcome == rest.Refused: // the plain call has the last word
			left = append(left, tasks[i])
		default:
			tasks[i].finish(deviceError(reply, v))
		}
	}
	return append(left, tasks[len(items):]...)
}
