package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/go-resty/resty/v2"
	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// ErrClosed is the error of a call on a closed client.
var ErrClosed = errors.New("the client is closed")

// Client talks to one device, or to the active unit of a pair. It is safe for concurrent use.
type Client struct {
	config  Config
	options transport.Options // with the defaults filled in
	base    *url.URL
	resty   *resty.Client
	own     *http.Transport     // nil if the transport is the caller's
	slots   *semaphore.Weighted // nil without MaxParallel
	session *session            // nil without Config.Session
	pair    *pair               // nil without Config.Peers

	answered atomic.Bool // the address has replied, so it is not a typo
	closed   chan struct{}
	close    func() error
}

// New checks config and returns a client. It does not connect. Its errors match
// [reconcile.ErrInvalid].
func New(config Config) (*Client, error) {
	if len(config.Peers) > 0 {
		return newPair(config)
	}
	return newUnit(config)
}

func newUnit(config Config) (*Client, error) {
	base, err := parseBase(config.URL, config.Transport.AllowPlainHTTP)
	if err != nil {
		return nil, err
	}
	options, err := withDefaults(config.Transport)
	if err != nil {
		return nil, err
	}
	c := &Client{config: config, options: options, base: base, closed: make(chan struct{})}
	c.close = sync.OnceValue(c.shutDown)

	roundTripper := options.HTTPClient.Transport
	if roundTripper == nil {
		if c.own, err = newTransport(options, base); err != nil {
			return nil, err
		}
		roundTripper = c.own
	}
	c.resty = resty.NewWithClient(&http.Client{
		Transport:     roundTripper,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}).SetLogger(silent{}).SetResponseBodyLimit(options.MaxReplyBytes).SetPreRequestHook(restoreNoBody)

	if config.MaxParallel > 0 {
		c.slots = semaphore.NewWeighted(int64(config.MaxParallel))
	}
	if config.Session != nil {
		c.session = &session{Session: *config.Session, loginDelay: options.Retry.LoginDelay, logoutTimeout: min(longestLogout, options.Timeout)}
		c.session.pin = func(ctx context.Context) context.Context { return pin(ctx, c) }
	}
	return c, nil
}

// restoreNoBody undoes resty's swap of an empty body for a reader, which would go
// out chunked and without a length. Compute answers that with 411.
func restoreNoBody(_ *resty.Client, request *http.Request) error {
	if request.ContentLength == 0 {
		request.Body, request.GetBody = http.NoBody, nil
	}
	return nil
}

// silent keeps resty off standard error.
type silent struct{}

func (silent) Errorf(string, ...any) {}
func (silent) Warnf(string, ...any)  {}
func (silent) Debugf(string, ...any) {}

// HTTPClient is for a library that makes requests of its own, such as an OAuth
// token exchange. It shares this client's connections, TLS settings, timeout and
// refusal of redirects, and adds no credentials.
func (c *Client) HTTPClient() *http.Client {
	client := *c.resty.GetClient()
	client.Timeout = c.options.Timeout
	return &client
}

// Close logs out, ends every wait and releases the connections. Attempts under
// way finish; later calls fail with [ErrClosed]. It may be called more than once.
func (c *Client) Close() error {
	if c.pair != nil {
		return c.pair.close()
	}
	return c.close()
}

func (c *Client) shutDown() error {
	close(c.closed)
	if c.own != nil {
		defer c.own.CloseIdleConnections()
	}
	if c.session != nil {
		return c.session.close()
	}
	return nil
}

// Do sends a request, and repeats it as the package comment describes. Beside an
// error it returns the reply to the last attempt, if there was one.
func (c *Client) Do(ctx context.Context, request Request) (*Reply, error) {
	call, err := newCall(request, stepOf(ctx))
	if err != nil {
		return nil, c.unsent(call, err).err
	}
	if c.pair != nil {
		return c.pair.do(ctx, call)
	}
	return c.do(ctx, call)
}

func (c *Client) do(ctx context.Context, call *call) (*Reply, error) {
	var last result
	var maybeDone, renewed bool
	for attempt := 1; ; {
		last = c.attemptIfActive(ctx, call, attempt)
		if last.Outcome == Done {
			return last.reply, nil
		}
		maybeDone = maybeDone || last.Outcome == Unknown
		if last.Outcome == Expired && !renewed && call.step == nil {
			renewed = true
			continue
		}
		renewed = false
		if !c.mayRepeat(call, last.Verdict, attempt) {
			if attempt > 1 && last.Outcome != Refused {
				last.err = fmt.Errorf("%w; gave up after %d attempts", last.err, attempt)
			}
			break
		}
		if err := c.pauseToRetry(ctx, attempt, max(last.After, backoff(c.options.Retry, attempt)), last.err); err != nil {
			last.err = fmt.Errorf("%w; stopped retrying: %w", last.err, err)
			break
		}
		attempt++
	}
	if (last.Outcome == Busy || last.Outcome == Unknown) && last.Attempts != 1 {
		last.err = temporary{last.err}
	}
	if maybeDone && call.Safety != ReadOnly {
		return last.reply, outcomeUnknown(last.err)
	}
	return last.reply, last.err
}

func (c *Client) mayRepeat(call *call, verdict Verdict, attempt int) bool {
	limit := c.options.Retry.Attempts
	if call.pinned || attempt >= min(limit, cmp.Or(verdict.Attempts, limit)) {
		return false
	}
	return verdict.Outcome == Busy || verdict.Outcome == Unknown && call.Safety != Once
}

// temporary matches [transport.ErrTemporary], and keeps the text of its cause.
type temporary struct{ error }

func (t temporary) Unwrap() error        { return t.error }
func (t temporary) Temporary() bool      { return true }
func (t temporary) Is(target error) bool { return target == transport.ErrTemporary }

func outcomeUnknown(cause error) error {
	return fmt.Errorf("%w: %w", reconcile.ErrOutcomeUnknown, cause)
}
