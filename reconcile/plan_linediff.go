package reconcile

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// lineDiff shows the lines that differ, each behind + or -, with a little context.
func lineDiff(from, to string) (shown []string) {
	const header, context = 3, 2 // the library gives three lines of context
	unified := strings.Split(string(diff.Diff("old", asLines(from), "new", asLines(to))), "\n")
	all := slices.DeleteFunc(unified[min(header, len(unified)):], func(line string) bool { return line == "" || line[0] == '@' })
	for i, line := range all {
		if slices.ContainsFunc(all[max(i-context, 0):min(i+context+1, len(all))], func(near string) bool { return near[0] != ' ' }) {
			shown = append(shown, line[:1]+" "+line[1:])
		} else if len(shown) == 0 || shown[len(shown)-1] != "  ..." {
			shown = append(shown, "  ...")
		}
	}
	return shown
}

func asLines(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text + "\n")
}
