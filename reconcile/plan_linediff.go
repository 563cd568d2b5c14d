package reconcile

import (
	"slices"
	"strings"
)

// lineDiff shows the lines that differ, each behind + or -, with a little context.
func lineDiff(from, to string) []string {
	const context = 2
	all := editScript(splitLines(from), splitLines(to))
	var shown []string
	for i, line := range all {
		if slices.ContainsFunc(all[max(i-context, 0):min(i+context+1, len(all))], func(near string) bool { return near[0] != ' ' }) {
			shown = append(shown, line)
		} else if len(shown) == 0 || shown[len(shown)-1] != "  ..." {
			shown = append(shown, "  ...")
		}
	}
	return shown
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// editScript follows a longest common subsequence. Where that would take too
// much memory, the part that differs shows as wholly removed and added.
func editScript(a, b []string) []string {
	const mostCells = 4 << 20
	signed := func(sign string, lines []string) []string {
		return mapSlice(lines, func(line string) string { return sign + line })
	}
	var script []string
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		script, a, b = append(script, "  "+a[0]), a[1:], b[1:]
	}
	same := 0
	for same < min(len(a), len(b)) && a[len(a)-1-same] == b[len(b)-1-same] {
		same++
	}
	tail := a[len(a)-same:]
	a, b = a[:len(a)-same], b[:len(b)-same]

	i, j := 0, 0
	if width := len(b) + 1; len(a)*len(b) <= mostCells {
		common := make([]int32, (len(a)+1)*width)
		for i := range slices.Backward(a) {
			for j := range slices.Backward(b) {
				if common[i*width+j] = max(common[(i+1)*width+j], common[i*width+j+1]); a[i] == b[j] {
					common[i*width+j] = common[(i+1)*width+j+1] + 1
				}
			}
		}
		for i < len(a) && j < len(b) {
			switch {
			case a[i] == b[j]:
				script, i, j = append(script, "  "+a[i]), i+1, j+1
			case common[(i+1)*width+j] >= common[i*width+j+1]:
				script, i = append(script, "- "+a[i]), i+1
			default:
				script, j = append(script, "+ "+b[j]), j+1
			}
		}
	}
	return slices.Concat(script, signed("- ", a[i:]), signed("+ ", b[j:]), signed("  ", tail))
}
