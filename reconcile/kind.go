package reconcile

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// KindSpec is what a vendor supplies for the kind T. List, Create, Update and
// Delete are enough; a kind with only List is one that can be referred to but
// not declared. Functions get copies, which they may edit, and may be called
// from several goroutines.
//
// A write returns when its work is done, however long the device takes. It makes
// no second try at something that may have happened: it returns
// [ErrOutcomeUnknown], and the engine looks before it repeats what is left. The
// engine likewise retries [ErrNotFound] after a create, and [ErrStale] if no
// managed field has moved.
//
// # Server-assigned ids
//
// Where names are not unique, T has a string field tagged id and one string
// field tagged key, and ObjectID gives that key or, if it is empty, the name. The
// key then lives in the mark. The vendor deals in ids alone: it reads references
// as ids, and the engine hands it ids in the references that it writes. A caller
// who sets the id field picks the object to adopt.
type KindSpec[T Object] struct {
	// List returns every object, built-in and foreign ones included, with all
	// list fields. It must fail rather than return less.
	List func(context.Context, ListRequest) ([]Found[T], error)
	// Get returns one object or [ErrNotFound]. Without it the engine lists.
	Get func(context.Context, GetRequest[T]) (Found[T], error)
	// Create makes the object with its contents and mark.
	Create func(context.Context, CreateRequest[T]) error
	// Update makes the differences good, adding before it removes.
	Update func(context.Context, UpdateRequest[T]) error
	// Delete removes the object.
	Delete func(context.Context, DeleteRequest[T]) error

	// CreateMany and UpdateMany, if set, take several objects that do not depend
	// on each other, for a bulk call or a transaction. They return one error,
	// or nil, for each request.
	CreateMany func(context.Context, []CreateRequest[T]) []error
	UpdateMany func(context.Context, []UpdateRequest[T]) []error

	// Marks says where ownership is recorded.
	Marks MarkPlace
	// MarkFits reports whether the object has room for the mark, as in a comment
	// of limited length. Where it has not, the mark is kept in the ledger.
	MarkFits func(T, Mark) bool

	// OnDemand spares a full run from listing the kind, unless the run declares it,
	// refers to it, deletes something that it can refer to, or finds it in the
	// owner's record of kinds. That record is kept in [DriverSpec.Ledger]; a driver
	// without one lists every kind.
	OnDemand bool
	// ExportOnRequest leaves the kind out of an export that does not name it.
	ExportOnRequest bool
	// Checked says in a sentence how the kind was checked against the device.
	Checked string

	// Canonical gives the one spelling of an object, on either side. It turns
	// references into keys, hides what the device adds by itself, and leaves
	// what it cannot parse for Validate. Twice gives the same as once.
	Canonical func(T) T
	// Validate checks a desired object in canonical form. It returns [Invalid]
	// errors, joined if there are several.
	Validate func(T) error
	// Align returns the desired New, respelled wherever it means the same as the
	// actual Old, for equivalences that have no canonical form.
	Align func(Pair[T]) T
	// Resolve finishes the canonical form of a desired object where that takes a
	// look at the device. It must not change the key.
	Resolve func(context.Context, ResolveRequest[T]) (T, error)
	// Prepare looks up and checks the inputs to creation. It is called only when
	// a create or a replace is planned, and must not change the key.
	Prepare func(context.Context, ResolveRequest[T]) (T, error)
	// Effect decides for conditional fields, and is required if T has any.
	Effect func(FieldChange[T]) Effect
	// DeleteRisk returns [DataLoss] if deleting or replacing the object loses
	// data or an address.
	DeleteRisk func(T) Permission
	// Collective is for kinds whose objects take effect together with nothing
	// referring to them, as firewall rules do. A new one may be meant to cover for
	// an old one, so none is pruned unless all the kind's other writes succeed.
	Collective bool
	// Disabled reports whether the object is switched off, and takes no traffic. An
	// update that makes it so waits for those that switch others on, and for the
	// updates of what uses it, and is not started if one of them fails.
	Disabled func(T) bool

	// UniqueKeys lists what the object holds that no other can, of any kind, as
	// text for people: "address 192.0.2.1".
	UniqueKeys func(T) []string
	// Uses lists what the object depends on beyond its ref fields, such as names
	// in a script. These order the work and hold off deletes, and need not exist.
	Uses func(T) []ID
	// MayUse names every kind that Uses or [Found.Uses] can give.
	MayUse []string
	// Referrers lists the objects that refer to this one. Without it the engine
	// lists every kind that could.
	Referrers func(context.Context, GetRequest[T]) ([]ID, error)

	// StandIn opts in to replacement without downtime. It returns the object
	// under the temporary name in [StandInRequest]. Set it only for kinds that
	// hold no data and no unique key, and that serve only through their referrers.
	StandIn func(StandInRequest[T]) T
}

// MarkPlace is where a kind's marks are kept.
type MarkPlace int

const (
	// MarkOnObject means that Create stores the mark and Update can change it.
	MarkOnObject MarkPlace = iota
	// MarkAtCreate means that Create stores the mark and nothing can change it.
	MarkAtCreate
	// MarkInLedger means that the engine keeps it in [DriverSpec.Ledger].
	MarkInLedger
	// MarkNowhere is for device-wide switches, which nobody owns. They are
	// created and updated as listed, and never deleted.
	MarkNowhere
)

// Kind is one type of object, as made by [NewKind].
type Kind struct {
	kind *kind
}

func (k Kind) orZero() *kind {
	if k.kind == nil {
		return &kind{schema: &schema{}}
	}
	return k.kind
}

// Name is what the kind's ObjectID calls it.
func (k Kind) Name() string { return k.orZero().name }

// Type is the kind's struct type.
func (k Kind) Type() reflect.Type { return k.orZero().goType }

// Fields describes the kind's fields, in the struct's order.
func (k Kind) Fields() []Field { return describe(k.orZero().fields) }

// Marks says where the kind's ownership is recorded.
func (k Kind) Marks() MarkPlace { return k.orZero().marks }

// ReadOnly reports whether the kind can only be referred to.
func (k Kind) ReadOnly() bool { return k.orZero().create == nil }

// kind is a KindSpec with T erased. A function is nil where the spec's is, unless
// it has a natural default.
type kind struct {
	*schema
	name   string
	goType reflect.Type
	err    error
	marks  MarkPlace
	mayUse []string
	// open kinds may refer to kinds that the driver lacks.
	open    bool
	checked string
	// idField and keyField are set where the server assigns ids.
	idField, keyField *field

	list       func(context.Context, ListRequest) ([]Found[Object], error)
	get        func(context.Context, GetRequest[Object]) (Found[Object], error)
	referrers  func(context.Context, GetRequest[Object]) ([]ID, error)
	create     func(context.Context, []CreateRequest[Object]) []error
	update     func(context.Context, []UpdateRequest[Object]) []error
	remove     func(context.Context, DeleteRequest[Object]) error
	resolve    func(context.Context, ResolveRequest[Object]) (Object, error)
	prepare    func(context.Context, ResolveRequest[Object]) (Object, error)
	respell    func(Object) Object
	validate   func(Object) error
	align      func(actual, desired Object) Object
	effect     func(from, to Object, d Difference) Effect
	deleteRisk func(Object) Permission
	disabled   func(Object) bool
	uniqueKeys func(Object) []string
	uses       func(Object) []ID
	standIn    func(Object, string) Object

	createsMany, updatesMany, hasUniqueKeys, collective bool
}

// NewKind checks spec and T's tags. Any fault is reported by the first use of the
// [Driver] that holds the kind.
func NewKind[T Object](spec KindSpec[T]) Kind { return newKind(reflect.TypeFor[T](), spec) }

// NewKindFor is [NewKind] for the struct type of prototype, and costs no code per
// kind. The functions get and return values of that type. References to kinds
// that the driver lacks are external.
func NewKindFor(prototype Object, spec KindSpec[Object]) Kind {
	if prototype = Unwrap(prototype); prototype == nil {
		return Kind{&kind{schema: &schema{}, err: errors.New("the prototype is nil")}}
	}
	k := newKind(reflect.TypeOf(prototype), spec)
	k.kind.open = true
	return k
}

// Checked says how the kind was checked against the device, if its vendor does.
func (k Kind) Checked() string { return k.orZero().checked }

func newKind[T Object](goType reflect.Type, spec KindSpec[T]) Kind {
	k := &kind{goType: goType, marks: spec.Marks, mayUse: slices.Clone(spec.MayUse), checked: spec.Checked}
	if k.schema, k.err = parseSchema(k.goType); k.goType.Kind() != reflect.Struct {
		return Kind{k}
	}
	k.name = reflect.Zero(goType).Interface().(Object).ObjectID().Kind
	k.err = errors.Join(k.err, k.needsEffect(spec.Effect != nil), k.findIDField(), spec.check())
	for _, f := range k.byPath {
		if f.Class != ReadOnly {
			k.mayUse = append(k.mayUse, f.References...)
		}
	}
	slices.Sort(k.mayUse)
	k.mayUse = slices.Compact(k.mayUse)
	spec.eraseReads(k)
	spec.eraseWrites(k)
	spec.eraseRules(k)
	return Kind{k}
}

func (spec KindSpec[T]) check() error {
	switch {
	case spec.List == nil:
		return errors.New("the kind needs a List function")
	case spec.Create != nil && spec.Delete == nil && spec.Marks != MarkNowhere:
		return errors.New("the kind needs a Delete function")
	case spec.StandIn != nil && spec.UniqueKeys != nil:
		return errors.New("a kind with unique keys cannot have a stand-in")
	}
	return nil
}

func (k *kind) findIDField() error {
	var keys []*field
	for _, f := range k.fields {
		if f.isID {
			k.idField = f
		} else if f.Class == Key {
			keys = append(keys, f)
		}
	}
	if k.idField == nil {
		return nil
	}
	if len(keys) != 1 || keys[0].Type.Kind() != reflect.String {
		return errors.New("a kind with an id field needs exactly one key field, a string")
	}
	k.keyField = keys[0]
	return nil
}

func (spec KindSpec[T]) eraseReads(k *kind) {
	k.list = func(ctx context.Context, r ListRequest) ([]Found[Object], error) {
		all, err := spec.List(ctx, r)
		return mapSlice(all, recastFound[Object, T]), err
	}
	if spec.Get != nil {
		k.get = func(ctx context.Context, r GetRequest[Object]) (Found[Object], error) {
			one, err := spec.Get(ctx, recastGet[T](r))
			return recastFound[Object](one), err
		}
	}
	if spec.Referrers != nil {
		k.referrers = func(ctx context.Context, r GetRequest[Object]) ([]ID, error) {
			return spec.Referrers(ctx, recastGet[T](r))
		}
	}
	k.resolve, k.prepare = eraseResolver(spec.Resolve), eraseResolver(spec.Prepare)
}

func eraseResolver[T Object](resolve func(context.Context, ResolveRequest[T]) (T, error)) func(context.Context, ResolveRequest[Object]) (Object, error) {
	if resolve == nil {
		return nil
	}
	return func(ctx context.Context, r ResolveRequest[Object]) (Object, error) {
		return resolve(ctx, ResolveRequest[T]{Object: copyOf[T](r.Object), Reading: r.Reading})
	}
}

func (spec KindSpec[T]) eraseWrites(k *kind) {
	if spec.Create == nil {
		return
	}
	if spec.Update == nil {
		spec.Update = func(context.Context, UpdateRequest[T]) error { return errors.New("the kind has no Update function") }
	}
	k.createsMany, k.updatesMany = spec.CreateMany != nil, spec.UpdateMany != nil
	k.create = func(ctx context.Context, rs []CreateRequest[Object]) []error {
		return oneOrMany(ctx, mapSlice(rs, recastCreate[T]), spec.Create, spec.CreateMany)
	}
	k.update = func(ctx context.Context, rs []UpdateRequest[Object]) []error {
		return oneOrMany(ctx, mapSlice(rs, recastUpdate[T]), spec.Update, spec.UpdateMany)
	}
	k.remove = func(ctx context.Context, r DeleteRequest[Object]) error {
		if spec.Delete == nil {
			return Invalid("", "a %s cannot be deleted", k.name)
		}
		return spec.Delete(ctx, DeleteRequest[T]{Current: r.Current.(T), Native: r.Native})
	}
}

func oneOrMany[R any](ctx context.Context, requests []R, one func(context.Context, R) error, many func(context.Context, []R) []error) []error {
	if len(requests) == 1 {
		return []error{one(ctx, requests[0])}
	}
	errs := many(ctx, requests)
	if len(errs) != len(requests) {
		return slices.Repeat([]error{fmt.Errorf("%w: %d results for %d objects", ErrOutcomeUnknown, len(errs), len(requests))}, len(requests))
	}
	return errs
}

func (spec KindSpec[T]) eraseRules(k *kind) {
	k.validate, k.deleteRisk = eraseQuery(spec.Validate), eraseQuery(spec.DeleteRisk)
	k.uniqueKeys, k.uses = eraseQuery(spec.UniqueKeys), eraseQuery(spec.Uses)
	k.disabled = eraseQuery(spec.Disabled)
	k.hasUniqueKeys, k.collective = spec.UniqueKeys != nil, spec.Collective
	if spec.Canonical != nil {
		k.respell = func(o Object) Object { return spec.Canonical(o.(T)) }
	}
	if spec.Align != nil {
		k.align = func(actual, desired Object) Object {
			return spec.Align(Pair[T]{copyOf[T](actual), copyOf[T](desired)})
		}
	}
	if spec.Effect != nil {
		k.effect = func(from, to Object, d Difference) Effect { return spec.Effect(FieldChange[T]{from.(T), to.(T), d}) }
	}
	if spec.StandIn != nil {
		k.standIn = func(o Object, name string) Object { return spec.StandIn(StandInRequest[T]{copyOf[T](o), name}) }
	}
}

// eraseQuery makes a function that gives the zero R where the spec has none.
func eraseQuery[T Object, R any](query func(T) R) func(Object) R {
	return func(o Object) (answer R) {
		if query != nil {
			answer = query(o.(T))
		}
		return answer
	}
}

func copyOf[T any](object Object) T { return clone(reflect.ValueOf(object)).Interface().(T) }

func mapSlice[A, B any](from []A, convert func(A) B) []B {
	to := make([]B, len(from))
	for i, a := range from {
		to[i] = convert(a)
	}
	return to
}

// canonical returns a copy of object in the form that is compared.
func (k *kind) canonical(object Object) (Object, error) {
	v := clone(reflect.ValueOf(object))
	if k.respell != nil {
		k.respellEnumerations(v)
		v.Set(reflect.ValueOf(k.respell(v.Interface().(Object))))
	}
	err := k.normalize(v)
	return v.Interface().(Object), err
}

// changes compares two complete objects, effects included.
func (k *kind) changes(from, to Object) differences {
	found := k.exactDifferences(reflect.ValueOf(from), reflect.ValueOf(to))
	found.decide(func(d Difference) Effect { return k.effect(from, to, d) })
	return found
}

// assignedID is the id that the server gave object, if the kind has any.
func (k *kind) assignedID(object Object) string {
	if k.idField == nil {
		return ""
	}
	return k.idField.of(reflect.ValueOf(object)).String()
}

func withText(object Object, f *field, text string) Object {
	return edited(object, func(v reflect.Value) { f.of(v).SetString(text) })
}
