package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// lacking says what the device lacks for the kind: its module, or in an older version
// its type of profile. It then has no such objects, and refuses to say so in more than one way.
func (r *Resource) lacking(ctx context.Context, from api.Reader) (string, error) {
	switch {
	case r.Module != "":
		modules, err := from.List(ctx, "sys/provision", "")
		if !slices.ContainsFunc(modules, func(m api.Props) bool { return m.Text("name") == r.Module && m.Text("level") != api.None }) {
			return "the module " + r.Module + " is not provisioned on the device", err
		}
	case r.OnDemand && path.Dir(r.Collection) == "ltm/profile":
		if types, err := typesOf(ctx, from, "ltm/profile"); !slices.Contains(types, r.Collection) {
			return "the device's version or licence has no " + r.Collection, err
		}
	}
	return "", nil
}

func (r *Resource) list(ctx context.Context, request reconcile.ListRequest) ([]Found, error) {
	from := r.store.Reader(request.Reading)
	return r.gather(ctx, from, func(collection string) ([]api.Props, error) { return from.List(ctx, collection, r.query) })
}

// gather decodes what itemsOf gives for each of the kind's collections.
func (r *Resource) gather(ctx context.Context, from api.Reader, itemsOf func(collection string) ([]api.Props, error)) (all []Found, err error) {
	if lack, err := r.lacking(ctx, from); lack != "" {
		return nil, err
	}
	var ledgers []api.Props
	declared := reconcile.DeclaredSubkinds(ctx, r.kind)
	if r.typeField != nil && declared != nil {
		if ledgers, err = allLedgers(ctx, from); err != nil {
			return nil, err
		}
	}
	for _, collection := range r.collectionsToRead(declared, ledgers...) {
		items, err := itemsOf(collection)
		if err != nil {
			return nil, err
		}
		for _, raw := range items {
			found, shown, err := r.show(ctx, from, collection, raw, true)
			if shown {
				err = NoteTool(ctx, from, &found, true)
				all = append(all, found)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return all, r.noteUnusedTypes(ctx, from, ledgers)
}

func (r *Resource) get(ctx context.Context, request reconcile.GetRequest[Object]) (found Found, err error) {
	from, missing := r.store.Reader(request.Reading), fmt.Errorf("%s: %w", request.Key, reconcile.ErrNotFound)
	if lack, err := r.lacking(ctx, from); lack != "" {
		return found, cmp.Or(err, missing)
	}
	collection, raw, err := r.find(ctx, from, request)
	if err != nil {
		return found, err
	}
	found, shown, err := r.show(ctx, from, collection, raw, false)
	if !shown {
		return Found{}, cmp.Or(err, missing)
	}
	err = NoteTool(ctx, from, &found, false)
	return found, err
}

func (r *Resource) find(ctx context.Context, from api.Reader, request reconcile.GetRequest[Object]) (collection string, raw api.Props, err error) {
	declared := reconcile.DeclaredSubkinds(ctx, r.kind)
	likely := r.collectionsToRead(declared)
	collection, raw, err = from.Find(ctx, likely, request.Key, r.query)
	if r.typeField == nil || declared == nil || !errors.Is(err, reconcile.ErrNotFound) {
		return collection, raw, err
	}
	ledger, err := from.LookUp(ctx, DataGroups, ledgerPath(api.PartitionOf(request.Key)), "")
	if err != nil && !errors.Is(err, reconcile.ErrForbidden) {
		return "", nil, err
	}
	return from.Find(ctx, r.collectionsToRead(declared, ledger)[len(likely):], request.Key, r.query)
}

// show decodes an item, unless it is not ours to show.
func (r *Resource) show(ctx context.Context, from api.Reader, collection string, raw api.Props, listed bool) (found Found, shown bool, err error) {
	if r.Hidden != nil && r.Hidden(raw) {
		return found, false, nil
	}
	if prefix := map[string]string{policies: draftRecord, Folders: folderRecord}[collection]; prefix != "" {
		if ours, err := isOurLeftover(ctx, from, prefix, raw.FullPath(), listed); ours || err != nil {
			return found, false, err
		}
	}
	found, err = r.Decode(ctx, from, collection, raw)
	return found, err == nil && !r.isImplied(found), err
}

func (r *Resource) isImplied(found Found) bool {
	return r.Implied != nil && found.Mark == "" && r.Implied(found.Object)
}

// Decode makes an object of an item in a collection.
func (r *Resource) Decode(ctx context.Context, from api.Reader, collection string, raw api.Props) (found Found, err error) {
	v := reflect.New(reflect.TypeOf(r.Object)).Elem()
	if err = r.fields.Decode(raw, v); err == nil && raw.Text("name") == "" {
		err = errors.New("it has no name")
	}
	if r.typeField != nil {
		r.typeField.Of(v).SetString(path.Base(collection))
		for _, f := range r.fields { // F5's own tools send settings of other types, and may get them back
			if !appliesTo(f, path.Base(collection)) {
				f.Of(v).SetZero()
			}
		}
	}
	key := v.Interface().(Object).ObjectID().Key
	if err == nil {
		err = r.pinAddresses(v, address.Address.AsRead, func() (int, error) { return DefaultDomain(ctx, from, api.PartitionOf(key)) })
	}
	found.Native, found.Mark = raw, r.takeMark(raw, v)
	found.Object, found.BuiltIn = v.Interface().(Object), r.store.isBuiltIn(r.names, key)
	// Someone's draft is never written, but what it refers to is in use.
	found.OutOfScope = !r.store.InScope(api.PartitionOf(key)) || collection == policies && isDraft(key)
	if err == nil {
		found.Uses, err = r.selfIPsReaching(ctx, from, v, raw)
	}
	if err == nil && reconcile.Exporting(ctx) && !found.BuiltIn {
		found.Unmodelled, err = r.unmodelled(ctx, from, collection, raw)
	}
	if err == nil && r.Read != nil {
		err = r.Read(ctx, from, raw, &found)
	}
	if err != nil {
		return found, fmt.Errorf("reading %q from %s: %w", key, collection, err)
	}
	return found, nil
}
