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
	Description      *string `json:"description,omitempty" default:""`
	Contact          *string `json:"contact,omitempty" default:""`
	Location         *string `json:"location,omitempty" default:""`
	Enabled          *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	ProberPreference *string `json:"proberPreference,omitempty" default:"inside-datacenter"`
	ProberFallback   *string `json:"proberFallback,omitempty" default:"any-available"`
	ProberPool       *string `json:"proberPool,omitempty" trueup:"optional,ref=gtm-prober-pool" f5:"to=gtm-prober-pool" default:""`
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
	Description       *string  `json:"description,omitempty" default:""`
	LoadBalancingMode *string  `json:"loadBalancingMode,omitempty" default:"global-availability"`
	Enabled           *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Members           []Prober `json:"members,omitzero" trueup:"optional" f5:"sub" default:""`
}

// ObjectID gives the kind and the full path.
func (o ProberPool) ObjectID() reconcile.ID {
	return bigip.ObjectID("gtm-prober-pool", o.Partition, o.SubPath, o.Name)
}

// Prober is a server in a prober pool.
type Prober struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key,required" f5:"to=gtm-server"`
	Description *string `json:"description,omitempty" default:""`
	Order       *int    `json:"order,omitempty" f5:"lax"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
}

// Server is a BIG-IP or another host, with the virtual servers that answers can point at.
type Server struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	Datacenter  string  `json:"datacenter,omitempty" trueup:"ref=gtm-datacenter,required" f5:"to=gtm-datacenter"`
	// Product is "bigip", "generic-host" or another of the device's words.
	Product *string `json:"product,omitempty" default:"bigip"`
	// Addresses are required to create a server.
	Addresses []ServerAddress `json:"addresses,omitzero" trueup:"optional"`
	// VirtualServers are best left out if VirtualServerDiscovery is on.
	VirtualServers         []VirtualServer `json:"virtualServers,omitzero" trueup:"optional" f5:"sub" default:"? if virtualServerDiscovery=enabled|enabled-no-delete; "`
	VirtualServerDiscovery Discovery       `json:"virtualServerDiscovery,omitempty" default:"disabled"`
	LinkDiscovery          Discovery       `json:"linkDiscovery,omitempty" default:"disabled"`
	Enabled                *bool           `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Monitors               []string        `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors" default:"? if product=bigip; "`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int    `json:"minMonitors,omitempty" f5:"lax,quorum" default:"0"`
	ProberPreference          *string `json:"proberPreference,omitempty" default:"inherit"`
	ProberFallback            *string `json:"proberFallback,omitempty" default:"inherit"`
	ProberPool                *string `json:"proberPool,omitempty" trueup:"optional,ref=gtm-prober-pool" f5:"to=gtm-prober-pool" default:""`
	LimitMaxBps               *int    `json:"limitMaxBps,omitempty" f5:"lax" default:"0"`
	LimitMaxConnections       *int    `json:"limitMaxConnections,omitempty" f5:"lax" default:"0"`
	LimitMaxPps               *int    `json:"limitMaxPps,omitempty" f5:"lax" default:"0"`
	LimitMaxBpsStatus         *bool   `json:"limitMaxBpsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxConnectionsStatus *bool   `json:"limitMaxConnectionsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxPpsStatus         *bool   `json:"limitMaxPpsStatus,omitempty" f5:"lax" default:"false"`
	LimitCPUUsage             *int    `json:"limitCpuUsage,omitempty" f5:"lax" default:"0"`
	LimitMemAvail             *int    `json:"limitMemAvail,omitempty" f5:"lax" default:"0"`
	LimitCPUUsageStatus       *bool   `json:"limitCpuUsageStatus,omitempty" f5:"lax" default:"false"`
	LimitMemAvailStatus       *bool   `json:"limitMemAvailStatus,omitempty" f5:"lax" default:"false"`
	ExposeRouteDomains        *bool   `json:"exposeRouteDomains,omitempty" f5:"yes,lax" default:"false"`
	IqAllowPath               *bool   `json:"iqAllowPath,omitempty" f5:"yes,lax" default:"true"`
	IqAllowServiceCheck       *bool   `json:"iqAllowServiceCheck,omitempty" f5:"yes,lax" default:"true"`
	IqAllowSNMP               *bool   `json:"iqAllowSnmp,omitempty" f5:"yes,lax" default:"true"`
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
	DeviceName  *string `json:"deviceName,omitempty" default:""`
	Translation *string `json:"translation,omitempty" default:""`
}

// VirtualServer is a service of a server.
type VirtualServer struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required"`
	// Destination is an address and a port, as in 192.0.2.1:443 or 2001:db8::1.443.
	Destination        string   `json:"destination,omitempty" trueup:"required"`
	Description        *string  `json:"description,omitempty" default:""`
	TranslationAddress *string  `json:"translationAddress,omitempty" default:""`
	LTMName            *string  `json:"ltmName,omitempty" default:""`
	TranslationPort    *int     `json:"translationPort,omitempty" f5:"lax" default:"0"`
	Enabled            *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Monitors           []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors" default:""`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum" default:"0"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax" default:"0"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax" default:"0"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax" default:"0"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax" default:"false"`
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
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"immutable,ref=gtm-monitor" f5:"to=gtm-monitor" default:"/Common/firepass_gtm if type=firepass; /Common/snmp_gtm if type=snmp; /Common/bigip if type=bigip; /Common/bigip_link if type=bigip-link; /Common/external if type=external; /Common/ftp if type=ftp; /Common/gateway_icmp if type=gateway-icmp; /Common/gtp if type=gtp; /Common/http if type=http; /Common/https if type=https; /Common/imap if type=imap; /Common/ldap if type=ldap; /Common/mssql if type=mssql; /Common/mysql if type=mysql; /Common/nntp if type=nntp; /Common/oracle if type=oracle; /Common/pop3 if type=pop3; /Common/postgresql if type=postgresql; /Common/radius if type=radius; /Common/radius_accounting if type=radius-accounting; /Common/real_server if type=real-server; /Common/scripted if type=scripted; /Common/sip if type=sip; /Common/smtp if type=smtp; /Common/snmp_link if type=snmp-link; /Common/soap if type=soap; /Common/tcp if type=tcp; /Common/tcp_half_open if type=tcp-half-open; /Common/udp if type=udp; /Common/wap if type=wap; /Common/wmi if type=wmi; "`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Destination is what is checked, as in "*:8080". A change between * and a fixed value
	// replaces the monitor.
	Destination            string          `json:"destination,omitempty" trueup:"conditional" f5:"target=bigip-link|snmp-link,not=real-server" default:"* if type=bigip-link|snmp-link; *:80 if type=wmi; *:*"`
	Send                   *string         `json:"send,omitempty" f5:"probe,only=http|https|mssql|mysql|oracle|postgresql|tcp|udp|wap" default:"\"GET /\" if type=http|https; \"default send string\" if type=udp; "`
	Recv                   *string         `json:"recv,omitempty" f5:"probe,only=http|https|mssql|mysql|oracle|postgresql|tcp|udp|wap" default:""`
	IgnoreDownResponse     *bool           `json:"ignoreDownResponse,omitempty" f5:"lax" default:"false"`
	Transparent            *bool           `json:"transparent,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|http|https|tcp|udp" default:"false"`
	Reverse                *bool           `json:"reverse,omitempty" f5:"lax,only=http|https|tcp|udp" default:"false"`
	Compatibility          *bool           `json:"compatibility,omitempty" f5:"lax,only=https|sip" default:"true"`
	Debug                  *bool           `json:"debug,omitempty" f5:"yes,lax,not=bigip|bigip-link|external|firepass|gateway-icmp|gtp|http|https|real-server|snmp|snmp-link|tcp|tcp-half-open|wmi" default:"false"`
	ChaseReferrals         *bool           `json:"chaseReferrals,omitempty" f5:"yes,lax,only=ldap" default:"true"`
	MandatoryAttributes    *bool           `json:"mandatoryAttributes,omitempty" f5:"yes,lax,only=ldap" default:"false"`
	ExpectFault            *bool           `json:"expectFault,omitempty" f5:"yes,lax,only=soap" default:"false"`
	ConcurrencyLimit       *int            `json:"concurrencyLimit,omitempty" f5:"lax,only=firepass" default:"95"`
	MaxLoadAverage         *int            `json:"maxLoadAverage,omitempty" f5:"lax,only=firepass" default:"12"`
	ProbeAttempts          *int            `json:"probeAttempts,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|gtp|snmp|snmp-link|udp" default:"3"`
	ProtocolVersion        *int            `json:"protocolVersion,omitempty" f5:"lax,only=gtp" default:"1"`
	Count                  *int            `json:"count,omitempty" f5:"lax,quoted,only=mssql|mysql|oracle|postgresql" default:"0"`
	Interval               *time.Duration  `json:"interval,omitempty" f5:"lax" default:"10s if type=bigip-link|ftp|imap|ldap|radius|radius-accounting|scripted|snmp-link|wap; 90s if type=snmp; 30s"`
	Timeout                *time.Duration  `json:"timeout,omitempty" f5:"lax" default:"90s if type=bigip|firepass; 30s if type=bigip-link|snmp-link; 31s if type=ftp|imap|ldap|radius|radius-accounting|scripted|wap; 91s if type=mssql|mysql|oracle|postgresql; 180s if type=snmp; 120s"`
	ProbeTimeout           *time.Duration  `json:"probeTimeout,omitempty" f5:"lax,not=bigip|bigip-link" default:"5s"`
	ProbeInterval          *time.Duration  `json:"probeInterval,omitempty" f5:"lax,only=gateway-icmp|tcp-half-open|gtp|snmp|snmp-link|udp" default:"1s"`
	AggregateDynamicRatios *string         `json:"aggregateDynamicRatios,omitempty" f5:"only=bigip" default:""`
	Args                   *string         `json:"args,omitempty" f5:"only=external" default:""`
	Cipherlist             *string         `json:"cipherlist,omitempty" f5:"only=firepass|https" default:"\"DEFAULT:!EXPORT\" if type=https; \"HIGH:!ADH\""`
	Username               *string         `json:"username,omitempty" f5:"not=bigip|bigip-link|external|gateway-icmp|gtp|real-server|scripted|sip|smtp|snmp|snmp-link|tcp|tcp-half-open|udp|wap" default:"gtmuser if type=firepass; "`
	Filename               *string         `json:"filename,omitempty" f5:"only=ftp|scripted" default:""`
	Folder                 *string         `json:"folder,omitempty" f5:"only=imap" default:"INBOX"`
	Base                   *string         `json:"base,omitempty" f5:"only=ldap" default:""`
	Filter                 *string         `json:"filter,omitempty" f5:"only=ldap|sip" default:""`
	Database               *string         `json:"database,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:""`
	RecvColumn             *string         `json:"recvColumn,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:""`
	RecvRow                *string         `json:"recvRow,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:""`
	Newsgroup              *string         `json:"newsgroup,omitempty" f5:"only=nntp" default:""`
	NASIPAddress           *string         `json:"nasIpAddress,omitempty" f5:"only=radius|radius-accounting" default:""`
	Agent                  *string         `json:"agent,omitempty" f5:"only=real-server|wmi" default:"\"Mozilla/4.0 (compatible: MSIE 5.0; Windows NT)\""`
	Command                *string         `json:"command,omitempty" f5:"name=tmCommand,only=real-server|wmi" default:"\"GetCPUInfo, GetDiskInfo, GetOSInfo\" if type=wmi; GetServerStats"`
	Method                 *string         `json:"method,omitempty" f5:"only=real-server|soap|wmi" default:"GET if type=real-server; POST if type=wmi; "`
	Metrics                *string         `json:"metrics,omitempty" f5:"only=real-server|wmi" default:"\"LoadPercentage, DiskUsage, PhysicalMemoryUsage:1.5, VirtualMemoryUsage:2.0\" if type=wmi; \"ServerBandwidth:1.5, CPUPercentUsage, MemoryUsage, TotalClientCount\""`
	FilterNeg              *string         `json:"filterNeg,omitempty" f5:"only=sip" default:""`
	Headers                *string         `json:"headers,omitempty" f5:"only=sip" default:""`
	Request                *string         `json:"request,omitempty" f5:"only=sip" default:""`
	Domain                 *string         `json:"domain,omitempty" f5:"only=smtp" default:""`
	Community              *string         `json:"community,omitempty" f5:"only=snmp|snmp-link" default:"public"`
	Port                   *string         `json:"port,omitempty" f5:"only=snmp|snmp-link" default:"161"`
	Version                *string         `json:"version,omitempty" f5:"only=snmp|snmp-link" default:"v1"`
	Namespace              *string         `json:"namespace,omitempty" f5:"only=soap" default:""`
	ParameterName          *string         `json:"parameterName,omitempty" f5:"only=soap" default:""`
	ParameterType          *string         `json:"parameterType,omitempty" f5:"only=soap" default:""`
	ParameterValue         *string         `json:"parameterValue,omitempty" f5:"only=soap" default:""`
	ReturnType             *string         `json:"returnType,omitempty" f5:"only=soap" default:""`
	ReturnValue            *string         `json:"returnValue,omitempty" f5:"only=soap" default:""`
	SOAPAction             *string         `json:"soapAction,omitempty" f5:"only=soap" default:""`
	URLPath                *string         `json:"urlPath,omitempty" f5:"only=soap" default:""`
	AccountingNode         *string         `json:"accountingNode,omitempty" f5:"only=wap" default:""`
	AccountingPort         *string         `json:"accountingPort,omitempty" f5:"only=wap" default:""`
	CallID                 *string         `json:"callId,omitempty" f5:"only=wap" default:""`
	FramedAddress          *string         `json:"framedAddress,omitempty" f5:"only=wap" default:""`
	ServerID               *string         `json:"serverId,omitempty" f5:"only=wap" default:""`
	SessionID              *string         `json:"sessionId,omitempty" f5:"only=wap" default:""`
	Post                   *string         `json:"post,omitempty" f5:"only=wmi" default:"\"RespFormat=HTML\""`
	URL                    *string         `json:"url,omitempty" f5:"only=wmi" default:"/scripts/F5Isapi.dll"`
	Mode                   MonitorMode     `json:"mode,omitempty" f5:"only=ftp|sip" default:"udp if type=sip; passive"`
	Protocol               MonitorProtocol `json:"protocol,omitempty" f5:"only=soap" default:"http"`
	Security               MonitorSecurity `json:"security,omitempty" f5:"only=ldap" default:"none"`
	Key                    *string         `json:"key,omitempty" f5:"to=key-file,only=https|sip" default:""`
	Cert                   *string         `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate,only=https|sip" default:""`
	Run                    *string         `json:"run,omitempty" trueup:"optional,ref=file-external-monitor" f5:"to=file-external-monitor,only=external" default:""`
	Password               string          `json:"password,omitempty" trueup:"writeonly,secret" f5:"only=firepass|ftp|http|https|imap|ldap|mssql|mysql|oracle|postgresql|nntp|pop3|radius|soap|wmi"`
	Secret                 string          `json:"secret,omitempty" trueup:"writeonly,secret" f5:"only=radius|radius-accounting|wap"`
	// Variables are passed to the program in its environment. Only the names that are given
	// are managed, and a nil value removes one.
	Variables map[string]*string `json:"variables,omitempty" trueup:"merged" f5:"variables,only=external" default:""`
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
	APIAnonymous string `json:"apiAnonymous,omitempty" f5:"verbatim" default:""`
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
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []Member       `json:"members,omitzero" trueup:"optional,shared" f5:"sub" default:""`
	FallbackIP               *string        `json:"fallbackIp,omitempty" default:"any"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax" default:"1"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default" default:""`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum" default:"0"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax" default:"0"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax" default:"0"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax" default:"0"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax" default:"false"`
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
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []Member       `json:"members,omitzero" trueup:"optional,shared" f5:"sub" default:""`
	FallbackIP               *string        `json:"fallbackIp,omitempty" default:"any6"`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax" default:"1"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default" default:""`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum" default:"0"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax" default:"0"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax" default:"0"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax" default:"0"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax" default:"false"`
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
	Description *string `json:"description,omitempty" default:""`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	// Monitors are inherited if there are none.
	Monitors []string `json:"monitors,omitzero" trueup:"optional,ref=gtm-monitor,dangling" f5:"to=gtm-monitor,monitors=default" default:""`
	// MinMonitors is how many monitors must pass; 0 means all.
	MinMonitors               *int  `json:"minMonitors,omitempty" f5:"lax,quorum" default:"0"`
	LimitMaxBps               *int  `json:"limitMaxBps,omitempty" f5:"lax" default:"0"`
	LimitMaxConnections       *int  `json:"limitMaxConnections,omitempty" f5:"lax" default:"0"`
	LimitMaxPps               *int  `json:"limitMaxPps,omitempty" f5:"lax" default:"0"`
	LimitMaxBpsStatus         *bool `json:"limitMaxBpsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxConnectionsStatus *bool `json:"limitMaxConnectionsStatus,omitempty" f5:"lax" default:"false"`
	LimitMaxPpsStatus         *bool `json:"limitMaxPpsStatus,omitempty" f5:"lax" default:"false"`
}

// PoolCNAME is a set of names that are answers.
type PoolCNAME struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []CNAMEMember  `json:"members,omitzero" trueup:"optional" f5:"sub" default:""`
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
	Description *string `json:"description,omitempty" default:""`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	// StaticTarget must be true unless the name is that of a wide IP.
	StaticTarget *bool `json:"staticTarget,omitempty" f5:"yes,lax" default:"false"`
}

// PoolMX is a set of mail exchangers.
type PoolMX struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []MXMember     `json:"members,omitzero" trueup:"optional" f5:"sub" default:""`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax" default:"1"`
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
	Description *string `json:"description,omitempty" default:""`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Priority    *int    `json:"priority,omitempty" f5:"lax" default:"10"`
}

// PoolSRV is a set of services.
type PoolSRV struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []SRVMember    `json:"members,omitzero" trueup:"optional" f5:"sub" default:""`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax" default:"1"`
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
	Description *string `json:"description,omitempty" default:""`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Port        *int    `json:"port,omitempty" f5:"lax" default:"0"`
	Priority    *int    `json:"priority,omitempty" f5:"lax" default:"10"`
	Weight      *int    `json:"weight,omitempty" f5:"lax" default:"10"`
}

// PoolNAPTR is a set of naming authority pointers.
type PoolNAPTR struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	Description              *string        `json:"description,omitempty" default:""`
	Enabled                  *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	LoadBalancingMode        Mode           `json:"loadBalancingMode,omitempty" default:"round-robin"`
	AlternateMode            Mode           `json:"alternateMode,omitempty" default:"round-robin"`
	FallbackMode             Mode           `json:"fallbackMode,omitempty" default:"return-to-dns"`
	TTL                      *time.Duration `json:"ttl,omitempty" f5:"lax" default:"30s"`
	DynamicRatio             *bool          `json:"dynamicRatio,omitempty" f5:"lax" default:"false"`
	ManualResume             *bool          `json:"manualResume,omitempty" f5:"lax" default:"false"`
	VerifyMemberAvailability *bool          `json:"verifyMemberAvailability,omitempty" f5:"lax" default:"true"`
	QOSHitRatio              *int           `json:"qosHitRatio,omitempty" f5:"lax" default:"5"`
	QOSHops                  *int           `json:"qosHops,omitempty" f5:"lax" default:"0"`
	QOSKilobytesSecond       *int           `json:"qosKilobytesSecond,omitempty" f5:"lax" default:"3"`
	QOSLcs                   *int           `json:"qosLcs,omitempty" f5:"lax" default:"30"`
	QOSPacketRate            *int           `json:"qosPacketRate,omitempty" f5:"lax" default:"1"`
	QOSRTT                   *int           `json:"qosRtt,omitempty" f5:"lax" default:"50"`
	QOSTopology              *int           `json:"qosTopology,omitempty" f5:"lax" default:"0"`
	QOSVsCapacity            *int           `json:"qosVsCapacity,omitempty" f5:"lax" default:"0"`
	QOSVsScore               *int           `json:"qosVsScore,omitempty" f5:"lax" default:"0"`
	Members                  []NAPTRMember  `json:"members,omitzero" trueup:"optional" f5:"sub" default:""`
	MaxAnswersReturned       *int           `json:"maxAnswersReturned,omitempty" f5:"lax" default:"1"`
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
	Description *string `json:"description,omitempty" default:""`
	MemberOrder *int    `json:"memberOrder,omitempty" f5:"lax"`
	Ratio       *int    `json:"ratio,omitempty" f5:"lax" default:"1"`
	Enabled     *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Order       *int    `json:"order,omitempty" f5:"lax" default:"10"`
	Preference  *int    `json:"preference,omitempty" f5:"lax" default:"10"`
	Flags       *string `json:"flags,omitempty" default:"a"`
	Service     *string `json:"service,omitempty" default:""`
}

// WideIPA answers A queries for its name.
type WideIPA struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefA     `json:"pools,omitzero" trueup:"optional" default:""`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
}

// WideIPAAAA answers AAAA queries for its name.
type WideIPAAAA struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefAAAA  `json:"pools,omitzero" trueup:"optional" default:""`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
}

// WideIPCNAME answers CNAME queries for its name.
type WideIPCNAME struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefCNAME `json:"pools,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
}

// WideIPMX answers MX queries for its name.
type WideIPMX struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefMX    `json:"pools,omitzero" trueup:"optional" default:""`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
}

// WideIPSRV answers SRV queries for its name.
type WideIPSRV struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefSRV   `json:"pools,omitzero" trueup:"optional" default:""`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
}

// WideIPNAPTR answers NAPTR queries for its name.
type WideIPNAPTR struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Enabled     *bool    `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Aliases     []string `json:"aliases,omitzero" trueup:"optional,fold" default:""`
	PoolLBMode  Mode     `json:"poolLbMode,omitempty" default:"round-robin"`
	// LastResortPool is a pool of the wide IP's type, or "cname NAME".
	LastResortPool                    *string        `json:"lastResortPool,omitempty" default:""`
	Rules                             []string       `json:"rules,omitzero" trueup:"optional,ref=gtm-rule,ordered" f5:"to=gtm-rule" default:""`
	Persistence                       *bool          `json:"persistence,omitempty" f5:"lax" default:"false"`
	MinimalResponse                   *bool          `json:"minimalResponse,omitempty" f5:"lax" default:"true"`
	FailureRcodeResponse              *bool          `json:"failureRcodeResponse,omitempty" f5:"lax" default:"false"`
	TopologyPreferEdns0ClientSubnet   *bool          `json:"topologyPreferEdns0ClientSubnet,omitempty" f5:"lax" default:"false"`
	PersistCidrIpv4                   *int           `json:"persistCidrIpv4,omitempty" f5:"lax" default:"32"`
	PersistCidrIpv6                   *int           `json:"persistCidrIpv6,omitempty" f5:"lax" default:"128"`
	TTLPersistence                    *time.Duration `json:"ttlPersistence,omitempty" f5:"lax" default:"3600s"`
	FailureRcodeTTL                   *time.Duration `json:"failureRcodeTtl,omitempty" f5:"lax" default:"0s"`
	FailureRcode                      *string        `json:"failureRcode,omitempty" default:"noerror"`
	LoadBalancingDecisionLogVerbosity []string       `json:"loadBalancingDecisionLogVerbosity,omitzero" trueup:"optional" default:""`
	Pools                             []PoolRefNAPTR `json:"pools,omitzero" trueup:"optional" default:""`
	CNAMEPools                        []PoolRefCNAME `json:"poolsCname,omitzero" trueup:"optional" default:""`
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
	Ratio *int   `json:"ratio,omitempty" f5:"lax" default:"1"`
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
		namePoolRules(bigip.Kind{
			Object: PoolCNAME{}, Collection: "gtm/pool/cname", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		namePoolRules(bigip.Kind{
			Object: PoolMX{}, Collection: "gtm/pool/mx", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		namePoolRules(bigip.Kind{
			Object: PoolSRV{}, Collection: "gtm/pool/srv", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		namePoolRules(bigip.Kind{
			Object: PoolNAPTR{}, Collection: "gtm/pool/naptr", Module: "gtm",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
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
