// Package authorization adds a kind to the NetScaler client from outside its module.
package authorization

import (
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
)

// Policy lets the requests that match a rule pass, or refuses them. It has no
// comment, so its owner is kept in the ledger.
type Policy struct {
	Name   string `json:"name,omitempty" trueup:"key"`
	Rule   string `json:"rule,omitempty" trueup:"required" nitro:"expression,nounset"`
	Action Action `json:"action,omitempty" trueup:"required" nitro:"nounset"`
}

// ObjectID gives NITRO's name for the resource, and the policy's.
func (p Policy) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "authorizationpolicy", Key: p.Name}
}

// Action is what becomes of a request that matches.
type Action string

// Values makes Action an enumeration, which is compared in any letter case.
func (Action) Values() []string { return []string{"ALLOW", "DENY"} }

// Kind goes in netscaler.Config.Kinds.
func Kind() netscaler.Kind { return netscaler.Kind{Object: Policy{}} }
