// Package kind holds what a vendor supplies, without type parameters. An object
// is a value of its kind's struct type.
package kind

import (
	"context"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/permit"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Spec is a reconcile.KindSpec, which documents it. A function is nil where the
// vendor gave none, but for the queries from Validate on.
type Spec struct {
	// Fault is what is wrong with the vendor's spec, if anything.
	Fault error

	Marks                                            MarkPlace
	ExportOnRequest, Collective, InUsedBy, KeptInUse bool
	Checked, Parent                                  string
	MayUse, ReferrersCover                           []string
	References                                       map[string][]string

	List      func(context.Context, Reading) ([]Found, error)
	ListOwned func(ctx context.Context, owner string, declared int, reading Reading) (found []Found, whole bool, err error)
	Get       func(context.Context, Get) (Found, error)
	Referrers func(context.Context, Get) ([]ident.ID, error)
	// Create, Update and Delete take several objects only if CreatesMany and so on.
	Create                                func(context.Context, []Create) []error
	Update                                func(context.Context, []Update) []error
	Delete                                func(context.Context, []Found) []error
	Rename                                func(ctx context.Context, object any, key string) error
	CreatesMany, UpdatesMany, DeletesMany bool

	Serving     func(object any) Serving
	Certificate func(object any) (Certificate, bool)
	Stats       func(ctx context.Context, objects []any, reading Reading) ([]Stats, error)
	Pool        *Pool

	Resolve, Prepare  func(context.Context, Resolve) (any, error)
	Respell, Defaults func(object any) any
	Align             func(actual, desired any) any
	Effect            func(from, to any, d schema.Difference) schema.Effect
	StandIn           func(object any, name string) any
	Successor         func(object any, suffix string) any
	KeyFor            func(reference string) string
	Controls          func(object any) []Control
	MarkFits          func(object any, m mark.Mark) bool
	Aliases           func(object any) []string
	Subkind           func(object any) string

	Validate      func(object any) error
	DeleteRisk    func(object any) permit.Set
	Disabled      func(object any) bool
	Uses          func(object any) []ident.ID
	UniqueKeys    func(object any) []string
	HasUniqueKeys bool
}

// Control is a field of one object that another sets.
type Control struct {
	ID    ident.ID
	Field string
}

// MarkPlace is where a kind's marks are kept.
type MarkPlace int

// The places, numbered as reconcile.MarkPlace numbers them.
const (
	MarkOnObject MarkPlace = iota
	MarkAtCreate
	MarkInLedger
	MarkNowhere
)

// Reading lets the calls of one read share replies. Only the vendor looks inside.
type Reading any

// Found is an object as the device gave it.
type Found struct {
	Object              any
	Mark                mark.Mark
	BuiltIn, OutOfScope bool
	ManagedBy           string
	Uses                []ident.ID
	UsedBy, Unmodelled  []string
	Native              any
}

// Get asks about one object.
type Get struct {
	Key, ID string
	Known   any
	Reading Reading
}

// Resolve asks to complete a desired object.
type Resolve struct {
	Object        any
	Reading       Reading
	ResetUnlisted bool
}

// Create asks for a new object.
type Create struct {
	Object any
	Mark   mark.Mark
	// Assigned receives the id that the server gave it.
	Assigned *string
}

// Update asks for a change in place.
type Update struct {
	Current, Desired, Declared any
	Differences                schema.Differences
	Mark                       mark.Mark
	MarkChanged, Interim       bool
	Native                     any
}

// Ledger stores the marks that have no room on their objects.
type Ledger struct {
	Read        func(context.Context, Reading) ([]mark.Mark, error)
	Write       func(ctx context.Context, add, remove, current []mark.Mark) error
	RemoveEmpty func(context.Context) error
	AfterLists  bool
}
