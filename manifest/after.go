package manifest

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/reconcile"
)

const afterPath = lifecycleKey + ".after"

// predecessor is one KIND/NAME under lifecycle.after. Its name may be short for
// the key of an object that comes later, so it waits until all are read.
type predecessor struct {
	// of is the index, in the manifest, of the object that names it.
	of         int
	kind, name string
	at         Position
}

func (r *reader) readAfter(n *yaml.Node) {
	kinds := r.kinds.names()
	for element := range untilFull(r, r.oneOrMore(n, afterPath)) {
		text, ok := r.text(element, afterPath)
		if !ok {
			continue
		}
		if id, err := parseID(text, kinds); err != nil {
			r.fail(element, afterPath, err)
		} else if r.reserve(element, int(reflect.TypeFor[predecessor]().Size())) {
			r.predecessors = append(r.predecessors, predecessor{len(r.manifest.Objects), id.Kind, id.Key, r.position(element)})
		}
	}
}

// ParseID reads KIND/NAME, as a person names an object of target. The name is left as
// it is written.
func ParseID(target reconcile.Target, text string) (reconcile.ID, error) {
	kinds, err := newCatalog(target)
	if err != nil {
		return reconcile.ID{}, err
	}
	id, err := parseID(text, kinds.names())
	if err != nil {
		return id, &Error{Err: err}
	}
	return id, nil
}

func parseID(text string, kinds []string) (reconcile.ID, error) {
	switch kind, name, _ := strings.Cut(text, "/"); {
	case name == "":
		return reconcile.ID{}, fmt.Errorf("expected KIND/NAME, found %.64q", withoutValue(text))
	case !slices.Contains(kinds, kind):
		return reconcile.ID{}, unknown("kind", kind, kinds)
	default:
		return reconcile.ID{Kind: kind, Key: name}, nil
	}
}

// linkPredecessors wraps the objects that have lifecycle.after.
func (r *reader) linkPredecessors() {
	if len(r.predecessors) == 0 || len(r.faults) > 0 {
		return
	}
	// The listed keys, by kind and last part.
	listed := map[reconcile.ID][]string{}
	for _, object := range r.manifest.Objects {
		id := reconcile.Identify(r.manifest.target, object)
		if short := (reconcile.ID{Kind: id.Kind, Key: path.Base(id.Key)}); !slices.Contains(listed[short], id.Key) {
			listed[short] = append(listed[short], id.Key)
		}
	}
	after := map[int][]reconcile.ID{}
	for p := range untilFull(r, r.predecessors) {
		key, err := r.keyOf(p, listed[reconcile.ID{Kind: p.kind, Key: path.Base(p.name)}])
		if err != nil {
			r.failAt(p.at, afterPath, err)
		}
		after[p.of] = append(after[p.of], reconcile.ID{Kind: p.kind, Key: key})
	}
	for i, ids := range after {
		r.manifest.Objects[i] = reconcile.DependsOn(r.manifest.Objects[i], ids...)
	}
}

// keyOf gives the key that p stands for: that of the listed object which it fits,
// or else the one that an object with just that name would have.
func (r *reader) keyOf(p predecessor, namesakes []string) (string, error) {
	if slices.Contains(namesakes, p.name) {
		return p.name, nil
	}
	switch fitting := slices.DeleteFunc(slices.Clone(namesakes), func(key string) bool { return !abbreviates(p.name, key) }); {
	case len(fitting) > 1:
		return "", fmt.Errorf("%s/%s could be %s or %s; give the whole key", p.kind, p.name, fitting[0], fitting[1])
	case len(fitting) == 1:
		return fitting[0], nil
	}
	l, err := r.kinds.layout(p.kind)
	if err != nil || strings.Contains(p.name, "/") || l.byName["name"] == nil || l.byName["name"].Type.Kind() != reflect.String {
		return p.name, nil
	}
	v := reflect.New(l.goType).Elem()
	v.FieldByIndex(l.byName["name"].Index).SetString(p.name)
	if key := reconcile.Identify(r.manifest.target, v.Interface().(reconcile.Object)).Key; key != "" {
		return key, nil
	}
	return p.name, nil
}

// abbreviates reports whether key has all the parts of name in their order, as
// zones/z/instances/web has those of z/web. A name that starts with a slash is whole.
func abbreviates(name, key string) bool {
	if strings.HasPrefix(name, "/") {
		return false
	}
	wanted := strings.Split(name, "/")
	for part := range strings.SplitSeq(key, "/") {
		if len(wanted) > 0 && part == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}
