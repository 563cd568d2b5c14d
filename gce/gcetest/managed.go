package gcetest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file plays what a manager does by itself. It takes no time: a group has its
// size, and under a PROACTIVE policy its templates, as soon as a write is done.

// manage gives a manager its instance group, and that the VMs which it should have.
func (c *call) manage(manager *object) {
	group := c.get(manager.sibling("instanceGroups", manager.name))
	if group == nil {
		group = c.add(manager.sibling("instanceGroups", manager.name))
		group.builtIn = true
		c.save(group, doc{
			"name": manager.name, "namedPorts": manager.body["namedPorts"],
			"description": "This instance group is controlled by Instance Group Manager '" + manager.name + "'.",
		})
	}
	delete(manager.body, "namedPorts") // they are the group's

	room, size := wantedTemplates(manager.body), int(number(manager.body, "targetSize"))
	var current, outdated []ref
	for _, vm := range sortedRefs(group.members) {
		if template := templateOf(c.get(vm)); room[template] > 0 {
			current = append(current, vm)
			room[template]--
		} else {
			outdated = append(outdated, vm)
		}
	}
	stay := min(len(outdated), size-len(current))
	if child(manager.body, "updatePolicy")["type"] == "PROACTIVE" {
		stay = 0
	}
	for _, vm := range outdated[stay:] {
		c.dismiss(vm)
	}
	for _, template := range slices.Sorted(maps.Keys(room)) {
		for range min(room[template], size-len(group.members)) {
			c.launch(manager, group, template)
		}
	}
	for vm := range group.members {
		c.leavePools(vm)
		for _, pool := range manager.holds {
			if pool.collection == "targetPools" {
				c.join(c.get(pool), vm)
			}
		}
	}
}

// wantedTemplates says how many VMs each template's link should have.
func wantedTemplates(manager doc) map[string]int {
	size := int(number(manager, "targetSize"))
	wanted, rest := map[string]int{}, size
	for _, version := range children(manager, "versions") {
		n := min(amountOf(child(version, "targetSize"), size), rest)
		wanted[text(version, "instanceTemplate")], rest = n, rest-n
	}
	wanted[text(manager, "instanceTemplate")] = rest
	return wanted
}

func amountOf(amount doc, size int) int {
	return int(number(amount, "fixed") + math.Ceil(number(amount, "percent")*float64(size)/100))
}

func templateOf(vm *object) string {
	for _, item := range children(child(vm.body, "metadata"), "items") {
		if item["key"] == "instance-template" {
			return linkBase + strings.Replace(text(item, "value"), "projects/"+projectNumber+"/", "projects/"+vm.project+"/", 1)
		}
	}
	return ""
}

// launch makes one VM. If Google would refuse it, the group stays short.
func (c *call) launch(manager, group *object, templateLink string) {
	zone := manager.scope
	if zones := children(child(manager.body, "distributionPolicy"), "zones"); len(zones) > 0 {
		link := text(zones[len(group.members)%len(zones)], "zone")
		zone = link[strings.Index(link, "zones/"):]
	}
	c.launched++
	vm := ref{manager.project, zone, "instances", fmt.Sprintf("%s-%04s", manager.body["baseInstanceName"], strconv.FormatInt(c.launched, 36))}
	byNumber := func(r ref) string {
		return strings.Replace(r.path(), "projects/"+c.project+"/", "projects/"+projectNumber+"/", 1)
	}
	template, _ := (&call{cloud: c.cloud, target: vm}).parse(templateLink)
	body := clone(child(c.get(template).body, "properties"))
	body["name"], body["machineType"] = vm.name, vm.sibling("machineTypes", text(body, "machineType")).link()
	metadata := ensure(body, "metadata")
	metadata["items"] = append(list(metadata, "items"), doc{"key": "instance-template", "value": byNumber(template)}, doc{"key": "created-by", "value": byNumber(manager.ref)})
	for _, disk := range children(body, "disks") {
		if params := child(disk, "initializeParams"); has(params, "diskType") {
			params["diskType"] = vm.sibling("diskTypes", text(params, "diskType")).link()
		}
		if source := text(disk, "source"); source != "" && !strings.Contains(source, "/") {
			disk["source"] = vm.sibling("disks", source).link()
		}
	}
	insert := &call{cloud: c.cloud, admin: true, finishing: true, input: body, kind: c.kinds["instances"], target: vm}
	if commit := planInsert(insert); insert.refusal == nil {
		commit()
		for _, o := range append(insert.made, insert.object) {
			o.builtIn = true
		}
		c.join(group, vm)
	}
}

func (c *call) leavePools(vm ref) {
	for parent := range c.memberOf[vm] {
		if parent.collection == "targetPools" {
			c.leave(c.get(parent), vm)
		}
	}
}

func (c *call) dismiss(vm ref) {
	c.leavePools(vm)
	planDelete(&call{cloud: c.cloud, admin: true, kind: c.kinds["instances"], target: vm, object: c.get(vm)})()
}

// disband removes a managed group with its VMs.
func (c *call) disband(group *object) {
	for _, vm := range sortedRefs(group.members) {
		c.dismiss(vm)
	}
	c.remove(group)
}

func (c *call) listManagedInstances() doc {
	var all []any
	for _, vm := range sortedRefs(c.get(c.target.sibling("instanceGroups", c.target.name)).members) {
		o := c.get(vm)
		all = append(all, doc{
			"instance": vm.link(), "name": vm.name, "id": o.id, "instanceStatus": o.body["status"], "currentAction": "NONE",
			"version": doc{"instanceTemplate": templateOf(o)},
		})
	}
	return clone(doc{"managedInstances": all})
}
