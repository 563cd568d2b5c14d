package netscaler

import (
	"cmp"
	"strings"
	"time"

	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const csVServerKind = "csvserver"

// CSVServer is a content switching virtual server: it hands each request to an
// [LBVServer]. It cannot share its name, or its address and port, with any other
// virtual server.
type CSVServer struct {
	_ [0]func()

	Name        string      `json:"name,omitempty" trueup:"key"`
	ServiceType ServiceType `json:"servicetype,omitempty" trueup:"immutable,required"`
	// IPv46 is the address that clients connect to, or [NoAddress], which is the
	// default. One address changes to another in place.
	IPv46 string `json:"ipv46,omitempty" trueup:"conditional" nitro:"address,nounset,default=0.0.0.0" default:"0.0.0.0"`
	Port  int    `json:"port,omitempty" trueup:"immutable" nitro:"range=0-65535" default:"0"`
	// Range is how many consecutive addresses it answers on.
	Range int `json:"range,omitempty" trueup:"immutable" nitro:"range=1-254,default=1" default:"1"`
	// TD is the traffic domain.
	TD         int        `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094" default:"0"`
	TargetType TargetType `json:"targettype,omitempty" trueup:"immutable"`

	// CSPolicies pick the target. The first that matches, by priority, wins.
	CSPolicies []CSPolicyBinding `json:"cspolicies,omitempty" trueup:"shared" nitro:"bind=cspolicy,policies"`
	// LBVServer is the target when no policy matches.
	LBVServer string `json:"lbvserver,omitempty" trueup:"fold,ref=lbvserver" nitro:"bind=lbvserver"`
	// ResponderPolicies answer requests before they reach a backend.
	ResponderPolicies []ResponderPolicyBinding `json:"responderpolicies,omitempty" trueup:"shared" nitro:"bind=responderpolicy,policies,feature=RESPONDER"`
	// Certificates are for the service types that end TLS.
	Certificates []CertificateBinding `json:"certificates,omitempty" trueup:"shared" nitro:"bind=sslcertkey,parent=sslvserver,parentkey=vservername,feature=SSL"`
	// BackupVServer takes the traffic while this one is down.
	BackupVServer string `json:"backupvserver,omitempty" trueup:"fold,ref=lbvserver|csvserver"`
	// RedirectURL is where clients are sent while it is down and has no backup.
	RedirectURL *string `json:"redirecturl,omitempty" default:""`

	// CaseSensitive applies to the URLs in classic policies.
	CaseSensitive   *bool       `json:"casesensitive,omitempty" nitro:"bool=ON/OFF,default=ON" default:"true"`
	StateUpdate     StateUpdate `json:"stateupdate,omitempty" nitro:"default=DISABLED" default:"DISABLED"`
	Precedence      Precedence  `json:"precedence,omitempty" nitro:"default=RULE" default:"RULE"`
	PersistenceType Persistence `json:"persistencetype,omitempty" nitro:"default=NONE,coupled" default:"NONE"`
	// Timeout is how long persistence lasts, in whole minutes. With a cookie, zero
	// means until the browser closes.
	Timeout *time.Duration `json:"timeout,omitempty" nitro:"unit=1m,range=0-1440,default=2,needs=persistencetype,coupled" default:"2m"`
	// PersistenceBackup serves the clients that return no cookie.
	PersistenceBackup Persistence `json:"persistencebackup,omitempty" nitro:"default=NONE" default:"NONE"`
	// BackupPersistenceTimeout is not compared while there is no persistence.
	BackupPersistenceTimeout time.Duration `json:"backuppersistencetimeout,omitempty" nitro:"unit=1m,range=2-1440" default:"2m"`
	PersistMask              string        `json:"persistmask,omitempty" nitro:"address,default=255.255.255.255" default:"255.255.255.255"`
	CookieName               *string       `json:"cookiename,omitempty" default:""`
	// ClientTimeout ends idle connections.
	ClientTimeout  *time.Duration `json:"clttimeout,omitempty" nitro:"range=0-31536000" default:"180s if servicetype=HTTP|SSL|SSL_BRIDGE; 9000s if servicetype=TCP|SSL_TCP|RDP; 120s if servicetype=UDP|DNS|ANY"`
	DownStateFlush *bool          `json:"downstateflush,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	AppFlowLog     *bool          `json:"appflowlog,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	// DisablePrimaryOnDown keeps traffic on the backup until this one is enabled again.
	DisablePrimaryOnDown *bool `json:"disableprimaryondown,omitempty" nitro:"bool=ENABLED/DISABLED" default:"false"`
	// RedirectFromPort answers plain HTTP on that port with a redirect to
	// HTTPSRedirectURL.
	RedirectFromPort *int    `json:"redirectfromport,omitempty" nitro:"range=1-65535" default:""`
	HTTPSRedirectURL *string `json:"httpsredirecturl,omitempty" default:""`
	TCPProfileName   *string `json:"tcpprofilename,omitempty" trueup:"fold" nitro:"blank=nstcp_default_profile,uses=nstcpprofile" default:""`
	HTTPProfileName  *string `json:"httpprofilename,omitempty" trueup:"fold" nitro:"uses=nshttpprofile" default:""`
	NetProfile       *string `json:"netprofile,omitempty" trueup:"fold" nitro:"uses=netprofile" default:""`
	Comment          *string `json:"comment,omitempty" default:""`
	State            State   `json:"state,omitempty" nitro:"switches,read=curstate" default:"ENABLED"`

	Health Health `json:"curstate,omitempty" trueup:"readonly"`

	// SSL is for the service types that end TLS. A replace keeps what it leaves out.
	SSL *VServerSSLSettings `json:"ssl,omitempty" nitro:"block=sslvserver,parentkey=vservername"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	AnalyticsProfiles         []AnalyticsProfileBinding        `json:"analyticsprofiles,omitempty" trueup:"optional,shared" nitro:"bind=analyticsprofile" default:""`
	AppFlowPolicies           []AppFlowPolicyBinding           `json:"appflowpolicies,omitempty" trueup:"optional,shared" nitro:"bind=appflowpolicy,policies,feature=APPFLOW" default:""`
	AppFWPolicies             []AppFWPolicyBinding             `json:"appfwpolicies,omitempty" trueup:"optional,shared" nitro:"bind=appfwpolicy,policies,feature=APPFW" default:""`
	AppQoEPolicies            []AppQoEPolicyBinding            `json:"appqoepolicies,omitempty" trueup:"optional,shared" nitro:"bind=appqoepolicy,policies,feature=APPQOE" default:""`
	AuditNSLogPolicies        []AuditNSLogPolicyBinding        `json:"auditnslogpolicies,omitempty" trueup:"optional,shared" nitro:"bind=auditnslogpolicy,policies" default:""`
	AuditSyslogPolicies       []AuditSyslogPolicyBinding       `json:"auditsyslogpolicies,omitempty" trueup:"optional,shared" nitro:"bind=auditsyslogpolicy,policies" default:""`
	AuthorizationPolicies     []AuthorizationPolicyBinding     `json:"authorizationpolicies,omitempty" trueup:"optional,shared" nitro:"bind=authorizationpolicy,policies" default:""`
	BotPolicies               []BotPolicyBinding               `json:"botpolicies,omitempty" trueup:"optional,shared" nitro:"bind=botpolicy,policies,feature=BOT" default:""`
	CachePolicies             []CachePolicyBinding             `json:"cachepolicies,omitempty" trueup:"optional,shared" nitro:"bind=cachepolicy,policies,feature=IC" default:""`
	CmpPolicies               []CmpPolicyBinding               `json:"cmppolicies,omitempty" trueup:"optional,shared" nitro:"bind=cmppolicy,policies,feature=CMP" default:""`
	ContentInspectionPolicies []ContentInspectionPolicyBinding `json:"contentinspectionpolicies,omitempty" trueup:"optional,shared" nitro:"bind=contentinspectionpolicy,policies" default:""`
	Domains                   []DomainBinding                  `json:"domains,omitempty" trueup:"optional,shared" nitro:"bind=domain" default:""`
	FEOPolicies               []FEOPolicyBinding               `json:"feopolicies,omitempty" trueup:"optional,shared" nitro:"bind=feopolicy,policies,feature=FEO" default:""`
	GSLBVServers              []GSLBVServerBinding             `json:"gslbvservers,omitempty" trueup:"optional,shared" nitro:"bind=gslbvserver,feature=GSLB" default:""`
	RewritePolicies           []RewritePolicyBinding           `json:"rewritepolicies,omitempty" trueup:"optional,shared" nitro:"bind=rewritepolicy,policies,feature=REWRITE" default:""`
	SpilloverPolicies         []SpilloverPolicyBinding         `json:"spilloverpolicies,omitempty" trueup:"optional,shared" nitro:"bind=spilloverpolicy,policies" default:""`
	TMTrafficPolicies         []TMTrafficPolicyBinding         `json:"tmtrafficpolicies,omitempty" trueup:"optional,shared" nitro:"bind=tmtrafficpolicy,policies" default:""`
	TransformPolicies         []TransformPolicyBinding         `json:"transformpolicies,omitempty" trueup:"optional,shared" nitro:"bind=transformpolicy,policies,feature=REWRITE" default:""`
	VPNVServers               []VPNVServerBinding              `json:"vpnvservers,omitempty" trueup:"optional,shared" nitro:"bind=vpnvserver,feature=SSLVPN" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	DNSRecordType            DNSRecordType       `json:"dnsrecordtype,omitempty"`
	PersistenceID            *int                `json:"persistenceid,omitempty" nitro:"range=0-65535" default:""`
	IPPattern                string              `json:"ippattern,omitempty" nitro:"blank=0.0.0.0,needs=ipmask,address,nounset"`
	IPMask                   string              `json:"ipmask,omitempty" nitro:"needs=ippattern,usual=*,nounset" default:"*"`
	IPSet                    *string             `json:"ipset,omitempty" trueup:"fold" nitro:"uses=ipset" default:""`
	Cacheable                *bool               `json:"cacheable,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	SOMethod                 SOMethod            `json:"somethod,omitempty" nitro:"usual=NONE" default:"NONE"`
	SOPersistence            *bool               `json:"sopersistence,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	SOPersistenceTimeout     *time.Duration      `json:"sopersistencetimeout,omitempty" nitro:"unit=1m,range=2-1440,usual=2" default:"2m"`
	SOThreshold              *int                `json:"sothreshold,omitempty" nitro:"range=1-4294967287" default:""`
	SOBackupAction           SOBackupAction      `json:"sobackupaction,omitempty" default:""`
	RedirectPortRewrite      *bool               `json:"redirectportrewrite,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	InsertVServerIPPort      InsertVServerIPPort `json:"insertvserveripport,omitempty" nitro:"usual=OFF" default:"OFF"`
	VIPHeader                *string             `json:"vipheader,omitempty" default:""`
	RTSPNAT                  *bool               `json:"rtspnat,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	AuthenticationHost       *string             `json:"authenticationhost,omitempty" default:""`
	Authentication           *bool               `json:"authentication,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	ListenPolicy             *string             `json:"listenpolicy,omitempty" nitro:"usual=NONE,expression" default:"NONE"`
	ListenPriority           *int                `json:"listenpriority,omitempty" nitro:"range=0-100,usual=101" default:"101"`
	Authn401                 *bool               `json:"authn401,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	AuthnVSName              *string             `json:"authnvsname,omitempty" trueup:"fold" nitro:"uses=authenticationvserver" default:""`
	Push                     *bool               `json:"push,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	PushVServer              *string             `json:"pushvserver,omitempty" trueup:"fold" nitro:"uses=lbvserver" default:""`
	PushLabel                *string             `json:"pushlabel,omitempty" nitro:"usual=none" default:"none"`
	PushMultiClients         *bool               `json:"pushmulticlients,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	DBProfileName            *string             `json:"dbprofilename,omitempty" trueup:"fold" nitro:"uses=dbdbprofile" default:""`
	OracleServerVersion      OracleServerVersion `json:"oracleserverversion,omitempty" nitro:"usual=10G" default:"10G"`
	MSSQLServerVersion       MSSQLServerVersion  `json:"mssqlserverversion,omitempty" nitro:"usual=2008R2" default:"2008R2"`
	L2Conn                   *bool               `json:"l2conn,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	MySQLProtocolVersion     *int                `json:"mysqlprotocolversion,omitempty" nitro:"usual=10" default:"10"`
	MySQLServerVersion       *string             `json:"mysqlserverversion,omitempty"`
	MySQLCharacterSet        *int                `json:"mysqlcharacterset,omitempty" nitro:"usual=8" default:"8"`
	MySQLServerCapabilities  *int                `json:"mysqlservercapabilities,omitempty" nitro:"usual=41613" default:"41613"`
	ICMPVsrResponse          ICMPVsrResponse     `json:"icmpvsrresponse,omitempty" nitro:"usual=PASSIVE" default:"PASSIVE"`
	RHIState                 RHIState            `json:"rhistate,omitempty" nitro:"usual=PASSIVE" default:"PASSIVE"`
	AuthnProfile             *string             `json:"authnprofile,omitempty" trueup:"fold" nitro:"uses=authenticationauthnprofile" default:""`
	DNSProfileName           *string             `json:"dnsprofilename,omitempty" trueup:"fold" nitro:"uses=dnsprofile" default:""`
	DTLS                     *bool               `json:"dtls,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	V6PersistMaskLen         *int                `json:"v6persistmasklen,omitempty" nitro:"range=1-128,usual=128" default:"128"`
	TCPProbePort             *int                `json:"tcpprobeport,omitempty" nitro:"range=1-4294967295" default:""`
	ProbeProtocol            ProbeProtocol       `json:"probeprotocol,omitempty" default:""`
	ProbeSuccessResponseCode *string             `json:"probesuccessresponsecode,omitempty" nitro:"usual=200 OK" default:"200 OK"`
	ProbePort                *int                `json:"probeport,omitempty" nitro:"usual=0,nounset" default:"0"`
	QUICProfileName          *string             `json:"quicprofilename,omitempty" trueup:"fold" nitro:"uses=quicprofile" default:""`
	DNSOverHTTPS             *bool               `json:"dnsoverhttps,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	APIProfile               *string             `json:"apiprofile,omitempty" trueup:"fold" nitro:"uses=apiprofile" default:""`
}

// ObjectID implements [reconcile.Object].
func (v CSVServer) ObjectID() reconcile.ID { return reconcile.ID{Kind: csVServerKind, Key: v.Name} }

func (v CSVServer) frontend() frontend {
	return frontend{
		name: v.Name, serviceType: v.ServiceType, address: v.IPv46, pattern: v.IPPattern, port: v.Port, addresses: v.Range, td: v.TD,
		persistence: v.PersistenceType, timeout: v.Timeout, backup: v.BackupVServer, listenPolicy: v.ListenPolicy, listenPriority: v.ListenPriority,
	}
}

func csVServerRules() resource.Rules {
	rules := vserverRules(CSVServer{}, FeatureCS)
	rules.HasStats, rules.Views = true, []string{}
	rules.Serving = resource.On(func(v CSVServer) reconcile.Serving {
		s := v.frontend().serving(v.Certificates)
		s.Backends = append(s.Backends, resource.SendingTo(lbVServerKind, v.LBVServer).Backends...)
		for _, b := range v.CSPolicies {
			target := resource.SendingTo(csPolicyKind, b.Name)
			if b.TargetLBVServer != "" {
				target = resource.SendingTo(lbVServerKind, b.TargetLBVServer)
			}
			s.Backends, s.Endpoint = append(s.Backends, target.Backends...), s.Endpoint || b.LabelName != ""
		}
		s.Endpoint = s.Endpoint || len(v.GSLBVServers)+len(v.VPNVServers) > 0
		return s
	})
	rules.UniqueKeys = resource.On(func(v CSVServer) []string {
		keys := v.frontend().uniqueKeys()
		for _, b := range v.CSPolicies {
			if b.TargetLBVServer != "" { // the policy has no action, and so binds only once
				keys = append(keys, "the only binding of cspolicy "+strings.ToLower(b.Name))
			}
		}
		return keys
	})
	rules.Align = resource.Aligning(func(old CSVServer, v *CSVServer) {
		if cmp.Or(v.PersistenceType, old.PersistenceType) == PersistenceNone {
			v.BackupPersistenceTimeout = 0 // hidden while it has no effect
		}
	})
	return rules
}
