package tmsh

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Node is a word, or a block in braces.
type Node struct {
	Line int
	// Raw is a word without its quotes, with its backslashes.
	Raw     string
	IsBlock bool
	Block   []Node
}

var escape = regexp.MustCompile(`\\([\\"?*#{}\[\] ;|])`)

// Text is the word without the backslashes that tmsh adds.
func (n Node) Text() string {
	if !strings.Contains(n.Raw, `\`) {
		return n.Raw
	}
	return escape.ReplaceAllString(n.Raw, "$1")
}

const maxDepth = 32

var errUnclosed = errors.New("a brace is not closed")

type scanner struct {
	rest string
	line int
}

// parseNodes reads text up to the brace that closes it, which must come last.
func parseNodes(text string, line int) ([]Node, error) {
	s := &scanner{text, line}
	nodes, err := s.block(0)
	if s.skipSpace(); err == nil && s.rest != "" {
		err = fmt.Errorf("line %d follows its closing brace, and is not part of any object", s.line)
	}
	return nodes, err
}

func (s *scanner) advance(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

// skipSpace also passes over lines that are comments.
func (s *scanner) skipSpace() {
	for before := s.line; ; {
		s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\r\n")))
		if s.line == before || !strings.HasPrefix(s.rest, "#") {
			return
		}
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.advance(len(comment))
	}
}

func (s *scanner) block(depth int) (nodes []Node, err error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("its braces are more than %d deep", maxDepth)
	}
	for s.skipSpace(); s.rest != ""; s.skipSpace() {
		node := Node{Line: s.line}
		switch s.rest[0] {
		case '}':
			s.advance(1)
			return nodes, nil
		case '{':
			s.advance(1)
			node.IsBlock = true
			node.Block, err = s.block(depth + 1)
		case '"':
			s.advance(1)
			if node.Raw = s.until(`"`); s.rest == "" {
				return nil, fmt.Errorf("the quote on line %d is not closed", node.Line)
			}
			s.advance(1)
		default:
			node.Raw = s.until(" \t\r\n{}")
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nil, errUnclosed
}

// until takes the text before the first of ends that has no backslash before it.
func (s *scanner) until(ends string) string {
	n := 0
	for n < len(s.rest) && !strings.ContainsRune(ends, rune(s.rest[n])) {
		if s.rest[n] == '\\' && n+1 < len(s.rest) {
			n++
		}
		n++
	}
	text := s.rest[:n]
	s.advance(n)
	return text
}
