// Package apilisting holds a module's exported API to the listings in its api/.
package apilisting

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/trueup/trueup"

var addToAPI = flag.Bool("add-to-api", false, "add new exported names to the listings in api/")

// environment is taken before a test can move the home directory, and Go's caches with it.
var environment = append(os.Environ(), "GOWORK=off", "GOPROXY=off")

// Go runs the go command in dir, with no network, and returns what it prints.
func Go(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	var problems strings.Builder
	command.Dir, command.Env, command.Stderr = dir, environment, &problems
	out, err := command.Output()
	require.NoError(t, err, problems.String())
	return string(out)
}

// Check tests the module at root. Each line of a listing is a promise: lines may be
// added, and never changed.
func Check(t *testing.T, root string) {
	var public []string
	for line := range strings.Lines(Go(t, root, "list", "-f", "{{.Name}} {{.ImportPath}}", "./...")) {
		if name, path, _ := strings.Cut(strings.TrimSpace(line), " "); name != "main" && !strings.Contains(path, "/internal/") {
			public = append(public, path)
		}
	}
	exports := map[string]string{}
	for line := range strings.Lines(Go(t, root, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	unvisited, err := filepath.Glob(filepath.Join(root, "api", "*.txt"))
	require.NoError(t, err)
	for _, path := range public {
		pkg, err := load.Import(path)
		require.NoError(t, err)
		name := pkg.Name()
		if parent := filepath.Base(filepath.Dir(path)); filepath.Dir(path) != module && !strings.HasSuffix(name, "test") {
			name = parent + "-" + name // several vendors have a package "all"
		}
		file := filepath.Join(root, "api", name+".txt")
		unvisited = slices.DeleteFunc(unvisited, func(other string) bool { return other == file })
		checkListing(t, file, listAPI(pkg))
	}
	assert.Empty(t, unvisited, "these packages are gone")
}

func checkListing(t *testing.T, file string, now []string) {
	text, _ := os.ReadFile(file) // a new package has no listing yet
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	without := func(all, some []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(some, line) })
	}
	broken, added := without(promised, now), without(now, promised)
	if assert.Empty(t, broken, "%s: removed or changed, which breaks users' programs", file) && *addToAPI && len(added) > 0 {
		require.NoError(t, os.WriteFile(file, []byte(strings.Join(now, "\n")+"\n"), 0o644))
		return
	}
	assert.Empty(t, added, "%s: new; if it is meant to last, run this test with -add-to-api", file)
}

// listAPI gives one line for each thing that a program can depend on.
func listAPI(pkg *types.Package) (lines []string) {
	show := func(t types.Type) string {
		if signature, ok := t.(*types.Signature); ok {
			t = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
		}
		return types.TypeString(t, func(other *types.Package) string {
			if other == pkg {
				return ""
			}
			return strings.TrimPrefix(other.Path(), module+"/")
		})
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	parameters := func(list *types.TypeParamList) (text string) {
		for parameter := range list.TypeParams() {
			text += fmt.Sprintf("[%s %s]", parameter, show(parameter.Constraint()))
		}
		return text
	}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add("const %s %s = %s", name, show(object.Type()), object.Val().ExactString())
		case *types.Var:
			add("var %s %s", name, show(object.Type()))
		case *types.Func:
			add("func %s%s%s", name, parameters(object.Signature().TypeParams()), strings.TrimPrefix(show(object.Type()), "func"))
		case *types.TypeName:
			declared := name
			if named, ok := object.Type().(*types.Named); ok {
				declared += parameters(named.TypeParams())
			}
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				add("type %s struct", declared)
				eachField(fields, func(f *types.Var) { add("type %s field %s %s", name, f.Name(), show(f.Type())) })
			} else {
				add("type %s %s", declared, show(object.Type().Underlying())) // whole, since an interface cannot grow
			}
			onValue := types.NewMethodSet(object.Type())
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if m := method.Obj(); m.Exported() {
					star := map[bool]string{true: "*"}[onValue.Lookup(pkg, m.Name()) == nil]
					add("type %s method %s%s%s", name, star, m.Name(), strings.TrimPrefix(show(m.Type()), "func"))
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func eachField(fields *types.Struct, visit func(*types.Var)) {
	for f := range fields.Fields() {
		if inner, ok := f.Type().Underlying().(*types.Struct); f.Exported() {
			visit(f)
		} else if ok && f.Embedded() {
			eachField(inner, visit)
		}
	}
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for v := range tuple.Variables() {
		variables = append(variables, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(variables...)
}
