package netscaler

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// bulkSize keeps one request well within the usual timeout.
const bulkSize = 200

// stage orders the writes to one object, so that whatever adds capacity comes
// before whatever takes it away.
type stage int

const (
	stageUpload stage = iota
	stageObject
	stageSettle
	stageBind
	stageTune
	stageEnable
	stageExchange
	stageDisable
	stageUnbind
	stageCount
)

// script is all that one create or update sends. The tasks of a stage are
// independent, and a failure cancels the later stages.
type script struct {
	stages [stageCount][]task
	errs   []error
	// halted is set by a failure that makes the rest of the stage pointless too.
	halted bool
	// reached is the last stage that was started. It and errs are final once
	// ended is set.
	reached stage
	ended   atomic.Bool
}

// refusedBy reports whether the script surely failed at or before a stage.
func (s *script) refusedBy(at stage) bool {
	return s.errs != nil && s.reached <= at && !errors.Is(errors.Join(s.errs...), reconcile.ErrOutcomeUnknown)
}

// task is one call, or a procedure whose calls depend on the replies.
type task struct {
	script *script
	// subject names the element that the task is about, if not the object.
	subject   string
	call      call
	procedure func(context.Context) error
}

func (s *script) call(at stage, subject string, c call) {
	s.stages[at] = append(s.stages[at], task{script: s, subject: subject, call: c})
}

func (s *script) procedure(at stage, subject string, do func(context.Context) error) {
	s.stages[at] = append(s.stages[at], task{script: s, subject: subject, procedure: do})
}

func (t task) finish(err error) {
	if err = t.call.judge(err); err == nil || t.script.halted {
		return
	}
	t.script.halted = !concernsOneItem(err)
	if t.subject != "" {
		err = fmt.Errorf("%s: %w", t.subject, err)
	}
	t.script.errs = append(t.script.errs, err)
}

func concernsOneItem(err error) bool {
	return refusalCode(err) != "" && !errors.Is(err, reconcile.ErrUnauthorized) && !errors.Is(err, reconcile.ErrStandby)
}

// run plays scripts side by side, one request at a time, and returns the error
// of each. Like calls of one stage share bulk requests.
func (n *nitro) run(ctx context.Context, scripts ...*script) []error {
	for at := range stageCount {
		var verbs []verb
		tasks := map[verb][]task{}
		for _, s := range scripts {
			if s.errs != nil {
				continue
			}
			s.reached = at
			for _, t := range s.stages[at] {
				if tasks[t.call.verb] == nil {
					verbs = append(verbs, t.call.verb)
				}
				tasks[t.call.verb] = append(tasks[t.call.verb], t)
			}
		}
		for _, v := range verbs {
			for batch := range slices.Chunk(tasks[v], bulkSize) {
				n.runBatch(ctx, batch)
			}
		}
	}
	errs := make([]error, len(scripts))
	for i, s := range scripts {
		errs[i] = errors.Join(s.errs...)
		s.ended.Store(true)
	}
	return errs
}

func (n *nitro) runBatch(ctx context.Context, batch []task) {
	batch = slices.DeleteFunc(batch, func(t task) bool { return t.script.halted })
	if n.bulk && len(batch) > 1 && batch[0].bulks() {
		batch = n.sendBulk(ctx, batch)
	}
	for _, t := range batch {
		switch {
		case t.script.halted:
		case t.procedure != nil:
			t.finish(t.procedure(ctx))
		default:
			t.finish(n.send(ctx, t.call))
		}
	}
}

// bulks is false for files, which may take megabytes each.
func (t task) bulks() bool {
	return t.procedure == nil && t.call.method != http.MethodDelete && t.call.resource != fileResource
}

// sendBulk gives each task its own outcome, and returns those that have none yet.
func (n *nitro) sendBulk(ctx context.Context, batch []task) (left []task) {
	bodies := make([]row, len(batch))
	for i, t := range batch {
		bodies[i] = t.call.body
	}
	request := batch[0].call.request()
	request.Body, request.Header = row{batch[0].call.resource: bodies}, http.Header{"X-Nitro-Onerror": {"continue"}}
	reply, err := n.do(ctx, request)
	if concernsOneItem(err) {
		return batch // refused whole, without saying for which
	}
	var items []envelope
	if err == nil && reply.Status == http.StatusMultiStatus {
		if items = parseEnvelope(reply.Body).Items; len(items) > len(batch) {
			items, err = nil, fmt.Errorf("%w: a bulk reply has %d results for %d items", reconcile.ErrOutcomeUnknown, len(items), len(batch))
		}
	}
	if items == nil {
		for _, t := range batch {
			t.finish(err)
		}
		return nil
	}
	for i, item := range items {
		switch v := n.judge(reply, item); v.Outcome {
		case rest.Done:
		case rest.Busy, rest.Expired:
			left = append(left, batch[i])
		default:
			batch[i].finish(deviceError(reply, v))
		}
	}
	return append(left, batch[len(items):]...)
}
