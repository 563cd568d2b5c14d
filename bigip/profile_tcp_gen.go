// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// TCPProfile tunes a virtual's TCP connections. What is left out comes from DefaultsFrom.
// A timeout may be [Indefinite].
type TCPProfile struct {
	_ [0]func()

	Name              string            `json:"name,omitempty" trueup:"key"`
	Partition         string            `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath           string            `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom      string            `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-tcp" f5:"to=profile" default:"/Common/tcp"`
	Description       *string           `json:"description,omitempty" trueup:"uninherited" default:""`
	IdleTimeout       *time.Duration    `json:"idleTimeout,omitempty" f5:"lax" default:"300s"`
	KeepAliveInterval *time.Duration    `json:"keepAliveInterval,omitempty" f5:"lax" default:"1800s"`
	CloseWaitTimeout  *time.Duration    `json:"closeWaitTimeout,omitempty" f5:"lax" default:"5s"`
	FinWaitTimeout    *time.Duration    `json:"finWaitTimeout,omitempty" f5:"lax" default:"5s"`
	FinWait2Timeout   *time.Duration    `json:"finWait_2Timeout,omitempty" f5:"lax" default:"300s"`
	TimeWaitTimeout   *time.Duration    `json:"timeWaitTimeout,omitempty" f5:"ms,lax,forever" default:"2s"`
	ZeroWindowTimeout *time.Duration    `json:"zeroWindowTimeout,omitempty" f5:"ms,lax" default:"20s"`
	Nagle             Nagle             `json:"nagle,omitempty" default:"disabled"`
	CongestionControl CongestionControl `json:"congestionControl,omitempty" default:"high-speed"`
	DelayedAcks       *bool             `json:"delayedAcks,omitempty" f5:"lax" default:"true"`
	FastOpen          *bool             `json:"fastOpen,omitempty" f5:"lax" default:"true"`
	DeferredAccept    *bool             `json:"deferredAccept,omitempty" f5:"lax" default:"false"`
	VerifiedAccept    *bool             `json:"verifiedAccept,omitempty" f5:"lax" default:"false"`
	// InitCwnd is the first congestion window, in segments.
	InitCwnd *int `json:"initCwnd,omitempty" f5:"lax" default:"10"`
	// InitRwnd is the first receive window, in segments.
	InitRwnd *int `json:"initRwnd,omitempty" f5:"lax" default:"10"`
	// ProxyBufferHigh is in bytes, like the other buffer and window sizes.
	ProxyBufferHigh          int            `json:"proxyBufferHigh,omitempty" default:"65535"`
	ProxyBufferLow           int            `json:"proxyBufferLow,omitempty" default:"32768"`
	SendBufferSize           int            `json:"sendBufferSize,omitempty" default:"131072"`
	ReceiveWindowSize        int            `json:"receiveWindowSize,omitempty" default:"65535"`
	Abc                      *bool          `json:"abc,omitempty" f5:"lax" default:"true"`
	AckOnPush                *bool          `json:"ackOnPush,omitempty" f5:"lax" default:"true"`
	AutoProxyBufferSize      *bool          `json:"autoProxyBufferSize,omitempty" f5:"lax" default:"false"`
	AutoReceiveWindowSize    *bool          `json:"autoReceiveWindowSize,omitempty" f5:"lax" default:"false"`
	AutoSendBufferSize       *bool          `json:"autoSendBufferSize,omitempty" f5:"lax" default:"false"`
	CmetricsCache            *bool          `json:"cmetricsCache,omitempty" f5:"lax" default:"true"`
	DelayWindowControl       *bool          `json:"delayWindowControl,omitempty" f5:"lax" default:"false"`
	DSACK                    *bool          `json:"dsack,omitempty" f5:"lax" default:"false"`
	EarlyRetransmit          *bool          `json:"earlyRetransmit,omitempty" f5:"lax" default:"true"`
	ECN                      *bool          `json:"ecn,omitempty" f5:"lax" default:"true"`
	EnhancedLossRecovery     *bool          `json:"enhancedLossRecovery,omitempty" f5:"lax" default:"true"`
	LimitedTransmit          *bool          `json:"limitedTransmit,omitempty" f5:"lax" default:"true"`
	MD5Signature             *bool          `json:"md5Signature,omitempty" f5:"lax" default:"false"`
	MPTCPCsum                *bool          `json:"mptcpCsum,omitempty" f5:"lax" default:"false"`
	MPTCPCsumVerify          *bool          `json:"mptcpCsumVerify,omitempty" f5:"lax" default:"false"`
	MPTCPDebug               *bool          `json:"mptcpDebug,omitempty" f5:"lax" default:"false"`
	MPTCPFastjoin            *bool          `json:"mptcpFastjoin,omitempty" f5:"lax" default:"false"`
	MPTCPMakeafterbreak      *bool          `json:"mptcpMakeafterbreak,omitempty" f5:"lax" default:"false"`
	MPTCPNojoindssack        *bool          `json:"mptcpNojoindssack,omitempty" f5:"lax" default:"false"`
	ProxyMSS                 *bool          `json:"proxyMss,omitempty" f5:"lax" default:"true"`
	ProxyOptions             *bool          `json:"proxyOptions,omitempty" f5:"lax" default:"false"`
	RatePace                 *bool          `json:"ratePace,omitempty" f5:"lax" default:"true"`
	ResetOnTimeout           *bool          `json:"resetOnTimeout,omitempty" f5:"lax" default:"true"`
	SelectiveAcks            *bool          `json:"selectiveAcks,omitempty" f5:"lax" default:"true"`
	SelectiveNack            *bool          `json:"selectiveNack,omitempty" f5:"lax" default:"false"`
	SlowStart                *bool          `json:"slowStart,omitempty" f5:"lax" default:"true"`
	SynCookieEnable          *bool          `json:"synCookieEnable,omitempty" f5:"lax" default:"true"`
	SynCookieWhitelist       *bool          `json:"synCookieWhitelist,omitempty" f5:"lax" default:"false"`
	TailLossProbe            *bool          `json:"tailLossProbe,omitempty" f5:"lax" default:"true"`
	TimeWaitRecycle          *bool          `json:"timeWaitRecycle,omitempty" f5:"lax" default:"true"`
	Timestamps               *bool          `json:"timestamps,omitempty" f5:"lax" default:"true"`
	IPTTLV4                  *int           `json:"ipTtlV4,omitempty" f5:"lax" default:"255"`
	IPTTLV6                  *int           `json:"ipTtlV6,omitempty" f5:"lax" default:"64"`
	MaxRetrans               *int           `json:"maxRetrans,omitempty" f5:"lax" default:"8"`
	MaxSegmentSize           *int           `json:"maxSegmentSize,omitempty" f5:"lax" default:"1460"`
	MPTCPJoinMax             *int           `json:"mptcpJoinMax,omitempty" f5:"lax" default:"5"`
	MPTCPRtomax              *int           `json:"mptcpRtomax,omitempty" f5:"lax" default:"5"`
	MPTCPSubflowmax          *int           `json:"mptcpSubflowmax,omitempty" f5:"lax" default:"6"`
	PktLossIgnoreBurst       *int           `json:"pktLossIgnoreBurst,omitempty" f5:"lax" default:"0"`
	PktLossIgnoreRate        *int           `json:"pktLossIgnoreRate,omitempty" f5:"lax" default:"0"`
	RatePaceMaxRate          *int           `json:"ratePaceMaxRate,omitempty" f5:"lax" default:"0"`
	RexmtThresh              *int           `json:"rexmtThresh,omitempty" f5:"lax" default:"3"`
	SynMaxRetrans            *int           `json:"synMaxRetrans,omitempty" f5:"lax" default:"3"`
	CmetricsCacheTimeout     *time.Duration `json:"cmetricsCacheTimeout,omitempty" f5:"lax" default:"0s"`
	FastOpenCookieExpiration *time.Duration `json:"fastOpenCookieExpiration,omitempty" f5:"lax" default:"21600s"`
	MPTCPIdleTimeout         *time.Duration `json:"mptcpIdleTimeout,omitempty" f5:"lax" default:"300s"`
	MPTCPTimeout             *time.Duration `json:"mptcpTimeout,omitempty" f5:"lax" default:"3600s"`
	MinimumRTO               *time.Duration `json:"minimumRto,omitempty" f5:"ms,lax" default:"1s"`
	MPTCPRxmitmin            *time.Duration `json:"mptcpRxmitmin,omitempty" f5:"ms,lax" default:"1s"`
	SynRTOBase               *time.Duration `json:"synRtoBase,omitempty" f5:"ms,lax" default:"3s"`
	IPTOSToClient            *string        `json:"ipTosToClient,omitempty" default:"0"`
	LinkQOSToClient          *string        `json:"linkQosToClient,omitempty" default:"0"`
	TCPOptions               *string        `json:"tcpOptions,omitempty" default:""`
	IPDFMode                 IPDFMode       `json:"ipDfMode,omitempty" default:"pmtu"`
	IPTTLMode                IPTTLMode      `json:"ipTtlMode,omitempty" default:"proxy"`
	MPTCP                    MPTCP          `json:"mptcp,omitempty" default:"disabled"`
	MPTCPFallback            MPTCPFallback  `json:"mptcpFallback,omitempty" default:"reset"`
	PushFlag                 PushFlag       `json:"pushFlag,omitempty" default:"default"`
	MD5SignaturePassphrase   string         `json:"md5SignaturePassphrase,omitempty" trueup:"writeonly,secret"`
}

// ObjectID gives the kind and the full path.
func (o TCPProfile) ObjectID() reconcile.ID {
	return ObjectID("profile-tcp", o.Partition, o.SubPath, o.Name)
}

// Nagle says whether small segments are held back.
type Nagle string

// The values of [Nagle].
const (
	NagleEnabled  Nagle = "enabled"
	NagleDisabled Nagle = "disabled"
	NagleAuto     Nagle = "auto"
)

// Values lists the known values.
func (Nagle) Values() []string {
	return []string{"enabled", "disabled", "auto"}
}

// CongestionControl is a TCP congestion control algorithm.
type CongestionControl string

// The values of [CongestionControl].
const (
	CongestionNone      CongestionControl = "none"
	CongestionHighSpeed CongestionControl = "high-speed"
	CongestionBBR       CongestionControl = "bbr"
	CongestionCDG       CongestionControl = "cdg"
	CongestionCHD       CongestionControl = "chd"
	CongestionCubic     CongestionControl = "cubic"
	CongestionIllinois  CongestionControl = "illinois"
	CongestionNewReno   CongestionControl = "new-reno"
	CongestionReno      CongestionControl = "reno"
	CongestionScalable  CongestionControl = "scalable"
	CongestionVegas     CongestionControl = "vegas"
	CongestionWestwood  CongestionControl = "westwood"
	CongestionWoodside  CongestionControl = "woodside"
)

// Values lists the known values.
func (CongestionControl) Values() []string {
	return []string{"none", "high-speed", "bbr", "cdg", "chd", "cubic", "illinois", "new-reno", "reno", "scalable", "vegas", "westwood", "woodside"}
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

// MPTCP is a choice among words.
type MPTCP string

// The values of [MPTCP].
const (
	MPTCPDisabled    MPTCP = "disabled"
	MPTCPEnabled     MPTCP = "enabled"
	MPTCPPassthrough MPTCP = "passthrough"
)

// Values lists the known values.
func (MPTCP) Values() []string {
	return []string{"disabled", "enabled", "passthrough"}
}

// MPTCPFallback is a choice among words.
type MPTCPFallback string

// The values of [MPTCPFallback].
const (
	MPTCPFallbackReset        MPTCPFallback = "reset"
	MPTCPFallbackRetransmit   MPTCPFallback = "retransmit"
	MPTCPFallbackActiveAccept MPTCPFallback = "active-accept"
	MPTCPFallbackAccept       MPTCPFallback = "accept"
)

// Values lists the known values.
func (MPTCPFallback) Values() []string {
	return []string{"reset", "retransmit", "active-accept", "accept"}
}

// PushFlag is a choice among words.
type PushFlag string

// The values of [PushFlag].
const (
	PushFlagDefault PushFlag = "default"
	PushFlagNone    PushFlag = "none"
	PushFlagOne     PushFlag = "one"
	PushFlagAuto    PushFlag = "auto"
)

// Values lists the known values.
func (PushFlag) Values() []string {
	return []string{"default", "none", "one", "auto"}
}
