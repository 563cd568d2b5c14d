// Package snmp has the NetScaler kinds of that area. Give [Kinds] to netscaler.Config.
package snmp

import (
	"cmp"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	for i, kind := range kinds {
		if _, isBinding := kind.Object.(TrapUserBinding); isBinding {
			kinds[i].MayUse, kinds[i].Uses = []string{"snmptrap"}, resource.On(func(b TrapUserBinding) []reconcile.ID {
				trap := Trap{TrapClass: b.TrapClass, TD: b.TD, TrapDestination: b.TrapDestination, Version: cmp.Or(b.Version, "V3")}
				return []reconcile.ID{trap.ObjectID()}
			})
		}
	}
	return kinds
}
