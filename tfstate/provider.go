package tfstate

import (
	"errors"
	"strings"
	"sync"

	"github.com/trueup/trueup/reconcile"
)

// provider knows what the resources of one vendor's provider stand for.
type provider struct {
	vendor string
	// prefix starts the types of its resources.
	prefix string
	// newMapper is called once for an export.
	newMapper func(reconcile.Target, kinds) mapper
}

func providers() []provider {
	return []provider{
		{"bigip", "bigip_", newBIGIP},
		{"gce", "google_compute_", newGCE},
		{"gridscale", "gridscale_", newGridscale},
		{"netscaler", "citrixadc_", newNetScaler},
	}
}

func (p provider) has(r resource) bool { return strings.HasPrefix(r.Type, p.prefix) }

// mapper spells objects alike on both sides. The keys of its IDs are for comparing only.
type mapper interface {
	// meaningOf takes a resource's type without the provider's prefix.
	meaningOf(resourceType string, values attributes) (meaning, error)
	// identify is for an object that was read from the device.
	identify(reconcile.ID, reconcile.Object) reconcile.ID
}

// meaning is what one resource stands for.
type meaning struct {
	// objects is usually one.
	objects []reconcile.ID
	// partOf is set instead for a resource that is only a part of an object, such as a
	// binding. It lists what that object may be.
	partOf []reconcile.ID
}

func object(kind, key string) meaning {
	return meaning{objects: []reconcile.ID{{Kind: kind, Key: key}}}
}

func partOf(kind string, keys ...string) (m meaning) {
	for _, key := range keys {
		m.partOf = append(m.partOf, reconcile.ID{Kind: kind, Key: key})
	}
	return m
}

var (
	errNoKind  = errors.New("trueup has no kind or field for this type")
	errUnnamed = errors.New("its attributes do not say which object it is")
)

// kinds gives the fields of those that a client can export, by name.
type kinds map[string]func() []reconcile.Field

func kindsOf(target reconcile.Target) kinds {
	all := kinds{}
	for _, kind := range target.Driver().Kinds() {
		if !kind.ReadOnly() {
			all[kind.Name()] = sync.OnceValue(kind.Fields)
		}
	}
	return all
}

// field finds one at the top level of a kind that may be unknown.
func (k kinds) field(kind, name string) (reconcile.Field, bool) {
	if fields, ok := k[kind]; ok {
		for _, f := range fields() {
			if f.Name == name {
				return f, true
			}
		}
	}
	return reconcile.Field{}, false
}

// byKey is for a mapper that spells keys as the vendor's kinds do.
type byKey struct{}

func (byKey) identify(id reconcile.ID, _ reconcile.Object) reconcile.ID { return id }
