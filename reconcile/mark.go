package reconcile

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Mark records who owns an object. The engine writes and reads it; a vendor only
// stores it: as it is, or through [EmbedMark] or [MarkLabels]. The empty Mark
// means that nobody does.
//
// Its form is trueup:1:KIND:KEY:OWNER[+OWNER…][:keep], in printable ASCII with
// no space, quote, comma, backslash or bracket.
type Mark string

const (
	markPrefix  = "trueup:"
	markVersion = 1
	keepWord    = "keep"
)

// claim is what a mark says.
type claim struct {
	id     ID
	owners []string // sorted
	keep   bool
}

func (c claim) mark() Mark {
	if len(c.owners) == 0 {
		return ""
	}
	parts := []string{strconv.Itoa(markVersion), escapeMarkPart(c.id.Kind), escapeMarkPart(c.id.Key), strings.Join(c.owners, "+")}
	if c.keep {
		parts = append(parts, keepWord)
	}
	return Mark(markPrefix + strings.Join(parts, ":"))
}

func escapeMarkPart(text string) string {
	escaped := strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	return strings.ReplaceAll(escaped, "%2F", "/")
}

func (c claim) with(owners ...string) claim {
	c.owners = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.owners, owners))))
	return c
}

func (c claim) without(owner string) claim {
	c.owners = slices.DeleteFunc(slices.Clone(c.owners), func(name string) bool { return name == owner })
	return c
}

type legibility int

const (
	blank legibility = iota
	legible
	garbled
	// fromLaterRelease marks are never overwritten: they may name other owners.
	fromLaterRelease
)

func (m Mark) parse() (claim, legibility) {
	if m == "" {
		return claim{}, blank
	}
	body, ours := strings.CutPrefix(string(m), markPrefix)
	parts := strings.Split(body, ":")
	version, _ := strconv.Atoi(parts[0])
	if ours && version > markVersion {
		return claim{}, fromLaterRelease
	}
	keep := len(parts) == 5 && parts[4] == keepWord
	if !ours || version != markVersion || len(parts) != 4 && !keep {
		return claim{}, garbled
	}
	kind, kindErr := url.PathUnescape(parts[1])
	key, keyErr := url.PathUnescape(parts[2])
	owners := strings.Split(parts[3], "+")
	if kindErr != nil || keyErr != nil || key == "" || slices.ContainsFunc(owners, func(o string) bool { return !ownerPattern.MatchString(o) }) {
		return claim{}, garbled
	}
	slices.Sort(owners)
	return claim{ID{kind, key}, slices.Compact(owners), keep}, legible
}

// names gives the object that a mark of any version is about, which every
// version keeps in the same place.
func (m Mark) names() (ID, bool) {
	parts := strings.Split(string(m), ":")
	if len(parts) < 4 {
		return ID{}, false
	}
	kind, kindErr := url.PathUnescape(parts[2])
	key, keyErr := url.PathUnescape(parts[3])
	return ID{kind, key}, kindErr == nil && keyErr == nil
}
