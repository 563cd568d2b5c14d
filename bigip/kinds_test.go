package bigip_test

import (
	"net/http"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/bigip/gtm"
	"github.com/trueup/trueup/bigip/ltm"
	"github.com/trueup/trueup/bigip/messagerouting"
	"github.com/trueup/trueup/bigip/network"
	"github.com/trueup/trueup/bigip/profile"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func allKinds(c *bigip.Config) { c.Kinds = all.Kinds() }

func newWideLab(t *testing.T) *lab { return newLabWith(t, bigiptest.Options{}, allKinds) }

// groundwork is what the objects of everyKind refer to.
func groundwork() objects {
	return objects{
		poolOf("p"),
		ltm.File{Name: "f", Content: "a"}, ltm.DataGroupFile{Name: "f", Type: bigip.DataGroupString, Content: "a := 1,"},
		ltm.AddressList{Name: "al", Addresses: []string{"192.0.2.0/28"}},
		gtm.Datacenter{Name: "dc"},
		gtm.Server{Name: "s", Datacenter: "dc", Addresses: []gtm.ServerAddress{{Name: "192.0.2.9"}}, VirtualServers: []gtm.VirtualServer{
			{Name: "v", Destination: "192.0.2.9:80"}, {Name: "/Common/w", Destination: "192.0.2.9:443"},
		}},
		gtm.PoolA{Name: "p"}, gtm.PoolCNAME{Name: "p"},
	}
}

// starts holds the kinds that need more than a name, or whose lists are worth changing.
// The second object, if any, is what the first becomes.
func starts() [][]reconcile.Object {
	const x = "x"
	cert := certificate(x)
	return [][]reconcile.Object{
		{bigip.Partition{Name: x}}, {cert, certificate(x)}, {bigip.Node{Name: x, Address: "192.0.2.1"}},
		{bigip.SNATPool{Name: x, Members: []string{"203.0.113.1"}}}, {bigip.DataGroup{Name: x, Type: bigip.DataGroupIP}},
		{bigip.Rule{Name: x}, bigip.Rule{Name: x, APIAnonymous: "when CLIENT_ACCEPTED { reject }"}},
		{bigip.Virtual{Name: x, Destination: "198.51.100.1:80"}, bigip.Virtual{
			Name: x, Destination: "198.51.100.1:80", LastHopPool: new("p"), ClonePools: []bigip.ClonePool{{Name: "p", Context: bigip.ContextServerSide}},
		}},
		{ltm.VirtualAddress{Name: x, Address: "198.51.100.7"}}, {ltm.SNATTranslation{Name: "203.0.113.7"}},
		{ltm.SNAT{Name: x, Origins: []string{"10.0.0.0/8"}, Automap: new(true)}}, {ltm.NAT{Name: x, OriginatingAddress: "10.0.0.1", TranslationAddress: "203.0.113.9"}},
		{ltm.TrafficMatchingCriteria{Name: x}, ltm.TrafficMatchingCriteria{Name: x, SourceAddressList: new("al"), DestinationPortInline: new("443")}},
		{ltm.AddressList{Name: x, Addresses: []string{"192.0.2.1"}}, ltm.AddressList{Name: x, AddressLists: []string{"al"}}},
		{ltm.PortList{Name: x, Ports: []string{"80"}}, ltm.PortList{Name: x, Ports: []string{"443", "8000-8080"}}},
		{ltm.CipherRule{Name: x, Cipher: "ECDHE"}}, {ltm.CipherGroup{Name: x, Allow: []string{"f5-secure"}}, ltm.CipherGroup{Name: x, Allow: []string{"f5-ecc"}, Exclude: []string{"f5-aes"}}},
		{ltm.DataGroupFile{Name: x, Type: bigip.DataGroupIP, Content: "host 192.0.2.1,"}, ltm.DataGroupFile{Name: x, Type: bigip.DataGroupIP, Content: "host 192.0.2.2,"}},
		{ltm.File{Name: x, Content: "1"}, ltm.File{Name: x, Content: "2"}}, {ltm.MonitorScript{Name: x, Content: "1"}, ltm.MonitorScript{Name: x, Content: "2"}},
		{ltm.RevocationList{Name: x, Content: "1"}, ltm.RevocationList{Name: x, Content: "2"}},
		{ltm.ExternalDataGroup{Name: x, ExternalFileName: "f"}}, {ltm.IFile{Name: x, FileName: "f"}},
		{profile.Rewrite{Name: x}, profile.Rewrite{Name: x, URIRules: []profile.URIRule{{Name: "r", Client: profile.RewriteURI{Path: new("/a/")}, Server: profile.RewriteURI{Path: new("/b/")}}}}},
		{profile.TDR{Name: x}, profile.TDR{Name: x, Filters: []profile.TDRFilter{{Name: "f", ConditionPattern1: profile.TDRCondition{FieldName: new("a")}}}}},
		{profile.MessageRateLimit{Name: x}, profile.MessageRateLimit{Name: x, ActionEgress: profile.RateLimitLevels{Limit50: profile.RateLimitActions{Priority4: new("drop-25")}}}},
		{messagerouting.SIPTransport{Name: x, Profiles: []string{"tcp"}}, messagerouting.SIPTransport{Name: x, Profiles: []string{"udp", "sipsession"}}},
		{network.VLAN{Name: x, Interfaces: []network.Interface{{Name: "1.1"}}}, network.VLAN{Name: x, Interfaces: []network.Interface{{Name: "1.1", Tagged: new(true)}, {Name: "1.2"}}}},
		{network.RouteDomain{Name: x, ID: 7}}, {network.SelfIP{Name: x, Address: "192.0.2.200/24", VLAN: "internal"}, network.SelfIP{Name: x, Address: "192.0.2.200/24", VLAN: "external", AllowService: []string{"all"}}},
		{network.Route{Name: x, Network: "default", Blackhole: new(true)}, network.Route{Name: x, Network: "0.0.0.0/0", Pool: "p"}},
		{gtm.Server{Name: x, Datacenter: "dc", Addresses: []gtm.ServerAddress{{Name: "192.0.2.8"}}}, gtm.Server{
			Name: x, Datacenter: "dc", Monitors: []string{"bigip", "tcp"}, MinMonitors: new(1), VirtualServers: []gtm.VirtualServer{{Name: "v", Destination: "192.0.2.8:80", Enabled: new(false)}},
		}},
		{gtm.ProberPool{Name: x}, gtm.ProberPool{Name: x, Members: []gtm.Prober{{Name: "s", Order: new(1)}}}},
		{gtm.Rule{Name: x}, gtm.Rule{Name: x, APIAnonymous: "when DNS_REQUEST { drop }"}},
		{gtm.PoolA{Name: x, Members: []gtm.Member{{Name: "s:v"}}}, gtm.PoolA{Name: x, Members: []gtm.Member{{Name: "s:/Common/w", Ratio: new(2), Monitors: []string{"https"}}}}},
		{gtm.PoolCNAME{Name: x}, gtm.PoolCNAME{Name: x, Members: []gtm.CNAMEMember{{Name: "cdn.example.net", StaticTarget: new(true)}}}},
		{gtm.WideIPA{Name: x}, gtm.WideIPA{Name: x, Pools: []gtm.PoolRefA{{Name: "p", Order: new(1)}}, CNAMEPools: []gtm.PoolRefCNAME{{Name: "p"}}, LastResortPool: new("p")}},
	}
}

// everyKind gives the objects to start from and to change to, by a name for the test.
func everyKind() map[string][]reconcile.Object {
	cases := map[string][]reconcile.Object{}
	for _, kind := range bigip.SchemaWith(all.Kinds()...).Kinds() {
		object := reflect.New(kind.Type()).Elem()
		object.FieldByName("Name").SetString("x")
		cases[kind.Name()] = objects{object.Interface().(reconcile.Object)}
	}
	for _, start := range starts() {
		cases[start[0].ObjectID().Kind] = start
	}
	delete(cases, "monitor")
	delete(cases, "gtm-monitor")
	for _, name := range bigip.MonitorHTTP.Values() {
		cases["monitor "+name] = objects{bigip.Monitor{Name: "x", Type: bigip.MonitorType(name)}}
	}
	for _, name := range gtm.MonitorHTTP.Values() {
		cases["gtm-monitor "+name] = objects{gtm.Monitor{Name: "x", Type: gtm.MonitorType(name)}}
	}
	return cases
}

// withOtherSettings gives object another value in each switch, number and duration
// that the device shows for it, and a description.
func withOtherSettings(object, onDevice reconcile.Object) reconcile.Object {
	changed := reflect.New(reflect.TypeOf(object)).Elem()
	changed.Set(reflect.ValueOf(object))
	fields, _ := reconcile.FieldsOf(changed.Type())
	for _, f := range fields {
		now := reflect.ValueOf(onDevice).FieldByIndex(f.Index)
		tied := slices.Contains([]string{"defaultRouteDomain", "inheritCertkeychain", "minMonitors", "vlansEnabled"}, f.Name)
		if f.Name == "description" {
			changed.FieldByIndex(f.Index).Set(reflect.ValueOf(new("changed")))
		} else if f.Class == reconcile.Mutable && !tied && now.Kind() == reflect.Pointer && !now.IsNil() {
			switch value := now.Elem().Interface().(type) {
			case bool:
				changed.FieldByIndex(f.Index).Set(reflect.ValueOf(new(!value)))
			case int:
				changed.FieldByIndex(f.Index).Set(reflect.ValueOf(new(value + 1)))
			case time.Duration:
				changed.FieldByIndex(f.Index).Set(reflect.ValueOf(new(value%time.Hour + time.Second)))
			}
		}
	}
	return changed.Interface().(reconcile.Object)
}

func TestEveryKindIsCreatedChangedSettledAndRemoved(t *testing.T) {
	// The device drops what its own tables lack, so a wrong name cannot settle.
	l := newLabWith(t, bigiptest.Options{Behavior: bigiptest.Behavior{DropUnknown: true, RefuseUnchangedFixed: true}}, allKinds).allowing(reconcile.Downtime)
	l.as("ground").sync(groundwork()...)
	l.Partial = true
	for name, versions := range everyKind() {
		t.Run(name, func(t *testing.T) {
			l := *l
			l.t = t
			require.NotEmpty(t, l.sync(versions[0]))
			found, err := l.Read(t.Context(), versions[0])
			require.NoError(t, err)

			changed := withOtherSettings(versions[len(versions)-1], found.Object)
			changes := l.plan(changed).Changes()
			require.Len(t, changes, 1)
			require.Equal(t, reconcile.Update, changes[0].Action)
			l.sync(changed)

			l.sync(reconcile.Absent(changed))
			_, err = l.Read(t.Context(), changed)
			require.ErrorIs(t, err, reconcile.ErrNotFound)
		})
	}
	l.Partial = false
	l.destroy()
	l.as("ground").destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestEveryKindSaysHowItWasChecked(t *testing.T) {
	for _, kind := range bigip.SchemaWith(all.Kinds()...).Kinds() {
		assert.Contains(t, kind.Checked(), "simulator", kind.Name())
	}
}

func TestNewDeviceExportsNothing(t *testing.T) {
	l := newWideLab(t)
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Empty(t, exported)
}

func TestMoreKindsCostAReleasedManifestNoRequests(t *testing.T) {
	reads := func(configure func(*bigip.Config)) map[string]bool {
		l, desired := newLabWith(t, bigiptest.Options{}, configure), application(certificate("site.crt"))
		_, err := l.Sync(t.Context(), desired)
		require.NoError(t, err)
		apply := len(l.sim.Requests())
		l.plan(desired...)
		t.Logf("requests of the first apply: %d, of the next plan: %d", apply, len(l.sim.Requests())-apply)
		assert.LessOrEqual(t, apply, 139)
		paths := map[string]bool{}
		for _, r := range l.sim.Requests() {
			if r.Method == http.MethodGet {
				paths[r.Path] = true
			}
		}
		return paths
	}
	assert.Equal(t, reads(func(*bigip.Config) {}), reads(allKinds))
}

func TestMonitorsOfOtherTypesAreFoundAgain(t *testing.T) {
	l := newLab(t)
	udp := bigip.Monitor{Name: "up", Type: bigip.MonitorUDP, Send: new("ping"), Debug: new(true)}
	pool := bigip.Pool{Name: "web", Monitors: []string{"up"}}
	l.sync(udp, pool)
	l.sync(bigip.Monitor{Name: "up", Type: bigip.MonitorICMP, Destination: "*"}, pool)

	partial := l.reconnect(func(*bigip.Config) {})
	partial.Partial = true
	partial.sync(bigip.Monitor{Name: "up", Type: bigip.MonitorTCP}, pool)
	partial.sync(udp, pool)
	l.reconnect(func(*bigip.Config) {}).sync(poolOf("web"))
	assert.Equal(t, []string{"ltm/pool/Common/web"}, l.contents())

	l.byHand("POST", "ltm/monitor/dns", `{"name":"theirs","qname":"example.com"}`)
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{"monitor"}})
	require.NoError(t, err)
	require.Len(t, exported, 1)
	assert.Equal(t, reconcile.Adopt, l.plan(exported...).Changes()[0].Action)
}

func TestMessagesAreRoutedThroughKindsThatNameEachOther(t *testing.T) {
	l := newWideLab(t)
	virtual := bigip.Virtual{Name: "sip", Destination: "198.51.100.1:5060", Profiles: []bigip.VirtualProfile{{Name: "udp"}, {Name: "calls"}, {Name: "sipsession"}}}
	l.sync(virtual, messagerouting.SIPRouter{Name: "calls", Routes: []string{"all"}}, messagerouting.SIPRoute{Name: "all", Peers: []string{"proxies"}},
		messagerouting.SIPPeer{Name: "proxies", Pool: new("p")}, poolOf("p"))
	assert.Empty(t, l.plan(virtual).Changes(), "the virtual holds them all")

	virtual.Name, virtual.Destination = "second", "198.51.100.2:5060"
	released := l.reconnect(func(*bigip.Config) {}).as("other")
	released.sync(virtual)
	released.destroy()
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestTypeOfProfileThatTheVersionLacksIsNotAskedFor(t *testing.T) {
	l := newWideLab(t)
	l.replay("ltm/profile", []byte(`{"kind":"tm:ltm:profile:profilecollectionstate","items":[{"reference":{"link":"https://localhost/mgmt/tm/ltm/profile/udp?ver=14.1"}}]}`))
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("GET", "ltm/profile/tdr"), Times: -1, Status: 404, Body: `{"code":404,"message":"Public URI path not registered"}`})
	_, err := l.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	blockers := l.plan(profile.TDR{Name: "t"}, profile.UDP{Name: "u"}).Blockers()
	require.Len(t, blockers, 1)
	assert.Contains(t, blockers[0].Reason, "has no ltm/profile/tdr")
}

func TestMonitorVariablesAreSetChangedAndRemoved(t *testing.T) {
	l := newLab(t)
	monitor := func(variables map[string]*string) bigip.Monitor {
		return bigip.Monitor{Name: "script", Type: bigip.MonitorExternal, Variables: variables}
	}
	l.sync(monitor(map[string]*string{"URI": new("/up"), "RECV": new("200 OK"), "HOST": new("shop")}))
	l.sync(monitor(map[string]*string{"URI": new("/health"), "HOST": nil}))
	assert.Equal(t, map[string]*string{"URI": new("/health"), "RECV": new("200 OK")}, get(l, monitor(nil)).Variables)
	for _, bad := range []map[string]*string{{"a b": new("c")}, {"A": new("none")}} {
		_, err := l.Plan(t.Context(), objects{monitor(bad)})
		assert.ErrorIs(t, err, reconcile.ErrInvalid)
	}
}

// nameserver is a kind that the package lacks.
type nameserver struct {
	Name        string  `json:"name" trueup:"key"`
	Partition   string  `json:"partition" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath" trueup:"key"`
	Address     string  `json:"address" trueup:"required" f5:"address"`
	Port        int     `json:"port"`
	RouteDomain *string `json:"routeDomain" f5:"to=route-domain"`
}

func (n nameserver) ObjectID() reconcile.ID {
	return bigip.ObjectID("dns-nameserver", n.Partition, n.SubPath, n.Name)
}

// banner is a type of profile that the package lacks.
type banner struct {
	Name        string  `json:"name" trueup:"key"`
	Partition   string  `json:"partition" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath" trueup:"key"`
	Description *string `json:"description"`
	Pool        string  `json:"pool" trueup:"ref=pool" f5:"to=pool"`
}

func (b banner) ObjectID() reconcile.ID {
	return bigip.ObjectID("profile-banner", b.Partition, b.SubPath, b.Name)
}

func TestKindsOfTheCallersOwn(t *testing.T) {
	l := newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) {
		c.Kinds = []bigip.Kind{{Object: nameserver{}, Collection: "ltm/dns/nameserver"}, {Object: banner{}, Collection: "ltm/profile/banner"}}
	})
	require.NoError(t, l.sim.AddKind(bigiptest.Kind{Collection: "ltm/dns/nameserver", Fields: []bigiptest.Field{{Name: "address"}, {Name: "port", Type: bigiptest.Number, Default: "53"}}}))
	require.NoError(t, l.sim.AddKind(bigiptest.Kind{Collection: "ltm/profile/banner", Fields: []bigiptest.Field{{Name: "pool", RefersTo: "ltm/pool"}}}))
	virtual := bigip.Virtual{Name: "/P/v", Destination: "198.51.100.1:80", Profiles: []bigip.VirtualProfile{{Name: "b"}}, IPProtocol: bigip.ProtocolTCP}
	l.sync(virtual, banner{Name: "/P/b", Pool: "web"}, poolOf("/P/web"), nameserver{Name: "/P/n", Address: "192.0.2.53"}, bigip.Partition{Name: "P"})
	assert.True(t, l.sim.Saved())
	assert.Equal(t, 53, get(l, nameserver{Name: "/P/n"}).Port)

	l.sync(virtual, bigip.Partition{Name: "P"})
	assert.Subset(t, l.contents(), []string{"ltm/profile/banner/P/b", "ltm/pool/P/web"}, "the virtual holds the profile, and that the pool")
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

type nameless struct{ Port int }

func (nameless) ObjectID() reconcile.ID { return reconcile.ID{Kind: "nameless"} }

type mistagged struct {
	nameserver
	Members []string `json:"members" f5:"sub"`
}

func TestBadKindIsAnError(t *testing.T) {
	for want, kind := range map[string]bigip.Kind{
		"nil is not a struct":         {Collection: "ltm/x"},
		"is not a struct":             {Object: (*nameserver)(nil), Collection: "ltm/x"},
		"is not a path below":         {Object: nameserver{}, Collection: "/mgmt/tm/ltm/x?y"},
		"needs a string field":        {Object: nameless{}, Collection: "ltm/x"},
		"sub needs a list of structs": {Object: mistagged{}, Collection: "ltm/x"},
		"two kinds have this name":    {Object: bigip.Pool{}, Collection: "ltm/x"},
	} {
		_, err := bigip.NewClient(bigip.Config{URL: "https://127.0.0.1", Username: "u", Password: "p", Kinds: []bigip.Kind{kind}})
		assert.ErrorContains(t, err, want)
		assert.Error(t, bigip.SchemaWith(kind).Err())
	}
}

func TestRawCall(t *testing.T) {
	l := newLab(t)
	var reply struct{ FullPath string }
	require.NoError(t, l.client.Do(t.Context(), "POST", "ltm/pool", map[string]string{"name": "web", "partition": "Common"}, nil))
	l.sim.ExpireLogins()
	require.NoError(t, l.client.Do(t.Context(), "GET", "/mgmt/tm/ltm/pool/~Common~web?$select=fullPath", nil, &reply))
	assert.Equal(t, "/Common/web", reply.FullPath)
	assert.ErrorIs(t, l.client.Do(t.Context(), "DELETE", "ltm/pool/~Common~none", nil, nil), reconcile.ErrNotFound)
}
