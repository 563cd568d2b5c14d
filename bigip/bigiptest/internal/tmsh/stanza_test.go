package tmsh

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARuleComesThroughUnchanged(t *testing.T) {
	for _, code := range []string{
		"when HTTP_REQUEST {\n    # a lone } or {{ in a comment\n    HTTP::respond 200 content \"a \\\"quoted\\\" {brace\"\n}",
		"\n# first\nproc a {} {\n}\n\nwhen CLIENT_ACCEPTED { set x ${y} }\n# last }",
		"when RULE_INIT {\nsys log {\n}\n}",
	} {
		stanzas := Parse("ltm rule /Common/a {\n" + code + "\n}\n# between\nltm pool /Common/b { }\n")
		require.Len(t, stanzas, 2)
		assert.Equal(t, code, stanzas[0].Script)
		assert.Equal(t, 5+strings.Count(code, "\n"), stanzas[1].Line)
	}
}

func TestARulesPropertiesAreNotItsCode(t *testing.T) {
	rule := Parse("ltm rule a {\n    app-service /Common/x.app/x\nwhen X { }\n    metadata {\n        m {\n            value 1\n        }\n    }\n}")[0]
	require.NoError(t, rule.Err)
	assert.Equal(t, "when X { }", rule.Script)
	assert.Len(t, rule.Body, 4)
}

func TestAFaultSpoilsOneStanza(t *testing.T) {
	for broken, says := range map[string]string{
		"ltm pool a {\n    members {\n}":           "a brace is not closed",
		"ltm pool a {\n    description \"x\n}":     "the quote on line 2 is not closed",
		"ltm pool a { }\n}":                        "line 2 follows its closing brace",
		"ltm pool a " + strings.Repeat("{ ", 1000): "more than 32 deep",
		"stray words":                              "not part of any object",
	} {
		stanzas := Parse(broken + "\nltm node /Common/b {\n    address 192.0.2.1\n}")
		require.Len(t, stanzas, 2)
		require.ErrorContains(t, stanzas[0].Err, says)
		assert.NoError(t, stanzas[1].Err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("ltm pool \"/Common/a b\" { members { x:80 { } } description \"\\\"\" }\nltm rule r {\n# }\n}\n")
	f.Add("ltm rule {\\")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Parse(text) {
			require.LessOrEqual(t, s.Line, 1+strings.Count(text, "\n"))
			require.Contains(t, text, strings.SplitN(s.Script, "\n", 2)[0])
		}
	})
}
