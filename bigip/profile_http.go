package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

const httpProfiles = "ltm/profile/http"

// HTTPProfile makes a virtual speak HTTP. What is left out comes from
// DefaultsFrom, or stays as it was last set.
type HTTPProfile struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-http" f5:"to=profile"`
	Description  *string `json:"description,omitempty"`

	InsertXForwardedFor *bool `json:"insertXforwardedFor,omitempty"`
	// AcceptXFF trusts the X-Forwarded-For header of requests.
	AcceptXFF                 *bool           `json:"acceptXff,omitempty"`
	XFFAlternativeNames       []string        `json:"xffAlternativeNames,omitzero" trueup:"optional"`
	OneConnectTransformations *bool           `json:"oneconnectTransformations,omitempty"`
	RedirectRewrite           RedirectRewrite `json:"redirectRewrite,omitempty"`
	// ServerAgentName is the Server header of the device's own replies.
	ServerAgentName *string `json:"serverAgentName,omitempty"`
	// HeaderInsert is a "Name: value" to add to requests, and HeaderErase a name to remove.
	HeaderInsert *string `json:"headerInsert,omitempty"`
	HeaderErase  *string `json:"headerErase,omitempty"`
	// FallbackHost is where clients are redirected when no member is up, or a reply
	// has one of FallbackStatusCodes.
	FallbackHost        *string  `json:"fallbackHost,omitempty"`
	FallbackStatusCodes []string `json:"fallbackStatusCodes,omitzero" trueup:"optional"`
	BasicAuthRealm      *string  `json:"basicAuthRealm,omitempty"`
	// EncryptCookies names the cookies to encrypt with EncryptCookieSecret.
	EncryptCookies      []string    `json:"encryptCookies,omitzero" trueup:"optional"`
	EncryptCookieSecret string      `json:"encryptCookieSecret,omitempty" trueup:"writeonly,secret" f5:"with=encryptCookies"`
	ProxyType           ProxyType   `json:"proxyType,omitempty"`
	RequestChunking     Chunking    `json:"requestChunking,omitempty"`
	ResponseChunking    Chunking    `json:"responseChunking,omitempty"`
	HSTS                HSTS        `json:"hsts,omitzero"`
	Enforcement         Enforcement `json:"enforcement,omitzero"`
}

// ObjectID gives the kind and the full path.
func (p HTTPProfile) ObjectID() reconcile.ID {
	return objectID(kindHTTP, p.Partition, p.SubPath, p.Name)
}

// HSTS is the Strict-Transport-Security header.
type HSTS struct {
	_ [0]func()

	// Mode turns the header on.
	Mode              *bool          `json:"mode,omitempty"`
	MaximumAge        *time.Duration `json:"maximumAge,omitempty"`
	IncludeSubdomains *bool          `json:"includeSubdomains,omitempty"`
	Preload           *bool          `json:"preload,omitempty"`
}

// Enforcement limits the requests that an HTTP profile accepts.
type Enforcement struct {
	_ [0]func()

	MaxHeaderCount int `json:"maxHeaderCount,omitempty"`
	// MaxHeaderSize is in bytes, for all headers together.
	MaxHeaderSize int           `json:"maxHeaderSize,omitempty"`
	UnknownMethod UnknownMethod `json:"unknownMethod,omitempty"`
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
	return words(RewriteNone, RewriteAll, RewriteMatching, RewriteNodes)
}

// ProxyType is the part that an HTTP profile plays. An explicit proxy needs a
// parent that has a DNS resolver.
type ProxyType string

// The values of [ProxyType].
const (
	ProxyReverse     ProxyType = "reverse"
	ProxyExplicit    ProxyType = "explicit"
	ProxyTransparent ProxyType = "transparent"
)

// Values lists the known values.
func (ProxyType) Values() []string {
	return words(ProxyReverse, ProxyExplicit, ProxyTransparent)
}

// Chunking is how chunked bodies are passed on. From TMOS 15, sustain takes the
// place of preserve and selective.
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
	return words(ChunkingPreserve, ChunkingSelective, ChunkingRechunk, ChunkingUnchunk, ChunkingSustain)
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
	return words(UnknownMethodAllow, UnknownMethodReject, UnknownMethodPassThrough)
}

// newProfile is for profiles and persistence profiles.
func newProfile[T reconcile.Object](d *device, collection string, names namespace) *resource[T] {
	r := newResource[T](d, collection, names)
	r.inherits = true
	return r
}

func (d *device) httpProfileKind() reconcile.Kind {
	r := newProfile[HTTPProfile](d, httpProfiles, profileNames)
	return r.kind(reconcile.KindSpec[HTTPProfile]{
		UniqueKeys: r.uniqueName,
		Align: func(p reconcile.Pair[HTTPProfile]) HTTPProfile {
			alignText(p.Old.HeaderInsert, p.New.HeaderInsert, addBackslashes)
			return p.New
		},
	})
}
