package netscaler

import "strings"

// AnyPort is the port that the appliance's command line writes as *.
const AnyPort = 65535

// NoAddress is the address of a virtual server that clients cannot reach
// directly, such as the target of content switching.
const NoAddress = "0.0.0.0"

// State says whether something is in service by its administrator's choice.
type State string

// The states.
const (
	Enabled  State = "ENABLED"
	Disabled State = "DISABLED"
)

// Values lists the known values.
func (State) Values() []string { return []string{"ENABLED", "DISABLED"} }

// Health is what the appliance makes of a service, group, member or virtual server.
type Health string

// The common values of [Health].
const (
	HealthUp   Health = "UP"
	HealthDown Health = "DOWN"
	// HealthPartialUp is a group with some of its members down.
	HealthPartialUp    Health = "PARTIAL-UP"
	HealthOutOfService Health = "OUT OF SERVICE"
)

// Values lists the known values.
func (Health) Values() []string { return []string{"UP", "DOWN", "PARTIAL-UP", "OUT OF SERVICE"} }

// ServiceType is the protocol of a service, group or virtual server.
type ServiceType string

// The common service types.
const (
	ServiceHTTP      ServiceType = "HTTP"
	ServiceSSL       ServiceType = "SSL"
	ServiceTCP       ServiceType = "TCP"
	ServiceUDP       ServiceType = "UDP"
	ServiceSSLBridge ServiceType = "SSL_BRIDGE"
	ServiceSSLTCP    ServiceType = "SSL_TCP"
	ServiceDNS       ServiceType = "DNS"
	ServiceDNSTCP    ServiceType = "DNS_TCP"
	ServiceFTP       ServiceType = "FTP"
	ServiceAny       ServiceType = "ANY"
)

// Values lists the known values.
func (ServiceType) Values() []string {
	return strings.Fields(`HTTP SSL TCP UDP SSL_BRIDGE SSL_TCP DNS DNS_TCP FTP ANY ADNS ADNS_DOT ADNS_TCP DHCPRA DIAMETER DOT DTLS
		FIX GRE HTTP_QUIC IPFIX LOGSTREAM LOGSTREAM_SSL MONGO MONGO_TLS MQTT MQTT_TLS MSSQL MYSQL NNTP ORACLE
		PPTP PROXY PUSH QUIC QUIC_BRIDGE RADIUS RADIUSListener RDP RPCSVR RTSP SIP_SSL SIP_TCP SIP_UDP SMPP SNMP
		SSL_DIAMETER SSL_FIX SSL_PUSH SYSLOGTCP SYSLOGUDP TFTP USER_SSL_TCP USER_TCP`)
}

// QueryType is the DNS record that a server's domain is resolved by.
type QueryType string

// The query types.
const (
	QueryA    QueryType = "A"
	QueryAAAA QueryType = "AAAA"
	QuerySRV  QueryType = "SRV"
)

// Values lists the known values.
func (QueryType) Values() []string { return []string{"A", "AAAA", "SRV"} }

// CacheType makes a service a cache.
type CacheType string

// The cache types.
const (
	CacheTransparent CacheType = "TRANSPARENT"
	CacheReverse     CacheType = "REVERSE"
	CacheForward     CacheType = "FORWARD"
)

// Values lists the known values.
func (CacheType) Values() []string { return []string{"TRANSPARENT", "REVERSE", "FORWARD"} }

// Autoscale says who else adds members to a group.
type Autoscale string

// The autoscale modes.
const (
	AutoscaleDisabled Autoscale = "DISABLED"
	AutoscaleDNS      Autoscale = "DNS"
	AutoscalePolicy   Autoscale = "POLICY"
	AutoscaleCloud    Autoscale = "CLOUD"
	AutoscaleAPI      Autoscale = "API"
)

// Values lists the known values.
func (Autoscale) Values() []string { return []string{"DISABLED", "DNS", "POLICY", "CLOUD", "API"} }

// MonitorType is the kind of probe that a monitor sends.
type MonitorType string

// The common monitor types. HTTPS is MonitorHTTP with [LBMonitor.Secure].
const (
	MonitorPing       MonitorType = "PING"
	MonitorTCP        MonitorType = "TCP"
	MonitorHTTP       MonitorType = "HTTP"
	MonitorTCPECV     MonitorType = "TCP-ECV"
	MonitorHTTPECV    MonitorType = "HTTP-ECV"
	MonitorUDPECV     MonitorType = "UDP-ECV"
	MonitorDNS        MonitorType = "DNS"
	MonitorHTTPInline MonitorType = "HTTP-INLINE"
	MonitorHTTP2      MonitorType = "HTTP2"
	MonitorLoad       MonitorType = "LOAD"
)

// Values lists the known values.
func (MonitorType) Values() []string {
	return strings.Fields(`PING TCP HTTP TCP-ECV HTTP-ECV UDP-ECV DNS HTTP-INLINE HTTP2 LOAD APPC ARP CITRIX-AAC-LAS
		CITRIX-AAC-LOGINPAGE CITRIX-AG CITRIX-STA-SERVICE CITRIX-STA-SERVICE-NHOP CITRIX-WEB-INTERFACE
		CITRIX-WI-EXTENDED CITRIX-XD-DDC CITRIX-XDM CITRIX-XML-SERVICE CITRIX-XNC-ECV DIAMETER DNS-TCP FTP
		FTP-EXTENDED LDAP LDNS-DNS LDNS-PING LDNS-TCP MQTT MSSQL-ECV MYSQL MYSQL-ECV ND6 NNTP ORACLE-ECV POP3
		RADIUS RADIUS_ACCOUNTING RTSP SIP-TCP SIP-UDP SMPP SMTP SNMP STOREFRONT USER`)
}

// MonitorAction is what an inline monitor does about a failed response.
type MonitorAction string

// The monitor actions.
const (
	MonitorActionNone MonitorAction = "NONE"
	MonitorActionLog  MonitorAction = "LOG"
	MonitorActionDown MonitorAction = "DOWN"
)

// Values lists the known values.
func (MonitorAction) Values() []string { return []string{"NONE", "LOG", "DOWN"} }

// LBMethod is how a virtual server picks a backend.
type LBMethod string

// The common methods.
const (
	MethodRoundRobin        LBMethod = "ROUNDROBIN"
	MethodLeastConnection   LBMethod = "LEASTCONNECTION"
	MethodLeastResponseTime LBMethod = "LEASTRESPONSETIME"
	MethodLeastBandwidth    LBMethod = "LEASTBANDWIDTH"
	MethodLeastPackets      LBMethod = "LEASTPACKETS"
	MethodSourceIPHash      LBMethod = "SOURCEIPHASH"
	MethodURLHash           LBMethod = "URLHASH"
	MethodDomainHash        LBMethod = "DOMAINHASH"
)

// Values lists the known values.
func (LBMethod) Values() []string {
	return strings.Fields(`ROUNDROBIN LEASTCONNECTION LEASTRESPONSETIME LEASTBANDWIDTH LEASTPACKETS SOURCEIPHASH URLHASH DOMAINHASH
		AUDITLOGHASH CALLIDHASH CUSTOMLOAD DESTINATIONIPHASH LEASTREQUEST LRTM SRCIPDESTIPHASH SRCIPSRCPORTHASH
		STATICPROXIMITY TOKEN USER_TOKEN`)
}

// Persistence is what keeps a client on one backend.
type Persistence string

// The persistence types that both kinds of virtual server take.
const (
	PersistenceNone         Persistence = "NONE"
	PersistenceSourceIP     Persistence = "SOURCEIP"
	PersistenceCookieInsert Persistence = "COOKIEINSERT"
	PersistenceSSLSession   Persistence = "SSLSESSION"
)

// Values lists the known values.
func (Persistence) Values() []string {
	return strings.Fields(`NONE SOURCEIP COOKIEINSERT SSLSESSION CALLID CUSTOMSERVERID DESTIP DIAMETER FIXSESSION RTSPSID RULE
		SRCIPDESTIP URLPASSIVE USERSESSION`)
}

// StateUpdate says whether a content switching virtual server's health follows its targets'.
type StateUpdate string

// The state update modes.
const (
	StateUpdateEnabled         StateUpdate = "ENABLED"
	StateUpdateDisabled        StateUpdate = "DISABLED"
	StateUpdateOnBackendUpdate StateUpdate = "UPDATEONBACKENDUPDATE"
)

// Values lists the known values.
func (StateUpdate) Values() []string { return []string{"ENABLED", "DISABLED", "UPDATEONBACKENDUPDATE"} }

// Precedence says which classic content switching policies are tried first.
type Precedence string

// The precedences.
const (
	PrecedenceRule Precedence = "RULE"
	PrecedenceURL  Precedence = "URL"
)

// Values lists the known values.
func (Precedence) Values() []string { return []string{"RULE", "URL"} }

// TargetType is what a content switching virtual server switches to, if not load balancers.
type TargetType string

// The target types.
const (
	TargetGSLB TargetType = "GSLB"
)

// Values lists the known values.
func (TargetType) Values() []string { return []string{"GSLB"} }

// BindPoint is when a bound policy is evaluated.
type BindPoint string

// The common bind points.
const (
	BindRequest  BindPoint = "REQUEST"
	BindResponse BindPoint = "RESPONSE"
)

// Values lists the known values.
func (BindPoint) Values() []string { return []string{"REQUEST", "RESPONSE", "MQTT_JUMBO_REQ"} }

// LabelType is the kind of policy list that a binding invokes.
type LabelType string

// The label types.
const (
	LabelRequestVServer  LabelType = "reqvserver"
	LabelResponseVServer LabelType = "resvserver"
	LabelPolicy          LabelType = "policylabel"
)

// Values lists the known values.
func (LabelType) Values() []string { return []string{"reqvserver", "resvserver", "policylabel"} }

// ResponseType is the kind of answer that a responder action gives.
type ResponseType string

// The response types.
const (
	ResponseRedirect ResponseType = "redirect"
	ResponseText     ResponseType = "respondwith"
	ResponseHTMLPage ResponseType = "respondwithhtmlpage"
	ResponseNoop     ResponseType = "noop"
	ResponseSQLOK    ResponseType = "sqlresponse_ok"
	ResponseSQLError ResponseType = "sqlresponse_error"
)

// Values lists the known values.
func (ResponseType) Values() []string {
	return []string{"redirect", "respondwith", "respondwithhtmlpage", "noop", "sqlresponse_ok", "sqlresponse_error"}
}

// RevocationCheck says whether a client certificate must pass a check against its CA.
type RevocationCheck string

// The revocation checks.
const (
	CheckMandatory RevocationCheck = "Mandatory"
	CheckOptional  RevocationCheck = "Optional"
)

// Values lists the known values.
func (RevocationCheck) Values() []string { return []string{"Mandatory", "Optional"} }
