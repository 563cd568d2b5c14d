package bigip

import (
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// Metadata holds the entries that tools attach to an object. Only the names that
// are given are managed, and a nil value removes its entry.
type Metadata map[string]*string

// markEntry is the name of the metadata entry that holds the mark.
const markEntry = "trueup"

func (m Metadata) check(field string) error {
	for _, name := range []string{markEntry, ""} {
		if _, given := m[name]; given {
			return reconcile.Invalid(field, "an entry cannot be named %q", name)
		}
	}
	return nil
}

func readMetadata(raw props) (m Metadata, mark reconcile.Mark) {
	for _, entry := range raw.children("metadata") {
		if entry.text("name") == markEntry {
			mark = reconcile.Mark(entry.text("value"))
			continue
		}
		if m == nil {
			m = Metadata{}
		}
		m[entry.text("name")] = new(entry.text("value"))
	}
	return m, mark
}

// entries gives the whole list, since a write replaces it. An entry that stays
// as it is goes back as it came.
func (m Metadata) entries(mark reconcile.Mark, native props) []props {
	before := map[string]props{}
	for _, entry := range native.children("metadata") {
		before[entry.text("name")] = entry
	}
	entries := []props{}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		switch old, value := before[name], m[name]; {
		case value == nil:
		case old != nil && old.text("value") == *value:
			entries = append(entries, old)
		default:
			entries = append(entries, props{"name": name, "value": *value, "persist": "true"})
		}
	}
	if mark != "" {
		entries = append(entries, props{"name": markEntry, "value": mark, "persist": "true"})
	}
	return entries
}

// takeMark reads the mark of the object v from its metadata, or else takes it
// out of its description.
func takeMark(raw props, v reflect.Value) reconcile.Mark {
	if field := v.FieldByName("Metadata"); field.IsValid() {
		metadata, mark := readMetadata(raw)
		if field.Set(reflect.ValueOf(metadata)); mark != "" {
			return mark
		}
	}
	field := v.FieldByName("Description")
	if !field.IsValid() || field.IsNil() {
		return ""
	}
	text, mark := reconcile.ExtractMark(field.Elem().String())
	if field.Elem().SetString(text); text == "" {
		field.SetZero()
	}
	return mark
}

// putMark undoes takeMark. A mark stays where it is; a new one goes in the
// description if the object has no metadata, or if that is preferred.
func (d draft) putMark(v reflect.Value, mark reconcile.Mark, markChanged, preferDescription bool) {
	metadata, description := v.FieldByName("Metadata"), v.FieldByName("Description")
	_, inMetadata := readMetadata(d.native)
	_, inDescription := reconcile.ExtractMark(d.native.text("description"))
	if description.IsValid() && inMetadata == "" && (!metadata.IsValid() || inDescription != "" || preferDescription) {
		if text := reconcile.EmbedMark(orZero(description).String(), mark); (markChanged || d.changed("description")) && (text != "" || d.native != nil) {
			d.body["description"] = text
		}
		mark, markChanged = "", false
	}
	if metadata.IsValid() {
		d.putMetadata(metadata.Interface().(Metadata), mark, markChanged || d.changed("metadata"))
	}
}

func (d draft) putMetadata(m Metadata, mark reconcile.Mark, changed bool) {
	if entries := m.entries(mark, d.native); changed && (len(entries) > 0 || d.native != nil) {
		d.body["metadata"] = entries
	}
}
