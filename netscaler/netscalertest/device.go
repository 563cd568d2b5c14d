package netscalertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/trueup/trueup/simulator"
)

const (
	basePath         = "/nitro/v1/config/"
	statPath         = "/nitro/v1/stat/"
	defaultPartition = "default"
)

// device is the appliance. It serves one request at a time.
type device struct {
	options  Options
	behavior Behavior
	catalog

	*configuration
	server *simulator.Server
	logins map[string]*login
	// now stands still, unless the server has a clock. ahead is how far Advance has moved it.
	now         time.Time
	ahead       time.Duration
	lag         int
	standby     bool
	peerFailing bool
	// address and peer are set in a pair.
	address       string
	peer          *device
	standbyWrites int
}

// configuration is what the nodes of a pair have in common, since the primary passes
// each command on.
type configuration struct {
	mu         sync.Mutex
	partitions map[string]*partition
	serial     int // of the request being served
	lastID     int
}

// call is one request being served.
type call struct {
	*device
	*partition
	request *http.Request
	query   url.Values
	body    []byte
	header  http.Header
	login   *login
	admin   bool
	// statistics is true for a request under /stat.
	statistics bool

	warning *envelope
	created []*object // for rolling back
	effects []func()  // to run once the current write is accepted
}

// reply is an answer that is not a plain refusal.
type reply struct {
	status  int
	outcome *envelope
	content row
}

func newDevice(options Options) *device {
	d := &device{
		options: options, behavior: options.Behavior, catalog: standardCatalog(), now: time.Now(),
		configuration: &configuration{partitions: map[string]*partition{}}, logins: map[string]*login{},
	}
	c := &call{device: d, partition: d.addPartition(defaultPartition), admin: true}
	for _, name := range options.Partitions {
		if name != defaultPartition {
			c.install("nspartition", record{"partitionname": name})
			d.addPartition(name)
		}
	}
	return d
}

func (d *device) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the shared server holds it in memory
	d.serve(w, r, body, nil)
}

func (d *device) serve(w http.ResponseWriter, r *http.Request, body []byte, admin *login) {
	rest, ok := strings.CutPrefix(r.URL.Path, basePath)
	statistics := false
	if !ok && r.Method == http.MethodGet {
		rest, ok = strings.CutPrefix(r.URL.Path, statPath)
		statistics = ok
	}
	resource, name, _ := strings.Cut(strings.Trim(rest, "/"), "/") // Terraform's provider doubles the slash before an unbind
	if !ok || strings.Contains(name, "/") {
		// The web server in front answers these itself.
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusNotFound)
		_, _ = io.WriteString(w, "<html><head><title>404 Not Found</title></head><body><h1>Not Found</h1></body></html>")
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.serial++
	if d.options.Clock != nil {
		d.now = d.server.Now().Add(d.ahead)
	}
	c := &call{device: d, request: r, query: r.URL.Query(), body: body, header: w.Header(), login: admin, admin: admin != nil, statistics: statistics}
	answer, e := c.route(resource, name)
	if e != nil {
		answer = reply{status: e.status(d.behavior), outcome: e}
	}
	c.send(w, answer)
}

func (c *call) route(resource, escapedName string) (reply, *envelope) {
	if resource == "login" && c.request.Method == http.MethodPost {
		return c.logIn()
	}
	if e := c.authenticate(); e != nil {
		return reply{}, e
	}
	if c.partition = c.partitions[c.login.partition]; c.partition == nil {
		return reply{}, noPartition.with(c.login.partition)
	}
	// Names are escaped twice, and the web server has undone one.
	name, err := url.QueryUnescape(escapedName)
	switch {
	case err != nil:
		return reply{}, badName.with(escapedName)
	case c.statistics:
		content, e := c.readStatistics(resource, name)
		return reply{status: http.StatusOK, content: content}, e
	case c.request.Method == http.MethodGet && resource == routingResource:
		content, e := c.readRouting(name)
		return reply{status: http.StatusOK, content: content}, e
	case c.request.Method == http.MethodGet:
		content, e := c.read(resource, name)
		return reply{status: http.StatusOK, content: content}, e
	case resource == "logout":
		delete(c.logins, c.login.token)
		return reply{status: http.StatusCreated}, nil
	case resource == "nspartition" && c.query.Get("action") == "Switch":
		return reply{status: http.StatusOK}, c.switchPartition()
	case c.standby && !c.admin && c.behavior.StandbyRefusesWrites:
		return reply{}, onSecondary.with()
	case c.standby:
		c.warning = onSecondary.with()
	}
	if c.standby && c.peer != nil && !c.admin { // the next synchronisation undoes it
		c.standbyWrites++
		return reply{status: http.StatusOK}, nil
	}
	switch {
	case resource == "nsconfig" && c.request.Method == http.MethodPost && c.query.Get("action") != "unset":
		return reply{status: http.StatusOK}, c.save()
	case resource == routingResource:
		return reply{status: http.StatusOK}, c.writeRouting(name)
	case stagedKinds[resource] != "" && c.query.Get("action") == "apply":
		return reply{status: http.StatusOK}, c.applyStaged(resource)
	case resource == "nsfeature":
		return reply{status: http.StatusOK}, c.switchFeatures()
	}
	return c.write(resource, name)
}

func (c *call) send(w http.ResponseWriter, answer reply) {
	if answer.outcome == nil && c.warning != nil && c.query.Get("warning") == "yes" {
		c.warning.Severity = "WARNING"
		answer.status, answer.outcome = statusWarning, c.warning
		w.Header().Set("X-Nitro-Warning", fmt.Sprintf("%d - %s", c.warning.Code, c.warning.Message))
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(answer.status)
	if answer.outcome == nil {
		if answer.content == nil && (answer.status == http.StatusCreated || c.behavior.EmptyReplies) {
			return
		}
		answer.outcome = done()
	}
	if answer.content == nil {
		answer.content = row{}
	}
	answer.content["errorcode"], answer.content["message"], answer.content["severity"] = answer.outcome.Code, answer.outcome.Message, answer.outcome.Severity
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(answer.content) // fails only if the client has left
}

// decodeBody reads {"resource": …} into content.
func decodeBody[T any](c *call, resource string, content *T) *envelope {
	var body map[string]json.RawMessage
	if json.Unmarshal(c.body, &body) != nil || json.Unmarshal(body[resource], content) != nil {
		return badJSON.with()
	}
	return nil
}

// pairs reads a query option of the form "a:x,b:y". It splits before it
// unescapes, so a value may hold an escaped comma or colon.
func (c *call) pairs(option string) (record, *envelope) {
	pairs := record{}
	for parameter := range strings.SplitSeq(c.request.URL.RawQuery, "&") {
		list, ok := strings.CutPrefix(parameter, option+"=")
		if !ok || list == "" {
			continue
		}
		for pair := range strings.SplitSeq(list, ",") {
			name, escaped, ok := strings.Cut(pair, ":")
			value, err := url.QueryUnescape(escaped)
			if !ok || err != nil {
				return nil, badArgument.with(pair)
			}
			pairs[name] = value
		}
	}
	return pairs, nil
}
