package main

import (
	"context"
	"fmt"
	"io"

	"github.com/trueup/trueup/internal/cost"
)

// crowding is a small owner's empty plan, alone and beside a crowd.
type crowding struct {
	cost.Crowd
	alone, crowded cost.Cost
}

// destruction is the destroy of a NetScaler's objects.
type destruction struct {
	objects  int
	requests int64
}

// lives are that of a site, and of one ten times as large.
type lives struct{ small, large cost.Life }

// growth is one vendor's lives in one shape.
type growth struct {
	name   string
	rounds []lives
}

// The limits.
const (
	crowdedTimes = 5
	// besideBytes is a fifth of what the release read beside 10,000 nodes of a BIG-IP.
	besideBytes     = 5_800_000 / 5
	destroyRequests = 100
	growthTimes     = 15
)

func (r *report) measureCrowds(ctx context.Context) (err error) {
	if r.others == 0 {
		return nil
	}
	for _, crowd := range cost.Crowds() {
		c := crowding{Crowd: crowd}
		if c.alone, c.crowded, err = crowd.EmptyPlans(ctx, r.others); err != nil {
			return fmt.Errorf("%s: %w", crowd.Name, err)
		}
		r.crowds = append(r.crowds, c)
	}
	return nil
}

func (r *report) printCrowds(table io.Writer) {
	if len(r.crowds) == 0 {
		return
	}
	fmt.Fprintf(table, "\nno-op plan of 20 objects\talone\tbeside %d others\tratio\ttarget\t\trequests\n", r.others)
	for _, c := range r.crowds {
		ratio := c.crowded.Over(c.alone).Bytes
		goal := fmt.Sprintf("%d\t%s", crowdedTimes, verdict(ratio <= crowdedTimes))
		if c.Name == cost.BIGIPOwnedBeside.Name {
			goal = fmt.Sprintf("%d KB\t%s", besideBytes/1000, verdict(c.crowded.Bytes <= besideBytes))
		}
		fmt.Fprintf(table, "%s\t%d KB\t%d KB\t%.1f\t%s\t%d / %d\n", c.Name, c.alone.Bytes/1000, c.crowded.Bytes/1000, ratio, goal, c.alone.Requests, c.crowded.Requests)
	}
}

func (r *report) measureGrowth(ctx context.Context) error {
	if r.members == 0 {
		return nil
	}
	const membersInAThousand = 400
	objects, destroy, err := cost.NetScaler.Destruction(ctx, min(membersInAThousand, 10*r.members))
	if err != nil {
		return err
	}
	r.destruction = destruction{objects, destroy.Requests}
	for _, vendor := range cost.Vendors() {
		for _, shape := range cost.Shapes() {
			g := growth{name: vendor.Name + ", " + string(shape), rounds: make([]lives, r.rounds)}
			for i := range g.rounds {
				if g.rounds[i].small, g.rounds[i].large, err = vendor.Growth(ctx, shape, r.members); err != nil {
					return err
				}
			}
			r.growths = append(r.growths, g)
		}
	}
	return nil
}

func (g growth) ratio(work cost.Work, figure func(cost.Ratio) float64) float64 {
	return median(g.rounds, func(round lives) float64 { return figure(round.large[work].Over(round.small[work])) })
}

func (r *report) printGrowth(table io.Writer) {
	if len(r.growths) == 0 {
		return
	}
	fmt.Fprintf(table, "\nfrom %d to %d members: requests / bytes / CPU", r.members, 10*r.members)
	for work := range cost.Destroy + 1 {
		fmt.Fprintf(table, "\t%s", work)
	}
	fmt.Fprintln(table, "\ttarget\t")
	for _, g := range r.growths {
		fmt.Fprint(table, g.name)
		var most float64
		for work := range cost.Destroy + 1 {
			requests := g.ratio(work, func(r cost.Ratio) float64 { return r.Requests })
			bytes := g.ratio(work, func(r cost.Ratio) float64 { return r.Bytes })
			cpu := g.ratio(work, func(r cost.Ratio) float64 { return r.CPU })
			most = max(most, requests, bytes, cpu)
			fmt.Fprintf(table, "\t%.1f / %.1f / %.1f", requests, bytes, cpu)
		}
		fmt.Fprintf(table, "\t%d\t%s\n", growthTimes, verdict(most <= growthTimes))
	}
	d := r.destruction
	fmt.Fprintf(table, "\nDestroying %d NetScaler objects takes %d requests. The target is %d: %s.\n", d.objects, d.requests, destroyRequests, verdict(d.requests <= destroyRequests))
}
