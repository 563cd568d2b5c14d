package resource

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// The routing daemons keep nested documents. A PUT merges one in, and an unset takes out
// the settings that it gives as true and the entries that it gives by key alone.

func (r *Resource) routingResource() string { return "routerDynamicRouting/" + r.Routing }

func (r *Resource) listRouting(ctx context.Context, request reconcile.ListRequest) ([]Found, error) {
	reader := Reader{api: r.API, reading: cmp.Or(request.Reading, new(reconcile.Reading))}
	if r.field("addressfamily") == nil {
		rows, err := r.API.Get(ctx, r.routingResource(), "", "")
		return r.assembleAll(ctx, reader, rows, err)
	}
	// The routing table is read by family, and also holds what the daemons have learned.
	var static []api.Row
	for _, family := range []string{"ipv4", "ipv6"} {
		rows, err := r.API.Get(ctx, r.routingResource(), "", api.Row{"addressFamily": family}.Args())
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
			return r.assembleAll(ctx, reader, nil, err)
		}
		static = append(static, slices.DeleteFunc(rows, func(route api.Row) bool { return !strings.EqualFold(cmp.Or(route.Text("type"), "S")[:1], "S") })...)
	}
	for _, route := range static {
		if route.Text("nextHop") != "" {
			delete(route, "interface") // the one that the next hop is reached through
		}
	}
	return r.assembleAll(ctx, reader, static, nil)
}

// edits turn one document into another, in this order.
type edits struct{ makeWay, set, unset api.Row }

func (r *Resource) updatingRouting(request reconcile.UpdateRequest[reconcile.Object]) *api.Batch {
	desired := reflect.ValueOf(request.Desired)
	b, e := new(api.Batch), r.fields.edits(reflect.ValueOf(request.Current), desired, request.Differences)
	resource, identity := r.routingResource(), r.fields.identity(desired)
	Update{Unset: e.makeWay}.schedule(b, api.StageSettle, "", resource, identity)
	Update{Set: e.set}.schedule(b, api.StageBind, "", resource, identity)
	Update{Unset: e.unset}.schedule(b, api.StageUnbind, "", resource, identity)
	return b
}

func (fs fields) edits(from, to reflect.Value, is asked) edits {
	scalars := slices.DeleteFunc(slices.Clone(fs), (*codec.Field).IsList).update(from, to, is)
	e := edits{api.Row{}, scalars.Set, scalars.Unset}
	for _, f := range fs {
		if f.IsList() {
			e.addList(f, f.Of(from), f.Of(to), is)
		}
	}
	return e
}

func (e edits) addList(f *codec.Field, from, to reflect.Value, is asked) {
	entry := fields(f.Children)
	add := func(body api.Row, value any) { list, _ := body[f.Wire].([]any); body[f.Wire] = append(list, value) }
	whole := func(v reflect.Value) any { return f.Encode(v) }
	key, name := func(v reflect.Value) string { return v.String() }, whole
	if entry != nil {
		key = func(v reflect.Value) string { return entry.identity(v).Args() }
		name = func(v reflect.Value) any { return entry.identity(v).With(entry.repeated(v)) }
	}
	old, inOrder := map[string]reflect.Value{}, 0
	for _, v := range from.Seq2() {
		if old[key(v)] = v; inOrder < to.Len() && key(v) == key(to.Index(inOrder)) {
			inOrder++
		}
	}
	for i := range to.Len() {
		v := to.Index(i)
		before, present := old[key(v)]
		switch delete(old, key(v)); {
		case !present:
			add(e.set, whole(v))
		case f.Ordered && i >= inOrder: // an entry always joins at the end
			add(e.makeWay, name(v))
			add(e.set, whole(v))
		case entry != nil:
			inner := entry.edits(before, v, is.within(f, v))
			if len(inner.set) > 0 {
				add(e.set, entry.identity(v).With(entry.repeated(v)).With(inner.set))
			}
			if len(inner.unset) > 0 {
				add(e.unset, entry.identity(v).With(inner.unset))
			}
		}
	}
	for _, v := range from.Seq2() {
		if old[key(v)].IsValid() {
			add(e.unset, name(v))
		}
	}
}
