package tfprovider_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/simulator"
)

var fingerprint = regexp.MustCompile(`"fingerprint":"[^"]*",?`)

func startGCE(t *testing.T) (*gcetest.Server, *stack) {
	t.Parallel()
	sim, err := gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce})
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return sim, newStack(t, sim.Env())
}

// changes returns the writes since the last call, without the project's path.
func changes(sim *gcetest.Server) (writes []string) {
	for _, write := range sim.Writes() {
		_, path, _ := strings.Cut(write.Path, "/projects/"+sim.Project+"/")
		writes = append(writes, write.Method+" "+path)
	}
	sim.ClearRequests()
	return writes
}

func get(t *testing.T, sim *gcetest.Server, path string) string {
	t.Helper()
	status, reply := sim.Do(http.MethodGet, path, "")
	require.Equal(t, http.StatusOK, status, reply)
	return reply
}

func TestTargetPoolMembersAsURLs(t *testing.T) {
	sim, s := startGCE(t)
	configure := func(members ...string) {
		s.configure("shop", fmt.Sprintf(`
resource "trueup_gce_target_pool" "lb" {
  name      = "lb"
  region    = "europe-west1"
  instances = ["%s"]
}`, strings.Join(members, `", "`)))
	}
	url := "https://www.googleapis.com/compute/v1/projects/" + sim.Project + "/zones/europe-west1-d/instances/"
	configure(url+"vm-0", url+"vm-1")
	assert.Equal(t, []string{"trueup_gce_target_pool.lb create"}, s.apply())
	assert.Equal(t, []string{"POST regions/europe-west1/targetPools"}, changes(sim))

	configure("europe-west1-d/vm-1", "zones/europe-west1-d/instances/vm-0")
	s.requireEmptyPlan()

	configure("europe-west1-d/vm-0", url+"vm-2")
	assert.Equal(t, []string{"trueup_gce_target_pool.lb update"}, s.apply())
	assert.NotContains(t, fmt.Sprint(sim.Writes()[0].Body, sim.Writes()[1].Body), "vm-0")
	assert.Equal(t, []string{"POST regions/europe-west1/targetPools/lb/addInstance", "POST regions/europe-west1/targetPools/lb/removeInstance"}, changes(sim))
}

func TestChangingTheLocalityPolicy(t *testing.T) {
	sim, s := startGCE(t)
	const balancer = `
resource "trueup_gce_health_check" "up" {
  name              = "up"
  type              = "HTTP"
  http_health_check = { port = 80 }
}
resource "trueup_gce_backend_service" "api" {
  name                  = "api"
  region                = "us-central1"
  load_balancing_scheme = "INTERNAL_MANAGED"
  protocol              = "HTTP"
  locality_lb_policy    = "MAGLEV"
  health_checks         = [trueup_gce_health_check.up.id]
  log_config            = { enable = true, sample_rate = 0.1 }
}
resource "trueup_gce_url_map" "api" {
  name            = "api"
  region          = "us-central1"
  default_service = trueup_gce_backend_service.api.id
}`
	s.configure("shop", balancer)
	s.apply()
	assert.Empty(t, s.messages)
	changes(sim)

	s.configure("shop", strings.ReplaceAll(balancer, "MAGLEV", "ROUND_ROBIN"))
	assert.Equal(t, []string{"trueup_gce_backend_service.api update"}, s.apply())
	assert.JSONEq(t, `{"localityLbPolicy":"ROUND_ROBIN"}`, fingerprint.ReplaceAllString(sim.Writes()[0].Body, ""))
	assert.Equal(t, []string{"PATCH regions/us-central1/backendServices/api"}, changes(sim))
}

func TestAnAssignedAddressFeedsOthersAndIsNotLostUnasked(t *testing.T) {
	sim, s := startGCE(t)
	const address = `
resource "trueup_gce_address" "lb" {
  name   = "lb"
  region = "us-central1"
  labels = { %s }
}
resource "trueup_gce_firewall" "lb" {
  name          = "lb"
  source_ranges = ["${trueup_gce_address.lb.address}/32"]
  allowed       = [{ ip_protocol = "tcp" }]
}
data "trueup_gce_address" "lb" {
  name   = trueup_gce_address.lb.name
  region = "us-central1"
}
output "address" { value = trueup_gce_address.lb.address }
output "found" { value = "${data.trueup_gce_address.lb.address} ${data.trueup_gce_address.lb.owners[0]}" }`
	s.configure("shop", fmt.Sprintf(address, `team = "a", tier = "b"`))
	s.apply()
	require.Regexp(t, `^\d+\.\d+\.\d+\.\d+$`, s.output("address"))
	assert.Equal(t, s.output("address")+" shop", s.output("found"))
	assert.Contains(t, get(t, sim, "global/firewalls/lb"), s.output("address")+"/32")

	s.configure("shop", fmt.Sprintf(address, `team = "a"`))
	assert.Equal(t, []string{"data.trueup_gce_address.lb read", "trueup_gce_address.lb update"}, s.apply())
	assert.NotContains(t, get(t, sim, "regions/us-central1/addresses/lb"), `"tier"`)

	assert.Regexp(t, `address regions/us-central1/addresses/lb: deleting it loses .* allow = \["data-loss"\]`, s.fail("plan", "-destroy"))
}

func TestATemplateGivesWayToItsSuccessor(t *testing.T) {
	long(t)
	sim, s := startGCE(t)
	s.env = append(s.env, "MACHINE_KINDS=1")
	const group = `
resource "trueup_gce_instance_template" "web" {
  name = "web"
  properties = {
    machine_type       = "e2-small"
    disks              = [{ initialize_params = { source_image = "projects/debian-cloud/global/images/family/debian-12" } }]
    network_interfaces = [{}]
  }
}
resource "trueup_gce_instance_group_manager" "web" {
  name              = "web"
  zone              = "us-central1-a"
  target_size       = 0
  instance_template = trueup_gce_instance_template.web.id
}`
	templates := func() []string {
		return slices.DeleteFunc(slices.Collect(maps.Keys(sim.Snapshot())), func(key string) bool { return !strings.Contains(key, "instanceTemplates") })
	}
	s.configure("shop", group)
	s.apply()
	s.configure("shop", strings.ReplaceAll(group, "e2-small", "e2-medium"))
	assert.Equal(t, []string{"trueup_gce_instance_group_manager.web update", "trueup_gce_instance_template.web update"}, s.apply())
	require.Len(t, templates(), 1)
	assert.Contains(t, templates()[0], "/web-v2-")
	assert.Contains(t, get(t, sim, "zones/us-central1-a/instanceGroupManagers/web"), "/web-v2-")

	// By name, nothing tells the group until the next plan.
	s.configure("shop", strings.NewReplacer("e2-small", "e2-micro", "web.id", "web.name").Replace(group))
	s.run("apply", "-auto-approve")
	s.apply()
	require.Len(t, templates(), 1)
	assert.Contains(t, templates()[0], "/web-v3-")
}

func TestAReferrerThatCannotLetGoIsReplacedToo(t *testing.T) {
	long(t)
	sim, s := startGCE(t)
	const network = `
resource "trueup_gce_network" "vpc" {
  name                    = "vpc"
  description             = "first"
  auto_create_subnetworks = false
}
resource "trueup_gce_subnetwork" "web" {
  name          = "web"
  region        = "us-central1"
  network       = trueup_gce_network.vpc.id
  ip_cidr_range = "10.0.0.0/24"
}`
	s.configure("shop", network)
	s.apply()
	changes(sim)
	s.configure("shop", strings.ReplaceAll(network, "first", "second"))
	assert.Equal(t, []string{"trueup_gce_network.vpc replace", "trueup_gce_subnetwork.web replace"}, s.apply())
	assert.Equal(t, []string{
		"DELETE regions/us-central1/subnetworks/web", "DELETE global/networks/vpc", "POST global/networks", "POST regions/us-central1/subnetworks",
	}, changes(sim))
}

func TestAWriteThatFailsTakesNoOtherWithIt(t *testing.T) {
	long(t)
	sim, s := startGCE(t)
	s.configure("shop", `
resource "trueup_gce_health_check" "check" {
  count             = 10
  name              = "check-${count.index}"
  type              = "TCP"
  tcp_health_check  = { port = 80 }
}`)
	sim.SetLatency(10 * time.Millisecond) // so that the writes share a run
	sim.Inject(simulator.Fault{
		Match: func(r simulator.Request) bool { return r.Write && strings.Contains(r.Body, `"check-7"`) }, Times: -1,
		Status: http.StatusBadRequest, Body: `{"error":{"code":400,"message":"Not this one"}}`,
	})
	assert.Equal(t, 1, strings.Count(s.fail("apply", "-auto-approve"), "Not this one"))
	assert.Equal(t, 9, strings.Count(s.state(), `"index_key"`))
	assert.Len(t, sim.Snapshot(), 9)
}
