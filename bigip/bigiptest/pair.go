package bigiptest

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"strings"

	"github.com/trueup/trueup/bigip"
)

// Pair is two simulated units in one sync-failover device group. Each has its own
// configuration, which a sync copies to the other, and its own logins and log.
type Pair struct {
	// Units holds both, whichever is active. The first starts as the active one.
	Units [2]*Server
}

// StartPair starts a pair. Its group is named "ha" unless options name another, and
// Listen applies to the first unit. Close it when done.
func StartPair(options Options) (*Pair, error) {
	options.DeviceGroup, options.Serial = cmp.Or(options.DeviceGroup, "ha"), cmp.Or(options.Serial, rand.Text())
	first, err := Start(options)
	if err != nil {
		return nil, err
	}
	options.Listen = ""
	second, err := start(options, first.device)
	if err != nil {
		first.Close()
		return nil, errors.Join(errors.New("starting the second unit"), err)
	}
	return &Pair{Units: [2]*Server{first, second}}, nil
}

// Close stops both units.
func (p *Pair) Close() {
	p.Units[0].Close()
	p.Units[1].Close()
}

// Active is the unit that carries the traffic.
func (p *Pair) Active() *Server {
	defer p.Units[0].device.lock()()
	if p.Units[0].device.standby {
		return p.Units[1]
	}
	return p.Units[0]
}

// Failover swaps the units' roles. Changes that were not synced stay behind.
func (p *Pair) Failover() {
	first, second := p.Units[0].device, p.Units[1].device
	defer first.lock()()
	first.standby, second.standby = !first.standby, first.standby
}

// StandbyWrites counts the changes of configuration that clients made on a unit
// while it was the standby.
func (p *Pair) StandbyWrites() int {
	defer p.Units[0].device.lock()()
	return p.Units[0].device.standbyWrites + p.Units[1].device.standbyWrites
}

// Config points a client at both units, and has it sync their group.
func (p *Pair) Config() bigip.Config {
	config := p.Units[0].Config()
	config.URL, config.URLs, config.DeviceGroup = "", []string{p.Units[0].URL, p.Units[1].URL}, p.Units[0].device.DeviceGroup
	return config
}

// Env is [Pair.Config] as NAME=value.
func (p *Pair) Env() []string {
	return append(p.Units[0].env(strings.Join(p.Config().URLs, ",")), "BIGIP_DEVICE_GROUP="+p.Units[0].device.DeviceGroup)
}

// join makes d the standby of first. One lock serves both, so that a sync is one step.
func (d *device) join(first *device) {
	defer first.lock()()
	d.mu, d.standby, d.unit = first.mu, true, 1
	d.peer, first.peer = first, d
}

// copyTo gives other the configuration of d, but for what belongs to one unit.
func (d *device) copyTo(other *device) {
	for key, o := range maps.Clone(other.objects) {
		if d.objects[key] == nil && !other.isLocal(o) {
			other.swap(key, nil)
		}
	}
	for key, o := range d.objects {
		if other.objects[key] != o && !d.isLocal(o) {
			other.swap(key, o)
		}
	}
	other.generation, other.unsaved = max(other.generation, d.generation), other.unsaved || !d.AutoSync
	other.unsynced, other.peerChanged, d.unsynced, d.peerChanged = false, false, false, false
}
