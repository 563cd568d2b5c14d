package googleclient

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// Check reports everything in a request that the document does not allow: its
// path and method, its query parameters, and the names, types and enumerated
// values of its body's fields. A null is allowed for any field, since that is how
// a patch clears one. The error never quotes a string of the body, except a value
// that should be one of an enumeration.
func (d *Discovery) Check(r simulator.Request) error {
	m, found := d.find(r.Method, r.Path)
	if !found {
		return fmt.Errorf("%s %s: no such method", r.Method, r.Path)
	}
	if err := errors.Join(d.checkQuery(m, r.Query), d.checkBody(m, r.Body)); err != nil {
		return fmt.Errorf("%s %s (%s): %w", r.Method, r.Path, m.ID, err)
	}
	return nil
}

func (d *Discovery) checkQuery(m method, rawQuery string) error {
	query, err := url.ParseQuery(rawQuery)
	problems := []error{err}
	parameters := maps.Clone(d.document.Parameters)
	maps.Copy(parameters, m.Parameters)
	for _, name := range slices.Sorted(maps.Keys(query)) {
		p := parameters[name]
		switch {
		case p.Location != "query":
			problems = append(problems, fmt.Errorf("?%s: no such parameter", name))
		case len(query[name]) > 1 && !p.Repeated:
			problems = append(problems, fmt.Errorf("?%s: given more than once", name))
		default:
			for _, value := range query[name] {
				problems = append(problems, checkScalar("?"+name, p, value))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Parameters)) {
		if p := m.Parameters[name]; p.Location == "query" && p.Required && !query.Has(name) {
			problems = append(problems, fmt.Errorf("?%s: required", name))
		}
	}
	return errors.Join(problems...)
}

func (d *Discovery) checkBody(m method, body string) error {
	switch {
	case m.Request == nil && body == "":
		return nil
	case m.Request == nil:
		return errors.New("body: the method takes none")
	case !json.Valid([]byte(body)):
		return errors.New("body: missing or not JSON")
	}
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return fmt.Errorf("body: %w", err)
	}
	return d.checkValue("body", *m.Request, value)
}

func (d *Discovery) checkValue(at string, s schema, value any) error {
	if s.Ref != "" {
		s = d.document.Schemas[s.Ref]
	}
	if s.Type == "any" {
		return nil
	}
	got := "null"
	switch v := value.(type) {
	case map[string]any:
		if got = "object"; s.Type == got {
			return d.checkObject(at, s, v)
		}
	case []any:
		if got = "array"; s.Type == got {
			problems := make([]error, len(v))
			for i, item := range v {
				problems[i] = d.checkValue(fmt.Sprintf("%s[%d]", at, i), *s.Items, item)
			}
			return errors.Join(problems...)
		}
	case string:
		got = "string"
	case bool:
		got = "boolean"
	case json.Number:
		got = "number"
	}
	if got != s.Type && (got != "number" || s.Type != "integer") {
		return fmt.Errorf("%s: want %s, got %s", at, s.Type, got)
	}
	return checkScalar(at, s, fmt.Sprint(value))
}

func (d *Discovery) checkObject(at string, s schema, object map[string]any) error {
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(object)) {
		field, known := s.Properties[name]
		if !known && s.AdditionalProperties != nil {
			field, known = *s.AdditionalProperties, true
		}
		if !known {
			problems = append(problems, fmt.Errorf("%s.%s: no such field", at, name))
		} else if object[name] != nil {
			problems = append(problems, d.checkValue(at+"."+name, field, object[name]))
		}
	}
	return errors.Join(problems...)
}

// checkScalar holds the text of a value against its format and enumeration.
func checkScalar(at string, s schema, text string) error {
	if len(s.Enum) > 0 && !slices.Contains(s.Enum, text) {
		return fmt.Errorf("%s: %q is not one of %s", at, text, strings.Join(s.Enum, ", "))
	}
	if s.Type == "boolean" && text != "true" && text != "false" {
		return fmt.Errorf("%s: want true or false", at)
	}
	var err error
	switch s.Format {
	case "int32":
		_, err = strconv.ParseInt(text, 10, 32)
	case "int64":
		_, err = strconv.ParseInt(text, 10, 64)
	case "uint32":
		_, err = strconv.ParseUint(text, 10, 32)
	case "uint64":
		_, err = strconv.ParseUint(text, 10, 64)
	case "float", "double":
		_, err = strconv.ParseFloat(text, 64)
	case "byte":
		_, err = base64.URLEncoding.DecodeString(text)
	}
	if err != nil {
		return fmt.Errorf("%s: not a valid %s", at, s.Format)
	}
	return nil
}
