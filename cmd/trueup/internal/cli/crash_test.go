package cli

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACrashNeverMeansChangesPending(t *testing.T) {
	const variable = "TRUEUP_TEST_CRASH"
	crashes := map[string]func() error{
		"here": func() error { panic("boom") },
		"in another goroutine": func() error {
			go panic("boom")
			select {}
		},
	}
	if crash := crashes[os.Getenv(variable)]; crash != nil {
		os.Exit((&app{stderr: outputTo(os.Stderr, false)}).exitStatusOf(crash))
	}
	self, err := os.Executable()
	require.NoError(t, err)
	for name := range crashes {
		cmd := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
		cmd.Env, cmd.Dir = append(os.Environ(), variable+"="+name), t.TempDir() // for a core file
		out, err := cmd.CombinedOutput()
		require.Error(t, err, name)
		assert.NotEqual(t, exitPending, cmd.ProcessState.ExitCode(), name)
		assert.Contains(t, string(out), "boom", name)
	}
}
