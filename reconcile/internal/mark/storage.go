package mark

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// lastMark finds the brackets of the last mark in text, which hold no space and no
// other bracket. A pattern here would be a twentieth of a plan's work.
func lastMark(text string) (opening, closing int, found bool) {
	for opening = len(text); ; {
		if opening = strings.LastIndex(text[:opening], "["+prefix); opening < 0 {
			return 0, 0, false
		}
		closing = opening + 1 + strings.IndexAny(text[opening+1:], "[] \t\n\f\r")
		if text[closing] == ']' {
			return opening, closing, true
		}
	}
}

// Embed returns a comment that holds both text and mark.
func Embed(text string, mark Mark) string {
	if mark == "" {
		if _, _, found := lastMark(text); !found {
			return text
		}
		mark = prefix // reads as no mark, and shields the look-alike
	}
	if text != "" {
		text += " "
	}
	return text + "[" + string(mark) + "]"
}

// Extract undoes Embed.
func Extract(stored string) (text string, mark Mark) {
	opening, closing, found := lastMark(stored)
	if !found {
		return stored, ""
	}
	if mark = Mark(stored[opening+1 : closing]); mark == prefix {
		mark = ""
	}
	return strings.TrimSuffix(stored[:opening], " ") + stored[closing+1:], mark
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

// Labels spreads mark over labels.
func Labels(mark Mark) []string {
	if mark == "" {
		return nil
	}
	var spelled []byte
	for _, c := range []byte(strings.TrimPrefix(string(mark), prefix)) {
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

// SplitLabels undoes Labels, and returns the other labels as well.
func SplitLabels(labels []string) (others []string, mark Mark) {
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
		return others, prefix + "damaged"
	}
	return others, Mark(prefix + labelEscape.ReplaceAllStringFunc(spelled, func(escape string) string {
		if sign := strings.IndexByte(labelLetters, escape[1]); sign >= 0 {
			return labelSigns[sign : sign+1]
		}
		c, _ := strconv.ParseUint(escape[2:], 16, 8)
		return string([]byte{byte(c)})
	}))
}
