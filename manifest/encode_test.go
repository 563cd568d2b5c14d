package manifest_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func encode(t testing.TB, objects ...reconcile.Object) string {
	var text strings.Builder
	require.NoError(t, manifest.Encode(&text, acme(), "shop", objects))
	return text.String()
}

func TestEncodeDecodesToTheSame(t *testing.T) {
	objects := append(cleanObjects(),
		reconcile.Absent(Host{Common: Common{Name: "80", Comment: new("")}, Blob: []byte{0xfe, 0}, Address: netip.MustParseAddr("::1")}),
		reconcile.Allow(reconcile.Retain(reconcile.Ignore(Pool{
			Common: Common{Name: "null"}, Timeout: 1500 * time.Millisecond, Ratio: 0.25, Ciphers: []string{}, Check: &Check{},
			Labels: map[string]*string{"env": new("yes"), "<<": nil}, Members: []Member{{Weight: new(0)}, {}},
		}, "members.weight")), reconcile.Downtime|reconcile.TakeOver))
	m, err := decode(encode(t, objects...))
	require.NoError(t, err)
	assert.Equal(t, objects, m.Objects)
}

func TestEncodeLeavesOutSecretsAndReadOnlyFields(t *testing.T) {
	assert.Equal(t, encode(t, Host{Script: "a"}), encode(t, &Host{Script: "a", Password: "hunter2", Health: "UP"}))
}

func TestEncodeRefusesOtherObjects(t *testing.T) {
	type otherHost struct{ Host }
	for _, object := range []reconcile.Object{nil, Image{}, otherHost{}} {
		var text strings.Builder
		assert.ErrorIs(t, manifest.Encode(&text, acme(), "shop", []reconcile.Object{Host{}, object}), reconcile.ErrInvalid)
		assert.Empty(t, text.String())
	}
}

func TestCutOffFileDoesNotLoad(t *testing.T) {
	for _, whole := range []string{strings.TrimSpace(encode(t, cleanObjects()...)), cleanJSON} {
		for length := range len(whole) {
			_, err := decode(whole[:length])
			require.Error(t, err, whole[:length])
		}
	}
}

func FuzzTextSurvivesEncoding(f *testing.F) {
	for _, seed := range []string{
		"a", "~", "<<", "010", " a", "a ", "a\n", "a\n\n", "\na", "\ta\nb", "a\n\tb\n", "a \n b", "a\r\nb", "a: b", "a, b]", "#", "*", "!a",
		"\x1b[2J", "\u0085", "\u009b", "\u2028", "a\u202e\nb", "\u00a0", "\uFEFF", "\xff", "---\n...\n", `\ud83d\ude00`, "😀", strings.Repeat("word ", 60),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pool := Pool{Common: Common{Comment: &text}, Ciphers: []string{text}, Labels: map[string]*string{text: &text}}
		encoded := encode(t, pool, Host{Script: text})
		assert.False(t, strings.ContainsAny(encoded, "\x1b\r\b\u009b\u202e"), encoded)
		m, err := decode(encoded)
		require.NoError(t, err, encoded)
		assert.Equal(t, []reconcile.Object{pool, Host{Script: text}}, m.Objects, encoded)
	})
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		clean, cleanJSON, clean + "---\n" + clean, "x-a: &a {kind: pool, labels: {a: ~}}\n" + heading + "- <<: [*a]\n- *a",
		heading + "- {kind: host, password: {env: PASSWORD}, blob: !!binary /g==, lifecycle: {resend: password, allow: downtime}}",
		heading + "- {kind: host, script: {file: script.tcl}, pin: {env: PASSWORD}, ? [a] : b}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := decode(text)
		if err != nil {
			require.ErrorIs(t, err, reconcile.ErrInvalid)
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		require.NotEmpty(t, m.Objects)
		encoded := encode(t, m.Objects...)
		again, err := decode(encoded)
		require.NoError(t, err, encoded)
		require.Equal(t, encoded, encode(t, again.Objects...))
	})
}
