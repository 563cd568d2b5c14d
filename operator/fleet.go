package operator

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile"
)

// The keys that a device's Secret has beside those of an estate's device.
const (
	keyCertificates = "ca.crt"
	keyLease        = "lease"
)

// settings is all that a client is made from.
type settings struct {
	keys    map[string]string
	trusted bool
}

func (s settings) equal(other settings) bool {
	return s.trusted == other.trusted && maps.Equal(s.keys, other.keys)
}

// connection is a client that is kept between runs, and with it its login.
type connection struct {
	client   estate.Client
	device   *estate.Device
	settings settings
	// address tells the device from others. Several Secrets may name the same one.
	address string
	leases  bool
	notes   []string
	// users counts the applications that keep it. The fleet's lock guards it.
	users int
	// saved is false until this replica has saved: the last leader may have died
	// between a write and its save. The device's turn guards it.
	saved bool
}

func connect(name string, s settings, vendors []estate.Vendor) (*connection, error) {
	c := &connection{settings: s, leases: true}
	var ignored []string
	var err error
	if text := strings.TrimSpace(s.keys[keyLease]); text != "" {
		if c.leases, err = strconv.ParseBool(text); err != nil {
			return nil, reconcile.Invalid(keyLease, "must be true or false")
		}
	}
	if c.device, ignored, err = estate.NewDevice(name, s.keys, vendors); err != nil {
		return nil, err
	}
	c.client, err = c.device.Connect(func(connection *estate.Connection) {
		connection.Transport.CACertificates, connection.NoAmbientCredentials = s.keys[keyCertificates], !s.trusted
	})
	if err != nil {
		return nil, err
	}
	c.address = c.device.Vendor + " " + c.client.Address()
	for _, key := range ignored {
		if key != keyCertificates && key != keyLease {
			c.notes = append(c.notes, fmt.Sprintf("the key %q of the device's Secret is ignored, since %s has no such setting", key, c.device.Vendor))
		}
	}
	if c.leases && !c.client.Driver().HasLeases() {
		c.leases, c.notes = false, append(c.notes, c.device.Vendor+" has no place for a lease, so runs from elsewhere are not kept out")
	}
	return c, nil
}

// saveOnce saves an appliance's configuration, and syncs it to a device group.
func (c *connection) saveOnce(ctx context.Context) error {
	if c.saved {
		return nil
	}
	if appliance, ok := c.client.(interface{ Save(context.Context) error }); ok {
		if err := appliance.Save(ctx); err != nil {
			return err
		}
	}
	if unit, ok := c.client.(interface{ ConfigSync(context.Context) error }); ok {
		// It is invalid where the Secret names no group.
		if err := unit.ConfigSync(ctx); err != nil && !errors.Is(err, reconcile.ErrInvalid) {
			return err
		}
	}
	c.saved = true
	return nil
}

// close only logs a failure: the login then expires by itself.
func (c *connection) close(ctx context.Context) {
	if err := panics.Guard(c.client.Close)(); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "logging out", "device", c.address)
	}
}

// fleet keeps each application's connection. Appliances allow few logins, so equal
// Secrets share one; and only those do, so nobody gets to use another's credentials.
type fleet struct {
	options Options

	mu   sync.Mutex
	open []*connection
	of   map[ctrl.Request]*connection
}

func newFleet(options Options) *fleet {
	return &fleet{options: options, of: map[ctrl.Request]*connection{}}
}

// connection gives app the one that the Secret describes, in place of any that it had.
func (f *fleet) connection(ctx context.Context, app ctrl.Request, secret *corev1.Secret) (*connection, error) {
	s := settings{keys: map[string]string{}, trusted: slices.Contains(f.options.TrustedNamespaces, secret.Namespace)}
	for key, value := range secret.Data {
		s.keys[key] = string(value)
	}
	c, unused := f.exchange(app, s, nil)
	if c == nil {
		// Not under the lock, since a vendor may take its time.
		fresh, err := connect(secret.Name, s, f.options.Vendors)
		if err != nil {
			// The application is not at fault, so this is no ErrInvalid.
			return nil, fmt.Errorf("secret %s: %s", secret.Name, err.Error())
		}
		if c, unused = f.exchange(app, s, fresh); c != fresh {
			fresh.close(ctx)
		}
	}
	if unused != nil {
		unused.close(ctx)
	}
	return c, nil
}

// exchange gives app the open connection with these settings, or else fresh, which may be nil.
func (f *fleet) exchange(app ctrl.Request, s settings, fresh *connection) (c, unused *connection) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch i := slices.IndexFunc(f.open, func(c *connection) bool { return c.settings.equal(s) }); {
	case i >= 0:
		c = f.open[i]
	case fresh != nil:
		c, f.open = fresh, append(f.open, fresh)
	default:
		return nil, nil
	}
	c.users++
	unused = f.drop(app)
	f.of[app] = c
	return c, unused
}

// drop returns app's connection if nobody else keeps it.
func (f *fleet) drop(app ctrl.Request) (unused *connection) {
	c := f.of[app]
	if c == nil {
		return nil
	}
	delete(f.of, app)
	if c.users--; c.users > 0 {
		return nil
	}
	f.open = slices.DeleteFunc(f.open, func(other *connection) bool { return other == c })
	return c
}

// forget is for an application that is gone.
func (f *fleet) forget(ctx context.Context, app ctrl.Request) {
	f.mu.Lock()
	unused := f.drop(app)
	f.mu.Unlock()
	if unused != nil {
		unused.close(ctx)
	}
}

// close logs out of every device, once no run is left. Some may be down, so it
// waits for all at once.
func (f *fleet) close(ctx context.Context) {
	var group sync.WaitGroup
	for _, c := range f.open {
		group.Go(func() { c.close(ctx) })
	}
	group.Wait()
}
