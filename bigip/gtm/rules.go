package gtm

import (
	"path"
	"reflect"
	"strings"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func ruleRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(r Rule) Rule {
		r.APIAnonymous = resource.CleanScript(r.APIAnonymous)
		return r
	})
	return k
}

func membersOf(pool reconcile.Object) []Member {
	if p, ok := pool.(PoolA); ok {
		return p.Members
	}
	return pool.(PoolAAAA).Members
}

// poolRules reads the server out of each member's name.
func poolRules(k bigip.Kind) bigip.Kind {
	k.Canonical = func(pool reconcile.Object) reconcile.Object {
		members := membersOf(pool)
		for i, m := range members {
			members[i].Name = api.Qualify(m.Name, api.CommonFolder) // servers are in Common
		}
		return pool
	}
	k.Validate = func(pool reconcile.Object) error {
		for _, m := range membersOf(pool) {
			if server, virtual, _ := strings.Cut(m.Name, ":"); virtual == "" || api.CheckPath("", server) != nil {
				return reconcile.Invalid("members.name", "%q is not SERVER:VIRTUAL-SERVER", m.Name)
			}
		}
		return nil
	}
	k.MayUse = []string{"gtm-server"}
	k.Uses = func(pool reconcile.Object) (ids []reconcile.ID) {
		for _, m := range membersOf(pool) {
			server, _, _ := strings.Cut(m.Name, ":")
			ids = append(ids, reconcile.ID{Kind: "gtm-server", Key: server})
		}
		return ids
	}
	k.Serving = func(pool reconcile.Object) reconcile.Serving {
		s := membersServing(pool)
		for i, id := range k.Uses(pool) {
			s.Backends[i].ID = id
		}
		return s
	}
	return k
}

// namePoolRules are for the pools whose members are domain names.
func namePoolRules(k bigip.Kind) bigip.Kind {
	k.Serving = membersServing
	return k
}

// entriesOf gives a list that the pools, or the wide IPs, of several types have.
func entriesOf(object reconcile.Object, field string) (entries []reflect.Value) {
	if list := reflect.ValueOf(object).FieldByName(field); list.IsValid() {
		for _, entry := range list.Seq2() {
			entries = append(entries, entry)
		}
	}
	return entries
}

func membersServing(pool reconcile.Object) (s reconcile.Serving) {
	for _, m := range entriesOf(pool, "Members") {
		enabled := m.FieldByName("Enabled").Interface().(*bool)
		s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(m.Interface()), Disabled: enabled != nil && !*enabled})
	}
	return s
}

// lastResortOf gives the field that the wide IPs of all types have.
func lastResortOf(wideIP reconcile.Object) *string {
	return reflect.ValueOf(wideIP).FieldByName("LastResortPool").Interface().(*string)
}

// wideIPRules spells the last-resort pool as the device does: a type and a path.
func wideIPRules(k bigip.Kind) bigip.Kind {
	ownType := path.Base(k.Collection)
	k.Canonical = func(wideIP reconcile.Object) reconcile.Object {
		if pool := lastResortOf(wideIP); strings.TrimSpace(codec.ValueOf(pool)) != "" {
			words := strings.Fields(ownType + " " + *pool)
			words = words[len(words)-2:]
			*pool = words[0] + " " + api.Qualify(words[1], api.FolderOf(wideIP.ObjectID().Key))
		}
		return wideIP
	}
	k.MayUse = []string{"gtm-pool-" + ownType, "gtm-pool-cname"}
	k.Uses = func(wideIP reconcile.Object) []reconcile.ID {
		if recordType, pool, given := strings.Cut(codec.ValueOf(lastResortOf(wideIP)), " "); given {
			return []reconcile.ID{{Kind: "gtm-pool-" + recordType, Key: pool}}
		}
		return nil
	}
	k.Serving = func(wideIP reconcile.Object) reconcile.Serving {
		s, pools := reconcile.Serving{Address: api.BaseName(wideIP.ObjectID().Key)}, k.Uses(wideIP)
		for _, list := range []struct{ field, kind string }{{"Pools", "gtm-pool-" + ownType}, {"CNAMEPools", "gtm-pool-cname"}} {
			for _, entry := range entriesOf(wideIP, list.field) {
				pools = append(pools, reconcile.ID{Kind: list.kind, Key: entry.FieldByName("Name").String()})
			}
		}
		for _, id := range pools {
			s.Backends = append(s.Backends, reconcile.Backend{ID: id})
		}
		return s
	}
	return k
}
