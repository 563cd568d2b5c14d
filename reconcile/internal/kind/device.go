package kind

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/reconcile/internal/fault"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// DeviceSpec is the part of a reconcile.DriverSpec that the stages use.
type DeviceSpec struct {
	Name string
	// Kinds need not be loaded; those that a Device's methods return are.
	Kinds            []*Kind
	Ledger           *Ledger
	Writers, Readers int
	RetryDelay       time.Duration
	FoldKeys         bool
	External         func(kinds []string, key string) bool
	NewReading       func() Reading
}

// Device is a vendor's kinds, and its rules for all of them. It never changes.
type Device struct {
	DeviceSpec
	byName map[string]*Kind
	byType map[reflect.Type]*Kind
	rank   map[string]int
	users  func() map[string][]*Kind
}

// NewDevice also reports faults in spec, but for those in the tags of on-demand
// kinds, which show on first use.
func NewDevice(spec DeviceSpec) (*Device, fault.List) {
	d := &Device{DeviceSpec: spec, byName: map[string]*Kind{}, byType: map[reflect.Type]*Kind{}, rank: map[string]int{}}
	d.users = sync.OnceValue(d.findUsers)
	var faults fault.List
	for i, k := range d.Kinds {
		id := ident.ID{Kind: k.Name}
		if d.byName[k.Name] != nil {
			faults.Add(id, errors.New("two kinds have this name"))
		}
		if spec.Ledger == nil && (k.Deferred != nil || k.MayUseLedger()) {
			faults.Add(id, errors.New("the kind needs a ledger, and the driver has none"))
		}
		d.byName[k.Name], d.byType[k.Type], d.rank[k.Name] = k, k, i
	}
	for _, k := range d.Kinds {
		if k.Deferred != nil || k.OnDemand && k.Open && k.Fault == nil {
			continue
		}
		faults.Add(ident.ID{Kind: k.Name}, k.Load())
		for _, name := range k.Targets {
			if d.byName[name] == nil && !k.Open {
				faults.Add(ident.ID{Kind: k.Name}, fault.Invalid("", "refers to the unknown kind %q", name))
			}
		}
	}
	return d, faults
}

// Check loads every kind that is not deferred, and reports their faults.
func (d *Device) Check() (faults fault.List) {
	for _, k := range d.Kinds {
		if k.Deferred == nil {
			faults.Add(ident.ID{Kind: k.Name}, k.Load())
		}
	}
	return faults
}

func loaded(k *Kind) *Kind {
	if k != nil {
		_ = k.Load() // declaring or reading the kind reports this
	}
	return k
}

// Kind finds a kind by name, or returns nil.
func (d *Device) Kind(name string) *Kind { return loaded(d.byName[name]) }

// KindOf finds the kind whose struct is t, or returns nil.
func (d *Device) KindOf(t reflect.Type) *Kind { return loaded(d.byType[t]) }

// Users lists the kinds that can refer to k.
func (d *Device) Users(k *Kind) []*Kind { return d.users()[k.Name] }

func (d *Device) findUsers() map[string][]*Kind {
	users := map[string][]*Kind{}
	for _, k := range d.Kinds {
		for _, name := range loaded(k).Targets {
			users[name] = append(users[name], k)
		}
	}
	return users
}

// Recorded reports whether owners' use of k is kept in the ledger, so that a full
// run need not list it otherwise.
func (d *Device) Recorded(k *Kind) bool { return k.OnDemand && d.Ledger != nil }

// Fold gives the form of id under which the engine files an object.
func (d *Device) Fold(id ident.ID) ident.ID {
	if d.FoldKeys {
		id.Key = strings.ToLower(id.Key)
	}
	return id
}

// Compare orders IDs as plans show them.
func (d *Device) Compare(a, b ident.ID) int {
	if a.Kind == b.Kind {
		return strings.Compare(a.Key, b.Key)
	}
	return cmp.Compare(d.rank[a.Kind], d.rank[b.Kind])
}

// Target is the object that a reference means, if that is of the kind named.
func (d *Device) Target(kind, reference string) ident.ID {
	if k := d.Kind(kind); k != nil && k.KeyFor != nil {
		reference = k.KeyFor(reference)
	}
	return ident.ID{Kind: kind, Key: reference}
}

// Candidates are the folded IDs that a reference can mean, of those that accept
// takes.
func (d *Device) Candidates(f *schema.Field, key string, accept func(ident.ID) bool) (ids []ident.ID) {
	for _, name := range f.References {
		if id := d.Fold(d.Target(name, key)); accept(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// IsExternal reports whether a reference that matches no object may point outside
// the kinds' view.
func (d *Device) IsExternal(f *schema.Field, key string) bool {
	unknown := slices.ContainsFunc(f.References, func(name string) bool { return d.byName[name] == nil })
	return f.Dangling || unknown || d.External != nil && d.External(f.References, key)
}

// TargetsWithIDs lists the kinds that k refers to by assigned id.
func (d *Device) TargetsWithIDs(k *Kind) (targets []*Kind) {
	for _, name := range k.Targets {
		if target := d.Kind(name); target != nil && target.IDField != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// Retries bounds how often the engine reads again what it has just written.
const Retries = 6

// Pause waits before such a read. Counting from the failure lets the objects of
// a bulk call share their pauses.
func (d *Device) Pause(ctx context.Context, failure time.Time, attempt int) error {
	select {
	case <-time.After(d.RetryDelay<<attempt - time.Since(failure)):
	case <-ctx.Done():
	}
	return ctx.Err()
}
