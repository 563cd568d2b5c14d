package actual

import (
	"slices"

	"github.com/trueup/trueup/reconcile/internal/desired"
	"github.com/trueup/trueup/reconcile/internal/ident"
	"github.com/trueup/trueup/reconcile/internal/kind"
	"github.com/trueup/trueup/reconcile/internal/mark"
)

// The grounds on which an object can have a key, the strongest first.
const (
	byID = iota
	byMark
	byDeclaredName
	byName
	grounds
)

// keyChoices is what the caller's list says about the keys of one kind.
type keyChoices struct {
	// ids and names give the key for an assigned id, and for an unmarked object's name.
	ids, names map[string]string
	// renames gives the key that follows the one in a mark.
	renames map[string]string
	// picked keys go with an id.
	picked map[string]bool
	// marked counts the objects whose marks have each key.
	marked map[string]int
}

func (s *Snapshot) keyChoices(k *kind.Kind, all []*Object, wanted *desired.Set) keyChoices {
	c := keyChoices{map[string]string{}, map[string]string{}, map[string]string{}, map[string]bool{}, map[string]int{}}
	for _, o := range all {
		if record, status := o.Found.Mark.Parse(); status == mark.Valid {
			c.marked[record.ID.Key]++
		}
	}
	for _, want := range wanted.All {
		if want.Kind != k {
			continue
		}
		if id := k.AssignedID(want.Value); id != "" {
			c.ids[id], c.picked[want.ID.Key] = want.ID.Key, true
		} else if former := want.RenamedFrom; c.marked[former.Key] == 1 && c.marked[want.ID.Key] == 0 && !wanted.Has(s.Device.Fold(former)) {
			c.renames[former.Key] = want.ID.Key
		} else if named := k.IDOf(k.KeyField.WithText(want.Value, "")); c.marked[want.ID.Key] == 0 && wanted.Get(s.Device.Fold(named)) == nil {
			c.names[named.Key] = want.ID.Key
		}
	}
	return c
}

// assignKeys decides which of a kind's objects has which key, where names are not
// unique: the one whose id the caller gave, else the one marked with the key,
// else the only one with the name. The rest go by their ids.
func (s *Snapshot) assignKeys(k *kind.Kind, all []*Object, wanted *desired.Set) {
	c := s.keyChoices(k, all, wanted)
	folded := func(key string) ident.ID { return s.Device.Fold(ident.ID{Kind: k.Name, Key: key}) }
	contenders := map[string]*[grounds][]*Object{}
	for _, o := range all {
		key, ground, id := o.ID.Key, byName, o.AssignedID()
		record, status := o.Found.Mark.Parse()
		hasMark := status == mark.Valid && record.ID.Kind == k.Name
		switch {
		case c.ids[id] != "":
			key, ground = c.ids[id], byID
			if hasMark && record.ID.Key != key && c.marked[record.ID.Key] == 1 {
				o.FormerKey = record
			}
		case hasMark && c.renames[record.ID.Key] != "":
			key, ground, o.FormerKey = c.renames[record.ID.Key], byMark, record
		case hasMark:
			key, ground = record.ID.Key, byMark
		case c.names[key] != "":
			key, ground = c.names[key], byDeclaredName
		case c.picked[key]:
			key = id // a namesake is not what the caller picked, even if that is gone
		}
		if ground == byMark && c.picked[key] {
			s.namesakes[folded(key)] = append(s.namesakes[folded(key)], o)
		}
		o.ID.Key = id
		if contenders[key] == nil {
			contenders[key] = new([grounds][]*Object)
		}
		contenders[key][ground] = append(contenders[key][ground], o)
	}
	for key, ranks := range contenders {
		best := ranks[slices.IndexFunc(ranks[:], func(rank []*Object) bool { return len(rank) > 0 })]
		if len(best) > 1 {
			s.duplicates[folded(key)] = best
		} else if key != "" {
			best[0].ID.Key = key
		}
	}
}
