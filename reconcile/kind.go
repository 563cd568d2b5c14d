package reconcile

import (
	"cmp"
	"context"
	"reflect"

	"github.com/trueup/trueup/reconcile/internal/kind"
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
	// ListOwned, if set, spares a full run the objects of others. It returns at least
	// those whose mark names the owner. The engine gets or lists whatever else it needs,
	// so one that is missed is pruned late, and nothing worse. A destroy lists all.
	ListOwned func(context.Context, ListOwnedRequest) ([]Found[T], error)
	// Get returns one object or [ErrNotFound]. Without it the engine lists.
	Get func(context.Context, GetRequest[T]) (Found[T], error)
	// Create makes the object with its contents and mark.
	Create func(context.Context, CreateRequest[T]) error
	// Update makes the differences good, adding before it removes.
	Update func(context.Context, UpdateRequest[T]) error
	// Delete removes the object.
	Delete func(context.Context, DeleteRequest[T]) error
	// Rename gives the object another key in place, with its referrers following,
	// and changes nothing else. A kind with assigned ids needs none.
	Rename func(context.Context, RenameRequest[T]) error

	// CreateMany, UpdateMany and DeleteMany, if set, take several objects that do not depend
	// on each other, for a bulk call or a transaction. They return one error,
	// or nil, for each request.
	CreateMany func(context.Context, []CreateRequest[T]) []error
	UpdateMany func(context.Context, []UpdateRequest[T]) []error
	DeleteMany func(context.Context, []DeleteRequest[T]) []error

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
	// Subkind is for a kind whose objects lie in more collections than a run should
	// read. It names the one of a declared object; see [DeclaredSubkinds]. The vendor
	// must still find every object that has a mark.
	Subkind func(T) string
	// InUsedBy promises that while the kind cannot be read, [Found.UsedBy] of each
	// object names its users of this kind, or the device refuses to delete what they
	// use. The others can then still be deleted.
	InUsedBy bool
	// KeptInUse promises that Delete fails while anything uses the object. OnDemand
	// kinds that could use it then need not be readable, and are listed only to plan.
	KeptInUse bool
	// ExportOnRequest leaves the kind out of an export that does not name it.
	ExportOnRequest bool
	// Checked says in a sentence how the kind was checked against the device.
	Checked string
	// Err is a fault that the vendor found in the kind, such as in tags of its own.
	// The driver reports it in place of any other.
	Err error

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

	// Serving gives the object's part in carrying traffic. Without it, an object
	// serves unless it is Disabled.
	Serving func(T) Serving
	// Certificate describes the TLS certificate that the object is, desired or actual.
	Certificate func(T) (Certificate, bool)
	// Stats says how the objects and their members are doing, in as few requests as
	// the API allows.
	Stats func(context.Context, StatsRequest[T]) ([]Stats, error)
	// Pool is set if the objects spread traffic over members.
	Pool *Pool[T]
	// Parent names the top-level reference to the object whose settings are this
	// one's defaults. Default tags cover what the parent does not report.
	Parent string
	// Defaults is for those that no tag can state. It gets the object as an update would
	// leave it. The fields that are not zero in what it returns overrule Parent and tags.
	Defaults func(goal T) T

	// UniqueKeys lists what the object holds that no other can, of any kind, as
	// text for people: "address 192.0.2.1".
	UniqueKeys func(T) []string
	// Uses lists what the object depends on beyond its ref fields, such as names
	// in a script. These order the work and hold off deletes, and need not exist.
	Uses func(T) []ID
	// Aliases lists other keys by which Uses may name the object, such as the number
	// that stands for it in an address.
	Aliases func(T) []string
	// MayUse names every kind that Uses or [Found.Uses] can give.
	MayUse []string
	// References adds kinds to the ref tags of fields, by dotted name. It is for kinds
	// that the caller may or may not have added, and does not change what leaving a
	// field out means.
	References map[string][]string
	// KeyFor gives the key of the object that a reference means, for a kind that is
	// named by something that it makes. It returns any other text as it is.
	KeyFor func(reference string) string
	// Controls lists the fields that the object sets in those that it refers to. While
	// it is listed or stays on the device, they count only at creation.
	Controls func(T) []Control
	// Referrers lists the objects that refer to this one, of the kinds that are not
	// OnDemand. The engine lists the other kinds that could; without it, all.
	Referrers func(context.Context, GetRequest[T]) ([]ID, error)
	// ReferrersCover names the OnDemand kinds that Referrers reports as well.
	ReferrersCover []string

	// StandIn opts in to replacement without downtime. It returns the object
	// under the temporary name in [StandInRequest]. Set it only for kinds that
	// hold no data and no unique key, and that serve only through their referrers.
	StandIn func(StandInRequest[T]) T
	// Successor opts in to replacement by a copy under a new name, which stays. The
	// referrers are repointed once, where a stand-in takes two turns, and the old
	// object goes when nothing uses it. Callers go on using the first name.
	Successor func(SuccessorRequest[T]) T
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

// Kind is one type of object, as made by [NewKind] or [NewKindFor].
type Kind struct {
	kind *kind.Kind
}

// NewKind makes the kind T. Any fault in spec or in T's tags is reported by the
// first use of the [Driver] that holds the kind.
func NewKind[T Object](spec KindSpec[T]) Kind {
	return Kind{newKind(reflect.TypeFor[T](), spec.erased())}
}

// NewKindFor is [NewKind] for the struct type of prototype, and costs no code per
// kind. The functions get and return values of that type. References to kinds
// that the driver lacks are external. If the kind is OnDemand, a fault in its tags
// is reported by [Driver.Err] and by the runs that use the kind.
func NewKindFor(prototype Object, spec KindSpec[Object]) Kind {
	k := newKind(reflect.TypeOf(Unwrap(prototype)), spec)
	k.Open = true
	return Kind{k}
}

// NewDeferredKind is [NewKindFor] for a vendor with hundreds of kinds: spec is called
// once, when the kind is first needed. The kind is OnDemand and needs a ledger. It
// must have Create, and neither Controls nor Successor. [Driver.Err] leaves it out:
// a fault is reported by [Kind.Err] and by the runs that use the kind.
func NewDeferredKind(prototype Object, spec func() KindSpec[Object]) Kind {
	k, err := namedKind(reflect.TypeOf(Unwrap(prototype)))
	if err != nil {
		return NewKindFor(prototype, KindSpec[Object]{Err: err})
	}
	k.OnDemand, k.Open = true, true
	k.Deferred = func() kind.Spec {
		given := spec()
		return adapt(k.Name, given, checkDeferred(given))
	}
	return Kind{k}
}

func (k Kind) orZero() *kind.Kind { return cmp.Or(k.kind, new(kind.Kind)) }

func (k Kind) loaded() *kind.Kind {
	loaded := k.orZero()
	_ = loaded.Load() // Err reports this
	return loaded
}

// Err reports what is wrong with the kind's spec or its tags, if anything.
func (k Kind) Err() error { return publicError(k.orZero().Load()) }

// Name is what the kind's ObjectID calls it.
func (k Kind) Name() string { return k.orZero().Name }

// Type is the kind's struct type.
func (k Kind) Type() reflect.Type { return k.orZero().Type }

// Fields describes the kind's fields, in the struct's order.
func (k Kind) Fields() []Field { return publicFields(k.loaded().Schema.Fields) }

// Marks says where the kind's ownership is recorded.
func (k Kind) Marks() MarkPlace { return MarkPlace(k.loaded().Marks) }

// ReadOnly reports whether the kind can only be referred to.
func (k Kind) ReadOnly() bool { return k.orZero().ReadOnly() }

// Checked says how the kind was checked against the device, if its vendor does.
func (k Kind) Checked() string { return k.loaded().Checked }

// Parent names the field whose object supplies the defaults, if there is one.
func (k Kind) Parent() string { return k.loaded().Parent }

// ComputesDefaults reports whether the kind knows defaults that its fields do not show.
func (k Kind) ComputesDefaults() bool { return k.loaded().Defaults != nil }

// HasSuccessors reports whether the kind has a [KindSpec.Successor].
func (k Kind) HasSuccessors() bool { return k.orZero().HasSuccessors() }

// DeleteRisk is the permission that deleting object takes, which must be of the kind.
func (k Kind) DeleteRisk(object Object) Permission { return Permission(k.loaded().DeleteRisk(object)) }

// Members names the list that [Rollout] and [Reconciler.Drain] work on, if there is one.
func (k Kind) Members() string {
	if pool := k.loaded().Pool; pool != nil {
		return pool.Field
	}
	return ""
}
