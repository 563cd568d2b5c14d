package manifest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

// object returns nil if not even the kind is known.
func (r *reader) object(n *yaml.Node) reconcile.Object {
	entries, ok := r.entries(n, "", "an object with kind and name")
	if !ok {
		return nil
	}
	kind := entries.value(kindKey)
	if kind == nil {
		r.fail(n, kindKey, errors.New("is missing"))
		return nil
	}
	name, ok := r.text(kind, kindKey)
	if !ok {
		return nil
	}
	l, err := r.kinds.layout(name)
	if err != nil {
		r.fail(kind, "", err)
		return nil
	}
	v := reflect.New(l.goType).Elem()
	r.block(entries, l, v, name, kindKey, lifecycleKey)
	object := v.Interface().(reconcile.Object)
	if lifecycle := entries.value(lifecycleKey); lifecycle != nil {
		return r.lifecycle(lifecycle, l, object)
	}
	return object
}

// block fills the struct v, which errors call name. It skips the keys in others.
func (r *reader) block(entries entries, l *layout, v reflect.Value, name string, others ...string) {
	for _, e := range entries {
		switch f := l.byName[e.key.Value]; {
		case slices.Contains(others, e.key.Value):
		case f == nil:
			r.fail(e.key, name, suggest.Unknown("field", e.key.Value, l.names(others...)))
		case f.Class == reconcile.ReadOnly:
			r.fail(e.key, f.Path, errors.New("is read-only: the device sets it"))
		default:
			r.value(e.value, f, v.FieldByIndex(f.index))
		}
	}
}

// value sets v, which is the field f or a part of it.
func (r *reader) value(n *yaml.Node, f *field, v reflect.Value) {
	if n = resolved(n); isNull(n) {
		return
	}
	for v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch form := fieldform.Of(v.Type()); {
	case form == fieldform.Unsupported, form == fieldform.Block && f.inner == nil:
		r.fail(n, f.Path, fmt.Errorf("a manifest cannot hold the type %s", v.Type()))
	case form == fieldform.Block:
		if entries, ok := r.entries(n, f.Path, "a mapping of fields"); ok {
			r.block(entries, f.inner, v, f.Path)
		}
	case form == fieldform.List:
		elements := r.elements(n, f.Path)
		v.Set(reflect.MakeSlice(v.Type(), len(elements), len(elements)))
		for i, element := range elements {
			r.value(element, f, v.Index(i))
		}
	case form == fieldform.Map:
		entries, _ := r.entries(n, f.Path, "a mapping such as {a: b}")
		v.Set(reflect.MakeMapWithSize(v.Type(), len(entries)))
		for _, e := range entries {
			key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			r.scalar(e.key, f.Path, f.Secret, key)
			r.value(e.value, f, element)
			v.SetMapIndex(key, element)
		}
	default:
		r.scalar(n, f.Path, f.Secret, v)
	}
}

func (r *reader) lifecycle(n *yaml.Node, l *layout, object reconcile.Object) reconcile.Object {
	entries, _ := r.entries(n, lifecycleKey, "a mapping such as {retain: true}")
	for _, e := range entries {
		switch path := lifecycleKey + "." + e.key.Value; e.key.Value {
		case "absent":
			if r.isOn(e.value, path) {
				object = reconcile.Absent(object)
			}
		case "retain":
			if r.isOn(e.value, path) {
				object = reconcile.Retain(object)
			}
		case "ignore":
			if names := r.fieldNames(e.value, path, l); len(names) > 0 {
				object = reconcile.Ignore(object, names...)
			}
		case "resend":
			for _, name := range r.fieldNames(e.value, path, l) {
				object = reconcile.Resend(object, name)
			}
		case "allow":
			for _, element := range r.oneOrMore(e.value, path) {
				var permission reconcile.Permission
				r.scalar(element, path, false, reflect.ValueOf(&permission).Elem())
				object = reconcile.Allow(object, permission)
			}
		default:
			r.fail(e.key, lifecycleKey, suggest.Unknown("key", e.key.Value, []string{"absent", "retain", "ignore", "resend", "allow"}))
		}
	}
	return object
}

// isOn refuses null, which would quietly turn a bare "retain:" into its opposite.
func (r *reader) isOn(n *yaml.Node, path string) (on bool) {
	if isNull(n) {
		r.mismatch(n, path, "true or false")
	} else {
		r.scalar(n, path, false, reflect.ValueOf(&on).Elem())
	}
	return on
}

func (r *reader) oneOrMore(n *yaml.Node, path string) []*yaml.Node {
	switch {
	case isNull(n):
		return nil
	case n.Kind == yaml.SequenceNode:
		return r.elements(n, path)
	}
	return []*yaml.Node{n}
}

func (r *reader) fieldNames(n *yaml.Node, path string, l *layout) (names []string) {
	valid := l.paths()
	for _, element := range r.oneOrMore(n, path) {
		if name, ok := r.text(element, path); ok && slices.Contains(valid, name) {
			names = append(names, name)
		} else if ok {
			r.fail(element, path, suggest.Unknown("field", name, valid))
		}
	}
	return names
}
