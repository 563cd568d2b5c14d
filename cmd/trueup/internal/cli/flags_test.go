package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const flagListing = "../../testdata/flags.txt"

// Each line of the listing is a promise. Lines may be added, and never changed.
func TestFlagsOnlyGrow(t *testing.T) {
	text, err := os.ReadFile(flagListing)
	require.NoError(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	now := listFlags((&app{}).rootCommand())

	require.Empty(t, without(promised, now), "removed or changed, which breaks users' scripts")
	added := without(now, promised)
	for _, line := range added {
		command, _, _ := strings.Cut(line, " --")
		require.False(t, strings.HasSuffix(line, " required") && slices.Contains(promised, command), "users' scripts lack this flag: %s", line)
	}
	if os.Getenv("TRUEUP_UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(flagListing, []byte(strings.Join(now, "\n")+"\n"), 0o644))
		return
	}
	assert.Empty(t, added, "new; if it is meant to last, run this test with TRUEUP_UPDATE_GOLDEN=1")
}

func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/command.md")
	require.NoError(t, err)
	for _, cmd := range (&app{}).rootCommand().Commands() {
		assert.Contains(t, string(manual), "`"+cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			assert.True(t, strings.Contains(string(manual), "`--"+f.Name), "docs/command.md lacks --%s", f.Name)
		})
	}
}

// listFlags gives one line for each thing that a script can depend on.
func listFlags(cmd *cobra.Command) []string {
	lines := []string{cmd.CommandPath()}
	cmd.InitDefaultHelpFlag()
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		line := fmt.Sprintf("%s --%s %s default=%q", cmd.CommandPath(), f.Name, f.Value.Type(), f.DefValue)
		if len(f.Annotations[cobra.BashCompOneRequiredFlag]) > 0 {
			line += " required"
		}
		lines = append(lines, line)
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s --%s is also -%s", cmd.CommandPath(), f.Name, f.Shorthand))
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, listFlags(sub)...)
	}
	return lines
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(some, line) })
}
