package rest

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/go-resty/resty/v2"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// result is one attempt. Unless it is Done, err is set and free of secrets.
type result struct {
	Verdict
	reply *Reply
	err   error
}

// redactedError keeps its cause for errors.Is and errors.As, but not its text.
type redactedError struct {
	text  string
	cause error
}

func (e *redactedError) Error() string { return e.text }
func (e *redactedError) Unwrap() error { return e.cause }

// operation names a call in errors.
func (c *Client) operation(call *call) string {
	return call.Method + " " + c.base.EscapedPath() + call.target()
}

func (c *Client) failure(call *call, redactor *redactor, cause error) error {
	return &redactedError{redactor.text(c.operation(call) + ": " + cause.Error()), cause}
}

// unsent is the result of a call that failed before it had headers.
func (c *Client) unsent(call *call, cause error) result {
	return result{Verdict: Verdict{Outcome: Refused}, err: c.failure(call, c.redactorFor(call, "", call.Header, nil), cause)}
}

func (c *Client) attempt(ctx context.Context, call *call) result {
	if err := c.interrupted(ctx); err != nil {
		return c.unsent(call, err)
	}
	token, err := c.token(ctx, call)
	if c.pair != nil && errors.Is(err, transport.ErrTemporary) { // a unit's login gets one attempt
		return result{Verdict: Verdict{Outcome: Busy}, err: err}
	} else if err != nil {
		return result{Verdict: Verdict{Outcome: Refused}, err: err}
	}
	header, err := c.header(ctx, call, token)
	if err != nil {
		return result{Verdict: Verdict{Outcome: Refused}, err: c.failure(call, c.redactorFor(call, token, header, nil), err)}
	}

	start := time.Now()
	endWait := c.announce(func() string {
		return c.redactorFor(call, token, header, nil).excerpt(c.base.Host + " to answer " + c.operation(call))
	})
	res := c.send(ctx, call, header)
	endWait()
	elapsed := time.Since(start)
	// Finding the secrets means parsing the bodies, which a quiet success can skip.
	reply := res.reply
	redactor := sync.OnceValue(func() *redactor { return c.redactorFor(call, token, header, reply) })
	if reply == nil {
		res.err = c.failure(call, redactor(), res.err)
	} else {
		reply.redactor = redactor
		res = c.receive(call, reply)
	}
	if res.Outcome == Expired && c.session != nil {
		c.session.drop(token)
	}
	if logger := c.options.Logger; logger != nil && logger.Enabled(ctx, slog.LevelDebug) {
		attrs := append(c.wireAttrs(call, header, res, redactor()), slog.Duration("elapsed", elapsed))
		logger.LogAttrs(ctx, slog.LevelDebug, "http", attrs...)
	}
	return res
}

func (c *Client) token(ctx context.Context, call *call) (string, error) {
	switch {
	case call.step != nil:
		return call.step.token, nil
	case c.session != nil:
		return c.session.token(ctx)
	}
	return "", nil
}

func (c *Client) header(ctx context.Context, call *call, token string) (http.Header, error) {
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {"trueup"}}
	if call.contentType != "" {
		header.Set("Content-Type", call.contentType)
	}
	for _, layer := range []http.Header{c.config.Header, call.Header} {
		for name, values := range layer {
			header[http.CanonicalHeaderKey(name)] = slices.Clone(values)
		}
	}
	if token != "" && c.session != nil {
		c.session.Authorize(header, token)
	}
	if c.config.Before != nil {
		if err := c.config.Before(ctx, header); err != nil {
			return header, err
		}
	}
	for name, values := range header {
		if strings.ContainsFunc(strings.Join(values, ""), unicode.IsControl) {
			return header, invalid("header %s: its value holds a line break or another control character", name)
		}
		// These two are the only way to make net/http replay a write by itself.
		if call.Safety == Once && (name == "Idempotency-Key" || name == "X-Idempotency-Key") {
			return header, invalid("header %s: the request must be Idempotent", name)
		}
	}
	return header, nil
}

// send makes one exchange. Its result has a reply, or a verdict and a raw error.
func (c *Client) send(ctx context.Context, call *call, header http.Header) result {
	if c.slots != nil {
		if err := c.slots.Acquire(ctx, 1); err != nil {
			return result{Verdict: Verdict{Outcome: Refused}, err: err}
		}
		defer c.slots.Release(1)
	}
	timeout := max(c.options.Timeout, call.Timeout)
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var dialled, handshakeFailed, connected atomic.Bool
	request := c.resty.R().SetContext(httptrace.WithClientTrace(bounded, &httptrace.ClientTrace{
		GetConn:          func(string) { dialled.Store(true) },
		TLSHandshakeDone: func(_ tls.ConnectionState, err error) { handshakeFailed.Store(err != nil) },
		GotConn:          func(httptrace.GotConnInfo) { connected.Store(true) },
	}))
	request.Header = header.Clone()
	if call.payload != nil {
		request.SetBody(call.payload)
	}
	response, err := request.Execute(call.Method, c.base.String()+call.target())
	if err == nil {
		c.answered.Store(true)
		return result{reply: &Reply{Request: &call.Request, Status: response.StatusCode(), Header: response.Header(), Body: response.Body()}}
	}

	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper only adds the URL, which may hold a token
	}
	verdict := Verdict{Outcome: Unknown}
	// A caller's transport may report nothing, and silence proves nothing.
	if !connected.Load() && (dialled.Load() || c.own != nil) {
		verdict.Outcome = Busy
	}
	if !c.answered.Load() {
		verdict.Attempts = fewAttempts
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case ctx.Err() != nil:
		verdict.Attempts, err = 1, ctx.Err()
	case bounded.Err() != nil:
		verdict.Attempts, err = fewAttempts, fmt.Errorf("no complete reply from %s within %v", c.base.Host, timeout)
	case errors.Is(err, resty.ErrResponseBodyTooLarge):
		verdict.Attempts, err = 1, fmt.Errorf("the reply is larger than MaxReplyBytes (%d)", c.options.MaxReplyBytes)
	case untrusted:
		verdict.Attempts, err = 1, fmt.Errorf("%w; CAFile sets which certificates to trust", err)
	case handshakeFailed.Load() && !connected.Load() && c.own != nil && !c.options.AllowRSAKeyExchange && mayLackCipher(err):
		err = fmt.Errorf("the TLS handshake failed: %w; if the device offers only RSA key exchange, set AllowRSAKeyExchange", err)
	case response != nil && response.RawResponse != nil:
		err = fmt.Errorf("the reply was cut off: %w", err)
	case connected.Load():
		err = fmt.Errorf("the connection was lost before the reply: %w", err)
	}
	return result{Verdict: verdict, err: err}
}

func (c *Client) receive(call *call, reply *Reply) result {
	if c.config.After != nil {
		c.config.After(reply)
	}
	res := result{Verdict: c.judge(call, reply), reply: reply}
	if res.Outcome != Done {
		res.err = &reconcile.DeviceError{
			Operation: reply.Redact(c.operation(call)),
			Status:    reply.Status,
			Code:      reply.Redact(res.Code),
			Message:   reply.Redact(res.Message),
			Err:       res.Err,
		}
	}
	return res
}
