package rest

import (
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const maxLoggedBody = 16 << 10

// wireAttrs describes one attempt for the log.
func (c *Client) wireAttrs(call *call, header http.Header, res result, r *redactor) []slog.Attr {
	attrs := []slog.Attr{
		slog.String("method", call.Method),
		slog.String("url", r.text(c.base.String()+call.target())),
		messageAttr("request", header, call.payload, call.Raw != nil, r),
	}
	if reply := res.reply; reply != nil {
		// A login's reply holds a token that is not yet known to be one.
		login := call.step != nil && call.step.token == ""
		attrs = append(attrs, slog.Int("status", reply.Status), messageAttr("reply", reply.Header, reply.Body, login, r))
	}
	if res.err != nil {
		attrs = append(attrs, slog.String("error", res.err.Error()))
	}
	return attrs
}

func messageAttr(name string, header http.Header, body []byte, opaque bool, r *redactor) slog.Attr {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(header)) {
		value := strings.Join(header[key], ", ")
		if r.isSecretHeader(key) {
			value = mask
		}
		lines = append(lines, key+": "+value)
	}
	attrs := []slog.Attr{slog.String("header", r.text(strings.Join(lines, "; ")))}
	switch {
	case len(body) == 0:
	case opaque:
		attrs = append(attrs, slog.String("body", fmt.Sprintf("(%d bytes)", len(body))))
	default:
		attrs = append(attrs, slog.String("body", truncate(r.body(body), maxLoggedBody)))
	}
	return slog.GroupAttrs(name, attrs...)
}
