package gridscaletest

import (
	"fmt"
	"maps"
	"slices"
)

const privateNetworkLimit = 7

func relationKinds() []*kind {
	relation := func(k kind) *kind {
		k.name, k.parent = k.target+"_relation", kindServer
		k.fields = append(k.fields, field{name: "object_uuid", valid: someText, required: true, class: immutable, refersTo: k.target})
		k.checkDelete = func(c *call, o *object) error { return c.checkHotplug(o, o.flag("bootdevice"), true) }
		return &k
	}
	boot := field{name: "bootdevice", valid: boolean, initial: false}
	return []*kind{
		relation(kind{target: kindStorage, check: checkStorageRelation, derive: deriveStorageRelation, fields: []field{
			boot, constant("controller", 0.0), constant("bus", 0.0), constant("target", 0.0), constant("lun", 0.0),
		}}),
		relation(kind{target: kindNetwork, check: checkInterface, derive: deriveInterface, removed: unpin, fields: []field{
			boot,
			{name: "ordering", valid: atLeast(0), initial: 0.0},
			{name: "firewall", valid: firewallRules(), clearable: true},
			{name: "firewall_template_uuid", valid: someText, clearable: true, refersTo: kindFirewall},
			{name: "l3security", valid: listOf(network), nullable: true},
			constant("mac", nil), constant("vlan", nil), constant("vxlan", nil), constant("mcast", nil), constant("partner_uuid", DefaultUserUUID),
		}}),
		relation(kind{target: kindIP, check: checkIPRelation, derive: copyFromTarget("ip", "prefix", "family")}),
		relation(kind{target: kindISOImage, check: checkISORelation, derive: copyFromTarget("private"), fields: []field{
			{name: "bootdevice", valid: boolean, initial: true, class: patchOnly},
			{name: "name", valid: objectName, class: discarded},
		}}),
	}
}

func relationID(server, target string) string { return server + "/" + target }

// checkRelation holds what is true of all four relations.
func (c *call) checkRelation(ch *change) error {
	if ch.creating {
		ch.id = relationID(ch.parent.id, ch.text("object_uuid"))
		if c.objects[ch.id] != nil {
			return ruledOut("%s %s is already attached to server %s", ch.kind.target, ch.text("object_uuid"), ch.parent.id)
		}
		if err := c.checkHotplug(ch.object, false, false); err != nil {
			return err
		}
	}
	for _, other := range ch.parent.users(ch.kind.name) {
		if other == ch.object || !other.flag("bootdevice") || ch.next["bootdevice"] != true {
			continue
		}
		if c.behavior.RefuseSecondBootDevice {
			return ruledOut("server %s already boots from %s %s", ch.parent.id, ch.kind.target, other.target().id)
		}
		ch.effects = append(ch.effects, func() { other.fields["bootdevice"] = false })
	}
	return nil
}

// checkHotplug refuses to attach or detach what a running server cannot gain or lose.
func (c *call) checkHotplug(relation *object, boots, detaching bool) error {
	cold := false
	switch relation.kind.target {
	case kindNetwork:
		cold = true
	case kindIP:
		cold = !c.behavior.LiveChanges
	case kindStorage:
		cold = isLegacy(relation.parent) || (detaching && c.behavior.ColdDetach) || (boots && !c.behavior.LiveChanges)
	}
	if !cold {
		return nil
	}
	return requireOff(relation.parent, "attach or detach this "+relation.kind.target)
}

// attaching gives the target of a new relation and the server's other targets of that kind.
func (c *call) attaching(ch *change) (target *object, others []*object) {
	for _, relation := range ch.parent.users(ch.kind.name) {
		others = append(others, relation.target())
	}
	return c.objects[ch.text("object_uuid")], others
}

func checkStorageRelation(c *call, ch *change) error {
	if !ch.creating {
		return nil
	}
	storage, others := c.attaching(ch)
	switch limit := storageLimit(ch.parent.fields); {
	case len(others) >= limit:
		return ruledOut("server %s can have %d storages", ch.parent.id, limit)
	case isLocal(storage) && slices.ContainsFunc(others, isLocal):
		return ruledOut("server %s can have one local storage", ch.parent.id)
	case (isLocal(storage) || c.behavior.ExclusiveStorages) && len(storage.users(kindStorageRelation)) > 0:
		return ruledOut("storage %s is attached to another server", storage.id)
	}
	if len(others) == 0 && c.body["bootdevice"] == nil {
		ch.next["bootdevice"] = true
	}
	slot, siblings := 0.0, ch.parent.users(kindStorageRelation)
	for slices.ContainsFunc(siblings, func(o *object) bool { return o.number("target") == slot }) {
		slot++
	}
	ch.next["target"] = slot
	return nil
}

func checkInterface(c *call, ch *change) error {
	if ch.changes("ordering") {
		return requireOff(ch.parent, "reorder its networks")
	}
	if !ch.creating {
		return nil
	}
	target, others := c.attaching(ch)
	if !isPublic(target) && len(slices.DeleteFunc(others, isPublic)) >= privateNetworkLimit {
		return ruledOut("server %s can have %d private networks", ch.parent.id, privateNetworkLimit)
	}
	n := ch.serial
	ch.next["mac"] = fmt.Sprintf("16:00:00:%02x:%02x:%02x", n>>16&0xff, n>>8&0xff, n&0xff)
	return nil
}

func checkIPRelation(c *call, ch *change) error {
	ip, others := c.attaching(ch)
	if ip.flag("failover") {
		return ruledOut("ip %s is a failover address and cannot be attached to a server", ip.id)
	}
	if slices.ContainsFunc(others, func(o *object) bool { return o.number("family") == ip.number("family") }) {
		return ruledOut("server %s already has an IPv%v address", ch.parent.id, ip.number("family"))
	}
	return requireUnused(ip, nil)
}

func checkISORelation(c *call, ch *change) error {
	if _, others := c.attaching(ch); ch.creating && len(others) > 0 {
		return ruledOut("server %s already has an ISO image", ch.parent.id)
	}
	return nil
}

// relationView is a relation as its server embeds it.
func (c *call) relationView(o *object) doc {
	view := maps.Clone(o.fields)
	if o.kind.target != kindIP {
		view["object_name"] = o.target().name()
	}
	o.kind.derive(c, o, view)
	return view
}

func copyFromTarget(keys ...string) func(*call, *object, doc) {
	return func(_ *call, o *object, view doc) { maps.Copy(view, pick(o.target().fields, keys...)) }
}

func deriveStorageRelation(c *call, o *object, view doc) {
	maps.Copy(view, pick(o.target().fields, "capacity", "storage_type", "license_product_no"))
	view["last_used_template"] = c.lastUsedTemplate(o.target())
}

func deriveInterface(c *call, o *object, view doc) {
	maps.Copy(view, pick(o.target().fields, "public_net", "l2security", "network_type"))
	view["network_uuid"], view["firewall"] = o.target().id, c.rulesView(view["firewall"])
	if !isPublic(o.target()) {
		return
	}
	// On the public network the backend keeps the filter itself.
	view["l3security"] = nil
	for _, relation := range o.parent.users(kindIPRelation) {
		if ip := relation.target(); ip.number("family") == 4 {
			view["l3security"] = []any{ip.fields["prefix"]}
		}
	}
}

// serversOf lists the servers that o is attached to, with keys of each relation.
func (c *call) serversOf(o *object, relationKind string, keys ...string) []any {
	return c.embed(o.users(relationKind), func(relation *object) doc {
		item := pick(c.relationView(relation), keys...)
		item["object_uuid"], item["object_name"] = relation.parent.id, relation.parent.name()
		return item
	})
}
