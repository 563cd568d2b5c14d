package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
)

// Row is one object or binding as NITRO spells it.
type Row map[string]any

// Text gives a field whether it came as a string, a number or a boolean, or a list of
// them with spaces between.
func (r Row) Text(field string) string {
	if list, isList := r[field].([]any); isList {
		texts := make([]string, len(list))
		for i, item := range list {
			texts[i], _ = codec.Text(item)
		}
		return strings.Join(texts, " ")
	}
	text, _ := codec.Text(r[field])
	return text
}

// Rows gives a field that holds an object or a list of them.
func (r Row) Rows(field string) ([]Row, error) {
	items, isList := r[field].([]any)
	if !isList && r[field] != nil {
		items = []any{r[field]}
	}
	rows := make([]Row, len(items))
	for i, item := range items {
		object, ok := item.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("the reply's %s is not a list of objects", field)
		}
		rows[i] = object
	}
	return rows, nil
}

// With returns a copy of r that has the fields of more as well.
func (r Row) With(more Row) Row {
	joined := make(Row, len(r)+len(more))
	maps.Copy(joined, r)
	maps.Copy(joined, more)
	return joined
}

// Args spells r as the option of that name: values are escaped, separators not.
func (r Row) Args() string {
	var pairs []string
	for _, field := range slices.Sorted(maps.Keys(r)) {
		pairs = append(pairs, field+":"+rest.Escape(r.Text(field)))
	}
	if pairs == nil {
		return ""
	}
	return "args=" + strings.Join(pairs, ",")
}

// Bound sorts the row that has all of a parent's bindings by the kind of what is bound.
func (r Row) Bound(parent string) (map[string][]Row, error) {
	bound := map[string][]Row{}
	for field := range r {
		if child, ok := strings.CutSuffix(strings.TrimPrefix(field, parent+"_"), "_binding"); ok {
			rows, err := r.Rows(field)
			if err != nil {
				return nil, err
			}
			if len(rows) > 0 {
				bound[child] = rows
			}
		}
	}
	return bound, nil
}
