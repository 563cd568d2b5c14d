package kind

import (
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Detaches holds the folded IDs that an object is to stop referring to, each with
// the stand-in to refer to meanwhile, or the zero ID.
type Detaches map[ident.ID]ident.ID

// Repoint returns object with its references to the folded IDs changed to other objects.
func (d *Device) Repoint(k *Kind, object any, moves map[ident.ID]ident.ID) any {
	return k.Schema.RewriteReferences(object, func(f *schema.Field, key string) string {
		for _, name := range f.References {
			if to := moves[d.Fold(d.Target(name, key))]; to.Key != "" {
				return to.Key
			}
		}
		return key
	})
}

// Detach returns object with those references dropped or pointed at their
// stand-ins, and whether it can exist so.
func (d *Device) Detach(k *Kind, object any, detaches Detaches) (detached any, stands bool) {
	return k.Schema.DropReferences(d.Repoint(k, object, detaches), func(f *schema.Field, key string) bool {
		return len(d.Candidates(f, key, func(id ident.ID) bool { _, listed := detaches[id]; return listed })) > 0
	})
}
