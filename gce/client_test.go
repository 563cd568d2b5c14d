package gce_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
	"golang.org/x/sync/errgroup"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestConfigFromEnv(t *testing.T) {
	p := newProject(t)
	for _, variable := range p.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	client, err := newClient(gce.ConfigFromEnv())
	require.NoError(t, err)
	defer client.Close()
	assert.Equal(t, strings.TrimPrefix(p.URL, "http://")+"/projects/test-project", client.Address())
	_, err = client.Networks.Get(t.Context(), gce.Network{Name: "default"})
	assert.NoError(t, err)
}

func TestABadConfigNamesItsFault(t *testing.T) {
	for want, config := range map[string]gce.Config{
		"set GOOGLE_PROJECT":  {},
		"not a project ID":    {Project: "My Shop"},
		`"shop/../other" is`:  {Project: "shop/../other"},
		"cannot be combined":  {Project: "shop", AccessToken: "a", TokenSource: oauth2.StaticTokenSource(nil)},
		"is not a region":     {Project: "shop", Regions: []string{"us-central1-a"}},
		"Writers: is negativ": {Project: "shop", Writers: -1},
	} {
		_, err := gce.NewClient(config)
		require.ErrorIs(t, err, reconcile.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
}

func TestSecretsReachNoOutput(t *testing.T) {
	var output bytes.Buffer
	logger := slog.New(slog.NewJSONHandler(&output, &slog.HandlerOptions{Level: slog.LevelDebug}))
	p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) { c.Transport.Logger = logger })
	config := p.Config()
	fmt.Fprintf(&output, "%v %+v %#v %s", config, &config, config, toJSON(config))
	logger.Info("connecting", "config", config)

	all := objects{
		oldCert, with(vm("vm"), func(i *gce.Instance) { i.Metadata = map[string]*string{"password": new("hunter2-vm")} }),
		gce.BackendService{Name: "web", IAP: &gce.IAP{OAuth2ClientID: "shop", OAuth2ClientSecret: "hunter2-iap"}},
	}
	fmt.Fprint(&output, p.plan(all...), toJSON(p.plan(all...)))
	p.sync(all...)
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	for _, object := range exported {
		output.WriteString(toJSON(reconcile.Unwrap(object)))
	}

	require.Contains(t, output.String(), "global/sslCertificates")
	for _, secret := range []string{p.AccessToken, "hunter2", strings.Split(oldPair.Key, "\n")[1]} {
		assert.NotContains(t, output.String(), secret)
	}
}

func TestAWrongTokenIsNotRetried(t *testing.T) {
	p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) { c.AccessToken = "expired" })
	_, err := p.client.Firewalls.List(t.Context())
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	assert.Len(t, p.Requests(), 1)
}

type countingSource struct{ calls int }

func (s *countingSource) Token() (*oauth2.Token, error) {
	s.calls++
	return &oauth2.Token{AccessToken: gcetest.DefaultAccessToken}, nil
}

func TestATokenSourceIsAskedOnce(t *testing.T) {
	source := &countingSource{}
	p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) { c.AccessToken, c.TokenSource = "", source })
	p.sync(ssh)
	assert.Equal(t, 1, source.calls)
}

func TestApplicationDefaultCredentials(t *testing.T) {
	start := func(t *testing.T) (*project, string) {
		p := newProjectWith(t, gcetest.Options{}, func(c *gce.Config) { c.AccessToken = "" })
		path := filepath.Join(t.TempDir(), "credentials.json")
		t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", path)
		t.Setenv("GCE_METADATA_HOST", strings.TrimPrefix(p.URL, "http://")) // the search must not leave loopback
		return p, path
	}
	save := func(t *testing.T, p *project, path string) {
		require.NoError(t, os.WriteFile(path, []byte(toJSON(map[string]string{
			"type": "authorized_user", "client_id": "id", "client_secret": "hunter2", "refresh_token": "hunter2", "token_uri": p.URL + "/token",
		})), 0o600))
	}
	t.Run("are traded for a token once", func(t *testing.T) {
		p, path := start(t)
		save(t, p, path)
		p.sync(ssh)
		assert.Equal(t, "/token", p.Requests()[0].Path)
		assert.NotEqual(t, "/token", p.Requests()[1].Path)
	})
	t.Run("are refused", func(t *testing.T) {
		p, path := start(t)
		save(t, p, path)
		p.Inject(simulator.Fault{Match: simulator.Matching("POST", "/token"), Times: -1, Status: 400, Body: `{"error":"invalid_grant"}`})
		_, err := p.client.Firewalls.List(t.Context())
		require.ErrorIs(t, err, reconcile.ErrUnauthorized)
		assert.NotContains(t, err.Error(), "hunter2")
	})
	t.Run("are missing", func(t *testing.T) {
		p, _ := start(t)
		_, err := p.client.Firewalls.List(t.Context())
		require.ErrorIs(t, err, reconcile.ErrUnauthorized)
		assert.ErrorContains(t, err, "GOOGLE_OAUTH_ACCESS_TOKEN")
		assert.Empty(t, p.Requests())
	})
}

func TestManyGoroutinesShareAClient(t *testing.T) {
	p := newProject(t)
	var group errgroup.Group
	for _, object := range manyChecks(24) {
		group.Go(func() error {
			created, err := p.client.HealthChecks.Create(t.Context(), object.(gce.HealthCheck))
			if err != nil {
				return err
			}
			created.HealthyThreshold = 5
			if _, err = p.client.HealthChecks.Update(t.Context(), created); err != nil {
				return err
			}
			return p.client.HealthChecks.Delete(t.Context(), created)
		})
	}
	require.NoError(t, group.Wait())
	assert.Len(t, p.Writes(), 3*24)
	assert.Empty(t, p.Snapshot())
}

func TestANameNeverLeavesItsPath(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"..", "a/b", "up?x=1", "x/global/networks/default", "12345"} {
		require.ErrorIs(t, p.client.HealthChecks.Delete(t.Context(), gce.HealthCheck{Name: name}), reconcile.ErrNotFound, name)
	}
	assert.Empty(t, p.Requests())
}

func TestSchemaComparesButCannotConnect(t *testing.T) {
	differences, err := reconcile.Compare(gce.Schema(), subnet, with(subnet, func(s *gce.Subnetwork) { s.Network, s.IPCIDRRange = "global/networks/net", "10.0.0.0/16" }))
	require.NoError(t, err)
	require.Len(t, differences, 1)
	assert.False(t, differences[0].Effect.Replace)

	_, err = reconcile.Reconciler{Target: gce.Schema(), Owner: "shop"}.Plan(t.Context(), objects{ssh})
	assert.ErrorContains(t, err, "no connection")
	_, err = reconcile.NewCollection[gce.Network](gce.Schema()).Create(t.Context(), network)
	assert.ErrorContains(t, err, "no connection")
}

func TestObservedGivesAssignedIPs(t *testing.T) {
	p := newProject(t)
	public := with(vm("vm"), func(i *gce.Instance) {
		i.NetworkInterfaces = []gce.NetworkInterface{{AccessConfigs: []gce.AccessConfig{{NatIP: "a"}}}}
	})
	result, err := p.Sync(t.Context(), objects{redirects, httpProxy, httpRule, poolIP, public})
	require.NoError(t, err)
	rule, _ := reconcile.Observed[gce.ForwardingRule](result, httpRule)
	assert.Equal(t, p.field("global/forwardingRules/http", "IPAddress"), rule.IP)
	machine, _ := reconcile.Observed[gce.Instance](result, public)
	assert.Equal(t, p.field("regions/us-central1/addresses/a", "address"), machine.NetworkInterfaces[0].AccessConfigs[0].IP)
}
