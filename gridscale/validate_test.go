package gridscale_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/reconcile"
)

func TestPlanReportsEveryFaultAtOnce(t *testing.T) {
	server := func(name string, edit func(*gridscale.Server)) gridscale.Server {
		s := gridscale.Server{Name: name, Cores: 1, Memory: 1}
		edit(&s)
		return s
	}
	firewall := func(name string, rules ...gridscale.Rule) gridscale.Firewall {
		return gridscale.Firewall{Name: name, Rules: gridscale.Rules{V4In: rules}}
	}
	faulty := map[string]reconcile.Object{
		"is nil":                               nil,
		"name: is required":                    gridscale.IP{Family: 4},
		"storage long: name: is longer":        gridscale.Storage{Key: "long", Name: strings.Repeat("ü", 65), Capacity: 1},
		"storage a: capacity: is required":     gridscale.Storage{Name: "a"},
		"storage b: capacity: must be from":    gridscale.Storage{Name: "b", Capacity: 501, StorageVariant: "Local"},
		"storage c: storage_type: cannot be":   gridscale.Storage{Name: "c", Capacity: 1, StorageVariant: "local", StorageType: "storage"},
		"has the form of an ownership mark":    gridscale.Storage{Name: "d", Capacity: 1, Labels: map[string]bool{"trueup-000-x": true}},
		"reserved for gridscale's managed":     gridscale.Storage{Name: "e", Capacity: 1, Labels: map[string]bool{"#gsk#x": true}},
		"sshkey a: sshkey: must be one line":   gridscale.SSHKey{Name: "a", SSHKey: publicKey + "\n" + publicKey},
		"sshkey b: sshkey: is a private key":   gridscale.SSHKey{Name: "b", SSHKey: "-----BEGIN OPENSSH PRIVATE KEY-----\n" + password},
		"run_interval: must be a whole number": gridscale.SnapshotSchedule{Name: "a", Storage: "a", RunInterval: time.Minute, KeepSnapshots: 1},
		"ip a: family: must be 4 or 6":         gridscale.IP{Name: "a", Family: 5},
		"stands for the public network":        gridscale.Network{Name: gridscale.PublicNetwork},
		`network a: dhcp_dns: "dns" is not`:    gridscale.Network{Name: "a", DHCPDNS: new("dns")},
		`network b: dhcp_range: "10.0.0.0"`:    gridscale.Network{Name: "b", DHCPRange: "10.0.0.0"},
		`dst_port: "80-90" is not a port`:      firewall("a", gridscale.Rule{Action: "drop", Protocol: "tcp", DstPort: "80-90"}),
		"order: is 0 in 2 rules":               firewall("b", gridscale.Rule{Action: "drop", Protocol: "tcp"}, gridscale.Rule{Action: "accept", Protocol: "tcp"}),
		"needs either a host or an ip":         gridscale.LoadBalancer{Name: "a", BackendServers: []gridscale.BackendServer{{}}},
		"can only be referred to":              gridscale.Template{Name: "a"},
		`refers to storage "lost"`:             server("a", func(s *gridscale.Server) { s.Storages = storages{{Name: "lost"}} }),
		"server b: user_data: is not base64":   server("b", func(s *gridscale.Server) { s.UserData = new(password) }),
		"for all interfaces or for none":       server("c", func(s *gridscale.Server) { s.Networks = nics{{Name: "a", Ordering: new(1)}, {Name: "b"}} }),
		"is gridscale's to set": server("d", func(s *gridscale.Server) {
			s.Networks = nics{{Name: gridscale.PublicNetwork, L3Security: []string{"::/0"}}}
		}),
		"this hardware takes at most 2": server("e", func(s *gridscale.Server) {
			s.HardwareProfile, s.Storages = gridscale.ProfileLegacy, storages{{Name: "a"}, {Name: "b"}, {Name: "c"}}
		}),
		"cannot be combined with the profile": server("f", func(s *gridscale.Server) {
			s.HardwareProfile, s.HardwareProfileConfig = gridscale.ProfileQ35, &gridscale.HardwareConfig{}
		}),
	}
	twice := objects{disk("twice"), gridscale.Storage{Name: "twice", Capacity: 11}}
	writes, err := likeliest(t).try(append(slices.Collect(maps.Values(faulty)), twice...)...)
	require.ErrorIs(t, err, reconcile.ErrInvalid)
	assert.Empty(t, writes)
	for want := range faulty {
		assert.Contains(t, err.Error(), want)
	}
	assert.Contains(t, err.Error(), "storage twice")
	assert.NotContains(t, err.Error(), password)
}

func TestKeyFileAsPeopleSaveIt(t *testing.T) {
	p := likeliest(t)
	p.sync(gridscale.SSHKey{Name: "deploy", SSHKey: "\ufeff" + publicKey + "\r\n"})
	assert.Empty(t, p.sync(gridscale.SSHKey{Name: "deploy", SSHKey: publicKey}))
}

func TestWhatDoesNotFitTogetherIsBlocked(t *testing.T) {
	server := web()
	server.PublicIPs, server.Storages = ips{{Name: "a"}, {Name: "b"}}, storages{{Name: "a"}, {Name: "b"}}
	var reasons []string
	for _, blocker := range likeliest(t).plan(
		server, gridscale.LoadBalancer{Name: "front", ListenIPv4: "v6", ListenIPv6: "v4", Algorithm: gridscale.RoundRobin},
		gridscale.IP{Name: "a", Family: 4}, gridscale.IP{Name: "b", Family: 4}, gridscale.IP{Name: "v4", Family: 4}, gridscale.IP{Name: "v6", Family: 6},
		gridscale.Storage{Name: "a", Capacity: 1, StorageVariant: "local"}, gridscale.Storage{Name: "b", Capacity: 1, StorageVariant: "local"},
	).Blockers() {
		reasons = append(reasons, blocker.Reason)
	}
	assert.Equal(t, []string{
		"a server takes one IPv4 address", "a server takes one local storage", "listen_ipv4_uuid is an IPv6 address", "listen_ipv6_uuid is an IPv4 address",
	}, reasons)
}

func TestAnAcceptAndADropCannotShareARank(t *testing.T) {
	_, err := likeliest(t).try(gridscale.Firewall{Name: "edge", Rules: gridscale.Rules{V4In: []gridscale.Rule{
		{Order: 1, Action: gridscale.Drop, Protocol: gridscale.TCP, SrcCIDR: "192.0.2.1"}, {Order: 1, Action: gridscale.Accept, Protocol: gridscale.TCP},
	}}})
	require.ErrorContains(t, err, "the place in the list does not rank them")
}
