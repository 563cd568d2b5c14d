// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

// DataGroupType is the type of the names in a data group.
type DataGroupType string

// The values of [DataGroupType].
const (
	DataGroupString  DataGroupType = "string"
	DataGroupIP      DataGroupType = "ip"
	DataGroupInteger DataGroupType = "integer"
)

// Values lists the known values.
func (DataGroupType) Values() []string {
	return []string{"string", "ip", "integer"}
}

// AddressFamily says which DNS records an FQDN node uses.
type AddressFamily string

// The values of [AddressFamily].
const (
	FamilyIPv4 AddressFamily = "ipv4"
	FamilyIPv6 AddressFamily = "ipv6"
	FamilyAll  AddressFamily = "all"
)

// Values lists the known values.
func (AddressFamily) Values() []string {
	return []string{"ipv4", "ipv6", "all"}
}

// LoadBalancingMode is how a pool picks a member.
type LoadBalancingMode string

// The values of [LoadBalancingMode].
const (
	RoundRobin                     LoadBalancingMode = "round-robin"
	RatioMember                    LoadBalancingMode = "ratio-member"
	RatioNode                      LoadBalancingMode = "ratio-node"
	RatioSession                   LoadBalancingMode = "ratio-session"
	ObservedMember                 LoadBalancingMode = "observed-member"
	ObservedNode                   LoadBalancingMode = "observed-node"
	PredictiveMember               LoadBalancingMode = "predictive-member"
	PredictiveNode                 LoadBalancingMode = "predictive-node"
	DynamicRatioMember             LoadBalancingMode = "dynamic-ratio-member"
	DynamicRatioNode               LoadBalancingMode = "dynamic-ratio-node"
	LeastConnectionsMember         LoadBalancingMode = "least-connections-member"
	LeastConnectionsNode           LoadBalancingMode = "least-connections-node"
	RatioLeastConnectionsMember    LoadBalancingMode = "ratio-least-connections-member"
	RatioLeastConnectionsNode      LoadBalancingMode = "ratio-least-connections-node"
	WeightedLeastConnectionsMember LoadBalancingMode = "weighted-least-connections-member"
	WeightedLeastConnectionsNode   LoadBalancingMode = "weighted-least-connections-node"
	FastestNode                    LoadBalancingMode = "fastest-node"
	FastestAppResponse             LoadBalancingMode = "fastest-app-response"
	LeastSessions                  LoadBalancingMode = "least-sessions"
)

// Values lists the known values.
func (LoadBalancingMode) Values() []string {
	return []string{"round-robin", "ratio-member", "ratio-node", "ratio-session", "observed-member", "observed-node", "predictive-member", "predictive-node", "dynamic-ratio-member", "dynamic-ratio-node", "least-connections-member", "least-connections-node", "ratio-least-connections-member", "ratio-least-connections-node", "weighted-least-connections-member", "weighted-least-connections-node", "fastest-node", "fastest-app-response", "least-sessions"}
}

// ServiceDownAction is what happens to the connections of a member that goes down.
type ServiceDownAction string

// The values of [ServiceDownAction].
const (
	ServiceDownNone     ServiceDownAction = "none"
	ServiceDownReset    ServiceDownAction = "reset"
	ServiceDownDrop     ServiceDownAction = "drop"
	ServiceDownReselect ServiceDownAction = "reselect"
)

// Values lists the known values.
func (ServiceDownAction) Values() []string {
	return []string{"none", "reset", "drop", "reselect"}
}

// MinUpMembersAction is what the device does when too few members are up.
type MinUpMembersAction string

// The values of [MinUpMembersAction].
const (
	MinUpFailover   MinUpMembersAction = "failover"
	MinUpReboot     MinUpMembersAction = "reboot"
	MinUpRestartAll MinUpMembersAction = "restart-all"
)

// Values lists the known values.
func (MinUpMembersAction) Values() []string {
	return []string{"failover", "reboot", "restart-all"}
}

// State is what an administrator has said about a node or a pool member. What the monitors
// say is its Health. A disabled one still takes persistent connections; one that is forced
// offline only finishes those that are open.
type State string

// The values of [State].
const (
	Enabled       State = "enabled"
	Disabled      State = "disabled"
	ForcedOffline State = "forced-offline"
)

// Values lists the known values.
func (State) Values() []string {
	return []string{"enabled", "disabled", "forced-offline"}
}

// Health is what the monitors make of a node or a pool member.
type Health string

// The values of [Health].
const (
	HealthUnchecked    Health = "unchecked"
	HealthChecking     Health = "checking"
	HealthUp           Health = "up"
	HealthDown         Health = "down"
	HealthFQDNChecking Health = "fqdn-checking"
	HealthFQDNUp       Health = "fqdn-up"
	HealthFQDNUpNoAddr Health = "fqdn-up-no-addr"
	HealthFQDNDown     Health = "fqdn-down"
)

// Values lists the known values.
func (Health) Values() []string {
	return []string{"unchecked", "checking", "up", "down", "fqdn-checking", "fqdn-up", "fqdn-up-no-addr", "fqdn-down"}
}

// SNATType says whether members see the client's address, the device's own, or one from a
// SNAT pool.
type SNATType string

// The values of [SNATType].
const (
	SNATNone     SNATType = "none"
	SNATAutomap  SNATType = "automap"
	SNATFromPool SNATType = "snat"
)

// Values lists the known values.
func (SNATType) Values() []string {
	return []string{"none", "automap", "snat"}
}

// IPProtocol is the protocol that a virtual accepts. Others go by their number.
type IPProtocol string

// The values of [IPProtocol].
const (
	ProtocolAny  IPProtocol = "any"
	ProtocolTCP  IPProtocol = "tcp"
	ProtocolUDP  IPProtocol = "udp"
	ProtocolSCTP IPProtocol = "sctp"
	ProtocolICMP IPProtocol = "icmp"
	ProtocolGRE  IPProtocol = "gre"
)

// Values lists the known values.
func (IPProtocol) Values() []string {
	return []string{"any", "tcp", "udp", "sctp", "icmp", "gre"}
}

// SourcePort says whether the client's port is kept towards the member.
type SourcePort string

// The values of [SourcePort].
const (
	SourcePortPreserve       SourcePort = "preserve"
	SourcePortPreserveStrict SourcePort = "preserve-strict"
	SourcePortChange         SourcePort = "change"
)

// Values lists the known values.
func (SourcePort) Values() []string {
	return []string{"preserve", "preserve-strict", "change"}
}

// AutoLasthop says whether replies go back to the router that the request came from.
type AutoLasthop string

// The values of [AutoLasthop].
const (
	LasthopDefault  AutoLasthop = "default"
	LasthopEnabled  AutoLasthop = "enabled"
	LasthopDisabled AutoLasthop = "disabled"
)

// Values lists the known values.
func (AutoLasthop) Values() []string {
	return []string{"default", "enabled", "disabled"}
}

// ProfileContext is the side of a virtual on which a profile applies.
type ProfileContext string

// The values of [ProfileContext].
const (
	ContextAll        ProfileContext = "all"
	ContextClientSide ProfileContext = "clientside"
	ContextServerSide ProfileContext = "serverside"
)

// Values lists the known values.
func (ProfileContext) Values() []string {
	return []string{"all", "clientside", "serverside"}
}

// ImmediateAction is what happens to a new connection while a virtual is down.
type ImmediateAction string

// The values of [ImmediateAction].
const (
	ImmediateActionNone  ImmediateAction = "none"
	ImmediateActionReset ImmediateAction = "reset"
	ImmediateActionDrop  ImmediateAction = "drop"
)

// Values lists the known values.
func (ImmediateAction) Values() []string {
	return []string{"none", "reset", "drop"}
}
