package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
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

// inclusion is {env: NAME} or {file: PATH}. Unless it is verbatim, its content is tidied.
type inclusion struct {
	from, name string
	verbatim   bool
}

// reading is what came of reading a variable or file.
type reading struct {
	content string
	err     error
}

// ErrInclusion matches the fault of an {env: NAME} or {file: PATH} that cannot be read.
var ErrInclusion = errors.New("a variable or file cannot be included")

type failedInclusion struct{ error }

func (e failedInclusion) Unwrap() error        { return e.error }
func (e failedInclusion) Is(target error) bool { return target == ErrInclusion }

// include returns the content of a variable or file that the source names, for a
// field that may be secret.
func (r *reader) include(in inclusion, source string, secret bool) (string, error) {
	what, written := "variable", in.name
	if in.from == "file" {
		if what, in.name = "file", filepath.Clean(filepath.FromSlash(in.name)); !filepath.IsAbs(in.name) {
			in.name = filepath.Join(filepath.Dir(source), in.name)
		}
	}
	read := r.readOnce(in)
	switch {
	case read.err == nil:
		return read.content, nil
	case isFitToShow(in.from, written, secret):
		return "", failedInclusion{fmt.Errorf("%s %q: %w", what, written, read.err)}
	case errors.As(read.err, new(*inclusionError)):
	case errors.Is(read.err, fs.ErrNotExist):
		read.err = fs.ErrNotExist
	default: // the system's errors repeat the name
		read.err = errors.New("cannot be read")
	}
	return "", failedInclusion{fmt.Errorf("%s: %w; its name is not shown, since it may be the value itself, which needs no {%s: …}", what, read.err, in.from)}
}

// inclusionError is a fault of our own wording, which does not repeat the name.
type inclusionError struct{ text string }

func (e *inclusionError) Error() string { return e.text }

var (
	variableName       = regexp.MustCompile(`^[A-Za-z_][\w.-]*$`)
	secretVariableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	secretFileName     = regexp.MustCompile(`^(?:(?:\.{0,2}|~|[A-Za-z]:)[/\\][\w./\\ -]+|[\w./\\-]+\.[a-z][a-z0-9]{1,7})$`)
)

// isFitToShow tells a name from a value that was put in its place. For a secret,
// only what plainly has the form of a name will do.
func isFitToShow(from, name string, secret bool) bool {
	const longestName = 200
	switch {
	case len(name) > longestName, strings.ContainsAny(name, "\r\n"), strings.Contains(name, "-----"):
		return false
	case from == "file":
		return !secret || secretFileName.MatchString(name)
	case secret:
		return secretVariableName.MatchString(name)
	}
	return variableName.MatchString(name)
}

// readOnce shares one copy among all that name it, and a pipe can be read only once.
// Empty content is a fault, since it would mean "left out", and is what a pipeline
// makes of a secret that it lacks.
func (r *reader) readOnce(in inclusion) reading {
	read, done := r.included[in]
	switch {
	case done:
		return read
	case !in.verbatim:
		if read = r.readOnce(inclusion{in.from, in.name, true}); read.err == nil {
			read.content, read.err = tidy(read.content)
		}
	case in.from == "file":
		read.content, read.err = r.includedFile(in.name)
	default:
		read.content, read.err = r.variable(in.name)
	}
	if read.err == nil && read.content == "" {
		read.err = &inclusionError{"is empty"}
	}
	r.reserve(nil, len(read.content))
	r.included[in] = read
	return read
}

func (r *reader) variable(name string) (string, error) {
	if r.LookupEnv == nil {
		return "", &inclusionError{"{env: NAME} is turned off here"}
	}
	value, set := r.LookupEnv(name)
	if !set {
		return "", &inclusionError{"is not set"}
	}
	return value, nil
}

func (r *reader) includedFile(path string) (string, error) {
	if r.Open == nil {
		return "", &inclusionError{"{file: PATH} is turned off here"}
	}
	file, err := r.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := readAtMost(file, maxIncludedBytes)
	return string(data), err
}

// tidy undoes what editors add: a byte-order mark, CRLF, and the line end and blank
// lines after a single line such as a password.
func tidy(content string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.ValidString(text) {
		return "", &inclusionError{"is not UTF-8 text"}
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if line, rest, _ := strings.Cut(text, "\n"); strings.TrimSpace(rest) == "" {
		return strings.TrimRight(line, "\r"), nil
	}
	return text, nil
}
