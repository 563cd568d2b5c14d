package resource

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// markEntry is the name of the metadata entry that holds the mark.
const markEntry = "trueup"

var metadataType = reflect.TypeFor[map[string]*string]()

func checkMetadata(v reflect.Value) error {
	for _, name := range []string{markEntry, ""} {
		if v.MapIndex(reflect.ValueOf(name)).IsValid() {
			return fmt.Errorf("an entry cannot be named %q", name)
		}
	}
	return nil
}

func metadataEntries(raw api.Props) map[string]api.Props {
	entries := map[string]api.Props{}
	for _, entry := range raw.Children("metadata") {
		entries[entry.Text("name")] = entry
	}
	return entries
}

// metadataOf gives the values of all entries but the mark.
func metadataOf(raw api.Props) codec.Object {
	values := codec.Object{}
	for name, entry := range metadataEntries(raw) {
		if name != markEntry {
			values[name] = entry.Text("value")
		}
	}
	return values
}

func markInMetadata(raw api.Props) reconcile.Mark {
	return reconcile.Mark(metadataEntries(raw)[markEntry].Text("value"))
}

// takeMark reads the mark of the object v from its metadata, or else takes it
// out of its description.
func (r *Resource) takeMark(raw api.Props, v reflect.Value) reconcile.Mark {
	if mark := markInMetadata(raw); mark != "" && r.metadata != nil || r.description == nil {
		return mark
	}
	field := r.description.Of(v)
	text, mark := reconcile.ExtractMark(codec.OrZero(field).String())
	if field.SetZero(); text != "" {
		field.Set(reflect.ValueOf(&text))
	}
	return mark
}

// putMark undoes takeMark. A mark stays where it is; a new one goes in the
// description if the object has no metadata, or if the client prefers that.
func (r *Resource) putMark(b Body, v reflect.Value, mark reconcile.Mark, changed bool) {
	_, inDescription := reconcile.ExtractMark(b.Native.Text("description"))
	if r.description != nil && (r.metadata == nil || markInMetadata(b.Native) == "" && (inDescription != "" || r.store.MarksInDescription)) {
		text := reconcile.EmbedMark(codec.OrZero(r.description.Of(v)).String(), mark)
		if (changed || b.Changed("description")) && (text != "" || !b.Creates()) {
			b.putField(r.description, reflect.ValueOf(text))
		}
		mark, changed = "", false
	}
	b.putMetadata(r.fields, v, mark, changed)
}

// putMetadata sends the whole list, since a write replaces it. An entry that stays
// as it is goes back as it came.
func (b Body) putMetadata(fields codec.Fields, v reflect.Value, mark reconcile.Mark, markChanged bool) {
	f := fields.Named("metadata")
	if f == nil || !isMetadata(f) || !markChanged && !b.Changed(f.Path) {
		return
	}
	values, before, entries := f.Of(v).Convert(metadataType).Interface().(map[string]*string), metadataEntries(b.Native), []api.Props{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch old, value := before[name], values[name]; {
		case value == nil:
		case old != nil && old.Text("value") == *value:
			entries = append(entries, old)
		default:
			entries = append(entries, api.Props{"name": name, "value": *value, "persist": "true"})
		}
	}
	if mark != "" {
		entries = append(entries, api.Props{"name": markEntry, "value": mark, "persist": "true"})
	}
	if len(entries) > 0 || !b.Creates() {
		b.Props["metadata"] = entries
	}
}
