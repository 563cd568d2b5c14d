package nscli

import (
	"errors"
	"strings"
)

const (
	blanks = " \t\r\n"
	// delimiters can follow the q of a q-string. Those in nameMarks can also follow the q of a name.
	delimiters = "{<[(/|~$^+&%`?!*,;" + nameMarks
	nameMarks  = "#:@="
)

var (
	closers = map[byte]byte{'{': '}', '<': '>', '[': ']', '(': ')'}
	escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\'': '\'', '\\': '\\'}

	errOpenQuote   = errors.New("a quotation is not closed")
	errParentheses = errors.New("its parentheses do not match")
)

// word is an argument without its quotation marks. A bare one had none.
type word struct {
	text string
	bare bool
}

func (w word) isOption() bool {
	return w.bare && len(w.text) > 1 && w.text[0] == '-' && (w.text[1] < '0' || w.text[1] > '9')
}

func isBlank(c byte) bool { return strings.IndexByte(blanks, c) >= 0 }

// split gives the words of a line, up to a comment or an error.
func split(line string) (words []word, err error) {
	for {
		if line = strings.TrimLeft(line, blanks); line == "" || line[0] == '#' {
			return words, nil
		}
		var w word
		switch {
		case line[0] == '"' || line[0] == '\'':
			w, line, err = cutQuoted(line)
		case len(line) > 1 && line[0] == 'q' && strings.IndexByte(delimiters, line[1]) >= 0:
			w, line, err = cutQString(line)
		default:
			w, line, err = cutBare(line)
		}
		if err != nil {
			return words, err
		}
		words = append(words, w)
	}
}

// cutQuoted reads "…" or '…'. A backslash that starts no escape stands for itself.
func cutQuoted(line string) (w word, rest string, err error) {
	var text strings.Builder
	for i := 1; i < len(line); i++ {
		c := line[i]
		if c == line[0] {
			return word{text: text.String()}, line[i+1:], nil
		}
		if c == '\\' && i+1 < len(line) && escapes[line[i+1]] != 0 {
			i++
			c = escapes[line[i]]
		}
		text.WriteByte(c)
	}
	return word{}, "", errOpenQuote
}

// cutQString reads q{…}, which has no escapes and ends at a closer that ends a word.
func cutQString(line string) (w word, rest string, err error) {
	closer, paired := closers[line[1]]
	if !paired {
		closer = line[1]
	}
	mayBeName := strings.IndexByte(nameMarks, closer) >= 0
	for i := 2; i < len(line); i++ {
		if line[i] != closer {
			continue
		}
		if i+1 == len(line) || isBlank(line[i+1]) {
			return word{text: line[2:i]}, line[i+1:], nil
		}
		if mayBeName {
			break
		}
	}
	if mayBeName {
		return cutBare(line)
	}
	return word{}, "", errOpenQuote
}

// cutBare reads up to a blank that is outside quotation marks and parentheses,
// so that an expression such as HTTP.REQ.URL.EQ("/a b") is one word.
func cutBare(line string) (w word, rest string, err error) {
	var quote byte
	depth, end := 0, 0
	for ; end < len(line) && depth >= 0 && (quote != 0 || depth > 0 || !isBlank(line[end])); end++ {
		switch c := line[end]; {
		case quote != 0 && c == '\\':
			end++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	switch {
	case quote != 0:
		return word{}, "", errOpenQuote
	case depth != 0:
		return word{}, "", errParentheses
	}
	return word{text: line[:end], bare: true}, line[end:], nil
}
