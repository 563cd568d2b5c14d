package netscalertest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"time"
)

const maxNameLength = 127

var validName = regexp.MustCompile(`^\w[\w#.:@= -]*$`)

func checkName(name string) *envelope {
	switch {
	case len(name) > maxNameLength:
		return tooLong.with("name", "127")
	case !validName.MatchString(name):
		return badName.with(name)
	}
	return nil
}

// apply carries out one operation on one object.
func (c *call) apply(k *kind, op operation, given record) *envelope {
	if k.prepare != nil {
		if e := k.prepare(c, op, given); e != nil {
			return e
		}
	}
	if k.serve != nil {
		return k.serve(c, op, given)
	}
	c.furnish(k, given[k.key[0]])
	if k.sibling != nil {
		k = cmp.Or(c.kinds[k.sibling(c, given)], k)
	}
	var missing []string
	for name, f := range k.fields {
		if f.needed&op != 0 && given[name] == "" {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return missingArgument.with(slices.Min(missing))
	}
	if op == opAdd {
		_, e := c.add(k, given)
		return e
	}
	o, e := c.locate(k, given)
	if e != nil {
		return e
	}
	switch op {
	case opRemove:
		return c.remove(o, given)
	case opEnable, opDisable:
		return c.setState(o, op, given)
	case opRename:
		if e := checkName(given["newname"]); e != nil {
			return e
		}
		return c.update(o, op, record{k.key[0]: given["newname"]})
	default:
		delete(given, k.key[0])
		if len(given) == 0 && op&editable != 0 {
			return tooFewArguments.with()
		}
		return c.update(o, op, given)
	}
}

func (c *call) newObject(k *kind) *object {
	c.lastID++
	return &object{kind: k, id: c.lastID, values: record{}, refs: map[string]*object{}}
}

func (c *call) add(k *kind, given record) (*object, *envelope) {
	o := c.newObject(k)
	if len(k.key) == 1 && !k.madeByPut {
		if e := checkName(given[k.key[0]]); e != nil && !k.anyName {
			return nil, e
		}
		if c.claims[c.nameKey(k, given[k.key[0]])] != nil {
			return nil, k.duplicate.with()
		}
		if !c.admin {
			o.hiddenFor = c.lag
		}
	}
	if e := c.shape(change{op: opAdd, next: o, given: given}); e != nil {
		return nil, e
	}
	if old := c.claims[c.identity(o)]; old != nil && k.rebind != nil {
		if e := k.rebind(c, old, o); e != nil {
			return nil, e
		}
		o.id = old.id
		return old, c.commit(old, o)
	}
	if e := c.commit(nil, o); e != nil {
		return nil, e
	}
	c.created = append(c.created, o)
	return o, nil
}

func (c *call) update(o *object, op operation, given record) *envelope {
	next := o.draft()
	if e := c.shape(change{op: op, old: o, next: next, given: given}); e != nil {
		return e
	}
	return c.commit(o, next)
}

// shape turns a request into the object to store.
func (c *call) shape(ch change) *envelope {
	k := ch.next.kind
	if e := c.assign(ch.next, ch.given); e != nil {
		return e
	}
	if e := c.checkExpressions(ch.next, ch.given); e != nil {
		return e
	}
	if k.defaults != nil {
		k.defaults(ch.next)
	}
	if k.check != nil {
		return k.check(c, ch)
	}
	return nil
}

// upsert serves idempotent=yes, which takes over whatever has the name.
func (c *call) upsert(k *kind, given record) *envelope {
	if k.name == fileKind {
		return c.apply(k, opAdd, given) // Terraform's provider sends the option, and it has no effect
	}
	if k.ops&opSet == 0 {
		return invalidValue.with("idempotent")
	}
	o, e := c.locate(k, given)
	if e != nil {
		return c.apply(k, opAdd, given)
	}
	delete(given, k.key[0])
	for name, value := range given {
		if k.fields[name].ops&opSet != 0 {
			continue
		}
		current := o.get(name)
		if server := o.refs["servername"]; name == "ip" && server != nil {
			current = server.get("ipaddress")
		}
		if name != "state" && current != "" && current != value || current == "" && !k.fields[name].argument {
			return invalidValue.with(name, "value differs from existing entity and it cant be updated.")
		}
		delete(given, name)
	}
	return c.update(o, opSet, given)
}

func (c *call) remove(o *object, given record) *envelope {
	switch {
	case o.builtin:
		return o.kind.protected.with()
	case o.kind.remove != nil:
		return o.kind.remove(c, o, given)
	}
	return c.destroy(o)
}

func (c *call) setState(o *object, op operation, given record) *envelope {
	field := "state"
	if o.kind.part != nil {
		part, e := o.kind.part(c, o, given)
		if e != nil {
			return e
		}
		if o = cmp.Or(part, o); o.kind.fields["monstate"] != nil {
			field = "monstate"
		}
	}
	state := enabled
	if op == opDisable {
		state = disabled
	}
	seconds, _ := strconv.Atoi(given["delay"]) // 0 when absent
	o.graceful, o.grace = state == disabled && (given["graceful"] == "YES" || seconds > 0), time.Duration(seconds)*time.Second
	o.draining = o.graceful && o.get(field) == enabled
	o.values[field] = state
	return nil
}

// later changes plain fields of another object once the current write is accepted.
func (c *call) later(o *object, values record) {
	c.effects = append(c.effects, func() {
		for name, value := range values {
			o.values[name] = value
		}
	})
}

// pick returns those of the named fields that a request holds.
func (r record) pick(names ...string) record {
	picked := record{}
	for _, name := range names {
		if value, ok := r[name]; ok {
			picked[name] = value
		}
	}
	return picked
}

// fill sets the fields that have no value yet.
func (r record) fill(defaults record) {
	for name, value := range defaults {
		r[name] = cmp.Or(r[name], value)
	}
}
