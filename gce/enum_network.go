package gce

// RoutingMode is the reach of a network's dynamic routes.
type RoutingMode string

// The known values of [RoutingMode].
const (
	RoutingRegional RoutingMode = "REGIONAL"
	RoutingGlobal   RoutingMode = "GLOBAL"
)

// Values lists the known values.
func (RoutingMode) Values() []string { return []string{"REGIONAL", "GLOBAL"} }

// EnforcementOrder says when firewall policies apply, relative to firewall rules.
type EnforcementOrder string

// The known values of [EnforcementOrder].
const (
	AfterClassicFirewall  EnforcementOrder = "AFTER_CLASSIC_FIREWALL"
	BeforeClassicFirewall EnforcementOrder = "BEFORE_CLASSIC_FIREWALL"
)

// Values lists the known values.
func (EnforcementOrder) Values() []string {
	return []string{"AFTER_CLASSIC_FIREWALL", "BEFORE_CLASSIC_FIREWALL"}
}

// SubnetworkPurpose is what a subnetwork is for.
type SubnetworkPurpose string

// The known values of [SubnetworkPurpose].
const (
	PurposePrivate               SubnetworkPurpose = "PRIVATE"
	PurposeRegionalManagedProxy  SubnetworkPurpose = "REGIONAL_MANAGED_PROXY"
	PurposeGlobalManagedProxy    SubnetworkPurpose = "GLOBAL_MANAGED_PROXY"
	PurposePrivateServiceConnect SubnetworkPurpose = "PRIVATE_SERVICE_CONNECT"
	PurposePrivateNAT            SubnetworkPurpose = "PRIVATE_NAT"
	PurposePeerMigration         SubnetworkPurpose = "PEER_MIGRATION"
)

// Values lists the known values.
func (SubnetworkPurpose) Values() []string {
	return []string{"PRIVATE", "REGIONAL_MANAGED_PROXY", "GLOBAL_MANAGED_PROXY", "PRIVATE_SERVICE_CONNECT", "PRIVATE_NAT", "PEER_MIGRATION"}
}

// SubnetworkRole says whether a subnetwork for proxies is the one in use.
type SubnetworkRole string

// The known values of [SubnetworkRole].
const (
	RoleActive SubnetworkRole = "ACTIVE"
	RoleBackup SubnetworkRole = "BACKUP"
)

// Values lists the known values.
func (SubnetworkRole) Values() []string { return []string{"ACTIVE", "BACKUP"} }

// StackType is the IP versions of a subnetwork.
type StackType string

// The known values of [StackType].
const (
	StackIPv4Only StackType = "IPV4_ONLY"
	StackDual     StackType = "IPV4_IPV6"
	StackIPv6Only StackType = "IPV6_ONLY"
)

// Values lists the known values.
func (StackType) Values() []string { return []string{"IPV4_ONLY", "IPV4_IPV6", "IPV6_ONLY"} }

// IPv6GoogleAccess is a subnetwork's private access to Google over IPv6.
type IPv6GoogleAccess string

// The known values of [IPv6GoogleAccess].
const (
	GoogleAccessDisabled      IPv6GoogleAccess = "DISABLE_GOOGLE_ACCESS"
	GoogleAccessOutbound      IPv6GoogleAccess = "ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE"
	GoogleAccessBidirectional IPv6GoogleAccess = "ENABLE_BIDIRECTIONAL_ACCESS_TO_GOOGLE"
)

// Values lists the known values.
func (IPv6GoogleAccess) Values() []string {
	return []string{"DISABLE_GOOGLE_ACCESS", "ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE", "ENABLE_BIDIRECTIONAL_ACCESS_TO_GOOGLE"}
}

// AggregationInterval is the time that one record of a flow log covers.
type AggregationInterval string

// The known values of [AggregationInterval].
const (
	Interval5Sec  AggregationInterval = "INTERVAL_5_SEC"
	Interval30Sec AggregationInterval = "INTERVAL_30_SEC"
	Interval1Min  AggregationInterval = "INTERVAL_1_MIN"
	Interval5Min  AggregationInterval = "INTERVAL_5_MIN"
	Interval10Min AggregationInterval = "INTERVAL_10_MIN"
	Interval15Min AggregationInterval = "INTERVAL_15_MIN"
)

// Values lists the known values.
func (AggregationInterval) Values() []string {
	return []string{"INTERVAL_5_SEC", "INTERVAL_30_SEC", "INTERVAL_1_MIN", "INTERVAL_5_MIN", "INTERVAL_10_MIN", "INTERVAL_15_MIN"}
}

// LogMetadata says whether log records carry metadata.
type LogMetadata string

// The known values of [LogMetadata].
const (
	IncludeAllMetadata LogMetadata = "INCLUDE_ALL_METADATA"
	ExcludeAllMetadata LogMetadata = "EXCLUDE_ALL_METADATA"
)

// Values lists the known values.
func (LogMetadata) Values() []string { return []string{"INCLUDE_ALL_METADATA", "EXCLUDE_ALL_METADATA"} }

// Direction is the traffic that a firewall rule applies to.
type Direction string

// The known values of [Direction].
const (
	Ingress Direction = "INGRESS"
	Egress  Direction = "EGRESS"
)

// Values lists the known values.
func (Direction) Values() []string { return []string{"INGRESS", "EGRESS"} }

// AddressType says whether an IP is reachable from the internet.
type AddressType string

// The known values of [AddressType].
const (
	AddressExternal AddressType = "EXTERNAL"
	AddressInternal AddressType = "INTERNAL"
)

// Values lists the known values.
func (AddressType) Values() []string { return []string{"EXTERNAL", "INTERNAL"} }

// AddressPurpose is what an internal address is for.
type AddressPurpose string

// The known values of [AddressPurpose].
const (
	ForEndpoint              AddressPurpose = "GCE_ENDPOINT"
	ForSharedLoadBalancerVIP AddressPurpose = "SHARED_LOADBALANCER_VIP"
	ForVPCPeering            AddressPurpose = "VPC_PEERING"
	ForPrivateServiceConnect AddressPurpose = "PRIVATE_SERVICE_CONNECT"
)

// Values lists the known values.
func (AddressPurpose) Values() []string {
	return []string{"GCE_ENDPOINT", "SHARED_LOADBALANCER_VIP", "VPC_PEERING", "PRIVATE_SERVICE_CONNECT"}
}

// NetworkTier is the class of network that carries an IP's traffic.
type NetworkTier string

// The known values of [NetworkTier].
const (
	TierPremium  NetworkTier = "PREMIUM"
	TierStandard NetworkTier = "STANDARD"
)

// Values lists the known values.
func (NetworkTier) Values() []string { return []string{"PREMIUM", "STANDARD"} }

// IPVersion is the version of an IP.
type IPVersion string

// The known values of [IPVersion].
const (
	IPv4 IPVersion = "IPV4"
	IPv6 IPVersion = "IPV6"
)

// Values lists the known values.
func (IPVersion) Values() []string { return []string{"IPV4", "IPV6"} }

// InstanceStatus is whether a VM runs. A stopped VM is TERMINATED.
type InstanceStatus string

// The known values of [InstanceStatus].
const (
	Running    InstanceStatus = "RUNNING"
	Terminated InstanceStatus = "TERMINATED"
	Suspended  InstanceStatus = "SUSPENDED"
)

// Values lists the known values.
func (InstanceStatus) Values() []string { return []string{"RUNNING", "TERMINATED", "SUSPENDED"} }

// DiskMode is how a disk is attached.
type DiskMode string

// The known values of [DiskMode].
const (
	ReadWrite DiskMode = "READ_WRITE"
	ReadOnly  DiskMode = "READ_ONLY"
)

// Values lists the known values.
func (DiskMode) Values() []string { return []string{"READ_WRITE", "READ_ONLY"} }

// HostMaintenance is what a VM does while its host is serviced.
type HostMaintenance string

// The known values of [HostMaintenance].
const (
	MaintenanceMigrate   HostMaintenance = "MIGRATE"
	MaintenanceTerminate HostMaintenance = "TERMINATE"
)

// Values lists the known values.
func (HostMaintenance) Values() []string { return []string{"MIGRATE", "TERMINATE"} }

// ProvisioningModel says whether Google may take a VM back.
type ProvisioningModel string

// The known values of [ProvisioningModel].
const (
	ProvisionStandard ProvisioningModel = "STANDARD"
	ProvisionSpot     ProvisioningModel = "SPOT"
)

// Values lists the known values.
func (ProvisioningModel) Values() []string { return []string{"STANDARD", "SPOT"} }
