package resource

import (
	"regexp"
	"strings"
)

// Each pattern matches a whole backslash pair first, so that nothing is escaped twice.
var (
	monitorSpecial = regexp.MustCompile(`(?s)\\[^\r\n]|\\?[\r\n]|"`)
	questionMark   = regexp.MustCompile(`(?s)\\.|\?`)
	tmshSpecial    = regexp.MustCompile(`[{}?"\\]`)
	escapedText    = regexp.MustCompile(`^(?:[^{}?"\\]*\\[{}?"\\])+[^{}?"\\]*$`)
	lineEnding     = regexp.MustCompile(`\r+\n`)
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

// AddBackslashes gives other text as some versions read it back.
func AddBackslashes(text string) string { return tmshSpecial.ReplaceAllString(text, `\$0`) }

// MayHaveAddedBackslashes reports whether [AddBackslashes] makes text out of another text.
func MayHaveAddedBackslashes(text string) bool { return escapedText.MatchString(text) }

// CleanText drops what an editor adds to a file: a byte order mark and carriage returns.
func CleanText(text string) string {
	return lineEnding.ReplaceAllString(strings.TrimPrefix(text, "\ufeff"), "\n")
}

// CleanScript also drops outer white space, as the device does.
func CleanScript(text string) string {
	return strings.TrimSpace(CleanText(strings.TrimLeft(text, "\ufeff \t\r\n")))
}
