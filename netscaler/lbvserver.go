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
	IPv46 string `json:"ipv46,omitempty" trueup:"conditional" nitro:"address,nounset,default=0.0.0.0" default:"0.0.0.0"`
	Port  int    `json:"port,omitempty" trueup:"immutable" nitro:"range=0-65535" default:"0"`
	// Range is how many consecutive addresses it answers on.
	Range int `json:"range,omitempty" trueup:"immutable" nitro:"range=1-254,default=1" default:"1"`
	// TD is the traffic domain.
	TD int `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094" default:"0"`

	ServiceGroups []ServiceGroupBinding `json:"servicegroups,omitempty" trueup:"shared" nitro:"bind=servicegroup"`
	Services      []ServiceBinding      `json:"services,omitempty" trueup:"shared" nitro:"bind=service"`
	// ResponderPolicies answer requests before they reach a backend.
	ResponderPolicies []ResponderPolicyBinding `json:"responderpolicies,omitempty" trueup:"shared" nitro:"bind=responderpolicy,policies,feature=RESPONDER"`
	// Certificates are for the service types that end TLS.
	Certificates []CertificateBinding `json:"certificates,omitempty" trueup:"shared" nitro:"bind=sslcertkey,parent=sslvserver,parentkey=vservername,feature=SSL"`
	// BackupVServer takes the traffic while this one is down.
	BackupVServer string `json:"backupvserver,omitempty" trueup:"fold,ref=lbvserver|csvserver"`
	// RedirURL is where clients are sent while it is down and has no backup.
	RedirURL *string `json:"redirurl,omitempty" default:""`

	LBMethod LBMethod `json:"lbmethod,omitempty" nitro:"default=LEASTCONNECTION" default:"LEASTCONNECTION"`
	// BackupLBMethod is not compared while LBMethod is round robin, which needs none.
	BackupLBMethod  LBMethod    `json:"backuplbmethod,omitempty" default:"ROUNDROBIN"`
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

	AnalyticsProfiles                  []AnalyticsProfileBinding                 `json:"analyticsprofiles,omitempty" trueup:"optional,shared" nitro:"bind=analyticsprofile" default:""`
	AppFlowPolicies                    []AppFlowPolicyBinding                    `json:"appflowpolicies,omitempty" trueup:"optional,shared" nitro:"bind=appflowpolicy,policies,feature=APPFLOW" default:""`
	AppFWPolicies                      []AppFWPolicyBinding                      `json:"appfwpolicies,omitempty" trueup:"optional,shared" nitro:"bind=appfwpolicy,policies,feature=APPFW" default:""`
	AppQoEPolicies                     []AppQoEPolicyBinding                     `json:"appqoepolicies,omitempty" trueup:"optional,shared" nitro:"bind=appqoepolicy,policies,feature=APPQOE" default:""`
	AuditNSLogPolicies                 []AuditNSLogPolicyBinding                 `json:"auditnslogpolicies,omitempty" trueup:"optional,shared" nitro:"bind=auditnslogpolicy,policies" default:""`
	AuditSyslogPolicies                []AuditSyslogPolicyBinding                `json:"auditsyslogpolicies,omitempty" trueup:"optional,shared" nitro:"bind=auditsyslogpolicy,policies" default:""`
	AuthorizationPolicies              []AuthorizationPolicyBinding              `json:"authorizationpolicies,omitempty" trueup:"optional,shared" nitro:"bind=authorizationpolicy,policies" default:""`
	BotPolicies                        []BotPolicyBinding                        `json:"botpolicies,omitempty" trueup:"optional,shared" nitro:"bind=botpolicy,policies,feature=BOT" default:""`
	CachePolicies                      []CachePolicyBinding                      `json:"cachepolicies,omitempty" trueup:"optional,shared" nitro:"bind=cachepolicy,policies,feature=IC" default:""`
	CmpPolicies                        []CmpPolicyBinding                        `json:"cmppolicies,omitempty" trueup:"optional,shared" nitro:"bind=cmppolicy,policies,feature=CMP" default:""`
	ContentInspectionPolicies          []ContentInspectionPolicyBinding          `json:"contentinspectionpolicies,omitempty" trueup:"optional,shared" nitro:"bind=contentinspectionpolicy,policies" default:""`
	DNSPolicies64                      []DNSPolicy64Binding                      `json:"dnspolicies64,omitempty" trueup:"optional,shared" nitro:"bind=dnspolicy64,policies" default:""`
	FEOPolicies                        []FEOPolicyBinding                        `json:"feopolicies,omitempty" trueup:"optional,shared" nitro:"bind=feopolicy,policies,feature=FEO" default:""`
	LBPolicies                         []LBPolicyBinding                         `json:"lbpolicies,omitempty" trueup:"optional,shared" nitro:"bind=lbpolicy,policies" default:""`
	RewritePolicies                    []RewritePolicyBinding                    `json:"rewritepolicies,omitempty" trueup:"optional,shared" nitro:"bind=rewritepolicy,policies,feature=REWRITE" default:""`
	SpilloverPolicies                  []SpilloverPolicyBinding                  `json:"spilloverpolicies,omitempty" trueup:"optional,shared" nitro:"bind=spilloverpolicy,policies" default:""`
	TMTrafficPolicies                  []TMTrafficPolicyBinding                  `json:"tmtrafficpolicies,omitempty" trueup:"optional,shared" nitro:"bind=tmtrafficpolicy,policies" default:""`
	TransformPolicies                  []TransformPolicyBinding                  `json:"transformpolicies,omitempty" trueup:"optional,shared" nitro:"bind=transformpolicy,policies,feature=REWRITE" default:""`
	VideoOptimizationDetectionPolicies []VideoOptimizationDetectionPolicyBinding `json:"videooptimizationdetectionpolicies,omitempty" trueup:"optional,shared" nitro:"bind=videooptimizationdetectionpolicy,policies" default:""`
	VideoOptimizationPacingPolicies    []VideoOptimizationPacingPolicyBinding    `json:"videooptimizationpacingpolicies,omitempty" trueup:"optional,shared" nitro:"bind=videooptimizationpacingpolicy,policies" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	IPPattern                          string                `json:"ippattern,omitempty" nitro:"blank=0.0.0.0,needs=ipmask,address,nounset"`
	IPMask                             string                `json:"ipmask,omitempty" nitro:"needs=ippattern,usual=*,nounset" default:"*"`
	IPSet                              *string               `json:"ipset,omitempty" trueup:"fold" nitro:"uses=ipset" default:""`
	HashLength                         *int                  `json:"hashlength,omitempty" nitro:"range=1-4096,usual=80" default:"80"`
	Netmask                            *string               `json:"netmask,omitempty" nitro:"usual=255.255.255.255" default:"255.255.255.255"`
	V6NetmaskLen                       *int                  `json:"v6netmasklen,omitempty" nitro:"range=1-128,usual=128" default:"128"`
	Rule                               *string               `json:"rule,omitempty" nitro:"usual=none,expression" default:"none"`
	ListenPolicy                       *string               `json:"listenpolicy,omitempty" nitro:"usual=NONE,expression" default:"NONE"`
	ListenPriority                     *int                  `json:"listenpriority,omitempty" nitro:"range=0-101,usual=101" default:"101"`
	ResRule                            *string               `json:"resrule,omitempty" nitro:"usual=none,expression" default:"none"`
	V6PersistMaskLen                   *int                  `json:"v6persistmasklen,omitempty" nitro:"range=1-128,usual=128" default:"128"`
	RTSPNAT                            *bool                 `json:"rtspnat,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	M                                  LBVServerM            `json:"m,omitempty" nitro:"usual=IP" default:"IP"`
	TOSID                              *int                  `json:"tosid,omitempty" nitro:"range=1-63" default:""`
	DataLength                         *int                  `json:"datalength,omitempty" nitro:"range=1-100,usual=0" default:"0"`
	DataOffset                         *int                  `json:"dataoffset,omitempty" nitro:"range=0-25400,usual=0" default:"0"`
	Sessionless                        *bool                 `json:"sessionless,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	TROFSPersistence                   *bool                 `json:"trofspersistence,omitempty" nitro:"bool=ENABLED/DISABLED,usual=ENABLED" default:"true"`
	ConnFailover                       ConnFailover          `json:"connfailover,omitempty" nitro:"usual=DISABLED" default:"DISABLED"`
	Cacheable                          *bool                 `json:"cacheable,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	SOMethod                           SOMethod              `json:"somethod,omitempty" nitro:"usual=NONE" default:"NONE"`
	SOPersistence                      *bool                 `json:"sopersistence,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	SOPersistenceTimeout               *time.Duration        `json:"sopersistencetimeout,omitempty" nitro:"unit=1m,range=2-1440,usual=2" default:"2m"`
	HealthThreshold                    *int                  `json:"healththreshold,omitempty" nitro:"range=0-100,usual=0" default:"0"`
	SOThreshold                        *int                  `json:"sothreshold,omitempty" nitro:"range=1-4294967287" default:""`
	SOBackupAction                     SOBackupAction        `json:"sobackupaction,omitempty" default:""`
	RedirectPortRewrite                *bool                 `json:"redirectportrewrite,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	InsertVServerIPPort                InsertVServerIPPort   `json:"insertvserveripport,omitempty" nitro:"usual=OFF" default:"OFF"`
	VIPHeader                          *string               `json:"vipheader,omitempty" default:""`
	AuthenticationHost                 *string               `json:"authenticationhost,omitempty" default:""`
	Authentication                     *bool                 `json:"authentication,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	Authn401                           *bool                 `json:"authn401,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	AuthnVSName                        *string               `json:"authnvsname,omitempty" trueup:"fold" nitro:"uses=authenticationvserver" default:""`
	Push                               *bool                 `json:"push,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	PushVServer                        *string               `json:"pushvserver,omitempty" trueup:"fold" nitro:"uses=lbvserver" default:""`
	PushLabel                          *string               `json:"pushlabel,omitempty" nitro:"usual=none" default:"none"`
	PushMultiClients                   *bool                 `json:"pushmulticlients,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	DBProfileName                      *string               `json:"dbprofilename,omitempty" trueup:"fold" nitro:"uses=dbdbprofile" default:""`
	L2Conn                             *bool                 `json:"l2conn,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	OracleServerVersion                OracleServerVersion   `json:"oracleserverversion,omitempty" nitro:"usual=10G" default:"10G"`
	MSSQLServerVersion                 MSSQLServerVersion    `json:"mssqlserverversion,omitempty" nitro:"usual=2008R2" default:"2008R2"`
	MySQLProtocolVersion               *int                  `json:"mysqlprotocolversion,omitempty"`
	MySQLServerVersion                 *string               `json:"mysqlserverversion,omitempty"`
	MySQLCharacterSet                  *int                  `json:"mysqlcharacterset,omitempty"`
	MySQLServerCapabilities            *int                  `json:"mysqlservercapabilities,omitempty"`
	ICMPVsrResponse                    ICMPVsrResponse       `json:"icmpvsrresponse,omitempty" nitro:"usual=PASSIVE" default:"PASSIVE"`
	RHIState                           RHIState              `json:"rhistate,omitempty" nitro:"usual=PASSIVE" default:"PASSIVE"`
	NewServiceRequest                  *int                  `json:"newservicerequest,omitempty" nitro:"usual=0" default:"0"`
	NewServiceRequestUnit              NewServiceRequestUnit `json:"newservicerequestunit,omitempty" nitro:"usual=PER_SECOND" default:"PER_SECOND"`
	NewServiceRequestIncrementInterval *time.Duration        `json:"newservicerequestincrementinterval,omitempty" nitro:"range=0-3600,usual=0" default:"0s"`
	MinAutoscaleMembers                *int                  `json:"minautoscalemembers,omitempty" nitro:"range=0-5000,usual=0" default:"0"`
	MaxAutoscaleMembers                *int                  `json:"maxautoscalemembers,omitempty" nitro:"range=0-5000,usual=0" default:"0"`
	PersistAVPNo                       []int                 `json:"persistavpno,omitempty" trueup:"optional" default:""`
	SkipPersistency                    SkipPersistency       `json:"skippersistency,omitempty" nitro:"usual=None" default:"None"`
	AuthnProfile                       *string               `json:"authnprofile,omitempty" trueup:"fold" nitro:"uses=authenticationauthnprofile" default:""`
	MACModeRetainVLAN                  *bool                 `json:"macmoderetainvlan,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	DBSLB                              *bool                 `json:"dbslb,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	DNS64                              *bool                 `json:"dns64,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED,nounset" default:"false"`
	BypassAAAA                         *bool                 `json:"bypassaaaa,omitempty" nitro:"bool=YES/NO,usual=NO,nounset" default:"false"`
	RecursionAvailable                 *bool                 `json:"recursionavailable,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	ProcessLocal                       *bool                 `json:"processlocal,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED,nounset" default:"false"`
	DNSProfileName                     *string               `json:"dnsprofilename,omitempty" trueup:"fold" nitro:"uses=dnsprofile" default:""`
	LBProfileName                      *string               `json:"lbprofilename,omitempty" trueup:"fold" nitro:"uses=lbprofile" default:""`
	RetainConnectionsOnCluster         *bool                 `json:"retainconnectionsoncluster,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	ADFSProxyProfile                   *string               `json:"adfsproxyprofile,omitempty" trueup:"fold" nitro:"uses=authenticationadfsproxyprofile" default:""`
	TCPProbePort                       *int                  `json:"tcpprobeport,omitempty" nitro:"range=1-4294967295" default:""`
	QUICProfileName                    *string               `json:"quicprofilename,omitempty" trueup:"fold" nitro:"uses=quicprofile" default:""`
	QUICBridgeProfileName              *string               `json:"quicbridgeprofilename,omitempty" trueup:"fold" nitro:"uses=quicbridgeprofile" default:""`
	ProbeProtocol                      ProbeProtocol         `json:"probeprotocol,omitempty" default:""`
	ProbeSuccessResponseCode           *string               `json:"probesuccessresponsecode,omitempty" nitro:"usual=200 OK" default:"200 OK"`
	ProbePort                          *int                  `json:"probeport,omitempty" nitro:"usual=0,nounset" default:"0"`
	ToggleOrder                        ToggleOrder           `json:"toggleorder,omitempty" nitro:"usual=ASCENDING" default:"ASCENDING"`
	OrderThreshold                     *int                  `json:"orderthreshold,omitempty" nitro:"range=0-100,usual=0" default:"0"`
	APIProfile                         *string               `json:"apiprofile,omitempty" trueup:"fold" nitro:"uses=apiprofile" default:""`
	DNSOverHTTPS                       *bool                 `json:"dnsoverhttps,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
}

// ObjectID implements [reconcile.Object].
func (v LBVServer) ObjectID() reconcile.ID { return reconcile.ID{Kind: lbVServerKind, Key: v.Name} }

// ServiceGroupBinding makes a [ServiceGroup] a backend of an [LBVServer].
type ServiceGroupBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=servicegroup" nitro:"name=servicegroupname" alias:"servicegroupname"`
	// Order ranks the group: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" trueup:"immutable" nitro:"range=1-8192" default:""`
}

// ServiceBinding makes a [Service] a backend of an [LBVServer].
type ServiceBinding struct {
	_ [0]func()

	Name   string `json:"name,omitempty" trueup:"key,required,fold,ref=service" nitro:"name=servicename" alias:"servicename"`
	Weight int    `json:"weight,omitempty" nitro:"range=1-100,default=1" default:"1"`
	// Order ranks the service: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" nitro:"range=1-8192" default:""`
}

func (v LBVServer) frontend() frontend {
	return frontend{
		name: v.Name, serviceType: v.ServiceType, address: v.IPv46, pattern: v.IPPattern, port: v.Port, addresses: v.Range, td: v.TD,
		persistence: v.PersistenceType, timeout: v.Timeout, backup: v.BackupVServer, listenPolicy: v.ListenPolicy, listenPriority: v.ListenPriority,
	}
}

func (c *Client) lbVServerRules() resource.Rules {
	rules := vserverRules(LBVServer{}, FeatureLB)
	rules.Stats, rules.Views = c.balancerStats, []string{"servicegroupmember", csVServerKind}
	rules.Pool = &reconcile.Pool[reconcile.Object]{Field: "services", Health: true, Connections: true, ByMember: true}
	rules.Serving = resource.On(func(v LBVServer) reconcile.Serving {
		s := v.frontend().serving(v.Certificates)
		for _, b := range v.Services {
			s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(b), ID: reconcile.ID{Kind: serviceKind, Key: b.Name}})
		}
		for _, b := range v.ServiceGroups {
			s.Backends = append(s.Backends, resource.SendingTo(serviceGroupKind, b.Name).Backends...)
		}
		return s
	})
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
