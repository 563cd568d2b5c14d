package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/lists"
)

// String shows one block per object, then notes, warnings, blockers and a summary. What is
// released or deleted comes last, as it does in an apply. Each block and each
// difference starts with a sign: + added, - removed, ~ changed, -/+ replaced,
// > adopted, < released, ! blocked.
func (p *Plan) String() string {
	p = p.orEmpty()
	var b strings.Builder
	if p.device.ID != "" && !p.Empty() {
		fmt.Fprintf(&b, "Device: %s\n\n", p.device)
	}
	lateness := map[Action]int{Release: 1, Delete: 2}
	changes := p.Changes()
	slices.SortStableFunc(changes, func(a, b Change) int { return lateness[a.Action] - lateness[b.Action] })
	for _, c := range changes {
		c.write(&b)
		b.WriteByte('\n')
	}
	writeNotes(&b, "Notes", p.Notes())
	writeNotes(&b, "Warnings", p.Warnings())
	if len(p.plan.Blockers) > 0 {
		b.WriteString("Blockers:\n")
		for _, blocker := range p.Blockers() {
			fmt.Fprintf(&b, "  ! %s\n", blocker)
			writeDifferences(&b, "      ", blocker.Differences)
		}
		b.WriteByte('\n')
	}
	return b.String() + p.Summary() + "\n"
}

func writeNotes(b *strings.Builder, heading string, notes []Note) {
	if len(notes) > 0 {
		b.WriteString(heading + ":\n")
		for _, n := range notes {
			fmt.Fprintf(b, "  %s\n", n)
		}
		b.WriteByte('\n')
	}
}

// Summary is the plan's last line, which counts the changes and blockers.
func (p *Plan) Summary() string {
	if p.Empty() {
		return "No changes."
	}
	counts := map[Action]int{}
	for _, c := range p.plan.Changes {
		counts[Action(c.Action)]++
	}
	var parts []string
	for _, action := range []Action{Create, Update, Replace, Adopt, Release, Delete} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	if n := len(p.plan.Blockers); n == 1 {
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
	for _, certificate := range c.OldCertificates {
		fmt.Fprintf(b, "    # old certificate: %s\n", certificate)
	}
	for _, certificate := range c.NewCertificates {
		fmt.Fprintf(b, "    # new certificate: %s\n", certificate)
	}
	for i, stage := range c.Stages {
		fmt.Fprintf(b, "    # %d. %s\n", i+1, stage)
	}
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
	for _, d := range lists.Map(all, Difference.line) {
		if !d.SpansLines() {
			fmt.Fprintf(b, "%s%s\n", indent, d)
			continue
		}
		fmt.Fprintf(b, "%s%s %s:%s\n", indent, d.Sign(), printable.Text(d.Path), d.Effect.Remark())
		for _, line := range lineDiff(d.Old, d.New) {
			fmt.Fprintf(b, "%s    %s\n", indent, printable.Text(strings.ReplaceAll(line, "\t", "    ")))
		}
	}
}
