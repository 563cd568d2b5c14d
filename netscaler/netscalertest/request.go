package netscalertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// item is one object of a request body.
type item struct {
	kind   *kind
	fields map[string]json.RawMessage
}

func (c *call) write(resource, name string) (reply, *envelope) {
	k := c.kinds[resource]
	if k == nil && resource != "macroapi" {
		return reply{}, unknownKind.with(resource)
	}
	if c.request.Method == http.MethodDelete && k != nil {
		return reply{status: http.StatusOK}, c.attempt(k, func() *envelope { return c.removeByPath(k, name) })
	}
	items, bulk, e := c.items(k)
	if e != nil {
		return reply{}, e
	}
	answer := reply{status: http.StatusOK}
	adds := !slices.ContainsFunc(items, func(it item) bool { return c.operation(it.kind) != opAdd })
	if adds && c.query.Get("idempotent") != "yes" && !c.query.Has("action") {
		answer.status = http.StatusCreated
	}
	if !bulk {
		if _, named := items[0].fields[k.key[0]]; !named && name != "" {
			items[0].fields[k.key[0]], _ = json.Marshal(name) // text always encodes
		}
		return answer, c.writeItem(items[0])
	}
	return c.writeBulk(items, adds, answer)
}

func (c *call) writeBulk(items []item, adds bool, success reply) (reply, *envelope) {
	onError := "exit"
	if c.behavior.BulkContinues {
		onError = "continue"
	}
	onError = strings.ToLower(cmp.Or(c.request.Header.Get("X-Nitro-Onerror"), onError))
	switch {
	case !slices.Contains([]string{"exit", "continue", "rollback"}, onError):
		return reply{}, badValue.with(onError)
	case onError == "rollback" && !adds:
		return reply{}, noRollback.with()
	}
	var outcomes []*envelope
	failed := false
	for _, it := range items {
		e := c.writeItem(it)
		outcomes = append(outcomes, cmp.Or(e, done()))
		if failed = failed || e != nil; failed && onError != "continue" {
			break
		}
	}
	if !failed {
		return success, nil
	}
	if onError == "rollback" {
		c.rollBack(0)
	}
	return reply{status: http.StatusMultiStatus, outcome: bulkFailed.with(), content: row{"response": outcomes}}, nil
}

// items reads the body in its own order. only is nil for macroapi, which takes any kinds.
func (c *call) items(only *kind) (items []item, bulk bool, e *envelope) {
	decoder := json.NewDecoder(bytes.NewReader(c.body))
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(c.body) {
		return nil, false, badJSON.with()
	}
	for decoder.More() {
		// The body is valid, so neither read can fail.
		token, _ := decoder.Token()
		var raw json.RawMessage
		_ = decoder.Decode(&raw)
		name, _ := token.(string)
		k := c.kinds[name]
		if name == "params" || name == "sessionid" {
			continue
		}
		if k == nil || only != nil && k != only {
			return nil, false, unknownKind.with(name)
		}
		if raw[0] == '[' {
			bulk = true
		} else {
			raw = slices.Concat([]byte("["), raw, []byte("]"))
		}
		var objects []map[string]json.RawMessage
		if json.Unmarshal(raw, &objects) != nil {
			return nil, false, badJSON.with()
		}
		for _, fields := range objects {
			if fields == nil {
				return nil, false, badJSON.with()
			}
			items = append(items, item{k, fields})
		}
	}
	if len(items) == 0 {
		return nil, false, badJSON.with()
	}
	return items, bulk || only == nil, nil
}

// operation gives what the request does to a kind, or 0 if that is nothing known.
func (c *call) operation(k *kind) operation {
	action, method := c.query.Get("action"), c.request.Method
	switch {
	case method == http.MethodPut && action == "" && !k.madeByPut:
		return opSet
	case method != http.MethodPut && method != http.MethodPost:
		return 0
	case k.madeBy != "" && action == "":
		return 0
	case action == k.madeBy:
		return opAdd
	case action == k.removedBy:
		return opRemove
	}
	return map[string]operation{
		"": opAdd, "unset": opUnset, "remove": opRemove, "enable": opEnable, "disable": opDisable,
		"rename": opRename, "update": opRenew, "link": opLink, "unlink": opUnlink,
	}[action]
}

func (c *call) writeItem(it item) *envelope {
	k, op := it.kind, c.operation(it.kind)
	if k.ops&op == 0 {
		return unknownAction.with()
	}
	return c.attempt(k, func() *envelope {
		upsert := op == opAdd && c.query.Get("idempotent") == "yes"
		allowed := op
		if upsert {
			allowed |= opSet
		}
		given, e := c.parse(it, allowed)
		switch {
		case e != nil:
			return e
		case upsert:
			return c.upsert(k, given)
		}
		return c.apply(k, op, given)
	})
}

func (c *call) parse(it item, op operation) (record, *envelope) {
	given := record{}
	for _, name := range slices.Sorted(maps.Keys(it.fields)) {
		f := it.kind.field(name)
		if f == nil || f.ops&op == 0 {
			return nil, badArgument.with(name)
		}
		value, e := f.decode(it.fields[name])
		name = f.name
		switch {
		case e != nil:
		case op == opUnset && f.needed&op == 0 && !f.selector:
			if value != "false" {
				given[name] = ""
			}
		case value != "":
			given[name], e = f.respell(value, c.behavior)
		case c.behavior.RefuseEmptyText:
			e = tooShort.with(name, "1")
		case c.behavior.EmptyTextClears && op == opSet && f.ops&opUnset != 0:
			given[name] = ""
		}
		if e != nil {
			return nil, e
		}
	}
	return given, nil
}

func (c *call) removeByPath(k *kind, name string) *envelope {
	if k.ops&opRemove == 0 || k.removedBy != "" {
		return unknownAction.with()
	}
	args, e := c.pairs("args")
	if e != nil {
		return e
	}
	if name != "" && k.name == fileKind {
		args["filename"] = name
	} else if name != "" {
		args[k.key[0]] = name
	}
	it := item{k, map[string]json.RawMessage{}}
	for field, value := range args {
		it.fields[field], _ = json.Marshal(value) // text always encodes
	}
	given, e := c.parse(it, opRemove)
	if e != nil {
		return e
	}
	return c.apply(k, opRemove, given)
}

// attempt runs one write so that a refusal leaves nothing behind.
func (c *call) attempt(k *kind, write func() *envelope) *envelope {
	mark := len(c.created)
	c.effects = nil
	if e := write(); e != nil {
		c.rollBack(mark)
		return e
	}
	for _, effect := range c.effects {
		effect()
	}
	if k.feature != "" && !c.features[k.feature] {
		c.warning = featureOff.with(k.feature)
	}
	c.unsaved = c.unsaved || k.name != fileKind // files are on disk at once
	return c.propagate()
}

func (c *call) propagate() *envelope {
	if c.peerFailing && !c.admin {
		return failedOnPeer.with()
	}
	return nil
}

func (c *call) rollBack(mark int) {
	for _, o := range slices.Backward(c.created[mark:]) {
		c.cascade(o)
	}
	c.created = c.created[:mark]
}
