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

// singleFlag notes the different values given to a flag that holds only the last.
type singleFlag struct {
	pflag.Value
	given []string
}

func (f *singleFlag) Set(text string) error {
	err := f.Value.Set(text)
	if value := f.String(); !slices.Contains(f.given, value) {
		f.given = append(f.given, value)
	}
	return err
}

// watchRepeats keeps every command from dropping a flag's value without a word.
func (a *app) watchRepeats(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			switch flag.Value.(type) {
			case pflag.SliceValue, *textsFlag, *allowFlag:
			default:
				if flag.NoOptDefVal == "" { // a switch says the same each time
					flag.Value = &singleFlag{Value: flag.Value}
				}
			}
		})
	}
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return a.checkRepeats(cmd) }
}

// checkRepeats lets a later setting override an earlier one, as scripts do with
// their defaults. It refuses two answers to what the run is about.
func (a *app) checkRepeats(cmd *cobra.Command) error {
	var errs []error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		single, ok := flag.Value.(*singleFlag)
		switch {
		case !ok || len(single.given) < 2:
		case slices.Contains([]string{"vendor", "owner", "expect"}, flag.Name):
			errs = append(errs, fmt.Errorf("--%s is given as %q and as %q; one run has one", flag.Name, single.given[0], single.given[1]))
		default:
			a.stderr.printNotice(fmt.Sprintf("warning: --%s is given more than once; only the last, %s, counts", flag.Name, single))
		}
	})
	return errors.Join(errs...)
}
