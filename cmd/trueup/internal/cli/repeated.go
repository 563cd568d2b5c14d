package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// textsFlag is a flag that may be repeated. Its values may hold commas.
type textsFlag []string

func (f *textsFlag) String() string { return strings.Join(*f, " ") }
func (f *textsFlag) Type() string   { return "string" }

// Set skips an empty value, as from an unset variable.
func (f *textsFlag) Set(text string) error {
	if text != "" && !slices.Contains(*f, text) {
		*f = append(*f, text)
	}
	return nil
}

// namesFlag is a flag that narrows a run. It may be repeated, or hold a list with commas.
type namesFlag []string

func (f *namesFlag) String() string { return strings.Join(*f, ",") }
func (f *namesFlag) Type() string   { return "list" }

// Set refuses an empty name, as from an unset variable, which would widen the run.
func (f *namesFlag) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("a name is empty")
		} else if !slices.Contains(*f, name) {
			*f = append(*f, name)
		}
	}
	return nil
}

// checkRepeats keeps a flag that holds one value from dropping another without a
// word. A later setting overrides an earlier one, as scripts do with their
// defaults, but two answers to what the run is about are refused, unless a release took them.
func (a *app) checkRepeats(cmd *cobra.Command, arguments []string) error {
	given := map[*pflag.Flag][]string{}
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	errs := []error{flags.ParseAll(arguments, func(flag *pflag.Flag, value string) error {
		if !isRepeatable(flag) && !slices.Contains(given[flag], value) {
			given[flag] = append(given[flag], value)
		}
		return nil
	})}
	flags.VisitAll(func(flag *pflag.Flag) {
		switch values := given[flag]; {
		case len(values) < 2:
		case slices.Contains([]string{"estate", "record", "from", "from-state", "to"}, flag.Name):
			errs = append(errs, fmt.Errorf("--%s is given as %q and as %q; one run has one", flag.Name, values[0], values[1]))
		default:
			a.stderr.printNotice(fmt.Sprintf("warning: --%s is given more than once; only the last, %s, counts", flag.Name, flag.Value))
		}
	})
	return errors.Join(errs...)
}

func isRepeatable(flag *pflag.Flag) bool {
	switch flag.Value.(type) {
	case pflag.SliceValue, *textsFlag, *namesFlag, *allowFlag:
		return true
	}
	return false
}
