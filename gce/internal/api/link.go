package api

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Global is the scope of what is in no region or zone.
const Global = "global"

// MaxName is the length of the longest name.
const MaxName = 63

// Link is a parsed reference. Its Project is empty for the client's own.
type Link struct{ Project, Scope, Collection, Name string }

// LinkOf is the link in text, or zero.
func LinkOf(text string) Link {
	l, _ := ParseLink(text)
	return l
}

var (
	// projectPattern allows for domain-scoped IDs, such as "example.com:shop".
	projectPattern = regexp.MustCompile(`^([-a-z0-9.]+:)?[a-z][-a-z0-9]*$`)
	namePattern    = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)
	// linkPrefix is all that may come before the scope.
	linkPrefix = regexp.MustCompile(`^(?:https?://[^/]+)?/?(?:compute/[^/]+/)?(?:projects/([^/]+)/)?$`)
)

// ParseLink reads the spellings that need no context. It works from the end, so
// that a key, by far the most common, needs no pattern.
func ParseLink(text string) (l Link, ok bool) {
	parts := make([]string, 0, 4) // a key's parts stay off the heap
	for part := range strings.SplitSeq(text, "/") {
		parts = append(parts, part)
	}
	start := len(parts) - 4
	if start < 0 || parts[start] != "regions" && parts[start] != "zones" {
		if start++; start < 0 || parts[start] != Global {
			return Link{}, false
		}
	}
	if slices.Contains(parts[start:], "") {
		return Link{}, false
	}
	end := len(parts) - 2
	l = Link{Scope: strings.Join(parts[start:end], "/"), Collection: parts[end], Name: parts[end+1]}
	if start == 0 {
		return l, true
	}
	m := linkPrefix.FindStringSubmatch(strings.Join(parts[:start], "/") + "/")
	if m == nil {
		return Link{}, false
	}
	l.Project = m[1]
	return l, true
}

// Path is the link within its project, and the key of the object.
func (l Link) Path() string { return l.Scope + "/" + l.Collection + "/" + l.Name }

// From is the canonical spelling, as seen from a project.
func (l Link) From(project string) string {
	if l.Project == "" || l.Project == project {
		return l.Path()
	}
	return "projects/" + l.Project + "/" + l.Path()
}

// URL is the spelling that the API takes everywhere, and answers with. Text that
// is no link stays as it is.
func URL(text, project string) string {
	l, ok := ParseLink(text)
	if !ok {
		return text
	}
	return ProjectURL(cmp.Or(l.Project, project)) + "/" + l.Path()
}

// ProjectURL is what the links of a project start with.
func ProjectURL(project string) string {
	return "https://www.googleapis.com/compute/v1/projects/" + project
}

// Region is "regions/…" for a zone or a region, and otherwise global.
func (l Link) Region() string {
	if zone, ok := strings.CutPrefix(l.Scope, "zones/"); ok {
		return "regions/" + zone[:max(strings.LastIndexByte(zone, '-'), 0)]
	}
	return l.Scope
}

// Check makes sure that the link can exist, and so is safe in a path.
func (l Link) Check() error {
	switch {
	case l.Project != "" && !IsProject(l.Project):
		return errors.New("has an invalid project ID")
	case !IsName(LastSegment(l.Scope)):
		return errors.New("has an invalid region or zone")
	}
	return CheckName(l.Name)
}

// IsName keeps the length and the last character out of the pattern, which then
// needs no backtracking.
func IsName(text string) bool {
	return len(text) <= MaxName && !strings.HasSuffix(text, "-") && namePattern.MatchString(text)
}

// CheckName says what is wrong with a name.
func CheckName(name string) error {
	if !IsName(name) {
		return errors.New("is not a valid name: up to 63 of a-z, 0-9 and -, with a letter first and no - last")
	}
	return nil
}

// IsProject reports whether text can be a project's ID or number.
func IsProject(text string) bool { return IsProjectNumber(text) || projectPattern.MatchString(text) }

// IsProjectNumber tells a project's number from its ID.
func IsProjectNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// LastSegment is what follows the last slash.
func LastSegment(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// ExpandScopes makes URLs of a service account's scopes that are given by their ends.
func ExpandScopes(scopes []string) {
	for i, scope := range scopes {
		if !strings.Contains(scope, "/") {
			scopes[i] = "https://www.googleapis.com/auth/" + scope
		}
	}
}
