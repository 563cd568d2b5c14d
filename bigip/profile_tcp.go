package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

const tcpProfiles = "ltm/profile/tcp"

// TCPProfile tunes a virtual's TCP connections. What is left out comes from
// DefaultsFrom, or stays as it was last set. A timeout may be [Indefinite].
type TCPProfile struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=profile-tcp" f5:"to=profile"`
	Description  *string `json:"description,omitempty"`

	IdleTimeout       *time.Duration    `json:"idleTimeout,omitempty"`
	KeepAliveInterval *time.Duration    `json:"keepAliveInterval,omitempty"`
	CloseWaitTimeout  *time.Duration    `json:"closeWaitTimeout,omitempty"`
	FinWaitTimeout    *time.Duration    `json:"finWaitTimeout,omitempty"`
	FinWait2Timeout   *time.Duration    `json:"finWait_2Timeout,omitempty"`
	TimeWaitTimeout   *time.Duration    `json:"timeWaitTimeout,omitempty" f5:"ms,forever"`
	ZeroWindowTimeout *time.Duration    `json:"zeroWindowTimeout,omitempty" f5:"ms"`
	Nagle             Nagle             `json:"nagle,omitempty"`
	CongestionControl CongestionControl `json:"congestionControl,omitempty"`
	DelayedAcks       *bool             `json:"delayedAcks,omitempty"`
	FastOpen          *bool             `json:"fastOpen,omitempty"`
	DeferredAccept    *bool             `json:"deferredAccept,omitempty"`
	VerifiedAccept    *bool             `json:"verifiedAccept,omitempty"`
	// InitCwnd and InitRwnd are the first congestion and receive windows, in segments.
	InitCwnd *int `json:"initCwnd,omitempty"`
	InitRwnd *int `json:"initRwnd,omitempty"`
	// The buffer and window sizes are in bytes.
	ProxyBufferHigh   int `json:"proxyBufferHigh,omitempty"`
	ProxyBufferLow    int `json:"proxyBufferLow,omitempty"`
	SendBufferSize    int `json:"sendBufferSize,omitempty"`
	ReceiveWindowSize int `json:"receiveWindowSize,omitempty"`
}

// ObjectID gives the kind and the full path.
func (p TCPProfile) ObjectID() reconcile.ID {
	return objectID(kindTCP, p.Partition, p.SubPath, p.Name)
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
	return words(NagleEnabled, NagleDisabled, NagleAuto)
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
	return words(
		CongestionNone, CongestionHighSpeed, CongestionBBR, CongestionCDG,
		CongestionCHD, CongestionCubic, CongestionIllinois, CongestionNewReno,
		CongestionReno, CongestionScalable, CongestionVegas, CongestionWestwood,
		CongestionWoodside,
	)
}

func (d *device) tcpProfileKind() reconcile.Kind {
	r := newProfile[TCPProfile](d, tcpProfiles, profileNames)
	return r.kind(reconcile.KindSpec[TCPProfile]{UniqueKeys: r.uniqueName})
}
