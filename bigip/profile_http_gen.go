// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// HTTPProfile makes a virtual speak HTTP. What is left out comes from DefaultsFrom, or
// stays as it was last set.
type HTTPProfile struct {
	_ [0]func()

	Name                string  `json:"name,omitempty" trueup:"key"`
	Partition           string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath             string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom        string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http" f5:"to=profile"`
	Description         *string `json:"description,omitempty"`
	InsertXForwardedFor *bool   `json:"insertXforwardedFor,omitempty" f5:"lax"`
	// AcceptXFF trusts the X-Forwarded-For header of requests.
	AcceptXFF                 *bool           `json:"acceptXff,omitempty" f5:"lax"`
	XFFAlternativeNames       []string        `json:"xffAlternativeNames,omitzero" trueup:"optional"`
	OneConnectTransformations *bool           `json:"oneconnectTransformations,omitempty" f5:"lax"`
	RedirectRewrite           RedirectRewrite `json:"redirectRewrite,omitempty"`
	// ServerAgentName is the Server header of the device's own replies.
	ServerAgentName *string `json:"serverAgentName,omitempty"`
	// HeaderInsert is a "Name: value" to add to requests.
	HeaderInsert *string `json:"headerInsert,omitempty" f5:"escaped"`
	// HeaderErase is the name of a header to remove.
	HeaderErase *string `json:"headerErase,omitempty"`
	// FallbackHost is where clients are redirected when no member is up, or a reply has one of
	// FallbackStatusCodes.
	FallbackHost        *string  `json:"fallbackHost,omitempty"`
	FallbackStatusCodes []string `json:"fallbackStatusCodes,omitzero" trueup:"optional"`
	BasicAuthRealm      *string  `json:"basicAuthRealm,omitempty"`
	// EncryptCookies names the cookies to encrypt with EncryptCookieSecret.
	EncryptCookies           []string      `json:"encryptCookies,omitzero" trueup:"optional"`
	EncryptCookieSecret      string        `json:"encryptCookieSecret,omitempty" trueup:"writeonly,secret" f5:"with=encryptCookies"`
	ProxyType                ProxyType     `json:"proxyType,omitempty"`
	RequestChunking          Chunking      `json:"requestChunking,omitempty"`
	ResponseChunking         Chunking      `json:"responseChunking,omitempty"`
	HSTS                     HSTS          `json:"hsts,omitzero"`
	Enforcement              Enforcement   `json:"enforcement,omitzero"`
	LwsWidth                 *int          `json:"lwsWidth,omitempty" f5:"lax"`
	LwsSeparator             *string       `json:"lwsSeparator,omitempty"`
	OneconnectStatusReuse    *string       `json:"oneconnectStatusReuse,omitempty"`
	ViaHostName              *string       `json:"viaHostName,omitempty"`
	ResponseHeadersPermitted []string      `json:"responseHeadersPermitted,omitzero" trueup:"optional"`
	ViaRequest               Via           `json:"viaRequest,omitempty"`
	ViaResponse              Via           `json:"viaResponse,omitempty"`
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
	Mode              *bool          `json:"mode,omitempty" f5:"lax"`
	MaximumAge        *time.Duration `json:"maximumAge,omitempty" f5:"lax"`
	IncludeSubdomains *bool          `json:"includeSubdomains,omitempty" f5:"lax"`
	Preload           *bool          `json:"preload,omitempty" f5:"lax"`
}

// Enforcement limits the requests that an HTTP profile accepts.
type Enforcement struct {
	_ [0]func()

	MaxHeaderCount int `json:"maxHeaderCount,omitempty"`
	// MaxHeaderSize is in bytes, for all headers together.
	MaxHeaderSize         int           `json:"maxHeaderSize,omitempty"`
	UnknownMethod         UnknownMethod `json:"unknownMethod,omitempty"`
	TruncatedRedirects    *bool         `json:"truncatedRedirects,omitempty" f5:"lax"`
	RFCCompliance         *bool         `json:"rfcCompliance,omitempty" f5:"lax"`
	AllowWsHeaderName     *bool         `json:"allowWsHeaderName,omitempty" f5:"lax"`
	MaxRequests           *int          `json:"maxRequests,omitempty" f5:"lax"`
	KnownMethods          []string      `json:"knownMethods,omitzero" trueup:"optional"`
	ExcessClientHeaders   HeaderExcess  `json:"excessClientHeaders,omitempty"`
	ExcessServerHeaders   HeaderExcess  `json:"excessServerHeaders,omitempty"`
	OversizeClientHeaders HeaderExcess  `json:"oversizeClientHeaders,omitempty"`
	OversizeServerHeaders HeaderExcess  `json:"oversizeServerHeaders,omitempty"`
	Pipeline              Pipelining    `json:"pipeline,omitempty"`
}

// ExplicitProxy is a block of settings.
type ExplicitProxy struct {
	_ [0]func()

	Ipv6                   *bool                  `json:"ipv6,omitempty" f5:"yes,lax"`
	TunnelOnAnyRequest     *bool                  `json:"tunnelOnAnyRequest,omitempty" f5:"yes,lax"`
	BadRequestMessage      *string                `json:"badRequestMessage,omitempty"`
	BadResponseMessage     *string                `json:"badResponseMessage,omitempty"`
	ConnectErrorMessage    *string                `json:"connectErrorMessage,omitempty"`
	DNSErrorMessage        *string                `json:"dnsErrorMessage,omitempty"`
	DNSResolver            *string                `json:"dnsResolver,omitempty"`
	TunnelName             *string                `json:"tunnelName,omitempty"`
	HostNames              []string               `json:"hostNames,omitzero" trueup:"optional"`
	DefaultConnectHandling DefaultConnectHandling `json:"defaultConnectHandling,omitempty"`
	RouteDomain            *string                `json:"routeDomain,omitempty" f5:"to=route-domain"`
}

// SFlow is a block of settings.
type SFlow struct {
	_ [0]func()

	PollIntervalGlobal *bool          `json:"pollIntervalGlobal,omitempty" f5:"yes,lax"`
	SamplingRateGlobal *bool          `json:"samplingRateGlobal,omitempty" f5:"yes,lax"`
	SamplingRate       *int           `json:"samplingRate,omitempty" f5:"lax"`
	PollInterval       *time.Duration `json:"pollInterval,omitempty" f5:"lax"`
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
