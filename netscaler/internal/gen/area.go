package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// area is a Go package being written. The root's name is empty.
type area struct {
	name  string
	table table
	// taken holds each declared name, with what tells whether it can be used again.
	taken map[string]string

	types, enumerations strings.Builder
	descriptors         []string
}

// root spells a name of package netscaler.
func (a *area) root(name string) string {
	if a.name == "" {
		return name
	}
	return "netscaler." + name
}

// shorten drops the area's name from a type's: rewrite.Policy, not rewrite.RewritePolicy.
func (a *area) shorten(name string) string {
	prefix := cmp.Or(map[string]string{"compression": "cmp"}[a.name], a.name)
	if rest := name[min(len(prefix), len(name)):]; strings.HasPrefix(strings.ToLower(name), prefix) && rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' {
		return rest
	}
	return name
}

func (a *area) typeName(r *resource) string {
	parent, child, isBinding := strings.Cut(r.goName, "_")
	if isBinding {
		return a.shorten(parent) + a.shorten(child) + "Binding"
	}
	return a.shorten(parent)
}

// claim finds a name for a definition: one that has it already, or else a free one.
func (a *area) claim(definition string, names ...string) (name string, isNew bool) {
	for i := 0; ; i++ {
		if name = names[min(i, len(names)-1)]; i >= len(names) {
			name += fmt.Sprint(i - len(names) + 2)
		}
		if held, taken := a.taken[name]; !taken || held == definition {
			a.taken[name] = definition
			return name, !taken
		}
	}
}

func (a *area) declare(name, about string, members []member) {
	fmt.Fprintf(&a.types, "\n// %s is %s.\ntype %s struct {\n_ [0]func()\n\n", name, about, name)
	for _, m := range members {
		fmt.Fprintln(&a.types, m)
	}
	a.types.WriteString("}\n")
}

// element declares a list's struct, unless another list has the same.
func (a *area) element(owner, name, about string, members []member) string {
	name, isNew := a.claim(fmt.Sprint(members), name, owner+name)
	if isNew {
		a.declare(name, about, members)
	}
	return name
}

// enumeration declares a string type, unless another field has the same values.
func (a *area) enumeration(owner, field string, values []string) string {
	if shared := map[string]string{"MQTT_JUMBO_REQ REQUEST RESPONSE": "BindPoint", "policylabel reqvserver resvserver": "LabelType"}[strings.Join(slices.Sorted(slices.Values(values)), " ")]; shared != "" {
		return a.root(shared)
	}
	names := []string{field, owner + field}
	if len(field) < 5 || slices.Contains([]string{"Action", "Format", "Method", "State", "Transform"}, field) {
		names = names[1:] // too general to stand alone
	}
	name, isNew := a.claim(fmt.Sprintf("%q", values), names...)
	if isNew {
		fmt.Fprintf(&a.enumerations, "\n// %s is a value of %s.%s.\ntype %[1]s string\n\n// Values lists the known values.\nfunc (%[1]s) Values() []string {\nreturn %#[4]v\n}\n", name, owner, field, values)
	}
	return name
}
