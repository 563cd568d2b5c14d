package resource

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
)

// notSettings are the properties that name an object, that the device keeps by itself,
// or that fields of other names stand for.
var notSettings = strings.Fields(`kind name partition subPath fullPath generation selfLink appService isSubcollection link
	monitor session state ordinal unit floating ifIndex status lastModified synCookieStatus apiRawValues
	inheritedTrafficGroup inheritedDevicegroup isFloating addressSource macTrue creationTime lastModifiedTime`)

// unmodelled names what is set in raw and has no field, or has one that is secret.
func (r *Resource) unmodelled(ctx context.Context, from api.Reader, collection string, raw api.Props) (names []string, err error) {
	if strings.HasPrefix(collection, "sys/") { // files and folders have only what the device notes about them
		return nil, nil
	}
	var parent api.Props
	if key := raw.Text("defaultsFrom"); strings.HasPrefix(key, "/") {
		parent, err = from.LookUp(ctx, collection, key, r.query)
	}
	names = slices.DeleteFunc(unknownIn(r.fields, raw, parent), func(name string) bool { return slices.Contains(r.Mirrors, name) })
	slices.Sort(names)
	return slices.Compact(names), err
}

func unknownIn(fields codec.Fields, raw, parent api.Props) (names []string) {
	for property, value := range raw {
		name, isLink := strings.CutSuffix(property, "Reference")
		if isLink {
			value = raw.Child(property)["items"]
		}
		i := slices.IndexFunc(fields, func(f *codec.Field) bool { return f.Wire == name || f.Word("pair") == name })
		switch {
		case !isSet(value), reflect.DeepEqual(value, parent[property]), slices.Contains(notSettings, name):
		case i < 0, fields[i].Secret && !isSet(parent[property]):
			names = append(names, name)
		case fields[i].Children != nil:
			for _, inner := range slices.Concat([]api.Props{raw.Child(name)}, raw.Children(name), raw.Subcollection(name)) {
				for _, unknown := range unknownIn(fields[i].Children, inner, parent.Child(name)) {
					names = append(names, fields[i].Name+"."+unknown)
				}
			}
		}
	}
	return names
}

// isSet takes the words for off and for nothing as defaults, which most of them are.
func isSet(value any) bool {
	if text, isScalar := codec.Text(value); isScalar {
		return !slices.Contains([]string{"", api.None, "default", "disabled", "no", "false", "0"}, text)
	}
	return value != nil && reflect.ValueOf(value).Len() > 0
}
