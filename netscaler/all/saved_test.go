package all_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func loadSaved(t *testing.T, text []byte) (*lab, []simulator.Skipped) {
	t.Helper()
	l := newLab(t, netscalertest.Options{})
	skipped, err := l.sim.Load(simulator.Saved{Name: "ns.conf", Reader: bytes.NewReader(text)})
	require.NoError(t, err)
	return l, skipped
}

// export gives the manifest of these kinds or of all usual ones, and what it reads back as.
func (l *lab) export(kinds ...string) (string, objects) {
	l.t.Helper()
	exported, err := l.Export(l.t.Context(), reconcile.ExportOptions{Kinds: kinds})
	require.NoError(l.t, err)
	var text strings.Builder
	omissions, err := manifest.Export(&text, l.adc, l.Owner, exported)
	require.NoError(l.t, err)
	assert.Empty(l.t, omissions)
	m, err := manifest.Decoder{Targets: []reconcile.Target{schema()}}.Decode(manifest.Source{Reader: strings.NewReader(text.String())})
	require.NoError(l.t, err)
	return text.String(), m.Objects
}

func (l *lab) assertOnlyAdopts(desired objects) {
	l.t.Helper()
	plan := l.plan(desired...)
	assert.Regexp(l.t, `Plan: \d+ to adopt\.\n?$`, plan.String())
	assert.Len(l.t, plan.Changes(), len(desired))
}

// assertCopies applies the export to an empty simulator, which must then export the same.
func (l *lab) assertCopies() {
	l.t.Helper()
	text, desired := l.export()
	l.assertOnlyAdopts(desired)
	empty := newLab(l.t, netscalertest.Options{})
	empty.sync(withCertificates(desired)...)
	again, _ := empty.export()
	assert.Equal(l.t, text, again)
}

// withCertificates gives each certificate content, signed by the one that it is linked to.
func withCertificates(desired objects) objects {
	issuers, pairs := map[string]string{}, map[string]testcert.Pair{"": {}}
	for _, object := range desired {
		if c, ok := object.(netscaler.SSLCertKey); ok {
			issuers[c.Name] = c.LinkCertKeyName
		}
	}
	var issue func(name string) testcert.Pair
	issue = func(name string) testcert.Pair {
		if _, done := pairs[name]; !done {
			pairs[name] = issue(issuers[name]).IssueCA(name)
		}
		return pairs[name]
	}
	desired = slices.Clone(desired)
	for i, object := range desired {
		if c, ok := object.(netscaler.SSLCertKey); ok {
			c.Cert, c.Key = issue(c.Name).Cert, issue(c.Name).Key
			desired[i] = c
		}
	}
	return desired
}

func TestSavedConfiguration(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/ns.conf")
	require.NoError(t, err)
	l, skipped := loadSaved(t, text)
	require.Len(t, skipped, 2, "only the certificates' files are missing: %v", skipped)
	assert.True(t, l.sim.Saved())

	exported, desired := l.export()
	const golden = "testdata/ns.golden"
	if os.Getenv("TRUEUP_UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(golden, []byte(exported), 0o600))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), exported)
	l.assertCopies()
	_, network := l.export("vlan", "nsip", "nsacl", "route")
	l.assertOnlyAdopts(network)

	// Real certificates take the place of the stand-ins.
	l.sync(desired...)
	l.sync(withCertificates(desired)...)
}

func TestPublicSavedConfiguration(t *testing.T) {
	t.Parallel()
	text := vendordata.Config(t, "ns.conf")
	l, skipped := loadSaved(t, text)
	for _, line := range skipped {
		assert.NotRegexp(t, `^\w+ (lbvserver|csvserver|sslvserver|service|servicegroup|server|\w+policy) `, line.Subject, line)
	}
	_, desired := l.export()
	find := func(kind, name string) reconcile.Object {
		i := slices.IndexFunc(desired, func(o reconcile.Object) bool { return o.ObjectID() == reconcile.ID{Kind: kind, Key: name} })
		require.GreaterOrEqual(t, i, 0, "%s %s", kind, name)
		return desired[i]
	}
	encoded := func(kind, name string) string {
		var text strings.Builder
		require.NoError(t, manifest.Encode(&text, l.adc, l.Owner, objects{find(kind, name)}))
		return text.String()
	}
	added := regexp.MustCompile(`(?m)^add (?:(lb|cs|rewrite|responder) (vserver|policy)|(service|serviceGroup|server)) (\S+)`).FindAllSubmatch(text, -1)
	require.Greater(t, len(added), 30)
	for _, words := range added {
		find(strings.ToLower(string(slices.Concat(words[1:4]...))), string(words[4]))
	}
	bound := regexp.MustCompile(`(?m)^bind (lb vserver|cs vserver|ssl vserver|service|serviceGroup) (\S+) (?:-(?:policyName|lbvserver|monitorName|certkeyName) )?(\w\S*)`).FindAllSubmatch(text, -1)
	require.Greater(t, len(bound), 25)
	for _, words := range bound {
		kind := strings.NewReplacer("ssl", "lb", " ", "", "G", "g").Replace(string(words[1]))
		assert.Contains(t, encoded(kind, string(words[2])), string(words[3]))
	}
	l.assertCopies()
}

func TestDefaultOutsideItsRangeIsNotSent(t *testing.T) {
	t.Parallel()
	l := newLab(t, netscalertest.Options{})
	for _, priority := range []string{"101", "5", "101"} {
		writes := l.sync(parse(t, "- {kind: vpnvserver, name: gateway, servicetype: SSL, listenpriority: "+priority+"}")...)
		assert.NotEmpty(t, writes, priority)
	}
}
