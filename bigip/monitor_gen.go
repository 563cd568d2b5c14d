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
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"immutable,ref=monitor" f5:"to=monitor"`
	Description  *string `json:"description,omitempty"`
	// Destination is what is checked, as in "*:8080"; * is the member's own address or port. A
	// change between * and a fixed value replaces the monitor.
	Destination string        `json:"destination,omitempty" trueup:"conditional" f5:"target=icmp|tcp-echo,not=diameter|inband|module-score|real-server|sasp|snmp-dca|snmp-dca-base|virtual-location"`
	Interval    time.Duration `json:"interval,omitempty" f5:"zero=auto,not=inband"`
	Timeout     time.Duration `json:"timeout,omitempty" f5:"not=inband"`
	// UpInterval replaces Interval while the target is up, unless it is 0.
	UpInterval *time.Duration `json:"upInterval,omitempty" f5:"lax,not=inband|real-server|sasp|snmp-dca|snmp-dca-base|wmi"`
	// TimeUntilUp is how long checks must pass before the target counts as up.
	TimeUntilUp  *time.Duration `json:"timeUntilUp,omitempty" f5:"lax,not=inband"`
	ManualResume *bool          `json:"manualResume,omitempty" f5:"lax,not=firepass|inband|module-score|real-server|sasp|snmp-dca|snmp-dca-base|virtual-location|wmi"`
	Transparent  *bool          `json:"transparent,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|tcp-half-open|udp"`
	Adaptive     *bool          `json:"adaptive,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp"`
	// Send is the request. A line break may be real, or written \r\n as on the device.
	Send *string `json:"send,omitempty" f5:"probe,only=http|http2|https|mssql|mysql|oracle|postgresql|tcp|udp|wap"`
	// Recv is a regular expression that a healthy reply matches.
	Recv *string `json:"recv,omitempty" f5:"probe,only=dns|http|http2|https|mssql|mysql|oracle|postgresql|tcp|udp|wap"`
	// RecvDisable matches a reply that disables the target.
	RecvDisable *string `json:"recvDisable,omitempty" f5:"probe,only=http|http2|https|tcp|udp"`
	// Reverse takes a match of Recv to mean down.
	Reverse  *bool   `json:"reverse,omitempty" f5:"lax,only=dns|http|http2|https|tcp|udp"`
	IPDSCP   *int    `json:"ipDscp,omitempty" f5:"lax,only=http|http2|https|tcp"`
	Username *string `json:"username,omitempty" f5:"only=firepass|ftp|http|http2|https|imap|ldap|mqtt|mssql|mysql|oracle|postgresql|nntp|pop3|radius|radius-accounting|smb|soap|wmi"`
	Password string  `json:"password,omitempty" trueup:"writeonly,secret" f5:"with=username,only=firepass|ftp|http|http2|https|imap|ldap|mqtt|mssql|mysql|oracle|postgresql|nntp|pop3|radius|smb|soap|wmi"`
	// SSLProfile is a server-ssl profile.
	SSLProfile *string `json:"sslProfile,omitempty" f5:"to=profile,only=http2|https"`
	// Cert is the client certificate.
	Cert *string `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate,only=https|sip"`
	// Key is its key file.
	Key *string `json:"key,omitempty" f5:"to=key-file,only=https|sip"`
	// CipherList is for TMOS 13 and earlier on an https monitor, like Compatibility.
	CipherList                      *string                `json:"cipherlist,omitempty" f5:"only=firepass|https|sip"`
	Compatibility                   *bool                  `json:"compatibility,omitempty" f5:"lax,only=https|sip"`
	Debug                           *bool                  `json:"debug,omitempty" f5:"yes,lax,not=http|https|tcp|gateway-icmp|diameter|dns|external|firepass|http2|icmp|inband|real-server|sasp|snmp-dca|snmp-dca-base|tcp-echo|tcp-half-open|wmi"`
	ChaseReferrals                  *bool                  `json:"chaseReferrals,omitempty" f5:"yes,lax,only=ldap"`
	MandatoryAttributes             *bool                  `json:"mandatoryAttributes,omitempty" f5:"yes,lax,only=ldap"`
	ExpectFault                     *bool                  `json:"expectFault,omitempty" f5:"yes,lax,only=soap"`
	AdaptiveDivergenceValue         *int                   `json:"adaptiveDivergenceValue,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp"`
	ConcurrencyLimit                *int                   `json:"concurrencyLimit,omitempty" f5:"lax,only=firepass"`
	MaxLoadAverage                  *int                   `json:"maxLoadAverage,omitempty" f5:"lax,only=firepass"`
	Failures                        *int                   `json:"failures,omitempty" f5:"lax,only=inband"`
	SNMPPort                        *int                   `json:"snmpPort,omitempty" f5:"lax,only=module-score"`
	Count                           *int                   `json:"count,omitempty" f5:"lax,quoted,only=mssql|mysql|oracle|postgresql"`
	AdaptiveSamplingTimespan        *time.Duration         `json:"adaptiveSamplingTimespan,omitempty" f5:"lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp"`
	FailureInterval                 *time.Duration         `json:"failureInterval,omitempty" f5:"lax,only=inband"`
	ResponseTime                    *time.Duration         `json:"responseTime,omitempty" f5:"lax,only=inband"`
	RetryTime                       *time.Duration         `json:"retryTime,omitempty" f5:"lax,only=inband"`
	AdaptiveLimit                   *time.Duration         `json:"adaptiveLimit,omitempty" f5:"ms,lax,only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp"`
	OriginRealm                     *string                `json:"originRealm,omitempty" f5:"only=diameter"`
	ProductName                     *string                `json:"productName,omitempty" f5:"only=diameter"`
	VendorID                        *string                `json:"vendorId,omitempty" f5:"only=diameter"`
	AcctApplicationID               *string                `json:"acctApplicationId,omitempty" f5:"only=diameter"`
	AuthApplicationID               *string                `json:"authApplicationId,omitempty" f5:"only=diameter"`
	HostIPAddress                   *string                `json:"hostIpAddress,omitempty" f5:"only=diameter"`
	OriginHost                      *string                `json:"originHost,omitempty" f5:"only=diameter"`
	VendorSpecificAcctApplicationID *string                `json:"vendorSpecificAcctApplicationId,omitempty" f5:"only=diameter"`
	VendorSpecificAuthApplicationID *string                `json:"vendorSpecificAuthApplicationId,omitempty" f5:"only=diameter"`
	VendorSpecificVendorID          *string                `json:"vendorSpecificVendorId,omitempty" f5:"only=diameter"`
	Qname                           *string                `json:"qname,omitempty" f5:"only=dns"`
	Args                            *string                `json:"args,omitempty" f5:"only=external"`
	Filename                        *string                `json:"filename,omitempty" f5:"only=ftp|scripted"`
	Folder                          *string                `json:"folder,omitempty" f5:"only=imap"`
	Base                            *string                `json:"base,omitempty" f5:"only=ldap"`
	Filter                          *string                `json:"filter,omitempty" f5:"only=ldap|sip"`
	SNMPCommunity                   *string                `json:"snmpCommunity,omitempty" f5:"only=module-score"`
	SNMPVersion                     *string                `json:"snmpVersion,omitempty" f5:"only=module-score"`
	SNMPIPAddress                   *string                `json:"snmpIpAddress,omitempty" f5:"only=module-score"`
	MQTTVersion                     *string                `json:"mqttVersion,omitempty" f5:"only=mqtt"`
	Clientid                        *string                `json:"clientid,omitempty" f5:"only=mqtt"`
	Database                        *string                `json:"database,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	RecvColumn                      *string                `json:"recvColumn,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	RecvRow                         *string                `json:"recvRow,omitempty" f5:"only=mssql|mysql|oracle|postgresql"`
	Newsgroup                       *string                `json:"newsgroup,omitempty" f5:"only=nntp"`
	NASIPAddress                    *string                `json:"nasIpAddress,omitempty" f5:"only=radius|radius-accounting"`
	Agent                           *string                `json:"agent,omitempty" f5:"only=real-server|wmi"`
	Command                         *string                `json:"command,omitempty" f5:"name=tmCommand,only=real-server|wmi"`
	Method                          *string                `json:"method,omitempty" f5:"only=real-server|soap|wmi"`
	Metrics                         *string                `json:"metrics,omitempty" f5:"only=real-server|wmi"`
	ProgramNumber                   *string                `json:"programNumber,omitempty" f5:"only=rpc"`
	VersionNumber                   *string                `json:"versionNumber,omitempty" f5:"only=rpc"`
	Service                         *string                `json:"service,omitempty" f5:"only=sasp|smb"`
	PrimaryAddress                  *string                `json:"primaryAddress,omitempty" f5:"only=sasp"`
	SecondaryAddress                *string                `json:"secondaryAddress,omitempty" f5:"only=sasp"`
	FilterNeg                       *string                `json:"filterNeg,omitempty" f5:"only=sip"`
	Headers                         *string                `json:"headers,omitempty" f5:"only=sip"`
	Request                         *string                `json:"request,omitempty" f5:"only=sip"`
	Get                             *string                `json:"get,omitempty" f5:"only=smb"`
	Server                          *string                `json:"server,omitempty" f5:"only=smb"`
	Domain                          *string                `json:"domain,omitempty" f5:"only=smtp"`
	AgentType                       *string                `json:"agentType,omitempty" f5:"only=snmp-dca"`
	Community                       *string                `json:"community,omitempty" f5:"only=snmp-dca|snmp-dca-base"`
	CPUCoefficient                  *string                `json:"cpuCoefficient,omitempty" f5:"only=snmp-dca"`
	CPUThreshold                    *string                `json:"cpuThreshold,omitempty" f5:"only=snmp-dca"`
	DiskCoefficient                 *string                `json:"diskCoefficient,omitempty" f5:"only=snmp-dca"`
	DiskThreshold                   *string                `json:"diskThreshold,omitempty" f5:"only=snmp-dca"`
	MemoryCoefficient               *string                `json:"memoryCoefficient,omitempty" f5:"only=snmp-dca"`
	MemoryThreshold                 *string                `json:"memoryThreshold,omitempty" f5:"only=snmp-dca"`
	Version                         *string                `json:"version,omitempty" f5:"only=snmp-dca|snmp-dca-base"`
	Namespace                       *string                `json:"namespace,omitempty" f5:"only=soap"`
	ParameterName                   *string                `json:"parameterName,omitempty" f5:"only=soap"`
	ParameterType                   *string                `json:"parameterType,omitempty" f5:"only=soap"`
	ParameterValue                  *string                `json:"parameterValue,omitempty" f5:"only=soap"`
	ReturnType                      *string                `json:"returnType,omitempty" f5:"only=soap"`
	ReturnValue                     *string                `json:"returnValue,omitempty" f5:"only=soap"`
	SOAPAction                      *string                `json:"soapAction,omitempty" f5:"only=soap"`
	URLPath                         *string                `json:"urlPath,omitempty" f5:"only=soap"`
	AccountingNode                  *string                `json:"accountingNode,omitempty" f5:"only=wap"`
	AccountingPort                  *string                `json:"accountingPort,omitempty" f5:"only=wap"`
	CallID                          *string                `json:"callId,omitempty" f5:"only=wap"`
	FramedAddress                   *string                `json:"framedAddress,omitempty" f5:"only=wap"`
	ServerID                        *string                `json:"serverId,omitempty" f5:"only=wap"`
	SessionID                       *string                `json:"sessionId,omitempty" f5:"only=wap"`
	Post                            *string                `json:"post,omitempty" f5:"only=wmi"`
	URL                             *string                `json:"url,omitempty" f5:"only=wmi"`
	AcceptRcode                     AcceptRcode            `json:"acceptRcode,omitempty" f5:"only=dns"`
	AdaptiveDivergenceType          AdaptiveDivergenceType `json:"adaptiveDivergenceType,omitempty" f5:"only=dns|gateway-icmp|icmp|tcp-echo|http|http2|https|tcp|udp"`
	AnswerContains                  AnswerContains         `json:"answerContains,omitempty" f5:"only=dns"`
	Mode                            MonitorMode            `json:"mode,omitempty" f5:"only=diameter|ftp|rpc|sasp|sip"`
	Protocol                        MonitorProtocol        `json:"protocol,omitempty" f5:"only=sasp|soap"`
	Security                        MonitorSecurity        `json:"security,omitempty" f5:"only=ldap"`
	Qtype                           QueryType              `json:"qtype,omitempty" f5:"only=dns"`
	Run                             *string                `json:"run,omitempty" trueup:"optional,ref=file-external-monitor" f5:"to=file-external-monitor,only=external"`
	// Pool is the full path of a pool, for the types that watch one. It is no reference.
	Pool   *string `json:"pool,omitempty" f5:"only=module-score|virtual-location"`
	Secret string  `json:"secret,omitempty" trueup:"writeonly,secret" f5:"only=radius|radius-accounting|wap"`
	// Variables are passed to the program in its environment. Only the names that are given
	// are managed, and a nil value removes one.
	Variables map[string]*string `json:"variables,omitempty" trueup:"merged" f5:"variables,only=external|snmp-dca|snmp-dca-base"`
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
