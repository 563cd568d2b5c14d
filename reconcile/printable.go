package reconcile

import (
	"strconv"
	"strings"
)

// printable escapes whatever could move a cursor or forge a line, since names
// and messages come from devices that other people write to.
func printable(text string) string {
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
