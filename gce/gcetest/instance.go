package gcetest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

const (
	running = "RUNNING"
	stopped = "TERMINATED"
)

func instances() *kind {
	return &kind{
		levels:      "zones",
		output:      "status cpuPlatform startRestricted lastStartTimestamp lastStopTimestamp",
		fixed:       "hostname confidentialInstanceConfig",
		fingerprint: requiredFingerprint,
		references: []reference{
			{path: "machineType", to: "machineTypes", local: true},
			{path: "networkInterfaces.network", to: "networks"},
			{path: "networkInterfaces.subnetwork", to: "subnetworks", local: true},
			{path: "disks.source", to: "disks", local: true},
		},
		defaults: doc{"status": running, "canIpForward": false, "deletionProtection": false, "startRestricted": false, "cpuPlatform": "Intel Broadwell"},
		prepare:  prepareInstance,
		saved:    createDisks,
		release:  releaseInstance,
		show:     showInstance,
		methods:  instanceMethods(),
	}
}

func instanceMethods() map[string]method {
	setStatus := func(status string) method {
		return edit(func(c *call, next doc) {
			c.check(status == running || c.query.Has("discardLocalSsd") || !slices.ContainsFunc(children(next, "disks"), isLocalSSD),
				"discardLocalSsd", "", "It is required for an instance with a Local SSD.")
			next["status"] = status
		})
	}
	updateInterface := edit(updateNetworkInterface)
	updateInterface.viaPatch = true
	patchBlock := func(field string) method {
		m := whileStopped(func(c *call, next doc) { merge(ensure(next, field), c.input, false) })
		m.viaPatch = true
		return m
	}
	return map[string]method{
		"updateDisplayDevice": patchBlock("displayDevice"), "updateShieldedInstanceConfig": patchBlock("shieldedInstanceConfig"),
		"addResourcePolicies": edit(func(c *call, next doc) {
			next["resourcePolicies"] = append(list(next, "resourcePolicies"), list(c.input, "resourcePolicies")...)
		}),
		"removeResourcePolicies": edit(func(c *call, next doc) {
			next["resourcePolicies"] = slices.DeleteFunc(list(next, "resourcePolicies"), func(policy any) bool {
				return slices.Contains(texts(c.input, "resourcePolicies"), fmt.Sprint(policy))
			})
		}),
		"update": standard(updateInstance),
		"start":  setStatus(running), "stop": setStatus(stopped),
		"resume": setStatus(running), "suspend": setStatus("SUSPENDED"),
		"setLabels": setLabels(), "setTags": setItems("tags"), "setMetadata": setItems("metadata"),
		"setMachineType":    whileStopped(func(c *call, next doc) { next["machineType"] = c.input["machineType"] }),
		"setMinCpuPlatform": whileStopped(func(c *call, next doc) { next["minCpuPlatform"] = c.input["minCpuPlatform"] }),
		"setScheduling":     whileStopped(func(c *call, next doc) { next["scheduling"] = clone(c.input) }),
		"setServiceAccount": whileStopped(func(c *call, next doc) {
			if delete(next, "serviceAccounts"); has(c.input, "email") {
				next["serviceAccounts"] = []any{clone(c.input)}
			}
		}),
		"setDeletionProtection":  edit(func(c *call, next doc) { next["deletionProtection"] = c.query.Get("deletionProtection") != "false" }),
		"updateNetworkInterface": updateInterface,
		"addAccessConfig": edit(func(c *call, next doc) {
			nic := c.pick(next, "networkInterfaces", "name", "networkInterface")
			nic["accessConfigs"] = append(list(nic, "accessConfigs"), clone(c.input))
		}),
		"deleteAccessConfig": edit(func(c *call, next doc) {
			nic := c.pick(next, "networkInterfaces", "name", "networkInterface")
			c.pick(nic, "accessConfigs", "name", "accessConfig")
			delete(nic, "accessConfigs")
		}),
		"setDiskAutoDelete": edit(func(c *call, next doc) {
			c.pick(next, "disks", "deviceName", "deviceName")["autoDelete"] = c.query.Get("autoDelete") == "true"
		}),
		"attachDisk": edit(func(c *call, next doc) {
			c.require(c.input, "source") // a disk cannot be created and attached at once
			next["disks"] = append(list(next, "disks"), clone(c.input))
		}),
		"detachDisk": edit(func(c *call, next doc) {
			disk := c.pick(next, "disks", "deviceName", "deviceName")
			if isSet(disk, "boot") {
				c.needStopped()
			}
			next["disks"] = toList(slices.DeleteFunc(children(next, "disks"), func(d doc) bool { return d["deviceName"] == disk["deviceName"] }))
		}),
	}
}

// pick returns the element of a list that a query parameter names.
func (c *call) pick(d doc, field, key, parameter string) doc {
	for _, element := range children(d, field) {
		if element[key] == c.query.Get(parameter) {
			return element
		}
	}
	c.fail(badRequest("invalid", "Invalid value for field '%s': '%s'. The instance has none of that name.", parameter, c.query.Get(parameter)))
	return doc{}
}

func (c *call) needStopped() {
	if c.old()["status"] != stopped {
		c.fail(notReady(c.target).inOperation())
	}
}

func whileStopped(change func(c *call, next doc)) method {
	return edit(func(c *call, next doc) {
		c.needStopped()
		change(c, next)
	})
}

func setItems(field string) method {
	return edit(func(c *call, next doc) {
		c.matchFingerprint(c.input, "fingerprint", fingerprint(child(next, field)["items"]))
		next[field] = clone(c.input)
	})
}

func updateNetworkInterface(c *call, next doc) {
	nic := c.pick(next, "networkInterfaces", "name", "networkInterface")
	c.matchFingerprint(c.input, "fingerprint", fingerprint(nic))
	moved := slices.ContainsFunc([]string{"network", "subnetwork"}, func(key string) bool {
		return has(c.input, key) && c.refAt(c.input, key) != c.refAt(nic, key)
	})
	if moved || has(c.input, "networkIP") && text(c.input, "networkIP") != text(nic, "networkIP") {
		c.needStopped()
	}
	if moved {
		drop(nic, "network", "subnetwork", "networkIP")
	}
	merge(nic, c.input, false)
}

func updateInstance(c *call, next doc) {
	replace(c, next)
	prepareScheduling(c, ensure(next, "scheduling"))
	old := c.old()
	if old["status"] == running && c.query.Get("mostDisruptiveAllowedAction") != "RESTART" {
		c.check(c.refAt(next, "machineType") == c.refAt(old, "machineType"), "machineType", next["machineType"], "The change needs a RESTART, which is not allowed.")
		for _, field := range []string{"scheduling", "serviceAccounts", "minCpuPlatform", "advancedMachineFeatures"} {
			c.check(sameSets(next[field], old[field]), field, "", "The change needs a RESTART, which is not allowed.")
		}
	}
}

var (
	machineTypePattern = regexp.MustCompile(`^([a-z][0-9][a-z]?-[a-z]+|custom)(-[a-z0-9]+)*$`)
	metadataKeyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`) })
)

func prepareInstance(c *call, body doc) {
	if !c.require(body, "machineType") || !c.require(body, "networkInterfaces") || c.object == nil && !c.require(body, "disks") {
		return
	}
	machine := c.refAt(body, "machineType")
	c.check(machine.scope == c.target.scope && machineTypePattern.MatchString(machine.name), "machineType", body["machineType"],
		"Machine type with name '"+machine.name+"' does not exist in the zone.")
	prepareScheduling(c, ensure(body, "scheduling"))
	for _, account := range children(body, "serviceAccounts") {
		if account["email"] == "default" {
			account["email"] = projectNumber + "-compute@developer.gserviceaccount.com"
		}
	}
	drop(ensure(body, "tags"), "fingerprint")
	for _, tag := range texts(child(body, "tags"), "items") {
		c.checkName("tags.items", tag)
	}
	prepareMetadata(c, ensure(body, "metadata"))
	for i, nic := range children(body, "networkInterfaces") {
		prepareInterface(c, nic, i, body["status"] == running)
	}
	prepareAttachments(c, body)
}

func prepareScheduling(c *call, scheduling doc) {
	if isSet(scheduling, "preemptible") || scheduling["provisioningModel"] == "SPOT" {
		fill(scheduling, doc{"automaticRestart": false, "onHostMaintenance": "TERMINATE", "preemptible": true})
		c.check(!isSet(scheduling, "automaticRestart"), "scheduling.automaticRestart", true, "A preemptible instance cannot restart automatically.")
	}
	fill(scheduling, doc{"automaticRestart": true, "onHostMaintenance": "MIGRATE", "preemptible": false, "provisioningModel": "STANDARD"})
	c.oneOf(scheduling, "onHostMaintenance", "MIGRATE TERMINATE")
}

func prepareMetadata(c *call, metadata doc) {
	drop(metadata, "fingerprint", "kind")
	c.unique(children(metadata, "items"), "key")
	total := 0
	for _, item := range children(metadata, "items") {
		key, size := text(item, "key"), len(text(item, "value"))
		c.check(metadataKeyPattern().MatchString(key), "metadata.items.key", key, "Must be a match of regex '[a-zA-Z0-9-_]{1,128}'")
		total += len(key) + size
		c.check(size <= 256<<10 && total < 512<<10, "metadata.items", key, "The metadata is too large.")
	}
}

func prepareInterface(c *call, nic doc, i int, isRunning bool) {
	drop(nic, "fingerprint")
	nic["name"] = "nic" + strconv.Itoa(i)
	fill(nic, doc{"kind": "compute#networkInterface", "stackType": "IPV4_ONLY"})
	c.defaultSubnetwork(nic)
	c.claim(nic, "networkIP")
	c.check(len(list(nic, "accessConfigs")) <= 1, "networkInterfaces.accessConfigs", "", "At most one access config is supported.")
	for _, access := range children(nic, "accessConfigs") {
		fill(access, doc{"kind": "compute#accessConfig", "type": "ONE_TO_ONE_NAT", "name": "external-nat", "networkTier": "PREMIUM"})
		l := lease{ip: text(access, "natIP")}
		if isRunning || l.ip != "" {
			l = c.claim(access, "natIP")
		}
		if !isRunning && c.reservation(l) == nil {
			delete(access, "natIP") // a stopped VM gives up an ephemeral IP
		}
	}
}

// claim gives a VM an IP that nothing else uses.
func (c *call) claim(holder doc, key string) lease {
	l := c.placeIP(holder, key)
	if slices.ContainsFunc(c.tenants(l), func(r ref) bool { return r != c.target }) {
		c.fail(ipInUse(l, key))
	}
	return l
}

func isLocalSSD(disk doc) bool { return disk["type"] == "SCRATCH" }

func prepareAttachments(c *call, body doc) {
	attached := children(body, "disks")
	for i, disk := range attached {
		if isLocalSSD(disk) {
			delete(disk, "initializeParams")
			fill(disk, doc{"kind": "compute#attachedDisk", "mode": "READ_WRITE", "deviceName": "local-ssd-" + strconv.Itoa(i-1), "index": float64(i)})
			continue
		}
		params := child(disk, "initializeParams")
		if !has(disk, "source") && c.check(params != nil, "disks", "", "A disk needs a source or initializeParams.") {
			name := cmp.Or(text(params, "diskName"), c.target.name+when(i > 0, "-"+strconv.Itoa(i)))
			disk["source"] = c.target.sibling("disks", name).link()
		}
		source, stored := c.refAt(disk, "source"), c.follow(disk, "source")
		c.check(source.scope == c.target.scope || source.scope == c.target.region(), "disks.source", disk["source"], "The disk must be in the zone of the instance.")
		if stored != nil {
			delete(disk, "initializeParams")
		} else if params != nil {
			stored = clone(doc{"name": source.name, "sourceImage": params["sourceImage"], "sizeGb": params["diskSizeGb"], "type": params["diskType"]})
			c.checkName("disks.initializeParams.diskName", source.name)
			c.check(!isSet(disk, "boot") || has(stored, "sourceImage"), "disks.initializeParams.sourceImage", "", "A boot disk needs a source image.")
			prepareDisk(c, stored)
			disk["initializeParams"] = stored // createDisks takes it from here
		}
		for user := range c.users[source] {
			if user != c.target && disk["mode"] != "READ_ONLY" {
				c.fail(inUse(source, user))
			}
		}
		disk["index"], disk["diskSizeGb"] = float64(i), stored["sizeGb"]
		fill(disk, doc{
			"kind": "compute#attachedDisk", "type": "PERSISTENT", "mode": "READ_WRITE", "interface": "SCSI",
			"deviceName": "persistent-disk-" + strconv.Itoa(i), "boot": false, "autoDelete": false,
		})
	}
	c.unique(attached, "deviceName")
	c.unique(slices.DeleteFunc(slices.Clone(attached), isLocalSSD), "source")
	c.check(body["status"] != running || slices.ContainsFunc(attached, func(d doc) bool { return isSet(d, "boot") }), "disks", "", "A boot disk must be specified.")
}

func createDisks(c *call) {
	for _, disk := range children(c.object.body, "disks") {
		if body := child(disk, "initializeParams"); body != nil {
			o := c.add(c.refAt(disk, "source"))
			c.save(o, body)
			c.made = append(c.made, o)
			delete(disk, "initializeParams")
		}
	}
}

func releaseInstance(c *call) func() {
	if isSet(c.old(), "deletionProtection") {
		c.fail(badRequest("invalidResourceUsage", "Invalid resource usage: 'Resource cannot be deleted if it's protected against deletion.'."))
	}
	return func() {
		for _, disk := range children(c.old(), "disks") {
			if o := c.get(c.refAt(disk, "source")); o != nil && isSet(disk, "autoDelete") && len(c.users[o.ref]) == 0 {
				c.remove(o)
			}
		}
		c.dropEndpointsOf(c.target)
		for parent := range c.memberOf[c.target] {
			if parent.collection == "instanceGroups" || c.behavior.PoolDropsDeleted {
				c.leave(c.get(parent), c.target)
			}
		}
	}
}

func showInstance(_ *cloud, _ *object, reply doc) {
	for _, part := range []doc{child(reply, "tags"), child(reply, "metadata")} {
		part["fingerprint"] = fingerprint(part["items"])
	}
	child(reply, "metadata")["kind"] = "compute#metadata"
	for _, nic := range children(reply, "networkInterfaces") {
		nic["fingerprint"] = fingerprint(nic)
	}
}
