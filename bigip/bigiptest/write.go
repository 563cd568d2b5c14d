package bigiptest

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// target is what a URL points at.
type target struct {
	kind *kind
	path string // empty for a collection
	pool string // of a member
	bare bool   // named without its partition

	attached, attachment string // a virtual's subcollection, and an entry of it
	entries, entry       string // the same for any other kind
	inner                string // a subcollection of that entry, which can only be read
}

func (t target) id() id { return (&object{kind: t.kind, path: t.path, pool: t.pool}).id() }

func (d *device) locate(r request) (target, error) {
	segments := strings.Split(strings.TrimPrefix(r.path, tmRoot), "/")
	for n := 2; n <= min(5, len(segments)); n++ {
		t := target{kind: d.kinds[strings.Join(segments[:n], "/")]}
		if t.kind == nil {
			continue
		}
		if err := d.checkProvisioned(t.kind); err != nil {
			return t, err
		}
		rest := append(slices.Clone(segments[n:]), "", "", "")
		entries, hasEntries := t.kind.fields.subcollectionAt(rest[1])
		t.path, t.bare = fromURL(rest[0])
		switch {
		case len(segments) == n+4 && hasEntries && r.method == http.MethodGet:
			t.entries, t.entry, t.inner = entries, strings.ReplaceAll(rest[2], "~", "/"), rest[3]
			return t, nil
		case len(segments) > n+3:
		case rest[1] == "":
			if t.kind.space == partitions {
				t.path, t.bare = rest[0], false
			}
			return t, nil
		case t.kind.space == pools && rest[1] == "members":
			t.kind, t.pool = d.kinds[members], t.path
			t.path, t.bare = fromURL(rest[2])
			return t, nil
		case t.kind.space == virtuals && (rest[1] == "profiles" || rest[1] == "policies"):
			t.attached = rest[1]
			t.attachment, _ = fromURL(rest[2])
			return t, nil
		case hasEntries:
			t.entries, t.entry = entries, strings.ReplaceAll(rest[2], "~", "/")
			return t, nil
		}
	}
	return target{}, unregistered(r.path)
}

func fromURL(segment string) (fullPath string, bare bool) {
	if segment == "" || segment[0] == '~' {
		return strings.NewReplacer("~~", "/", "~", "/").Replace(segment), false // F5's provider doubles the first
	}
	return "/Common/" + segment, true
}

// pathIn gives the full path that a request body names.
func pathIn(body props) (fullPath string, bare bool) {
	name, partition := body.text("name"), body.text("partition")
	if strings.HasPrefix(name, "/") {
		return name, false
	}
	if partition == "" && body.text("subPath") == "/" {
		return "/" + name, false
	}
	return path.Join("/", cmp.Or(partition, common), body.text("subPath"), name), partition == ""
}

var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.:%*/-]{1,255}$`) })

// write carries out one command. A create completes t with the new path.
func (d *device) write(t *target, r request) error {
	if t.pool != "" && d.see(id{pools, t.pool}) == nil {
		return notFound("Pool", t.pool)
	}
	if t.path == "" {
		if r.method != http.MethodPost {
			return notAllowed(r.method)
		}
		if t.kind.url == policies && r.body["command"] == "publish" {
			var err error
			t.path, err = d.publish(r.body)
			return err
		}
		return d.post(t, r.body)
	}
	o := d.see(t.id())
	switch {
	case o == nil || o.kind != t.kind:
		return notFound(t.kind.label, t.id().path)
	case t.attached != "":
		return d.writeAttachment(o, t, r)
	case t.entries != "":
		return d.writeEntry(o, t, r)
	case r.method == http.MethodDelete:
		return d.delete(o)
	case o.kind.url == policies && r.query.Get("options") == "create-draft":
		return d.createDraft(o)
	case r.method != http.MethodPatch && r.method != http.MethodPut:
		return notAllowed(r.method)
	case o.ephemeral(), o.builtIn && (o.kind.space == monitors || o.kind.space == rules):
		return misconfigured("%s %s is read-only", o.kind.label, o.path)
	}
	body := d.flatten(o.kind, r.body)
	if options := r.query.Get("options"); options != "" {
		if err := d.applyOptions(o, options, body); err != nil {
			return err
		}
	}
	if len(body) == 0 && r.method == http.MethodPatch {
		return malformed("one or more properties must be specified")
	}
	return d.update(o, body, func(name string) bool {
		if r.method == http.MethodPut {
			return name != "records" || !d.Behavior.PutKeepsRecords
		}
		outer, _, nested := strings.Cut(name, ".")
		return d.Behavior.ReplaceNested && nested && r.body.has(outer)
	})
}

func (d *device) post(t *target, body props) error {
	if !validName().MatchString(body.text("name")) {
		return invalidValue("name", body["name"])
	}
	t.path, t.bare = pathIn(body)
	switch {
	case t.kind.space == partitions:
		t.path, t.bare = body.text("name"), false
	case t.pool != "" && t.bare:
		t.path = d.memberPath(t.pool, body.text("name"))
	}
	return d.create(&object{kind: t.kind, path: t.path, pool: t.pool}, d.flatten(t.kind, body))
}

// properties gives what a body says besides its name. F5's tools may write a
// subcollection the way it reads.
func properties(of fields, body props) props {
	own := props{}
	for name, value := range body {
		if !slices.Contains([]string{"name", "partition", "subPath", "fullPath", "kind", "generation", "selfLink"}, name) && !strings.HasSuffix(name, "Reference") && value != nil {
			own[name] = value
		}
	}
	for name := range body {
		field, isLink := strings.CutSuffix(name, "Reference")
		if _, known := of[field]; isLink && known && !own.has(field) && get[map[string]any](body, name)["items"] != nil {
			own[field] = get[map[string]any](body, name)["items"]
		}
	}
	return own
}

// flatten keeps the properties of a body, with dotted names for nested ones.
func (d *device) flatten(k *kind, body props) props {
	flat := props{}
	for name, value := range properties(k.fields, body) {
		inner, nested := value.(map[string]any)
		if _, known := k.fields[name]; known || !nested {
			flat[name] = value
			continue
		}
		for innerName, innerValue := range d.flatten(&kind{}, inner) {
			flat[name+"."+innerName] = innerValue
		}
		if inner["name"] != nil && name == "fqdn" {
			flat["fqdn.tmName"] = inner["name"]
		}
	}
	return flat
}

// edit is the making of one new version of an object.
type edit struct {
	*device
	old, next *object // old is nil in a create
	body      props
}

func (d *device) create(o *object, body props) error {
	if d.objects[o.id()] != nil {
		return exists(o.kind.label, o.id().path)
	}
	o.props = props{}
	if err := (&edit{d, nil, o, body}).apply(); err != nil {
		return err
	}
	// A delete and a create in one transaction are folded into a modify.
	if deleted := d.deleted[o.id()]; deleted != nil && o.pool == "" && !d.Behavior.ReplaceInTransaction {
		for name, f := range o.kind.fields {
			if f.fixed && !reflect.DeepEqual(d.value(deleted, name), d.value(o, name)) {
				return createOnly(name)
			}
		}
	}
	return nil
}

// ensure creates an object that the device makes by itself, unless it exists.
func (d *device) ensure(url, fullPath string, body props) error {
	if d.objects[id{url, fullPath}] != nil {
		return nil
	}
	return d.create(&object{kind: d.kinds[url], path: fullPath}, body)
}

// update applies body, after returning the fields that reset picks to their defaults.
func (d *device) update(o *object, body props, reset func(name string) bool) error {
	next := *o
	next.props = maps.Clone(o.props)
	maps.DeleteFunc(next.props, func(name string, _ any) bool {
		f := o.kind.fields[name]
		return reset != nil && reset(name) && !f.fixed && !f.readOnly && !f.kept
	})
	return (&edit{d, o, &next, body}).apply()
}

func (e *edit) apply() error {
	o := e.next
	o.refs, o.generation = nil, e.generation
	if err := e.authorizeMetadata(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(e.body)) {
		if err := e.setField(name, e.body[name]); err != nil {
			return err
		}
	}
	for _, name := range o.kind.required {
		if unset(o.props[name]) {
			return malformed("%q is required", name)
		}
	}
	settleFlagPairs(o.kind.fields, o.props, e.flagsAsSent())
	for _, step := range o.kind.prepare {
		if err := step(e); err != nil {
			return err
		}
	}
	if o.pool == "" && path.Dir(o.path) != "/" && o.kind.space != partitions {
		o.refs = slices.Insert(o.refs, 0, id{folders, path.Dir(o.path)})
	} else if path.Dir(o.path) == "/" && o.kind.space != folders {
		return invalidValue("name", o.path)
	}
	o.refs = append(o.refs, o.kind.fields.refsOf(o.props)...)
	e.set(o.id(), o)
	if o.kind.then != nil {
		return o.kind.then(e)
	}
	return nil
}

// flagsAsSent gives the flags of the body, where one that is sent as false says nothing.
func (e *edit) flagsAsSent() props {
	sent := props{}
	for _, pair := range flagPairs {
		kept := e.body[pair[0]] != true && e.old != nil && e.old.props[pair[1]] == true && e.next.props.has(pair[1])
		sent[pair[0]], sent[pair[1]] = e.body[pair[0]], e.body[pair[1]] == true || kept
	}
	return sent
}

func (e *edit) setField(name string, raw any) error {
	f, known := e.next.kind.fields[name]
	switch {
	case f.readOnly, !known && e.Behavior.DropUnknown:
		return nil
	case !known:
		e.next.props[name] = raw
		return nil
	}
	value, err := f.parseAs(e, name, raw)
	if err != nil {
		return err
	}
	if f.fixed && e.old != nil {
		was := e.value(e.old, name)
		same := reflect.DeepEqual(value, was) || unset(value) && unset(was)
		if !same && name == "address" && e.next.kind.space == virtualAddresses {
			return refuse("0107176a", "Invalid Virtual Address modification. An address change from %s to %s is not supported", was, value)
		}
		if !same || e.Behavior.RefuseUnchangedFixed || e.next.pool != "" && name == "address" {
			return createOnly(name)
		}
	}
	e.next.props[name] = value
	return nil
}

func (e *edit) refer(space string, paths ...string) {
	for _, p := range paths {
		if p != "" {
			e.next.refs = append(e.next.refs, id{space, p})
		}
	}
}

// text gives a field of the new version.
func (e *edit) text(name string) string {
	text, _ := e.value(e.next, name).(string)
	return text
}

// qualify turns a name into a full path, looking beside the object and then in Common.
func (e *edit) qualify(space, name string) string {
	if name == "" || name[0] == '/' {
		return name
	}
	for folder := path.Dir(e.next.home()); len(folder) > 1; folder = path.Dir(folder) {
		if e.objects[id{space, folder + "/" + name}] != nil {
			return folder + "/" + name
		}
	}
	return "/Common/" + name
}

func (d *device) delete(o *object) error {
	switch {
	case o.ephemeral():
		return refuse("0107189b", "Cannot delete ephemeral object: %s: %s.", o.home(), o.path)
	case o.builtIn:
		return misconfigured("%s %s is built in and cannot be deleted", o.kind.label, o.path)
	case o.kind.space == pools:
		d.deleteMembers(o.path)
	case o.kind.space == partitions:
		d.set(id{folders, "/" + o.path}, nil)
	case o.kind.space == folders && path.Dir(o.path) == "/":
		d.set(id{partitions, o.path[1:]}, nil)
	}
	d.deleted[o.id()] = o
	d.set(o.id(), nil)
	return nil
}
