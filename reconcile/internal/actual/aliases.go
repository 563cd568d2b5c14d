package actual

import (
	"maps"

	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
)

// FoldUse is Fold for what an object uses, which may be named by an alias.
func (s *Snapshot) FoldUse(id ident.ID) ident.ID {
	if key, ok := s.aliases[id.Kind][id.Key]; ok {
		id.Key = key
	}
	return s.Fold(id)
}

// updateAliases has what may use an object indexed again if its aliases have changed.
func (s *Snapshot) updateAliases(redo outdated) {
	for _, k := range s.Device.Kinds {
		if !redo.kinds[k] && len(redo.names[k]) == 0 || k.Aliases == nil {
			continue
		}
		aliases := aliasesOf(k, s.found[k])
		if maps.Equal(aliases, s.aliases[k.Name]) {
			continue
		}
		s.aliases[k.Name] = aliases
		for _, user := range s.Device.Users(k) {
			redo.kinds[user] = redo.kinds[user] || s.found[user] != nil
		}
	}
}

func aliasesOf(k *kind.Kind, filed map[string]*kind.Found) map[string]string {
	aliases := map[string]string{}
	for _, found := range filed {
		for _, alias := range k.Aliases(found.Object) {
			aliases[alias] = k.IDOf(found.Object).Key
		}
	}
	return aliases
}
