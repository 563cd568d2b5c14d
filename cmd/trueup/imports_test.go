package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/trueup/trueup"

// modulesOf lists the other modules that an importer of packages compiles.
func modulesOf(t *testing.T, packages ...string) []string {
	args := []string{"list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}"}
	for _, name := range packages {
		args = append(args, module+"/"+name)
	}
	out, err := exec.Command("go", args...).Output()
	require.NoError(t, err)
	require.NotEmpty(t, strings.Fields(string(out)))
	return strings.Fields(string(out))
}

// These are lists of what is allowed, so that a library of any name for flags,
// YAML, colour or schemas is noticed.
func TestImportersCompileNothingOfTheCommand(t *testing.T) {
	engine := []string{"github.com/google/go-cmp", "golang.org/x/sync", "github.com/rogpeppe/go-internal"}
	assert.Subset(t, engine, modulesOf(t, "reconcile"))

	assert.Subset(t, append([]string{"go.yaml.in/yaml/v3", "github.com/agnivade/levenshtein", "golang.org/x/text"}, engine...),
		modulesOf(t, "manifest"))

	assert.Subset(t, append([]string{
		"github.com/go-resty/resty/v2", "golang.org/x/net", "golang.org/x/sys", "golang.org/x/text",
		"golang.org/x/oauth2", "cloud.google.com/go/compute/metadata", "github.com/google/uuid", "github.com/agnivade/levenshtein",
	}, engine...), modulesOf(t, "netscaler", "bigip", "gce", "gridscale",
		"netscaler/netscalertest", "bigip/bigiptest", "gce/gcetest", "gridscale/gridscaletest"))
}

func TestGoInstallIsPossible(t *testing.T) {
	out, err := exec.Command("go", "mod", "edit", "-print").Output()
	require.NoError(t, err)
	assert.NotRegexp(t, `(?m)^(replace|exclude)\b`, string(out))
}
