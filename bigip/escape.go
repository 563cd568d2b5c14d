package bigip

import (
	"regexp"
	"strings"
)

// Each pattern matches a whole backslash pair first, so that nothing is escaped twice.
var (
	monitorSpecial = regexp.MustCompile(`(?s)\\[^\r\n]|\\?[\r\n]|"`)
	questionMark   = regexp.MustCompile(`(?s)\\.|\?`)
	tmshSpecial    = regexp.MustCompile(`[{}?"\\]`)
)

// escapeMonitorText writes line breaks and quotes the way the device needs them.
// Backslash sequences are already in that form.
func escapeMonitorText(text string) string {
	return monitorSpecial.ReplaceAllStringFunc(text, func(match string) string {
		if match == `"` {
			return `\"`
		}
		return strings.NewReplacer("\\\r", `\\\r`, "\\\n", `\\\n`, "\r", `\r`, "\n", `\n`).Replace(match)
	})
}

// escapeQuestionMarks gives monitor text as some versions read it back.
func escapeQuestionMarks(text string) string {
	return questionMark.ReplaceAllStringFunc(text, func(match string) string {
		if match == "?" {
			return `\?`
		}
		return match
	})
}

// addBackslashes gives other text as some versions read it back.
func addBackslashes(text string) string { return tmshSpecial.ReplaceAllString(text, `\$0`) }

// alignText takes the device's spelling if it is desired, read back with escapes.
// No canonical form can do this, since other versions keep such backslashes as text.
func alignText(actual, desired *string, escape func(string) string) {
	if actual != nil && desired != nil && *actual != *desired && *actual == escape(*desired) {
		*desired = *actual
	}
}
