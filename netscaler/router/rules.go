// Package router has the NetScaler kinds of the routing daemons: BGP, OSPF, BFD, static
// routes, route maps and their access lists. Give [Kinds] to netscaler.Config.
package router

import (
	"strconv"
	"time"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		if _, isRoute := kind.Object.(IPRoute); isRoute {
			kinds[i].Validate = resource.Checking(func(r IPRoute, f *resource.Faults) {
				f.When((r.NextHop == "") == (r.Interface == ""), "nexthop", "exactly one of this and interface is required")
			})
		}
	}
	for _, kind := range []netscaler.Kind{
		{Object: AccessList{}, Routing: "accessList"},
		{Object: RouteMap{}, Routing: "routeMap"},
		{Object: BGP{}, Routing: "bgpRouter", Features: []string{"BGP"}},
		{Object: OSPF{}, Routing: "ospfRouter", Features: []string{"OSPF"}},
		{Object: OSPF6{}, Routing: "ospf6Router", Features: []string{"OSPF", "IPV6PT"}},
	} {
		kind.Checked, kind.DeleteRisk, kind.ExportOnRequest = resource.Catalogued, reconcile.Downtime, true
		kinds = append(kinds, kind)
	}
	return kinds
}

// Action says whether a rule lets a route through.
type Action string

// Values lists the known values.
func (Action) Values() []string { return []string{"permit", "deny"} }

// Protocol is where a route comes from.
type Protocol string

// Values lists the known values.
func (Protocol) Values() []string {
	return []string{"static", "kernel", "connected", "intranet", "bgp", "isis", "ospf", "rip"}
}

// Direction says whether routes are received or advertised.
type Direction string

// Values lists the known values.
func (Direction) Values() []string { return []string{"in", "out"} }

// ExternalType is the type of an OSPF external route.
type ExternalType string

// Values lists the known values.
func (ExternalType) Values() []string { return []string{"type-1", "type-2"} }

// AccessList picks routes for a [RouteMap].
type AccessList struct {
	_ [0]func()

	Name   string  `json:"name,omitempty" trueup:"key" nitro:"name=id" alias:"id"`
	Remark *string `json:"remark,omitempty" default:""`
	// Rules are tried in order. One that moves is out of the list for one request.
	Rules []AccessRule `json:"rules,omitempty" trueup:"optional,ordered" default:""`
}

// ObjectID implements [reconcile.Object].
func (l AccessList) ObjectID() reconcile.ID { return reconcile.ID{Kind: "accesslist", Key: l.Name} }

// AccessRule is one line of an [AccessList].
type AccessRule struct {
	_ [0]func()

	Action  Action `json:"action,omitempty" trueup:"key,required"`
	Address string `json:"address,omitempty" trueup:"key,required"`
	// Wildcard has a bit set for each that is not compared, as in 0.0.0.255.
	Wildcard string `json:"wildcard,omitempty" trueup:"key"`
}

// RouteMap filters and changes routes.
type RouteMap struct {
	_ [0]func()

	Name  string         `json:"name,omitempty" trueup:"key"`
	Rules []RouteMapRule `json:"rules,omitempty" trueup:"optional" default:""`
}

// ObjectID implements [reconcile.Object].
func (m RouteMap) ObjectID() reconcile.ID { return reconcile.ID{Kind: "routemap", Key: m.Name} }

// RouteMapRule is one entry of a [RouteMap]. The lowest Sequence is tried first.
type RouteMapRule struct {
	_ [0]func()

	Sequence        int          `json:"sequence,omitempty" trueup:"key,required" nitro:"range=1-65535"`
	Action          Action       `json:"action,omitempty" trueup:"required" nitro:"repeated"`
	MatchASPath     *string      `json:"matchaspath,omitempty" nitro:"name=matchAsPath" default:""`
	MatchCommunity  *string      `json:"matchcommunity,omitempty" nitro:"name=matchCommunity" default:""`
	MatchIPAddress  *string      `json:"matchipaddress,omitempty" nitro:"name=matchIpAddress,uses=accesslist" default:""`
	MatchIPNextHop  *string      `json:"matchipnexthop,omitempty" nitro:"name=matchIpNextHop,uses=accesslist" default:""`
	MatchMetric     *int         `json:"matchmetric,omitempty" nitro:"name=matchMetric" default:""`
	MatchRouteType  ExternalType `json:"matchroutetype,omitempty" nitro:"name=matchRouteType" default:""`
	LocalPreference *int         `json:"localpreference,omitempty" nitro:"name=localPreference" default:""`
	SetASPath       *string      `json:"setaspath,omitempty" nitro:"name=setAsPath" default:""`
	SetCommunity    string       `json:"setcommunity,omitempty" nitro:"name=setCommunity,nounset"`
	SetIPNextHop    *string      `json:"setipnexthop,omitempty" nitro:"name=setIpNextHop,address" default:""`
	SetMetric       *int         `json:"setmetric,omitempty" nitro:"name=setMetric" default:""`
	SetMetricType   ExternalType `json:"setmetrictype,omitempty" nitro:"name=setMetricType" default:""`
	Weight          *int         `json:"weight,omitempty" default:""`
}

// BGP is the BGP process.
type BGP struct {
	_ [0]func()

	LocalAS   int           `json:"name,omitempty" trueup:"key" nitro:"name=localAS,range=1-4294967295" alias:"localas"`
	RouterID  *string       `json:"routerid,omitempty" nitro:"name=routerId,address"`
	Families  []BGPFamily   `json:"afparams,omitempty" trueup:"optional" nitro:"name=afParams" default:""`
	Neighbors []BGPNeighbor `json:"neighbor,omitempty" trueup:"optional" default:""`
}

// ObjectID implements [reconcile.Object].
func (b BGP) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "bgprouter", Key: strconv.Itoa(b.LocalAS)}
}

// BGPFamily is what BGP advertises of one address family.
type BGPFamily struct {
	_ [0]func()

	AddressFamily AddressFamily `json:"addressfamily,omitempty" trueup:"key,required" nitro:"name=addressFamily"`
	Redistribute  []BGPSource   `json:"redistribute,omitempty" trueup:"optional" default:""`
}

// BGPSource is a protocol whose routes BGP advertises.
type BGPSource struct {
	_ [0]func()

	Protocol Protocol `json:"protocol,omitempty" trueup:"key,required"`
	RouteMap *string  `json:"routemap,omitempty" nitro:"name=routeMap,uses=routemap" default:""`
}

// BGPNeighbor is a peer.
type BGPNeighbor struct {
	_ [0]func()

	Address               string           `json:"address,omitempty" trueup:"key,required" nitro:"address"`
	RemoteAS              int              `json:"remoteas,omitempty" trueup:"required" nitro:"name=remoteAS,range=1-4294967295,repeated"`
	ASOriginationInterval *time.Duration   `json:"asoriginationinterval,omitempty" nitro:"name=ASOriginationInterval,range=1-65535"`
	AdvertisementInterval *time.Duration   `json:"advertisementinterval,omitempty" nitro:"name=advertisementInterval,range=0-65535"`
	ConnectTimer          *time.Duration   `json:"connecttimer,omitempty" nitro:"name=connectTimer,range=1-65535"`
	HoldTimer             *time.Duration   `json:"holdtimerconfig,omitempty" nitro:"name=holdTimerConfig,range=0-65535,needs=keepaliveTimerConfig,nounset"`
	KeepaliveTimer        *time.Duration   `json:"keepalivetimerconfig,omitempty" nitro:"name=keepaliveTimerConfig,range=0-65535,needs=holdTimerConfig"`
	MD5Password           string           `json:"md5password,omitempty" trueup:"writeonly,secret" nitro:"name=md5Password"`
	MultihopBFD           *bool            `json:"multihopbfd,omitempty" nitro:"name=multihopBfd" default:"false"`
	SinglehopBFD          *bool            `json:"singlehopbfd,omitempty" nitro:"name=singlehopBfd" default:"false"`
	UpdateSource          *string          `json:"updatesource,omitempty" nitro:"name=updateSource" default:""`
	Families              []NeighborFamily `json:"afparams,omitempty" trueup:"optional" nitro:"name=afParams" default:""`
	// State is the connection's.
	State string `json:"state,omitempty" trueup:"readonly"`
}

// NeighborFamily is what is exchanged with a peer, of one address family.
type NeighborFamily struct {
	_ [0]func()

	AddressFamily AddressFamily      `json:"addressfamily,omitempty" trueup:"key,required" nitro:"name=addressFamily"`
	Activate      *bool              `json:"activate,omitempty"`
	RouteMaps     []NeighborRouteMap `json:"routemap,omitempty" trueup:"optional" nitro:"name=routeMap" default:""`
}

// NeighborRouteMap filters the routes from or to a peer.
type NeighborRouteMap struct {
	_ [0]func()

	Direction Direction `json:"direction,omitempty" trueup:"key,required"`
	Name      string    `json:"name,omitempty" trueup:"required" nitro:"repeated,uses=routemap"`
}

// OSPF is an OSPFv2 process.
type OSPF struct {
	_ [0]func()

	ProcessID int           `json:"name,omitempty" trueup:"key" nitro:"name=processId,range=1-65535" alias:"processid"`
	RouterID  *string       `json:"routerid,omitempty" nitro:"name=routerId,address"`
	Networks  []OSPFNetwork `json:"networks,omitempty" trueup:"optional" default:""`
	// PassiveInterfaces send no routing updates.
	PassiveInterfaces []string     `json:"passiveinterface,omitempty" trueup:"optional" nitro:"name=passiveInterface" default:""`
	Redistribute      []OSPFSource `json:"redistribute,omitempty" trueup:"optional" default:""`
}

// ObjectID implements [reconcile.Object].
func (o OSPF) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "ospfrouter", Key: strconv.Itoa(o.ProcessID)}
}

// OSPFNetwork puts the interfaces of a network in an area.
type OSPFNetwork struct {
	_ [0]func()

	IPAddress string `json:"ipaddress,omitempty" trueup:"key,required" nitro:"address"`
	// Netmask is the prefix's length.
	Netmask int `json:"netmask,omitempty" trueup:"key" nitro:"range=0-32,send"`
	Area    int `json:"area,omitempty" trueup:"key" nitro:"send"`
}

// OSPFSource is a protocol whose routes OSPFv2 advertises.
type OSPFSource struct {
	_ [0]func()

	Protocol Protocol `json:"protocol,omitempty" trueup:"key,required"`
	// OSPFProcessID is for the protocol ospf.
	OSPFProcessID int     `json:"ospfprocessid,omitempty" trueup:"key" nitro:"name=ospfProcessId,range=1-65535"`
	Metric        *int    `json:"metric,omitempty" nitro:"range=0-16777214" default:""`
	MetricType    *int    `json:"metrictype,omitempty" nitro:"name=metricType,range=1-2" default:""`
	RouteMap      *string `json:"routemap,omitempty" nitro:"name=routeMap,uses=routemap" default:""`
	Tag           *int    `json:"tag,omitempty" default:""`
}

// OSPF6 is an OSPFv3 process.
type OSPF6 struct {
	_ [0]func()

	Name     string        `json:"name,omitempty" trueup:"key" nitro:"name=tagId" alias:"tagid"`
	RouterID *string       `json:"routerid,omitempty" nitro:"name=routerId,address"`
	Families []OSPF6Family `json:"afparams,omitempty" trueup:"optional" nitro:"name=afParams" default:""`
	// PassiveInterfaces send no routing updates.
	PassiveInterfaces []string `json:"passiveinterface,omitempty" trueup:"optional" nitro:"name=passiveInterface" default:""`
}

// ObjectID implements [reconcile.Object].
func (o OSPF6) ObjectID() reconcile.ID { return reconcile.ID{Kind: "ospf6router", Key: o.Name} }

// OSPF6Family is what OSPFv3 advertises of one address family.
type OSPF6Family struct {
	_ [0]func()

	AddressFamily AddressFamily `json:"addressfamily,omitempty" trueup:"key,required" nitro:"name=addressFamily"`
	Redistribute  []OSPF6Source `json:"redistribute,omitempty" trueup:"optional" default:""`
}

// OSPF6Source is a protocol whose routes OSPFv3 advertises.
type OSPF6Source struct {
	_ [0]func()

	Protocol   Protocol `json:"protocol,omitempty" trueup:"key,required"`
	Metric     *int     `json:"metric,omitempty" nitro:"range=0-16777214" default:""`
	MetricType *int     `json:"metrictype,omitempty" nitro:"name=metricType,range=1-2" default:""`
	RouteMap   *string  `json:"routemap,omitempty" nitro:"name=routeMap,uses=routemap" default:""`
}
