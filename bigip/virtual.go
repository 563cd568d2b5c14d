package bigip

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/trueup/trueup/reconcile"
)

const virtuals = "ltm/virtual"

// Virtual is a virtual server. The device makes the virtual address that it
// listens on, which goes when its last virtual is deleted or moved.
type Virtual struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty"`
	// Destination is an address and a port, as in 192.0.2.1:80, 192.0.2.1%2:80 or
	// [2001:db8::1]:80. The address may be the name of a virtual address.
	Destination string `json:"destination,omitempty" trueup:"required"`
	// Mask, such as 255.255.255.0 or 24, makes the destination a network. So does a
	// destination such as 10.0.0.0/8:80.
	Mask string `json:"mask,omitempty"`
	// TrafficMatchingCriteria takes the place of the destination, which is then ":0".
	TrafficMatchingCriteria *string `json:"trafficMatchingCriteria,omitempty" f5:"to=traffic-matching-criteria"`
	// Source is the network of the clients that are accepted.
	Source string `json:"source,omitempty" f5:"custom"`
	// IPProtocol follows the profiles, unless it is given.
	IPProtocol IPProtocol `json:"ipProtocol,omitempty"`
	Enabled    *bool      `json:"enabled,omitempty" f5:"custom"`
	Pool       string     `json:"pool,omitempty" trueup:"ref=pool" f5:"to=pool"`
	// Profiles need not list what the device implies: fastL4 when there are none, and
	// otherwise tcp or udp.
	Profiles            []VirtualProfile     `json:"profiles,omitempty"`
	Persist             []VirtualPersistence `json:"persist,omitempty"`
	FallbackPersistence string               `json:"fallbackPersistence,omitempty" trueup:"ref=persistence-cookie|persistence-source-addr,dangling" f5:"to=persistence"`
	// Rules run in this order.
	Rules []string `json:"rules,omitempty" trueup:"ordered,ref=rule" f5:"to=rule"`
	// Policies are local traffic policies, which must exist.
	Policies                 []string                 `json:"policies,omitempty" f5:"to=policy"`
	SourceAddressTranslation SourceAddressTranslation `json:"sourceAddressTranslation,omitzero"`
	// VLANs are the only ones listened on if VLANsEnabled is true, and the only ones
	// not listened on if it is false.
	VLANs            []string   `json:"vlans,omitempty" trueup:"conditional" f5:"to=vlan"`
	VLANsEnabled     *bool      `json:"vlansEnabled,omitempty" trueup:"conditional" f5:"custom"`
	TranslateAddress *bool      `json:"translateAddress,omitempty"`
	TranslatePort    *bool      `json:"translatePort,omitempty"`
	SourcePort       SourcePort `json:"sourcePort,omitempty"`
	ConnectionLimit  *int       `json:"connectionLimit,omitempty"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit   *int        `json:"rateLimit,omitempty" f5:"zero=disabled"`
	AutoLasthop AutoLasthop `json:"autoLasthop,omitempty"`
	Mirror      *bool       `json:"mirror,omitempty"`
	Metadata    Metadata    `json:"metadata,omitempty" trueup:"merged" f5:"custom"`

	// At most one of these is true. Each makes another type of virtual server.
	IPForward *bool `json:"ipForward,omitempty" trueup:"immutable" f5:"flag"`
	L2Forward *bool `json:"l2Forward,omitempty" trueup:"immutable" f5:"flag"`
	Stateless *bool `json:"stateless,omitempty" trueup:"immutable" f5:"flag"`
	Reject    *bool `json:"reject,omitempty" trueup:"immutable" f5:"flag"`
	DHCPRelay *bool `json:"dhcpRelay,omitempty" trueup:"immutable" f5:"flag"`
	Internal  *bool `json:"internal,omitempty" trueup:"immutable" f5:"flag"`

	VSIndex          int       `json:"vsIndex,omitempty" trueup:"readonly"`
	SynCookieStatus  string    `json:"synCookieStatus,omitempty" trueup:"readonly"`
	CreationTime     time.Time `json:"creationTime,omitzero" trueup:"readonly"`
	LastModifiedTime time.Time `json:"lastModifiedTime,omitzero" trueup:"readonly"`
}

// ObjectID gives the kind and the full path.
func (v Virtual) ObjectID() reconcile.ID {
	return objectID(kindVirtual, v.Partition, v.SubPath, v.Name)
}

// VirtualPersistence is a persistence profile on a virtual.
type VirtualPersistence struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,ref=persistence-cookie|persistence-source-addr,dangling" f5:"to=persistence"`
	// Default marks the one that applies unless an iRule picks another. A lone
	// profile is the default.
	Default bool `json:"default,omitempty" trueup:"always" f5:"name=tmDefault,yes"`
}

// SourceAddressTranslation is the source of a virtual's connections to its members.
type SourceAddressTranslation struct {
	_ [0]func()

	// Type follows Pool, unless it is given.
	Type SNATType `json:"type,omitempty"`
	Pool string   `json:"pool,omitempty" trueup:"ref=snatpool" f5:"to=snatpool"`
}

// SNATType says whether members see the client's address, the device's own, or
// one from a SNAT pool.
type SNATType string

// The values of [SNATType].
const (
	SNATNone     SNATType = "none"
	SNATAutomap  SNATType = "automap"
	SNATFromPool SNATType = "snat"
)

// Values lists the known values.
func (SNATType) Values() []string {
	return words(SNATNone, SNATAutomap, SNATFromPool)
}

// IPProtocol is the protocol that a virtual accepts. Others go by their number.
type IPProtocol string

// The values of [IPProtocol].
const (
	ProtocolAny  IPProtocol = "any"
	ProtocolTCP  IPProtocol = "tcp"
	ProtocolUDP  IPProtocol = "udp"
	ProtocolSCTP IPProtocol = "sctp"
	ProtocolICMP IPProtocol = "icmp"
	ProtocolGRE  IPProtocol = "gre"
)

// Values lists the known values.
func (IPProtocol) Values() []string {
	return words(
		ProtocolAny, ProtocolTCP, ProtocolUDP, ProtocolSCTP,
		ProtocolICMP, ProtocolGRE,
	)
}

// SourcePort says whether the client's port is kept towards the member.
type SourcePort string

// The values of [SourcePort].
const (
	SourcePortPreserve       SourcePort = "preserve"
	SourcePortPreserveStrict SourcePort = "preserve-strict"
	SourcePortChange         SourcePort = "change"
)

// Values lists the known values.
func (SourcePort) Values() []string {
	return words(SourcePortPreserve, SourcePortPreserveStrict, SourcePortChange)
}

// AutoLasthop says whether replies go back to the router that the request came from.
type AutoLasthop string

// The values of [AutoLasthop].
const (
	LasthopDefault  AutoLasthop = "default"
	LasthopEnabled  AutoLasthop = "enabled"
	LasthopDisabled AutoLasthop = "disabled"
)

// Values lists the known values.
func (AutoLasthop) Values() []string {
	return words(LasthopDefault, LasthopEnabled, LasthopDisabled)
}

func (d *device) virtualResource() *resource[Virtual] {
	r := newResource[Virtual](d, virtuals, "")
	r.query, r.read, r.write = expanded, readVirtual, d.writeVirtual
	return r
}

func (d *device) virtualKind() reconcile.Kind {
	r := d.virtualResource()
	return r.kind(reconcile.KindSpec[Virtual]{
		Update: func(ctx context.Context, request reconcile.UpdateRequest[Virtual]) error {
			if !request.Changed("destination") {
				return r.update(ctx, request)
			}
			return moveVirtual(ctx, r, request)
		},
		Prepare: func(ctx context.Context, request reconcile.ResolveRequest[Virtual]) (Virtual, error) {
			return d.reader(request.Reading).withProtocol(ctx, request.Object)
		},
		Canonical:  Virtual.canonical,
		Validate:   Virtual.validate,
		Resolve:    d.resolveListener,
		Align:      func(p reconcile.Pair[Virtual]) Virtual { return p.New.alignListener(p.Old).alignProfiles(p.Old) },
		Effect:     vlanEffect,
		UniqueKeys: Virtual.listeners,
	})
}

func readVirtual(ctx context.Context, from reader, raw props, found *reconcile.Found[Virtual]) error {
	v := &found.Object
	v.Enabled, v.VLANsEnabled = new(raw["disabled"] != true), new(raw["vlansEnabled"] == true)
	v.Profiles = readProfiles(raw)
	for i, entry := range raw.children("persist") {
		v.Persist[i].Name = entry.fullPath()
	}
	for _, policy := range raw.subcollection("policies") {
		v.Policies = append(v.Policies, policy.fullPath())
	}
	found.Uses = usedIn(raw, kindPool, "lastHopPool")
	for _, clone := range raw.children("clonePools") {
		found.Uses = append(found.Uses, reconcile.ID{Kind: kindPool, Key: clone.fullPath()})
	}
	return v.readListener(ctx, from, raw)
}

func (d *device) writeVirtual(ctx context.Context, v Virtual, draft draft) error {
	// Of a pair of flags, the device heeds only the one that is sent as true.
	putFlag := func(on *bool, name, opposite string) {
		if on != nil && draft.changed(name) {
			draft.body[map[bool]string{true: name, false: opposite}[*on]] = true
		}
	}
	putFlag(v.Enabled, "enabled", "disabled")
	putFlag(v.VLANsEnabled, "vlansEnabled", "vlansDisabled")
	if snat, ok := draft.body["sourceAddressTranslation"].(props); ok && v.SourceAddressTranslation.Pool == "" && draft.native != nil {
		snat["pool"] = none // or the device counts the old pool as still in use
		if v.SourceAddressTranslation.Type == SNATFromPool {
			snat["type"] = SNATNone
		}
	}
	if v.Source != "" && draft.changed("source") {
		if err := d.putSource(ctx, v, draft.body); err != nil {
			return err
		}
	}
	return d.putProtocol(ctx, v, draft)
}

func (v Virtual) canonical() Virtual {
	if number, err := strconv.ParseUint(string(v.IPProtocol), 10, 8); err == nil {
		names := map[uint64]IPProtocol{0: ProtocolAny, 1: ProtocolICMP, 6: ProtocolTCP, 17: ProtocolUDP, 47: ProtocolGRE, 132: ProtocolSCTP}
		v.IPProtocol = cmp.Or(names[number], IPProtocol(strconv.FormatUint(number, 10)))
	}
	if len(v.Persist) == 1 {
		v.Persist[0].Default = true
	}
	if snat := &v.SourceAddressTranslation; snat.Pool != "" && snat.Type == "" {
		snat.Type = SNATFromPool
	}
	return v.canonicalListener().canonicalProfiles()
}

func (v Virtual) validate() error {
	errs := []error{v.validateListener(), v.validateProfiles()}
	invalid := func(field, text string) { errs = append(errs, reconcile.Invalid(field, "%s", text)) }
	if snat := v.SourceAddressTranslation; snat.Type == SNATFromPool && snat.Pool == "" {
		invalid("sourceAddressTranslation.pool", "is required when the type is snat")
	} else if snat.Pool != "" && (snat.Type == SNATNone || snat.Type == SNATAutomap) {
		invalid("sourceAddressTranslation.pool", "needs the type snat")
	}
	if len(v.VLANs) > 0 && v.VLANsEnabled == nil {
		invalid("vlansEnabled", "is required with vlans: true listens only on them, false on all others")
	}
	if len(v.Persist) > 1 && count(v.Persist, func(p VirtualPersistence) bool { return p.Default }) != 1 {
		invalid("persist.default", "must be true for exactly one profile")
	}
	if count([]*bool{v.IPForward, v.L2Forward, v.Stateless, v.Reject, v.DHCPRelay, v.Internal}, valueOr) > 1 {
		invalid("", "at most one of ipForward, l2Forward, stateless, reject, dhcpRelay and internal can be true")
	}
	return errors.Join(errs...)
}

func count[T any](items []T, pick func(T) bool) (n int) {
	for _, item := range items {
		if pick(item) {
			n++
		}
	}
	return n
}

func vlanEffect(change reconcile.FieldChange[Virtual]) reconcile.Effect {
	if valueOr(change.New.VLANsEnabled) && len(change.New.VLANs) == 0 {
		return reconcile.Effect{Risk: reconcile.Downtime, Reason: "it would listen on no VLAN; vlansEnabled false means all"}
	}
	return reconcile.Effect{}
}
