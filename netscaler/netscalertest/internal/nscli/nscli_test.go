package nscli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest/internal/nscli"
)

func one(t *testing.T, line string) nscli.Command {
	t.Helper()
	commands := slices.Collect(nscli.Commands(line))
	require.Len(t, commands, 1, line)
	return commands[0]
}

func TestWords(t *testing.T) {
	for text, want := range map[string][]string{
		`a  b` + "\tc\r":               {"a", "b", "c"},
		`"a b" 'c "d"' ""`:             {"a b", `c "d"`, ""},
		`"\"x\"\r\n\t\\ \d"`:           {"\"x\"\r\n\t\\ \\d"},
		`q{"a\r" + "b"} z`:             {`"a\r" + "b"`, "z"},
		`q{{"a":1}} q<a b> q[ ] q{}`:   {`{"a":1}`, "a b", " ", ""},
		`q/a "b/ q|/| q~'~ q@a b@`:     {`a "b`, "/", "'", "a b"},
		`q q1 q-a q.b q:80 q@a b:c`:    {"q", "q1", "q-a", "q.b", "q:80", "q@a", "b:c"},
		`URL.EQ("/a b") (a || b) c"d"`: {`URL.EQ("/a b")`, "(a || b)", `c"d"`},
		`a#b "#c" # a "comment`:        {"a#b", "#c"},
		`"-a" -1 -`:                    {"-a", "-1", "-"},
	} {
		command := one(t, "add "+text)
		assert.NoError(t, command.Err, text)
		assert.Equal(t, want, command.Words, text)
	}
}

func TestPastedSession(t *testing.T) {
	text := "#NS13.1\n> ADD server a -State DISABLED -flag\n Done\n\nnsroot@edge1-Primary> en server a\n>\nsh run"
	assert.Equal(t, []nscli.Command{
		{Line: 2, Verb: "add", Words: []string{"server", "a"}, Options: []nscli.Option{{Name: "State", Values: []string{"DISABLED"}}, {Name: "flag"}}},
		{Line: 5, Verb: "enable", Words: []string{"server", "a"}},
		{Line: 7, Verb: "show", Words: []string{"run"}},
	}, slices.Collect(nscli.Commands(text)))
}

func TestBadLines(t *testing.T) {
	for line, cause := range map[string]string{
		`add "hunter2`:   "a quotation is not closed",
		`add "hunter2\`:  "a quotation is not closed",
		`add q{hunter2`:  "a quotation is not closed",
		`add a"hunter2\`: "a quotation is not closed",
		`add f(hunter2`:  "its parentheses do not match",
		`add hunter2)(`:  "its parentheses do not match",
		`hunter2 add`:    "it is not a command",
		`un server a`:    "it is not a command",
		"add " + strings.Repeat("a", nscli.MaxLineLength): "the line is longer than 64 KiB",
	} {
		assert.EqualError(t, one(t, line).Err, cause)
	}
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{`add a "b\"c" -d e`, "> bind q{a} q/b/\n Done", `set f("a b") 'c`, "add q@", `add a\`} {
		f.Add(seed)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for command := range nscli.Commands(text) {
			require.Greater(t, command.Line, last)
			require.True(t, command.Verb != "" || command.Err != nil)
			last = command.Line
		}
		if len(text) < nscli.MaxLineLength/4 {
			require.Equal(t, []string{text}, one(t, `add "`+quote.Replace(text)+`"`).Words, "any text survives quoting")
		}
	})
}
