package bigip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/trueup/trueup/reconcile"
)

// resource is a collection of the device that holds objects of type T. It does
// what all kinds do alike, from T's tags; its functions add the rest.
type resource[T reconcile.Object] struct {
	*device
	collection string
	names      namespace
	codec      codec
	// query is sent with every read.
	query string
	// inherits is true of profiles, whose text is cleared with "none".
	inherits bool

	// hidden picks the items that are not ours to show.
	hidden func(raw props) bool
	// read completes an object from its reply.
	read func(ctx context.Context, from reader, raw props, found *reconcile.Found[T]) error
	// write completes the body of a create or an update.
	write func(ctx context.Context, object T, draft draft) error
}

// draft is the body of a write in the making.
type draft struct {
	body props
	// changed says which fields to send. In a create, all are and native is nil.
	changed func(fields ...string) bool
	native  props
}

func everything(...string) bool { return true }

func newResource[T reconcile.Object](d *device, collection string, names namespace) *resource[T] {
	return &resource[T]{device: d, collection: collection, names: names, codec: codecFor[T]()}
}

// kind completes spec, which holds what is particular to T.
func (r *resource[T]) kind(spec reconcile.KindSpec[T]) reconcile.Kind {
	if spec.List == nil {
		spec.List, spec.Get = r.list, r.get
	}
	if spec.Create == nil {
		spec.Create = r.create
	}
	if spec.Update == nil {
		spec.Update = r.update
	}
	if spec.Delete == nil {
		spec.Delete = r.delete
	}
	own := spec
	spec.Canonical = func(object T) T {
		if object = r.canonical(object); own.Canonical != nil {
			object = own.Canonical(object)
		}
		return object
	}
	spec.Validate = func(object T) error {
		if own.Validate == nil {
			return r.validate(object)
		}
		return errors.Join(r.validate(object), own.Validate(object))
	}
	spec.Prepare = func(ctx context.Context, request reconcile.ResolveRequest[T]) (T, error) {
		if err := r.checkCreatable(request.Object.ObjectID().Key); err != nil || own.Prepare == nil {
			return request.Object, err
		}
		return own.Prepare(ctx, request)
	}
	if r.collection != partitions {
		spec.MayUse = append(spec.MayUse, kindFolder)
		spec.Uses = func(object T) (ids []reconcile.ID) {
			if own.Uses != nil {
				ids = own.Uses(object)
			}
			if folder := subfolderOf(object.ObjectID().Key); folder != "" {
				ids = append(ids, reconcile.ID{Kind: kindFolder, Key: folder})
			}
			return ids
		}
	}
	return reconcile.NewKind(spec)
}

// subfolderOf gives the folder of an object, unless that is a partition.
func subfolderOf(key string) string {
	if folder := folderOf(key); strings.Count(folder, "/") > 1 {
		return folder
	}
	return ""
}

func (r *resource[T]) checkCreatable(key string) error {
	if !r.inScope(partitionOf(key)) {
		return reconcile.Invalid("partition", "the client is limited to %s", strings.Join(r.config.Partitions, ", "))
	}
	if r.names.builtIn(key) {
		return reconcile.Invalid("name", "is reserved for a built-in object")
	}
	return nil
}

func (r *resource[T]) canonical(object T) T {
	v, key := reflect.ValueOf(&object).Elem(), object.ObjectID().Key
	if r.collection != partitions && key != "" && !contradicts(v, key) {
		partition, subPath, name := splitPath(key)
		v.FieldByName("Partition").SetString(partition)
		v.FieldByName("SubPath").SetString(subPath)
		v.FieldByName("Name").SetString(name)
	}
	r.codec.walk(v, func(f *wireField, value reflect.Value) {
		if value = reflect.Indirect(value); value.Kind() == reflect.String && !f.fixed() && !f.class.has("writeonly") && f.meansUnset(value.Type(), value.String()) {
			value.SetString("")
		}
	})
	r.codec.eachReference(v, func(f *wireField, text reflect.Value) {
		text.SetString(namespace(f.option["to"]).qualify(text.String(), folderOf(key)))
	})
	return object
}

// contradicts reports whether key, which may come from Name alone, cannot be
// spread over the fields of v that name it.
func contradicts(v reflect.Value, key string) bool {
	partition, subPath := strings.Trim(v.FieldByName("Partition").String(), "/"), strings.Trim(v.FieldByName("SubPath").String(), "/")
	given := "/" + cmp.Or(partition, partitionOf(key)) + "/"
	if subPath != "" {
		given += subPath + "/"
	}
	return fullPath(splitPath(key)) != key || !strings.HasPrefix(key, given)
}

func (r *resource[T]) validate(object T) error {
	v, key := reflect.ValueOf(object), object.ObjectID().Key
	var errs []error
	if r.collection == partitions {
		errs = append(errs, checkName("name", key))
	} else if err := checkPath("name", key); err != nil {
		errs = append(errs, err)
	} else if contradicts(v, key) {
		errs = append(errs, reconcile.Invalid("name", "is a full path that disagrees with partition or subPath"))
	}
	r.codec.walk(v, func(f *wireField, value reflect.Value) {
		errs = append(errs, f.checkNumber(value))
		if text := orZero(value); text.Kind() == reflect.String && !utf8.ValidString(text.String()) {
			errs = append(errs, reconcile.Invalid(f.path, "is not UTF-8 text"))
		}
		if metadata, ok := value.Interface().(Metadata); ok {
			errs = append(errs, metadata.check(f.path))
		}
	})
	r.codec.eachReference(v, func(f *wireField, text reflect.Value) {
		errs = append(errs, checkReference(f.path, key, text.String()))
	})
	return errors.Join(errs...)
}

func (r *resource[T]) list(ctx context.Context, request reconcile.ListRequest) ([]reconcile.Found[T], error) {
	from := r.reader(request.Reading)
	items, err := from.list(ctx, r.collection, r.query)
	if err != nil {
		return nil, err
	}
	all := make([]reconcile.Found[T], 0, len(items))
	for _, raw := range items {
		if r.hidden != nil && r.hidden(raw) {
			continue
		}
		found, err := r.decode(ctx, from, raw)
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

func (r *resource[T]) get(ctx context.Context, request reconcile.GetRequest[T]) (reconcile.Found[T], error) {
	from := r.reader(request.Reading)
	raw, err := from.get(ctx, r.collection, request.Key, r.query)
	if err == nil && r.hidden != nil && r.hidden(raw) {
		err = fmt.Errorf("%s: %w", request.Key, reconcile.ErrNotFound)
	}
	if err != nil {
		return reconcile.Found[T]{}, err
	}
	return r.decode(ctx, from, raw)
}

func (r *resource[T]) decode(ctx context.Context, from reader, raw props) (found reconcile.Found[T], err error) {
	v := reflect.ValueOf(&found.Object).Elem()
	if err = r.codec.decode(raw, v); err == nil && raw.text("name") == "" {
		err = errors.New("it has no name")
	}
	key := found.Object.ObjectID().Key
	found.Native, found.Mark = raw, takeMark(raw, v)
	found.BuiltIn, found.OutOfScope = r.names.builtIn(key), !r.inScope(partitionOf(key))
	if err == nil && r.read != nil {
		err = r.read(ctx, from, raw, &found)
	}
	if err != nil {
		return found, fmt.Errorf("reading %q from %s: %w", key, r.collection, err)
	}
	return found, nil
}

func (r *resource[T]) create(ctx context.Context, request reconcile.CreateRequest[T]) error {
	body := r.codec.encode(reflect.ValueOf(request.Object))
	maps.Copy(body, identity(request.Object.ObjectID().Key))
	if err := r.finish(ctx, request.Object, draft{body: body, changed: everything}, request.Mark, true); err != nil {
		return err
	}
	return r.do(ctx, post(r.collection, body))
}

func (r *resource[T]) update(ctx context.Context, request reconcile.UpdateRequest[T]) error {
	body, err := r.changes(ctx, request)
	if err != nil || len(body) == 0 {
		return err
	}
	return r.do(ctx, patch(r.collection, request.Desired.ObjectID().Key, body))
}

func (r *resource[T]) changes(ctx context.Context, request reconcile.UpdateRequest[T]) (props, error) {
	native, _ := request.Native.(props)
	body := r.codec.encodeChanges(reflect.ValueOf(request.Desired), request.Changed, native)
	return body, r.finish(ctx, request.Desired, draft{body, request.Changed, native}, request.Mark, request.MarkChanged)
}

func (r *resource[T]) finish(ctx context.Context, object T, d draft, mark reconcile.Mark, markChanged bool) error {
	d.putMark(reflect.ValueOf(object), mark, markChanged, r.config.MarksInDescription)
	if r.inherits {
		for name, value := range d.body {
			if value == "" {
				d.body[name] = none
			}
		}
	}
	if r.write == nil {
		return nil
	}
	return r.write(ctx, object, d)
}

func (r *resource[T]) delete(ctx context.Context, request reconcile.DeleteRequest[T]) error {
	return r.do(ctx, remove(r.collection, request.Current.ObjectID().Key))
}

// uniqueName is for kinds that share a namespace with others.
func (r *resource[T]) uniqueName(object T) []string {
	return []string{"the " + string(r.names) + " name " + object.ObjectID().Key}
}

// usedIn gives the objects that unmodelled properties of raw refer to.
func usedIn(raw props, kind string, properties ...string) (ids []reconcile.ID) {
	for _, name := range properties {
		if key := raw.text(name); key != "" && key != none {
			ids = append(ids, reconcile.ID{Kind: kind, Key: key})
		}
	}
	return ids
}
