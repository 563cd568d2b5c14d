package resource

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// Change is one create or update of one object. A create has only Desired and Mark.
type Change struct {
	*api.Handle
	reconcile.UpdateRequest[reconcile.Object]
	kind *kind
}

func (k *kind) handle(object reconcile.Object, native any) *api.Handle {
	reply, _ := native.(api.Doc)
	return &api.Handle{Client: k.Client, Link: LinkTo(object), Reply: reply}
}

func (k *kind) create(ctx context.Context, request reconcile.CreateRequest[reconcile.Object]) error {
	if _, err := k.ProjectID(ctx, ""); err != nil {
		return err
	}
	c := &Change{Handle: k.handle(request.Object, nil), kind: k}
	c.Desired, c.Mark = request.Object, request.Mark
	body := c.Wanted()
	if k.MarkIn.put(body, request.Mark); k.Insert != nil {
		return k.Insert(ctx, c, request.Object, body)
	}
	return c.Create(ctx, body)
}

func (k *kind) update(ctx context.Context, request reconcile.UpdateRequest[reconcile.Object]) error {
	c := &Change{k.handle(request.Current, request.Native), request, k}
	if k.Update != nil {
		return k.Update(ctx, c, c.Current, c.Desired)
	}
	return c.Apply(ctx, c.Edits())
}

func (k *kind) remove(ctx context.Context, request reconcile.DeleteRequest[reconcile.Object]) error {
	return k.handle(request.Current, nil).Delete(ctx)
}

// Create inserts body, and then sets what an insert does not take.
func (c *Change) Create(ctx context.Context, body api.Doc) error {
	s := vendorkit.Steps{func() error { return c.Insert(ctx, body) }}
	if labels := codec.ObjectAt(body, "labels"); len(labels) > 0 && c.kind.labels != nil && c.kind.MarkIn != InLabels {
		s.Add(func() error { return c.ensureLabels(ctx, labels) })
	}
	for _, f := range c.kind.fields {
		if f.Has("late") {
			s.AddIf(body[f.Wire] != nil, c.Set(ctx, f.Name))
			delete(body, f.Wire)
		}
	}
	return s.Run()
}

// Apply sets the labels, sends edits as a patch, and calls the fields' setters.
func (c *Change) Apply(ctx context.Context, edits api.Doc) error {
	return c.Around(ctx, func() error { return c.Patch(ctx, edits) })
}

// Around is [Change.Apply] with a step of the kind's own in place of the patch.
func (c *Change) Around(ctx context.Context, patch func() error) error {
	var s vendorkit.Steps
	s.AddIf(c.LabelsChanged(), func() error { return c.SetLabels(ctx) })
	s.Add(patch)
	for _, f := range c.kind.fields {
		s.AddIf(f.Word("setter") != "" && c.Changed(f.Name), c.Set(ctx, f.Name))
	}
	return s.Run()
}

// Encode gives the wire form of an object of the kind, without what is left to Google.
func (c *Change) Encode(object reconcile.Object) api.Doc {
	return withURLs(c.kind.fields.Encode(reflect.ValueOf(object)), c.Project()).(api.Doc)
}

// Wanted is the wire form of the object as it should be.
func (c *Change) Wanted() api.Doc { return c.Encode(c.Desired) }

// Whole is a block as it should be, with what the reply has that is not modelled.
func (c *Change) Whole(name string) api.Doc {
	return carry(c.kind.fields.Named(name).Children, codec.ObjectAt(c.Reply, name), codec.ObjectAt(c.Wanted(), name))
}

// Edits is the patch for all that has no setter, the mark included.
func (c *Change) Edits() api.Doc {
	to := c.Wanted()
	edits := patch(c.kind.fields, c.Encode(c.Current), to, c.Reply)
	// The engine takes an absent value for zero, and an input never reads back.
	maps.DeleteFunc(edits, func(name string, _ any) bool { return !c.Changed(name) || name == "labels" && c.kind.labels != nil })
	if home := c.kind.MarkIn; home.describes() && (c.Changed("description") || c.MarkChanged && home == InDescription) {
		edits["description"] = reconcile.EmbedMark(codec.TextAt(to, "description"), c.Mark)
	}
	return edits
}

// Set is the step that hands one field to the setter in its tag.
func (c *Change) Set(ctx context.Context, name string) func() error {
	return func() error {
		f := c.kind.fields.Named(name)
		method, key, _ := strings.Cut(f.Word("setter"), ":")
		body := api.Doc{}
		if value := c.Wanted()[f.Wire]; value != nil {
			body[cmp.Or(key, f.Wire)] = value
		}
		return c.Call(ctx, method, body)
	}
}
