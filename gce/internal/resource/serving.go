package resource

import (
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// IDs names objects for [Rules.Serving].
func IDs[Ref ~string](refs ...Ref) (ids []reconcile.ID) {
	for _, ref := range refs {
		if ref != "" {
			ids = append(ids, reconcile.ID{Key: string(ref)})
		}
	}
	return ids
}

// SendsTo is the Serving of an object that passes traffic on to others.
func SendsTo[Ref ~string](refs ...Ref) (s reconcile.Serving) {
	for _, id := range IDs(refs...) {
		s.Backends = append(s.Backends, reconcile.Backend{ID: id})
	}
	return s
}

// SpreadsOver is [SendsTo] for a list whose entries are the references.
func SpreadsOver[Ref ~string](members []Ref) reconcile.Serving {
	s := SendsTo(members...)
	for i, backend := range s.Backends {
		s.Backends[i].Member = reconcile.EntryKey(backend.ID.Key)
	}
	return s
}

// EndsTLS is [SendsTo] for a proxy with certificates. others are its further sources
// of them, in other APIs.
func EndsTLS[Ref ~string](next Ref, certificates []Ref, others ...string) reconcile.Serving {
	s := SendsTo(next)
	s.TLS = append(IDs(certificates...), IDs(others...)...)
	return s
}

// serving gives each ID its kind. What the client has no kind for is taken to serve.
func (k *kind) serving(o object) reconcile.Serving {
	s := k.Serving(o)
	var backends []reconcile.Backend
	for _, backend := range s.Backends {
		candidates := k.behind(backend.ID.Key)
		if len(candidates) == 0 {
			candidates = []reconcile.ID{{}}
		}
		for _, backend.ID = range candidates {
			backends = append(backends, backend)
		}
	}
	s.Backends = backends
	for i, source := range s.TLS {
		if id, modelled := k.Identify(source.Key); modelled {
			s.TLS[i] = id
		}
	}
	return s
}

// behind gives the objects that a reference can stand for: a group may be a manager's.
func (p *Project) behind(key string) (ids []reconcile.ID) {
	if id, modelled := p.Identify(key); modelled {
		ids = append(ids, id)
	}
	l := api.LinkOf(key)
	for _, k := range p.kinds {
		if k.Makes != "" && k.Makes == l.Collection && l.Project == "" && k.Collection.Levels.has(l.Scope) {
			ids = append(ids, reconcile.ID{Kind: k.Collection.Kind, Key: api.Link{Scope: l.Scope, Collection: k.Collection.Name, Name: l.Name}.Path()})
		}
	}
	return ids
}
