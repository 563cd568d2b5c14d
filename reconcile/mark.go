package reconcile

import "github.com/trueup/trueup/reconcile/internal/mark"

// Mark records who owns an object. The engine writes and reads it; a vendor only
// stores it: as it is, or through [EmbedMark] or [MarkLabels]. The empty Mark
// means that nobody does.
//
// Its form is trueup:1:KIND:KEY:OWNER[+OWNER…][:keep], in printable ASCII with
// no space, quote, comma, backslash or bracket.
type Mark string

// EmbedMark returns a comment or description that holds both the user's text and
// m. Text that only looks like a mark stays text.
func EmbedMark(text string, m Mark) string { return mark.Embed(text, mark.Mark(m)) }

// ExtractMark undoes [EmbedMark]. It finds the mark even if someone has typed
// more text after it.
func ExtractMark(stored string) (text string, m Mark) {
	text, found := mark.Extract(stored)
	return text, Mark(found)
}

// MarkLabels spreads m over labels of at most 41 characters from a-z, 0-9 and
// "-", which suit the strictest APIs. The empty mark gives none.
func MarkLabels(m Mark) []string { return mark.Labels(mark.Mark(m)) }

// SplitMarkLabels undoes [MarkLabels], in any order, and returns the other
// labels as well. Missing or repeated pieces give a mark that the engine cannot
// read, which makes the object foreign.
func SplitMarkLabels(labels []string) (others []string, m Mark) {
	others, found := mark.SplitLabels(labels)
	return others, Mark(found)
}
