package tfprovider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/trueup/trueup/reconcile"
)

// record is what a resource keeps in Terraform's private state. The state proper holds
// what the user wrote, in their spelling.
type record struct {
	// actual is the device's copy, which plans are made against. declared is the object as
	// the last apply had it, by which a plan tells what has been removed. Either may be nil.
	actual, declared reconcile.Object

	Owners []string `json:"owners,omitempty"`
	Keep   bool     `json:"keep,omitempty"`
	// Imported is true until the first apply.
	Imported bool `json:"imported,omitempty"`
	// Unsettled is true if the refresh found work to do that no attribute shows.
	Unsettled bool `json:"unsettled,omitempty"`

	// The rest goes from a plan to its apply.
	Ending ending `json:"ending,omitempty"`
	// Replacing is true if the resource is to be destroyed and created again.
	Replacing bool `json:"replacing,omitempty"`
	// Config is the configuration with ignore_changes applied, which only a plan is given.
	Config []byte `json:"config,omitempty"`
}

// ending is what destroying a resource does to its object.
type ending string

const (
	// dropNow deletes or releases it.
	dropNow ending = ""
	// dropAtCreate does so in the run that creates what takes its place.
	dropAtCreate ending = "at-create"
	// handOn leaves it to the resource that declares it next.
	handOn ending = "hand-on"
)

const (
	actualKey   = "actual"
	declaredKey = "declared"
	recordKey   = "record"
)

type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

func (t *resourceType) loadRecord(ctx context.Context, private privateState) (r record, err error) {
	load := func(key string, into any) bool {
		data, _ := private.GetKey(ctx, key) // fails only for a reserved key
		if data == nil || string(data) == "null" {
			return false
		}
		if loadErr := json.Unmarshal(data, into); loadErr != nil {
			err = errors.Join(err, fmt.Errorf("the private state is damaged at %q; remove the resource from the state and import it: %w", key, loadErr))
		}
		return true
	}
	object := func(key string) reconcile.Object {
		if into := reflect.New(t.kind.Type()); load(key, into.Interface()) {
			return into.Elem().Interface().(reconcile.Object)
		}
		return nil
	}
	load(recordKey, &r)
	r.actual, r.declared = object(actualKey), object(declaredKey)
	return r, err
}

func (r record) store(ctx context.Context, private privateState) error {
	for key, value := range map[string]any{recordKey: r, actualKey: r.actual, declaredKey: r.declared} {
		data, err := json.Marshal(value)
		if err != nil || private.SetKey(ctx, key, data).HasError() {
			return errors.Join(fmt.Errorf("recording %q in the private state", key), err)
		}
	}
	return nil
}

// storable returns object without secrets, but for those that the state holds anyway.
func (t *resourceType) storable(object, declared reconcile.Object) reconcile.Object {
	inState := t.attributes().givenPaths(declared, func(a *attribute) bool { return a.Secret && !a.writeOnly })
	return t.allAttributes().without(object, func(a *attribute) bool { return a.Secret && !slices.Contains(inState, a.Path) })
}

// allAttributes has the whole object's, even for a contribution.
func (t *resourceType) allAttributes() attributes {
	if t.contributes {
		return kindAttributes(t.kind)
	}
	return t.attributes()
}

// sameJSON compares objects as a record holds them.
func sameJSON(one, other reconcile.Object) bool {
	first, firstErr := json.Marshal(one)
	second, secondErr := json.Marshal(other)
	return firstErr == nil && secondErr == nil && slices.Equal(first, second)
}
