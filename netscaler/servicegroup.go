package netscaler

import (
	"cmp"
	"strings"
	"time"

	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const serviceGroupKind = "servicegroup"

// ServiceGroup is a pool of server ports with common settings. Its name cannot
// be a [Service]'s.
type ServiceGroup struct {
	_ [0]func()

	Name        string      `json:"name,omitempty" trueup:"key" nitro:"name=servicegroupname" alias:"servicegroupname"`
	ServiceType ServiceType `json:"servicetype,omitempty" trueup:"immutable,required"`
	// TD is the traffic domain.
	TD        int       `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094" default:"0"`
	CacheType CacheType `json:"cachetype,omitempty" trueup:"immutable" nitro:"blank=SERVER" default:""`
	// MemberPort is the port of the members that a cloud or a policy adds.
	MemberPort int `json:"memberport,omitempty" trueup:"immutable" nitro:"range=1-65535" default:"0"`
	// Bootstrap and TopicName are for groups of Kafka brokers.
	Bootstrap *bool  `json:"bootstrap,omitempty" trueup:"immutable" nitro:"bool=YES/NO"`
	TopicName string `json:"topicname,omitempty" trueup:"immutable"`
	// Autoscale lets something else add members. Such a group gains the members
	// that are listed, and loses none.
	Autoscale Autoscale `json:"autoscale,omitempty" nitro:"default=DISABLED" default:"DISABLED"`

	Members []Member `json:"members,omitempty" trueup:"shared" nitro:"bind=servicegroupmember"`
	// Monitors probe each member. With none, the appliance uses its default monitor.
	Monitors []MonitorBinding `json:"monitors,omitempty" trueup:"shared" nitro:"bind=lbmonitor,tune=monitor_name:monitor_name_svc|weight:dup_weight,switch=monitorname"`

	// MaxClient, MaxReq and MaxBandwidth limit open connections, requests on one
	// connection and kilobits per second. Zero is no limit.
	MaxClient    *int `json:"maxclient,omitempty" nitro:"default=0" default:"0"`
	MaxReq       *int `json:"maxreq,omitempty" nitro:"range=0-65535,default=0" default:"0"`
	MaxBandwidth *int `json:"maxbandwidth,omitempty" nitro:"default=0" default:"0"`
	// MonThreshold is the weight of monitors that must be up. Zero means all.
	MonThreshold *int `json:"monthreshold,omitempty" nitro:"range=0-65535,default=0" default:"0"`
	// ClientTimeout and ServerTimeout end idle connections.
	ClientTimeout *time.Duration `json:"clttimeout,omitempty" nitro:"range=0-31536000" default:"180s if servicetype=HTTP|SSL|SSL_BRIDGE; 9000s if servicetype=TCP|SSL_TCP|RDP; 120s if servicetype=UDP|DNS|ANY"`
	ServerTimeout *time.Duration `json:"svrtimeout,omitempty" nitro:"range=0-31536000" default:"360s if servicetype=HTTP|SSL|SSL_BRIDGE; 9000s if servicetype=TCP|SSL_TCP|RDP; 120s if servicetype=UDP|DNS|ANY"`
	// CIP inserts the client's address in the header CIPHeader.
	CIP       *bool   `json:"cip,omitempty" nitro:"bool=ENABLED/DISABLED" default:"false"`
	CIPHeader *string `json:"cipheader,omitempty" nitro:"needs=cip" default:""`
	// USIP connects to the backend from the client's address.
	USIP         *bool `json:"usip,omitempty" nitro:"bool=YES/NO" default:"false"`
	UseProxyPort *bool `json:"useproxyport,omitempty" nitro:"bool=YES/NO" default:"true if servicetype=HTTP|SSL|SSL_BRIDGE|TCP|SSL_TCP|RDP; false if servicetype=UDP|DNS|ANY"`
	// CKA is client keep-alive, TCPB is TCP buffering, CMP is compression and SP
	// is surge protection.
	CKA             *bool   `json:"cka,omitempty" nitro:"bool=YES/NO" default:"false"`
	TCPB            *bool   `json:"tcpb,omitempty" nitro:"bool=YES/NO" default:"false"`
	CMP             *bool   `json:"cmp,omitempty" nitro:"bool=YES/NO" default:"false"`
	SP              *bool   `json:"sp,omitempty" nitro:"bool=ON/OFF" default:"false"`
	HealthMonitor   *bool   `json:"healthmonitor,omitempty" nitro:"bool=YES/NO,default=YES" default:"true"`
	Cacheable       *bool   `json:"cacheable,omitempty" nitro:"bool=YES/NO" default:"false"`
	DownStateFlush  *bool   `json:"downstateflush,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	AppFlowLog      *bool   `json:"appflowlog,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	TCPProfileName  *string `json:"tcpprofilename,omitempty" trueup:"fold" nitro:"blank=nstcp_default_profile,uses=nstcpprofile" default:""`
	HTTPProfileName *string `json:"httpprofilename,omitempty" trueup:"fold" nitro:"uses=nshttpprofile" default:""`
	NetProfile      *string `json:"netprofile,omitempty" trueup:"fold" nitro:"uses=netprofile" default:""`
	Comment         *string `json:"comment,omitempty" default:""`

	State State `json:"state,omitempty" nitro:"switches" default:"ENABLED"`
	// Delay and Graceful apply when State changes to Disabled: for Delay only
	// persistent clients are still served, and Graceful lets connections finish.
	Delay    time.Duration `json:"delay,omitempty" trueup:"writeonly" nitro:"drain"`
	Graceful bool          `json:"graceful,omitempty" trueup:"writeonly" nitro:"drain,bool=YES/NO"`

	Health Health `json:"servicegroupeffectivestate,omitempty" trueup:"readonly"`

	// SSL is for the service types that end TLS. A replace keeps what it leaves out.
	SSL *ServiceGroupSSLSettings `json:"ssl,omitempty" nitro:"block=sslservicegroup,parentkey=servicegroupname"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	Certificates []CertificateBinding `json:"certificates,omitempty" trueup:"optional,shared" nitro:"bind=sslcertkey,parent=sslservicegroup,parentkey=servicegroupname,feature=SSL" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	PathMonitor         *bool              `json:"pathmonitor,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	PathMonitorIndv     *bool              `json:"pathmonitorindv,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	RTSPSessionIDRemap  *bool              `json:"rtspsessionidremap,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	QUICProfileName     *string            `json:"quicprofilename,omitempty" trueup:"fold" nitro:"uses=quicprofile" default:""`
	AutoDisableGraceful *bool              `json:"autodisablegraceful,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	AutoDisableDelay    *time.Duration     `json:"autodisabledelay,omitempty" default:"0s"`
	AutoDelayedTROFS    *bool              `json:"autodelayedtrofs,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	MonConnectionClose  MonConnectionClose `json:"monconnectionclose,omitempty" nitro:"blank=NONE" default:""`
}

// ObjectID implements [reconcile.Object].
func (g ServiceGroup) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: serviceGroupKind, Key: g.Name}
}

// Member is one server port in a [ServiceGroup]. Its settings change in place,
// without taking it out of the group.
type Member struct {
	_ [0]func()

	Server string `json:"server,omitempty" trueup:"key,required,fold,ref=server" nitro:"name=servername"`
	// Port is left out only for a server that is resolved by SRV records.
	Port   int `json:"port,omitempty" trueup:"key" nitro:"range=1-65535"`
	Weight int `json:"weight,omitempty" nitro:"range=1-100,default=1" default:"1"`
	// Order ranks the member: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" nitro:"range=1-8192" default:""`
	// CustomServerID and HashID identify it for persistence and for hash methods.
	CustomServerID *string `json:"customserverid,omitempty" nitro:"blank=None" default:""`
	HashID         *int    `json:"hashid,omitempty" nitro:"range=1-4294967295" default:""`
	// NameServer and DBSTTL say where and how often a domain server is resolved.
	NameServer *string        `json:"nameserver,omitempty" nitro:"address,blank=0.0.0.0" default:""`
	DBSTTL     *time.Duration `json:"dbsttl,omitempty" nitro:"range=1-4294967295" default:""`

	State State `json:"state,omitempty" nitro:"switches,default=ENABLED" default:"ENABLED"`
	// Delay and Graceful apply when State changes to Disabled: for Delay only
	// persistent clients are still served, and Graceful lets connections finish.
	Delay    time.Duration `json:"delay,omitempty" trueup:"writeonly" nitro:"drain"`
	Graceful bool          `json:"graceful,omitempty" trueup:"writeonly" nitro:"drain,bool=YES/NO"`

	// IP is the server's address.
	IP     string `json:"ip,omitempty" trueup:"readonly" nitro:"address,blank=0.0.0.0"`
	Health Health `json:"svrstate,omitempty" trueup:"readonly"`
}

func (c *Client) serviceGroupRules() resource.Rules {
	return resource.Rules{Object: ServiceGroup{}, Features: []string{FeatureLB}, Spec: resource.Spec{
		Canonical: resource.Editing(func(g *ServiceGroup) { g.Monitors = withoutDefaultMonitor(g.Monitors) }),
		Validate: resource.Checking(func(g ServiceGroup, f *resource.Faults) {
			for _, m := range g.Members {
				f.When(m.Port == 0 && g.Autoscale != AutoscaleDNS, "members.port", "is required for %q", m.Server)
			}
		}),
		Serving:    resource.On(ServiceGroup.serving),
		Stats:      c.groupStats,
		Pool:       &reconcile.Pool[reconcile.Object]{Field: "members", Drain: drainMember, Health: true, Connections: true, ByMember: true},
		Align:      resource.Aligning(keepScaledMembers),
		UniqueKeys: resource.On(func(g ServiceGroup) []string { return []string{resource.SharedName(serviceKind, g.Name)} }),
	}}
}

func (g ServiceGroup) serving() (s reconcile.Serving) {
	for _, m := range g.Members {
		s.Backends = append(s.Backends, reconcile.Backend{
			Member: reconcile.EntryKey(m), ID: reconcile.ID{Kind: serverKind, Key: m.Server}, Disabled: m.State == Disabled,
		})
	}
	return s
}

func drainMember(group reconcile.Object, member string, drained bool) reconcile.Object {
	g := group.(ServiceGroup)
	for i, m := range g.Members {
		if strings.EqualFold(reconcile.EntryKey(m), member) {
			if g.Members[i].State, g.Members[i].Graceful = Enabled, drained; drained {
				g.Members[i].State = Disabled
			}
		}
	}
	return g
}

// keepScaledMembers spares the members of an autoscale group, since those that
// the appliance found cannot be told from those that were bound.
func keepScaledMembers(old ServiceGroup, g *ServiceGroup) {
	if cmp.Or(g.Autoscale, old.Autoscale, AutoscaleDisabled) == AutoscaleDisabled {
		return
	}
	type endpoint struct {
		server string
		port   int
	}
	listed := map[endpoint]bool{}
	for _, m := range g.Members {
		listed[endpoint{strings.ToLower(m.Server), m.Port}] = true
	}
	for _, m := range old.Members {
		if !listed[endpoint{strings.ToLower(m.Server), m.Port}] {
			g.Members = append(g.Members, m)
		}
	}
}
