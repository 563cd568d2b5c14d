package manifest

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// DecodeTexts is [Decoder.DecodeValue] for a struct whose keys each come as one text,
// as in a Kubernetes Secret. A text is tidied as an included file is. Commas or spaces
// part a list of single values, and a map or a block is written in YAML. The keys
// that the struct lacks are returned, and are no fault.
func (d Decoder) DecodeTexts(texts map[string]string, into any) (unknown []string, err error) {
	if reflect.ValueOf(into).Kind() != reflect.Pointer {
		return nil, reconcile.Invalid("", "cannot decode into %T, which is no pointer", into)
	}
	fields := taggedFields(reflect.TypeOf(into), "")
	mapping := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map"}
	var faults []error
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		i := slices.IndexFunc(fields, func(f reconcile.Field) bool { return f.Name == key || f.Tag.Get("alias") == key })
		if i < 0 {
			unknown = append(unknown, key)
		} else if n, err := settingNode(texts[key], fields[i].Type); err != nil {
			faults = append(faults, &Error{Field: key, Err: err})
		} else if n != nil {
			mapping.Content = append(mapping.Content, Text(key).node, n)
		}
	}
	if len(faults) > 0 {
		return unknown, errors.Join(faults...)
	}
	return unknown, d.DecodeValue(Value{node: mapping}, into)
}

// settingNode gives nil for an empty text.
func settingNode(text string, t reflect.Type) (*yaml.Node, error) {
	text, err := tidy(text)
	if err != nil || text == "" {
		return nil, err
	}
	isSingle := func(t reflect.Type) bool {
		return !slices.Contains([]fieldform.Form{fieldform.List, fieldform.Map, fieldform.Block}, fieldform.Of(t))
	}
	switch {
	case isSingle(t):
		return Text(text).node, nil
	case fieldform.Of(t) == fieldform.List && isSingle(fieldform.Bare(t).Elem()):
		list := &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq"}
		for _, element := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
			list.Content = append(list.Content, Text(element).node)
		}
		return list, nil
	}
	value, err := ReadValue(Source{Reader: strings.NewReader(text)})
	return value.node, err
}
