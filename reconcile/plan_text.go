package reconcile

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// String shows one block per object, then notes, blockers and a summary. Each
// block and each difference starts with a sign: + added, - removed, ~ changed,
// -/+ replaced, > adopted, < released, ! blocked.
func (p *Plan) String() string {
	p = p.orEmpty()
	var b strings.Builder
	for _, c := range p.Changes() {
		c.write(&b)
		b.WriteByte('\n')
	}
	if len(p.notes) > 0 {
		b.WriteString("Notes:\n")
		for _, n := range p.notes {
			fmt.Fprintf(&b, "  %s\n", n)
		}
		b.WriteByte('\n')
	}
	if len(p.blockers) > 0 {
		b.WriteString("Blockers:\n")
		for _, blocker := range p.blockers {
			fmt.Fprintf(&b, "  ! %s\n", blocker)
			writeDifferences(&b, "      ", blocker.Differences)
		}
		b.WriteByte('\n')
	}
	return b.String() + p.Summary() + "\n"
}

// Summary is the plan's last line, which counts the changes and blockers.
func (p *Plan) Summary() string {
	if p.Empty() {
		return "No changes."
	}
	counts := map[Action]int{}
	for _, e := range p.changes {
		counts[e.action]++
	}
	var parts []string
	for _, action := range []Action{Create, Update, Replace, Adopt, Release, Delete} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	if n := len(p.blockers); n == 1 {
		parts = append(parts, "1 blocker")
	} else if n > 1 {
		parts = append(parts, fmt.Sprintf("%d blockers", n))
	}
	return "Plan: " + strings.Join(parts, ", ") + "."
}

// String gives the action and the object.
func (c Change) String() string { return string(c.Action) + " " + c.ID.String() }

func (c Change) write(b *strings.Builder) {
	sign := map[Action]string{Create: "+", Update: "~", Replace: "-/+", Adopt: ">", Release: "<", Delete: "-"}[c.Action]
	fmt.Fprintf(b, "%s %s", sign, c)
	if c.Risk != 0 {
		fmt.Fprintf(b, "  [%s]", c.Risk)
	}
	b.WriteByte('\n')
	if c.Reason != "" {
		fmt.Fprintf(b, "    # %s\n", printable.Text(c.Reason))
	}
	writeDifferences(b, "    ", c.Differences)
	if len(c.Resets) > 0 {
		fmt.Fprintf(b, "    # not declared, so back to the default: %s\n", strings.Join(c.Resets, ", "))
	}
}

// String gives the object and the text.
func (n Note) String() string { return about(n.ID, n.Text) }

// String gives the object, the reason and the permission that lifts it.
func (b Blocker) String() string {
	if b.Permission != 0 {
		return about(b.ID, fmt.Sprintf("%s (allow %s)", b.Reason, b.Permission))
	}
	return about(b.ID, b.Reason)
}

func about(id ID, text string) string {
	if id == (ID{}) {
		return printable.Text(text)
	}
	return id.String() + ": " + printable.Text(text)
}

func writeDifferences(b *strings.Builder, indent string, all []Difference) {
	for _, d := range all {
		if !d.spansLines() {
			fmt.Fprintf(b, "%s%s\n", indent, d)
			continue
		}
		fmt.Fprintf(b, "%s%s %s:%s\n", indent, d.sign(), printable.Text(d.Path), d.Effect.remark())
		for _, line := range lineDiff(d.Old, d.New) {
			fmt.Fprintf(b, "%s    %s\n", indent, printable.Text(strings.ReplaceAll(line, "\t", "    ")))
		}
	}
}

func (d Difference) spansLines() bool {
	return slices.ContainsFunc([]string{d.Old, d.New}, func(text string) bool {
		return strings.Contains(strings.TrimSpace(text), "\n") && !isPEM(text)
	})
}

func (d Difference) sign() string {
	return map[Edit]string{Added: "+", Changed: "~", Removed: "-"}[d.Edit]
}

// String gives one line, with long values shortened.
func (d Difference) String() string {
	values := brief(d.Old) + " -> " + brief(d.New)
	switch d.Edit {
	case Added:
		values = brief(d.New)
	case Removed:
		values = brief(d.Old)
	case Changed:
	}
	return fmt.Sprintf("%s %s: %s%s", d.sign(), printable.Text(d.Path), values, d.Effect.remark())
}

func (e Effect) remark() string {
	var parts []string
	if e.Impossible {
		parts = append(parts, "impossible")
	} else if e.Replace {
		parts = append(parts, "forces replacement")
	}
	if parts = append(parts, e.Risk.names()...); e.Reason != "" {
		parts = append(parts, printable.Text(e.Reason))
	}
	if len(parts) == 0 {
		return ""
	}
	return "  (" + strings.Join(parts, "; ") + ")"
}

func brief(text string) string {
	const longest, start = 400, 60
	text = digestIfPEM(text)
	if len(text) > longest {
		return quoteIfNeeded(strings.ToValidUTF8(text[:start], "")+"...") + " " + digest("text", text)
	}
	if text != "" && strings.ContainsAny(text[:1], "{[(") { // a structure or a placeholder, not a plain value
		return printable.Text(text)
	}
	return quoteIfNeeded(text)
}

func isPEM(text string) bool { return strings.HasPrefix(text, "-----BEGIN ") }

func digestIfPEM(text string) string {
	if isPEM(text) {
		return digest("PEM", text)
	}
	return text
}

func digest(what, text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("(%s, %d bytes, sha256 %x)", what, len(text), sum[:6])
}
