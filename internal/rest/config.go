package rest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Config is what a vendor tells the layer. Only URL is required. The functions
// are called from many goroutines at once.
type Config struct {
	// URL is the device's address. Request paths are appended to its path.
	URL string
	// Peers are the addresses of the other units of a pair. They need Active.
	Peers []string
	// Active says whether a unit is the one to write to. It calls [Client.Do] with
	// the context that it is given, which leads to the unit in question.
	Active func(ctx context.Context) (bool, error)
	// Transport holds the user's settings.
	Transport transport.Options
	// Header is sent with every request.
	Header http.Header
	// Secrets says what must stay out of logs and errors.
	Secrets Secrets
	// Session is for a device with logins.
	Session *Session
	// MaxParallel caps the requests in flight. Zero means no cap.
	MaxParallel int

	// Before runs ahead of each attempt, and may wait or add headers. An error
	// ends the call.
	Before func(ctx context.Context, header http.Header) error
	// After sees each complete reply before it is classified.
	After func(*Reply)
	// Classify says what a complete reply, other than a redirect, means. Its
	// body need not be JSON. Return the zero Verdict to go by the status.
	Classify func(*Reply) Verdict
}

const (
	defaultTimeout       = 90 * time.Second // past a BIG-IP's own limit of 60
	defaultMaxReplyBytes = 256 << 20
	defaultAttempts      = 9
	defaultFirstDelay    = 500 * time.Millisecond
	defaultMaxDelay      = time.Minute
	defaultLoginDelay    = time.Minute

	connectTimeout  = 15 * time.Second
	idleTimeout     = 30 * time.Second
	idleConnections = 64
)

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w %w", reconcile.ErrInvalid, fmt.Errorf(format, args...))
}

// parseBase never quotes the address, which may hold a password.
func parseBase(address string, allowPlainHTTP bool) (*url.URL, error) {
	base, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	switch {
	case err != nil, base.Hostname() == "", base.Scheme != "https" && base.Scheme != "http":
		return nil, invalid("URL: want the form https://host or https://host:port")
	case base.User != nil:
		return nil, invalid("URL: the user name and password have settings of their own")
	case base.RawQuery != "", base.ForceQuery, base.Fragment != "":
		return nil, invalid("URL: it cannot have a query or a fragment")
	case base.Scheme == "http" && !allowPlainHTTP && !isLoopback(base.Hostname()):
		return nil, invalid("URL: plain HTTP would expose the credentials for %q; use https or set AllowPlainHTTP", base.Host)
	}
	return base, nil
}

func isLoopback(host string) bool {
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

func withDefaults(o transport.Options) (transport.Options, error) {
	if o.Timeout < 0 || o.MaxReplyBytes < 0 || o.Retry.Attempts < 0 || o.Retry.FirstDelay < 0 || o.Retry.MaxDelay < 0 || o.Retry.LoginDelay < 0 {
		return o, invalid("transport options: Timeout, MaxReplyBytes and Retry cannot be negative")
	}
	o.HTTPClient = cmp.Or(o.HTTPClient, &http.Client{})
	if o.CAFile != "" && o.CACertificates != "" {
		return o, invalid("transport options: set CAFile or CACertificates, not both")
	}
	ownRoots := o.CAFile != "" || o.CACertificates != ""
	if ownRoots && o.InsecureSkipVerify {
		return o, invalid("transport options: set CAFile or InsecureSkipVerify, not both")
	}
	if o.HTTPClient.Transport != nil && (ownRoots || o.InsecureSkipVerify || o.AllowRSAKeyExchange) {
		return o, invalid("transport options: CAFile, InsecureSkipVerify and AllowRSAKeyExchange cannot apply to the Transport of HTTPClient")
	}
	o.Timeout = cmp.Or(o.Timeout, max(o.HTTPClient.Timeout, 0), defaultTimeout)
	o.MaxReplyBytes = cmp.Or(o.MaxReplyBytes, defaultMaxReplyBytes)
	o.Retry.Attempts = cmp.Or(o.Retry.Attempts, defaultAttempts)
	o.Retry.FirstDelay = cmp.Or(o.Retry.FirstDelay, defaultFirstDelay)
	o.Retry.MaxDelay = cmp.Or(o.Retry.MaxDelay, defaultMaxDelay)
	o.Retry.LoginDelay = cmp.Or(o.Retry.LoginDelay, defaultLoginDelay)
	return o, nil
}

func newTransport(o transport.Options, base *url.URL) (*http.Transport, error) {
	config, err := tlsConfig(o, base)
	if err != nil {
		return nil, err
	}
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSClientConfig:     config,
		TLSHandshakeTimeout: connectTimeout,
		ForceAttemptHTTP2:   true,
		// Without pings, retries would all share one dead HTTP/2 connection.
		HTTP2:               &http.HTTP2Config{SendPingTimeout: idleTimeout},
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     idleTimeout,
	}, nil
}
