package bigip_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
)

// Devices hold these bytes, so every release must read and write them.
func TestStoredMarks(t *testing.T) {
	cert := certificate("")
	bundle := func(name string) bigip.Certificate { return bigip.Certificate{Name: name, Cert: cert.Cert} }
	own := objects{
		bigip.Partition{Name: "P"}, bigip.Folder{Name: "/P/f"}, bundle("/P/f/own.crt"),
		bigip.Node{Name: "2001:db8::1%0"}, bigip.Pool{Name: "/P/f/web", Description: new("Web tier"), Metadata: bigip.Metadata{"team": new("a")}},
		bigip.Virtual{Name: "v", Destination: "198.51.100.1:80"}, bigip.Rule{Name: "r", APIAnonymous: "when CLIENT_ACCEPTED {}"},
		bigip.Monitor{Name: "m", Type: bigip.MonitorTCP, Description: new("Is it up?")}, bigip.SNATPool{Name: "out", Members: []string{"203.0.113.1"}},
		bigip.HTTPProfile{Name: "h"}, bigip.TCPProfile{Name: "t"}, bigip.ClientSSLProfile{Name: "tls"},
		bigip.CookiePersistence{Name: "c"}, bigip.SourceAddrPersistence{Name: "s"}, bigip.DataGroup{Name: "g", Type: bigip.DataGroupString},
	}
	shared := objects{bigip.Pool{Name: "shared"}, bigip.TCPProfile{Name: "shared"}, bundle("shared.crt")}
	kept := objects{bigip.Pool{Name: "kept"}, bigip.TCPProfile{Name: "kept"}, bundle("kept.crt")}
	all := slices.Concat(own, shared, kept)

	stored := newLab(t)
	for _, made := range [][2]string{
		{"auth/partition", `{"name":"P","description":"[trueup:1:partition:P:shop]"}`},
		{"sys/folder", `{"name":"/P/f","description":"[trueup:1:folder:/P/f:shop]"}`},
		{"ltm/node", `{"name":"2001:db8::1%0","metadata":[{"name":"trueup","persist":"true","value":"trueup:1:node:/Common/2001%3Adb8%3A%3A1%250:shop"}]}`},
		{"ltm/pool", `{"name":"/P/f/web","description":"Web tier",
			"metadata":[{"name":"team","value":"a"},{"name":"trueup","persist":"true","value":"trueup:1:pool:/P/f/web:shop"}]}`},
		{"ltm/pool", `{"name":"shared","metadata":[{"name":"trueup","persist":"true","value":"trueup:1:pool:/Common/shared:blog+shop"}]}`},
		{"ltm/pool", `{"name":"kept","metadata":[{"name":"trueup","persist":"true","value":"trueup:1:pool:/Common/kept:shop:keep"}]}`},
		{"ltm/virtual", `{"name":"v","destination":"198.51.100.1:80","metadata":[{"name":"trueup","persist":"true","value":"trueup:1:virtual:/Common/v:shop"}]}`},
		{"ltm/rule", `{"name":"r","apiAnonymous":"when CLIENT_ACCEPTED {}","metadata":[{"name":"trueup","persist":"true","value":"trueup:1:rule:/Common/r:shop"}]}`},
		{"ltm/monitor/tcp", `{"name":"m","description":"Is it up? [trueup:1:monitor:/Common/m:shop]"}`},
		{"ltm/snatpool", `{"name":"out","members":["203.0.113.1"],"description":"[trueup:1:snatpool:/Common/out:shop]"}`},
		{"ltm/profile/http", `{"name":"h","description":"[trueup:1:profile-http:/Common/h:shop]"}`},
		{"ltm/profile/tcp", `{"name":"t","description":"[trueup:1:profile-tcp:/Common/t:shop]"}`},
		{"ltm/profile/tcp", `{"name":"shared","description":"[trueup:1:profile-tcp:/Common/shared:blog+shop]"}`},
		{"ltm/profile/tcp", `{"name":"kept","description":"by hand [trueup:1:profile-tcp:/Common/kept:shop:keep]"}`},
		{"ltm/profile/client-ssl", `{"name":"tls","description":"[trueup:1:profile-client-ssl:/Common/tls:shop]"}`},
		{"ltm/persistence/cookie", `{"name":"c","description":"[trueup:1:persistence-cookie:/Common/c:shop]"}`},
		{"ltm/persistence/source-addr", `{"name":"s","description":"[trueup:1:persistence-source-addr:/Common/s:shop]"}`},
		{"ltm/data-group/internal", `{"name":"g","type":"string","description":"[trueup:1:data-group:/Common/g:shop]"}`},
		{"ltm/data-group/internal", `{"name":"/P/trueup-ledger","type":"string","description":"Who owns the certificates. Kept by trueup.",
			"records":[{"name":"trueup:1:certificate:/P/f/own.crt:shop"}]}`},
		{"ltm/data-group/internal", `{"name":"/Common/trueup-ledger","type":"string","description":"Who owns the certificates. Kept by trueup.",
			"records":[{"name":"trueup:1:certificate:/Common/shared.crt:blog+shop"},{"name":"trueup:1:certificate:/Common/kept.crt:shop:keep"}]}`},
	} {
		stored.byHand("POST", made[0], made[1])
	}
	for _, name := range []string{"/P/f/own.crt", "shared.crt", "kept.crt"} {
		stored.importByHand("ssl-cert", name, cert.Cert)
	}

	written := newLab(t)
	written.byHand("POST", "ltm/pool", `{"name":"kept"}`)
	written.byHand("POST", "ltm/profile/tcp", `{"name":"kept","description":"by hand"}`)
	written.importByHand("ssl-cert", "kept.crt", cert.Cert)
	written.as("blog").sync(shared...)
	written.sync(all...)
	assert.Equal(t, stored.sim.Snapshot(), written.sim.Snapshot())

	assert.True(t, stored.plan(all...).Empty())
	plan, err := stored.PlanDestroy(t.Context())
	require.NoError(t, err)
	var changes []string
	for _, change := range plan.Changes() {
		changes = append(changes, change.String())
	}
	assert.ElementsMatch(t, []string{
		"delete partition P", "delete folder /P/f", "delete certificate /P/f/own.crt", "delete node /Common/2001:db8::1%0", "delete pool /P/f/web",
		"delete virtual /Common/v", "delete rule /Common/r", "delete monitor /Common/m", "delete snatpool /Common/out",
		"delete profile-http /Common/h", "delete profile-tcp /Common/t", "delete profile-client-ssl /Common/tls",
		"delete persistence-cookie /Common/c", "delete persistence-source-addr /Common/s", "delete data-group /Common/g",
		"release pool /Common/shared", "release profile-tcp /Common/shared", "release certificate /Common/shared.crt",
		"release pool /Common/kept", "release profile-tcp /Common/kept", "release certificate /Common/kept.crt",
	}, changes)

	stored.apply(plan)
	left := stored.sim.Snapshot()
	assert.Len(t, left, 7)
	assert.Contains(t, left["ltm/pool/Common/shared"], `"metadata":[{"name":"trueup","persist":"true","value":"trueup:1:pool:/Common/shared:blog"}]`)
	assert.NotContains(t, left["ltm/pool/Common/kept"], "metadata")
	assert.Contains(t, left["ltm/profile/tcp/Common/shared"], `"description":"[trueup:1:profile-tcp:/Common/shared:blog]"`)
	assert.Contains(t, left["ltm/profile/tcp/Common/kept"], `"description":"by hand"`)
	assert.Contains(t, left["ltm/data-group/internal/Common/trueup-ledger"], `"records":[{"data":"","name":"trueup:1:certificate:/Common/shared.crt:blog"}]`)
}

// A run of any release removes the private key that an earlier one left.
func TestStoredUploadRecord(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "/mgmt/shared/file-transfer/uploads/trueup-0123456789abcdef0123456789abcdef", "a key")
	l.byHand("POST", "ltm/data-group/internal", `{"name":"trueup-ledger","type":"string","records":[{"name":"upload:trueup-0123456789abcdef0123456789abcdef"}]}`)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}
