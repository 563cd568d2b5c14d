package netscalertest

import (
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// view is a resource that is read by naming a parent: a binding, a binding seen
// from its other end, or all of a parent's bindings together.
type view struct {
	parents []string
	// tls names the resource of SSL settings, if the parent must end TLS.
	tls  string
	key  string
	rows func(*call, *object) []row
	// listed is true if it can be read for all parents with no option.
	listed bool
}

func allViews(kinds map[string]*kind) map[string]view {
	views := map[string]view{
		"server_service_binding":                             reverse("server", "name", use{"service", "servername"}, serviceOfServer),
		"server_servicegroup_binding":                        reverse("server", "name", use{memberKind, "servername"}, groupOfServer),
		"lbmonbindings_service_binding":                      reverse("lbmonitor", "monitorname", use{serviceMonitorKind, "monitor_name"}, holder("servicename")),
		"lbmonbindings_servicegroup_binding":                 reverse("lbmonitor", "monitorname", use{groupMonitorKind, "monitor_name"}, holder("servicegroupname")),
		"sslcertkey_sslvserver_binding":                      reverse("sslcertkey", "certkey", use{certBindingKind, "certkeyname"}, holder("servername")),
		"lbvserver_servicegroupmember_binding":               {parents: []string{"lbvserver"}, key: "name", rows: membersOfVServer},
		"servicegroup_servicegroupentitymonbindings_binding": {parents: []string{"servicegroup"}, key: "servicegroupname", rows: monitorsOfMembers},
		"server_gslbservice_binding":                         reverse("server", "name", use{"gslbservice", "servername"}, holder("servicename")),
		"server_gslbservicegroup_binding":                    reverse("server", "name", use{"gslbservicegroup_gslbservicegroupmember_binding", "servername"}, holder("servicegroupname")),
		"lbmonbindings_gslbservicegroup_binding":             reverse("lbmonitor", "monitorname", use{"gslbservicegroup_lbmonitor_binding", "monitor_name"}, holder("servicegroupname")),
		"svcbindings":                                        reverse("service", "servicename", use{serviceBindingKind, "servicename"}, vserverOfBackend),
		"servicegroupbindings":                               reverse("servicegroup", "servicegroupname", use{groupBindingKind, "servicegroupname"}, vserverOfBackend),
		"cspolicy_csvserver_binding":                         reverse("cspolicy", "policyname", use{csBindingKind, "policyname"}, boundTo("")),
		"responderpolicy_lbvserver_binding":                  reverse("responderpolicy", "name", use{"lbvserver_responderpolicy_binding", "policyname"}, boundTo("REQ VSERVER ")),
		"responderpolicy_csvserver_binding":                  reverse("responderpolicy", "name", use{"csvserver_responderpolicy_binding", "policyname"}, boundTo("REQ VSERVER ")),
	}
	for name, k := range kinds {
		if k.binding {
			views[name] = bindingView(k)
		}
	}
	families := map[string]map[string]view{}
	for name, v := range views {
		parent, _, isBinding := strings.Cut(name, "_")
		if !isBinding {
			continue
		}
		if families[parent] == nil {
			families[parent] = map[string]view{}
		}
		families[parent][name] = v
	}
	for parent, family := range families {
		views[parent+"_binding"] = together(family)
	}
	return views
}

func bindingView(k *kind) view {
	v := view{parents: k.fields[k.key[0]].ref.kinds, key: k.key[0], rows: k.rows, listed: k.settings}
	if tlsParents[k.bindsTo] != nil {
		v.tls = k.bindsTo
	}
	if v.rows != nil {
		return v
	}
	v.rows = func(c *call, parent *object) []row {
		if k.settings {
			return c.render([]*object{c.listHolder(k, parent)})
		}
		rows := c.render(parent.usedBy(k.name, k.key[0]))
		if k.name == serviceMonitorKind && len(rows) == 0 {
			return []row{c.probed(parent, defaultMonitorRow(parent))}
		}
		return rows
	}
	return v
}

// together gives one row for a parent, with a list for each kind of binding that it has.
func together(family map[string]view) view {
	names := slices.Sorted(maps.Keys(family))
	first := family[names[0]]
	return view{parents: first.parents, key: first.key, tls: first.tls, rows: func(c *call, parent *object) []row {
		r := row{first.key: parent.name()}
		for _, name := range names {
			if rows := family[name].rows(c, parent); len(rows) > 0 {
				if k := c.kinds[name]; k == nil || k.rows == nil {
					simulator.Unordered(c.server, rows)
				}
				r[name] = rows
			}
		}
		return []row{r}
	}}
}

func reverse(parent, key string, via use, describe func(*object) row) view {
	return view{parents: []string{parent}, key: key, rows: func(_ *call, o *object) (rows []row) {
		for _, user := range o.usedBy(via.kind, via.field) {
			r := describe(user)
			r[key] = o.name()
			rows = append(rows, r)
		}
		return rows
	}}
}

// holder describes a binding by its parent's name.
func holder(field string) func(*object) row {
	return func(binding *object) row { return row{field: binding.get(binding.kind.key[0])} }
}

func (c *call) readView(v view, name string) (rows []row, e *envelope) {
	if name != "" {
		parent, e := c.parentOf(v, name)
		if e != nil {
			return nil, e
		}
		return v.rows(c, parent), nil
	}
	if !v.listed && c.query.Get("bulkbindings") != "yes" {
		return nil, missingArgument.with(v.key)
	}
	for _, kind := range v.parents {
		c.furnish(c.kinds[kind], "")
		for _, parent := range c.visible(kind) {
			if v.tls == "" || terminatesTLS(parent) {
				rows = append(rows, v.rows(c, parent)...)
			}
		}
	}
	return rows, nil
}

func (c *call) parentOf(v view, name string) (*object, *envelope) {
	if v.tls != "" {
		return c.tlsParent(v.tls, name)
	}
	c.furnish(c.kinds[v.parents[0]], "")
	return c.find(c.kinds[v.parents[0]], name)
}

func vserverOfBackend(binding *object) row {
	vserver := binding.refs["name"]
	return row{"vservername": vserver.name(), "ipaddress": vserver.get("ipv46"), "port": vserver.number("port"), "svrstate": health(vserver)}
}

// boundTo describes a policy's binding as Terraform's provider reads it.
func boundTo(prefix string) func(*object) row {
	return func(binding *object) row {
		return row{"boundto": prefix + binding.get("name"), "priority": binding.get("priority"), "gotopriorityexpression": binding.get("gotopriorityexpression")}
	}
}

func serviceOfServer(service *object) row {
	return row{
		"servicename": service.name(), "svctype": service.get("servicetype"), "port": service.number("port"),
		"serviceipaddress": addressOf(service), "svrstate": health(service, service.refs["servername"]),
	}
}

func groupOfServer(member *object) row {
	group := member.refs["servicegroupname"]
	return row{
		"servicegroupname": group.name(), "svctype": group.get("servicetype"), "port": member.number("port"),
		"serviceipaddress": addressOf(member), "weight": member.get("weight"), "svrstate": health(member, group, member.refs["servername"]),
	}
}

func membersOfVServer(_ *call, vserver *object) (rows []row) {
	for _, binding := range vserver.usedBy(groupBindingKind, "name") {
		group := binding.refs["servicegroupname"]
		for _, member := range group.usedBy(memberKind, "servicegroupname") {
			rows = append(rows, row{
				"name": vserver.name(), "servicegroupname": group.name(), "ipv46": addressOf(member), "port": member.number("port"),
				"servicetype": group.get("servicetype"), "curstate": health(member, group, member.refs["servername"]),
				"weight": member.get("weight"), "dynamicweight": "0", "orderstr": "None",
			})
		}
	}
	return rows
}

func monitorsOfMembers(c *call, group *object) (rows []row) {
	var monitors []string
	for _, binding := range group.usedBy(groupMonitorKind, "servicegroupname") {
		monitors = append(monitors, binding.get("monitor_name"))
	}
	if monitors == nil {
		monitors = []string{defaultMonitorOf(group)}
	}
	for _, member := range group.usedBy(memberKind, "servicegroupname") {
		for _, monitor := range monitors {
			rows = append(rows, c.probed(member, row{"servicegroupname": group.name(), "monitor_name": monitor, "passive": false, "servicegroupentname2": entityName(member)}))
		}
	}
	return rows
}
