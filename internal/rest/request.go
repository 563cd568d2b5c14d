package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Safety says what sending a request twice would do. The zero value is ReadOnly
// for GET and HEAD, and Once for every other method.
type Safety int

const (
	// ReadOnly changes no configuration, whatever its method.
	ReadOnly Safety = iota + 1
	// Idempotent is a write that has the same effect when it is sent again.
	Idempotent
	// Once is a write that is repeated only if it was surely not carried out.
	Once
)

// Request is one call to the device.
type Request struct {
	// Method is GET when empty.
	Method string
	// Path starts with a slash, and Query has no question mark. Both are already
	// escaped and go out as given. An empty, "." or ".." segment is refused,
	// since such a name would address the collection or its parent.
	Path, Query string
	// Header adds to and overrides Config.Header.
	Header http.Header
	// Body is sent as JSON. Raw is sent as it is instead, as
	// application/octet-stream unless Header says otherwise, and is never logged.
	Body any
	Raw  []byte
	// Into receives the JSON of a successful reply, which then cannot be empty.
	// A number decoded into an interface is a [json.Number].
	Into any
	// Safety says whether the request may be repeated.
	Safety Safety
	// Timeout replaces a shorter Options.Timeout, for a call that blocks by design.
	Timeout time.Duration
	// Secrets are values that this request carries other than under a secret
	// key or header, such as in its path.
	Secrets []string
	// Independent marks a write that builds on no earlier one, so it need not wait
	// for [Client.Resume] after a failover.
	Independent bool
}

// Escape percent-encodes all but letters, digits and "-._~", which makes text
// safe as a path segment or as a query value.
func Escape(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}

// Marshal is [json.Marshal] without the escaping of <, > and &. A MarshalJSON
// method must use it too, or its escapes reach the device.
func Marshal(value any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), nil
}

func unmarshal(data []byte, into any) error { return newDecoder(data).Decode(into) }

func newDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder
}

// unmarshalAll fails if anything follows the value. It then empties into, since a
// second attempt's reply would be merged with what that holds.
func unmarshalAll(data []byte, into any) error {
	decoder := newDecoder(data)
	err := decoder.Decode(into)
	if target := reflect.ValueOf(into); target.Kind() == reflect.Pointer && !target.IsNil() && 0 < decoder.InputOffset() && decoder.InputOffset() < int64(len(data)) {
		target.Elem().SetZero()
		return errors.New("more follows the JSON value")
	}
	return err
}

// Link turns a link in a reply into a GET of the configured address. The link's
// own host is dropped: devices name "localhost" or an alias there.
func (c *Client) Link(link string) (Request, error) {
	u, err := url.Parse(link)
	if err != nil || !strings.HasPrefix(u.Path, "/") {
		return Request{}, fmt.Errorf("the device gave a malformed link: %s", c.newRedactor().excerpt(link))
	}
	path := u.EscapedPath()
	if below, ok := strings.CutPrefix(path, c.unit().base.EscapedPath()+"/"); ok {
		path = "/" + below
	}
	return Request{Method: http.MethodGet, Path: strings.TrimSuffix(path, "/"), Query: strings.ReplaceAll(u.RawQuery, " ", "%20")}, nil
}

// call is a Request that is ready to be sent.
type call struct {
	Request
	payload     []byte
	contentType string
	// step is set if the request is itself part of logging in or out.
	step *sessionStep
	// pinned is set if the request is for one unit of a pair, active or not. It gets
	// one attempt, since the request that it serves is the one to repeat.
	pinned bool
}

func newCall(r Request, step *sessionStep) (*call, error) {
	c := &call{Request: r, step: step}
	c.Method = cmp.Or(r.Method, http.MethodGet)
	if step != nil || r.Safety == 0 && (c.Method == http.MethodGet || c.Method == http.MethodHead) {
		c.Safety = ReadOnly
	}
	c.Safety = cmp.Or(c.Safety, Once)
	switch {
	case r.Raw != nil && r.Body != nil:
		return c, invalid("request: it has both Body and Raw")
	case r.Raw != nil:
		c.payload, c.contentType = r.Raw, "application/octet-stream"
	case r.Body != nil:
		payload, err := Marshal(r.Body)
		if err != nil {
			return c, invalid("request body: %w", err)
		}
		c.payload, c.contentType = payload, "application/json"
	}
	return c, c.checkTarget()
}

func (c *call) checkTarget() error {
	// net/url would silently respell a path that is only partly escaped.
	if u, err := url.ParseRequestURI(c.Path); err != nil || !strings.HasPrefix(c.Path, "/") || u.EscapedPath() != c.Path {
		return invalid("path: it must start with a slash and be escaped")
	}
	if slices.ContainsFunc(strings.Split(c.Path[1:], "/"), func(s string) bool { return s == "" || s == "." || s == ".." }) {
		return invalid(`path: a name in it is empty, "." or ".."`)
	}
	if strings.ContainsFunc(c.Query, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' }) {
		return invalid("query: it must be escaped")
	}
	return nil
}

func (c *call) target() string {
	if c.Query == "" {
		return c.Path
	}
	return c.Path + "?" + c.Query
}
