// Package printable makes text from a device safe to show on a terminal.
package printable

import (
	"strconv"
	"strings"
)

// Text escapes whatever could move a cursor or forge a line.
func Text(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Shortened cuts the middle out of text that is longer than limit bytes. An error
// has its place at the start and its cause at the end, so both stay.
func Shortened(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+"…"+text[len(text)-limit/2:], "")
}
