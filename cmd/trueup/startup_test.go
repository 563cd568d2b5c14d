package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Every run of the command, and every importer, pays for a package's variables. A
// pattern that counts a Unicode class, as in \p{Ll}{0,63}, alone takes megabytes.
func TestNoPackageAllocatesMuchAtStart(t *testing.T) {
	cmd := exec.Command("trueup", "--version")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1", quickRaceExit)
	trace, err := cmd.CombinedOutput()
	require.NoError(t, err)

	var packages []string
	for line := range strings.Lines(string(trace)) {
		if !strings.HasPrefix(line, "init "+module) {
			continue
		}
		var name string
		var at, took float64
		var bytes int
		_, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock, %d bytes", &name, &at, &took, &bytes)
		require.NoError(t, err, line)
		assert.Less(t, bytes, 1<<20, name)
		packages = append(packages, name)
	}
	assert.Contains(t, packages, module+"/gce")
}
