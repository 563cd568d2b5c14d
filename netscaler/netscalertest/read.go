package netscalertest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/simulator"
)

func (c *call) read(resource, name string) (row, *envelope) {
	switch resource {
	case "nsfeature":
		return row{resource: c.featureRow()}, nil
	case "nshardware":
		return row{resource: row{"hwdescription": "NetScaler Virtual Appliance", "serialno": c.options.Serial, "host": digest([]byte(c.options.Serial))[:12]}}, nil
	case "nsversion":
		return row{resource: row{"version": "NetScaler NS14.1: simulated", "mode": "1"}}, nil
	}
	args, e := c.pairs("args")
	if e != nil {
		return nil, e
	}
	rows, e := c.rows(resource, name, args)
	if e != nil {
		return nil, e
	}
	if rows, e = c.filter(rows, "filter"); e != nil {
		return nil, e
	}
	if c.query.Get("count") == "yes" {
		return row{resource: []row{{"__count": len(rows)}}}, nil
	}
	// Pages are cut from a steady order, or they would overlap.
	if rows, e = c.page(rows); e != nil {
		return nil, e
	}
	if len(rows) == 0 {
		return row{}, nil
	}
	k := c.kinds[resource]
	if k == nil || k.rows == nil { // a list of ciphers has an order
		simulator.Unordered(c.server, rows)
	}
	if c.project(k, rows); k != nil && k.existsOnce() {
		return row{resource: rows[0]}, nil
	}
	return row{resource: rows}, nil
}

func (c *call) rows(resource, name string, args record) ([]row, *envelope) {
	if resource == fileKind {
		return c.readFiles(name, args)
	}
	k := c.kinds[resource]
	v, isView := c.views[resource]
	if k == nil && !isView {
		return nil, unknownKind.with(resource)
	}
	key := v.key
	if !isView {
		key = k.key[0]
	}
	for _, arg := range slices.Sorted(maps.Keys(args)) {
		if arg == key {
			name = args[arg]
		} else if isView || k.field(arg) == nil && arg != "type" {
			return nil, badArgument.with(arg)
		}
	}
	switch {
	case isView:
		return c.readView(v, name)
	case k.serve != nil && !k.settings:
		return nil, unknownAction.with()
	case k.listedByType && args["type"] == "":
		return c.bindPoints(k), nil
	}
	c.furnish(k, "")
	switch {
	case name == "" && resource == "hanode":
		return c.peerRows(c.render(c.visible(k.name))), nil
	case name == "", len(k.key) > 1:
		return c.readMatching(k, name, args)
	}
	o, e := c.find(k, name)
	if e != nil && c.behavior.SpecificCodes && (k.specific == noAction || k.specific == noPolicy) {
		e = k.specific.with(name)
	}
	if e != nil {
		return nil, e
	}
	return c.render([]*object{o}), nil
}

// readMatching lists a kind's objects, or those whose first key is name, that have the values in args.
func (c *call) readMatching(k *kind, name string, args record) ([]row, *envelope) {
	objects := slices.DeleteFunc(c.visible(k.name), func(o *object) bool {
		for arg, value := range args {
			if f := k.field(arg); f != nil && !strings.EqualFold(o.get(f.name), value) {
				return true
			}
		}
		return name != "" && !strings.EqualFold(o.name(), name)
	})
	if name != "" && len(objects) == 0 {
		return nil, k.absent.with(k.key[0], name)
	}
	return c.render(objects), nil
}

// bindPoints is what a global binding gives without a type: a count for each that is in use.
func (c *call) bindPoints(k *kind) (rows []row) {
	counts := map[string]int{}
	for o := range c.objects[k.name] {
		counts[o.get("type")]++
	}
	for _, point := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, row{"type": point, "numpol": strconv.Itoa(counts[point])})
	}
	return rows
}

func (c *call) visible(kind string) []*object {
	return slices.DeleteFunc(c.objects[kind].sorted(), func(o *object) bool { return !c.sees(o) })
}

func (c *call) render(objects []*object) []row {
	rows := make([]row, len(objects))
	for i, o := range objects {
		r := row{}
		maps.Copy(r, o.kind.junk)
		for name, f := range o.kind.fields {
			if value := o.get(name); value != "" && !f.secret && !f.internal && !f.argument {
				r[name] = f.encode(value)
			}
		}
		if o.builtin && !slices.Contains(unmarked, o.kind.name) {
			r["builtin"] = []string{"MODIFIABLE"}
		}
		if o.kind.show != nil {
			o.kind.show(c, o, r)
		}
		rows[i] = r
	}
	return rows
}

// filter keeps the rows that match: exactly, or by a pattern between slashes.
func (c *call) filter(rows []row, option string) ([]row, *envelope) {
	wanted, e := c.pairs(option)
	switch {
	case c.behavior.IgnoreFilter:
		return rows, e
	case c.behavior.FilterMatchesNothing && len(wanted) > 0:
		return nil, e
	}
	for name, value := range wanted {
		pattern := "(?i)^" + regexp.QuoteMeta(value) + "$"
		if len(value) > 1 && value[0] == '/' && value[len(value)-1] == '/' {
			pattern = value[1 : len(value)-1]
		}
		matcher, err := regexp.Compile(pattern)
		if err != nil {
			return nil, badValue.with(value)
		}
		rows = slices.DeleteFunc(rows, func(r row) bool { return r[name] == nil || !matcher.MatchString(fmt.Sprint(r[name])) })
	}
	return rows, e
}

func (c *call) page(rows []row) ([]row, *envelope) {
	if !c.query.Has("pagesize") {
		return rows, nil
	}
	size, sizeErr := strconv.ParseInt(c.query.Get("pagesize"), 10, 32)
	page, pageErr := strconv.ParseInt(c.query.Get("pageno"), 10, 32)
	if !c.behavior.PagesFromZero {
		page--
	}
	total := int64(len(rows))
	if sizeErr != nil || pageErr != nil || size < 1 || page < 0 || page > 0 && page*size >= total && c.behavior.RefusePagePastEnd {
		return nil, invalidValue.with("pageno")
	}
	return rows[min(page*size, total):min((page+1)*size, total)], nil
}

// project applies attrs and view=summary. The key always stays.
func (c *call) project(k *kind, rows []row) {
	attrs := c.query.Get("attrs")
	if attrs == "" && (k == nil || c.query.Get("view") != "summary") {
		return
	}
	keep := strings.Split(attrs, ",")
	if k != nil {
		keep = append(keep, k.key[0])
		for name, f := range k.fields {
			if attrs == "" && f.needed&opAdd != 0 {
				keep = append(keep, name)
			}
		}
	}
	for _, r := range rows {
		maps.DeleteFunc(r, func(name string, _ any) bool { return !slices.Contains(keep, name) })
	}
}
