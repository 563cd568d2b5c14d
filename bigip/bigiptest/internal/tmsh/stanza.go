// Package tmsh parses a BIG-IP's saved configuration, which is also what tmsh lists.
package tmsh

import (
	"errors"
	"regexp"
	"strings"
)

// Stanza is one object, such as `ltm pool /Common/web { … }`.
type Stanza struct {
	Line int
	// Heading has the words before the brace.
	Heading []string
	Body    []Node
	// Script is an iRule's code, exactly as it was written.
	Script string
	// Err says why the text from Line on is no stanza.
	Err error
}

var (
	heading = regexp.MustCompile(`^([ \t]*)(?:analytics|api-protection|apm|asm|auth|cli|cm|gtm|ilx|ltm|mgmt|net|pem|saas|security|sys|vcmp|wam|wom) +[a-z][^{}]*\{`)
	// fullHeading is sure enough to be taken for one even when it is indented.
	fullHeading = regexp.MustCompile(`^[ \t]*(?:ltm|gtm|net) [a-z0-9 -]+ "?/`)
	prompt      = regexp.MustCompile(`^\S+@\(.*\(tmos[^)]*\)#|^\[\S+@\S+\] \S+ #`)
)

// Parse splits text at its headings before it looks inside, so that a fault in
// one stanza, or an iRule whose braces do not pair, spoils no other.
func Parse(text string) (stanzas []Stanza) {
	var chunk []string
	first, number, previous := 1, 0, ""
	flush := func() {
		if s, ok := parseStanza(chunk, first); ok {
			stanzas = append(stanzas, s)
		}
		chunk, first = nil, number
	}
	for line := range strings.SplitSeq(text, "\n") {
		if number++; prompt.MatchString(line) {
			line = ""
		}
		if startsStanza(line, previous, len(chunk) > 0 && isRule(chunk[0])) {
			flush()
		}
		if chunk = append(chunk, line); !isBlank(line) {
			previous = line
		}
	}
	flush()
	return stanzas
}

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func startsStanza(line, previous string, inRule bool) bool {
	match := heading.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	closed := previous == "" || strings.HasSuffix(strings.TrimSpace(previous), "}")
	if match[1] != "" {
		return closed && fullHeading.MatchString(line)
	}
	return closed || !inRule || fullHeading.MatchString(line)
}

var ruleHeading = regexp.MustCompile(`^[ \t]*(?:ltm|gtm) +rule +[^{}]*\{`)

func isRule(line string) bool { return ruleHeading.MatchString(line) }

// parseStanza reports false for a chunk with nothing in it.
func parseStanza(lines []string, first int) (Stanza, bool) {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines, first = lines[1:], first+1
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return Stanza{}, false
	}
	s, text := Stanza{Line: first}, strings.Join(lines, "\n")
	start := heading.FindString(lines[0])
	if start == "" {
		s.Err = errors.New("it is not part of any object")
		return s, true
	}
	words, _ := parseNodes(strings.TrimSuffix(start, "{")+"}", first)
	for _, word := range words {
		s.Heading = append(s.Heading, word.Text())
	}
	if isRule(start) {
		s.Script, s.Body, s.Err = parseRule(text[len(start):], first)
	} else {
		s.Body, s.Err = parseNodes(text[len(start):], first)
	}
	return s, true
}

// The device saves a rule's few properties among its code.
const ruleProperty = `(?:[ \t]*(?:app-service|partition|ignore-verification|verification-status|definition-signature|definition-checksum|plugin) \S+|[ \t]*nodelete nowrite *|    metadata \{\n(?:        .*\n)*    \})`

var (
	leadingProperties  = regexp.MustCompile(`^(?:` + ruleProperty + `\n)+`)
	trailingProperties = regexp.MustCompile(`(?:\n` + ruleProperty + `)+$`)
)

func parseRule(text string, line int) (script string, properties []Node, err error) {
	script, closed := strings.CutSuffix(strings.TrimRight(text, " \t"), "}")
	if !closed {
		return "", nil, errUnclosed
	}
	script = strings.TrimPrefix(strings.TrimLeft(script, " \t"), "\n")
	script = strings.TrimSuffix(strings.TrimRight(script, " \t"), "\n")
	leading := leadingProperties.FindString(script)
	script = script[len(leading):]
	trailing := trailingProperties.FindString(script)
	properties, err = parseNodes(strings.Replace(leading, "nodelete nowrite", "", 1)+trailing+"}", line)
	return strings.TrimSuffix(script, trailing), properties, err
}
