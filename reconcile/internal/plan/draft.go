package plan

import (
	"cmp"
	"fmt"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// decision is a draft's work on one object.
type decision struct {
	id, folded ident.ID
	kind       *kind.Kind
	// want is nil if the object is not listed, and have if it does not exist.
	want *desired.Object
	have *actual.Object

	// shown, if set, is what the change is called, where only claims change.
	action, shown Action
	differences   schema.Differences
	reason        string
	risk, allow   permit.Set
	// mark is what the object should carry afterwards.
	mark mark.Mark
	// claims are added to the ledger before its write, and disclaims removed after.
	claims, disclaims []mark.Claim
	// backup and dropsBackup are added and removed in the same way.
	backup, dropsBackup []mark.Mark
	// renames is the object under its former key, if it is to be renamed.
	renames *actual.Object
	// outages say what the change takes from something that stays. allowsOutage is
	// true if that has the permission.
	outages                          []string
	allowsOutage                     bool
	oldCertificates, newCertificates []kind.Certificate
	// goal is the object afterwards, and refs what it then refers to.
	goal any
	refs ident.Set
	// dependsOn is the order that the caller has stated.
	dependsOn []ident.ID
	// blocked objects stay as they are.
	blocked bool
	// spared objects would be deleted, but are in use.
	spared bool
	// leftover objects are stand-ins from an interrupted run, or have a successor.
	leftover bool

	// detaches holds the objects that this one must let go of before they can be
	// deleted or handed over, each with the stand-in to point at meanwhile, or nil.
	detaches map[ident.ID]*decision
	standIn  *decision
	rollout  *rollout
	// partOf is the change that this object's steps serve, where it has none of
	// its own: it is a stand-in, or the former name of a replaced object.
	partOf *decision
	// holders are the objects that must give up a unique key first.
	holders []*decision
	// handovers are the unique keys that others take from this object, and yields
	// those of them that its interim step gives up.
	handovers, yields []handover

	rename, interim, removal, write *step
}

func (e *decision) String() string { return e.id.String() }

func (e *decision) desired() bool { return e.want.Present() }

// current is the zero value if the object does not exist.
func (e *decision) current() any {
	if e.have == nil {
		return e.kind.Zero()
	}
	return e.have.Value
}

func (e *decision) mustGo() bool { return e.want != nil && e.want.MustGo }

// creates and removes are both true of a replace under the same key.
func (e *decision) creates() bool { return e.action == Create || e.action == Replace }
func (e *decision) removes() bool { return e.action == Delete || e.action == Replace && e.have != nil }

func (e *decision) isStandIn() bool { return e.partOf != nil && e.partOf.standIn == e }

func (e *decision) change() *decision { return cmp.Or(e.partOf, e) }

// draft is one try at a plan.
type draft struct {
	Options
	device   *kind.Device
	snapshot *actual.Snapshot
	objects  []*actual.Object
	desired  *desired.Set
	prepared map[ident.ID]Prepared
	renames  map[ident.ID]*actual.Object
	// fixes outlast the draft.
	fixes cycleFixes

	decisions       map[ident.ID]*decision
	all             []*decision
	notes, warnings []Note
	blockers        []Blocker
	faults          fault.List
	kinds           KindRecord
	ordering

	needs      Needs
	unreadable error
	// outdated is set if something was decided on a goal that later changed.
	outdated bool
	// aliases are those of the desired objects, once foldUse has needed them.
	aliases map[ident.ID]ident.ID
}

func newDraft(in Input, options Options, fixes cycleFixes) *draft {
	objects := in.Snapshot.All()
	return &draft{
		Options: options, device: in.Snapshot.Device, snapshot: in.Snapshot, objects: objects,
		desired: in.Desired, prepared: in.Prepared, renames: in.renames, fixes: fixes,
		decisions: make(map[ident.ID]*decision, max(len(in.Desired.All), len(objects))),
		needs:     Needs{Read: actual.Query{SkipUnreadable: true}},
	}
}

// decideAll settles what happens to each object.
func (d *draft) decideAll() {
	for _, want := range d.desired.All {
		e := d.add(want.ID, want.Kind)
		e.want, e.allow = want, e.allow|want.Allow
		d.decide(e)
	}
	d.prune()
	d.freeUniqueKeys()
	d.awaitFormerKeys()
	d.clearTheWay()
	d.applyFixes()
	d.planRenames()
	d.planRollouts()
	d.planBackups()
	d.findOutages()
	unused, unlisted := d.kindsToForget()
	d.kinds = KindRecord{Add: d.kindsToRecord(d.Owner), Remove: unused}
	d.needs.Read.Kinds = append(d.needs.Read.Kinds, unlisted...)
	for _, e := range d.all {
		if e.removes() && !d.snapshot.Traced(e.have) {
			d.needs.Read.ReferrersOf = append(d.needs.Read.ReferrersOf, e.have.ID)
		}
	}
}

func (d *draft) add(id ident.ID, k *kind.Kind) *decision {
	folded := d.device.Fold(id)
	e := &decision{id: id, folded: folded, kind: k, have: d.snapshot.Get(folded), allow: d.Allow}
	if e.have != nil {
		e.goal, e.refs, e.mark = e.have.Value, d.snapshot.References(e.have), e.have.Mark
	}
	d.decisions[folded], d.all = e, append(d.all, e)
	return e
}

func (d *draft) note(id ident.ID, format string, args ...any) {
	d.notes = append(d.notes, Note{ID: id, Text: fmt.Sprintf(format, args...)})
}

// block records that the object cannot go ahead, unless lift, if not zero, is granted.
func (d *draft) block(id ident.ID, lift permit.Set, format string, args ...any) {
	d.blockers = append(d.blockers, Blocker{ID: id, Reason: fmt.Sprintf(format, args...), Permission: lift})
}

// refuse blocks e and leaves it as it is, showing how it differs.
func (d *draft) refuse(e *decision, lift permit.Set, format string, args ...any) {
	d.blockers = append(d.blockers, Blocker{ID: e.id, Reason: fmt.Sprintf(format, args...), Permission: lift, Differences: e.differences})
	e.action, e.blocked = "", true
}
