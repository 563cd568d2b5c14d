package redact_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/internal/redact"
)

func TestEverySpellingIsHidden(t *testing.T) {
	var secrets redact.Secrets
	secrets.Add("a <b>\"\x1b", "hunter", "hunter22", "the first long line\nshort\n", "", "red")
	hide := secrets.Replacer("[redacted]")
	for _, echo := range []string{
		"a <b>\"\x1b", `a <b>"\x1b`, `a <b>\"\x1b`, `a \u003cb\u003e\"\u001b`, "a &lt;b&gt;&#34;\x1b",
		"a+%3Cb%3E%22%1B", "a%20%3Cb%3E%22%1B", "a%2520%253Cb%253E%2522%251B",
		"hunter22", "the first long line", "[redacted]",
		"-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC PRIVATE KEY-----",
	} {
		assert.Equal(t, "got [redacted].", hide("got "+echo+"."), echo)
	}
	assert.Equal(t, "short", hide("short"))
	assert.Equal(t, "got *", new(redact.Secrets).Replacer("*")("got -----BEGIN PRIVATE KEY-----\nabc"))
}
