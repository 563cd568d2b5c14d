package api

import "github.com/trueup/trueup/internal/codec"

// Doc is a JSON object. Replies stay in this form so that an update can hand back
// the fields that are not modelled.
type Doc = codec.Object

// Elements gives those elements of a list on the wire that have the type T.
func Elements[T any](value any) []T {
	list, _ := value.([]any)
	typed := make([]T, 0, len(list))
	for _, element := range list {
		if e, ok := element.(T); ok {
			typed = append(typed, e)
		}
	}
	return typed
}

// Pick returns those of the keys that d has.
func Pick(d Doc, keys ...string) Doc {
	picked := Doc{}
	for _, key := range keys {
		if value, ok := d[key]; ok {
			picked[key] = value
		}
	}
	return picked
}

// OrDefault gives d a value for key if it has none.
func OrDefault(d Doc, key string, value any) {
	if d[key] == nil {
		d[key] = value
	}
}
