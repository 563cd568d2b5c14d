package netscaler

import (
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const (
	responderActionKind = "responderaction"
	responderPolicyKind = "responderpolicy"
)

// The actions that a [ResponderPolicy] can name without a [ResponderAction].
const (
	ActionNoop  = "NOOP"
	ActionReset = "RESET"
	ActionDrop  = "DROP"
)

// ResponderAction is an answer that the appliance gives by itself.
type ResponderAction struct {
	_ [0]func()

	Name string       `json:"name,omitempty" trueup:"key"`
	Type ResponseType `json:"type,omitempty" trueup:"immutable,required"`
	// Target is an expression, so literal text has quotes of its own:
	// "https://" + HTTP.REQ.HOSTNAME.
	Target string `json:"target,omitempty" nitro:"expression"`
	// HTMLPage names a page that has been imported to the appliance.
	HTMLPage string `json:"htmlpage,omitempty" nitro:"uses=responderhtmlpage"`
	// ResponseStatusCode and ReasonPhrase are for a redirect or a page.
	ResponseStatusCode int     `json:"responsestatuscode,omitempty" nitro:"range=100-599" default:"302 if type=redirect; 200 if type=respondwithhtmlpage"`
	ReasonPhrase       *string `json:"reasonphrase,omitempty" default:""`
	// Headers are added to a page, each written as Name(expression).
	Headers []string `json:"headers,omitempty" nitro:"expression"`
	// BypassSafetyCheck lets Target use text from the request unescaped.
	BypassSafetyCheck *bool   `json:"bypasssafetycheck,omitempty" nitro:"bool=YES/NO,needs=target" default:"false"`
	Comment           *string `json:"comment,omitempty" default:""`
}

// ObjectID implements [reconcile.Object].
func (a ResponderAction) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: responderActionKind, Key: a.Name}
}

// ResponderPolicy answers the requests that match a rule. Its name cannot be any
// other policy's.
type ResponderPolicy struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key"`
	// Rule is an expression, such as HTTP.REQ.IS_VALID.
	Rule string `json:"rule,omitempty" trueup:"required" nitro:"expression"`
	// Action is a [ResponderAction], [ActionNoop], [ActionReset] or [ActionDrop].
	Action string `json:"action,omitempty" trueup:"required,fold,ref=responderaction"`
	// UndefAction is one of the three built-in actions, for when Rule has no answer.
	UndefAction   *string `json:"undefaction,omitempty" trueup:"fold" default:""`
	LogAction     *string `json:"logaction,omitempty" trueup:"fold" nitro:"uses=auditmessageaction" default:""`
	AppFlowAction *string `json:"appflowaction,omitempty" trueup:"fold" nitro:"uses=appflowaction" default:""`
	Comment       *string `json:"comment,omitempty" default:""`
}

// ObjectID implements [reconcile.Object].
func (p ResponderPolicy) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: responderPolicyKind, Key: p.Name}
}

// ResponderPolicyBinding attaches a [ResponderPolicy] to a virtual server. The
// policy stays in force while any of this changes.
type ResponderPolicyBinding struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key,required,fold,ref=responderpolicy" nitro:"name=policyname" alias:"policyname"`
	// Priority is unique at the bind point. The lowest is tried first.
	Priority int `json:"priority,omitempty" trueup:"required,unique" nitro:"range=1-2147483647"`
	// GotoPriorityExpression says where evaluation goes on after a match.
	GotoPriorityExpression string `json:"gotopriorityexpression,omitempty" nitro:"default=END" default:"END"`
	// Invoke goes on to the policies that LabelType and LabelName name: a policy
	// label, or a virtual server, which is then kept while it is invoked.
	Invoke    *bool     `json:"invoke,omitempty" default:"false"`
	LabelType LabelType `json:"labeltype,omitempty" default:""`
	LabelName string    `json:"labelname,omitempty" trueup:"key,fold,ref=lbvserver|csvserver,dangling" nitro:"uses=responderpolicylabel"`
	BindPoint BindPoint `json:"bindpoint,omitempty" trueup:"unique" nitro:"default=REQUEST" default:"REQUEST"`
}

func responderActionRules() resource.Rules {
	return resource.Rules{
		Object: ResponderAction{}, Features: []string{FeatureResponder}, Reserved: []string{ActionNoop, ActionReset, ActionDrop},
		Spec: resource.Spec{Validate: resource.Checking(checkResponse)},
	}
}

func checkResponse(a ResponderAction, f *resource.Faults) {
	f.When(a.Target == "" && (a.Type == ResponseRedirect || a.Type == ResponseText), "target", "is required for type %s", a.Type)
	f.When(a.Target+a.HTMLPage == "" && a.Type == ResponseHTMLPage, "htmlpage", "is required for type %s", a.Type)
	f.When(a.Type == ResponseRedirect && a.ResponseStatusCode != 0 && a.ResponseStatusCode/100 != 3, "responsestatuscode", "must be from 300 to 399 for a redirect")
	bare := a.Type == ResponseText || a.Type == ResponseNoop
	f.When(bare && a.ResponseStatusCode != 0, "responsestatuscode", "does not apply to type %s", a.Type)
	f.When(bare && codec.ValueOf(a.ReasonPhrase) != "", "reasonphrase", "does not apply to type %s", a.Type)
}

func responderPolicyRules() resource.Rules {
	return resource.Rules{Object: ResponderPolicy{}, Features: []string{FeatureResponder}}
}
