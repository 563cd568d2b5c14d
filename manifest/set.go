package manifest

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

// Set returns a copy of object, without its wrappers, with assignments such as
// "members[w1:80].weight=5" made. The decoder must have exactly one target.
//
// A path is written as a plan prints it. A single value is the text after the sign,
// read as in a manifest; an empty one clears the field. A list, a map, a block or an
// entry is written in YAML, so "members[w3:80]={}" adds an entry and
// "members[w1:80]=null" removes one. Faults are joined [Error] values.
func (d Decoder) Set(object reconcile.Object, assignments ...string) (reconcile.Object, error) {
	bare := reconcile.Unwrap(object)
	if len(d.Targets) != 1 || bare == nil {
		return nil, reconcile.Invalid("", "setting fields takes an object and exactly one target")
	}
	r := d.newReader()
	if !r.use(d.Targets[0]) {
		return nil, r.err()
	}
	l, err := r.kinds.layoutOf(bare)
	if err != nil {
		return nil, &Error{Err: err}
	}
	v := reflect.New(l.goType).Elem()
	v.Set(reflect.ValueOf(bare))
	for _, text := range assignments {
		if a, err := parseAssignment(text); err != nil {
			r.fail(nil, "", err)
		} else if err := r.assign(a, l, v); err != nil {
			r.fail(nil, a.written, err)
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return v.Interface().(reconcile.Object), nil
}

// assignment is FIELD=VALUE, or what is left of it further down.
type assignment struct {
	written string
	path    []selector
	value   string
}

// selector is a field's name, and the key in brackets after it if there is one.
type selector struct{ name, key string }

var (
	selectorPattern = regexp.MustCompile(`^([^\[\].=\s]+)(?:\[(.+?)\])?([.=])`)
	inclusionText   = regexp.MustCompile(`^\{(env|file): .+\}$`)
)

func parseAssignment(text string) (assignment, error) {
	var a assignment
	for rest := text; ; {
		match := selectorPattern.FindStringSubmatch(rest)
		if match == nil {
			return a, fmt.Errorf("expected FIELD=VALUE, such as members[w1:80].weight=5, found %.64q", withoutValue(text))
		}
		a.path, rest = append(a.path, selector{match[1], match[2]}), rest[len(match[0]):]
		if match[3] == "=" {
			a.written, a.value = text[:len(text)-len(rest)-1], rest
			return a, nil
		}
	}
}

// assign changes the struct v. It copies each list, map and block on its way down,
// since the caller's object shares them.
func (r *reader) assign(a assignment, l *layout, v reflect.Value) error {
	at := a.path[0]
	a.path = a.path[1:]
	f := l.byName[at.name]
	switch {
	case f == nil:
		return suggest.Unknown("field", at.name, l.names())
	case f.Class == reconcile.ReadOnly:
		return errors.New("is read-only: the device sets it")
	case f.Class == reconcile.Key && f.Path == f.Name:
		return errors.New("is the object's key; to rename it, use lifecycle.renamedFrom in a manifest")
	}
	v = v.FieldByIndex(f.Index)
	switch form := fieldform.Of(v.Type()); {
	case at.key != "" && form == fieldform.List:
		return r.assignEntry(a, f, at.key, detached(v))
	case at.key != "" && form == fieldform.Map && len(a.path) == 0:
		return r.assignKey(a, f, at.key, detached(v))
	case at.key == "" && len(a.path) == 0:
		v.SetZero()
		return r.assignValue(a.value, f, v)
	case at.key == "" && form == fieldform.Block && f.inner != nil:
		return r.assign(a, f.inner, detached(v))
	case form == fieldform.List, form == fieldform.Map:
		return fmt.Errorf("%s is a %s; name one of its entries, as %[1]s[KEY]", f.Name, form)
	}
	return fmt.Errorf("%s has no parts that can be named so", f.Name)
}

// detached gives v a copy of what it points to, and returns that.
func detached(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		fresh := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			fresh.Elem().Set(v.Elem())
		}
		v.Set(fresh)
		v = fresh.Elem()
	}
	return v
}

func (r *reader) assignValue(text string, f *field, v reflect.Value) error {
	form := fieldform.Of(v.Type())
	structured := slices.Contains([]fieldform.Form{fieldform.List, fieldform.Map, fieldform.Block}, form)
	switch {
	case structured && strings.TrimSpace(text) == "":
		return errors.New("the value is missing; write null to remove all of it")
	case structured, inclusionText.MatchString(text):
		roots, err := parseYAML([]byte(text))
		if err != nil || len(roots) != 1 {
			return errors.New("the value is not valid YAML or JSON")
		}
		if _, _, err := r.expansion.measure(roots[0], 0); err != nil {
			return err
		}
		r.value(withoutLines(roots[0]), f, v)
	case text != "":
		r.value(Text(text).node, f, v)
	}
	return nil
}

func withoutLines(n *yaml.Node) *yaml.Node {
	n.Line = 0
	for _, child := range n.Content {
		withoutLines(child)
	}
	return n
}

func (r *reader) assignKey(a assignment, f *field, key string, m reflect.Value) error {
	copied := reflect.MakeMap(m.Type())
	for k, element := range m.Seq2() {
		copied.SetMapIndex(k, element)
	}
	m.Set(copied)
	element := reflect.New(m.Type().Elem()).Elem()
	err := r.assignValue(a.value, f, element)
	if a.value == "" && !f.Merged { // in a merged map, it is the zero value that removes a key
		element = reflect.Value{}
	}
	m.SetMapIndex(reflect.ValueOf(key).Convert(m.Type().Key()), element)
	return err
}

func (r *reader) assignEntry(a assignment, f *field, key string, list reflect.Value) error {
	if f.inner == nil {
		return fmt.Errorf("%s is a list of single values; set all of it, as %[1]s=[a, b]", f.Name)
	}
	list.Set(reflect.AppendSlice(reflect.MakeSlice(list.Type(), 0, list.Len()), list))
	i, err := findEntry(list, key)
	whole, removes := len(a.path) == 0, strings.TrimSpace(a.value) == "null"
	switch {
	case errors.Is(err, errNoEntry) && whole && !removes && len(f.inner.keyParts) > 0:
		i = list.Len()
		list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
		r.keyAlone(Text(key).node, f, list.Index(i))
	case err != nil:
		return err
	}
	switch {
	case !whole:
		return r.assign(a, f.inner, detached(list.Index(i)))
	case removes:
		list.Set(reflect.AppendSlice(list.Slice(0, i), list.Slice(i+1, list.Len())))
		return nil
	}
	return r.assignValue(a.value, f, detached(list.Index(i)))
}

var errNoEntry = errors.New("there is no such entry")

// findEntry takes an entry's key, the part of it after the last slash, or the
// position of one that has no key.
func findEntry(list reflect.Value, key string) (int, error) {
	var keys []string
	var fitting []int
	for i := range list.Len() {
		own := reconcile.EntryKey(list.Index(i).Interface())
		if own == "" {
			own = strconv.Itoa(i)
		}
		if own == key {
			return i, nil
		}
		if keys = append(keys, own); strings.EqualFold(own, key) || path.Base(own) == key {
			fitting = append(fitting, i)
		}
	}
	switch len(fitting) {
	case 0:
		return 0, fmt.Errorf("%w: %w", errNoEntry, suggest.Undefined("key", key, keys))
	case 1:
		return fitting[0], nil
	}
	return 0, fmt.Errorf("could be %s or %s; give the whole key", keys[fitting[0]], keys[fitting[1]])
}
