package bigiptest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// props is a JSON object. In a stored object, nested fields have dotted names.
type props map[string]any

func (p props) text(name string) string { return get[string](p, name) }

func (p props) has(name string) bool {
	_, ok := p[name]
	return ok
}

// get gives a field, or the zero value if it is absent or of another type.
func get[T any](p props, name string) T {
	value, _ := p[name].(T)
	return value
}

// id names an object within its namespace, which several kinds may share.
type id struct{ space, path string }

// object is never changed once stored, so the journal can put an old one back.
type object struct {
	kind       *kind
	path       string
	pool       string // of a member
	props      props  // what was set; see device.effective
	generation int
	builtIn    bool
	owner      id // of an ephemeral
	refs       []id
	claim      string // a second unique key, such as an address
	content    []byte // of a file
}

func (o *object) id() id {
	if o.pool != "" {
		return id{o.kind.space, o.pool + " " + o.path}
	}
	return id{o.kind.space, o.path}
}

func (o *object) ephemeral() bool { return o.owner != id{} }

// home is the path that decides what o may refer to.
func (o *object) home() string { return cmp.Or(o.pool, o.path) }

func partitionOf(path string) string {
	partition, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return partition
}

// index finds the objects that share a key.
type index[K comparable] map[K]map[id]bool

func (x index[K]) set(key K, of id, present bool) {
	var none K
	switch {
	case key == none:
	case !present:
		delete(x[key], of)
		if len(x[key]) == 0 {
			delete(x, key)
		}
	case x[key] == nil:
		x[key] = map[id]bool{of: true}
	default:
		x[key][of] = true
	}
}

// store holds the configuration, with a journal of the write in progress.
type store struct {
	objects     map[id]*object
	collections index[id] // by kind's URL and pool
	users       index[id]
	ephemerals  index[id]
	claims      index[string]
	journal     []change
}

type change struct {
	id     id
	before *object
}

// set stores o under key; nil deletes.
func (s *store) set(key id, o *object) {
	s.journal = append(s.journal, change{key, s.objects[key]})
	s.swap(key, o)
}

func (s *store) swap(key id, o *object) {
	if old := s.objects[key]; old != nil {
		s.reindex(old, false)
		delete(s.objects, key)
	}
	if o != nil {
		s.objects[key] = o
		s.reindex(o, true)
	}
}

func (s *store) reindex(o *object, present bool) {
	key := o.id()
	s.collections.set(id{o.kind.url, o.pool}, key, present)
	s.ephemerals.set(o.owner, key, present)
	s.claims.set(o.claim, key, present)
	for _, ref := range o.refs {
		s.users.set(ref, key, present)
	}
}

func (s *store) rollBack() {
	for _, c := range slices.Backward(s.journal) {
		s.swap(c.id, c.before)
	}
	s.journal = nil
}

func (s *store) sorted(ids map[id]bool) []*object {
	var objects []*object
	for _, key := range slices.SortedFunc(maps.Keys(ids), func(a, b id) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.space, b.space))
	}) {
		objects = append(objects, s.objects[key])
	}
	return objects
}

// holder gives the object that has a claim, or nil.
func (s *store) holder(claim string) *object {
	for key := range s.claims[claim] {
		return s.objects[key]
	}
	return nil
}
