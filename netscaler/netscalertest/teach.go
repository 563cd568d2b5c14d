package netscalertest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
)

// Kind describes a resource to [Server.AddKind]. Write it from the vendor's
// reference and not from the client's struct, so that a mistake in one is caught
// by the other.
type Kind struct {
	_ [0]func()

	// Name is the resource's. One of the form PARENT_CHILD_binding is a binding: it
	// goes with its parent, and holds on to a CHILD if that is a kind.
	Name string
	// Key names the fields that identify an object; by default "name". A binding's
	// first is its parent's name, and its second what it binds.
	Key []string
	// Fields are the others. A key field that is not listed is required text.
	Fields []Field
	// Feature, unless enabled, makes each write give a warning.
	Feature string
}

// Field describes one field of a [Kind].
type Field struct {
	_ [0]func()

	Name string
	Type FieldType
	// Required must be given on create, and cannot be unset. Fixed is refused in an
	// update. Secret is never returned.
	Required, Fixed, Secret bool
	// Default is returned while it has no value. Values, if any, are all that it takes.
	Default string
	Values  []string
	// Refers lists kinds, of which it must name an object. That cannot then be deleted.
	Refers []string
}

// FieldType says what a field takes, and how it is returned.
type FieldType int

// The field types.
const (
	Text FieldType = iota
	// Number is returned as a JSON number, and QuotedNumber as a string.
	Number
	QuotedNumber
	Bool
	List
	Address
	// Expression must close its quotes and brackets, and its sets and maps must exist.
	Expression
)

// AddKind teaches the simulator a resource, or replaces its own idea of one, while
// there are no objects of it. It takes add, update, unset and delete.
func (s *Server) AddKind(description Kind) (err error) {
	s.locked(func(d *device) { err = d.addKind(description) })
	if err != nil {
		return fmt.Errorf("netscalertest: the kind %q: %w", description.Name, err)
	}
	return nil
}

func (d *device) addKind(description Kind) error {
	k, err := description.kind()
	if err != nil {
		return err
	}
	kinds := maps.Clone(d.kinds)
	kinds[k.name] = k
	for _, f := range k.fields {
		for i := 0; f.ref != nil && i < len(f.ref.kinds); i++ {
			if kinds[f.ref.kinds[i]] == nil {
				return fmt.Errorf("%s refers to the unknown kind %q", f.name, f.ref.kinds[i])
			}
		}
	}
	for _, p := range d.partitions {
		for o := range p.objects[k.name] {
			if !o.builtin {
				return errors.New("it has objects already")
			}
		}
	}
	for _, p := range d.partitions {
		for o := range p.objects[k.name] {
			p.unindex(o)
		}
	}
	k.link(kinds)
	d.catalog = catalog{kinds, allViews(kinds)}
	return nil
}

func (description Kind) kind() (*kind, error) {
	k := blankKind(description.Name, description.Key)
	k.ops, k.feature = opAdd|opRemove|editable, description.Feature
	if len(k.key) == 0 {
		k.key = keyed("name")
	}
	isBinding := strings.HasSuffix(k.name, "_binding")
	switch {
	case !validMapName.MatchString(k.name):
		return nil, errors.New("that is not the name of a resource")
	case isBinding != strings.Contains(k.name, "_"), isBinding && len(k.key) < 2 && !strings.Contains(k.name, "global"):
		return nil, errors.New("a binding is named PARENT_CHILD_binding, and has two key fields or more")
	case isBinding:
		k.ops = opAdd | opRemove
	}
	for _, name := range k.key {
		k.fields[name] = new(text(name).required())
	}
	for _, described := range description.Fields {
		if described.Type < Text || described.Type > Expression {
			return nil, fmt.Errorf("%s has the unknown type %d", described.Name, described.Type)
		}
		k.fields[described.Name] = described.field(isBinding)
	}
	if k.fields[""] != nil {
		return nil, errors.New("a field has no name")
	}
	return k, nil
}

func (described Field) field(inBinding bool) *field {
	f := typed(described.Name, []wireType{asText, asNumber, asQuoted, asBool, asList, asAddress, asExpression}[described.Type]).or(described.Default)
	f.secret, f.choices = described.Secret, described.Values
	switch {
	case described.Type == Number || described.Type == QuotedNumber:
		f.high = math.MaxInt64
	case described.Name == "comment":
		f.high = maxCommentLength
	}
	if described.Required {
		f = f.required().noUnset()
	}
	if described.Fixed {
		f = f.fixed()
	}
	if inBinding {
		f.ops |= opRemove
	}
	if len(described.Refers) > 0 {
		f.ref = &reference{kinds: described.Refers, blocks: inUse}
	}
	return &f
}
