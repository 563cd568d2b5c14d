package netscaler

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const monitorKind = "lbmonitor"

// LBMonitor is a health probe. It has no comment, so its owner is in the ledger.
// The built-in ones, such as "http" and "ping", can be bound without being listed.
type LBMonitor struct {
	_ [0]func()

	Name string      `json:"name,omitempty" trueup:"key" nitro:"name=monitorname" alias:"monitorname"`
	Type MonitorType `json:"type,omitempty" trueup:"immutable,required" nitro:"selects"`

	// Interval is the time between probes, and must be longer than RespTimeout.
	Interval    time.Duration `json:"interval,omitempty" nitro:"unitfield=units3,range=1-20940,coupled" default:"5s"`
	RespTimeout time.Duration `json:"resptimeout,omitempty" nitro:"unitfield=units4,range=1-20939,coupled" default:"2s"`
	// DownTime is the time between probes of something that is down.
	DownTime time.Duration `json:"downtime,omitempty" nitro:"unitfield=units2,range=1-20939" default:"30s"`
	// Deviation is added to the response time that LRTM learns.
	Deviation *time.Duration `json:"deviation,omitempty" nitro:"unitfield=units1,range=0-20939" default:"0s"`
	// Retries is how many probes settle the state. FailureRetries of them must
	// fail, or all if it is zero, and SuccessRetries in a row bring it back.
	Retries        int  `json:"retries,omitempty" nitro:"range=1-127,coupled" default:"3"`
	FailureRetries *int `json:"failureretries,omitempty" nitro:"range=0-32,coupled" default:"0"`
	SuccessRetries int  `json:"successretries,omitempty" nitro:"range=1-32" default:"1"`

	// HTTPRequest is the method and path, such as "GET /healthz".
	HTTPRequest string `json:"httprequest,omitempty" default:"HEAD / if type=HTTP"`
	// RespCode holds the good codes and ranges, such as "200-204". It is compared
	// as a set of codes, and left to the appliance while nil.
	RespCode []string `json:"respcode,omitempty" trueup:"optional" default:"[\"200\"] if type=HTTP"`
	// Send and Recv are the probe and the expected answer of an ECV monitor.
	Send *string `json:"send,omitempty" default:"GET / if type=HTTP-ECV; "`
	Recv *string `json:"recv,omitempty" default:""`
	// CustomHeaders are header lines, each ending in "\r\n".
	CustomHeaders *string `json:"customheaders,omitempty" default:""`
	// DestIP and DestPort redirect the probe. Port zero is the service's own.
	DestIP   *string `json:"destip,omitempty" nitro:"address,blank=0.0.0.0" default:""`
	DestPort *int    `json:"destport,omitempty" nitro:"range=0-65535" default:"0"`
	// Secure probes over TLS.
	Secure *bool `json:"secure,omitempty" nitro:"bool=YES/NO" default:"false"`
	// Reverse makes a good answer mean down.
	Reverse     *bool `json:"reverse,omitempty" nitro:"bool=YES/NO" default:"false"`
	Transparent *bool `json:"transparent,omitempty" nitro:"bool=YES/NO" default:"false"`
	// LRTM measures response times, for the method of that name.
	LRTM *bool `json:"lrtm,omitempty" nitro:"bool=ENABLED/DISABLED,read=lrtmconfstr" default:"false"`
	// Action is for monitors of type HTTP-INLINE.
	Action MonitorAction `json:"action,omitempty" nitro:"blank=Not applicable" default:"DOWN if type=HTTP-INLINE"`
	State  State         `json:"state,omitempty" default:"ENABLED"`

	Username          *string `json:"username,omitempty" default:""`
	Password          string  `json:"password,omitempty" trueup:"writeonly,secret"`
	SecondaryPassword string  `json:"secondarypassword,omitempty" trueup:"writeonly,secret"`
	// RadKey is the shared secret of a RADIUS server.
	RadKey string `json:"radkey,omitempty" trueup:"writeonly,secret"`
	// SecureArgs are the secret arguments of a USER monitor's script.
	SecureArgs string `json:"secureargs,omitempty" trueup:"writeonly,secret"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	Metrics      []MetricBinding     `json:"metrics,omitempty" trueup:"optional,shared" nitro:"bind=metric,only=LOAD" default:""`
	Certificates []SSLCertKeyBinding `json:"certificates,omitempty" trueup:"optional,shared" nitro:"bind=sslcertkey,if=secure" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	RTSPRequest                      *string              `json:"rtsprequest,omitempty" nitro:"only=RTSP"`
	MaxForwards                      *int                 `json:"maxforwards,omitempty" nitro:"range=0-255,only=SIP-UDP|SIP-TCP,usual=1" default:"1"`
	SIPMethod                        SIPMethod            `json:"sipmethod,omitempty" nitro:"only=SIP-UDP|SIP-TCP"`
	SIPURI                           string               `json:"sipuri,omitempty" nitro:"only=SIP-UDP|SIP-TCP,nounset"`
	SIPRegURI                        *string              `json:"sipreguri,omitempty" nitro:"only=SIP-UDP|SIP-TCP" default:""`
	Query                            *string              `json:"query,omitempty" nitro:"only=DNS|DNS-TCP|LDNS-DNS" default:""`
	QueryType                        LBMonitorQueryType   `json:"querytype,omitempty" nitro:"only=DNS|DNS-TCP|LDNS-DNS"`
	ScriptName                       *string              `json:"scriptname,omitempty" nitro:"file=/nsconfig/monitors" default:" if type=USER"`
	ScriptArgs                       *string              `json:"scriptargs,omitempty" default:" if type=USER"`
	DispatcherIP                     *string              `json:"dispatcherip,omitempty" nitro:"blank=0.0.0.0,address" default:""`
	DispatcherPort                   *int                 `json:"dispatcherport,omitempty" nitro:"usual=0" default:"0"`
	LogonPointName                   *string              `json:"logonpointname,omitempty" nitro:"only=CITRIX-AAC-LOGINPAGE|CITRIX-AAC-LAS" default:""`
	LasVersion                       *string              `json:"lasversion,omitempty" nitro:"only=CITRIX-AAC-LOGINPAGE|CITRIX-AAC-LAS" default:""`
	RadNASID                         *string              `json:"radnasid,omitempty" nitro:"only=RADIUS|RADIUS_ACCOUNTING" default:""`
	RadNASIP                         *string              `json:"radnasip,omitempty" nitro:"blank=0.0.0.0,only=RADIUS|RADIUS_ACCOUNTING,address" default:""`
	RadAccountType                   *int                 `json:"radaccounttype,omitempty" nitro:"range=0-15,only=RADIUS_ACCOUNTING,usual=1" default:"1"`
	RadFramedIP                      *string              `json:"radframedip,omitempty" nitro:"blank=0.0.0.0,only=RADIUS_ACCOUNTING,address" default:""`
	RadAPN                           *string              `json:"radapn,omitempty" nitro:"only=RADIUS_ACCOUNTING" default:""`
	RadMSISDN                        *string              `json:"radmsisdn,omitempty" nitro:"only=RADIUS_ACCOUNTING" default:""`
	RadAccountSession                *string              `json:"radaccountsession,omitempty" nitro:"only=RADIUS_ACCOUNTING" default:""`
	RespTimeoutThresh                *int                 `json:"resptimeoutthresh,omitempty" nitro:"range=0-100,usual=0" default:"0"`
	AlertRetries                     *int                 `json:"alertretries,omitempty" nitro:"range=0-32,usual=0" default:"0"`
	IPTunnel                         *bool                `json:"iptunnel,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	TOS                              *bool                `json:"tos,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	TOSID                            *int                 `json:"tosid,omitempty" nitro:"range=1-63" default:""`
	ValidateCred                     *bool                `json:"validatecred,omitempty" nitro:"bool=YES/NO,only=CITRIX-XD-DDC,usual=NO" default:"false"`
	Domain                           *string              `json:"domain,omitempty" nitro:"only=CITRIX-XD-DDC|CITRIX-WI-EXTENDED" default:""`
	IPAddress                        []string             `json:"ipaddress,omitempty" trueup:"optional" nitro:"only=DNS|DNS-TCP|LDNS-DNS" default:""`
	Group                            *string              `json:"group,omitempty" nitro:"only=NNTP" default:""`
	FileName                         *string              `json:"filename,omitempty" nitro:"only=FTP-EXTENDED" default:""`
	BaseDN                           *string              `json:"basedn,omitempty" nitro:"only=LDAP" default:""`
	BindDN                           *string              `json:"binddn,omitempty" nitro:"only=LDAP" default:""`
	Filter                           *string              `json:"filter,omitempty" nitro:"only=LDAP" default:""`
	Attribute                        *string              `json:"attribute,omitempty" nitro:"only=LDAP" default:""`
	Database                         *string              `json:"database,omitempty" nitro:"only=MYSQL|MYSQL-ECV|MSSQL-ECV|ORACLE-ECV" default:""`
	OracleSID                        *string              `json:"oraclesid,omitempty" nitro:"only=ORACLE-ECV" default:""`
	SQLQuery                         *string              `json:"sqlquery,omitempty" nitro:"only=MYSQL|MYSQL-ECV|MSSQL-ECV|ORACLE-ECV" default:""`
	EvalRule                         string               `json:"evalrule,omitempty" nitro:"only=MYSQL|MYSQL-ECV|MSSQL-ECV|ORACLE-ECV,expression,nounset"`
	MSSQLProtocolVersion             MSSQLProtocolVersion `json:"mssqlprotocolversion,omitempty" nitro:"only=MSSQL-ECV,usual=70" default:"70"`
	SNMPOID                          *string              `json:"snmpoid,omitempty" nitro:"name=Snmpoid,only=SNMP|LOAD" default:""`
	SNMPCommunity                    string               `json:"snmpcommunity,omitempty" trueup:"writeonly,secret" nitro:"only=SNMP|LOAD"`
	SNMPThreshold                    *string              `json:"snmpthreshold,omitempty" nitro:"only=SNMP|LOAD" default:""`
	SNMPVersion                      SNMPVersion          `json:"snmpversion,omitempty" nitro:"only=SNMP|LOAD"`
	MetricTable                      *string              `json:"metrictable,omitempty" trueup:"fold" nitro:"uses=lbmetrictable,only=LOAD" default:""`
	Application                      string               `json:"application,omitempty" nitro:"only=CITRIX-XML-SERVICE,nounset"`
	SitePath                         string               `json:"sitepath,omitempty" nitro:"only=CITRIX-WEB-INTERFACE|CITRIX-WI-EXTENDED,nounset"`
	StoreName                        string               `json:"storename,omitempty" nitro:"only=STOREFRONT,nounset"`
	StorefrontAcctService            *bool                `json:"storefrontacctservice,omitempty" nitro:"bool=YES/NO,only=STOREFRONT,usual=YES,nounset" default:"true"`
	NetProfile                       *string              `json:"netprofile,omitempty" trueup:"fold" nitro:"uses=netprofile" default:""`
	OriginHost                       *string              `json:"originhost,omitempty" nitro:"only=DIAMETER" default:""`
	OriginRealm                      *string              `json:"originrealm,omitempty" nitro:"only=DIAMETER" default:""`
	HostIPAddress                    *string              `json:"hostipaddress,omitempty" nitro:"only=DIAMETER"`
	VendorID                         *int                 `json:"vendorid,omitempty" nitro:"only=DIAMETER"`
	ProductName                      *string              `json:"productname,omitempty" nitro:"only=DIAMETER" default:""`
	FirmwareRevision                 *int                 `json:"firmwarerevision,omitempty" nitro:"only=DIAMETER"`
	AuthApplicationID                []int                `json:"authapplicationid,omitempty" trueup:"optional" nitro:"only=DIAMETER" default:""`
	AcctApplicationID                []int                `json:"acctapplicationid,omitempty" trueup:"optional" nitro:"only=DIAMETER" default:""`
	InbandSecurityID                 InbandSecurityID     `json:"inbandsecurityid,omitempty" nitro:"only=DIAMETER"`
	SupportedVendorIDs               []int                `json:"supportedvendorids,omitempty" trueup:"optional" nitro:"only=DIAMETER" default:""`
	VendorSpecificVendorID           *int                 `json:"vendorspecificvendorid,omitempty" nitro:"range=1-4294967295,only=DIAMETER"`
	VendorSpecificAuthApplicationIDs []int                `json:"vendorspecificauthapplicationids,omitempty" trueup:"optional" nitro:"only=DIAMETER" default:""`
	VendorSpecificAcctApplicationIDs []int                `json:"vendorspecificacctapplicationids,omitempty" trueup:"optional" nitro:"only=DIAMETER" default:""`
	KCDAccount                       *string              `json:"kcdaccount,omitempty" trueup:"fold" nitro:"uses=aaakcdaccount,only=MSSQL-ECV" default:""`
	StoreDB                          *bool                `json:"storedb,omitempty" nitro:"bool=ENABLED/DISABLED,only=MYSQL|MYSQL-ECV|MSSQL-ECV|ORACLE-ECV,usual=DISABLED" default:"false"`
	StorefrontCheckBackendServices   *bool                `json:"storefrontcheckbackendservices,omitempty" nitro:"bool=YES/NO,only=STOREFRONT,usual=NO,nounset" default:"false"`
	TROFSCode                        *int                 `json:"trofscode,omitempty" nitro:"usual=0" default:"0"`
	TROFSString                      *string              `json:"trofsstring,omitempty" default:""`
	SSLProfile                       *string              `json:"sslprofile,omitempty" trueup:"fold" nitro:"uses=sslprofile" default:""`
	MQTTClientIdentifier             *string              `json:"mqttclientidentifier,omitempty" nitro:"only=MQTT" default:""`
	MQTTVersion                      *int                 `json:"mqttversion,omitempty" nitro:"range=3-4294967295,only=MQTT,usual=4" default:"4"`
	GRPCHealthCheck                  *bool                `json:"grpchealthcheck,omitempty" nitro:"bool=YES/NO,only=HTTP2,usual=NO" default:"false"`
	GRPCStatusCode                   []int                `json:"grpcstatuscode,omitempty" trueup:"optional" nitro:"only=HTTP2" default:""`
	GRPCServiceName                  *string              `json:"grpcservicename,omitempty" nitro:"only=HTTP2" default:""`
}

// ObjectID implements [reconcile.Object].
func (m LBMonitor) ObjectID() reconcile.ID { return reconcile.ID{Kind: monitorKind, Key: m.Name} }

// MonitorBinding attaches a monitor to a [Service] or a [ServiceGroup].
type MonitorBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=lbmonitor" nitro:"name=monitor_name" alias:"monitor_name"`
	// Weight counts towards the parent's MonThreshold.
	Weight int   `json:"weight,omitempty" nitro:"range=1-100,default=1" default:"1"`
	State  State `json:"monstate,omitempty" nitro:"switches,default=ENABLED" default:"ENABLED"`
	// Passive keeps a LOAD monitor from ever marking the service down.
	Passive *bool `json:"passive,omitempty" trueup:"immutable" default:"false"`
}

func (c *Client) monitorRules() resource.Rules {
	return resource.Rules{Object: LBMonitor{}, Finish: finishMonitor, BuiltIn: resource.On(isBuiltInMonitor), Spec: resource.Spec{
		Canonical: resource.Editing(respellMonitor),
		Validate:  resource.Checking(checkMonitor),
		Prepare: resource.Preparing(func(m LBMonitor, f *resource.Faults) {
			m.Interval, m.RespTimeout, m.Retries = cmp.Or(m.Interval, 5*time.Second), cmp.Or(m.RespTimeout, 2*time.Second), cmp.Or(m.Retries, 3)
			checkMonitor(m, f)
		}),
		Referrers: c.backendsBoundTo("lbmonbindings"),
	}}
}

func (t MonitorType) takesRequest() bool {
	return t == MonitorHTTP || t == MonitorHTTPInline || t == MonitorHTTP2
}

func (t MonitorType) takesCodes() bool {
	return t.takesRequest() || slices.Contains([]MonitorType{"RADIUS", "RADIUS_ACCOUNTING", "SIP-UDP", "SIP-TCP", "RTSP", "DIAMETER"}, t)
}

func (t MonitorType) takesText() bool {
	return t == MonitorHTTP2 || strings.HasSuffix(string(t), "-ECV")
}

// finishMonitor drops what the appliance returns for a type but would refuse.
func finishMonitor(_ context.Context, _ resource.Reader, raw api.Row, object reconcile.Object) (reconcile.Object, error) {
	m := object.(LBMonitor)
	if lrtm := raw.Text("lrtm"); lrtm != "" {
		m.LRTM = new(State(lrtm) == Enabled)
	}
	if !slices.Contains(m.Type.Values(), string(m.Type)) {
		return m, nil
	}
	if !m.Type.takesRequest() {
		m.HTTPRequest = ""
	}
	if !m.Type.takesCodes() {
		m.RespCode = nil
	}
	if !m.Type.takesText() {
		m.Send, m.Recv = nil, nil
	}
	return m, nil
}

// respellMonitor spells a cleared field as the default that it would return to.
func respellMonitor(m *LBMonitor) {
	if m.Type == MonitorHTTP && m.RespCode != nil && len(m.RespCode) == 0 {
		m.RespCode = []string{"200"}
	}
	if m.Type == MonitorHTTPECV && m.Send != nil && *m.Send == "" {
		m.Send = new("GET /")
	}
	if m.Type != MonitorHTTPInline && m.Action == MonitorActionDown {
		m.Action = ""
	}
	if merged, err := mergeResponseCodes(m.RespCode); err == nil && len(merged) > 0 {
		m.RespCode = merged
	}
}

func checkMonitor(m LBMonitor, f *resource.Faults) {
	f.When(m.Interval != 0 && m.Interval <= m.RespTimeout, "interval", "%s must be longer than resptimeout, %s", m.Interval, m.RespTimeout)
	f.When(m.Retries != 0 && codec.ValueOf(m.FailureRetries) >= m.Retries, "failureretries", "must be less than retries, %d", m.Retries)
	_, err := mergeResponseCodes(m.RespCode)
	f.When(err != nil, "respcode", "%w", err)
	f.When(len(m.RespCode) > maxResponseRanges, "respcode", "has more than %d ranges", maxResponseRanges)
	if !slices.Contains(m.Type.Values(), string(m.Type)) {
		return
	}
	const misplaced = "does not apply to type %s"
	f.When(m.HTTPRequest != "" && !m.Type.takesRequest(), "httprequest", misplaced, m.Type)
	f.When(len(m.RespCode) > 0 && !m.Type.takesCodes(), "respcode", misplaced, m.Type)
	f.When(codec.ValueOf(m.Send) != "" && !m.Type.takesText(), "send", misplaced, m.Type)
	f.When(codec.ValueOf(m.Recv) != "" && !m.Type.takesText(), "recv", misplaced, m.Type)
	f.When(m.Action != "" && m.Type != MonitorHTTPInline, "action", misplaced, m.Type)
}

// isDefaultMonitor picks those that the appliance binds and unbinds by itself.
func isDefaultMonitor(name string) bool {
	return slices.Contains([]string{"tcp-default", "ping-default", "quic-default"}, strings.ToLower(name))
}

// isBuiltInMonitor goes by name, since these carry no sign of it.
func isBuiltInMonitor(m LBMonitor) bool {
	switch m.Name {
	case "kafka-autodiscover", "arp", "nd6", "ping", "tcp", "http", "tcp-ecv", "http-ecv", "udp-ecv", "dns", "ftp", "tcps", "https", "tcps-ecv", "https-ecv",
		"xdm", "xnc", "mqtt", "mqtt-tls", "http2direct", "http2ssl", "dtls", "ldns-ping", "ldns-tcp", "ldns-dns", "stasecure", "sta":
		return true
	}
	return isDefaultMonitor(m.Name) || strings.HasPrefix(m.Name, "VPN_INT_MON-")
}

func withoutDefaultMonitor(monitors []MonitorBinding) []MonitorBinding {
	if monitors = slices.DeleteFunc(monitors, func(m MonitorBinding) bool { return isDefaultMonitor(m.Name) }); len(monitors) == 0 {
		return nil
	}
	return monitors
}
