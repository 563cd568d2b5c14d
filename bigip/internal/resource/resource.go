// Package resource lists, creates, updates and deletes the objects of any tagged
// struct, and keeps their marks.
package resource

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// The engine's types, for objects of any kind.
//
//nolint:revive // each is documented in reconcile
type (
	Object        = reconcile.Object
	Spec          = reconcile.KindSpec[Object]
	Found         = reconcile.Found[Object]
	CreateRequest = reconcile.CreateRequest[Object]
	UpdateRequest = reconcile.UpdateRequest[Object]
	DeleteRequest = reconcile.DeleteRequest[Object]
)

// Store is a device and its kinds.
type Store struct {
	*api.Device
	// Partitions are the only ones that are written; all if there are none.
	Partitions         []string
	MarksInDescription bool

	byKind  map[string]*Resource
	byNames map[namespace][]*Resource
	builtIn map[reference]bool
	// unswept holds the partitions whose ledger lists leftovers.
	unswept sync.Map
	strays  strays
	// leasePlaces holds the partitions in which leases were seen.
	leasePlaces sync.Map
}

// InScope reports whether the client may write in a partition.
func (s *Store) InScope(partition string) bool {
	return len(s.Partitions) == 0 || slices.Contains(s.Partitions, partition)
}

// Resource is a collection that holds objects of one kind. What all kinds do alike
// comes from the tags of Object. Spec adds to the rules, and replaces the reads and writes.
type Resource struct {
	Spec
	Object     Object
	Collection string
	Module     string
	// BuiltIn names objects in Common.
	BuiltIn []string
	// Usual are the types that every read looks at, if the kind has a collection per type.
	Usual []string

	// Mirrors are properties that only repeat what a field holds.
	Mirrors []string

	// Hidden picks the items that are not ours to show.
	Hidden func(raw api.Props) bool
	// Implied picks what the device makes by itself. Without a mark it counts as missing.
	Implied func(Object) bool
	// Read completes an object from its reply.
	Read func(ctx context.Context, from api.Reader, raw api.Props, found *Found) error
	// Write completes the body of a create or an update.
	Write func(ctx context.Context, object Object, body Body) error

	store *Store
	kind  string
	names namespace
	// described reads the tags into the fields below, once.
	described func() error
	fields    codec.Fields
	// query is sent with every read.
	query                                    string
	description, metadata, typeField, upload *codec.Field
	// words says which tag words occur at all, and untagged holds the answers of untaggedKinds.
	words    map[string]bool
	untagged map[*codec.Field][]string
}

// Kinds makes the engine's kinds. A resource with a fault gives a kind with one. Those of
// the areas, which are many and tested, are read only when a run needs them.
func (s *Store) Kinds(resources []*Resource) (kinds []reconcile.Kind, err error) {
	s.byKind, s.byNames, s.builtIn = map[string]*Resource{}, map[namespace][]*Resource{}, map[reference]bool{}
	faults := make([]error, len(resources))
	for i, r := range resources {
		if faults[i] = r.enter(s); faults[i] != nil {
			faults[i] = fmt.Errorf("kind %T: %w", r.Object, faults[i])
			continue
		}
		s.byKind[r.kind], s.byNames[r.names] = r, append(s.byNames[r.names], r)
		for _, name := range r.BuiltIn {
			s.builtIn[reference{names: r.names, key: api.Qualify(name, api.CommonFolder)}] = true
		}
	}
	for i, r := range resources {
		switch kinds = append(kinds, reconcile.Kind{}); {
		case faults[i] != nil:
		case r.isOfArea():
			kinds[i] = reconcile.NewDeferredKind(r.Object, r.deferredSpec)
		default:
			kinds[i] = reconcile.NewKindFor(r.Object, r.spec())
		}
	}
	return kinds, errors.Join(faults...)
}

func (r *Resource) isOfArea() bool { return vendorkit.InArea("bigip", reflect.TypeOf(r.Object)) }

// AreaSecretProperties names the secret properties of the areas' kinds, so that they are
// known without reading those. A test keeps it complete.
const AreaSecretProperties = "c3dCaPassphrase insertCookiePassphrase javaSignKeyPassphrase passphrase password secret"

// SecretProperties lists the properties that must stay out of logs.
func (s *Store) SecretProperties() (names []string) {
	for _, r := range s.byKind {
		if r.isOfArea() {
			names = append(names, strings.Fields(AreaSecretProperties)...)
			continue
		}
		eachField(r.fields, func(f *codec.Field) {
			if f.Secret && f.Sent() && !f.Has("custom") && !f.Has("upload") {
				names = append(names, f.Wire)
			}
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func eachField(fields codec.Fields, visit func(*codec.Field)) {
	for _, f := range fields {
		visit(f)
		eachField(f.Children, visit)
	}
}

var collectionPath = regexp.MustCompile(`^[\w-]+(/[\w-]+)+$`)

// enter finds out what other kinds have to know of this one.
func (r *Resource) enter(s *Store) error {
	r.store, r.described = s, sync.OnceValue(r.describe)
	if !r.isOfArea() {
		if _, err := format.FieldsOf(reflect.TypeOf(r.Object)); err != nil {
			return err
		}
	}
	if !collectionPath.MatchString(r.Collection) {
		return reconcile.Invalid("Collection", "%q is not a path below /mgmt/tm, such as ltm/dns/nameserver", r.Collection)
	}
	r.kind = r.Object.ObjectID().Kind
	if r.names = namespaceOf(r.kind, r.Collection); r.isOfArea() {
		return nil
	}
	return r.described()
}

func (r *Resource) describe() (err error) {
	if r.fields, err = format.FieldsOf(reflect.TypeOf(r.Object)); err != nil {
		return err
	}
	r.typeField, r.upload = tagged(r.fields, "type"), tagged(r.fields, "upload")
	if f := r.fields.Named("metadata"); f != nil && isMetadata(f) {
		r.metadata = f
	}
	r.description = r.fields.Named("description")
	if tagged(r.fields, "sub") != nil || tagged(r.fields, "expanded") != nil {
		r.query = "expandSubcollections=true"
	}
	r.words = map[string]bool{}
	eachField(r.fields, func(f *codec.Field) {
		for _, word := range []string{"to", "address", "domain", "gateway"} {
			r.words[word] = r.words[word] || f.Has(word)
		}
	})
	return r.checkShape()
}

func (r *Resource) deferredSpec() Spec {
	if err := r.described(); err != nil {
		return Spec{Err: err}
	}
	return r.spec()
}

func (r *Resource) spec() Spec {
	spec := r.Spec
	if spec.List == nil {
		spec.List, spec.Get = r.list, r.get
		// Every run needs all data groups and partitions, for the ledgers and the route domains.
		if carriesMark := r.description != nil || r.metadata != nil && !r.store.MarksInDescription; carriesMark && r.Collection != DataGroups && r.Collection != Partitions {
			spec.ListOwned = r.listOwned
		}
	}
	if spec.Create == nil {
		spec.Create = r.Post
	}
	if spec.Update == nil {
		spec.Update = r.Patch
	}
	if spec.Delete == nil {
		spec.Delete = r.delete
	}
	if r.description == nil && r.metadata == nil {
		spec.Marks = reconcile.MarkInLedger
	} else if r.description == nil && r.store.MarksInDescription {
		spec.MarkFits = func(Object, reconcile.Mark) bool { return false }
	}
	if f := r.fields.Named("defaultsFrom"); f != nil && len(f.References) > 0 {
		spec.Parent = f.Name
	}
	if f := r.fields.Named("enabled"); f != nil && f.Type == reflect.TypeFor[*bool]() && r.names != profileNames {
		spec.Disabled = func(o Object) bool {
			enabled := f.Of(reflect.ValueOf(o)).Interface().(*bool)
			return enabled != nil && !*enabled
		}
	}
	if spec.Effect == nil {
		spec.Effect = r.effect
	}
	if spec.UniqueKeys == nil && len(r.store.byNames[r.names]) > 1 && r.names != monitorNames {
		spec.UniqueKeys = func(o Object) []string { return []string{"the " + string(r.names) + " name " + o.ObjectID().Key} }
	}
	if r.typeField != nil { // monitors serve only through what uses them
		spec.Subkind = r.typeOf
		spec.StandIn = func(request reconcile.StandInRequest[Object]) Object {
			return edited(request.Object, func(v reflect.Value) { r.fields.Named("name").Of(v).SetString(request.Name) })
		}
	}
	spec.Canonical, spec.Validate, spec.Align, spec.Resolve, spec.Prepare = r.canonical, r.validate, r.align, r.resolve, r.prepare
	spec.Uses, spec.MayUse = r.uses, r.mayUse()
	return spec
}

// edited gives a copy of object after edit. The two share their lists and pointers.
func edited(object Object, edit func(reflect.Value)) Object {
	v := reflect.New(reflect.TypeOf(object)).Elem()
	v.Set(reflect.ValueOf(object))
	edit(v)
	return v.Interface().(Object)
}

// Edit makes a function of the type T one of any object.
func Edit[T Object](edit func(T) T) func(Object) Object {
	return func(object Object) Object { return edit(object.(T)) }
}

// Ask does the same for a function that answers a question.
func Ask[T Object, Answer any](ask func(T) Answer) func(Object) Answer {
	return func(object Object) Answer { return ask(object.(T)) }
}
