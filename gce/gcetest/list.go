package gcetest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

const maxPage = 500

// page gathers one page of a list. Entries are offered in the order of their
// keys, and the token is the last key, so writes between pages skip nothing.
type page struct {
	after, last string
	room        int
	more        bool
	filter      filter
}

func (c *call) newPage() *page {
	size, err := strconv.Atoi(cmp.Or(c.query.Get("maxResults"), "0"))
	if err != nil || size < 0 || size > maxPage {
		c.fail(badRequest("invalid", "Invalid value for field 'maxResults': '%s'. Must be between 0 and 500.", c.query.Get("maxResults")))
	}
	after, err := base64.RawURLEncoding.DecodeString(c.query.Get("pageToken"))
	if err != nil || len(after) > 0 && !strings.HasPrefix(string(after), "projects/") {
		c.fail(badRequest("invalid", "Invalid value for field 'pageToken': '%s'.", c.query.Get("pageToken")))
	}
	match, ok := parseFilter(c.query.Get("filter"))
	if !ok {
		c.fail(badRequest("invalid", "Invalid value for field 'filter': '%s'. Invalid list filter expression.", c.query.Get("filter")))
	}
	p := &page{after: string(after), room: cmp.Or(size, maxPage), filter: match}
	if c.pageSize > 0 && !c.admin {
		p.room = min(p.room, c.pageSize)
	}
	return p
}

// take returns the entries that belong on the page. entry gives nil to skip one.
func (p *page) take(n int, key func(int) string, entry func(int) doc) []any {
	return p.takeListings(n, key, func(i int) listing { item := entry(i); return listing{item, item} })
}

// listing is an entry for a filter to look at, and as it goes into the reply.
type listing struct {
	item  doc
	reply any
}

// listed encodes an object only once for all lists, where it shows nothing but its own
// body and has no set to shuffle. Otherwise most of a long list's time is the simulator's.
func (c *call) listed(o *object) listing {
	if o.listed != nil && !c.query.Has("fields") {
		return *o.listed
	}
	item := c.render(o)
	varies := c.kind.show != nil
	if eachSet(item, func([]any) { varies = true }); varies || c.query.Has("fields") {
		return listing{item, item}
	}
	o.listed = &listing{item, json.RawMessage(encode(item))}
	return *o.listed
}

func (p *page) takeListings(n int, key func(int) string, entry func(int) listing) []any {
	var items []any
	for i := 0; i < n && !p.more; i++ {
		if key(i) <= p.after {
			continue
		}
		listed := entry(i)
		if listed.item == nil || !p.filter(listed.item) {
			continue
		}
		if p.more = p.room == 0; !p.more {
			items, p.last = append(items, listed.reply), key(i)
			p.room--
		}
	}
	return items
}

func (p *page) reply(kind, path string, items any) doc {
	reply := doc{"kind": "compute#" + kind, "id": path, "selfLink": linkBase + path}
	if !isEmpty(items) {
		reply["items"] = items
	}
	if p.more {
		reply["nextPageToken"] = base64.RawURLEncoding.EncodeToString([]byte(p.last))
	}
	return reply
}

func (c *call) takeObjects(p *page, collection ref) []any {
	names, prefix := c.names(collection), collection.path()+"/"
	key := func(name string) string { return prefix + name }
	switch order := c.query.Get("orderBy"); order {
	case "", "name":
	case "creationTimestamp desc":
		key = func(name string) string { return prefix + descending(c.get(collection.named(name)).created) + name }
		names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(key(a), key(b)) })
	default:
		c.fail(badRequest("invalid", "Invalid value for field 'orderBy': '%s'.", order))
	}
	return p.takeListings(len(names), func(i int) string { return key(names[i]) }, func(i int) listing {
		if o := c.see(collection.named(names[i])); o != nil {
			return c.listed(o)
		}
		return listing{}
	})
}

// descending turns a timestamp into text that sorts the other way.
func descending(stamp string) string {
	return strings.Map(func(r rune) rune { return '~' - r + ' ' }, stamp)
}

func (c *call) list() doc {
	p := c.newPage()
	if c.refusal != nil {
		return nil
	}
	return p.reply(singular(c.target.collection)+"List", c.target.path(), c.takeObjects(p, c.target))
}

func (c *call) aggregatedList() doc {
	p := c.newPage()
	if c.refusal != nil {
		return nil
	}
	items := doc{}
	var unreachable []string
	for _, scope := range c.scopes {
		if !c.kind.livesIn(scope) {
			continue
		}
		if slices.Contains(c.unreachable, scope) && !c.admin {
			if c.behavior.UnreachableAsWarning {
				items[scope] = scopeWarning("UNREACHABLE", "The scope '"+scope+"' is unreachable.", scope)
			} else {
				unreachable = append(unreachable, scope)
			}
		} else if found := c.takeObjects(p, ref{c.target.project, scope, c.target.collection, ""}); found != nil {
			items[scope] = doc{c.target.collection: found}
		} else {
			items[scope] = scopeWarning("NO_RESULTS_ON_PAGE", "No results for the scope '"+scope+"'.", scope)
		}
	}
	reply := p.reply(singular(c.target.collection)+"AggregatedList", c.target.path(), items)
	if unreachable != nil {
		reply["unreachables"] = toList(unreachable)
	}
	return reply
}

func scopeWarning(code, message, scope string) doc {
	return doc{"warning": doc{"code": code, "message": message, "data": []any{doc{"key": "scope", "value": scope}}}}
}
