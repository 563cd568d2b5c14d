package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

type queue struct {
	Name   string `json:"name" trueup:"key"`
	Engine string `json:"engine" trueup:"immutable"`
	Size   int    `json:"size"`
}

func (q queue) ObjectID() reconcile.ID { return reconcile.ID{Kind: "queue", Key: q.Name} }

type row = reconcile.Found[queue]

type flaw int

const (
	flawless flaw = iota
	marksAfterCreate
	deletesNeighbour
	leavesStorage
	ignoresSize
)

// broker is a tiny device: GET lists, PUT stores a row, and DELETE drops one.
type broker struct {
	mu   sync.Mutex
	rows map[string]row
}

func (b *broker) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var sent row
	_ = json.NewDecoder(r.Body).Decode(&sent)
	switch r.Method {
	case http.MethodPut:
		b.rows[sent.Object.Name] = sent
	case http.MethodDelete:
		delete(b.rows, sent.Object.Name)
	}
	_ = json.NewEncoder(w).Encode(b.rows)
}

func (b *broker) snapshot() map[string]string {
	entries := map[string]string{}
	for name, r := range b.rows {
		entries[name] = fmt.Sprint(r.Object, r.Mark)
	}
	return entries
}

type client struct {
	http *http.Client
	url  string
}

func (c client) call(ctx context.Context, method string, body row) (rows map[string]row, err error) {
	encoded, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(ctx, method, c.url, bytes.NewReader(encoded))
	response, err := c.http.Do(request)
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&rows)
	}
	if err != nil {
		return nil, errors.Join(reconcile.ErrOutcomeUnknown, err)
	}
	return rows, nil
}

func (c client) put(ctx context.Context, q queue, mark reconcile.Mark) error {
	_, err := c.call(ctx, http.MethodPut, row{Object: q, Mark: mark})
	return err
}

func (c client) driver(f flaw) *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: "broker", RetryDelay: time.Nanosecond, Kinds: []reconcile.Kind{reconcile.NewKind(reconcile.KindSpec[queue]{
		List: func(ctx context.Context, _ reconcile.ListRequest) (found []row, _ error) {
			rows, err := c.call(ctx, http.MethodGet, row{})
			for _, r := range rows {
				found = append(found, r)
			}
			return found, err
		},
		Create: func(ctx context.Context, r reconcile.CreateRequest[queue]) error {
			if f == marksAfterCreate {
				if err := c.put(ctx, r.Object, ""); err != nil {
					return err
				}
			}
			return c.put(ctx, r.Object, r.Mark)
		},
		Update: func(ctx context.Context, r reconcile.UpdateRequest[queue]) error {
			if f == ignoresSize {
				r.Desired.Size = r.Current.Size
			}
			return c.put(ctx, r.Desired, r.Mark)
		},
		Delete: func(ctx context.Context, r reconcile.DeleteRequest[queue]) error {
			_, err := c.call(ctx, http.MethodDelete, row{Object: r.Current})
			switch {
			case err == nil && f == deletesNeighbour:
				_, err = c.call(ctx, http.MethodDelete, row{Object: queue{Name: "hand-made"}})
			case err == nil && f == leavesStorage:
				err = c.put(ctx, queue{Name: "storage"}, "")
			}
			return err
		},
	})}})
}

func brokerVendor(f flaw) Vendor {
	return Vendor{
		Desired: func(r *rand.Rand, owner string) (desired []reconcile.Object) {
			for _, name := range append(Some(r, owner+"-b", owner+"-c"), owner+"-a") {
				desired = append(desired, queue{name, Pick(r, "disk", "memory"), Pick(r, 1, 2)})
			}
			for _, name := range Some(r, "shared") {
				desired = append(desired, queue{name, Pick(r, "disk", "disk", "disk", "memory"), Pick(r, 1, 1, 2)})
			}
			return desired
		},
		Start: func() (Device, error) {
			b := &broker{rows: map[string]row{}}
			server, err := simulator.Start(simulator.Device{Handler: b}, simulator.Options{})
			return Device{
				Server: server, Snapshot: b.snapshot,
				Connect: func(c *http.Client) (reconcile.Target, error) { return client{c, server.URL}.driver(f), nil },
				Foreign: func(r *rand.Rand) { b.rows["hand-made"] = row{Object: queue{Name: "hand-made", Size: r.IntN(9)}} },
				Drift:   func(r *rand.Rand) { delete(b.rows, Pick(r, "blue-a", "green-a")) },
			}, err
		},
	}
}

func TestSoundVendorSurvives(t *testing.T) { Run(t, brokerVendor(flawless)) }

func TestEveryFaultStrikesAndRunsRepeat(t *testing.T) {
	covered, err := play(t.Context(), brokerVendor(flawless), 7, 200)
	require.NoError(t, err)
	assert.Len(t, covered.faults, 6, covered)
	assert.Len(t, covered.changes, 6, covered)
	assert.Positive(t, slices.Min([]int{covered.blocked, covered.interrupted, covered.handEdits}), covered)

	again, err := play(t.Context(), brokerVendor(flawless), 7, 200)
	require.NoError(t, err)
	assert.Equal(t, covered, again)
}

func TestFaultyVendorsFail(t *testing.T) {
	for f, says := range map[flaw]string{
		marksAfterCreate: "orphans",
		deletesNeighbour: "the foreign hand-made has changed",
		leavesStorage:    "the destroy left orphans: [storage]",
		ignoresSize:      "the rerun failed",
	} {
		_, err := play(t.Context(), brokerVendor(f), 1, 200)
		require.ErrorContains(t, err, says)

		found, _ := errors.AsType[*failure](err)
		_, err = play(t.Context(), brokerVendor(f), found.seed, found.steps)
		assert.ErrorContains(t, err, says, "the printed seed does not reproduce it")
	}
}

func TestSettingsAreChecked(t *testing.T) {
	t.Setenv("TRUEUP_SOAK_STEPS", "many")
	_, err := setting("TRUEUP_SOAK_STEPS", 1)
	assert.ErrorContains(t, err, `TRUEUP_SOAK_STEPS is "many"`)
}
