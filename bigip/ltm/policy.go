package ltm

import (
	"cmp"
	"errors"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func policyRules(k bigip.Kind) bigip.Kind {
	k.Canonical, k.Validate = resource.Edit(Policy.canonical), resource.Ask(Policy.validate)
	k.Serving = resource.Ask(Policy.serving)
	return k
}

func (p Policy) serving() (s reconcile.Serving) {
	for _, rule := range p.Rules {
		for _, a := range rule.Actions {
			s.Endpoint = s.Endpoint || a.Redirect || a.Node != "" || a.Nexthop != ""
			for _, id := range []reconcile.ID{{Kind: "pool", Key: a.Pool}, {Kind: "pool", Key: a.FallbackPool}, {Kind: "virtual", Key: a.Virtual}} {
				if id.Key != "" {
					s.Backends = append(s.Backends, reconcile.Backend{ID: id})
				}
			}
		}
	}
	return s
}

func (p Policy) canonical() Policy {
	for _, rule := range p.Rules {
		for i, condition := range rule.Conditions {
			rule.Conditions[i] = condition.canonical()
		}
		for i, action := range rule.Actions {
			rule.Actions[i] = action.canonical()
		}
	}
	return p
}

// canonical drops the flags that the device sets wherever their opposite is not,
// and adds those that it infers.
func (c Condition) canonical() Condition {
	c.CaseInsensitive, c.Present, c.External, c.Remote, c.All = false, false, false, false, false
	if !cmp.Or(c.StartsWith, c.EndsWith, c.Contains, c.Matches, c.Exists, c.Less, c.LessOrEqual, c.Greater, c.GreaterOrEqual) {
		c.Equals = true
	}
	if !cmp.Or(
		c.Request, c.Response, c.ClientAccepted, c.ServerConnected, c.ProxyRequest, c.ProxyResponse, c.ProxyConnect, c.SSLClientHello,
		c.SSLClientServerhelloSend, c.SSLServerHello, c.SSLServerHandshake, c.WsRequest, c.WsResponse, c.ClassificationDetected,
	) {
		c.Response, c.SSLClientHello, c.SSLServerHandshake = c.HTTPStatus || c.HTTPSetCookie, c.SSLExtension, c.SSLCert
	}
	c.Request = false
	return c
}

func (a Action) canonical() Action {
	if a.Forward && !a.Reset {
		a.Select = true
	}
	if a.HTTPSetCookie && !a.Request {
		a.Response = true
	}
	a.Request = false
	return a
}

func (p Policy) validate() error {
	var errs []error
	for _, rule := range p.Rules {
		errs = append(errs, api.CheckName("rules.name", rule.Name))
		for _, c := range rule.Conditions {
			if len(c.Values) == 0 && c.Datagroup == "" && !c.Exists {
				errs = append(errs, reconcile.Invalid("rules.conditions.values", "rule %s has a condition with nothing to compare: give values, datagroup or exists", rule.Name))
			}
		}
		for _, a := range rule.Actions {
			if a.Pool != "" && !a.Forward {
				errs = append(errs, reconcile.Invalid("rules.actions.pool", "rule %s names a pool in an action without forward", rule.Name))
			}
		}
	}
	return errors.Join(errs...)
}
