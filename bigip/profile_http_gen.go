// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// HTTPProfile makes a virtual speak HTTP. What is left out comes from DefaultsFrom.
type HTTPProfile struct {
	_ [0]func()

	Name                string  `json:"name,omitempty" trueup:"key"`
	Partition           string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http" f5:"to=profile" default:"/Common/http"`
	Description         *string `json:"description,omitempty" trueup:"uninherited" default:""`
	InsertXForwardedFor *bool   `json:"insertXforwardedFor,omitempty" f5:"lax" default:"false"`
	// AcceptXFF trusts the X-Forwarded-For header of requests.
	AcceptXFF                 *bool           `json:"acceptXff,omitempty" f5:"lax" default:"false"`
	XFFAlternativeNames       []string        `json:"xffAlternativeNames,omitzero" trueup:"optional" default:""`
	OneConnectTransformations *bool           `json:"oneconnectTransformations,omitempty" f5:"lax" default:"true"`
	RedirectRewrite           RedirectRewrite `json:"redirectRewrite,omitempty" default:"none"`
	// ServerAgentName is the Server header of the device's own replies.
	ServerAgentName *string `json:"serverAgentName,omitempty" default:"BigIP"`
	// HeaderInsert is a "Name: value" to add to requests.
	HeaderInsert *string `json:"headerInsert,omitempty" f5:"escaped" default:""`
	// HeaderErase is the name of a header to remove.
	HeaderErase *string `json:"headerErase,omitempty" default:""`
	// FallbackHost is where clients are redirected when no member is up, or a reply has one of
	// FallbackStatusCodes.
	FallbackHost        *string  `json:"fallbackHost,omitempty" default:""`
	FallbackStatusCodes []string `json:"fallbackStatusCodes,omitzero" trueup:"optional" default:""`
	BasicAuthRealm      *string  `json:"basicAuthRealm,omitempty" default:""`
	// EncryptCookies names the cookies to encrypt with EncryptCookieSecret.
	EncryptCookies           []string      `json:"encryptCookies,omitzero" trueup:"optional" default:""`
	EncryptCookieSecret      string        `json:"encryptCookieSecret,omitempty" trueup:"writeonly,secret" f5:"with=encryptCookies"`
	ProxyType                ProxyType     `json:"proxyType,omitempty" default:"reverse"`
	RequestChunking          Chunking      `json:"requestChunking,omitempty"`
	ResponseChunking         Chunking      `json:"responseChunking,omitempty"`
	HSTS                     HSTS          `json:"hsts,omitzero"`
	Enforcement              Enforcement   `json:"enforcement,omitzero"`
	LwsWidth                 *int          `json:"lwsWidth,omitempty" f5:"lax" default:"80"`
	LwsSeparator             *string       `json:"lwsSeparator,omitempty" default:""`
	OneconnectStatusReuse    *string       `json:"oneconnectStatusReuse,omitempty" default:"\"200 206\""`
	ViaHostName              *string       `json:"viaHostName,omitempty" default:""`
	ResponseHeadersPermitted []string      `json:"responseHeadersPermitted,omitzero" trueup:"optional" default:""`
	ViaRequest               Via           `json:"viaRequest,omitempty" default:"preserve"`
	ViaResponse              Via           `json:"viaResponse,omitempty" default:"preserve"`
	ExplicitProxy            ExplicitProxy `json:"explicitProxy,omitzero"`
	Sflow                    SFlow         `json:"sflow,omitzero"`
}

// ObjectID gives the kind and the full path.
func (o HTTPProfile) ObjectID() reconcile.ID {
	return ObjectID("profile-http", o.Partition, o.SubPath, o.Name)
}

// HSTS is the Strict-Transport-Security header.
type HSTS struct {
	_ [0]func()

	// Mode turns the header on.
	Mode              *bool          `json:"mode,omitempty" f5:"lax" default:"false"`
	MaximumAge        *time.Duration `json:"maximumAge,omitempty" f5:"lax" default:"16070400s"`
	IncludeSubdomains *bool          `json:"includeSubdomains,omitempty" f5:"lax" default:"true"`
	Preload           *bool          `json:"preload,omitempty" f5:"lax" default:"false"`
}

// Enforcement limits the requests that an HTTP profile accepts.
type Enforcement struct {
	_ [0]func()

	MaxHeaderCount int `json:"maxHeaderCount,omitempty" default:"64"`
	// MaxHeaderSize is in bytes, for all headers together.
	MaxHeaderSize         int           `json:"maxHeaderSize,omitempty" default:"32768"`
	UnknownMethod         UnknownMethod `json:"unknownMethod,omitempty" default:"allow"`
	TruncatedRedirects    *bool         `json:"truncatedRedirects,omitempty" f5:"lax" default:"false"`
	RFCCompliance         *bool         `json:"rfcCompliance,omitempty" f5:"lax" default:"false"`
	AllowWsHeaderName     *bool         `json:"allowWsHeaderName,omitempty" f5:"lax" default:"false"`
	MaxRequests           *int          `json:"maxRequests,omitempty" f5:"lax" default:"0"`
	KnownMethods          []string      `json:"knownMethods,omitzero" trueup:"optional" default:"[\"CONNECT\",\"DELETE\",\"GET\",\"HEAD\",\"LOCK\",\"OPTIONS\",\"POST\",\"PROPFIND\",\"PUT\",\"TRACE\",\"UNLOCK\"]"`
	ExcessClientHeaders   HeaderExcess  `json:"excessClientHeaders,omitempty" default:"reject"`
	ExcessServerHeaders   HeaderExcess  `json:"excessServerHeaders,omitempty" default:"reject"`
	OversizeClientHeaders HeaderExcess  `json:"oversizeClientHeaders,omitempty" default:"reject"`
	OversizeServerHeaders HeaderExcess  `json:"oversizeServerHeaders,omitempty" default:"reject"`
	Pipeline              Pipelining    `json:"pipeline,omitempty" default:"allow"`
}

// ExplicitProxy is a block of settings.
type ExplicitProxy struct {
	_ [0]func()

	Ipv6                   *bool                  `json:"ipv6,omitempty" f5:"yes,lax" default:"false"`
	TunnelOnAnyRequest     *bool                  `json:"tunnelOnAnyRequest,omitempty" f5:"yes,lax" default:"false"`
	BadRequestMessage      *string                `json:"badRequestMessage,omitempty" default:""`
	BadResponseMessage     *string                `json:"badResponseMessage,omitempty" default:""`
	ConnectErrorMessage    *string                `json:"connectErrorMessage,omitempty" default:""`
	DNSErrorMessage        *string                `json:"dnsErrorMessage,omitempty" default:""`
	DNSResolver            *string                `json:"dnsResolver,omitempty" default:""`
	TunnelName             *string                `json:"tunnelName,omitempty" default:""`
	HostNames              []string               `json:"hostNames,omitzero" trueup:"optional" default:""`
	DefaultConnectHandling DefaultConnectHandling `json:"defaultConnectHandling,omitempty" default:"deny"`
	RouteDomain            *string                `json:"routeDomain,omitempty" f5:"to=route-domain" default:""`
}

// SFlow is a block of settings.
type SFlow struct {
	_ [0]func()

	PollIntervalGlobal *bool          `json:"pollIntervalGlobal,omitempty" f5:"yes,lax" default:"true"`
	SamplingRateGlobal *bool          `json:"samplingRateGlobal,omitempty" f5:"yes,lax" default:"true"`
	SamplingRate       *int           `json:"samplingRate,omitempty" f5:"lax" default:"0"`
	PollInterval       *time.Duration `json:"pollInterval,omitempty" f5:"lax" default:"0s"`
}

// RedirectRewrite says which redirects from members are rewritten.
type RedirectRewrite string

// The values of [RedirectRewrite].
const (
	RewriteNone     RedirectRewrite = "none"
	RewriteAll      RedirectRewrite = "all"
	RewriteMatching RedirectRewrite = "matching"
	RewriteNodes    RedirectRewrite = "nodes"
)

// Values lists the known values.
func (RedirectRewrite) Values() []string {
	return []string{"none", "all", "matching", "nodes"}
}

// ProxyType is the part that an HTTP profile plays. An explicit proxy needs a parent that
// has a DNS resolver.
type ProxyType string

// The values of [ProxyType].
const (
	ProxyReverse     ProxyType = "reverse"
	ProxyExplicit    ProxyType = "explicit"
	ProxyTransparent ProxyType = "transparent"
)

// Values lists the known values.
func (ProxyType) Values() []string {
	return []string{"reverse", "explicit", "transparent"}
}

// Chunking is how chunked bodies are passed on. From TMOS 15, sustain takes the place of
// preserve and selective.
type Chunking string

// The values of [Chunking].
const (
	ChunkingPreserve  Chunking = "preserve"
	ChunkingSelective Chunking = "selective"
	ChunkingRechunk   Chunking = "rechunk"
	ChunkingUnchunk   Chunking = "unchunk"
	ChunkingSustain   Chunking = "sustain"
)

// Values lists the known values.
func (Chunking) Values() []string {
	return []string{"preserve", "selective", "rechunk", "unchunk", "sustain"}
}

// UnknownMethod is what happens to a request with an unknown method.
type UnknownMethod string

// The values of [UnknownMethod].
const (
	UnknownMethodAllow       UnknownMethod = "allow"
	UnknownMethodReject      UnknownMethod = "reject"
	UnknownMethodPassThrough UnknownMethod = "pass-through"
)

// Values lists the known values.
func (UnknownMethod) Values() []string {
	return []string{"allow", "reject", "pass-through"}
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

// HeaderExcess is a choice among words.
type HeaderExcess string

// The values of [HeaderExcess].
const (
	HeaderExcessReject      HeaderExcess = "reject"
	HeaderExcessPassThrough HeaderExcess = "pass-through"
)

// Values lists the known values.
func (HeaderExcess) Values() []string {
	return []string{"reject", "pass-through"}
}

// Pipelining is a choice among words.
type Pipelining string

// The values of [Pipelining].
const (
	PipeliningAllow       Pipelining = "allow"
	PipeliningPassThrough Pipelining = "pass-through"
	PipeliningReject      Pipelining = "reject"
)

// Values lists the known values.
func (Pipelining) Values() []string {
	return []string{"allow", "pass-through", "reject"}
}

// Via is a choice among words.
type Via string

// The values of [Via].
const (
	ViaAppend   Via = "append"
	ViaPreserve Via = "preserve"
	ViaRemove   Via = "remove"
)

// Values lists the known values.
func (Via) Values() []string {
	return []string{"append", "preserve", "remove"}
}
