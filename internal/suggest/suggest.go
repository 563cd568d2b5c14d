// Package suggest words the error for a name that is not among the valid ones.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

const (
	// longestName bounds both the search and what an error repeats.
	longestName = 64
	// mostListed is how many names still make a readable list.
	mostListed = 24
	// A shorter word is one edit from too many others, and only a long one is still
	// recognised after two.
	shortestWithOneEdit, shortestWithTwoEdits = 3, 7
)

// Unknown reports that name is no valid what. It names the valid one of which
// name is a likely typo, or else lists them all if they are few.
func Unknown(what, name string, valid []string) error {
	return report(what, name, valid, "that trueup explain lists")
}

// Undefined is [Unknown] for the names that a user gives, such as those of variables.
func Undefined(what, name string, defined []string) error {
	return report(what, name, defined, "that are defined")
}

func report(what, name string, valid []string, which string) error {
	unknown := fmt.Sprintf("unknown %s %.*q", what, longestName, name)
	switch meant := likelyMeant(name, valid); {
	case len(valid) == 0:
		return fmt.Errorf("%s: there are none", unknown)
	case meant != "":
		return fmt.Errorf("%s; did you mean %q?", unknown, meant)
	case len(valid) <= mostListed:
		return fmt.Errorf("%s; choose from %s", unknown, strings.Join(valid, ", "))
	}
	return fmt.Errorf("%s; none of the %d %s is like it", unknown, len(valid), which)
}

func likelyMeant(name string, valid []string) string {
	if len(name) > longestName {
		return ""
	}
	typed := strings.ToLower(name)
	var best string
	var fewest int
	for _, candidate := range valid {
		if edits, likely := typo(typed, strings.ToLower(candidate)); likely && (best == "" || edits < fewest) {
			best, fewest = candidate, edits
		}
	}
	if best != "" || len(typed) <= shortestWithOneEdit {
		return best
	}
	// A part of just one name is an abbreviation of it.
	holders := slices.DeleteFunc(slices.Clone(valid), func(candidate string) bool { return !strings.Contains(strings.ToLower(candidate), typed) })
	if len(holders) == 1 {
		return holders[0]
	}
	return ""
}

// typo counts the slips that make typed of meant. Only the words that differ are
// weighed, or a long common prefix would make profile-udp pass for profile-tcp.
func typo(typed, meant string) (edits int, likely bool) {
	a, b := differingWords(typed, meant)
	if a == b {
		return 0, true
	}
	if withoutDigits(a) == withoutDigits(b) { // another version, such as http2
		return 0, false
	}
	if edits = levenshtein.ComputeDistance(a, b); edits == 2 && isSwap(a, b) {
		edits = 1
	}
	length := min(len(a), len(b))
	return edits, edits == 1 && max(len(a), len(b)) >= shortestWithOneEdit && len(typed) >= shortestWithOneEdit ||
		edits == 2 && length >= shortestWithTwoEdits && a[0] == b[0]
}

// differingWords drops the separators, and the words that both names start or end with.
func differingWords(first, second string) (string, string) {
	separator := func(r rune) bool { return strings.ContainsRune("-_. ", r) }
	a, b := strings.FieldsFunc(first, separator), strings.FieldsFunc(second, separator)
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(a, ""), strings.Join(b, "")
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

// isSwap reports whether two neighbouring letters have changed places.
func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
