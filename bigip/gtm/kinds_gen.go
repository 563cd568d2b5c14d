// Code generated from bigip/internal/gen/tables/gtm.txt; DO NOT EDIT.

package gtm

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// Datacenter is a site that holds servers.
type Datacenter struct {
	_ [0]func()

	Name             string  `json:"name,omitempty" trueup:"key"`
	Partition        string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath          string  `json:"subPath,omitempty" trueup:"key"`
	Description      *string `json:"description,omitempty"`
	Contact          *string `json:"contact,omitempty"`
	Location         *string `json:"location,omitempty"`
	Enabled          *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	ProberPreference *string `json:"proberPreference,omitempty"`
	ProberFallback   *string `json:"proberFallback,omitempty"`
	ProberPool       *string `json:"proberPool,omitempty" trueup:"optional,ref=gtm-prober-pool" f5:"to=gtm-prober-pool"`
}

// ObjectID gives the kind and the full path.
func (o Datacenter) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-datacenter", o.Partition, o.SubPath, o.Name)
}

// ProberPool is a set of BIG-IP servers that run the monitors.
type ProberPool struct {
	_ [0]func()

	Name              string   `json:"name,omitempty" trueup:"key"`
	Partition         string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string   `json:"subPath,omitempty" trueup:"key"`
	Description       *string  `json:"description,omitempty"`
	LoadBalancingMode *string  `json:"loadBalancingMode,omitempty"`
	Enabled           *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Members           []Prober `json:"members,omitzero" trueup:"optional" f5:"sub"`
}

// ObjectID gives the kind and the full path.
func (o ProberPool) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-prober-pool", o.Partition, o.SubPath, o.Name)
}

// Prober is a server in a prober pool.
type Prober struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key,required" f5:"to=gtm-server"`
	Description *string `json:"description,omitempty"`
	Order       *int    `json:"order,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
}

// Server is a BIG-IP or another host, with the virtual servers that answers can point at.
type Server struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty"`
	Datacenter  string  `json:"datacenter,omitempty" trueup:"ref=gtm-datacenter,required" f5:"to=gtm-datacenter"`
	// Product is "bigip", "generic-host" or another of the device's words.
	Product *string `json:"product,omitempty"`
	// Addresses are required to create a server.
	Addresses []ServerAddress `json:"addresses,omitzero" trueup:"optional"`
	// VirtualServers are best left out if VirtualServerDiscovery is on.
	VirtualServers         []VirtualServer `json:"virtualServers,omitzero" trueup:"optional" f5:"sub"`
	VirtualServerDiscovery Discovery       `json:"virtualServerDiscovery,omitempty"`
	LinkDiscovery          Discovery       `json:"linkDiscovery,omitempty"`
	Enabled                *bool           `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Monitors               []string        `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int    `json:"minMonitors,omitempty" f5:"lax,quorum"`
	ProberPreference          *string `json:"proberPreference,omitempty"`
	ProberFallback            *string `json:"proberFallback,omitempty"`
	ProberPool                *string `json:"proberPool,omitempty" trueup:"optional,ref=gtm-prober-pool" f5:"to=gtm-prober-pool"`
	LimitMaxBps               *int    `json:"limitMaxBps,omitempty" f5:"lax"`
	LimitMaxConnections       *int    `json:"limitMaxConnections,omitempty" f5:"lax"`
	LimitMaxPps               *int    `json:"limitMaxPps,omitempty" f5:"lax"`
	LimitMaxBpsStatus         *bool   `json:"limitMaxBpsStatus,omitempty" f5:"lax"`
	LimitMaxConnectionsStatus *bool   `json:"limitMaxConnectionsStatus,omitempty" f5:"lax"`
	LimitMaxPpsStatus         *bool   `json:"limitMaxPpsStatus,omitempty" f5:"lax"`
	LimitCPUUsage             *int    `json:"limitCpuUsage,omitempty" f5:"lax"`
	LimitMemAvail             *int    `json:"limitMemAvail,omitempty" f5:"lax"`
	LimitCPUUsageStatus       *bool   `json:"limitCpuUsageStatus,omitempty" f5:"lax"`
	LimitMemAvailStatus       *bool   `json:"limitMemAvailStatus,omitempty" f5:"lax"`
	ExposeRouteDomains        *bool   `json:"exposeRouteDomains,omitempty" f5:"yes,lax"`
	IqAllowPath               *bool   `json:"iqAllowPath,omitempty" f5:"yes,lax"`
	IqAllowServiceCheck       *bool   `json:"iqAllowServiceCheck,omitempty" f5:"yes,lax"`
	IqAllowSNMP               *bool   `json:"iqAllowSnmp,omitempty" f5:"yes,lax"`
}

// ObjectID gives the kind and the full path.
func (o Server) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-server", o.Partition, o.SubPath, o.Name)
}

// ServerAddress is an address at which a server is reached.
type ServerAddress struct {
	_ [0]func()

	// Name is the IP address.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	DeviceName  *string `json:"deviceName,omitempty"`
	Translation *string `json:"translation,omitempty"`
}

// VirtualServer is a service of a server.
type VirtualServer struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required"`
	// Destination is an address and a port, as in 192.0.2.1:443 or 2001:db8::1.443.
	Destination        string   `json:"destination,omitempty" trueup:"required"`
	Description        *string  `json:"description,omitempty"`
	TranslationAddress *string  `json:"translationAddress,omitempty"`
	LTMName            *string  `json:"ltmName,omitempty"`
	TranslationPort    *int     `json:"translationPort,omitempty" f5:"lax"`
	Enabled            *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Monitors           []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax"`
}

// Discovery says whether the device finds things by itself, and whether it also removes
// them.
type Discovery string

// The values of [Discovery].
const (
	DiscoveryDisabled        Discovery = "disabled"
	DiscoveryEnabled         Discovery = "enabled"
	DiscoveryEnabledNoDelete Discovery = "enabled-no-delete"
)

// Values lists the known values.
func (Discovery) Values() []string {
	return []string{"disabled", "enabled", "enabled-no-delete"}
}

// Monitor is a health check for servers and their virtual servers. What is left out comes
// from DefaultsFrom.
type Monitor struct {
	_ [0]func()

	Name      string      `json:"name,omitempty" trueup:"key"`
	Partition string      `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string      `json:"subPath,omitempty" trueup:"key"`
	Type      MonitorType `json:"type,omitempty" trueup:"immutable,required" f5:"type"`
	// DefaultsFrom is a monitor of the same type; the built-in one by default.
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"immutable,ref=gtm-monitor" f5:"to=gtm-monitor"`
	Description  *string `json:"description,omitempty"`
	// Destination is what is checked, as in "*:8080". A change between * and a fixed value
	// replaces the monitor.
	Destination            string          `json:"destination,omitempty" trueup:"conditional" f5:"target=bigip-link|snmp-link,not=real-server"`
	Send                   *string         `json:"send,omitempty" f5:"probe,only=http|https|mssql|mysql|oracle|postgresql|tcp|udp|wap"`
	Recv                   *string         `json:"recv,omitempty" f5:"probe,only=http|https|mssql|mysql|oracle|postgresql|tcp|udp|wap"`
	IgnoreDownResponse     *bool           `json:"ignoreDownResponse,omitempty" f5:"lax"`
	Transparent            *bool           `json:"transparent,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|http|https|tcp|udp"`
	Reverse                *bool           `json:"reverse,omitempty" f5:"lax,only=http|https|tcp|udp"`
	Compatibility          *bool           `json:"compatibility,omitempty" f5:"lax,only=https|sip"`
	Debug                  *bool           `json:"debug,omitempty" f5:"yes,lax,not=bigip|bigip-link|external|firepass|gateway-icmp|gtp|http|https|real-server|snmp|snmp-link|tcp|tcp-half-open|wmi"`
	ChaseReferrals         *bool           `json:"chaseReferrals,omitempty" f5:"yes,lax,only=ldap"`
	MandatoryAttributes    *bool           `json:"mandatoryAttributes,omitempty" f5:"yes,lax,only=ldap"`
	ExpectFault            *bool           `json:"expectFault,omitempty" f5:"yes,lax,only=soap"`
	ConcurrencyLimit       *int            `json:"concurrencyLimit,omitempty" f5:"lax,only=firepass"`
	MaxLoadAverage         *int            `json:"maxLoadAverage,omitempty" f5:"lax,only=firepass"`
	ProbeAttempts          *int            `json:"probeAttempts,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|gtp|snmp|snmp-link|udp"`
	ProtocolVersion        *int            `json:"protocolVersion,omitempty" f5:"lax,only=gtp"`
	Count                  *int            `json:"count,omitempty" f5:"lax,quoted,only=mssql|mysql|oracle|postgresql"`
	Interval               *time.Duration  `json:"interval,omitempty" f5:"lax"`
	Timeout                *time.Duration  `json:"timeout,omitempty" f5:"lax"`
	ProbeTimeout           *time.Duration  `json:"probeTimeout,omitempty" f5:"lax,not=bigip|bigip-link"`
	ProbeInterval          *time.Duration  `json:"probeInterval,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|gtp|snmp|snmp-link|udp"`
	AggregateDynamicRatios *string         `json:"aggregateDynamicRatios,omitempty" f5:"only=bigip"`
	Args                   *string         `json:"args,omitempty" f5:"only=external"`
	Cipherlist             *string         `json:"cipherlist,omitempty" f5:"only=firepass|https"`
	Username               *string         `json:"username,omitempty" f5:"not=bigip|bigip-link|external|gateway-icmp|gtp|real-server|scripted|sip|smtp|snmp|snmp-link|tcp|tcp-half-open|udp|wap"`
	Filename               *string         `json:"filename,omitempty" f5:"only=ftp|scripted"`
	Folder                 *string         `json:"folder,omitempty" f5:"only=imap"`
	Base                   *string         `json:"base,omitempty" f5:"only=ldap"`
	Filter                 *string         `json:"filter,omitempty" f5:"only=ldap|sip"`
	Database               *string         `json:"database,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	RecvColumn             *string         `json:"recvColumn,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	RecvRow                *string         `json:"recvRow,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	Newsgroup              *string         `json:"newsgroup,omitempty" f5:"only=nntp"`
	NASIPAddress           *string         `json:"nasIpAddress,omitempty" f5:"only=radius|radius-accounting"`
	Agent                  *string         `json:"agent,omitempty" f5:"only=real-server|wmi"`
	Command                *string         `json:"command,omitempty" f5:"name=tmCommand,only=real-server|wmi"`
	Method                 *string         `json:"method,omitempty" f5:"only=real-server|soap|wmi"`
	Metrics                *string         `json:"metrics,omitempty" f5:"only=real-server|wmi"`
	FilterNeg              *string         `json:"filterNeg,omitempty" f5:"only=sip"`
	Headers                *string         `json:"headers,omitempty" f5:"only=sip"`
	Request                *string         `json:"request,omitempty" f5:"only=sip"`
	Domain                 *string         `json:"domain,omitempty" f5:"only=smtp"`
	Community              *string         `json:"community,omitempty" f5:"only=snmp|snmp-link"`
	Port                   *string         `json:"port,omitempty" f5:"only=snmp|snmp-link"`
	Version                *string         `json:"version,omitempty" f5:"only=snmp|snmp-link"`
	Namespace              *string         `json:"namespace,omitempty" f5:"only=soap"`
	ParameterName          *string         `json:"parameterName,omitempty" f5:"only=soap"`
	ParameterType          *string         `json:"parameterType,omitempty" f5:"only=soap"`
	ParameterValue         *string         `json:"parameterValue,omitempty" f5:"only=soap"`
	ReturnType             *string         `json:"returnType,omitempty" f5:"only=soap"`
	ReturnValue            *string         `json:"returnValue,omitempty" f5:"only=soap"`
	SOAPAction             *string         `json:"soapAction,omitempty" f5:"only=soap"`
	URLPath                *string         `json:"urlPath,omitempty" f5:"only=soap"`
	AccountingNode         *string         `json:"accountingNode,omitempty" f5:"only=wap"`
	AccountingPort         *string         `json:"accountingPort,omitempty" f5:"only=wap"`
	CallID                 *string         `json:"callId,omitempty" f5:"only=wap"`
	FramedAddress          *string         `json:"framedAddress,omitempty" f5:"only=wap"`
	ServerID               *string         `json:"serverId,omitempty" f5:"only=wap"`
	SessionID              *string         `json:"sessionId,omitempty" f5:"only=wap"`
	Post                   *string         `json:"post,omitempty" f5:"only=wmi"`
	URL                    *string         `json:"url,omitempty" f5:"only=wmi"`
	Mode                   MonitorMode     `json:"mode,omitempty" f5:"only=ftp|sip"`
	Protocol               MonitorProtocol `json:"protocol,omitempty" f5:"only=soap"`
	Security               MonitorSecurity `json:"security,omitempty" f5:"only=ldap"`
	Key                    *string         `json:"key,omitempty" f5:"to=key-file,only=https|sip"`
	Cert                   *string         `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate,only=https|sip"`
	Run                    *string         `json:"run,omitempty" trueup:"optional,ref=file-external-monitor" f5:"to=file-external-monitor,only=external"`
	Password               string          `json:"password,omitempty" trueup:"writeonly,secret" f5:"only=firepass|ftp|http|https|imap|ldap|mssql|mysql|oracle|postgresql|nntp|pop3|radius|soap|wmi"`
	Secret                 string          `json:"secret,omitempty" trueup:"writeonly,secret" f5:"only=radius|radius-accounting|wap"`
	// Variables are passed to the program in its environment. Only the names that are given
	// are managed, and a nil value removes one.
	Variables map[string]*string `json:"variables,omitempty" trueup:"merged" f5:"variables,only=external"`
}

// ObjectID gives the kind and the full path.
func (o Monitor) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-monitor", o.Partition, o.SubPath, o.Name)
}

// MonitorMode is a choice among words.
type MonitorMode string

// The values of [MonitorMode].
const (
	MonitorModePassive MonitorMode = "passive"
	MonitorModePort    MonitorMode = "port"
	MonitorModeSips    MonitorMode = "sips"
	MonitorModeTCP     MonitorMode = "tcp"
	MonitorModeTLS     MonitorMode = "tls"
	MonitorModeUDP     MonitorMode = "udp"
)

// Values lists the known values.
func (MonitorMode) Values() []string {
	return []string{"passive", "port", "sips", "tcp", "tls", "udp"}
}

// MonitorProtocol is a choice among words.
type MonitorProtocol string

// The values of [MonitorProtocol].
const (
	MonitorProtocolHTTP  MonitorProtocol = "http"
	MonitorProtocolHTTPS MonitorProtocol = "https"
)

// Values lists the known values.
func (MonitorProtocol) Values() []string {
	return []string{"http", "https"}
}

// MonitorSecurity is a choice among words.
type MonitorSecurity string

// The values of [MonitorSecurity].
const (
	MonitorSecurityNone MonitorSecurity = "none"
	MonitorSecuritySSL  MonitorSecurity = "ssl"
	MonitorSecurityTLS  MonitorSecurity = "tls"
)

// Values lists the known values.
func (MonitorSecurity) Values() []string {
	return []string{"none", "ssl", "tls"}
}

// MonitorType is a choice among words.
type MonitorType string

// The values of [MonitorType].
const (
	MonitorBigip            MonitorType = "bigip"
	MonitorBigipLink        MonitorType = "bigip-link"
	MonitorExternal         MonitorType = "external"
	MonitorFirepass         MonitorType = "firepass"
	MonitorFTP              MonitorType = "ftp"
	MonitorGatewayICMP      MonitorType = "gateway-icmp"
	MonitorGTP              MonitorType = "gtp"
	MonitorHTTP             MonitorType = "http"
	MonitorHTTPS            MonitorType = "https"
	MonitorIMAP             MonitorType = "imap"
	MonitorLDAP             MonitorType = "ldap"
	MonitorMSSQL            MonitorType = "mssql"
	MonitorMysql            MonitorType = "mysql"
	MonitorNNTP             MonitorType = "nntp"
	MonitorOracle           MonitorType = "oracle"
	MonitorPop3             MonitorType = "pop3"
	MonitorPostgresql       MonitorType = "postgresql"
	MonitorRadius           MonitorType = "radius"
	MonitorRadiusAccounting MonitorType = "radius-accounting"
	MonitorRealServer       MonitorType = "real-server"
	MonitorScripted         MonitorType = "scripted"
	MonitorSIP              MonitorType = "sip"
	MonitorSMTP             MonitorType = "smtp"
	MonitorSNMP             MonitorType = "snmp"
	MonitorSNMPLink         MonitorType = "snmp-link"
	MonitorSOAP             MonitorType = "soap"
	MonitorTCP              MonitorType = "tcp"
	MonitorTCPHalfOpen      MonitorType = "tcp-half-open"
	MonitorUDP              MonitorType = "udp"
	MonitorWAP              MonitorType = "wap"
	MonitorWMI              MonitorType = "wmi"
)

// Values lists the known values.
func (MonitorType) Values() []string {
	return []string{"bigip", "bigip-link", "external", "firepass", "ftp", "gateway-icmp", "gtp", "http", "https", "imap", "ldap", "mssql", "mysql", "nntp", "oracle", "pop3", "postgresql", "radius", "radius-accounting", "real-server", "scripted", "sip", "smtp", "snmp", "snmp-link", "soap", "tcp", "tcp-half-open", "udp", "wap", "wmi"}
}

// Rule is an iRule for wide IPs.
type Rule struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`
	// APIAnonymous is the Tcl text. Line endings and outer white space make no difference.
	APIAnonymous string `json:"apiAnonymous,omitempty" f5:"verbatim"`
}

// ObjectID gives the kind and the full path.
func (o Rule) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-rule", o.Partition, o.SubPath, o.Name)
}

// Mode is a choice among words.
type Mode string

// The values of [Mode].
const (
	ModeRoundRobin            Mode = "round-robin"
	ModeRatio                 Mode = "ratio"
	ModeGlobalAvailability    Mode = "global-availability"
	ModeTopology              Mode = "topology"
	ModeStaticPersistence     Mode = "static-persistence"
	ModeFallbackIP            Mode = "fallback-ip"
	ModeDropPacket            Mode = "drop-packet"
	ModeReturnToDNS           Mode = "return-to-dns"
	ModeNone                  Mode = "none"
	ModeCompletionRate        Mode = "completion-rate"
	ModeCPU                   Mode = "cpu"
	ModeFewestHops            Mode = "fewest-hops"
	ModeKilobytesPerSecond    Mode = "kilobytes-per-second"
	ModeLeastConnections      Mode = "least-connections"
	ModeLowestRoundTripTime   Mode = "lowest-round-trip-time"
	ModePacketRate            Mode = "packet-rate"
	ModeQualityOfService      Mode = "quality-of-service"
	ModeVirtualServerCapacity Mode = "virtual-server-capacity"
	ModeVirtualServerScore    Mode = "virtual-server-score"
)

// Values lists the known values.
func (Mode) Values() []string {
	return []string{"round-robin", "ratio", "global-availability", "topology", "static-persistence", "fallback-ip", "drop-packet", "return-to-dns", "none", "completion-rate", "cpu", "fewest-hops", "kilobytes-per-second", "least-connections", "lowest-round-trip-time", "packet-rate", "quality-of-service", "virtual-server-capacity", "virtual-server-score"}
}

// PoolA is a set of virtual servers whose IPv4 addresses are answers.
type PoolA struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []Member       `json:"members,omitzero" trueup:"optional" f5:"sub"`
	FallbackIP               *string        `json:"fallbackIp,omitempty"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax"`
}

// ObjectID gives the kind and the full path.
func (o PoolA) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-a", o.Partition, o.SubPath, o.Name)
}

// PoolAAAA is a set of virtual servers whose IPv6 addresses are answers.
type PoolAAAA struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []Member       `json:"members,omitzero" trueup:"optional" f5:"sub"`
	FallbackIP               *string        `json:"fallbackIp,omitempty"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax"`
}

// ObjectID gives the kind and the full path.
func (o PoolAAAA) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-aaaa", o.Partition, o.SubPath, o.Name)
}

// Member is a virtual server in a pool.
type Member struct {
	_ [0]func()

	// Name is SERVER:VIRTUAL-SERVER.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default"`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax"`
}

// PoolCNAME is a set of names that are answers.
type PoolCNAME struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []CNAMEMember  `json:"members,omitzero" trueup:"optional" f5:"sub"`
}

// ObjectID gives the kind and the full path.
func (o PoolCNAME) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-cname", o.Partition, o.SubPath, o.Name)
}

// CNAMEMember is a name in a pool.
type CNAMEMember struct {
	_ [0]func()

	// Name is a domain name.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	// StaticTarget must be true unless the name is that of a wide IP.
	StaticTarget *bool `json:"staticTarget,omitempty" f5:"yes,lax"`
}

// PoolMX is a set of mail exchangers.
type PoolMX struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []MXMember     `json:"members,omitzero" trueup:"optional" f5:"sub"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax"`
}

// ObjectID gives the kind and the full path.
func (o PoolMX) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-mx", o.Partition, o.SubPath, o.Name)
}

// MXMember is a wide IP in a pool.
type MXMember struct {
	_ [0]func()

	// Name is a domain name.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Priority    *int    `json:"priority,omitempty" f5:"lax"`
}

// PoolSRV is a set of services.
type PoolSRV struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []SRVMember    `json:"members,omitzero" trueup:"optional" f5:"sub"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax"`
}

// ObjectID gives the kind and the full path.
func (o PoolSRV) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-srv", o.Partition, o.SubPath, o.Name)
}

// SRVMember is a wide IP in a pool.
type SRVMember struct {
	_ [0]func()

	// Name is a domain name.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Port        *int    `json:"port,omitempty" f5:"lax"`
	Priority    *int    `json:"priority,omitempty" f5:"lax"`
	Weight      *int    `json:"weight,omitempty" f5:"lax"`
}

// PoolNAPTR is a set of naming authority pointers.
type PoolNAPTR struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty"`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty"`
	AlternateMode            Mode           `json:"alternateMode,omitempty"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax"`
	Members                  []NAPTRMember  `json:"members,omitzero" trueup:"optional" f5:"sub"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax"`
}

// ObjectID gives the kind and the full path.
func (o PoolNAPTR) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-pool-naptr", o.Partition, o.SubPath, o.Name)
}

// NAPTRMember is a wide IP in a pool.
type NAPTRMember struct {
	_ [0]func()

	// Name is a domain name.
	Name        string  `json:"name,omitempty" trueup:"key,required"`
	Description *string `json:"description,omitempty"`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Order       *int    `json:"order,omitempty" f5:"lax"`
	Preference  *int    `json:"preference,omitempty" f5:"lax"`
	Flags       *string `json:"flags,omitempty"`
	Service     *string `json:"service,omitempty"`
}

// WideIPA answers A queries for its name.
type WideIPA struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefA     `json:"pools,omitzero" trueup:"optional"`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPA) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-a", o.Partition, o.SubPath, o.Name)
}

// PoolRefA is a pool of a wide IP.
type PoolRefA struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-a,key,required" f5:"to=gtm-pool-a"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// WideIPAAAA answers AAAA queries for its name.
type WideIPAAAA struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefAAAA  `json:"pools,omitzero" trueup:"optional"`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPAAAA) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-aaaa", o.Partition, o.SubPath, o.Name)
}

// PoolRefAAAA is a pool of a wide IP.
type PoolRefAAAA struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-aaaa,key,required" f5:"to=gtm-pool-aaaa"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// WideIPCNAME answers CNAME queries for its name.
type WideIPCNAME struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefCNAME `json:"pools,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPCNAME) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-cname", o.Partition, o.SubPath, o.Name)
}

// PoolRefCNAME is a pool of a wide IP.
type PoolRefCNAME struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-cname,key,required" f5:"to=gtm-pool-cname"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// WideIPMX answers MX queries for its name.
type WideIPMX struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefMX    `json:"pools,omitzero" trueup:"optional"`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPMX) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-mx", o.Partition, o.SubPath, o.Name)
}

// PoolRefMX is a pool of a wide IP.
type PoolRefMX struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-mx,key,required" f5:"to=gtm-pool-mx"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// WideIPSRV answers SRV queries for its name.
type WideIPSRV struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefSRV   `json:"pools,omitzero" trueup:"optional"`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPSRV) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-srv", o.Partition, o.SubPath, o.Name)
}

// PoolRefSRV is a pool of a wide IP.
type PoolRefSRV struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-srv,key,required" f5:"to=gtm-pool-srv"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// WideIPNAPTR answers NAPTR queries for its name.
type WideIPNAPTR struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty"`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold"`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty"`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule"`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax"`
	FailureRcode                      *string        `json:"failureRcode,omitempty"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional"`
	Pools                             []PoolRefNAPTR `json:"pools,omitzero" trueup:"optional"`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o WideIPNAPTR) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-wideip-naptr", o.Partition, o.SubPath, o.Name)
}

// PoolRefNAPTR is a pool of a wide IP.
type PoolRefNAPTR struct {
	_ [0]func()

	Name  string `json:"name,omitempty" trueup:"ref=gtm-pool-naptr,key,required" f5:"to=gtm-pool-naptr"`
	Order *int   `json:"order,omitempty" f5:"lax"`
	Ratio *int   `json:"ratio,omitempty" f5:"lax"`
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		{
			Object: Datacenter{}, Collection: "gtm/datacenter", Module: "gtm",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: ProberPool{}, Collection: "gtm/prober-pool", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: Server{}, Collection: "gtm/server", Module: "gtm",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Monitor{}, Collection: "gtm/monitor", Module: "gtm",
			BuiltIn: []string{"bigip", "bigip_link", "external", "firepass_gtm", "ftp", "gateway_icmp", "gtp", "http", "http_head_f5", "https", "https_head_f5", "imap", "ldap", "mssql", "mysql", "nntp", "oracle", "pop3", "postgresql", "radius", "radius_accounting", "real_server", "scripted", "sip", "smtp", "snmp_gtm", "snmp_link", "soap", "tcp", "tcp_half_open", "udp", "wap", "wmi", "none"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		ruleRules(bigip.Kind{
			Object: Rule{}, Collection: "gtm/rule", Module: "gtm",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		poolRules(bigip.Kind{
			Object: PoolA{}, Collection: "gtm/pool/a", Module: "gtm",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		poolRules(bigip.Kind{
			Object: PoolAAAA{}, Collection: "gtm/pool/aaaa", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		{
			Object: PoolCNAME{}, Collection: "gtm/pool/cname", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: PoolMX{}, Collection: "gtm/pool/mx", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: PoolSRV{}, Collection: "gtm/pool/srv", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: PoolNAPTR{}, Collection: "gtm/pool/naptr", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		wideIPRules(bigip.Kind{
			Object: WideIPA{}, Collection: "gtm/wideip/a", Module: "gtm",
			Checked: "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.",
		}),
		wideIPRules(bigip.Kind{
			Object: WideIPAAAA{}, Collection: "gtm/wideip/aaaa", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		wideIPRules(bigip.Kind{
			Object: WideIPCNAME{}, Collection: "gtm/wideip/cname", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		wideIPRules(bigip.Kind{
			Object: WideIPMX{}, Collection: "gtm/wideip/mx", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		wideIPRules(bigip.Kind{
			Object: WideIPSRV{}, Collection: "gtm/wideip/srv", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		wideIPRules(bigip.Kind{
			Object: WideIPNAPTR{}, Collection: "gtm/wideip/naptr", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
	}
}
