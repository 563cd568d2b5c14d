package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/trueup/trueup/internal/printable"
)

var (
	errNoTerminal   = errors.New("there is no terminal to ask on; add --yes to go ahead. Nothing was written")
	errNotConfirmed = errors.New("not confirmed; nothing was written")
)

// ask puts a question to the user. shown is where the plans went, and show prints
// them again if that was a file or a pipe, unseen.
func (a *app) ask(ctx context.Context, question string, shown *output, show func(*output) error) error {
	if !isTerminal(a.stdin) {
		return errNoTerminal
	}
	if shown != a.stderr && !isTerminal(shown.file) {
		if err := show(a.stderr); err != nil {
			return err
		}
	}
	fmt.Fprintf(a.stderr.file, "\n%s [y/N] ", a.stderr.paint(printable.Text(question), color.Bold))
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(a.stderr.file)
	} else if answer = strings.ToLower(strings.TrimSpace(answer)); answer == "y" || answer == "yes" {
		return nil
	}
	return errNotConfirmed
}
