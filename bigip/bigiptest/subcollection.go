package bigiptest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// entryList is a list of named entries with the given fields. The names are paths
// in space, if there is one. A subcollection has URLs of its own, and shows in its
// object only when it is expanded. An entry keeps fields that are not described.
func entryList(of fields, space string, subcollection bool) field {
	f := keyed("entry", func(e *edit, entry props) (props, error) { return e.parseEntry(of, space, entry) })
	f.entries, f.entrySpace, f.subcollection = of, space, subcollection
	f.refs = func(value any) (ids []id) {
		list, _ := value.([]props)
		for _, entry := range list {
			if name := entry.text("name"); space == gtmServers {
				server, _, _ := strings.Cut(name, ":")
				ids = append(ids, id{space, server})
			} else if space != "" {
				ids = append(ids, id{space, name})
			}
			ids = append(ids, of.refsOf(entry)...)
		}
		return ids
	}
	return f
}

// refsOf gives what the stored values p refer to.
func (fs fields) refsOf(p props) (ids []id) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if f := fs[name]; f.refs != nil {
			ids = append(ids, f.refs(p[name])...)
		} else if f.refersTo != "" {
			for _, path := range pathsIn(p[name]) {
				if path != "" {
					ids = append(ids, id{f.refersTo, path})
				}
			}
		}
	}
	return ids
}

func (e *edit) entryName(space string, entry props) string {
	if space == "" {
		return entry.text("name")
	}
	if path, bare := pathIn(entry); !bare {
		return path
	}
	return e.qualify(space, entry.text("name"))
}

func (e *edit) parseEntry(of fields, space string, entry props) (props, error) {
	parsed := props{"name": e.entryName(space, entry)}
	for name, raw := range properties(of, entry) {
		f, known := of[name]
		if !known {
			parsed[name] = raw
			continue
		}
		value, err := f.parseAs(e, name, raw)
		if err != nil {
			return nil, err
		}
		parsed[name] = value
	}
	for name, f := range of {
		if f.required && unset(parsed[name]) {
			return nil, malformed("%q is required", name)
		}
		if !parsed.has(name) {
			parsed[name] = f.initial
		}
	}
	settleFlagPairs(of, parsed, entry)
	return withoutUnset(parsed), nil
}

// flagPairs are the flags of which exactly one is true. The first is the default.
var flagPairs = [][2]string{{enabled, disabled}, {"vlansDisabled", "vlansEnabled"}, {"untagged", "tagged"}}

// settleFlagPairs lets only a flag that is sent as true switch a pair.
func settleFlagPairs(of fields, stored, body props) {
	for _, pair := range flagPairs {
		if _, paired := of[pair[1]]; paired {
			second := body[pair[1]] == true || body[pair[0]] != true && stored[pair[1]] == true
			stored[pair[0]], stored[pair[1]] = !second, second
		}
	}
}

// showEntries puts the entries of f into reply, for an object or entry at url.
func (v view) showEntries(f field, url, name string, reply props) {
	stored := get[[]props](reply, name)
	items := func() []props { return v.renderEntries(f, url+"/"+name, stored) }
	if !f.subcollection {
		reply[name] = items()
		return
	}
	delete(reply, name)
	reply[name+"Reference"] = v.subcollection(url+"/"+subcollectionURL(name), items)
}

func subcollectionURL(field string) string {
	return strings.NewReplacer("virtualServers", "virtual-servers", "uriRules", "uri-rules").Replace(field)
}

func (v view) renderEntries(f field, url string, stored []props) []props {
	items := make([]props, len(stored))
	for i, entry := range stored {
		item, name := maps.Clone(entry), entry.text("name")
		if f.subcollection {
			item["fullPath"] = name
		}
		if f.entrySpace != "" || f.subcollection && name[0] == '/' {
			maps.Copy(item, nameFields(name))
		}
		if !f.subcollection {
			delete(item, "fullPath")
		}
		for inner, child := range f.entries {
			if child.entries != nil {
				v.showEntries(child, objectURL(url, name), inner, item)
			}
		}
		items[i] = withoutUnset(item)
	}
	simulator.Unordered(v.server, items)
	return items
}

// subcollectionAt finds the field that a URL's segment names.
func (fs fields) subcollectionAt(segment string) (name string, ok bool) {
	for name, f := range fs {
		if f.subcollection && subcollectionURL(name) == segment {
			return name, true
		}
	}
	return "", false
}

func (v view) readEntries(o *object, t target, query url.Values) (any, error) {
	self := objectURL(o.kind.url, o.path) + "/" + subcollectionURL(t.entries)
	v.expand = v.expand || t.inner != ""
	items := v.renderEntries(o.kind.fields[t.entries], self, get[[]props](o.props, t.entries))
	if t.entry == "" {
		return v.collection(o.kind.url+"/"+t.entries, self, items, query)
	}
	for _, item := range items {
		switch inner := get[props](item, t.inner+"Reference"); {
		case item["fullPath"] != t.entry:
		case t.inner == "":
			return item, nil
		case inner != nil:
			return v.collection(o.kind.url+"/"+t.entries+"/"+t.inner, objectURL(self, t.entry)+"/"+t.inner, get[[]props](inner, "items"), query)
		}
	}
	return nil, notFound("entry", o.path+" "+t.entry)
}

// writeEntry turns a write to a subcollection into an update of its object.
func (d *device) writeEntry(o *object, t *target, r request) error {
	f, adding := o.kind.fields[t.entries], r.method == http.MethodPost
	if adding != (t.entry == "") {
		return notAllowed(r.method)
	}
	var list []any
	if err := json.Unmarshal([]byte(encode(cmp.Or(o.props[t.entries], any([]props{})))), &list); err != nil {
		return err
	}
	if adding {
		t.entry = (&edit{device: d, next: o}).entryName(f.entrySpace, r.body)
		return d.update(o, props{t.entries: append(list, map[string]any(r.body))}, nil)
	}
	at := slices.IndexFunc(list, func(item any) bool { return item.(map[string]any)["name"] == t.entry })
	switch {
	case at < 0:
		return notFound("entry", o.path+" "+t.entry)
	case r.method == http.MethodDelete:
		list = slices.Delete(list, at, at+1)
	default:
		entry := list[at].(map[string]any)
		maps.Copy(entry, properties(f.entries, r.body))
		settleFlagPairs(f.entries, entry, r.body)
	}
	return d.update(o, props{t.entries: list}, nil)
}
