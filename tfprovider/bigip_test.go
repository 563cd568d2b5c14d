package tfprovider_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

func startBIGIP(t *testing.T) (*bigiptest.Server, *stack) {
	t.Parallel()
	sim := bigiptest.NewServer()
	t.Cleanup(sim.Close)
	return sim, newStack(t, sim.Env())
}

func byHand(t *testing.T, sim *bigiptest.Server, path, body string) {
	t.Helper()
	status, reply := sim.Do("POST", "/mgmt/tm/"+path, body)
	require.Equal(t, http.StatusOK, status, reply)
}

const (
	apiNode   = "ltm/node/Common/api"
	byName    = `fqdn = { name = "api.example.com" }`
	byAddress = `address = "192.0.2.1"`
)

// application declares the node api, and a pool of its own that uses it.
func application(name, node string) string {
	return fmt.Sprintf(`
resource "trueup_bigip_node" %[1]q {
  name = "api"
  %[2]s
}
resource "trueup_bigip_pool" %[1]q {
  name    = %[1]q
  members = [{ node = trueup_bigip_node.%[1]s.name, port = 443, ratio = 3 }]
}`, name, node)
}

func TestSeveralResourcesDeclareOneNode(t *testing.T) {
	sim, s := startBIGIP(t)
	s.configure("shop", application("a", byAddress)+application("b", `address = "192.0.2.9"`))
	assert.Regexp(t, `declared twice.*(192.0.2.1.*192.0.2.9|192.0.2.9.*192.0.2.1)`, s.fail("plan"))

	s.configure("shop", application("a", byAddress)+application("b", byAddress)+application("c", byAddress))
	s.apply()
	assert.Equal(t, []string{"POST /mgmt/tm/ltm/node", "POST /mgmt/tm/ltm/pool", "POST /mgmt/tm/ltm/pool", "POST /mgmt/tm/ltm/pool"}, takeWrites(sim.Server))

	s.configure("shop", application("b", byAddress)+application("c", byAddress))
	s.apply()
	assert.Equal(t, []string{"DELETE /mgmt/tm/ltm/pool/~Common~a"}, takeWrites(sim.Server))

	s.destroy()
	assert.Empty(t, sim.Snapshot())
	assert.Zero(t, sim.Logins())
}

func TestBlueAndGreenShareANode(t *testing.T) {
	sim, blue := startBIGIP(t)
	green := newStack(t, sim.Env())
	blue.configure("blue", application("blue", byName))
	blue.apply()
	takeWrites(sim.Server)

	green.configure("green", application("green", `fqdn = { name = "other.example.com" }`))
	assert.Regexp(t, `belongs to blue.*api.example.com.*other.example.com`, green.fail("apply", "-auto-approve"))
	assert.Empty(t, takeWrites(sim.Server))

	green.configure("green", application("green", byName))
	green.apply()
	blue.requireEmptyPlan()
	assert.Contains(t, sim.Snapshot()[apiNode], "blue+green")

	blue.destroy()
	green.requireEmptyPlan()
	green.destroy()
	assert.Empty(t, sim.Snapshot())
}

func TestAliasesTakeTurnsAndAHandMadeNodeOutlivesThem(t *testing.T) {
	sim, s := startBIGIP(t)
	byHand(t, sim, "ltm/node", `{"name":"api","address":"192.0.2.1"}`)
	before := sim.Snapshot()
	sim.SetLatency(20 * time.Millisecond) // long enough for overlapping runs to lose an owner
	s.configure("blue", application("blue", byAddress)+`
provider "trueup" {
  alias = "green"
  owner = "green"
}`+strings.ReplaceAll(application("green", byAddress), "{\n", "{\n  provider = trueup.green\n"))
	s.apply()
	assert.Contains(t, sim.Snapshot()[apiNode], "blue+green")
	s.destroy()
	assert.Equal(t, before, sim.Snapshot())
}

func TestCompareDecidesOnReplacement(t *testing.T) {
	sim, s := startBIGIP(t)
	s.configure("shop", application("shop", byName))
	s.apply()
	takeWrites(sim.Server)

	s.configure("shop", application("shop", `fqdn = { name = "api.example.com", address_family = "ipv4" }`))
	s.requireEmptyPlan() // immutable, but what the device has

	s.configure("shop", application("shop", `fqdn = { name = "api.example.com", interval = "1m" }`))
	assert.Equal(t, []string{"trueup_bigip_node.shop update"}, s.apply())
	assert.Equal(t, []string{"PATCH /mgmt/tm/ltm/node/~Common~api"}, takeWrites(sim.Server))

	s.configure("shop", application("shop", byAddress))
	assert.Equal(t, []string{"trueup_bigip_node.shop replace"}, s.apply())
	assert.Equal(t, []string{
		"DELETE /mgmt/tm/ltm/pool/~Common~shop/members/~Common~api:443",
		"DELETE /mgmt/tm/ltm/node/~Common~api",
		"POST /mgmt/tm/ltm/node",
		"POST /mgmt/tm/ltm/pool/~Common~shop/members",
	}, takeWrites(sim.Server))
}

func TestAnUnknownValueThatStaysTheSameWritesNothing(t *testing.T) {
	sim, s := startBIGIP(t)
	configure := func(run int, node string) {
		s.configure("shop", application("shop", node)+fmt.Sprintf(`
resource "terraform_data" "vm" {
  input            = { address = "192.0.2.1", ratio = 2 }
  triggers_replace = %d
}`, run))
	}
	const unknownRatio = "\nratio = terraform_data.vm.output.ratio"
	configure(1, byAddress+unknownRatio)
	s.apply()
	takeWrites(sim.Server)

	configure(2, byAddress+unknownRatio)
	assert.Contains(t, s.apply(), "trueup_bigip_node.shop update")
	configure(3, "address = terraform_data.vm.output.address"+unknownRatio)
	assert.Contains(t, s.apply(), "trueup_bigip_node.shop replace")
	assert.Empty(t, takeWrites(sim.Server))
}

func TestAnUnknownConnectionIsLeftForTheApply(t *testing.T) {
	sim, _ := startBIGIP(t)
	s := newStack(t, nil)
	s.write("main.tf", requirements+application("shop", byAddress)+fmt.Sprintf(`
resource "terraform_data" "device" { input = %q }
provider "trueup" {
  owner = "shop"
  bigip = { url = terraform_data.device.output, username = %q, password = %q }
}`, sim.URL, sim.Username, sim.Password))
	s.apply()
	assert.Contains(t, sim.Snapshot(), apiNode)
}

func TestADefaultRouteDomainIsNoDifference(t *testing.T) {
	long(t)
	sim, s := startBIGIP(t)
	byHand(t, sim, "net/route-domain", `{"name":"2","id":2}`)
	byHand(t, sim, "auth/partition", `{"name":"tenant","defaultRouteDomain":2}`)
	const node = "resource \"trueup_bigip_node\" \"api\" {\n  name = \"api\"\n  partition = %q\n  " + byAddress + "\n}"
	s.configure("shop", fmt.Sprintf(node, "tenant"))
	s.apply()

	s.configure("shop", fmt.Sprintf(node, "Common"))
	assert.Equal(t, []string{"trueup_bigip_node.api replace"}, s.apply())
	assert.NotContains(t, sim.Snapshot(), "ltm/node/tenant/api")
}

func TestImport(t *testing.T) {
	sim, s := startBIGIP(t)
	byHand(t, sim, "ltm/node", `{"name":"api","address":"192.0.2.1","description":"by hand"}`)
	byHand(t, sim, "ltm/pool", `{"name":"shop","members":[{"name":"api:443","ratio":3}]}`)
	before := sim.Snapshot()
	s.configure("shop", application("shop", byAddress))
	assert.Contains(t, s.fail("import", "trueup_bigip_node.shop", "/Common/missing"), "non-existent")
	s.run("import", "trueup_bigip_node.shop", "/Common/api")
	s.run("import", "trueup_bigip_pool.shop", "shop")
	assert.Empty(t, takeWrites(sim.Server))

	plan := s.run("plan")
	assert.Len(t, regexp.MustCompile(`(?m)^ {6}[-+~] `).FindAllString(plan, -1), 2, plan)
	assert.Regexp(t, `\+ owner += "shop"`, plan)
	s.apply()

	// A lost state is rebuilt with nothing left to do.
	again := newStack(t, sim.Env())
	again.configure("shop", application("shop", byAddress))
	again.run("import", "trueup_bigip_node.shop", "api")
	again.run("import", "trueup_bigip_pool.shop", "/Common/shop")
	again.requireEmptyPlan()

	again.destroy()
	assert.Equal(t, before, sim.Snapshot(), "what was adopted is released, not deleted")
}
