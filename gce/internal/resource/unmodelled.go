package resource

import (
	"slices"

	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/internal/codec"
)

// setByCalls are output only, but show what calls of their own have set.
var setByCalls = []string{"peerings", "signedUrlKeyNames"}

// unmodelled names the settings in a reply for which there is no field.
func unmodelled(fields codec.Fields, reply api.Doc, prefix string) (names []string) {
	for key, value := range reply {
		switch f := fields.Named(key); {
		case f == nil && !isBlank(value) && (!slices.Contains(outputs, key) || slices.Contains(setByCalls, key)):
			names = append(names, prefix+key)
		case f != nil && f.Children != nil && !f.Output && !f.Has("map"):
			for _, inner := range append(codec.ObjectsAt(reply, key), codec.ObjectAt(reply, key)) {
				names = append(names, unmodelled(f.Children, inner, prefix+key+".")...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
