package gridscaletest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Snapshot ends all pending work and returns the configuration as JSON, one
// entry for each object that is neither the vendor's nor "to-be-deleted".
//
// Keys look like "storage/data", "snapshot_schedule/data/nightly" and
// "storage_relation/web/data"; a repeated one gains "#2", "#3" and so on. The
// UUIDs and addresses that the API assigned are replaced by "kind/name". Times,
// next_runtime among them, MAC addresses and disk slots are left out.
func (s *Server) Snapshot() map[string]string {
	values := map[string][]string{}
	s.with(func(c *cloud) {
		c.settle()
		names := map[string]string{}
		for _, o := range c.objects {
			names[o.id] = o.key()
			if o.kind.name == kindIP {
				names[o.text("ip")], names[o.text("prefix")] = o.key(), o.key()
			}
		}
		for _, o := range c.objects {
			if !o.builtIn && o.status != statusLeaving {
				values[o.key()] = append(values[o.key()], encode(stable(o.configuration(), names)))
			}
		}
	})
	snapshot := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		slices.Sort(values[key])
		free, n := key, 1
		for _, value := range values[key] {
			for snapshot[free] != "" {
				n++
				free = fmt.Sprintf("%s#%d", key, n)
			}
			snapshot[free] = value
		}
	}
	return snapshot
}

func (o *object) key() string {
	switch {
	case o.kind.target != "":
		return o.kind.name + "/" + o.parent.name() + "/" + o.target().name()
	case o.parent != nil:
		return o.kind.name + "/" + o.parent.name() + "/" + o.name()
	}
	return o.kind.name + "/" + o.name()
}

func (o *object) configuration() doc {
	config := maps.Clone(o.fields)
	for _, key := range []string{"ip", "prefix", "mac", "target", "next_runtime"} {
		delete(config, key)
	}
	if o.templateName != "" {
		config["last_used_template"] = kindTemplate + "/" + o.templateName
	}
	if o.pinnedIP != "" {
		config["pinned_ip"] = o.pinnedIP
	}
	if o.status != "" {
		config["status"] = o.status
	}
	return config
}

// stable copies a value with assigned strings replaced by names, lists sorted
// (none has a meaningful order), and null and empty lists left out. l3security
// keeps its empty list, which means something other than null.
func stable(value any, names map[string]string) any {
	switch value := value.(type) {
	case string:
		if name, ok := names[value]; ok {
			return name
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = stable(item, names)
		}
		slices.SortFunc(items, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
		return items
	case doc:
		fields := doc{}
		for key, item := range value {
			if list, isList := item.([]any); item != nil && (!isList || len(list) > 0 || key == "l3security") {
				fields[key] = stable(item, names)
			}
		}
		return fields
	}
	return value
}

func encode(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
