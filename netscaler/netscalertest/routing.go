package netscalertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const routingResource = "routerDynamicRouting"

// document is an object of a routing daemon, or an entry of one of its lists.
type document = map[string]any

// outline is the fields of a document, as the reference gives them.
type outline struct {
	key string
	// resettable fields can be unset. Beside the key in an unset, the plain ones only name an entry.
	plain, resettable string
	// lists has nil for a list of names.
	lists map[string]*outline
	// permanent documents cannot be deleted.
	permanent bool
}

const (
	ospfTimers   = "cost deadInterval helloInterval networkType priority retransmitInterval transmitDelay"
	routeMapRule = "localPreference matchAsPath matchCommunity matchIpAddress matchIpNextHop matchMetric matchRouteType setAsPath setIpNextHop setMetric setMetricType weight"
)

var outlines = map[string]*outline{
	"accessList":     {key: "id", resettable: "remark", lists: map[string]*outline{"rules": {key: "action address wildcard"}}},
	"routeMap":       {key: "name", lists: map[string]*outline{"rules": {key: "sequence", plain: "action setCommunity", resettable: routeMapRule}}},
	"ipRoute":        {key: "addressFamily prefix prefixLength nextHop interface", plain: "distance"},
	"bfdInterface":   {key: "name", plain: "interval minrx multiplier", resettable: "passive", permanent: true},
	"ospfInterface":  {key: "name", resettable: ospfTimers + " authKey authType bfd mtu", permanent: true},
	"ospf6Interface": {key: "name", plain: "areaId instanceId tagId", resettable: ospfTimers, permanent: true},
	"bgpRouter": {key: "localAS", resettable: "routerId", lists: map[string]*outline{
		"afParams": {key: "addressFamily", lists: map[string]*outline{"redistribute": {key: "protocol", resettable: "routeMap"}}},
		"neighbor": {
			key: "address", plain: "remoteAS holdTimerConfig",
			resettable: "ASOriginationInterval advertisementInterval connectTimer keepaliveTimerConfig md5Password multihopBfd singlehopBfd updateSource",
			lists: map[string]*outline{
				"afParams": {key: "addressFamily", resettable: "activate", lists: map[string]*outline{"routeMap": {key: "direction", plain: "name"}}},
			},
		},
	}},
	"ospfRouter": {key: "processId", resettable: "routerId", lists: map[string]*outline{
		"networks": {key: "ipaddress netmask area"}, "passiveInterface": nil,
		"redistribute": {key: "protocol ospfProcessId", resettable: "metric metricType routeMap tag"},
	}},
	"ospf6Router": {key: "tagId", resettable: "routerId", lists: map[string]*outline{
		"passiveInterface": nil,
		"afParams":         {key: "addressFamily", lists: map[string]*outline{"redistribute": {key: "protocol", resettable: "metric metricType routeMap"}}},
	}},
}

func hasWord(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// keyOf names a document, or an entry of a list of names.
func (o *outline) keyOf(entry any) string {
	d, isDocument := entry.(document)
	if !isDocument || o == nil {
		return fmt.Sprint(entry)
	}
	var parts []string
	for name := range strings.FieldsSeq(o.key) {
		if d[name] != nil {
			text, _ := json.Marshal(d[name]) // it came as JSON
			parts = append(parts, strings.Trim(string(text), `"`))
		}
	}
	return strings.Join(parts, "/")
}

func entriesOf(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func (o *outline) check(entry any) *envelope {
	d, isDocument := entry.(document)
	switch {
	case isDocument != (o != nil):
		return badJSON.with()
	case o != nil && o.keyOf(d) == "":
		return missingArgument.with(o.key)
	}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		inner, isList := o.lists[name]
		if !isList && !hasWord(o.key+" "+o.plain+" "+o.resettable, name) {
			return badArgument.with(name)
		}
		for i := 0; isList && i < len(entriesOf(d[name])); i++ {
			if e := inner.check(entriesOf(d[name])[i]); e != nil {
				return e
			}
		}
	}
	return nil
}

// merge adds entries to a list, or to those in it that have their keys.
func (o *outline) merge(list, entries []any) []any {
	for _, entry := range entries {
		i := slices.IndexFunc(list, func(other any) bool { return o.keyOf(other) == o.keyOf(entry) })
		if i < 0 && o == nil {
			list = append(list, entry)
		} else if i < 0 {
			i, list = len(list), append(list, document{})
		}
		given, _ := entry.(document)
		for name, value := range given {
			stored := list[i].(document)
			if inner, isList := o.lists[name]; isList {
				value = inner.merge(entriesOf(stored[name]), entriesOf(value))
			}
			stored[name] = value
		}
	}
	return list
}

// unset takes out what given names, and reports whether that was nothing within stored.
func (o *outline) unset(stored, given document) (namesOnly bool) {
	namesOnly = true
	for name, value := range given {
		if hasWord(o.resettable, name) {
			namesOnly = false
			delete(stored, name)
		}
		inner, isList := o.lists[name]
		if !isList {
			continue
		}
		namesOnly = false
		left := slices.DeleteFunc(entriesOf(stored[name]), func(entry any) bool {
			return slices.ContainsFunc(entriesOf(value), func(named any) bool {
				return inner.keyOf(named) == inner.keyOf(entry) && (inner == nil || inner.unset(entry.(document), named.(document)))
			})
		})
		if stored[name] = left; len(left) == 0 {
			delete(stored, name)
		}
	}
	return namesOnly
}

func (c *call) readRouting(name string) (row, *envelope) {
	args, e := c.pairs("args")
	switch {
	case outlines[name] == nil:
		return nil, unknownKind.with(name)
	case name == "ipRoute" && args["addressFamily"] == "":
		return nil, cmp.Or(e, missingArgument.with("addressFamily"))
	}
	found := []document{}
	for _, entry := range c.routing[name] {
		d, matches := maps.Clone(entry.(document)), true
		for arg, value := range args {
			matches = matches && fmt.Sprint(d[arg]) == value
		}
		if name == "ipRoute" {
			d["type"], d["isBest"] = "static", true
		}
		if matches {
			found = append(found, d)
		}
	}
	return row{routingResource: row{name: found}}, e
}

func (c *call) writeRouting(name string) *envelope {
	o, method := outlines[name], c.request.Method
	if o == nil {
		return unknownKind.with(name)
	}
	given, e := c.routingRequest(name)
	if e = cmp.Or(e, o.check(given)); e != nil {
		return e
	}
	i := slices.IndexFunc(c.routing[name], func(stored any) bool { return o.keyOf(stored) == o.keyOf(given) })
	switch action := c.query.Get("action"); {
	case action != "" && action != "unset", method == http.MethodDelete && o.permanent:
		return unknownAction.with()
	case i < 0 && (method != http.MethodPost || action != ""):
		return noResource.with()
	case method == http.MethodDelete:
		c.routing[name] = slices.Delete(c.routing[name], i, i+1)
	case action == "unset":
		o.unset(c.routing[name][i].(document), given)
	default:
		c.routing[name] = o.merge(c.routing[name], []any{given})
	}
	c.unsaved = true
	return c.propagate()
}

func (c *call) routingRequest(name string) (document, *envelope) {
	if c.request.Method != http.MethodDelete {
		var body map[string]document
		e := decodeBody(c, routingResource, &body)
		return body[name], e
	}
	args, e := c.pairs("args")
	given := document{}
	for arg, value := range args {
		given[arg] = value
	}
	return given, e
}

// routingSnapshot leaves out an interface that has no settings.
func (p *partition) routingSnapshot() record {
	snapshot := record{}
	for name, documents := range p.routing {
		for _, d := range documents {
			if o := outlines[name]; !o.permanent || len(d.(document)) > 1 {
				text, _ := json.Marshal(withoutSecrets(d)) // it came as JSON
				snapshot[strings.ToLower(name)+"/"+o.keyOf(d)] = string(text)
			}
		}
	}
	return snapshot
}

func withoutSecrets(value any) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, entry := range value {
			list[i] = withoutSecrets(entry)
		}
		return list
	case document:
		d := document{}
		for name, inner := range value {
			if d[name] = withoutSecrets(inner); name == "md5Password" || name == "authKey" {
				d[name] = digest(fmt.Append(nil, inner))
			}
		}
		return d
	}
	return value
}
