package netscalertest

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const (
	csBindingKind     = "csvserver_cspolicy_binding"
	defaultTargetKind = "csvserver_lbvserver_binding"
)

var builtInActions = []string{"NOOP", "RESET", "DROP"}

func policyKinds() []*kind {
	const ops = editable | opRename
	counters := row{"hits": "0", "undefhits": "0", "feature": "SYSTEM"}
	rule := typed("rule", asExpression).noUnset().required()
	target := func(name string, blocks code) field {
		return pointer(name, reference{kinds: []string{"lbvserver"}, missing: noTarget, blocks: blocks})
	}
	responder := func(parent string, own ...field) *kind {
		return policyBinding(parent, "responderpolicy", checkResponderBinding, append(own, text("gotopriorityexpression").or("END"))...)
	}
	return []*kind{
		define(kind{name: "csaction", key: keyed("name"), ops: ops, feature: "CS", specific: noAction, junk: counters, check: checkSwitchAction},
			target("targetlbvserver", targetOfAction).noUnset(), text("targetvserver").noUnset(),
			typed("targetvserverexpr", asExpression).noUnset(), text("comment")),
		define(kind{name: "cspolicy", key: keyed("policyname"), space: policySpace, ops: ops, feature: "CS", specific: noPolicy, junk: row{"hits": "0", "priority": "0"}, check: checkSwitchPolicy},
			rule, pointer("action", reference{kinds: []string{"csaction"}, blocks: csActionUsed}).noUnset(), text("logaction")),
		define(kind{name: "responderaction", key: keyed("name"), ops: ops, feature: "RESPONDER", specific: noAction, junk: counters, prepare: refuseActionsNamed(builtInActions...), defaults: responseDefaults, check: checkResponse},
			enum("type", "noop respondwith redirect respondwithhtmlpage sqlresponse_ok sqlresponse_error").fixed().required(),
			typed("target", asExpression).noUnset(), text("htmlpage").noUnset(), quoted("responsestatuscode", 100, 599),
			yesNo("bypasssafetycheck").or("NO").noUnset(), typed("headers", asList), text("reasonphrase comment")),
		define(kind{
			name: "responderpolicy", key: keyed("name"), space: policySpace, ops: ops, feature: "RESPONDER", specific: noPolicy, protected: policyBuiltIn,
			junk: row{"hits": "0", "undefhits": "0", "priority": "0", "feature": "SYSTEM"}, check: refuseBuiltInPolicy, show: markBuiltIn,
		},
			rule, pointer("action", reference{kinds: []string{"responderaction"}, literals: builtInActions, blocks: actionUsed}).noUnset().required(),
			enum("undefaction", "NOOP RESET DROP"), text("logaction appflowaction comment")),
		policyBinding("csvserver", "cspolicy", checkSwitchBinding, target("targetlbvserver", targetOfBinding), text("gotopriorityexpression")),
		responder("lbvserver", quoted("order", 1, 8192)),
		responder("csvserver", text("targetlbvserver").steers(opAdd)),
		bind(kind{name: defaultTargetKind, key: keyed("name", "lbvserver"), feature: "CS", absent: defaultNotBound, junk: row{"hits": "0"}, check: checkDefaultTarget},
			"csvserver", target("lbvserver", targetOfBinding).neededBy(opAdd|opRemove), text("targetvserver")),
	}
}

func policyBinding(parent, policy string, check func(*call, change) *envelope, own ...field) *kind {
	return bind(kind{
		name: parent + "_" + policy + "_binding", key: keyed("name", "policyname"), absent: policyNotBound, check: check, rebind: movePolicy,
		claims: priorityClaims,
		sibling: func(c *call, given record) string {
			// The endpoint does not check what kind of policy it is given.
			if o := c.named(policy, given["policyname"]); o != nil {
				return parent + "_" + o.kind.name + "_binding"
			}
			return ""
		},
		show: func(_ *call, o *object, r row) {
			if policy == "cspolicy" && !o.invokesOnly() {
				r["rule"], r["hits"] = o.refs["policyname"].get("rule"), "0"
				delete(r, "bindpoint")
			}
		},
	}, parent, append(own,
		child("policyname", reference{kinds: []string{policy}, blocks: policyBound}), quoted("priority", 1, math.MaxInt32),
		enum("bindpoint", "REQUEST RESPONSE MQTT_JUMBO_REQ").or("REQUEST"), boolean("invoke").or("false"),
		enum("labeltype", "reqvserver resvserver policylabel"), text("labelname"),
	)...)
}

// priorityClaims gives none for a binding without a priority, as a classic policy's can be.
func priorityClaims(o *object) []claim {
	if o.number("priority") == 0 {
		return nil
	}
	parts := []string{"priority", o.kind.name, o.get("bindpoint"), o.get("type"), o.get("secondary"), o.get("groupextraction"), o.get("globalbindtype"), o.get("priority")}
	if o.kind.binding {
		parts = append(parts, o.refs[o.kind.key[0]].tag())
	}
	return []claim{{key: claimKey(parts...), clash: priorityTaken}}
}

// invokesOnly reports whether o binds no policy. A parent can have several such.
func (o *object) invokesOnly() bool {
	return o.kind.policyField != "" && o.refs[o.kind.policyField] == nil
}

func movePolicy(c *call, old, next *object) *envelope {
	switch {
	case c.behavior.RefuseRebind, old.get("priority") == next.get("priority"):
		return exists.with()
	case c.behavior.FailedRebindUnbinds && slices.ContainsFunc(priorityClaims(next), func(wanted claim) bool { return c.claims[wanted.key] != nil }):
		c.cascade(old)
		c.unsaved = true
		return rebindFailed.with()
	}
	return nil
}

// checkSwitchAction keeps one of the three kinds of target: the one just sent.
func checkSwitchAction(_ *call, ch change) *envelope {
	targets := []string{"targetlbvserver", "targetvserver", "targetvserverexpr"}
	switch sent := ch.given.pick(targets...); {
	case len(sent) > 1:
		return exclusive.with("targetLBVserver", "targetVserverExpr")
	case len(sent) == 0 && ch.old == nil:
		return tooFewArguments.with()
	case len(sent) == 1:
		for _, name := range targets {
			if sent[name] == "" {
				delete(ch.next.values, name)
				delete(ch.next.refs, name)
			}
		}
	}
	return nil
}

func checkSwitchPolicy(_ *call, ch change) *envelope {
	for _, binding := range ch.next.usedBy(csBindingKind, "policyname") {
		if ch.next.refs["action"] != nil && binding.refs["targetlbvserver"] != nil {
			return targetForbidden.with()
		}
	}
	return nil
}

func checkTarget(vserver, target *object) *envelope {
	if target != nil && protocol(vserver) != protocol(target) {
		return wrongTarget.with()
	}
	return nil
}

func checkSwitchBinding(_ *call, ch change) *envelope {
	o := ch.next
	vserver, policy, target := o.refs["name"], o.refs["policyname"], o.refs["targetlbvserver"]
	if policy == nil {
		return nil
	}
	switch action := policy.refs["action"]; {
	case o.get("priority") == "":
		return needsPriority.with()
	case action != nil && target != nil:
		return targetForbidden.with()
	case action != nil:
		return checkTarget(vserver, action.refs["targetlbvserver"])
	case target == nil && o.get("gotopriorityexpression") == "" && o.get("invoke") != "true":
		return targetNeeded.with()
	}
	for _, other := range policy.usedBy(csBindingKind, "policyname") {
		if other.refs["name"] != vserver {
			return bindsOnce.with()
		}
	}
	return checkTarget(vserver, target)
}

func checkResponderBinding(_ *call, ch change) *envelope {
	switch o := ch.next; {
	case o.get("priority") == "":
		return missingArgument.with("priority")
	case o.get("bindpoint") == "RESPONSE":
		return badValue.with("RESPONSE")
	}
	return nil
}

func checkDefaultTarget(c *call, ch change) *envelope {
	vserver := ch.next.refs["name"]
	for _, earlier := range vserver.usedBy(defaultTargetKind, "name") {
		if c.behavior.RefuseSecondDefault {
			return exists.with()
		}
		c.effects = append(c.effects, func() { c.cascade(earlier) })
	}
	return checkTarget(vserver, ch.next.refs["lbvserver"])
}

func responseDefaults(o *object) {
	o.values.fill(record{"responsestatuscode": record{"redirect": "302", "respondwithhtmlpage": "200"}[o.get("type")]})
}

func checkResponse(_ *call, ch change) *envelope {
	o := ch.next
	switch kind := o.get("type"); {
	case kind != "noop" && cmp.Or(o.get("target"), o.get("htmlpage")) == "":
		return missingArgument.with("target")
	case kind == "redirect" && o.number("responsestatuscode")/100 != 3:
		return badRedirectStatus.with()
	case kind != "redirect" && kind != "respondwithhtmlpage" && !strings.HasPrefix(kind, "sql") && o.get("responsestatuscode")+o.get("reasonphrase") != "":
		return statusForbidden.with()
	case ch.old != nil && ch.given["target"] == "":
		// The safety check belongs to the target, and changes only with it.
		o.values["bypasssafetycheck"] = ch.old.values["bypasssafetycheck"]
	}
	return nil
}

// The built-in actions are not stored, since no reply is known to list them.
func refuseActionsNamed(names ...string) func(*call, operation, record) *envelope {
	return func(_ *call, op operation, given record) *envelope {
		builtIn := func(field string) bool { return slices.Contains(names, strings.ToUpper(given[field])) }
		switch {
		case builtIn("name") && op != opAdd:
			return actionBuiltIn.with()
		case builtIn("name") || builtIn("newname"):
			return exists.with()
		}
		return nil
	}
}

func refuseBuiltInPolicy(_ *call, ch change) *envelope {
	if ch.next.builtin {
		return policyBuiltIn.with()
	}
	return nil
}

func markBuiltIn(_ *call, o *object, r row) {
	if o.builtin {
		r["builtin"] = []string{"IMMUTABLE"}
	}
}
