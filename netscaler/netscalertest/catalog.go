package netscalertest

import (
	"cmp"
	_ "embed"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// referenceTable is the simulator's own account of NITRO. The client's comes from
// other sources, so that one mistake does not pass on both sides.
//
//go:embed reference.txt
var referenceTable string

// catalog is what a new appliance knows. Appliances share it, and never edit it.
type catalog struct {
	kinds map[string]*kind
	views map[string]view
}

var standardCatalog = sync.OnceValue(func() catalog {
	kinds := readReference(referenceTable)
	for _, k := range kinds {
		k.link(kinds)
	}
	refine(kinds)
	for _, k := range slices.Concat(backendKinds(), monitorKinds(), vserverKinds(), policyKinds(), certificateKinds(), systemKinds()) {
		k.complete(kinds[k.name])
		kinds[k.name] = k
	}
	addTLS(kinds)
	for _, k := range kinds {
		if comment := k.fields["comment"]; comment != nil && comment.high == 0 {
			comment.high = maxCommentLength
		}
	}
	return catalog{kinds, allViews(kinds)}
})

// maxCommentLength is assumed, as the reference gives none for most kinds.
const maxCommentLength = 255

func readReference(table string) map[string]*kind {
	kinds := map[string]*kind{}
	var k *kind
	for line := range strings.Lines(table) {
		switch line = strings.TrimSuffix(line, "\n"); line[0] {
		case '#':
		case '\t':
			f := readField(strings.Split(line[1:], "\t"))
			k.fields[f.name] = f
		default:
			k = readKind(strings.Fields(line))
			kinds[k.name] = k
		}
	}
	return kinds
}

func readKind(words []string) *kind {
	k := blankKind(words[0], strings.Split(words[1], ","))
	for name := range strings.SplitSeq(words[2], ",") {
		k.ops |= map[string]operation{"add": opAdd, "update": opSet, "unset": opUnset, "delete": opRemove, "rename": opRename, "enable": switchable, "change": opRenew}[name]
		if action := (record{"import": "Import", "create": "create"})[name]; action != "" {
			k.ops, k.madeBy = k.ops|opAdd, action
		}
		if name == "clear" {
			k.ops, k.removedBy = k.ops|opRemove, name
		}
		k.listedByType = k.listedByType || name == "bytype"
	}
	if words[1] == "-" {
		k.key = keyed(noKey)
	}
	k.settings = k.ops&opAdd == 0
	return k
}

func blankKind(name string, key []string) *kind {
	return &kind{name: name, key: key, space: name, fields: map[string]*field{}, absent: noResource, duplicate: exists, protected: notPermitted}
}

var callLetters = map[rune]operation{'a': opAdd, 'u': opSet, 'n': opUnset, 'd': opRemove, 'e': opEnable, 'x': opDisable}

func readField(words []string) *field {
	f := &field{name: words[0], secret: words[1] == "secret"}
	f.wire = map[string]wireType{"number": asNumber, "quoted": asQuoted, "bool": asBool, "list": asList, "address": asAddress, "expression": asExpression}[words[1]]
	for letter, op := range callLetters {
		if strings.ContainsRune(strings.ToLower(words[2]), letter) {
			f.ops |= op
		}
		if strings.Contains(words[2], strings.ToUpper(string(letter))) {
			f.needed |= op
		}
	}
	if f.wire == asNumber || f.wire == asQuoted {
		f.high = math.MaxUint32
	}
	for _, word := range words[3:] {
		// The table is fixed, and a test reads all of it, so its numbers parse.
		switch name, value, _ := strings.Cut(word, "="); name {
		case "range":
			low, high, _ := strings.Cut(value, "..")
			f.low, _ = strconv.ParseInt(low, 10, 64)
			f.high, _ = strconv.ParseInt(high, 10, 64)
		case "length":
			f.high, _ = strconv.ParseInt(value, 10, 64)
		case "values":
			f.choices = strings.Split(value, "|")
		case "default":
			f.fallback = value
		}
	}
	return f
}

// link gives a kind what follows from its name and keys: its parent, what it binds,
// its name space, and what its fields point at.
func (k *kind) link(kinds map[string]*kind) {
	for name, f := range k.fields {
		f.ref = cmp.Or(f.ref, pointsAt(k.name, name, kinds))
		if f.wire == asBool && slices.Contains(k.key, name) || f.wire == asBool && name == "invoke" {
			f.fallback = "false"
		}
	}
	for i, name := range k.key {
		if name == noKey {
			continue
		}
		f := k.fields[name]
		f.ops, f.selector = f.ops|k.ops, true
		if i == 0 && f.needed&opAdd != 0 {
			f.needed |= k.ops
		}
		if (f.wire == asNumber || f.wire == asQuoted) && (i > 0 || k.settings) {
			f.fallback = cmp.Or(f.fallback, "0")
		}
	}
	if k.ops&opRename != 0 {
		k.fields["newname"] = new(text("newname").steers(opRename).neededBy(opRename))
	}
	if k.ops&switchable != 0 && k.fields["state"] == nil {
		k.fields["state"] = new(stateField())
	}
	parent, child, isBinding := strings.Cut(strings.TrimSuffix(k.name, "_binding"), "_")
	switch {
	case isBinding:
		k.linkBinding(kinds[parent], kinds[child])
	case k.isPolicy():
		k.space, k.specific, k.protected, k.check = policySpace, noPolicy, policyBuiltIn, refuseBuiltInPolicy
	case slices.Contains(vserverNames, k.name):
		k.space = vserverSpace
	}
	k.anyName = !strings.HasSuffix(k.key[0], "name") || slices.Contains([]string{"aliasname", "username", "zonename", "filename"}, k.key[0])
	k.feature = cmp.Or(k.feature, featureOf(k.name))
}

func (k *kind) isPolicy() bool { return strings.Contains(k.name, "policy") && k.fields["rule"] != nil }

// linkBinding takes nil for a parent or child that is not a kind, as "rewriteglobal" and "domain" are not.
func (k *kind) linkBinding(parent, child *kind) {
	k.bindsTo, k.absent = "", notBound
	childKey := k.key[0]
	if parent != nil && len(parent.key) == 1 {
		k.binding, k.bindsTo, childKey = true, parent.name, k.key[1]
		k.fields[k.key[0]].ref, k.fields[k.key[0]].needed = new(to(parent.name)), opAdd|opRemove
	}
	if k.madeByPut = true; child == nil {
		return
	}
	target := k.fields[childKey]
	if target.needed = opAdd | opRemove; len(child.key) == 1 && target.wire != asBool && child.ops&opAdd != 0 {
		target.ref = &reference{kinds: []string{child.name}, blocks: inUse}
	}
	if !child.isPolicy() || k.fields["priority"] == nil {
		return
	}
	target.ref.blocks, target.ref.literals = policyBound, noPolicies
	k.absent, k.rebind, k.policyField = policyNotBound, movePolicy, childKey
	for _, name := range []string{"bindpoint", "type"} {
		if f := k.fields[name]; f != nil && f.fallback == "" && slices.Contains(k.key, name) {
			if i := slices.IndexFunc(f.choices, func(point string) bool { return point == "REQUEST" || strings.HasSuffix(point, "_DEFAULT") }); i >= 0 {
				f.fallback = f.choices[i]
			}
		}
	}
	if !slices.Contains(sharedPriorities, child.name) {
		k.claims = priorityClaims
	}
	k.sibling = func(c *call, given record) string {
		// The endpoint does not check what kind of policy it is given.
		if o := c.named(child.name, given[childKey]); o != nil {
			return strings.Replace(k.name, "_"+child.name+"_", "_"+o.kind.name+"_", 1)
		}
		return ""
	}
}

// complete gives a kind that is described by hand the fields that only the
// reference has, and ties its plain names to the objects that they name.
func (k *kind) complete(fromReference *kind) {
	if fromReference == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(fromReference.fields)) {
		switch f, own := fromReference.fields[name], k.fields[name]; {
		case own == nil && !k.binding:
			k.fields[name] = f
		case own != nil && own.ref == nil && f.ref != nil && !own.argument:
			ref := *f.ref
			ref.loose = true
			own.ref = &ref
		}
	}
	if k.policyField = fromReference.policyField; k.policyField != "" {
		k.fields[k.policyField].ref.literals = noPolicies
	}
}

// featureOf gives the feature without which a kind does nothing.
func featureOf(kind string) string {
	for prefix, feature := range (record{
		"rewrite": "REWRITE", "transform": "REWRITE", "responder": "RESPONDER", "gslb": "GSLB", "cache": "IC", "cmp": "CMP", "appfw": "APPFW",
		"appflow": "APPFLOW", "appqoe": "APPQOE", "bot": "BOT", "feo": "FEO", "lsn": "LSN", "vpn": "SSLVPN", "authenticationvserver": "AAA", "crvserver": "CR",
	}) {
		if strings.HasPrefix(kind, prefix) {
			return feature
		}
	}
	return ""
}
