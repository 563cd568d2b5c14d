package gridscale_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/reconcile"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	publicKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 deploy"
	password  = "correct-horse-battery"
	userData  = "I2Nsb3VkLWNvbmZpZwpzZWNyZXQ6IDE="
	anyRisk   = reconcile.Downtime | reconcile.DataLoss
)

type (
	objects  = []reconcile.Object
	storages = []gridscale.ServerStorage
	nics     = []gridscale.ServerNetwork
	ips      = []gridscale.ServerIP
)

// project is a simulator, a client and a reconciler for the owner "shop".
type project struct {
	*gridscaletest.Server
	reconcile.Reconciler
	t      *testing.T
	client *gridscale.Client
	// names holds every UUID that was ever seen, so that writes can be shown by name.
	names map[string]string
}

func unlimited(behavior gridscaletest.Behavior) (*gridscaletest.Server, error) {
	return gridscaletest.Start(gridscaletest.Options{Behavior: behavior, RateLimit: gridscaletest.RateLimit{Requests: gridscaletest.Unlimited}})
}

func startSimulator(t testing.TB, behavior gridscaletest.Behavior) *gridscaletest.Server {
	t.Helper()
	sim, err := unlimited(behavior)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func connect(t testing.TB, config gridscale.Config) *gridscale.Client {
	t.Helper()
	client, err := gridscale.NewClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return client
}

func newProject(t *testing.T, behavior gridscaletest.Behavior, edits ...func(*gridscale.Config)) *project {
	t.Helper()
	sim := startSimulator(t, behavior)
	config := sim.Config()
	for _, edit := range edits {
		edit(&config)
	}
	client := connect(t, config)
	return &project{sim, reconcile.Reconciler{Target: client, Owner: "shop"}, t, client, map[string]string{}}
}

func likeliest(t *testing.T, edits ...func(*gridscale.Config)) *project {
	t.Helper()
	return newProject(t, gridscaletest.Behavior{}, edits...)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("long, and has no concurrency of its own")
	}
}

// everyBehavior runs test on each thing that the API might do.
func everyBehavior(t *testing.T, test func(*testing.T, *project), edits ...func(*gridscale.Config)) {
	t.Helper()
	for name, behavior := range gridscaletest.Behaviors() {
		if !testing.Short() || name == "slow" {
			t.Run(name, func(t *testing.T) { test(t, newProject(t, behavior, edits...)) })
		}
	}
}

func disableHotplug(config *gridscale.Config) { config.DisableHotplug = true }

func (p *project) plan(desired ...reconcile.Object) *reconcile.Plan {
	p.t.Helper()
	plan, err := p.Plan(p.t.Context(), desired)
	require.NoError(p.t, err)
	return plan
}

// sync applies desired, checks that it has converged, and returns the writes.
func (p *project) sync(desired ...reconcile.Object) []string {
	p.t.Helper()
	writes, err := p.try(desired...)
	require.NoError(p.t, err)
	again := p.plan(desired...)
	require.Empty(p.t, again.Changes(), "%s", again)
	require.Empty(p.t, again.Blockers(), "%s", again)
	return writes
}

var (
	uuidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	markPattern = regexp.MustCompile(`"trueup-\d{3}-[^"]*"(,"trueup-\d{3}-[^"]*")*`)
)

// try applies desired and returns the writes that were accepted or refused for
// good, with names for UUIDs and MARK for a mark's labels.
func (p *project) try(desired ...reconcile.Object) (writes []string, err error) {
	p.learnNames()
	p.ClearRequests()
	_, err = p.Sync(p.t.Context(), desired)
	p.learnNames()
	for _, w := range p.Writes() {
		if w.Status != http.StatusFailedDependency {
			line := strings.TrimSpace(w.Method + " " + strings.TrimPrefix(w.Path, "/objects/") + " " + w.Body)
			line = uuidPattern.ReplaceAllStringFunc(line, func(uuid string) string { return p.names[uuid] })
			writes = append(writes, markPattern.ReplaceAllString(line, "MARK"))
		}
	}
	return writes, err
}

func (p *project) learnNames() {
	var learn func(collection string)
	learn = func(collection string) {
		_, body := p.Do(http.MethodGet, "/objects/"+collection, "")
		var reply map[string]map[string]struct{ Name string }
		_ = json.Unmarshal([]byte(body), &reply) // an empty list has several spellings
		for _, all := range reply {
			for uuid, object := range all {
				if p.names[uuid] == "" {
					p.names[uuid] = object.Name
				}
				if collection == "storages" {
					learn("storages/" + uuid + "/snapshot_schedules")
				}
			}
		}
	}
	for _, collection := range strings.Fields("sshkeys storages networks ips firewalls servers loadbalancers templates isoimages") {
		learn(collection)
	}
}

// byHand makes a request as someone in the panel would, and returns the UUID of
// what it made.
func (p *project) byHand(method, path, body string) string {
	p.t.Helper()
	status, reply := p.Do(method, "/objects/"+path, body)
	require.Less(p.t, status, 300, reply)
	return uuidPattern.FindString(regexp.MustCompile(`"(object|server)_uuid":"[^"]*"`).FindString(reply))
}

func (p *project) uuid(kind, name string) string {
	p.t.Helper()
	uuids := p.UUIDs(kind, name)
	require.Len(p.t, uuids, 1, "%s %s", kind, name)
	return uuids[0]
}

// needs lists the permissions that the plan's blockers ask for.
func needs(plan *reconcile.Plan) (all reconcile.Permission) {
	for _, blocker := range plan.Blockers() {
		all |= blocker.Permission
	}
	return all
}

func disk(name string) gridscale.Storage { return gridscale.Storage{Name: name, Capacity: 10} }

func web() gridscale.Server { return gridscale.Server{Name: "web", Cores: 2, Memory: 2, Power: true} }

const (
	shutDown = "PATCH servers/web/shutdown {}"
	start    = `PATCH servers/web/power {"power":true}`
)

// inOneCycle is writes between a shutdown and a start of the server "web".
func inOneCycle(writes ...string) []string {
	return append(append([]string{shutDown}, writes...), start)
}

// shop uses every kind and nearly every field.
func shop() objects {
	ssh := gridscale.Rule{Order: 1, Action: gridscale.Accept, Protocol: gridscale.TCP, DstPort: "22", SrcCIDR: "192.0.2.7", Comment: `"ssh", for us`}
	dhcp := gridscale.Rule{Action: gridscale.Accept, Protocol: gridscale.UDP, DstPort: "67:68"}
	return objects{
		gridscale.SSHKey{Name: "deploy", SSHKey: publicKey + "\n"},
		gridscale.Storage{Name: "root", Capacity: 10, Labels: map[string]bool{"prod": true}, Template: &gridscale.StorageTemplate{
			Name: gridscaletest.TemplateName, SSHKeys: []string{"deploy"}, Password: password, PasswordType: gridscale.PasswordPlain, Hostname: "web",
		}},
		gridscale.Storage{Name: "data", Capacity: 20, StorageType: gridscale.StorageHigh},
		gridscale.SnapshotSchedule{Name: "nightly", Storage: "data", RunInterval: 24 * time.Hour, KeepSnapshots: 3},
		gridscale.Network{
			Name: "lan", L2Security: new(true), DHCPActive: new(true), DHCPRange: "10.0.0.0/24",
			DHCPDNS: new("10.0.0.53"), DHCPReservedSubnet: []string{"10.0.0.128/26", "10.0.0.64/26"},
		},
		gridscale.IP{Name: "web4", Family: 4, ReverseDNS: new("web.example.com")},
		gridscale.IP{Name: "front4", Family: 4},
		gridscale.IP{Name: "front6", Family: 6},
		gridscale.Firewall{Name: "edge", Rules: gridscale.Rules{V4In: []gridscale.Rule{ssh, dhcp}}},
		gridscale.Server{
			Name: "web", Cores: 2, Memory: 4, Power: true, AvailabilityZone: new(gridscale.ZoneA), AutoRecovery: new(false), UserData: new(userData),
			Storages: storages{{Name: "root"}, {Name: "data"}},
			Networks: nics{
				{Name: gridscale.PublicNetwork, FirewallTemplate: "edge"},
				{Name: "lan", PinnedIP: new("10.0.0.10"), L3Security: []string{"10.0.0.10"}, Firewall: gridscale.Rules{V4In: []gridscale.Rule{dhcp}}},
			},
			PublicIPs: ips{{Name: "web4"}},
			ISOImages: []gridscale.ServerISOImage{{Name: gridscaletest.ISOImageName, BootDevice: new(false)}},
		},
		gridscale.LoadBalancer{
			Name: "front", ListenIPv4: "front4", ListenIPv6: "front6", Algorithm: gridscale.LeastConn,
			ForwardingRules: []gridscale.ForwardingRule{
				{Mode: gridscale.ModeHTTP, ListenPort: 443, TargetPort: 80, LetsEncryptSSL: "example.com"},
				{Mode: gridscale.ModeTCP, ListenPort: 22, TargetPort: 22},
			},
			BackendServers: []gridscale.BackendServer{{IP: "web4"}, {Host: "spare.example.com", Weight: new(0), ProxyProtocol: new(gridscale.ProxyV2)}},
		},
	}
}
