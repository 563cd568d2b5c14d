package googleprovider

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// adopt has trueup export each project as a manifest, and apply that. It returns how
// many objects there were.
func (s *stack) adopt() (objects int) {
	for _, project := range s.projects {
		config := s.sim.Config()
		config.Project, config.Kinds = project, all.Kinds()
		client, err := gce.NewClient(config)
		require.NoError(s.t, err)
		defer client.Close()
		r := reconcile.Reconciler{Target: client, Owner: "shop"}

		exported, err := r.Export(s.t.Context(), reconcile.ExportOptions{})
		require.NoError(s.t, err)
		if objects += len(exported); len(exported) == 0 {
			continue
		}
		desired := throughAManifest(s.t, client, exported)
		result, err := r.Sync(s.t.Context(), desired)
		require.NoError(s.t, err, result.Plan())
		for _, change := range result.Plan().Changes() {
			require.Equal(s.t, reconcile.Adopt, change.Action, result.Plan())
		}
		again, err := r.Plan(s.t.Context(), desired)
		require.NoError(s.t, err)
		require.True(s.t, again.Empty(), again)
	}
	return objects
}

var changedLine = regexp.MustCompile(`(?m)^ {4,}[-+~] .*|^.*(will be created|will be destroyed|must be replaced).*`)

// checkAdoption returns what the provider would change again even before the adoption.
func checkAdoption(t *testing.T, configuration string) (restless []string) {
	s := newStack(t, configuration)
	s.run("apply", "-auto-approve")
	restless = changedLine.FindAllString(s.run("plan"), -1)
	before := s.sim.Snapshot()
	maps.DeleteFunc(before, func(key, _ string) bool { return strings.Contains(key, "/members/") })
	assert.GreaterOrEqual(t, s.adopt(), len(before)-strings.Count(configuration, `resource "google_compute_instance" `), "all is exported but the VMs' boot disks")

	plan := s.run("plan")
	for _, line := range changedLine.FindAllString(plan, -1) {
		require.True(t, strings.Contains(line, "[trueup:") || slices.Contains(restless, line), "the provider would change more than our marks: %s\n%s", line, plan)
	}
	return restless
}

func TestTheProvidersStacksAreAdoptedAsTheyAre(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/main.tf")
	require.NoError(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			if testing.Short() {
				t.Skip("the provider is slow")
			}
			configuration, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Empty(t, checkAdoption(t, string(configuration)))
		})
	}
}

func TestGooglesSamples(t *testing.T) {
	root := os.Getenv("TRUEUP_GCE_SAMPLES")
	if root == "" {
		t.Skip("TRUEUP_GCE_SAMPLES is not set")
	}
	paths, err := filepath.Glob(filepath.Join(root, "*", "main.tf"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			configuration, err := os.ReadFile(path)
			require.NoError(t, err)
			if restless := checkAdoption(t, onlyCompute(string(configuration))); len(restless) > 0 {
				t.Logf("the provider's plan is not empty even before the adoption: %q", restless)
			}
		})
	}
}

// onlyCompute drops a sample's resources of other services and providers, puts plain
// values in place of their attributes, and uses the stable provider for the beta one.
func onlyCompute(configuration string) string {
	for _, edit := range [][2]string{
		{`(?ms)^(resource|data) "(tls_|random_|google_storage_|google_project).*?^}`, ""},
		{`(?m)^\s*provider\s*=\s*google-beta$`, ""},
		{`(?m)^\s*depends_on\s*=\s*\[google_project_iam.*$`, ""},
		{`"sample-private.key"`, `"key.pem"`},
		{`"sample-server.cert"`, `"cert.pem"`},
		{`tls_private_key\.\w+\.private_key_pem`, `file("key.pem")`},
		{`tls_self_signed_cert\.\w+\.cert_pem`, `file("cert.pem")`},
		{`google_storage_bucket\.(\w+)\.name`, `"$1"`},
		{`\$\{random_id\.\w+\.hex\}`, "a1"},
	} {
		configuration = regexp.MustCompile(edit[0]).ReplaceAllString(configuration, edit[1])
	}
	return configuration
}

func throughAManifest(t *testing.T, target reconcile.Target, objects []reconcile.Object) []reconcile.Object {
	var text bytes.Buffer
	require.NoError(t, manifest.Encode(&text, target, "shop", objects))
	loaded, err := manifest.Decoder{Targets: []reconcile.Target{target}}.Decode(manifest.Source{Name: "export.yaml", Reader: strings.NewReader(text.String())})
	require.NoError(t, err, text.String())
	return loaded.Objects
}
