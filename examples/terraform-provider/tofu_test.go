package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/simulator"
)

// TestMain lets the test binary be the provider, so that nothing else is built.
func TestMain(m *testing.M) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		main()
		return
	}
	m.Run()
}

const requirements = `
terraform {
  required_providers {
    trueup = { source = "` + source + `" }
  }
}
`

// stack is one configuration with its state, run by a real OpenTofu at its
// default parallelism.
type stack struct {
	t         *testing.T
	tofu, dir string
	env       []string
}

// newStack sees no environment but env, so it can reach only the simulator.
func newStack(t *testing.T, env []string) *stack {
	t.Helper()
	tofu, err := exec.LookPath("tofu")
	if err != nil && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skip("tofu is not on PATH; conda-forge has it in opentofu")
	}
	require.NoError(t, err)
	self, err := os.Executable()
	require.NoError(t, err)

	s := &stack{t: t, tofu: tofu, dir: t.TempDir()}
	require.NoError(t, os.Symlink(self, filepath.Join(s.dir, "terraform-provider-trueup")))
	s.write("tofurc", fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", source, s.dir))
	s.env = append(env, "CHECKPOINT_DISABLE=1", "HOME="+s.dir, "TF_CLI_CONFIG_FILE="+filepath.Join(s.dir, "tofurc"),
		"TF_CLI_ARGS=-no-color", "TF_INPUT=0", "TF_DISABLE_PLUGIN_TLS=1", "TRUEUP_LOCK_DIR="+t.TempDir(), "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	return s
}

func (s *stack) write(name, content string) {
	require.NoError(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
}

func (s *stack) configure(owner, resources string) {
	s.write("main.tf", fmt.Sprintf("%sprovider \"trueup\" {\n  owner = %q\n}\n%s\n", requirements, owner, resources))
}

func (s *stack) try(args ...string) (string, error) {
	command := exec.CommandContext(s.t.Context(), s.tofu, args...)
	command.Dir, command.Env = s.dir, s.env
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s *stack) run(args ...string) string {
	s.t.Helper()
	output, err := s.try(args...)
	require.NoError(s.t, err, output)
	return output
}

// fail returns the output of a command that must fail, without its line breaks.
func (s *stack) fail(args ...string) string {
	s.t.Helper()
	output, err := s.try(args...)
	require.Error(s.t, err, output)
	return strings.Join(strings.Fields(output), " ")
}

func (s *stack) requireEmptyPlan() {
	s.t.Helper()
	s.run("plan", "-detailed-exitcode")
}

// apply also requires that the next plan is empty. It returns what Terraform
// planned, as in "trueup_bigip_node.web1 replace".
func (s *stack) apply() (planned []string) {
	s.t.Helper()
	for line := range strings.Lines(s.run("apply", "-auto-approve", "-json")) {
		var event struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		require.NoError(s.t, json.Unmarshal([]byte(line), &event), line)
		if event.Type == "planned_change" {
			planned = append(planned, event.Change.Resource.Addr+" "+event.Change.Action)
		}
	}
	s.requireEmptyPlan()
	slices.Sort(planned)
	return planned
}

func (s *stack) destroy() {
	s.t.Helper()
	s.run("destroy", "-auto-approve")
}

// takeWrites returns the writes since the last call, other than saves.
func takeWrites(sim *simulator.Server) (writes []string) {
	for _, write := range sim.Writes() {
		if !strings.Contains(write.Query+write.Body, "save") {
			writes = append(writes, write.String())
		}
	}
	sim.ClearRequests()
	return writes
}
