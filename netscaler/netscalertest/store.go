package netscalertest

import (
	"cmp"
	"crypto/x509"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

// object is anything stored. References are pointers, so they follow a rename.
type object struct {
	kind    *kind
	id      int
	values  record
	refs    map[string]*object
	users   map[use]objectSet
	held    []claim
	builtin bool

	certificate *x509.Certificate // as loaded, whatever its file holds now
	draining    bool              // no client has seen it drain yet
	graceful    bool              // it was disabled so that its connections go on
	grace       time.Duration     // for this long, if not 0
	hiddenFor   int               // requests that have yet to miss it
	missedBy    int               // the last request that did
}

type objectSet map[*object]struct{}

// use is a field through which objects of a kind refer to another.
type use struct{ kind, field string }

// claim is something that only one object may hold.
type claim struct {
	key   string
	clash code
	label string // when set, the refusal gives it and the holder's name
}

// partition is one admin partition's configuration.
type partition struct {
	name     string
	objects  map[string]objectSet // by kind
	claims   map[string]*object
	features map[string]bool
	unsaved  bool
	// routing holds the routing daemons' documents, by resource.
	routing map[string][]any
	// inForce holds the rules of each staged kind as they were last applied, by name.
	inForce map[string]record
}

func (o *object) name() string { return cmp.Or(o.values[o.kind.key[0]], o.get(o.kind.key[0])) }
func (o *object) tag() string  { return strconv.Itoa(o.id) }

func (o *object) get(name string) string {
	if target := o.refs[name]; target != nil {
		return target.name()
	}
	if f := o.kind.fields[name]; f != nil {
		return cmp.Or(o.values[name], f.fallback)
	}
	return ""
}

func (o *object) number(name string) int {
	n, _ := strconv.Atoi(o.get(name)) // checked when it was stored; unset is 0
	return n
}

func (o *object) usedBy(kind, field string) []*object { return o.users[use{kind, field}].sorted() }
func (o *object) uses(kind, field string) int         { return len(o.users[use{kind, field}]) }

func (s objectSet) sorted() []*object {
	return slices.SortedFunc(maps.Keys(s), func(a, b *object) int { return a.id - b.id })
}

func (o *object) draft() *object {
	next := *o
	next.values, next.refs = maps.Clone(o.values), maps.Clone(o.refs)
	return &next
}

func claimKey(parts ...string) string { return strings.Join(parts, "\x00") }

func addressKey(text string) string {
	if parsed, err := netip.ParseAddr(text); err == nil {
		return parsed.String()
	}
	return text
}

func (c *call) nameKey(k *kind, name string) string {
	if !c.behavior.CaseSensitiveNames {
		name = strings.ToLower(name)
	}
	return claimKey(k.space, name)
}

func (c *call) identity(o *object) string {
	if len(o.kind.key) == 1 && !o.kind.madeByPut {
		return c.nameKey(o.kind, o.name())
	}
	parts := []string{o.kind.name}
	for _, name := range o.kind.key {
		if target := o.refs[name]; target != nil {
			parts = append(parts, target.tag())
		} else {
			parts = append(parts, o.get(name))
		}
	}
	if o.invokesOnly() {
		parts = append(parts, o.get("priority"))
	}
	return claimKey(parts...)
}

// sees reports whether this request may see o, and counts it against the lag if not.
func (c *call) sees(o *object) bool {
	if o.hiddenFor > 0 && o.missedBy != c.serial && !c.admin && !slices.Contains(c.created, o) {
		o.hiddenFor--
		o.missedBy = c.serial
	}
	return o.missedBy != c.serial
}

// named finds whatever has the name in a kind's space.
func (c *call) named(kind, name string) *object {
	if o := c.claims[c.nameKey(c.kinds[kind], name)]; o != nil && c.sees(o) {
		return o
	}
	return nil
}

func (c *call) find(k *kind, name string) (*object, *envelope) {
	if o := c.named(k.name, name); o != nil && o.kind == k {
		return o, nil
	}
	return nil, k.absent.with(k.key[0], name)
}

func (c *call) resolve(ref *reference, name string) (*object, *envelope) {
	for _, kind := range ref.kinds {
		if o := c.named(kind, name); o != nil && o.kind.name == kind {
			return o, nil
		}
	}
	k := c.kinds[ref.kinds[0]]
	switch o := c.named(k.name, name); {
	case o != nil && k.space == vserverSpace:
		return nil, wrongVServer.with(name)
	case c.behavior.SpecificCodes:
		return nil, cmp.Or(ref.missing, k.specific, k.absent).with(name)
	}
	return nil, k.absent.with(k.key[0], name)
}

// bindingOf finds the binding of a kind whose key fields have these values.
func (c *call) bindingOf(kind string, key ...string) (*object, *envelope) {
	k, given := c.kinds[kind], record{}
	for i, value := range key {
		given[k.key[i]] = value
	}
	return c.locate(k, given)
}

// locate finds the object, binding or file that a request names.
func (c *call) locate(k *kind, given record) (*object, *envelope) {
	if len(k.key) == 1 && !k.madeByPut {
		return c.find(k, given[k.key[0]])
	}
	if id := given["recordid"]; id != "" {
		for o := range c.objects[k.name] {
			if o.tag() == id && o.name() == given[k.key[0]] {
				return o, nil
			}
		}
		return nil, k.absent.with()
	}
	probe := &object{kind: k, values: record{}, refs: map[string]*object{}}
	if e := c.assign(probe, given); e != nil {
		return nil, e
	}
	o := c.claims[c.identity(probe)]
	switch {
	case o != nil && (!k.madeByPut || given["priority"] == "" || given["priority"] == o.get("priority")):
		return o, nil
	case k.binding && c.behavior.UnbindNotFound:
		return nil, noResource.with()
	}
	return nil, k.absent.with()
}

// assign copies a request's values into o and looks up its references.
func (c *call) assign(o *object, given record) *envelope {
	// The parent comes first, so that its absence is the one reported.
	for _, name := range slices.Concat(o.kind.key[:1], slices.Sorted(maps.Keys(given))) {
		value, sent := given[name]
		f := o.kind.fields[name]
		if !sent || f == nil || f.argument {
			continue
		}
		delete(o.values, name)
		delete(o.refs, name)
		switch {
		case value == "":
		case f.ref == nil:
			o.values[name] = value
		default:
			if literal, ok := choose(f.ref.literals, value); ok {
				o.values[name] = literal
				continue
			}
			target, e := c.resolve(f.ref, value)
			switch {
			case e == nil:
				o.refs[name] = target
			case f.ref.loose:
				o.values[name] = value
			default:
				return e
			}
		}
	}
	return nil
}

// commit stores next, in place of old if there is one, unless another object
// holds one of its claims.
func (c *call) commit(old, next *object) *envelope {
	next.held = []claim{{key: c.identity(next), clash: next.kind.duplicate}}
	if next.kind.claims != nil {
		next.held = append(next.held, next.kind.claims(next)...)
	}
	for _, wanted := range next.held {
		if holder := c.claims[wanted.key]; holder != nil && holder != old {
			switch {
			case wanted.label != "":
				return wanted.clash.with(wanted.label, holder.name())
			case wanted.clash == addressTaken:
				return wanted.clash.with(holder.name())
			}
			return wanted.clash.with()
		}
	}
	if old != nil {
		c.unindex(old)
		next.users = old.users
		*old = *next
		next = old
	}
	c.index(next)
	return nil
}

func (p *partition) index(o *object) {
	if p.objects[o.kind.name] == nil {
		p.objects[o.kind.name] = objectSet{}
	}
	p.objects[o.kind.name][o] = struct{}{}
	for _, held := range o.held {
		p.claims[held.key] = o
	}
	for name, target := range o.refs {
		via := use{o.kind.name, name}
		if target.users == nil {
			target.users = map[use]objectSet{}
		}
		if target.users[via] == nil {
			target.users[via] = objectSet{}
		}
		target.users[via][o] = struct{}{}
	}
}

func (p *partition) unindex(o *object) {
	delete(p.objects[o.kind.name], o)
	for _, held := range o.held {
		delete(p.claims, held.key)
	}
	for name, target := range o.refs {
		delete(target.users[use{o.kind.name, name}], o)
	}
}

// unlink drops one reference of a stored object.
func (o *object) unlink(field string) {
	delete(o.refs[field].users[use{o.kind.name, field}], o)
	delete(o.refs, field)
}

// destroy deletes o and what depends on it, unless a user forbids that.
func (c *call) destroy(o *object) *envelope {
	uses := slices.SortedFunc(maps.Keys(o.users), func(a, b use) int { return strings.Compare(a.kind+a.field, b.kind+b.field) })
	for _, via := range uses {
		ref := c.kinds[via.kind].fields[via.field].ref
		blocks := ref.blocks
		if c.behavior.RefuseCascades {
			blocks = cmp.Or(blocks, ref.mayBlock)
		}
		if blocks.number != 0 && len(o.users[via]) > 0 {
			return blocks.with()
		}
	}
	c.cascade(o)
	return nil
}

func (c *call) cascade(o *object) {
	c.unindex(o)
	for via, users := range o.users {
		for user := range users {
			if user.kind.fields[via.field].ref.clears {
				user.unlink(via.field)
			} else {
				c.cascade(user)
			}
		}
	}
}
