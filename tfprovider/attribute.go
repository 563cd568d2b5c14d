package tfprovider

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// attribute is a field as Terraform sees it.
type attribute struct {
	reconcile.Field
	name string
	// children are those of a block, or of the elements of a list.
	children attributes
	// writeOnly attributes are in no plan or state.
	writeOnly bool
}

type attributes []*attribute

// attributesOf is for this package's own structs, whose tags its tests check.
func attributesOf[T any]() attributes {
	fields, _ := reconcile.Fields[T]()
	return newAttributes(fields, nil)
}

// newAttributes names the fields. rename, if not nil, has the last word on the top level.
func newAttributes(fields []reconcile.Field, rename func(string) string) (all attributes) {
	taken := map[string]bool{}
	for _, f := range fields {
		a := &attribute{Field: f, name: snakeCase(f.Name), children: newAttributes(f.Fields, nil)}
		if rename != nil {
			a.name = rename(a.name)
		}
		for n, first := 2, a.name; taken[a.name]; n++ {
			a.name = fmt.Sprintf("%s_%d", first, n)
		}
		if a.Secret && a.isInput() {
			a.makeWriteOnly()
		}
		all, taken[a.name] = append(all, a), true
	}
	return all
}

func (a *attribute) makeWriteOnly() {
	a.writeOnly, a.children = true, slices.DeleteFunc(a.children, (*attribute).isReadOnly)
	for _, child := range a.children {
		child.makeWriteOnly()
	}
}

// reservedNames are Terraform's, and those that the provider adds to a kind's.
var reservedNames = []string{
	"connection", "count", "depends_on", "for_each", "lifecycle", "locals", "provider", "provisioner",
	idAttribute, ownerAttribute, ownersAttribute, contributorAttribute, optionsAttribute,
}

// kindAttributes puts the kind's name before a reserved one, as in monitor_count.
func kindAttributes(k reconcile.Kind) attributes {
	return newAttributes(k.Fields(), func(name string) string {
		if slices.Contains(reservedNames, name) {
			return snakeCase(k.Name()) + "_" + name
		}
		return name
	})
}

// snakeCase turns loadBalancingMode, IPProtocol and rules-v4-in into load_balancing_mode,
// ip_protocol and rules_v4_in.
func snakeCase(name string) string {
	within := func(i int, from, to byte) bool { return 0 <= i && i < len(name) && from <= name[i] && name[i] <= to }
	lower := func(i int) bool { return within(i, 'a', 'z') }
	upper := func(i int) bool { return within(i, 'A', 'Z') }
	digit := func(i int) bool { return within(i, '0', '9') }
	var snake strings.Builder
	for i := range len(name) {
		endsAcronym := upper(i-1) && lower(i+1) && lower(i+2)
		if upper(i) && (lower(i-1) || digit(i-1) || endsAcronym) || i == 0 && digit(i) {
			snake.WriteByte('_')
		}
		if lower(i) || upper(i) || digit(i) {
			snake.WriteByte(name[i])
		} else {
			snake.WriteByte('_')
		}
	}
	return strings.ToLower(snake.String())
}

func (a *attribute) isReadOnly() bool  { return a.Class == reconcile.ReadOnly }
func (a *attribute) isWriteOnly() bool { return a.writeOnly }
func (a *attribute) isSecret() bool    { return a.Secret }
func (a *attribute) isKey() bool       { return a.Class == reconcile.Key }
func (a *attribute) isTop() bool       { return a.Path == a.Name }

func (a *attribute) isInput() bool {
	return a.Class == reconcile.CreateOnly || a.Class == reconcile.WriteOnly
}

// isAssigned reports whether the device picks the value at creation, and then keeps it.
func (a *attribute) isAssigned() bool { return a.isTop() && (a.Assigned || a.ID) }

// canKeep reports whether a plan may hold a value where the configuration has none, as
// it does after an import. The framework forbids that above a write-only attribute.
func (a *attribute) canKeep() bool { return a.isTop() && !a.holds((*attribute).isWriteOnly) }

// holds reports whether a, or anything below it, passes the test.
func (a *attribute) holds(test func(*attribute) bool) bool { return test(a) || a.children.hold(test) }

func (as attributes) hold(test func(*attribute) bool) bool {
	return slices.ContainsFunc(as, func(a *attribute) bool { return a.holds(test) })
}

func (as attributes) names() (names []string) {
	for _, a := range as {
		names = append(names, a.name)
	}
	return names
}

// of gives the attribute's field in the struct, which may be missing.
func (a *attribute) of(parent reflect.Value) reflect.Value {
	if parent = bare(parent); !parent.IsValid() {
		return parent
	}
	return parent.FieldByIndex(a.Index)
}

// bare is what v points to, and is invalid for nil.
func bare(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v
}

// check reports the fields of types that Terraform has no counterpart of.
func (a *attribute) check() (err error) {
	t := fieldform.Bare(a.Type)
	for fieldform.Of(t) == fieldform.List || fieldform.Of(t) == fieldform.Map {
		t = fieldform.Bare(t.Elem())
	}
	if form := fieldform.Of(t); form == fieldform.Unsupported || form == fieldform.Block && t.NumField() > 0 && len(a.Fields) == 0 {
		return fmt.Errorf("%s: a value of type %s cannot be an attribute", a.Path, a.Type)
	}
	for _, child := range a.children {
		err = errors.Join(err, child.check())
	}
	return err
}

// identifying picks the attributes that say which object is meant. Where the server
// assigns ids, the name stands for a key that is left out.
func (as attributes) identifying() (picked attributes) {
	hasID := slices.ContainsFunc(as, func(a *attribute) bool { return a.ID })
	for _, a := range as {
		if a.isKey() || hasID && a.Name == "name" {
			picked = append(picked, a)
		}
	}
	return picked
}
