package netscaler

import (
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const (
	csActionKind = "csaction"
	csPolicyKind = "cspolicy"
)

// CSAction names where a [CSPolicy] sends a request. It has exactly one target.
type CSAction struct {
	_ [0]func()

	Name            string `json:"name,omitempty" trueup:"key"`
	TargetLBVServer string `json:"targetlbvserver,omitempty" trueup:"fold,ref=lbvserver" nitro:"nounset"`
	// TargetVServer is a VPN, GSLB or authentication virtual server.
	TargetVServer string `json:"targetvserver,omitempty" trueup:"fold" nitro:"nounset,uses=gslbvserver|authenticationvserver|vpnvserver"`
	// TargetVServerExpr is an expression that gives the target's name.
	TargetVServerExpr string  `json:"targetvserverexpr,omitempty" nitro:"nounset,expression"`
	Comment           *string `json:"comment,omitempty" default:""`
}

// ObjectID implements [reconcile.Object].
func (a CSAction) ObjectID() reconcile.ID { return reconcile.ID{Kind: csActionKind, Key: a.Name} }

// CSPolicy is a content switching rule. It has no comment, so its owner is in
// the ledger. Its name cannot be any other policy's.
type CSPolicy struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key" nitro:"name=policyname" alias:"policyname"`
	// Rule is an expression, such as HTTP.REQ.URL.PATH.STARTSWITH("/api").
	Rule string `json:"rule,omitempty" trueup:"required" nitro:"expression"`
	// Action changes in place, but adding or removing one replaces the policy.
	// Without one, the binding names the target, and there can be only one binding.
	Action    string  `json:"action,omitempty" trueup:"conditional,fold,ref=csaction" nitro:"nounset"`
	LogAction *string `json:"logaction,omitempty" trueup:"fold" nitro:"uses=auditmessageaction" default:""`
}

// ObjectID implements [reconcile.Object].
func (p CSPolicy) ObjectID() reconcile.ID { return reconcile.ID{Kind: csPolicyKind, Key: p.Name} }

// CSPolicyBinding attaches a [CSPolicy] to a [CSVServer]. The policy stays in
// force while any of this changes.
type CSPolicyBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=cspolicy" nitro:"name=policyname" alias:"policyname"`
	// Priority is unique on the virtual server. The lowest is tried first.
	Priority int `json:"priority,omitempty" trueup:"required,unique" nitro:"range=1-2147483647"`
	// TargetLBVServer is for a policy that has no action.
	TargetLBVServer string `json:"targetlbvserver,omitempty" trueup:"key,fold,ref=lbvserver"`
	// GotoPriorityExpression says where evaluation goes on after a match.
	GotoPriorityExpression string `json:"gotopriorityexpression,omitempty" default:""`
	// Invoke goes on to the policies that LabelType and LabelName name: a policy
	// label, or a virtual server, which is then kept while it is invoked.
	Invoke    *bool     `json:"invoke,omitempty" default:"false"`
	LabelType LabelType `json:"labeltype,omitempty" default:""`
	LabelName string    `json:"labelname,omitempty" trueup:"key,fold,ref=lbvserver|csvserver,dangling" nitro:"uses=cspolicylabel"`
	BindPoint BindPoint `json:"bindpoint,omitempty" trueup:"writeonly"`
}

func csActionRules() resource.Rules {
	return resource.Rules{Object: CSAction{}, Features: []string{FeatureCS}, Spec: resource.Spec{
		Serving: resource.On(func(a CSAction) reconcile.Serving {
			s := resource.SendingTo(lbVServerKind, a.TargetLBVServer)
			s.Endpoint = a.TargetLBVServer == "" // where the other targets lead cannot be told
			return s
		}),
		Validate: resource.Checking(func(a CSAction, f *resource.Faults) {
			targets := min(len(a.TargetLBVServer), 1) + min(len(a.TargetVServer), 1) + min(len(a.TargetVServerExpr), 1)
			f.When(targets != 1, "targetlbvserver", "exactly one of this, targetvserver and targetvserverexpr is required")
		}),
	}}
}

func csPolicyRules() resource.Rules {
	return resource.Rules{Object: CSPolicy{}, Features: []string{FeatureCS}, Spec: resource.Spec{
		Serving: resource.On(func(p CSPolicy) reconcile.Serving { return resource.SendingTo(csActionKind, p.Action) }),
		Effect: func(c reconcile.FieldChange[reconcile.Object]) reconcile.Effect {
			switch {
			case c.New.(CSPolicy).Action == "":
				return reconcile.Effect{Replace: true, Reason: "a policy's action cannot be removed"}
			case c.Old.(CSPolicy).Action == "":
				return reconcile.Effect{Replace: true, Reason: "a policy that is bound to a target takes no action"}
			}
			return reconcile.Effect{}
		},
	}}
}
