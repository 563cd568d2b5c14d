package bigiptest

import (
	"maps"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// parent gives the object that o inherits from, or nil.
func (d *device) parent(o *object) *object {
	return d.objects[id{o.kind.space, o.props.text("defaultsFrom")}]
}

// value gives one effective field of o.
func (d *device) value(o *object, name string) any {
	for from := o; from != nil; from = d.parent(from) {
		if value, ok := from.props[name]; ok && (from == o || name != "description") {
			return value
		}
	}
	return o.kind.fields[name].initial
}

// effective gives every field of o: its own, then inherited, then default.
func (d *device) effective(o *object) props {
	var all props
	if parent := d.parent(o); parent != nil {
		all = d.effective(parent)
		all["description"] = ""
	} else {
		all = maps.Clone(o.kind.defaults)
	}
	maps.Copy(all, o.props)
	return all
}

func unset(value any) bool {
	switch v := value.(type) {
	case nil:
		return true
	case string:
		return v == ""
	case bool:
		return !v
	}
	v := reflect.ValueOf(value)
	return v.Kind() == reflect.Slice && v.Len() == 0
}

func withoutUnset(p props) props {
	maps.DeleteFunc(p, func(_ string, value any) bool { return unset(value) })
	return p
}

func link(url string) string { return "https://localhost" + tmRoot + url + "?ver=" + version }

var inURL = strings.NewReplacer("/", "~", "%", "%25")

func objectURL(collection, fullPath string) string { return collection + "/" + inURL.Replace(fullPath) }

func kindName(url, suffix string) string {
	return "tm:" + strings.ReplaceAll(url, "/", ":") + ":" + path.Base(url) + suffix
}

func collectionURL(k *kind, pool string) string {
	if pool != "" {
		return objectURL(pools, pool) + "/members"
	}
	return k.url
}

// nameFields splits a full path the way replies do.
func nameFields(fullPath string) props {
	fields := props{"name": path.Base(fullPath), "fullPath": fullPath}
	switch folder := path.Dir(fullPath); {
	case folder == "." || fullPath == "/":
	case folder == "/":
		fields["subPath"] = "/"
	default:
		partition, subPath, _ := strings.Cut(folder[1:], "/")
		fields["partition"], fields["subPath"] = partition, subPath
	}
	return withoutUnset(fields)
}

// view is what a request's query changes about a reply.
type view struct {
	*device
	expand    bool
	partition string // from $filter
}

var partitionFilter = regexp.MustCompile(`^partition eq '?([\w.-]+)'?$`)

func (d *device) read(t target, query url.Values) (any, error) {
	v := view{device: d, expand: query.Get("expandSubcollections") == "true"}
	if filter := query.Get("$filter"); filter != "" {
		match := partitionFilter.FindStringSubmatch(filter)
		if match == nil {
			return nil, malformed("Query parameter $filter is invalid: %s", filter)
		}
		v.partition = match[1]
	}
	if t.pool != "" && d.see(id{pools, t.pool}) == nil {
		return nil, notFound("Pool", t.pool)
	}
	if t.path == "" {
		all := v.visible(t.kind, t.pool)
		return d.page(t.kind.url, collectionURL(t.kind, t.pool), len(all), func(i int) props { return v.render(all[i]) }, query)
	}
	o := d.see(t.id())
	switch {
	case o == nil && t.pool != "" && d.Behavior.MissingMemberStubs:
		return identify(members, collectionURL(t.kind, t.pool), t.path, 0), nil
	case o == nil || o.kind != t.kind:
		return nil, notFound(t.kind.label, t.id().path)
	case t.attached != "":
		return v.readAttachment(o, t, query)
	case t.entries != "":
		return v.readEntries(o, t, query)
	}
	reply := v.render(o)
	if t.bare {
		delete(reply, "partition")
		reply["fullPath"] = reply["name"]
	}
	return selected(reply, query), nil
}

func (v view) visible(k *kind, pool string) (all []*object) {
	for _, o := range v.sorted(v.collections[id{k.url, pool}]) {
		if (v.partition == "" || v.partition == partitionOf(o.home())) && v.see(o.id()) != nil {
			all = append(all, o)
		}
	}
	return all
}

func (v view) list(k *kind, pool string) (items []props) {
	for _, o := range v.visible(k, pool) {
		items = append(items, v.render(o))
	}
	return items
}

func selected(item props, query url.Values) props {
	if list := query.Get("$select"); list != "" {
		names := strings.Split(list, ",")
		maps.DeleteFunc(item, func(name string, _ any) bool { return !slices.Contains(names, name) })
	}
	return item
}

func (d *device) collection(kindURL, self string, items []props, query url.Values) (any, error) {
	return d.page(kindURL, self, len(items), func(i int) props { return items[i] }, query)
}

func (d *device) page(kindURL, self string, count int, item func(int) props, query url.Values) (any, error) {
	reply := props{"kind": kindName(kindURL, "collectionstate"), "selfLink": link(self)}
	skip, top := 0, count
	for name, into := range map[string]*int{"$skip": &skip, "$top": &top} {
		if query.Has(name) {
			n, err := strconv.ParseUint(query.Get(name), 10, 30)
			if err != nil {
				return nil, malformed("Query parameter %s is invalid.", name)
			}
			*into = int(n)
		}
	}
	if skip+top < count {
		next := maps.Clone(query)
		next.Del("ver")
		next.Set("$skip", strconv.Itoa(skip+top))
		reply["nextLink"] = link(self) + "&" + next.Encode()
	}
	page := []props{}
	for i := skip; i < min(skip+top, count); i++ {
		page = append(page, selected(item(i), query))
	}
	simulator.Unordered(d.server, page)
	if len(page) > 0 || !d.Behavior.OmitEmptyItems {
		reply["items"] = page
	}
	return reply, nil
}

// types is an organizing collection: it links to the collection of each type.
func (d *device) types(space string) props {
	var items []props
	for _, url := range slices.Sorted(maps.Keys(d.kinds)) {
		if path.Dir(url) == space && d.checkProvisioned(d.kinds[url]) == nil {
			items = append(items, props{"reference": props{"link": link(url)}})
		}
	}
	return props{"kind": kindName(space, "collectionstate"), "selfLink": link(space), "items": items}
}

func (v view) subcollection(url string, items func() []props) props {
	reply := props{"link": link(url), "isSubcollection": true}
	if v.expand {
		list := items()
		simulator.Unordered(v.server, list)
		reply["items"] = list
	}
	return withoutUnset(reply)
}

func identify(kindURL, collection, fullPath string, generation int) props {
	reply := nameFields(fullPath)
	reply["kind"], reply["generation"], reply["selfLink"] = kindName(kindURL, "state"), generation, link(objectURL(collection, fullPath))
	return reply
}

func (v view) render(o *object) props {
	flat := v.effective(o)
	for _, name := range o.kind.shown {
		f, value := o.kind.fields[name], flat[name]
		if f.entries != nil {
			v.showEntries(f, objectURL(o.kind.url, o.path), name, flat)
		}
		if unset(value) || f.entries != nil {
			continue
		}
		if f.refersTo != "" {
			flat[name+"Reference"] = v.links(f.refersTo, value)
		}
		if f.show != nil {
			flat[name] = f.show(v, o, value)
		}
	}
	if o.kind.show != nil {
		o.kind.show(v, o, flat)
	}
	reply := identify(o.kind.url, collectionURL(o.kind, o.pool), o.path, o.generation)
	if o.kind.space == monitors || o.kind.space == partitions {
		reply["generation"] = 0
	}
	saysNone := (o.kind.space == profiles || o.kind.space == persistence) && !v.Behavior.OmitNone
	for name, value := range flat {
		if unset(value) && (!saysNone || value == nil) {
			continue
		}
		if value == "" {
			value = none
		}
		into := reply
		for outer, inner, nested := strings.Cut(name, "."); nested; outer, inner, nested = strings.Cut(name, ".") {
			if get[props](into, outer) == nil {
				into[outer] = props{}
			}
			into, name = get[props](into, outer), inner
		}
		into[name] = value
	}
	return reply
}

// links gives the xReference of a field that holds one path or a list of them.
func (v view) links(space string, value any) any {
	var links []props
	for _, p := range pathsIn(value) {
		if o := v.objects[id{space, p}]; o != nil && space != monitors {
			links = append(links, props{"link": link(objectURL(o.kind.url, p))})
		}
	}
	if len(links) == 0 {
		return nil
	}
	if _, single := value.(string); single {
		return links[0]
	}
	return links
}

// shuffled shows a list whose order the device does not promise.
func shuffled[T any](v view, _ *object, value any) any {
	list, _ := value.([]T)
	list = slices.Clone(list)
	simulator.Unordered(v.server, list)
	return list
}
