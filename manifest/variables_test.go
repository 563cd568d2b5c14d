package manifest_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

const heading2 = "version: 2\n" + heading

func decodeWith(t *testing.T, vars, text string) (*manifest.Manifest, error) {
	d := decoder()
	var err error
	d.Vars, err = manifest.ReadVars(source("site/vars.yaml", vars))
	require.NoError(t, err)
	return d.Decode(source("templates/m.yaml", text))
}

func TestTemplatesGiveTheCleanManifest(t *testing.T) {
	const vars = "{app: shop, n: 1, on: no, word: two, members: [&m {host: web1, port: 080}], member: *m, slow: {timeout: 1m}, none: null}"
	block := "version: 2\n" + strings.NewReplacer(
		"shop", "${{ app }}", "name: web1", "name: web${{n}}", "two", "${{ word }}", "false", "${{ on }}", "[{host: web1, port: 80}]", "${{ members }}",
	).Replace(clean)
	flow := heading2 + `- {kind: host, name: web${{ n }}, address: 192.0.2.${{ n }}, script: "one\n${{ word }}\n", comment: ${{ none }}}
- {kind: pool, name: ${{ app }}, <<: ${{ slow }}, enabled: ${{ on }}, members: [${{ member }}]}
`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(flow)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"block":            block,
		"flow, unquoted":   flow,
		"CRLF and a mark":  "\uFEFF" + strings.ReplaceAll(flow, "\n", "\r\n"),
		"UTF-16":           utf16,
		"no-break spaces":  strings.ReplaceAll(flow, "{{ ", "{{\u00a0"),
		"JSON":             strings.NewReplacer(`"version":1`, `"version":2`, `[{"host":"web1","port":80}]`, `"${{ members }}"`).Replace(cleanJSON),
		"under an anchor":  "x-a: &a ${{ members }}\n" + strings.Replace(block, "${{ members }}", "*a", 1),
		"a later document": strings.Replace(block, "  - kind: pool", "---\nobjects:\n  - kind: pool", 1),
	} {
		m, err := decodeWith(t, vars, text)
		if assert.NoError(t, err, name) {
			assert.Equal(t, cleanObjects(), m.Objects, name)
			assert.Equal(t, "shop", m.Owner, name)
			assert.Equal(t, manifest.Version2, m.Version, name)
		}
	}
}

func TestAValueNeverBecomesYAML(t *testing.T) {
	for _, value := range []string{"a, pin: 1}", "x\n- {kind: host, name: b}", "{env: PASSWORD}", "*a", "null", "${{ v }}", "$${{", "# no", "!!binary AA=="} {
		d := decoder()
		d.Vars = manifest.Vars{"v": manifest.Text(value)}
		m, err := d.Decode(source("m", heading2+"- {kind: host, name: a, script: ${{ v }}, remark: <${{ v }}>}"))
		require.NoError(t, err, value)
		assert.Equal(t, []reconcile.Object{Host{Common: Common{Name: "a"}, Script: value, Comment: new("<" + value + ">")}}, m.Objects)
	}
}

func TestOtherDollarsStayText(t *testing.T) {
	m, err := decodeWith(t, "x: no", heading2+"- {kind: host, name: a, script: 'set ${x} $x {{ x }} $${{ x }} ${{ x }}'}")
	require.NoError(t, err)
	assert.Equal(t, "set ${x} $x {{ x }} ${{ x }} no", m.Objects[0].(Host).Script)
	assert.Equal(t, []string{"x"}, m.UsedVars)

	m, err = decode(heading + "- {kind: host, name: a, script: '${{ x }} $${{'}")
	require.NoError(t, err)
	assert.Equal(t, "${{ x }} $${{", m.Objects[0].(Host).Script, "version 1 has no variables")
}

func TestAVariableIncludesFromItsOwnDirectory(t *testing.T) {
	m, err := decodeWith(t, "{pw: {file: password.txt}, name: script}",
		heading2+"- {kind: host, name: a, password: ${{ pw }}, remark: x${{ pw }}, script: {file: ../site/${{ name }}.tcl}}")
	require.NoError(t, err)
	assert.Equal(t, Host{Common: Common{Name: "a"}, Password: "hunter2", Comment: new("xhunter2"), Script: "one\ntwo\n"}, m.Objects[0])
}

func TestFaultsInTemplates(t *testing.T) {
	const vars = "{app: shop, list: [{host: a, prot: 1}], none: ~, pw: {env: PASSWORD}}"
	for text, want := range map[string]string{
		heading2 + "- {kind: pool, name: ${{ apps }}}":                       `:5: unknown variable "apps"; did you mean "app"?`,
		heading2 + "- kind: host\n  script: |\n    a\n    b ${{ c }}\n":      `:8: unknown variable "c"; choose from app, list, none, pw`,
		heading2 + "- name: a${{ list }}":                                    `:5: variable "list" is a list, which cannot stand inside text`,
		heading2 + "- name: a${{ none }}":                                    `:5: variable "none" is nothing, which cannot stand inside text`,
		heading2 + "- name: ${{ vars.app }}":                                 `:5: a variable is written as ${{ name }}, with no expression; for the text ${{ write $${{`,
		heading2 + "- name: ${{ app }":                                       `:5: a variable is written as ${{ name }}, with no expression; for the text ${{ write $${{`,
		heading2 + "- kind: pool\n  members: ${{ list }}":                    `:6: members: unknown field "prot"; did you mean "port"?`,
		heading2 + "- {kind: pool, timeout: 1${{ pw }}}":                     `:5: timeout: expected a duration such as 60s, or a number of seconds`,
		heading + "- kind: pool\n  name: ${{ app }}":                         `:5: variables need version: 2`,
		heading + "- {kind: pool, name: ${{ other }}}":                       `:4: variables need version: 2`,
		heading2 + "- {kind: pool, name: a}\n---\nversion: 1\nobjects: []\n": `:7: version: is 1 here but 2 at templates/m.yaml:1; one run has one version, and a file that names none has 1`,
	} {
		_, err := decodeWith(t, vars, text)
		assert.EqualError(t, err, "templates/m.yaml"+want, text)
	}

	_, err := decoder().Decode(source("a", "version: 2\n"+clean), source("b", clean))
	assert.ErrorContains(t, err, "b:1: version: is 1 here but 2 at a:1")

	d := decoder()
	d.Vars = manifest.Vars{"v": manifest.Text("[a:80]")}
	_, err = d.Decode(source("m", heading2+"- {kind: pool, members: ${{ v }}}"))
	assert.ErrorContains(t, err, "put this one in a file of variables")
}

func TestVariablesCannotMultiplyWithoutEnd(t *testing.T) {
	vars := "big: [" + strings.Repeat("a,", 20_000) + "a]\nlong: " + strings.Repeat("a", 1<<20)
	for _, text := range []string{
		"x-a: [" + strings.Repeat("${{ big }},", 100) + "]\n",
		"x-a: &a ${{ big }}\nx-b: [" + strings.Repeat("*a,", 300) + "]\n",
		"x-a: " + strings.Repeat("${{ long }}", 300) + "\n",
	} {
		if testing.Short() {
			t.Skip("fills the limits")
		}
		_, err := decodeWith(t, vars, text+"version: 2\n"+clean)
		assert.ErrorContains(t, err, "the limit of")
	}
}

func TestADecoderCanGiveVendorAndOwner(t *testing.T) {
	d := decoder()
	d.Vendor, d.Owner = "acme", "blog"
	m, err := d.Decode(source("m", "objects: [{kind: pool, name: a}]"))
	require.NoError(t, err)
	assert.Equal(t, "acme blog", m.Vendor+" "+m.Owner)
	_, err = d.Decode(source("m", clean))
	assert.EqualError(t, err, `m:2: owner: is "shop" here, but the run is for "blog"`)
}

func TestADirectoryStandsForItsManifests(t *testing.T) {
	dir := t.TempDir()
	_, err := manifest.ReadFiles(dir)
	require.ErrorContains(t, err, "the directory has no .yaml")
	require.NoError(t, os.Mkdir(filepath.Join(dir, "old.yaml"), 0o700))
	for _, name := range []string{"b.yml", "a.YAML", "c.json", "._a.yaml", "a.yaml~", "trueup.yaml", "key.pem", "old.yaml/d.yaml"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	sources, err := manifest.ReadFiles(dir)
	require.NoError(t, err)
	var names []string
	for _, s := range sources {
		names = append(names, filepath.Base(s.Name))
	}
	assert.Equal(t, []string{"a.YAML", "b.yml", "c.json"}, names)
}

func ExampleVars() {
	timeout, err := manifest.ValueOf(time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	decoder := manifest.Decoder{
		Targets: []reconcile.Target{acme()},
		Vars:    manifest.Vars{"app": manifest.Text("shop"), "timeout": timeout},
	}
	m, err := decoder.Decode(manifest.Source{Reader: strings.NewReader(`
version: 2
vendor: acme
owner: ${{ app }}
objects:
  - {kind: pool, name: ${{ app }}-web, timeout: ${{ timeout }}}
`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Objects[0].ObjectID(), m.Objects[0].(Pool).Timeout)
	// Output: pool shop-web 1m0s
}

func TestVersion2IsWrittenSoThatTextStaysText(t *testing.T) {
	objects := []reconcile.Object{Host{Common: Common{Name: "a"}, Script: "${{ a }}\n$${{ b }} $$${{ ${x}\n"}}
	encoder := manifest.Encoder{Version: manifest.Version2, Comments: map[reconcile.ID][]string{objects[0].ObjectID(): {"one\nowner: b"}}}
	var text strings.Builder
	require.NoError(t, encoder.Encode(&text, acme(), "shop", objects))
	assert.Contains(t, text.String(), "objects:\n  # one\\nowner: b\n  - kind: host\n")
	m, err := decode(text.String())
	require.NoError(t, err)
	assert.Equal(t, objects, m.Objects)
	assert.Equal(t, manifest.Version2, m.Version)
}

func TestVersion2TurnsOnWhatVersion1LeavesOff(t *testing.T) {
	target := acme()
	m, err := decode(clean)
	require.NoError(t, err)
	assert.Equal(t, reconcile.Reconciler{Target: target, Owner: "shop"}, m.Reconciler(target))
	m, err = decode("version: 2\n" + clean)
	require.NoError(t, err)
	assert.Equal(t, reconcile.Reconciler{
		Target: target, Owner: "shop", ResetUnlisted: true, GuardOutages: true, NameDevice: true, Lease: &reconcile.Lease{},
	}, m.Reconciler(target))
}
