package hardware

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/transport"
)

// contractProbe runs reconciletest. An emptied sandbox stands for a new device, and
// an export of it for the snapshot.
func contractProbe() probe {
	return probe{assumption: "the contract holds, with the run cut at every write", try: func(ctx context.Context, s *sandbox) error {
		steps := s.scenario(s.prefix)
		for i, step := range steps {
			steps[i].Owner = s.owner
			for _, object := range step.Desired {
				if err := s.admit(object.ObjectID()); err != nil {
					return err
				}
			}
		}
		var readErr error
		device := reconciletest.Device{
			Connect: s.connectThrough,
			Settle:  func() { time.Sleep(s.settle) },
			Snapshot: func() map[string]string {
				entries, err := s.snapshot(ctx)
				readErr = errors.Join(readErr, err)
				return entries
			},
		}
		err := reconciletest.TestTarget(ctx, reconciletest.Contract{
			Start:     func() (reconciletest.Device, error) { return device, s.sweep(ctx) },
			Scenarios: []reconciletest.Scenario{{Name: "from creation to destroy", Steps: steps}},
			Faults:    reconciletest.EveryWrite,
		})
		return errors.Join(readErr, err)
	}}
}

func (s *sandbox) snapshot(ctx context.Context) (map[string]string, error) {
	found, err := s.contents(ctx)
	entries := map[string]string{}
	for _, object := range found {
		text, encodingErr := json.Marshal(reconcile.Unwrap(object))
		entries[object.ObjectID().String()], err = string(text), errors.Join(err, encodingErr)
	}
	return entries, err
}

// wiredClient logs out past the wire: a real device has few logins, and every cut
// would cost one.
type wiredClient struct {
	client
	direct  *http.Transport
	wired   http.RoundTripper
	closing atomic.Bool
}

func (c *wiredClient) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.closing.Load() {
		return c.direct.RoundTrip(request)
	}
	return c.wired.RoundTrip(request)
}

func (c *wiredClient) Close() error {
	c.closing.Store(true)
	defer c.direct.CloseIdleConnections()
	return c.client.Close()
}

func (s *sandbox) connectThrough(wire *reconciletest.Wire) (reconcile.Target, error) {
	return s.connectWrapped(wire.Wrap, wire.Logger())
}

func (s *sandbox) connectWrapped(wrap func(http.RoundTripper) http.RoundTripper, logger *slog.Logger) (_ client, err error) {
	c := &wiredClient{direct: &http.Transport{Proxy: http.ProxyFromEnvironment}}
	c.wired = wrap(c.direct)
	var trustErr error
	c.client, err = s.connect(func(options *transport.Options) {
		s.configure(options)
		c.direct.TLSClientConfig, trustErr = trust(*options)
		*options = transport.Options{HTTPClient: &http.Client{Transport: c}, Logger: logger, Retry: options.Retry}
	})
	return c, errors.Join(trustErr, err)
}

// trust gives the TLS settings that a client with its own transport would use.
func trust(options transport.Options) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: options.InsecureSkipVerify}
	if options.CAFile == "" {
		return config, nil
	}
	text, err := os.ReadFile(options.CAFile)
	if config.RootCAs = x509.NewCertPool(); err == nil && !config.RootCAs.AppendCertsFromPEM(text) {
		err = fmt.Errorf("%s holds no certificate", options.CAFile)
	}
	return config, err
}
