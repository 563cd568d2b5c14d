package manifest

import (
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

func (r *reader) lifecycle(n *yaml.Node, l *layout, object reconcile.Object) reconcile.Object {
	entries, _ := r.entries(n, lifecycleKey, "a mapping such as {retain: true}")
	for e := range untilFull(r, entries) {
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
				r.scalar(element, keyAt(path), reflect.ValueOf(&permission).Elem())
				object = reconcile.Allow(object, permission)
			}
		case "after":
			r.readAfter(e.value)
		default:
			r.fail(e.key, lifecycleKey, unknown("key", e.key.Value, []string{"absent", "retain", "ignore", "resend", "allow", "after"}))
		}
	}
	return object
}

// isOn refuses null, which would quietly turn a bare "retain:" into its opposite.
func (r *reader) isOn(n *yaml.Node, path string) (on bool) {
	if isNull(n) {
		r.mismatch(n, path, "true or false")
	} else {
		r.scalar(n, keyAt(path), reflect.ValueOf(&on).Elem())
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
	for element := range untilFull(r, r.oneOrMore(n, path)) {
		if name, ok := r.text(element, path); ok && slices.Contains(valid, name) {
			names = append(names, name)
		} else if ok {
			r.fail(element, path, suggest.Unknown("field", name, valid))
		}
	}
	return names
}
