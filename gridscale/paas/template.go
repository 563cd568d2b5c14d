package paas

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

const poolsParameter = "pools"

// template is one version and performance class of a flavour.
type template struct {
	UUID             string   `json:"object_uuid"`
	Flavour          Flavour  `json:"flavour"`
	Release          string   `json:"release"`
	Version          string   `json:"version"`
	PerformanceClass string   `json:"performance_class"`
	Active           *bool    `json:"active" wire:"default=true"`
	ClassUpdates     []string `json:"performance_class_updates"`
	VersionUpgrades  []string `json:"version_upgrades"`

	parameters map[string]parameter
}

// parameter is what a template says of one of its parameters.
type parameter struct {
	typeName            string
	required, immutable bool
}

// catalog holds the templates, the latest version first.
type catalog []template

func readCatalog(ctx context.Context, client api.Client, reading *reconcile.Reading) (catalog, error) {
	return reconcile.Once(reading, "paas catalog", func() (catalog, error) {
		objects, err := client.ListAt(ctx, reading, "/objects/paas/service_templates", "paas_service_template")
		if err != nil {
			return nil, err
		}
		all := make(catalog, len(objects))
		for i, object := range objects {
			if all[i], err = resource.Decode(template{parameters: map[string]parameter{}}, object); err != nil {
				return nil, fmt.Errorf("the service template %.80q has an unexpected shape: %w", api.UUID(object), err)
			}
			for name, raw := range codec.ObjectAt(object, "parameters_schema") {
				schema, _ := raw.(codec.Object)
				all[i].parameters[name] = parameter{codec.TextAt(schema, "type"), schema["required"] == true && schema["default"] == nil, schema["immutable"] == true}
			}
		}
		slices.SortStableFunc(all, func(a, b template) int { return slices.Compare(numbersIn(b.Version), numbersIn(a.Version)) })
		return all, nil
	})
}

func numbersIn(version string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(version, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits) // one that is too long counts as the largest
		numbers = append(numbers, number)
	}
	return numbers
}

func (c catalog) where(keep func(template) bool) catalog {
	return slices.DeleteFunc(slices.Clone(c), func(t template) bool { return !keep(t) })
}

// find gives the zero template if there is none.
func (c catalog) find(uuid string) template {
	if i := slices.IndexFunc(c, func(t template) bool { return t.UUID == uuid }); i >= 0 {
		return c[i]
	}
	return template{}
}

func (c catalog) upgradesOf(from template) catalog {
	return c.where(func(t template) bool {
		return t.isActive() && (slices.Contains(from.ClassUpdates, t.UUID) || slices.Contains(from.VersionUpgrades, t.UUID))
	})
}

func (t template) isActive() bool { return codec.ValueOf(t.Active) }

func (t template) fits(s Service) bool {
	return t.Flavour == s.Flavour && t.Release == s.Release && (s.PerformanceClass == "" || strings.EqualFold(t.PerformanceClass, s.PerformanceClass))
}

// choose gives the latest active template that s asks for.
func (c catalog) choose(s Service) (template, error) {
	offered := c.where(func(t template) bool { return t.isActive() && t.Flavour == s.Flavour })
	matches := offered.where(func(t template) bool { return t.fits(s) })
	switch {
	case len(offered) == 0:
		return template{}, reconcile.Invalid("flavour", "gridscale does not offer %q", s.Flavour)
	case len(matches) == 0:
		return template{}, reconcile.Invalid("release", "gridscale offers %s as %q", s.Flavour, offered.choices())
	case len(matches.choices()) > 1:
		return template{}, reconcile.Invalid("performance_class", "is required to choose from %q", matches.choices())
	}
	return matches[0], nil
}

func (c catalog) choices() (texts []string) {
	for _, t := range c {
		texts = append(texts, strings.TrimSpace(t.Release+" "+t.PerformanceClass))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func isSecret(parameter string) bool {
	return slices.ContainsFunc([]string{"_key", "_secret", "_token", "password"}, func(end string) bool { return strings.HasSuffix(parameter, end) })
}

func (s Service) allParameters() map[string]*string {
	all := map[string]*string{}
	maps.Copy(all, s.Parameters)
	maps.Copy(all, s.SecretParameters)
	return all
}

// value gives a parameter's text the type that the template asks for. Its errors
// never quote the text, which may be a secret.
func (t template) value(name, text string) (value any, err error) {
	p, known := t.parameters[name]
	switch p.typeName {
	case "boolean":
		value, err = strconv.ParseBool(text)
	case "integer":
		value, err = strconv.ParseInt(text, 10, 64)
	case "float", "number":
		value, err = strconv.ParseFloat(text, 64)
	case "list", "dict":
		err = json.Unmarshal([]byte(text), &value)
	default:
		value = text
	}
	if !known {
		return nil, reconcile.Invalid("parameters", "%s %s has no parameter %q; it has %q", t.Flavour, t.Release, name, slices.Sorted(maps.Keys(t.parameters)))
	}
	if err != nil {
		return nil, reconcile.Invalid("parameters", "%q must be of the type %s", name, p.typeName)
	}
	return value, nil
}

func textOf(value any) string {
	if text, isScalar := codec.Text(value); isScalar {
		return text
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
