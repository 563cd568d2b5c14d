// Code generated from bigip/internal/gen/tables/profile.txt; DO NOT EDIT.

package profile

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// Analytics is an object of ltm/profile/analytics. What is left out comes from
// DefaultsFrom.
type Analytics struct {
	_ [0]func()

	Name                           string                `json:"name,omitempty" trueup:"key"`
	Partition                      string                `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                        string                `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                   string                `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-analytics" f5:"to=profile" default:"/Common/analytics"`
	Description                    *string               `json:"description,omitempty" trueup:"uninherited" default:""`
	CapturedTrafficExternalLogging *bool                 `json:"capturedTrafficExternalLogging,omitempty" f5:"lax" default:"false"`
	CapturedTrafficInternalLogging *bool                 `json:"capturedTrafficInternalLogging,omitempty" f5:"lax" default:"false"`
	CollectGeo                     *bool                 `json:"collectGeo,omitempty" f5:"lax" default:"false"`
	CollectHTTPTimingMetrics       *bool                 `json:"collectHttpTimingMetrics,omitempty" f5:"lax" default:"false"`
	CollectIP                      *bool                 `json:"collectIp,omitempty" f5:"lax" default:"false"`
	CollectMaxTpsAndThroughput     *bool                 `json:"collectMaxTpsAndThroughput,omitempty" f5:"lax" default:"false"`
	CollectMethods                 *bool                 `json:"collectMethods,omitempty" f5:"lax" default:"true"`
	CollectOsAndBrowser            *bool                 `json:"collectOsAndBrowser,omitempty" f5:"lax" default:"true"`
	CollectPageLoadTime            *bool                 `json:"collectPageLoadTime,omitempty" f5:"lax" default:"false"`
	CollectResponseCodes           *bool                 `json:"collectResponseCodes,omitempty" f5:"lax" default:"true"`
	CollectSubnets                 *bool                 `json:"collectSubnets,omitempty" f5:"lax" default:"false"`
	CollectURL                     *bool                 `json:"collectUrl,omitempty" f5:"lax" default:"false"`
	CollectUserAgent               *bool                 `json:"collectUserAgent,omitempty" f5:"lax" default:"false"`
	CollectUserSessions            *bool                 `json:"collectUserSessions,omitempty" f5:"lax" default:"false"`
	CollectedStatsExternalLogging  *bool                 `json:"collectedStatsExternalLogging,omitempty" f5:"lax" default:"false"`
	CollectedStatsInternalLogging  *bool                 `json:"collectedStatsInternalLogging,omitempty" f5:"lax" default:"true"`
	NotificationByEmail            *bool                 `json:"notificationByEmail,omitempty" f5:"lax" default:"false"`
	NotificationBySNMP             *bool                 `json:"notificationBySnmp,omitempty" f5:"lax" default:"false"`
	NotificationBySyslog           *bool                 `json:"notificationBySyslog,omitempty" f5:"lax" default:"false"`
	PublishIruleStatistics         *bool                 `json:"publishIruleStatistics,omitempty" f5:"lax" default:"false"`
	Sampling                       *bool                 `json:"sampling,omitempty" f5:"lax" default:"true"`
	SessionTimeoutMinutes          *int                  `json:"sessionTimeoutMinutes,omitempty" f5:"lax" default:"5"`
	ExternalLoggingPublisher       *string               `json:"externalLoggingPublisher,omitempty" default:""`
	SMTPConfig                     *string               `json:"smtpConfig,omitempty" default:""`
	CountriesForStatCollection     []string              `json:"countriesForStatCollection,omitzero" trueup:"optional" default:""`
	IpsForStatCollection           []string              `json:"ipsForStatCollection,omitzero" trueup:"optional" default:""`
	NotificationEmailAddresses     []string              `json:"notificationEmailAddresses,omitzero" trueup:"optional" default:""`
	SubnetsForStatCollection       []string              `json:"subnetsForStatCollection,omitzero" trueup:"optional" default:""`
	UrlsForStatCollection          []string              `json:"urlsForStatCollection,omitzero" trueup:"optional" default:""`
	SessionCookieSecurity          SessionCookieSecurity `json:"sessionCookieSecurity,omitempty" default:"ssl-only"`
}

// ObjectID gives the kind and the full path.
func (o Analytics) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-analytics", o.Partition, o.SubPath, o.Name)
}

// CertificateAuthority is an object of ltm/profile/certificate-authority. What is left out
// comes from DefaultsFrom.
type CertificateAuthority struct {
	_ [0]func()

	Name              string  `json:"name,omitempty" trueup:"key"`
	Partition         string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-certificate-authority" f5:"to=profile" default:"/Common/certificateauthority"`
	Description       *string `json:"description,omitempty" trueup:"uninherited" default:""`
	LocationSpecific  *bool   `json:"locationSpecific,omitempty" f5:"true,lax" default:"false"`
	UpdateCRL         *bool   `json:"updateCrl,omitempty" f5:"true,lax" default:"false"`
	AuthenticateDepth *int    `json:"authenticateDepth,omitempty" f5:"lax" default:"9"`
	CRLFile           *string `json:"crlFile,omitempty" f5:"to=file-ssl-crl" default:""`
	CAFile            *string `json:"caFile,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
}

// ObjectID gives the kind and the full path.
func (o CertificateAuthority) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-certificate-authority", o.Partition, o.SubPath, o.Name)
}

// Classification is an object of ltm/profile/classification. What is left out comes from
// DefaultsFrom.
type Classification struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-classification" f5:"to=profile" default:"/Common/classification"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	AppDetection *bool   `json:"appDetection,omitempty" f5:"lax,bool=on/off" default:"true"`
	Urlcat       *bool   `json:"urlcat,omitempty" f5:"lax,bool=on/off" default:"false"`
	IruleEvent   *bool   `json:"iruleEvent,omitempty" f5:"lax,bool=on/off" default:"true"`
	LogPublisher *string `json:"logPublisher,omitempty" default:""`
	Preset       *string `json:"preset,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o Classification) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-classification", o.Partition, o.SubPath, o.Name)
}

// ClientLDAP is an object of ltm/profile/client-ldap. What is left out comes from
// DefaultsFrom.
type ClientLDAP struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-client-ldap" f5:"to=profile" default:"/Common/clientldap"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ActivationMode ActivationMode `json:"activationMode,omitempty" default:"require"`
}

// ObjectID gives the kind and the full path.
func (o ClientLDAP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-client-ldap", o.Partition, o.SubPath, o.Name)
}

// Connector is an object of ltm/profile/connector. What is left out comes from
// DefaultsFrom.
type Connector struct {
	_ [0]func()

	Name               string            `json:"name,omitempty" trueup:"key"`
	Partition          string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath            string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom       string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-connector" f5:"to=profile" default:"/Common/connector"`
	Description        *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	ConnectOnData      *bool             `json:"connectOnData,omitempty" f5:"lax" default:"false"`
	ConnectionTimeout  *time.Duration    `json:"connectionTimeout,omitempty" f5:"lax" default:"0s"`
	ServiceDownAction  ServiceDownAction `json:"serviceDownAction,omitempty" default:"ignore"`
	EntryVirtualServer *string           `json:"entryVirtualServer,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o Connector) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-connector", o.Partition, o.SubPath, o.Name)
}

// DHCPv4 is an object of ltm/profile/dhcpv4. What is left out comes from DefaultsFrom.
type DHCPv4 struct {
	_ [0]func()

	Name                string                    `json:"name,omitempty" trueup:"key"`
	Partition           string                    `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string                    `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string                    `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-dhcpv4" f5:"to=profile" default:"/Common/dhcpv4"`
	Description         *string                   `json:"description,omitempty" trueup:"uninherited" default:""`
	LeaseQueryOnly      *bool                     `json:"leaseQueryOnly,omitempty" f5:"true,lax" default:"false"`
	LeaseQueryMaxRetry  *int                      `json:"leaseQueryMaxRetry,omitempty" f5:"lax" default:"3"`
	MaxHops             *int                      `json:"maxHops,omitempty" f5:"lax" default:"4"`
	TTLValue            *int                      `json:"ttlValue,omitempty" f5:"lax" default:"0"`
	DefaultLeaseTime    *time.Duration            `json:"defaultLeaseTime,omitempty" f5:"lax" default:"86400s"`
	TransactionTimeout  *time.Duration            `json:"transactionTimeout,omitempty" f5:"lax" default:"30s"`
	IdleTimeout         *time.Duration            `json:"idleTimeout,omitempty" f5:"lax,forever" default:"60s"`
	Mode                DHCPv4Mode                `json:"mode,omitempty" default:"relay"`
	TTLDecValue         TTLDecValue               `json:"ttlDecValue,omitempty" default:"by-1"`
	Authentication      DHCPv4Authentication      `json:"authentication,omitzero"`
	RelayAgentID        DHCPv4RelayAgentID        `json:"relayAgentId,omitzero"`
	SubscriberDiscovery DHCPv4SubscriberDiscovery `json:"subscriberDiscovery,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o DHCPv4) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-dhcpv4", o.Partition, o.SubPath, o.Name)
}

// DHCPv4AuthenticationUserName is a block of settings.
type DHCPv4AuthenticationUserName struct {
	_ [0]func()

	SuboptionId1 *int    `json:"suboptionId1,omitempty" f5:"lax" default:"1"`
	SuboptionId2 *int    `json:"suboptionId2,omitempty" f5:"lax" default:"2"`
	Format       *string `json:"format,omitempty" default:"mac-address"`
	Separator1   *string `json:"separator1,omitempty" default:"\"@\""`
	Separator2   *string `json:"separator2,omitempty" default:"\"@\""`
	Tcl          *string `json:"tcl,omitempty" default:""`
}

// DHCPv4Authentication is a block of settings.
type DHCPv4Authentication struct {
	_ [0]func()

	Enabled  *bool                        `json:"enabled,omitempty" f5:"true,lax" default:"false"`
	Virtual  *string                      `json:"virtual,omitempty" default:""`
	UserName DHCPv4AuthenticationUserName `json:"userName,omitzero"`
}

// DHCPv4RelayAgentIDSuboptions is a block of settings.
type DHCPv4RelayAgentIDSuboptions struct {
	_ [0]func()

	Id1    *int    `json:"id1,omitempty" f5:"lax" default:"1"`
	Id2    *int    `json:"id2,omitempty" f5:"lax" default:"0"`
	Value1 *string `json:"value1,omitempty" default:"2"`
	Value2 *string `json:"value2,omitempty" default:""`
}

// DHCPv4RelayAgentID is a block of settings.
type DHCPv4RelayAgentID struct {
	_ [0]func()

	Add        *bool                        `json:"add,omitempty" f5:"true,lax" default:"false"`
	Remove     *bool                        `json:"remove,omitempty" f5:"true,lax" default:"false"`
	Suboptions DHCPv4RelayAgentIDSuboptions `json:"suboptions,omitzero"`
}

// DHCPv4SubscriberDiscoverySubscriberID is a block of settings.
type DHCPv4SubscriberDiscoverySubscriberID struct {
	_ [0]func()

	SuboptionId1 *int    `json:"suboptionId1,omitempty" f5:"lax" default:"1"`
	SuboptionId2 *int    `json:"suboptionId2,omitempty" f5:"lax" default:"2"`
	Format       *string `json:"format,omitempty" default:"mac-address"`
	Separator1   *string `json:"separator1,omitempty" default:"\"@\""`
	Separator2   *string `json:"separator2,omitempty" default:"\"@\""`
	Tcl          *string `json:"tcl,omitempty" default:""`
}

// DHCPv4SubscriberDiscovery is a block of settings.
type DHCPv4SubscriberDiscovery struct {
	_ [0]func()

	Enabled      *bool                                 `json:"enabled,omitempty" f5:"true,lax" default:"false"`
	SubscriberID DHCPv4SubscriberDiscoverySubscriberID `json:"subscriberId,omitzero"`
}

// DHCPv6 is an object of ltm/profile/dhcpv6. What is left out comes from DefaultsFrom.
type DHCPv6 struct {
	_ [0]func()

	Name                string                    `json:"name,omitempty" trueup:"key"`
	Partition           string                    `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string                    `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string                    `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-dhcpv6" f5:"to=profile" default:"/Common/dhcpv6"`
	Description         *string                   `json:"description,omitempty" trueup:"uninherited" default:""`
	LeaseQueryOnly      *bool                     `json:"leaseQueryOnly,omitempty" f5:"true,lax" default:"false"`
	LeaseQueryMaxRetry  *int                      `json:"leaseQueryMaxRetry,omitempty" f5:"lax" default:"3"`
	DefaultLeaseTime    *time.Duration            `json:"defaultLeaseTime,omitempty" f5:"lax" default:"86400s"`
	TransactionTimeout  *time.Duration            `json:"transactionTimeout,omitempty" f5:"lax" default:"30s"`
	IdleTimeout         *time.Duration            `json:"idleTimeout,omitempty" f5:"lax,forever" default:"60s"`
	Mode                DHCPv6Mode                `json:"mode,omitempty" default:"relay"`
	Authentication      DHCPv6Authentication      `json:"authentication,omitzero"`
	RemoteIDOption      DHCPv6RemoteIDOption      `json:"remoteIdOption,omitzero"`
	SubscriberDiscovery DHCPv6SubscriberDiscovery `json:"subscriberDiscovery,omitzero"`
	SubscriberIDOption  DHCPv6SubscriberIDOption  `json:"subscriberIdOption,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o DHCPv6) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-dhcpv6", o.Partition, o.SubPath, o.Name)
}

// DHCPv6AuthenticationUserName is a block of settings.
type DHCPv6AuthenticationUserName struct {
	_ [0]func()

	Format     *string `json:"format,omitempty" default:"mac-address"`
	Separator1 *string `json:"separator1,omitempty" default:"\"@\""`
	Separator2 *string `json:"separator2,omitempty" default:"\"@\""`
	Tcl        *string `json:"tcl,omitempty" default:""`
}

// DHCPv6Authentication is a block of settings.
type DHCPv6Authentication struct {
	_ [0]func()

	Enabled  *bool                        `json:"enabled,omitempty" f5:"true,lax" default:"false"`
	Virtual  *string                      `json:"virtual,omitempty" default:""`
	UserName DHCPv6AuthenticationUserName `json:"userName,omitzero"`
}

// DHCPv6RemoteIDOption is a block of settings.
type DHCPv6RemoteIDOption struct {
	_ [0]func()

	Add              *bool   `json:"add,omitempty" f5:"true,lax" default:"false"`
	Remove           *bool   `json:"remove,omitempty" f5:"true,lax" default:"false"`
	EnterpriseNumber *int    `json:"enterpriseNumber,omitempty" f5:"lax" default:"0"`
	Value            *string `json:"value,omitempty" default:""`
}

// DHCPv6SubscriberDiscoverySubscriberID is a block of settings.
type DHCPv6SubscriberDiscoverySubscriberID struct {
	_ [0]func()

	Format     *string `json:"format,omitempty" default:"mac-address"`
	Separator1 *string `json:"separator1,omitempty" default:"\"@\""`
	Separator2 *string `json:"separator2,omitempty" default:"\"@\""`
	Tcl        *string `json:"tcl,omitempty" default:""`
}

// DHCPv6SubscriberDiscovery is a block of settings.
type DHCPv6SubscriberDiscovery struct {
	_ [0]func()

	Enabled      *bool                                 `json:"enabled,omitempty" f5:"true,lax" default:"false"`
	SubscriberID DHCPv6SubscriberDiscoverySubscriberID `json:"subscriberId,omitzero"`
}

// DHCPv6SubscriberIDOption is a block of settings.
type DHCPv6SubscriberIDOption struct {
	_ [0]func()

	Add    *bool   `json:"add,omitempty" f5:"true,lax" default:"false"`
	Remove *bool   `json:"remove,omitempty" f5:"true,lax" default:"false"`
	Value  *string `json:"value,omitempty" default:""`
}

// Diameter is an object of ltm/profile/diameter. What is left out comes from DefaultsFrom.
type Diameter struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom             string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-diameter" f5:"to=profile" default:"/Common/diameter"`
	Description              *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ConnectionPrime          *bool          `json:"connectionPrime,omitempty" f5:"lax" default:"false"`
	HostIPRewrite            *bool          `json:"hostIpRewrite,omitempty" f5:"lax" default:"true"`
	ResetOnTimeout           *bool          `json:"resetOnTimeout,omitempty" f5:"lax" default:"true"`
	OverwriteDestinationHost *bool          `json:"overwriteDestinationHost,omitempty" f5:"lax" default:"true"`
	MaxRetransmitAttempts    *int           `json:"maxRetransmitAttempts,omitempty" f5:"lax" default:"1"`
	MaxWatchdogFailure       *int           `json:"maxWatchdogFailure,omitempty" f5:"lax" default:"10"`
	HandshakeTimeout         *time.Duration `json:"handshakeTimeout,omitempty" f5:"lax" default:"10s"`
	RetransmitTimeout        *time.Duration `json:"retransmitTimeout,omitempty" f5:"lax" default:"10s"`
	WatchdogTimeout          *time.Duration `json:"watchdogTimeout,omitempty" f5:"lax" default:"0s"`
	DestinationRealm         *string        `json:"destinationRealm,omitempty" default:""`
	OriginHostToClient       *string        `json:"originHostToClient,omitempty" default:""`
	OriginHostToServer       *string        `json:"originHostToServer,omitempty" default:""`
	OriginRealmToClient      *string        `json:"originRealmToClient,omitempty" default:""`
	OriginRealmToServer      *string        `json:"originRealmToServer,omitempty" default:""`
	ParentAVP                *string        `json:"parentAvp,omitempty" default:""`
	PersistAVP               *string        `json:"persistAvp,omitempty" default:"Session-Id"`
}

// ObjectID gives the kind and the full path.
func (o Diameter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-diameter", o.Partition, o.SubPath, o.Name)
}

// DNS is an object of ltm/profile/dns. What is left out comes from DefaultsFrom.
type DNS struct {
	_ [0]func()

	Name                          string                        `json:"name,omitempty" trueup:"key"`
	Partition                     string                        `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                       string                        `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                  string                        `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-dns" f5:"to=profile" default:"/Common/dns"`
	Description                   *string                       `json:"description,omitempty" trueup:"uninherited" default:""`
	Edns0ClientSubnetInsert       *bool                         `json:"edns0ClientSubnetInsert,omitempty" f5:"lax" default:"false"`
	EnableCache                   *bool                         `json:"enableCache,omitempty" f5:"yes,lax" default:"false"`
	EnableDNSExpress              *bool                         `json:"enableDnsExpress,omitempty" f5:"yes,lax" default:"true"`
	EnableDNSFirewall             *bool                         `json:"enableDnsFirewall,omitempty" f5:"yes,lax" default:"false"`
	EnableDnssec                  *bool                         `json:"enableDnssec,omitempty" f5:"yes,lax" default:"true"`
	EnableGTM                     *bool                         `json:"enableGtm,omitempty" f5:"yes,lax" default:"true"`
	EnableHardwareQueryValidation *bool                         `json:"enableHardwareQueryValidation,omitempty" f5:"yes,lax" default:"false"`
	EnableHardwareResponseCache   *bool                         `json:"enableHardwareResponseCache,omitempty" f5:"yes,lax" default:"false"`
	EnableLogging                 *bool                         `json:"enableLogging,omitempty" f5:"yes,lax" default:"false"`
	EnableRapidResponse           *bool                         `json:"enableRapidResponse,omitempty" f5:"yes,lax" default:"false"`
	ProcessRd                     *bool                         `json:"processRd,omitempty" f5:"yes,lax" default:"true"`
	ProcessXfr                    *bool                         `json:"processXfr,omitempty" f5:"yes,lax" default:"false"`
	UseLocalBind                  *bool                         `json:"useLocalBind,omitempty" f5:"yes,lax" default:"true"`
	AVRDnsstatSampleRate          *int                          `json:"avrDnsstatSampleRate,omitempty" f5:"lax" default:"0"`
	Cache                         *string                       `json:"cache,omitempty" default:""`
	DNSSecurity                   *string                       `json:"dnsSecurity,omitempty" default:""`
	Dns64Prefix                   *string                       `json:"dns64Prefix,omitempty" default:"any6"`
	LogProfile                    *string                       `json:"logProfile,omitempty" default:""`
	Dns64                         Dns64                         `json:"dns64,omitempty" default:"disabled"`
	Dns64AdditionalSectionRewrite Dns64AdditionalSectionRewrite `json:"dns64AdditionalSectionRewrite,omitempty" default:"disabled"`
	RapidResponseLastAction       RapidResponseLastAction       `json:"rapidResponseLastAction,omitempty" default:"drop"`
	UnhandledQueryAction          UnhandledQueryAction          `json:"unhandledQueryAction,omitempty" default:"allow"`
}

// ObjectID gives the kind and the full path.
func (o DNS) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-dns", o.Partition, o.SubPath, o.Name)
}

// DNSLogging is an object of ltm/profile/dns-logging. What is left out comes from
// DefaultsFrom.
type DNSLogging struct {
	_ [0]func()

	Name                  string  `json:"name,omitempty" trueup:"key"`
	Partition             string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath               string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom          string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-dns-logging" f5:"to=profile" default:""`
	Description           *string `json:"description,omitempty" trueup:"uninherited" default:""`
	EnableQueryLogging    *bool   `json:"enableQueryLogging,omitempty" f5:"yes,lax" default:"true"`
	EnableResponseLogging *bool   `json:"enableResponseLogging,omitempty" f5:"yes,lax" default:"false"`
	IncludeCompleteAnswer *bool   `json:"includeCompleteAnswer,omitempty" f5:"yes,lax" default:"true"`
	IncludeQueryID        *bool   `json:"includeQueryId,omitempty" f5:"yes,lax" default:"false"`
	IncludeSource         *bool   `json:"includeSource,omitempty" f5:"yes,lax" default:"true"`
	IncludeTimestamp      *bool   `json:"includeTimestamp,omitempty" f5:"yes,lax" default:"true"`
	IncludeView           *bool   `json:"includeView,omitempty" f5:"yes,lax" default:"true"`
	LogPublisher          *string `json:"logPublisher,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o DNSLogging) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-dns-logging", o.Partition, o.SubPath, o.Name)
}

// DoHProxy is an object of ltm/profile/doh-proxy. What is left out comes from
// DefaultsFrom.
type DoHProxy struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-doh-proxy" f5:"to=profile" default:"/Common/doh-proxy"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
}

// ObjectID gives the kind and the full path.
func (o DoHProxy) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-doh-proxy", o.Partition, o.SubPath, o.Name)
}

// DoHServer is an object of ltm/profile/doh-server. What is left out comes from
// DefaultsFrom.
type DoHServer struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-doh-server" f5:"to=profile" default:"/Common/doh-server"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
}

// ObjectID gives the kind and the full path.
func (o DoHServer) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-doh-server", o.Partition, o.SubPath, o.Name)
}

// FastHTTP is an object of ltm/profile/fasthttp. What is left out comes from DefaultsFrom.
type FastHTTP struct {
	_ [0]func()

	Name                        string         `json:"name,omitempty" trueup:"key"`
	Partition                   string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                     string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-fasthttp" f5:"to=profile" default:"/Common/fasthttp"`
	Description                 *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ConnpoolReplenish           *bool          `json:"connpoolReplenish,omitempty" f5:"lax" default:"true"`
	ForceHTTP10Response         *bool          `json:"forceHttp_10Response,omitempty" f5:"lax" default:"false"`
	HTTP11CloseWorkarounds      *bool          `json:"http_11CloseWorkarounds,omitempty" f5:"lax" default:"false"`
	InsertXforwardedFor         *bool          `json:"insertXforwardedFor,omitempty" f5:"lax" default:"false"`
	Layer7                      *bool          `json:"layer_7,omitempty" f5:"lax" default:"true"`
	ResetOnTimeout              *bool          `json:"resetOnTimeout,omitempty" f5:"lax" default:"true"`
	ServerSack                  *bool          `json:"serverSack,omitempty" f5:"lax" default:"false"`
	ServerTimestamp             *bool          `json:"serverTimestamp,omitempty" f5:"lax" default:"false"`
	UncleanShutdown             *bool          `json:"uncleanShutdown,omitempty" f5:"lax" default:"false"`
	ConnpoolMaxReuse            *int           `json:"connpoolMaxReuse,omitempty" f5:"lax" default:"0"`
	ConnpoolMaxSize             *int           `json:"connpoolMaxSize,omitempty" f5:"lax" default:"2048"`
	ConnpoolMinSize             *int           `json:"connpoolMinSize,omitempty" f5:"lax" default:"0"`
	ConnpoolStep                *int           `json:"connpoolStep,omitempty" f5:"lax" default:"4"`
	MaxHeaderSize               *int           `json:"maxHeaderSize,omitempty" f5:"lax" default:"32768"`
	MaxRequests                 *int           `json:"maxRequests,omitempty" f5:"lax" default:"0"`
	MSSOverride                 *int           `json:"mssOverride,omitempty" f5:"lax" default:"0"`
	ReceiveWindowSize           *int           `json:"receiveWindowSize,omitempty" f5:"lax" default:"0"`
	ClientCloseTimeout          *time.Duration `json:"clientCloseTimeout,omitempty" f5:"lax" default:"5s"`
	ConnpoolIdleTimeoutOverride *time.Duration `json:"connpoolIdleTimeoutOverride,omitempty" f5:"lax" default:"0s"`
	IdleTimeout                 *time.Duration `json:"idleTimeout,omitempty" f5:"lax" default:"300s"`
	ServerCloseTimeout          *time.Duration `json:"serverCloseTimeout,omitempty" f5:"lax" default:"5s"`
	HeaderInsert                *string        `json:"headerInsert,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o FastHTTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-fasthttp", o.Partition, o.SubPath, o.Name)
}

// FastL4 is an object of ltm/profile/fastl4. What is left out comes from DefaultsFrom.
type FastL4 struct {
	_ [0]func()

	Name                        string                `json:"name,omitempty" trueup:"key"`
	Partition                   string                `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                     string                `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                string                `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-fastl4" f5:"to=profile" default:"/Common/fastL4"`
	Description                 *string               `json:"description,omitempty" trueup:"uninherited" default:""`
	ExplicitFlowMigration       *bool                 `json:"explicitFlowMigration,omitempty" f5:"lax" default:"false"`
	LateBinding                 *bool                 `json:"lateBinding,omitempty" f5:"lax" default:"false"`
	LooseClose                  *bool                 `json:"looseClose,omitempty" f5:"lax" default:"false"`
	LooseInitialization         *bool                 `json:"looseInitialization,omitempty" f5:"lax" default:"false"`
	PVAFlowAging                *bool                 `json:"pvaFlowAging,omitempty" f5:"lax" default:"true"`
	PVAFlowEvict                *bool                 `json:"pvaFlowEvict,omitempty" f5:"lax" default:"true"`
	PVAOffloadDynamic           *bool                 `json:"pvaOffloadDynamic,omitempty" f5:"lax" default:"true"`
	ReassembleFragments         *bool                 `json:"reassembleFragments,omitempty" f5:"lax" default:"false"`
	ResetOnTimeout              *bool                 `json:"resetOnTimeout,omitempty" f5:"lax" default:"true"`
	RTTFromClient               *bool                 `json:"rttFromClient,omitempty" f5:"lax" default:"false"`
	RTTFromServer               *bool                 `json:"rttFromServer,omitempty" f5:"lax" default:"false"`
	ServerSack                  *bool                 `json:"serverSack,omitempty" f5:"lax" default:"false"`
	ServerTimestamp             *bool                 `json:"serverTimestamp,omitempty" f5:"lax" default:"false"`
	SynCookieEnable             *bool                 `json:"synCookieEnable,omitempty" f5:"lax" default:"true"`
	SynCookieWhitelist          *bool                 `json:"synCookieWhitelist,omitempty" f5:"lax" default:"false"`
	TCPGenerateIsn              *bool                 `json:"tcpGenerateIsn,omitempty" f5:"lax" default:"false"`
	TCPStripSack                *bool                 `json:"tcpStripSack,omitempty" f5:"lax" default:"false"`
	ResetOnClientFin            *bool                 `json:"resetOnClientFin,omitempty" f5:"lax" default:"false"`
	IPTTLV4                     *int                  `json:"ipTtlV4,omitempty" f5:"lax" default:"255"`
	IPTTLV6                     *int                  `json:"ipTtlV6,omitempty" f5:"lax" default:"64"`
	MSSOverride                 *int                  `json:"mssOverride,omitempty" f5:"lax" default:"0"`
	OtherPVAClientpktsThreshold *int                  `json:"otherPvaClientpktsThreshold,omitempty" f5:"lax" default:"2"`
	OtherPVAServerpktsThreshold *int                  `json:"otherPvaServerpktsThreshold,omitempty" f5:"lax" default:"1"`
	PVADynamicClientPackets     *int                  `json:"pvaDynamicClientPackets,omitempty" f5:"lax" default:"1"`
	PVADynamicServerPackets     *int                  `json:"pvaDynamicServerPackets,omitempty" f5:"lax" default:"0"`
	ReceiveWindowSize           *int                  `json:"receiveWindowSize,omitempty" f5:"lax" default:"0"`
	SynCookieMSS                *int                  `json:"synCookieMss,omitempty" f5:"lax" default:"0"`
	ClientTimeout               *time.Duration        `json:"clientTimeout,omitempty" f5:"lax" default:"30s"`
	IdleTimeout                 *time.Duration        `json:"idleTimeout,omitempty" f5:"lax,forever" default:"300s"`
	TCPCloseTimeout             *time.Duration        `json:"tcpCloseTimeout,omitempty" f5:"lax,forever" default:"5s"`
	TCPHandshakeTimeout         *time.Duration        `json:"tcpHandshakeTimeout,omitempty" f5:"lax,forever" default:"5s"`
	KeepAliveInterval           *time.Duration        `json:"keepAliveInterval,omitempty" f5:"lax,zero=disabled" default:"0s"`
	TCPTimeWaitTimeout          *time.Duration        `json:"tcpTimeWaitTimeout,omitempty" f5:"ms,lax" default:"0s"`
	IPTOSToClient               *string               `json:"ipTosToClient,omitempty" default:"pass-through"`
	IPTOSToServer               *string               `json:"ipTosToServer,omitempty" default:"pass-through"`
	LinkQOSToClient             *string               `json:"linkQosToClient,omitempty" default:"pass-through"`
	LinkQOSToServer             *string               `json:"linkQosToServer,omitempty" default:"pass-through"`
	PriorityToClient            *string               `json:"priorityToClient,omitempty" default:"pass-through"`
	PriorityToServer            *string               `json:"priorityToServer,omitempty" default:"pass-through"`
	IPDFMode                    IPDFMode              `json:"ipDfMode,omitempty" default:"preserve"`
	IPTTLMode                   IPTTLMode             `json:"ipTtlMode,omitempty" default:"decrement"`
	OtherPVAOffloadDirection    OffloadDirection      `json:"otherPvaOffloadDirection,omitempty" default:"bidirectional"`
	OtherPVAWhentoOffload       OtherPVAWhentoOffload `json:"otherPvaWhentoOffload,omitempty" default:"after-packets-per-direction"`
	PVAAcceleration             PVAAcceleration       `json:"pvaAcceleration,omitempty" default:"full"`
	PVAOffloadState             PVAOffloadState       `json:"pvaOffloadState,omitempty" default:"embryonic"`
	TCPPVAWhentoOffload         TCPPVAWhentoOffload   `json:"tcpPvaWhentoOffload,omitempty" default:"embryonic"`
	TCPTimestampMode            TCPTimestampMode      `json:"tcpTimestampMode,omitempty" default:"preserve"`
	TCPWscaleMode               TCPWscaleMode         `json:"tcpWscaleMode,omitempty" default:"preserve"`
	TimeoutRecovery             TimeoutRecovery       `json:"timeoutRecovery,omitempty" default:"disconnect"`
}

// ObjectID gives the kind and the full path.
func (o FastL4) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-fastl4", o.Partition, o.SubPath, o.Name)
}

// FIX is an object of ltm/profile/fix. What is left out comes from DefaultsFrom.
type FIX struct {
	_ [0]func()

	Name                     string         `json:"name,omitempty" trueup:"key"`
	Partition                string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom             string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-fix" f5:"to=profile" default:"/Common/fix"`
	Description              *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	FullLogonParsing         *bool          `json:"fullLogonParsing,omitempty" f5:"true,lax" default:"true"`
	QuickParsing             *bool          `json:"quickParsing,omitempty" f5:"true,lax" default:"false"`
	ResponseParsing          *bool          `json:"responseParsing,omitempty" f5:"true,lax" default:"false"`
	StatisticsSampleInterval *time.Duration `json:"statisticsSampleInterval,omitempty" f5:"lax" default:"20s"`
	MessageLogPublisher      *string        `json:"messageLogPublisher,omitempty" default:""`
	ReportLogPublisher       *string        `json:"reportLogPublisher,omitempty" default:""`
	ErrorAction              ErrorAction    `json:"errorAction,omitempty" default:"dont-forward"`
}

// ObjectID gives the kind and the full path.
func (o FIX) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-fix", o.Partition, o.SubPath, o.Name)
}

// FTP is an object of ltm/profile/ftp. What is left out comes from DefaultsFrom.
type FTP struct {
	_ [0]func()

	Name                   string   `json:"name,omitempty" trueup:"key"`
	Partition              string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string   `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string   `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ftp" f5:"to=profile" default:"/Common/ftp"`
	Description            *string  `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowActiveMode        *bool    `json:"allowActiveMode,omitempty" f5:"lax" default:"true"`
	AllowFTPS              *bool    `json:"allowFtps,omitempty" f5:"lax" default:"false"`
	EnforceTLSSessionReuse *bool    `json:"enforceTlsSessionReuse,omitempty" f5:"lax" default:"false"`
	InheritParentProfile   *bool    `json:"inheritParentProfile,omitempty" f5:"lax" default:"false"`
	InheritVLANList        *bool    `json:"inheritVlanList,omitempty" f5:"lax" default:"false"`
	Security               *bool    `json:"security,omitempty" f5:"lax" default:"false"`
	TranslateExtended      *bool    `json:"translateExtended,omitempty" f5:"lax" default:"true"`
	Port                   *int     `json:"port,omitempty" f5:"lax" default:"20"`
	LogProfile             *string  `json:"logProfile,omitempty" default:""`
	LogPublisher           *string  `json:"logPublisher,omitempty" default:""`
	FTPSMode               FTPSMode `json:"ftpsMode,omitempty" default:"disallow"`
}

// ObjectID gives the kind and the full path.
func (o FTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ftp", o.Partition, o.SubPath, o.Name)
}

// GeoRedundancy is an object of ltm/profile/georedundancy. What is left out comes from
// DefaultsFrom.
type GeoRedundancy struct {
	_ [0]func()

	Name                    string         `json:"name,omitempty" trueup:"key"`
	Partition               string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                 string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom            string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-georedundancy" f5:"to=profile" default:"/Common/georedundancy"`
	Description             *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	GroupID                 *int           `json:"groupId,omitempty" f5:"lax"`
	LocalSiteID             *int           `json:"localSiteId,omitempty" f5:"lax"`
	RemoteSiteID            *int           `json:"remoteSiteId,omitempty" f5:"lax"`
	MessageSendMaxRetries   *int           `json:"messageSendMaxRetries,omitempty" f5:"lax"`
	MessageTimeout          *time.Duration `json:"messageTimeoutMs,omitempty" f5:"ms,lax"`
	MetadataRefreshInterval *time.Duration `json:"metadataRefreshIntervalMs,omitempty" f5:"ms,lax"`
	Prefix                  *string        `json:"prefix,omitempty" default:""`
	ReadBrokerList          *string        `json:"readBrokerList,omitempty" default:""`
	WriteBrokerList         *string        `json:"writeBrokerList,omitempty" default:""`
	TransportName           *string        `json:"transportName,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o GeoRedundancy) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-georedundancy", o.Partition, o.SubPath, o.Name)
}

// GTP is an object of ltm/profile/gtp. What is left out comes from DefaultsFrom.
type GTP struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-gtp" f5:"to=profile" default:"/Common/gtp"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	IngressMax   *int    `json:"ingressMax,omitempty" f5:"lax" default:"0"`
}

// ObjectID gives the kind and the full path.
func (o GTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-gtp", o.Partition, o.SubPath, o.Name)
}

// HTML is an object of ltm/profile/html. What is left out comes from DefaultsFrom.
type HTML struct {
	_ [0]func()

	Name             string   `json:"name,omitempty" trueup:"key"`
	Partition        string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath          string   `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom     string   `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-html" f5:"to=profile" default:"/Common/html"`
	Description      *string  `json:"description,omitempty" trueup:"uninherited" default:""`
	ContentDetection *bool    `json:"contentDetection,omitempty" f5:"lax" default:"false"`
	ContentSelection []string `json:"contentSelection,omitzero" trueup:"optional" default:"[\"text/html\",\"text/xhtml\"]"`
	Rules            []string `json:"rules,omitzero" trueup:"optional" default:""`
}

// ObjectID gives the kind and the full path.
func (o HTML) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-html", o.Partition, o.SubPath, o.Name)
}

// HTTPCompression is an object of ltm/profile/http-compression. What is left out comes
// from DefaultsFrom.
type HTTPCompression struct {
	_ [0]func()

	Name               string       `json:"name,omitempty" trueup:"key"`
	Partition          string       `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath            string       `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom       string       `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http-compression" f5:"to=profile" default:"/Common/httpcompression"`
	Description        *string      `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowHTTP10        *bool        `json:"allowHttp_10,omitempty" f5:"lax" default:"false"`
	BrowserWorkarounds *bool        `json:"browserWorkarounds,omitempty" f5:"lax" default:"false"`
	CPUSaver           *bool        `json:"cpuSaver,omitempty" f5:"lax" default:"true"`
	KeepAcceptEncoding *bool        `json:"keepAcceptEncoding,omitempty" f5:"lax" default:"false"`
	Selective          *bool        `json:"selective,omitempty" f5:"lax" default:"false"`
	VaryHeader         *bool        `json:"varyHeader,omitempty" f5:"lax" default:"true"`
	BufferSize         *int         `json:"bufferSize,omitempty" f5:"lax" default:"4096"`
	CPUSaverHigh       *int         `json:"cpuSaverHigh,omitempty" f5:"lax" default:"90"`
	CPUSaverLow        *int         `json:"cpuSaverLow,omitempty" f5:"lax" default:"75"`
	GzipLevel          *int         `json:"gzipLevel,omitempty" f5:"lax" default:"1"`
	GzipMemoryLevel    *int         `json:"gzipMemoryLevel,omitempty" f5:"lax" default:"8192"`
	GzipWindowSize     *int         `json:"gzipWindowSize,omitempty" f5:"lax" default:"16384"`
	MinSize            *int         `json:"minSize,omitempty" f5:"lax" default:"1024"`
	ContentTypeExclude []string     `json:"contentTypeExclude,omitzero" trueup:"optional" default:""`
	ContentTypeInclude []string     `json:"contentTypeInclude,omitzero" trueup:"optional" default:"[\"application/(xml|x-javascript)\",\"text/\"]"`
	URIExclude         []string     `json:"uriExclude,omitzero" trueup:"optional" default:""`
	URIInclude         []string     `json:"uriInclude,omitzero" trueup:"optional" default:"[\".*\"]"`
	MethodPrefer       MethodPrefer `json:"methodPrefer,omitempty" default:"gzip"`
}

// ObjectID gives the kind and the full path.
func (o HTTPCompression) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-http-compression", o.Partition, o.SubPath, o.Name)
}

// HTTPProxyConnect is an object of ltm/profile/http-proxy-connect. What is left out comes
// from DefaultsFrom.
type HTTPProxyConnect struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http-proxy-connect" f5:"to=profile" default:"/Common/http-proxy-connect"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	DefaultState *bool   `json:"defaultState,omitempty" f5:"lax" default:"true"`
}

// ObjectID gives the kind and the full path.
func (o HTTPProxyConnect) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-http-proxy-connect", o.Partition, o.SubPath, o.Name)
}

// HTTP2 lets clients speak HTTP/2. The client-ssl profiles of its virtual must have
// renegotiation off, unless EnforceTLSRequirements is false.
type HTTP2 struct {
	_ [0]func()

	Name                           string         `json:"name,omitempty" trueup:"key"`
	Partition                      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http2" f5:"to=profile" default:"/Common/http2"`
	Description                    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	EnforceTLSRequirements         *bool          `json:"enforceTlsRequirements,omitempty" f5:"lax" default:"true"`
	IncludeContentLength           *bool          `json:"includeContentLength,omitempty" f5:"lax" default:"false"`
	InsertHeader                   *bool          `json:"insertHeader,omitempty" f5:"lax" default:"false"`
	ConcurrentStreamsPerConnection *int           `json:"concurrentStreamsPerConnection,omitempty" f5:"lax" default:"10"`
	FrameSize                      *int           `json:"frameSize,omitempty" f5:"lax" default:"2048"`
	HeaderTableSize                *int           `json:"headerTableSize,omitempty" f5:"lax" default:"4096"`
	ReceiveWindow                  *int           `json:"receiveWindow,omitempty" f5:"lax" default:"32"`
	WriteSize                      *int           `json:"writeSize,omitempty" f5:"lax" default:"16384"`
	ConnectionIdleTimeout          *time.Duration `json:"connectionIdleTimeout,omitempty" f5:"lax" default:"300s"`
	InsertHeaderName               *string        `json:"insertHeaderName,omitempty" default:"X-HTTP2"`
	ActivationModes                []string       `json:"activationModes,omitzero" trueup:"optional" default:"[\"alpn\"]"`
}

// ObjectID gives the kind and the full path.
func (o HTTP2) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-http2", o.Partition, o.SubPath, o.Name)
}

// HTTP3 is an object of ltm/profile/http3. What is left out comes from DefaultsFrom.
type HTTP3 struct {
	_ [0]func()

	Name            string  `json:"name,omitempty" trueup:"key"`
	Partition       string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath         string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom    string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http3" f5:"to=profile" default:"/Common/http3"`
	Description     *string `json:"description,omitempty" trueup:"uninherited" default:""`
	HeaderTableSize *int    `json:"headerTableSize,omitempty" f5:"lax" default:"4096"`
}

// ObjectID gives the kind and the full path.
func (o HTTP3) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-http3", o.Partition, o.SubPath, o.Name)
}

// HTTPRouter is an object of ltm/profile/httprouter. What is left out comes from
// DefaultsFrom.
type HTTPRouter struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-httprouter" f5:"to=profile" default:"/Common/httprouter"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
}

// ObjectID gives the kind and the full path.
func (o HTTPRouter) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-httprouter", o.Partition, o.SubPath, o.Name)
}

// ICAP is an object of ltm/profile/icap. What is left out comes from DefaultsFrom.
type ICAP struct {
	_ [0]func()

	Name          string  `json:"name,omitempty" trueup:"key"`
	Partition     string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath       string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom  string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-icap" f5:"to=profile" default:"/Common/icap"`
	Description   *string `json:"description,omitempty" trueup:"uninherited" default:""`
	PreviewLength *int    `json:"previewLength,omitempty" f5:"lax" default:"0"`
	HeaderFrom    *string `json:"headerFrom,omitempty" default:""`
	Host          *string `json:"host,omitempty" default:""`
	Referer       *string `json:"referer,omitempty" default:""`
	URI           *string `json:"uri,omitempty" default:""`
	UserAgent     *string `json:"userAgent,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o ICAP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-icap", o.Partition, o.SubPath, o.Name)
}

// IIOP is an object of ltm/profile/iiop. What is left out comes from DefaultsFrom.
type IIOP struct {
	_ [0]func()

	Name             string         `json:"name,omitempty" trueup:"key"`
	Partition        string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath          string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom     string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-iiop" f5:"to=profile" default:"/Common/iiop"`
	Description      *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	AbortOnTimeout   *bool          `json:"abortOnTimeout,omitempty" f5:"lax" default:"false"`
	PersistObjectKey *bool          `json:"persistObjectKey,omitempty" f5:"lax" default:"false"`
	PersistRequestID *bool          `json:"persistRequestId,omitempty" f5:"lax" default:"true"`
	Timeout          *time.Duration `json:"timeout,omitempty" f5:"lax" default:"30s"`
}

// ObjectID gives the kind and the full path.
func (o IIOP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-iiop", o.Partition, o.SubPath, o.Name)
}

// ILX is an object of ltm/profile/ilx. What is left out comes from DefaultsFrom.
type ILX struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ilx" f5:"to=profile" default:"/Common/ilx"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Plugin       *string `json:"plugin,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o ILX) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ilx", o.Partition, o.SubPath, o.Name)
}

// IMAP is an object of ltm/profile/imap. What is left out comes from DefaultsFrom.
type IMAP struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-imap" f5:"to=profile" default:"/Common/imap"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ActivationMode ActivationMode `json:"activationMode,omitempty" default:"require"`
}

// ObjectID gives the kind and the full path.
func (o IMAP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-imap", o.Partition, o.SubPath, o.Name)
}

// IPOther is an object of ltm/profile/ipother. What is left out comes from DefaultsFrom.
type IPOther struct {
	_ [0]func()

	Name         string         `json:"name,omitempty" trueup:"key"`
	Partition    string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ipother" f5:"to=profile" default:"/Common/ipother"`
	Description  *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	IdleTimeout  *time.Duration `json:"idleTimeout,omitempty" f5:"lax,forever" default:"60s"`
}

// ObjectID gives the kind and the full path.
func (o IPOther) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ipother", o.Partition, o.SubPath, o.Name)
}

// IPsecALG is an object of ltm/profile/ipsecalg. What is left out comes from DefaultsFrom.
type IPsecALG struct {
	_ [0]func()

	Name                      string         `json:"name,omitempty" trueup:"key"`
	Partition                 string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                   string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom              string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ipsecalg" f5:"to=profile" default:"/Common/ipsecalg"`
	Description               *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	PendingIKEConnectionLimit *int           `json:"pendingIkeConnectionLimit,omitempty" f5:"lax" default:"5"`
	InitialConnectionTimeout  *time.Duration `json:"initialConnectionTimeout,omitempty" f5:"lax" default:"3s"`
	IdleTimeout               *time.Duration `json:"idleTimeout,omitempty" f5:"lax,forever" default:"3600s"`
	LogProfile                *string        `json:"logProfile,omitempty" default:""`
	LogPublisher              *string        `json:"logPublisher,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o IPsecALG) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ipsecalg", o.Partition, o.SubPath, o.Name)
}

// JSON is an object of ltm/profile/json. What is left out comes from DefaultsFrom.
type JSON struct {
	_ [0]func()

	Name                string  `json:"name,omitempty" trueup:"key"`
	Partition           string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-json" f5:"to=profile" default:"/Common/json"`
	Description         *string `json:"description,omitempty" trueup:"uninherited" default:""`
	MaximumBytes        *int    `json:"maximumBytes,omitempty" f5:"lax" default:"65536"`
	MaximumEntries      *int    `json:"maximumEntries,omitempty" f5:"lax" default:"2048"`
	MaximumNonJSONBytes *int    `json:"maximumNonJsonBytes,omitempty" f5:"lax" default:"32768"`
}

// ObjectID gives the kind and the full path.
func (o JSON) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-json", o.Partition, o.SubPath, o.Name)
}

// MAPT is an object of ltm/profile/map-t. What is left out comes from DefaultsFrom.
type MAPT struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-map-t" f5:"to=profile" default:"/Common/map-t"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	EaBitsLength *int    `json:"eaBitsLength,omitempty" f5:"lax" default:"32"`
	PortOffset   *int    `json:"portOffset,omitempty" f5:"lax" default:"6"`
	Ip6Prefix    *string `json:"ip6Prefix,omitempty" default:"\"::/48\""`
	Ip4Prefix    *string `json:"ip4Prefix,omitempty" default:"0.0.0.0/8"`
	BrPrefix     *string `json:"brPrefix,omitempty" default:"\"::/96\""`
}

// ObjectID gives the kind and the full path.
func (o MAPT) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-map-t", o.Partition, o.SubPath, o.Name)
}

// MBLB is an object of ltm/profile/mblb. What is left out comes from DefaultsFrom.
type MBLB struct {
	_ [0]func()

	Name            string         `json:"name,omitempty" trueup:"key"`
	Partition       string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath         string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom    string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mblb" f5:"to=profile" default:"/Common/mblb"`
	Description     *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	IsolateAbort    *bool          `json:"isolateAbort,omitempty" f5:"lax" default:"true"`
	IsolateClient   *bool          `json:"isolateClient,omitempty" f5:"lax" default:"false"`
	IsolateExpire   *bool          `json:"isolateExpire,omitempty" f5:"lax" default:"true"`
	IsolateServer   *bool          `json:"isolateServer,omitempty" f5:"lax" default:"true"`
	EgressHigh      *int           `json:"egressHigh,omitempty" f5:"lax" default:"50"`
	EgressLow       *int           `json:"egressLow,omitempty" f5:"lax" default:"5"`
	IngressHigh     *int           `json:"ingressHigh,omitempty" f5:"lax" default:"50"`
	IngressLow      *int           `json:"ingressLow,omitempty" f5:"lax" default:"5"`
	MinConn         *int           `json:"minConn,omitempty" f5:"lax" default:"0"`
	ShutdownTimeout *time.Duration `json:"shutdownTimeout,omitempty" f5:"lax" default:"5s"`
	TagTTL          *time.Duration `json:"tagTtl,omitempty" f5:"lax" default:"60s"`
}

// ObjectID gives the kind and the full path.
func (o MBLB) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mblb", o.Partition, o.SubPath, o.Name)
}

// MQTT is an object of ltm/profile/mqtt. What is left out comes from DefaultsFrom.
type MQTT struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mqtt" f5:"to=profile" default:"/Common/mqtt"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
}

// ObjectID gives the kind and the full path.
func (o MQTT) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mqtt", o.Partition, o.SubPath, o.Name)
}

// MessageRateLimit is an object of ltm/profile/mr-ratelimit. What is left out comes from
// DefaultsFrom.
type MessageRateLimit struct {
	_ [0]func()

	Name                            string          `json:"name,omitempty" trueup:"key"`
	Partition                       string          `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                         string          `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                    string          `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mr-ratelimit" f5:"to=profile" default:"/Common/mr-ratelimit"`
	Description                     *string         `json:"description,omitempty" trueup:"uninherited" default:""`
	IngressByteRateThresholdPerConn *int            `json:"ingressByteRateThresholdPerConn,omitempty" f5:"lax"`
	IngressMsgRateThresholdPerConn  *int            `json:"ingressMsgRateThresholdPerConn,omitempty" f5:"lax"`
	ActionIngress                   RateLimitLevels `json:"actionIngress,omitzero"`
	ActionEgress                    RateLimitLevels `json:"actionEgress,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o MessageRateLimit) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mr-ratelimit", o.Partition, o.SubPath, o.Name)
}

// RateLimitLevels says what happens to messages from each percentage of the limit on.
type RateLimitLevels struct {
	_ [0]func()

	Limit50  RateLimitActions `json:"limit_50,omitzero"`
	Limit75  RateLimitActions `json:"limit_75,omitzero"`
	Limit90  RateLimitActions `json:"limit_90,omitzero"`
	Limit100 RateLimitActions `json:"limit_100,omitzero"`
}

// RateLimitActions says what happens to the messages of each priority.
type RateLimitActions struct {
	_ [0]func()

	// Priority1 is a word such as "delay-25", "return-50" or "drop-100".
	Priority1 *string `json:"priority_1,omitempty"`
	// Priority2 is a word such as "delay-25", "return-50" or "drop-100".
	Priority2 *string `json:"priority_2,omitempty"`
	// Priority3 is a word such as "delay-25", "return-50" or "drop-100".
	Priority3 *string `json:"priority_3,omitempty"`
	// Priority4 is a word such as "delay-25", "return-50" or "drop-100".
	Priority4 *string `json:"priority_4,omitempty"`
}

// MessageRateLimitAction is an object of ltm/profile/mr-ratelimit-action. What is left out
// comes from DefaultsFrom.
type MessageRateLimitAction struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mr-ratelimit-action" f5:"to=profile" default:""`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Priority1 is a word such as "delay-25", "return-50" or "drop-100".
	Priority1 *string `json:"priority_1,omitempty"`
	// Priority2 is a word such as "delay-25", "return-50" or "drop-100".
	Priority2 *string `json:"priority_2,omitempty"`
	// Priority3 is a word such as "delay-25", "return-50" or "drop-100".
	Priority3 *string `json:"priority_3,omitempty"`
	// Priority4 is a word such as "delay-25", "return-50" or "drop-100".
	Priority4 *string `json:"priority_4,omitempty"`
}

// ObjectID gives the kind and the full path.
func (o MessageRateLimitAction) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mr-ratelimit-action", o.Partition, o.SubPath, o.Name)
}

// MSSQL is an object of ltm/profile/mssql. What is left out comes from DefaultsFrom.
type MSSQL struct {
	_ [0]func()

	Name                    string         `json:"name,omitempty" trueup:"key"`
	Partition               string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                 string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom            string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-mssql" f5:"to=profile" default:"/Common/mssql"`
	Description             *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ReadWriteSplitByUser    *bool          `json:"readWriteSplitByUser,omitempty" f5:"lax" default:"false"`
	ReadWriteSplitByCommand *bool          `json:"readWriteSplitByCommand,omitempty" f5:"lax" default:"false"`
	UserCanWriteByDefault   *bool          `json:"userCanWriteByDefault,omitempty" f5:"true,lax" default:"true"`
	WritePersistTimer       *time.Duration `json:"writePersistTimer,omitempty" f5:"ms,lax" default:"10s"`
	UserList                []string       `json:"userList,omitzero" trueup:"optional" default:""`
	ReadPool                *string        `json:"readPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	WritePool               *string        `json:"writePool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
}

// ObjectID gives the kind and the full path.
func (o MSSQL) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-mssql", o.Partition, o.SubPath, o.Name)
}

// NATStats is an object of ltm/profile/nat-stats. What is left out comes from
// DefaultsFrom.
type NATStats struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-nat-stats" f5:"to=profile" default:"/Common/nat-stats"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Level        *string `json:"level,omitempty" default:"disabled"`
}

// ObjectID gives the kind and the full path.
func (o NATStats) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-nat-stats", o.Partition, o.SubPath, o.Name)
}

// NetFlow is an object of ltm/profile/netflow. What is left out comes from DefaultsFrom.
type NetFlow struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-netflow" f5:"to=profile" default:"/Common/netflow"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	NetflowVersion NetflowVersion `json:"netflowVersion,omitempty" default:"version-5"`
}

// ObjectID gives the kind and the full path.
func (o NetFlow) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-netflow", o.Partition, o.SubPath, o.Name)
}

// NTLM is an object of ltm/profile/ntlm. What is left out comes from DefaultsFrom.
type NTLM struct {
	_ [0]func()

	Name                   string  `json:"name,omitempty" trueup:"key"`
	Partition              string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ntlm" f5:"to=profile" default:"/Common/ntlm"`
	Description            *string `json:"description,omitempty" trueup:"uninherited" default:""`
	KeyByCookie            *bool   `json:"keyByCookie,omitempty" f5:"lax" default:"false"`
	KeyByDomain            *bool   `json:"keyByDomain,omitempty" f5:"lax" default:"false"`
	KeyByIPAddress         *bool   `json:"keyByIpAddress,omitempty" f5:"lax" default:"false"`
	KeyByTarget            *bool   `json:"keyByTarget,omitempty" f5:"lax" default:"false"`
	KeyByUser              *bool   `json:"keyByUser,omitempty" f5:"lax" default:"true"`
	KeyByWorkstation       *bool   `json:"keyByWorkstation,omitempty" f5:"lax" default:"false"`
	InsertCookieDomain     *string `json:"insertCookieDomain,omitempty" default:""`
	InsertCookieName       *string `json:"insertCookieName,omitempty" default:"NTLMconnpool"`
	KeyByCookieName        *string `json:"keyByCookieName,omitempty" default:"mycookie"`
	InsertCookiePassphrase string  `json:"insertCookiePassphrase,omitempty" trueup:"writeonly,secret"`
}

// ObjectID gives the kind and the full path.
func (o NTLM) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ntlm", o.Partition, o.SubPath, o.Name)
}

// OCSP is an object of ltm/profile/ocsp. What is left out comes from DefaultsFrom.
type OCSP struct {
	_ [0]func()

	Name         string         `json:"name,omitempty" trueup:"key"`
	Partition    string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-ocsp" f5:"to=profile" default:"/Common/ocsp"`
	Description  *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	Nonce        *bool          `json:"nonce,omitempty" f5:"lax" default:"true"`
	MaxAge       *time.Duration `json:"maxAge,omitempty" f5:"lax" default:"604800s"`
}

// ObjectID gives the kind and the full path.
func (o OCSP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ocsp", o.Partition, o.SubPath, o.Name)
}

// OCSPStapling says where a client-ssl profile of TMOS 12 gets its OCSP responses.
type OCSPStapling struct {
	_ [0]func()

	Name            string         `json:"name,omitempty" trueup:"key"`
	Partition       string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath         string         `json:"subPath,omitempty" trueup:"key"`
	Description     *string        `json:"description,omitempty" default:""`
	DNSResolver     *string        `json:"dnsResolver,omitempty" default:""`
	ResponderURL    *string        `json:"responderUrl,omitempty" default:""`
	SignHash        *string        `json:"signHash,omitempty"`
	UseProxyServer  *bool          `json:"useProxyServer,omitempty" f5:"lax"`
	StatusAge       *time.Duration `json:"statusAge,omitempty" f5:"lax"`
	Timeout         *time.Duration `json:"timeout,omitempty" f5:"lax"`
	ProxyServerPool *string        `json:"proxyServerPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	TrustedCA       *string        `json:"trustedCa,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
}

// ObjectID gives the kind and the full path.
func (o OCSPStapling) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-ocsp-stapling-params", o.Partition, o.SubPath, o.Name)
}

// OneConnect is an object of ltm/profile/one-connect. What is left out comes from
// DefaultsFrom.
type OneConnect struct {
	_ [0]func()

	Name                string         `json:"name,omitempty" trueup:"key"`
	Partition           string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-one-connect" f5:"to=profile" default:"/Common/oneconnect"`
	Description         *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	SharePools          *bool          `json:"sharePools,omitempty" f5:"lax" default:"false"`
	MaxReuse            *int           `json:"maxReuse,omitempty" f5:"lax" default:"1000"`
	MaxSize             *int           `json:"maxSize,omitempty" f5:"lax" default:"10000"`
	MaxAge              *time.Duration `json:"maxAge,omitempty" f5:"lax" default:"86400s"`
	IdleTimeoutOverride *time.Duration `json:"idleTimeoutOverride,omitempty" f5:"lax,zero=disabled" default:"0s"`
	SourceMask          *string        `json:"sourceMask,omitempty" default:"any"`
	LimitType           LimitType      `json:"limitType,omitempty" default:"none"`
}

// ObjectID gives the kind and the full path.
func (o OneConnect) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-one-connect", o.Partition, o.SubPath, o.Name)
}

// PCP is an object of ltm/profile/pcp. What is left out comes from DefaultsFrom.
type PCP struct {
	_ [0]func()

	Name                  string         `json:"name,omitempty" trueup:"key"`
	Partition             string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath               string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom          string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-pcp" f5:"to=profile" default:"/Common/pcp"`
	Description           *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	AnnounceAfterFailover *bool          `json:"announceAfterFailover,omitempty" f5:"lax" default:"false"`
	ThirdPartyOption      *bool          `json:"thirdPartyOption,omitempty" f5:"lax" default:"false"`
	AnnounceMulticast     *int           `json:"announceMulticast,omitempty" f5:"lax" default:"10"`
	MapFilterLimit        *int           `json:"mapFilterLimit,omitempty" f5:"lax" default:"1"`
	MapLimitPerClient     *int           `json:"mapLimitPerClient,omitempty" f5:"lax" default:"65535"`
	MapRecycleDelay       *time.Duration `json:"mapRecycleDelay,omitempty" f5:"lax" default:"60s"`
	MaxMappingLifetime    *time.Duration `json:"maxMappingLifetime,omitempty" f5:"lax" default:"86400s"`
	MinMappingLifetime    *time.Duration `json:"minMappingLifetime,omitempty" f5:"lax" default:"600s"`
	Rule                  *string        `json:"rule,omitempty" trueup:"optional,ref=rule" f5:"to=rule" default:""`
}

// ObjectID gives the kind and the full path.
func (o PCP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-pcp", o.Partition, o.SubPath, o.Name)
}

// POP3 is an object of ltm/profile/pop3. What is left out comes from DefaultsFrom.
type POP3 struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-pop3" f5:"to=profile" default:"/Common/pop3"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ActivationMode ActivationMode `json:"activationMode,omitempty" default:"require"`
}

// ObjectID gives the kind and the full path.
func (o POP3) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-pop3", o.Partition, o.SubPath, o.Name)
}

// PPTP is an object of ltm/profile/pptp. What is left out comes from DefaultsFrom.
type PPTP struct {
	_ [0]func()

	Name                 string  `json:"name,omitempty" trueup:"key"`
	Partition            string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath              string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom         string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-pptp" f5:"to=profile" default:"/Common/pptp"`
	Description          *string `json:"description,omitempty" trueup:"uninherited" default:""`
	CSVFormat            *bool   `json:"csvFormat,omitempty" f5:"lax" default:"false"`
	IncludeDestinationIP *bool   `json:"includeDestinationIp,omitempty" f5:"lax" default:"false"`
	PublisherName        *string `json:"publisherName,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o PPTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-pptp", o.Partition, o.SubPath, o.Name)
}

// QoE is an object of ltm/profile/qoe. What is left out comes from DefaultsFrom.
type QoE struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-qoe" f5:"to=profile" default:"/Common/qoe"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Video        *bool   `json:"video,omitempty" f5:"true,lax" default:"false"`
}

// ObjectID gives the kind and the full path.
func (o QoE) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-qoe", o.Partition, o.SubPath, o.Name)
}

// QUIC is an object of ltm/profile/quic. What is left out comes from DefaultsFrom.
type QUIC struct {
	_ [0]func()

	Name                               string  `json:"name,omitempty" trueup:"key"`
	Partition                          string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                            string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                       string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-quic" f5:"to=profile" default:"/Common/quic"`
	Description                        *string `json:"description,omitempty" trueup:"uninherited" default:""`
	SpinBit                            *bool   `json:"spinBit,omitempty" f5:"lax" default:"true"`
	BidiConcurrentStreamsPerConnection *int    `json:"bidiConcurrentStreamsPerConnection,omitempty" f5:"lax" default:"100"`
	UniConcurrentStreamsPerConnection  *int    `json:"uniConcurrentStreamsPerConnection,omitempty" f5:"lax" default:"10"`
}

// ObjectID gives the kind and the full path.
func (o QUIC) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-quic", o.Partition, o.SubPath, o.Name)
}

// RADIUS is an object of ltm/profile/radius. What is left out comes from DefaultsFrom.
type RADIUS struct {
	_ [0]func()

	Name                string  `json:"name,omitempty" trueup:"key"`
	Partition           string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-radius" f5:"to=profile" default:"/Common/radiusLB"`
	Description         *string `json:"description,omitempty" trueup:"uninherited" default:""`
	SubscriberDiscovery *bool   `json:"subscriberDiscovery,omitempty" f5:"lax" default:"false"`
	PersistAVP          *string `json:"persistAvp,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o RADIUS) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-radius", o.Partition, o.SubPath, o.Name)
}

// RequestAdapt is an object of ltm/profile/request-adapt. What is left out comes from
// DefaultsFrom.
type RequestAdapt struct {
	_ [0]func()

	Name              string            `json:"name,omitempty" trueup:"key"`
	Partition         string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-request-adapt" f5:"to=profile" default:"/Common/requestadapt"`
	Description       *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowHTTP10       *bool             `json:"allowHttp_10,omitempty" f5:"yes,lax" default:"false"`
	Enabled           *bool             `json:"enabled,omitempty" f5:"yes,lax" default:"true"`
	PreviewSize       *int              `json:"previewSize,omitempty" f5:"lax" default:"1024"`
	Timeout           *time.Duration    `json:"timeout,omitempty" f5:"ms,lax" default:"0s"`
	ServiceDownAction ServiceDownAction `json:"serviceDownAction,omitempty" default:"ignore"`
	InternalVirtual   *string           `json:"internalVirtual,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o RequestAdapt) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-request-adapt", o.Partition, o.SubPath, o.Name)
}

// RequestLog is an object of ltm/profile/request-log. What is left out comes from
// DefaultsFrom.
type RequestLog struct {
	_ [0]func()

	Name                       string      `json:"name,omitempty" trueup:"key"`
	Partition                  string      `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                    string      `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom               string      `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-request-log" f5:"to=profile" default:"/Common/request-log"`
	Description                *string     `json:"description,omitempty" trueup:"uninherited" default:""`
	LogResponseLoggingErrors   *bool       `json:"logResponseLoggingErrors,omitempty" f5:"lax" default:"false"`
	RequestLogging             *bool       `json:"requestLogging,omitempty" f5:"lax" default:"false"`
	ResponseLogging            *bool       `json:"responseLogging,omitempty" f5:"lax" default:"false"`
	LogRequestLoggingErrors    *bool       `json:"logRequestLoggingErrors,omitempty" f5:"yes,lax" default:"false"`
	LogResponseByDefault       *bool       `json:"logResponseByDefault,omitempty" f5:"yes,lax" default:"true"`
	ProxyCloseOnError          *bool       `json:"proxyCloseOnError,omitempty" f5:"yes,lax" default:"false"`
	ProxyRespondOnLoggingError *bool       `json:"proxyRespondOnLoggingError,omitempty" f5:"yes,lax" default:"false"`
	ProxyResponse              *string     `json:"proxyResponse,omitempty" default:""`
	RequestLogErrorTemplate    *string     `json:"requestLogErrorTemplate,omitempty" default:""`
	RequestLogTemplate         *string     `json:"requestLogTemplate,omitempty" default:""`
	ResponseLogErrorTemplate   *string     `json:"responseLogErrorTemplate,omitempty" default:""`
	ResponseLogTemplate        *string     `json:"responseLogTemplate,omitempty" default:""`
	RequestLogErrorProtocol    LogProtocol `json:"requestLogErrorProtocol,omitempty" default:"mds-udp"`
	RequestLogProtocol         LogProtocol `json:"requestLogProtocol,omitempty" default:"mds-udp"`
	ResponseLogErrorProtocol   LogProtocol `json:"responseLogErrorProtocol,omitempty" default:"mds-udp"`
	ResponseLogProtocol        LogProtocol `json:"responseLogProtocol,omitempty" default:"mds-udp"`
	RequestLogErrorPool        *string     `json:"requestLogErrorPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	RequestLogPool             *string     `json:"requestLogPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	ResponseLogErrorPool       *string     `json:"responseLogErrorPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	ResponseLogPool            *string     `json:"responseLogPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
}

// ObjectID gives the kind and the full path.
func (o RequestLog) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-request-log", o.Partition, o.SubPath, o.Name)
}

// ResponseAdapt is an object of ltm/profile/response-adapt. What is left out comes from
// DefaultsFrom.
type ResponseAdapt struct {
	_ [0]func()

	Name              string            `json:"name,omitempty" trueup:"key"`
	Partition         string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-response-adapt" f5:"to=profile" default:"/Common/responseadapt"`
	Description       *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowHTTP10       *bool             `json:"allowHttp_10,omitempty" f5:"yes,lax" default:"false"`
	Enabled           *bool             `json:"enabled,omitempty" f5:"yes,lax" default:"true"`
	PreviewSize       *int              `json:"previewSize,omitempty" f5:"lax" default:"1024"`
	Timeout           *time.Duration    `json:"timeout,omitempty" f5:"ms,lax" default:"0s"`
	ServiceDownAction ServiceDownAction `json:"serviceDownAction,omitempty" default:"ignore"`
	InternalVirtual   *string           `json:"internalVirtual,omitempty" trueup:"optional,ref=virtual" f5:"to=virtual" default:""`
}

// ObjectID gives the kind and the full path.
func (o ResponseAdapt) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-response-adapt", o.Partition, o.SubPath, o.Name)
}

// Rewrite is an object of ltm/profile/rewrite. What is left out comes from DefaultsFrom.
type Rewrite struct {
	_ [0]func()

	Name                  string            `json:"name,omitempty" trueup:"key"`
	Partition             string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath               string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom          string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-rewrite" f5:"to=profile" default:"/Common/rewrite"`
	Description           *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	LocationSpecific      *bool             `json:"locationSpecific,omitempty" f5:"true,lax" default:"false"`
	SplitTunneling        *bool             `json:"splitTunneling,omitempty" f5:"true,lax" default:"false"`
	JavaCRL               *string           `json:"javaCrl,omitempty" default:""`
	BypassList            []string          `json:"bypassList,omitzero" trueup:"optional" default:""`
	RewriteList           []string          `json:"rewriteList,omitzero" trueup:"optional" default:""`
	ClientCachingType     ClientCachingType `json:"clientCachingType,omitempty" default:"cache-css-js"`
	RewriteMode           RewriteMode       `json:"rewriteMode,omitempty" default:"portal"`
	JavaSignKey           *string           `json:"javaSignKey,omitempty" f5:"to=key-file" default:"/Common/default.key"`
	JavaCAFile            *string           `json:"javaCaFile,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:"/Common/ca-bundle.crt"`
	JavaSigner            *string           `json:"javaSigner,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:"/Common/default.crt"`
	JavaSignKeyPassphrase string            `json:"javaSignKeyPassphrase,omitempty" trueup:"writeonly,secret"`
	Request               RewriteRequest    `json:"request,omitzero"`
	Response              RewriteResponse   `json:"response,omitzero"`
	URIRules              []URIRule         `json:"uriRules,omitzero" trueup:"optional" f5:"sub" default:""`
	SetCookieRules        []CookieRule      `json:"setCookieRules,omitzero" trueup:"optional" default:""`
}

// ObjectID gives the kind and the full path.
func (o Rewrite) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-rewrite", o.Partition, o.SubPath, o.Name)
}

// RewriteRequest is a block of settings.
type RewriteRequest struct {
	_ [0]func()

	InsertXforwardedFor   *bool `json:"insertXforwardedFor,omitempty" f5:"lax" default:"true"`
	InsertXforwardedHost  *bool `json:"insertXforwardedHost,omitempty" f5:"lax" default:"false"`
	InsertXforwardedProto *bool `json:"insertXforwardedProto,omitempty" f5:"lax" default:"false"`
	RewriteHeaders        *bool `json:"rewriteHeaders,omitempty" f5:"lax" default:"true"`
}

// RewriteResponse is a block of settings.
type RewriteResponse struct {
	_ [0]func()

	RewriteContent *bool `json:"rewriteContent,omitempty" f5:"lax" default:"true"`
	RewriteHeaders *bool `json:"rewriteHeaders,omitempty" f5:"lax" default:"true"`
}

// URIRule maps a URI that clients use to the server's.
type URIRule struct {
	_ [0]func()

	Name   string     `json:"name,omitempty" trueup:"key,required"`
	Type   *string    `json:"type,omitempty" default:"both"`
	Client RewriteURI `json:"client,omitzero"`
	Server RewriteURI `json:"server,omitzero"`
}

// RewriteURI is a block of settings.
type RewriteURI struct {
	_ [0]func()

	Scheme *string `json:"scheme,omitempty" default:""`
	Host   *string `json:"host,omitempty" default:""`
	Port   *string `json:"port,omitempty" default:""`
	Path   *string `json:"path,omitempty" default:""`
}

// CookieRule maps the scope of a cookie.
type CookieRule struct {
	_ [0]func()

	Name   string      `json:"name,omitempty" trueup:"key,required"`
	Client CookieScope `json:"client,omitzero"`
	Server CookieScope `json:"server,omitzero"`
}

// CookieScope is a block of settings.
type CookieScope struct {
	_ [0]func()

	Domain *string `json:"domain,omitempty" default:""`
	Path   *string `json:"path,omitempty" default:""`
}

// RTSP is an object of ltm/profile/rtsp. What is left out comes from DefaultsFrom.
type RTSP struct {
	_ [0]func()

	Name                string         `json:"name,omitempty" trueup:"key"`
	Partition           string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-rtsp" f5:"to=profile" default:"/Common/rtsp"`
	Description         *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	CheckSource         *bool          `json:"checkSource,omitempty" f5:"lax" default:"true"`
	MulticastRedirect   *bool          `json:"multicastRedirect,omitempty" f5:"lax" default:"false"`
	RealHTTPPersistence *bool          `json:"realHttpPersistence,omitempty" f5:"lax" default:"true"`
	SessionReconnect    *bool          `json:"sessionReconnect,omitempty" f5:"lax" default:"false"`
	UnicastRedirect     *bool          `json:"unicastRedirect,omitempty" f5:"lax" default:"false"`
	MaxHeaderSize       *int           `json:"maxHeaderSize,omitempty" f5:"lax" default:"4096"`
	MaxQueuedData       *int           `json:"maxQueuedData,omitempty" f5:"lax" default:"32768"`
	RTCPPort            *int           `json:"rtcpPort,omitempty" f5:"lax" default:"0"`
	RTPPort             *int           `json:"rtpPort,omitempty" f5:"lax" default:"0"`
	IdleTimeout         *time.Duration `json:"idleTimeout,omitempty" f5:"lax,forever" default:"300s"`
	LogProfile          *string        `json:"logProfile,omitempty" default:""`
	LogPublisher        *string        `json:"logPublisher,omitempty" default:""`
	ProxyHeader         *string        `json:"proxyHeader,omitempty" default:""`
	Proxy               RTSPProxy      `json:"proxy,omitempty" default:"none"`
}

// ObjectID gives the kind and the full path.
func (o RTSP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-rtsp", o.Partition, o.SubPath, o.Name)
}

// SCTP is an object of ltm/profile/sctp. What is left out comes from DefaultsFrom.
type SCTP struct {
	_ [0]func()

	Name                   string         `json:"name,omitempty" trueup:"key"`
	Partition              string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-sctp" f5:"to=profile" default:"/Common/sctp"`
	Description            *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ClientSideMultihoming  *bool          `json:"clientSideMultihoming,omitempty" f5:"lax" default:"false"`
	ReceiveOrdered         *bool          `json:"receiveOrdered,omitempty" f5:"lax" default:"true"`
	ResetOnTimeout         *bool          `json:"resetOnTimeout,omitempty" f5:"lax" default:"true"`
	SendPartial            *bool          `json:"sendPartial,omitempty" f5:"lax" default:"false"`
	ServerSideMultihoming  *bool          `json:"serverSideMultihoming,omitempty" f5:"lax" default:"false"`
	TCPShutdown            *bool          `json:"tcpShutdown,omitempty" f5:"lax" default:"false"`
	HeartbeatMaxBurst      *int           `json:"heartbeatMaxBurst,omitempty" f5:"lax" default:"1"`
	InStreams              *int           `json:"inStreams,omitempty" f5:"lax" default:"2"`
	InitMaxRetries         *int           `json:"initMaxRetries,omitempty" f5:"lax" default:"8"`
	MaxBurst               *int           `json:"maxBurst,omitempty" f5:"lax" default:"4"`
	MaxCommunicationPaths  *int           `json:"maxCommunicationPaths,omitempty" f5:"lax" default:"16"`
	MaxPathRetransmitLimit *int           `json:"maxPathRetransmitLimit,omitempty" f5:"lax" default:"5"`
	OutStreams             *int           `json:"outStreams,omitempty" f5:"lax" default:"2"`
	ProxyBufferHigh        *int           `json:"proxyBufferHigh,omitempty" f5:"lax" default:"16384"`
	ProxyBufferLow         *int           `json:"proxyBufferLow,omitempty" f5:"lax" default:"4096"`
	ReceiveChunks          *int           `json:"receiveChunks,omitempty" f5:"lax" default:"256"`
	ReceiveWindowSize      *int           `json:"receiveWindowSize,omitempty" f5:"lax" default:"65535"`
	SendBufferSize         *int           `json:"sendBufferSize,omitempty" f5:"lax" default:"65536"`
	SendMaxRetries         *int           `json:"sendMaxRetries,omitempty" f5:"lax" default:"10"`
	TransmitChunks         *int           `json:"transmitChunks,omitempty" f5:"lax" default:"256"`
	CookieExpiration       *time.Duration `json:"cookieExpiration,omitempty" f5:"lax" default:"60s"`
	HeartbeatInterval      *time.Duration `json:"heartbeatInterval,omitempty" f5:"lax" default:"30s"`
	IdleTimeout            *time.Duration `json:"idleTimeout,omitempty" f5:"lax" default:"300s"`
	RTOInitial             *time.Duration `json:"rtoInitial,omitempty" f5:"ms,lax" default:"3s"`
	RTOMax                 *time.Duration `json:"rtoMax,omitempty" f5:"ms,lax" default:"60s"`
	RTOMin                 *time.Duration `json:"rtoMin,omitempty" f5:"ms,lax" default:"1s"`
	SackTimeout            *time.Duration `json:"sackTimeout,omitempty" f5:"ms,lax" default:"200ms"`
	IPTOS                  *string        `json:"ipTos,omitempty" default:"0"`
	LinkQOS                *string        `json:"linkQos,omitempty" default:"0"`
	Secret                 string         `json:"secret,omitempty" trueup:"writeonly,secret"`
}

// ObjectID gives the kind and the full path.
func (o SCTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-sctp", o.Partition, o.SubPath, o.Name)
}

// ServerLDAP is an object of ltm/profile/server-ldap. What is left out comes from
// DefaultsFrom.
type ServerLDAP struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-server-ldap" f5:"to=profile" default:"/Common/serverldap"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ActivationMode ActivationMode `json:"activationMode,omitempty" default:"none"`
}

// ObjectID gives the kind and the full path.
func (o ServerLDAP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-server-ldap", o.Partition, o.SubPath, o.Name)
}

// ServerSSL encrypts the connections to the members. What is left out comes from
// DefaultsFrom.
type ServerSSL struct {
	_ [0]func()

	Name                             string              `json:"name,omitempty" trueup:"key"`
	Partition                        string              `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                          string              `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                     string              `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-server-ssl" f5:"to=profile" default:"/Common/serverssl"`
	Description                      *string             `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowExpiredCRL                  *bool               `json:"allowExpiredCrl,omitempty" f5:"lax" default:"false"`
	BypassOnClientCertFail           *bool               `json:"bypassOnClientCertFail,omitempty" f5:"lax" default:"false"`
	BypassOnHandshakeAlert           *bool               `json:"bypassOnHandshakeAlert,omitempty" f5:"lax" default:"false"`
	GenericAlert                     *bool               `json:"genericAlert,omitempty" f5:"lax" default:"true"`
	ModSSLMethods                    *bool               `json:"modSslMethods,omitempty" f5:"lax" default:"false"`
	Mode                             *bool               `json:"mode,omitempty" f5:"lax" default:"true"`
	ProxySSL                         *bool               `json:"proxySsl,omitempty" f5:"lax" default:"false"`
	ProxySSLPassthrough              *bool               `json:"proxySslPassthrough,omitempty" f5:"lax" default:"false"`
	Renegotiation                    *bool               `json:"renegotiation,omitempty" f5:"lax" default:"true"`
	SessionMirroring                 *bool               `json:"sessionMirroring,omitempty" f5:"lax" default:"false"`
	SessionTicket                    *bool               `json:"sessionTicket,omitempty" f5:"lax" default:"false"`
	SSLC3d                           *bool               `json:"sslC3d,omitempty" f5:"lax" default:"false"`
	SSLForwardProxy                  *bool               `json:"sslForwardProxy,omitempty" f5:"lax" default:"false"`
	SSLForwardProxyBypass            *bool               `json:"sslForwardProxyBypass,omitempty" f5:"lax" default:"false"`
	SSLForwardProxyVerifiedHandshake *bool               `json:"sslForwardProxyVerifiedHandshake,omitempty" f5:"lax" default:"false"`
	StrictResume                     *bool               `json:"strictResume,omitempty" f5:"lax" default:"false"`
	UncleanShutdown                  *bool               `json:"uncleanShutdown,omitempty" f5:"lax" default:"true"`
	EarlyData                        *bool               `json:"data_0rtt,omitempty" f5:"lax" default:"false"`
	RetainCertificate                *bool               `json:"retainCertificate,omitempty" f5:"true,lax" default:"true"`
	SNIDefault                       *bool               `json:"sniDefault,omitempty" f5:"true,lax" default:"false"`
	SNIRequire                       *bool               `json:"sniRequire,omitempty" f5:"true,lax" default:"false"`
	AuthenticateDepth                *int                `json:"authenticateDepth,omitempty" f5:"lax" default:"9"`
	C3dCertLifespan                  *int                `json:"c3dCertLifespan,omitempty" f5:"lax" default:"24"`
	CacheSize                        *int                `json:"cacheSize,omitempty" f5:"lax" default:"262144"`
	MaxActiveHandshakes              *int                `json:"maxActiveHandshakes,omitempty" f5:"lax,zero=indefinite" default:"0"`
	RenegotiateSize                  *int                `json:"renegotiateSize,omitempty" f5:"lax,zero=indefinite" default:"0"`
	CacheTimeout                     *time.Duration      `json:"cacheTimeout,omitempty" f5:"lax" default:"3600s"`
	AlertTimeout                     *time.Duration      `json:"alertTimeout,omitempty" f5:"lax,forever" default:"4294967295s"`
	HandshakeTimeout                 *time.Duration      `json:"handshakeTimeout,omitempty" f5:"lax,forever" default:"10s"`
	RenegotiatePeriod                *time.Duration      `json:"renegotiatePeriod,omitempty" f5:"lax,forever" default:"4294967295s"`
	AuthenticateName                 *string             `json:"authenticateName,omitempty" default:""`
	Ciphers                          *string             `json:"ciphers,omitempty" default:"DEFAULT"`
	CRL                              *string             `json:"crl,omitempty" default:""`
	OCSP                             *string             `json:"ocsp,omitempty" default:""`
	ServerName                       *string             `json:"serverName,omitempty" default:""`
	LogPublisher                     *string             `json:"logPublisher,omitempty" default:""`
	CRLFile                          *string             `json:"crlFile,omitempty" f5:"to=file-ssl-crl" default:""`
	C3dCertExtensionCustomOids       []string            `json:"c3dCertExtensionCustomOids,omitzero" trueup:"optional" default:""`
	C3dCertExtensionIncludes         []string            `json:"c3dCertExtensionIncludes,omitzero" trueup:"optional" default:"[\"basic-constraints\",\"extended-key-usage\",\"key-usage\",\"subject-alternative-name\"]"`
	Authenticate                     Authentication      `json:"authenticate,omitempty" default:"once"`
	PeerCertMode                     PeerCertMode        `json:"peerCertMode,omitempty" default:"ignore"`
	ExpireCertResponseControl        ResponseControl     `json:"expireCertResponseControl,omitempty" default:"drop"`
	UntrustedCertResponseControl     ResponseControl     `json:"untrustedCertResponseControl,omitempty" default:"drop"`
	RevokedCertStatusResponseControl ResponseControl     `json:"revokedCertStatusResponseControl,omitempty" default:"drop"`
	UnknownCertStatusResponseControl ResponseControl     `json:"unknownCertStatusResponseControl,omitempty" default:"ignore"`
	SSLSignHash                      SSLSignHash         `json:"sslSignHash,omitempty" default:"any"`
	SecureRenegotiation              SecureRenegotiation `json:"secureRenegotiation,omitempty" default:"require-strict"`
	CipherGroup                      *string             `json:"cipherGroup,omitempty" f5:"to=cipher-group" default:""`
	C3dCAKey                         *string             `json:"c3dCaKey,omitempty" f5:"to=key-file" default:""`
	C3dCACert                        *string             `json:"c3dCaCert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	CAFile                           *string             `json:"caFile,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	Chain                            *string             `json:"chain,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	Passphrase                       string              `json:"passphrase,omitempty" trueup:"writeonly,secret"`
	C3dCAPassphrase                  string              `json:"c3dCaPassphrase,omitempty" trueup:"writeonly,secret"`
	// Cert is the certificate that the device shows to members.
	Cert *string `json:"cert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	// Key defaults to the key file that goes with Cert.
	Key *string `json:"key,omitempty" f5:"to=key-file" default:""`
	// Options are words such as "no-tlsv1.1".
	Options []string `json:"options,omitzero" trueup:"optional" f5:"name=tmOptions" default:"[\"dont-insert-empty-fragments\",\"no-tlsv1.3\"]"`
}

// ObjectID gives the kind and the full path.
func (o ServerSSL) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-server-ssl", o.Partition, o.SubPath, o.Name)
}

// Service is an object of ltm/profile/service. What is left out comes from DefaultsFrom.
type Service struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-service" f5:"to=profile" default:"/Common/service"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Type         *string `json:"type,omitempty" default:"inline"`
}

// ObjectID gives the kind and the full path.
func (o Service) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-service", o.Partition, o.SubPath, o.Name)
}

// SIP is an object of ltm/profile/sip. What is left out comes from DefaultsFrom.
type SIP struct {
	_ [0]func()

	Name                       string         `json:"name,omitempty" trueup:"key"`
	Partition                  string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                    string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom               string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-sip" f5:"to=profile" default:"/Common/sip"`
	Description                *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ALGEnable                  *bool          `json:"algEnable,omitempty" f5:"lax" default:"false"`
	DialogAware                *bool          `json:"dialogAware,omitempty" f5:"lax" default:"false"`
	InsertRecordRouteHeader    *bool          `json:"insertRecordRouteHeader,omitempty" f5:"lax" default:"false"`
	InsertViaHeader            *bool          `json:"insertViaHeader,omitempty" f5:"lax" default:"false"`
	SecureViaHeader            *bool          `json:"secureViaHeader,omitempty" f5:"lax" default:"false"`
	Security                   *bool          `json:"security,omitempty" f5:"lax" default:"false"`
	TerminateOnBye             *bool          `json:"terminateOnBye,omitempty" f5:"lax" default:"true"`
	EnableSIPFirewall          *bool          `json:"enableSipFirewall,omitempty" f5:"yes,lax" default:"false"`
	MaxMediaSessions           *int           `json:"maxMediaSessions,omitempty" f5:"lax" default:"6"`
	MaxRegistrations           *int           `json:"maxRegistrations,omitempty" f5:"lax" default:"100"`
	MaxSessionsPerRegistration *int           `json:"maxSessionsPerRegistration,omitempty" f5:"lax" default:"50"`
	MaxSize                    *int           `json:"maxSize,omitempty" f5:"lax" default:"65535"`
	DialogEstablishmentTimeout *time.Duration `json:"dialogEstablishmentTimeout,omitempty" f5:"lax" default:"10s"`
	RegistrationTimeout        *time.Duration `json:"registrationTimeout,omitempty" f5:"lax" default:"3600s"`
	SIPSessionTimeout          *time.Duration `json:"sipSessionTimeout,omitempty" f5:"lax" default:"300s"`
	Community                  *string        `json:"community,omitempty" default:""`
	LogProfile                 *string        `json:"logProfile,omitempty" default:""`
	LogPublisher               *string        `json:"logPublisher,omitempty" default:""`
	UserViaHeader              *string        `json:"userViaHeader,omitempty" default:""`
	RTPProxyStyle              RTPProxyStyle  `json:"rtpProxyStyle,omitempty" default:"symmetric"`
}

// ObjectID gives the kind and the full path.
func (o SIP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-sip", o.Partition, o.SubPath, o.Name)
}

// SMTP is an object of ltm/profile/smtp. What is left out comes from DefaultsFrom.
type SMTP struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-smtp" f5:"to=profile" default:"/Common/smtp"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Security     *bool   `json:"security,omitempty" f5:"lax" default:"false"`
}

// ObjectID gives the kind and the full path.
func (o SMTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-smtp", o.Partition, o.SubPath, o.Name)
}

// SMTPS is an object of ltm/profile/smtps. What is left out comes from DefaultsFrom.
type SMTPS struct {
	_ [0]func()

	Name           string         `json:"name,omitempty" trueup:"key"`
	Partition      string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath        string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom   string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-smtps" f5:"to=profile" default:"/Common/smtps"`
	Description    *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	ActivationMode ActivationMode `json:"activationMode,omitempty" default:"require"`
}

// ObjectID gives the kind and the full path.
func (o SMTPS) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-smtps", o.Partition, o.SubPath, o.Name)
}

// SOCKS is an object of ltm/profile/socks. What is left out comes from DefaultsFrom.
type SOCKS struct {
	_ [0]func()

	Name                   string                 `json:"name,omitempty" trueup:"key"`
	Partition              string                 `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                string                 `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom           string                 `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-socks" f5:"to=profile" default:"/Common/socks"`
	Description            *string                `json:"description,omitempty" trueup:"uninherited" default:""`
	Ipv6                   *bool                  `json:"ipv6,omitempty" f5:"yes,lax" default:"false"`
	DNSResolver            *string                `json:"dnsResolver,omitempty" default:""`
	TunnelName             *string                `json:"tunnelName,omitempty" default:"/Common/socks-tunnel"`
	ProtocolVersions       []string               `json:"protocolVersions,omitzero" trueup:"optional" default:"[\"socks4\",\"socks4a\",\"socks5\"]"`
	DefaultConnectHandling DefaultConnectHandling `json:"defaultConnectHandling,omitempty" default:"deny"`
	RouteDomain            *string                `json:"routeDomain,omitempty" f5:"to=route-domain" default:"/Common/0"`
}

// ObjectID gives the kind and the full path.
func (o SOCKS) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-socks", o.Partition, o.SubPath, o.Name)
}

// SplitSessionClient is an object of ltm/profile/splitsessionclient. What is left out
// comes from DefaultsFrom.
type SplitSessionClient struct {
	_ [0]func()

	Name              string            `json:"name,omitempty" trueup:"key"`
	Partition         string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-splitsessionclient" f5:"to=profile" default:"/Common/splitsessionclient"`
	Description       *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	LocalPeer         *bool             `json:"localPeer,omitempty" f5:"true,lax" default:"false"`
	PeerPort          *int              `json:"peerPort,omitempty" f5:"lax" default:"0"`
	HTTPHeader        *string           `json:"httpHeader,omitempty" default:""`
	PeerIP            *string           `json:"peerIp,omitempty" default:"any6"`
	SessionLookupType SessionLookupType `json:"sessionLookupType,omitempty" default:"flow"`
}

// ObjectID gives the kind and the full path.
func (o SplitSessionClient) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-splitsessionclient", o.Partition, o.SubPath, o.Name)
}

// SplitSessionServer is an object of ltm/profile/splitsessionserver. What is left out
// comes from DefaultsFrom.
type SplitSessionServer struct {
	_ [0]func()

	Name               string            `json:"name,omitempty" trueup:"key"`
	Partition          string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath            string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom       string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-splitsessionserver" f5:"to=profile" default:"/Common/splitsessionserver"`
	Description        *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	LocalPeer          *bool             `json:"localPeer,omitempty" f5:"true,lax" default:"false"`
	ListenPort         *int              `json:"listenPort,omitempty" f5:"lax" default:"0"`
	HTTPHeader         *string           `json:"httpHeader,omitempty" default:""`
	ListenIP           *string           `json:"listenIp,omitempty" default:"any6"`
	Splitsessionclient *string           `json:"splitsessionclient,omitempty" default:""`
	SessionLookupType  SessionLookupType `json:"sessionLookupType,omitempty" default:"flow"`
}

// ObjectID gives the kind and the full path.
func (o SplitSessionServer) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-splitsessionserver", o.Partition, o.SubPath, o.Name)
}

// SSE is an object of ltm/profile/sse. What is left out comes from DefaultsFrom.
type SSE struct {
	_ [0]func()

	Name                string  `json:"name,omitempty" trueup:"key"`
	Partition           string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-sse" f5:"to=profile" default:"/Common/sse"`
	Description         *string `json:"description,omitempty" trueup:"uninherited" default:""`
	MaxFieldNameSize    *int    `json:"maxFieldNameSize,omitempty" f5:"lax" default:"1024"`
	MaxBufferedMsgBytes *int    `json:"maxBufferedMsgBytes,omitempty" f5:"lax" default:"65536"`
}

// ObjectID gives the kind and the full path.
func (o SSE) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-sse", o.Partition, o.SubPath, o.Name)
}

// Statistics is an object of ltm/profile/statistics. What is left out comes from
// DefaultsFrom.
type Statistics struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-statistics" f5:"to=profile" default:"/Common/stats"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Field1       *string `json:"field1,omitempty" default:""`
	Field10      *string `json:"field10,omitempty" default:""`
	Field11      *string `json:"field11,omitempty" default:""`
	Field12      *string `json:"field12,omitempty" default:""`
	Field13      *string `json:"field13,omitempty" default:""`
	Field14      *string `json:"field14,omitempty" default:""`
	Field15      *string `json:"field15,omitempty" default:""`
	Field16      *string `json:"field16,omitempty" default:""`
	Field17      *string `json:"field17,omitempty" default:""`
	Field18      *string `json:"field18,omitempty" default:""`
	Field19      *string `json:"field19,omitempty" default:""`
	Field2       *string `json:"field2,omitempty" default:""`
	Field20      *string `json:"field20,omitempty" default:""`
	Field21      *string `json:"field21,omitempty" default:""`
	Field22      *string `json:"field22,omitempty" default:""`
	Field23      *string `json:"field23,omitempty" default:""`
	Field24      *string `json:"field24,omitempty" default:""`
	Field25      *string `json:"field25,omitempty" default:""`
	Field26      *string `json:"field26,omitempty" default:""`
	Field27      *string `json:"field27,omitempty" default:""`
	Field28      *string `json:"field28,omitempty" default:""`
	Field29      *string `json:"field29,omitempty" default:""`
	Field3       *string `json:"field3,omitempty" default:""`
	Field30      *string `json:"field30,omitempty" default:""`
	Field31      *string `json:"field31,omitempty" default:""`
	Field32      *string `json:"field32,omitempty" default:""`
	Field4       *string `json:"field4,omitempty" default:""`
	Field5       *string `json:"field5,omitempty" default:""`
	Field6       *string `json:"field6,omitempty" default:""`
	Field7       *string `json:"field7,omitempty" default:""`
	Field8       *string `json:"field8,omitempty" default:""`
	Field9       *string `json:"field9,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o Statistics) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-statistics", o.Partition, o.SubPath, o.Name)
}

// Stream is an object of ltm/profile/stream. What is left out comes from DefaultsFrom.
type Stream struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-stream" f5:"to=profile" default:"/Common/stream"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Chunking     *bool   `json:"chunking,omitempty" f5:"lax" default:"false"`
	ChunkSize    *int    `json:"chunkSize,omitempty" f5:"lax" default:"4096"`
	Source       *string `json:"source,omitempty" default:""`
	Target       *string `json:"target,omitempty" f5:"name=tmTarget" default:""`
}

// ObjectID gives the kind and the full path.
func (o Stream) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-stream", o.Partition, o.SubPath, o.Name)
}

// TCPAnalytics is an object of ltm/profile/tcp-analytics. What is left out comes from
// DefaultsFrom.
type TCPAnalytics struct {
	_ [0]func()

	Name                          string  `json:"name,omitempty" trueup:"key"`
	Partition                     string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                       string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                  string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-tcp-analytics" f5:"to=profile" default:"/Common/tcp-analytics"`
	Description                   *string `json:"description,omitempty" trueup:"uninherited" default:""`
	CollectCity                   *bool   `json:"collectCity,omitempty" f5:"lax" default:"false"`
	CollectContinent              *bool   `json:"collectContinent,omitempty" f5:"lax" default:"true"`
	CollectCountry                *bool   `json:"collectCountry,omitempty" f5:"lax" default:"true"`
	CollectNexthop                *bool   `json:"collectNexthop,omitempty" f5:"lax" default:"false"`
	CollectPostCode               *bool   `json:"collectPostCode,omitempty" f5:"lax" default:"false"`
	CollectRegion                 *bool   `json:"collectRegion,omitempty" f5:"lax" default:"false"`
	CollectRemoteHostIP           *bool   `json:"collectRemoteHostIp,omitempty" f5:"lax" default:"false"`
	CollectRemoteHostSubnet       *bool   `json:"collectRemoteHostSubnet,omitempty" f5:"lax" default:"true"`
	CollectedByClientSide         *bool   `json:"collectedByClientSide,omitempty" f5:"lax" default:"true"`
	CollectedByServerSide         *bool   `json:"collectedByServerSide,omitempty" f5:"lax" default:"false"`
	CollectedStatsExternalLogging *bool   `json:"collectedStatsExternalLogging,omitempty" f5:"lax" default:"false"`
	CollectedStatsInternalLogging *bool   `json:"collectedStatsInternalLogging,omitempty" f5:"lax" default:"true"`
	ExternalLoggingPublisher      *string `json:"externalLoggingPublisher,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o TCPAnalytics) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-tcp-analytics", o.Partition, o.SubPath, o.Name)
}

// TDR logs transaction data records of the messages that its filters pick.
type TDR struct {
	_ [0]func()

	Name         string      `json:"name,omitempty" trueup:"key"`
	Partition    string      `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string      `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string      `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-tdr" f5:"to=profile" default:"/Common/tdr"`
	Description  *string     `json:"description,omitempty" trueup:"uninherited" default:""`
	LogPublisher *string     `json:"logPublisher,omitempty" default:""`
	Filters      []TDRFilter `json:"filters,omitzero" trueup:"optional" f5:"expanded" default:""`
}

// ObjectID gives the kind and the full path.
func (o TDR) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-tdr", o.Partition, o.SubPath, o.Name)
}

// TDRFilter picks the messages that meet all of its conditions.
type TDRFilter struct {
	_ [0]func()

	Name              string       `json:"name,omitempty" trueup:"key,required"`
	Description       *string      `json:"description,omitempty" default:""`
	MessageType       *string      `json:"messageType,omitempty" default:""`
	TDRFormat         *string      `json:"tdrFormat,omitempty" default:""`
	TrafficDirection  *string      `json:"trafficDirection,omitempty" default:""`
	ConditionPattern1 TDRCondition `json:"conditionPattern_1,omitzero"`
	ConditionPattern2 TDRCondition `json:"conditionPattern_2,omitzero"`
	ConditionPattern3 TDRCondition `json:"conditionPattern_3,omitzero"`
	ConditionPattern4 TDRCondition `json:"conditionPattern_4,omitzero"`
}

// TDRCondition compares a field of a message.
type TDRCondition struct {
	_ [0]func()

	CmpOperator *string `json:"cmpOperator,omitempty" default:""`
	FieldName   *string `json:"fieldName,omitempty" default:""`
	FieldValue  *string `json:"fieldValue,omitempty" default:""`
}

// TFTP is an object of ltm/profile/tftp. What is left out comes from DefaultsFrom.
type TFTP struct {
	_ [0]func()

	Name         string         `json:"name,omitempty" trueup:"key"`
	Partition    string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-tftp" f5:"to=profile" default:"/Common/tftp"`
	Description  *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	IdleTimeout  *time.Duration `json:"idleTimeout,omitempty" f5:"lax,forever" default:"30s"`
	LogProfile   *string        `json:"logProfile,omitempty" default:""`
	LogPublisher *string        `json:"logPublisher,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o TFTP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-tftp", o.Partition, o.SubPath, o.Name)
}

// TrafficAcceleration is an object of ltm/profile/traffic-acceleration. What is left out
// comes from DefaultsFrom.
type TrafficAcceleration struct {
	_ [0]func()

	Name                string         `json:"name,omitempty" trueup:"key"`
	Partition           string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-traffic-acceleration" f5:"to=profile" default:"/Common/traffic-acceleration"`
	Description         *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	IdleTimeout         *time.Duration `json:"idleTimeout,omitempty" f5:"lax" default:"300s"`
	TCPHandshakeTimeout *time.Duration `json:"tcpHandshakeTimeout,omitempty" f5:"lax" default:"5s"`
	TimeWaitTimeout     *time.Duration `json:"timeWaitTimeout,omitempty" f5:"lax" default:"0s"`
}

// ObjectID gives the kind and the full path.
func (o TrafficAcceleration) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-traffic-acceleration", o.Partition, o.SubPath, o.Name)
}

// UDP is an object of ltm/profile/udp. What is left out comes from DefaultsFrom.
type UDP struct {
	_ [0]func()

	Name                  string         `json:"name,omitempty" trueup:"key"`
	Partition             string         `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath               string         `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom          string         `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-udp" f5:"to=profile" default:"/Common/udp"`
	Description           *string        `json:"description,omitempty" trueup:"uninherited" default:""`
	AllowNoPayload        *bool          `json:"allowNoPayload,omitempty" f5:"lax" default:"false"`
	DatagramLoadBalancing *bool          `json:"datagramLoadBalancing,omitempty" f5:"lax" default:"false"`
	NoChecksum            *bool          `json:"noChecksum,omitempty" f5:"lax" default:"false"`
	ProxyMSS              *bool          `json:"proxyMss,omitempty" f5:"lax" default:"false"`
	BufferMaxBytes        *int           `json:"bufferMaxBytes,omitempty" f5:"lax" default:"655350"`
	BufferMaxPackets      *int           `json:"bufferMaxPackets,omitempty" f5:"lax" default:"0"`
	IPTTLV4               *int           `json:"ipTtlV4,omitempty" f5:"lax" default:"255"`
	IPTTLV6               *int           `json:"ipTtlV6,omitempty" f5:"lax" default:"64"`
	SendBufferSize        *int           `json:"sendBufferSize,omitempty" f5:"lax" default:"655350"`
	IdleTimeout           *time.Duration `json:"idleTimeout,omitempty" f5:"lax,forever" default:"60s"`
	IPTOSToClient         *string        `json:"ipTosToClient,omitempty" default:"0"`
	LinkQOSToClient       *string        `json:"linkQosToClient,omitempty" default:"0"`
	IPDFMode              IPDFMode       `json:"ipDfMode,omitempty" default:"pmtu"`
	IPTTLMode             IPTTLMode      `json:"ipTtlMode,omitempty" default:"proxy"`
}

// ObjectID gives the kind and the full path.
func (o UDP) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-udp", o.Partition, o.SubPath, o.Name)
}

// WebAcceleration is an object of ltm/profile/web-acceleration. What is left out comes
// from DefaultsFrom.
type WebAcceleration struct {
	_ [0]func()

	Name                        string                      `json:"name,omitempty" trueup:"key"`
	Partition                   string                      `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                     string                      `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom                string                      `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-web-acceleration" f5:"to=profile" default:"/Common/webacceleration"`
	Description                 *string                     `json:"description,omitempty" trueup:"uninherited" default:""`
	CacheInsertAgeHeader        *bool                       `json:"cacheInsertAgeHeader,omitempty" f5:"lax" default:"true"`
	CacheAgingRate              *int                        `json:"cacheAgingRate,omitempty" f5:"lax" default:"9"`
	CacheMaxEntries             *int                        `json:"cacheMaxEntries,omitempty" f5:"lax" default:"10000"`
	CacheObjectMaxSize          *int                        `json:"cacheObjectMaxSize,omitempty" f5:"lax" default:"50000"`
	CacheObjectMinSize          *int                        `json:"cacheObjectMinSize,omitempty" f5:"lax" default:"500"`
	CacheSize                   *int                        `json:"cacheSize,omitempty" f5:"lax" default:"100"`
	MetadataCacheMaxSize        *int                        `json:"metadataCacheMaxSize,omitempty" f5:"lax" default:"25"`
	CacheMaxAge                 *time.Duration              `json:"cacheMaxAge,omitempty" f5:"lax" default:"3600s"`
	Applications                []string                    `json:"applications,omitzero" trueup:"optional" default:""`
	CacheURIExclude             []string                    `json:"cacheUriExclude,omitzero" trueup:"optional" default:""`
	CacheURIInclude             []string                    `json:"cacheUriInclude,omitzero" trueup:"optional" default:"[\".*\"]"`
	CacheURIIncludeOverride     []string                    `json:"cacheUriIncludeOverride,omitzero" trueup:"optional" default:""`
	CacheURIPinned              []string                    `json:"cacheUriPinned,omitzero" trueup:"optional" default:""`
	CacheClientCacheControlMode CacheClientCacheControlMode `json:"cacheClientCacheControlMode,omitempty" default:"all"`
}

// ObjectID gives the kind and the full path.
func (o WebAcceleration) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-web-acceleration", o.Partition, o.SubPath, o.Name)
}

// WebSecurity is an object of ltm/profile/web-security. What is left out comes from
// DefaultsFrom.
type WebSecurity struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-web-security" f5:"to=profile" default:"/Common/websecurity"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
}

// ObjectID gives the kind and the full path.
func (o WebSecurity) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-web-security", o.Partition, o.SubPath, o.Name)
}

// WebSocket is an object of ltm/profile/websocket. What is left out comes from
// DefaultsFrom.
type WebSocket struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-websocket" f5:"to=profile" default:"/Common/websocket"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	Masking      Masking `json:"masking,omitempty" default:"selective"`
}

// ObjectID gives the kind and the full path.
func (o WebSocket) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-websocket", o.Partition, o.SubPath, o.Name)
}

// XML is an object of ltm/profile/xml. What is left out comes from DefaultsFrom.
type XML struct {
	_ [0]func()

	Name                 string   `json:"name,omitempty" trueup:"key"`
	Partition            string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath              string   `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom         string   `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-xml" f5:"to=profile" default:"/Common/xml"`
	Description          *string  `json:"description,omitempty" trueup:"uninherited" default:""`
	MultipleQueryMatches *bool    `json:"multipleQueryMatches,omitempty" f5:"lax" default:"false"`
	XpathQueries         []string `json:"xpathQueries,omitzero" trueup:"optional" default:""`
}

// ObjectID gives the kind and the full path.
func (o XML) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-xml", o.Partition, o.SubPath, o.Name)
}

// ActivationMode is a choice among words.
type ActivationMode string

// The values of [ActivationMode].
const (
	ActivationModeNone    ActivationMode = "none"
	ActivationModeAllow   ActivationMode = "allow"
	ActivationModeRequire ActivationMode = "require"
)

// Values lists the known values.
func (ActivationMode) Values() []string {
	return []string{"none", "allow", "require"}
}

// Authentication is a choice among words.
type Authentication string

// The values of [Authentication].
const (
	AuthenticationAlways Authentication = "always"
	AuthenticationOnce   Authentication = "once"
)

// Values lists the known values.
func (Authentication) Values() []string {
	return []string{"always", "once"}
}

// CacheClientCacheControlMode is a choice among words.
type CacheClientCacheControlMode string

// The values of [CacheClientCacheControlMode].
const (
	CacheClientCacheControlModeAll    CacheClientCacheControlMode = "all"
	CacheClientCacheControlModeMaxAge CacheClientCacheControlMode = "max-age"
	CacheClientCacheControlModeNone   CacheClientCacheControlMode = "none"
)

// Values lists the known values.
func (CacheClientCacheControlMode) Values() []string {
	return []string{"all", "max-age", "none"}
}

// ClientCachingType is a choice among words.
type ClientCachingType string

// The values of [ClientCachingType].
const (
	ClientCachingTypeCacheAll      ClientCachingType = "cache-all"
	ClientCachingTypeCacheCssJs    ClientCachingType = "cache-css-js"
	ClientCachingTypeCacheImgCssJs ClientCachingType = "cache-img-css-js"
	ClientCachingTypeNoCache       ClientCachingType = "no-cache"
)

// Values lists the known values.
func (ClientCachingType) Values() []string {
	return []string{"cache-all", "cache-css-js", "cache-img-css-js", "no-cache"}
}

// DHCPv4Mode is a choice among words.
type DHCPv4Mode string

// The values of [DHCPv4Mode].
const (
	DHCPv4ModeRelay      DHCPv4Mode = "relay"
	DHCPv4ModeForwarding DHCPv4Mode = "forwarding"
)

// Values lists the known values.
func (DHCPv4Mode) Values() []string {
	return []string{"relay", "forwarding"}
}

// DHCPv6Mode is a choice among words.
type DHCPv6Mode string

// The values of [DHCPv6Mode].
const (
	DHCPv6ModeRelay      DHCPv6Mode = "relay"
	DHCPv6ModeForwarding DHCPv6Mode = "forwarding"
)

// Values lists the known values.
func (DHCPv6Mode) Values() []string {
	return []string{"relay", "forwarding"}
}

// DefaultConnectHandling is a choice among words.
type DefaultConnectHandling string

// The values of [DefaultConnectHandling].
const (
	DefaultConnectHandlingDeny  DefaultConnectHandling = "deny"
	DefaultConnectHandlingAllow DefaultConnectHandling = "allow"
)

// Values lists the known values.
func (DefaultConnectHandling) Values() []string {
	return []string{"deny", "allow"}
}

// Dns64 is a choice among words.
type Dns64 string

// The values of [Dns64].
const (
	Dns64Disabled  Dns64 = "disabled"
	Dns64Secondary Dns64 = "secondary"
	Dns64Immediate Dns64 = "immediate"
	Dns64V4Only    Dns64 = "v4-only"
)

// Values lists the known values.
func (Dns64) Values() []string {
	return []string{"disabled", "secondary", "immediate", "v4-only"}
}

// Dns64AdditionalSectionRewrite is a choice among words.
type Dns64AdditionalSectionRewrite string

// The values of [Dns64AdditionalSectionRewrite].
const (
	Dns64AdditionalSectionRewriteDisabled Dns64AdditionalSectionRewrite = "disabled"
	Dns64AdditionalSectionRewriteV6Only   Dns64AdditionalSectionRewrite = "v6-only"
	Dns64AdditionalSectionRewriteV4Only   Dns64AdditionalSectionRewrite = "v4-only"
	Dns64AdditionalSectionRewriteAny      Dns64AdditionalSectionRewrite = "any"
)

// Values lists the known values.
func (Dns64AdditionalSectionRewrite) Values() []string {
	return []string{"disabled", "v6-only", "v4-only", "any"}
}

// ErrorAction is a choice among words.
type ErrorAction string

// The values of [ErrorAction].
const (
	ErrorActionDontForward    ErrorAction = "dont-forward"
	ErrorActionDropConnection ErrorAction = "drop-connection"
)

// Values lists the known values.
func (ErrorAction) Values() []string {
	return []string{"dont-forward", "drop-connection"}
}

// FTPSMode is a choice among words.
type FTPSMode string

// The values of [FTPSMode].
const (
	FTPSModeDisallow FTPSMode = "disallow"
	FTPSModeAllow    FTPSMode = "allow"
	FTPSModeRequire  FTPSMode = "require"
)

// Values lists the known values.
func (FTPSMode) Values() []string {
	return []string{"disallow", "allow", "require"}
}

// IPDFMode is a choice among words.
type IPDFMode string

// The values of [IPDFMode].
const (
	IPDFModePmtu     IPDFMode = "pmtu"
	IPDFModePreserve IPDFMode = "preserve"
	IPDFModeSet      IPDFMode = "set"
	IPDFModeClear    IPDFMode = "clear"
)

// Values lists the known values.
func (IPDFMode) Values() []string {
	return []string{"pmtu", "preserve", "set", "clear"}
}

// IPTTLMode is a choice among words.
type IPTTLMode string

// The values of [IPTTLMode].
const (
	IPTTLModeProxy     IPTTLMode = "proxy"
	IPTTLModePreserve  IPTTLMode = "preserve"
	IPTTLModeDecrement IPTTLMode = "decrement"
	IPTTLModeSet       IPTTLMode = "set"
)

// Values lists the known values.
func (IPTTLMode) Values() []string {
	return []string{"proxy", "preserve", "decrement", "set"}
}

// LimitType is a choice among words.
type LimitType string

// The values of [LimitType].
const (
	LimitTypeNone   LimitType = "none"
	LimitTypeIdle   LimitType = "idle"
	LimitTypeStrict LimitType = "strict"
)

// Values lists the known values.
func (LimitType) Values() []string {
	return []string{"none", "idle", "strict"}
}

// LogProtocol is a choice among words.
type LogProtocol string

// The values of [LogProtocol].
const (
	LogProtocolMdsUDP LogProtocol = "mds-udp"
	LogProtocolMdsTCP LogProtocol = "mds-tcp"
)

// Values lists the known values.
func (LogProtocol) Values() []string {
	return []string{"mds-udp", "mds-tcp"}
}

// Masking is a choice among words.
type Masking string

// The values of [Masking].
const (
	MaskingSelective Masking = "selective"
	MaskingPreserve  Masking = "preserve"
	MaskingRemask    Masking = "remask"
	MaskingUnmask    Masking = "unmask"
)

// Values lists the known values.
func (Masking) Values() []string {
	return []string{"selective", "preserve", "remask", "unmask"}
}

// MethodPrefer is a choice among words.
type MethodPrefer string

// The values of [MethodPrefer].
const (
	MethodPreferDeflate MethodPrefer = "deflate"
	MethodPreferGzip    MethodPrefer = "gzip"
)

// Values lists the known values.
func (MethodPrefer) Values() []string {
	return []string{"deflate", "gzip"}
}

// NetflowVersion is a choice among words.
type NetflowVersion string

// The values of [NetflowVersion].
const (
	NetflowVersionVersion5 NetflowVersion = "version-5"
	NetflowVersionVersion9 NetflowVersion = "version-9"
	NetflowVersionIpfix    NetflowVersion = "ipfix"
)

// Values lists the known values.
func (NetflowVersion) Values() []string {
	return []string{"version-5", "version-9", "ipfix"}
}

// OffloadDirection is a choice among words.
type OffloadDirection string

// The values of [OffloadDirection].
const (
	OffloadDirectionBidirectional      OffloadDirection = "bidirectional"
	OffloadDirectionClientToServerOnly OffloadDirection = "client-to-server-only"
	OffloadDirectionServerToClientOnly OffloadDirection = "server-to-client-only"
)

// Values lists the known values.
func (OffloadDirection) Values() []string {
	return []string{"bidirectional", "client-to-server-only", "server-to-client-only"}
}

// OtherPVAWhentoOffload is a choice among words.
type OtherPVAWhentoOffload string

// The values of [OtherPVAWhentoOffload].
const (
	OtherPVAWhentoOffloadAfterPacketsPerDirection  OtherPVAWhentoOffload = "after-packets-per-direction"
	OtherPVAWhentoOffloadAfterPacketsBothDirection OtherPVAWhentoOffload = "after-packets-both-direction"
)

// Values lists the known values.
func (OtherPVAWhentoOffload) Values() []string {
	return []string{"after-packets-per-direction", "after-packets-both-direction"}
}

// PVAAcceleration is a choice among words.
type PVAAcceleration string

// The values of [PVAAcceleration].
const (
	PVAAccelerationFull      PVAAcceleration = "full"
	PVAAccelerationNone      PVAAcceleration = "none"
	PVAAccelerationPartial   PVAAcceleration = "partial"
	PVAAccelerationDedicated PVAAcceleration = "dedicated"
)

// Values lists the known values.
func (PVAAcceleration) Values() []string {
	return []string{"full", "none", "partial", "dedicated"}
}

// PVAOffloadState is a choice among words.
type PVAOffloadState string

// The values of [PVAOffloadState].
const (
	PVAOffloadStateEmbryonic PVAOffloadState = "embryonic"
	PVAOffloadStateEstablish PVAOffloadState = "establish"
)

// Values lists the known values.
func (PVAOffloadState) Values() []string {
	return []string{"embryonic", "establish"}
}

// PeerCertMode is a choice among words.
type PeerCertMode string

// The values of [PeerCertMode].
const (
	PeerCertModeIgnore  PeerCertMode = "ignore"
	PeerCertModeRequire PeerCertMode = "require"
)

// Values lists the known values.
func (PeerCertMode) Values() []string {
	return []string{"ignore", "require"}
}

// RTPProxyStyle is a choice among words.
type RTPProxyStyle string

// The values of [RTPProxyStyle].
const (
	RTPProxyStyleSymmetric             RTPProxyStyle = "symmetric"
	RTPProxyStyleRestrictedByIPAddress RTPProxyStyle = "restricted-by-ip-address"
	RTPProxyStyleAnyLocation           RTPProxyStyle = "any-location"
)

// Values lists the known values.
func (RTPProxyStyle) Values() []string {
	return []string{"symmetric", "restricted-by-ip-address", "any-location"}
}

// RTSPProxy is a choice among words.
type RTSPProxy string

// The values of [RTSPProxy].
const (
	RTSPProxyExternal RTSPProxy = "external"
	RTSPProxyInternal RTSPProxy = "internal"
	RTSPProxyNone     RTSPProxy = "none"
)

// Values lists the known values.
func (RTSPProxy) Values() []string {
	return []string{"external", "internal", "none"}
}

// RapidResponseLastAction is a choice among words.
type RapidResponseLastAction string

// The values of [RapidResponseLastAction].
const (
	RapidResponseLastActionAllow    RapidResponseLastAction = "allow"
	RapidResponseLastActionDrop     RapidResponseLastAction = "drop"
	RapidResponseLastActionNoerror  RapidResponseLastAction = "noerror"
	RapidResponseLastActionNxdomain RapidResponseLastAction = "nxdomain"
	RapidResponseLastActionRefuse   RapidResponseLastAction = "refuse"
	RapidResponseLastActionTruncate RapidResponseLastAction = "truncate"
)

// Values lists the known values.
func (RapidResponseLastAction) Values() []string {
	return []string{"allow", "drop", "noerror", "nxdomain", "refuse", "truncate"}
}

// ResponseControl is a choice among words.
type ResponseControl string

// The values of [ResponseControl].
const (
	ResponseControlDrop   ResponseControl = "drop"
	ResponseControlIgnore ResponseControl = "ignore"
	ResponseControlMask   ResponseControl = "mask"
)

// Values lists the known values.
func (ResponseControl) Values() []string {
	return []string{"drop", "ignore", "mask"}
}

// RewriteMode is a choice among words.
type RewriteMode string

// The values of [RewriteMode].
const (
	RewriteModePortal         RewriteMode = "portal"
	RewriteModeURITranslation RewriteMode = "uri-translation"
)

// Values lists the known values.
func (RewriteMode) Values() []string {
	return []string{"portal", "uri-translation"}
}

// SSLSignHash is a choice among words.
type SSLSignHash string

// The values of [SSLSignHash].
const (
	SSLSignHashAny    SSLSignHash = "any"
	SSLSignHashSha1   SSLSignHash = "sha1"
	SSLSignHashSha256 SSLSignHash = "sha256"
	SSLSignHashSha384 SSLSignHash = "sha384"
)

// Values lists the known values.
func (SSLSignHash) Values() []string {
	return []string{"any", "sha1", "sha256", "sha384"}
}

// SecureRenegotiation is a choice among words.
type SecureRenegotiation string

// The values of [SecureRenegotiation].
const (
	SecureRenegotiationRequest       SecureRenegotiation = "request"
	SecureRenegotiationRequire       SecureRenegotiation = "require"
	SecureRenegotiationRequireStrict SecureRenegotiation = "require-strict"
)

// Values lists the known values.
func (SecureRenegotiation) Values() []string {
	return []string{"request", "require", "require-strict"}
}

// ServiceDownAction is a choice among words.
type ServiceDownAction string

// The values of [ServiceDownAction].
const (
	ServiceDownActionIgnore ServiceDownAction = "ignore"
	ServiceDownActionReset  ServiceDownAction = "reset"
	ServiceDownActionDrop   ServiceDownAction = "drop"
)

// Values lists the known values.
func (ServiceDownAction) Values() []string {
	return []string{"ignore", "reset", "drop"}
}

// SessionCookieSecurity is a choice among words.
type SessionCookieSecurity string

// The values of [SessionCookieSecurity].
const (
	SessionCookieSecuritySSLOnly      SessionCookieSecurity = "ssl-only"
	SessionCookieSecurityAlwaysSecure SessionCookieSecurity = "always-secure"
	SessionCookieSecurityNeverSecure  SessionCookieSecurity = "never-secure"
)

// Values lists the known values.
func (SessionCookieSecurity) Values() []string {
	return []string{"ssl-only", "always-secure", "never-secure"}
}

// SessionLookupType is a choice among words.
type SessionLookupType string

// The values of [SessionLookupType].
const (
	SessionLookupTypeFlow        SessionLookupType = "flow"
	SessionLookupTypeSessionFlow SessionLookupType = "session-flow"
	SessionLookupTypeHTTPHeader  SessionLookupType = "http-header"
)

// Values lists the known values.
func (SessionLookupType) Values() []string {
	return []string{"flow", "session-flow", "http-header"}
}

// TCPPVAWhentoOffload is a choice among words.
type TCPPVAWhentoOffload string

// The values of [TCPPVAWhentoOffload].
const (
	TCPPVAWhentoOffloadEmbryonic TCPPVAWhentoOffload = "embryonic"
	TCPPVAWhentoOffloadEstablish TCPPVAWhentoOffload = "establish"
)

// Values lists the known values.
func (TCPPVAWhentoOffload) Values() []string {
	return []string{"embryonic", "establish"}
}

// TCPTimestampMode is a choice among words.
type TCPTimestampMode string

// The values of [TCPTimestampMode].
const (
	TCPTimestampModePreserve TCPTimestampMode = "preserve"
	TCPTimestampModeRewrite  TCPTimestampMode = "rewrite"
	TCPTimestampModeStrip    TCPTimestampMode = "strip"
)

// Values lists the known values.
func (TCPTimestampMode) Values() []string {
	return []string{"preserve", "rewrite", "strip"}
}

// TCPWscaleMode is a choice among words.
type TCPWscaleMode string

// The values of [TCPWscaleMode].
const (
	TCPWscaleModePreserve TCPWscaleMode = "preserve"
	TCPWscaleModeRewrite  TCPWscaleMode = "rewrite"
	TCPWscaleModeStrip    TCPWscaleMode = "strip"
)

// Values lists the known values.
func (TCPWscaleMode) Values() []string {
	return []string{"preserve", "rewrite", "strip"}
}

// TTLDecValue is a choice among words.
type TTLDecValue string

// The values of [TTLDecValue].
const (
	TTLDecValueBy0 TTLDecValue = "by-0"
	TTLDecValueBy1 TTLDecValue = "by-1"
	TTLDecValueBy2 TTLDecValue = "by-2"
	TTLDecValueBy4 TTLDecValue = "by-4"
)

// Values lists the known values.
func (TTLDecValue) Values() []string {
	return []string{"by-0", "by-1", "by-2", "by-4"}
}

// TimeoutRecovery is a choice among words.
type TimeoutRecovery string

// The values of [TimeoutRecovery].
const (
	TimeoutRecoveryDisconnect TimeoutRecovery = "disconnect"
	TimeoutRecoveryFallback   TimeoutRecovery = "fallback"
)

// Values lists the known values.
func (TimeoutRecovery) Values() []string {
	return []string{"disconnect", "fallback"}
}

// UnhandledQueryAction is a choice among words.
type UnhandledQueryAction string

// The values of [UnhandledQueryAction].
const (
	UnhandledQueryActionAllow   UnhandledQueryAction = "allow"
	UnhandledQueryActionDrop    UnhandledQueryAction = "drop"
	UnhandledQueryActionHint    UnhandledQueryAction = "hint"
	UnhandledQueryActionNoerror UnhandledQueryAction = "noerror"
	UnhandledQueryActionReject  UnhandledQueryAction = "reject"
)

// Values lists the known values.
func (UnhandledQueryAction) Values() []string {
	return []string{"allow", "drop", "hint", "noerror", "reject"}
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		{
			Object: Analytics{}, Collection: "ltm/profile/analytics", Module: "avr",
			BuiltIn: []string{"analytics"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: CertificateAuthority{}, Collection: "ltm/profile/certificate-authority",
			BuiltIn: []string{"certificateauthority"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Classification{}, Collection: "ltm/profile/classification",
			BuiltIn: []string{"classification", "classification_pem", "classification_apm_swg"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: ClientLDAP{}, Collection: "ltm/profile/client-ldap",
			BuiltIn: []string{"clientldap"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Connector{}, Collection: "ltm/profile/connector",
			BuiltIn: []string{"connector", "access-logonpage-protection-connector"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: DHCPv4{}, Collection: "ltm/profile/dhcpv4",
			BuiltIn: []string{"dhcpv4", "dhcpv4_fwd"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: DHCPv6{}, Collection: "ltm/profile/dhcpv6",
			BuiltIn: []string{"dhcpv6", "dhcpv6_fwd"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Diameter{}, Collection: "ltm/profile/diameter",
			BuiltIn: []string{"diameter"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: DNS{}, Collection: "ltm/profile/dns",
			BuiltIn: []string{"dns"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: DNSLogging{}, Collection: "ltm/profile/dns-logging",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DoHProxy{}, Collection: "ltm/profile/doh-proxy",
			BuiltIn: []string{"doh-proxy"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: DoHServer{}, Collection: "ltm/profile/doh-server",
			BuiltIn: []string{"doh-server"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: FastHTTP{}, Collection: "ltm/profile/fasthttp",
			BuiltIn: []string{"fasthttp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: FastL4{}, Collection: "ltm/profile/fastl4",
			BuiltIn: []string{"fastL4", "apm-forwarding-fastL4", "full-acceleration", "security-fastL4"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: FIX{}, Collection: "ltm/profile/fix",
			BuiltIn: []string{"fix"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: FTP{}, Collection: "ltm/profile/ftp",
			BuiltIn: []string{"ftp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: GeoRedundancy{}, Collection: "ltm/profile/georedundancy",
			BuiltIn: []string{"georedundancy"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: GTP{}, Collection: "ltm/profile/gtp",
			BuiltIn: []string{"gtp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTML{}, Collection: "ltm/profile/html",
			BuiltIn: []string{"html"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTTPCompression{}, Collection: "ltm/profile/http-compression",
			BuiltIn: []string{"httpcompression", "wan-optimized-compression"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTTPProxyConnect{}, Collection: "ltm/profile/http-proxy-connect",
			BuiltIn: []string{"http-proxy-connect"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTTP2{}, Collection: "ltm/profile/http2",
			BuiltIn: []string{"http2"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTTP3{}, Collection: "ltm/profile/http3",
			BuiltIn: []string{"http3"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: HTTPRouter{}, Collection: "ltm/profile/httprouter",
			BuiltIn: []string{"httprouter"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: ICAP{}, Collection: "ltm/profile/icap",
			BuiltIn: []string{"icap"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: IIOP{}, Collection: "ltm/profile/iiop",
			BuiltIn: []string{"iiop"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: ILX{}, Collection: "ltm/profile/ilx",
			BuiltIn: []string{"ilx"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: IMAP{}, Collection: "ltm/profile/imap",
			BuiltIn: []string{"imap"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: IPOther{}, Collection: "ltm/profile/ipother",
			BuiltIn: []string{"ipother"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: IPsecALG{}, Collection: "ltm/profile/ipsecalg",
			BuiltIn: []string{"ipsecalg"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: JSON{}, Collection: "ltm/profile/json",
			BuiltIn: []string{"json"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MAPT{}, Collection: "ltm/profile/map-t",
			BuiltIn: []string{"map-t"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MBLB{}, Collection: "ltm/profile/mblb",
			BuiltIn: []string{"mblb"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: MQTT{}, Collection: "ltm/profile/mqtt",
			BuiltIn: []string{"mqtt"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: MessageRateLimit{}, Collection: "ltm/profile/mr-ratelimit",
			BuiltIn: []string{"mr-ratelimit"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MessageRateLimitAction{}, Collection: "ltm/profile/mr-ratelimit-action",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: MSSQL{}, Collection: "ltm/profile/mssql",
			BuiltIn: []string{"mssql"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: NATStats{}, Collection: "ltm/profile/nat-stats",
			BuiltIn: []string{"nat-stats"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: NetFlow{}, Collection: "ltm/profile/netflow",
			BuiltIn: []string{"netflow"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: NTLM{}, Collection: "ltm/profile/ntlm",
			BuiltIn: []string{"ntlm"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: OCSP{}, Collection: "ltm/profile/ocsp",
			BuiltIn: []string{"ocsp"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: OCSPStapling{}, Collection: "ltm/profile/ocsp-stapling-params",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: OneConnect{}, Collection: "ltm/profile/one-connect",
			BuiltIn: []string{"oneconnect"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: PCP{}, Collection: "ltm/profile/pcp",
			BuiltIn: []string{"pcp"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: POP3{}, Collection: "ltm/profile/pop3",
			BuiltIn: []string{"pop3"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: PPTP{}, Collection: "ltm/profile/pptp",
			BuiltIn: []string{"pptp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: QoE{}, Collection: "ltm/profile/qoe",
			BuiltIn: []string{"qoe"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: QUIC{}, Collection: "ltm/profile/quic",
			BuiltIn: []string{"quic"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: RADIUS{}, Collection: "ltm/profile/radius",
			BuiltIn: []string{"radiusLB", "radiusLB-subscriber-aware"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: RequestAdapt{}, Collection: "ltm/profile/request-adapt",
			BuiltIn: []string{"requestadapt"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: RequestLog{}, Collection: "ltm/profile/request-log",
			BuiltIn: []string{"request-log"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: ResponseAdapt{}, Collection: "ltm/profile/response-adapt",
			BuiltIn: []string{"responseadapt"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Rewrite{}, Collection: "ltm/profile/rewrite",
			BuiltIn: []string{"rewrite", "rewrite-portal", "rewrite-uri-translation"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: RTSP{}, Collection: "ltm/profile/rtsp",
			BuiltIn: []string{"rtsp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SCTP{}, Collection: "ltm/profile/sctp",
			BuiltIn: []string{"sctp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: ServerLDAP{}, Collection: "ltm/profile/server-ldap",
			BuiltIn: []string{"serverldap"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		serverSSLRules(bigip.Kind{
			Object: ServerSSL{}, Collection: "ltm/profile/server-ssl",
			BuiltIn: []string{"serverssl", "apm-default-serverssl", "crypto-client-default-serverssl", "pcoip-default-serverssl", "serverssl-insecure-compatible", "splitsession-default-serverssl", "wom-default-serverssl", "serverssl-secure"},
			Checked: "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.",
		}),
		{
			Object: Service{}, Collection: "ltm/profile/service",
			BuiltIn: []string{"service", "access-logonpage-protection-service"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIP{}, Collection: "ltm/profile/sip",
			BuiltIn: []string{"sip"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SMTP{}, Collection: "ltm/profile/smtp",
			BuiltIn: []string{"smtp"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: SMTPS{}, Collection: "ltm/profile/smtps",
			BuiltIn: []string{"smtps"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SOCKS{}, Collection: "ltm/profile/socks",
			BuiltIn: []string{"socks"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SplitSessionClient{}, Collection: "ltm/profile/splitsessionclient",
			BuiltIn: []string{"splitsessionclient"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SplitSessionServer{}, Collection: "ltm/profile/splitsessionserver",
			BuiltIn: []string{"splitsessionserver"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SSE{}, Collection: "ltm/profile/sse",
			BuiltIn: []string{"sse"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: Statistics{}, Collection: "ltm/profile/statistics",
			BuiltIn: []string{"stats"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Stream{}, Collection: "ltm/profile/stream",
			BuiltIn: []string{"stream"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: TCPAnalytics{}, Collection: "ltm/profile/tcp-analytics", Module: "avr",
			BuiltIn: []string{"tcp-analytics"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: TDR{}, Collection: "ltm/profile/tdr",
			BuiltIn: []string{"tdr"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: TFTP{}, Collection: "ltm/profile/tftp",
			BuiltIn: []string{"tftp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: TrafficAcceleration{}, Collection: "ltm/profile/traffic-acceleration",
			BuiltIn: []string{"traffic-acceleration"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: UDP{}, Collection: "ltm/profile/udp",
			BuiltIn: []string{"udp", "udp_decrement_ttl", "udp_gtm_dns", "udp_preserve_ttl"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: WebAcceleration{}, Collection: "ltm/profile/web-acceleration",
			BuiltIn: []string{"webacceleration", "apm-enduser-if-cache", "optimized-acceleration", "optimized-caching"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: WebSecurity{}, Collection: "ltm/profile/web-security",
			BuiltIn: []string{"websecurity"},
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: WebSocket{}, Collection: "ltm/profile/websocket",
			BuiltIn: []string{"websocket"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: XML{}, Collection: "ltm/profile/xml",
			BuiltIn: []string{"xml"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
	}
}
