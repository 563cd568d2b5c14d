package reconcile

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/plan"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// recordVersion changes only if a key loses or alters its meaning.
const recordVersion = 1

// Record says what an apply did, with each object before and after and no secret.
// Store it as JSON; [Reconciler.PlanUndo] plans the way back from it.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Vendor  string    `json:"vendor"`
	// Device is zero unless the plan was made under [Reconciler.NameDevice].
	Device Device `json:"device,omitzero"`
	// Owner is empty for an edit.
	Owner string `json:"owner,omitempty"`
	// User is for the caller to fill in. Release is trueup's, as far as the program knows.
	User    string           `json:"user,omitempty"`
	Release string           `json:"release,omitempty"`
	Objects []RecordedObject `json:"objects"`
}

// RecordedObject is one object on which a write was tried.
type RecordedObject struct {
	Kind string `json:"kind"`
	// Key is the object's after the run, and FormerKey the one that it was renamed from.
	Key       string `json:"key"`
	FormerKey string `json:"formerKey,omitempty"`
	// Action is that of the change which the object was part of.
	Action Action `json:"action"`
	// Done is false if that change failed or was cut short.
	Done bool `json:"done"`
	// Contribution is true if Before and After hold only the owner's entries.
	Contribution bool `json:"contribution,omitempty"`
	// Ignore names the fields that were someone else's, and Secrets those that the run
	// wrote and that are left out here.
	Ignore  []string `json:"ignore,omitempty"`
	Secrets []string `json:"secrets,omitempty"`
	// Before is nil if the run created the object, and After if it deleted it.
	Before *RecordedState `json:"before"`
	After  *RecordedState `json:"after"`
}

// RecordedState is an object at one time.
type RecordedState struct {
	// Object is the kind's struct, as encoding/json writes it.
	Object json.RawMessage `json:"object"`
	Owners []string        `json:"owners,omitempty"`
	Keep   bool            `json:"keep,omitempty"`
	// Planned is true if the object could not be read back, so that this is what the
	// run set out to write.
	Planned bool `json:"planned,omitempty"`
}

// ParseRecord reads a [Record] from its JSON.
func ParseRecord(data []byte) (*Record, error) {
	record := new(Record)
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), record); err != nil {
		return nil, Invalid("", "not a record of an apply: %w", err)
	}
	return record, record.check()
}

func (r *Record) check() error {
	switch {
	case r == nil || r.Version < 1 || r.Vendor == "" || r.Objects == nil:
		return Invalid("", "not a record of an apply")
	case r.Version > recordVersion:
		return Invalid("version", "the record is from a later release of trueup: this one reads version %d, not %d", recordVersion, r.Version)
	}
	return nil
}

// Record describes the apply, however it ended. It is nil if no plan was made.
func (r *Result) Record() *Record {
	if r.plan == nil {
		return nil
	}
	record := &Record{
		Version: recordVersion, Time: r.time.UTC().Truncate(time.Second), Vendor: r.plan.driver.spec.Name, Device: r.plan.device,
		Owner: r.plan.plan.Owner, Release: release(), Objects: []RecordedObject{},
	}
	if r.plan.edits {
		record.Owner = ""
	}
	places := map[ID]int{}
	for _, attempt := range r.attempts() {
		for _, o := range attempt.recordedObjects() {
			if i, again := places[ID{o.Kind, o.Key}]; again {
				record.Objects[i].After, record.Objects[i].Done = o.After, o.Done
			} else {
				places[ID{o.Kind, o.Key}], record.Objects = len(record.Objects), append(record.Objects, o)
			}
		}
	}
	return record
}

func release() string {
	const module = "github.com/trueup/trueup"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
			if m.Path == module {
				return m.Version
			}
		}
	}
	return ""
}

func (r *Result) recordedObjects() (objects []RecordedObject) {
	p := &r.plan.plan
	done := map[int]bool{}
	for _, change := range r.applied.Done {
		done[change] = true
	}
	formerKeys := p.FormerKeys()
	for _, o := range r.applied.Tried {
		if o.StandIn || o.Before == nil && o.End != plan.AsDesired {
			continue
		}
		recorded := RecordedObject{Kind: o.ID.Kind, Key: o.ID.Key, FormerKey: formerKeys[o.Folded].Key, Action: Action(p.Changes[o.Change].Action), Done: done[o.Change]}
		if o.Desired != nil {
			recorded.Contribution, recorded.Ignore = o.Desired.Contributes, slices.Sorted(maps.Keys(o.Desired.Ignore))
		}
		recorded.Secrets = secretsWritten(o, p.Changes[o.Change])
		if o.Before != nil {
			recorded.Before = recordedState(o.Kind, p.Snapshot.Device.Repoint(o.Kind, p.OwnPartBefore(o), formerKeys), o.Before.Record)
		}
		if o.End != plan.Gone {
			after, now := o.After, r.applied.Snapshot.Get(o.Folded)
			readBack := now != nil && r.applied.ReadBack
			if readBack {
				after = now.Value
			}
			owners, _ := o.Mark.Parse()
			recorded.After = recordedState(o.Kind, p.OwnPartAfter(o, after), owners)
			recorded.After.Planned = !readBack
		}
		objects = append(objects, recorded)
	}
	return objects
}

func isUnrecorded(f *schema.Field) bool { return f.Secret || f.Class == schema.WriteOnly }

// secretsWritten names the values that o had, or may have had, and that no record holds.
func secretsWritten(o *plan.Object, change plan.Change) (fields []string) {
	if o.Before == nil {
		return nil
	}
	for _, f := range lists.Filter(o.Kind.Schema.All, isUnrecorded) {
		gives := func(object any) bool {
			return object != nil && o.Kind.Schema.Gives(object, func(given *schema.Field) bool { return given == f })
		}
		changed := slices.ContainsFunc(change.Differences, func(d schema.Difference) bool { return d.Field == f })
		mayHaveHad := f.IsInput() && (o.End == plan.Gone || gives(o.After))
		renewed := f.IsInput() && len(change.OldCertificates) > 0 && o.Kind.Certificate != nil
		if changed || renewed || o.Removes && (gives(o.Before.Value) || mayHaveHad) {
			fields = append(fields, f.Path)
		}
	}
	return fields
}

func recordedState(k *kind.Kind, object any, owners mark.Record) *RecordedState {
	object = schema.Edited(object, func(v reflect.Value) {
		schema.Walk(k.Schema.Fields, v, func(f *schema.Field, value reflect.Value) bool {
			if isUnrecorded(f) {
				value.SetZero()
			}
			return true
		})
	})
	data, _ := json.Marshal(object) // an undo says what it cannot read
	return &RecordedState{Object: data, Owners: owners.Owners, Keep: owners.Keep}
}
