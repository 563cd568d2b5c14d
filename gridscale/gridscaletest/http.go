package gridscaletest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// call is one request being served, with the cloud locked.
type call struct {
	*cloud
	request simulator.Request
	url     *url.URL
	body    doc
	// admin is true for [Server.Do].
	admin bool
}

// reply is an answer; its body is absent when nil.
type reply struct {
	status    int
	body      doc
	requestID string
}

// apiError is a refusal with a known status.
type apiError struct {
	status  int
	message string
}

func (e *apiError) Error() string { return e.message }

// stateError is a refusal whose form is up to [Behavior.Refusal].
type stateError string

func (e stateError) Error() string { return string(e) }

func refuse(status int, format string, args ...any) error {
	return &apiError{status, fmt.Sprintf(format, args...)}
}

func invalid(format string, args ...any) error { return refuse(http.StatusBadRequest, format, args...) }

func ruledOut(format string, args ...any) error { return stateError(fmt.Sprintf(format, args...)) }

func (c *cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the shared server holds it in memory
	request := simulator.Request{
		Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.RawQuery, Body: string(body), Write: r.Method != http.MethodGet,
	}
	c.runHook(request)

	c.mu.Lock()
	defer c.mu.Unlock()
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case !c.limiter.admit(w.Header()):
		send(w, reply{status: http.StatusTooManyRequests, body: doc{"id": "too_many_requests", "message": "The rate limit is used up."}})
	case r.Header.Get("X-Auth-UserId") != c.userUUID || r.Header.Get("X-Auth-Token") != c.token:
		send(w, reply{status: http.StatusUnauthorized, body: doc{"message": "The user or token is not valid."}})
	case hasBody(r.Method) && mediaType != "application/json":
		send(w, c.errorReply(refuse(http.StatusUnsupportedMediaType, "Content-Type must be application/json")))
	default:
		c.advanceTick()
		(&call{cloud: c, request: request, url: r.URL}).answer(w)
	}
}

func hasBody(method string) bool { return method == http.MethodPost || method == http.MethodPatch }

func send(w http.ResponseWriter, r reply) {
	if r.requestID != "" {
		w.Header().Set("X-Request-Id", r.requestID)
	}
	if r.body == nil {
		w.WriteHeader(r.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	_ = json.NewEncoder(w).Encode(r.body) // w is a buffer
}

func (c *cloud) errorReply(err error) reply {
	status := http.StatusConflict
	if known, ok := errors.AsType[*apiError](err); ok {
		status = known.status
	} else if c.behavior.Refusal == RefuseWith400 {
		status = http.StatusBadRequest
	} else if c.behavior.Refusal == RefuseWith424 {
		status = http.StatusFailedDependency
	}
	description := err.Error()
	if c.behavior.WrappedErrors {
		description = fmt.Sprintf(`{'type': 'HTTPError', 'status_code': %d, 'message': "(%[1]d, '%s')"}`, status, description)
	}
	return reply{status: status, body: doc{"title": http.StatusText(status), "description": description}}
}

func (c *call) answer(w http.ResponseWriter) {
	r, err := c.route()
	if err != nil {
		r = c.errorReply(err)
	}
	send(w, r)
}

func (c *call) route() (reply, error) {
	if hasBody(c.request.Method) && (json.Unmarshal([]byte(c.request.Body), &c.body) != nil || c.body == nil) {
		return reply{}, refuse(http.StatusUnsupportedMediaType, "the body must be a JSON object")
	}
	path := strings.Split(strings.Trim(c.url.Path, "/"), "/")
	get := c.request.Method == http.MethodGet
	switch {
	case len(path) == 2 && path[0] == "requests" && get:
		return c.poll(path[1])
	case len(path) < 2 || path[0] != "objects":
		return reply{}, c.noRoute()
	case path[1] == "labels" && get:
		return c.labels(strings.Join(path[2:], "/"))
	case len(path) == 3 && path[1] == "deleted" && get:
		return c.listDeleted(path[2])
	}
	return c.routeBelow(nil, path[1:])
}

// routeBelow serves a collection of parent, or of the project if that is nil.
func (c *call) routeBelow(parent *object, path []string) (reply, error) {
	if len(path) > 1 && c.collection(parent, path[0]+"/"+path[1]) != nil {
		path = append([]string{path[0] + "/" + path[1]}, path[2:]...)
	}
	k := c.collection(parent, path[0])
	if k == nil {
		return c.routeAction(parent, path)
	}
	if len(path) == 1 {
		switch c.request.Method {
		case http.MethodGet:
			return c.list(k, parent)
		case http.MethodPost:
			return c.submit(c.create(k, parent))
		}
		return reply{}, c.noMethod()
	}
	o, err := c.member(k, parent, path[1])
	switch {
	case err != nil && k.target != "" && c.request.Method == http.MethodDelete && c.behavior.ConflictWhenDetached:
		return reply{}, refuse(http.StatusConflict, "%s %s is not attached to server %s", k.target, path[1], parent.id)
	case err != nil:
		return reply{}, err
	case len(path) > 2:
		return c.routeBelow(o, path[2:])
	case c.request.Method == http.MethodGet:
		return reply{status: http.StatusOK, body: doc{k.name: c.view(o)}}, nil
	case c.request.Method == http.MethodPatch && k.name != kindIPRelation && !k.frozen:
		return c.submit(c.update(o))
	case c.request.Method == http.MethodDelete:
		return c.submit(c.destroy(o))
	}
	return reply{}, c.noMethod()
}

// routeAction serves the paths below an object that are not collections.
func (c *call) routeAction(o *object, path []string) (reply, error) {
	if o == nil {
		return reply{}, c.noRoute()
	}
	action := c.request.Method + " " + o.kind.name + "/" + path[0] + strings.Repeat("/*", len(path)-1)
	switch action {
	case "GET server/power":
		return reply{status: http.StatusOK, body: doc{"power": o.flag("power")}}, nil
	case "PATCH server/power":
		return c.submit(c.switchPower(o))
	case "PATCH server/shutdown":
		return c.submit(c.shutDown(o))
	case "GET location/snapshots":
		if o.id != LocationUUID {
			return c.listReply("snapshots", nil)
		}
		return c.list(c.kind(kindSnapshot), nil)
	case "GET network/pinned_servers":
		return reply{status: http.StatusOK, body: doc{"pinned_servers": c.pins(o)}}, nil
	case "PATCH network/pinned_servers/*", "DELETE network/pinned_servers/*":
		return c.submit(c.pin(o, path[1]))
	}
	return reply{}, c.noRoute()
}

func (c *call) noRoute() error { return refuse(http.StatusNotFound, "no such path: %s", c.url.Path) }

func (c *call) noMethod() error {
	return refuse(http.StatusMethodNotAllowed, "%s is not allowed on %s", c.request.Method, c.url.Path)
}

func (c *cloud) collection(parent *object, segment string) *kind {
	parentKind := ""
	if parent != nil {
		parentKind = parent.kind.name
	}
	for _, k := range c.kinds {
		if k.parent == parentKind && k.segment() == segment {
			return k
		}
	}
	return nil
}

// member finds an object by the last part of its path.
func (c *call) member(k *kind, parent *object, id string) (*object, error) {
	if k.target != "" {
		id = relationID(parent.id, id)
	}
	o, err := c.find(k.name, id)
	if err == nil && o.parent != parent {
		return nil, refuse(http.StatusNotFound, "%s %s was not found", k.name, id)
	}
	return o, err
}

func (c *call) find(kind, id string) (*object, error) {
	if o := c.objects[id]; o != nil && o.kind.name == kind && c.sees(o) {
		return o, nil
	}
	return nil, refuse(http.StatusNotFound, "%s %s was not found", kind, id)
}

// sees is false while o lags. Each request that misses it counts once.
func (c *call) sees(o *object) bool {
	if c.admin {
		return true
	}
	if o.lag > 0 && o.missedAt != c.tick {
		o.lag--
		o.missedAt = c.tick
	}
	return o.missedAt != c.tick
}
