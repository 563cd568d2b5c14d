package reconcile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var embeddedMark = regexp.MustCompile(` ?\[(trueup:[^\s\[\]]*)\]`)

// EmbedMark returns a comment or description that holds both the user's text and
// mark. Text that only looks like a mark stays text.
func EmbedMark(text string, mark Mark) string {
	if mark == "" {
		if !embeddedMark.MatchString(text) {
			return text
		}
		mark = markPrefix // reads as no mark, and shields the look-alike
	}
	if text != "" {
		text += " "
	}
	return text + "[" + string(mark) + "]"
}

// ExtractMark undoes [EmbedMark]. It finds the mark even if someone has typed
// more text after it.
func ExtractMark(stored string) (text string, mark Mark) {
	if !strings.Contains(stored, markPrefix) {
		return stored, ""
	}
	all := embeddedMark.FindAllStringSubmatchIndex(stored, -1)
	if all == nil {
		return stored, ""
	}
	last := all[len(all)-1]
	if mark = Mark(stored[last[2]:last[3]]); mark == markPrefix {
		mark = ""
	}
	return stored[:last[0]] + stored[last[1]:], mark
}

const (
	labelPiece = 30
	// Each of labelSigns is written as "-" and the letter at its place in labelLetters.
	labelSigns   = "-:+/"
	labelLetters = "-cps"
)

var (
	markLabel   = regexp.MustCompile(`^trueup-([0-9]{3})-([a-z0-9-]+)$`)
	labelEscape = regexp.MustCompile(`-(x[0-9a-f]{2}|[-cps])`)
)

// MarkLabels spreads mark over labels of at most 41 characters from a-z, 0-9 and
// "-", which suit the strictest APIs. The empty mark gives none.
func MarkLabels(mark Mark) []string {
	if mark == "" {
		return nil
	}
	var spelled []byte
	for _, c := range []byte(strings.TrimPrefix(string(mark), markPrefix)) {
		switch sign := strings.IndexByte(labelSigns, c); {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			spelled = append(spelled, c)
		case sign >= 0:
			spelled = append(spelled, '-', labelLetters[sign])
		default:
			spelled = fmt.Appendf(spelled, "-x%02x", c)
		}
	}
	var labels []string
	// The closing "-e" shows if the last label has been removed.
	for piece := range slices.Chunk(append(spelled, "-e"...), labelPiece) {
		labels = append(labels, fmt.Sprintf("trueup-%03d-%s", len(labels), piece))
	}
	return labels
}

// SplitMarkLabels undoes [MarkLabels], in any order, and returns the other
// labels as well. Missing or repeated pieces give a mark that the engine cannot
// read, which makes the object foreign.
func SplitMarkLabels(labels []string) (others []string, mark Mark) {
	var pieces []string
	for _, label := range labels {
		if markLabel.MatchString(label) {
			pieces = append(pieces, label)
		} else {
			others = append(others, label)
		}
	}
	if len(pieces) == 0 {
		return others, ""
	}
	slices.Sort(pieces)
	var joined strings.Builder
	whole := true
	for i, label := range pieces {
		parts := markLabel.FindStringSubmatch(label)
		place, _ := strconv.Atoi(parts[1])
		whole = whole && place == i
		joined.WriteString(parts[2])
	}
	spelled, closed := strings.CutSuffix(joined.String(), "-e")
	if !whole || !closed {
		return others, markPrefix + "damaged"
	}
	return others, Mark(markPrefix + labelEscape.ReplaceAllStringFunc(spelled, func(escape string) string {
		if sign := strings.IndexByte(labelLetters, escape[1]); sign >= 0 {
			return labelSigns[sign : sign+1]
		}
		c, _ := strconv.ParseUint(escape[2:], 16, 8)
		return string([]byte{byte(c)})
	}))
}
