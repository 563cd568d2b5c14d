package gcetest

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
)

// kind describes one collection. Lists of words are separated by spaces.
type kind struct {
	// levels are where it lives: global, regions, zones.
	levels string
	// output are the fields, beyond the common ones, that a request cannot set.
	output string
	// fixed are the fields that PATCH and PUT cannot change.
	fixed string
	// frozen adds fixed fields that depend on scope, values or Behavior.
	frozen      func(c *call, next doc) string
	fingerprint fingerprintRule
	references  []reference
	// defaults fill absent fields before references are resolved.
	defaults doc
	// prepare respells and validates a body. c.object is nil for an insert.
	prepare func(c *call, body doc)
	// saved makes the objects that come with a stored one.
	saved func(c *call)
	// release may refuse a delete, and returns its side effects.
	release func(c *call) (cascade func())
	// show adds the output that derives from other objects.
	show    func(g *cloud, o *object, reply doc)
	methods map[string]method
	// reads are the POST methods that change nothing.
	reads map[string]func(*call) doc
	// namedInQuery is the parameter that names the object of a PATCH or PUT, if the path does not.
	namedInQuery string
	// trusted collections are not looked up for the kinds that are not, unless
	// [Options.CheckAllReferences] is set.
	trusted bool
}

type fingerprintRule int

const (
	noFingerprint fingerprintRule = iota
	optionalFingerprint
	requiredFingerprint
)

// method is one way to write.
type method struct {
	// plan checks the request and changes nothing; commit is called unless it
	// refused. Both run again when the operation ends, except for an insert.
	plan func(c *call) (commit func())
	// standard methods have no name in the path.
	standard   bool
	globalOnly bool
	// unscoped methods have no "global/" in their global path.
	unscoped bool
	viaPatch bool
}

func (m method) verb() string {
	if m.viaPatch {
		return http.MethodPatch
	}
	return http.MethodPost
}

func (m method) onlyGlobal() method {
	m.globalOnly = true
	return m
}

func (m method) withoutScope() method {
	m.unscoped = true
	return m
}

func (k *kind) livesIn(scope string) bool {
	return slices.Contains(strings.Fields(k.levels), level(scope))
}

func allKinds() map[string]*kind {
	kinds := map[string]*kind{
		"networks": networks(), "subnetworks": subnetworks(), "firewalls": firewalls(), "addresses": addresses(),
		"instances": instances(), "disks": disks(), "instanceGroups": instanceGroups(), "targetPools": targetPools(),
		"httpHealthChecks": httpHealthChecks(), "healthChecks": healthChecks(), "backendServices": backendServices(),
		"urlMaps": urlMaps(), "targetHttpProxies": httpProxies(), "targetHttpsProxies": httpsProxies(),
		"sslCertificates": certificates(), "forwardingRules": forwardingRules(),
	}
	for name, k := range map[string]*kind{
		"instanceTemplates": instanceTemplates(), "instanceGroupManagers": instanceGroupManagers(), "autoscalers": autoscalers(),
		"networkEndpointGroups": networkEndpointGroups(), "backendBuckets": backendBuckets(), "targetTcpProxies": tcpProxies(),
		"targetSslProxies": sslProxies(), "targetGrpcProxies": grpcProxies(), "sslPolicies": sslPolicies(),
		"securityPolicies": securityPolicies(), "routes": routes(), "routers": routers(),
	} {
		kinds[name], k.trusted = k, true
	}
	for _, k := range kinds {
		k.withInsertAndDelete()
	}
	kinds["images"] = &kind{levels: global}
	return kinds
}

func (k *kind) withInsertAndDelete() *kind {
	if k.methods == nil {
		k.methods = map[string]method{}
	}
	k.methods["insert"] = method{plan: planInsert, standard: true}
	k.methods["delete"] = method{plan: planDelete, standard: true}
	return k
}

func (c *call) dropOutput(body doc) {
	drop(body, "kind", "id", "creationTimestamp", "selfLink", "selfLinkWithId", "region", "zone", "fingerprint", "labelFingerprint", "params")
	drop(body, strings.Fields(c.kind.output)...)
}

// settle turns what a request asks for into what is stored.
func (c *call) settle(body doc) {
	fill(body, clone(c.kind.defaults))
	c.resolve(body)
	c.checkLabels(body)
	limit := c.behavior.DescriptionLimit
	c.check(limit == 0 || len(text(body, "description")) <= limit, "description", "", "The description is too long.")
	if c.refusal == nil {
		c.kind.prepare(c, body)
	}
}

func planInsert(c *call) func() {
	body := clone(c.input)
	c.dropOutput(body)
	if c.require(body, "name") {
		c.checkName("name", c.target.name)
	}
	if c.get(c.target) != nil {
		c.fail(refuse(http.StatusConflict, "alreadyExists", "The resource '%s' already exists", c.target.path()))
	}
	c.settle(body)
	if limit, capped := c.quotas[c.target.collection]; capped && limit >= 0 && len(c.names(c.target.named(""))) >= limit {
		c.fail(refuse(http.StatusForbidden, "quotaExceeded", "Quota '%s' exceeded. Limit: %d.0 in %s.",
			strings.ToUpper(snake(c.target.collection)), limit, c.target.scope))
	}
	return func() {
		c.object = c.add(c.target)
		if !c.admin {
			c.object.hidden = c.lag
		}
		c.commit(body)
	}
}

func (c *call) commit(body doc) {
	c.save(c.object, body)
	c.object.assigned = append(c.object.assigned, c.assigned...)
	if c.kind.saved != nil {
		c.kind.saved(c)
	}
}

// undoInsert removes the object of a failed insert and what came with it.
func (c *call) undoInsert() {
	for _, r := range slices.Concat(sortedRefs(c.users[c.target]), c.object.holds) {
		if o := c.get(r); o != nil && (c.target.collection == "networks" && o.builtIn || slices.Contains(c.made, o)) {
			c.remove(o)
		}
	}
	if c.target.collection == "instanceGroupManagers" {
		c.disband(c.get(c.target.sibling("instanceGroups", c.target.name)))
	}
	c.remove(c.object)
}

func planDelete(c *call) func() {
	cascade := func() {}
	if c.kind.release != nil {
		cascade = c.kind.release(c)
	} else {
		c.refuseIfUsed()
	}
	return func() {
		c.remove(c.object)
		cascade()
	}
}

func (c *call) refuseIfUsed() {
	if users := sortedRefs(c.users[c.target]); len(users) > 0 {
		c.fail(inUse(c.target, users[0]))
	}
}

// edit makes a method of a function that changes a copy of the body.
func edit(change func(c *call, next doc)) method {
	return method{plan: func(c *call) func() {
		next := clone(c.object.body)
		change(c, next)
		next = clone(next)
		c.settle(next)
		return func() { c.commit(next) }
	}}
}

// setter makes a method that stores the request's field from as the field to.
func setter(from, to string) method {
	return edit(func(c *call, next doc) { next[to] = cloneValue(c.input[from]) })
}

func setLabels() method {
	return edit(func(c *call, next doc) {
		c.matchFingerprint(c.input, "labelFingerprint", fingerprint(next["labels"]))
		next["labels"] = cloneValue(c.input["labels"])
	})
}

func patch() method {
	return standard(func(c *call, next doc) { merge(next, c.input, c.behavior.NullKeepsLists) })
}

func put() method { return standard(replace) }

func replace(c *call, next doc) {
	clear(next)
	merge(next, c.input, false)
}

// standard makes a PATCH or a PUT.
func standard(change func(c *call, next doc)) method {
	m := edit(func(c *call, next doc) {
		c.checkFingerprint()
		change(c, next)
		c.dropOutput(next)
		for _, field := range strings.Fields(c.kind.output) {
			next[field] = cloneValue(c.object.body[field])
		}
		c.resolve(next)
		c.keepFixed(next)
	})
	m.standard = true
	return m
}

func (c *call) checkFingerprint() {
	rule := c.kind.fingerprint
	if c.behavior.OptionalFingerprint && c.target.collection == "backendServices" && c.request.Method == http.MethodPatch {
		rule = optionalFingerprint
	}
	if rule == requiredFingerprint || rule == optionalFingerprint && has(c.input, "fingerprint") {
		c.matchFingerprint(c.input, "fingerprint", c.object.fingerprint())
	}
}

func (c *call) keepFixed(next doc) {
	fixed := "name " + c.kind.fixed
	if c.kind.frozen != nil {
		fixed += " " + c.kind.frozen(c, next)
	}
	for _, field := range strings.Fields(fixed) {
		old := c.object.body[field]
		_, sent := c.input[field]
		same := isEmpty(old) && isEmpty(next[field]) || reflect.DeepEqual(old, next[field])
		c.check(same || !sent || c.behavior.IgnoreImmutable, field, next[field], "The field cannot be changed.")
		next[field] = cloneValue(old)
	}
}

// old is the target's body before the write, or nil for an insert.
func (c *call) old() doc {
	if c.object == nil {
		return nil
	}
	return c.object.body
}
