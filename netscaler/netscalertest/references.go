package netscalertest

import (
	"regexp"
	"slices"
	"strings"
)

const policySpace = "policy"

var (
	vserverNames = []string{"lbvserver", "csvserver", "gslbvserver", "authenticationvserver", "vpnvserver", "crvserver"}
	// noPolicies stand in a binding that only invokes a label.
	noPolicies = []string{"NOPOLICY", "NOPOLICY-REWRITE", "NOPOLICY-RESPONDER", "NOPOLICY-CACHE", "NOPOLICY-COMPRESSION", "NOPOLICY-TRANSFORM", "NOPOLICY-APPFW"}
	// sharedPriorities are the kinds of policy of which several can have one priority.
	sharedPriorities = strings.Fields(`systemcmdpolicy authorizationpolicy auditsyslogpolicy auditnslogpolicy vpnsessionpolicy tmsessionpolicy vpntrafficpolicy
		authenticationldappolicy authenticationradiuspolicy authenticationlocalpolicy authenticationcertpolicy authenticationsamlpolicy authenticationtacacspolicy`)
)

// strictTargets are the references that the appliance is known to check, by field or
// by kind.field. A word in capitals is a value that names no object.
var strictTargets = record{
	"tcpprofilename": "nstcpprofile", "httpprofilename": "nshttpprofile", "netprofile": "netprofile", "sslprofile": "sslprofile",
	"rewritepolicy.action": "rewriteaction NOREWRITE RESET DROP", "authnprofile": "authenticationauthnprofile", "authnvsname": "authenticationvserver",
	"gslbservice.sitename": "gslbsite", "gslbservicegroup.sitename": "gslbsite", "parentsite": "gslbsite", "gslbvserver.backupvserver": "gslbvserver",
	"gslbservice.servername": "server", "gslbservicegroup_gslbservicegroupmember_binding.servername": "server",
	"authenticationldappolicy.reqaction": "authenticationldapaction", "authenticationradiuspolicy.reqaction": "authenticationradiusaction",
	"authenticationsamlpolicy.reqaction": "authenticationsamlaction", "nextfactor": "authenticationpolicylabel",
	"samlidpcertname": "sslcertkey", "samlsigningcertname": "sslcertkey", "samlspcertname": "sslcertkey", "logaction": "auditmessageaction",
}

// looseTargets hold on to an object of that name if there is one.
var looseTargets = record{
	"targetvserver": "gslbvserver authenticationvserver vpnvserver", "targetlbvserver": "lbvserver", "appflowaction": "appflowaction",
	"dnsprofilename": "dnsprofile", "lbprofilename": "lbprofile", "loginschema": "authenticationloginschema", "storeingroup": "cachecontentgroup",
}

// pointsAt says what a field of a kind from the reference names, if anything.
func pointsAt(owner, field string, kinds map[string]*kind) *reference {
	if slices.Contains(kinds[owner].key, field) && !strings.HasSuffix(owner, "_binding") {
		return nil
	}
	for _, name := range []string{owner + "." + field, field} {
		if words := strings.Fields(strictTargets[name]); len(words) > 0 {
			ref := &reference{kinds: words[:1], literals: words[1:], blocks: inUse}
			if words[0] == "server" { // its services and members go with it
				ref.blocks, ref.mayBlock = code{}, inUse
			} else if strings.HasSuffix(field, "action") {
				ref.blocks = actionUsed
			}
			return ref
		}
	}
	loose := func(blocks code, names ...string) *reference {
		if names = slices.DeleteFunc(names, func(name string) bool { return kinds[name] == nil }); len(names) == 0 {
			return nil
		}
		return &reference{kinds: names, blocks: blocks, loose: true}
	}
	_, child, _ := strings.Cut(strings.TrimSuffix(owner, "_binding"), "_")
	switch {
	case owner == "authenticationpolicy" && field == "action":
		var actions []string
		for name := range kinds {
			if strings.HasPrefix(name, "authentication") && strings.HasSuffix(name, "action") {
				actions = append(actions, name)
			}
		}
		return loose(actionUsed, slices.Sorted(slices.Values(actions))...)
	case field == "action" || field == "reqaction" || field == "resaction":
		return loose(actionUsed, strings.TrimSuffix(owner, "policy")+"action")
	case field == "invoke_labelname", field == "labelname" && child != "" && kinds[owner].key[0] != field:
		return loose(inUse, child+"label")
	}
	return loose(inUse, strings.Fields(looseTargets[field])...)
}

// lookups finds the calls that take the name of a set or map.
var lookups = regexp.MustCompile(`(?i)\.(?:(?:CONTAINS|EQUALS|STARTSWITH|ENDSWITH|SUBSTR|BEFORE_STR|AFTER_STR)_(?:ANY|INDEX)|(MAP_STRING|IS_STRINGMAP_KEY))\(\s*"([^"]+)"\s*\)`)

// checkExpressions refuses an expression that looks something up in a set or map that does not exist.
func (c *call) checkExpressions(o *object, given record) *envelope {
	for name, value := range given {
		if f := o.kind.fields[name]; f == nil || f.wire != asExpression {
			continue
		}
		for _, match := range lookups.FindAllStringSubmatch(value, -1) {
			found := c.named("policystringmap", match[2]) != nil
			if match[1] == "" {
				found = c.named("policypatset", match[2]) != nil || c.named("policydataset", match[2]) != nil
			}
			if !found {
				return noResource.with("name", match[2])
			}
		}
	}
	return nil
}

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// removeUnlessMentioned deletes a set, map or named expression that no expression names.
func removeUnlessMentioned(c *call, o *object, _ record) *envelope {
	mentions := func(expression string) bool {
		return slices.ContainsFunc(lookups.FindAllStringSubmatch(expression, -1), func(match []string) bool { return strings.EqualFold(match[2], o.name()) })
	}
	if o.kind.name == "policyexpression" {
		word := regexp.MustCompile(`(?i)(^|[^\w.])` + regexp.QuoteMeta(o.name()) + `\b`)
		mentions = func(expression string) bool { return word.MatchString(quotedText.ReplaceAllString(expression, `""`)) }
	}
	for _, objects := range c.objects {
		for user := range objects {
			for name, value := range user.values {
				if f := user.kind.fields[name]; f != nil && f.wire == asExpression && mentions(value) {
					return inUse.with()
				}
			}
		}
	}
	return c.destroy(o)
}
