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
	TCPProfileName   *string `json:"tcpprofilename,omitempty" trueup:"fold" nitro:"blank=nstcp_default_profile"`
	HTTPProfileName  *string `json:"httpprofilename,omitempty" trueup:"fold"`
	NetProfile       *string `json:"netprofile,omitempty" trueup:"fold"`
	Comment          *string `json:"comment,omitempty"`
	State            State   `json:"state,omitempty" nitro:"switches,read=curstate"`

	Health Health `json:"curstate,omitempty" trueup:"readonly"`
}

// ObjectID implements [reconcile.Object].
func (v LBVServer) ObjectID() reconcile.ID { return reconcile.ID{Kind: lbVServerKind, Key: v.Name} }

// ServiceGroupBinding makes a [ServiceGroup] a backend of an [LBVServer].
type ServiceGroupBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=servicegroup" nitro:"name=servicegroupname"`
	// Order ranks the group: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" trueup:"immutable" nitro:"range=1-8192"`
}

// ServiceBinding makes a [Service] a backend of an [LBVServer].
type ServiceBinding struct {
	_ [0]func()

	Name   string `json:"name,omitempty" trueup:"key,required,fold,ref=service" nitro:"name=servicename"`
	Weight int    `json:"weight,omitempty" nitro:"range=1-100,default=1"`
	// Order ranks the service: those of a higher order serve only when the lower are down.
	Order *int `json:"order,omitempty" nitro:"range=1-8192"`
}

func (v LBVServer) frontend() frontend {
	return frontend{
		name: v.Name, serviceType: v.ServiceType, address: v.IPv46, port: v.Port, addresses: v.Range, td: v.TD,
		persistence: v.PersistenceType, timeout: v.Timeout, backup: v.BackupVServer,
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
