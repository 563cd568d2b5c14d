package tfstate

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// gce goes by links, such as global/healthChecks/up. The id of an object ends in one.
type gce struct {
	byKey
	kinds kinds
	// project is empty if the client does not tell its ID.
	project string
}

var (
	linkPattern    = regexp.MustCompile(`(?:^|/)projects/([^/]+)/((?:global|regions/[^/]+|zones/[^/]+)/[^/]+/[^/?]+)(?:\?.*)?$`)
	projectPattern = regexp.MustCompile(`/projects/([a-z][^/]*)$`)
)

func newGCE(target reconcile.Target, k kinds) mapper {
	g := gce{kinds: k}
	if client, ok := target.(interface{ Address() string }); ok {
		if match := projectPattern.FindStringSubmatch(client.Address()); match != nil {
			g.project = match[1]
		}
	}
	return g
}

// gcePart is a resource for a field of another.
type gcePart struct {
	// attribute names the object, which is of kind and in collection.
	attribute, kind, collection, field string
}

var gceParts = map[string]gcePart{
	"attached_disk":                          {"instance", "instance", "instances", "disks"},
	"instance_group_membership":              {"instance_group", "instanceGroup", "instanceGroups", "instances"},
	"instance_group_named_port":              {"group", "instanceGroup", "instanceGroups", "namedPorts"},
	"network_endpoint":                       {"network_endpoint_group", "networkEndpointGroup", "networkEndpointGroups", "networkEndpoints"},
	"network_endpoints":                      {"network_endpoint_group", "networkEndpointGroup", "networkEndpointGroups", "networkEndpoints"},
	"global_network_endpoint":                {"global_network_endpoint_group", "networkEndpointGroup", "networkEndpointGroups", "networkEndpoints"},
	"region_network_endpoint":                {"region_network_endpoint_group", "networkEndpointGroup", "networkEndpointGroups", "networkEndpoints"},
	"router_interface":                       {"router", "router", "routers", "interfaces"},
	"router_nat":                             {"router", "router", "routers", "nats"},
	"router_nat_address":                     {"router", "router", "routers", "nats"},
	"router_peer":                            {"router", "router", "routers", "bgpPeers"},
	"security_policy_rule":                   {"security_policy", "securityPolicy", "securityPolicies", "rules"},
	"region_security_policy_rule":            {"security_policy", "securityPolicy", "securityPolicies", "rules"},
	"disk_resource_policy_attachment":        {"disk", "disk", "disks", "resourcePolicies"},
	"region_disk_resource_policy_attachment": {"disk", "disk", "disks", "resourcePolicies"},
}

var errOtherProject = errors.New("it is in another project")

func (g gce) meaningOf(resourceType string, values attributes) (meaning, error) {
	if part, ok := gceParts[resourceType]; ok {
		if _, ok := g.kinds.field(part.kind, part.field); !ok {
			return meaning{}, errNoKind
		}
		key, err := g.keyAt(values.text(part.attribute))
		if errors.Is(err, errUnnamed) {
			key, err = g.keyAt(g.linkTo(part, values))
		}
		return partOf(part.kind, key), err
	}
	kind := g.kindOf(resourceType)
	if kind == "" {
		return meaning{}, errNoKind
	}
	key, err := g.keyAt(values.text("id"))
	if errors.Is(err, errUnnamed) { // the ids of early releases
		key, err = g.keyAt(values.text("self_link"))
	}
	return object(kind, key), err
}

// kindOf gives the same kind for the global and the regional type.
func (g gce) kindOf(resourceType string) string {
	switch resourceType {
	case "managed_ssl_certificate":
		resourceType = "ssl_certificate"
	case "instance_from_template", "instance_from_machine_image":
		resourceType = "instance"
	}
	words := strings.Split(strings.TrimPrefix(strings.TrimPrefix(resourceType, "global_"), "region_"), "_")
	for kind := range g.kinds {
		if strings.EqualFold(kind, strings.Join(words, "")) {
			return kind
		}
	}
	return ""
}

func (g gce) linkTo(part gcePart, values attributes) string {
	scope := "global"
	if zone := values.text("zone"); zone != "" {
		scope = "zones/" + path.Base(zone)
	} else if region := values.text("region"); region != "" {
		scope = "regions/" + path.Base(region)
	}
	return path.Join("projects", cmp.Or(values.text("project"), g.project, "-"), scope, part.collection, path.Base(values.text(part.attribute)))
}

func (g gce) keyAt(link string) (string, error) {
	match := linkPattern.FindStringSubmatch(link)
	if match == nil {
		return "", errUnnamed
	}
	if isNumber := strings.Trim(match[1], "0123456789") == ""; g.project != "" && !isNumber && match[1] != g.project {
		return "", errOtherProject
	}
	return match[2], nil
}
