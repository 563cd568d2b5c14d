package estate_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

type routerSettings struct {
	estate.Common
	URLs     []string          `manifest:"urls,required" alias:"url"`
	Password string            `manifest:"password,secret"`
	Retries  int               `manifest:"retries"`
	Headers  map[string]string `manifest:"headers"`
}

func (*routerSettings) Connect(estate.Connection) (estate.Client, error) { return nil, assert.AnError }

func TestADeviceFromTexts(t *testing.T) {
	var got routerSettings
	vendors := []estate.Vendor{{Name: "router", Settings: func() estate.Settings { return &got }}}
	device, ignored, err := estate.NewDevice("edge", map[string]string{
		"vendor": "Router\r\n", "url": "https://a, https://b\n", "password": "\uFEFF{env: HOME} \n", "retries": "3",
		"insecure": "true", "headers": "{a: b}", "vars": "site: east", "partiton": "x", "allowPlainHTTP": "",
	}, vendors)
	require.NoError(t, err)
	assert.Equal(t, []string{"partiton"}, ignored)
	assert.Equal(t, "router", device.Vendor)
	assert.Contains(t, device.Vars(), "site")
	got.Vars = nil
	assert.Equal(t, routerSettings{
		Common: estate.Common{Vendor: "Router", Insecure: true},
		URLs:   []string{"https://a", "https://b"}, Password: "{env: HOME} ", Retries: 3, Headers: map[string]string{"a": "b"},
	}, got)

	for says, keys := range map[string]map[string]string{
		"vendor: is missing":           {"url": "https://a"},
		`unknown vendor "rooter"`:      {"vendor": "rooter"},
		"urls: is missing":             {"vendor": "router", "url": "\n"},
		"retries: ":                    {"vendor": "router", "url": "a", "retries": "many"},
		"password: is not UTF-8":       {"vendor": "router", "url": "a", "password": "\xff"},
		"caFile: no file can be named": {"vendor": "router", "url": "a", "caFile": "ca.pem"},
		"{env: NAME} is turned off":    {"vendor": "router", "url": "a", "headers": "{a: {env: HOME}}"},
	} {
		_, _, err := estate.NewDevice("edge", keys, vendors)
		require.ErrorIs(t, err, reconcile.ErrInvalid, says)
		assert.ErrorContains(t, err, says)
	}
}

func TestComputeCredentials(t *testing.T) {
	sim := gcetest.NewServer()
	defer sim.Close()
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, sim.AccessToken)
	}))
	defer tokens.Close()
	private, err := rsa.GenerateKey(rand.Reader, 1024)
	require.NoError(t, err)
	key, err := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "deploy@example.com", "token_uri": tokens.URL,
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)})),
	})
	require.NoError(t, err)
	connect := func(key string) (estate.Client, error) {
		device, _, err := estate.NewDevice("cloud", map[string]string{"vendor": "gce", "url": sim.URL, "project": sim.Project, "serviceAccountKey": key}, all.Vendors())
		require.NoError(t, err)
		return device.Connect(func(c *estate.Connection) { c.NoAmbientCredentials = true })
	}

	client, err := connect(string(key))
	require.NoError(t, err)
	defer client.Close()
	_, err = reconcile.NewCollection[gce.HealthCheck](client).List(t.Context())
	require.NoError(t, err)

	_, err = connect("")
	require.ErrorContains(t, err, "may not use Application Default Credentials")
	_, err = connect(`{"type": "external_account", "credential_source": {"file": "token"}}`)
	require.EqualError(t, err, "serviceAccountKey: is not the JSON of a service account's key")
}
