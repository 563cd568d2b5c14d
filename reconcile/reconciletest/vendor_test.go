package reconciletest_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// Queue is the one kind of a tiny vendor that keeps everything in memory.
type Queue struct {
	_        [0]func()
	Name     string   `json:"name" trueup:"key"`
	Engine   string   `json:"engine,omitempty" trueup:"immutable"`
	Region   string   `json:"region,omitempty"`
	Size     int      `json:"size,omitempty"`
	Retries  int      `json:"retries,omitempty"`
	Topics   []string `json:"topics,omitempty"`
	Password string   `json:"password,omitempty" trueup:"writeonly,secret"`
}

func (q Queue) ObjectID() reconcile.ID { return reconcile.ID{Kind: "queue", Key: q.Name} }

// flaw is one deliberate mistake in the vendor's kind.
type flaw int

const (
	flawless flaw = iota
	listWrites
	updateForgetsSize
	marksAfterCreate
	repeatsCreate
	listSwallowsErrors
	deleteLeavesStorage
	firstTopicDecides
	updateResetsUnmodelled
	updateResetsUnmanaged
	deletesByPrefix
	regionIsFixed
	noteShowsPassword
	logShowsPassword
)

type row struct {
	Queue
	mark reconcile.Mark
	// colour is a field that Queue does not model.
	colour string
}

// broker is the device. The wire makes one call at a time, so it needs no lock.
type broker struct {
	flaw    flaw
	rows    []*row
	writes  int
	shuffle *rand.Rand
}

func (b *broker) find(name string) *row {
	if i := slices.IndexFunc(b.rows, func(r *row) bool { return r.Name == name }); i >= 0 {
		return b.rows[i]
	}
	return nil
}

func (b *broker) snapshot() map[string]string {
	entries := map[string]string{}
	for _, r := range b.rows {
		entries[r.Name] += fmt.Sprintln(r.Engine, r.Region, r.Size, r.Retries, slices.Sorted(slices.Values(r.Topics)), r.mark, r.colour)
	}
	return entries
}

func startBroker(f flaw) func() (reconciletest.Device, error) {
	return func() (reconciletest.Device, error) {
		b := &broker{flaw: f}
		return reconciletest.Device{
			Connect:  func(wire *reconciletest.Wire) (reconcile.Target, error) { return client{b, wire}.driver(), nil },
			Snapshot: b.snapshot,
			Writes:   func() int { return b.writes },
			Shuffle:  func(seed uint64) { b.shuffle = rand.New(rand.NewPCG(seed, 0)) },
			Foreign: func() error {
				b.rows = append(b.rows, &row{Queue: Queue{Name: "mail-archive"}})
				return nil
			},
			Tamper: func(id reconcile.ID) (string, error) {
				b.find(id.Key).colour = "teal"
				return "teal", nil
			},
		}, nil
	}
}

type client struct {
	*broker
	wire *reconciletest.Wire
}

func (c client) driver() *reconcile.Driver {
	spec := reconcile.KindSpec[Queue]{List: c.list, Create: c.create, Update: c.update, Delete: c.delete}
	if c.flaw == firstTopicDecides {
		spec.Canonical = func(q Queue) Queue {
			if len(q.Topics) > 0 && q.Region == "" {
				q.Region = q.Topics[0]
			}
			return q
		}
	}
	return reconcile.NewDriver(reconcile.DriverSpec{
		Name: "broker", Kinds: []reconcile.Kind{reconcile.NewKind(spec)}, RetryDelay: time.Nanosecond, Review: c.review,
	})
}

func (c client) review(_ context.Context, r reconcile.ReviewRequest) (review reconcile.Review, _ error) {
	if c.flaw == noteShowsPassword {
		for _, object := range r.Desired {
			review.Notes = append(review.Notes, reconcile.Note{Text: "weak: " + object.(Queue).Password})
		}
	}
	return review, nil
}

func (c client) write(name string, change func() error) error {
	return c.wire.Do(name, func() error {
		c.writes++
		return change()
	})
}

func (c client) list(context.Context, reconcile.ListRequest) (found []reconcile.Found[Queue], err error) {
	err = c.wire.Do("list", func() error {
		if c.flaw == listWrites {
			c.writes++
		}
		for _, r := range c.rows {
			q := r.Queue
			q.Password, q.Topics = "", slices.Clone(q.Topics)
			found = append(found, reconcile.Found[Queue]{Object: q, Mark: r.mark})
		}
		if c.shuffle != nil {
			c.shuffle.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
		}
		return nil
	})
	if err != nil && c.flaw == listSwallowsErrors {
		return nil, nil
	}
	return found, err
}

func (c client) create(_ context.Context, r reconcile.CreateRequest[Queue]) error {
	made := &row{Queue: r.Object, mark: r.Mark}
	insert := func() error {
		c.rows = append(c.rows, made)
		return nil
	}
	if c.flaw == logShowsPassword {
		c.wire.Logger().Debug("create", "password", base64.StdEncoding.EncodeToString([]byte(made.Password)))
	}
	if c.flaw == marksAfterCreate {
		made.mark = ""
	}
	err := c.write("create "+made.Name, insert)
	switch {
	case err != nil && c.flaw == repeatsCreate:
		return c.write("create "+made.Name, insert)
	case err == nil && c.flaw == marksAfterCreate:
		return c.write("mark "+made.Name, func() error {
			made.mark = r.Mark
			return nil
		})
	}
	return err
}

func (c client) update(_ context.Context, r reconcile.UpdateRequest[Queue]) error {
	return c.write("update "+r.Current.Name, func() error {
		stored := c.find(r.Current.Name)
		switch {
		case c.flaw == regionIsFixed && r.Changed("region"):
			return errors.New("region cannot be changed")
		case c.flaw == updateForgetsSize:
			r.Desired.Size = stored.Size
		case c.flaw == updateResetsUnmodelled:
			stored.colour = ""
		case c.flaw == updateResetsUnmanaged && !r.Changed("retries"):
			r.Desired.Retries = 0
		}
		stored.Queue, stored.mark = r.Desired, r.Mark
		return nil
	})
}

func (c client) delete(_ context.Context, r reconcile.DeleteRequest[Queue]) error {
	name := r.Current.Name
	return c.write("delete "+name, func() error {
		c.rows = slices.DeleteFunc(c.rows, func(r *row) bool {
			return r.Name == name || c.flaw == deletesByPrefix && r.Name == name+"-archive"
		})
		if c.flaw == deleteLeavesStorage {
			c.rows = append(c.rows, &row{Queue: Queue{Name: name + "-storage"}})
		}
		return nil
	})
}
