// Package cost measures what runs cost on each vendor's simulator: requests, bytes
// and CPU. Its tests hold the limits, and peers/compare prints the figures.
package cost

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Cost is what one run took.
type Cost struct {
	Requests int64
	// Bytes counts the URLs and bodies of requests, and the bodies of replies.
	Bytes int64
	// CPU is the whole process's, so the simulator's too. It is zero except on Unix.
	CPU time.Duration
}

// Vendor is a simulator and what to put on it.
type Vendor struct {
	Name  string
	start func(*http.Client) (*device, error)
	// group declares one pool with its members and what uses it.
	group func(name string, members []member, v version) []reconcile.Object
}

// Vendors lists all four.
func Vendors() []Vendor { return []Vendor{NetScaler, BIGIP, Compute, Gridscale} }

// device is a simulator with a client.
type device struct {
	client interface {
		reconcile.Target
		io.Closer
	}
	// do makes a request by hand, which is not measured.
	do   func(method, path, body string) (status int, reply string)
	stop func()
	wire *meter
}

func (v Vendor) open() (*device, error) {
	wire := &meter{next: &http.Transport{MaxIdleConnsPerHost: 64}}
	d, err := v.start(&http.Client{Transport: wire})
	if err != nil {
		return nil, err
	}
	d.wire = wire
	return d, nil
}

func (d *device) close() {
	_ = d.client.Close() // the simulator goes too
	d.wire.next.CloseIdleConnections()
	d.stop()
}

// meter counts what goes through it.
type meter struct {
	next            *http.Transport
	requests, bytes atomic.Int64
}

func (m *meter) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := m.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	m.requests.Add(1)
	m.bytes.Add(int64(len(request.URL.RequestURI())+len(body)) + max(request.ContentLength, 0))
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, err
}

func (d *device) post(path, body string) error {
	if status, reply := d.do(http.MethodPost, path, body); status != http.StatusOK && status != http.StatusCreated {
		return fmt.Errorf("POST %s: %.200s", path, reply)
	}
	return nil
}

func (d *device) reconciler() reconcile.Reconciler {
	return reconcile.Reconciler{Target: d.client, Owner: "shop", Allow: reconcile.Downtime | reconcile.DataLoss}
}

func (d *device) measure(run func() error) (Cost, error) {
	runtime.GC() // or the run would pay for what came before it
	requests, bytes, cpu := d.wire.requests.Load(), d.wire.bytes.Load(), cpuTime()
	err := run()
	return Cost{d.wire.requests.Load() - requests, d.wire.bytes.Load() - bytes, cpuTime() - cpu}, err
}

// apply measures a plan and its apply, which must take the action at least so often.
func (d *device) apply(ctx context.Context, plan func() (*reconcile.Plan, error), action reconcile.Action, least int) (Cost, error) {
	return d.measure(func() error {
		p, err := plan()
		if err != nil {
			return err
		}
		result, err := d.reconciler().Apply(ctx, p)
		if err != nil {
			return err
		}
		taken := 0
		for _, change := range result.Done() {
			if change.Action == action {
				taken++
			}
		}
		if taken < least {
			return fmt.Errorf("%d changes were to %s, not %d", taken, action, least)
		}
		return nil
	})
}
