package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The sentences that say how a kind was checked.
const (
	checkedSentence   = "resource.Checked"
	catalogueSentence = "resource.Catalogued"
)

// criticalAreas hold what the appliance is reached through.
var criticalAreas = []string{"network", "ha", "system", "snmp", "router"}

// notKeys are arguments of an unbind that say nothing about which binding it is.
var notKeys = strings.Fields("priority ruletype crlcheck ocspcheck tagged numaddr all ownernode ownergroup type bindpoint")

// kind writes a resource's struct, and notes its descriptor.
func (a *area) kind(r *resource) {
	name := a.typeName(r)
	var members []member
	if r.isBinding() {
		members = a.elementMembers(name, r, false)
	} else {
		members = slices.Concat(a.ownMembers(name, r, false), a.bindingMembers(name, r, nil))
	}
	about := "NITRO's " + r.name
	if !r.has("add") && !r.isBinding() {
		about += ": settings that exist without being created, and have no owner"
	}
	a.declare(name, about, members)
	fmt.Fprintf(&a.types, "\n// ObjectID implements [reconcile.Object].\nfunc (o %s) ObjectID() reconcile.ID {\nreturn reconcile.ID{Kind: %q, Key: %s}\n}\n", name, r.name, keyOf(members))
	a.descriptors = append(a.descriptors, descriptor(name, r))
}

// keyOf gives the expression for an object's key.
func keyOf(members []member) string {
	var parts []string
	for _, m := range members {
		switch {
		case !slices.Contains(m.trueup, "key") && !slices.Contains(m.nitro, "selects"), !slices.Contains(m.trueup, "key") && m.goType != "[]string":
		case m.goType == "[]string":
			parts = append(parts, fmt.Sprintf(`strings.Join(o.%s, " ")`, m.goName))
		case m.goType == "int" && slices.Contains(m.nitro, "send"):
			parts = append(parts, fmt.Sprintf("strconv.Itoa(o.%s)", m.goName))
		case m.goType == "int", m.goType == "bool":
			parts = append(parts, fmt.Sprintf("resource.Labelled(%q, o.%s)", m.json, m.goName))
		case m.goType == "string":
			parts = append(parts, "o."+m.goName)
		default:
			parts = append(parts, "string(o."+m.goName+")")
		}
	}
	switch len(parts) {
	case 0:
		return "resource.OnlyKey"
	case 1:
		return parts[0]
	}
	return "resource.Key(" + strings.Join(parts, ", ") + ")"
}

func descriptor(name string, r *resource) string {
	settings := !r.has("add") && !r.isBinding()
	critical := r.has("critical") || slices.Contains(criticalAreas, r.area) && r.words["critical"] != "no"
	checked := catalogueSentence
	if r.has("checked") {
		checked = checkedSentence
	}
	text := fmt.Sprintf("{Object: %s{}, Checked: %s", name, checked)
	for _, part := range []struct {
		wanted bool
		text   string
	}{
		{r.has("feature"), fmt.Sprintf("Features: []string{%q}", r.words["feature"])},
		{r.has("reserved"), fmt.Sprintf("Reserved: %#v", r.list("reserved"))},
		{r.has("builtin"), "BuiltIn: resource.Keyed(" + strings.Trim(strings.TrimPrefix(fmt.Sprintf("%#v", r.list("builtin")), "[]string"), "{}") + ")"},
		{settings, "Settings: true"},
		{r.has("create"), fmt.Sprintf("CreatedBy: %q", r.words["create"])},
		{r.has("remove"), fmt.Sprintf("DeletedBy: %q", r.words["remove"])},
		{r.has("apply"), fmt.Sprintf("AppliedBy: %q", r.words["apply"])},
		{r.has("switches"), fmt.Sprintf("SwitchedBy: %q", r.words["switches"])},
		{r.has("routing"), fmt.Sprintf("Routing: %q", r.words["routing"])},
		{r.has("rename"), "Renames: true"},
		{r.has("stats"), "Stats: true"},
		{r.has("reload"), "Reloads: true"},
		{r.has("unlisted"), "Unlisted: true"},
		{r.has("data"), "DeleteRisk: reconcile.DataLoss"},
		{critical && !settings && !r.has("data"), "DeleteRisk: reconcile.Downtime"},
		{critical || settings || r.has("create"), "ExportOnRequest: true"},
	} {
		if part.wanted {
			text += ", " + part.text
		}
	}
	return text + "}"
}

// ownMembers gives the fields of a resource that is no binding, keys first.
func (a *area) ownMembers(owner string, r *resource, cautious bool) (members []member) {
	key := r.list("key")
	for i, name := range key {
		f, is := r.field(name), role{class: "key", named: i == 0 && (name == "name" || r.field("name") == nil)}
		if f.typ == "texts" { // the engine takes no list as a key
			is = role{class: "immutable", selects: true}
		}
		isName := strings.HasSuffix(name, "name") && !f.has("domain") && !slices.Contains([]string{"username", "zonename"}, name)
		if i == 0 && (!isName || !r.has("byname")) && (len(key) == 1 || r.field(key[1]).typ == "texts") {
			f.words["listed"] = ""
		}
		members = append(members, a.member(owner, f, is))
	}
	for _, f := range r.fields {
		if slices.Contains(key, f.name) || f.name == "state" && r.has("enable") {
			continue
		}
		is := role{cautious: cautious, later: r.has("add") && !f.takenBy('a')}
		if !f.takenBy('u') {
			is.class = "immutable"
		}
		if action := strings.TrimSuffix(r.name, "policy") + "action"; r.isPolicy() && a.table[action] != nil && slices.Contains([]string{"action", "reqaction", "resaction"}, f.name) {
			f.words["soft"] = cmp.Or(f.words["soft"], action)
		}
		members = append(members, a.member(owner, f, is))
	}
	if r.has("enable") {
		state := &field{name: "state", goName: "State", typ: "text", words: words{"values": "ENABLED|DISABLED", "switches": ""}}
		if state.words["usual"] = "ENABLED"; r.field("state") != nil {
			state.words["usual"] = cmp.Or(r.field("state").words["usual"], "ENABLED")
		}
		for _, word := range []string{"read", "switch"} {
			if r.has(word) {
				state.words[word] = r.words[word]
			}
		}
		members = append(members, a.member(owner, state, role{}))
	}
	return members
}

// bindingMembers gives a resource's lists and its SSL settings, but for those that it has.
func (a *area) bindingMembers(owner string, r *resource, has func(binding string) bool) (members []member) {
	for _, b := range a.table.bindingsOf(r.name) {
		_, child := b.ends()
		if (has != nil && has(child)) || strings.HasPrefix(r.name, "ssl") && !r.has("add") && child == "sslcertkey" {
			continue // certificates are a field of the object, not of its block
		}
		m := a.listMember(owner, b)
		if r.field(m.json) != nil {
			m.goName, m.json = m.goName+"Bound", m.json+"bound"
		}
		members = append(members, m)
	}
	if tls := a.table[r.words["tls"]]; tls != nil {
		at := "parentkey=" + tls.words["key"]
		if has == nil || !has("sslcertkey") {
			members = append(members, member{
				goName: "Certificates", goType: "[]" + a.root("CertificateBinding"), json: "certificates",
				initial: new(""), trueup: []string{"optional", "shared"}, nitro: []string{"bind=sslcertkey", "parent=" + tls.name, at, "feature=SSL"},
			})
		}
		members = append(members, member{goName: "SSL", goType: "*" + a.root(blockName(tls)), json: "ssl", nitro: []string{"block=" + tls.name, at}})
	}
	return members
}

func blockName(tls *resource) string { return strings.TrimPrefix(tls.goName, "SSL") + "SSLSettings" }

// block writes the struct for a parent's SSL settings.
func (a *area) block(tls *resource) {
	name := blockName(tls)
	members := slices.Concat(a.ownMembers(name, tls, false)[1:], a.bindingMembers(name, tls, nil))
	a.declare(name, "NITRO's "+tls.name+": the SSL settings of a parent that ends TLS", members)
}

func (a *area) listMember(owner string, b *resource) member {
	_, child := b.ends()
	_, childName, _ := strings.Cut(b.goName, "_")
	if bound := a.table[child]; bound != nil {
		childName = bound.goName
	}
	m := member{json: cmp.Or(b.words["list"], plural(child)), trueup: []string{"optional"}, nitro: []string{"bind=" + child}}
	if m.goName = plural(childName); b.has("list") {
		m.goName = strings.NewReplacer("dnsp", "DNSP", "policym", "PolicyM").Replace(m.json)
		m.goName = strings.ToUpper(m.goName[:1]) + m.goName[1:]
	}
	m.tag(&m.trueup, b.has("ordered"), "ordered")
	parent, _ := b.ends()
	m.tag(&m.trueup, !b.has("ordered") && !b.has("preset") && a.table[parent].has("add"), "shared")
	if m.initial = corrected(b.words); !b.has("initial") && !b.has("preset") {
		m.initial = new("")
	}
	m.tag(&m.nitro, b.has("preset"), "preset")
	m.tag(&m.nitro, b.has("rebinds"), "rebinds")
	m.tag(&m.nitro, b.has("only"), "only="+b.words["only"])
	m.tag(&m.nitro, b.has("if"), "if="+b.words["if"])
	bound := a.table[child]
	policies := bound.isPolicy() && b.field("priority") != nil
	m.tag(&m.nitro, policies, "policies")
	m.tag(&m.nitro, bound != nil && bound.has("feature") && bound.area != a.name, "feature="+featureOf(bound))

	name := a.shorten(childName) + "Binding"
	if b.words["list"] == "ciphers" {
		name = "CipherBinding"
	}
	m.goType = "[]" + a.element(owner, name, "what "+b.name+" binds", a.elementMembers(name, b, policies))
	return m
}

func featureOf(r *resource) string {
	if r == nil {
		return ""
	}
	return r.words["feature"]
}

func plural(name string) string {
	switch {
	case strings.HasSuffix(name, "cy"), strings.HasSuffix(name, "ry"):
		return strings.TrimSuffix(name, "y") + "ies"
	case strings.HasSuffix(name, "s"):
		return name
	}
	return name + "s"
}

// elementMembers gives the fields of a binding, keys first. A policy's settings
// can change, since its list moves it without a gap.
func (a *area) elementMembers(owner string, b *resource, inPolicyList bool) (members []member) {
	parent, child := b.ends()
	key, bound := b.list("key"), a.table[child]
	parentKey := ""
	if a.table[parent] != nil && !b.has("alone") {
		parentKey, key = key[0], key[1:]
	}
	for _, name := range b.list("delete") {
		if f := b.field(name); f != nil && f.typ != "texts" && !slices.Contains(key, name) && !slices.Contains(notKeys, name) {
			key = append(key, name)
		}
	}
	if first := b.field(key[0]); first.typ == "texts" { // one call can bind several, and each is an element
		first.typ = "text"
	}
	a.linkBinding(b, key[0], bound)
	if label := cmp.Or(b.field("invoke_labelname"), b.field("labelname")); label != nil && label.name != parentKey {
		label.words["soft"], label.words["bound"], key = child+"label|lbvserver|csvserver", "", append(key, label.name)
	}
	for i, name := range key {
		f := b.field(name)
		members = append(members, a.member(owner, f, role{class: "key", element: true, named: i == 0 && f.typ == "text" && bound != nil || i == 0 && strings.HasSuffix(name, "name")}))
	}
	for _, f := range b.fields {
		if f.name == parentKey || slices.Contains(key, f.name) {
			continue
		}
		is := role{class: "immutable", element: true}
		is.selects = slices.Contains(b.list("delete"), f.name) && (f.name != "priority" || parentKey == "") && !strings.HasSuffix(f.name, "check")
		if inPolicyList || f.has("mutable") {
			is.class = ""
		}
		m := a.member(owner, f, is)
		m.tag(&m.trueup, inPolicyList && !bound.has("shared") && (f.name == "priority" || f.name == "bindpoint" || f.name == "type"), "unique")
		members = append(members, m)
	}
	return members
}

// linkBinding makes the field that names what is bound a reference.
func (a *area) linkBinding(b *resource, key string, bound *resource) {
	f := b.field(key)
	if f.typ != "bool" {
		f.words["required"] = ""
	}
	switch {
	case bound == nil || f.typ == "bool" || f.has("soft") || f.has("ref"):
	case len(bound.list("key")) == 1 && bound.has("add"):
		f.words["ref"] = bound.name
	default:
		f.words["soft"] = bound.name
	}
	f.words["bound"] = ""
	if priority := b.field("priority"); priority != nil && bound.isPolicy() {
		if bound.has("shared") {
			priority.words["range"] = "0-2147483647"
		} else {
			priority.words["required"], priority.words["range"] = "", "1-2147483647"
		}
	}
}
