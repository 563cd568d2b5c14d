package reconcile

import (
	"reflect"
	"slices"
)

// Action is what is done to an object.
type Action string

// What a plan does to an object.
const (
	Create Action = "create"
	Update Action = "update"
	// Replace deletes the object and creates it from the declaration alone.
	Replace Action = "replace"
	// Adopt adds our name to an existing object's owners.
	Adopt Action = "adopt"
	// Release drops our name and leaves the object.
	Release Action = "release"
	Delete  Action = "delete"
)

// What only a [Step] does, to an object that refers to one that is deleted.
const (
	// Detach drops the reference for the time being.
	Detach Action = "detach"
	// Repoint moves the reference to a stand-in.
	Repoint Action = "repoint"
)

// Change is all that happens to one object.
type Change struct {
	Action Action
	ID     ID
	// Replaces is the object that a replace removes. It is ID, unless that takes
	// over a unique key under a new name or kind.
	Replaces ID
	// Differences lists what changes; for a create, what the object is made with.
	Differences []Difference
	// Reason says why, where the action and differences do not.
	Reason string
	// Risk holds [Downtime] and [DataLoss] if the change causes them.
	Risk Permission
	// Resets names the fields that a replace returns to the device's defaults,
	// because they are not declared.
	Resets []string
}

// Step is one write on one object. A [Change] takes one or more.
type Step struct {
	Action Action
	ID     ID
	// After holds the indexes in [Plan.Steps] of those that must succeed first.
	After []int
}

// String gives the action and the object.
func (s Step) String() string { return string(s.Action) + " " + s.ID.String() }

// Note is something worth knowing that stops nothing.
type Note struct {
	// ID is zero if the note is about the whole plan.
	ID   ID
	Text string
}

// Blocker is a reason why a plan must not be applied.
type Blocker struct {
	// ID is zero if the blocker is about the whole plan.
	ID     ID
	Reason string
	// Permission lifts the blocker. It is zero if none does.
	Permission Permission
	// Differences show how the object differs, if that is the trouble.
	Differences []Difference
}

// Plan is what [Reconciler.Apply] would do. It never changes, and its methods
// return copies. Its text is for people and may change; programs use the methods
// or its JSON.
type Plan struct {
	driver  *Driver
	owner   string
	device  *state
	wishes  *wishes
	planned map[ID]*entry

	changes  []*entry
	steps    []*step
	kept     []ID
	notes    []Note
	blockers []Blocker
}

// orEmpty lets the nil that [Result.Plan] can give read as a plan with nothing in it.
func (p *Plan) orEmpty() *Plan {
	if p == nil {
		return &Plan{}
	}
	return p
}

// Empty reports whether the plan has neither changes nor blockers.
func (p *Plan) Empty() bool { return len(p.orEmpty().changes) == 0 && len(p.orEmpty().blockers) == 0 }

// Changes lists the objects that change, by kind and key.
func (p *Plan) Changes() []Change { return mapSlice(p.orEmpty().changes, (*entry).export) }

// Steps lists the writes in an order that is safe.
func (p *Plan) Steps() []Step { return mapSlice(p.orEmpty().steps, (*step).export) }

// Kept lists the objects that would be deleted, but are still in use. They stay
// the owner's, so a later run deletes them.
func (p *Plan) Kept() []ID { return slices.Clone(p.orEmpty().kept) }

// Notes lists what is worth knowing.
func (p *Plan) Notes() []Note { return slices.Clone(p.orEmpty().notes) }

// Blockers lists what keeps the plan from being applied.
func (p *Plan) Blockers() []Blocker {
	return mapSlice(p.orEmpty().blockers, func(b Blocker) Blocker {
		b.Differences = slices.Clone(b.Differences)
		return b
	})
}

func (e *entry) export() Change {
	c := Change{Action: e.action, ID: e.shown, Differences: e.differences.export(), Reason: e.reason, Risk: e.risk}
	if e.action != Replace {
		return c
	}
	old := e.predecessor()
	if c.Replaces = old.shown; old.kind == e.kind {
		c.Resets = resets(e.kind.fields, reflect.ValueOf(old.have.object), reflect.ValueOf(e.want.object))
		slices.Sort(c.Resets)
		c.Resets = slices.Compact(c.Resets)
	}
	return c
}

func (s *step) export() Step {
	var after []int
	for _, e := range s.before {
		after = append(after, e.from.index)
	}
	slices.Sort(after)
	return Step{Action: s.action, ID: s.entry.shown, After: slices.Compact(after)}
}
