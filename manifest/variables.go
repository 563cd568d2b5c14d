package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/suggest"
)

// Vars holds the values that a version 2 manifest names as ${{ name }}.
type Vars map[string]Value

// ReadVars reads a YAML or JSON mapping of names to values of any type.
func ReadVars(source Source) (Vars, error) {
	value, err := ReadValue(source)
	if err != nil {
		return nil, err
	}
	var vars Vars
	err = Decoder{}.DecodeValue(value, &vars)
	return vars, err
}

// With returns the variables of both. Those of more win.
func (v Vars) With(more Vars) Vars {
	both := Vars{}
	maps.Copy(both, v)
	maps.Copy(both, more)
	return both
}

const (
	opening = "${{"
	// escapedOpening stands for the text of opening.
	escapedOpening = "$" + opening
	namePattern    = `[ \t\xA0]*([A-Za-z_][\w-]*)[ \t\xA0]*`
)

var (
	reference = regexp.MustCompile(`\$\{\{` + namePattern + `\}\}`)
	// substitutable also finds an escape, and an opening that starts no reference.
	substitutable = regexp.MustCompile(`\$\$\{\{|\$\{\{(?:` + namePattern + `\}\})?`)
)

// substitute replaces the references in n and below it. An alias is left alone,
// since its anchor is met too.
func (r *reader) substitute(n *yaml.Node) {
	for child := range untilFull(r, n.Content) {
		r.substitute(child)
	}
	if n.Kind != yaml.ScalarNode || !strings.Contains(n.Value, opening) {
		return
	}
	if match := reference.FindStringSubmatch(n.Value); match != nil && match[0] == n.Value {
		r.substituteWhole(n, match[1])
	} else {
		r.substituteInText(n)
	}
}

func (r *reader) substituteWhole(n *yaml.Node, name string) {
	value, err := r.variableNamed(name)
	if err != nil {
		r.fail(n, "", err)
	} else if r.reserve(n, countNodes(value.orNull())*bytesPerNode) {
		anchor := n.Anchor
		r.copyValue(n, value.orNull(), Position{value.file, n.Line})
		n.Anchor = anchor
	}
}

// copyValue writes out from at the line of its reference, where faults are reported.
func (r *reader) copyValue(to, from *yaml.Node, at Position) {
	from = resolved(from)
	*to = yaml.Node{Kind: from.Kind, Tag: from.ShortTag(), Value: from.Value, Line: at.Line}
	for _, child := range from.Content {
		to.Content = append(to.Content, new(yaml.Node))
		r.copyValue(to.Content[len(to.Content)-1], child, at)
	}
	r.substituted[to] = substitution{file: at.File}
}

// substitution is what is known of a node that a variable gave.
type substitution struct {
	// file is where the variable was written, from which its {file: PATH} starts.
	file string
	// included is true of text that holds the content of {env: NAME} or {file: PATH}.
	included bool
}

func (r *reader) substituteInText(n *yaml.Node) {
	var text strings.Builder
	var end int
	at := r.position(n)
	if n.Style&yaml.LiteralStyle != 0 {
		at.Line++
	}
	for match := range untilFull(r, substitutable.FindAllStringSubmatchIndex(n.Value, -1)) {
		between := n.Value[end:match[0]]
		if n.Style&yaml.LiteralStyle != 0 {
			at.Line += strings.Count(between, "\n")
		}
		var piece string
		var err error
		switch end = match[1]; {
		case n.Value[match[0]:end] == escapedOpening:
			piece = opening
		case match[2] < 0:
			err = fmt.Errorf("a variable is written as ${{ name }}, with no expression; for the text %s write %s", opening, escapedOpening)
		default:
			piece, err = r.textOf(n.Value[match[2]:match[3]], n)
		}
		if err != nil {
			r.failAt(at, "", err)
		} else if r.reserve(n, len(piece)) {
			text.WriteString(between + piece)
		}
	}
	n.Value = text.String() + n.Value[end:]
}

// textOf gives a variable that stands within the text of n.
func (r *reader) textOf(name string, n *yaml.Node) (string, error) {
	value, err := r.variableNamed(name)
	switch node := value.orNull(); {
	case err != nil:
		return "", err
	case isInclusion(node):
		r.substituted[n] = substitution{included: true}
		return r.include(inclusion{from: node.Content[0].Value, name: resolved(node.Content[1]).Value}, value.file, true)
	case node.Kind != yaml.ScalarNode || isNull(node):
		return "", fmt.Errorf("variable %q is %s, which cannot stand inside text", name, describe(node))
	default:
		return node.Value, nil
	}
}

func (r *reader) variableNamed(name string) (Value, error) {
	value, given := r.Vars[name]
	switch {
	case given:
		r.usedVars[name] = true
		return value, nil
	case len(r.Vars) == 0:
		return value, fmt.Errorf("unknown variable %.64q: none is given", name)
	}
	return value, suggest.Undefined("variable", name, slices.Sorted(maps.Keys(r.Vars)))
}

// refuseVariables reports what is plainly meant as a variable in a version 1
// document, where it would be written to the device as it stands.
func (r *reader) refuseVariables(n *yaml.Node) {
	for child := range untilFull(r, n.Content) {
		r.refuseVariables(child)
	}
	if !strings.Contains(n.Value, opening) {
		return
	}
	for _, match := range reference.FindAllStringSubmatch(n.Value, -1) {
		if _, given := r.Vars[match[1]]; given || r.bareReferences {
			r.fail(n, "", errors.New("variables need version: 2"))
			return
		}
	}
}

// Between [ ] and { }, YAML ends unquoted text at a brace. Two of Unicode's
// noncharacters stand in for those of a reference while such a file is parsed.
const openingMask, closingMask = "$\uFDD0", "\uFDD1"

// masked returns nil if there is nothing to mask.
func masked(data []byte) []byte {
	if data = asUTF8(data); !reference.Match(data) || bytes.ContainsAny(data, "\uFDD0\uFDD1") {
		return nil
	}
	return reference.ReplaceAllFunc(data, func(match []byte) []byte {
		return slices.Concat([]byte(openingMask), match[len(opening):len(match)-len("}}")], []byte(closingMask))
	})
}

var unmasking = strings.NewReplacer(openingMask, opening, closingMask, "}}")

func unmask(n *yaml.Node) {
	n.Value = unmasking.Replace(n.Value)
	for _, child := range n.Content {
		unmask(child)
	}
}

// escapeReferences keeps the text in n and below it from being read as variables.
func escapeReferences(n *yaml.Node) {
	n.Value = strings.ReplaceAll(n.Value, opening, escapedOpening)
	for _, child := range n.Content {
		escapeReferences(child)
	}
}
