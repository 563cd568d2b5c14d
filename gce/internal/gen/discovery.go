package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	_ "google.golang.org/api/googleapi" // keeps the module, and so the document, in go.mod
)

// document is the part of the discovery document that describes types.
type document struct{ Schemas map[string]*schema }

type schema struct {
	Ref                         string `json:"$ref"`
	Type, Format, Description   string
	ReadOnly                    bool
	Enum                        []string
	Properties                  map[string]*schema
	Items, AdditionalProperties *schema
}

func loadDocument() (d document, err error) {
	dir, err := exec.CommandContext(context.Background(), "go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	if err != nil {
		return d, fmt.Errorf("finding google.golang.org/api: %w", err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "compute", "v1", "compute-api.json"))
	if err != nil {
		return d, err
	}
	return d, json.Unmarshal(data, &d)
}

// isOutput also goes by the description, which is all that says so for most fields.
func (s *schema) isOutput() bool {
	text := strings.TrimLeft(strings.ToLower(strings.Join(strings.Fields(s.Description), " ")), "[")
	return s.ReadOnly || strings.HasPrefix(text, "output only")
}

// leaf is the schema of a list's elements or a map's values, or else s itself.
func (s *schema) leaf() *schema { return cmp.Or(s.Items, s.AdditionalProperties, s) }

// isBookkeeping tells the fields that the client handles by itself.
func isBookkeeping(name string) bool {
	switch name {
	case "kind", "id", "creationTimestamp", "selfLink", "selfLinkWithId", "fingerprint", "labelFingerprint":
		return true
	}
	return false
}
