package gcetest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// call is one request on its way through the cloud.
type call struct {
	*cloud
	request simulator.Request
	query   url.Values
	input   doc
	admin   bool

	kind   *kind
	target ref
	// object is the target of anything but an insert.
	object *object
	// finishing is set when a write is checked again as its operation ends.
	finishing bool

	refusal *refusal
	// missed are the objects that lag hid, made the disks that the call created.
	missed, made []*object
	assigned     []string
}

var routePattern = regexp.MustCompile(`^/compute/(?:v1|beta)/projects/([^/]+)` +
	`(?:/(global|aggregated|regions/[^/]+|zones/[^/]+))?(?:/([A-Za-z]+)(?:/([^/]+)(?:/([^/]+))?)?)?$`)

func (g *cloud) handle(r *http.Request, admin bool) (status int, reply doc) {
	body, _ := io.ReadAll(r.Body) // it is in memory
	c := &call{cloud: g, admin: admin, query: r.URL.Query(), input: doc{}}
	c.request = simulator.Request{Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.RawQuery, Body: string(body), Write: isWrite(r)}
	if len(body) > 0 && json.Unmarshal(body, &c.input) != nil {
		c.fail(badRequest("parseError", "Invalid JSON payload received."))
	}
	mask := c.parseFields()
	if c.refusal == nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		reply = c.route(r.URL.Path)
	}
	if c.refusal != nil {
		return c.refusal.status, c.refusal.reply()
	}
	mask.trim(reply)
	return http.StatusOK, reply
}

func (c *call) route(path string) doc {
	m := routePattern.FindStringSubmatch(path)
	if m == nil {
		return c.noSuchMethod()
	}
	c.target = ref{c.projectID(m[1]), m[2], m[3], m[4]}
	c.kind = c.kinds[c.target.collection]
	scope, action := c.target.scope, m[5]
	switch {
	case !c.projects[c.target.project]:
		c.fail(notFound("projects/" + c.target.project))
	case slices.Contains(c.unreachable, scope) && !c.admin:
		c.fail(refuse(http.StatusServiceUnavailable, "backendError", "The service is currently unavailable."))
	case scope != "" && scope != "aggregated" && !slices.Contains(c.scopes, scope):
		field := singular(level(scope))
		c.fail(badRequest("invalid", "Invalid value for field '%s': '%s'. Unknown %[1]s.", field, strings.TrimPrefix(scope, field+"s/")))
	case c.target.collection == "operations":
		return c.poll(action)
	case c.request.Write:
		return c.routeWrite(action)
	default:
		if !c.admin {
			c.tick()
		}
		return c.routeRead(action)
	}
	return nil
}

func (c *call) noSuchMethod() doc {
	c.fail(refuse(http.StatusNotFound, "notFound", "The requested URL %s was not found for %s.", c.request.Path, c.request.Method))
	return nil
}

func (c *call) routeRead(action string) doc {
	t, get := c.target, c.request.Method == http.MethodGet
	switch {
	case get && t.collection == "" && t.scope != global && t.scope != "aggregated":
		return c.describePlace()
	case c.kind == nil:
	case get && t.scope == "aggregated" && t.name == "" && c.kind.levels != global:
		return c.aggregatedList()
	case !c.kind.livesIn(t.scope):
	case get && t.name == "":
		return c.list()
	case get && t.collection == "images" && t.name == "family":
		if image := c.image(t.named("family/" + action)); image != nil {
			return c.render(image)
		}
	case get && action == "":
		if c.lookUp() {
			return c.render(c.object)
		}
	case c.request.Method == http.MethodPost && c.kind.reads[action] != nil:
		if c.lookUp() {
			return c.kind.reads[action](c)
		}
	}
	return c.noSuchMethod()
}

// describePlace answers for a project, a region or a zone.
func (c *call) describePlace() doc {
	t := c.target
	self := linkBase + "projects/" + t.project
	if t.scope == "" {
		// Compute Engine's id of a project is not the project number.
		return doc{
			"kind": "compute#project", "name": t.project, "id": strconv.FormatUint(c.id, 10), "selfLink": self, "defaultNetworkTier": "PREMIUM",
			"defaultServiceAccount": projectNumber + "-compute@developer.gserviceaccount.com",
		}
	}
	_, name, _ := strings.Cut(t.scope, "/")
	reply := doc{"kind": "compute#" + singular(level(t.scope)), "name": name, "status": "UP", "selfLink": self + "/" + t.scope}
	if t.region() != t.scope {
		reply["region"] = self + "/" + t.region()
	}
	return reply
}

// lookUp finds the target, by name or by id.
func (c *call) lookUp() bool {
	if o := c.byID[c.target.name]; o != nil && o.named("") == c.target.named("") {
		c.target = o.ref
	} else if strings.Trim(c.target.name, "0123456789") != "" {
		c.checkName("name", c.target.name)
	}
	if c.object = c.see(c.target); c.object == nil {
		c.fail(notFound(c.target.path()))
	}
	return c.refusal == nil
}

func (c *call) routeWrite(action string) doc {
	if c.kind == nil {
		return c.noSuchMethod()
	}
	verb, name := c.request.Method, action
	if parameter := c.kind.namedInQuery; parameter != "" && (verb == http.MethodPatch || verb == http.MethodPut) {
		if c.target.name != "" {
			return c.noSuchMethod()
		}
		c.target.name = cmp.Or(c.query.Get(parameter), text(c.input, "name"))
	}
	switch {
	case c.target.name == "" && verb == http.MethodPost:
		name = "insert"
	case c.target.name == "":
		return c.noSuchMethod()
	case action == "":
		name = map[string]string{http.MethodDelete: "delete", http.MethodPatch: "patch", http.MethodPut: "update"}[verb]
	}
	m, known := c.kind.methods[name]
	if m.unscoped && c.target.scope == global || action != "" && verb != m.verb() {
		return c.noSuchMethod()
	}
	if m.unscoped && c.target.scope == "" {
		c.target.scope = global
	}
	if !known || !c.kind.livesIn(c.target.scope) || m.globalOnly && c.target.scope != global || action != "" && m.standard {
		return c.noSuchMethod()
	}
	return c.write(name, m)
}
