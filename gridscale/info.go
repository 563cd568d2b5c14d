package gridscale

import (
	"cmp"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// The kinds, named as the API's envelopes name them.
const (
	kindSSHKey       = "sshkey"
	kindStorage      = "storage"
	kindSchedule     = "snapshot_schedule"
	kindNetwork      = "network"
	kindIP           = "ip"
	kindFirewall     = "firewall"
	kindServer       = "server"
	kindLoadBalancer = "loadbalancer"
	kindTemplate     = "template"
	kindISOImage     = "isoimage"
	kindLocation     = "location"

	// These are there only if they are in Config.Kinds.
	kindSnapshot    = "snapshot"
	kindCertificate = "certificate"
	kindService     = "paas_service"
)

// Info is what gridscale reports of every object.
type Info struct {
	_ [0]func()
	// Status is "active" unless work is under way. A stopped server is active.
	Status     string    `json:"status,omitempty" trueup:"readonly"`
	CreateTime time.Time `json:"create_time,omitzero" trueup:"readonly"`
	// ChangeTime does not move with every change.
	ChangeTime time.Time `json:"change_time,omitzero" trueup:"readonly"`
}

// Site says which [Location] an object is in.
type Site struct {
	_            [0]func()
	LocationUUID string `json:"location_uuid,omitempty" trueup:"readonly"`
	LocationName string `json:"location_name,omitempty" trueup:"readonly"`
}

func objectID(kind, key, name string) reconcile.ID {
	return reconcile.ID{Kind: kind, Key: cmp.Or(key, name)}
}
