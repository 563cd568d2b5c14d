package resource

import (
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Level is a set of the three sorts of scope.
type Level int

// The sorts of scope.
const (
	InGlobal Level = 1 << iota
	InRegion
	InZone
)

func (l Level) has(scope string) bool {
	switch {
	case scope == api.Global:
		return l&InGlobal != 0
	case strings.HasPrefix(scope, "regions/"):
		return l&InRegion != 0
	}
	return l&InZone != 0
}

// Collection is where the objects of one sort live. Those that can only be
// referred to have no Kind.
type Collection struct {
	Kind, Name string
	Levels     Level
}

// ID identifies an object. place is its region or zone, by name or by link.
func (c Collection) ID(place, name string) reconcile.ID {
	if name == "" {
		return reconcile.ID{Kind: c.Kind}
	}
	return reconcile.ID{Kind: c.Kind, Key: c.scopeOf(api.LastSegment(place)) + "/" + c.Name + "/" + name}
}

func (c Collection) scopeOf(place string) string {
	switch {
	case c.Levels&InGlobal != 0 && (place == "" || place == api.Global):
		return api.Global
	case c.Levels&InZone != 0 && (c.Levels&InRegion == 0 || isZone(place)):
		return "zones/" + place
	}
	return "regions/" + place
}

// isZone goes by the name: a region's ends in a digit, and a zone's in a letter.
func isZone(place string) bool { return strings.TrimRight(place, "0123456789") == place }

// outside holds the collections that a reference can name without a kind, unless
// they are global or regional. A reference is spelled the same with and without one.
var outside = map[string]Level{
	"disks": InRegion | InZone, "diskTypes": InRegion | InZone, "targetInstances": InZone, "acceleratorTypes": InZone,
	"networkEndpointGroups": InGlobal | InRegion | InZone, "httpsHealthChecks": InGlobal, "gateways": InGlobal,
	"resourcePolicies": InRegion, "vpnTunnels": InRegion, "interconnectAttachments": InRegion, "networkAttachments": InRegion,
}

// collection takes a collection's name or its kind's.
func (p *Project) collection(name string) Collection {
	if c, registered := p.collections[name]; registered {
		return c
	}
	if levels, known := outside[name]; known {
		return Collection{Name: name, Levels: levels}
	}
	return Collection{Name: name, Levels: InGlobal | InRegion}
}

// Has reports whether the client has the kind or collection.
func (p *Project) Has(name string) bool { return p.collection(name).Kind != "" }

// Identify reports which object a canonical reference names, if it is one that a
// kind of the client would list.
func (p *Project) Identify(key string) (reconcile.ID, bool) {
	l, ok := api.ParseLink(key)
	c := p.collection(l.Collection)
	return reconcile.ID{Kind: c.Kind, Key: key}, ok && l.Project == "" && c.Kind != "" && c.Levels.has(l.Scope)
}

// Key spells a link of Google's as a canonical reference.
func (p *Project) Key(text string) string {
	if l, ok := api.ParseLink(text); ok {
		return l.From(p.Project())
	}
	return text
}

// SortUsers parts the links of an object's users into those that a kind of the
// client lists, and the rest.
func (p *Project) SortUsers(links []string) (modelled []reconcile.ID, others []string) {
	for _, text := range links {
		if id, ok := p.Identify(p.Key(text)); ok {
			modelled = append(modelled, id)
		} else {
			others = append(others, id.Key)
		}
	}
	return modelled, others
}

// LinkTo is where an object lives.
func LinkTo(object reconcile.Object) api.Link { return api.LinkOf(object.ObjectID().Key) }
