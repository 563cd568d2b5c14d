// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// ClientSSLProfile ends clients' TLS at a virtual. What is left out comes from
// DefaultsFrom.
type ClientSSLProfile struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-client-ssl" f5:"to=profile" default:"/Common/clientssl"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// CertKeyChain holds the certificates to present, one per type of key.
	CertKeyChain []CertKeyChain `json:"certKeyChain,omitzero" trueup:"optional,uninherited" default:""`
	// InheritCertKeyChain returns to the parent's certificates when it is true.
	InheritCertKeyChain *bool `json:"inheritCertkeychain,omitempty" trueup:"uninherited" f5:"true,lax" default:"true"`
	// Ciphers is an OpenSSL cipher string. Giving it or CipherGroup clears the other.
	Ciphers     *string `json:"ciphers,omitempty" default:"DEFAULT"`
	CipherGroup *string `json:"cipherGroup,omitempty" f5:"to=cipher-group" default:""`
	// Options are words such as "no-tlsv1.1".
	Options []string `json:"options,omitzero" trueup:"optional" f5:"name=tmOptions" default:"[\"dont-insert-empty-fragments\",\"no-tlsv1.3\"]"`
	// ServerName is the SNI name that picks this profile.
	ServerName *string `json:"serverName,omitempty" default:""`
	// SNIDefault picks this profile when no name matches. A virtual can have one such.
	SNIDefault   *bool        `json:"sniDefault,omitempty" f5:"true,lax" default:"false"`
	SNIRequire   *bool        `json:"sniRequire,omitempty" f5:"true,lax" default:"false"`
	PeerCertMode PeerCertMode `json:"peerCertMode,omitempty" default:"ignore"`
	// CAFile holds the authorities trusted for client certificates.
	CAFile *string `json:"caFile,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	// ClientCertCA holds the authorities that are advertised to clients.
	ClientCertCA        *string             `json:"clientCertCa,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	Renegotiation       *bool               `json:"renegotiation,omitempty" f5:"lax" default:"true"`
	SecureRenegotiation SecureRenegotiation `json:"secureRenegotiation,omitempty" default:"require"`
	AllowNonSSL         *bool               `json:"allowNonSsl,omitempty" f5:"lax" default:"false"`
	// CacheSize is the number of sessions kept, each for CacheTimeout.
	CacheSize                          *int                            `json:"cacheSize,omitempty" f5:"lax" default:"262144"`
	CacheTimeout                       *time.Duration                  `json:"cacheTimeout,omitempty" f5:"lax" default:"3600s"`
	AllowDynamicRecordSizing           *bool                           `json:"allowDynamicRecordSizing,omitempty" f5:"lax" default:"false"`
	AllowExpiredCRL                    *bool                           `json:"allowExpiredCrl,omitempty" f5:"lax" default:"false"`
	BypassOnClientCertFail             *bool                           `json:"bypassOnClientCertFail,omitempty" f5:"lax" default:"false"`
	BypassOnHandshakeAlert             *bool                           `json:"bypassOnHandshakeAlert,omitempty" f5:"lax" default:"false"`
	CertLookupByIpaddrPort             *bool                           `json:"certLookupByIpaddrPort,omitempty" f5:"lax" default:"false"`
	GenericAlert                       *bool                           `json:"genericAlert,omitempty" f5:"lax" default:"true"`
	ModSSLMethods                      *bool                           `json:"modSslMethods,omitempty" f5:"lax" default:"false"`
	Mode                               *bool                           `json:"mode,omitempty" f5:"lax" default:"true"`
	NotifyCertStatusToVirtualServer    *bool                           `json:"notifyCertStatusToVirtualServer,omitempty" f5:"lax" default:"false"`
	OCSPStapling                       *bool                           `json:"ocspStapling,omitempty" f5:"lax" default:"false"`
	ProxySSL                           *bool                           `json:"proxySsl,omitempty" f5:"lax" default:"false"`
	ProxySSLPassthrough                *bool                           `json:"proxySslPassthrough,omitempty" f5:"lax" default:"false"`
	SessionMirroring                   *bool                           `json:"sessionMirroring,omitempty" f5:"lax" default:"false"`
	SessionTicket                      *bool                           `json:"sessionTicket,omitempty" f5:"lax" default:"false"`
	SSLC3d                             *bool                           `json:"sslC3d,omitempty" f5:"lax" default:"false"`
	SSLForwardProxy                    *bool                           `json:"sslForwardProxy,omitempty" f5:"lax" default:"false"`
	SSLForwardProxyBypass              *bool                           `json:"sslForwardProxyBypass,omitempty" f5:"lax" default:"false"`
	SSLForwardProxyVerifiedHandshake   *bool                           `json:"sslForwardProxyVerifiedHandshake,omitempty" f5:"lax" default:"false"`
	StrictResume                       *bool                           `json:"strictResume,omitempty" f5:"lax" default:"false"`
	UncleanShutdown                    *bool                           `json:"uncleanShutdown,omitempty" f5:"lax" default:"true"`
	RetainCertificate                  *bool                           `json:"retainCertificate,omitempty" f5:"true,lax" default:"true"`
	AuthenticateDepth                  *int                            `json:"authenticateDepth,omitempty" f5:"lax" default:"9"`
	CertLifespan                       *int                            `json:"certLifespan,omitempty" f5:"lax" default:"30"`
	MaxRenegotiationsPerMinute         *int                            `json:"maxRenegotiationsPerMinute,omitempty" f5:"lax" default:"5"`
	MaximumRecordSize                  *int                            `json:"maximumRecordSize,omitempty" f5:"lax" default:"16384"`
	MaxActiveHandshakes                *int                            `json:"maxActiveHandshakes,omitempty" f5:"lax,zero=indefinite" default:"0"`
	MaxAggregateRenegotiationPerMinute *int                            `json:"maxAggregateRenegotiationPerMinute,omitempty" f5:"lax,zero=indefinite" default:"0"`
	RenegotiateMaxRecordDelay          *int                            `json:"renegotiateMaxRecordDelay,omitempty" f5:"lax,zero=indefinite" default:"0"`
	RenegotiateSize                    *int                            `json:"renegotiateSize,omitempty" f5:"lax,zero=indefinite" default:"0"`
	SessionTicketTimeout               *time.Duration                  `json:"sessionTicketTimeout,omitempty" f5:"lax" default:"0s"`
	AlertTimeout                       *time.Duration                  `json:"alertTimeout,omitempty" f5:"lax,forever" default:"4294967295s"`
	HandshakeTimeout                   *time.Duration                  `json:"handshakeTimeout,omitempty" f5:"lax,forever" default:"10s"`
	PeerNoRenegotiateTimeout           *time.Duration                  `json:"peerNoRenegotiateTimeout,omitempty" f5:"lax,forever" default:"10s"`
	RenegotiatePeriod                  *time.Duration                  `json:"renegotiatePeriod,omitempty" f5:"lax,forever" default:"4294967295s"`
	C3dOCSP                            *string                         `json:"c3dOcsp,omitempty" default:""`
	LogPublisher                       *string                         `json:"logPublisher,omitempty" default:""`
	CRL                                *string                         `json:"crl,omitempty" default:""`
	CRLFile                            *string                         `json:"crlFile,omitempty" f5:"to=file-ssl-crl" default:""`
	CertExtensionIncludes              []string                        `json:"certExtensionIncludes,omitzero" trueup:"optional" default:"[\"basic-constraints\",\"subject-alternative-name\"]"`
	Authenticate                       Authentication                  `json:"authenticate,omitempty" default:"once"`
	C3dDropUnknownOCSPStatus           C3dDropUnknownOCSPStatus        `json:"c3dDropUnknownOcspStatus,omitempty" default:"drop"`
	EarlyData                          EarlyData                       `json:"data_0rtt,omitempty" default:"disabled"`
	ForwardProxyBypassDefaultAction    ForwardProxyBypassDefaultAction `json:"forwardProxyBypassDefaultAction,omitempty" default:"intercept"`
	SSLSignHash                        SSLSignHash                     `json:"sslSignHash,omitempty" default:"any"`
	DestinationIPBlacklist             *string                         `json:"destinationIpBlacklist,omitempty" f5:"to=data-group" default:""`
	DestinationIPWhitelist             *string                         `json:"destinationIpWhitelist,omitempty" f5:"to=data-group" default:""`
	HostnameBlacklist                  *string                         `json:"hostnameBlacklist,omitempty" f5:"to=data-group" default:""`
	HostnameWhitelist                  *string                         `json:"hostnameWhitelist,omitempty" f5:"to=data-group" default:""`
	SourceIPBlacklist                  *string                         `json:"sourceIpBlacklist,omitempty" f5:"to=data-group" default:""`
	SourceIPWhitelist                  *string                         `json:"sourceIpWhitelist,omitempty" f5:"to=data-group" default:""`
	ProxyCAKey                         *string                         `json:"proxyCaKey,omitempty" f5:"to=key-file" default:""`
	ProxyCACert                        *string                         `json:"proxyCaCert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	C3dClientFallbackCert              *string                         `json:"c3dClientFallbackCert,omitempty" trueup:"optional,ref=certificate" f5:"to=certificate" default:""`
	ProxyCAPassphrase                  string                          `json:"proxyCaPassphrase,omitempty" trueup:"writeonly,secret"`
}

// ObjectID gives the kind and the full path.
func (o ClientSSLProfile) ObjectID() reconcile.ID {
	return ObjectID("profile-client-ssl", o.Partition, o.SubPath, o.Name)
}

// CertUsage says whether a certificate is presented, or signs others for a forward proxy.
type CertUsage string

// The values of [CertUsage].
const (
	UsageServer CertUsage = "SERVER"
	UsageCA     CertUsage = "CA"
)

// Values lists the known values.
func (CertUsage) Values() []string {
	return []string{"SERVER", "CA"}
}

// PeerCertMode says whether clients must show a certificate.
type PeerCertMode string

// The values of [PeerCertMode].
const (
	PeerCertIgnore  PeerCertMode = "ignore"
	PeerCertRequest PeerCertMode = "request"
	PeerCertRequire PeerCertMode = "require"
	PeerCertAuto    PeerCertMode = "auto"
)

// Values lists the known values.
func (PeerCertMode) Values() []string {
	return []string{"ignore", "request", "require", "auto"}
}

// SecureRenegotiation says how strictly RFC 5746 is demanded.
type SecureRenegotiation string

// The values of [SecureRenegotiation].
const (
	RenegotiationRequest       SecureRenegotiation = "request"
	RenegotiationRequire       SecureRenegotiation = "require"
	RenegotiationRequireStrict SecureRenegotiation = "require-strict"
)

// Values lists the known values.
func (SecureRenegotiation) Values() []string {
	return []string{"request", "require", "require-strict"}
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

// C3dDropUnknownOCSPStatus is a choice among words.
type C3dDropUnknownOCSPStatus string

// The values of [C3dDropUnknownOCSPStatus].
const (
	C3dDropUnknownOCSPStatusDrop   C3dDropUnknownOCSPStatus = "drop"
	C3dDropUnknownOCSPStatusIgnore C3dDropUnknownOCSPStatus = "ignore"
)

// Values lists the known values.
func (C3dDropUnknownOCSPStatus) Values() []string {
	return []string{"drop", "ignore"}
}

// EarlyData is a choice among words.
type EarlyData string

// The values of [EarlyData].
const (
	EarlyDataDisabled              EarlyData = "disabled"
	EarlyDataEnabledWithAntiReplay EarlyData = "enabled-with-anti-replay"
	EarlyDataEnabledNoAntiReplay   EarlyData = "enabled-no-anti-replay"
)

// Values lists the known values.
func (EarlyData) Values() []string {
	return []string{"disabled", "enabled-with-anti-replay", "enabled-no-anti-replay"}
}

// ForwardProxyBypassDefaultAction is a choice among words.
type ForwardProxyBypassDefaultAction string

// The values of [ForwardProxyBypassDefaultAction].
const (
	ForwardProxyBypassDefaultActionIntercept ForwardProxyBypassDefaultAction = "intercept"
	ForwardProxyBypassDefaultActionBypass    ForwardProxyBypassDefaultAction = "bypass"
)

// Values lists the known values.
func (ForwardProxyBypassDefaultAction) Values() []string {
	return []string{"intercept", "bypass"}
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
