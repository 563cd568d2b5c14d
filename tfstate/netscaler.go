package tfstate

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// netScaler needs no table of types: the provider names its resources and attributes
// as NITRO does, and so do our kinds and their tags. It goes by the attributes, since the
// ids are spelled in many ways, and some are random.
type netScaler struct {
	target reconcile.Target
	kinds  kinds
}

func newNetScaler(target reconcile.Target, k kinds) mapper { return netScaler{target, k} }

func (netScaler) identify(id reconcile.ID, _ reconcile.Object) reconcile.ID {
	return reconcile.ID{Kind: id.Kind, Key: strings.ToLower(id.Key)}
}

// netScalerTypes has the types that are named otherwise than what they make.
var netScalerTypes = map[string]string{
	"nsconfig_update": "nsconfig", "sslcertkey_update": "sslcertkey", "sslwrapkey_create": "sslwrapkey",
	"sslcertbundle_import": "sslcertbundle", "sslcrlfile_import": "sslcrlfile", "ssldhfile_import": "ssldhfile",
	"sslkeyfile_import": "sslkeyfile", "systemsshkey_import": "systemsshkey", "systemrestorepoint_create": "systemrestorepoint",

	"servicegroup_servicegroupmemberlist_binding": "servicegroup_servicegroupmember_binding",
	"sslprofile_sslciphersuite_binding":           "sslprofile_sslcipher_binding",
	"sslservice_sslcipher_binding":                "sslservice_sslciphersuite_binding",
	"sslservicegroup_sslcipher_binding":           "sslservicegroup_sslciphersuite_binding",
	"sslvserver_sslcipher_binding":                "sslvserver_sslciphersuite_binding",
}

func (n netScaler) meaningOf(resourceType string, values attributes) (m meaning, err error) {
	resourceType = cmp.Or(netScalerTypes[resourceType], resourceType)
	switch _, isKind := n.kinds[resourceType]; {
	case resourceType == "nsfeature":
		return m, errors.New("features have no owner and stay enabled, so none is exported")
	case resourceType == "nsacls":
		var acls []attributes
		_ = json.Unmarshal(values["acl"], &acls) // without them, it only applies the others
		for _, acl := range acls {
			m.objects = append(m.objects, reconcile.ID{Kind: "nsacl", Key: strings.ToLower(acl.text("aclname"))})
		}
	case isKind:
		id, err := n.idOf(resourceType, values)
		return meaning{objects: []reconcile.ID{id}}, err
	default:
		m.partOf = n.parentsOf(resourceType, values)
	}
	if len(m.objects)+len(m.partOf) == 0 {
		return m, errNoKind
	}
	return m, nil
}

// idOf has the kind itself join and spell the parts of its key.
func (n netScaler) idOf(kind string, values attributes) (reconcile.ID, error) {
	declaration := map[string]string{"kind": kind}
	keys := slices.DeleteFunc(slices.Clone(n.kinds[kind]()), func(f reconcile.Field) bool { return f.Class != reconcile.Key })
	for _, f := range keys {
		name := strings.ToLower(cmp.Or(nitroTag(f, "name"), f.Name))
		names := []string{name}
		if name == "id" { // Terraform keeps that name for itself
			names = []string{kind + "id", kind + "_id", "vrid_id", "interface_id", "id"}
		}
		if text := values.text(names...); text != "" && !strings.EqualFold(text, nitroTag(f, "blank")) {
			declaration[f.Name] = text
		}
	}
	text, err := json.Marshal(declaration)
	if err != nil {
		return reconcile.ID{}, err
	}
	object, err := manifest.Decoder{Targets: []reconcile.Target{n.target}}.DecodeObject(text)
	if err != nil || len(keys) > 0 && len(declaration) == 1 {
		return reconcile.ID{}, errUnnamed
	}
	return n.identify(reconcile.Identify(n.target, object), nil), nil
}

// parentsOf is for a binding, and for the SSL settings of a vserver or a service. Those
// do not say which kind they are part of.
func (n netScaler) parentsOf(resourceType string, values attributes) (parents []reconcile.ID) {
	parent, _, _ := strings.Cut(resourceType, "_")
	if fields, ok := n.kinds[parent]; ok && hasBinding(fields(), parent, resourceType) {
		id, _ := n.idOf(parent, values) // none is named then
		return []reconcile.ID{id}
	}
	suffix, isSSL := strings.CutPrefix(parent, "ssl")
	for name, fields := range n.kinds {
		if !isSSL || !strings.HasSuffix(name, suffix) {
			continue
		}
		for _, f := range fields() {
			key := nitroTag(f, "parentkey")
			if key != "" && (nitroTag(f, "block") == resourceType || hasBinding([]reconcile.Field{f}, name, resourceType)) {
				parents = append(parents, reconcile.ID{Kind: name, Key: strings.ToLower(values.text(key))})
			}
		}
	}
	return parents
}

func hasBinding(fields []reconcile.Field, parent, binding string) bool {
	return slices.ContainsFunc(fields, func(f reconcile.Field) bool {
		if block := nitroTag(f, "block"); block != "" {
			return hasBinding(f.Fields, block, binding)
		}
		return binding == cmp.Or(nitroTag(f, "parent"), parent)+"_"+nitroTag(f, "bind")+"_binding"
	})
}

func nitroTag(f reconcile.Field, name string) string {
	for word := range strings.SplitSeq(f.Tag.Get("nitro"), ",") {
		if value, ok := strings.CutPrefix(word, name+"="); ok {
			return value
		}
	}
	return ""
}
