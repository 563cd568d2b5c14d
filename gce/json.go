package gce

// doc is a JSON object. Replies stay in this form so that an update can hand back
// the fields that are not modelled.
type doc = map[string]any

func textAt(d doc, key string) string { text, _ := d[key].(string); return text }

func docAt(d doc, key string) doc { inner, _ := d[key].(doc); return inner }

func docsAt(d doc, key string) []doc { return elements[doc](d[key]) }

func elements[T any](value any) []T {
	list, _ := value.([]any)
	typed := make([]T, 0, len(list))
	for _, element := range list {
		if e, ok := element.(T); ok {
			typed = append(typed, e)
		}
	}
	return typed
}

// pick returns those of the keys that d has.
func pick(d doc, keys ...string) doc {
	picked := doc{}
	for _, key := range keys {
		if value, ok := d[key]; ok {
			picked[key] = value
		}
	}
	return picked
}

// orDefault gives d a value for key if it has none.
func orDefault(d doc, key string, value any) {
	if d[key] == nil {
		d[key] = value
	}
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// count says how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
