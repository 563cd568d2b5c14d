package main

import (
	"crypto/sha1"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "manifest.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// furnished starts a device with an object of every kind, made by the requests in
// testdata/devices. Each is "METHOD PATH BODY", and goes on over indented lines.
// "NAME = " before one keeps the UUID in its reply as $NAME.
func furnished(t *testing.T, vendor string) device {
	d := startDevice(t, vendor, simulator.Options{})
	pair := testcert.SelfSigned("shop.example.com")
	checksum := func(pem string) string { return fmt.Sprintf("SHA1:%d:%x", len(pem), sha1.Sum([]byte(pem))) }
	d.variables = []string{"CERTIFICATE=" + pair.Cert, "CHECKSUM=" + checksum(pair.Cert), "KEY_CHECKSUM=" + checksum(pair.Key)}
	values := map[string]string{}
	for name, pem := range map[string]string{"cert": pair.Cert, "key": pair.Key} {
		values[name], values[name+"_json"] = pem, strings.ReplaceAll(pem, "\n", `\n`)
		values[name+"_base64"] = base64.StdEncoding.EncodeToString([]byte(pem))
	}
	request := regexp.MustCompile(`(?m)^(?:(\w+) = )?([A-Z]+) (\S+) ?(.*(?:\n .*)*)`)
	for _, parts := range request.FindAllStringSubmatch(readFile(t, "testdata/devices/"+vendor+".http"), -1) {
		expand := func(text string) string { return os.Expand(text, func(name string) string { return values[name] }) }
		status, reply := d.Do(parts[2], expand(parts[3]), expand(parts[4]))
		require.Less(t, status, 300, "%s\n%s", parts[0], reply)
		if parts[1] != "" {
			var created struct {
				UUID string `json:"object_uuid"`
			}
			require.NoError(t, json.Unmarshal([]byte(reply), &created))
			values[parts[1]] = created.UUID
		}
	}
	return d
}

// requireAdoptionsOnly also requires that nothing blocks the plan.
func (d device) requireAdoptionsOnly(path string) {
	var plan struct {
		Changes []struct {
			Action, Kind, Key string
			Fields            []json.RawMessage
		}
	}
	require.NoError(d.t, json.Unmarshal([]byte(d.run("plan", "--json", "-f", path)), &plan))
	require.NotEmpty(d.t, plan.Changes)
	for _, change := range plan.Changes {
		require.Equal(d.t, "adopt", change.Action, "%s %s", change.Kind, change.Key)
		require.Empty(d.t, change.Fields, "%s %s", change.Kind, change.Key)
	}
}

func TestExportPlansAsAdoptions(t *testing.T) {
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		d := furnished(t, schema.Name())
		before := d.Snapshot()
		exported := d.run("export", "--vendor", schema.Name(), "--owner", "shop")
		for _, kind := range schema.Kinds() {
			owned := !kind.ReadOnly() && kind.Marks() != reconcile.MarkNowhere
			assert.Equal(t, owned, strings.Contains(exported, "- kind: "+kind.Name()+"\n"), kind.Name())
		}
		assert.NotContains(t, exported, "PRIVATE KEY")
		assert.NotRegexp(t, "hunter2|aHVudGVyMg", exported)

		path := writeFile(t, exported)
		d.requireAdoptionsOnly(path)
		d.run("apply", "--yes", "-f", path)
		assert.Contains(t, d.run("plan", "--detailed-exitcode", "-f", path), "No changes.\n")
		assert.Equal(t, exported, d.run("export", "--vendor", schema.Name(), "--owner", "shop"))

		d.run("destroy", "--vendor", schema.Name(), "--owner", "shop", "--yes")
		assert.Len(t, d.Snapshot(), len(before), "what was adopted is released, not deleted")
	})
}

// The golden manifests are exports of the first release, with variables for what
// depends on the certificate. Never edit one to make this pass: users have files
// like them.
func TestGoldenManifestsKeepTheirMeaning(t *testing.T) {
	eachVendor(t, func(t *testing.T, schema *reconcile.Driver) {
		furnished(t, schema.Name()).requireAdoptionsOnly("testdata/golden/" + schema.Name() + ".yaml")
	})
}

func TestSchemaJudgesManifests(t *testing.T) {
	eachVendor(t, func(t *testing.T, driver *reconcile.Driver) {
		var schema jsonschema.Schema
		printed := startDevice(t, driver.Name(), simulator.Options{}).run("explain", driver.Name(), "--schema")
		require.NoError(t, json.Unmarshal([]byte(printed), &schema))
		resolved, err := schema.Resolve(nil)
		require.NoError(t, err)
		validate := func(text string) error {
			var document any
			require.NoError(t, yaml.Unmarshal([]byte(text), &document))
			return resolved.Validate(document)
		}
		short := readFile(t, "testdata/manifests/"+driver.Name()+".yaml")
		assert.NoError(t, validate(short))
		assert.NoError(t, validate(readFile(t, "testdata/golden/"+driver.Name()+".yaml")))
		assert.NoError(t, validate(strings.Replace(short, "{kind:", "{lifecycle: {allow: [downtime], ignore: a}, kind:", 1)))
		for _, fault := range []string{"{label_: a, kind:", "{lifecycle: {allow: all}, kind:", "{kind: none, was:"} {
			assert.Error(t, validate(strings.Replace(short, "{kind:", fault, 1)), fault)
		}
	})
}
