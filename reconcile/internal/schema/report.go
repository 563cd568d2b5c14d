package schema

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// reporter turns what go-cmp finds unequal into one difference for each field,
// list element or map entry.
type reporter struct {
	schema *Schema
	path   cmp.Path
	frames []frame
	found  Differences
	// keys has, for each difference, the key of the entry that was last left.
	keys []string
}

// frame is what is known at one step of the path.
type frame struct {
	position
	// first counts the differences found before the step.
	first int
}

func (r *reporter) PushStep(step cmp.PathStep) {
	r.path = append(r.path, step)
	next := frame{first: len(r.found)}
	if last := len(r.frames) - 1; last >= 0 {
		next.position = r.schema.advance(r.frames[last].position, r.path, last+1)
	}
	r.frames = append(r.frames, next)
}

func (r *reporter) PopStep() {
	last := len(r.frames) - 1
	if at := r.frames[last]; at.first < len(r.found) && at.field != nil && at.field.Shape == List && at.step == last {
		if entry, ok := r.path[last].(cmp.MapIndex); ok {
			for i := at.first; i < len(r.found); i++ {
				r.keys[i] = entry.Key().String()
			}
		} else if at.level == atField && at.field.hasEntries() {
			r.finishList(at)
		}
	}
	r.path, r.frames = r.path[:last], r.frames[:last]
}

func (r *reporter) Report(result cmp.Result) {
	at := r.frames[len(r.frames)-1]
	if result.Equal() || at.field == nil || at.level != atOrder && len(r.found) > r.frames[at.step].first {
		return
	}
	f, path := at.field, r.pathText()
	from, to := r.path[at.step].Values()
	var d Difference
	switch {
	case at.level == atOrder:
		d = newDifference(f, path, from, to, f.showOrder)
	case at.level == atEntry:
		d = newDifference(f, path, concrete(from), concrete(to), f.show)
	case f.Shape == List, f.Shape == Map:
		d = newDifference(f, path, from, to, f.showWhole)
		d.Empties = f.Shape == List && to.Len() == 0
	default:
		d = newDifference(f, path, f.given(from), f.given(to), f.show)
		d.Empties = d.Edit == Removed && f.Shape == Scalar && f.refers
	}
	r.found, r.keys = append(r.found, d), append(r.keys, "")
}

func concrete(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return v.Elem()
	}
	return v
}

// given returns no value for an empty text or a missing block, so that the
// difference reads as an addition or a removal.
func (f *Field) given(v reflect.Value) reflect.Value {
	if f.nilDiffers && v.IsNil() || !f.nilDiffers && Deref(v).Kind() == reflect.String && Deref(v).IsZero() {
		return reflect.Value{}
	}
	return v
}

// pathText names the place that go-cmp has come to, as in members[web1:80].weight.
func (r *reporter) pathText() string {
	var text strings.Builder
	for i, at := range r.frames {
		switch step := r.path[i].(type) {
		case cmp.StructField:
			if at.step == i && at.level == atField && at.field != nil {
				text.WriteString("." + at.field.Name)
			}
		case cmp.MapIndex:
			if at.step == i {
				text.WriteString(at.field.entrySubscript(step))
			}
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func (f *Field) entrySubscript(entry cmp.MapIndex) string {
	if f.Shape == Map {
		return "[" + entry.Key().String() + "]"
	}
	element, wanted := entry.Values()
	if wanted.IsValid() {
		element = wanted
	}
	position, _ := strconv.Atoi(entry.Key().String())
	return f.subscript(concrete(element), position)
}

// finishList puts a list's differences in the order of its elements, removals
// last; those of a set go by path first.
func (r *reporter) finishList(at frame) {
	f := at.field
	from, to := r.path[at.step].Values()
	rank := make(map[string]int, from.Len()+to.Len())
	for _, list := range []reflect.Value{to, from} {
		for i := range list.Len() {
			if key := f.identityAt(list, i); rank[key] == 0 {
				rank[key] = len(rank) + 1
			}
		}
	}
	type ranked struct {
		Difference
		rank int
	}
	var all []ranked
	for i, d := range r.found[at.first:] {
		place := rank[r.keys[at.first+i]]
		if d.Field == f && d.Edit == Changed && len(f.Children) > 0 {
			place = len(rank) + 1 // the order itself
		}
		d.Empties = d.Empties || to.Len() == 0
		all = append(all, ranked{d, place})
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		if !f.Ordered && a.Path != b.Path {
			return byPath(a.Difference, b.Difference)
		}
		return a.rank - b.rank
	})
	for i, d := range all {
		r.found[at.first+i] = d.Difference
	}
}
