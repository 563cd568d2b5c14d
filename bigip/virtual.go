package bigip

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

const (
	virtuals = "ltm/virtual"
	// expanded puts profiles and policies in the reply.
	expanded = "expandSubcollections=true"
)

// Virtual is a virtual server. The device makes the virtual address that it
// listens on, which goes when its last virtual is deleted or moved.
type Virtual struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty" default:""`
	// Destination is an address and a port, as in 192.0.2.1:80, 192.0.2.1%2:80 or
	// [2001:db8::1]:80. The address may be the name of a virtual address.
	Destination string `json:"destination,omitempty" trueup:"required" f5:"domain"`
	// Mask, such as 255.255.255.0 or 24, makes the destination a network. So does a
	// destination such as 10.0.0.0/8:80.
	Mask string `json:"mask,omitempty" default:"255.255.255.255"`
	// TrafficMatchingCriteria takes the place of the destination, which is then ":0".
	TrafficMatchingCriteria *string `json:"trafficMatchingCriteria,omitempty" f5:"to=traffic-matching-criteria" default:""`
	// Source is the network of the clients that are accepted.
	Source string `json:"source,omitempty" f5:"custom" default:"0.0.0.0/0"`
	// IPProtocol follows the profiles, unless it is given.
	IPProtocol IPProtocol `json:"ipProtocol,omitempty"`
	Enabled    *bool      `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	Pool       string     `json:"pool,omitempty" trueup:"ref=pool" f5:"to=pool"`
	// Profiles need not list what the device implies: fastL4 when there are none, and
	// otherwise tcp or udp.
	Profiles            []VirtualProfile     `json:"profiles,omitempty" trueup:"shared" f5:"expanded"`
	Persist             []VirtualPersistence `json:"persist,omitempty"`
	FallbackPersistence string               `json:"fallbackPersistence,omitempty" trueup:"ref=persistence-cookie|persistence-source-addr,dangling" f5:"to=persistence"`
	// Rules run in this order.
	Rules []string `json:"rules,omitempty" trueup:"ordered,ref=rule" f5:"to=rule"`
	// Policies are local traffic policies, which must be listed or exist.
	Policies                 []string                 `json:"policies,omitempty" trueup:"shared" f5:"expanded,to=policy"`
	SourceAddressTranslation SourceAddressTranslation `json:"sourceAddressTranslation,omitzero"`
	// VLANs are the only ones listened on if VLANsEnabled is true, and the only ones
	// not listened on if it is false.
	VLANs            []string   `json:"vlans,omitempty" trueup:"conditional" f5:"to=vlan"`
	VLANsEnabled     *bool      `json:"vlansEnabled,omitempty" trueup:"conditional" f5:"pair=vlansDisabled,default=false" default:"false"`
	TranslateAddress *bool      `json:"translateAddress,omitempty"`
	TranslatePort    *bool      `json:"translatePort,omitempty"`
	SourcePort       SourcePort `json:"sourcePort,omitempty" default:"preserve"`
	ConnectionLimit  *int       `json:"connectionLimit,omitempty" default:"0"`
	// RateLimit is in connections per second; 0 means no limit.
	RateLimit   *int        `json:"rateLimit,omitempty" f5:"zero=disabled" default:"0"`
	AutoLasthop AutoLasthop `json:"autoLasthop,omitempty" default:"default"`
	Mirror      *bool       `json:"mirror,omitempty" default:"false"`
	Metadata    Metadata    `json:"metadata,omitempty" trueup:"merged" default:""`

	// AddressStatus lets the virtual count towards the status of its address.
	AddressStatus *bool `json:"addressStatus,omitempty" f5:"yes,lax" default:"true"`
	CMPEnabled    *bool `json:"cmpEnabled,omitempty" f5:"yes,lax" default:"true"`
	NAT64         *bool `json:"nat64,omitempty" f5:"lax" default:"false"`
	GTMScore      *int  `json:"gtmScore,omitempty" default:"0"`
	// ServerSSLUseSNI picks among server-ssl profiles by the client's server name.
	ServerSSLUseSNI *bool `json:"serversslUseSni,omitempty" f5:"lax" default:"false"`
	// RateLimitMode is "object", or a word such as "object-source" that counts by the masks.
	RateLimitMode              *string         `json:"rateLimitMode,omitempty" default:"object"`
	RateLimitDstMask           *int            `json:"rateLimitDstMask,omitempty" default:"0"`
	RateLimitSrcMask           *int            `json:"rateLimitSrcMask,omitempty" default:"0"`
	ServiceDownImmediateAction ImmediateAction `json:"serviceDownImmediateAction,omitempty" default:"none"`
	LastHopPool                *string         `json:"lastHopPool,omitempty" trueup:"optional,ref=pool" f5:"to=pool" default:""`
	ClonePools                 []ClonePool     `json:"clonePools,omitzero" trueup:"optional" default:""`
	// These hold the full paths of objects that have no kind here.
	Auth                       []string `json:"auth,omitzero" trueup:"optional" default:""`
	SecurityLogProfiles        []string `json:"securityLogProfiles,omitzero" trueup:"optional" default:""`
	TrafficClasses             []string `json:"trafficClasses,omitzero" trueup:"optional" default:""`
	BWCPolicy                  *string  `json:"bwcPolicy,omitempty" default:""`
	FlowEvictionPolicy         *string  `json:"flowEvictionPolicy,omitempty" default:""`
	FWEnforcedPolicy           *string  `json:"fwEnforcedPolicy,omitempty" default:""`
	FWStagedPolicy             *string  `json:"fwStagedPolicy,omitempty" default:""`
	IPIntelligencePolicy       *string  `json:"ipIntelligencePolicy,omitempty" default:""`
	PerFlowRequestAccessPolicy *string  `json:"perFlowRequestAccessPolicy,omitempty" default:""`
	RateClass                  *string  `json:"rateClass,omitempty" default:""`
	ServicePolicy              *string  `json:"servicePolicy,omitempty" default:""`
	TransparentNexthop         *string  `json:"transparentNexthop,omitempty" default:""`

	// At most one of these is true. Each makes another type of virtual server.
	IPForward *bool `json:"ipForward,omitempty" trueup:"immutable" f5:"flag" default:"false"`
	L2Forward *bool `json:"l2Forward,omitempty" trueup:"immutable" f5:"flag" default:"false"`
	Stateless *bool `json:"stateless,omitempty" trueup:"immutable" f5:"flag" default:"false"`
	Reject    *bool `json:"reject,omitempty" trueup:"immutable" f5:"flag" default:"false"`
	DHCPRelay *bool `json:"dhcpRelay,omitempty" trueup:"immutable" f5:"flag" default:"false"`
	Internal  *bool `json:"internal,omitempty" trueup:"immutable" f5:"flag" default:"false"`

	VSIndex          int       `json:"vsIndex,omitempty" trueup:"readonly"`
	SynCookieStatus  string    `json:"synCookieStatus,omitempty" trueup:"readonly"`
	CreationTime     time.Time `json:"creationTime,omitzero" trueup:"readonly"`
	LastModifiedTime time.Time `json:"lastModifiedTime,omitzero" trueup:"readonly"`
}

// ObjectID gives the kind and the full path.
func (v Virtual) ObjectID() reconcile.ID {
	return ObjectID(kindVirtual, v.Partition, v.SubPath, v.Name)
}

// VirtualPersistence is a persistence profile on a virtual.
type VirtualPersistence struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,ref=persistence-cookie|persistence-source-addr,dangling" f5:"to=persistence"`
	// Default marks the one that applies unless an iRule picks another. A lone
	// profile is the default.
	Default bool `json:"default,omitempty" trueup:"always" f5:"name=tmDefault,yes"`
}

// ClonePool is a pool that gets a copy of a virtual's traffic.
type ClonePool struct {
	_ [0]func()

	Name    string         `json:"name,omitempty" trueup:"key,required,ref=pool" f5:"to=pool"`
	Context ProfileContext `json:"context,omitempty" trueup:"key,required"`
}

// SourceAddressTranslation is the source of a virtual's connections to its members.
type SourceAddressTranslation struct {
	_ [0]func()

	// Type follows Pool, unless it is given.
	Type SNATType `json:"type,omitempty" default:"none"`
	Pool string   `json:"pool,omitempty" trueup:"ref=snatpool" f5:"to=snatpool"`
}

func virtualResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{Object: Virtual{}, Collection: virtuals, Read: readVirtual}
	r.Write = func(ctx context.Context, v resource.Object, body resource.Body) error {
		return v.(Virtual).write(ctx, s.Reader(nil), body)
	}
	r.Spec = resource.Spec{
		Update: func(ctx context.Context, request resource.UpdateRequest) error {
			if !request.Changed("destination") {
				return r.Patch(ctx, request)
			}
			return moveVirtual(ctx, s, r, request)
		},
		Prepare: func(ctx context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			return request.Object.(Virtual).withProtocol(ctx, s.Reader(request.Reading))
		},
		Resolve: func(ctx context.Context, request reconcile.ResolveRequest[resource.Object]) (resource.Object, error) {
			return request.Object.(Virtual).resolveListener(ctx, s.Reader(request.Reading))
		},
		Align: func(p reconcile.Pair[resource.Object]) resource.Object {
			return p.New.(Virtual).alignListener(p.Old.(Virtual)).alignProfiles(p.Old.(Virtual))
		},
		Canonical: resource.Edit(Virtual.canonical), Validate: resource.Ask(Virtual.validate), UniqueKeys: resource.Ask(Virtual.listeners),
		Defaults: resource.Edit(Virtual.defaults), Serving: resource.Ask(Virtual.serving), Stats: statsOf(s, virtuals),
		Effect: vlanEffect, MayUse: []string{kindVirtualAddress},
		Uses: resource.Ask(func(v Virtual) []reconcile.ID {
			return []reconcile.ID{{Kind: kindVirtualAddress, Key: v.address().String()}}
		}),
	}
	return r
}

func readVirtual(ctx context.Context, from api.Reader, raw api.Props, found *resource.Found) error {
	v := found.Object.(Virtual)
	for i, p := range v.Profiles {
		v.Profiles[i].Type = profileType(p.Type)
	}
	err := v.readListener(ctx, from, raw)
	found.Object = v
	return err
}

func (v Virtual) write(ctx context.Context, from api.Reader, body resource.Body) error {
	if snat, ok := body.Props["sourceAddressTranslation"].(api.Props); ok && v.SourceAddressTranslation.Pool == "" && !body.Creates() {
		snat["pool"] = api.None // or the device counts the old pool as still in use
		if v.SourceAddressTranslation.Type == SNATFromPool {
			snat["type"] = SNATNone
		}
	}
	if v.Source != "" && body.Changed("source") {
		if err := v.putSource(ctx, from, body.Props); err != nil {
			return err
		}
	}
	return v.putProtocol(ctx, from, body)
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

// defaults gives those that follow from the destination and the profiles. Whether a
// virtual for more than one address and port translates them is left unknown.
func (v Virtual) defaults() Virtual {
	defaults := Virtual{IPProtocol: v.defaultProtocol()}
	at, a, _ := v.destination()
	if !a.IP.IsValid() {
		return defaults
	}
	defaults.Mask, defaults.Source = a.DefaultMask(), defaultSource(a)
	isHost := !a.IP.IsUnspecified() && (v.Mask == defaults.Mask || v.Mask == "255.255.255.255")
	if isHost && at.Port != 0 && v.specialTypes() == 0 {
		defaults.TranslateAddress, defaults.TranslatePort = new(true), new(true)
	}
	return defaults
}

func (v Virtual) specialTypes() int {
	return count([]*bool{v.IPForward, v.L2Forward, v.Stateless, v.Reject, v.DHCPRelay, v.Internal}, codec.ValueOf)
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
	if v.specialTypes() > 1 {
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

func vlanEffect(change reconcile.FieldChange[resource.Object]) reconcile.Effect {
	if v := change.New.(Virtual); codec.ValueOf(v.VLANsEnabled) && len(v.VLANs) == 0 {
		return reconcile.Effect{Risk: reconcile.Downtime, Reason: "it would listen on no VLAN; vlansEnabled false means all"}
	}
	return reconcile.Effect{}
}
