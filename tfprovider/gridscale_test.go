package tfprovider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale/gridscaletest"
)

func startGridscale(t *testing.T) (*gridscaletest.Server, *stack) {
	t.Parallel()
	sim := gridscaletest.NewServer()
	t.Cleanup(sim.Close)
	return sim, newStack(t, sim.Env())
}

const rootPassword = "Correct-Horse-7"

func storage(name, template string) string {
	return fmt.Sprintf(`
resource "trueup_gridscale_storage" %[1]q {
  name     = %[1]q
  capacity = 10
  template = { name = %[2]q, password = %[3]q, password_type = "plain" }
}`, name, template, rootPassword)
}

func TestARenamedTemplateDisturbsNoStorage(t *testing.T) {
	const newName = "Ubuntu 20.04 (Focal)"
	sim, s := startGridscale(t)
	s.configure("shop", storage("root", gridscaletest.TemplateName))
	s.apply()
	assert.Contains(t, sim.Writes()[0].Body, rootPassword)
	assert.NotContains(t, s.state(), rootPassword)
	takeWrites(sim.Server)

	require.NoError(t, sim.RenameTemplate(gridscaletest.TemplateUUID, newName))
	_, err := sim.ReissueTemplate(gridscaletest.TemplateUUID)
	require.NoError(t, err)
	s.requireEmptyPlan()

	s.configure("shop", storage("root", gridscaletest.TemplateName)+storage("second", gridscaletest.TemplateName))
	assert.Regexp(t, `storage second: template.name: no template is named .*Focal`, s.fail("plan"))

	s.configure("shop", storage("root", newName)+storage("second", newName))
	assert.Equal(t, []string{"trueup_gridscale_storage.second create"}, s.apply())
	assert.Equal(t, []string{"POST /objects/storages"}, takeWrites(sim.Server))
	assert.Empty(t, sim.LostData())
}

func TestAssignedIDsAndNamesMeanTheSame(t *testing.T) {
	long(t)
	sim, s := startGridscale(t)
	const machine = `
resource "trueup_gridscale_storage" "data" {
  name     = "data"
  capacity = 10
}
resource "trueup_gridscale_server" "web" {
  name     = "web"
  cores    = 1
  memory   = 1
  storages = [{ name = trueup_gridscale_storage.data.object_uuid }]
}
data "trueup_gridscale_storage" "data" {
  object_uuid = trueup_gridscale_storage.data.object_uuid
}
output "found" { value = "${data.trueup_gridscale_storage.data.name} ${data.trueup_gridscale_storage.data.capacity} ${data.trueup_gridscale_storage.data.owners[0]}" }`
	s.configure("shop", machine)
	s.apply()
	assert.Equal(t, "data 10 shop", s.output("found"))
	uuid := sim.UUIDs("storage", "data")[0]
	takeWrites(sim.Server)

	s.configure("shop", strings.ReplaceAll(machine, "data.object_uuid }]", "data.name }]"))
	s.requireEmptyPlan()

	// Without a key, another name is another storage.
	s.configure("shop", strings.ReplaceAll(machine, `name     = "data"`, `name = "disk"`))
	assert.Contains(t, s.fail("plan"), "data-loss")
	s.configure("shop", strings.ReplaceAll(machine, `name     = "data"`, "name = \"disk\"\nkey = \"data\""))
	assert.Equal(t, []string{"data.trueup_gridscale_storage.data read", "trueup_gridscale_storage.data update"}, s.apply())
	assert.Equal(t, []string{"PATCH /objects/storages/" + uuid}, takeWrites(sim.Server))
}
