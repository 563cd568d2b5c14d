package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf16"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// longestLine bounds what an error or a notice repeats of its input.
const longestLine = 1000

// output is standard output or standard error.
type output struct {
	file *os.File
	// terminal is true if the cursor can be moved.
	terminal, coloured bool
}

func outputTo(file *os.File, terminal bool) *output {
	terminal = terminal && os.Getenv("TERM") != "dumb"
	return &output{file: file, terminal: terminal, coloured: terminal && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (o *output) paint(text string, attributes ...color.Attribute) string {
	if !o.coloured || len(attributes) == 0 {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

func (o *output) printError(err error) {
	for line := range strings.SplitSeq(strings.TrimRight(err.Error(), "\n"), "\n") {
		if line != "" {
			fmt.Fprintln(o.file, o.paint("trueup:", color.FgRed, color.Bold), printable.Shortened(printable.Text(strings.ReplaceAll(line, "\t", "  ")), longestLine))
		}
	}
}

func (o *output) printNotice(text string) { fmt.Fprint(o.file, o.notice(text)) }

func (o *output) notice(text string) string {
	return o.paint("trueup:", color.FgYellow, color.Bold) + " " + printable.Shortened(printable.Text(text), longestLine) + "\n"
}

// printPlan colours each line by the sign that starts it. The plan's text is
// already free of escapes.
func (o *output) printPlan(plan *reconcile.Plan) error {
	colours := map[string][]color.Attribute{
		"+": {color.FgGreen}, "-": {color.FgRed}, "~": {color.FgYellow}, "-/+": {color.FgMagenta},
		">": {color.FgCyan}, "<": {color.FgCyan}, "!": {color.FgRed, color.Bold}, "#": {color.Faint},
	}
	var b strings.Builder
	for line := range strings.Lines(plan.String()) {
		line = strings.TrimSuffix(line, "\n")
		sign, _, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
		attributes := colours[sign]
		if line != "" && line[0] != ' ' {
			attributes = append(attributes, color.Bold)
		}
		b.WriteString(o.paint(line, attributes...) + "\n")
	}
	_, err := o.file.WriteString(b.String())
	return err
}

// printTable gives an empty cell a dash.
func (o *output) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(o.file, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cmp.Or(printable.Text(cell), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// printJSON also escapes the control characters that JSON lets through.
func (o *output) printJSON(value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	var b bytes.Buffer
	for _, r := range string(data) + "\n" {
		if r == '\n' || strconv.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	_, err = b.WriteTo(o.file)
	return err
}
