package gridscaletest

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// setFields are the lists whose order the API does not promise.
var setFields = [...]string{"labels", "dhcp_reserved_subnet", "forwarding_rules", "backend_servers"}

// view is o as a reply shows it.
func (c *call) view(o *object) doc {
	if o.kind.target != "" {
		view := c.relationView(o)
		view["server_uuid"], view["create_time"] = o.parent.id, timestamp(o.created)
		return view
	}
	view := maps.Clone(o.fields)
	view["object_uuid"], view["status"] = o.id, o.currentStatus()
	if o.kind.name != kindLocation {
		view["create_time"], view["change_time"] = timestamp(o.created), timestamp(o.changed)
	}
	if o.kind.located {
		maps.Copy(view, doc{"location_uuid": LocationUUID, "location_name": locationName, "location_iata": "fra", "location_country": "de"})
	}
	if o.kind.billed {
		view["usage_in_minutes"], view["current_price"] = c.age(o), c.price(o)
	}
	for _, key := range setFields {
		if items, ok := view[key].([]any); ok {
			view[key] = c.unordered(items)
		}
	}
	if c.behavior.Respell {
		slices.SortFunc(as[[]any](view["labels"]), func(a, b any) int { return strings.Compare(as[string](a), as[string](b)) })
	}
	if o.kind.derive != nil {
		o.kind.derive(c, o, view)
	}
	return view
}

// age is in whole minutes.
func (c *cloud) age(o *object) float64 { return math.Floor(c.now().Sub(o.created).Minutes()) }

// price drifts as the real one does; its amount means nothing.
func (c *cloud) price(o *object) float64 { return c.age(o) / 1e4 }

// unordered copies a list for a reply. It is never nil.
func (c *call) unordered(items []any) []any {
	items = append([]any{}, items...)
	if !c.admin {
		simulator.Unordered(c.server, items)
	}
	return items
}

// embed lists objects inside another's reply.
func (c *call) embed(objects []*object, describe func(*object) doc) []any {
	var items []any
	for _, o := range objects {
		if c.sees(o) {
			item := describe(o)
			item["create_time"] = timestamp(o.created)
			items = append(items, item)
		}
	}
	return c.unordered(items)
}

// pick copies those of keys that from has.
func pick(from doc, keys ...string) doc {
	picked := doc{}
	for _, key := range keys {
		if value, ok := from[key]; ok {
			picked[key] = value
		}
	}
	return picked
}
