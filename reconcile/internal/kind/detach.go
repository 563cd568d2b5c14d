package kind

import (
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/schema"
)

// Detaches holds the folded IDs that an object is to stop referring to, each with
// the stand-in to refer to meanwhile, or the zero ID.
type Detaches map[ident.ID]ident.ID

// Detach returns object with those references dropped or pointed at their
// stand-ins, and whether it can exist so.
func (d *Device) Detach(k *Kind, object any, detaches Detaches) (detached any, stands bool) {
	find := func(f *schema.Field, key string) (standIn ident.ID, listed bool) {
		for _, name := range f.References {
			if standIn, listed = detaches[d.Fold(d.Target(name, key))]; listed {
				break
			}
		}
		return standIn, listed
	}
	repointed := k.Schema.RewriteReferences(object, func(f *schema.Field, key string) string {
		if standIn, _ := find(f, key); standIn.Key != "" {
			return standIn.Key
		}
		return key
	})
	return k.Schema.DropReferences(repointed, func(f *schema.Field, key string) bool {
		_, listed := find(f, key)
		return listed
	})
}
