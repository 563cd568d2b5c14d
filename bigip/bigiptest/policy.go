package bigiptest

import (
	"maps"
	"path"
	"slices"
	"strings"
)

const draftsFolder = "Drafts"

func isDraft(policy string) bool { return path.Base(path.Dir(policy)) == draftsFolder }

// preparePolicy refuses a direct write to a published policy, unless it comes by
// hand or asks for the ways of TMOS 11, and fills in what the device adds.
func preparePolicy(e *edit) error {
	o := e.next
	if !isDraft(o.path) && !e.byHand && e.body["legacy"] != true {
		return misconfigured("Cannot create/modify published policy '%s' directly, try specifying a draft folder like '%s'.", o.path, draftOf(o.path))
	}
	delete(o.props, "legacy")
	requires, controls := slices.Clone(get[[]string](o.props, "requires")), slices.Clone(get[[]string](o.props, "controls"))
	for _, rule := range get[[]props](o.props, "rules") {
		for _, condition := range get[[]props](rule, "conditions") {
			if e.body.has("rules") {
				completeCondition(condition)
			}
			requires = append(requires, protocolOf(condition))
		}
		for _, action := range get[[]props](rule, "actions") {
			if e.body.has("rules") {
				completeAction(action)
			}
			if requires = append(requires, protocolOf(action)); action["forward"] == true {
				controls = append(controls, "forwarding")
			}
		}
	}
	o.props["requires"], o.props["controls"] = asSet(requires), asSet(controls)
	return nil
}

func asSet(list []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(list))), func(word string) bool { return word == "" })
}

func anyFlag(entry props, flags string) bool {
	return slices.ContainsFunc(strings.Fields(flags), func(flag string) bool { return entry[flag] == true })
}

func protocolOf(entry props) string {
	for flag, value := range entry {
		if value == true && strings.HasPrefix(flag, "http") {
			return "http"
		}
	}
	return ""
}

func completeCondition(condition props) {
	for standard, others := range map[string]string{
		"caseInsensitive": "caseSensitive", "external": "internal", "present": "missing", "remote": "local",
		"equals": "startsWith endsWith contains matches exists less lessOrEqual greater greaterOrEqual",
	} {
		if !anyFlag(condition, others) {
			condition[standard] = true
		}
	}
	completeEvent(condition)
}

func completeAction(action props) {
	if action["forward"] == true && action["reset"] != true {
		action["select"] = true
	}
	completeEvent(action)
}

func completeEvent(entry props) {
	const events = "request response clientAccepted serverConnected proxyRequest proxyResponse proxyConnect sslClientHello sslServerHello sslServerHandshake"
	switch {
	case anyFlag(entry, events):
	case anyFlag(entry, "httpStatus httpSetCookie"):
		entry["response"] = true
	case anyFlag(entry, "sslExtension"):
		entry["sslClientHello"] = true
	case anyFlag(entry, "sslCert"):
		entry["sslServerHandshake"] = true
	default:
		entry["request"] = true
	}
}

func draftOf(policy string) string {
	return path.Join(path.Dir(policy), draftsFolder, path.Base(policy))
}

// copyPolicy stores what o says under another path.
func (d *device) copyPolicy(o *object, to string) {
	next := *o
	next.path, next.props, next.generation = to, maps.Clone(o.props), d.generation
	next.refs = append([]id{{folders, path.Dir(to)}}, o.refs[1:]...)
	d.set(next.id(), &next)
}

func (d *device) createDraft(o *object) error {
	draft := draftOf(o.path)
	if isDraft(o.path) || d.objects[id{policies, draft}] != nil {
		return exists(o.kind.label, draft)
	}
	d.copyPolicy(o, draft)
	return nil
}

// publish moves a draft over the policy of its name, and gives that policy's path.
func (d *device) publish(body props) (string, error) {
	name, _ := pathIn(body)
	draft := d.see(id{policies, name})
	if draft == nil || !isDraft(name) {
		return "", notFound("draft policy", name)
	}
	published := path.Join(path.Dir(path.Dir(name)), path.Base(name))
	d.copyPolicy(draft, published)
	d.set(draft.id(), nil)
	return published, nil
}

func showPolicy(_ view, o *object, reply props) {
	if reply["status"] = "published"; isDraft(o.path) {
		reply["status"] = "draft"
	}
}

// checkPolicies judges the policies of a virtual.
func (d *device) checkPolicies(virtual *object, hasHTTP bool) error {
	for _, a := range get[[]attachment](virtual.props, "policies") {
		if isDraft(a.Path) {
			return misconfigured("Virtual server %s cannot use the draft policy %s", virtual.path, a.Path)
		}
		if !hasHTTP && slices.Contains(get[[]string](d.objects[id{policies, a.Path}].props, "requires"), "http") {
			return refuse("010716d9", "Virtual server %s requires a profile of type http or http-connect for ltm policy %s.", virtual.path, a.Path)
		}
	}
	return nil
}
