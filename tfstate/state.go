// Package tfstate exports from a device the objects that a Terraform state names. It
// knows the resources of the vendors' own providers: citrixadc, bigip, google and
// gridscale.
//
// The state only says which objects to take. All that is exported is read from the
// device, and no attribute of the state is in any result or error.
package tfstate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trueup/trueup/reconcile"
)

// MaxSize is the most bytes that [Read] takes.
const MaxSize = 128 << 20

// State is the managed resources of a state, from all its modules.
type State struct{ resources []resource }

type document struct {
	FormatVersion string `json:"format_version"`
	Values        struct {
		RootModule module `json:"root_module"`
	} `json:"values"`
	// These tell a state file and a plan.
	Lineage       json.RawMessage `json:"lineage"`
	Resources     json.RawMessage `json:"resources"`
	PlannedValues json.RawMessage `json:"planned_values"`
}

type module struct {
	Resources    []resource `json:"resources"`
	ChildModules []module   `json:"child_modules"`
}

// resource is one instance, so each of a count or a for_each is its own.
type resource struct {
	Address string     `json:"address"`
	Mode    string     `json:"mode"`
	Type    string     `json:"type"`
	Values  attributes `json:"values"`
}

type attributes map[string]json.RawMessage

// text gives the first of the attributes that has a single value which is not empty.
func (a attributes) text(names ...string) string {
	for _, name := range names {
		var text string
		if raw := a[name]; json.Unmarshal(raw, &text) != nil && !bytes.ContainsAny(raw, "[{") {
			text = string(raw)
		}
		if text != "" {
			return text
		}
	}
	return ""
}

// Read reads what "terraform show -json" or "tofu show -json" prints for a state, in
// UTF-8 or, with a byte-order mark, UTF-16. Faults in it match [reconcile.ErrInvalid].
func Read(r io.Reader) (*State, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	d, err := parse(data)
	if err != nil {
		return nil, reconcile.Invalid("", "%w", err)
	}
	s := new(State)
	if s.add(d.Values.RootModule); len(s.resources) == 0 {
		return nil, reconcile.Invalid("", "the state holds no resources; save the output of terraform show -json before taking them out")
	}
	return s, nil
}

func parse(data []byte) (d document, err error) {
	const advice = "give the output of terraform show -json"
	if len(data) > MaxSize {
		return d, fmt.Errorf("the state is larger than %d MiB", MaxSize>>20)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return d, errors.New("this is a saved plan; " + advice + ", with no file after it")
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return d, errors.New("this is no text; " + advice)
	}
	// The errors of package json may repeat a value.
	err = json.Unmarshal(data, &d)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	major, _, _ := strings.Cut(d.FormatVersion, ".")
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return d, errors.New("it is empty; " + advice)
	case malformed:
		return d, fmt.Errorf("this is not JSON, or is cut off, at byte %d; %s", syntax.Offset, advice)
	case d.PlannedValues != nil:
		return d, errors.New("this is a plan; " + advice + ", with no file after it")
	case d.Lineage != nil || d.Resources != nil:
		return d, errors.New("this is a state file as Terraform keeps it; " + advice + " FILE")
	case err != nil || d.FormatVersion == "":
		return d, errors.New("this is not a state; " + advice)
	case major != "0" && major != "1":
		return d, errors.New("its format_version is later than 1, which this release cannot read")
	}
	return d, nil
}

func (s *State) add(m module) {
	for _, r := range m.Resources {
		if r.Mode == "managed" {
			s.resources = append(s.resources, r)
		}
	}
	for _, child := range m.ChildModules {
		s.add(child)
	}
}

// Vendors names those that the state has resources of, in alphabetical order.
func (s *State) Vendors() (names []string) {
	for _, p := range providers() {
		if slices.ContainsFunc(s.resources, p.has) {
			names = append(names, p.vendor)
		}
	}
	return names
}
