package googleclient_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/peers/googleclient"
	"github.com/trueup/trueup/simulator"
)

// requestFile names the file to which the tests of package gce append each request.
const requestFile = "TRUEUP_GCE_REQUESTS"

// TestEveryRequestOfOurClient holds all the requests of those tests against the
// discovery document. It runs them, unless the variable names an earlier run's file.
func TestEveryRequestOfOurClient(t *testing.T) {
	discovery, err := googleclient.Load(t.Context())
	require.NoError(t, err)
	path := os.Getenv(requestFile)
	if path == "" {
		path = filepath.Join(t.TempDir(), "requests.jsonl")
		tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "./gce")
		tests.Dir, tests.Env = "../..", append(os.Environ(), requestFile+"="+path)
		output, err := tests.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}

	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	unique := regexp.MustCompile(`requestId=[-0-9a-f]+`)
	checked, total := map[[4]string]bool{}, 0
	for lines := json.NewDecoder(file); lines.More(); total++ {
		var r [4]string
		require.NoError(t, lines.Decode(&r))
		if r[2] = unique.ReplaceAllString(r[2], "requestId=x"); !checked[r] {
			checked[r] = true
			assert.NoError(t, discovery.Check(simulator.Request{Method: r[0], Path: r[1], Query: r[2], Body: r[3]}))
		}
	}
	t.Logf("%d requests, %d of them different", total, len(checked))
	assert.Greater(t, len(checked), 1000)
}
