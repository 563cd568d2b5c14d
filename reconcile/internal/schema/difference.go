package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile/internal/lists"
	"github.com/trueup/trueup/reconcile/internal/permit"
)

// Edit is what happens to one field or element.
type Edit string

// The edits, spelled as reconcile.Edit spells them.
const (
	Added   Edit = "add"
	Changed Edit = "change"
	Removed Edit = "remove"
)

// Effect is what it takes to make a difference good.
type Effect struct {
	Replace, Impossible bool
	Risk                permit.Set
	Reason              string
}

// Line is a difference as people read it. It is comparable.
type Line struct {
	// Name is the field's dotted name, and Path adds which element it is.
	Name, Path string
	Edit       Edit
	Old, New   string
	Effect     Effect
	// Reset is true if the field is not declared, and goes back to its default.
	Reset bool
}

// Difference is one field, list element or map entry that is not as desired.
type Difference struct {
	Line
	// Field is nil for a new key.
	Field *Field
	// Empties is true if the difference leaves a list or reference with nothing.
	Empties bool

	from, to reflect.Value
}

// Values returns copies of what is there and what should be, without secrets.
// Either is nil where there is nothing.
func (d Difference) Values() (from, to any) {
	if d.Field == nil {
		return d.Old, d.New
	}
	return d.Field.withoutSecrets(d.from), d.Field.withoutSecrets(d.to)
}

func (f *Field) withoutSecrets(v reflect.Value) any {
	if !v.IsValid() || f.Secret {
		return nil
	}
	v = Clone(v)
	f.clearSecrets(v)
	return v.Interface()
}

// clearSecrets takes all that the field holds, or one element of it.
func (f *Field) clearSecrets(v reflect.Value) {
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
	case f.Secret:
		v.SetZero()
	case len(f.Children) == 0:
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			f.clearSecrets(v.Index(i))
		}
	case v.Kind() == reflect.Map:
		for key, entry := range v.Seq2() {
			entry = Clone(entry)
			f.clearSecrets(entry)
			v.SetMapIndex(key, entry)
		}
	default:
		for _, child := range f.Children {
			child.clearSecrets(child.Of(v))
		}
	}
}

// Sign is +, ~ or -.
func (l Line) Sign() string { return map[Edit]string{Added: "+", Changed: "~", Removed: "-"}[l.Edit] }

// String gives one line, with long values shortened.
func (l Line) String() string {
	values := brief(l.Old) + " -> " + brief(l.New)
	switch l.Edit {
	case Added:
		values = brief(l.New)
	case Removed:
		values = brief(l.Old)
	case Changed:
	}
	if l.Reset {
		values += " (default)"
	}
	return fmt.Sprintf("%s %s: %s%s", l.Sign(), printable.Text(l.Path), values, l.Effect.Remark())
}

// SpansLines reports whether a value is a text of several lines.
func (l Line) SpansLines() bool {
	return slices.ContainsFunc([]string{l.Old, l.New}, func(text string) bool {
		return strings.Contains(strings.TrimSpace(text), "\n") && !isPEM(text)
	})
}

// Remark is what follows a difference in a plan.
func (e Effect) Remark() string {
	var parts []string
	if e.Impossible {
		parts = append(parts, "impossible")
	} else if e.Replace {
		parts = append(parts, "forces replacement")
	}
	if parts = append(parts, e.Risk.Names()...); e.Reason != "" {
		parts = append(parts, printable.Text(e.Reason))
	}
	if len(parts) == 0 {
		return ""
	}
	return "  (" + strings.Join(parts, "; ") + ")"
}

// Differences is all that differs in one object.
type Differences []Difference

// Effect sums up the effects.
func (ds Differences) Effect() (sum Effect) {
	for _, d := range ds {
		sum.Replace = sum.Replace || d.Effect.Replace
		sum.Impossible = sum.Impossible || d.Effect.Impossible
		sum.Risk |= d.Effect.Risk
	}
	return sum
}

// InPlace reports whether an update can make all of them good.
func (ds Differences) InPlace() bool {
	effect := ds.Effect()
	return !effect.Replace && !effect.Impossible
}

// Decide fills in the effects of conditional fields.
func (ds Differences) Decide(effect func(Difference) Effect) {
	for i := range ds {
		if ds[i].Field.Class == Conditional {
			ds[i].Effect = effect(ds[i])
		}
	}
}

// Names lists, once each, the fields of the differences that pick accepts.
func (ds Differences) Names(pick func(Effect) bool) string {
	var names []string
	for _, d := range ds {
		if pick(d.Effect) && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return strings.Join(names, ", ")
}

// Equal reports whether both read the same.
func (ds Differences) Equal(others Differences) bool {
	return slices.EqualFunc(ds, others, func(a, b Difference) bool { return a.Line == b.Line })
}

func (ds Differences) String() string { return lists.Abridge(lists.Map(ds, Difference.String), "; ") }

// newDifference has the effect that the field's class gives it. Either value may
// be missing.
func newDifference(f *Field, path string, from, to reflect.Value, show func(reflect.Value) string) Difference {
	d := Difference{Line: Line{Name: f.Path, Path: path, Edit: Changed}, Field: f, from: from, to: to}
	if from.IsValid() {
		d.Old = show(from)
	} else {
		d.Edit = Added
	}
	if to.IsValid() {
		d.New = show(to)
	} else {
		d.Edit = Removed
	}
	switch {
	case f.Class == Immutable && f.rebinds():
		d.Effect = Effect{Risk: permit.Downtime, Reason: "the element is removed and added again"}
	case f.Class == Immutable:
		d.Effect.Replace = true
	}
	return d
}

// Contents lists what a new object will be made with.
func (s *Schema) Contents(object any) (found Differences) {
	add := func(f *Field, path string, v reflect.Value, show func(reflect.Value) string) {
		d := newDifference(f, path, reflect.Value{}, v, show)
		d.Effect = Effect{}
		found = append(found, d)
	}
	Walk(s.Fields, reflect.ValueOf(object), func(f *Field, value reflect.Value) bool {
		switch {
		case f.Assigned && (f.Class == ReadOnly || IsEmpty(value)):
			found = append(found, Difference{Line: Line{Name: f.Path, Path: f.Path, Edit: Added, New: unknownText}, Field: f})
		case f.Class == ReadOnly, f.Class == Key:
		case IsEmpty(value) && (!f.Always || f.Shape != Scalar):
		case f.Shape == Block && !Deref(value).IsZero():
			return true
		case f.Shape == List && len(f.Children) > 0:
			first := len(found)
			for i := range value.Len() {
				add(f, f.Path+f.subscript(value.Index(i), i), value.Index(i), f.show)
			}
			if !f.Ordered {
				slices.SortStableFunc(found[first:], byPath)
			}
		case f.Shape == List, f.Shape == Map:
			add(f, f.Path, value, f.showWhole)
		default:
			add(f, f.Path, value, f.show)
		}
		return false
	})
	return found
}

func byPath(a, b Difference) int { return strings.Compare(a.Path, b.Path) }

// subscript tells an element of the list f from the others in a path.
func (f *Field) subscript(element reflect.Value, position int) string {
	switch {
	case f.positional():
		return fmt.Sprintf("[%d]", position)
	case len(f.keys) > 0:
		return "[" + f.label(element) + "]"
	}
	return ""
}
