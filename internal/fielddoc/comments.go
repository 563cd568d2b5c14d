package fielddoc

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
)

// comments holds doc comments as Markdown, under "pkg.Type" and "pkg.Type.Field".
type comments map[string]string

func readComments(dir string) (comments, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil || len(files) == 0 {
		return nil, fmt.Errorf("%s has no Go files", dir)
	}
	below, _ := filepath.Glob(filepath.Join(dir, "*", "*.go")) // the pattern is as good as the last
	found := comments{}
	for _, path := range append(files, below...) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					found.addType(file.Name.Name+".", spec.(*ast.TypeSpec), group.Doc)
				}
			}
		}
	}
	return found, nil
}

func (c comments) addType(prefix string, spec *ast.TypeSpec, groupDoc *ast.CommentGroup) {
	c[prefix+spec.Name.Name] = markdown(spec.Doc, groupDoc)
	if body, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range body.Fields.List {
			for _, name := range field.Names {
				c[prefix+spec.Name.Name+"."+name.Name] = markdown(field.Doc, field.Comment)
			}
		}
	}
}

var docLink = regexp.MustCompile(`(^|[\s(])\[(\*?[A-Za-z][\w.]*)\]`)

// markdown puts the first of the comments that exists on one line.
func markdown(groups ...*ast.CommentGroup) string {
	for _, group := range groups {
		if text := strings.Join(strings.Fields(group.Text()), " "); text != "" {
			return strings.NewReplacer("<", `\<`, "*", `\*`, `\`, `\\`).Replace(docLink.ReplaceAllString(text, "$1`$2`"))
		}
	}
	return ""
}

// of finds the field's comment in the struct that declares it, which may be an
// embedded one.
func (c comments) of(e Entry) string {
	holder := e.Kind.Type()
	if len(e.Parents) > 0 {
		holder = e.Parents[len(e.Parents)-1].Type
	}
	for holder.Kind() != reflect.Struct {
		holder = holder.Elem()
	}
	if field, _ := holder.FieldByName(e.GoName); len(field.Index) > 1 {
		holder = holder.FieldByIndex(field.Index[:len(field.Index)-1]).Type
	}
	return c[holder.String()+"."+e.GoName]
}
