package reconcile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Edit is what happens to one field or element.
type Edit string

// The edits.
const (
	Added   Edit = "add"
	Changed Edit = "change"
	Removed Edit = "remove"
)

// Difference is one field, list element or map entry that is not as desired.
type Difference struct {
	// Field is the dotted name, as in "members.weight". Path adds which element
	// it is, as in "members[web1:80].weight".
	Field, Path string
	Edit        Edit
	// Old and New are text for people; a secret is "(secret)".
	Old, New string
	Effect   Effect
}

// Effect is what it takes to make a difference good. The zero value is a change
// in place that interrupts nothing.
type Effect struct {
	// Replace means that the object must be deleted and created again.
	Replace bool
	// Impossible means that the change must not be tried by any route.
	Impossible bool
	// Risk holds [Downtime], [DataLoss] or both, if the change causes them.
	Risk Permission
	// Reason says why, in a few words.
	Reason string
}

// Pair is two versions of one thing.
type Pair[T any] struct {
	Old, New T
}

// FieldChange is the question put to an Effect function: what does this
// difference, in a conditional field, take?
type FieldChange[T any] struct {
	// Old is the whole object as it is, and New as an update would leave it.
	Old, New   T
	Difference Difference
}

type difference struct {
	Difference
	field *field
	// empties is true if the difference leaves a list or reference with nothing.
	empties bool
}

type differences []difference

func (ds differences) export() []Difference {
	if len(ds) == 0 {
		return nil
	}
	exported := make([]Difference, len(ds))
	for i, d := range ds {
		exported[i] = d.Difference
	}
	return exported
}

// effect sums up the effects.
func (ds differences) effect() (sum Effect) {
	for _, d := range ds {
		sum.Replace = sum.Replace || d.Effect.Replace
		sum.Impossible = sum.Impossible || d.Effect.Impossible
		sum.Risk |= d.Effect.Risk
	}
	return sum
}

func (ds differences) inPlace() bool {
	effect := ds.effect()
	return !effect.Replace && !effect.Impossible
}

// fields names, once each, the fields of the differences that pick accepts.
func (ds differences) fields(pick func(Effect) bool) string {
	var names []string
	for _, d := range ds {
		if pick(d.Effect) && !slices.Contains(names, d.Field) {
			names = append(names, d.Field)
		}
	}
	return strings.Join(names, ", ")
}

func (ds differences) String() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return abridge(lines, "; ")
}

// fieldSet holds dotted field names.
type fieldSet map[string]bool

// differences finds where actual is not as desired, in the fields that desired
// manages.
func (s *schema) differences(actual, desired reflect.Value, ignore fieldSet) differences {
	c := comparison{ignore: ignore}
	c.fields(s.fields, actual, desired)
	return c.found
}

// exactDifferences compares two complete objects, where zero is a value.
func (s *schema) exactDifferences(from, to reflect.Value) differences {
	c := comparison{exact: true}
	c.fields(s.fields, from, to)
	return c.found
}

// comparison is the one walk that gives both the verdict and what is shown. It
// builds no text until it finds a difference.
type comparison struct {
	exact  bool
	ignore fieldSet
	inside []listPlace
	found  differences
}

type listPlace struct {
	list     *field
	element  reflect.Value
	position int
}

func (c *comparison) fields(fields []*field, from, to reflect.Value) {
	for _, f := range fields {
		if !f.compared() || c.ignore[f.Path] {
			continue
		}
		a, b := f.of(from), f.of(to)
		if !c.exact && !f.manages(b) {
			continue
		}
		switch f.shape {
		case scalarShape:
			c.scalar(f, a, b)
		case structShape:
			c.nested(f, a, b)
		case listShape:
			c.list(f, a, b)
		case mapShape:
			c.entries(f, a, b)
		}
	}
}

func (c *comparison) scalar(f *field, from, to reflect.Value) {
	if f.equal(from, to) {
		return
	}
	isText := deref(from).Kind() == reflect.String
	switch {
	case isText && deref(from).IsZero():
		c.report(f, Added, "", f.show(to))
	case isText && deref(to).IsZero():
		c.report(f, Removed, f.show(from), "").empties = f.refers
	default:
		c.report(f, Changed, f.show(from), f.show(to))
	}
}

func (c *comparison) nested(f *field, from, to reflect.Value) {
	switch {
	case f.pointer && f.Always && from.IsNil() && !to.IsNil():
		c.report(f, Added, "", f.show(to))
	case f.pointer && f.Always && !from.IsNil() && to.IsNil():
		c.report(f, Removed, f.show(from), "")
	default:
		c.fields(f.children, deref(from), deref(to))
	}
}

func (c *comparison) list(f *field, from, to reflect.Value) {
	if len(f.children) == 0 && f.sameScalars(from, to) {
		return
	}
	if len(f.children) == 0 && f.Ordered {
		c.report(f, Changed, f.showNested(from), f.showNested(to)).empties = to.Len() == 0
		return
	}
	before := len(c.found)
	matches, removed := f.pair(from, to)
	for i, match := range matches {
		c.inside = append(c.inside, listPlace{f, to.Index(i), i})
		if match < 0 {
			c.report(f, Added, "", f.show(to.Index(i)))
		} else {
			c.fields(f.children, from.Index(match), to.Index(i))
		}
		c.inside = c.inside[:len(c.inside)-1]
	}
	for _, i := range removed {
		c.inside = append(c.inside, listPlace{f, from.Index(i), i})
		c.report(f, Removed, f.show(from.Index(i)), "").empties = to.Len() == 0
		c.inside = c.inside[:len(c.inside)-1]
	}
	if !f.Ordered {
		slices.SortStableFunc(c.found[before:], func(a, b difference) int { return strings.Compare(a.Path, b.Path) })
	} else if kept := slices.DeleteFunc(matches, func(match int) bool { return match < 0 }); !slices.IsSorted(kept) {
		c.report(f, Changed, f.showOrder(from), f.showOrder(to))
	}
}

func (f *field) sameScalars(a, b reflect.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if !f.equal(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return true
}

func (f *field) showOrder(list reflect.Value) string {
	labels := make([]string, list.Len())
	for i := range labels {
		labels[i] = f.label(list.Index(i))
	}
	return "[" + strings.Join(labels, ", ") + "]"
}

// pair gives, for each element of to, the index of its counterpart in from or
// -1; and the indexes in from that have none.
func (f *field) pair(from, to reflect.Value) (matches, removed []int) {
	identity := func(list reflect.Value, i int) string {
		if f.positional() {
			return strconv.Itoa(i)
		}
		return f.identity(list.Index(i))
	}
	places := make(map[string]int, from.Len())
	first := make([]int, from.Len())
	for i := range first {
		key := identity(from, i)
		if _, repeated := places[key]; !repeated {
			places[key] = i
		}
		first[i] = places[key]
	}
	matches = make([]int, to.Len())
	matched := make([]bool, from.Len())
	for i := range matches {
		place, ok := places[identity(to, i)]
		if matches[i] = -1; ok {
			matches[i], matched[place] = place, true
		}
	}
	for i := range first {
		if first[i] == i && !matched[i] {
			removed = append(removed, i)
		}
	}
	return matches, removed
}

func (c *comparison) entries(f *field, from, to reflect.Value) {
	if from.Len() == 0 && to.Len() == 0 {
		return
	}
	keys := sortedKeys(to)
	if c.exact || !f.Merged {
		keys = sortedKeys(from, to)
	}
	for _, key := range keys {
		a, b := from.MapIndex(key), to.MapIndex(key)
		var d *difference
		switch had, has := f.holds(a), f.holds(b); {
		case !had && has:
			d = c.report(f, Added, "", f.show(b))
		case had && !has:
			d = c.report(f, Removed, f.show(a), "")
		case had && !f.equal(a, b):
			d = c.report(f, Changed, f.show(a), f.show(b))
		default:
			continue
		}
		d.Path += "[" + key.String() + "]"
	}
}

// holds reports whether a map entry is there, and not a request for removal.
func (f *field) holds(entry reflect.Value) bool {
	removable := f.Merged && (entry.Kind() == reflect.Pointer || entry.Kind() == reflect.Bool)
	return entry.IsValid() && (!removable || !entry.IsZero())
}

func (c *comparison) report(f *field, edit Edit, from, to string) *difference {
	d := difference{Difference: Difference{Field: f.Path, Path: c.path(f), Edit: edit, Old: from, New: to}, field: f}
	switch {
	case f.Class == Immutable && f.rebinds():
		d.Effect = Effect{Risk: Downtime, Reason: "the element is removed and added again"}
	case f.Class == Immutable:
		d.Effect.Replace = true
	}
	c.found = append(c.found, d)
	return &c.found[len(c.found)-1]
}

func (c *comparison) path(f *field) string {
	path := f.Name
	if f.parent != nil {
		path = c.path(f.parent) + "." + path
	}
	for _, place := range c.inside {
		switch {
		case place.list != f:
		case f.positional():
			path += "[" + strconv.Itoa(place.position) + "]"
		case len(f.keys) > 0:
			path += "[" + f.label(place.element) + "]"
		}
	}
	return path
}

// contents lists what a new object will be made with.
func (s *schema) contents(v reflect.Value) differences {
	var c comparison
	walk(s.fields, v, func(f *field, value reflect.Value) bool {
		switch {
		case f.Assigned && (f.Class == ReadOnly || isEmpty(value)):
			c.report(f, Added, "", unknownText)
		case f.Class == ReadOnly, f.Class == Key:
		case isEmpty(value) && (!f.Always || f.shape != scalarShape):
		case f.shape == structShape && !deref(value).IsZero():
			return true
		case f.shape == listShape && len(f.children) > 0:
			c.list(f, reflect.Zero(f.Type), value)
		case f.shape == listShape, f.shape == mapShape:
			c.report(f, Added, "", f.showNested(value))
		default:
			c.report(f, Added, "", f.show(value))
		}
		return false
	})
	for i := range c.found {
		c.found[i].Effect = Effect{}
	}
	return c.found
}
