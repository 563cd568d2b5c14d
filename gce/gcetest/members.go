package gcetest

import (
	"slices"
	"strconv"
)

func (g *cloud) join(parent *object, vm ref) {
	if parent.members == nil {
		parent.members = map[ref]bool{}
	}
	parent.members[vm] = true
	g.memberOf.add(vm, parent.ref)
}

func (g *cloud) leave(parent *object, vm ref) {
	delete(parent.members, vm)
	g.memberOf.remove(vm, parent.ref)
}

func (c *call) readMember(value any) ref {
	vm, _ := c.read(reference{path: "instances", to: "instances", local: true}, value)
	return vm
}

// membership makes a method that checks each VM of the request, then applies all.
func membership(check func(c *call, vm ref), apply func(g *cloud, parent *object, vm ref)) method {
	return method{plan: func(c *call) func() {
		c.require(c.input, "instances")
		c.check(len(children(c.input, "instances")) == len(list(c.input, "instances")), "instances", "", "Each entry must be an object.")
		partly := c.behavior.GroupAppliesPartly && c.target.collection == "instanceGroups" && c.refusal == nil
		var good []ref
		var skipped *refusal
		for _, entry := range children(c.input, "instances") {
			vm := c.readMember(entry["instance"])
			if check(c, vm); c.refusal == nil {
				good = append(good, vm)
			} else if partly && (c.finishing || c.refusal.reason != "resourceNotReady" && len(c.missed) == 0) {
				skipped, c.refusal = c.refusal, nil
			}
		}
		return func() {
			for _, vm := range good {
				apply(c.cloud, c.object, vm)
			}
			c.refusal = skipped
		}
	}}
}

func (c *call) refuseMember(vm ref) {
	if c.object.members[vm] {
		c.fail(badRequest("memberAlreadyExists", "Resource '%s' is already a member of '%s'.", vm.path(), c.target.path()))
	}
}

func (c *call) needMember(vm ref) {
	c.check(c.object.members[vm], "instances", vm.path(), "The instance is not a member of '"+c.target.path()+"'.")
}

func instanceGroups() *kind {
	return &kind{
		levels:      "regions zones",
		output:      "size subnetwork instances",
		fingerprint: optionalFingerprint,
		references:  []reference{{path: "network", to: "networks"}},
		defaults:    doc{"description": ""},
		reads:       map[string]func(*call) doc{"listInstances": (*call).listInstances},
		release: func(c *call) func() {
			if manager := c.get(c.target.sibling("instanceGroupManagers", c.target.name)); manager != nil {
				c.fail(inUse(c.target, manager.ref))
			}
			c.refuseIfUsed()
			return func() {}
		},
		prepare: func(c *call, body doc) {
			c.check(c.object != nil || level(c.target.scope) == "zones", "region", c.target.scope, "Only a manager makes a regional group.")
			for _, port := range children(body, "namedPorts") {
				c.checkName("namedPorts.name", text(port, "name"))
				c.require(port, "port")
				c.between(port, "port", 1, 65535)
			}
		},
		show: func(g *cloud, o *object, reply doc) {
			reply["size"] = len(o.members)
			nic := g.groupInterface(o)
			fill(reply, doc{"network": nic["network"], "subnetwork": nic["subnetwork"]})
		},
		methods: map[string]method{
			"addInstances": membership(checkGroupJoin, (*cloud).join),
			"removeInstances": membership(func(c *call, vm ref) {
				if c.need(vm); !c.behavior.GroupIgnoresNonMember {
					c.needMember(vm)
				}
			}, (*cloud).leave),
			"setNamedPorts": edit(func(c *call, next doc) {
				c.checkFingerprint()
				next["namedPorts"] = c.input["namedPorts"]
			}),
		},
	}
}

func firstInterface(vm doc) doc {
	if nics := children(vm, "networkInterfaces"); len(nics) > 0 {
		return nics[0]
	}
	return nil
}

// groupInterface is the first interface of any member: they share a subnetwork.
func (g *cloud) groupInterface(group *object) doc {
	for vm := range group.members {
		return firstInterface(g.get(vm).body)
	}
	return nil
}

func checkGroupJoin(c *call, vm ref) {
	c.check(vm.scope == c.target.scope, "instances", vm.path(), "The instance must be in the zone of the group.")
	o := c.need(vm)
	if o == nil {
		return
	}
	c.refuseMember(vm)
	nic, peer := firstInterface(o.body), c.groupInterface(c.object)
	if peer == nil {
		peer = firstInterface(c.follow(children(c.input, "instances")[0], "instance"))
	}
	if network := text(c.old(), "network"); network != "" && network != nic["network"] {
		c.fail(badRequest("wrongNetwork", "Resource '%s' is expected to be in the network '%s'.", vm.path(), network))
	}
	if peer != nil && peer["subnetwork"] != nic["subnetwork"] {
		c.fail(badRequest("wrongSubnetwork", "Resource '%s' is expected to be in the subnetwork '%s'.", vm.path(), peer["subnetwork"]))
	}
	if len(c.users[c.target]) > 0 {
		c.checkOneBalancedGroup(vm, c.target, nil)
	}
}

// checkOneBalancedGroup refuses a VM that another load-balanced group holds too.
// balanced overrides what the target's present backends say.
func (c *call) checkOneBalancedGroup(vm, group ref, balanced map[ref]bool) {
	for other := range c.memberOf[vm] {
		users := len(c.users[other])
		if c.users[other][c.target] {
			users--
		}
		if other != group && other.collection == "instanceGroups" && (users > 0 || balanced[other]) {
			c.fail(badRequest("instanceInMultipleLoadBalancedIgs",
				"Validation failed for instance '%s': instance may belong to at most one load-balanced instance group.", vm.path()))
		}
	}
}

func (c *call) listInstances() doc {
	p := c.newPage()
	c.oneOf(c.input, "instanceState", "ALL RUNNING")
	if len(c.object.members) == 0 && c.behavior.EmptyGroupNotFound {
		c.fail(notFound(c.target.path()))
	}
	if c.refusal != nil {
		return nil
	}
	members := sortedRefs(c.object.members)
	items := p.take(len(members), func(i int) string { return members[i].path() }, func(i int) doc {
		status := c.get(members[i]).body["status"]
		if c.input["instanceState"] == running && status != running {
			return nil
		}
		return clone(doc{"instance": members[i].link(), "status": status, "namedPorts": c.old()["namedPorts"]})
	})
	return p.reply("instanceGroupsListInstances", c.target.path()+"/listInstances", items)
}

func targetPools() *kind {
	return &kind{
		levels: "regions",
		output: "securityPolicy",
		references: []reference{
			{path: "healthChecks", to: "httpHealthChecks"},
			{path: "backupPool", to: "targetPools", local: true},
			{path: "securityPolicy", to: "securityPolicies"},
		},
		defaults: doc{"sessionAffinity": "NONE", "description": ""},
		prepare:  preparePool,
		reads:    map[string]func(*call) doc{"getHealth": (*call).instanceHealth},
		saved: func(c *call) {
			for _, link := range list(c.object.body, "instances") {
				c.join(c.object, c.readMember(link))
			}
			delete(c.object.body, "instances")
		},
		show: func(_ *cloud, o *object, reply doc) {
			members := sortedRefs(o.members)
			slices.Reverse(members) // the service does not sort them
			reply["instances"] = links(members)
		},
		methods: map[string]method{
			"addInstance": membership(func(c *call, vm ref) {
				if c.behavior.PoolRefusesMissing {
					c.need(vm)
				}
				if c.behavior.PoolRefusesDuplicate {
					c.refuseMember(vm)
				}
			}, (*cloud).join),
			"removeInstance": membership((*call).needMember, (*cloud).leave),
			"addHealthCheck": edit(func(c *call, next doc) {
				c.require(c.input, "healthChecks")
				for _, entry := range children(c.input, "healthChecks") {
					next["healthChecks"] = append(list(next, "healthChecks"), entry["healthCheck"])
				}
			}),
			"removeHealthCheck": edit(func(c *call, next doc) {
				c.require(c.input, "healthChecks")
				for _, entry := range children(c.input, "healthChecks") {
					c.check(slices.Contains(texts(next, "healthChecks"), c.refAt(entry, "healthCheck").link()),
						"healthChecks", entry["healthCheck"], "The target pool does not use the health check.")
					delete(next, "healthChecks")
				}
			}),
			"setBackup":         edit(setBackup),
			"setSecurityPolicy": setter("securityPolicy", "securityPolicy"),
		},
	}
}

func preparePool(c *call, body doc) {
	for _, link := range list(body, "instances") {
		c.readMember(link)
	}
	c.oneOf(body, "sessionAffinity", "NONE CLIENT_IP CLIENT_IP_PROTO")
	c.check(len(list(body, "healthChecks")) <= 1, "healthChecks", "", "At most one health check is allowed.")
	c.between(body, "failoverRatio", 0, 1)
	c.check(has(body, "backupPool") == has(body, "failoverRatio"), "failoverRatio", body["failoverRatio"],
		"backupPool and failoverRatio must be set together.")
	c.check(c.refAt(body, "backupPool") != c.target, "backupPool", body["backupPool"], "A pool cannot be its own backup.")
}

func setBackup(c *call, next doc) {
	drop(next, "backupPool", "failoverRatio")
	if has(c.input, "target") && c.query.Has("failoverRatio") {
		ratio, err := strconv.ParseFloat(c.query.Get("failoverRatio"), 64)
		c.check(err == nil, "failoverRatio", c.query.Get("failoverRatio"), "Must be a number.")
		next["backupPool"], next["failoverRatio"] = c.input["target"], ratio
	}
}
