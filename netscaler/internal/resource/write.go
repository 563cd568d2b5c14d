package resource

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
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

// marksComment reports whether the kind has a comment that a create, an update and an unset all take.
func (r *Resource) marksComment() bool {
	f := r.field(commentField)
	return f != nil && !r.Settings && f.Class == reconcile.Mutable && f.Sent() && !f.Has("later") && !f.Has("nounset") &&
		codec.OrZero(reflect.Zero(f.Type)).Kind() == reflect.String
}

func (r *Resource) markedComment(object reconcile.Object, mark reconcile.Mark) string {
	return reconcile.EmbedMark(codec.OrZero(r.field(commentField).Of(reflect.ValueOf(object))).String(), mark)
}

func (r *Resource) markFits(object reconcile.Object, mark reconcile.Mark) bool {
	return len(r.markedComment(object, mark)) <= maxCommentLength
}

func (r *Resource) creating(request reconcile.CreateRequest[reconcile.Object]) *api.Batch {
	v := reflect.ValueOf(request.Object)
	b, body := new(api.Batch), r.fields.creation(v)
	if comment := reconcile.EmbedMark(body.Text(commentField), request.Mark); comment != "" && r.marksComment() {
		body[commentField] = comment
	}
	if r.AmendCreate != nil {
		r.AmendCreate(b, request.Object, body)
	}
	r.stage(b)
	switch {
	case r.Routing != "":
		b.Call(api.StageObject, "", api.Add(r.routingResource(), body))
	case r.Settings:
		b.Procedure(api.StageObject, "", func(context.Context) error {
			return fmt.Errorf("the appliance has no such %s, and none can be created", r.kind)
		})
	case r.isBinding():
		b.Call(api.StageObject, "", api.Bind(r.kind, body))
	default:
		b.Call(api.StageObject, "", api.ActOnce(r.kind, r.CreatedBy, body))
	}
	if later := r.fields.pick(v, func(f *codec.Field) bool { return f.Has("later") }); len(later) > 0 {
		b.Call(api.StageSettle, "", api.Set(r.kind, r.fields.identity(v).With(r.fields.repeated(v)).With(later)))
	}
	for _, p := range r.parts {
		r.writeNew(b, p, body.Text(r.key), v)
	}
	return b
}

func (r *Resource) updating(request reconcile.UpdateRequest[reconcile.Object]) *api.Batch {
	current, desired := reflect.ValueOf(request.Current), reflect.ValueOf(request.Desired)
	b, update := new(api.Batch), r.fields.update(current, desired, request.Differences)
	if r.marksComment() && (request.MarkChanged || request.Changed(commentField)) {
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
	if len(request.Differences) > 0 {
		b.Procedure(api.StageUpload, "", func(ctx context.Context) error { return r.Guard(ctx, request.Current.ObjectID(), request.Differences) })
	}
	r.stage(b)
	identity := r.fields.identity(current)
	switch {
	case len(update.Set) == 0:
	case r.CreatedBy != "":
		r.importAgain(b, desired)
		return b
	case r.SwitchedBy != "":
		r.switchEach(b, update.Set)
		return b
	default:
		update.Set = r.fields.repeated(desired).With(update.Set)
	}
	update.schedule(b, api.StageObject, "", r.kind, identity)
	if state := r.field("state"); state != nil && state.Has("switch") {
		update.scheduleSwitch(b, "", state.Word("switch"), api.Row{"name": identity[r.key]})
	} else {
		update.scheduleSwitch(b, "", r.kind, identity)
	}
	for _, p := range r.parts {
		if settings, isBlock := p.(block); isBlock {
			settings.asked = request.Differences
			p = settings
		}
		p.write(b, identity.Text(r.key), current, desired)
	}
	return b
}

// importAgain overwrites what was imported, from its source as that is now.
func (r *Resource) importAgain(b *api.Batch, object reflect.Value) {
	b.Call(api.StageObject, "", api.Act(r.kind, r.CreatedBy, r.fields.creation(object).With(api.Row{"overwrite": true})))
	if r.Reloads {
		b.Call(api.StageSettle, "", api.Act(r.kind, "update", r.fields.identity(object)))
	}
}

// switchEach sets bools by naming them in the enable and disable actions.
func (r *Resource) switchEach(b *api.Batch, changed api.Row) {
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		at, action := api.StageDisable, "disable"
		if changed[name] == true {
			at, action = api.StageEnable, "enable"
		}
		b.Procedure(at, name, func(ctx context.Context) error {
			return r.API.Send(ctx, api.Act(r.kind, action, api.Row{r.SwitchedBy: []string{strings.ToUpper(name)}}))
		})
	}
}

func (r *Resource) rename(ctx context.Context, request reconcile.RenameRequest[reconcile.Object]) error {
	return r.API.Send(ctx, api.ActOnce(r.kind, "rename", api.Row{r.key: request.Actual.ObjectID().Key, "newname": request.Key}))
}

func (r *Resource) deleteMany(ctx context.Context, requests []reconcile.DeleteRequest[reconcile.Object]) []error {
	names := make([]string, len(requests))
	for i, request := range requests {
		names[i] = request.Current.ObjectID().Key
	}
	reader := Reader{api: r.API, reading: new(reconcile.Reading)}.narrowedTo(names)
	return together(r.API, func(request reconcile.DeleteRequest[reconcile.Object]) *api.Batch {
		b := new(api.Batch)
		b.Procedure(api.StageUpload, "", func(ctx context.Context) error { return r.readyToDelete(ctx, reader, request.Current) })
		b.Call(api.StageObject, "", r.removal(request))
		return b
	})(ctx, requests)
}

func (r *Resource) readyToDelete(ctx context.Context, reader Reader, object reconcile.Object) error {
	id := object.ObjectID()
	if r.Settings {
		return reconcile.Invalid("", "a %s cannot be deleted", r.kind)
	}
	if err := r.Guard(ctx, id, nil); err != nil {
		return err
	}
	if r.Cascades {
		all, err := reader.allBindings(ctx, r.kind, r.key, id.Key)
		bound, malformed := all.Bound(r.kind)
		if len(bound) > 0 {
			err = fmt.Errorf("%w by a %s", reconcile.ErrInUse, strings.Join(slices.Sorted(maps.Keys(bound)), " and a "))
		}
		if err = cmp.Or(err, malformed); err != nil {
			return err
		}
	}
	r.noteStaged()
	for _, p := range r.parts {
		if policies, ok := p.(policyList); ok {
			if err := policies.dropStandIn(ctx, id.Key, reflect.ValueOf(object)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Resource) removal(request reconcile.DeleteRequest[reconcile.Object]) api.Call {
	args := r.fields.identity(reflect.ValueOf(request.Current))
	switch {
	case r.Routing != "":
		return api.Remove(r.routingResource(), "", args)
	case r.DeletedBy != "":
		return api.ActOnce(r.kind, r.DeletedBy, args)
	}
	key, name := r.takeName(args)
	if request.Native != nil { // a DNS record that has an id is deleted by it
		args = api.Row{"recordid": request.Native}
	}
	return api.Remove(r.kind, name, args).NamedBy(key)
}

// takeName moves the first part of a key that is given from args to the path.
func (r *Resource) takeName(args api.Row) (key, name string) {
	for _, f := range r.fields {
		if name := args.Text(f.Wire); name != "" && (f.Has("inpath") || !r.isBinding() && !f.Has("inargs")) {
			delete(args, f.Wire)
			return f.Wire, name
		}
	}
	return "", ""
}

// pathField is the field that names the parent of a binding that is an object of its own.
func (r *Resource) pathField() *codec.Field {
	for _, f := range r.fields {
		if f.Has("inpath") {
			return f
		}
	}
	return nil
}
