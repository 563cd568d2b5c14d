package tfprovider_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	bigip "github.com/trueup/trueup/bigip/all"
	gce "github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gce/machines"
	gridscale "github.com/trueup/trueup/gridscale/all"
	netscaler "github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/simulator"
	"github.com/trueup/trueup/tfprovider"
	"github.com/trueup/trueup/tfprovider/vendors"
)

// TestMain lets the test binary be the provider, so that nothing else is built.
func TestMain(m *testing.M) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		tfprovider.SetPauses(time.Second, time.Hour) // a busy machine is not to end a plan or a burst early
		tfprovider.New(source, vendorsFor(os.Getenv)...).Serve()
		return
	}
	// The tests in this process have no other resources to wait for, and write nothing at home.
	tfprovider.SetPauses(0, time.Hour)
	home, err := os.MkdirTemp("", "tfprovider")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "TRUEUP_LOCK_DIR"} {
		os.Setenv(name, home)
	}
	m.Run()
}

const source = "example.com/trueup/trueup"

// vendorsFor leaves out the vendors that a test has no device of, since every command
// of OpenTofu takes time for each schema.
func vendorsFor(getenv func(string) string) (some []tfprovider.Vendor) {
	if getenv("EVERY_KIND") != "" {
		return []tfprovider.Vendor{
			vendors.NetScaler(netscaler.Kinds()...), vendors.BIGIP(bigip.Kinds()...), vendors.GCE(gce.Kinds()...), vendors.Gridscale(gridscale.Kinds()...),
		}
	}
	if getenv("NS_URL") != "" {
		some = append(some, vendors.NetScaler())
	}
	if getenv("MACHINE_KINDS") != "" {
		some = append(some, vendors.GCE(machines.Kinds()...))
	} else if getenv("GOOGLE_PROJECT") != "" {
		some = append(some, vendors.GCE())
	}
	if getenv("GRIDSCALE_URL") != "" {
		some = append(some, vendors.Gridscale())
	}
	if len(some) == 0 {
		some = append(some, vendors.BIGIP())
	}
	return some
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
	// messages are the warnings of the last apply.
	messages string
	// cpu is what the last command took, its providers included.
	cpu time.Duration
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
		"TF_CLI_ARGS=-no-color", "TF_INPUT=0", "TF_DISABLE_PLUGIN_TLS=1", "GOGC=300", "TRUEUP_LOCK_DIR="+t.TempDir(), "GORACE=halt_on_error=1 atexit_sleep_ms=0")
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
	if state := command.ProcessState; state != nil {
		s.cpu = state.UserTime() + state.SystemTime()
	}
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
	output, err := s.try("apply", "-auto-approve", "-json")
	s.messages = ""
	for line := range strings.Lines(output) {
		var event struct {
			Type       string
			Diagnostic struct{ Summary, Detail string }
			Change     struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		require.NoError(s.t, json.Unmarshal([]byte(line), &event), line)
		if event.Type == "planned_change" {
			planned = append(planned, event.Change.Resource.Addr+" "+event.Change.Action)
		}
		if d := event.Diagnostic; d.Summary != "" && !strings.Contains(d.Summary, "development overrides") {
			s.messages += d.Summary + ": " + d.Detail + "\n"
		}
	}
	require.NoError(s.t, err, s.messages)
	s.requireEmptyPlan()
	slices.Sort(planned)
	return planned
}

// state is the whole file, with the private parts decoded.
func (s *stack) state() string {
	s.t.Helper()
	file, err := os.ReadFile(filepath.Join(s.dir, "terraform.tfstate"))
	require.NoError(s.t, err)
	text := string(file)
	for encoded := []string{text}; len(encoded) > 0; encoded = encoded[1:] {
		for _, match := range base64JSON.FindAllString(encoded[0], -1) {
			decoded, err := base64.StdEncoding.DecodeString(match)
			require.NoError(s.t, err)
			text, encoded = text+string(decoded), append(encoded, string(decoded))
		}
	}
	return text
}

var base64JSON = regexp.MustCompile(`\beyJ[A-Za-z0-9+/]+=*`)

// output reads the state's file, which is quicker than to ask OpenTofu.
func (s *stack) output(name string) string {
	s.t.Helper()
	var state struct {
		Outputs map[string]struct{ Value any }
	}
	require.NoError(s.t, json.NewDecoder(strings.NewReader(s.state())).Decode(&state))
	return fmt.Sprint(state.Outputs[name].Value)
}

func (s *stack) destroy() {
	s.t.Helper()
	s.run("destroy", "-auto-approve")
}

// long marks a test that takes many commands of OpenTofu, or many resources.
func long(t *testing.T) {
	if os.Getenv("TRUEUP_LONG") != "1" {
		t.Skip("TRUEUP_LONG is not 1")
	}
}

func isSave(r simulator.Request) bool { return r.Write && strings.Contains(r.Query+r.Body, "save") }

// takeWrites returns the writes since the last call, other than saves.
func takeWrites(sim *simulator.Server) (writes []string) {
	for _, write := range sim.Writes() {
		if !isSave(write) {
			writes = append(writes, write.String())
		}
	}
	sim.ClearRequests()
	return writes
}
