package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/trueup/trueup/reconcile/internal/kind"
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

// What else only a [Step] does.
const (
	// Rename gives the object its new key.
	Rename Action = "rename"
	// Drain has members of a pool take no new connections.
	Drain Action = "drain"
	// Wait writes nothing, and waits for members of a pool.
	Wait Action = "wait"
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
	// OldCertificates are those that the object stops being or presenting, and
	// NewCertificates those that it starts to.
	OldCertificates, NewCertificates []Certificate
	// Stages says in words how members are exchanged, if that takes several steps.
	Stages []string
}

// Step is one write on one object. A [Change] takes one or more.
type Step struct {
	Action Action
	ID     ID
	// After holds the indexes in [Plan.Steps] of those that must succeed first.
	After []int
	// Stage says in words what a step does to the members of a pool.
	Stage string
}

// String gives the action and the object.
func (s Step) String() string {
	if s.Stage != "" {
		return string(s.Action) + " " + s.ID.String() + " (" + s.Stage + ")"
	}
	return string(s.Action) + " " + s.ID.String()
}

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
	device   Device
	// edits is true if the plan is on nobody's behalf.
	edits bool
	// again makes the plan anew.
	again func(context.Context) (*Plan, error)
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
func (p *Plan) Notes() []Note { return publicNotes(p.orEmpty().plan.Notes) }

// Warnings lists the outages that the plan causes and that do not block it.
func (p *Plan) Warnings() []Note { return publicNotes(p.orEmpty().plan.Warnings) }

func publicNotes(all []plan.Note) (notes []Note) {
	for _, n := range all {
		notes = append(notes, Note{ID(n.ID), n.Text})
	}
	return notes
}

// Device is the one that the plan is for. It is zero without [Reconciler.NameDevice],
// and if the device does not tell.
func (p *Plan) Device() Device { return p.orEmpty().device }

// Blockers lists what keeps the plan from being applied.
func (p *Plan) Blockers() []Blocker {
	return lists.Map(p.orEmpty().plan.Blockers, func(b plan.Blocker) Blocker {
		return Blocker{ID(b.ID), b.Reason, Permission(b.Permission), publicDifferences(b.Differences, p.values)}
	})
}

func (p *Plan) change(c plan.Change) Change {
	return Change{
		Action: Action(c.Action), ID: ID(c.ID), Replaces: ID(c.Replaces), Differences: publicDifferences(c.Differences, p.values),
		Reason: c.Reason, Risk: Permission(c.Risk), Resets: slices.Clone(c.Resets), Stages: slices.Clone(c.Stages),
		OldCertificates: publicCertificates(c.OldCertificates), NewCertificates: publicCertificates(c.NewCertificates),
	}
}

func publicCertificates(all []kind.Certificate) (certificates []Certificate) {
	for _, c := range all {
		c.Names = slices.Clone(c.Names)
		certificates = append(certificates, Certificate(c))
	}
	return certificates
}

func publicStep(s plan.Step) Step {
	return Step{Action: Action(s.Action), ID: ID(s.Object.ID), After: slices.Clone(s.After), Stage: s.Stage.String()}
}
