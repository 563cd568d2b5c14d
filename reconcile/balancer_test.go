package reconcile_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
)

// The kinds of an in-memory load balancer, which has defaults, traffic and leases.

type node struct {
	Name    string `json:"name" trueup:"key"`
	Address string `json:"address,omitempty" trueup:"immutable"`
	Enabled *bool  `json:"enabled,omitempty" default:"true"`
}

type binding struct {
	Node     string `json:"node" trueup:"key,ref=node"`
	Weight   int    `json:"weight,omitempty" default:"1"`
	Priority int    `json:"priority,omitempty" trueup:"unique"`
	State    string `json:"state,omitempty" default:"on"`
}

type farm struct {
	Name     string        `json:"name" trueup:"key"`
	Protocol string        `json:"protocol,omitempty" trueup:"immutable" default:"http"`
	Timeout  time.Duration `json:"timeout,omitempty" default:"1h if protocol=tcp; 6m"`
	Comment  string        `json:"comment,omitempty" default:""`
	Mystery  string        `json:"mystery,omitempty"`
	Backends []binding     `json:"backends,omitempty" trueup:"shared"`
}

type keyPair struct {
	Name    string    `json:"name" trueup:"key"`
	Hosts   []string  `json:"hosts,omitempty"`
	From    time.Time `json:"from,omitzero"`
	Until   time.Time `json:"until,omitzero"`
	Private string    `json:"private,omitempty" trueup:"writeonly,secret,required"`
}

type site struct {
	Name    string   `json:"name" trueup:"key"`
	Address string   `json:"address,omitempty"`
	Enabled *bool    `json:"enabled,omitempty" default:"true"`
	Farm    string   `json:"farm,omitempty" trueup:"ref=farm"`
	Keys    []string `json:"keys,omitempty" trueup:"ref=keypair"`
}

func (o node) ObjectID() reconcile.ID    { return id("node", o.Name) }
func (o farm) ObjectID() reconcile.ID    { return id("farm", o.Name) }
func (o keyPair) ObjectID() reconcile.ID { return id("keypair", o.Name) }
func (o site) ObjectID() reconcile.ID    { return id("site", o.Name) }

type testClock struct {
	mu  sync.Mutex
	now time.Time
}

var today = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func (c *testClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *testClock) Sleep(ctx context.Context, d time.Duration) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
	return ctx.Err()
}

// A member is healthy this long after it joins, and idle this long after it is drained.
const startUp, lastConnection = 10 * time.Second, 30 * time.Second

type balancer struct {
	*device
	clock  *testClock
	serial string
	leases []reconcile.LeaseRecord
	// since has the time at which each node's member last changed its state.
	since map[string]time.Time
	sick  map[string]bool
	// dropped counts the members removed with connections, and fewest the healthy ones.
	dropped, fewest int
}

func newBalancer() *balancer {
	return &balancer{device: newDevice(), clock: &testClock{now: today}, serial: "A1", since: map[string]time.Time{}, sick: map[string]bool{}}
}

func usesOf(object reconcile.Object) (ids []reconcile.ID) {
	switch o := object.(type) {
	case farm:
		for _, b := range o.Backends {
			ids = append(ids, id("node", b.Node))
		}
	case site:
		if o.Farm != "" {
			ids = append(ids, id("farm", o.Farm))
		}
		for _, key := range o.Keys {
			ids = append(ids, id("keypair", key))
		}
	}
	return ids
}

func (b *balancer) store(object reconcile.Object, mark reconcile.Mark) error {
	for _, used := range usesOf(object) {
		if _, ok := b.records[used]; !ok {
			return fmt.Errorf("%s: %w", used, reconcile.ErrNotFound)
		}
	}
	switch o := object.(type) {
	case node:
		if o.Address == "bad" {
			return errRefused
		}
		o.Enabled = cmp.Or(o.Enabled, new(true))
		object = o
	case site:
		o.Enabled = cmp.Or(o.Enabled, new(true))
		object = o
	case keyPair:
		o.Private = ""
		object = o
	case farm:
		o.Protocol, o.Backends = cmp.Or(o.Protocol, "http"), slices.Clone(o.Backends)
		o.Timeout = cmp.Or(o.Timeout, map[string]time.Duration{"tcp": time.Hour}[o.Protocol], 6*time.Minute)
		for i, m := range o.Backends {
			o.Backends[i].Weight, o.Backends[i].State = cmp.Or(m.Weight, 1), cmp.Or(m.State, "on")
		}
		slices.SortFunc(o.Backends, func(a, b binding) int { return strings.Compare(a.Node, b.Node) })
		b.carryTraffic(o)
		object = o
	}
	b.records[object.ObjectID()] = record{object, mark}
	return nil
}

func (b *balancer) carryTraffic(next farm) {
	old, _ := b.records[next.ObjectID()].object.(farm)
	find := func(in farm, name string) int {
		return slices.IndexFunc(in.Backends, func(m binding) bool { return m.Node == name })
	}
	for _, m := range old.Backends {
		if find(next, m.Node) < 0 && b.connections(m) > 0 {
			b.dropped++
		}
	}
	healthy := 0
	for _, m := range next.Backends {
		if i := find(old, m.Node); i < 0 || old.Backends[i].State != m.State {
			b.since[m.Node] = b.clock.Now()
		}
		if m.State == "on" && b.health(m) == reconcile.HealthUp {
			healthy++
		}
	}
	b.fewest = min(b.fewest, healthy)
}

func (b *balancer) health(m binding) reconcile.Health {
	switch {
	case b.sick[m.Node]:
		return reconcile.HealthDown
	case m.State == "on" && b.clock.Now().Sub(b.since[m.Node]) < startUp:
		return reconcile.HealthPending
	}
	return reconcile.HealthUp
}

func (b *balancer) connections(m binding) int {
	if m.State == "on" || b.clock.Now().Sub(b.since[m.Node]) < lastConnection {
		return 3
	}
	return 0
}

// settle lets all members become healthy, and starts the counts.
func (b *balancer) settle() {
	b.clock.now, b.dropped, b.fewest, b.calls = b.clock.now.Add(time.Hour), 0, 1000, nil
}

func (b *balancer) byHand(t *testing.T, objects ...reconcile.Object) {
	for _, object := range objects {
		require.NoError(t, b.store(object, b.records[object.ObjectID()].mark))
	}
}

func (b *balancer) farm(name string) farm { return b.records[id("farm", name)].object.(farm) }

func (b *balancer) members() (nodes []string) {
	for _, m := range b.farm("web").Backends {
		nodes = append(nodes, m.Node)
	}
	return nodes
}

func (b *balancer) snapshot() map[string]string {
	all := b.device.snapshot()
	for at, r := range b.records {
		text, _ := json.Marshal(r.object)
		all[at.String()] = string(text) + string(r.mark)
	}
	return all
}

func balancerSpec[T reconcile.Object](b *balancer) reconcile.KindSpec[T] {
	spec := specOf[T](b.device)
	spec.Create = func(_ context.Context, r reconcile.CreateRequest[T]) error {
		return b.call("create "+r.Object.ObjectID().String(), func() error {
			if _, taken := b.records[r.Object.ObjectID()]; taken {
				return reconcile.ErrExists
			}
			return b.store(r.Object, r.Mark)
		})
	}
	spec.Update = func(_ context.Context, r reconcile.UpdateRequest[T]) error {
		call := "update " + r.Desired.ObjectID().String()
		for _, difference := range r.Differences {
			call += fmt.Sprintf(" %s:%s", difference.Edit, difference.Path)
		}
		return b.call(call, func() error { return b.store(r.Desired, r.Mark) })
	}
	spec.Delete = func(_ context.Context, r reconcile.DeleteRequest[T]) error {
		at := r.Current.ObjectID()
		return b.call("delete "+at.String(), func() error {
			for _, other := range b.records {
				if slices.Contains(usesOf(other.object), at) {
					return reconcile.ErrInUse
				}
			}
			delete(b.records, at)
			return nil
		})
	}
	return spec
}

func (b *balancer) rename(old reconcile.Object, key string) error {
	return b.call("rename "+old.ObjectID().String(), func() error {
		if _, exists := b.records[old.ObjectID()]; !exists {
			return reconcile.ErrNotFound
		}
		follow := func(kind string, name *string) {
			if id(kind, *name) == old.ObjectID() {
				*name = key
			}
		}
		for at, r := range maps.Clone(b.records) {
			switch o := r.object.(type) {
			case node:
				follow("node", &o.Name)
				r.object = o
			case farm:
				follow("farm", &o.Name)
				o.Backends = slices.Clone(o.Backends)
				for i := range o.Backends {
					follow("node", &o.Backends[i].Node)
				}
				r.object = o
			case site:
				follow("farm", &o.Farm)
				r.object = o
			}
			delete(b.records, at)
			b.records[r.object.ObjectID()] = r
		}
		return nil
	})
}

func (b *balancer) farmSpec() reconcile.KindSpec[farm] {
	farms := balancerSpec[farm](b)
	farms.Rename = func(_ context.Context, r reconcile.RenameRequest[farm]) error { return b.rename(r.Actual, r.Key) }
	farms.Serving = func(f farm) (s reconcile.Serving) {
		for _, m := range f.Backends {
			s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(m), ID: id("node", m.Node), Disabled: m.State == "off"})
		}
		return s
	}
	farms.Pool = &reconcile.Pool[farm]{Field: "backends", Health: true, Connections: true, Drain: func(f farm, member string, drained bool) farm {
		for i := range f.Backends {
			if f.Backends[i].Node == member {
				f.Backends[i].State = map[bool]string{true: "off", false: "on"}[drained]
			}
		}
		return f
	}}
	farms.Stats = func(_ context.Context, r reconcile.StatsRequest[farm]) (all []reconcile.Stats, err error) {
		err = b.call("get stats", func() error {
			for _, f := range r.Objects {
				for _, m := range b.farm(f.Name).Backends {
					reason := map[bool]string{true: "connection refused"}[b.sick[m.Node]]
					all = append(all, reconcile.Stats{Key: f.Name, Member: m.Node, Health: b.health(m), Reason: reason, Connections: new(b.connections(m))})
				}
			}
			return nil
		})
		return all, err
	}
	return farms
}

func (b *balancer) spec() reconcile.DriverSpec {
	nodes, keys, sites := balancerSpec[node](b), balancerSpec[keyPair](b), balancerSpec[site](b)
	nodes.Marks = reconcile.MarkInLedger
	nodes.Disabled = func(n node) bool { return n.Enabled != nil && !*n.Enabled }
	nodes.UniqueKeys = func(n node) []string { return []string{"address " + cmp.Or(n.Address, n.Name)} }
	nodes.Rename = func(_ context.Context, r reconcile.RenameRequest[node]) error { return b.rename(r.Actual, r.Key) }
	keys.Certificate = func(k keyPair) (reconcile.Certificate, bool) {
		return reconcile.Certificate{Subject: "CN=" + k.Name, Names: k.Hosts, NotBefore: k.From, NotAfter: k.Until}, true
	}
	sites.Disabled = func(s site) bool { return s.Enabled != nil && !*s.Enabled }
	sites.Serving = func(s site) reconcile.Serving {
		serving := reconcile.Serving{Address: s.Address}
		for _, used := range usesOf(s) {
			if used.Kind == "farm" {
				serving.Backends = append(serving.Backends, reconcile.Backend{ID: used})
			} else {
				serving.TLS = append(serving.TLS, used)
			}
		}
		return serving
	}
	return reconcile.DriverSpec{
		Name: "balancer", RetryDelay: time.Nanosecond,
		Kinds:  []reconcile.Kind{reconcile.NewKind(nodes), reconcile.NewKind(b.farmSpec()), reconcile.NewKind(keys), reconcile.NewKind(sites)},
		Ledger: &reconcile.Ledger{Read: b.readLedger, Write: b.writeLedger},
		Identify: func(context.Context) (reconcile.Device, error) {
			return reconcile.Device{ID: b.serial, Name: "lb"}, nil
		},
		Leases: &reconcile.Leases{
			List: func(context.Context) (list reconcile.LeaseList, err error) {
				err = b.call("list leases", func() error {
					list = reconcile.LeaseList{Records: slices.Clone(b.leases), Now: b.clock.Now()}
					return nil
				})
				return list, err
			},
			Add: func(_ context.Context, r reconcile.LeaseRecord) error {
				return b.call("lease +", func() error { b.leases = append(b.leases, r); return nil })
			},
			Remove: func(_ context.Context, r reconcile.LeaseRecord) error {
				return b.call("lease -", func() error {
					b.leases = slices.DeleteFunc(b.leases, func(other reconcile.LeaseRecord) bool { return other.ID == r.ID })
					return nil
				})
			},
		},
	}
}

func (b *balancer) as(owner string) reconcile.Reconciler {
	return reconcile.Reconciler{Target: reconcile.NewDriver(b.spec()), Owner: owner, Clock: b.clock}
}

// strict is a reconciler as a version 2 manifest makes it, but for the lease.
func (b *balancer) strict(owner string) reconcile.Reconciler {
	r := b.as(owner)
	r.ResetUnlisted, r.GuardOutages = true, true
	return r
}

// startBalancer is for the contract checker.
func startBalancer() (reconciletest.Device, error) {
	b := newBalancer()
	return reconciletest.Device{
		Snapshot: b.snapshot,
		Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
			own := &balancer{device: &device{records: b.records}, clock: b.clock, since: b.since, sick: b.sick}
			own.intercept = func(call string, carryOut func() error) error { return wire.Do(call, carryOut) }
			spec := own.spec()
			spec.Ledger = &reconcile.Ledger{
				Read: func(ctx context.Context, r reconcile.ListRequest) (marks []reconcile.Mark, err error) {
					err = wire.Do("list ledger", func() (err error) { marks, err = b.readLedger(ctx, r); return err })
					return marks, err
				},
				Write: func(ctx context.Context, r reconcile.LedgerRequest) error {
					return wire.Do("write ledger", func() error { return b.writeLedger(ctx, r) })
				},
			}
			return reconcile.NewDriver(spec), nil
		},
	}, nil
}

// web is a farm over nodes, with the nodes.
func web(nodes ...string) (farm, objects) {
	f, all := farm{Name: "web"}, objects{}
	for _, name := range nodes {
		f.Backends, all = append(f.Backends, binding{Node: name}), append(all, node{Name: name})
	}
	return f, all
}

func converge(t *testing.T, r reconcile.Reconciler, desired ...reconcile.Object) *reconcile.Result {
	t.Helper()
	result, err := r.Sync(t.Context(), desired)
	require.NoError(t, err, "%v", result.Plan())
	again := planOf(t, r, desired...)
	require.True(t, again.Empty(), "the next plan is:\n%s", again)
	return result
}

func planOf(t *testing.T, r reconcile.Reconciler, desired ...reconcile.Object) *reconcile.Plan {
	t.Helper()
	p, err := r.Plan(t.Context(), desired)
	require.NoError(t, err)
	return p
}
