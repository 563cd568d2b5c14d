// Package googleclient checks this project against Google's own description of
// Compute Engine, the module google.golang.org/api.
//
// Its tests drive the simulator with Google's generated client. [Discovery]
// holds any client's requests against that module's discovery document.
package googleclient

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Discovery is the discovery document of Compute Engine v1. It is safe for
// concurrent use.
type Discovery struct {
	document document
	methods  []method
}

type document struct {
	BasePath   string
	Parameters map[string]schema
	Schemas    map[string]schema
	Resources  map[string]struct{ Methods map[string]method }
}

type method struct {
	ID, Path, HTTPMethod string
	Parameters           map[string]schema
	Request              *schema
}

// schema describes a JSON value or a parameter.
type schema struct {
	Ref                         string `json:"$ref"`
	Type, Format, Location      string
	Required, Repeated          bool
	Enum                        []string
	Properties                  map[string]schema
	Items, AdditionalProperties *schema
}

// Load reads the document from the version of google.golang.org/api that this
// module requires. It asks the go command where that is, so the working
// directory must be inside the module, as it is in a test.
func Load(ctx context.Context) (*Discovery, error) {
	dir, err := exec.CommandContext(ctx, "go", "list", "-f", "{{.Dir}}", "-find", "google.golang.org/api/compute/v1").Output()
	if err != nil {
		return nil, fmt.Errorf("find google.golang.org/api/compute/v1: %w", err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "compute-api.json"))
	if err != nil {
		return nil, err
	}
	d := &Discovery{}
	if err := json.Unmarshal(data, &d.document); err != nil {
		return nil, fmt.Errorf("read the discovery document: %w", err)
	}
	for _, resource := range d.document.Resources {
		for _, m := range resource.Methods {
			d.methods = append(d.methods, m)
		}
	}
	return d, nil
}

// find returns the method of a request. Where several fit, a literal segment
// beats a parameter.
func (d *Discovery) find(verb, path string) (best method, found bool) {
	relative, ok := strings.CutPrefix(path, d.document.BasePath)
	if !ok {
		return best, false
	}
	segments := strings.Split(relative, "/")
	for _, m := range d.methods {
		if m.HTTPMethod == verb && fits(m.Path, segments) && (!found || strings.Count(m.Path, "{") < strings.Count(best.Path, "{")) {
			best, found = m, true
		}
	}
	return best, found
}

func fits(template string, segments []string) bool {
	if strings.Count(template, "/")+1 != len(segments) {
		return false
	}
	for i, want := range strings.Split(template, "/") {
		if segments[i] == "" || want != segments[i] && !strings.HasPrefix(want, "{") {
			return false
		}
	}
	return true
}
