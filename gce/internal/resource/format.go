package resource

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// format is Google's spellings. gce.Kind documents the words.
var format = &codec.Format{
	Tag: "gce",
	Words: []string{
		"setter", "late", "inplace", "unclassed", "object", "items", "map", "pair", "added", "to", "explicit", "local", "global", "ip", "signed", "zone",
	},
	Prepare: prepareField, Read: readField, Decode: decodeValue, Omit: omits, Encode: encodeValue, Write: writeField,
}

var durationType = reflect.TypeFor[time.Duration]()

func prepareField(f *codec.Field) error {
	switch {
	case f.Has("to") && (f.Word("to") == "" || f.Leaf().Kind() != reflect.String):
		return errors.New("to needs a collection, and a gce.Ref or a list of them")
	case f.Has("object") && f.Leaf() != durationType:
		return errors.New("object needs a time.Duration")
	case f.Has("items") && !f.IsList() && f.Type.Kind() != reflect.Map:
		return errors.New("items needs a list or a map")
	case f.Has("map") && (!f.IsList() || f.Children.Named("name") == nil):
		return errors.New("map needs a list of structs that have a name")
	case f.Has("late") && f.Word("setter") == "":
		return errors.New("late needs setter=METHOD")
	case (f.Has("inplace") || f.Has("unclassed")) && f.Class != reconcile.Conditional:
		return errors.New("inplace and unclassed need a conditional field")
	case f.Has("inplace") && !slices.Contains([]string{api.Global, "regions", "zones"}, f.Word("inplace")):
		return errors.New("inplace needs global, regions or zones")
	}
	f.Output = f.Output || f.Path == "region" || f.Path == "zone" // they are in the path
	return nil
}

func readField(f *codec.Field, reply api.Doc) (any, error) {
	switch {
	case f.IsInput():
		return nil, nil
	case f.Has("items") && f.IsList():
		return codec.ObjectAt(reply, f.Read)["items"], nil
	case f.Has("items"):
		entries := api.Doc{}
		for _, item := range codec.ObjectsAt(codec.ObjectAt(reply, f.Read), "items") {
			entries[codec.TextAt(item, "key")] = codec.TextAt(item, "value")
		}
		return entries, nil
	case f.Has("map"):
		var list []any
		entries := codec.ObjectAt(reply, f.Read)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			element := api.Doc{"name": name}
			maps.Copy(element, codec.ObjectAt(entries, name))
			list = append(list, element)
		}
		return list, nil
	}
	return f.Lookup(reply), nil
}

func decodeValue(_ *codec.Field, raw any, v reflect.Value) (bool, error) {
	parts, isObject := raw.(api.Doc)
	if !isObject || v.Type() != durationType {
		return false, nil
	}
	seconds, secondsErr := strconv.ParseInt(cmp.Or(codec.TextAt(parts, "seconds"), "0"), 10, 64)
	nanos, nanosErr := strconv.ParseInt(cmp.Or(codec.TextAt(parts, "nanos"), "0"), 10, 64)
	v.SetInt(seconds*int64(time.Second) + nanos)
	return true, errors.Join(secondsErr, nanosErr)
}

// omits keeps a plain bool, and a number that is a key, even when they are zero.
func omits(f *codec.Field, v reflect.Value) bool {
	return f.IsEmpty(v) && v.Kind() != reflect.Bool && (f.Class != reconcile.Key || !v.CanInt())
}

// These are on their way to the wire, where they need the project.
type (
	unsentRef  string
	unsentZone string
)

func encodeValue(f *codec.Field, v reflect.Value) (any, bool) {
	switch {
	case f.Has("object") && v.Type() == durationType:
		return api.Doc{"seconds": strconv.FormatInt(v.Int()/int64(time.Second), 10), "nanos": v.Int() % int64(time.Second)}, true
	case f.Has("zone") && v.Kind() == reflect.String:
		return unsentZone(v.String()), true
	case isRef(f) && v.Kind() == reflect.String:
		return unsentRef(v.String()), true
	}
	return nil, false
}

func writeField(f *codec.Field, v reflect.Value, body api.Doc) bool {
	switch {
	case f.Has("items") && f.IsList():
		body[f.Wire] = api.Doc{"items": f.Encode(v)}
	case f.Has("items"):
		entries, items := f.Encode(v).(api.Doc), []any{}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			items = append(items, api.Doc{"key": key, "value": entries[key]})
		}
		body[f.Wire] = api.Doc{"items": items}
	case f.Has("map"):
		entries := api.Doc{}
		for _, element := range api.Elements[api.Doc](f.Encode(v)) {
			entries[codec.TextAt(element, "name")] = element
			delete(element, "name")
		}
		body[f.Wire] = entries
	default:
		return false
	}
	return true
}

// withURLs spells out the references in a value on the wire.
func withURLs(value any, project string) any {
	switch v := value.(type) {
	case unsentRef:
		return api.URL(string(v), project)
	case unsentZone:
		return api.ProjectURL(project) + "/zones/" + string(v)
	case api.Doc:
		for key := range v {
			v[key] = withURLs(v[key], project)
		}
	case []any:
		for i := range v {
			v[i] = withURLs(v[i], project)
		}
	}
	return value
}
