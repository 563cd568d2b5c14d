package gridscaletest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/trueup/trueup/simulator"
)

// doc is a JSON object as encoding/json decodes it. Objects are kept in this
// form so that keys which no table names survive. Stored values are replaced,
// never edited, so copies may share them.
type doc = map[string]any

// as gives v as a T, or the zero T if it is null or something else.
func as[T any](v any) T {
	t, _ := v.(T)
	return t
}

// object is anything with a path of its own, a server's relations included.
type object struct {
	kind   *kind
	id     string
	serial int
	fields doc

	// parent is the server of a relation, or the storage of a snapshot or schedule.
	parent *object
	// uses holds the parent and all that fields refer to; usedBy is its inverse.
	uses   []*object
	usedBy objectSet

	created, changed time.Time
	builtIn          bool
	// status overrides the status that locks imply.
	status string
	locks  int
	// lag is how many more requests miss the object; missedAt is the last that did.
	lag, missedAt int

	boots        int     // of a server
	templateName string  // of a storage: its template's name at the time
	takenBy      *object // of a snapshot: its schedule
	pinnedIP     string  // of a network relation
}

type objectSet map[*object]struct{}

func (o *object) text(key string) string    { return as[string](o.fields[key]) }
func (o *object) flag(key string) bool      { return as[bool](o.fields[key]) }
func (o *object) number(key string) float64 { return as[float64](o.fields[key]) }
func (o *object) name() string              { return o.text("name") }

// users lists the objects of one kind that belong or refer to o, oldest first.
func (o *object) users(kind string) []*object {
	var users []*object
	for user := range o.usedBy {
		if user.kind.name == kind {
			users = append(users, user)
		}
	}
	slices.SortFunc(users, byAge)
	return users
}

// used gives the object of one kind that o belongs or refers to, if any.
func (o *object) used(kind string) *object {
	for _, used := range o.uses {
		if used.kind.name == kind {
			return used
		}
	}
	return nil
}

// target is the far end of a relation.
func (o *object) target() *object { return o.used(o.kind.target) }

func byAge(a, b *object) int { return cmp.Compare(a.serial, b.serial) }

// scope is where a value may have to be unique: a name among its kind, or an
// address within its network.
type scope struct{ within, value string }

// cloud is the state of one project. Everything in it is guarded by mu.
type cloud struct {
	userUUID, token string

	mu       sync.Mutex
	server   *simulator.Server
	behavior Behavior
	kinds    []*kind

	objects map[string]*object
	byKind  map[string]objectSet
	deleted map[string][]doc
	taken   map[scope]int
	serial  int
	// lastAddress is the newest address given out of each pool.
	lastAddress map[netip.Prefix]netip.Addr

	// tick counts the requests served; events are sorted by the tick they are due.
	tick     int
	events   []event
	requests map[string]*outcome
	skew     time.Duration
	limiter  limiter

	pending, lag   int
	ignoreShutdown bool
	quotas         map[string]int
	failures       []trigger[string]
	hooks          []trigger[func()]
	lostData       []string
}

func newCloud(options Options) *cloud {
	c := &cloud{
		userUUID: options.UserUUID, token: options.Token,
		behavior: options.Behavior, pending: options.Behavior.Pending, limiter: newLimiter(options.RateLimit),
		kinds: allKinds(options.UserUUID), objects: map[string]*object{}, byKind: map[string]objectSet{}, deleted: map[string][]doc{},
		taken: map[scope]int{}, requests: map[string]*outcome{}, quotas: map[string]int{}, lastAddress: map[netip.Prefix]netip.Addr{},
	}
	for _, k := range c.kinds {
		c.byKind[k.name] = objectSet{}
	}
	c.addBuiltIns()
	const years = 8 * 365 * 24 * time.Hour
	c.objects[PublicNetworkUUID].created = cmp.Or(options.Opened, c.now().Add(-rand.N(years)))
	return c
}

func (c *cloud) now() time.Time { return time.Now().Add(c.skew) }

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// newID gives UUIDs that look random but repeat from run to run.
func (c *cloud) newID() string {
	c.serial++
	return uuid.NewSHA1(uuid.NameSpaceOID, []byte(strconv.Itoa(c.serial))).String()
}

func (c *cloud) kind(name string) *kind {
	return c.kinds[slices.IndexFunc(c.kinds, func(k *kind) bool { return k.name == name })]
}

// newObject makes an object with its kind's defaults, not yet stored.
func (c *cloud) newObject(k *kind, parent *object) *object {
	id, now := c.newID(), c.now()
	o := &object{kind: k, id: id, serial: c.serial, parent: parent, fields: doc{}, usedBy: objectSet{}, created: now, changed: now}
	for _, f := range k.fields {
		if f.stored() {
			o.fields[f.name] = f.initial
		}
	}
	return o
}

func (c *cloud) all(kind string) []*object {
	return slices.SortedFunc(maps.Keys(c.byKind[kind]), byAge)
}

func (c *cloud) exists(o *object) bool { return c.objects[o.id] == o }

// index stores o and what it refers to.
func (c *cloud) index(o *object) {
	c.objects[o.id] = o
	c.byKind[o.kind.name][o] = struct{}{}
	c.taken[scope{o.kind.name, o.name()}]++
	o.uses = nil
	if o.parent != nil {
		o.uses = append(o.uses, o.parent)
	}
	for _, f := range o.kind.fields {
		if used := c.objects[o.text(f.name)]; f.refersTo != "" && used != nil {
			o.uses = append(o.uses, used)
		}
	}
	for _, used := range o.uses {
		used.usedBy[o] = struct{}{}
	}
}

func (c *cloud) unindex(o *object) {
	delete(c.objects, o.id)
	delete(c.byKind[o.kind.name], o)
	c.taken[scope{o.kind.name, o.name()}]--
	for _, used := range o.uses {
		delete(used.usedBy, o)
	}
}

// store gives o new fields.
func (c *cloud) store(o *object, fields doc) {
	c.unindex(o)
	o.fields, o.changed = fields, c.now()
	c.index(o)
}

// remove deletes o and all that belongs to it.
func (c *cloud) remove(o *object) {
	if !c.exists(o) {
		return
	}
	for user := range o.usedBy {
		if user.parent == o {
			c.remove(user)
		}
	}
	if o.kind.removed != nil {
		o.kind.removed(c, o)
	}
	if o.kind.target == "" {
		o.status = statusDeleted
		c.deleted[o.kind.name] = append(c.deleted[o.kind.name], (&call{cloud: c, admin: true}).view(o))
	}
	c.unindex(o)
}
