package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strconv"
	"strings"
)

// releasedStruct is a struct whose names, types and tags are promised to users.
type releasedStruct struct {
	// head is its text without the closing brace.
	head string
	// fields gives, by JSON name, the name of the type at the bottom of each.
	fields map[string]string
}

// readReleased keeps the structs for later, and writes the enumerations out.
func (g *generator) readReleased(text string) error {
	file, err := parser.ParseFile(token.NewFileSet(), "released.txt", text, parser.ParseComments)
	if err != nil {
		return err
	}
	between := func(from, to token.Pos) string { return text[from-file.FileStart : to-file.FileStart] }
	for _, declaration := range file.Decls {
		group := declaration.(*ast.GenDecl)
		switch spec := group.Specs[0].(type) {
		case *ast.ValueSpec:
			var values []string
			for _, constant := range group.Specs {
				values = append(values, constant.(*ast.ValueSpec).Values[0].(*ast.BasicLit).Value)
			}
			fmt.Fprintf(&g.enums, "%s\n\n%s", between(group.Doc.Pos(), group.End()), valuesMethod(fmt.Sprint(spec.Type), values))
		case *ast.TypeSpec:
			g.taken[spec.Name.Name] = true
			body, isStruct := spec.Type.(*ast.StructType)
			if !isStruct {
				fmt.Fprintf(&g.enums, "%s\n\n", between(group.Doc.Pos(), group.End()))
				continue
			}
			head := between(group.Doc.Pos(), body.Fields.Opening+1) + "\n" + notComparable + between(body.Fields.Opening+1, body.Fields.Closing)
			g.released[spec.Name.Name] = releasedStruct{head, leafTypes(body)}
		}
	}
	return nil
}

func leafTypes(body *ast.StructType) map[string]string {
	types := map[string]string{}
	for _, field := range body.Fields.List {
		tag, _ := strconv.Unquote(field.Tag.Value)
		name, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		ast.Inspect(field.Type, func(node ast.Node) bool {
			if ident, ok := node.(*ast.Ident); ok {
				types[name] = ident.Name
			}
			return true
		})
	}
	return types
}

// pairReleased finds the schema of a released struct's blocks, at any depth.
func (g *generator) pairReleased(name, schemaName string, s *schema) {
	released, isStruct := g.released[name]
	if !isStruct || g.goNames[schemaName] != "" {
		return
	}
	g.goNames[schemaName] = name
	if g.taken["struct "+name] { // one struct serves several schemas
		return
	}
	g.taken["struct "+name], g.queue = true, append(g.queue, block{schemaName: schemaName, schema: s, goName: name})
	for _, field := range sortedKeys(released.fields) {
		switch property := s.Properties[field]; {
		case property == nil:
		case property.leaf().Ref != "":
			g.pairReleased(released.fields[field], property.leaf().Ref, g.Schemas[property.leaf().Ref])
		default:
			g.pairReleased(released.fields[field], schemaName+"."+field, property.leaf())
		}
	}
}
