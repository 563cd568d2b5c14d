package resource

import (
	"context"
	"reflect"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

const (
	commentField = "comment"
	// maxCommentLength is assumed: the vendor's reference gives no limit.
	maxCommentLength = 255
)

func together[R any](client *api.Client, compose func(R) *api.Batch) func(context.Context, []R) []error {
	return func(ctx context.Context, requests []R) []error {
		batches := make([]*api.Batch, len(requests))
		for i, request := range requests {
			batches[i] = compose(request)
		}
		return client.Run(ctx, batches...)
	}
}

func alone[R any](many func(context.Context, []R) []error) func(context.Context, R) error {
	return func(ctx context.Context, request R) error { return many(ctx, []R{request})[0] }
}

func (r *Resource) markedComment(object reconcile.Object, mark reconcile.Mark) string {
	return reconcile.EmbedMark(r.fields.creation(reflect.ValueOf(object)).Text(commentField), mark)
}

func (r *Resource) markFits(object reconcile.Object, mark reconcile.Mark) bool {
	return len(r.markedComment(object, mark)) <= maxCommentLength
}

func (r *Resource) creating(request reconcile.CreateRequest[reconcile.Object]) *api.Batch {
	v := reflect.ValueOf(request.Object)
	b, body := new(api.Batch), r.fields.creation(v)
	if comment := reconcile.EmbedMark(body.Text(commentField), request.Mark); comment != "" {
		body[commentField] = comment
	}
	if r.AmendCreate != nil {
		r.AmendCreate(b, request.Object, body)
	}
	b.Call(api.StageObject, "", api.Add(r.kind, body))
	for _, p := range r.parts {
		p.write(b, body.Text(r.key), reflect.Zero(r.goType), v)
	}
	return b
}

func (r *Resource) updating(request reconcile.UpdateRequest[reconcile.Object]) *api.Batch {
	current, desired := reflect.ValueOf(request.Current), reflect.ValueOf(request.Desired)
	b, update := new(api.Batch), r.fields.update(current, desired, request.Changed)
	if request.MarkChanged || request.Changed(commentField) {
		if comment := r.markedComment(request.Desired, request.Mark); comment == "" {
			update.Unset[commentField] = true
		} else {
			update.Set[commentField] = comment
			delete(update.Unset, commentField)
		}
	}
	if r.AmendUpdate != nil {
		r.AmendUpdate(b, request, &update)
	}
	identity := r.fields.identity(current)
	update.schedule(b, api.StageObject, "", r.kind, identity)
	update.scheduleSwitch(b, "", r.kind, identity)
	for _, p := range r.parts {
		p.write(b, identity.Text(r.key), current, desired)
	}
	return b
}

func (r *Resource) delete(ctx context.Context, request reconcile.DeleteRequest[reconcile.Object]) error {
	v := reflect.ValueOf(request.Current)
	args := r.fields.identity(v)
	name := args.Text(r.key)
	delete(args, r.key)
	for _, p := range r.parts {
		if policies, ok := p.(policyList); ok {
			if err := policies.dropStandIn(ctx, name, v); err != nil {
				return err
			}
		}
	}
	return r.API.Send(ctx, api.Remove(r.kind, name, args))
}
