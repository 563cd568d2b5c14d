package bigip_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func TestNetworkDestinationsAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct{ destination, mask, wantDestination, wantMask string }{
		{"10.10.11.0/24:0", "", "10.10.11.0:0", "255.255.255.0"},
		{"10.10.11.0/24:any", "255.255.255.0", "10.10.11.0:0", "255.255.255.0"},
		{"/Common/10.10.11.0%0/24:80", "24", "10.10.11.0:80", "255.255.255.0"},
		{"10.10.11.0:0", "24", "10.10.11.0:0", "255.255.255.0"},
		{"10.10.0.0:0", "/16", "10.10.0.0:0", "255.255.0.0"},
		{"0.0.0.0/0:0", "", "any:0", "any"},
		{"2001:db8::/32.80", "", "2001:db8::.80", "ffff:ffff::"},
		{"[2001:db8::/64]:80", "", "2001:db8::.80", "ffff:ffff:ffff:ffff::"},
		{"[2001:db8::]/64:80", "", "2001:db8::.80", "ffff:ffff:ffff:ffff::"},
		{"[2001:db8::]:80", "32", "2001:db8::.80", "ffff:ffff::"},
	} {
		l := newLab(t)
		l.sync(bigip.Virtual{Name: "v", Destination: c.destination, Mask: c.mask})
		got := get(l, bigip.Virtual{Name: "v"})
		assert.Equal(t, []string{c.wantDestination, c.wantMask}, []string{got.Destination, got.Mask}, c.destination)
	}

	l := newLab(t)
	l.sync(bigip.SourceAddrPersistence{Name: "s", Mask: new("24")})
	assert.Equal(t, "255.255.255.0", *get(l, bigip.SourceAddrPersistence{Name: "s"}).Mask)
	for destination, mask := range map[string]string{"10.10.11.0/24:0": "16", "10.10.11.0/33:0": "", "10.10.11.5/24:0": "", "10.10.11.0:0": "33"} {
		_, err := l.Plan(t.Context(), objects{bigip.Virtual{Name: "v", Destination: destination, Mask: mask}})
		assert.ErrorIs(t, err, reconcile.ErrInvalid, destination)
	}
}

func TestWhatF5sProviderMakesExportsAndPlansAsAdoptions(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/monitor/http", `{"name":"/Common/six","destination":"*.*"}`)
	l.byHand("POST", "ltm/monitor/tcp", `{"name":"/Common/t","compatibility":"enabled"}`)
	l.byHand("POST", "ltm/traffic-matching-criteria", `{"name":"tmc","destinationAddressInline":"198.51.100.1","destinationPortInline":"80"}`)
	for _, name := range []string{"a", "b"} {
		l.byHand("POST", "ltm/traffic-matching-criteria", `{"name":"`+name+`"}`)
		assert.Equal(t, ":0", l.byHand("POST", "ltm/virtual", `{"name":"`+name+`","destination":":0","trafficMatchingCriteria":"/Common/`+name+`"}`)["destination"])
	}
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	require.Len(t, exported, 4)
	for _, change := range l.plan(exported...).Changes() {
		assert.Equal(t, reconcile.Adopt, change.Action, change.ID)
	}
	assert.Equal(t, "*.*", get(l, bigip.Monitor{Name: "six"}).Destination)
	assert.Empty(t, l.plan(bigip.Monitor{Name: "six", Type: bigip.MonitorHTTP, Destination: "*:*"}).Blockers())

	l.sync(bigip.Virtual{Name: "new", TrafficMatchingCriteria: new("tmc")})
	_, err = l.Plan(t.Context(), objects{bigip.Virtual{Name: "new", Destination: ":0"}})
	assert.ErrorContains(t, err, "destination")
}

func TestEntriesGivenByTheirKeyAlone(t *testing.T) {
	l := newLab(t)
	const text = `vendor: bigip
owner: shop
objects:
  - {kind: node, name: web1, address: 192.0.2.1}
  - {kind: node, name: "2001:db8::1"}
  - {kind: pool, name: web, monitors: [http], members: ["web1:80", "/Common/web1:81", "2001:db8::1.80", "[2001:db8::1]:81"]}
  - {kind: virtual, name: v, destination: 10.10.11.0:0, mask: 24, profiles: [http, tcp], persist: [cookie]}
`
	decoder := manifest.Decoder{Targets: []reconcile.Target{bigip.Schema()}}
	loaded, err := decoder.Decode(manifest.Source{Name: "shop.yaml", Reader: strings.NewReader(text)})
	require.NoError(t, err)
	l.sync(loaded.Objects...)
	assert.Subset(t, l.contents(), []string{
		"ltm/pool/members/Common/web /Common/web1:80", "ltm/pool/members/Common/web /Common/web1:81",
		"ltm/pool/members/Common/web /Common/2001:db8::1.80", "ltm/pool/members/Common/web /Common/2001:db8::1.81",
	})
}
