package api

import "slices"

// None is the device's word for no value.
const None = "none"

// Props is an object on the wire.
type Props map[string]any

// Text gives a string property, or "" for anything else.
func (p Props) Text(name string) string {
	text, _ := p[name].(string)
	return text
}

// Child gives a nested object, or nil.
func (p Props) Child(name string) Props {
	child, _ := p[name].(map[string]any)
	return child
}

// Children gives a list of objects, with nil for whatever else it holds.
func (p Props) Children(name string) []Props {
	list, _ := p[name].([]any)
	children := make([]Props, len(list))
	for i, item := range list {
		children[i], _ = item.(map[string]any)
	}
	return children
}

// Subcollection gives the items of an expanded subcollection.
func (p Props) Subcollection(name string) []Props {
	return p.Child(name + "Reference").Children("items")
}

// Having picks the properties that hold a value.
func (p Props) Having(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		list, isList := p[name].([]any)
		return p[name] == nil || isList && len(list) == 0 || p[name] == "" || p[name] == None
	})
}

// FullPath joins the properties that name an object.
func (p Props) FullPath() string {
	return FullPath(p.Text("partition"), p.Text("subPath"), p.Text("name"))
}
