package bigip

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

const (
	httpProfiles      = "ltm/profile/http"
	tcpProfiles       = "ltm/profile/tcp"
	clientSSLProfiles = "ltm/profile/client-ssl"
	fastL4Profiles    = "ltm/profile/fastl4"
	udpProfiles       = "ltm/profile/udp"

	builtInFastL4 = "/Common/fastL4"
	builtInTCP    = "/Common/tcp"
	builtInUDP    = "/Common/udp"
	builtInHTTP   = "/Common/http"
)

// VirtualProfile is a profile on a virtual. It may be of any type, also one that
// this package has no kind for.
type VirtualProfile struct {
	_ [0]func()

	Name    string         `json:"name,omitempty" trueup:"key,required,ref=profile-http|profile-tcp|profile-client-ssl,dangling" f5:"to=profile"`
	Context ProfileContext `json:"context,omitempty" default:"clientside if type=client-ssl; serverside if type=server-ssl; all"`
	// Type is the device's word for the profile's type, such as "server-ssl".
	Type string `json:"type,omitempty" trueup:"readonly" f5:"read=nameReference.link"`
}

var profileLink = regexp.MustCompile(`/ltm/profile/([^/]+)/`)

func profileType(link string) string {
	if match := profileLink.FindStringSubmatch(link); match != nil {
		return match[1]
	}
	return ""
}

func (v Virtual) hasProfile(name string) bool {
	return slices.ContainsFunc(v.Profiles, func(p VirtualProfile) bool { return p.Name == name })
}

// canonicalProfiles hides the profiles that the device would add by itself, and
// keeps the protocol that they stand for.
func (v Virtual) canonicalProfiles() Virtual {
	switch {
	case v.IPProtocol != "":
	case v.hasProfile(builtInUDP):
		v.IPProtocol = ProtocolUDP
	case v.hasProfile(builtInTCP), v.hasProfile(builtInHTTP) && !v.hasProfile(builtInFastL4):
		v.IPProtocol = ProtocolTCP
	}
	implied := map[IPProtocol]string{ProtocolTCP: builtInTCP, ProtocolUDP: builtInUDP}[v.IPProtocol]
	if !slices.ContainsFunc(v.Profiles, func(p VirtualProfile) bool { return p.Name != v.Profiles[0].Name }) {
		implied = builtInFastL4
	} else if v.hasProfile(builtInFastL4) {
		return v
	}
	v.Profiles = slices.DeleteFunc(v.Profiles, func(p VirtualProfile) bool {
		return p.Name == implied && implied != "" && cmp.Or(p.Context, ContextAll) == ContextAll
	})
	return v
}

// defaultProtocol is unknown unless the device has told the type of a profile that decides it.
func (v Virtual) defaultProtocol() IPProtocol {
	has := func(types ...string) bool {
		return slices.ContainsFunc(v.Profiles, func(p VirtualProfile) bool { return slices.Contains(types, p.Type) })
	}
	switch {
	case v.specialTypes() > 0 && !codec.ValueOf(v.IPForward), codec.ValueOf(v.TrafficMatchingCriteria) != "":
		return ""
	case len(v.Profiles) == 0, has("fastl4"):
		return ProtocolAny
	case has("udp"):
		return ProtocolUDP
	case has("tcp", "http"):
		return ProtocolTCP
	}
	return ""
}

func (v Virtual) validateProfiles() error {
	if v.hasProfile(builtInTCP) && v.IPProtocol != ProtocolTCP || v.hasProfile(builtInUDP) && v.IPProtocol != ProtocolUDP {
		return reconcile.Invalid("ipProtocol", "%s does not suit the profiles", v.IPProtocol)
	}
	if v.hasProfile(builtInFastL4) && (v.hasProfile(builtInTCP) || v.hasProfile(builtInUDP)) {
		return reconcile.Invalid("profiles", "fastL4 cannot be combined with tcp or udp")
	}
	return nil
}

// alignProfiles allows for TLS profiles, which take "all" to mean their one side.
func (v Virtual) alignProfiles(actual Virtual) Virtual {
	for _, has := range actual.Profiles {
		for i, p := range v.Profiles {
			if p.Name == has.Name && p.Context == ContextAll && (has.Type == "client-ssl" || has.Type == "server-ssl") {
				v.Profiles[i].Context = has.Context
			}
		}
	}
	return v
}

// putProtocol sends the protocol with the profiles, as the device needs.
func (v Virtual) putProtocol(ctx context.Context, from api.Reader, body resource.Body) error {
	if !body.Changed("profiles", "ipProtocol") {
		return nil
	}
	protocol := v.IPProtocol
	if protocol == "" || protocol == ProtocolAny && !body.Changed("ipProtocol") {
		needed, err := protocolOf(ctx, from, v.Profiles)
		if err != nil {
			return err
		}
		protocol = cmp.Or(needed, protocol)
	}
	if protocol != "" {
		body.Props["ipProtocol"] = protocol
	}
	if !body.Creates() && !body.Changed("profiles") { // the implied profile follows the protocol
		body.Props["profiles"] = v.profileEntries()
	}
	return nil
}

func (v Virtual) profileEntries() []api.Props {
	entries := make([]api.Props, len(v.Profiles))
	for i, p := range v.Profiles {
		if entries[i] = (api.Props{"name": p.Name}); p.Context != "" {
			entries[i]["context"] = p.Context
		}
	}
	return entries
}

// withProtocol spells out the protocol of a new virtual where its profiles make
// that other than TCP, so that the plan knows which listener it needs.
func (v Virtual) withProtocol(ctx context.Context, from api.Reader) (Virtual, error) {
	for _, p := range v.Profiles {
		for _, transport := range []struct {
			collection string
			protocol   IPProtocol
		}{{fastL4Profiles, ProtocolAny}, {udpProfiles, ProtocolUDP}} {
			if v.IPProtocol != "" {
				return v, nil
			}
			if found, err := from.LookUp(ctx, transport.collection, p.Name, ""); err != nil {
				return v, err
			} else if found != nil {
				v.IPProtocol = transport.protocol
			}
		}
	}
	return v, nil
}

// protocolOf gives the protocol that profiles need, if they need one that we know.
func protocolOf(ctx context.Context, from api.Reader, profiles []VirtualProfile) (protocol IPProtocol, err error) {
	for _, p := range profiles {
		collection, _, err := from.Find(ctx, []string{httpProfiles, clientSSLProfiles, tcpProfiles, fastL4Profiles, udpProfiles}, p.Name, "$select=name")
		switch {
		case errors.Is(err, reconcile.ErrNotFound):
		case err != nil, collection == fastL4Profiles:
			return "", err
		case collection == udpProfiles:
			return ProtocolUDP, nil
		default:
			protocol = ProtocolTCP
		}
	}
	return protocol, nil
}
