package gcetest

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const (
	linkBase      = "https://www.googleapis.com/compute/v1/"
	projectNumber = "123456789012"
	global        = "global"
)

// zoneLetters lists the zones of each region.
var zoneLetters = map[string]string{
	"asia-east1": "abc", "europe-west1": "bcd", "europe-west4": "abc",
	"us-central1": "abcf", "us-east1": "bcd", "us-west1": "abc",
}

// allScopes returns "global", "regions/…" and "zones/…", sorted.
func allScopes() []string {
	scopes := []string{global}
	for region, letters := range zoneLetters {
		scopes = append(scopes, "regions/"+region)
		for _, letter := range letters {
			scopes = append(scopes, "zones/"+region+"-"+string(letter))
		}
	}
	slices.Sort(scopes)
	return scopes
}

// ref identifies an object or, without a name, a collection.
type ref struct{ project, scope, collection, name string }

func (r ref) path() string {
	return strings.TrimSuffix("projects/"+r.project+"/"+r.scope+"/"+r.collection+"/"+r.name, "/")
}

func (r ref) link() string { return linkBase + r.path() }

func (r ref) named(name string) ref { return ref{r.project, r.scope, r.collection, name} }

func (r ref) sibling(collection, name string) ref { return ref{r.project, r.scope, collection, name} }

// region is "regions/…" for a zone or a region, and otherwise "global".
func (r ref) region() string {
	if zone, ok := strings.CutPrefix(r.scope, "zones/"); ok {
		return "regions/" + zone[:max(strings.LastIndex(zone, "-"), 0)]
	}
	return r.scope
}

// level is "global", "regions" or "zones".
func level(scope string) string {
	first, _, _ := strings.Cut(scope, "/")
	return first
}

// locate adds the region or zone to a reply about r.
func (r ref) locate(reply doc) {
	if r.scope != global {
		reply[singular(level(r.scope))] = linkBase + "projects/" + r.project + "/" + r.scope
	}
}

func singular(collection string) string {
	if stem, ok := strings.CutSuffix(collection, "ies"); ok {
		return stem + "y"
	}
	if collection == "addresses" {
		return "address"
	}
	return strings.TrimSuffix(collection, "s")
}

func sortedRefs[V any](set map[ref]V) []ref {
	return slices.SortedFunc(maps.Keys(set), func(a, b ref) int {
		return cmp.Or(cmp.Compare(a.project, b.project), cmp.Compare(a.scope, b.scope),
			cmp.Compare(a.collection, b.collection), cmp.Compare(a.name, b.name))
	})
}

// refPattern also takes the simulator's own host, on which clients build links as
// they do on Google's.
var refPattern = regexp.MustCompile(`^(?:https://(?:www|compute|content)\.googleapis\.com|http://(?:127[.0-9]+|localhost|\[::1\]):[0-9]+)?/?(?:compute/(?:v1|beta|alpha)/)?` +
	`(?:projects/([^/]+)/)?(global|regions/[^/]+|zones/[^/]+)/([A-Za-z]+)/((?:family/)?[^/?]+)(?:\?uniqueId=[0-9]+)?$`)

// parse reads a reference in any spelling that the API takes.
func (c *call) parse(spelling string) (ref, bool) {
	m := refPattern.FindStringSubmatch(spelling)
	if m == nil {
		return ref{}, false
	}
	return ref{c.projectID(cmp.Or(m[1], c.target.project)), m[2], m[3], m[4]}, true
}

// refAt reads a reference that has been resolved already.
func (c *call) refAt(d doc, key string) ref {
	r, _ := c.parse(text(d, key))
	return r
}

// follow returns the body of the object that d refers to, or nil.
func (c *call) follow(d doc, key string) doc {
	if o := c.get(c.refAt(d, key)); o != nil {
		return o.body
	}
	return nil
}

// reference describes a field that refers to other objects.
type reference struct {
	// path is dotted and passes through lists.
	path string
	// to lists the collections allowed; empty allows any.
	to string
	// local demands the referrer's region, or global for a global referrer.
	local bool
	// opaque matches values that are not Compute links and are kept as they are.
	opaque *regexp.Regexp
}

// read parses one value of a reference field, without looking it up.
func (c *call) read(field reference, value any) (ref, bool) {
	spelling, _ := value.(string)
	r, ok := c.parse(spelling)
	return r, c.check(ok, field.path, value, "The URL is malformed.") &&
		c.check(field.to == "" || slices.Contains(strings.Fields(field.to), r.collection), field.path, value,
			"Unexpected resource collection '"+r.collection+"'.") &&
		c.check(!field.local || r.region() == c.target.region(), field.path, value, "The resource must be in the same scope.")
}

// need returns an object that the request refers to, if it is there and ready.
func (c *call) need(r ref) *object {
	o := c.see(r)
	if o == nil {
		c.fail(notFound(r.path()))
	} else if op := c.busy[r]; op != nil && op.target == r && (op.method == "insert" || op.method == "delete") && !c.finishing {
		c.fail(notReady(r))
	}
	return o
}

// resolve respells every reference in body and checks the new ones.
func (c *call) resolve(body doc) {
	for _, field := range c.kind.references {
		respell := func(value any) any {
			if s, _ := value.(string); field.opaque != nil && field.opaque.MatchString(s) {
				return value
			}
			r, ok := c.read(field, value)
			if k := c.kinds[r.collection]; ok && k != nil && (!k.trusted || c.kind.trusted || c.checksAll) && !c.users[r][c.target] {
				c.need(r)
			}
			return r.link()
		}
		visit(body, field.path, func(holder doc, key string) {
			items := list(holder, key)
			for i := range items {
				items[i] = respell(items[i])
			}
			if holder[key] == "" {
				delete(holder, key)
			} else if items == nil {
				holder[key] = respell(holder[key])
			}
		})
	}
}

// referents lists what a resolved body refers to.
func (c *call) referents(k *kind, body doc) []ref {
	var refs []ref
	for _, field := range k.references {
		visit(body, field.path, func(holder doc, key string) {
			for _, link := range append(texts(holder, key), text(holder, key)) {
				if r, ok := c.parse(link); ok {
					refs = append(refs, r)
				}
			}
		})
	}
	return refs
}
