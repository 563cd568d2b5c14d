package manifest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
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
	if !r.reserve(n, int(l.goType.Size())) {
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
	var afterSecret bool
	for e := range untilFull(r, entries) {
		f := l.byName[e.key.Value]
		switch {
		case slices.Contains(others, e.key.Value), r.settings && isExtension(e.key.Value):
		case f == nil && afterSecret && isBlank(e.value):
			// Between braces, a comma ends the secret and makes a key of its rest.
			r.fail(e.key, name, errors.New("a secret is followed by text that is no field; quote a value that holds a comma"))
			continue
		case f == nil:
			r.fail(e.key, name, unknown("field", e.key.Value, l.names(others...)))
		case f.Name != e.key.Value && entries.value(f.Name) != nil:
			r.fail(e.key, f.Path, fmt.Errorf("is given twice: %s is the vendor's name for it", e.key.Value))
		case f.Class == reconcile.ReadOnly:
			r.fail(e.key, f.Path, errors.New("is read-only: the device sets it"))
		case f.Secret && isBlank(e.value) && isTextAsComment(e.key.LineComment+e.value.LineComment):
			r.fail(e.key, f.Path, errors.New("has only a comment; quote text that starts with #"))
		default:
			r.value(e.value, f, v.FieldByIndex(f.Index))
		}
		afterSecret = f != nil && f.Secret
	}
}

// isExtension reports whether key is a place for anchors or for an editor.
func isExtension(key string) bool { return strings.HasPrefix(key, "x-") || key == "$schema" }

// isTextAsComment goes by the space that people put after the # of a real comment.
func isTextAsComment(comment string) bool {
	return len(comment) > 1 && !strings.HasPrefix(comment, "# ")
}

// value sets v, which is the field f or a part of it.
func (r *reader) value(n *yaml.Node, f *field, v reflect.Value) {
	if v.Type() == reflect.TypeFor[Value]() {
		v.Set(reflect.ValueOf(Value{n, r.file}))
		return
	}
	if n = resolved(n); isNull(n) {
		if n.Anchor != "" && isBlank(n) {
			r.fail(n, f.Path, errors.New("has only an anchor; quote text that starts with &"))
		}
		return
	}
	v = allocated(v)
	switch form := fieldform.Of(v.Type()); {
	case form == fieldform.Unsupported, form == fieldform.Block && f.inner == nil:
		r.fail(n, f.Path, fmt.Errorf("a manifest cannot hold the type %s", v.Type()))
	case form == fieldform.Block:
		if entries, ok := r.entries(n, f.Path, "a mapping of fields"); ok {
			if r.block(entries, f.inner, v, f.Path); r.settings {
				r.requireSettings(n, entries, f.inner)
			}
		}
	case form == fieldform.List:
		if r.settings && (n.Kind == yaml.ScalarNode || isInclusion(n)) {
			n = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}}
		}
		elements := r.elements(n, f.Path)
		if !r.reserve(n, len(elements)*int(fieldform.Bare(v.Type().Elem()).Size())) {
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), len(elements), len(elements)))
		for i := 0; i < len(elements) && !r.full(); i++ {
			if element := resolved(elements[i]); isKeyAlone(element, f.inner) {
				r.keyAlone(element, f, v.Index(i))
			} else {
				r.value(element, f, v.Index(i))
			}
		}
	case form == fieldform.Map:
		entries, _ := r.entries(n, f.Path, "a mapping such as {a: b}")
		v.Set(reflect.MakeMapWithSize(v.Type(), len(entries)))
		for _, e := range entries {
			key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			r.scalar(e.key, f, key)
			r.value(e.value, f, element)
			v.SetMapIndex(key, element)
		}
	default:
		r.scalar(n, f, v)
	}
}

// allocated returns what v points to, through pointers that it sets.
func allocated(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	return v
}
