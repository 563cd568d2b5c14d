package operator

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/internal/testcert"
)

func (l lab) testVersions(t *testing.T) {
	sim := l.addNetScaler(t, "versions")
	const text = "vendor: netscaler\r\nversion: %d\r\nobjects:\r\n  - {kind: server, name: text, ipaddress: 192.0.2.1%s}\r\n"
	l.addSpec(t, "text", fmt.Sprintf(`{device: versions, manifest: %q}`, fmt.Sprintf(text, 1, ", comment: first")))
	app := l.await(t, "text", ReasonSynced)
	setManifest := func(text, reason, says string) {
		require.NoError(t, l.patch(t, app, fmt.Sprintf(`{"spec": {"manifest": %q}}`, text)))
		l.awaitCondition(t, "text", ConditionReady, reason, says)
	}
	setManifest(fmt.Sprintf(text, 1, ""), ReasonSynced, "")
	assert.Contains(t, sim.Snapshot()["server/text"], "first", "version 1 leaves a setting alone")
	setManifest(fmt.Sprintf(text, 2, ""), ReasonSynced, "")
	assert.NotContains(t, sim.Snapshot()["server/text"], "first", "version 2 resets it")
	setManifest(fmt.Sprintf(text, 2, ", port: 80"), ReasonInvalid, "spec.manifest:4: ")
	setManifest("owner: other\n"+fmt.Sprintf(text, 2, ""), ReasonInvalid, `owner: is "other" here`)
	require.ErrorContains(t, l.patch(t, app, `{"spec": {"objects": [{"kind": "server"}]}}`), "give either objects or manifest")
	require.ErrorContains(t, l.patch(t, app, `{"spec": {"version": 2}}`), "names its own version")

	l.addSpec(t, "listed", `{device: versions, version: 2, vars: {host: 2}, maxDeletes: 0,
		objects: [{kind: server, name: listed, ipaddress: "192.0.2.${{ host }}"}]}`)
	app = l.await(t, "listed", ReasonSynced)
	assert.Contains(t, sim.Snapshot()["server/listed"], "192.0.2.2")
	require.NoError(t, l.patch(t, app, `{"spec": {"objects": [{"kind": "server", "name": "other", "ipaddress": "192.0.2.3"}]}}`))
	l.await(t, "listed", ReasonBlocked)
	require.NoError(t, l.patch(t, app, `{"spec": {"objects": [{"kind": "server", "name": "listed", "ipaddress": "192.0.2.2"},
		{"kind": "servicegroup", "name": "group", "servicetype": "HTTP", "members": ["nowhere:80"]}]}}`))
	l.awaitCondition(t, "listed", ConditionReady, ReasonInvalid, "spec.objects[1]: ")

	l.remove(t, "text", "listed")
	assert.Empty(t, sim.Snapshot())
}

func (l lab) testInclusions(t *testing.T) {
	const hidden, label = "not for applications", `{"metadata": {"labels": {"trueup.example.com/readable": "true"}}}`
	sim, other := l.addNetScaler(t, "inclusions"), startCluster(t)
	require.NoError(t, l.patch(t, other.addSecret(t, "theirs", keys{"text": hidden}), label))
	l.addSecret(t, "unlabelled", keys{"text": hidden})
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, []byte(hidden), 0o600))

	var objects []string
	for i, path := range []string{file, "config/rbac.yaml", "unlabelled/text", "theirs/text", "../" + other.namespace + "/theirs/text", other.namespace + "/theirs/text"} {
		objects = append(objects, fmt.Sprintf(`{kind: server, name: web%d, ipaddress: 192.0.2.%[1]d, comment: {file: %q}}`, i+1, path))
	}
	l.addApplication(t, "prying", "inclusions", objects...)
	faults := l.await(t, "prying", ReasonInvalid).message(ConditionReady)
	assert.Len(t, strings.Split(faults, "\n"), len(objects), faults)
	assert.NotContains(t, faults, hidden)
	assert.Empty(t, sim.Writes())

	pair := testcert.SelfSigned("shop.example.com")
	secret := l.addSecret(t, "shop-tls", keys{"tls.crt": pair.Cert, "tls.key": pair.Key})
	l.addApplication(t, "tls", "inclusions", `{kind: sslcertkey, name: shop, cert: {file: shop-tls/tls.crt}, key: {file: shop-tls/tls.key}}`)
	l.awaitCondition(t, "tls", ConditionReady, ReasonInvalid, "no Secret with the label trueup.example.com/readable=true")
	require.NoError(t, l.patch(t, secret, label))
	l.await(t, "tls", ReasonSynced)
	assert.Contains(t, sim.Snapshot(), "sslcertkey/shop")
	l.awaitMetric(t, `trueup_certificate_expiry_timestamp_seconds{application="tls",`)
	l.remove(t, "prying", "tls")
}

// useOwnGoogleIdentity gives replicas default credentials that the simulators accept.
func useOwnGoogleIdentity(t *testing.T) {
	sim := gcetest.NewServer()
	sim.Close()
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, sim.AccessToken)
	}))
	t.Cleanup(tokens.Close)
	private, err := rsa.GenerateKey(rand.Reader, 1024)
	require.NoError(t, err)
	key, err := json.Marshal(keys{
		"type": "service_account", "client_email": "operator@example.com", "token_uri": tokens.URL,
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)})),
	})
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "key.json")
	require.NoError(t, os.WriteFile(file, key, 0o600))
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", file)
	t.Setenv("GCE_METADATA_HOST", tokens.Listener.Addr().String())
}

func (l lab) testBorrowing(t *testing.T, trusted *cluster) {
	compute := gcetest.NewServer()
	l.whole.Cleanup(compute.Close)
	for _, c := range []*cluster{trusted, l.cluster} {
		c.addSecret(t, "ambient", keys{"vendor": "gce", "url": compute.URL, "project": compute.Project})
		c.addApplication(t, "ambient", "ambient", `{kind: httpHealthCheck, name: up}`)
	}
	trusted.await(t, "ambient", ReasonSynced)
	l.awaitCondition(t, "ambient", ConditionReady, ReasonFailed, "may not use Application Default Credentials")
	trusted.remove(t, "ambient")

	// Another namespace is logged in to this device meanwhile.
	sim := l.startNetScaler()
	trusted.addDevice(t, "theirs", "netscaler", sim.URL, sim.Username, sim.Password)
	trusted.addApplication(t, "theirs", "theirs", web1)
	trusted.await(t, "theirs", ReasonSynced)
	sim.ClearRequests()
	l.addDevice(t, "guess", "netscaler", sim.URL, sim.Username, "a-guess")
	l.addSecret(t, "file", keys{"vendor": "netscaler", "url": sim.URL, "username": sim.Username, "password": sim.Password, "caFile": "config/rbac.yaml"})
	for device, says := range map[string]string{"theirs": "not found", "guess": "logging in", "file": "caFile: no file can be named"} {
		l.addApplication(t, device, device, `{kind: server, name: web2, ipaddress: 192.0.2.2}`)
		l.awaitCondition(t, device, ConditionReady, ReasonFailed, says)
	}
	assert.Empty(t, sim.Writes())
	l.remove(t, "ambient", "theirs", "guess", "file")
	trusted.remove(t, "theirs")
}
