package cost

import (
	"context"
	"errors"
	"fmt"

	"github.com/trueup/trueup/reconcile"
)

// Crowd is other people's objects on a vendor's device.
type Crowd struct {
	Name   string
	vendor Vendor
	add    func(d *device, objects int) error
}

// Crowds lists them for each vendor that can filter a list.
func Crowds() []Crowd {
	return []Crowd{NetScalerCrowd, ComputeCrowd, BIGIPHandMadeApart, BIGIPOwnedOutOfScope, BIGIPOwnedApart, BIGIPOwnedBeside}
}

// ownObjects is the size of the site beside a crowd.
const ownObjects = 20

// EmptyPlans measures the empty plan of 20 objects, alone and then beside so many others.
func (c Crowd) EmptyPlans(ctx context.Context, others int) (alone, crowded Cost, err error) {
	d, err := c.vendor.open()
	if err != nil {
		return alone, crowded, err
	}
	defer d.close()
	var site []reconcile.Object
	for members := 2; len(site) < ownObjects; members += 2 {
		site = c.vendor.site(ManyPools, members, version{})
	}
	site = site[:ownObjects] // an object comes after what it refers to
	if _, err := d.reconciler().Sync(ctx, site); err != nil {
		return alone, crowded, err
	}
	plan := func() error {
		p, err := d.reconciler().Plan(ctx, site)
		if err == nil && !p.Empty() {
			return fmt.Errorf("the plan is not empty:\n%s", p)
		}
		return err
	}
	alone, aloneErr := d.measure(plan)
	if err := errors.Join(aloneErr, c.add(d, others)); err != nil {
		return alone, crowded, err
	}
	crowded, err = d.measure(plan)
	return alone, crowded, err
}

// template is the path of a collection, and the format of an object that takes its number.
type template struct{ path, body string }
