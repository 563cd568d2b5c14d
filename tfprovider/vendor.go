package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/reconcile"
)

// Vendor is one type of device, as made by [NewVendor].
type Vendor struct {
	// Describe, if set, gives the description of a kind's field, by its dotted name. With
	// an empty name it gives that of the kind.
	Describe func(kind, field string) string

	schema   *reconcile.Driver
	settings attributes
	connect  func(settings tftypes.Value) (reconcile.Target, error)
	err      error
}

// Saver is a client whose device loses what is not saved when it restarts. The provider
// calls Save once after each burst of writes, so the client should not save by itself.
type Saver interface {
	Save(context.Context) error
}

// NewVendor describes a vendor. schema supplies its name and kinds, and is never used
// for I/O.
//
// The struct S is the vendor's attribute in the provider's configuration. Its fields
// are text, numbers, flags, or lists or maps of those, and are tagged like a kind's: with
// required or secret as need be, and a plain bool with always.
//
// connect is called when a resource first needs the device, with a zero S if the
// attribute is left out. If the client is an [io.Closer], it is closed when the provider
// exits. If it is a [github.com/trueup/trueup/devicelock.Device], the machine's other
// processes are kept off the device during writes. It may also be a [Saver].
func NewVendor[S any, C reconcile.Target](schema reconcile.Target, connect func(S) (C, error)) Vendor {
	if schema == nil || schema.Driver() == nil || connect == nil {
		return Vendor{err: errors.New("a vendor needs a schema and a function to connect")}
	}
	fields, err := reconcile.Fields[S]()
	v := Vendor{schema: schema.Driver(), settings: newAttributes(fields, nil)}
	for _, a := range v.settings {
		if err = errors.Join(err, a.check()); len(a.children) > 0 {
			err = errors.Join(err, fmt.Errorf("%s: a setting cannot be a struct", a.Path))
		}
	}
	if err != nil {
		v.err = fmt.Errorf("the settings of %s: %w", v.schema.Name(), err)
	}
	v.connect = func(value tftypes.Value) (reconcile.Target, error) {
		var settings S
		if err := v.settings.decode(value, reflect.ValueOf(&settings).Elem()); err != nil {
			return nil, err
		}
		return connect(settings)
	}
	return v
}

func (v Vendor) name() string { return snakeCase(v.schema.Name()) }

func (v Vendor) describe(kind, field string) string {
	if v.Describe == nil {
		return ""
	}
	return v.Describe(kind, field)
}
