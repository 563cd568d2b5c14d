// Package transport holds the connection settings that every vendor's client
// shares. Each Config has an [Options] as its field Transport.
package transport

import (
	"log/slog"
	"net/http"
	"time"
)

// ErrTemporary matches, with [errors.Is], a failure that outlasted the retries but
// may pass by itself: a busy device, a time-out or a lost connection.
var ErrTemporary error = temporaryError{}

type temporaryError struct{}

func (temporaryError) Error() string   { return "temporary failure" }
func (temporaryError) Temporary() bool { return true }

// Options say how a client reaches its device. The zero value verifies TLS
// against the system's roots, honours HTTPS_PROXY and NO_PROXY, and logs nothing.
//
// Whatever the options, a client follows no redirect and keeps no cookies, so
// its credentials go to the configured address alone.
type Options struct {
	_ [0]func() // not comparable, so that it and every Config can gain a list

	// CAFile names a PEM file of the certificates to trust in place of the
	// system's roots. A device whose own certificate is in the file is trusted
	// whatever names and dates that has, which suits a factory certificate.
	CAFile string
	// CACertificates is the same as CAFile, already read. Set one or the other.
	CACertificates string
	// InsecureSkipVerify accepts any certificate, which lets anyone on the path
	// read the credentials. It cannot be combined with CAFile.
	InsecureSkipVerify bool
	// AllowRSAKeyExchange also offers the TLS 1.2 ciphers without forward secrecy,
	// which are all that some new appliances have.
	AllowRSAKeyExchange bool
	// AllowPlainHTTP accepts an http:// address that is not loopback.
	AllowPlainHTTP bool

	// HTTPClient lends its Transport and its Timeout; it is never changed or
	// closed. A Transport brings its own TLS settings, so it cannot be combined
	// with CAFile, InsecureSkipVerify or AllowRSAKeyExchange. It must not repeat
	// requests by itself: some writes are not safe to send twice.
	HTTPClient *http.Client

	// Timeout bounds one attempt at a request, reply included. The default is
	// the Timeout of HTTPClient, or else 90 seconds. The context bounds the whole call.
	Timeout time.Duration
	// MaxReplyBytes is the size, after decompression, above which a reply is an
	// error. The default is 256 MiB.
	MaxReplyBytes int
	// Retry paces retries and polling.
	Retry Retry

	// Logger receives one record per attempt at [slog.LevelDebug], with headers
	// and bodies, and one at [slog.LevelWarn] for each retry and failover. Secrets
	// are removed.
	Logger *slog.Logger
	// Waiting hears of each wait that has lasted 5 seconds, and again every 15. It
	// is called from many goroutines at once.
	Waiting func(Wait)
}

// Credentials are an account on a device. Printing or logging them shows no password.
type Credentials struct {
	Username string
	Password string `json:"-"`
}

// String gives the user name.
func (c Credentials) String() string { return c.Username }

// GoString is [Credentials.String], for the %#v verb.
func (c Credentials) GoString() string { return c.String() }

// LogValue gives the user name.
func (c Credentials) LogValue() slog.Value { return slog.StringValue(c.Username) }

// Wait is something that a client is still waiting for.
type Wait struct {
	// For completes "waiting for", and holds no secret. Its text may change.
	For string
	// Elapsed is how long this wait has lasted.
	Elapsed time.Duration
}

// Retry says how often and how fast a client repeats what is safe to repeat.
// Each delay is twice the one before, less a random part of up to half. The
// defaults outlast a rate limit of one minute.
type Retry struct {
	// Attempts is the most times that one request is sent; 1 turns retries off.
	// The default is 9. Faults that rarely pass, such as an address that has
	// never answered, get at most 3.
	Attempts int
	// FirstDelay comes before the first retry or the second poll. The default is
	// half a second.
	FirstDelay time.Duration
	// MaxDelay caps every delay, even one that the device asks for. The default
	// is a minute.
	MaxDelay time.Duration
	// LoginDelay is how long a client fails every call after the device has refused
	// its credentials, before it logs in again. The default is a minute. Further
	// refusals in a row take at least half an hour each, so that a wrong password
	// stays under the usual limits that lock an account. MaxDelay caps neither.
	LoginDelay time.Duration
}

// Save says when an appliance's running configuration is written to its disk.
// What is not saved is lost at the next reboot.
type Save int

const (
	// SaveAfterWrite saves after any apply that wrote, even a failed one.
	SaveAfterWrite Save = iota
	// SaveAlways saves after every apply, which also covers an earlier run that
	// ended between its last write and its save.
	SaveAlways
	// SaveNever leaves saving to the caller.
	SaveNever
)
