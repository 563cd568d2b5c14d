package reconcile

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
)

// Observation is an object as the device has it.
type Observation struct {
	Object Object
	// Owners is empty if the object has no mark that can be read.
	Owners []string
	// Keep is true if the object was adopted or retained.
	Keep bool
}

// Read returns the device's copy of object, whoever owns it, or [ErrNotFound].
// Only its key is used. Read does not wait for other runs on the target.
func (r Reconciler) Read(ctx context.Context, object Object) (Observation, error) {
	d, err := driverOf(r.Target)
	if err != nil {
		return Observation{}, err
	}
	call, err := d.open(ctx, object, false)
	if err == nil {
		err = call.mustExist()
	}
	if err != nil {
		return Observation{}, err
	}
	return Observation{call.have.object, call.have.claim.owners, call.have.claim.keep}, nil
}

// ExportOptions narrow an export. The zero value takes everything.
type ExportOptions struct {
	// Kinds names the kinds to take.
	Kinds []string
	// Name is a pattern for [path.Match], tried on the whole key and on its part
	// after the last slash.
	Name string
}

// Export returns declarations of what is on the device and is either the owner's
// or nobody's. It leaves out built-in objects, read-only fields and secrets.
// Planning the result gives adoptions and nothing else; but a full run of a
// narrowed export also removes what the owner has beside it.
func (r Reconciler) Export(ctx context.Context, options ExportOptions) ([]Object, error) {
	return locked(ctx, r, func(d *Driver) ([]Object, error) {
		kinds, err := d.exportable(options)
		if err != nil {
			return nil, err
		}
		inv, err := d.read(ctx, new(Reading), nil, query{wholeKinds: kinds})
		if err != nil {
			return nil, fmt.Errorf("reading the device: %w", err)
		}
		var objects []Object
		for _, h := range d.index(inv, &wishes{}).sorted {
			standing := h.standing(r.Owner)
			if slices.Contains(kinds, h.kind) && options.matches(h.shown.Key) && (standing == unowned || standing == oursAlone || standing == shared) {
				objects = append(objects, h.declaration())
			}
		}
		return objects, nil
	})
}

func (d *Driver) exportable(options ExportOptions) ([]*kind, error) {
	kinds := slices.DeleteFunc(slices.Clone(d.kinds), func(k *kind) bool { return k.create == nil })
	names := mapSlice(kinds, func(k *kind) string { return k.name })
	var errs []error
	if _, err := path.Match(options.Name, ""); err != nil {
		errs = append(errs, Invalid("Name", "%q: %w", options.Name, err))
	}
	for _, name := range options.Kinds {
		if !slices.Contains(names, name) {
			errs = append(errs, Invalid("Kinds", "%s has no kind %q; choose from %s", d.spec.Name, name, strings.Join(names, ", ")))
		}
	}
	return slices.DeleteFunc(kinds, func(k *kind) bool { return len(options.Kinds) > 0 && !slices.Contains(options.Kinds, k.name) }), errors.Join(errs...)
}

func (o ExportOptions) matches(key string) bool {
	whole, _ := path.Match(o.Name, key)
	last, _ := path.Match(o.Name, path.Base(key))
	return o.Name == "" || whole || last
}

// declaration is h as a caller would list it.
func (h *held) declaration() Object {
	var hidden []string
	object := edited(h.object, func(v reflect.Value) {
		walk(h.kind.fields, v, func(f *field, value reflect.Value) bool {
			// An id is needed only where the name does not tell the object from others.
			omit := f.Class == ReadOnly || f.Secret || f.isInput() || f.isID && value.String() != h.shown.Key
			if omit && f.compared() && !isEmpty(value) && (f.Contents || f.Always) && !slices.Contains(hidden, f.Path) {
				hidden = append(hidden, f.Path)
			}
			if omit {
				value.SetZero()
			}
			return !omit
		})
	})
	if len(hidden) > 0 {
		return Ignore(object, hidden...)
	}
	return object
}
