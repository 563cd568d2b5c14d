package netscalertest

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// stagedKinds gives the kind that each resource's apply action puts in force.
var stagedKinds = record{"nsacls": "nsacl", "nsacls6": "nsacl6", "nspbrs": "nspbr", "nspbr6": "nspbr6"}

var modeAliases = record{
	"fastramp": "fr", "l2mode": "l2", "l3mode": "l3", "usesourceip": "usip", "clientkeepalive": "cka", "tcpbuffering": "tcpb", "macbasedforwarding": "mbf",
}

// refineActions completes the resources that are written by actions of their own.
func refineActions(kinds map[string]*kind) {
	for _, name := range stagedKinds {
		kinds[name].show = showCommitState
	}
	for _, k := range kinds {
		if k.madeBy == "Import" {
			k.prepare, k.show = prepareImport(k), func(_ *call, o *object, r row) {
				for name := range o.kind.fields {
					if !slices.Contains(o.kind.key, name) {
						delete(r, name)
					}
				}
			}
		}
	}
	for _, name := range []string{"systemextramgmtcpu", "systemnsbtracing"} {
		kinds[name].show = func(_ *call, _ *object, r row) { r["configuredstate"] = r["state"]; delete(r, "state") }
	}
	modes := kinds["nsmode"]
	delete(modes.fields, "state")
	modes.serve = func(c *call, op operation, given record) *envelope {
		c.furnish(modes, "")
		o, e := c.find(modes, "")
		for mode := range strings.SplitSeq(strings.ToLower(given["mode"]), listSeparator) {
			if mode = cmp.Or(modeAliases[mode], mode); modes.fields[mode] != nil {
				o.values[mode] = map[operation]string{opEnable: "true", opDisable: "false"}[op]
			}
		}
		return e
	}
	users := kinds["snmptrap_snmpuser_binding"]
	users.fields["trapclass"].ref, users.fields["username"].ref = nil, &reference{kinds: []string{"snmpuser"}, blocks: inUse}
	users.check = func(c *call, ch change) *envelope {
		trap := record{}
		for _, name := range kinds["snmptrap"].key {
			trap[name] = ch.next.get(name)
		}
		_, e := c.locate(c.kinds["snmptrap"], trap)
		return e
	}
}

// prepareImport checks that a local source is there. A URL is never fetched.
func prepareImport(k *kind) func(*call, operation, record) *envelope {
	return func(c *call, op operation, given record) *envelope {
		if op != opAdd {
			return nil
		}
		if local, isFile := strings.CutPrefix(given["src"], "local:"); isFile {
			directory, name := path.Split(path.Join("/var/tmp", local))
			if _, e := c.locate(c.kinds[fileKind], record{"filelocation": path.Clean(directory), "filename": name}); e != nil {
				return e
			}
		}
		if old := c.named(k.name, given["name"]); old != nil && given["overwrite"] == "true" {
			c.unindex(old)
		}
		delete(given, "overwrite")
		return nil
	}
}

// rulesOf gives the enabled rules of a staged kind, by name.
func (p *partition) rulesOf(kind string) record {
	rules := record{}
	for o := range p.objects[kind] {
		if o.get("state") != disabled {
			rules[o.name()] = o.snapshotValue()
		}
	}
	return rules
}

func (c *call) applyStaged(resource string) *envelope {
	c.inForce[stagedKinds[resource]], c.unsaved = c.rulesOf(stagedKinds[resource]), true
	return c.propagate()
}

func showCommitState(c *call, o *object, r row) {
	switch c.inForce[o.kind.name][o.name()] {
	case "":
		r["kernelstate"] = "NOTAPPLIED"
	case o.snapshotValue():
		r["kernelstate"] = "APPLIED"
	default:
		r["kernelstate"] = "RE-APPLY"
	}
}
