package gridscaletest

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
)

// change is a create or an update on its way through a kind's checks.
type change struct {
	*object
	// next is what the fields will be; a check may fill in more.
	next     doc
	creating bool
	// reply is the body of the answer to a create; a check may add to it.
	reply doc
	// alsoLocks and effects let a check add to the job: effects run on commit.
	alsoLocks []*object
	effects   []func()
}

// changes reports whether an update gives one of keys a new value.
func (ch *change) changes(keys ...string) bool {
	return !ch.creating && slices.ContainsFunc(keys, func(key string) bool { return !reflect.DeepEqual(ch.fields[key], ch.next[key]) })
}

func (ch *change) runEffects() {
	for _, effect := range ch.effects {
		effect()
	}
}

// lockSet is what a write to o locks. A relation locks its server, and its
// target unless many servers share that.
func lockSet(o, target *object) []*object {
	switch o.kind.target {
	case "":
		return []*object{o}
	case kindStorage, kindIP:
		return []*object{o.parent, target}
	}
	return []*object{o.parent}
}

func (c *call) create(k *kind, parent *object) (job, error) {
	if k.name == kindLocation {
		return job{}, refuse(http.StatusForbidden, "locations cannot be created")
	}
	if quota, ok := c.quotas[k.name]; ok && quota >= 0 && len(c.byKind[k.name]) >= quota {
		return job{}, refuse(http.StatusRequestedRangeNotSatisfiable, "the quota of %d for %ss is reached", quota, k.name)
	}
	if err := requireIdle(parent); err != nil {
		return job{}, err
	}
	o := c.newObject(k, parent)
	ch := &change{object: o, next: o.fields, creating: true}
	if k.target == "" {
		ch.reply = doc{"object_uuid": o.id}
	}
	j := job{body: ch.reply}
	if err := c.check(ch); err != nil {
		return j, err
	}
	j.locks = append(lockSet(o, c.objects[o.text("object_uuid")]), ch.alsoLocks...)
	j.begin = func() {
		c.index(o)
		if k.target == "" {
			o.lag = c.lag
		}
		if o.templateName != "" && c.pending > 1 {
			c.after(c.pending/2, func() { o.status = statusFinalizing })
		}
	}
	j.commit = func() {
		o.status = ""
		ch.runEffects()
	}
	j.undo = func() {
		o.status = statusFailed
		if k.target != "" || !c.behavior.FailedCreateRemains {
			c.remove(o)
		}
	}
	return j, nil
}

func requireWritable(o *object) error {
	if o.builtIn {
		return refuse(http.StatusForbidden, "%s %s belongs to gridscale", o.kind.name, o.id)
	}
	return requireIdle(o, o.parent, o.target())
}

func (c *call) update(o *object) (job, error) {
	if err := requireWritable(o); err != nil {
		return job{}, err
	}
	ch := &change{object: o, next: maps.Clone(o.fields)}
	if err := c.check(ch); err != nil {
		return job{}, err
	}
	if len(c.body) == 0 || (c.behavior.RefuseUnchanged && reflect.DeepEqual(o.fields, ch.next)) {
		return job{}, refuse(http.StatusUnprocessableEntity, "the request changes nothing")
	}
	// Only the differences are kept: a guest or a schedule may change other fields meanwhile.
	maps.DeleteFunc(ch.next, func(key string, _ any) bool { return !ch.changes(key) })
	return job{status: o.kind.patchStatus, locks: append(lockSet(o, o.target()), ch.alsoLocks...), commit: func() {
		if !c.exists(o) {
			return // it went with its parent
		}
		fields := maps.Clone(o.fields)
		maps.Copy(fields, ch.next)
		c.store(o, fields)
		ch.runEffects()
	}}, nil
}

// check applies the body to ch.next and refuses what the API refuses.
func (c *call) check(ch *change) error {
	k := ch.kind
	if err := c.applyBody(ch); err != nil {
		return err
	}
	for _, f := range k.fields {
		if id := as[string](ch.next[f.name]); f.refersTo != "" && id != "" && (ch.creating || ch.changes(f.name)) {
			if _, err := c.usable(f.refersTo, id); err != nil {
				return err
			}
		}
	}
	if c.behavior.StrictLabels {
		if err := listOf(strictLabel)(c.body["labels"]); c.body["labels"] != nil && err != nil {
			return invalid("labels: %v", err)
		}
	}
	name := as[string](ch.next["name"])
	if c.behavior.UniqueNames && !k.sharesNames && k.target == "" && (ch.creating || ch.changes("name")) && c.taken[scope{k.name, name}] > 0 {
		return ruledOut("a %s named %s exists", k.name, name)
	}
	if k.target != "" {
		if err := c.checkRelation(ch); err != nil {
			return err
		}
	}
	if k.check == nil {
		return nil
	}
	return k.check(c, ch)
}

// usable finds an object that a write is about to refer to.
func (c *call) usable(kind, id string) (*object, error) {
	o, err := c.find(kind, id)
	if err != nil {
		return nil, err
	}
	return o, requireIdle(o)
}

func (c *call) destroy(o *object) (job, error) {
	if err := requireWritable(o); err != nil {
		return job{}, err
	}
	if o.kind.checkDelete != nil {
		if err := o.kind.checkDelete(c, o); err != nil {
			return job{}, err
		}
	}
	for _, k := range c.kinds {
		if users := o.users(k.name); len(users) > 0 && users[0].parent != o {
			user := users[0]
			if k.target != "" {
				user = user.parent
			}
			return job{}, ruledOut("%s %s is in use by %s %s", o.kind.name, o.id, user.kind.name, user.id)
		}
	}
	delay, before := 0, o.status
	if o.kind.name == kindStorage {
		delay = c.behavior.DeleteDelay
	}
	return job{
		locks:  lockSet(o, o.target()),
		begin:  func() { o.status = statusLeaving },
		undo:   func() { o.status = before },
		commit: func() { c.after(delay, func() { c.remove(o) }) },
	}, nil
}
