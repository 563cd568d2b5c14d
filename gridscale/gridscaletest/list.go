package gridscaletest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// byUUID encodes objects as one JSON object that keeps their order.
type byUUID []any

func (objects byUUID) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(objects))
	for i, o := range objects {
		value, err := json.Marshal(o)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(nil, "%q:%s", as[doc](o)["object_uuid"], value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

func (c *call) list(k *kind, parent *object) (reply, error) {
	if k.target != "" {
		return reply{status: http.StatusOK, body: doc{k.name + "s": c.embed(parent.users(k.name), c.view)}}, nil
	}
	var objects []*object
	if parent == nil {
		objects = c.all(k.name)
	} else {
		objects = parent.users(k.name)
	}
	var views []doc
	for _, o := range objects {
		if c.sees(o) {
			views = append(views, c.view(o))
		}
	}
	return c.listReply(k.name+"s", views)
}

func (c *call) listDeleted(segment string) (reply, error) {
	for _, k := range c.kinds {
		if k.target == "" && k.segment() == segment {
			return c.listReply("deleted_"+segment, slices.Clone(c.deleted[k.name]))
		}
	}
	return reply{}, c.noRoute()
}

// listReply applies the query's filter, sort, paging and fields.
func (c *call) listReply(envelope string, views []doc) (reply, error) {
	query := c.url.Query()
	views, err := filter(views, query.Get("filter"))
	if err != nil {
		return reply{}, err
	}
	order := terms(query.Get("sort"))
	for _, term := range slices.Backward(order) {
		key, descending := strings.CutPrefix(term, "-")
		slices.SortStableFunc(views, func(a, b doc) int {
			if descending {
				a, b = b, a
			}
			return compareTo(a[key], fmt.Sprint(b[key]))
		})
	}
	body := doc{}
	if views, err = c.page(views, body); err != nil {
		return reply{}, err
	}
	items, keys := make([]any, len(views)), terms(query.Get("fields"))
	for i, view := range views {
		items[i] = view
		if len(keys) > 0 {
			items[i] = pick(view, append(keys, "object_uuid")...)
		}
	}
	if len(order) == 0 {
		items = c.unordered(items)
	}
	body[envelope] = byUUID(items)
	if len(items) == 0 && c.behavior.EmptyList != "" {
		body[envelope] = json.RawMessage(c.behavior.EmptyList)
	}
	return reply{status: http.StatusOK, body: body}, nil
}

func terms(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

// compareTo orders a value against a query's text, by number where both are one.
func compareTo(value any, text string) int {
	if number, ok := value.(float64); ok {
		if other, err := strconv.ParseFloat(text, 64); err == nil {
			return cmp.Compare(number, other)
		}
	}
	return strings.Compare(fmt.Sprint(value), text)
}

var filterTerm = regexp.MustCompile(`^(\w+)(<>|<=|>=|=|<|>)(.*)$`)

func filter(views []doc, conditions string) ([]doc, error) {
	for _, term := range terms(conditions) {
		parts := filterTerm.FindStringSubmatch(term)
		if parts == nil {
			return nil, invalid("filter: cannot read %s", term)
		}
		views = slices.DeleteFunc(views, func(view doc) bool {
			// Each operator spells out the outcomes that it accepts.
			return !strings.ContainsRune(parts[2], rune("<=>"[compareTo(view[parts[1]], parts[3])+1]))
		})
	}
	return views, nil
}

// page cuts views to the page asked for, and describes it in body.
func (c *call) page(views []doc, body doc) ([]doc, error) {
	query := c.url.Query()
	var page, limit, offset int
	for key, into := range map[string]*int{"page": &page, "limit": &limit, "offset": &offset} {
		n, err := strconv.ParseUint(cmp.Or(query.Get(key), "0"), 10, 24)
		if err != nil {
			return nil, invalid("page, limit and offset must be whole numbers")
		}
		*into = int(n)
	}
	total := len(views)
	if limit == 0 && total > c.behavior.ListCap && !c.admin {
		limit = c.behavior.ListCap
	}
	if limit == 0 && page == 0 && offset == 0 {
		return views, nil
	}
	limit = cmp.Or(limit, total, 1)
	start := min(offset+page*limit, total)
	end := min(start+limit, total)
	link := func(page int) doc {
		query.Set("page", strconv.Itoa(page))
		query.Set("limit", strconv.Itoa(limit))
		return doc{"href": c.url.Path + "?" + query.Encode()}
	}
	links := doc{"first": link(0), "last": link(max(total-offset-1, 0) / limit)}
	if end < total {
		links["next"] = link(page + 1)
	}
	body["_links"], body["_meta"] = links, doc{"count": end - start, "total": total, "limit": limit, "offset": offset, "page": page}
	return views[start:end], nil
}

// labels serves one label in use, or all of them if name is empty.
func (c *call) labels(name string) (reply, error) {
	labels := doc{}
	for _, k := range c.kinds {
		for _, o := range c.all(k.name) {
			for _, label := range as[[]any](o.fields["labels"]) {
				if text := as[string](label); labels[text] == nil {
					since := timestamp(o.created)
					labels[text] = doc{"label": text, "status": statusActive, "create_time": since, "change_time": since, "relations": []any{}}
				}
			}
		}
	}
	switch {
	case name == "":
		return reply{status: http.StatusOK, body: doc{"labels": labels}}, nil
	case labels[name] == nil:
		return reply{}, refuse(http.StatusNotFound, "label %s was not found", name)
	}
	return reply{status: http.StatusOK, body: doc{"label": labels[name]}}, nil
}
