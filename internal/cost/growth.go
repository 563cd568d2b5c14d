package cost

import (
	"context"
	"fmt"

	"github.com/trueup/trueup/reconcile"
)

// Work is one apply in the life of a site.
type Work int

// The applies, in their order. Edit and Replace change every member, while it is in use.
const (
	Create Work = iota
	Edit
	Replace
	Destroy
)

func (w Work) String() string { return [...]string{"create", "edit", "replace in use", "destroy"}[w] }

// Life is the cost of each [Work].
type Life [Destroy + 1]Cost

// Shape is how a site's members are spread over pools.
type Shape string

// The shapes.
const (
	ManyPools Shape = "pools of two"
	OnePool   Shape = "one pool"
)

// Shapes lists both.
func Shapes() []Shape { return []Shape{ManyPools, OnePool} }

// member is one backend of a site, numbered across all pools.
type member int

func (m member) name() string { return fmt.Sprint("web", int(m)) }

func (m member) address(network int) string {
	return fmt.Sprintf("10.%d.%d.%d", network, m/250, m%250+1)
}

// version has a setting that changes in place, and one that forces a replace.
type version struct{ mutable, immutable int }

func (v Vendor) site(shape Shape, members int, at version) (objects []reconcile.Object) {
	perPool := members
	if shape == ManyPools {
		perPool = 2
	}
	for first := 0; first < members; first += perPool {
		pool := make([]member, perPool)
		for i := range pool {
			pool[i] = member(first + i)
		}
		objects = append(objects, v.group(fmt.Sprint("app", first), pool, at)...)
	}
	return objects
}

// Life takes a site with an even number of members through every [Work].
func (v Vendor) Life(ctx context.Context, shape Shape, members int) (life Life, err error) {
	d, err := v.open()
	if err != nil {
		return life, err
	}
	defer d.close()
	planOf := func(at version) func() (*reconcile.Plan, error) {
		objects := v.site(shape, members, at)
		return func() (*reconcile.Plan, error) { return d.reconciler().Plan(ctx, objects) }
	}
	for work, step := range []struct {
		plan   func() (*reconcile.Plan, error)
		action reconcile.Action
	}{
		Create:  {planOf(version{}), reconcile.Create},
		Edit:    {planOf(version{mutable: 1}), reconcile.Update},
		Replace: {planOf(version{mutable: 1, immutable: 1}), reconcile.Replace},
		Destroy: {func() (*reconcile.Plan, error) { return d.reconciler().PlanDestroy(ctx) }, reconcile.Delete},
	} {
		if life[work], err = d.apply(ctx, step.plan, step.action, members); err != nil {
			return life, fmt.Errorf("%s, %s, %d members: %s: %w", v.Name, shape, members, Work(work), err)
		}
	}
	return life, nil
}

// Ratio is how many times as much one run costs as another.
type Ratio struct{ Requests, Bytes, CPU float64 }

// Over divides c by other.
func (c Cost) Over(other Cost) Ratio {
	return Ratio{float64(c.Requests) / float64(other.Requests), float64(c.Bytes) / float64(other.Bytes), c.CPU.Seconds() / other.CPU.Seconds()}
}

// Growth gives the life of a site, and of one with ten times its members. A tiny one
// goes before them, since the first run in a process also reads the kinds' tags.
func (v Vendor) Growth(ctx context.Context, shape Shape, members int) (small, large Life, err error) {
	if _, err = v.Life(ctx, shape, 2); err != nil {
		return small, large, err
	}
	if small, err = v.Life(ctx, shape, members); err != nil {
		return small, large, err
	}
	large, err = v.Life(ctx, shape, 10*members)
	return small, large, err
}

// Destruction measures the destroy of a site of [ManyPools], and counts its objects.
func (v Vendor) Destruction(ctx context.Context, members int) (objects int, c Cost, err error) {
	d, err := v.open()
	if err != nil {
		return 0, c, err
	}
	defer d.close()
	site := v.site(ManyPools, members, version{})
	if _, err := d.reconciler().Sync(ctx, site); err != nil {
		return 0, c, err
	}
	c, err = d.apply(ctx, func() (*reconcile.Plan, error) { return d.reconciler().PlanDestroy(ctx) }, reconcile.Delete, len(site))
	return len(site), c, err
}
