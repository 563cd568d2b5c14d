package resource

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

func (r *Resource) compose(ctx context.Context, object Object, b Body, mark reconcile.Mark, markChanged bool) (api.Props, error) {
	v := reflect.ValueOf(object)
	b.put(r.fields, v)
	if r.putMark(b, v, mark, markChanged); r.Write != nil {
		return b.Props, r.Write(ctx, object, b)
	}
	return b.Props, nil
}

// Changes gives the body of an update, without the entries that have their own URLs.
func (r *Resource) Changes(ctx context.Context, request UpdateRequest) (api.Props, error) {
	native, _ := request.Native.(api.Props)
	if native == nil {
		native = api.Props{}
	}
	changed := request.Changed
	if request.Declared != nil && request.Changed("defaultsFrom") {
		// What is right only by inheritance would follow the new parent.
		declared := givenSettings(r.fields, reflect.ValueOf(request.Declared))
		changed = func(paths ...string) bool {
			return request.Changed(paths...) || slices.ContainsFunc(paths, func(path string) bool { return slices.Contains(declared, path) })
		}
	}
	return r.compose(ctx, request.Desired, r.newBody(changed, native), request.Mark, request.MarkChanged)
}

// givenSettings gives the paths of the mutable fields that the struct v sets.
func givenSettings(fields codec.Fields, v reflect.Value) (paths []string) {
	for _, f := range fields {
		if value := f.Of(v); f.Class == reconcile.Mutable && !value.IsZero() {
			if paths = append(paths, f.Path); value.Kind() == reflect.Struct {
				paths = append(paths, givenSettings(f.Children, value)...)
			}
		}
	}
	return paths
}

// beforeMarking sees to it that a later run will find the object's mark.
func (r *Resource) beforeMarking(ctx context.Context, object Object, markChanges bool) error {
	if !markChanges || r.Collection == Partitions {
		return nil
	}
	if err := r.store.writeWaiting(ctx); err != nil && r.OnDemand {
		return err
	}
	return r.recordType(ctx, object)
}

// Post creates an object.
func (r *Resource) Post(ctx context.Context, request CreateRequest) error {
	if err := r.beforeMarking(ctx, request.Object, request.Mark != ""); err != nil {
		return err
	}
	if taken, err := r.takeImplied(ctx, request); taken || err != nil {
		return err
	}
	key := request.Object.ObjectID().Key
	body, err := r.compose(ctx, request.Object, r.newBody(nil, nil), request.Mark, true)
	post := func(key string) rest.Request {
		maps.Copy(body, api.Identity(key))
		return api.Post(r.collectionOf(request.Object), body)
	}
	switch {
	case err != nil:
		return err
	case r.upload != nil:
		return r.importFile(ctx, request.Object, false, body)
	case r.Collection == policies:
		return r.store.throughDraft(ctx, key, post(draftOf(key)), nil)
	case r.Collection == Partitions:
		r.store.strays.expect(key, false)
	}
	return r.store.Do(ctx, post(key))
}

// takeImplied gives its settings and mark to an object that the device has made by itself.
func (r *Resource) takeImplied(ctx context.Context, request CreateRequest) (taken bool, err error) {
	if r.Implied == nil {
		return false, nil
	}
	from, key := r.store.Reader(nil), request.Object.ObjectID().Key
	raw, err := from.LookUp(ctx, r.Collection, key, r.query)
	if raw == nil {
		return false, err
	}
	if found, err := r.Decode(ctx, from, r.Collection, raw); err != nil || !r.isImplied(found) {
		return false, err
	}
	body, err := r.compose(ctx, request.Object, r.newBody(nil, nil), request.Mark, true)
	for _, f := range r.fields {
		if isFixed(f) {
			delete(body, f.Wire)
		}
	}
	if err == nil && len(body) > 0 {
		err = r.store.Do(ctx, api.Patch(r.Collection, key, body))
	}
	return true, err
}

// Patch updates an object.
func (r *Resource) Patch(ctx context.Context, request UpdateRequest) error {
	key := request.Desired.ObjectID().Key
	if err := r.beforeMarking(ctx, request.Current, request.MarkChanged); err != nil {
		return err
	}
	request, err := r.Refresh(ctx, request)
	if err != nil {
		return err
	}
	body, err := r.Changes(ctx, request)
	switch {
	case err != nil:
		return err
	case r.upload != nil && request.Changed("checksum", r.upload.Path):
		return r.importFile(ctx, request.Desired, true, body)
	case r.Collection == policies:
		return r.store.throughDraft(ctx, key, copyToDraft(key), func(draft string) error { return r.patchAt(ctx, draft, body, request) })
	}
	return r.patchAt(ctx, key, body, request)
}

func (r *Resource) patchAt(ctx context.Context, key string, body api.Props, request UpdateRequest) (err error) {
	if len(body) > 0 {
		err = r.store.Do(ctx, api.Patch(r.collectionOf(request.Current), key, body))
	}
	for _, f := range r.fields {
		if err == nil && hasOwnURLs(f) && request.Changed(f.Path) {
			err = r.updateEntries(ctx, f, key, request)
		}
	}
	return err
}

func (r *Resource) delete(ctx context.Context, request DeleteRequest) error {
	key := request.Current.ObjectID().Key
	if r.Collection == Partitions {
		return r.store.deletePartition(ctx, key)
	}
	if r.needsTypeRecord(request.Current) {
		r.store.unswept.Store(api.PartitionOf(key), true)
	}
	return r.store.Do(ctx, api.Remove(r.collectionOf(request.Current), key))
}

func (r *Resource) importFile(ctx context.Context, object Object, exists bool, body api.Props) error {
	var job Import
	delete(body, "checksum")
	job.Add(r.Collection, object.ObjectID().Key, r.upload.Of(reflect.ValueOf(object)).String(), exists, body)
	return r.store.RunImports(ctx, job)[0]
}
