package resource

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
)

// refRule says what a field can refer to.
type refRule struct {
	*codec.Field
	// collections are those allowed; a bare name means the first.
	collections []Collection
}

func isRef(f *codec.Field) bool { return len(f.References) > 0 || f.Has("to") }

func (p *Project) ruleOf(f *codec.Field) refRule {
	rule := refRule{Field: f}
	for _, kind := range f.References {
		if !p.Has(kind) { // its package was not given to the client, so only the name is known
			kind = plural(kind)
		}
		rule.collections = append(rule.collections, p.collection(kind))
	}
	for name := range strings.FieldsFuncSeq(f.Word("to"), func(r rune) bool { return r == '|' }) {
		rule.collections = append(rule.collections, p.collection(name))
	}
	return rule
}

// plural gives the collection that Google has for a kind.
func plural(kind string) string {
	switch {
	case strings.HasSuffix(kind, "s"):
		return kind + "es"
	case strings.HasSuffix(kind, "y") && !strings.HasSuffix(kind, "ay"):
		return strings.TrimSuffix(kind, "y") + "ies"
	}
	return kind + "s"
}

// verbatim reports whether text is a value of the field that is no link, and
// gives its one spelling.
func (r refRule) verbatim(text string) (string, bool) {
	switch {
	case r.Has("ip"):
		ip, err := netip.ParseAddr(text)
		return ip.String(), err == nil
	case strings.Contains(text, "/locations/"): // of another API, such as Certificate Manager
		return text, true
	}
	return text, r.Has("explicit") && (text == "all-apis" || text == "vpc-sc")
}

// resolve gives the canonical form of a reference that the object at from makes.
// Beside an error, it gives the best form that there is.
func (r refRule) resolve(text string, from api.Link, project string) (string, error) {
	if spelled, ok := r.verbatim(text); ok {
		return spelled, nil
	}
	text, _, _ = strings.Cut(text, "?uniqueId=") // Terraform names templates so
	if r.index("instanceGroups") >= 0 {          // a manager stands for the group that it makes
		text = strings.Replace(text, "instanceGroupManagers/", "instanceGroups/", 1)
	}
	l, ok := api.ParseLink(text)
	if !ok {
		var err error
		if l, err = r.complete(text, from); err != nil {
			return text, err
		}
	}
	err := l.Check()
	switch {
	case r.index(l.Collection) < 0:
		err = fmt.Errorf("must be one of the %s", r.choices())
	case r.Has("local") && l.Region() != from.Region() && l.Collection != "serviceAttachments":
		err = fmt.Errorf("must be in the same scope, %s", from.Region())
	}
	return l.From(project), err
}

// complete reads "name", "collection/name" and "place/name".
func (r refRule) complete(text string, from api.Link) (api.Link, error) {
	first, name, qualified := strings.Cut(text, "/")
	if !qualified {
		first, name = "", text
	}
	c, place := r.collections[0], first
	switch i := r.index(first); {
	case !api.IsName(name), qualified && i < 0 && !api.IsName(first):
		return api.Link{}, errors.New("is neither a name nor a link")
	case i >= 0:
		c, place = r.collections[i], ""
	case r.Has("explicit"):
		return api.Link{}, fmt.Errorf("is ambiguous; put its collection before the name, as in %q", c.Name+"/"+name)
	}
	if c.Name == "instanceGroups" && place != "" { // a managed group can be regional
		c.Levels |= InRegion
	}
	l := api.Link{Collection: c.Name, Name: name}
	switch {
	case place == "" && (c.Levels == InGlobal || r.Has("global")):
		l.Scope = api.Global
	case place != "" && place != api.Global && c.Levels == InGlobal:
		return api.Link{}, fmt.Errorf("names a place, but %s are global", c.Name)
	case place != "":
		l.Scope = c.scopeOf(place)
	case c.Levels.has(from.Scope):
		l.Scope = from.Scope
	case c.Levels.has(from.Region()):
		l.Scope = from.Region()
	case c.Levels&InZone != 0:
		return api.Link{}, fmt.Errorf("is ambiguous; give its zone, as in %q", "ZONE/"+name)
	default:
		return api.Link{}, fmt.Errorf("is ambiguous; give its region, as in %q", "REGION/"+name)
	}
	return l, nil
}

func (r refRule) index(name string) int {
	return slices.IndexFunc(r.collections, func(c Collection) bool { return c.Name == name })
}

func (r refRule) choices() string {
	names := make([]string, len(r.collections))
	for i, c := range r.collections {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}
