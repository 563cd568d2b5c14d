package gce

// HealthCheckType is the protocol of a health check.
type HealthCheckType string

// The known values of [HealthCheckType].
const (
	CheckHTTP        HealthCheckType = "HTTP"
	CheckHTTPS       HealthCheckType = "HTTPS"
	CheckHTTP2       HealthCheckType = "HTTP2"
	CheckTCP         HealthCheckType = "TCP"
	CheckSSL         HealthCheckType = "SSL"
	CheckGRPC        HealthCheckType = "GRPC"
	CheckGRPCWithTLS HealthCheckType = "GRPC_WITH_TLS"
)

// Values lists the known values.
func (HealthCheckType) Values() []string {
	return []string{"HTTP", "HTTPS", "HTTP2", "TCP", "SSL", "GRPC", "GRPC_WITH_TLS"}
}

// PortSpecification says which port a health check probes.
type PortSpecification string

// The known values of [PortSpecification].
const (
	UseFixedPort   PortSpecification = "USE_FIXED_PORT"
	UseServingPort PortSpecification = "USE_SERVING_PORT"
)

// Values lists the known values.
func (PortSpecification) Values() []string { return []string{"USE_FIXED_PORT", "USE_SERVING_PORT"} }

// ProxyHeader is what a health check sends before its request.
type ProxyHeader string

// The known values of [ProxyHeader].
const (
	ProxyHeaderNone ProxyHeader = "NONE"
	ProxyHeaderV1   ProxyHeader = "PROXY_V1"
)

// Values lists the known values.
func (ProxyHeader) Values() []string { return []string{"NONE", "PROXY_V1"} }

// Scheme is the type of a load balancer.
type Scheme string

// The known values of [Scheme].
const (
	SchemeExternal            Scheme = "EXTERNAL"
	SchemeExternalManaged     Scheme = "EXTERNAL_MANAGED"
	SchemeInternal            Scheme = "INTERNAL"
	SchemeInternalManaged     Scheme = "INTERNAL_MANAGED"
	SchemeInternalSelfManaged Scheme = "INTERNAL_SELF_MANAGED"
)

// Values lists the known values.
func (Scheme) Values() []string {
	return []string{"EXTERNAL", "EXTERNAL_MANAGED", "INTERNAL", "INTERNAL_MANAGED", "INTERNAL_SELF_MANAGED"}
}

// MigrationState is a stage in moving a global load balancer between EXTERNAL and
// EXTERNAL_MANAGED. Apply each in a run of its own; once TEST_ALL_TRAFFIC is
// reached, the scheme changes in place.
type MigrationState string

// The known values of [MigrationState].
const (
	MigrationPrepare          MigrationState = "PREPARE"
	MigrationTestByPercentage MigrationState = "TEST_BY_PERCENTAGE"
	MigrationTestAllTraffic   MigrationState = "TEST_ALL_TRAFFIC"
)

// Values lists the known values.
func (MigrationState) Values() []string {
	return []string{"PREPARE", "TEST_BY_PERCENTAGE", "TEST_ALL_TRAFFIC"}
}

// BackendProtocol is what a load balancer speaks to its backends.
type BackendProtocol string

// The known values of [BackendProtocol].
const (
	ProtocolHTTP        BackendProtocol = "HTTP"
	ProtocolHTTPS       BackendProtocol = "HTTPS"
	ProtocolHTTP2       BackendProtocol = "HTTP2"
	ProtocolH2C         BackendProtocol = "H2C"
	ProtocolTCP         BackendProtocol = "TCP"
	ProtocolSSL         BackendProtocol = "SSL"
	ProtocolUDP         BackendProtocol = "UDP"
	ProtocolGRPC        BackendProtocol = "GRPC"
	ProtocolUnspecified BackendProtocol = "UNSPECIFIED"
)

// Values lists the known values.
func (BackendProtocol) Values() []string {
	return []string{"HTTP", "HTTPS", "HTTP2", "H2C", "TCP", "SSL", "UDP", "GRPC", "UNSPECIFIED"}
}

// LocalityPolicy picks a backend within a zone.
type LocalityPolicy string

// The known values of [LocalityPolicy].
const (
	PolicyRoundRobin          LocalityPolicy = "ROUND_ROBIN"
	PolicyLeastRequest        LocalityPolicy = "LEAST_REQUEST"
	PolicyRingHash            LocalityPolicy = "RING_HASH"
	PolicyRandom              LocalityPolicy = "RANDOM"
	PolicyOriginalDestination LocalityPolicy = "ORIGINAL_DESTINATION"
	PolicyMaglev              LocalityPolicy = "MAGLEV"
	PolicyWeightedMaglev      LocalityPolicy = "WEIGHTED_MAGLEV"
	PolicyWeightedRoundRobin  LocalityPolicy = "WEIGHTED_ROUND_ROBIN"
)

// Values lists the known values.
func (LocalityPolicy) Values() []string {
	return []string{"ROUND_ROBIN", "LEAST_REQUEST", "RING_HASH", "RANDOM", "ORIGINAL_DESTINATION", "MAGLEV", "WEIGHTED_MAGLEV", "WEIGHTED_ROUND_ROBIN"}
}

// SessionAffinity is what keeps a client on one backend.
type SessionAffinity string

// The known values of [SessionAffinity].
const (
	AffinityNone              SessionAffinity = "NONE"
	AffinityClientIP          SessionAffinity = "CLIENT_IP"
	AffinityClientIPProto     SessionAffinity = "CLIENT_IP_PROTO"
	AffinityClientIPPortProto SessionAffinity = "CLIENT_IP_PORT_PROTO"
	AffinityGeneratedCookie   SessionAffinity = "GENERATED_COOKIE"
	AffinityHeaderField       SessionAffinity = "HEADER_FIELD"
	AffinityHTTPCookie        SessionAffinity = "HTTP_COOKIE"
)

// Values lists the known values.
func (SessionAffinity) Values() []string {
	return []string{"NONE", "CLIENT_IP", "CLIENT_IP_PROTO", "CLIENT_IP_PORT_PROTO", "GENERATED_COOKIE", "HEADER_FIELD", "HTTP_COOKIE"}
}

// BalancingMode is how a backend's load is measured.
type BalancingMode string

// The known values of [BalancingMode].
const (
	BalanceUtilization BalancingMode = "UTILIZATION"
	BalanceRate        BalancingMode = "RATE"
	BalanceConnection  BalancingMode = "CONNECTION"
)

// Values lists the known values.
func (BalancingMode) Values() []string { return []string{"UTILIZATION", "RATE", "CONNECTION"} }

// CacheMode is what Cloud CDN caches.
type CacheMode string

// The known values of [CacheMode].
const (
	CacheAllStatic   CacheMode = "CACHE_ALL_STATIC"
	UseOriginHeaders CacheMode = "USE_ORIGIN_HEADERS"
	ForceCacheAll    CacheMode = "FORCE_CACHE_ALL"
)

// Values lists the known values.
func (CacheMode) Values() []string {
	return []string{"CACHE_ALL_STATIC", "USE_ORIGIN_HEADERS", "FORCE_CACHE_ALL"}
}

// RedirectCode is the status of a redirect.
type RedirectCode string

// The known values of [RedirectCode].
const (
	RedirectMovedPermanently RedirectCode = "MOVED_PERMANENTLY_DEFAULT"
	RedirectFound            RedirectCode = "FOUND"
	RedirectSeeOther         RedirectCode = "SEE_OTHER"
	RedirectTemporary        RedirectCode = "TEMPORARY_REDIRECT"
	RedirectPermanent        RedirectCode = "PERMANENT_REDIRECT"
)

// Values lists the known values.
func (RedirectCode) Values() []string {
	return []string{"MOVED_PERMANENTLY_DEFAULT", "FOUND", "SEE_OTHER", "TEMPORARY_REDIRECT", "PERMANENT_REDIRECT"}
}

// CertificateType says who obtains a certificate.
type CertificateType string

// The known values of [CertificateType].
const (
	SelfManaged   CertificateType = "SELF_MANAGED"
	GoogleManaged CertificateType = "MANAGED"
)

// Values lists the known values.
func (CertificateType) Values() []string { return []string{"SELF_MANAGED", "MANAGED"} }

// QUICOverride says whether a proxy offers QUIC. NONE leaves it to Google.
type QUICOverride string

// The known values of [QUICOverride].
const (
	QUICNone    QUICOverride = "NONE"
	QUICEnable  QUICOverride = "ENABLE"
	QUICDisable QUICOverride = "DISABLE"
)

// Values lists the known values.
func (QUICOverride) Values() []string { return []string{"NONE", "ENABLE", "DISABLE"} }

// TLSEarlyData says which requests a proxy takes as TLS 1.3 early data.
type TLSEarlyData string

// The known values of [TLSEarlyData].
const (
	EarlyDataDisabled     TLSEarlyData = "DISABLED"
	EarlyDataStrict       TLSEarlyData = "STRICT"
	EarlyDataPermissive   TLSEarlyData = "PERMISSIVE"
	EarlyDataUnrestricted TLSEarlyData = "UNRESTRICTED"
)

// Values lists the known values.
func (TLSEarlyData) Values() []string {
	return []string{"DISABLED", "STRICT", "PERMISSIVE", "UNRESTRICTED"}
}

// IPProtocol is the protocol that a forwarding rule takes.
type IPProtocol string

// The known values of [IPProtocol].
const (
	IPProtocolTCP       IPProtocol = "TCP"
	IPProtocolUDP       IPProtocol = "UDP"
	IPProtocolESP       IPProtocol = "ESP"
	IPProtocolAH        IPProtocol = "AH"
	IPProtocolSCTP      IPProtocol = "SCTP"
	IPProtocolICMP      IPProtocol = "ICMP"
	IPProtocolL3Default IPProtocol = "L3_DEFAULT"
)

// Values lists the known values.
func (IPProtocol) Values() []string {
	return []string{"TCP", "UDP", "ESP", "AH", "SCTP", "ICMP", "L3_DEFAULT"}
}
