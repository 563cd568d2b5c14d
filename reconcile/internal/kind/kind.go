package kind

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/mark"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Kind is one type of object.
type Kind struct {
	Name string
	Type reflect.Type
	IDOf func(object any) ident.ID
	// Open kinds may refer to kinds that the device lacks.
	OnDemand, Open bool
	// Deferred, if set, gives the Spec, which nothing may read before Load.
	Deferred func() Spec
	Spec

	// Load sets the rest.
	Schema *schema.Schema
	// IDField and KeyField are set where the server assigns ids.
	IDField, KeyField *schema.Field
	// ParentField and Members are the fields that Parent and Pool name.
	ParentField, Members *schema.Field
	// Shared lists the fields that take contributions.
	Shared []*schema.Field
	// Targets names the kinds that this one can refer to, in order.
	Targets []string

	loaded sync.Once
	err    error
}

// Load reads the tags, once, and reports what is wrong with the kind. It is put
// off so that a device with hundreds of kinds pays for those that it uses.
func (k *Kind) Load() error {
	k.loaded.Do(func() {
		if k.Deferred != nil {
			k.Spec = k.Deferred()
		}
		k.Schema, k.err = schema.WithReferences(k.Type, k.References)
		if k.Effect == nil {
			k.err = errors.Join(k.err, k.Schema.NeedsNoEffect())
		}
		k.err = errors.Join(k.err, k.findIDField(), k.findNamedFields(), k.Fault)
		k.Shared = lists.Filter(k.Schema.Fields, func(f *schema.Field) bool { return f.Shared })
		k.Targets = slices.Clone(k.MayUse)
		for _, f := range k.Schema.All {
			if f.Class != schema.ReadOnly {
				k.Targets = append(k.Targets, f.References...)
			}
		}
		slices.Sort(k.Targets)
		k.Targets = slices.Compact(k.Targets)
	})
	return k.err
}

func (k *Kind) findIDField() error {
	var id *schema.Field
	var keys []*schema.Field
	for _, f := range k.Schema.Fields {
		if f.IsID {
			id = f
		} else if f.Class == schema.Key {
			keys = append(keys, f)
		}
	}
	if id == nil {
		return nil
	}
	if len(keys) != 1 || keys[0].Type.Kind() != reflect.String {
		return errors.New("a kind with an id field needs exactly one key field, a string")
	}
	k.IDField, k.KeyField = id, keys[0]
	return nil
}

func (k *Kind) findNamedFields() (err error) {
	if k.Parent != "" {
		if k.ParentField, err = k.Schema.Field(k.Parent); err != nil {
			return err
		}
		if f := k.ParentField; f.Parent != nil || f.Shape != schema.Scalar || len(f.References) == 0 {
			return errors.New("the parent must be a single top-level reference")
		}
	}
	if k.Pool != nil {
		if k.Members, err = k.Schema.Field(k.Pool.Field); err != nil {
			return err
		}
		if !k.Members.HasNamedEntries() || k.Serving == nil {
			return errors.New("a pool needs a top-level list whose entries have keys, and a Serving function")
		}
	}
	return nil
}

// ReadOnly reports whether the kind can only be referred to.
func (k *Kind) ReadOnly() bool { return k.Deferred == nil && k.Create == nil }

// IsController reports whether the kind's objects set fields of others.
func (k *Kind) IsController() bool { return k.Deferred == nil && k.Controls != nil }

// HasSuccessors reports whether the kind's objects are replaced by copies under new names.
func (k *Kind) HasSuccessors() bool { return k.Deferred == nil && k.Successor != nil }

// DeletableDespite reports whether the kind's objects can be deleted safely while
// user, which may refer to them, cannot be read.
func (k *Kind) DeletableDespite(user *Kind) bool {
	return user.InUsedBy || k.KeptInUse && user.OnDemand
}

// Zero is an object with nothing set.
func (k *Kind) Zero() any { return reflect.Zero(k.Type).Interface() }

// Canonical returns a copy of object in the form that is compared. The error is
// about list elements that share a key.
func (k *Kind) Canonical(object any) (any, error) {
	v := schema.Clone(reflect.ValueOf(object))
	if k.Respell != nil {
		k.Schema.RespellEnumerations(v)
		v.Set(reflect.ValueOf(k.Respell(v.Interface())))
	}
	err := k.Schema.Normalize(v)
	return v.Interface(), err
}

// CanonicalID gives the ID of the object whose first key field is name.
func (k *Kind) CanonicalID(name string) ident.ID {
	if object := k.Named(name); object != nil {
		return k.IDOf(object)
	}
	return ident.ID{Kind: k.Name, Key: name}
}

// Named is an object with name in its first key field, or nil if no key is text.
func (k *Kind) Named(name string) any {
	for _, f := range k.Schema.Fields {
		if f.Class == schema.Key && !f.IsID && f.Type.Kind() == reflect.String {
			object, _ := k.Canonical(f.WithText(k.Zero(), name))
			return object
		}
	}
	return nil
}

// WithKeysOf returns object with the key fields of other.
func (k *Kind) WithKeysOf(object, other any) any {
	return schema.Edited(object, func(v reflect.Value) {
		for _, f := range k.Schema.Fields {
			if f.Class == schema.Key {
				f.Of(v).Set(f.Of(reflect.ValueOf(other)))
			}
		}
	})
}

// KeysOnly has just what identifies object. Where the key is kept in the mark, that is
// also the name which stands for it.
func (k *Kind) KeysOnly(object any) any {
	bare := k.WithKeysOf(k.Zero(), object)
	if k.KeyField == nil {
		return bare
	}
	for _, f := range k.Schema.Fields {
		if f.Class != schema.Key && f.Type.Kind() == reflect.String && k.IDOf(f.WithText(k.Zero(), "name")).Key != "" {
			bare = f.WithText(bare, f.Of(reflect.ValueOf(object)).String())
		}
	}
	return bare
}

// ParentOf names the object whose settings are the defaults of this one's, if any.
func (k *Kind) ParentOf(object any) (id ident.ID, ok bool) {
	if k.ParentField == nil {
		return id, false
	}
	id = ident.ID{Kind: k.Name, Key: schema.Text(k.ParentField.Of(reflect.ValueOf(object)))}
	return id, id.Key != ""
}

// Inherited has the defaults of object that come from its parent, which may be nil,
// and from the kind's own function. It is nil if there are none.
func (k *Kind) Inherited(object, parent any) any {
	if parent != nil {
		parent = schema.Edited(parent, func(v reflect.Value) {
			schema.Walk(k.Schema.Fields, v, func(f *schema.Field, value reflect.Value) bool {
				if f.Uninherited || f == k.ParentField {
					value.SetZero()
				}
				return true
			})
		})
	}
	switch {
	case k.Defaults == nil:
		return parent
	case parent == nil:
		return k.Defaults(object)
	}
	return k.Schema.Merge(parent, k.Defaults(object), nil)
}

// HasCompoundKey reports whether more than one field identifies an object.
func (k *Kind) HasCompoundKey() bool {
	return len(lists.Filter(k.Schema.Fields, func(f *schema.Field) bool { return f.Class == schema.Key && !f.IsID })) > 1
}

// Changes compares two complete objects, effects included.
func (k *Kind) Changes(from, to any) schema.Differences {
	found := k.Schema.Compare(from, to)
	found.Decide(func(d schema.Difference) schema.Effect { return k.Effect(from, to, d) })
	return found
}

// AssignedID is the id that the server gave object, if the kind has any.
func (k *Kind) AssignedID(object any) string {
	if k.IDField == nil {
		return ""
	}
	return k.IDField.Of(reflect.ValueOf(object)).String()
}

// WithAssignedID returns object with that id, if the kind has any.
func (k *Kind) WithAssignedID(object any, id string) any {
	if k.IDField == nil {
		return object
	}
	return k.IDField.WithText(object, id)
}

// MayUseLedger reports whether any of the kind's marks can be in the ledger.
func (k *Kind) MayUseLedger() bool { return k.Marks == MarkInLedger || k.MarkFits != nil }

// PlaceMark says which of the object and the ledger is to hold m.
func (k *Kind) PlaceMark(object any, m mark.Mark) (onObject, inLedger mark.Mark) {
	if k.Marks == MarkInLedger || k.MarkFits != nil && m != "" && !k.MarkFits(object, m) {
		return "", m
	}
	return m, ""
}
