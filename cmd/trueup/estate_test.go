package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

func isLong() bool { return os.Getenv("TRUEUP_LONG") != "" }

const applicationTemplate = `version: 2
objects:
  - {kind: node, name: ${{ app }}-1, address: 10.0.${{ n }}.1}
  - {kind: node, name: ${{ app }}-2, address: 10.0.${{ n }}.2}
  - {kind: pool, name: ${{ app }}, members: ["${{ app }}-1:80", "${{ app }}-2:80"]}
  - {kind: virtual, name: ${{ app }}, destination: "198.51.100.${{ n }}:80", pool: ${{ app }}, profiles: [http]}
`

// estateOfPairs starts BIG-IP pairs p0, p1 and so on, and writes an estate that puts
// every application on each. The pairs have failed over, so the first address is the standby.
func estateOfPairs(t testing.TB, pairCount, applications int) (pairs []*bigiptest.Pair, run func(args ...string) string) {
	text, names := "devices:\n", []string{}
	for i := range pairCount {
		pair, err := bigiptest.StartPair(bigiptest.Options{})
		require.NoError(t, err)
		t.Cleanup(pair.Close)
		pair.Failover()
		text += fmt.Sprintf("  p%d: {vendor: bigip, urls: [%q, %q], deviceGroup: ha, username: %s, password: {env: PASSWORD}}\n",
			i, pair.Units[0].URL, pair.Units[1].URL, bigiptest.DefaultUsername)
		pairs, names = append(pairs, pair), append(names, fmt.Sprint("p", i))
	}
	text += "stacks:\n"
	for i := 1; i <= applications; i++ {
		text += fmt.Sprintf("  - {owner: app%d, devices: [%s], files: [app.yaml], vars: {app: app%[1]d, n: %[1]d}}\n", i, strings.Join(names, ", "))
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "trueup.yaml"), []byte(text), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "app.yaml"), []byte(applicationTemplate), 0o600))
	return pairs, func(args ...string) string {
		cmd := command(t, []string{"TRUEUP_LOCK_DIR=" + dir, "PASSWORD=" + bigiptest.DefaultPassword}, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
}

func TestOneTemplateDeploysToEveryPair(t *testing.T) {
	t.Parallel()
	pairCount, applications := 2, 2
	if isLong() {
		pairCount, applications = 6, 20
	}
	pairs, run := estateOfPairs(t, pairCount, applications)
	assert.Contains(t, run("apply", "--all", "--yes"), fmt.Sprintf("Summary: %d applied, on %d devices.", pairCount*applications, pairCount))
	for _, pair := range pairs {
		assert.Zero(t, pair.StandbyWrites())
		pair.Failover()
	}
	assert.Contains(t, run("plan", "--all", "--detailed-exitcode"), fmt.Sprintf("Summary: %d unchanged,", pairCount*applications), "the other units are in sync")
}

func TestAPairFromTheVariables(t *testing.T) {
	t.Parallel()
	pair, err := bigiptest.StartPair(bigiptest.Options{})
	require.NoError(t, err)
	defer pair.Close()
	run := func(group string, args ...string) string {
		out, err := command(t, append(pair.Env(), "BIGIP_DEVICE_GROUP="+group, "TRUEUP_LOCK_DIR="+t.TempDir()), args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	const sample = "../../examples/manifests/bigip.yaml"
	reviewed := writeFile(t, run("ha", "plan", "--json", "-f", sample))
	pair.Failover()
	assert.NotContains(t, run("ha", "apply", "--yes", "-f", sample, "--expect", reviewed), "sync", "both units are one device")
	assert.Contains(t, run("", "set", "--vendor", "bigip", "pool/blue", "slowRampTime=1s", "--yes"), "sync")
	assert.Zero(t, pair.StandbyWrites())
}

// BenchmarkPlanningSixPairs reports how many times as long planning 20 applications
// takes on six pairs as on one, at 20 ms a request.
func BenchmarkPlanningSixPairs(b *testing.B) {
	pairs, run := estateOfPairs(b, 6, 20)
	run("apply", "--all", "--yes")
	for _, pair := range pairs {
		for _, unit := range pair.Units {
			unit.SetLatency(20 * time.Millisecond)
		}
	}
	timed := func(args ...string) time.Duration {
		began := time.Now()
		run(append(args, "--detailed-exitcode")...)
		return time.Since(began)
	}
	var one, six time.Duration
	for b.Loop() {
		one += timed("plan", "--device", "p0")
		six += timed("plan", "--all")
	}
	b.ReportMetric(one.Seconds()/float64(b.N), "s/one-pair")
	b.ReportMetric(six.Seconds()/float64(b.N), "s/six-pairs")
	b.ReportMetric(float64(six)/float64(one), "ratio")
}

func TestManualEstateAndTemplatesAreValid(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	validate := func(files map[string]string, args ...string) string {
		for name, text := range files {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		cmd := command(t, nil, append([]string{"validate"}, args...)...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	shown := yamlBlocks(t, "estates.md")
	assert.Equal(t, "Valid: 3 deployments on 2 devices.\n", validate(map[string]string{"trueup.yaml": shown[0], "site.yaml": shown[1]}))

	templates := 0
	for _, block := range yamlBlocks(t, "manifests.md") {
		if strings.Contains(block, "${{") {
			templates++
			files := map[string]string{"group.yaml": block, "members.yaml": `members: ["w1:80"]`}
			assert.Contains(t, validate(files, "-f", "group.yaml", "--var", "app=shop", "--var-file", "members.yaml"), "Valid: ")
		}
	}
	assert.Positive(t, templates)
}
