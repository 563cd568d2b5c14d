package tfprovider_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce/gcetest"
)

const checks = 1000

// TestRefreshBesideGooglesProvider times "tofu plan" over 1,000 health checks that have not changed.
func TestRefreshBesideGooglesProvider(t *testing.T) {
	long(t)
	start := func() (*gcetest.Server, *stack) {
		sim, err := gcetest.Start(gcetest.Options{Polls: gcetest.AtOnce})
		require.NoError(t, err)
		t.Cleanup(sim.Close)
		return sim, newStack(t, append(sim.Env(), "EVERY_KIND=1"))
	}
	measure := func(name string, sim *gcetest.Server, s *stack) int {
		sim.ClearRequests()
		began := time.Now()
		s.requireEmptyPlan()
		t.Logf("%s: %d requests in %.1f s, with %.1f s of CPU", name, len(sim.Requests()), time.Since(began).Seconds(), s.cpu.Seconds())
		return len(sim.Requests())
	}

	ourSim, ours := start()
	ours.configure("shop", fmt.Sprintf(`
resource "trueup_gce_health_check" "check" {
  count             = %d
  name              = "check-${count.index}"
  type              = "HTTP"
  http_health_check = { port = 80 }
}`, checks))
	ours.run("apply", "-auto-approve")
	theirSim, theirs := start()
	setUpGoogle(theirSim, theirs)

	assert.Less(t, measure("trueup", ourSim, ours), 50)
	measure("Google's provider", theirSim, theirs)
}

// setUpGoogle has Google's provider create one check, and copies that and its state, which
// is far quicker than to have it create all. Its metadata host and its proxy for all but
// the simulator are a server on loopback that refuses.
func setUpGoogle(sim *gcetest.Server, s *stack) {
	t := s.t
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(s.tofu), "..", "plugins", "*", "hashicorp", "google", "*", "*", "terraform-provider-google*"))
	if len(found) == 0 && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skip("this needs conda-forge's terraform-provider-google beside tofu")
	}
	require.NotEmpty(t, found)
	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(refuser.Close)
	s.env = append(s.env, "GOOGLE_REGION=us-central1", "GOOGLE_ZONE=us-central1-a",
		"GCE_METADATA_HOST="+refuser.Listener.Addr().String(), "HTTP_PROXY="+refuser.URL, "HTTPS_PROXY="+refuser.URL)
	s.write("tofurc", fmt.Sprintf("provider_installation {\n  dev_overrides {\n    \"hashicorp/google\" = %q\n  }\n}\n", filepath.Dir(found[0])))
	const configuration = `
resource "google_compute_health_check" "check" {
  count = %d
  name  = "check-${count.index}"
  http_health_check { port = 80 }
}`
	s.write("main.tf", fmt.Sprintf(configuration, 1))
	s.run("apply", "-auto-approve")
	s.write("main.tf", fmt.Sprintf(configuration, checks))

	file, err := os.ReadFile(filepath.Join(s.dir, "terraform.tfstate"))
	require.NoError(t, err)
	var state struct {
		Resources []struct{ Instances []json.RawMessage }
	}
	require.NoError(t, json.Unmarshal(file, &state))
	first, body := string(state.Resources[0].Instances[0]), sim.Writes()[0].Body
	instances := []string{first}
	for i := 1; i < checks; i++ {
		renumber := strings.NewReplacer("check-0", fmt.Sprint("check-", i), `"index_key":0`, fmt.Sprint(`"index_key":`, i), `"index_key": 0`, fmt.Sprint(`"index_key":`, i))
		status, reply := sim.Do(http.MethodPost, "global/healthChecks", renumber.Replace(body))
		require.Equal(t, http.StatusOK, status, reply)
		instances = append(instances, renumber.Replace(first))
	}
	s.write("terraform.tfstate", strings.Replace(string(file), first, strings.Join(instances, ","), 1))
}
