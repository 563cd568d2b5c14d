// Package plan works out the changes that bring a device to what is desired, and
// the order of their steps. It does no I/O.
package plan

import (
	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Plan is all that an apply needs to know. It never changes.
type Plan struct {
	Owner    string
	Snapshot *actual.Snapshot
	Desired  *desired.Set

	// Changes are by kind and key. Steps are in an order that is safe, which is also
	// their priority where several may start.
	Changes []Change
	Steps   []Step
	Kept    []ident.ID

	Notes, Warnings []Note
	Blockers        []Blocker
	Kinds           KindRecord
}

// Action is what is done to an object, spelled as reconcile.Action spells it.
type Action string

// The actions. Those from Detach on are for steps only.
const (
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Adopt   Action = "adopt"
	Release Action = "release"
	Delete  Action = "delete"
	Detach  Action = "detach"
	Repoint Action = "repoint"
	Rename  Action = "rename"
	Drain   Action = "drain"
	Wait    Action = "wait"
)

// Change is all that happens to one object. reconcile.Change documents it.
type Change struct {
	Action                           Action
	ID, Replaces                     ident.ID
	Differences                      schema.Differences
	Reason                           string
	Risk                             permit.Set
	Resets, Stages                   []string
	OldCertificates, NewCertificates []kind.Certificate
}

// Note is something worth knowing that stops nothing.
type Note struct {
	ID   ident.ID
	Text string
}

// Blocker is a reason why a plan must not be applied.
type Blocker struct {
	ID          ident.ID
	Reason      string
	Permission  permit.Set
	Differences schema.Differences
}

// Object is one object that steps write, before and after.
type Object struct {
	Kind       *kind.Kind
	ID, Folded ident.ID
	// Change is the index of the change that its steps serve.
	Change int
	// Before is nil if the object does not exist, and Desired if it is not listed.
	Before  *actual.Object
	Desired *desired.Object
	// After and Mark are the object and its mark once its steps are done.
	After any
	Mark  mark.Mark
	// Claims join the ledger before it is written, and Disclaims leave it once a read
	// has shown it as it should be.
	Claims, Disclaims []mark.Claim
	// Backup and DropsBackup join and leave it at the same times.
	Backup, DropsBackup []mark.Mark
	// Resets are the places that its update returns to their defaults.
	Resets schema.Paths
	// Renames is the object as it was read, if Before shows it under its new key.
	Renames *actual.Object
	// Needs are the folded IDs that its writes may refer to.
	Needs []ident.ID
	End   End
	// Removes is true if Before is deleted, even to be made again.
	Removes bool
	// StandIn is true if it exists only during the run.
	StandIn bool
	// Steps are the indexes of its steps.
	Steps []int
}

// End is how an object is left.
type End int

// The ends.
const (
	AsDesired End = iota
	Released
	Gone
)

// Step is one write on one object.
type Step struct {
	Action Action
	Object *Object
	// After holds the indexes of the steps that must succeed first.
	After []int
	// Steps with the same Batch, if it is not zero, can share a call.
	Batch int
	// Last is the lowest priority: the step starts only when no other can.
	Last bool

	// Goal says what an update makes of the object, and Detaches what it lets go of.
	Goal     Goal
	Detaches kind.Detaches

	// Stage is set if the step is one of several that exchange a pool's members.
	Stage *Stage

	// Interruption is set if the step takes down something that is to come back.
	Interruption *Interruption
	// Resumes holds the steps whose interruption this one ends.
	Resumes []int
}

// Goal is what an update makes of an object.
type Goal int

// The goals.
const (
	// MarkOnly changes no field.
	MarkOnly Goal = iota
	// Declared lays the declaration over the object.
	Declared
	// Detached drops or repoints references.
	Detached
	// Reattached is Declared, once the elements that were dropped are back.
	Reattached
)

// Interruption says what ends a step's downtime, and how to end it otherwise.
type Interruption struct {
	// Until is the step that ends it.
	Until int
	// Restore is false where a stand-in serves meanwhile, or an earlier step sees to it.
	Restore bool
	// Lossy is true if a deleted object cannot be made again from what was read.
	Lossy bool
	// Yields are the unique keys that a detach gives up.
	Yields []Yield
}

// Yield is a unique key that an object gives up by letting go of a reference.
type Yield struct {
	Key     string
	Through ident.ID
	// Taker is the step that takes the key.
	Taker int
}

// KindRecord is how the owner's record of kinds is to change.
type KindRecord struct {
	// Add comes before any step.
	Add []mark.Mark
	// Remove comes last, for each kind of which the owner then has nothing.
	Remove []RecordedKind
}

// RecordedKind is a kind, and the ledger entries that record it.
type RecordedKind struct {
	Kind    *kind.Kind
	Entries []mark.Mark
}
