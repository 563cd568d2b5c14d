package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

const bulkBindings = "bulkbindings=yes"

func (r *Resource) list(ctx context.Context, request reconcile.ListRequest) ([]Found, error) {
	if r.OnRead != nil {
		r.OnRead()
	}
	reader := Reader{api: r.API, reading: cmp.Or(request.Reading, new(reconcile.Reading)), whole: true}
	var query string
	if r.pathField() != nil {
		query = bulkBindings
	}
	all, err := reader.table(ctx, r.kind, r.key, query)
	if err == nil && r.isBinding() {
		all.rows, err = r.atEachBindPoint(ctx, all.rows)
	}
	return r.assembleAll(ctx, reader, all.rows, err)
}

// assembleAll takes the outcome of a list's request.
func (r *Resource) assembleAll(ctx context.Context, reader Reader, rows []api.Row, err error) ([]Found, error) {
	switch {
	case r.OnDemand && errors.Is(err, reconcile.ErrNotFound):
		return nil, nil
	case r.OnDemand && api.RefusalCode(err) == api.CodeNoSuchKind && !r.isDeclared.Load(): // so nothing of it uses anything
		return nil, nil
	case r.OnDemand && hasUnknownCode(err): // as for what the platform lacks, or is only for clusters
		return nil, fmt.Errorf("%w: %w", reconcile.ErrUnavailable, err)
	case err != nil:
		return nil, err
	}
	objects := make([]Found, 0, len(rows))
	for _, raw := range rows {
		if r.hides(raw.Text(r.key)) {
			continue
		}
		found, err := r.assemble(ctx, reader, raw)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found)
	}
	return objects, nil
}

// fromPrimary has each reading begin by asking whether a pair's primary is still that.
func fromPrimary[Request, Reply any](client *api.Client, read func(context.Context, Request) (Reply, error), reading func(Request) *reconcile.Reading) func(context.Context, Request) (Reply, error) {
	if read == nil {
		return nil
	}
	return func(ctx context.Context, request Request) (none Reply, err error) {
		if err := client.Confirm(ctx, reading(request)); err != nil {
			return none, err
		}
		return read(ctx, request)
	}
}

// listKnown lists a kind by reading each object that is declared or in the ledger.
func (r *Resource) listKnown(get func(context.Context, reconcile.GetRequest[reconcile.Object]) (Found, error)) func(context.Context, reconcile.ListRequest) ([]Found, error) {
	return func(ctx context.Context, request reconcile.ListRequest) (all []Found, err error) {
		keys, err := r.keysInLedger(ctx, request.Reading, r.kind, "")
		if err != nil {
			return nil, err
		}
		for key := range r.declared.Range {
			keys = append(keys, key.(string))
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			switch found, err := get(ctx, reconcile.GetRequest[reconcile.Object]{Key: key, Reading: request.Reading}); {
			case err == nil:
				all = append(all, found)
			case !errors.Is(err, reconcile.ErrNotFound):
				return nil, err
			}
		}
		return all, nil
	}
}

// hasUnknownCode picks a lasting refusal by the appliance whose code means nothing to the client.
func hasUnknownCode(err error) bool {
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	return ok && refusal.Code != "" && refusal.Err == nil && !errors.Is(err, transport.ErrTemporary)
}

// atEachBindPoint completes the list of a global binding, which may give only a
// count for each bind point.
func (r *Resource) atEachBindPoint(ctx context.Context, rows []api.Row) (all []api.Row, err error) {
	for _, row := range rows {
		switch {
		case row.Text(r.key) != "":
			all = append(all, row)
		case row.Text("type") != "" && row.Text("numpol") != "0":
			bound, err := r.API.Get(ctx, r.kind, "", api.Row{"type": row.Text("type")}.Args())
			if err != nil {
				return nil, err
			}
			all = append(all, slices.DeleteFunc(bound, func(row api.Row) bool { return row.Text(r.key) == "" })...)
		}
	}
	return all, nil
}

func (r *Resource) get(ctx context.Context, request reconcile.GetRequest[reconcile.Object]) (Found, error) {
	if r.OnRead != nil {
		r.OnRead()
	}
	if r.hides(request.Key) {
		return Found{Object: r.Object}, reconcile.ErrNotFound
	}
	reader := Reader{api: r.API, reading: cmp.Or(request.Reading, new(reconcile.Reading))}
	raw, err := r.API.GetOne(ctx, r.kind, request.Key)
	if r.OnDemand && hasUnknownCode(err) {
		// Many resources have a code of their own for "not found". The list says whether this is one.
		if all, listErr := reader.table(ctx, r.kind, r.key, ""); listErr == nil && all.byName[strings.ToLower(request.Key)] == nil {
			err = fmt.Errorf("%s %q: %w", r.kind, request.Key, reconcile.ErrNotFound)
		}
	}
	if err != nil {
		return Found{Object: r.Object}, err
	}
	if r.Unlisted { // its reply may hold only the content
		raw = api.Row{r.key: request.Key}.With(raw)
	}
	return r.assemble(ctx, reader, raw)
}

func (r *Resource) assemble(ctx context.Context, reader Reader, raw api.Row) (found Found, err error) {
	name := raw.Text(r.key)
	if name == "" && r.named {
		return Found{Object: r.Object}, fmt.Errorf("the reply holds a %s without a name", r.kind)
	}
	if comment, mark := reconcile.ExtractMark(raw.Text(commentField)); comment != raw.Text(commentField) && r.marksComment() {
		raw, found.Mark = raw.With(api.Row{commentField: comment}), mark
	}
	if r.AppliedBy != "" && !r.awaitsApply(raw) {
		raw = raw.With(api.Row{commitField: nil})
	}
	v, err := r.fields.decode(r.goType, raw)
	for _, f := range r.fields {
		if !f.Of(v).IsZero() && !r.appliesTo(f, v) {
			f.Of(v).SetZero() // the appliance returns it, but would refuse it
		}
	}
	found.BuiltIn = !r.Settings && (raw["builtin"] != nil || raw["isdefault"] == true || r.BuiltIn != nil && r.BuiltIn(v.Interface().(reconcile.Object)))
	if err == nil {
		parts := r.parts
		if found.BuiltIn && !r.OnDemand { // every run meets these, and need not pay for their extras
			parts = slices.DeleteFunc(slices.Clone(parts), part.optional)
		}
		err = r.readParts(ctx, reader, parts, name, v)
	}
	if found.Object = v.Interface().(reconcile.Object); err == nil && r.Finish != nil {
		found.Object, err = r.Finish(ctx, reader, raw, found.Object)
	}
	if err == nil && r.Views != nil && reconcile.Exporting(ctx) {
		found.Unmodelled, err = r.unmodelled(ctx, reader, raw)
	}
	if err != nil {
		return found, fmt.Errorf("%s %q: %w", r.kind, name, err)
	}
	if found.Native = raw["recordid"]; slices.ContainsFunc(r.parts, part.optional) {
		r.seen(reader.reading).Store(strings.ToLower(found.Object.ObjectID().Key), found.Object)
	}
	return found, nil
}

// unmodelled names the bindings that are not read, and the withdrawn settings that are on.
func (r *Resource) unmodelled(ctx context.Context, reader Reader, raw api.Row) (names []string, err error) {
	for _, setting := range []string{"pq", "sc"} {
		if raw.Text(setting) == "ON" {
			names = append(names, setting)
		}
	}
	all, err := reader.allBindings(ctx, r.kind, r.key, raw.Text(r.key))
	if errors.Is(err, reconcile.ErrForbidden) {
		return names, nil
	}
	for _, field := range slices.Sorted(maps.Keys(all)) {
		child, isBinding := strings.CutSuffix(strings.TrimPrefix(field, r.kind+"_"), "_binding")
		isRead := slices.ContainsFunc(r.parts, func(p part) bool { return p.base().resource() == field && p.base().isRead() })
		if isBinding && !isRead && !slices.Contains(r.Views, child) {
			names = append(names, child+" bindings")
		}
	}
	return names, err
}

// Get reads one object of a kind in the set.
func (s *Set) Get(ctx context.Context, id reconcile.ID) (reconcile.Object, error) {
	found, err := s.resourceOf(id.Kind).get(ctx, reconcile.GetRequest[reconcile.Object]{Key: id.Key})
	return found.Object, err
}

// Reader reads what belongs to an object. While a whole kind is listed it answers
// from one list per resource, for some objects from a filtered one, and otherwise it asks by name.
type Reader struct {
	api     *api.Client
	reading *reconcile.Reading
	whole   bool
	// together reads all of a parent's bindings in one row, whose absence shows a filter's mistake.
	together bool
	// pattern matches the names of the objects in question, if a filter is worth it.
	pattern string
}

type table struct {
	rows   []api.Row
	byName map[string][]api.Row
}

func (r Reader) table(ctx context.Context, resource, key, query string) (table, error) {
	return reconcile.Once(r.reading, resource+"?"+query, func() (table, error) {
		rows, err := r.api.Get(ctx, resource, "", query)
		t := table{rows, make(map[string][]api.Row, len(rows))}
		for _, row := range rows {
			name := strings.ToLower(row.Text(key))
			t.byName[name] = append(t.byName[name], row)
		}
		return t, err
	})
}

func (r Reader) bindings(ctx context.Context, resource, key, parent string) ([]api.Row, error) {
	if !r.whole {
		return r.api.Get(ctx, resource, parent, "")
	}
	all, err := r.table(ctx, resource, key, bulkBindings)
	return all.byName[strings.ToLower(parent)], err
}

// allBindings gives the one row that holds all of a parent's bindings, by their resource.
func (r Reader) allBindings(ctx context.Context, parentKind, key, parent string) (api.Row, error) {
	if row, err := r.filtered(ctx, parentKind+"_binding", key, parent, bulkBindings); row != nil || err != nil {
		return row, err
	}
	all, err := reconcile.Once(r.reading, parentKind+"_binding/"+parent, func() ([]api.Row, error) {
		return r.bindings(ctx, parentKind+"_binding", key, parent)
	})
	if len(all) == 0 {
		return nil, err
	}
	return all[0], err
}

// own is Object for one of the objects in question.
func (r Reader) own(ctx context.Context, resource, key, name string) (api.Row, error) {
	if row, err := r.filtered(ctx, resource, key, name); row != nil || err != nil {
		return row, err
	}
	return r.Object(ctx, resource, key, name)
}

// Object returns nil if there is none of that name.
func (r Reader) Object(ctx context.Context, resource, key, name string) (api.Row, error) {
	if !r.whole {
		found, err := r.api.GetOne(ctx, resource, name)
		if errors.Is(err, reconcile.ErrNotFound) {
			return nil, nil
		}
		return found, err
	}
	all, err := r.table(ctx, resource, key, "")
	if found := all.byName[strings.ToLower(name)]; found != nil {
		return found[0], nil
	}
	return nil, err
}
