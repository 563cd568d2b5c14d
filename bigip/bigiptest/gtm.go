package bigiptest

import (
	"net/http"
	"path"
	"slices"
	"strings"
)

const (
	gtmMonitors = "gtm/monitor"
	gtmServers  = "gtm/server"
	gtmRules    = "gtm/rule"
	gtmPools    = "gtm/pool"
	wideIPs     = "gtm/wideip"
)

// SetProvisioned turns a module such as "gtm" or "avr" on or off. Both start on.
// The collections of a module that is off are refused.
func (s *Server) SetProvisioned(module string, on bool) {
	defer s.device.lock()()
	s.device.modules[module] = on
}

func (d *device) provisioning() props {
	var items []props
	for _, module := range []string{"afm", "apm", "asm", "avr", "gtm", "ltm"} {
		level := none
		if d.modules[module] {
			level = "nominal"
		}
		items = append(items, props{"kind": "tm:sys:provision:provisionstate", "name": module, "fullPath": module, "level": level})
	}
	return props{"kind": "tm:sys:provision:provisioncollectionstate", "selfLink": link("sys/provision"), "items": items}
}

func (d *device) checkProvisioned(k *kind) error {
	if k.module != "" && !d.modules[k.module] {
		return &refusal{http.StatusBadRequest, apiMalformed, "The " + k.module + " module is not provisioned."}
	}
	return nil
}

func gtmMonitorRule(initial string) field {
	f := respelled(initial, func(e *edit, rule string) (string, error) { return parseMonitorRuleIn(e, gtmMonitors, rule) })
	f.refs = func(value any) (ids []id) {
		rule, _ := value.(string)
		for _, monitor := range monitorsIn(rule) {
			ids = append(ids, id{gtmMonitors, monitor})
		}
		return ids
	}
	return f
}

// prepareServer folds devices into addresses, which mirror them.
func prepareServer(e *edit) error {
	if devices, err := toEntries(e.body["devices"]); err == nil {
		var all []any
		for _, device := range devices {
			addresses, _ := toEntries(device["addresses"])
			for _, a := range addresses {
				a["deviceName"] = device["name"]
				all = append(all, map[string]any(a))
			}
		}
		if err := e.setField("addresses", all); err != nil {
			return err
		}
	}
	if delete(e.next.props, "devices"); unset(e.next.props["addresses"]) {
		return misconfigured("server %s needs at least one address", e.next.path)
	}
	return nil
}

// checkPoolMembers holds that each member is a virtual server of its server.
func checkPoolMembers(d *device, o *object) error {
	for _, member := range get[[]props](o.props, "members") {
		server, virtual, _ := strings.Cut(member.text("name"), ":")
		known := get[[]props](d.objects[id{gtmServers, server}].props, "virtualServers")
		if !slices.ContainsFunc(known, func(p props) bool { return p["name"] == virtual }) {
			return refuse("01070226", "Pool Member %s references a nonexistent Virtual Server.", member.text("name"))
		}
	}
	return nil
}

// prepareWideIP reads the last-resort pool, which is a type and a path.
func prepareWideIP(e *edit) error {
	if e.text("lastResortPool") == "" {
		return nil
	}
	recordType, name, typed := strings.Cut(e.text("lastResortPool"), " ")
	if !typed || recordType != path.Base(e.next.kind.url) && recordType != "cname" {
		return invalidValue("lastResortPool", e.text("lastResortPool"))
	}
	space := gtmPools + "/" + recordType
	e.next.props["lastResortPool"] = recordType + " " + e.qualify(space, name)
	e.refer(space, e.qualify(space, name))
	return nil
}
