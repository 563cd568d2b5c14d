package netscaler

import (
	"cmp"
	"time"

	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const lbVServerKind = "lbvserver"

// LBVServer is a load balancing virtual server. It cannot share its name, or its
// address and port, with any other virtual server.
type LBVServer struct {
	_ [0]func()

	Name        string      `json:"name,omitempty" trueup:"key"`
	ServiceType ServiceType `json:"servicetype,omitempty" trueup:"immutable,required"`
	// IPv46 is the address that clients connect to, or [NoAddress], which is the
	// default. One address changes to another in place.
	IPv46 string `json:"ipv46,omitempty" trueup:"conditional" nitro:"address,nounset,default=0.0.0.0"`
	Port  int    `json:"port,omitempty" trueup:"immutable" nitro:"range=0-65535"`
	// Range is how many consecutive addresses it answers on.
	Range int `json:"range,omitempty" trueup:"immutable" nitro:"range=1-254,default=1"`
	// TD is the traffic domain.
	TD int `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094"`

	ServiceGroups []ServiceGroupBinding `json:"servicegroups,omitempty" nitro:"bind=servicegroup"`
	Services      []ServiceBinding      `json:"services,omitempty" nitro:"bind=service"`
	// ResponderPolicies answer requests before they reach a backend.
	ResponderPolicies []ResponderPolicyBinding `json:"responderpolicies,omitempty" nitro:"bind=responderpolicy,policies,feature=RESPONDER"`
	// Certificates are for the service types that end TLS.
	Certificates []CertificateBinding `json:"certificates,omitempty" nitro:"bind=sslcertkey,parent=sslvserver,parentkey=vservername,feature=SSL"`
	// BackupVServer takes the traffic while this one is down.
	BackupVServer string `json:"backupvserver,omitempty" trueup:"fold,ref=lbvserver|csvserver"`
	// RedirURL is where clients are sent while it is down and has no backup.
	RedirURL *string `json:"redirurl,omitempty"`

	LBMethod LBMethod `json:"lbmethod,omitempty" nitro:"default=LEASTCONNECTION"`
	// BackupLBMethod is not compared while LBMethod is round robin, which needs none.
	BackupLBMethod  LBMethod    `json:"backuplbmethod,omitempty"`
	PersistenceType Persistence `json:"persistencetype,omitempty" nitro:"default=NONE"`
	// Timeout is how long persistence lasts, in whole minutes. With a cookie, zero
	// means until the browser closes.
	Timeout *time.Duration `json:"timeout,omitempty" nitro:"unit=1m,range=0-1440,default=2,needs=persistencetype"`
	// PersistenceBackup serves the clients that return no cookie.
	PersistenceBackup Persistence `json:"persistencebackup,omitempty" nitro:"default=NONE"`
	// BackupPersistenceTimeout is not compared while there is no persistence.
	BackupPersistenceTimeout time.Duration `json:"backuppersistencetimeout,omitempty" nitro:"unit=1m,range=2-1440"`
	PersistMask              string        `json:"persistmask,omitempty" nitro:"address,default=255.255.255.255"`
	CookieName               *string       `json:"cookiename,omitempty"`
	// ClientTimeout ends idle connections.
	ClientTimeout  *time.Duration `json:"clttimeout,omitempty" nitro:"range=0-31536000"`
	DownStateFlush *bool          `json:"downstateflush,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED"`
	AppFlowLog     *bool          `json:"appflowlog,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED"`
	// DisablePrimaryOnDown keeps traffic on the backup until this one is enabled again.
	DisablePrimaryOnDown *bool `json:"disableprimaryondown,omitempty" nitro:"bool=ENABLED/DISABLED"`
	// RedirectFromPort answers plain HTTP on that port with a redirect to
	// HTTPSRedirectURL.
	RedirectFromPort *int    `json:"redirectfromport,omitempty" nitro:"range=1-65535"`
	HTTPSRedirectURL *string `json:"httpsredirecturl,omitempty"`
	TCPProfileName   *string `json:"tcpprofilename,omitempty" trueup:"fold" nitro:"blank=nstcp_default_profile,uses=nstcpprofile"`
	HTTPProfileName  *string `json:"httpprofilename,omitempty" trueup:"fold" nitro:"uses=nshttpprofile"`
	NetProfile       *string `json:"netprofile,omitempty" trueup:"fold" nitro:"uses=netprofile"`
	Comment          *string `json:"comment,omitempty"`
	State            State   `json:"state,omitempty" nitro:"switches,read=curstate"`

	Health Health `json:"curstate,omitempty" trueup:"readonly"`

	// SSL is for the service types that end TLS. A replace keeps what it leaves out.
	SSL *VServerSSLSettings `json:"ssl,omitempty" nitro:"block=sslvserver,parentkey=vservername"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	AnalyticsProfiles                  []AnalyticsProfileBinding                 `json:"analyticsprofiles,omitempty" trueup:"optional" nitro:"bind=analyticsprofile"`
	AppFlowPolicies                    []AppFlowPolicyBinding                    `json:"appflowpolicies,omitempty" trueup:"optional" nitro:"bind=appflowpolicy,policies,feature=APPFLOW"`
	AppFWPolicies                      []AppFWPolicyBinding                      `json:"appfwpolicies,omitempty" trueup:"optional" nitro:"bind=appfwpolicy,policies,feature=APPFW"`
	AppQoEPolicies                     []AppQoEPolicyBinding                     `json:"appqoepolicies,omitempty" trueup:"optional" nitro:"bind=appqoepolicy,policies,feature=APPQOE"`
	AuditNSLogPolicies                 []AuditNSLogPolicyBinding                 `json:"auditnslogpolicies,omitempty" trueup:"optional" nitro:"bind=auditnslogpolicy,policies"`
	AuditSyslogPolicies                []AuditSyslogPolicyBinding                `json:"auditsyslogpolicies,omitempty" trueup:"optional" nitro:"bind=auditsyslogpolicy,policies"`
	AuthorizationPolicies              []AuthorizationPolicyBinding              `json:"authorizationpolicies,omitempty" trueup:"optional" nitro:"bind=authorizationpolicy,policies"`
	BotPolicies                        []BotPolicyBinding                        `json:"botpolicies,omitempty" trueup:"optional" nitro:"bind=botpolicy,policies,feature=BOT"`
	CachePolicies                      []CachePolicyBinding                      `json:"cachepolicies,omitempty" trueup:"optional" nitro:"bind=cachepolicy,policies,feature=IC"`
	CmpPolicies                        []CmpPolicyBinding                        `json:"cmppolicies,omitempty" trueup:"optional" nitro:"bind=cmppolicy,policies,feature=CMP"`
	ContentInspectionPolicies          []ContentInspectionPolicyBinding          `json:"contentinspectionpolicies,omitempty" trueup:"optional" nitro:"bind=contentinspectionpolicy,policies"`
	DNSPolicies64                      []DNSPolicy64Binding                      `json:"dnspolicies64,omitempty" trueup:"optional" nitro:"bind=dnspolicy64,policies"`
	FEOPolicies                        []FEOPolicyBinding                        `json:"feopolicies,omitempty" trueup:"optional" nitro:"bind=feopolicy,policies,feature=FEO"`
	LBPolicies                         []LBPolicyBinding                         `json:"lbpolicies,omitempty" trueup:"optional" nitro:"bind=lbpolicy,policies"`
	RewritePolicies                    []RewritePolicyBinding                    `json:"rewritepolicies,omitempty" trueup:"optional" nitro:"bind=rewritepolicy,policies,feature=REWRITE"`
	SpilloverPolicies                  []SpilloverPolicyBinding                  `json:"spilloverpolicies,omitempty" trueup:"optional" nitro:"bind=spilloverpolicy,policies"`
	TMTrafficPolicies                  []TMTrafficPolicyBinding                  `json:"tmtrafficpolicies,omitempty" trueup:"optional" nitro:"bind=tmtrafficpolicy,policies"`
	TransformPolicies                  []TransformPolicyBinding                  `json:"transformpolicies,omitempty" trueup:"optional" nitro:"bind=transformpolicy,policies,feature=REWRITE"`
	VideoOptimizationDetectionPolicies []VideoOptimizationDetectionPolicyBinding `json:"videooptimizationdetectionpolicies,omitempty" trueup:"optional" nitro:"bind=videooptimizationdetectionpolicy,policies"`
	VideoOptimizationPacingPolicies    []VideoOptimizationPacingPolicyBinding    `json:"videooptimizationpacingpolicies,omitempty" trueup:"optional" nitro:"bind=videooptimizationpacingpolicy,policies"`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	IPPattern                          string                `json:"ippattern,omitempty" nitro:"blank=0.0.0.0,needs=ipmask,address,nounset"`
	IPMask                             string                `json:"ipmask,omitempty" nitro:"needs=ippattern,usual=*,nounset"`
	IPSet                              *string               `json:"ipset,omitempty" trueup:"fold" nitro:"uses=ipset"`
	HashLength                         *int                  `json:"hashlength,omitempty" nitro:"range=1-4096,usual=80"`
	Netmask                            *string               `json:"netmask,omitempty"`
	V6NetmaskLen                       *int                  `json:"v6netmasklen,omitempty" nitro:"range=1-128,usual=128"`
	Rule                               *string               `json:"rule,omitempty" nitro:"usual=none,expression"`
	ListenPolicy                       *string               `json:"listenpolicy,omitempty" nitro:"usual=NONE,expression"`
	ListenPriority                     *int                  `json:"listenpriority,omitempty" nitro:"range=0-101,usual=101"`
	ResRule                            *string               `json:"resrule,omitempty" nitro:"usual=none,expression"`
	V6PersistMaskLen                   *int                  `json:"v6persistmasklen,omitempty" nitro:"range=1-128,usual=128"`
	RTSPNAT                            *bool                 `json:"rtspnat,omitempty" nitro:"bool=ON/OFF,usual=OFF"`
	M                                  LBVServerM            `json:"m,omitempty" nitro:"usual=IP"`
	TOSID                              *int                  `json:"tosid,omitempty" nitro:"range=1-63"`
	DataLength                         *int                  `json:"datalength,omitempty" nitro:"range=1-100,usual=0"`
	DataOffset                         *int                  `json:"dataoffset,omitempty" nitro:"range=0-25400,usual=0"`
	Sessionless                        *bool                 `json:"sessionless,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	TROFSPersistence                   *bool                 `json:"trofspersistence,omitempty" nitro:"bool=ENABLED/DISABLED,usual=ENABLED"`
	ConnFailover                       ConnFailover          `json:"connfailover,omitempty" nitro:"usual=DISABLED"`
	Cacheable                          *bool                 `json:"cacheable,omitempty" nitro:"bool=YES/NO,usual=NO"`
	SOMethod                           SOMethod              `json:"somethod,omitempty" nitro:"usual=NONE"`
	SOPersistence                      *bool                 `json:"sopersistence,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	SOPersistenceTimeout               *time.Duration        `json:"sopersistencetimeout,omitempty" nitro:"unit=1m,range=2-1440,usual=2"`
	HealthThreshold                    *int                  `json:"healththreshold,omitempty" nitro:"range=0-100,usual=0"`
	SOThreshold                        *int                  `json:"sothreshold,omitempty" nitro:"range=1-4294967287"`
	SOBackupAction                     SOBackupAction        `json:"sobackupaction,omitempty"`
	RedirectPortRewrite                *bool                 `json:"redirectportrewrite,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	InsertVServerIPPort                InsertVServerIPPort   `json:"insertvserveripport,omitempty" nitro:"usual=OFF"`
	VIPHeader                          *string               `json:"vipheader,omitempty"`
	AuthenticationHost                 *string               `json:"authenticationhost,omitempty"`
	Authentication                     *bool                 `json:"authentication,omitempty" nitro:"bool=ON/OFF,usual=OFF"`
	Authn401                           *bool                 `json:"authn401,omitempty" nitro:"bool=ON/OFF,usual=OFF"`
	AuthnVSName                        *string               `json:"authnvsname,omitempty" trueup:"fold" nitro:"uses=authenticationvserver"`
	Push                               *bool                 `json:"push,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	PushVServer                        *string               `json:"pushvserver,omitempty" trueup:"fold" nitro:"uses=lbvserver"`
	PushLabel                          *string               `json:"pushlabel,omitempty" nitro:"usual=none"`
	PushMultiClients                   *bool                 `json:"pushmulticlients,omitempty" nitro:"bool=YES/NO,usual=NO"`
	DBProfileName                      *string               `json:"dbprofilename,omitempty" trueup:"fold" nitro:"uses=dbdbprofile"`
	L2Conn                             *bool                 `json:"l2conn,omitempty" nitro:"bool=ON/OFF,usual=OFF"`
	OracleServerVersion                OracleServerVersion   `json:"oracleserverversion,omitempty" nitro:"usual=10G"`
	MSSQLServerVersion                 MSSQLServerVersion    `json:"mssqlserverversion,omitempty" nitro:"usual=2008R2"`
	MySQLProtocolVersion               *int                  `json:"mysqlprotocolversion,omitempty"`
	MySQLServerVersion                 *string               `json:"mysqlserverversion,omitempty"`
	MySQLCharacterSet                  *int                  `json:"mysqlcharacterset,omitempty"`
	MySQLServerCapabilities            *int                  `json:"mysqlservercapabilities,omitempty"`
	ICMPVsrResponse                    ICMPVsrResponse       `json:"icmpvsrresponse,omitempty" nitro:"usual=PASSIVE"`
	RHIState                           RHIState              `json:"rhistate,omitempty" nitro:"usual=PASSIVE"`
	NewServiceRequest                  *int                  `json:"newservicerequest,omitempty" nitro:"usual=0"`
	NewServiceRequestUnit              NewServiceRequestUnit `json:"newservicerequestunit,omitempty" nitro:"usual=PER_SECOND"`
	NewServiceRequestIncrementInterval *time.Duration        `json:"newservicerequestincrementinterval,omitempty" nitro:"range=0-3600,usual=0"`
	MinAutoscaleMembers                *int                  `json:"minautoscalemembers,omitempty" nitro:"range=0-5000,usual=0"`
	MaxAutoscaleMembers                *int                  `json:"maxautoscalemembers,omitempty" nitro:"range=0-5000,usual=0"`
	PersistAVPNo                       []int                 `json:"persistavpno,omitempty" trueup:"optional"`
	SkipPersistency                    SkipPersistency       `json:"skippersistency,omitempty" nitro:"usual=None"`
	AuthnProfile                       *string               `json:"authnprofile,omitempty" trueup:"fold" nitro:"uses=authenticationauthnprofile"`
	MACModeRetainVLAN                  *bool                 `json:"macmoderetainvlan,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	DBSLB                              *bool                 `json:"dbslb,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
	DNS64                              *bool                 `json:"dns64,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED,nounset"`
	BypassAAAA                         *bool                 `json:"bypassaaaa,omitempty" nitro:"bool=YES/NO,usual=NO,nounset"`
	RecursionAvailable                 *bool                 `json:"recursionavailable,omitempty" nitro:"bool=YES/NO,usual=NO"`
	ProcessLocal                       *bool                 `json:"processlocal,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED,nounset"`
	DNSProfileName                     *string               `json:"dnsprofilename,omitempty" trueup:"fold" nitro:"uses=dnsprofile"`
	LBProfileName                      *string               `json:"lbprofilename,omitempty" trueup:"fold" nitro:"uses=lbprofile"`
	RetainConnectionsOnCluster         *bool                 `json:"retainconnectionsoncluster,omitempty" nitro:"bool=YES/NO,usual=NO"`
	ADFSProxyProfile                   *string               `json:"adfsproxyprofile,omitempty" trueup:"fold" nitro:"uses=authenticationadfsproxyprofile"`
	TCPProbePort                       *int                  `json:"tcpprobeport,omitempty" nitro:"range=1-4294967295"`
	QUICProfileName                    *string               `json:"quicprofilename,omitempty" trueup:"fold" nitro:"uses=quicprofile"`
	QUICBridgeProfileName              *string               `json:"quicbridgeprofilename,omitempty" trueup:"fold" nitro:"uses=quicbridgeprofile"`
	ProbeProtocol                      ProbeProtocol         `json:"probeprotocol,omitempty"`
	ProbeSuccessResponseCode           *string               `json:"probesuccessresponsecode,omitempty" nitro:"usual=200 OK"`
	ProbePort                          *int                  `json:"probeport,omitempty" nitro:"usual=0,nounset"`
	ToggleOrder                        ToggleOrder           `json:"toggleorder,omitempty" nitro:"usual=ASCENDING"`
	OrderThreshold                     *int                  `json:"orderthreshold,omitempty" nitro:"range=0-100,usual=0"`
	APIProfile                         *string               `json:"apiprofile,omitempty" trueup:"fold" nitro:"uses=apiprofile"`
	DNSOverHTTPS                       *bool                 `json:"dnsoverhttps,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED"`
}

// ObjectID implements [reconcile.Object].
func (v LBVServer) ObjectID() reconcile.ID { return reconcile.ID{Kind: lbVServerKind, Key: v.Name} }

// ServiceGroupBinding makes a [ServiceGroup] a backend of an [LBVServer].
type ServiceGroupBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=servicegroup" nitro:"name=servicegroupname" alias:"servicegroupname"`
	// Order ranks the group: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" trueup:"immutable" nitro:"range=1-8192"`
}

// ServiceBinding makes a [Service] a backend of an [LBVServer].
type ServiceBinding struct {
	_ [0]func()

	Name   string `json:"name,omitempty" trueup:"key,required,fold,ref=service" nitro:"name=servicename" alias:"servicename"`
	Weight int    `json:"weight,omitempty" nitro:"range=1-100,default=1"`
	// Order ranks the service: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" nitro:"range=1-8192"`
}

func (v LBVServer) frontend() frontend {
	return frontend{
		name: v.Name, serviceType: v.ServiceType, address: v.IPv46, pattern: v.IPPattern, port: v.Port, addresses: v.Range, td: v.TD,
		persistence: v.PersistenceType, timeout: v.Timeout, backup: v.BackupVServer, listenPolicy: v.ListenPolicy,
	}
}

func lbVServerRules() resource.Rules {
	rules := vserverRules(LBVServer{}, FeatureLB)
	// The appliance hides a setting that has no effect.
	rules.Align = resource.Aligning(func(old LBVServer, v *LBVServer) {
		if cmp.Or(v.LBMethod, old.LBMethod) == MethodRoundRobin {
			v.BackupLBMethod = ""
		}
		if cmp.Or(v.PersistenceType, old.PersistenceType) == PersistenceNone {
			v.BackupPersistenceTimeout = 0
		}
	})
	return rules
}
