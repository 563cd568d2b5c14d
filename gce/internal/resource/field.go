package resource

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// givenRef leaves out the "" that clears a single reference.
func givenRef(f *codec.Field, v reflect.Value) bool {
	return isRef(f) && (v.String() != "" || f.IsList())
}

// canonical respells places, references and floats, and then as the kind says.
func (k *kind) canonical(object reconcile.Object) reconcile.Object {
	self := LinkTo(object)
	object = vendorkit.Edited(object, func(whole reflect.Value) {
		k.fields.Walk(whole, func(f *codec.Field, v reflect.Value) {
			switch {
			case f.Path == "region" && self.Scope == api.Global:
				v.SetZero()
			case f.Path == "region", f.Path == "zone", f.Has("zone"):
				v.SetString(api.LastSegment(v.String()))
			case givenRef(f, v):
				ref, _ := k.refs[f].resolve(v.String(), self, k.Project.Project())
				v.SetString(ref)
			case v.CanFloat(): // Google keeps 32 bits of most
				rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
				v.SetFloat(rounded)
			}
		})
	})
	if k.Canonical != nil {
		object = k.Canonical(object)
	}
	return object
}

// resolve puts IDs in place of the projects' numbers, as Google's replies do.
func (k *kind) resolve(ctx context.Context, request reconcile.ResolveRequest[reconcile.Object]) (reconcile.Object, error) {
	_, err := k.ProjectID(ctx, "")
	object := vendorkit.Edited(request.Object, func(whole reflect.Value) {
		k.fields.Walk(whole, func(f *codec.Field, v reflect.Value) {
			if err != nil || !isRef(f) || !strings.HasPrefix(v.String(), "projects/") {
				return
			}
			if l := api.LinkOf(v.String()); api.IsProjectNumber(l.Project) {
				if l.Project, err = k.ProjectID(ctx, l.Project); err == nil {
					v.SetString(l.From(k.Project.Project()))
				}
			}
		})
	})
	return object, err
}

// validate reports what the tags rule out, and what the kind does.
func (k *kind) validate(object reconcile.Object) error {
	var faults Faults
	self, whole := LinkTo(object), reflect.ValueOf(object)
	k.fields.Walk(whole, func(f *codec.Field, v reflect.Value) {
		switch {
		case f.Class == reconcile.ReadOnly:
		case f.Path == "name", f.Path == "region", f.Path == "zone", f.Has("zone"):
			faults.CheckNames(f.Path, v.String())
		case f.Path == "labels" && k.labels != nil:
			faults.CheckLabels(f.Path, v.Interface().(map[string]*string))
		case givenRef(f, v):
			_, err := k.refs[f].resolve(v.String(), self, k.Project.Project())
			faults.When(err != nil, f.Path, "%q %w", v.String(), err)
		case v.CanInt(), v.CanFloat():
			faults.checkNumber(f, v)
		}
	})
	if region, zone := k.fields.Named("region"), k.fields.Named("zone"); region != nil && zone != nil {
		inRegion, inZone := region.Of(whole).String(), zone.Of(whole).String()
		faults.When(inRegion != "" && inZone != "", "zone", "cannot be combined with region")
		faults.When(inRegion == "" && inZone == "" && k.Collection.Levels&InGlobal == 0, "zone", "a zone or a region is required")
		faults.When(inRegion != "" && isZone(inRegion), "region", "%q is not a region", inRegion)
		faults.When(inZone != "" && !isZone(inZone), "zone", "%q is not a zone", inZone)
	}
	faults.When(isReserved(self), "name", "is reserved for the ledger and the leases")
	faults.When(self.Name != "" && !k.covers(self.Scope), "region", "%s is outside the client's regions, %s", self.Scope, strings.Join(k.regions, ", "))
	if k.Validate != nil {
		return errors.Join(faults.Err(), k.Validate(object))
	}
	return faults.Err()
}

func (faults *Faults) checkNumber(f *codec.Field, v reflect.Value) {
	n, unit := v.Convert(reflect.TypeFor[float64]()).Float(), ""
	if v.Type() == durationType {
		n, unit = n/float64(time.Second), " seconds"
	}
	switch {
	case unit != "" && !f.Has("object") && n != math.Trunc(n):
		faults.When(true, f.Path, "%v is not a whole number of seconds", v.Interface())
	case f.Bounded:
		faults.When(!(n >= float64(f.Low) && n <= float64(f.High)), f.Path, "%v is not between %v and %v%s", v.Interface(), f.Low, f.High, unit)
	default:
		faults.When(n < 0 && !f.Has("signed") || math.IsNaN(n) || math.IsInf(n, 0), f.Path, "%v is out of range", v.Interface())
	}
}

// effect decides for a conditional field: by its tag, or else as the kind says.
func (k *kind) effect(c reconcile.FieldChange[reconcile.Object]) reconcile.Effect {
	fields := k.fields
	for name := range strings.SplitSeq(c.Difference.Field, ".") {
		f := fields.Named(name)
		switch {
		case f == nil:
		case f.Has("unclassed"):
			return reconcile.Effect{Impossible: true, Reason: "it is not known whether Google can change it"}
		case f.Has("inplace") && strings.HasPrefix(LinkTo(c.Old).Scope, f.Word("inplace")):
			return reconcile.Effect{}
		case f.Has("inplace"):
			return ReplaceBecause("it is fixed in this scope")
		default:
			fields = f.Children
		}
	}
	if k.Effect == nil {
		return reconcile.Effect{Impossible: true, Reason: "the kind has no Effect function"}
	}
	return k.Effect(c)
}

// ReplaceBecause is the effect of a change that the API has no call for.
func ReplaceBecause(reason string) reconcile.Effect {
	return reconcile.Effect{Replace: true, Reason: reason}
}

// DowntimeBecause is the effect of a change in place that interrupts service.
func DowntimeBecause(reason string) reconcile.Effect {
	return reconcile.Effect{Risk: reconcile.Downtime, Reason: reason}
}
