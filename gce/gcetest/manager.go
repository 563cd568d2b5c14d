package gcetest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

func instanceTemplates() *kind {
	return &kind{
		levels: "global regions",
		references: []reference{
			{path: "properties.networkInterfaces.network", to: "networks"},
			{path: "properties.networkInterfaces.subnetwork", to: "subnetworks"},
		},
		defaults: doc{"description": ""},
		prepare:  prepareTemplate,
		show: func(_ *cloud, _ *object, reply doc) {
			metadata := ensure(child(reply, "properties"), "metadata")
			metadata["kind"], metadata["fingerprint"] = "compute#metadata", fingerprint(metadata["items"])
		},
	}
}

func prepareTemplate(c *call, body doc) {
	properties := child(body, "properties")
	if !c.require(body, "properties") || !c.require(properties, "machineType") || !c.require(properties, "disks") || !c.require(properties, "networkInterfaces") {
		return
	}
	c.check(machineTypePattern.MatchString(text(properties, "machineType")), "properties.machineType", properties["machineType"], "Must be the name of a machine type.")
	c.checkLabels(properties)
	fill(properties, doc{"canIpForward": false})
	prepareScheduling(c, ensure(properties, "scheduling"))
	prepareMetadata(c, ensure(properties, "metadata"))
	for i, nic := range children(properties, "networkInterfaces") {
		fill(nic, doc{"kind": "compute#networkInterface", "name": "nic" + strconv.Itoa(i)})
		if has(nic, "subnetwork") {
			fill(nic, doc{"network": c.follow(nic, "subnetwork")["network"]})
		}
		fill(nic, doc{"network": ref{c.target.project, global, "networks", "default"}.link()})
		for _, access := range children(nic, "accessConfigs") {
			fill(access, doc{"kind": "compute#accessConfig", "type": "ONE_TO_ONE_NAT", "name": "external-nat", "networkTier": "PREMIUM"})
		}
	}
	disks := children(properties, "disks")
	for i, disk := range disks {
		disk["index"] = float64(i)
		fill(disk, doc{"kind": "compute#attachedDisk", "type": "PERSISTENT", "mode": "READ_WRITE", "deviceName": "persistent-disk-" + strconv.Itoa(i)})
		params := child(disk, "initializeParams")
		c.check(!strings.Contains(text(params, "diskType"), "/"), "properties.disks.initializeParams.diskType", params["diskType"], "Must be the name of a disk type.")
		if has(params, "sourceImage") { // it is checked, and kept as it was given
			if r, ok := c.read(reference{path: "sourceImage", to: "images"}, params["sourceImage"]); ok {
				c.image(r)
			}
		}
	}
	c.check(slices.ContainsFunc(disks, func(d doc) bool { return isSet(d, "boot") }), "properties.disks", "", "A boot disk must be specified.")
}

func instanceGroupManagers() *kind {
	return &kind{
		levels:      "regions zones",
		output:      "status currentActions instanceGroup",
		fixed:       "baseInstanceName targetSizePolicy namedPorts",
		frozen:      func(c *call, _ doc) string { return when(level(c.target.scope) == "regions", "description") },
		fingerprint: optionalFingerprint,
		references: []reference{
			{path: "instanceTemplate", to: "instanceTemplates"},
			{path: "versions.instanceTemplate", to: "instanceTemplates"},
			{path: "autoHealingPolicies.healthCheck", to: "healthChecks httpHealthChecks httpsHealthChecks"},
			{path: "targetPools", to: "targetPools", local: true},
		},
		defaults: doc{"listManagedInstancesResults": "PAGELESS", "targetStoppedSize": 0.0, "targetSuspendedSize": 0.0},
		prepare:  prepareManager,
		saved:    func(c *call) { c.manage(c.object) },
		release:  releaseManager,
		show:     showManager,
		reads:    map[string]func(*call) doc{"listManagedInstances": (*call).listManagedInstances},
		methods: map[string]method{
			"patch": patch(),
			"setInstanceTemplate": edit(func(c *call, next doc) {
				c.require(c.input, "instanceTemplate")
				next["instanceTemplate"] = c.input["instanceTemplate"]
			}),
			"setTargetPools": setter("targetPools", "targetPools"),
			"resize": edit(func(c *call, next doc) {
				size, err := strconv.Atoi(c.query.Get("size"))
				c.check(err == nil && size >= 0, "size", c.query.Get("size"), "Must be a number of instances.")
				c.check(!c.isAutoscaled(c.target), "size", size, "An autoscaled group cannot be resized.")
				next["targetSize"] = float64(size)
			}),
		},
	}
}

func (g *cloud) isAutoscaled(manager ref) bool {
	return slices.ContainsFunc(g.usersIn(manager, "autoscalers"), func(r ref) bool { return child(g.get(r).body, "autoscalingPolicy")["mode"] != "OFF" })
}

func prepareManager(c *call, body doc) {
	c.check(body["targetSize"] != nil, "targetSize", "", "It is required.")
	c.between(body, "targetSize", 0, 4000)
	fill(body, doc{"baseInstanceName": c.target.name})
	maps.DeleteFunc(body, func(_ string, value any) bool { block, isBlock := value.(doc); return isBlock && len(block) == 0 })
	// Versions overrule the template, unless the request has only the template.
	if !has(c.input, "versions") && has(c.input, "instanceTemplate") {
		body["versions"] = []any{doc{"instanceTemplate": body["instanceTemplate"]}}
	}
	versions, unsized := children(body, "versions"), 0
	c.check(len(versions) == 1 || len(versions) == 2, "versions", "", "A group needs an instance template, or one or two versions.")
	c.unique(versions, "instanceTemplate")
	for _, version := range versions {
		template := c.refAt(version, "instanceTemplate")
		c.check(template.scope == global || template.scope == c.target.region(), "instanceTemplate", template.path(), "The template must be global or in the group's region.")
		if !isAmount(child(version, "targetSize")) {
			delete(version, "targetSize")
			body["instanceTemplate"] = version["instanceTemplate"]
			unsized++
		}
	}
	c.check(unsized == 1, "versions", "", "Exactly one version must leave targetSize unset.")

	policy, amount := ensure(body, "updatePolicy"), 1.0
	if level(c.target.scope) == "regions" {
		amount = float64(len(prepareDistribution(c, ensure(body, "distributionPolicy"))))
		fill(policy, doc{"instanceRedistributionType": "PROACTIVE"})
	}
	fill(policy, doc{"type": "OPPORTUNISTIC", "minimalAction": "REPLACE", "replacementMethod": "SUBSTITUTE"})
	c.oneOf(policy, "type", "OPPORTUNISTIC PROACTIVE")
	for _, name := range []string{"maxSurge", "maxUnavailable"} {
		limit := ensure(policy, name)
		c.check(limit["fixed"] == nil || limit["percent"] == nil, "updatePolicy."+name, "", "Only one of fixed and percent may be specified.")
		if delete(limit, "calculated"); !isAmount(limit) {
			limit["fixed"] = amount
		}
	}
	fill(ensure(body, "instanceLifecyclePolicy"), doc{"forceUpdateOnRepair": "NO", "defaultActionOnFailure": "REPAIR"})
	fill(ensure(body, "standbyPolicy"), doc{"mode": "MANUAL", "initialDelaySec": 0.0})
	c.check(c.object != nil || c.get(c.target.sibling("instanceGroups", c.target.name)) == nil, "name", c.target.name, "An instance group of that name already exists.")
}

func isAmount(d doc) bool { return d["fixed"] != nil || d["percent"] != nil }

func prepareDistribution(c *call, policy doc) (zones []doc) {
	fill(policy, doc{"targetShape": "EVEN"})
	if !has(policy, "zones") {
		region := strings.TrimPrefix(c.target.scope, "regions/")
		for _, letter := range zoneLetters[region][:3] {
			policy["zones"] = append(list(policy, "zones"), doc{"zone": "zones/" + region + "-" + string(letter)})
		}
	}
	zones = children(policy, "zones")
	for _, zone := range zones {
		zone["zone"] = c.zoneLink("distributionPolicy.zones", text(zone, "zone"))
	}
	c.check(c.object == nil || sameSets(policy["zones"], child(c.old(), "distributionPolicy")["zones"]), "distributionPolicy.zones", "", "The field cannot be changed.")
	return zones
}

// zoneLink respells a zone, which must be in the target's region.
func (c *call) zoneLink(field, spelling string) string {
	_, name, _ := strings.Cut(spelling, "zones/")
	zone := ref{scope: "zones/" + name}
	c.check(slices.Contains(c.scopes, zone.scope) && zone.region() == c.target.region(), field, spelling, "Must be the URL of a zone in the region.")
	return linkBase + "projects/" + c.target.project + "/" + zone.scope
}

func releaseManager(c *call) func() {
	c.refuseIfUsed()
	group := c.get(c.target.sibling("instanceGroups", c.target.name))
	if users := sortedRefs(c.users[group.ref]); len(users) > 0 {
		c.fail(inUse(c.target, users[0]))
	}
	return func() { c.disband(group) }
}

func showManager(g *cloud, o *object, reply doc) {
	group := g.get(o.sibling("instanceGroups", o.name))
	reply["instanceGroup"], reply["namedPorts"] = group.link(), cloneValue(group.body["namedPorts"])
	reply["currentActions"] = doc{"none": len(group.members), "creating": 0, "deleting": 0, "recreating": 0}
	wanted, reached := wantedTemplates(o.body), true
	for vm := range group.members {
		wanted[templateOf(g.get(vm))]--
	}
	for _, short := range wanted {
		reached = reached && short == 0
	}
	status := doc{
		"isStable": true, "versionTarget": doc{"isReached": reached}, "allInstancesConfig": doc{"effective": true},
		"stateful": doc{"hasStatefulConfig": has(o.body, "statefulPolicy"), "perInstanceConfigs": doc{"allEffective": true}},
	}
	for _, autoscaler := range g.usersIn(o.ref, "autoscalers") {
		status["autoscaler"] = autoscaler.link()
	}
	reply["status"], wanted = status, wantedTemplates(o.body)
	for _, version := range children(reply, "versions") {
		ensure(version, "targetSize")["calculated"] = wanted[text(version, "instanceTemplate")]
	}
	for _, name := range []string{"maxSurge", "maxUnavailable"} {
		limit := child(child(reply, "updatePolicy"), name)
		limit["calculated"] = amountOf(limit, int(number(reply, "targetSize")))
	}
}

func autoscalers() *kind {
	return &kind{
		levels:     "regions zones",
		output:     "status recommendedSize statusDetails scalingScheduleStatus",
		references: []reference{{path: "target", to: "instanceGroupManagers", local: true}},
		prepare:    prepareAutoscaler,
		saved: func(c *call) {
			manager := c.get(c.refAt(c.object.body, "target"))
			c.scale(c.object, int(number(manager.body, "targetSize")))
		},
		show: func(g *cloud, o *object, reply doc) {
			reply["status"], reply["recommendedSize"] = "ACTIVE", g.get(o.holds[0]).body["targetSize"]
		},
		namedInQuery: "autoscaler",
		methods:      map[string]method{"patch": patch(), "update": put()},
	}
}

func prepareAutoscaler(c *call, body doc) {
	policy := child(body, "autoscalingPolicy")
	if !c.require(body, "target") || !c.require(body, "autoscalingPolicy") || !c.require(policy, "maxNumReplicas") {
		return
	}
	target := c.refAt(body, "target")
	c.check(target.scope == c.target.scope, "target", body["target"], "The group must be in the scope of the autoscaler.")
	for _, other := range c.usersIn(target, "autoscalers") {
		c.check(other == c.target, "target", body["target"], "The group has an autoscaler already.")
	}
	fill(policy, doc{"minNumReplicas": 1.0, "coolDownPeriodSec": 60.0, "mode": "ON"})
	c.between(policy, "minNumReplicas", 0, number(policy, "maxNumReplicas"))
	if count(policy, "cpuUtilization", "customMetricUtilizations", "loadBalancingUtilization") == 0 {
		policy["cpuUtilization"] = doc{"utilizationTarget": 0.6}
	}
	if cpu := child(policy, "cpuUtilization"); cpu != nil {
		fill(cpu, doc{"predictiveMethod": "NONE"})
		c.between(cpu, "utilizationTarget", 0, 1)
	}
}

// scale brings the autoscaler's group as near to size as the policy allows.
func (c *call) scale(autoscaler *object, size int) {
	policy, manager := child(autoscaler.body, "autoscalingPolicy"), c.get(autoscaler.holds[0])
	if policy["mode"] != "OFF" {
		manager.body["targetSize"] = min(max(float64(size), number(policy, "minNumReplicas")), number(policy, "maxNumReplicas"))
		c.manage(manager)
	}
}

// SetLoad has an autoscaler, such as "zones/us-east1-b/autoscalers/web", want that many
// VMs. Its group is resized at once, within the bounds of the policy.
func (s *Server) SetLoad(autoscaler string, vms int) (err error) {
	s.change(func(g *cloud) {
		c := &call{cloud: g, admin: true, target: ref{project: g.project}}
		r, _ := c.parse(autoscaler)
		if r.collection != "autoscalers" || g.get(r) == nil {
			err = fmt.Errorf("gcetest: there is no autoscaler %q", autoscaler)
			return
		}
		c.scale(g.get(r), vms)
	})
	return err
}
