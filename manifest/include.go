package manifest

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// isInclusion reports whether n is {env: NAME} or {file: PATH}.
func isInclusion(n *yaml.Node) bool {
	return n.Kind == yaml.MappingNode && len(n.Content) == 2 &&
		(n.Content[0].Value == "env" || n.Content[0].Value == "file") &&
		resolved(n.Content[1]).Kind == yaml.ScalarNode && !isNull(n.Content[1])
}

// include returns the content of a variable or file: as it is if verbatim, else
// as tidy text. Empty content is a fault, since it would mean "left out", and is
// what a pipeline makes of a secret that it lacks.
func (r *reader) include(from, name string, verbatim bool) (string, error) {
	what, read := "variable", r.variable
	if from == "file" {
		what, read = "file", r.includedFile
	}
	content, err := read(name)
	if err == nil && !verbatim {
		content, err = tidy(content)
	}
	if err == nil && content == "" {
		err = errors.New("is empty")
	}
	if err != nil {
		return "", fmt.Errorf("%s %.200q: %w", what, name, err)
	}
	return content, nil
}

func (r *reader) variable(name string) (string, error) {
	if r.LookupEnv == nil {
		return "", errors.New("{env: NAME} is turned off here")
	}
	value, set := r.LookupEnv(name)
	if !set {
		return "", errors.New("is not set")
	}
	return value, nil
}

func (r *reader) includedFile(path string) (string, error) {
	if r.Open == nil {
		return "", errors.New("{file: PATH} is turned off here")
	}
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.file), path)
	}
	// A pipe can be read only once, and many objects may name one file.
	if content, read := r.included[path]; read {
		return content, nil
	}
	file, err := r.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := readAtMost(file, maxIncludedBytes)
	if err != nil {
		return "", err
	}
	r.included[path] = string(data)
	return r.included[path], nil
}

// tidy undoes what editors add: a byte-order mark, CRLF, and the line end after
// a single line such as a password.
func tidy(content string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.ValidString(text) {
		return "", errors.New("is not UTF-8 text")
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if line := strings.TrimRight(text, "\r\n"); !strings.Contains(line, "\n") {
		return line, nil
	}
	return text, nil
}
