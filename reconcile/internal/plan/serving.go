package plan

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// view is the device before a plan or after it, as traffic meets it. The IDs that
// its methods take are folded.
type view struct {
	*draft
	after  bool
	serves map[ident.ID]bool
	// missed are the objects that it was asked about and that have not been read.
	missed []ident.ID
}

func (d *draft) view(after bool) *view {
	return &view{draft: d, after: after, serves: map[ident.ID]bool{}}
}

// get gives no value for an object that does not exist or has not been read.
func (v *view) get(id ident.ID) (k *kind.Kind, value any) {
	k = v.device.Kind(id.Kind)
	switch e, have := v.decisions[id], v.snapshot.Get(id); {
	case v.after && e != nil && e.action == Delete:
	case v.after && e != nil && e.action != "":
		value = e.goal
	case have != nil:
		value = have.Value
	case k != nil && e == nil && !v.snapshot.Covers(id) && v.snapshot.Unreadable(k) == nil:
		v.missed = append(v.missed, id)
	}
	return k, value
}

func (v *view) fold(id ident.ID) ident.ID { return v.snapshot.Fold(v.device.Target(id.Kind, id.Key)) }

func (v *view) exists(id ident.ID) bool {
	_, value := v.get(id)
	return value != nil
}

func (v *view) serving(id ident.ID) kind.Serving {
	if k, value := v.get(id); value != nil && k.Serving != nil {
		return k.Serving(value)
	}
	return kind.Serving{Endpoint: true}
}

func (v *view) disabled(id ident.ID) bool {
	k, value := v.get(id)
	return value != nil && k.Disabled(value)
}

// isServing reports whether traffic that reaches the object gets an answer. What is
// not known is taken to.
func (v *view) isServing(id ident.ID) bool {
	serves, known := v.serves[id]
	if !known {
		v.serves[id] = false // a circle leads nowhere
		serves = !v.disabled(id) && v.hasBackend(id)
		v.serves[id] = serves
	}
	return serves
}

func (v *view) hasBackend(id ident.ID) bool {
	serving := v.serving(id)
	return serving.Endpoint || slices.ContainsFunc(v.backends(serving), v.takesTraffic)
}

func (v *view) takesTraffic(b kind.Backend) bool {
	return !b.Disabled && (b.ID == ident.ID{} || v.isServing(v.fold(b.ID)))
}

// backends drops the wrong guesses at a member's kind.
func (v *view) backends(serving kind.Serving) []kind.Backend {
	exists := func(b kind.Backend) bool { return b.ID != (ident.ID{}) && v.exists(v.fold(b.ID)) }
	found := map[string]bool{}
	for _, b := range serving.Backends {
		found[b.Member] = found[b.Member] || b.Member != "" && exists(b)
	}
	return lists.Filter(serving.Backends, func(b kind.Backend) bool { return !found[b.Member] || exists(b) })
}

func (v *view) hasTLS(id ident.ID) bool {
	return slices.ContainsFunc(v.serving(id).TLS, func(source ident.ID) bool { return source.Kind == "" || v.exists(v.fold(source)) })
}

// certificates lists those that the object is, or presents.
func (v *view) certificates(id ident.ID) (all []kind.Certificate) {
	chain := []ident.ID{id}
	for i := 0; i < len(chain); i++ {
		if k, value := v.get(chain[i]); value != nil && k.Certificate != nil {
			if certificate, ok := k.Certificate(value); ok {
				all = append(all, certificate)
			}
		}
		for _, next := range lists.Map(v.serving(chain[i]).TLS, v.fold) {
			if next.Kind != "" && !slices.Contains(chain, next) {
				chain = append(chain, next)
			}
		}
	}
	return all
}
