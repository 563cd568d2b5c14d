package gridscale

import (
	"fmt"
	"regexp"

	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// IP is a public address, which gridscale chooses. Deleting or replacing it gives
// the address up, and needs [reconcile.DataLoss].
type IP struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// Family is 4 or 6.
	Family int `json:"family,omitempty" trueup:"immutable,required"`
	// Failover addresses cannot be attached to a server.
	Failover *bool `json:"failover,omitempty" default:"false"`
	// ReverseDNS is a domain name; "" stands for the one that gridscale makes up.
	ReverseDNS *string `json:"reverse_dns,omitempty" default:""`

	// IP is the address.
	IP string `json:"ip,omitempty" trueup:"readonly,assigned"`
	// Prefix is the address with /32 or /128.
	Prefix      string `json:"prefix,omitempty" trueup:"readonly"`
	DeleteBlock bool   `json:"delete_block,omitempty" trueup:"readonly"`
	Info
	Site
}

// ObjectID gives the kind "ip" and the key.
func (i IP) ObjectID() reconcile.ID { return objectID(kindIP, i.Key, i.Name) }

var defaultReverseDNS = regexp.MustCompile(`^static-[0-9a-f-]+\.ipv[46]\.gridserver\.io$`)

func (c *cloud) ipKind() reconcile.Kind {
	spec := resource.Resource[IP]{Client: c.Client, Check: func(i IP, found *vendorkit.Faults) {
		found.When(i.Family != 0 && i.Family != 4 && i.Family != 6, "family", "must be 4 or 6")
	}}.Spec()
	spec.DeleteRisk = vendorkit.LosesData
	spec.Canonical = func(i IP) IP {
		if defaultReverseDNS.MatchString(codec.ValueOf(i.ReverseDNS)) {
			i.ReverseDNS = new("")
		}
		return i
	}
	spec.UniqueKeys = func(i IP) []string {
		if codec.ValueOf(i.Failover) {
			return []string{attachmentOfIP(i.ObjectID().Key)}
		}
		return nil
	}
	return reconcile.NewKind(spec)
}

// useOfIP is held by the one server or load balancer that has the address.
func useOfIP(key string) string { return fmt.Sprintf("ip %q", key) }

// attachmentOfIP is held by a server, or else by a failover address itself.
func attachmentOfIP(key string) string {
	return fmt.Sprintf("ip %q, which is either failover or on one server,", key)
}
