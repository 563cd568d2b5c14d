package manifest_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

const clean = heading + `  - kind: host
    name: web1
    address: 192.0.2.1
    script: |
      one
      two
  - kind: pool
    name: shop
    timeout: 60s
    enabled: false
    members: [{host: web1, port: 80}]
`

const cleanJSON = `{"$schema":"acme.json","version":1,"vendor":"acme","owner":"shop","objects":[
	{"kind":"host","name":"web1","address":"192.0.2.1","script":"one\ntwo\n","comment":null},
	{"kind":"pool","name":"shop","timeout":"1m","enabled":false,"members":[{"host":"web1","port":80}]}]}`

func cleanObjects() []reconcile.Object {
	return []reconcile.Object{
		Host{Common: Common{Name: "web1"}, Address: netip.MustParseAddr("192.0.2.1"), Script: "one\ntwo\n"},
		Pool{Common: Common{Name: "shop"}, Timeout: time.Minute, Enabled: new(false), Members: []Member{{Host: "web1", Port: 80}}},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":                     clean,
		"CRLF":                      edit("\n", "\r\n"),
		"byte-order mark":           "\uFEFF" + clean,
		"UTF-16":                    utf16,
		"no final newline":          strings.TrimSpace(clean),
		"comments":                  "# ours\n" + edit("60s", "60s # slow") + "# end",
		"document markers":          "---\n" + clean + "...\n---\n",
		"quoted values":             edit("80", `"80"`, "false", `"False"`, "60s", `'60s'`),
		"leading zero":              edit("80", "080"),
		"whole number from a float": edit("80", "80.0"),
		"an appliance's bool":       edit("false", "DISABLED"),
		"YAML 1.1 bool":             edit("false", "NO"),
		"two documents":             edit("  - kind: pool", "---\n"+heading+"  - kind: pool"),
		"one heading":               edit("  - kind: pool", "---\nobjects:\n  - kind: pool"),
		"anchors":                   edit("name: web1", "name: &web web1", "host: web1", "host: *web"),
		"merge keys":                "x-a: &a {timeout: 60s, name: no}\nx-b: &b {timeout: 1s}\n" + edit("timeout: 60s", "<<: [*a, *b]"),
		"variable and file":         edit("80", "{env: PORT}", "|\n      one\n      two", "{file: script.tcl}"),
		"JSON":                      cleanJSON,
		"JSON from Notepad":         "\uFEFF" + strings.ReplaceAll(cleanJSON, "\n", "\r\n"),
		"lifecycle that's off":      edit("timeout:", "lifecycle: {retain: false, ignore: []}\n    timeout:"),
	} {
		t.Run(name, func(t *testing.T) {
			m, err := decode(text)
			require.NoError(t, err)
			assert.Equal(t, "acme", m.Vendor)
			assert.Equal(t, "shop", m.Owner)
			assert.Equal(t, cleanObjects(), m.Objects)
		})
	}
}

func TestValues(t *testing.T) {
	for fields, want := range map[string]reconcile.Object{
		`kind: host, name: 010, script: 1.10`:           Host{Common: Common{Name: "010"}, Script: "1.10"},
		`kind: host, comment: "", script: no`:           Host{Common: Common{Comment: new("")}, Script: "no"},
		`kind: host, password: {env: PASSWORD}`:         Host{Password: "hunter2"},
		`kind: host, password: {file: password.txt}`:    Host{Password: "hunter2"},
		`kind: host, password: {file: utf16.txt}`:       Host{Password: "hi"},
		`kind: host, password: {file: blank.txt}`:       Host{Password: "hunter2 "},
		`kind: host, blob: {file: blob.bin}`:            Host{Blob: []byte("\xfe\r\n")},
		`kind: pool, labels: {env: prod, old: null}`:    Pool{Labels: map[string]*string{"env": new("prod"), "old": nil}},
		`kind: pool, labels: {pw: {env: PASSWORD}}`:     Pool{Labels: map[string]*string{"pw": new("hunter2")}},
		`kind: pool, ciphers: [], check: {}`:            Pool{Ciphers: []string{}, Check: &Check{}},
		`kind: pool, ciphers: null, check: ~`:           Pool{},
		`kind: pool, ratio: .5, members: [{weight: 0}]`: Pool{Ratio: 0.5, Members: []Member{{Weight: new(0)}}},
	} {
		m, err := decode(heading + "- {" + fields + "}")
		if assert.NoError(t, err, fields) {
			assert.Equal(t, want, m.Objects[0], fields)
		}
	}
}

func TestLifecycle(t *testing.T) {
	m, err := decode(heading + `
- {kind: pool, name: a, lifecycle: {retain: true, ignore: [members.weight, timeout], allow: [downtime, Data-Loss]}}
- {kind: host, name: b, lifecycle: {absent: true, resend: password, allow: take-over}}`)
	require.NoError(t, err)
	assert.Equal(t, reconcile.Lifecycle{Retain: true, Ignore: []string{"members.weight", "timeout"}, Allow: reconcile.Downtime | reconcile.DataLoss},
		reconcile.LifecycleOf(m.Objects[0]))
	assert.Equal(t, reconcile.Lifecycle{Absent: true, Resend: []string{"password"}, Allow: reconcile.TakeOver}, reconcile.LifecycleOf(m.Objects[1]))
}

func TestFaultsInObjects(t *testing.T) {
	for object, want := range map[string]string{
		`{kind: pol}`:                               `unknown kind "pol"; did you mean "pool"?`,
		`{kind: database}`:                          `unknown kind "database"; choose from host, pool`,
		`{kind: image}`:                             `the kind image can be referred to, but not declared`,
		`{name: a}`:                                 `kind: is missing`,
		`web1`:                                      `expected an object with kind and name, found a single value`,
		``:                                          `objects: an element of the list is empty`,
		`{kind: host, addrss: x}`:                   `host: unknown field "addrss"; did you mean "address"?`,
		`{kind: host, "\e[2Jname": x}`:              `host: unknown field "\x1b[2Jname"; choose from name, comment, remark, address, password, pin, script, blob, kind, lifecycle`,
		`{kind: pool, members: [{Port: 1}]}`:        `members: unknown field "Port"; did you mean "port"?`,
		`{kind: host, name: a, name: b}`:            `duplicate key "name", first given on line 4`,
		`{kind: host, health: UP}`:                  `health: is read-only: the device sets it`,
		`{kind: host, name: [a]}`:                   `name: expected a single value, {env: NAME} or {file: PATH}, found a list`,
		`{kind: host, name: {enw: A}}`:              `name: expected a single value, {env: NAME} or {file: PATH}, found a mapping`,
		`{kind: host, password: !vault x}`:          `password: YAML tags are not supported; text that starts with ! needs quotes`,
		`{kind: host, address: 1.2}`:                `address: ParseAddr("1.2"): IPv4 address too short`,
		`{kind: host, pin: hunter2}`:                `pin: expected a whole number`,
		`{kind: host, address: {env: PASSWORD}}`:    `address: expected a valid netip.Addr`,
		`{kind: host, name: {env: NOPE}}`:           `name: variable "NOPE": is not set`,
		`{kind: host, name: {env: BLANK}}`:          `name: variable "BLANK": is empty`,
		`{kind: host, name: {file: empty.txt}}`:     `name: file "empty.txt": is empty`,
		`{kind: host, name: {file: blob.bin}}`:      `name: file "blob.bin": is not UTF-8 text`,
		`{kind: host, name: {file: no}}`:            `name: file "no": open site/no: file does not exist`,
		`{kind: pool, timeout: 60 s}`:               `timeout: expected a duration such as 60s, or a number of seconds, found "60 s"`,
		`{kind: pool, enabled: maybe}`:              `enabled: expected true or false, found "maybe"`,
		`{kind: pool, ratio: NaN}`:                  `ratio: expected a number, found "NaN"`,
		`{kind: pool, members: [{port: 65536}]}`:    `members.port: expected a whole number from 0 to 65535, found "65536"`,
		`{kind: pool, members: web1}`:               `members: expected a list such as [a, b], found a single value`,
		`{kind: pool, members: [web1]}`:             `members: expected a mapping of fields, or the key as HOST:PORT, found "web1"`,
		`{kind: pool, lifecycle: {retian: true}}`:   `lifecycle: unknown key "retian"; did you mean "retain"?`,
		`{kind: pool, lifecycle: {retain}}`:         `lifecycle.retain: expected true or false, found nothing`,
		`{kind: pool, lifecycle: {ignore: weight}}`: `lifecycle.ignore: unknown field "weight"; did you mean "members.weight"?`,
		`{kind: pool, lifecycle: {allow: all}}`:     `lifecycle.allow: invalid permission "all": choose from downtime, data-loss, take-over, change-shared`,
	} {
		_, err := decode(heading + "- " + object + "\n")
		assert.EqualError(t, err, "site/m.yaml:4: "+want, object)
		assert.ErrorIs(t, err, reconcile.ErrInvalid, object)
	}
}

func TestFaultsInFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "site/m.yaml: is empty",
		"# nothing\n---\n":                   "site/m.yaml: is empty",
		heading:                              "site/m.yaml:1: objects: is missing; is the file cut off?",
		heading + "  []":                     "site/m.yaml: the manifest lists no objects",
		"- a":                                "site/m.yaml:1: expected a manifest with vendor, owner and objects, found a list",
		"version: 3\n" + clean:               "site/m.yaml:1: version: this release reads only versions 1 and 2",
		"onwer: a\n" + clean:                 `site/m.yaml:1: unknown key "onwer"; did you mean "owner"?`,
		"vendor: acne\nowner: a":             `site/m.yaml:1: unknown vendor "acne"; did you mean "acme"?`,
		clean + "objects: []":                `site/m.yaml:15: duplicate key "objects", first given on line 3`,
		clean + "---\nvendor: acme":          "site/m.yaml:16: owner: is missing",
		clean + "---\nowner: b":              `site/m.yaml:16: owner: is "b" here but "shop" at site/m.yaml:1; one run has one owner`,
		heading + "\t- a":                    "site/m.yaml:4: not valid YAML or JSON: found character that cannot start any token; indent with spaces",
		heading + "- name: caf\xe9\n":        "save the file as UTF-8",
		"owner: a\nvendor:\u00a0b\nobjects:": "line 2 has a no-break space",
		"```yaml\n" + clean + "```":          "remove the lines of ```",
		"// ours\n{\"owner\": 1}":            "a comment starts with #",
		heading + "- pw: *hunter2":           "an alias has no anchor",
	} {
		_, err := decode(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestSeveralSources(t *testing.T) {
	m, err := decoder().Decode(source("a", clean), source("b", heading+"- {kind: host, name: b}"))
	require.NoError(t, err)
	assert.Len(t, m.Objects, 3)

	_, err = decoder().Decode(source("a", clean), source("b", ""), source("c", "objects: []"))
	assert.ErrorContains(t, err, "b: is empty\nc:1: owner: is missing", "a lost file must not read as a shorter list")
}

func TestAllFaultsAreReportedUpToALimit(t *testing.T) {
	_, err := decode(heading + strings.Repeat("- {kind: pol}\n", 60))
	assert.Equal(t, 50, strings.Count(err.Error(), "unknown kind"))
	assert.ErrorContains(t, err, "\nand 10 more")
	first, ok := errors.AsType[*manifest.Error](err)
	require.True(t, ok)
	assert.Equal(t, manifest.Position{File: "site/m.yaml", Line: 4}, first.Position)
}

func TestLimits(t *testing.T) {
	bomb := "x-0: &a0 [a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("x-%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for want, text := range map[string]string{
		"aliases expand beyond the limit":    bomb,
		"or 256 MiB":                         "x-a: &a " + strings.Repeat("a", 1<<20) + "\nx-b: [" + strings.Repeat("*a,", 300) + "]\n",
		"an anchor holds an alias of itself": "x-a: &a {<<: *a}\n",
		"nested deeper than the limit of 64": "x-a: " + strings.Repeat("[", 64) + strings.Repeat("]", 64) + "\n",
		"exceeded max depth":                 strings.Repeat("[", 1<<20),
		"is larger than the limit of 32 MiB": strings.Repeat("#", 32<<20),
	} {
		_, err := decode(text + clean)
		assert.ErrorContains(t, err, want)
	}
}

func TestDecodeObject(t *testing.T) {
	closed := manifest.Decoder{Targets: []reconcile.Target{acme()}}
	object, err := closed.DecodeObject([]byte(`{"kind":"host","name":"a\/b","script":"\ud83d\ude00 \\ud83d\\ude00"}`))
	require.NoError(t, err)
	assert.Equal(t, Host{Common: Common{Name: "a/b"}, Script: `😀 \ud83d\ude00`}, object)

	for text, want := range map[string]string{
		`{"kind":"host","name":{"env":"HOME"}}`: `line 1: name: variable "HOME": {env: NAME} is turned off here`,
		`{"kind":"host","name":{"file":"a"}}`:   `line 1: name: file "a": {file: PATH} is turned off here`,
		"kind: host\n---\nkind: pool":           "line 3: expected one object, found a second document",
		"":                                      "is empty",
	} {
		_, err := closed.DecodeObject([]byte(text))
		assert.EqualError(t, err, want)
	}
	_, err = manifest.Decoder{}.DecodeObject([]byte("kind: host"))
	assert.ErrorIs(t, err, reconcile.ErrInvalid)
}

func TestLocate(t *testing.T) {
	m, err := decode(strings.Replace(clean, "host: web1", "host: web2", 1) + "  - {kind: host, name: web1, address: 192.0.2.9}\n")
	require.NoError(t, err)
	_, err = reconcile.Reconciler{Target: acme(), Owner: m.Owner}.Plan(t.Context(), m.Objects)
	err = m.Locate(err)
	assert.ErrorIs(t, err, reconcile.ErrInvalid)
	assert.ErrorContains(t, err, "site/m.yaml:14: pool shop: members")
	assert.ErrorContains(t, err, "site/m.yaml:15: host web1: ")
	assert.ErrorContains(t, err, "(also listed at site/m.yaml:4)")
	assert.NoError(t, m.Locate(nil))
}

func TestLocateFindsTheOwner(t *testing.T) {
	m, err := decode(strings.Replace(clean, "owner: shop", "owner: Shop", 1))
	require.NoError(t, err)
	_, err = reconcile.Reconciler{Target: acme(), Owner: m.Owner}.Plan(t.Context(), m.Objects)
	assert.ErrorIs(t, m.Locate(err), reconcile.ErrInvalid)
	assert.ErrorContains(t, m.Locate(err), `site/m.yaml:2: owner: "Shop" must be a lower-case letter`)
}

func BenchmarkDecode1000(b *testing.B) {
	text := heading
	for i := range 1000 {
		text += fmt.Sprintf("  - {kind: pool, name: p%d, protocol: HTTP, timeout: 5s, check: {path: /}}\n", i)
	}
	d := decoder()
	for b.Loop() {
		_, err := d.Decode(source("m.yaml", text))
		require.NoError(b, err)
	}
}
