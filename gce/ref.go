package gce

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// Ref names another object. Two are the same if project, scope, collection and
// name are, however each is spelled:
//
//	https://www.googleapis.com/compute/v1/projects/p/zones/z/instances/web
//	projects/p/zones/z/instances/web
//	zones/z/instances/web    in the client's project
//	z/web                    in that zone, or region
//	instances/web            in the scope of the object that refers to it
//	web                      the same, where the field leaves one collection
//
// A URL may have any host and any version of the API. A project must be given by
// its ID, since Google answers a project number with the ID. A Ref that is read
// back has the third form, or the second if it is to another project.
type Ref string

// RefTo returns the reference to an object of this package.
func RefTo(object reconcile.Object) Ref { return Ref(object.ObjectID().Key) }

// url is the spelling that the API takes everywhere, and answers with.
func (r Ref) url(project string) string {
	l, ok := parseLink(string(r))
	if !ok {
		return string(r)
	}
	return "https://www.googleapis.com/compute/v1/projects/" + cmp.Or(l.project, project) + "/" + l.path()
}

func (r Ref) link() link {
	l, _ := parseLink(string(r))
	return l
}

// link is a parsed reference. Its project is empty for the client's own.
type link struct{ project, scope, collection, name string }

var (
	namePattern = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)
	// linkPrefix is all that may come before the scope.
	linkPrefix = regexp.MustCompile(`^(?:https?://[^/]+)?/?(?:compute/[^/]+/)?(?:projects/([^/]+)/)?$`)
)

// parseLink reads the spellings that need no context. It works from the end, so
// that a key, by far the most common, needs no pattern.
func parseLink(text string) (l link, ok bool) {
	parts := make([]string, 0, 4) // a key's parts stay off the heap
	for part := range strings.SplitSeq(text, "/") {
		parts = append(parts, part)
	}
	start := len(parts) - 4
	if start < 0 || parts[start] != "regions" && parts[start] != "zones" {
		if start++; start < 0 || parts[start] != global {
			return link{}, false
		}
	}
	if slices.Contains(parts[start:], "") {
		return link{}, false
	}
	end := len(parts) - 2
	l = link{scope: strings.Join(parts[start:end], "/"), collection: parts[end], name: parts[end+1]}
	if start == 0 {
		return l, true
	}
	m := linkPrefix.FindStringSubmatch(strings.Join(parts[:start], "/") + "/")
	if m == nil {
		return link{}, false
	}
	l.project = m[1]
	return l, true
}

func (l link) path() string { return l.scope + "/" + l.collection + "/" + l.name }

// ref is the canonical spelling, as seen from a project.
func (l link) ref(project string) Ref {
	if l.project == "" || l.project == project {
		return Ref(l.path())
	}
	return Ref("projects/" + l.project + "/" + l.path())
}

// region is "regions/…" for a zone or a region, and otherwise global.
func (l link) region() string {
	if zone, ok := strings.CutPrefix(l.scope, "zones/"); ok {
		return "regions/" + zone[:max(strings.LastIndexByte(zone, '-'), 0)]
	}
	return l.scope
}

// check makes sure that the link can exist, and so is safe in a path.
func (l link) check() error {
	switch {
	case l.project != "" && strings.Trim(l.project, "0123456789") == "":
		return errors.New("gives the project's number, which Google answers with its ID; give the ID")
	case l.project != "" && !projectPattern.MatchString(l.project):
		return errors.New("has an invalid project ID")
	case !isName(lastSegment(l.scope)):
		return errors.New("has an invalid region or zone")
	}
	return checkName(l.name)
}

// isName keeps the length and the last character out of the pattern, which then
// needs no backtracking.
func isName(text string) bool {
	return len(text) <= 63 && !strings.HasSuffix(text, "-") && namePattern.MatchString(text)
}

func checkName(name string) error {
	if !isName(name) {
		return errors.New("is not a valid name: up to 63 of a-z, 0-9 and -, with a letter first and no - last")
	}
	return nil
}

// refRule says what a field can refer to.
type refRule struct {
	// collections are those allowed; a bare name means the first.
	collections []collection
	// explicit fields take no bare name, and local ones stay in the region.
	explicit, local bool
}

// verbatim reports whether text is a value of the field that is no link, and
// gives its one spelling.
func (r refRule) verbatim(text string) (string, bool) {
	switch {
	case r.collections[0] == addresses:
		ip, err := netip.ParseAddr(text)
		return ip.String(), err == nil
	case strings.Contains(text, "/locations/"): // of another API, such as Certificate Manager
		return text, true
	}
	return text, r.explicit && (text == "all-apis" || text == "vpc-sc")
}

// resolve gives the canonical form of a reference that the object at from makes.
// Beside an error, it gives the best form that there is.
func (r refRule) resolve(text string, from link, project string) (Ref, error) {
	if spelled, ok := r.verbatim(text); ok {
		return Ref(spelled), nil
	}
	l, ok := parseLink(text)
	if !ok {
		var err error
		if l, err = r.complete(text, from); err != nil {
			return Ref(text), err
		}
	}
	err := l.check()
	switch {
	case r.index(l.collection) < 0:
		err = fmt.Errorf("must be one of the %s", r.choices())
	case r.local && l.region() != from.region() && l.collection != "serviceAttachments":
		err = fmt.Errorf("must be in the same scope, %s", from.region())
	}
	return l.ref(project), err
}

// complete reads "name", "collection/name" and "place/name".
func (r refRule) complete(text string, from link) (link, error) {
	first, name, qualified := strings.Cut(text, "/")
	if !qualified {
		first, name = "", text
	}
	c, place := r.collections[0], first
	switch i := r.index(first); {
	case !isName(name), qualified && i < 0 && !isName(first):
		return link{}, errors.New("is neither a name nor a link")
	case i >= 0:
		c, place = r.collections[i], ""
	case r.explicit:
		return link{}, fmt.Errorf("is ambiguous; put its collection before the name, as in %q", c.name+"/"+name)
	}
	l := link{collection: c.name, name: name}
	switch {
	case place == global && c.levels&inGlobal != 0, place == "" && c.levels == inGlobal:
		l.scope = global
	case place != "" && c.levels == inZone:
		l.scope = "zones/" + place
	case place != "" && c.levels&inRegion != 0:
		l.scope = "regions/" + place
	case place != "":
		return link{}, fmt.Errorf("names a place, but %s are global", c.name)
	case c.levels&levelOf(from.scope) != 0:
		l.scope = from.scope
	case c.levels&levelOf(from.region()) != 0:
		l.scope = from.region()
	case c.levels == inZone:
		return link{}, fmt.Errorf("is ambiguous; give its zone, as in %q", "ZONE/"+name)
	default:
		return link{}, fmt.Errorf("is ambiguous; give its region, as in %q", "REGION/"+name)
	}
	return l, nil
}

func (r refRule) index(name string) int {
	return slices.IndexFunc(r.collections, func(c collection) bool { return c.name == name })
}

func (r refRule) choices() string {
	names := make([]string, len(r.collections))
	for i, c := range r.collections {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}
