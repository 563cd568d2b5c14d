// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Monitor is a health check. What is left out comes from DefaultsFrom.
type Monitor struct {
	_ [0]func()

	Name      string      `json:"name,omitempty" trueup:"key"`
	Partition string      `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string      `json:"subPath,omitempty" trueup:"key"`
	Type      MonitorType `json:"type,omitempty" trueup:"immutable,required" f5:"type"`
	// DefaultsFrom is a monitor of the same type; the built-in one by default.
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"immutable,ref=monitor" f5:"to=monitor" default:"/Common/http if type=http; /Common/https if type=https; /Common/tcp if type=tcp; /Common/gateway_icmp if type=gateway-icmp; /Common/diameter if type=diameter; /Common/dns if type=dns; /Common/external if type=external; /Common/firepass if type=firepass; /Common/ftp if type=ftp; /Common/http2 if type=http2; /Common/icmp if type=icmp; /Common/imap if type=imap; /Common/inband if type=inband; /Common/ldap if type=ldap; /Common/module_score if type=module-score; /Common/mqtt if type=mqtt; /Common/mssql if type=mssql; /Common/mysql if type=mysql; /Common/nntp if type=nntp; /Common/oracle if type=oracle; /Common/pop3 if type=pop3; /Common/postgresql if type=postgresql; /Common/radius if type=radius; /Common/radius_accounting if type=radius-accounting; /Common/real_server if type=real-server; /Common/rpc if type=rpc; /Common/sasp if type=sasp; /Common/scripted if type=scripted; /Common/sip if type=sip; /Common/smb if type=smb; /Common/smtp if type=smtp; /Common/snmp_dca if type=snmp-dca; /Common/snmp_dca_base if type=snmp-dca-base; /Common/soap if type=soap; /Common/tcp_echo if type=tcp-echo; /Common/tcp_half_open if type=tcp-half-open; /Common/udp if type=udp; /Common/virtual_location if type=virtual-location; /Common/wap if type=wap; /Common/wmi if type=wmi; "`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Destination is what is checked, as in "*:8080"; * is the member's own address or port. A
	// change between * and a fixed value replaces the monitor.
	Destination string        `json:"destination,omitempty" trueup:"conditional" f5:"target=icmp|tcp-echo,not=diameter|inband|module-score|real-server|sasp|snmp-dca|snmp-dca-base|virtual-location" default:"* if type=icmp|tcp-echo; *:80 if type=wmi; *:*"`
	Interval    time.Duration `json:"interval,omitempty" f5:"zero=auto,not=inband" default:"10s if type=diameter|ftp|imap|ldap|module-score|radius|radius-accounting|rpc|scripted|smb|snmp-dca|snmp-dca-base|wap; 30s if type=mssql|mysql|oracle|postgresql; 0s if type=sasp; 5s"`
	Timeout     time.Duration `json:"timeout,omitempty" f5:"not=inband" default:"31s if type=diameter|ftp|imap|ldap|radius|radius-accounting|rpc|scripted|smb|wap; 30s if type=module-score|snmp-dca|snmp-dca-base; 91s if type=mssql|mysql|oracle|postgresql; 100s if type=sasp; 16s"`
	// UpInterval replaces Interval while the target is up, unless it is 0.
	UpInterval *time.Duration `json:"upInterval,omitempty" f5:"lax,not=inband|real-server|sasp|snmp-dca|snmp-dca-base|wmi" default:"0s"`
	// TimeUntilUp is how long checks must pass before the target counts as up.
	TimeUntilUp  *time.Duration `json:"timeUntilUp,omitempty" f5:"lax,not=inband" default:"0s"`
	ManualResume *bool          `json:"manualResume,omitempty" f5:"lax,not=firepass|inband|module-score|real-server|sasp|snmp-dca|snmp-dca-base|virtual-location|wmi" default:"false"`
	Transparent  *bool          `json:"transparent,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|tcp-half-open|udp" default:"false"`
	Adaptive     *bool          `json:"adaptive,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp" default:"false"`
	// Send is the request. A line break may be real, or written \r\n as on the device.
	Send *string `json:"send,omitempty" f5:"probe,only=http|http2|https|mssql|mysql|oracle|postgresql|tcp|udp|wap" default:"\"GET /\\\\r\\\\n\" if type=http|http2|https; \"default send string\" if type=udp; "`
	// Recv is a regular expression that a healthy reply matches.
	Recv *string `json:"recv,omitempty" f5:"probe,only=dns|http|http2|https|mssql|mysql|oracle|postgresql|tcp|udp|wap" default:""`
	// RecvDisable matches a reply that disables the target.
	RecvDisable *string `json:"recvDisable,omitempty" f5:"probe,only=http|http2|https|tcp|udp" default:""`
	// Reverse takes a match of Recv to mean down.
	Reverse  *bool   `json:"reverse,omitempty" f5:"lax,only=dns|http|http2|https|tcp|udp" default:"false"`
	IPDSCP   *int    `json:"ipDscp,omitempty" f5:"lax,only=http|http2|https|tcp" default:"0"`
	Username *string `json:"username,omitempty" f5:"only=firepass|ftp|http|http2|https|imap|ldap|mqtt|mssql|mysql|oracle|postgresql|nntp|pop3|radius|radius-accounting|smb|soap|wmi" default:"gtmuser if type=firepass; "`
	Password string  `json:"password,omitempty" trueup:"writeonly,secret" f5:"with=username,only=firepass|ftp|http|http2|https|imap|ldap|mqtt|mssql|mysql|oracle|postgresql|nntp|pop3|radius|smb|soap|wmi"`
	// SSLProfile is a server-ssl profile.
	SSLProfile *string `json:"sslProfile,omitempty" f5:"to=profile,only=http2|https" default:""`
	// Cert is the client certificate.
	Cert *string `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate,only=https|sip" default:""`
	// Key is its key file.
	Key *string `json:"key,omitempty" f5:"to=key-file,only=https|sip" default:""`
	// CipherList is for TMOS 13 and earlier on an https monitor, like Compatibility.
	CipherList                      *string                `json:"cipherlist,omitempty" f5:"only=firepass|https|sip" default:"\"HIGH:!ADH\" if type=firepass; \"DEFAULT:+SHA:+3DES:+kEDH\" if type=sip; "`
	Compatibility                   *bool                  `json:"compatibility,omitempty" f5:"lax,only=https|sip" default:"true"`
	Debug                           *bool                  `json:"debug,omitempty" f5:"yes,lax,not=http|https|tcp|gateway-icmp|diameter|dns|external|firepass|http2|icmp|inband|real-server|sasp|snmp-dca|snmp-dca-base|tcp-echo|tcp-half-open|wmi" default:"false"`
	ChaseReferrals                  *bool                  `json:"chaseReferrals,omitempty" f5:"yes,lax,only=ldap" default:"true"`
	MandatoryAttributes             *bool                  `json:"mandatoryAttributes,omitempty" f5:"yes,lax,only=ldap" default:"false"`
	ExpectFault                     *bool                  `json:"expectFault,omitempty" f5:"yes,lax,only=soap" default:"false"`
	AdaptiveDivergenceValue         *int                   `json:"adaptiveDivergenceValue,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp" default:"25"`
	ConcurrencyLimit                *int                   `json:"concurrencyLimit,omitempty" f5:"lax,only=firepass" default:"95"`
	MaxLoadAverage                  *int                   `json:"maxLoadAverage,omitempty" f5:"lax,only=firepass" default:"12"`
	Failures                        *int                   `json:"failures,omitempty" f5:"lax,only=inband" default:"3"`
	SNMPPort                        *int                   `json:"snmpPort,omitempty" f5:"lax,only=module-score" default:"161"`
	Count                           *int                   `json:"count,omitempty" f5:"lax,quoted,only=mssql|mysql|oracle|postgresql" default:"0"`
	AdaptiveSamplingTimespan        *time.Duration         `json:"adaptiveSamplingTimespan,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp" default:"300s"`
	FailureInterval                 *time.Duration         `json:"failureInterval,omitempty" f5:"lax,only=inband" default:"30s"`
	ResponseTime                    *time.Duration         `json:"responseTime,omitempty" f5:"lax,only=inband" default:"10s"`
	RetryTime                       *time.Duration         `json:"retryTime,omitempty" f5:"lax,only=inband" default:"300s"`
	AdaptiveLimit                   *time.Duration         `json:"adaptiveLimit,omitempty" f5:"ms,lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp" default:"200ms"`
	OriginRealm                     *string                `json:"originRealm,omitempty" f5:"only=diameter" default:"f5.com"`
	ProductName                     *string                `json:"productName,omitempty" f5:"only=diameter" default:"\"F5 BIGIP Diameter Health Monitoring\""`
	VendorID                        *string                `json:"vendorId,omitempty" f5:"only=diameter" default:"3375"`
	AcctApplicationID               *string                `json:"acctApplicationId,omitempty" f5:"only=diameter" default:""`
	AuthApplicationID               *string                `json:"authApplicationId,omitempty" f5:"only=diameter" default:""`
	HostIPAddress                   *string                `json:"hostIpAddress,omitempty" f5:"only=diameter" default:""`
	OriginHost                      *string                `json:"originHost,omitempty" f5:"only=diameter" default:""`
	VendorSpecificAcctApplicationID *string                `json:"vendorSpecificAcctApplicationId,omitempty" f5:"only=diameter" default:""`
	VendorSpecificAuthApplicationID *string                `json:"vendorSpecificAuthApplicationId,omitempty" f5:"only=diameter" default:""`
	VendorSpecificVendorID          *string                `json:"vendorSpecificVendorId,omitempty" f5:"only=diameter" default:""`
	Qname                           *string                `json:"qname,omitempty" f5:"only=dns" default:""`
	Args                            *string                `json:"args,omitempty" f5:"only=external" default:""`
	Filename                        *string                `json:"filename,omitempty" f5:"only=ftp|scripted" default:""`
	Folder                          *string                `json:"folder,omitempty" f5:"only=imap" default:"INBOX"`
	Base                            *string                `json:"base,omitempty" f5:"only=ldap" default:""`
	Filter                          *string                `json:"filter,omitempty" f5:"only=ldap|sip" default:""`
	SNMPCommunity                   *string                `json:"snmpCommunity,omitempty" f5:"only=module-score" default:"public"`
	SNMPVersion                     *string                `json:"snmpVersion,omitempty" f5:"only=module-score" default:"v2c"`
	SNMPIPAddress                   *string                `json:"snmpIpAddress,omitempty" f5:"only=module-score" default:""`
	MQTTVersion                     *string                `json:"mqttVersion,omitempty" f5:"only=mqtt" default:"3.1.1"`
	Clientid                        *string                `json:"clientid,omitempty" f5:"only=mqtt" default:""`
	Database                        *string                `json:"database,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:"\"%node_ip%:%node_port%:\" if type=oracle; "`
	RecvColumn                      *string                `json:"recvColumn,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:""`
	RecvRow                         *string                `json:"recvRow,omitempty" f5:"only=mssql|mysql|oracle|postgresql" default:""`
	Newsgroup                       *string                `json:"newsgroup,omitempty" f5:"only=nntp" default:""`
	NASIPAddress                    *string                `json:"nasIpAddress,omitempty" f5:"only=radius|radius-accounting" default:""`
	Agent                           *string                `json:"agent,omitempty" f5:"only=real-server|wmi" default:"\"Mozilla/4.0 (compatible: MSIE 5.0; Windows NT)\""`
	Command                         *string                `json:"command,omitempty" f5:"name=tmCommand,only=real-server|wmi" default:"\"GetCPUInfo, GetDiskInfo, GetOSInfo\" if type=wmi; GetServerStats"`
	Method                          *string                `json:"method,omitempty" f5:"only=real-server|soap|wmi" default:"GET if type=real-server; POST if type=wmi; "`
	Metrics                         *string                `json:"metrics,omitempty" f5:"only=real-server|wmi" default:"\"LoadPercentage, DiskUsage, PhysicalMemoryUsage:1.5, VirtualMemoryUsage:2.0\" if type=wmi; \"ServerBandwidth:1.5, CPUPercentUsage, MemoryUsage, TotalClientCount\""`
	ProgramNumber                   *string                `json:"programNumber,omitempty" f5:"only=rpc" default:""`
	VersionNumber                   *string                `json:"versionNumber,omitempty" f5:"only=rpc" default:""`
	Service                         *string                `json:"service,omitempty" f5:"only=sasp|smb" default:"3860 if type=sasp; "`
	PrimaryAddress                  *string                `json:"primaryAddress,omitempty" f5:"only=sasp" default:""`
	SecondaryAddress                *string                `json:"secondaryAddress,omitempty" f5:"only=sasp" default:""`
	FilterNeg                       *string                `json:"filterNeg,omitempty" f5:"only=sip" default:""`
	Headers                         *string                `json:"headers,omitempty" f5:"only=sip" default:""`
	Request                         *string                `json:"request,omitempty" f5:"only=sip" default:""`
	Get                             *string                `json:"get,omitempty" f5:"only=smb" default:""`
	Server                          *string                `json:"server,omitempty" f5:"only=smb" default:""`
	Domain                          *string                `json:"domain,omitempty" f5:"only=smtp" default:""`
	AgentType                       *string                `json:"agentType,omitempty" f5:"only=snmp-dca" default:"UCD"`
	Community                       *string                `json:"community,omitempty" f5:"only=snmp-dca|snmp-dca-base" default:"public"`
	CPUCoefficient                  *string                `json:"cpuCoefficient,omitempty" f5:"only=snmp-dca" default:"1.5"`
	CPUThreshold                    *string                `json:"cpuThreshold,omitempty" f5:"only=snmp-dca" default:"80"`
	DiskCoefficient                 *string                `json:"diskCoefficient,omitempty" f5:"only=snmp-dca" default:"2.0"`
	DiskThreshold                   *string                `json:"diskThreshold,omitempty" f5:"only=snmp-dca" default:"90"`
	MemoryCoefficient               *string                `json:"memoryCoefficient,omitempty" f5:"only=snmp-dca" default:"1.0"`
	MemoryThreshold                 *string                `json:"memoryThreshold,omitempty" f5:"only=snmp-dca" default:"70"`
	Version                         *string                `json:"version,omitempty" f5:"only=snmp-dca|snmp-dca-base" default:"v1"`
	Namespace                       *string                `json:"namespace,omitempty" f5:"only=soap" default:""`
	ParameterName                   *string                `json:"parameterName,omitempty" f5:"only=soap" default:""`
	ParameterType                   *string                `json:"parameterType,omitempty" f5:"only=soap" default:""`
	ParameterValue                  *string                `json:"parameterValue,omitempty" f5:"only=soap" default:""`
	ReturnType                      *string                `json:"returnType,omitempty" f5:"only=soap" default:""`
	ReturnValue                     *string                `json:"returnValue,omitempty" f5:"only=soap" default:""`
	SOAPAction                      *string                `json:"soapAction,omitempty" f5:"only=soap" default:""`
	URLPath                         *string                `json:"urlPath,omitempty" f5:"only=soap" default:""`
	AccountingNode                  *string                `json:"accountingNode,omitempty" f5:"only=wap" default:""`
	AccountingPort                  *string                `json:"accountingPort,omitempty" f5:"only=wap" default:""`
	CallID                          *string                `json:"callId,omitempty" f5:"only=wap" default:""`
	FramedAddress                   *string                `json:"framedAddress,omitempty" f5:"only=wap" default:""`
	ServerID                        *string                `json:"serverId,omitempty" f5:"only=wap" default:""`
	SessionID                       *string                `json:"sessionId,omitempty" f5:"only=wap" default:""`
	Post                            *string                `json:"post,omitempty" f5:"only=wmi" default:"\"RespFormat=HTML\""`
	URL                             *string                `json:"url,omitempty" f5:"only=wmi" default:"/scripts/F5Isapi.dll"`
	AcceptRcode                     AcceptRcode            `json:"acceptRcode,omitempty" f5:"only=dns" default:"no-error"`
	AdaptiveDivergenceType          AdaptiveDivergenceType `json:"adaptiveDivergenceType,omitempty" f5:"only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp" default:"relative"`
	AnswerContains                  AnswerContains         `json:"answerContains,omitempty" f5:"only=dns" default:"query-type"`
	Mode                            MonitorMode            `json:"mode,omitempty" f5:"only=diameter|ftp|rpc|sasp|sip" default:"passive if type=ftp; tcp if type=rpc; push if type=sasp; udp if type=sip"`
	Protocol                        MonitorProtocol        `json:"protocol,omitempty" f5:"only=sasp|soap" default:"http if type=soap; tcp"`
	Security                        MonitorSecurity        `json:"security,omitempty" f5:"only=ldap" default:"none"`
	Qtype                           QueryType              `json:"qtype,omitempty" f5:"only=dns" default:"a"`
	Run                             *string                `json:"run,omitempty" trueup:"optional,ref=file-external-monitor" f5:"to=file-external-monitor,only=external" default:""`
	// Pool is the full path of a pool, for the types that watch one. It is no reference.
	Pool   *string `json:"pool,omitempty" f5:"only=module-score|virtual-location" default:""`
	Secret string  `json:"secret,omitempty" trueup:"writeonly,secret" f5:"only=radius|radius-accounting|wap"`
	// Variables are passed to the program in its environment. Only the names that are given
	// are managed, and a nil value removes one.
	Variables map[string]*string `json:"variables,omitempty" trueup:"merged" f5:"variables,only=external|snmp-dca|snmp-dca-base" default:""`
}

// ObjectID gives the kind and the full path.
func (o Monitor) ObjectID() reconcile.ID {
	return ObjectID("monitor", o.Partition, o.SubPath, o.Name)
}

// MonitorType is the protocol that a monitor speaks.
type MonitorType string

// The values of [MonitorType].
const (
	MonitorHTTP             MonitorType = "http"
	MonitorHTTPS            MonitorType = "https"
	MonitorTCP              MonitorType = "tcp"
	MonitorGatewayICMP      MonitorType = "gateway-icmp"
	MonitorDiameter         MonitorType = "diameter"
	MonitorDNS              MonitorType = "dns"
	MonitorExternal         MonitorType = "external"
	MonitorFirepass         MonitorType = "firepass"
	MonitorFTP              MonitorType = "ftp"
	MonitorHTTP2            MonitorType = "http2"
	MonitorICMP             MonitorType = "icmp"
	MonitorIMAP             MonitorType = "imap"
	MonitorInband           MonitorType = "inband"
	MonitorLDAP             MonitorType = "ldap"
	MonitorModuleScore      MonitorType = "module-score"
	MonitorMQTT             MonitorType = "mqtt"
	MonitorMSSQL            MonitorType = "mssql"
	MonitorMySQL            MonitorType = "mysql"
	MonitorNNTP             MonitorType = "nntp"
	MonitorOracle           MonitorType = "oracle"
	MonitorPOP3             MonitorType = "pop3"
	MonitorPostgreSQL       MonitorType = "postgresql"
	MonitorRadius           MonitorType = "radius"
	MonitorRadiusAccounting MonitorType = "radius-accounting"
	MonitorRealServer       MonitorType = "real-server"
	MonitorRPC              MonitorType = "rpc"
	MonitorSASP             MonitorType = "sasp"
	MonitorScripted         MonitorType = "scripted"
	MonitorSIP              MonitorType = "sip"
	MonitorSMB              MonitorType = "smb"
	MonitorSMTP             MonitorType = "smtp"
	MonitorSNMPDCA          MonitorType = "snmp-dca"
	MonitorSNMPDCABase      MonitorType = "snmp-dca-base"
	MonitorSOAP             MonitorType = "soap"
	MonitorTCPEcho          MonitorType = "tcp-echo"
	MonitorTCPHalfOpen      MonitorType = "tcp-half-open"
	MonitorUDP              MonitorType = "udp"
	MonitorVirtualLocation  MonitorType = "virtual-location"
	MonitorWAP              MonitorType = "wap"
	MonitorWMI              MonitorType = "wmi"
)

// Values lists the known values.
func (MonitorType) Values() []string {
	return []string{"http", "https", "tcp", "gateway-icmp", "diameter", "dns", "external", "firepass", "ftp", "http2", "icmp", "imap", "inband", "ldap", "module-score", "mqtt", "mssql", "mysql", "nntp", "oracle", "pop3", "postgresql", "radius", "radius-accounting", "real-server", "rpc", "sasp", "scripted", "sip", "smb", "smtp", "snmp-dca", "snmp-dca-base", "soap", "tcp-echo", "tcp-half-open", "udp", "virtual-location", "wap", "wmi"}
}

// AcceptRcode is a choice among words.
type AcceptRcode string

// The values of [AcceptRcode].
const (
	AcceptRcodeNoError  AcceptRcode = "no-error"
	AcceptRcodeAnything AcceptRcode = "anything"
)

// Values lists the known values.
func (AcceptRcode) Values() []string {
	return []string{"no-error", "anything"}
}

// AdaptiveDivergenceType is a choice among words.
type AdaptiveDivergenceType string

// The values of [AdaptiveDivergenceType].
const (
	AdaptiveDivergenceTypeRelative AdaptiveDivergenceType = "relative"
	AdaptiveDivergenceTypeAbsolute AdaptiveDivergenceType = "absolute"
)

// Values lists the known values.
func (AdaptiveDivergenceType) Values() []string {
	return []string{"relative", "absolute"}
}

// AnswerContains is a choice among words.
type AnswerContains string

// The values of [AnswerContains].
const (
	AnswerContainsQueryType AnswerContains = "query-type"
	AnswerContainsAnyType   AnswerContains = "any-type"
	AnswerContainsAnything  AnswerContains = "anything"
)

// Values lists the known values.
func (AnswerContains) Values() []string {
	return []string{"query-type", "any-type", "anything"}
}

// MonitorMode is a choice among words.
type MonitorMode string

// The values of [MonitorMode].
const (
	MonitorModeTCP     MonitorMode = "tcp"
	MonitorModePassive MonitorMode = "passive"
	MonitorModePort    MonitorMode = "port"
	MonitorModeUDP     MonitorMode = "udp"
	MonitorModePull    MonitorMode = "pull"
	MonitorModePush    MonitorMode = "push"
	MonitorModeSips    MonitorMode = "sips"
	MonitorModeTLS     MonitorMode = "tls"
	MonitorModeMrTLS   MonitorMode = "mr-tls"
	MonitorModeMrSips  MonitorMode = "mr-sips"
	MonitorModeMrTCP   MonitorMode = "mr-tcp"
	MonitorModeMrUDP   MonitorMode = "mr-udp"
	MonitorModeMrSCTP  MonitorMode = "mr-sctp"
)

// Values lists the known values.
func (MonitorMode) Values() []string {
	return []string{"tcp", "passive", "port", "udp", "pull", "push", "sips", "tls", "mr-tls", "mr-sips", "mr-tcp", "mr-udp", "mr-sctp"}
}

// MonitorProtocol is a choice among words.
type MonitorProtocol string

// The values of [MonitorProtocol].
const (
	MonitorProtocolTCP   MonitorProtocol = "tcp"
	MonitorProtocolUDP   MonitorProtocol = "udp"
	MonitorProtocolHTTP  MonitorProtocol = "http"
	MonitorProtocolHTTPS MonitorProtocol = "https"
)

// Values lists the known values.
func (MonitorProtocol) Values() []string {
	return []string{"tcp", "udp", "http", "https"}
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

// QueryType is a choice among words.
type QueryType string

// The values of [QueryType].
const (
	QueryTypeA    QueryType = "a"
	QueryTypeAAAA QueryType = "aaaa"
)

// Values lists the known values.
func (QueryType) Values() []string {
	return []string{"a", "aaaa"}
}
