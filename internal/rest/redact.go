package rest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/trueup/trueup/internal/redact"
)

// Secrets names what a vendor's traffic must not reveal. Names match in any case.
type Secrets struct {
	// Headers adds to Authorization, Proxy-Authorization, Cookie and Set-Cookie.
	Headers []string
	// Keys are JSON keys, at any depth, and add to "password" and "passphrase".
	Keys []string
	// Values are removed wherever they appear, escaped or not.
	Values []string
}

const (
	mask       = "[redacted]"
	maxExcerpt = 300
)

// redactor knows the secrets of one attempt. It is read-only once built.
type redactor struct {
	headers, keys []string
	values        redact.Secrets
}

func (c *Client) newRedactor() *redactor {
	r := &redactor{
		headers: append([]string{"Authorization", "Proxy-Authorization", "Cookie", "Set-Cookie"}, c.config.Secrets.Headers...),
		keys:    append([]string{"password", "passphrase"}, c.config.Secrets.Keys...),
	}
	r.values.Add(c.config.Secrets.Values...)
	if c.session != nil {
		r.values.Add(c.session.password())
	}
	return r
}

func (c *Client) redactorFor(call *call, token string, header http.Header, reply *Reply) *redactor {
	r := c.newRedactor()
	r.values.Add(token)
	r.values.Add(call.Secrets...)
	r.learnHeader(header)
	if len(call.Raw) >= redact.ShortestPart {
		r.values.Add(string(call.Raw))
	}
	r.learnBody(call.payload)
	if reply != nil {
		r.learnHeader(reply.Header)
		r.learnBody(reply.Body)
	}
	return r
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func (r *redactor) isSecretHeader(name string) bool { return containsFold(r.headers, name) }

func (r *redactor) learnHeader(header http.Header) {
	for name, values := range header {
		if !r.isSecretHeader(name) {
			continue
		}
		r.values.Add(values...)
		for _, value := range values {
			// The credential in "Bearer x" or "name=x; Path=/".
			value, _, _ = strings.Cut(value, ";")
			if i := strings.IndexAny(value, " ="); i >= 0 && len(value) >= redact.ShortestPart {
				r.values.Add(value[i+1:])
			}
		}
	}
}

func (r *redactor) learnBody(body []byte) {
	var value any
	if unmarshal(body, &value) == nil {
		r.learnJSON(value, false)
	}
}

// learnJSON walks value, which lies under a secret key if inside is true.
func (r *redactor) learnJSON(value any, inside bool) {
	switch v := value.(type) {
	case map[string]any:
		for key, child := range v {
			secret := containsFold(r.keys, key)
			if text, ok := child.(string); ok && secret {
				r.values.Add(text)
			} else {
				r.learnJSON(child, inside || secret)
			}
		}
	case []any:
		for _, child := range v {
			r.learnJSON(child, inside)
		}
	case string:
		if inside && len(v) >= redact.ShortestPart {
			r.values.Add(v)
		}
		r.values.AddPrivateKeys(v)
	}
}

// text removes secrets and whatever could move a cursor or forge a line.
func (r *redactor) text(text string) string { return printable(r.values.Replacer(mask)(text)) }

// excerpt shortens after redacting, or half a secret could survive.
func (r *redactor) excerpt(text string) string {
	return truncate(strings.TrimSpace(r.text(text)), maxExcerpt)
}

// body gives JSON without its secrets, and of anything else only the size.
func (r *redactor) body(body []byte) string {
	var value any
	if !json.Valid(body) || unmarshal(body, &value) != nil {
		return fmt.Sprintf("(%d bytes, not JSON)", len(body))
	}
	encoded, _ := Marshal(r.maskJSON(value, r.values.Replacer(mask))) // what was decoded encodes
	return printable(string(encoded))
}

func (r *redactor) maskJSON(value any, replace func(string) string) any {
	switch v := value.(type) {
	case map[string]any:
		masked := make(map[string]any, len(v))
		for key, child := range v {
			if containsFold(r.keys, key) {
				masked[key] = mask
			} else {
				masked[replace(key)] = r.maskJSON(child, replace)
			}
		}
		return masked
	case []any:
		for i, child := range v {
			v[i] = r.maskJSON(child, replace)
		}
	case string:
		return replace(v)
	}
	return value
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
