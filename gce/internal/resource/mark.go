package resource

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// MarkHome is where a kind keeps its mark.
type MarkHome int

// The homes.
const (
	InDescription MarkHome = iota
	// InFixedDescription is for kinds with no labels whose description cannot change.
	InFixedDescription
	InLabels
	// InBoth is for kinds whose description cannot change and whose labels may be
	// dropped at insert. The description has the first mark; labels overrule it.
	InBoth
	// InLedger is for kinds that have neither a description nor labels.
	InLedger
)

func (home MarkHome) describes() bool { return home != InLabels && home != InLedger }

func (home MarkHome) place() reconcile.MarkPlace {
	return map[MarkHome]reconcile.MarkPlace{InFixedDescription: reconcile.MarkAtCreate, InLedger: reconcile.MarkInLedger}[home]
}

const (
	reservedLabels = "trueup-"
	// releasedLabel overrules a mark in the description with none.
	releasedLabel = reservedLabels + "released"
)

// take removes the mark from view, without editing anything nested in it.
func (home MarkHome) take(view api.Doc) (mark reconcile.Mark) {
	if home.describes() {
		view["description"], mark = reconcile.ExtractMark(codec.TextAt(view, "description"))
	}
	if home != InLabels && home != InBoth {
		return mark
	}
	labels := codec.ObjectAt(view, "labels")
	others, labelled := reconcile.SplitMarkLabels(slices.Collect(maps.Keys(labels)))
	view["labels"] = api.Pick(labels, slices.DeleteFunc(others, func(key string) bool { return key == releasedLabel })...)
	if labelled != "" || labels[releasedLabel] != nil {
		return labelled
	}
	return mark
}

// put adds the mark to the body of an insert.
func (home MarkHome) put(body api.Doc, mark reconcile.Mark) {
	if home == InLabels {
		body["labels"] = withLabels(codec.ObjectAt(body, "labels"), reconcile.MarkLabels(mark))
	} else if text := reconcile.EmbedMark(codec.TextAt(body, "description"), mark); text != "" && home.describes() {
		body["description"] = text
	}
}

// labels are those that make the object of reply read as having mark.
func (home MarkHome) labels(reply api.Doc, mark reconcile.Mark) []string {
	_, described := reconcile.ExtractMark(codec.TextAt(reply, "description"))
	switch {
	case home != InLabels && home != InBoth, home == InBoth && mark == described:
		return nil
	case home == InBoth && mark == "":
		return []string{releasedLabel}
	}
	return reconcile.MarkLabels(mark)
}

func withLabels(labels api.Doc, keys []string) api.Doc {
	all := api.Doc{}
	maps.Copy(all, labels)
	for _, key := range keys {
		all[key] = ""
	}
	return all
}

// LabelsChanged reports whether the update needs [Change.SetLabels].
func (c *Change) LabelsChanged() bool {
	home := c.kind.MarkIn
	return c.kind.labels != nil && (c.Changed("labels") || c.MarkChanged && (home == InLabels || home == InBoth))
}

// SetLabels must come before any call that reads the object again, so that its
// fingerprint is that of the labels it was merged with.
func (c *Change) SetLabels(ctx context.Context) error {
	labels := withLabels(codec.ObjectAt(c.Wanted(), "labels"), c.kind.MarkIn.labels(c.Reply, c.Mark))
	return c.Call(ctx, "setLabels", api.Doc{"labels": labels, "labelFingerprint": c.Reply["labelFingerprint"]})
}

// ensureLabels is for kinds that may drop their labels at insert.
func (c *Change) ensureLabels(ctx context.Context, labels api.Doc) error {
	reply, err := c.Latest(ctx)
	if err != nil || maps.Equal(labels, codec.ObjectAt(reply, "labels")) {
		return err
	}
	return c.Call(ctx, "setLabels", api.Doc{"labels": labels, "labelFingerprint": reply["labelFingerprint"]})
}

// The length is checked apart: regexp would copy each class 63 times, which takes
// megabytes in every program that imports this package.
var (
	labelKeyPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$`) })
	labelValuePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]*$`) })
)

func fitsLabel(pattern *regexp.Regexp, text string) bool {
	return utf8.RuneCountInString(text) <= 63 && pattern.MatchString(text)
}

// CheckLabels records the labels that Google would refuse, and those that marks use.
func (faults *Faults) CheckLabels(field string, labels map[string]*string) {
	const rule = "up to 63 lower-case letters, digits, _ and -"
	faults.When(len(labels) > 64, field, "at most 64 are allowed")
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		faults.When(!fitsLabel(labelKeyPattern(), key), field, "the key %q must be %s, with a letter first", key, rule)
		faults.When(strings.HasPrefix(key, reservedLabels), field, "the key %q is reserved for ownership marks", key)
		faults.When(!fitsLabel(labelValuePattern(), codec.ValueOf(labels[key])), field, "the value of %q must be %s", key, rule)
	}
}
