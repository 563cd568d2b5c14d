package netscalertest

import (
	"crypto/sha256"
	"fmt"
	"net/netip"
	"strings"

	"github.com/trueup/trueup/netscaler"
)

// Pair is two simulated nodes in an HA pair. The primary passes each command on, so they
// have one configuration and one traffic. Each has its own logins, log and faults. A
// secondary acknowledges a write and then loses it, or refuses it if its [Behavior] says so.
type Pair struct {
	// Units holds both, whichever is the primary. The first starts as that.
	Units [2]*Server
}

// StartPair starts a pair, whose nodes' own addresses follow from [Options.Serial].
// Listen applies to the first. Close it when done.
func StartPair(options Options) (*Pair, error) {
	first, err := Start(options)
	if err != nil {
		return nil, err
	}
	var peer device
	first.locked(func(d *device) {
		sum := sha256.Sum256([]byte(d.options.Serial))
		address := netip.AddrFrom4([4]byte{10, sum[0], sum[1], sum[2]&^3 + 1})
		peer = *d
		peer.options.Listen, peer.logins, peer.standby = "", map[string]*login{}, true
		d.address, d.peer, peer.address, peer.peer = address.String(), &peer, address.Next().String(), d
	})
	second, err := peer.start()
	if err != nil {
		first.Close()
		return nil, fmt.Errorf("starting the second node: %w", err)
	}
	second.Traffic = first.Traffic
	return &Pair{Units: [2]*Server{first, second}}, nil
}

// Close stops both nodes.
func (p *Pair) Close() {
	p.Units[0].Close()
	p.Units[1].Close()
}

// Active is the primary.
func (p *Pair) Active() (primary *Server) {
	p.Units[0].locked(func(d *device) {
		if primary = p.Units[0]; d.standby {
			primary = p.Units[1]
		}
	})
	return primary
}

// Failover swaps the nodes' roles.
func (p *Pair) Failover() {
	p.Units[0].locked(func(d *device) { d.standby, d.peer.standby = !d.standby, d.standby })
}

// StandbyWrites counts the writes that a node took from clients while it was the secondary.
func (p *Pair) StandbyWrites() (writes int) {
	p.Units[0].locked(func(d *device) { writes = d.standbyWrites + d.peer.standbyWrites })
	return writes
}

// Config points a client at both nodes.
func (p *Pair) Config() netscaler.Config {
	config := p.Units[0].Config()
	config.URL, config.URLs = "", []string{p.Units[0].URL, p.Units[1].URL}
	return config
}

// Env is [Pair.Config] as NAME=value.
func (p *Pair) Env() []string {
	env := p.Units[0].Env()
	env[0] = "NS_URL=" + strings.Join(p.Config().URLs, ",")
	return env
}
