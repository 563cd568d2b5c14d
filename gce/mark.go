package gce

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trueup/trueup/reconcile"
)

// markHome is where a kind keeps its mark.
type markHome int

const (
	inDescription markHome = iota
	// inFixedDescription is for kinds with no labels whose description cannot change.
	inFixedDescription
	inLabels
	// inBoth is for kinds whose description cannot change and whose labels may be
	// dropped at insert. The description has the first mark; labels overrule it.
	inBoth
)

const (
	reservedLabels = "trueup-"
	// releasedLabel overrules a mark in the description with none.
	releasedLabel = reservedLabels + "released"
)

// take removes the mark from view, without editing anything nested in it.
func (home markHome) take(view doc) (mark reconcile.Mark) {
	if home != inLabels {
		view["description"], mark = reconcile.ExtractMark(textAt(view, "description"))
	}
	if home != inLabels && home != inBoth {
		return mark
	}
	labels := docAt(view, "labels")
	others, labelled := reconcile.SplitMarkLabels(slices.Collect(maps.Keys(labels)))
	view["labels"] = pick(labels, slices.DeleteFunc(others, func(key string) bool { return key == releasedLabel })...)
	if labelled != "" || labels[releasedLabel] != nil {
		return labelled
	}
	return mark
}

// put adds the mark to the body of an insert.
func (home markHome) put(body doc, mark reconcile.Mark) {
	if home == inLabels {
		body["labels"] = withLabels(docAt(body, "labels"), reconcile.MarkLabels(mark))
	} else if text := reconcile.EmbedMark(textAt(body, "description"), mark); text != "" {
		body["description"] = text
	}
}

// labels are those that make the object of reply read as having mark.
func (home markHome) labels(reply doc, mark reconcile.Mark) []string {
	_, described := reconcile.ExtractMark(textAt(reply, "description"))
	switch {
	case home == inBoth && mark == described:
		return nil
	case home == inBoth && mark == "":
		return []string{releasedLabel}
	}
	return reconcile.MarkLabels(mark)
}

func withLabels(labels doc, keys []string) doc {
	all := doc{}
	maps.Copy(all, labels)
	for _, key := range keys {
		all[key] = ""
	}
	return all
}

func (c *change[T]) labelsChanged() bool { return c.MarkChanged || c.Changed("labels") }

// setLabels must come before any call that reads the object again, so that its
// fingerprint is that of the labels it was merged with.
func (c *change[T]) setLabels(ctx context.Context) error {
	labels := withLabels(docAt(c.wanted(), "labels"), c.resource.markIn.labels(c.reply, c.Mark))
	return c.call(ctx, "setLabels", doc{"labels": labels, "labelFingerprint": c.reply["labelFingerprint"]})
}

// insertAndLabel is for kinds that may drop their labels at insert.
func (h *handle) insertAndLabel(ctx context.Context, body doc) error {
	labels := docAt(body, "labels")
	if err := h.insert(ctx, body); err != nil || len(labels) == 0 {
		return err
	}
	reply, err := h.latest(ctx)
	if err != nil || maps.Equal(labels, docAt(reply, "labels")) {
		return err
	}
	return h.call(ctx, "setLabels", doc{"labels": labels, "labelFingerprint": reply["labelFingerprint"]})
}

// The length is checked apart: regexp would copy each class 63 times, which takes
// megabytes in every program that imports this package.
var (
	labelKeyPattern   = regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$`)
	labelValuePattern = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]*$`)
)

func fitsLabel(pattern *regexp.Regexp, text string) bool {
	return utf8.RuneCountInString(text) <= 63 && pattern.MatchString(text)
}

func (f *faults) checkLabels(labels map[string]*string) {
	const rule = "up to 63 lower-case letters, digits, _ and -"
	f.addIf(len(labels) > 64, "labels", "at most 64 are allowed")
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		f.addIf(!fitsLabel(labelKeyPattern, key), "labels", "the key %q must be %s, with a letter first", key, rule)
		f.addIf(strings.HasPrefix(key, reservedLabels), "labels", "the key %q is reserved for ownership marks", key)
		f.addIf(!fitsLabel(labelValuePattern, valueOf(labels[key])), "labels", "the value of %q must be %s", key, rule)
	}
}
