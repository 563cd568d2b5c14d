package gcetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Kind describes a collection that the simulator does not have. It gets insert, get,
// both lists, patch and delete, with operations, and blocks the delete of what it
// refers to. Fields are given by their JSON names.
type Kind struct {
	_ [0]func()
	// Collection is the name in paths, such as "httpsHealthChecks".
	Collection string
	// These say where objects can be. With none, they are global.
	Global, Regional, Zonal bool
	// Required fields must be given, Fixed ones cannot be patched, and Output ones
	// cannot be set.
	Required, Fixed, Output []string
	// Defaults fill the fields that an insert leaves out.
	Defaults map[string]any
	// References gives the collections that a field can name. A path is dotted, and
	// passes through lists.
	References map[string][]string
	// Setters gives the field that each named method sets.
	Setters map[string]string
	// Fingerprint makes a patch need the current one. Labels adds setLabels.
	Fingerprint, Labels bool
}

var collectionPattern = regexp.MustCompile(`^[a-z][A-Za-z]*$`)

// AddKind makes the simulator serve another collection. References to it from the
// simulator's own kinds are looked up from then on.
func (s *Server) AddKind(described Kind) (err error) {
	k := &kind{
		levels: when(described.Global || !described.Regional && !described.Zonal, global+" ") + when(described.Regional, "regions ") + when(described.Zonal, "zones"),
		fixed:  strings.Join(described.Fixed, " "), output: strings.Join(described.Output, " "),
		methods: map[string]method{"patch": patch()},
	}
	k.levels = strings.TrimSpace(k.levels)
	defaults, err := json.Marshal(described.Defaults)
	if err = errors.Join(err, json.Unmarshal(defaults, &k.defaults)); err != nil {
		return fmt.Errorf("gcetest: the defaults of %s: %w", described.Collection, err)
	}
	required := slices.Clone(described.Required)
	k.prepare = func(c *call, body doc) {
		for _, field := range required {
			c.require(body, field)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(described.References)) {
		k.references = append(k.references, reference{path: path, to: strings.Join(described.References[path], " ")})
	}
	for name, field := range described.Setters {
		k.methods[name] = setter(field, field)
	}
	if described.Labels {
		k.methods["setLabels"] = setLabels()
	}
	if described.Fingerprint {
		k.fingerprint = requiredFingerprint
	}
	s.change(func(g *cloud) {
		if g.kinds[described.Collection] != nil || !collectionPattern.MatchString(described.Collection) || described.Collection == "operations" {
			err = fmt.Errorf("gcetest: %q is not the name of a new collection", described.Collection)
			return
		}
		g.kinds[described.Collection] = k.withInsertAndDelete()
	})
	return err
}
