package gcetest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/trueup/trueup/simulator"
)

// cloud is the whole simulated service. One lock guards it.
type cloud struct {
	mu        sync.Mutex
	behavior  Behavior
	checksAll bool
	project   string
	id        uint64
	traffic   *simulator.Traffic
	projects  map[string]bool
	scopes    []string
	kinds     map[string]*kind

	tables map[ref]*table
	byID   map[string]*object
	// users holds the referrers that block a delete, memberOf the pools and
	// groups of a VM, and onIP whatever reserves or uses an IP.
	users, memberOf index[ref]
	onIP            index[lease]
	families        map[ref]ref
	nextHost        map[string]int
	serial          uint64
	// launched counts the VMs that managers have made.
	launched int64

	operations map[ref]*operation
	requests   map[string]*operation
	running    []*operation
	busy       map[ref]*operation

	polls, lag, pageSize, operationLimit int
	quotas                               map[string]int
	unreachable                          []string
	failures                             []Failure
}

// object is a stored resource.
type object struct {
	ref
	id, created string
	// body is the configuration. A change replaces it whole.
	body doc
	// members are the VMs of a pool or group, kept apart so that adding one does
	// not copy the rest.
	members map[ref]bool
	holds   []ref
	leases  []lease
	// assigned are the IPs that the service picked.
	assigned []string
	builtIn  bool
	// hidden is how many more requests fail to see it.
	hidden int
	// servedBy are the groups that a backend service had when the traffic last looked.
	servedBy []ref
	// listed is kept until the next save; see [call.listed].
	listed *listing
}

// table is one collection in one scope.
type table struct {
	objects map[string]*object
	// sorted caches the names until one comes or goes.
	sorted []string
}

// index maps a key to a set of objects.
type index[K comparable] map[K]map[ref]bool

func (x index[K]) add(key K, r ref) {
	if x[key] == nil {
		x[key] = map[ref]bool{}
	}
	x[key][r] = true
}

func (x index[K]) remove(key K, r ref) {
	delete(x[key], r)
	if len(x[key]) == 0 {
		delete(x, key)
	}
}

func newCloud(options Options) *cloud {
	g := &cloud{
		behavior: options.Behavior, checksAll: options.CheckAllReferences, project: options.Project, projects: map[string]bool{options.Project: true},
		id: cmp.Or(options.ID, rand.Uint64N(1<<63)), scopes: allScopes(), kinds: allKinds(), polls: cmp.Or(options.Polls, 1),
		tables: map[ref]*table{}, byID: map[string]*object{}, users: index[ref]{}, memberOf: index[ref]{},
		onIP: index[lease]{}, families: map[ref]ref{}, nextHost: map[string]int{}, quotas: map[string]int{},
		operations: map[ref]*operation{}, requests: map[string]*operation{}, busy: map[ref]*operation{},
	}
	for _, project := range options.OtherProjects {
		g.projects[project] = true
	}
	g.addDefaultNetwork()
	g.publish("debian-cloud", "debian-11", "debian-11-bullseye-v20250101")
	g.publish("debian-cloud", "debian-12", "debian-12-bookworm-v20250101")
	g.publish("debian-cloud", "debian-13", "debian-13-trixie-v20250901")
	g.publish("ubuntu-os-cloud", "ubuntu-2204-lts", "ubuntu-2204-jammy-v20250101")
	return g
}

func (g *cloud) projectID(idOrNumber string) string {
	if idOrNumber == projectNumber {
		return g.project
	}
	return idOrNumber
}

// newID returns an unused id. Many of those of operations and target pools are above
// 2^63. Google's Terraform provider reads most others as signed numbers.
func (g *cloud) newID(collection string) string {
	g.serial++
	id := g.serial * 0x9e3779b97f4a7c15
	if collection != "operations" && collection != "targetPools" {
		id &= 1<<63 - 1
	}
	return strconv.FormatUint(id, 10)
}

func (g *cloud) now() time.Time {
	start := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.FixedZone("", -8*60*60))
	return start.Add(time.Duration(g.serial) * time.Second) //nolint:gosec // a count of requests
}

func timestamp(t time.Time) string { return t.Format("2006-01-02T15:04:05.000-07:00") }

func (g *cloud) get(r ref) *object {
	if t := g.tables[r.named("")]; t != nil {
		return t.objects[r.name]
	}
	return nil
}

func (g *cloud) names(collection ref) []string {
	t := g.tables[collection]
	if t == nil {
		return nil
	}
	if t.sorted == nil {
		t.sorted = slices.Sorted(maps.Keys(t.objects))
	}
	return t.sorted
}

// add stores an empty object; [call.save] gives it a body.
func (g *cloud) add(r ref) *object {
	o := &object{ref: r, id: g.newID(r.collection), created: timestamp(g.now())}
	t := g.tables[r.named("")]
	if t == nil {
		t = &table{objects: map[string]*object{}}
		g.tables[r.named("")] = t
	}
	t.objects[r.name], t.sorted, g.byID[o.id] = o, nil, o
	return o
}

func (c *call) save(o *object, body doc) {
	c.unindex(o)
	k := c.kinds[o.collection]
	o.body, o.listed = clone(body), nil
	o.holds, o.leases = c.referents(k, o.body), leasesOf(o.body)
	for _, r := range o.holds {
		c.users.add(r, o.ref)
	}
	for _, l := range o.leases {
		c.onIP.add(l, o.ref)
	}
}

func (g *cloud) unindex(o *object) {
	for _, r := range o.holds {
		g.users.remove(r, o.ref)
	}
	for _, l := range o.leases {
		g.onIP.remove(l, o.ref)
	}
}

func (g *cloud) remove(o *object) {
	if o.collection == "instances" {
		g.traffic.Disconnect(text(firstInterface(o.body), "networkIP"))
	}
	g.unindex(o)
	for member := range o.members {
		g.memberOf.remove(member, o.ref)
	}
	t := g.tables[o.named("")]
	delete(t.objects, o.name)
	delete(g.byID, o.id)
	t.sorted = nil
}

// see is get for a request, which may be too early to see a new object.
func (c *call) see(r ref) *object {
	o := c.get(r)
	switch {
	case o == nil || c.admin || c.finishing:
		return o
	case slices.Contains(c.missed, o):
		return nil
	case o.hidden > 0:
		o.hidden--
		c.missed = append(c.missed, o)
		return nil
	}
	return o
}

// usersIn returns the referrers of r that are in a collection.
func (g *cloud) usersIn(r ref, collection string) []ref {
	return slices.DeleteFunc(sortedRefs(g.users[r]), func(user ref) bool { return user.collection != collection })
}

func links(refs []ref) []any {
	out := make([]any, len(refs))
	for i, r := range refs {
		out[i] = r.link()
	}
	return out
}

// render returns an object as a reply shows it.
func (g *cloud) render(o *object) doc {
	k := g.kinds[o.collection]
	reply := clone(o.body)
	fill(reply, doc{"kind": "compute#" + singular(o.collection), "id": o.id, "creationTimestamp": o.created, "selfLink": o.link()})
	o.locate(reply)
	if k.fingerprint != noFingerprint {
		reply["fingerprint"] = o.fingerprint()
	}
	if _, labelled := k.methods["setLabels"]; labelled {
		reply["labelFingerprint"] = fingerprint(o.body["labels"])
	}
	if k.show != nil {
		k.show(g, o, reply)
	}
	return clone(reply)
}

func (o *object) fingerprint() string {
	content := maps.Clone(o.body)
	if o.collection != "instances" {
		delete(content, "labels")
	}
	return fingerprint(content)
}
