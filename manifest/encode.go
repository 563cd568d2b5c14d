package manifest

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// widestFlow is the most text that a list or block may hold and stay on one line.
const widestFlow = 72

// Encode writes objects as a YAML manifest, such as those that
// [reconcile.Reconciler.Export] returns. It leaves out read-only fields and
// secrets; all else decodes to what it was given. The owner comes last, so that
// a copy that is cut off anywhere does not load. A fault in an object means
// that nothing is written.
func Encode(w io.Writer, target reconcile.Target, owner string, objects []reconcile.Object) error {
	return Encoder{}.Encode(w, target, owner, objects)
}

// Encoder writes manifests. The zero value writes version 1.
type Encoder struct {
	Version Version
	// Comments go above the objects with these IDs, as [reconcile.Identify] gives them.
	Comments map[reconcile.ID][]string
}

// Encode is the function [Encode] with e's settings.
func (e Encoder) Encode(w io.Writer, target reconcile.Target, owner string, objects []reconcile.Object) error {
	kinds, err := newCatalog(target)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if e.Version > Version2 {
		return reconcile.Invalid("Version", "this release writes only versions 1 and 2")
	} else if e.Version == Version2 {
		out.WriteString("version: 2\n")
	}
	if err := emit(&out, "", mapping(textNode("vendor"), textNode(target.Driver().Name()))); err != nil {
		return err
	}
	if len(objects) == 0 {
		out.WriteString("objects: []\n")
	} else {
		out.WriteString("objects:\n")
	}
	// One at a time, since the emitter keeps every event of a document.
	for i, object := range objects {
		n, err := objectNode(kinds, object)
		if err == nil {
			if e.Version == Version2 {
				escapeReferences(n)
			}
			e.comment(&out, target, object)
			err = emit(&out, "  ", &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}})
		}
		if err != nil {
			return reconcile.Invalid("", "object %d: %w", i, err)
		}
	}
	fmt.Fprintf(&out, "# The owner comes last, so that a file that is cut off does not load.\nowner: %q\n", owner)
	_, err = out.WriteTo(w)
	return err
}

func (e Encoder) comment(out *bytes.Buffer, target reconcile.Target, object reconcile.Object) {
	if len(e.Comments) > 0 {
		for _, text := range e.Comments[reconcile.Identify(target, object)] {
			fmt.Fprintf(out, "  # %s\n", printable.Text(text))
		}
	}
}

func emit(out *bytes.Buffer, indent string, n *yaml.Node) error {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(n); err != nil {
		return err
	}
	if err := encoder.Close(); err != nil {
		return err
	}
	for line := range bytes.Lines(text.Bytes()) {
		if len(line) > 1 {
			out.WriteString(indent)
		}
		// The emitter lets some invisible characters through, such as those that
		// reverse text. textNode has put them in double quotes, where escapes work.
		for _, r := range string(line) {
			if invisible(r) {
				out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
			} else {
				out.WriteRune(r)
			}
		}
	}
	return nil
}

func objectNode(kinds *catalog, object reconcile.Object) (*yaml.Node, error) {
	bare := reconcile.Unwrap(object)
	if bare == nil {
		return nil, fmt.Errorf("%T is nil", object)
	}
	l, err := kinds.layoutOf(bare)
	if err != nil {
		return nil, err
	}
	fields, err := fieldNodes(l, reflect.ValueOf(bare))
	n := mapping(slices.Concat([]*yaml.Node{textNode(kindKey), textNode(bare.ObjectID().Kind)}, fields)...)
	if lifecycle := lifecycleNode(reconcile.LifecycleOf(object)); len(lifecycle.Content) > 0 {
		n.Content = append(n.Content, textNode(lifecycleKey), lifecycle)
	}
	return n, err
}

func lifecycleNode(l reconcile.Lifecycle) *yaml.Node {
	n := mapping()
	flag := func(key string, on bool) {
		if on {
			n.Content = append(n.Content, textNode(key), plainNode("true"))
		}
	}
	list := func(key string, names []string) {
		if len(names) == 0 {
			return
		}
		values := &yaml.Node{Kind: yaml.SequenceNode}
		for _, name := range names {
			values.Content = append(values.Content, textNode(name))
		}
		n.Content = append(n.Content, textNode(key), compact(values))
	}
	flag("absent", l.Absent)
	flag("retain", l.Retain)
	list("ignore", l.Ignore)
	list("resend", l.Resend)
	list("allow", strings.FieldsFunc(l.Allow.String(), func(r rune) bool { return r == ',' }))
	var after []string
	for _, id := range l.After {
		after = append(after, id.Kind+"/"+id.Key)
	}
	list("after", after)
	list("reset", l.Reset)
	flag("contribute", l.Contribute)
	if l.RenamedFrom != "" {
		n.Content = append(n.Content, textNode("renamedFrom"), textNode(l.RenamedFrom))
	}
	if policy := (*rolloutPolicy)(l.Rollout); policy != nil {
		value, _ := valueNode(taggedField(reflect.TypeOf(policy), ""), reflect.ValueOf(policy)) // numbers and durations always encode
		n.Content = append(n.Content, textNode("rollout"), value)
	}
	return n
}

// fieldNodes returns the names and values of the fields of v that say something.
func fieldNodes(l *layout, v reflect.Value) (nodes []*yaml.Node, err error) {
	for _, f := range l.fields {
		value := v.FieldByIndex(f.Index)
		if f.Class == reconcile.ReadOnly || f.Secret || value.IsZero() {
			continue
		}
		n, err := valueNode(f, value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		// Empty differs from left out only where nil means unmanaged.
		if n.Kind == yaml.ScalarNode || len(n.Content) > 0 || f.Optional || value.Kind() == reflect.Pointer {
			nodes = append(nodes, textNode(f.Name), n)
		}
	}
	return nodes, nil
}

func valueNode(f *field, v reflect.Value) (*yaml.Node, error) {
	for ; v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() {
			return plainNode("null"), nil
		}
	}
	switch form := fieldform.Of(v.Type()); {
	case form == fieldform.Unsupported, form == fieldform.Block && f.inner == nil:
		return nil, fmt.Errorf("a manifest cannot hold the type %s", v.Type())
	case form == fieldform.Block:
		fields, err := fieldNodes(f.inner, v)
		return compact(mapping(fields...)), err
	case form == fieldform.List:
		n := &yaml.Node{Kind: yaml.SequenceNode}
		for _, element := range v.Seq2() {
			inner, err := valueNode(f, element)
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, inner)
		}
		return compact(n), nil
	case form == fieldform.Map:
		n, keys := mapping(), v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			inner, err := valueNode(f, v.MapIndex(key))
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, textNode(key.String()), inner)
		}
		return compact(n), nil
	default:
		return scalarNode(form, v)
	}
}

func scalarNode(form fieldform.Form, v reflect.Value) (*yaml.Node, error) {
	switch {
	case form == fieldform.Text:
		return textNode(v.String()), nil
	case form == fieldform.Bytes:
		return textNode(string(v.Bytes())), nil
	case form == fieldform.Marshaled:
		addressed := reflect.New(v.Type())
		addressed.Elem().Set(v)
		text, err := addressed.Interface().(encoding.TextMarshaler).MarshalText()
		return textNode(string(text)), err
	case form == fieldform.Duration:
		if d := time.Duration(v.Int()); d%time.Second != 0 {
			return plainNode(d.String()), nil
		}
		return plainNode(fmt.Sprintf("%ds", v.Int()/int64(time.Second))), nil
	case form == fieldform.Bool:
		return plainNode(strconv.FormatBool(v.Bool())), nil
	case v.CanInt():
		return plainNode(strconv.FormatInt(v.Int(), 10)), nil
	case v.CanUint():
		return plainNode(strconv.FormatUint(v.Uint(), 10)), nil
	}
	return plainNode(strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())), nil
}

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

func plainNode(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }

// textNode picks a style in which any YAML reader gets text back as it is, and
// in which no control character reaches a terminal.
func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	_, notBool := parseBool(text)
	switch {
	case !utf8.ValidString(text):
		n.Tag, n.Value = "!!binary", base64.StdEncoding.EncodeToString([]byte(text))
	case notBool == nil, text == "<<", strings.IndexAny(text, " \t\n") == 0, strings.ContainsFunc(text, invisible):
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func invisible(r rune) bool { return !strconv.IsPrint(r) && r != '\n' && r != '\t' }

// compact puts a short list or mapping of single values on one line.
func compact(n *yaml.Node) *yaml.Node {
	width := 0
	for _, child := range n.Content {
		if child.Kind != yaml.ScalarNode || strings.Contains(child.Value, "\n") {
			return n
		}
		width += len(child.Value) + len(", ")
	}
	if width <= widestFlow {
		n.Style = yaml.FlowStyle
	}
	return n
}
