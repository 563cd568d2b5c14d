package all_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

// adoptSaved loads files, and has their export adopt all of it and change nothing.
func adoptSaved(t *testing.T, files ...string) (exported map[string]reconcile.Object, text, skipped string) {
	t.Helper()
	server := bigiptest.NewServer()
	t.Cleanup(server.Close)
	var saved []simulator.Saved
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		saved = append(saved, simulator.Saved{Name: filepath.Base(file), Reader: bytes.NewReader(content)})
	}
	lines, err := server.Load(saved...)
	require.NoError(t, err)
	for _, line := range lines {
		skipped += line.String() + "\n"
	}

	config := server.Config()
	config.Kinds = all.Kinds()
	client, err := bigip.NewClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	r := reconcile.Reconciler{Target: client, Owner: "shop"}
	objects, err := r.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	var written strings.Builder
	omitted, err := manifest.Export(&written, client, r.Owner, objects)
	require.NoError(t, err)
	require.Empty(t, omitted)
	m, err := manifest.Decoder{Targets: []reconcile.Target{client}}.Decode(manifest.Source{Reader: strings.NewReader(written.String())})
	require.NoError(t, err)
	result, err := r.Sync(t.Context(), m.Objects)
	require.NoError(t, err)
	for _, change := range result.Done() {
		assert.Equal(t, reconcile.Adopt, change.Action, change)
	}
	exported = map[string]reconcile.Object{}
	for _, object := range m.Objects {
		exported[object.ObjectID().String()] = reconcile.Unwrap(object)
	}
	return exported, written.String(), skipped
}

func TestASavedConfigurationIsExportedWhole(t *testing.T) {
	exported, text, skipped := adoptSaved(t, "testdata/shop.conf", "testdata/base.conf")
	assert.Equal(t, `shop.conf:3: ltm virtual /Shop/https: it refers to ltm/profile /Common/ASM_shop, which is not built in and not among the objects loaded
shop.conf:83: ltm profile client-ssl /Shop/tls: sys/file/ssl-cert /Shop/shop.crt is in no file, so a stand-in was made
shop.conf:83: ltm profile client-ssl /Shop/tls: sys/file/ssl-key /Shop/shop.key is in no file, so a stand-in was made
shop.conf:99: asm policy /Common/shop: the security and access modules are not supported
shop.conf:102: auth user someone: this kind of object is not supported
`, skipped)

	virtual := exported["virtual /Shop/https"].(bigip.Virtual)
	assert.Equal(t, `the "shop"?`, *virtual.Description)
	assert.Equal(t, "198.51.100.10%2:443", virtual.Destination)
	assert.Len(t, virtual.Profiles, 3, "and the TCP profile that the device implies")
	assert.Len(t, exported["pool /Shop/web"].(bigip.Pool).Members, 2)
	monitor := exported["monitor /Shop/up"].(bigip.Monitor)
	assert.Equal(t, `GET /up HTTP/1.1\r\nHost: shop\r\n\r\n`, *monitor.Send)
	assert.Equal(t, `\"status\": {\"up\"`, *monitor.Recv)
	assert.Equal(t, map[string]*string{"RECV": new("200 OK"), "URI": new("/up")}, exported["monitor /Common/script"].(bigip.Monitor).Variables)
	assert.Contains(t, exported["rule /Shop/gate"].(bigip.Rule).APIAnonymous, `# Closed on Sundays :-}
when HTTP_REQUEST {
    if { [HTTP::path] eq "/{closed}" } { HTTP::respond 503 content "say \"no\"" }
}`)
	for _, part := range []string{"/old images", "pool: /Shop/images", "no-tlsv1", "automap", "/Common/front"} {
		assert.Contains(t, text, part)
	}
}

func TestAFileWithNoObjectIsRefused(t *testing.T) {
	server := bigiptest.NewServer()
	defer server.Close()
	_, err := server.Load(simulator.Saved{Name: "ns.conf", Reader: strings.NewReader("add server web 192.0.2.1\n")})
	assert.EqualError(t, err, "ns.conf holds no BIG-IP object")
}

func TestAPublishedConfigurationIsExportedWhole(t *testing.T) {
	file := filepath.Join(t.TempDir(), "bigip.conf")
	require.NoError(t, os.WriteFile(file, vendordata.Config(t, "bigip.conf"), 0o600))
	exported, _, skipped := adoptSaved(t, file)
	counts := map[string]int{}
	for _, object := range exported {
		counts[object.ObjectID().Kind]++
	}
	for kind, count := range map[string]int{"virtual": 9, "pool": 9, "policy": 3, "rule": 5, "monitor": 7, "profile-client-ssl": 3, "profile-server-ssl": 2} {
		assert.Equal(t, count, counts[kind], kind)
	}
	assert.Contains(t, skipped, "the security and access modules are not supported")
}
