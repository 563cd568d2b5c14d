package tfprovider_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
	"github.com/trueup/trueup/simulator"
)

func startNetScaler(t *testing.T) (*netscalertest.Server, *stack) {
	t.Parallel()
	sim := netscalertest.NewServer()
	t.Cleanup(sim.Close)
	return sim, newStack(t, sim.Env())
}

func TestABackendLeavesTheMiddleOfAList(t *testing.T) {
	example, err := os.ReadFile("example/main.tf")
	require.NoError(t, err)
	const counted = "count     = length(var.backends)"
	require.Contains(t, string(example), counted)

	for name, edit := range map[string]*strings.Replacer{
		// Terraform destroys the second and third server, and creates the third again.
		"by position":           strings.NewReplacer(),
		"by name":               strings.NewReplacer(counted, "for_each = toset(var.backends)", "var.backends[count.index]", "each.key"),
		"create before destroy": strings.NewReplacer(counted, counted+"\nlifecycle { create_before_destroy = true }"),
	} {
		t.Run(name, func(t *testing.T) {
			if name != "by position" {
				long(t)
			}
			sim, s := startNetScaler(t)
			s.write("main.tf", edit.Replace(string(example)))
			s.apply()
			full := sim.Snapshot()
			require.Len(t, full, 7)
			takeWrites(sim.Server)

			s.write("terraform.tfvars", `backends = ["192.0.2.1", "192.0.2.3"]`)
			s.apply()
			writes := takeWrites(sim.Server)
			require.Len(t, writes, 2)
			assert.Regexp(t, `^DELETE .*/servicegroup_servicegroupmember_binding/shop\?.*192\.0\.2\.2`, writes[0])
			assert.Equal(t, "DELETE /nitro/v1/config/server/192.0.2.2", writes[1])

			sim.SetLag(1)
			s.write("terraform.tfvars", "")
			s.apply()
			assert.Equal(t, full, sim.Snapshot())
			for _, write := range takeWrites(sim.Server) {
				assert.NotContains(t, write, "DELETE")
			}

			s.write("terraform.tfvars", `backends = []`)
			s.apply()
			assert.Equal(t, []string{"servicegroup/shop"}, slices.Collect(maps.Keys(sim.Snapshot())))
			assert.True(t, sim.Saved())
			assert.Zero(t, sim.Logins())
		})
	}
}

const serverInGroup = `
resource "trueup_netscaler_server" "web" {
  name      = "web1"
  ipaddress = "2001:DB8:0::1"
}
resource "trueup_netscaler_servicegroup" "shop" {
  name        = "shop"
  servicetype = "http"
  clttimeout  = "120s"
  members     = [for port in [81, 80] : { server = trueup_netscaler_server.web.name, port = port }]
}
output "address" { value = trueup_netscaler_server.web.ipaddress }
`

func TestDriftIsMendedAndRespellingIsNot(t *testing.T) {
	sim, s := startNetScaler(t)
	s.configure("shop", serverInGroup)
	s.apply()
	s.run("plan", "-refresh-only", "-detailed-exitcode")
	want := sim.Snapshot()

	s.configure("shop", strings.NewReplacer("[81, 80]", "[80, 81]", "120s", "2m", "http", "HTTP").Replace(serverInGroup))
	s.requireEmptyPlan()

	sim.Do("DELETE", "server/web1", "")
	sim.Do("PUT", "servicegroup", `{"servicegroup":{"servicegroupname":"shop","clttimeout":5}}`)
	assert.Equal(t, []string{"trueup_netscaler_server.web create", "trueup_netscaler_servicegroup.shop update"}, s.apply())
	assert.Equal(t, want, sim.Snapshot())
}

func TestAServerInUseIsRenamed(t *testing.T) {
	sim, s := startNetScaler(t)
	s.configure("shop", serverInGroup)
	s.apply()
	s.configure("shop", strings.ReplaceAll(serverInGroup, "web1", "web2"))
	s.apply()
	assert.ElementsMatch(t, []string{
		"server/web2", "servicegroup/shop",
		"servicegroup_servicegroupmember_binding/shop/web2/80", "servicegroup_servicegroupmember_binding/shop/web2/81",
	}, slices.Collect(maps.Keys(sim.Snapshot())))
}

func TestAFailedCreateIsFinishedNotReplaced(t *testing.T) {
	sim, s := startNetScaler(t)
	s.configure("shop", serverInGroup)
	bind := simulator.Matching("", "servicegroup_servicegroupmember_binding")
	sim.Inject(simulator.Fault{
		Match: func(r simulator.Request) bool { return r.Write && bind(r) }, Times: -1,
		Status: http.StatusBadRequest, Body: `{"errorcode":278,"message":"Invalid argument","severity":"ERROR"}`,
	})
	assert.Contains(t, s.fail("apply", "-auto-approve"), "Invalid argument")
	require.Contains(t, sim.Snapshot(), "servicegroup/shop")
	sim.ClearFaults()
	takeWrites(sim.Server)

	assert.Equal(t, []string{"trueup_netscaler_servicegroup.shop create"}, s.apply())
	assert.Len(t, sim.Snapshot(), 4)
	for _, write := range takeWrites(sim.Server) {
		assert.Regexp(t, `^(PUT|POST) .*/servicegroup_servicegroupmember_binding`, write)
	}
}

func TestANewOwnerTakesTheObjectsWithIt(t *testing.T) {
	long(t)
	sim, s := startNetScaler(t)
	s.configure("old", serverInGroup)
	s.apply()
	s.configure("new", serverInGroup)
	assert.Equal(t, []string{"trueup_netscaler_server.web update", "trueup_netscaler_servicegroup.shop update"}, s.apply())
	s.destroy()
	assert.Empty(t, sim.Snapshot())
}

func TestBadConfigurationFailsThePlan(t *testing.T) {
	sim, s := startNetScaler(t)
	s.configure("shop", strings.NewReplacer("2001:DB8:0::1", "192.0.2.300", "120s", "soon").Replace(serverInGroup))
	assert.Contains(t, s.fail("plan"), "192.0.2.300")
	s.configure("shop", strings.ReplaceAll(serverInGroup, "120s", "soon"))
	assert.Contains(t, s.fail("plan"), `clttimeout: time: invalid duration "soon"`)
	assert.Empty(t, sim.Requests())

	s = newStack(t, nil)
	s.configure("shop", `resource "trueup_bigip_pool" "shop" { name = "shop" }`)
	assert.Contains(t, s.fail("plan"), "BIGIP_HOST")
}

func TestABurstOfWritesIsSavedOnceHoweverLongThatTakes(t *testing.T) {
	t.Parallel()
	sim := netscalertest.NewServer()
	defer sim.Close()
	target, err := url.Parse(sim.URL)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.RawQuery, "action=save") && !testing.Short() {
			time.Sleep(2500 * time.Millisecond) // OpenTofu kills a provider two seconds after its last answer
		}
		proxy.ServeHTTP(w, r)
	}))
	defer slow.Close()

	s := newStack(t, append(sim.Env(), "NS_URL="+slow.URL))
	s.configure("shop", `
resource "trueup_netscaler_server" "web" {
  count     = 25
  name      = "web${count.index}"
  ipaddress = "192.0.2.${count.index + 1}"
}
resource "trueup_netscaler_servicegroup" "shop" {
  name        = "shop"
  servicetype = "HTTP"
}
resource "trueup_netscaler_servicegroup_contribution" "web" {
  name    = trueup_netscaler_servicegroup.shop.name
  members = [for s in trueup_netscaler_server.web : { server = s.name, port = 80 }]
}`)
	s.apply()
	assert.Empty(t, s.messages)
	assert.True(t, sim.Saved())
	assert.Len(t, slices.DeleteFunc(sim.Writes(), func(r simulator.Request) bool { return !isSave(r) }), 1)
	assert.Zero(t, sim.Logins())
}

func TestIgnoredChangesAreNotWritten(t *testing.T) {
	long(t)
	sim, s := startNetScaler(t)
	const group = `
resource "trueup_netscaler_servicegroup" "shop" {
  name        = "shop"
  servicetype = "HTTP"
  clttimeout  = 120
  comment     = "first"
  lifecycle { ignore_changes = [clttimeout] }
}`
	s.configure("shop", group)
	s.run("apply", "-auto-approve")
	sim.Do("PUT", "servicegroup", `{"servicegroup":{"servicegroupname":"shop","clttimeout":777}}`)
	s.configure("shop", strings.ReplaceAll(group, "first", "second"))
	s.run("apply", "-auto-approve")
	assert.Regexp(t, `777.*second`, sim.Snapshot()["servicegroup/shop"])
}
