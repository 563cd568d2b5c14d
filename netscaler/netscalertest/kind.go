package netscalertest

import (
	"cmp"
	"slices"
	"strings"
)

// kind describes a resource: a named object, a binding or a file. Hooks are optional.
type kind struct {
	name string
	// key is the name field, or for a binding the parent's, the child's and any others.
	key   []string
	space string // kinds in one space cannot share a name
	// binding is true if the first key field points at a parent, and bindsTo is then
	// the resource that it is a binding of.
	binding bool
	bindsTo string
	// madeByPut is also true for a global binding, which has no parent.
	madeByPut bool
	// madeBy and removedBy are the actions that take the place of add and delete.
	madeBy, removedBy string
	// listedByType is true for a global binding that is listed one bind point at a time.
	listedByType bool
	// policyField names the policy in a policy binding.
	policyField string
	// settings objects are never added or deleted.
	settings bool
	// anyName is true if the key is an address, a number or the like.
	anyName bool
	ops     operation
	feature string // without it, writes warn
	fields  map[string]*field
	junk    row // returned whatever the configuration

	absent    code // for a missing object or binding
	specific  code // in place of absent, under Behavior.SpecificCodes
	duplicate code
	protected code // for deleting a built-in object

	// serve and rows replace the usual writes and reads, for a binding that is kept elsewhere.
	serve func(*call, operation, record) *envelope
	rows  func(*call, *object) []row
	// sibling picks the kind of binding that a request really makes.
	sibling func(*call, record) string
	// prepare rewrites a request before its references are looked up.
	prepare func(*call, operation, record) *envelope
	// defaults fills in what depends on other fields.
	defaults func(*object)
	// check refuses or adjusts an object that is about to be stored.
	check func(*call, change) *envelope
	// claims lists what no two objects may share, besides the key.
	claims func(*object) []claim
	// rebind decides whether a binding gives way to another with its key.
	rebind func(c *call, old, next *object) *envelope
	// remove replaces plain deletion.
	remove func(*call, *object, record) *envelope
	// part finds the member or binding that an enable or disable names, if any.
	part func(*call, *object, record) (*object, *envelope)
	// show adds what is computed to a reply.
	show func(*call, *object, row)
}

// field finds a field by its name in any letter case, as requests may spell it.
func (k *kind) field(name string) *field {
	if f := k.fields[name]; f != nil {
		return f
	}
	for spelled, f := range k.fields {
		if strings.EqualFold(spelled, name) {
			return f
		}
	}
	return nil
}

// change is a write under way. old is nil for a new object.
type change struct {
	op        operation
	old, next *object
	given     record
}

// define completes a kind with its fields.
func define(k kind, fields ...field) *kind {
	k.space = cmp.Or(k.space, k.name)
	k.absent = cmp.Or(k.absent, noResource)
	k.duplicate = cmp.Or(k.duplicate, exists)
	k.protected = cmp.Or(k.protected, notPermitted)
	k.ops |= opAdd | opRemove
	k.fields = map[string]*field{}
	fields = slices.Concat([]field{text(k.key[0]).only(k.ops).neededBy(k.ops), text("newname").steers(opRename).neededBy(opRename)}, fields)
	for _, group := range fields {
		for name := range strings.FieldsSeq(group.name) {
			f := group
			f.name = name
			if k.binding {
				f.ops |= opRemove
			}
			k.fields[name] = &f
		}
	}
	return &k
}

// bind defines a binding, whose first key field points at a parent of that kind.
func bind(k kind, parent string, fields ...field) *kind {
	k.binding, k.madeByPut, k.bindsTo = true, true, strings.Fields(parent)[0]
	owner := pointer(k.key[0], reference{kinds: strings.Fields(parent)}).neededBy(opAdd | opRemove)
	return define(k, append([]field{owner}, fields...)...)
}

// child is the field by which a binding names what it binds.
func child(name string, to reference) field { return pointer(name, to).neededBy(opAdd | opRemove) }

func to(kinds ...string) reference { return reference{kinds: kinds} }

func keyed(names ...string) []string { return names }

const (
	editable   = opSet | opUnset
	switchable = opEnable | opDisable
)
