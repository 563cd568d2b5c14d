package netscaler

import (
	"cmp"

	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Kind describes a NITRO resource for [Config.Kinds]. Only Object is required.
//
// Object is the zero value of a struct whose ObjectID gives the resource's name
// as its kind. Fields have NITRO's names as their JSON names, and "trueup" tags as
// package reconcile describes. The owner is kept in a mutable field named comment
// if there is one, and otherwise in the ledger. A "nitro" tag is "-" for a field
// that does not travel, or else a comma-separated list of these:
//
//	name=x       NITRO calls it x, not by its JSON name
//	read=x       and returns it as x
//	bool=ON/OFF  the spelling of true and false
//	unit=1m      a duration counts in this unit, not in seconds
//	unitfield=x  or in the unit that the field x names
//	range=1-9    the values it takes; zero, if outside, is written as an unset
//	default=x    what it is when a reply leaves it out
//	blank=x      the placeholder that stands for no value
//	needs=x      an update of it must repeat the field x
//	address      an IP address
//	nounset      the unset action does not take it
//	coupled      it is checked together with others, so a reset sends its default and no unset
//	selects      every update and delete must repeat it
//	switches     a [State], which the enable and disable actions change
//	switch=x     and does so at the resource x, by its name
//	drain        an argument of the disable action
//	usual=x      its default, which reads as left out wherever that is not taken for zero
//	later        only an update takes it, so one follows a create
//	repeated     every update must hold it
//	only=A|B     it is for objects whose type is one of these
//	if=x         it is for objects whose field x is true
//	domain       a domain name, in any letter case and with or without a final dot
//	listed       a key that is no name, so that an object is found by listing its kind
//	inargs       a key that a delete takes as an argument, not in its path
//	inpath       a binding's key that a delete takes in its path
//	output       it is read and never sent
//	source       the URL or local: file that an import reads
//	send         it is sent even when zero, or else its default is
//	expression   the sets, maps and named expressions in it are used
//	file=/dir    it names a file, by default in that directory
//	uses=a|b     it names an object of one of these kinds, which need not exist
//	feature=X    giving it takes this feature
//
// A list of structs, or a single name, can be the rows of a binding resource:
//
//	bind=x       the resource is KIND_x_binding
//	parent=p     or p_x_binding, whose rows name the parent by parentkey=k
//	policies     its elements have a priority, and stay in force while that changes
//	preset       the appliance binds some elements to a new object by itself
//	rebinds      an element's mutable fields change by binding it again
//	tune=a:b|c:d the parent's update, which changes an element's mutable fields,
//	             knows a as b and c as d
//	switch=k     elements are enabled and disabled at the kind x, whose key is k
//
// A pointer to a struct tagged block=r,parentkey=k holds the SSL settings that the
// resource r keeps for the object. Several key fields make a key of several parts,
// which ObjectID must join. A kind whose name ends in _binding is a global binding.
// A tag alias:"x" lets a manifest call the field x.
type Kind struct {
	_ [0]func()

	Object reconcile.Object
	// Features must be enabled for an object to do anything. A plan notes those that are not.
	Features []string

	// Settings is true if objects exist without being created, and are never deleted.
	// They have no owner. One that exists only once has no key field.
	Settings bool
	// Reserved lists the names, such as NOREWRITE, that a reference can give without an object.
	Reserved []string

	// CreatedBy and DeletedBy are the actions, such as "Import" and "clear", that take the
	// place of add and delete. An update of what an action creates repeats the action with
	// overwrite, and with Reloads then sends the action "update".
	CreatedBy, DeletedBy string
	Reloads              bool
	// AppliedBy is the resource whose action "apply" puts changes in force. The struct
	// needs a string field kernelstate, tagged nitro:"output,blank=APPLIED".
	AppliedBy string
	// SwitchedBy is for settings that are all bools: the enable and disable actions
	// name them in a list of this name.
	SwitchedBy string
	// Routing is the resource's name under routerDynamicRouting, whose objects hold
	// their lists in themselves.
	Routing string
	// Renames is true if it has the action rename, and Stats if it has statistics.
	Renames, Stats bool
	// Unlisted has a run read only the objects that are declared or owned, by name.
	Unlisted bool

	// Serving, Uses, MayUse, Canonical, Validate and UniqueKeys are as in [reconcile.KindSpec].
	Serving    func(reconcile.Object) reconcile.Serving
	Uses       func(reconcile.Object) []reconcile.ID
	MayUse     []string
	Canonical  func(reconcile.Object) reconcile.Object
	Validate   func(reconcile.Object) error
	UniqueKeys func(reconcile.Object) []string
	// BuiltIn picks the appliance's own objects that its replies do not mark as such.
	BuiltIn func(reconcile.Object) bool
	// DeleteRisk is the permission that deleting or replacing an object needs.
	DeleteRisk reconcile.Permission
	// ExportOnRequest keeps the kind out of an export that does not name it.
	ExportOnRequest bool
	// Checked says in a sentence how the description was checked.
	Checked string
}

func (k Kind) rules() resource.Rules {
	calls := resource.Calls{
		CreatedBy: k.CreatedBy, DeletedBy: k.DeletedBy, AppliedBy: k.AppliedBy, SwitchedBy: k.SwitchedBy, Routing: k.Routing,
		Reloads: k.Reloads, Unlisted: k.Unlisted,
		Renames: k.Renames, HasStats: k.Stats,
	}
	return resource.Rules{Object: k.Object, Calls: calls, Features: k.Features, Settings: k.Settings, Reserved: k.Reserved, BuiltIn: k.BuiltIn, Spec: resource.Spec{
		Canonical: k.Canonical, Validate: k.Validate, UniqueKeys: k.UniqueKeys,
		DeleteRisk: func(reconcile.Object) reconcile.Permission { return k.DeleteRisk },
		Serving:    k.Serving, Uses: k.Uses, MayUse: k.MayUse,
		OnDemand: true, ExportOnRequest: k.ExportOnRequest, Checked: cmp.Or(k.Checked, "Only by the program that added it."),
	}}
}
