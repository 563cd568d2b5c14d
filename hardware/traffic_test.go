package hardware

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// The run makes no listener and no backend, so traffic takes a pool of the user's.
const drainPoolVariable, drainURLVariable = variable + "_DRAIN_POOL", variable + "_DRAIN_URL"

const needsPool needs = "a spare pool with one member as " + drainPoolVariable + "=KIND/NAME, and " + drainURLVariable + ", which that member takes a minute to answer"

// onlyMember reads the one member of the user's pool.
func (s *sandbox) onlyMember(ctx context.Context) (pool reconcile.ID, member reconcile.MemberStatus, err error) {
	if os.Getenv(drainPoolVariable) == "" || os.Getenv(drainURLVariable) == "" {
		return pool, member, needsPool
	}
	if pool, err = manifest.ParseID(s.client, os.Getenv(drainPoolVariable)); err != nil {
		return pool, member, err
	}
	found, err := reconcile.Reconciler{Target: s.client}.Status(ctx, reconcile.StatusOptions{IDs: []reconcile.ID{pool}})
	if err != nil {
		return pool, member, err
	}
	if members := found[0].Members; len(members) != 1 || !members[0].Enabled {
		return pool, member, needs("the pool in " + drainPoolVariable + " to have just one member, which is enabled")
	}
	return pool, found[0].Members[0], nil
}

func drainProbe() probe {
	return probe{assumption: "a request that is under way goes on while its member is drained", try: func(ctx context.Context, s *sandbox) (err error) {
		pool, member, err := s.onlyMember(ctx)
		if err != nil {
			return err
		}
		requesting, hangUp := context.WithCancel(ctx)
		defer hangUp()
		ended := make(chan error, 1)
		go func() { ended <- download(requesting, os.Getenv(drainURLVariable)) }()
		const tooSoon needs = drainURLVariable + " to be reachable, and its answer to take longer"
		select {
		case <-ended:
			return tooSoon
		case <-time.After(s.settle):
		}

		r := reconcile.Reconciler{Target: s.client}
		defer func() {
			restoring, cancel := context.WithTimeout(context.WithoutCancel(ctx), sweepTimeout)
			defer cancel()
			if enableErr := r.Enable(restoring, pool, member.Member, 0); enableErr != nil {
				err = fmt.Errorf("the member is left drained: %w", enableErr)
			}
		}()
		if err := r.Drain(ctx, pool, member.Member, 0); err != nil {
			return err
		}
		select {
		case err := <-ended:
			if err == nil {
				return tooSoon
			}
			return fmt.Errorf("the request was cut off: %w", err)
		case <-time.After(4 * s.settle):
			return nil
		}
	}}
}

func download(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	// With a connection of its own and no proxy, so that nothing repeats it.
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if _, err = io.Copy(io.Discard, reply.Body); err == nil && reply.StatusCode >= http.StatusInternalServerError {
		return errors.New(reply.Status)
	}
	return err
}

// statistics holds if the member of the last object has a health and a count.
func statistics(desired ...reconcile.Object) probe {
	return probe{assumption: "a member's statistics give its health and its connections", try: func(ctx context.Context, s *sandbox) error {
		if err := s.converge(ctx, desired); err != nil {
			return err
		}
		pool := reconcile.Identify(s.client, desired[len(desired)-1])
		found, err := s.reconciler(0).Status(ctx, reconcile.StatusOptions{IDs: []reconcile.ID{pool}})
		switch {
		case err != nil:
			return err
		case len(found[0].Members) != 1 || found[0].Members[0].Connections == nil:
			return errors.New("they have no count of connections")
		}
		return hasHealth(found[0].Members[0].Condition)
	}}
}

func hasHealth(c reconcile.Condition) error {
	if c.Health == reconcile.HealthUnknown {
		return fmt.Errorf("no health can be told from what the device says: %q", c.Reason)
	}
	return nil
}
