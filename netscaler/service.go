package netscaler

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const serviceKind = "service"

// Service is one port of one server. Its name cannot be a [ServiceGroup]'s.
type Service struct {
	_ [0]func()

	Name        string      `json:"name,omitempty" trueup:"key"`
	ServerName  string      `json:"servername,omitempty" trueup:"immutable,required,fold,ref=server"`
	ServiceType ServiceType `json:"servicetype,omitempty" trueup:"immutable,required"`
	Port        int         `json:"port,omitempty" trueup:"immutable,required" nitro:"range=1-65535"`
	// TD is the traffic domain.
	TD        int       `json:"td,omitempty" trueup:"immutable" nitro:"range=0-4094" default:"0"`
	CacheType CacheType `json:"cachetype,omitempty" trueup:"immutable" nitro:"blank=SERVER" default:""`
	// ClearTextPort receives the decrypted traffic of a transparent SSL service.
	ClearTextPort int `json:"cleartextport,omitempty" trueup:"immutable" nitro:"range=1-65535" default:"0"`

	// Monitors probe the service. With none, the appliance uses its default monitor.
	Monitors []MonitorBinding `json:"monitors,omitempty" trueup:"shared" nitro:"bind=lbmonitor,tune=monitor_name:monitor_name_svc,switch=monitorname"`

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
	SP              *bool   `json:"sp,omitempty" nitro:"bool=ON/OFF"`
	HealthMonitor   *bool   `json:"healthmonitor,omitempty" nitro:"bool=YES/NO,default=YES" default:"true"`
	Cacheable       *bool   `json:"cacheable,omitempty" nitro:"bool=YES/NO" default:"false"`
	DownStateFlush  *bool   `json:"downstateflush,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	AppFlowLog      *bool   `json:"appflowlog,omitempty" nitro:"bool=ENABLED/DISABLED,default=ENABLED" default:"true"`
	TCPProfileName  *string `json:"tcpprofilename,omitempty" trueup:"fold" nitro:"blank=nstcp_default_profile,uses=nstcpprofile" default:""`
	HTTPProfileName *string `json:"httpprofilename,omitempty" trueup:"fold" nitro:"uses=nshttpprofile" default:""`
	NetProfile      *string `json:"netprofile,omitempty" trueup:"fold" nitro:"uses=netprofile" default:""`
	Comment         *string `json:"comment,omitempty" default:""`

	// State cannot be read, and so is left as it is, while the server is disabled.
	State State `json:"state,omitempty" nitro:"switches,read=svrstate" default:"ENABLED"`
	// Delay and Graceful apply when State changes to Disabled: for Delay only
	// persistent clients are still served, and Graceful lets connections finish.
	Delay    time.Duration `json:"delay,omitempty" trueup:"writeonly" nitro:"drain"`
	Graceful bool          `json:"graceful,omitempty" trueup:"writeonly" nitro:"drain,bool=YES/NO"`

	// IPAddress is the server's. To change it, change the [Server].
	IPAddress string `json:"ipaddress,omitempty" trueup:"readonly" nitro:"address,blank=0.0.0.0"`
	Health    Health `json:"svrstate,omitempty" trueup:"readonly"`

	// SSL is for the service types that end TLS. A replace keeps what it leaves out.
	SSL *ServiceSSLSettings `json:"ssl,omitempty" nitro:"block=sslservice,parentkey=servicename"`

	// These are unmanaged while nil; an empty list that is not nil means none.

	Certificates []CertificateBinding `json:"certificates,omitempty" trueup:"optional,shared" nitro:"bind=sslcertkey,parent=sslservice,parentkey=servicename,feature=SSL" default:""`

	// The rest are as NITRO's reference has them, and read as left out while they hold their default.

	PathMonitor                  *bool              `json:"pathmonitor,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	PathMonitorIndv              *bool              `json:"pathmonitorindv,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	RTSPSessionIDRemap           *bool              `json:"rtspsessionidremap,omitempty" nitro:"bool=ON/OFF,usual=OFF" default:"false"`
	CustomServerID               *string            `json:"customserverid,omitempty" nitro:"usual=None" default:"None"`
	AccessDown                   *bool              `json:"accessdown,omitempty" nitro:"bool=YES/NO,usual=NO" default:"false"`
	ContentInspectionProfileName *string            `json:"contentinspectionprofilename,omitempty" trueup:"fold" nitro:"uses=contentinspectionprofile" default:""`
	QUICProfileName              *string            `json:"quicprofilename,omitempty" trueup:"fold" nitro:"uses=quicprofile" default:""`
	HashID                       *int               `json:"hashid,omitempty" nitro:"range=1-4294967295" default:""`
	ProcessLocal                 *bool              `json:"processlocal,omitempty" nitro:"bool=ENABLED/DISABLED,usual=DISABLED" default:"false"`
	DNSProfileName               *string            `json:"dnsprofilename,omitempty" trueup:"fold" nitro:"uses=dnsprofile" default:""`
	MonConnectionClose           MonConnectionClose `json:"monconnectionclose,omitempty" nitro:"blank=NONE" default:""`
}

// ObjectID implements [reconcile.Object].
func (s Service) ObjectID() reconcile.ID { return reconcile.ID{Kind: serviceKind, Key: s.Name} }

func (c *Client) serviceRules() resource.Rules {
	return resource.Rules{Object: Service{}, Features: []string{FeatureLB}, Finish: finishService, Spec: resource.Spec{
		Serving:   resource.On(func(s Service) reconcile.Serving { return resource.SendingTo(serverKind, s.ServerName) }),
		Stats:     c.serviceStats,
		Canonical: resource.Editing(func(s *Service) { s.Monitors = withoutDefaultMonitor(s.Monitors) }),
		Align: resource.Aligning(func(old Service, s *Service) {
			if old.State == "" && old.Health != "" {
				s.State = ""
			}
		}),
		UniqueKeys: resource.On(func(s Service) []string {
			endpoint := fmt.Sprintf("%s port %d of server %s", s.ServiceType, s.Port, strings.ToLower(s.ServerName))
			return []string{resource.SharedName(serviceKind, s.Name), endpoint}
		}),
	}}
}

func finishService(ctx context.Context, r resource.Reader, _ api.Row, object reconcile.Object) (reconcile.Object, error) {
	s := object.(Service)
	if s.State != Disabled {
		return s, nil
	}
	server, err := r.Object(ctx, serverKind, "name", s.ServerName)
	if State(resource.StateOf(server.Text("state"))) == Disabled {
		s.State = "" // it is out of service whatever its own state
	}
	return s, err
}
