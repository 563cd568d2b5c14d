package manifest

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/reconcile"
)

// Omission is an object that [Export] left out.
type Omission struct {
	ID reconcile.ID
	// Err says why the object would not load.
	Err error
}

// String names the object and the cause, on one line that is safe to print.
func (o Omission) String() string {
	cause := strings.ReplaceAll(strings.ReplaceAll(o.Err.Error(), o.ID.String()+": ", ""), "\n", "; ")
	return printable.Shortened(printable.Text(fmt.Sprintf("%s: %s", o.ID, cause)), longestError)
}

// Export is [Encode] for what was read from a device, which can hold values that
// its vendor's kinds refuse. It loads what it writes, and leaves out each object
// that does not decode or validate. Those are returned, and named in a comment at
// the top. If the owner has one of them, a full run of the manifest removes it.
func Export(w io.Writer, target reconcile.Target, owner string, objects []reconcile.Object) ([]Omission, error) {
	return Encoder{}.Export(w, target, owner, objects)
}

// Export is the function [Export] with e's settings.
func (e Encoder) Export(w io.Writer, target reconcile.Target, owner string, objects []reconcile.Object) ([]Omission, error) {
	kinds, err := newCatalog(target)
	if err != nil {
		return nil, err
	}
	text, err := e.loadable(target, owner, objects)
	var omissions []Omission
	if err != nil {
		var kept []reconcile.Object
		for i, object := range objects {
			if reconcile.Unwrap(object) == nil {
				return nil, reconcile.Invalid("", "object %d is nil", i)
			}
			if err := loadsAlone(target, kinds, object); err != nil {
				omissions = append(omissions, Omission{object.ObjectID(), err})
			} else {
				kept = append(kept, object)
			}
		}
		if text, err = e.loadable(target, owner, kept); err != nil {
			return nil, fmt.Errorf("the export would not load; narrow it by kind or name: %w", err)
		}
	}
	var out bytes.Buffer
	if len(omissions) > 0 {
		out.WriteString("# These are left out, since they would not load. If the owner has one, only a partial run keeps it.\n")
	}
	for _, omission := range omissions {
		fmt.Fprintf(&out, "#   %s\n", omission)
	}
	out.Write(text)
	_, err = out.WriteTo(w)
	return omissions, err
}

// loadable returns the manifest of objects, if it decodes and is valid.
func (e Encoder) loadable(target reconcile.Target, owner string, objects []reconcile.Object) ([]byte, error) {
	var text bytes.Buffer
	if err := e.Encode(&text, target, owner, objects); err != nil || len(objects) == 0 {
		return text.Bytes(), err
	}
	m, err := Decoder{Targets: []reconcile.Target{target}}.Decode(Source{Reader: bytes.NewReader(text.Bytes())})
	if err != nil {
		return nil, err
	}
	return text.Bytes(), reconcile.Validate(target, m.Objects)
}

func loadsAlone(target reconcile.Target, kinds *catalog, object reconcile.Object) error {
	n, err := objectNode(kinds, object)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := emit(&text, "", n); err != nil {
		return err
	}
	r := Decoder{}.newReader()
	r.kinds = kinds
	for _, document := range r.parse(text.Bytes()) {
		object = r.object(document)
	}
	if err := r.err(); err != nil {
		return err
	}
	return reconcile.Validate(target, []reconcile.Object{object})
}
