package api

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	deviceGroups = "cm/device-group"
	active       = "ACTIVE"
)

func (d *Device) failoverStatus(ctx context.Context) (string, error) {
	var reply statistics
	if err := d.Do(ctx, rest.Request{Path: Root + "cm/failover-status", Into: &reply}); err != nil {
		return "", err
	}
	if status := reply.value("status"); status != "" {
		return status, nil
	}
	return "", errors.New("GET " + Root + "cm/failover-status: the reply has no status")
}

func (d *Device) isActive(ctx context.Context) (bool, error) {
	status, err := d.failoverStatus(ctx)
	return status == active, err
}

// CheckActive refuses a standby, which would accept writes and then be unable to sync.
func (d *Device) CheckActive(ctx context.Context) error {
	if d.REST != nil && d.REST.IsPair() {
		return d.REST.Confirm(ctx)
	}
	status, err := d.failoverStatus(ctx)
	if err == nil && status != active {
		return fmt.Errorf("%w: the failover status of %s is %q", reconcile.ErrStandby, d.REST.Host(), status)
	}
	return err
}

// BeginWrites comes before the first write of a run.
func (d *Device) BeginWrites(ctx context.Context) error {
	if err := d.followActive(ctx); err != nil {
		return err
	}
	d.REST.Resume()
	d.unsynced.Store(new(d.REST.Host()))
	return nil
}

// followActive readies a unit for a run. After a failover in the middle of a run, it
// fetches what the run wrote to the other unit: once both had changes, only force
// could sync them.
func (d *Device) followActive(ctx context.Context) error {
	if err := d.CheckActive(ctx); err != nil {
		return err
	}
	if written := d.unsynced.Load(); d.Group != "" && written != nil && *written != d.REST.Host() && d.unsynced.CompareAndSwap(written, nil) {
		// If the other unit is down, the run does without, and its own sync says so.
		if err := d.sync(ctx, "from-group"); errors.Is(err, reconcile.ErrFailover) {
			return err
		}
	}
	return nil
}

// Identify goes by the hardware of all the units that stand in for each other.
func (d *Device) Identify(ctx context.Context) (reconcile.Device, error) {
	units, err := d.failoverUnits(ctx)
	if err != nil {
		return reconcile.Device{}, err
	}
	var ids, names []string
	for _, unit := range units {
		// Guests of one chassis differ in their MAC address.
		ids, names = append(ids, unit.Text("chassisId")+"/"+unit.Text("baseMac")), append(names, unit.Text("hostname"))
	}
	if len(ids) == 0 || slices.Contains(ids, "/") {
		return reconcile.Device{}, errors.New("GET " + Root + "cm/device: the reply does not identify the device")
	}
	slices.Sort(ids)
	slices.Sort(names)
	sum := sha256.Sum256([]byte(strings.Join(ids, " ")))
	return reconcile.Device{ID: fmt.Sprintf("%x", sum[:8]), Name: strings.Join(names, " + ")}, nil
}

// failoverUnits gives this unit and the others in its sync-failover group. It may
// trust more devices than those.
func (d *Device) failoverUnits(ctx context.Context) ([]Props, error) {
	from := d.Reader(nil)
	trusted, err := from.pages(ctx, rest.Request{Path: Root + "cm/device", Query: "$select=fullPath,hostname,chassisId,baseMac,selfDevice"})
	self := slices.IndexFunc(trusted, func(unit Props) bool { return unit.Text("selfDevice") == "true" })
	if len(trusted) < 2 || self < 0 {
		return trusted, err
	}
	groups, err := from.pages(ctx, rest.Request{Path: Root + deviceGroups, Query: "expandSubcollections=true"})
	for _, group := range groups {
		isMember := func(unit Props) bool {
			return slices.ContainsFunc(group.Subcollection("devices"), func(member Props) bool { return member.FullPath() == unit.Text("fullPath") })
		}
		if group.Text("type") == "sync-failover" && isMember(trusted[self]) {
			return slices.DeleteFunc(trusted, func(unit Props) bool { return !isMember(unit) }), nil
		}
	}
	return trusted[self : self+1], err
}
