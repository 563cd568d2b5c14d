package reconcile

import (
	"slices"
	"sync"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Found is an object as the device has it.
type Found[T any] struct {
	// Object has the mark taken out of its comment or labels. It must be fit to
	// create again, so values that the device returns but refuses are left out.
	Object T
	Mark   Mark
	// BuiltIn objects, which the device made itself, and OutOfScope ones, which
	// the client's configuration excludes, are never written. They can be
	// referred to, and their own references count.
	BuiltIn, OutOfScope bool
	// ManagedBy names another tool that the object belongs to. While it has no
	// mark, an export leaves it out, and marking or changing it needs [TakeOver].
	ManagedBy string
	// Uses lists what the object refers to in fields that T does not model.
	Uses []ID
	// UsedBy names users of the object that are of no modelled kind. They hold
	// off a delete and block a replace.
	UsedBy []string
	// Unmodelled names what is set on the object and T cannot express, for an export
	// to mention. If that is costly, fill it in only while [Exporting].
	Unmodelled []string
	// Native is handed back to Update and Delete: a fingerprint, or the raw reply.
	Native any
}

// ListRequest asks for all objects of a kind.
type ListRequest struct {
	Reading *Reading
	run     *partialRun
}

// ListOwnedRequest asks for the objects of a kind that one owner has.
type ListOwnedRequest struct {
	Owner string
	// Declared counts the run's objects of the kind.
	Declared int
	Reading  *Reading

	whole *bool
}

// Whole reports that the reply has every object of the kind, whoever owns it.
func (r ListOwnedRequest) Whole() {
	if r.whole != nil {
		*r.whole = true
	}
}

type partialRun struct{ concerns []ident.ID }

// Concerns gives the objects that a partial run lists, and is nil for any other read.
// A list may leave out a part of the device that it cannot reach, if nothing there
// can be one of them, use one, or hold the same unique key.
func (r ListRequest) Concerns() []ID {
	if r.run == nil || len(r.run.concerns) == 0 {
		return nil
	}
	return lists.Map(r.run.concerns, func(id ident.ID) ID { return ID(id) })
}

// GetRequest asks about one object.
type GetRequest[T any] struct {
	Key string
	// Where the server assigns ids, ID is always set, and Known is the object as
	// it was last read or written.
	ID      string
	Known   T
	Reading *Reading
}

// ResolveRequest asks to complete a desired object.
type ResolveRequest[T any] struct {
	Object  T
	Reading *Reading
	// ResetUnlisted tells Prepare that what the object leaves out is to be at its default.
	ResetUnlisted bool
}

// StandInRequest asks for a copy of Object under another name.
type StandInRequest[T any] struct {
	Object T
	// Name is 23 characters from a-z, 0-9 and "-", and starts with a letter.
	Name string
}

// SuccessorRequest asks for a copy of Object whose name, and so its key, ends in
// Suffix. Where that is too long, the rest of the name is cut short.
type SuccessorRequest[T any] struct {
	Object T
	// Suffix is such as "-v2-9c1f".
	Suffix string
}

// Control is a top-level field of one object that another sets.
type Control struct {
	ID    ID
	Field string
}

// CreateRequest asks for a new object. Zero fields are not sent.
type CreateRequest[T any] struct {
	Object T
	// Mark is to be stored with the object, in the same call if the API allows.
	// It may be empty.
	Mark Mark

	assigned *string
}

// Assigned reports the id that the server gave the object. Call it as soon as
// the id is known, so that a later failure never leads to a second object.
func (r CreateRequest[T]) Assigned(id string) {
	if r.assigned != nil {
		*r.assigned = id
	}
}

// UpdateRequest asks for a change in place.
type UpdateRequest[T any] struct {
	// Current is the object as it was just read. Desired is all of it as it
	// should be: unmanaged fields and map keys hold their current values, and
	// write-only fields the caller's. Send only what [UpdateRequest.Changed].
	Current, Desired T
	// Declared is the object as the caller gave it, canonical but not aligned, for
	// a call that must repeat values which the device reads back respelled. It is
	// zero if the object is not listed.
	Declared T
	// Differences is empty if only the mark changes.
	Differences []Difference
	// Mark is what the object should carry afterwards; empty means none.
	Mark        Mark
	MarkChanged bool
	// Interim is true if another update of this object follows in this run, so
	// a machine stopped for this one can stay off.
	Interim bool
	// Native is from [Found].
	Native any
}

// Changed reports whether any of the dotted fields, anything below one, or a
// whole block that holds one, differs or is to be resent.
func (r UpdateRequest[T]) Changed(fields ...string) bool {
	return slices.ContainsFunc(r.Differences, func(d Difference) bool {
		return slices.ContainsFunc(fields, func(name string) bool { return schema.Under(d.Field, name) || schema.Under(name, d.Field) })
	})
}

// DeleteRequest asks for an object's removal.
type DeleteRequest[T any] struct {
	Current T
	// Native is from [Found].
	Native any
}

// RenameRequest asks for an object to go by another key.
type RenameRequest[T any] struct {
	Actual T
	Key    string
}

// Reading is one read of the device. Through [Once], the kinds that take part in
// it can share replies.
type Reading struct {
	replies sync.Map
}

// Once calls load the first time that reading sees key, and gives later callers
// the same result. A key must always be used with one type V. With a nil reading
// it just calls load.
func Once[V any](reading *Reading, key string, load func() (V, error)) (V, error) {
	if reading == nil {
		return load()
	}
	shared, _ := reading.replies.LoadOrStore(key, sync.OnceValues(load))
	return shared.(func() (V, error))()
}
