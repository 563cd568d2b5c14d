package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// handWritten names the structs of package netscaler, by their resource.
var handWritten = map[string]string{
	"server": "Server", "lbmonitor": "LBMonitor", "service": "Service", "servicegroup": "ServiceGroup", "sslcertkey": "SSLCertKey",
	"responderaction": "ResponderAction", "responderpolicy": "ResponderPolicy", "lbvserver": "LBVServer",
	"csaction": "CSAction", "cspolicy": "CSPolicy", "csvserver": "CSVServer",
}

// rootOf writes the types that the hand-written structs need, and lists the resources
// that package netscaler covers. It fails with the lines that a struct lacks.
func rootOf(dir string, t table) (root *area, covered []string, err error) {
	root = &area{table: t, taken: map[string]string{}}
	structs, err := root.readDeclarations(dir)
	if err != nil {
		return nil, nil, err
	}
	var missing string
	for _, r := range t.sorted() {
		name := handWritten[r.name]
		if strings.HasPrefix(r.name, "sslservice") && !r.isBinding() || r.name == "sslvserver" {
			root.block(r)
		} else if name == "" {
			continue
		}
		covered = append(covered, r.name)
		if name == "" {
			continue
		}
		for _, m := range root.lacking(name, r, structs[name]) {
			missing += fmt.Sprintf("\n%s: %s", name, m)
		}
	}
	if missing != "" {
		return nil, nil, fmt.Errorf("these structs lack fields of the catalogue:%s", missing)
	}
	return root, covered, nil
}

// lacking generates what the catalogue has for a struct, and gives the fields that it does not have.
func (a *area) lacking(name string, r *resource, tags []reflect.StructTag) []member {
	own := *r
	own.words, own.fields = words{"add": ""}, slices.DeleteFunc(slices.Clone(r.fields), func(f *field) bool { return f.has("byhand") || f.name == r.words["key"] })
	members := slices.Concat(a.ownMembers(name, &own, true), a.bindingMembers(name, r, func(child string) bool {
		return slices.ContainsFunc(tags, func(tag reflect.StructTag) bool {
			return slices.Contains(strings.Split(tag.Get("nitro"), ","), "bind="+child) && !strings.Contains(tag.Get("trueup"), "optional")
		})
	}))
	return slices.DeleteFunc(members, func(m member) bool {
		return slices.ContainsFunc(tags, func(tag reflect.StructTag) bool { return tag.Get("json") == m.json+",omitempty" })
	})
}

// readDeclarations takes the names that the package has, and gives the tags of its structs.
func (a *area) readDeclarations(dir string) (map[string][]reflect.StructTag, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	structs := map[string][]reflect.StructTag{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		if ast.IsGenerated(file) || file.Name.Name != "netscaler" {
			continue
		}
		var current string
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				current, a.taken[node.Name.Name] = node.Name.Name, "by hand"
			case *ast.ValueSpec:
				a.taken[node.Names[0].Name] = "by hand"
			case *ast.Field:
				if node.Tag != nil {
					structs[current] = append(structs[current], reflect.StructTag(strings.Trim(node.Tag.Value, "`")))
				}
			}
		}
	}
	return structs, err
}
