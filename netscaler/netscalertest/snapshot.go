package netscalertest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"strings"
)

// Snapshot returns the configuration, as JSON without defaults, of everything
// that is not built in. Keys look like "server/web1",
// "servicegroup_servicegroupmember_binding/shop/web1/80" and
// "systemfile/nsconfig/ssl/shop.crt"; in an admin partition they start with its
// name and a colon. A feature appears, as "nsfeature/CS", only while it differs
// from how it started, and so do settings such as "lbparameter". "unapplied/nsacl" appears while the rules in
// force are not those that are configured. Files, certificates and secrets appear as digests.
func (s *Server) Snapshot() map[string]string {
	snapshot := map[string]string{}
	s.locked(func(d *device) {
		initial := d.initialFeatures()
		for name, p := range d.partitions {
			prefix := name + ":"
			if name == defaultPartition {
				prefix = ""
			}
			for _, objects := range p.objects {
				for o := range objects {
					if !o.builtin && !o.isUntouched() {
						snapshot[prefix+o.snapshotKey()] = o.snapshotValue()
					}
				}
			}
			for key, value := range p.routingSnapshot() {
				snapshot[prefix+key] = value
			}
			for _, kind := range stagedKinds {
				if !maps.Equal(p.inForce[kind], p.rulesOf(kind)) {
					snapshot[prefix+"unapplied/"+kind] = "true"
				}
			}
			for feature, enabled := range p.features {
				if enabled != initial[feature] {
					snapshot[prefix+"nsfeature/"+feature] = strconv.FormatBool(enabled)
				}
			}
		}
	})
	return snapshot
}

func (o *object) snapshotKey() string {
	parts := []string{o.kind.name}
	for _, name := range o.kind.key {
		if name != noKey {
			parts = append(parts, strings.TrimPrefix(o.get(name), "/"))
		}
	}
	if o.invokesOnly() {
		parts = append(parts, o.get("priority"))
	}
	return strings.Join(parts, "/")
}

func (o *object) snapshotValue() string {
	config := row{}
	for name, f := range o.kind.fields {
		switch value := o.get(name); {
		case value == "" || value == f.fallback:
		case f.secret:
			config[name] = digest([]byte(value))
		default:
			config[name] = f.encode(value)
		}
	}
	if o.certificate != nil {
		config["loaded"] = digest(o.certificate.Raw)
	}
	text, _ := json.Marshal(config) // a row holds only text, numbers, booleans and lists
	return string(text)
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:16])
}
