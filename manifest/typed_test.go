package manifest_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func TestTheVendorHasAnyLetterCase(t *testing.T) {
	m, err := decoder().Decode(source("a", strings.Replace(clean, "acme", "ACME", 1)), source("b", strings.Replace(clean, "acme", "Acme", 1)))
	require.NoError(t, err)
	assert.Equal(t, "acme", m.Vendor)
}

func TestTargetForIsAskedOnce(t *testing.T) {
	var asked []string
	d := manifest.Decoder{TargetFor: func(vendor string) (reconcile.Target, error) {
		if asked = append(asked, vendor); vendor != "acme" {
			return nil, errors.New("not ours")
		}
		return acme(), nil
	}}
	_, err := d.Decode(source("a", strings.Replace(clean, "acme", "ACME", 1)), source("b", clean))
	require.NoError(t, err)
	assert.Equal(t, []string{"acme"}, asked)
	_, err = d.Decode(source("a", strings.Replace(clean, "acme", "other", 1)))
	assert.EqualError(t, err, "a:1: not ours")
}

func TestShortForms(t *testing.T) {
	for fields, want := range map[string]Pool{
		`timeout: 30, idle: 2, linger: 250`:      {Timeout: 30 * time.Second, Idle: new(2 * time.Minute), Linger: 250 * time.Millisecond},
		`timeout: "0.5", idle: 0, linger: 2s`:    {Timeout: 500 * time.Millisecond, Idle: new(time.Duration(0)), Linger: 2 * time.Second},
		`timeout: {env: PORT}, idle: 010.0`:      {Timeout: 80 * time.Second, Idle: new(10 * time.Minute)},
		`monitors: [http, "a:b", {name: tcp}]`:   {Monitors: []Monitor{{Name: "http"}, {Name: "a:b"}, {Name: "tcp"}}},
		`monitors: [{env: PORT}, 80]`:            {Monitors: []Monitor{{Name: "80"}, {Name: "80"}}},
		`members: [web1:80, "/Common/a.b%2:0"]`:  {Members: []Member{{Host: "web1", Port: 80}, {Host: "/Common/a.b%2"}}},
		`members: ["[2001:db8::1]:80", "::1.8"]`: {Members: []Member{{Host: "2001:db8::1", Port: 80}, {Host: "::1", Port: 8}}},
	} {
		m, err := decode(heading + "- {kind: pool, " + fields + "}")
		if assert.NoError(t, err, fields) {
			assert.Equal(t, want, m.Objects[0], fields)
		}
	}
	for fields, want := range map[string]string{
		`idle: 999999999999`:         "or a number of minutes",
		`timeout: 1.2.3`:             "or a number of seconds",
		`timeout: ""`:                "or a number of seconds",
		`members: ["web1:"]`:         "the key as HOST:PORT",
		`members: [":80"]`:           "the key as HOST:PORT",
		`members: ["2001:db8::1"]`:   "the key as HOST:PORT",
		`members: [192.0.2.1]`:       "the key as HOST:PORT",
		`members: ["web1:http"]`:     `members.port: expected a whole number from 0 to 65535, found "http"`,
		`members: [{env: PASSWORD}]`: "the key as HOST:PORT",
		`monitors: [""]`:             "the key as NAME",
		`check: /health`:             "expected a mapping of fields",
	} {
		_, err := decode(heading + "- {kind: pool, " + fields + "}")
		require.ErrorContains(t, err, want, fields)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestAfterIsReadAndWritten(t *testing.T) {
	m, err := decode(heading + `
- {kind: pool, name: a, lifecycle: {after: [host/web1, image//Common/b]}}
- {kind: pool, name: b, lifecycle: {after: pool/a}}`)
	require.NoError(t, err)
	assert.Equal(t, []reconcile.ID{{Kind: "host", Key: "web1"}, {Kind: "image", Key: "/Common/b"}}, reconcile.LifecycleOf(m.Objects[0]).After)
	assert.Equal(t, []reconcile.ID{{Kind: "pool", Key: "a"}}, reconcile.LifecycleOf(m.Objects[1]).After)
	again, err := decode(encode(t, m.Objects...))
	require.NoError(t, err)
	assert.Equal(t, m.Objects, again.Objects)

	listed := heading + "- {kind: host, name: zones/a/web}\n- {kind: host, name: zones/b/web}\n- {kind: host, name: zones/b/db}\n"
	m, err = decode(listed + "- {kind: pool, lifecycle: {after: [host/db, host/a/web, host/c/web]}}")
	require.NoError(t, err)
	assert.Equal(t, []reconcile.ID{{Kind: "host", Key: "zones/b/db"}, {Kind: "host", Key: "zones/a/web"}, {Kind: "host", Key: "c/web"}},
		reconcile.LifecycleOf(m.Objects[3]).After)
	_, err = decode(listed + "- {kind: pool, lifecycle: {after: host/web}}")
	require.ErrorContains(t, err, "m.yaml:7: lifecycle.after: host/web could be zones/a/web or zones/b/web")

	for after, want := range map[string]string{"web1": `expected KIND/NAME, found "web1"`, "host/": "expected KIND/NAME", "hots/a": `did you mean "host"`} {
		_, err := decode(heading + "- {kind: pool, lifecycle: {after: " + after + "}}")
		assert.ErrorContains(t, err, want)
	}
}

func TestAMistypedSecretIsAFaultThatDoesNotShowIt(t *testing.T) {
	key := testcert.SelfSigned("a").Key
	line := strings.Split(key, "\n")[1]
	quoted := `"` + strings.ReplaceAll(key, "\n", `\n`) + `"`
	for object, want := range map[string]string{
		"{kind: host, password: {file: " + quoted + "}}":   "may be the value itself",
		"{kind: host, password: {env: " + quoted + "}}":    "may be the value itself",
		"{kind: host, script: {file: " + quoted + "}}":     "may be the value itself",
		"{kind: host, password: {file: " + line + "}}":     "may be the value itself",
		"{kind: host, password: {file: hunter2}}":          "may be the value itself",
		"{kind: host, password: {env: hunter2}}":           "may be the value itself",
		"{kind: host, password: {env: DB_PASSWORD}}":       `variable "DB_PASSWORD": is not set`,
		"{kind: host, password: {file: keys/shop.key}}":    `file "keys/shop.key"`,
		"{kind: host, password:hunter2}":                   `unknown field "password:…"`,
		"{kind: host, password=hunter2}":                   "a colon and a space",
		"{kind: host, password hunter2}":                   "a colon and a space",
		"{kind: host, password:hunter2, password:hunter2}": "duplicate key",
		"{kind: host password:hunter2}":                    "unknown kind",
		"{kind: host, lifecycle: {password:hunter2}}":      "a colon and a space",
		"{kind: host, password: a,hunter2,hunter22}":       "quote a value that holds a comma",
		"kind: host\n  password: &hunter2\n  name: a":      "quote text that starts with &",
		"kind: host\n  password: #hunter2\n  name: a":      "quote text that starts with #",
		"kind: host\n  password: !!hunter2\n  name: a":     "starts with ! needs quotes",
	} {
		_, err := decode(heading + "- " + object + "\n")
		if assert.ErrorContains(t, err, want, object) {
			assert.NotContains(t, err.Error(), "hunter2")
			assert.NotContains(t, err.Error(), line[:20])
		}
	}
	_, err := decode(heading + "- kind: host\n  password: # none yet\n  script: &none null\n")
	assert.NoError(t, err)
}
