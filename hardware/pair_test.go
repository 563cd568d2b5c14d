package hardware

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/trueup/trueup/transport"
)

// failoverVariable is 1 if someone will fail the pair over when asked. The run never
// does that by itself.
const failoverVariable = variable + "_FAILOVER"

const failoverPatience = 10 * time.Minute

// pairing is how to reach the units of a vendor's pair, one by one.
type pairing struct {
	// configured says what is missing, if the environment names no pair.
	configured func() error
	connect    func(unit int, adjust func(*transport.Options)) (client, error)
	isActive   func(context.Context, client) (bool, error)
}

// onPair gives try a sandbox on each unit.
func onPair(assumption string, failsOver bool, try func(ctx context.Context, s *sandbox, units [2]*sandbox) error) probe {
	return probe{assumption: assumption, try: func(ctx context.Context, s *sandbox) (err error) {
		if err := s.pair.configured(); err != nil {
			return err
		}
		if failsOver && os.Getenv(failoverVariable) != "1" {
			return needs(failoverVariable + "=1, and someone to fail the pair over when asked")
		}
		var units [2]*sandbox
		for i := range units {
			units[i] = new(*s)
			if units[i].client, err = s.pair.connect(i, s.configure); err != nil {
				return err
			}
			defer units[i].client.Close()
		}
		return try(ctx, s, units)
	}}
}

var errNoActiveUnit = errors.New("neither unit is active")

// activeUnit is nil while neither is. It asks the first again, so that a failover
// between two questions does not pass for two active units.
func activeUnit(ctx context.Context, units [2]*sandbox) (*sandbox, error) {
	var answers [3]bool
	for i := range answers {
		var err error
		if answers[i], err = units[i%2].pair.isActive(ctx, units[i%2].client); err != nil {
			return nil, err
		}
	}
	switch {
	case answers == [3]bool{true, true, true}:
		return nil, errors.New("both units say that they are active")
	case answers[2]:
		return units[0], nil
	case answers[1]:
		return units[1], nil
	}
	return nil, nil
}

// throughFailover asks for one, and calls step until the other unit is active.
func (s *sandbox) throughFailover(ctx context.Context, units [2]*sandbox, step func() error) (after *sandbox, err error) {
	before, err := activeUnit(ctx, units)
	if err != nil || before == nil {
		return nil, cmp.Or(err, errNoActiveUnit)
	}
	s.ask("Fail the pair over now.")
	for deadline := time.Now().Add(failoverPatience); time.Now().Before(deadline); {
		if err := step(); err != nil {
			return nil, err
		}
		if after, err = activeUnit(ctx, units); err != nil || after != nil && after != before {
			return after, err
		}
	}
	return nil, needs(fmt.Sprintf("a failover, and none came within %s", failoverPatience))
}

func failoverProbes(string) []probe {
	return []probe{onPair("the last write that was reported as done before a failover is on the unit that took over", true, writesSurviveAFailover)}
}

func writesSurviveAFailover(ctx context.Context, s *sandbox, units [2]*sandbox) error {
	var last objects
	var count int
	var writeErr error
	after, err := s.throughFailover(ctx, units, func() error {
		count++
		last = objects{s.sample(s.prefix+"a", fmt.Sprint("write ", count))}
		writeErr = s.sync(ctx, s.reconciler(0), last)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	if writeErr != nil { // a run may fail at a failover, as long as it says so
		if err := s.sync(ctx, s.reconciler(0), last); err != nil {
			return err
		}
	}
	plan, err := after.reconciler(0).Plan(ctx, last)
	if err == nil && !plan.Empty() {
		return fmt.Errorf("the active unit lacks it:\n%s", plan)
	}
	return err
}
