package cli

import (
	"reflect"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/reconcile"
)

// schema describes a manifest, one object or one field. It is for editors, so it
// asks for the clean spelling where the decoder also takes others, such as "80".
func (t topic) schema() *jsonschema.Schema {
	var root *jsonschema.Schema
	defs := map[string]*jsonschema.Schema{"included": includedSchema(), "variable": {Type: "string", Pattern: `\$\{\{.*\}\}`}}
	switch {
	case t.field != nil:
		root = fieldSchema(*t.field)
	case t.kind != nil:
		root, defs["lifecycle"] = kindSchema(*t.kind), lifecycleSchema()
	default:
		root, defs["lifecycle"] = manifestSchema(t.driver), lifecycleSchema()
		for _, kind := range declarable(t.driver) {
			defs["kind-"+kind.Name()] = kindSchema(kind)
		}
	}
	root.Schema, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "trueup: "+t.name, defs
	return root
}

func reference(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func oneOfValues(values ...string) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, value := range values {
		s.Enum = append(s.Enum, value)
	}
	return s
}

// closed is a mapping with no other keys than properties.
func closed(properties map[string]*jsonschema.Schema, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Properties: properties, Required: required,
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
}

func anyOf(choices ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: choices}
}

func includedSchema() *jsonschema.Schema {
	s := closed(map[string]*jsonschema.Schema{
		"env":  {Type: "string", Description: "The name of a variable that holds the value."},
		"file": {Type: "string", Description: "A file that holds the value, relative to the manifest."},
	})
	s.MinProperties, s.MaxProperties = new(1), new(1)
	return s
}

func lifecycleSchema() *jsonschema.Schema {
	oneOrMore := func(description string, one *jsonschema.Schema) *jsonschema.Schema {
		s := anyOf(one, &jsonschema.Schema{Type: "array", Items: one.CloneSchemas()})
		s.Description = description
		return s
	}
	return closed(map[string]*jsonschema.Schema{
		"absent":      described[bool]("The object is no longer wanted."),
		"retain":      described[bool]("Never delete or replace the object."),
		"ignore":      oneOrMore("Fields that someone else manages.", &jsonschema.Schema{Type: "string"}),
		"resend":      oneOrMore("Write-only fields to send on this run.", &jsonschema.Schema{Type: "string"}),
		"after":       oneOrMore("Objects to write first and delete last, as KIND/NAME.", &jsonschema.Schema{Type: "string", Pattern: "^[^/]+/."}),
		"reset":       oneOrMore("Fields that go back to their defaults.", &jsonschema.Schema{Type: "string"}),
		"contribute":  described[bool]("The object is someone else's; only the listed entries are ours."),
		"renamedFrom": {Type: "string", Description: "The object's former name."},
		"rollout": orVariable(closed(map[string]*jsonschema.Schema{
			"batch":       described[int]("How many members leave at a time."),
			"minUp":       described[int]("How many members must stay healthy."),
			"waitHealthy": described[time.Duration]("How long new members have to become healthy."),
			"drain":       described[time.Duration]("How long a leaving member's connections have to end."),
		})),
		"allow": oneOrMore("Permissions for this object alone.", oneOfValues(permissionNames()...)),
	})
}

func described[T any](description string) *jsonschema.Schema {
	s := orVariable(valueSchema(reconcile.Field{}, reflect.TypeFor[T]()))
	s.Description = description
	return s
}

func manifestSchema(d *reconcile.Driver) *jsonschema.Schema {
	object := &jsonschema.Schema{
		Type: "object", Required: []string{"kind"},
		Properties: map[string]*jsonschema.Schema{"kind": oneOfValues(kindNames(declarable(d))...)},
	}
	// With if and then, an editor reports the faults of the one kind that is meant.
	for _, kind := range declarable(d) {
		object.AllOf = append(object.AllOf, &jsonschema.Schema{
			If:   &jsonschema.Schema{Required: []string{"kind"}, Properties: map[string]*jsonschema.Schema{"kind": oneOfValues(kind.Name())}},
			Then: reference("kind-" + kind.Name()),
		})
	}
	s := closed(map[string]*jsonschema.Schema{
		"$schema": {Type: "string"},
		"version": {Enum: []any{1, 2}},
		"vendor":  oneOfValues(d.Name()),
		"owner":   anyOf(&jsonschema.Schema{Type: "string", Pattern: "^[a-z][a-z0-9-]{0,39}$"}, reference("included"), reference("variable")),
		"objects": {Type: "array", Items: object},
	}, "objects")
	s.PatternProperties = map[string]*jsonschema.Schema{"^x-": {}}
	return s
}

// kindSchema requires no field: an object that is absent or already exists needs fewer.
func kindSchema(kind reconcile.Kind) *jsonschema.Schema {
	s := blockSchema(kind.Fields())
	s.Properties["kind"], s.Properties["lifecycle"] = oneOfValues(kind.Name()), reference("lifecycle")
	s.Required = []string{"kind"}
	return s
}

func blockSchema(fields []reconcile.Field) *jsonschema.Schema {
	s := closed(map[string]*jsonschema.Schema{})
	for _, f := range fields {
		if f.Class != reconcile.ReadOnly {
			s.Properties[f.Name], s.PropertyOrder = fieldSchema(f), append(s.PropertyOrder, f.Name)
			if alias := f.Tag.Get("alias"); alias != "" {
				s.Properties[alias] = fieldSchema(f)
			}
		}
	}
	return s
}

func fieldSchema(f reconcile.Field) *jsonschema.Schema {
	s := orVariable(valueSchema(f, f.Type))
	s.Description = strings.Join(append([]string{classMeaning(f.Class)}, fieldNotes(f)...), "; ")
	return s
}

func orVariable(s *jsonschema.Schema) *jsonschema.Schema {
	if s.AnyOf == nil {
		s = anyOf(s)
	}
	s.AnyOf = append(s.AnyOf, reference("variable"))
	return s
}

// valueSchema describes t, which is f's type or that of a part of it.
func valueSchema(f reconcile.Field, t reflect.Type) *jsonschema.Schema {
	single := &jsonschema.Schema{Type: "string"}
	switch t = fieldform.Bare(t); fieldform.Of(t) {
	case fieldform.Block:
		return blockSchema(f.Fields)
	case fieldform.List:
		element := valueSchema(f, t.Elem())
		if len(fieldform.KeyParts(f.Fields)) > 0 {
			element = anyOf(element, &jsonschema.Schema{Types: []string{"string", "number"}})
		}
		return &jsonschema.Schema{Type: "array", Items: element}
	case fieldform.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: anyOf(valueSchema(f, t.Elem()), &jsonschema.Schema{Type: "null"})}
	case fieldform.Bool:
		single.Type = "boolean"
	case fieldform.Integer:
		single.Type = "integer"
	case fieldform.Number:
		single.Type = "number"
	case fieldform.Duration:
		single = &jsonschema.Schema{Types: []string{"string", "number"}, Pattern: `^-?([0-9.]+|([0-9.]+(ns|us|µs|ms|s|m|h))+)$`}
	default:
		// A port range is text to the vendor, but people write 80.
		single = &jsonschema.Schema{Types: []string{"string", "number"}}
	}
	if len(f.Values) > 0 {
		// Known values are offered, and newer ones accepted.
		return anyOf(oneOfValues(f.Values...), single, reference("included"))
	}
	return anyOf(single, reference("included"))
}
