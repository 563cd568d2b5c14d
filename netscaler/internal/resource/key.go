package resource

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/reconcile"
)

// OnlyKey is the key of an object that exists once.
const OnlyKey = "settings"

// Key joins the parts of a key that are given.
func Key(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
}

// Labelled spells a part of a key that would say nothing alone, or is empty if it is zero.
func Labelled(name string, value any) string {
	switch value {
	case 0, false:
		return ""
	case true:
		return name
	}
	return fmt.Sprintf("%s=%v", name, value)
}

// Keyed picks the objects whose key matches a pattern, in any letter case. In a
// pattern, * is any text and ? any character.
func Keyed(patterns ...string) func(reconcile.Object) bool {
	matcher := sync.OnceValue(func() *regexp.Regexp {
		quoted := regexp.QuoteMeta(strings.Join(patterns, "\n"))
		return regexp.MustCompile("(?i)^(" + strings.NewReplacer(`\*`, ".*", `\?`, ".", "\n", "|").Replace(quoted) + ")$")
	})
	return func(object reconcile.Object) bool { return matcher().MatchString(object.ObjectID().Key) }
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// External reports whether a reference is to something that the appliance has without an object.
func (s *Set) External(reference reconcile.Reference) bool {
	return slices.ContainsFunc(reference.Kinds, func(kind string) bool {
		r := s.resourceOf(kind)
		return r != nil && (containsFold(r.Reserved, reference.Key) || r.isPolicy && IsNoPolicy(reference.Key))
	})
}

// Has reports whether the client has a kind.
func (s *Set) Has(kind string) bool { return s.byKind[kind] != nil }
