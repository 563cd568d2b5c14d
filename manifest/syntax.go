package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// parse returns the documents of data that are not empty. It returns none only
// after a fault.
func (r *reader) parse(data []byte) []*yaml.Node {
	if len(data) > maxSourceBytes {
		r.fail(nil, "", tooLarge(maxSourceBytes))
		return nil
	}
	if err := checkValueCount(data); err != nil {
		r.fail(nil, "", err)
		return nil
	}
	r.expansion.anchors = nil // or they would keep an earlier file in memory
	roots, err := parseYAML(asYAML(data))
	if r.bareReferences = false; err != nil {
		if text := masked(data); text != nil {
			roots, err = parseYAML(text)
			r.bareReferences = true
		}
	}
	if err != nil {
		r.syntaxFault(err, data)
		return nil
	}
	var documents []*yaml.Node
	for _, root := range roots {
		if r.bareReferences {
			unmask(root)
		}
		if _, at, err := r.expansion.measure(root, 0); err != nil {
			r.fail(at, "", err)
			return nil
		}
		if !isNull(root) {
			documents = append(documents, root)
		}
	}
	if len(documents) == 0 {
		r.fail(nil, "", errors.New("is empty"))
	}
	return documents
}

func parseYAML(data []byte) (roots []*yaml.Node, err error) {
	for parser := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := parser.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		roots = append(roots, document.Content[0])
	}
}

// asUTF8 converts UTF-16. What is neither is left for the parser to report.
func asUTF8(data []byte) []byte {
	if utf8.Valid(data) {
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// asYAML respells the little that JSON has and the YAML parser lacks: an escaped
// slash, an emoji as two escapes (Python's way), and a few raw control characters.
func asYAML(data []byte) []byte {
	unusual := func(r rune) bool { return r == '\\' || r > '~' }
	if !json.Valid(bytes.TrimPrefix(data, []byte("\uFEFF"))) || !bytes.ContainsFunc(data, unusual) {
		return data
	}
	escapes := regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|[\x7f-\x9f\x{2028}\x{2029}]`)
	return escapes.ReplaceAllFunc(data, func(escape []byte) []byte {
		var text string
		if json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &text) != nil {
			return escape
		}
		return []byte(strings.Trim(strconv.QuoteToASCII(text), `"`))
	})
}

var (
	slashComment = regexp.MustCompile(`(?m)^\s{0,4}// `)
	bareEntry    = regexp.MustCompile(`ignore: [^'"\n]*\w\[`)
)

// syntaxFault moves the line number out of the parser's message, and names
// the usual causes, which are hard to see.
func (r *reader) syntaxFault(err error, data []byte) {
	var at yaml.Node
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	switch before, _, pasted := bytes.Cut(data, []byte("\u00a0")); {
	case strings.HasPrefix(message, "unknown anchor"):
		// The name may be a password that starts with a star.
		message = "an alias has no anchor; quote text that starts with *"
	case strings.Contains(message, "UTF-8"):
		message += "; save the file as UTF-8"
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("```")):
		message += "; remove the lines of ``` around it"
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with spaces, and quote text that starts with @, ` or %"
	case pasted:
		message += fmt.Sprintf("; line %d has a no-break space, as text from a web page does", bytes.Count(before, []byte("\n"))+1)
	case bareEntry.Match(data):
		message += `; a path with brackets needs quotes, as in "members[w1:80].weight"`
	case slashComment.Match(data):
		message += "; a comment starts with #, not //"
	}
	r.fail(&at, "", fmt.Errorf("not valid YAML or JSON: %s", message))
}

// resolved follows an alias.
func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return resolved(n).Tag == "!!null" }

// isBlank reports whether nothing at all was written for n.
func isBlank(n *yaml.Node) bool { return isNull(n) && n.Value == "" }

// entry is one key of a mapping and its value.
type entry struct{ key, value *yaml.Node }

type entries []entry

// value returns nil if key is missing or null.
func (all entries) value(key string) *yaml.Node {
	i := slices.IndexFunc(all, func(e entry) bool { return e.key.Value == key })
	if i < 0 || isNull(all[i].value) {
		return nil
	}
	return resolved(all[i].value)
}

// entries lists a mapping's own keys and then those that it merges in with <<.
func (r *reader) entries(n *yaml.Node, path, expected string) (entries, bool) {
	if n = resolved(n); n.Kind != yaml.MappingNode {
		r.mismatch(n, path, expected)
		return nil, false
	}
	all := make(entries, 0, len(n.Content)/2)
	lines := map[string]int{}
	var merged []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := resolved(pair[0]), resolved(pair[1])
		switch line, repeated := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			r.mismatch(key, path, "a name as a key")
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case repeated:
			r.fail(pair[0], path, fmt.Errorf("duplicate key %.64q, first given on line %d", withoutValue(key.Value), line))
		default:
			all, lines[key.Value] = append(all, entry{key, value}), key.Line
		}
	}
	for _, source := range merged {
		inherited, _ := r.entries(source, path, "a mapping to merge")
		for _, e := range inherited {
			if _, overridden := lines[e.key.Value]; !overridden {
				all, lines[e.key.Value] = append(all, e), e.key.Line
			}
		}
	}
	return all, true
}

// elements lists the elements of a sequence. A null one is a fault.
func (r *reader) elements(n *yaml.Node, path string) []*yaml.Node {
	if n = resolved(n); n.Kind != yaml.SequenceNode {
		r.mismatch(n, path, "a list such as [a, b]")
		return nil
	}
	all := make([]*yaml.Node, 0, len(n.Content))
	for _, element := range n.Content {
		if isNull(element) {
			r.fail(element, path, errors.New("an element of the list is empty"))
		} else {
			all = append(all, element)
		}
	}
	return all
}

func (r *reader) mismatch(n *yaml.Node, path, expected string) {
	err := fmt.Errorf("expected %s, found %s", expected, describe(n))
	if from, ok := r.substituted[n]; ok && from == (substitution{}) && n.Kind == yaml.ScalarNode {
		err = fmt.Errorf("%w; a variable that is given as text stays text, so put this one in a file of variables", err)
	}
	r.fail(n, path, err)
}

func describe(n *yaml.Node) string {
	switch {
	case isNull(n):
		return "nothing"
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	}
	return "a single value"
}
