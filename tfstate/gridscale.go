package tfstate

import (
	"reflect"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// gridscale goes by UUIDs, since names are not unique there. A resource's id is its
// object's UUID, and links between objects are blocks within a resource.
type gridscale struct{ kinds kinds }

func newGridscale(_ reconcile.Target, k kinds) mapper { return gridscale{k} }

func (gridscale) meaningOf(resourceType string, values attributes) (meaning, error) {
	var kind string
	switch resourceType {
	case "server", "storage", "network", "sshkey", "loadbalancer", "snapshot", "template", "isoimage", "firewall":
		kind = resourceType
	case "storage_clone", "storage_import":
		kind = "storage"
	case "ipv4", "ipv6":
		kind = "ip"
	case "snapshotschedule":
		kind = "snapshot_schedule"
	case "ssl_certificate":
		kind = "certificate"
	case "paas", "k8s", "postgresql", "mysql", "mysql8_0", "mariadb", "sqlserver", "redis_store", "redis_cache", "memcached", "filesystem":
		kind = "paas_service"
	default:
		return meaning{}, errNoKind
	}
	return object(kind, strings.ToLower(values.text("id"))), nil
}

func (g gridscale) identify(id reconcile.ID, object reconcile.Object) reconcile.ID {
	if uuid, ok := g.kinds.field(id.Kind, "object_uuid"); ok {
		id.Key = strings.ToLower(reflect.ValueOf(object).FieldByIndex(uuid.Index).String())
	}
	return id
}
