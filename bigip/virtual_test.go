package bigip_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

func (l *lab) contents() []string { return slices.Sorted(maps.Keys(l.sim.Snapshot())) }

func TestSpellingsOfADestinationAreOne(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		for _, spellings := range [][]string{
			{"198.51.100.1:80", "/Common/198.51.100.1:80", "198.51.100.1%0:http"},
			{"[2001:db8:0::1]:443", "2001:DB8::1.443", "/Common/2001:db8::1.https"},
			{"0.0.0.0:0", "any:any"},
			{"[::]:0", "any6.any"},
			{"198.51.100.2%0:80", "198.51.100.2:80"},
		} {
			l.sync(bigip.Virtual{Name: "v", Destination: spellings[0]})
			for _, other := range spellings[1:] {
				assert.Empty(l.t, l.plan(bigip.Virtual{Name: "v", Destination: other}).Changes(), other)
			}
			assert.Len(l.t, l.contents(), 2, "the virtual and its address")
		}
		assert.Equal(l.t, "255.255.255.255", get(l, bigip.Virtual{Name: "v"}).Mask)
	})
}

func TestMovingAVirtualSparesAddressesThatOthersNeed(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		l.byHand("POST", "ltm/virtual", `{"name":"theirs","destination":"198.51.100.1:443"}`)
		l.byHand("POST", "ltm/virtual-address", `{"name":"front","address":"198.51.100.2","autoDelete":"false"}`)
		before := l.sim.Snapshot()
		for _, destination := range []string{"198.51.100.1:80", "front:80", "198.51.100.2:80", "198.51.100.3:80"} {
			l.sync(bigip.Virtual{Name: "v", Destination: destination})
		}
		l.destroy()
		assert.Equal(l.t, before, l.sim.Snapshot())
	})
}

func TestListenerIsHandedOver(t *testing.T) {
	l := newLab(t)
	blue, green := bigip.Virtual{Name: "blue", Destination: "198.51.100.1:80"}, bigip.Virtual{Name: "green", Destination: "198.51.100.2:80"}
	l.sync(blue, green)
	blockers := l.as("other").plan(bigip.Virtual{Name: "third", Destination: blue.Destination}).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "held by virtual /Common/blue")

	green.Destination = blue.Destination
	assert.Equal(t, "DELETE ltm/virtual/~Common~blue", l.sync(green)[0])
	l.sync(green, bigip.Virtual{Name: "dns", Destination: green.Destination, Profiles: profiles("udp")})
}

func TestImpliedProfilesAreNoDrift(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		own := bigip.HTTPProfile{Name: "own"}
		for _, c := range []struct {
			spellings [][]string
			protocol  bigip.IPProtocol
			onDevice  int
		}{
			{[][]string{nil, {"fastL4"}}, bigip.ProtocolAny, 1},
			{[][]string{{"own"}, {"tcp", "own"}}, bigip.ProtocolTCP, 2},
			{[][]string{{"tcp", "http", "clientssl"}, {"clientssl", "/Common/http"}}, bigip.ProtocolTCP, 3},
			{[][]string{{"udp"}}, bigip.ProtocolUDP, 1},
			{[][]string{{"tcp"}}, bigip.ProtocolTCP, 1},
			{[][]string{{"fastL4"}, nil}, bigip.ProtocolTCP, 1},
		} {
			for i, names := range c.spellings {
				v := bigip.Virtual{Name: "v", Destination: "198.51.100.1:80", Profiles: profiles(names...)}
				assert.Equal(l.t, i > 0, len(l.sync(own, v)) == 0, names)
				assert.Equal(l.t, c.protocol, get(l, v).IPProtocol, names)
			}
			assert.Len(l.t, l.byHand("GET", "ltm/virtual/~Common~v/profiles", "")["items"], c.onDevice)
		}
	})
}

func TestVirtualSettingsAreClearedAndSwitched(t *testing.T) {
	eachBehavior(t, func(l *lab) {
		l.byHand("POST", "ltm/policy", `{"name":"route"}`)
		pool, snat := bigip.Pool{Name: "web"}, bigip.SNATPool{Name: "out", Members: []string{"203.0.113.1"}}
		v := bigip.Virtual{
			Name: "v", Destination: "198.51.100.1:80", Pool: "web", Profiles: profiles("http"), Enabled: new(false), Policies: []string{"route"},
			Persist: []bigip.VirtualPersistence{{Name: "cookie", Default: true}, {Name: "ssl"}}, FallbackPersistence: "source_addr",
			SourceAddressTranslation: bigip.SourceAddressTranslation{Pool: "out"}, VLANs: []string{"external"}, VLANsEnabled: new(true),
		}
		l.sync(pool, snat, v)

		bare := bigip.Virtual{Name: "v", Destination: v.Destination, Profiles: v.Profiles, Enabled: new(true)}
		blockers := l.plan(bare).Blockers()
		require.Len(l.t, blockers, 1, "with no VLAN left it would hear nothing")
		assert.Equal(l.t, reconcile.Downtime, blockers[0].Permission)

		bare.VLANsEnabled = new(false)
		assert.Equal(l.t, `PATCH ltm/virtual/~Common~v {"enabled":true,"fallbackPersistence":"","persist":[],"policies":[],"pool":"",`+
			`"sourceAddressTranslation":{"pool":"none","type":"none"},"vlans":[],"vlansDisabled":true}`, l.sync(bare)[0])
		assert.Equal(l.t, []string{"ltm/policy/Common/route", "ltm/virtual-address/Common/198.51.100.1", "ltm/virtual/Common/v"}, l.contents())

		bare.IPForward, bare.Profiles = new(true), nil
		assert.Equal(l.t, []string{"DELETE ltm/virtual/~Common~v", "POST ltm/virtual"}, l.allowing(reconcile.Downtime).sync(bare))
	})
}

func TestRouteDomains(t *testing.T) {
	l := newLab(t).allowing(reconcile.Downtime)
	l.byHand("POST", "net/route-domain", `{"name":"2","id":2}`)
	stack := func(domain int, suffix string) objects {
		return objects{
			bigip.Partition{Name: "P", DefaultRouteDomain: new(domain)},
			bigip.Node{Partition: "P", Name: "a", Address: "192.0.2.1" + suffix},
			bigip.Node{Partition: "P", Name: "192.0.2.3%0"},
			bigip.Node{Partition: "P", Name: "2001:db8::1%2"},
			bigip.Pool{Partition: "P", Name: "web", Members: poolOf("", "a", "192.0.2.3%0", "2001:db8::1%2").Members},
			bigip.SNATPool{Partition: "P", Name: "out", Members: []string{"203.0.113.1" + suffix, "203.0.113.2%0"}},
			bigip.Virtual{Partition: "P", Name: "v", Destination: "198.51.100.1" + suffix + ":80", Source: "10.0.0.0" + suffix + "/8"},
		}
	}
	l.sync(stack(2, "")...)
	assert.Equal(t, "192.0.2.1%2", l.byHand("GET", "ltm/node/~P~a", "")["address"])
	assert.Equal(t, "10.0.0.0%2/8", l.byHand("GET", "ltm/virtual/~P~v", "")["source"])
	assert.Empty(t, l.sync(stack(2, "%2")...))
	assert.Empty(t, l.as("other").plan(bigip.Node{Name: "same-ip", Address: "192.0.2.1"}).Blockers())

	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Empty(t, l.plan(exported...).Changes())

	assert.Equal(t, []string{`PATCH auth/partition/P {"defaultRouteDomain":0}`}, l.sync(stack(0, "%2")...))
	l.sync(stack(0, "")...)
	assert.Equal(t, "192.0.2.1", l.byHand("GET", "ltm/node/~P~a", "")["address"])
	l.sync(stack(2, "")...)
	l.destroy()
	assert.Equal(t, []string{"net/route-domain/Common/2"}, l.contents())
}
