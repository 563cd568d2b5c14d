package reconcile

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/plan"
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
	plan    plan.Plan
	partial bool
	values  bool
	// subkinds are those of the declared objects, by kind.
	subkinds map[string][]string
}

// orEmpty lets the nil that [Result.Plan] can give read as a plan with nothing in it.
func (p *Plan) orEmpty() *Plan { return cmp.Or(p, &Plan{}) }

// Empty reports whether the plan has neither changes nor blockers.
func (p *Plan) Empty() bool { return len(p.orEmpty().plan.Changes)+len(p.orEmpty().plan.Blockers) == 0 }

// Changes lists the objects that change, by kind and key.
func (p *Plan) Changes() []Change { return lists.Map(p.orEmpty().plan.Changes, p.change) }

// Steps lists the writes in an order that is safe.
func (p *Plan) Steps() []Step { return lists.Map(p.orEmpty().plan.Steps, publicStep) }

// Kept lists the objects that would be deleted, but are still in use. They stay
// the owner's, so a later run deletes them.
func (p *Plan) Kept() (kept []ID) {
	for _, id := range p.orEmpty().plan.Kept {
		kept = append(kept, ID(id))
	}
	return kept
}

// Notes lists what is worth knowing.
func (p *Plan) Notes() (notes []Note) {
	for _, n := range p.orEmpty().plan.Notes {
		notes = append(notes, Note{ID(n.ID), n.Text})
	}
	return notes
}

// Blockers lists what keeps the plan from being applied.
func (p *Plan) Blockers() []Blocker {
	return lists.Map(p.orEmpty().plan.Blockers, func(b plan.Blocker) Blocker {
		return Blocker{ID(b.ID), b.Reason, Permission(b.Permission), publicDifferences(b.Differences, p.values)}
	})
}

func (p *Plan) change(c plan.Change) Change {
	return Change{
		Action: Action(c.Action), ID: ID(c.ID), Replaces: ID(c.Replaces), Differences: publicDifferences(c.Differences, p.values),
		Reason: c.Reason, Risk: Permission(c.Risk), Resets: slices.Clone(c.Resets),
	}
}

func publicStep(s plan.Step) Step {
	return Step{Action: Action(s.Action), ID: ID(s.Object.ID), After: slices.Clone(s.After)}
}
