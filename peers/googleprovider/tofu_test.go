package googleprovider

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/internal/testcert"
)

// stack is one configuration, run by OpenTofu against one simulator.
type stack struct {
	t         *testing.T
	sim       *gcetest.Server
	tofu, dir string
	env       []string
	projects  []string
}

var projectPattern = regexp.MustCompile(`(?m)^\s*project\s*=\s*"([-a-z0-9]+)"`)

// newStack leaves the provider nothing to reach but the simulator: its metadata host
// and its proxy for all else are a server on loopback that refuses.
func newStack(t *testing.T, configuration string) *stack {
	t.Helper()
	tofu, plugin := findPrograms(t)
	s := &stack{t: t, tofu: tofu, dir: t.TempDir()}
	for _, match := range projectPattern.FindAllStringSubmatch(configuration, -1) {
		if !slices.Contains(s.projects, match[1]) {
			s.projects = append(s.projects, match[1])
		}
	}
	var err error
	s.sim, err = gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce, OtherProjects: s.projects, CheckAllReferences: true})
	require.NoError(t, err)
	t.Cleanup(s.sim.Close)
	s.projects = append(s.projects, s.sim.Project)
	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(refuser.Close)

	pair := testcert.SelfSigned("example.com")
	for name, text := range map[string]string{
		"main.tf": configuration, "cert.pem": pair.Cert, "key.pem": pair.Key,
		"tofurc": fmt.Sprintf("provider_installation {\n  dev_overrides {\n    \"hashicorp/google\" = %q\n  }\n}\n", plugin),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
	}
	s.env = append(s.sim.Env(), "GOOGLE_REGION=us-central1", "GOOGLE_ZONE=us-central1-a",
		"GCE_METADATA_HOST="+refuser.Listener.Addr().String(), "HTTP_PROXY="+refuser.URL, "HTTPS_PROXY="+refuser.URL,
		"CHECKPOINT_DISABLE=1", "HOME="+s.dir, "TF_CLI_CONFIG_FILE="+filepath.Join(s.dir, "tofurc"),
		"TF_CLI_ARGS=-no-color", "TF_INPUT=0", "TF_DISABLE_PLUGIN_TLS=1", "GOGC=400")
	return s
}

// findPrograms looks for the provider where conda-forge puts it, beside tofu.
func findPrograms(t *testing.T) (tofu, plugin string) {
	tofu, _ = exec.LookPath("tofu")
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(tofu), "..", "plugins", "*", "hashicorp", "google", "*", "*", "terraform-provider-google*"))
	if len(found) == 0 && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skip("this needs conda-forge's opentofu and terraform-provider-google on PATH")
	}
	require.NotEmpty(t, found)
	return tofu, filepath.Dir(found[0])
}

func (s *stack) run(args ...string) string {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, s.tofu, args...)
	command.Dir, command.Env, command.WaitDelay = s.dir, s.env, time.Second
	output, err := command.CombinedOutput()
	require.NoError(s.t, err, "%s", output)
	return string(output)
}
