package reconciletest

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"github.com/trueup/trueup/reconcile"
)

// Wire lies between one client and its device. It counts requests, cuts the run
// and loses replies. It carries one request at a time, so a cut after one request
// is also the cut before the next, and nothing is in flight when a run dies.
type Wire struct {
	base   http.RoundTripper
	logger *slog.Logger

	mu sync.Mutex
	// writesOnly leaves reads uncounted.
	writesOnly bool
	count      int
	fault      fault
	// struck names the request that the fault hit; kill ends the run at a cut.
	struck string
	kill   func()
}

// fault strikes the request with the given number, counted from 1.
type fault struct {
	request int
	// cut lets nothing through afterwards. Otherwise one reply is lost.
	cut bool
}

var errNoReply = fmt.Errorf("%w: reconciletest dropped the connection", reconcile.ErrOutcomeUnknown)

// HTTPClient returns a client whose requests go through the wire, with no proxy.
func (w *Wire) HTTPClient() *http.Client { return &http.Client{Transport: w.Wrap(w.base)} }

// Wrap puts the wire in front of a transport of the caller's, such as one that
// trusts the device's certificate.
func (w *Wire) Wrap(base http.RoundTripper) http.RoundTripper { return roundTripper{w, base} }

// Logger returns a logger for the client's wire logs, which are searched for
// secrets.
func (w *Wire) Logger() *slog.Logger { return w.logger }

// Do is for targets that do not speak HTTP: make each exchange with the device
// inside call, and give it a name for failure messages. Do returns call's error,
// or one that matches [reconcile.ErrOutcomeUnknown] if the request or its reply
// was lost. Calls must not nest.
func (w *Wire) Do(name string, call func() error) error { return w.carry(name, true, call) }

func (w *Wire) carry(name string, write bool, call func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fault.cut && w.struck != "" {
		return errNoReply
	}
	err := call()
	if w.writesOnly && !write {
		return err
	}
	if w.count++; w.count != w.fault.request {
		return err
	}
	w.struck = fmt.Sprintf("request %d (%s)", w.count, name)
	if w.fault.cut && w.kill != nil {
		w.kill()
	}
	return errNoReply
}

// arm mends the wire, restarts its count and sets the next fault.
func (w *Wire) arm(f fault, kill func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count, w.fault, w.struck, w.kill = 0, f, "", kill
}

func (w *Wire) requests() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.count
}

// strike says what the fault did, or "" if the run never came to it.
func (w *Wire) strike(phase string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.struck == "":
		return ""
	case w.fault.cut:
		return fmt.Sprintf("%s cut after %s", phase, w.struck)
	}
	return fmt.Sprintf("%s without the reply to %s", phase, w.struck)
}

type roundTripper struct {
	wire *Wire
	base http.RoundTripper
}

func (t roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	var response *http.Response
	sent := false
	write := request.Method != http.MethodGet && request.Method != http.MethodHead
	err := t.wire.carry(request.Method+" "+request.URL.EscapedPath(), write, func() error {
		sent = true
		reply, err := t.base.RoundTrip(request)
		if err != nil {
			return err
		}
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		response = new(*reply)
		response.Body = io.NopCloser(bytes.NewReader(body))
		return err
	})
	if !sent && request.Body != nil {
		request.Body.Close()
	}
	if err != nil {
		return nil, err
	}
	return response, nil
}
