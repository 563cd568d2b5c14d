package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// appliance is what the vendors' clients have in common.
type appliance interface {
	reconcile.Target
	Address() string
	Save(context.Context) error
	Close() error
}

// newAppliance does no I/O.
func newAppliance(secret *corev1.Secret) (appliance, error) {
	get := func(key string) string { return string(secret.Data[key]) }
	for _, key := range []string{"vendor", "url", "username", "password"} {
		if get(key) == "" {
			return nil, fmt.Errorf("it has no %s", key)
		}
	}
	options := transport.Options{CACertificates: get("ca.crt")}
	switch get("vendor") {
	case "bigip":
		return bigip.NewClient(bigip.Config{URL: get("url"), Username: get("username"), Password: get("password"), Transport: options})
	case "netscaler":
		return netscaler.NewClient(netscaler.Config{URL: get("url"), Username: get("username"), Password: get("password"), Transport: options})
	}
	return nil, fmt.Errorf("vendor %q is neither bigip nor netscaler", get("vendor"))
}

// device is a client that is kept between runs, and with it its login.
type device struct {
	appliance
	settings map[string][]byte
	busy     bool
	// saved is false until this replica has saved: the last leader may have died
	// between a write and its save.
	saved bool
}

var errBusy = errors.New("another run has the device")

// fleet gives each device to one run at a time. Devices are told apart by
// address, since several Secrets may name the same one.
type fleet struct {
	mu      sync.Mutex
	devices map[string]*device
}

func newFleet() *fleet { return &fleet{devices: map[string]*device{}} }

// acquire never waits, so a slow device holds one worker and not all of them.
func (f *fleet) acquire(ctx context.Context, secret *corev1.Secret) (*device, error) {
	fresh, err := newAppliance(secret)
	if err != nil {
		return nil, fmt.Errorf("secret %s: %w", secret.Name, err)
	}
	d, spare := f.take(fresh, secret.Data)
	if spare != nil {
		logOut(ctx, spare)
	}
	if d == nil {
		return nil, errBusy
	}
	return d, nil
}

// take returns the device unless it is busy, and the client that is left over.
func (f *fleet) take(fresh appliance, settings map[string][]byte) (d *device, spare appliance) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch d = f.devices[fresh.Address()]; {
	case d == nil:
		d = &device{appliance: fresh, settings: settings}
		f.devices[fresh.Address()] = d
	case d.busy:
		return nil, fresh
	case maps.EqualFunc(d.settings, settings, slices.Equal):
		spare = fresh
	default:
		spare, d.appliance, d.settings = d.appliance, fresh, settings
	}
	d.busy = true
	return d, spare
}

func (f *fleet) release(d *device) {
	f.mu.Lock()
	defer f.mu.Unlock()
	d.busy = false
}

// close logs out of every device, once no run is left. Some may be down, so it
// waits for all at once.
func (f *fleet) close(ctx context.Context) {
	var group sync.WaitGroup
	for _, d := range f.devices {
		group.Go(func() { logOut(ctx, d) })
	}
	group.Wait()
}

// logOut only logs a failure: the login then expires by itself.
func logOut(ctx context.Context, client appliance) {
	if err := client.Close(); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "logging out", "device", client.Address())
	}
}
