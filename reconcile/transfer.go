package reconcile

import (
	"context"

	"github.com/trueup/trueup/reconcile/internal/actual"
	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/plan"
)

// PlanTransfer plans to hand the owner's objects and contributed entries to another
// owner: those named, or else all. Nothing but marks is written.
func (r Reconciler) PlanTransfer(ctx context.Context, to string, ids ...ID) (*Plan, error) {
	if err := ValidateOwner(to); err != nil {
		return nil, err
	}
	if to == r.Owner {
		return nil, Invalid("Owner", "%q cannot transfer to itself", to)
	}
	r.Partial = len(ids) > 0
	return r.planWith(ctx, func(ctx context.Context, d *Driver) (*Plan, error) {
		q := actual.Query{Ledger: d.device.Ledger != nil}
		if !r.Partial {
			q = plan.FullQuery(d.device, nil)
		}
		first, named, err := d.find(ctx, q, ids...)
		if err != nil {
			return nil, err
		}
		return r.makePlan(ctx, d, new(desired.Set), first, func(in plan.Input, options plan.Options) plan.Outcome {
			return plan.Transfer(in, options, to, named)
		})
	})
}
