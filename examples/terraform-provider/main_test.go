package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/examples/custom-vendor/routertest"
)

// TestMain lets the test binary be the provider, so that nothing else is built.
func TestMain(m *testing.M) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		main()
		return
	}
	m.Run()
}

func TestTheExampleIsAppliedChangedAndDestroyed(t *testing.T) {
	program, err := exec.LookPath("tofu")
	if err != nil && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skip("tofu is not on PATH; conda-forge has it in opentofu")
	}
	require.NoError(t, err)
	service, err := routertest.Start()
	require.NoError(t, err)
	defer service.Close()

	dir := t.TempDir()
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, os.DirFS("example")))
	require.NoError(t, os.Symlink(self, filepath.Join(dir, "terraform-provider-router")))
	settings := fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", source, dir)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tofurc"), []byte(settings), 0o600))
	tofu := func(args ...string) string {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir, command.Env = dir, []string{
			"TF_VAR_url=" + service.URL, "ROUTER_PASSWORD=" + routertest.Password,
			"HOME=" + dir, "TF_CLI_CONFIG_FILE=tofurc", "TF_CLI_ARGS=-no-color", "CHECKPOINT_DISABLE=1",
		}
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}

	tofu("apply", "-auto-approve")
	assert.Len(t, service.Snapshot(), 2)
	tofu("plan", "-detailed-exitcode")

	assert.Contains(t, tofu("apply", "-auto-approve", "-var", "address=192.0.2.2"), "router_backend.web must be replaced")
	assert.Contains(t, fmt.Sprint(service.Snapshot()), "192.0.2.2")
	tofu("plan", "-detailed-exitcode", "-var", "address=192.0.2.2")

	tofu("destroy", "-auto-approve")
	assert.Empty(t, service.Snapshot())
}
