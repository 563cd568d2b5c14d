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
