package reconcile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

// ID identifies an object on one device.
type ID struct {
	Kind string
	Key  string
}

// String gives the kind and the key, safe to print.
func (id ID) String() string { return ident.ID(id).String() }

// Object is something that can exist on a device: a vendor's struct, a pointer
// to one, or either inside wrappers such as [Ignore]. Wrappers nest in any order.
type Object interface {
	// ObjectID must work on the zero value, where it names the kind.
	ObjectID() ID
}

// Absent says that object is no longer wanted, which a partial run cannot tell
// otherwise. Only its key is read. It is deleted if it is ours alone and released
// if it is shared or kept; with [TakeOver], an unowned or kept one is deleted.
// Absent of something in use is a blocker.
func Absent(object Object) Object {
	return wrap(object, func(l *Lifecycle) { l.Absent = true })
}

// Dropped has a partial run treat object as a full run treats what is no longer
// listed. Unlike [Absent], it is no blocker if the object is in use: the object
// is then left, and named by [Plan.Kept]. Only its key is read.
func Dropped(object Object) Object {
	return wrap(object, func(l *Lifecycle) { l.Dropped = true })
}

// Ignore leaves fields to someone else once the object exists. A nested field is
// named with dots, as in "members.weight", and one entry as a plan prints it, as in
// "members[web1:80].weight". An object with ignored fields is never
// replaced, since their values would be lost.
func Ignore(object Object, fields ...string) Object {
	return wrap(object, func(l *Lifecycle) { l.Ignore = slices.Concat(l.Ignore, fields) })
}

// Reset returns the named fields to their defaults while object leaves them out, as
// [Reconciler.ResetUnlisted] does for all.
func Reset(object Object, fields ...string) Object {
	return wrap(object, func(l *Lifecycle) { l.Reset = slices.Concat(l.Reset, fields) })
}

// Contribute names an object that must exist, and that may be anyone's. Besides its
// key, object holds only entries of its shared lists. These are the owner's, and
// follow the rules for objects; all else is left as it is. An entry that a later
// contribution leaves out is removed, and so are all under [Absent], or if a full
// run does not list the object.
func Contribute(object Object) Object {
	return wrap(object, func(l *Lifecycle) { l.Contribute = true })
}

// RenamedFrom says that object used to have another key. Where the device can, it is
// renamed in place and its referrers follow; otherwise the old one is dropped. Once
// that is gone, the wrapper does nothing.
func RenamedFrom(object Object, key string) Object {
	return wrap(object, func(l *Lifecycle) { l.RenamedFrom = key })
}

// RolloutPolicy says how the members of a pool are exchanged.
type RolloutPolicy struct {
	// Batch is how many members leave at a time. The default is 1.
	Batch int
	// MinUp is how many must be healthy without those that are about to leave.
	MinUp int
	// WaitHealthy is how long members have to become healthy, and Drain how long a
	// leaving one's connections have to end. The default of each is 5 minutes.
	WaitHealthy, Drain time.Duration
}

// Rollout has the new members of a pool join and become healthy before old ones
// leave, and has those drained first. Every listed member that is enabled has to be
// healthy, since a rerun cannot tell which are new; if one is not, the rollout stops
// with [ErrUnhealthy].
func Rollout(object Object, policy RolloutPolicy) Object {
	return wrap(object, func(l *Lifecycle) { l.Rollout = &policy })
}

// Retain records on the device that object may be updated but never deleted or
// replaced. The record outlasts the wrapper; [TakeOver] clears it.
func Retain(object Object) Object {
	return wrap(object, func(l *Lifecycle) { l.Retain = true })
}

// Resend sends a write-only field, such as a password, on this run.
func Resend(object Object, field string) Object {
	return wrap(object, func(l *Lifecycle) { l.Resend = append(slices.Clip(l.Resend), field) })
}

// Allow grants permission for this object alone.
func Allow(object Object, permission Permission) Object {
	return wrap(object, func(l *Lifecycle) { l.Allow |= permission })
}

// DependsOn states an order that no field shows: object is written after each of
// ids and deleted before it, and none of them is deleted while object is listed.
// Each must be listed or on the device. Nothing records the order on the device,
// so to keep it when they go, list object as [Absent] with the same wrapper.
func DependsOn(object Object, ids ...ID) Object {
	return wrap(object, func(l *Lifecycle) { l.After = slices.Concat(l.After, ids) })
}

// Unwrap returns the struct inside any wrappers and behind a pointer, or nil if
// there is none.
func Unwrap(object Object) Object {
	bare, _ := unwrap(object)
	return bare
}

type wrapped struct {
	object Object
	Lifecycle
}

func (w wrapped) ObjectID() ID {
	if w.object == nil {
		return ID{}
	}
	return w.object.ObjectID()
}

// String keeps secrets out of a careless Println.
func (w wrapped) String() string { return fmt.Sprint(w.ObjectID()) }

// MarshalJSON gives the object alone, as if it had no wrapper. Package manifest
// writes both.
func (w wrapped) MarshalJSON() ([]byte, error) { return json.Marshal(w.object) }

func wrap(object Object, edit func(*Lifecycle)) Object {
	bare, l := unwrap(object)
	edit(&l)
	return wrapped{bare, l}
}

func unwrap(object Object) (Object, Lifecycle) {
	if w, ok := object.(wrapped); ok {
		return w.object, w.Lifecycle
	}
	if v := reflect.ValueOf(object); v.Kind() == reflect.Pointer {
		if v.IsNil() {
			return nil, Lifecycle{}
		}
		if value, ok := v.Elem().Interface().(Object); ok {
			return value, Lifecycle{}
		}
	}
	return object, Lifecycle{}
}

// Lifecycle is what the wrappers around an object say.
type Lifecycle struct {
	Absent, Dropped, Retain bool
	Ignore, Resend          []string
	Allow                   Permission
	// After is from [DependsOn].
	After       []ID
	Reset       []string
	Contribute  bool
	RenamedFrom string
	Rollout     *RolloutPolicy
}

// WithLifecycle returns object with these wrappers in place of its own.
func WithLifecycle(object Object, l Lifecycle) Object { return wrapped{Unwrap(object), l.clone()} }

func (l Lifecycle) clone() Lifecycle {
	l.Ignore, l.Resend, l.Reset, l.After = slices.Clone(l.Ignore), slices.Clone(l.Resend), slices.Clone(l.Reset), slices.Clone(l.After)
	if l.Rollout != nil {
		l.Rollout = new(*l.Rollout)
	}
	return l
}

// LifecycleOf reads the wrappers around object.
func LifecycleOf(object Object) Lifecycle {
	_, l := unwrap(object)
	return l.clone()
}
