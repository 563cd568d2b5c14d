package gridscaletest

import (
	"cmp"
	"net/http"
	"slices"
)

// The kinds, named as the envelope of a single object names them.
const (
	kindServer       = "server"
	kindStorage      = "storage"
	kindSnapshot     = "snapshot"
	kindSchedule     = "snapshot_schedule"
	kindNetwork      = "network"
	kindIP           = "ip"
	kindSSHKey       = "sshkey"
	kindFirewall     = "firewall"
	kindLoadBalancer = "loadbalancer"
	kindTemplate     = "template"
	kindISOImage     = "isoimage"
	kindLocation     = "location"

	kindStorageRelation  = "storage_relation"
	kindNetworkRelation  = "network_relation"
	kindIPRelation       = "ip_relation"
	kindISOImageRelation = "isoimage_relation"
)

// kind describes one collection. Each function may be nil.
type kind struct {
	name string
	// parent is the kind whose path the collection is under.
	parent string
	// path is the collection's part of a path, where its name does not give it.
	path string
	// target is set for a relation: the kind at its far end.
	target string
	fields []field
	// located and billed add the location_* and the price keys to replies.
	located, billed bool
	// sharesNames exempts the kind from [Behavior.UniqueNames].
	sharesNames bool
	// frozen objects take no PATCH.
	frozen      bool
	patchStatus int

	check       func(*call, *change) error
	checkDelete func(*call, *object) error
	removed     func(*cloud, *object)
	// derive adds to a reply what is not stored.
	derive func(*call, *object, doc)
}

// segment is the collection's part of a path.
func (k *kind) segment() string { return cmp.Or(k.path, cmp.Or(k.target, k.name)+"s") }

func (k *kind) field(name string) (field, bool) {
	if i := slices.IndexFunc(k.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return k.fields[i], true
	}
	derived := []string{"object_uuid", "status", "create_time", "change_time", "location_uuid", "relations"}
	return field{name: name, class: readOnly}, slices.Contains(derived, name)
}

// named adds the fields that all objects have, unless fields has its own.
func named(fields ...field) []field {
	for _, common := range []field{
		{name: "name", valid: objectName, required: true},
		{name: "labels", valid: listOf(someText), initial: []any{}},
	} {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.name == common.name }) {
			fields = append(fields, common)
		}
	}
	return fields
}

func constant(name string, value any) field {
	return field{name: name, class: readOnly, initial: value}
}

func allKinds(userUUID string) []*kind {
	return slices.Concat(serverKinds(), storageKinds(), networkKinds(), relationKinds(), backupKinds(), paasKinds(), []*kind{
		certificateKind(),
		{name: kindLocation, fields: named()},
		{name: kindSSHKey, sharesNames: true, fields: named(
			field{name: "sshkey", valid: publicKey, required: true},
			constant("user_uuid", userUUID),
		)},
		{name: kindISOImage, located: true, billed: true, derive: deriveISOImage, fields: named(
			field{name: "source_url", valid: someText, required: true, class: immutable},
			constant("private", true), constant("capacity", 1.0), constant("description", nil), constant("version", nil),
		)},
		{name: kindFirewall, patchStatus: http.StatusAccepted, derive: deriveFirewall, fields: named(
			field{name: "rules", valid: firewallRules(), required: true},
			constant("private", true), constant("description", nil), constant("location_name", locationName),
		)},
	})
}

func deriveISOImage(c *call, o *object, view doc) {
	view["relations"] = doc{"servers": c.serversOf(o, kindISOImageRelation, "bootdevice")}
}
