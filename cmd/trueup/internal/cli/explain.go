package cli

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/internal/fieldform"
	"github.com/trueup/trueup/internal/fieldwords"
	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

func (a *app) explainCommand() *cobra.Command {
	var asSchema bool
	cmd := &cobra.Command{
		Use:   "explain VENDOR[.KIND[.FIELD]]",
		Short: "Show a vendor's kinds, and each field's class and type",
		Long:  "Explain shows what a manifest can hold, and what a change to each field takes.\nIt needs no device.",
		Example: `  trueup explain netscaler
  trueup explain netscaler.servicegroup
  trueup explain bigip.pool.members.port
  trueup explain gce --schema > gce.schema.json`,
		Args:              oneArgument("such as netscaler or netscaler.server.ipaddress"),
		ValidArgsFunction: completeTopic,
		RunE: func(_ *cobra.Command, args []string) error {
			t, err := findTopic(args[0])
			if err != nil {
				return err
			}
			if asSchema {
				return a.stdout.printJSON(t.schema())
			}
			table := tabwriter.NewWriter(a.stdout.file, 0, 0, 2, ' ', 0)
			t.explain(table)
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asSchema, "schema", false, "print a JSON Schema for editors")
	return cmd
}

// topic is a vendor, one of its kinds, or one of that kind's fields.
type topic struct {
	name   string
	driver *reconcile.Driver
	kind   *reconcile.Kind
	field  *reconcile.Field
}

func findTopic(name string) (topic, error) {
	parts := strings.Split(name, ".")
	v, err := vendorNamed(parts[0])
	if err != nil {
		return topic{}, err
	}
	t := topic{name: name, driver: v.Schema()}
	for _, part := range parts[1:] {
		i := slices.Index(t.children(), part)
		switch {
		case i < 0 && t.kind == nil:
			return t, suggest.Unknown("kind", part, t.children())
		case i < 0:
			return t, suggest.Unknown("field", part, t.children())
		case t.kind == nil:
			t.kind = &t.driver.Kinds()[i]
		default:
			t.field = &t.fields()[i]
		}
	}
	return t, nil
}

func (t topic) fields() []reconcile.Field {
	if t.field != nil {
		return t.field.Fields
	}
	return t.kind.Fields()
}

// children names the topics one level down.
func (t topic) children() (names []string) {
	if t.kind == nil {
		return kindNames(t.driver.Kinds())
	}
	for _, f := range t.fields() {
		names = append(names, f.Name)
	}
	return names
}

func completeTopic(_ *cobra.Command, args []string, typed string) (choices []string, _ cobra.ShellCompDirective) {
	const directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	dot := strings.LastIndex(typed, ".")
	if len(args) > 0 {
		return nil, directive
	}
	if dot < 0 {
		return vendorNames(), directive
	}
	if parent, err := findTopic(typed[:dot]); err == nil {
		for _, child := range parent.children() {
			choices = append(choices, parent.name+"."+child)
		}
	}
	return choices, directive
}

func (t topic) explain(w io.Writer) {
	switch {
	case t.kind == nil:
		t.explainVendor(w)
	case t.field == nil:
		fmt.Fprintf(w, "%s\n%s.\n", t.name, fieldwords.Ownership(*t.kind))
		if checked := t.kind.Checked(); checked != "" {
			fmt.Fprintf(w, "Checked: %s\n", checked)
		}
		fmt.Fprintln(w)
		explainFields(w, *t.kind, t.fields())
	default:
		f := *t.field
		fmt.Fprintf(w, "%s\n\nType:\t%s\nClass:\t%s\n", t.name, typeName(f.Type), classMeaning(f.Class))
		if notes := fieldNotes(f); len(notes) > 0 {
			fmt.Fprintf(w, "Notes:\t%s\n", strings.Join(notes, "; "))
		}
		if len(f.Values) > 0 {
			fmt.Fprintf(w, "Values:\t%s\n", strings.Join(f.Values, ", "))
		}
		if meaning := leftOut(*t.kind, f); meaning != "" && !f.Required {
			fmt.Fprintf(w, "Left out:\t%s\n", meaning)
		}
		if value := fieldwords.Default(*t.kind, f, asItIs); value != "" {
			fmt.Fprintf(w, "Default:\t%s\nVersion 2:\t%s\n", value, underVersion2(*t.kind, f, value))
		}
		if len(f.Fields) > 0 {
			fmt.Fprintln(w)
			explainFields(w, *t.kind, f.Fields)
		}
	}
}

func (t topic) explainVendor(w io.Writer) {
	fmt.Fprintln(w, "KIND\tFIELDS\tOWNERSHIP")
	for _, kind := range t.driver.Kinds() {
		fmt.Fprintf(w, "%s\t%d\t%s\n", kind.Name(), len(kind.Fields()), fieldwords.Ownership(kind))
	}
	fmt.Fprintf(w, "\nFor a kind's fields: trueup explain %s.KIND\n", t.name)
}

func explainFields(w io.Writer, kind reconcile.Kind, fields []reconcile.Field) {
	const mostValues = 6
	var rows func([]reconcile.Field)
	rows = func(fields []reconcile.Field) {
		for _, f := range fields {
			notes := fieldNotes(f)
			if len(f.Values) > mostValues {
				notes = append(notes, fmt.Sprintf("%s and %d more", strings.Join(f.Values[:mostValues-2], ", "), len(f.Values)-mostValues+2))
			} else if len(f.Values) > 0 {
				notes = append(notes, strings.Join(f.Values, ", "))
			}
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", f.Path, typeName(f.Type), f.Class, briefDefault(kind, f), strings.Join(notes, "; "))
			rows(f.Fields)
		}
	}
	fmt.Fprintln(w, "FIELD\tTYPE\tCLASS\tDEFAULT\tNOTES")
	rows(fields)
}

func typeName(t reflect.Type) string {
	switch form := fieldform.Of(t); form {
	case fieldform.List, fieldform.Map:
		return fmt.Sprintf("%s of %s", form, typeName(fieldform.Bare(t).Elem()))
	default:
		return string(form)
	}
}

func fieldNotes(f reconcile.Field) (notes []string) {
	note := func(holds bool, text string) {
		if holds {
			notes = append(notes, text)
		}
	}
	note(f.Required, "required")
	note(f.Secret, "secret")
	note(fieldform.Of(f.Type) == fieldform.Duration, "a bare number is in "+fieldform.UnitName(f))
	pattern := fieldform.KeyPattern(f.Fields)
	note(fieldform.Of(f.Type) == fieldform.List && pattern != "", "an entry may be just "+pattern)
	note(f.Ordered, "ordered")
	note(f.Shared, "takes contributions")
	note(f.Merged, "only the named keys are managed")
	note(f.Optional, "unmanaged if left out")
	note(len(f.References) > 0, "refers to "+strings.Join(f.References, " or "))
	return notes
}

func classMeaning(class reconcile.Class) string {
	return fmt.Sprintf("%s: a difference %s", class, fieldwords.Difference(class))
}

func leftOut(kind reconcile.Kind, f reconcile.Field) string {
	meaning := fieldwords.LeftOut(kind, f)
	return meaning + map[string]string{
		fieldwords.Unmanaged: ": the device decides",
		fieldwords.None:      ": what the device has is removed",
	}[meaning]
}

func asItIs(text string) string { return text }

// briefDefault fits a column.
func briefDefault(kind reconcile.Kind, f reconcile.Field) string {
	const widest = 24
	value := fieldwords.Default(kind, f, asItIs)
	if inherited, _, ok := strings.Cut(value, ", or else "); ok {
		return inherited
	}
	if value != "" && len(f.Defaults) > 0 && f.Defaults[0].Field != "" {
		return "by " + f.Defaults[0].Field
	}
	return printable.Shortened(value, widest)
}

// underVersion2 says what a version 2 manifest does when f is left out.
func underVersion2(kind reconcile.Kind, f reconcile.Field, value string) string {
	switch {
	case f.Class == reconcile.Immutable:
		return "left alone if it is left out, since a default never causes a replace"
	case kind.Marks() == reconcile.MarkNowhere:
		return "left alone if it is left out, since nobody owns the object; lifecycle.reset asks for the default"
	case value == fieldwords.Unknown && kind.ComputesDefaults():
		return "left alone if it is left out, unless the object's other fields imply a default"
	case value == fieldwords.Unknown:
		return "left alone if it is left out, since the default is unknown"
	case strings.Contains(value, fieldwords.Unknown):
		return "reset to the default if it is left out, and left alone where that is unknown"
	}
	return "reset to the default if it is left out"
}
