// Code generated from bigip/internal/gen/tables/network.txt; DO NOT EDIT.

package network

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// VLAN is a broadcast domain on some of the device's interfaces.
type VLAN struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Tag is picked by the device if it is left out.
	Tag               *int           `json:"tag,omitempty" trueup:"conditional" f5:"lax,range=1-4094"`
	MTU               *int           `json:"mtu,omitempty" trueup:"conditional" f5:"lax" default:"1500"`
	Interfaces        []Interface    `json:"interfaces,omitzero" trueup:"optional,conditional" f5:"sub" default:""`
	DagRoundRobin     *bool          `json:"dagRoundRobin,omitempty" f5:"lax" default:"false"`
	Failsafe          *bool          `json:"failsafe,omitempty" f5:"lax" default:"false"`
	HardwareSyncookie *bool          `json:"hardwareSyncookie,omitempty" f5:"lax" default:"false"`
	SourceChecking    *bool          `json:"sourceChecking,omitempty" f5:"lax" default:"false"`
	FailsafeTimeout   *time.Duration `json:"failsafeTimeout,omitempty" f5:"lax" default:"90s"`
	SynFloodRateLimit *int           `json:"synFloodRateLimit,omitempty" f5:"lax" default:"1000"`
	SyncacheThreshold *int           `json:"syncacheThreshold,omitempty" f5:"lax" default:"6000"`
	AutoLasthop       *string        `json:"autoLasthop,omitempty" default:"default"`
	CmpHash           *string        `json:"cmpHash,omitempty" default:"default"`
	DagTunnel         *string        `json:"dagTunnel,omitempty" default:"outer"`
	FailsafeAction    *string        `json:"failsafeAction,omitempty" default:"failover-restart-tm"`
	FwdMode           *string        `json:"fwdMode,omitempty" default:"l3"`
	Learning          *string        `json:"learning,omitempty" default:"enable-forward"`
	SFlow             SFlow          `json:"sflow,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o VLAN) ObjectID() reconcile.ID {
	return bigip.ObjectID("vlan", o.Partition, o.SubPath, o.Name)
}

// Interface is an interface or a trunk in a VLAN.
type Interface struct {
	_ [0]func()

	// Name is an interface such as 1.1, or a trunk.
	Name    string  `json:"name,omitempty" trueup:"key,required"`
	Tagged  *bool   `json:"tagged,omitempty" f5:"pair=untagged,default=false" default:"false"`
	TagMode *string `json:"tagMode,omitempty" default:""`
}

// SFlow says how a VLAN is sampled.
type SFlow struct {
	_ [0]func()

	PollInterval       *time.Duration `json:"pollInterval,omitempty" f5:"lax" default:"0s"`
	SamplingRate       *int           `json:"samplingRate,omitempty" f5:"lax" default:"0"`
	PollIntervalGlobal *bool          `json:"pollIntervalGlobal,omitempty" f5:"yes,lax" default:"true"`
	SamplingRateGlobal *bool          `json:"samplingRateGlobal,omitempty" f5:"yes,lax" default:"true"`
}

// RouteDomain is an address space of its own. An address names it by its ID, as in
// 192.0.2.1%2.
type RouteDomain struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// ID defaults to the name, if that is a number.
	ID     int     `json:"id,omitempty" trueup:"immutable" f5:"range=1-65534"`
	Parent *string `json:"parent,omitempty" trueup:"optional,ref=route-domain" f5:"to=route-domain" default:""`
	// Strict keeps traffic from crossing into other route domains.
	Strict             *bool    `json:"strict,omitempty" f5:"lax" default:"true"`
	VLANs              []string `json:"vlans,omitzero" trueup:"optional,conditional" f5:"to=vlan" default:""`
	RoutingProtocol    []string `json:"routingProtocol,omitzero" trueup:"optional" default:""`
	ConnectionLimit    *int     `json:"connectionLimit,omitempty" f5:"lax" default:"0"`
	BwcPolicy          *string  `json:"bwcPolicy,omitempty" default:""`
	FlowEvictionPolicy *string  `json:"flowEvictionPolicy,omitempty" default:""`
	FwEnforcedPolicy   *string  `json:"fwEnforcedPolicy,omitempty" default:""`
	FwStagedPolicy     *string  `json:"fwStagedPolicy,omitempty" default:""`
	ServicePolicy      *string  `json:"servicePolicy,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o RouteDomain) ObjectID() reconcile.ID {
	return bigip.ObjectID("route-domain", o.Partition, o.SubPath, o.Name)
}

// SelfIP is an address of the device on a VLAN.
type SelfIP struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Address has the length of its network, as in 192.0.2.1/24.
	Address string `json:"address,omitempty" trueup:"immutable,required" f5:"address,gateway"`
	VLAN    string `json:"vlan,omitempty" trueup:"conditional,required" f5:"to=vlan"`
	// TrafficGroup makes the address float, unless it is traffic-group-local-only.
	TrafficGroup *string `json:"trafficGroup,omitempty" trueup:"conditional" f5:"to=traffic-group" default:"/Common/traffic-group-local-only"`
	// AllowService holds "all", or "default" and entries such as "tcp:443".
	AllowService     []string `json:"allowService,omitzero" trueup:"optional,conditional" f5:"word=all" default:""`
	FwEnforcedPolicy *string  `json:"fwEnforcedPolicy,omitempty" default:""`
	FwStagedPolicy   *string  `json:"fwStagedPolicy,omitempty" default:""`
	ServicePolicy    *string  `json:"servicePolicy,omitempty" default:""`
	Floating         bool     `json:"floating,omitempty" trueup:"readonly"`
}

// ObjectID gives the kind and the full path.
func (o SelfIP) ObjectID() reconcile.ID {
	return bigip.ObjectID("self", o.Partition, o.SubPath, o.Name)
}

// Route is a static route. It needs one of Gateway, Pool, Interface and Blackhole.
type Route struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Network is a network such as 10.0.0.0/8, or "default".
	Network   string `json:"network,omitempty" trueup:"immutable,required" f5:"address"`
	Gateway   string `json:"gw,omitempty" trueup:"conditional" f5:"address,gateway" default:""`
	Pool      string `json:"pool,omitempty" trueup:"optional,ref=pool,conditional" f5:"to=pool" default:""`
	Interface string `json:"interface,omitempty" trueup:"conditional" f5:"to=vlan,name=tmInterface" default:""`
	Blackhole *bool  `json:"blackhole,omitempty" trueup:"conditional" f5:"lax,flag" default:"false"`
	MTU       *int   `json:"mtu,omitempty" f5:"lax" default:"0"`
}

// ObjectID gives the kind and the full path.
func (o Route) ObjectID() reconcile.ID {
	return bigip.ObjectID("route", o.Partition, o.SubPath, o.Name)
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		vlanRules(bigip.Kind{
			Object: VLAN{}, Collection: "net/vlan",
			DeleteRisk: reconcile.Downtime, ExportOnRequest: true,
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		routeDomainRules(bigip.Kind{
			Object: RouteDomain{}, Collection: "net/route-domain",
			BuiltIn:    []string{"0"},
			DeleteRisk: reconcile.Downtime, ExportOnRequest: true,
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		selfIPRules(bigip.Kind{
			Object: SelfIP{}, Collection: "net/self",
			DeleteRisk: reconcile.Downtime, ExportOnRequest: true,
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		routeRules(bigip.Kind{
			Object: Route{}, Collection: "net/route",
			DeleteRisk: reconcile.Downtime, ExportOnRequest: true,
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
	}
}
