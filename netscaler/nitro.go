package netscaler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	basePath    = "/nitro/v1/config/"
	tokenCookie = "NITRO_AUTH_TOKEN"
)

var errNoConnection = errors.New("netscaler.Schema has no connection; use NewClient")

// row is one object or binding as NITRO spells it.
type row map[string]any

// text gives a field whether it came as a string, a number or a boolean.
func (r row) text(field string) string {
	switch value := r[field].(type) {
	case nil:
		return ""
	case string:
		return value
	default:
		return fmt.Sprint(value)
	}
}

// rows gives a field that holds an object or a list of them.
func (r row) rows(field string) ([]row, error) {
	items, isList := r[field].([]any)
	if !isList && r[field] != nil {
		items = []any{r[field]}
	}
	rows := make([]row, len(items))
	for i, item := range items {
		object, ok := item.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("the reply's %s is not a list of objects", field)
		}
		rows[i] = object
	}
	return rows, nil
}

// with returns a copy of r that has the fields of more as well.
func (r row) with(more row) row {
	joined := make(row, len(r)+len(more))
	maps.Copy(joined, r)
	maps.Copy(joined, more)
	return joined
}

// args spells r as the option of that name: values are escaped, separators not.
func (r row) args() string {
	var pairs []string
	for _, field := range slices.Sorted(maps.Keys(r)) {
		pairs = append(pairs, field+":"+rest.Escape(r.text(field)))
	}
	if pairs == nil {
		return ""
	}
	return "args=" + strings.Join(pairs, ",")
}

// nitro speaks the appliance's REST API.
type nitro struct {
	rest *rest.Client
	bulk bool
	peer peerFailures
}

func newNitro(config Config) (*nitro, error) {
	n := &nitro{bulk: !config.DisableBulk}
	session := &rest.Session{
		Login:     func(ctx context.Context) (rest.Token, error) { return n.logIn(ctx, config) },
		Authorize: func(header http.Header, token string) { header.Set("Cookie", tokenCookie+"="+token) },
		Logout:    func(ctx context.Context, _ string) error { return n.send(ctx, add("logout", row{})) },
	}
	if !config.inDefaultPartition() {
		// The partition belongs to the login, so each new one has to enter it.
		session.Prepare = func(ctx context.Context) error {
			if err := n.send(ctx, act("nspartition", "Switch", row{"partitionname": config.Partition})); err != nil {
				return fmt.Errorf("entering partition %q: %w", config.Partition, err)
			}
			return nil
		}
	}
	var err error
	n.rest, err = rest.New(rest.Config{
		URL: config.URL, Transport: config.Transport, Session: session, Classify: n.classify,
		Secrets: rest.Secrets{Keys: []string{"sessionid", "filecontent", "passplain", "secondarypassword", "radkey", "secureargs"}},
	})
	return n, err
}

func (n *nitro) logIn(ctx context.Context, config Config) (rest.Token, error) {
	reply, err := n.do(ctx, add("login", row{"username": config.Username, "password": config.Password}).request())
	if err != nil {
		return rest.Token{}, err
	}
	if token := parseEnvelope(reply.Body).SessionID; token != "" {
		return rest.Token{Value: token}, nil
	}
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		if cookie.Name == tokenCookie {
			return rest.Token{Value: cookie.Value}, nil
		}
	}
	return rest.Token{}, nil
}

func (n *nitro) do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if n.rest == nil {
		return nil, errNoConnection
	}
	return n.rest.Do(ctx, request)
}

// pathOf escapes the name twice, since the web server in front undoes one.
func pathOf(resource, name string) string {
	if name == "" {
		return basePath + resource
	}
	return basePath + resource + "/" + rest.Escape(rest.Escape(name))
}

// get reads a resource, or with a name one object or one parent's bindings.
func (n *nitro) get(ctx context.Context, resource, name, query string) ([]row, error) {
	var body row
	if _, err := n.do(ctx, rest.Request{Path: pathOf(resource, name), Query: query, Into: &body}); err != nil {
		return nil, err
	}
	// An empty list has no key, so only the envelope tells it from a proxy's JSON.
	if body[resource] == nil && body["errorcode"] == nil {
		return nil, fmt.Errorf("GET %s: the reply is not from a NITRO API", pathOf(resource, name))
	}
	return body.rows(resource)
}

func (n *nitro) getOne(ctx context.Context, resource, name string) (row, error) {
	rows, err := n.get(ctx, resource, name, "")
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s %q: %w", resource, name, reconcile.ErrNotFound)
	}
	return rows[0], nil
}

// verb is what calls must have in common to share a bulk request.
type verb struct {
	method, resource, action string
	safety                   rest.Safety
}

// call is one write.
type call struct {
	verb
	// name goes in the path of a DELETE, whose body goes in the query.
	name string
	body row
	// harmless is a refusal which means that there was nothing left to do.
	harmless error
}

func add(resource string, body row) call {
	return call{verb: verb{http.MethodPost, resource, "", rest.Once}, body: body}
}

func bind(resource string, body row) call {
	return call{verb: verb{http.MethodPut, resource, "", rest.Once}, body: body}
}

func set(resource string, body row) call {
	return call{verb: verb{http.MethodPut, resource, "", rest.Idempotent}, body: body}
}

func act(resource, action string, body row) call {
	return call{verb: verb{http.MethodPost, resource, action, rest.Idempotent}, body: body}
}

func remove(resource, name string, args row) call {
	return call{verb: verb{http.MethodDelete, resource, "", rest.Once}, name: name, body: args}
}

// discard removes a binding or a file, which may be gone already.
func discard(resource, name string, args row) call {
	return remove(resource, name, args).despite(reconcile.ErrNotFound)
}

// despite makes a refusal count as success, and so makes c safe to repeat.
func (c call) despite(refusal error) call {
	c.harmless, c.safety = refusal, rest.Idempotent
	return c
}

func (c call) judge(err error) error {
	if c.harmless != nil && errors.Is(err, c.harmless) {
		return nil
	}
	return err
}

func (c call) request() rest.Request {
	request := rest.Request{Method: c.method, Path: pathOf(c.resource, c.name), Safety: c.safety}
	if c.method == http.MethodDelete {
		request.Query = c.body.args()
		return request
	}
	request.Body = row{c.resource: c.body}
	if c.action != "" {
		request.Query = "action=" + c.action
	}
	return request
}

// send makes calls in order, and stops at the first that fails.
func (n *nitro) send(ctx context.Context, calls ...call) error {
	for _, c := range calls {
		if _, err := n.do(ctx, c.request()); c.judge(err) != nil {
			return err
		}
	}
	return nil
}

// sendPatiently is for a call that names something created a moment ago, which
// the appliance may not see yet.
func (n *nitro) sendPatiently(ctx context.Context, c call) error {
	return n.rest.Repeat(ctx, func(ctx context.Context) (bool, error) {
		err := n.send(ctx, c)
		return errors.Is(err, reconcile.ErrNotFound), err
	})
}
