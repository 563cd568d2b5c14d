package plan

import (
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// Options are the caller's settings. reconcile.Reconciler documents them.
type Options struct {
	Owner                       string
	Partial, Reattach           bool
	Allow                       permit.Set
	MaxDeletes, MaxRemovals     *int
	ResetUnlisted, GuardOutages bool
	// Now is the time at which certificates have to be valid.
	Now time.Time
}

// Input is all that is known of the device and of what should be on it.
type Input struct {
	Snapshot *actual.Snapshot
	Desired  *desired.Set
	// Prepared holds the answers to earlier Needs.Prepare, by folded ID.
	Prepared map[ident.ID]Prepared
	// renames has the objects that Snapshot shows under a new key, as they were read.
	renames map[ident.ID]*actual.Object
}

// Prepared is what desired.Object.Prepare gave, if that was not a failed read.
type Prepared struct {
	Value any
	Err   error
}

// Needs is what the caller has to add to the input. Only one field is set.
type Needs struct {
	Read    actual.Query
	Prepare []*desired.Object
	// Imply are unlisted objects to add to the desired ones.
	Imply []*desired.Object
}

// Outcome has one of its fields set.
type Outcome struct {
	Plan   *Plan
	Needs  *Needs
	Faults fault.List
	// Unreadable is the refusal of a read that the plan cannot do without.
	Unreadable error
}

// Make drafts plans until one can be ordered: a draft with a cycle says what the
// next has to do differently.
func Make(in Input, options Options) Outcome {
	in, outcome := complete(in, options)
	if outcome != nil {
		return *outcome
	}
	fixes := newCycleFixes()
	for {
		d := newDraft(in, options, fixes)
		switch d.decideAll(); {
		case len(d.needs.Prepare) > 0:
			return Outcome{Needs: &Needs{Prepare: d.needs.Prepare}}
		case d.outdated:
		case !d.needs.Read.Empty():
			return Outcome{Needs: &Needs{Read: d.needs.Read}}
		case d.unreadable != nil:
			return Outcome{Unreadable: d.unreadable}
		case len(d.needs.Imply) > 0:
			return Outcome{Needs: &Needs{Imply: d.needs.Imply}}
		case len(d.faults)+len(in.Desired.Faults) > 0:
			return Outcome{Faults: append(d.faults, in.Desired.Faults...)}
		case d.order():
			return Outcome{Plan: d.finish()}
		}
	}
}

func read(q actual.Query) *Outcome {
	q.SkipUnreadable = true
	return &Outcome{Needs: &Needs{Read: q}}
}

// readWhatIsOwned returns nil once all has been read that a full run could prune.
func readWhatIsOwned(in Input, options Options) *Outcome {
	var q actual.Query
	q.Kinds, q.Objects = missedByFilter(in, options.Owner)
	q.Kinds = slices.Concat(q.Kinds, unreadKinds(in, options), in.Snapshot.Unlisted(lineKinds(in)))
	q.Objects = append(q.Objects, unreadParents(in, options)...)
	if !q.Empty() {
		return read(q)
	}
	if err := missedRead(in, options); err != nil {
		return &Outcome{Unreadable: err}
	}
	return nil
}

// complete adds to the desired objects what only the device can tell of them. It gives
// an outcome if that takes another read.
func complete(in Input, options Options) (Input, *Outcome) {
	if outcome := readWhatIsOwned(in, options); outcome != nil {
		return in, outcome
	}
	if ids := untracedRenames(in); len(ids) > 0 {
		return in, read(actual.Query{ReferrersOf: ids})
	}
	in.Desired = withKeys(in.Desired, in.Snapshot)
	in = withRenames(in, options)
	in.Desired = withSuccessors(in, options, lineKinds(in))
	in.Desired = withContributions(in, options)
	var unread []ident.ID
	if in.Desired, unread = withBackups(in, options); len(unread) > 0 {
		return in, read(actual.Query{Objects: unread})
	}
	if in.Desired, unread = withDefaults(in, options); len(unread) > 0 {
		return in, read(actual.Query{Objects: unread})
	}
	if kinds := in.Snapshot.Unlisted(controllerKinds(in)); len(kinds) > 0 {
		return in, read(actual.Query{Kinds: kinds})
	}
	in.Desired = withControls(in, options)
	return in, nil
}

// withKeys lets a caller refer to an object by its assigned id.
func withKeys(wanted *desired.Set, s *actual.Snapshot) *desired.Set {
	if len(s.Keys()) == 0 {
		return wanted
	}
	return wanted.With(s.Device, lists.Map(wanted.All, func(o *desired.Object) *desired.Object {
		return o.With(s.Keys().InPlaceOfIDs(s.Device, o.Kind, o.Value))
	}))
}
