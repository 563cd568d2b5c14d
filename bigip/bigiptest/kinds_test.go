package bigiptest_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

func TestWhatF5sProviderAsksFor(t *testing.T) {
	c := start(t, bigiptest.Options{})
	c.play(`GET net/self => 200 | selfcollectionstate
		GET cli/version => 200 | "active":{"description":"14.1.2.1"}
		POST ltm/virtual {"name":"v","destination":"192.0.2.1:80","persist":[{"name":"/Common/hash"}],"fallbackPersistence":"/Common/universal"}`)
	for _, monitor := range []string{"ftp", "ldap", "mssql", "mysql", "postgresql", "smtp"} {
		c.play("GET ltm/monitor/" + monitor + ` => 200 | "fullPath":"/Common/` + monitor + `"`)
	}
}

func TestPoliciesChangeThroughDrafts(t *testing.T) {
	start(t, bigiptest.Options{}).play(`POST ltm/policy {"name":"p"} => 400 | try specifying a draft folder
		POST ltm/pool {"name":"api"}
		POST ltm/policy {"name":"/Common/Drafts/p","rules":[{"name":"a","conditions":[{"name":"0","httpUri":true,"path":true,"values":["/"]}]}]}
		POST ltm/policy {"command":"publish","name":"/Common/Drafts/p"} => 200 | "status":"published" | "requires":["http"]
		GET ltm/policy/~Common~Drafts~p => 404
		GET ltm/policy/~Common~p?expandSubcollections=true => 200 | "equals":true | "caseInsensitive":true | "request":true
		POST ltm/virtual {"name":"v","destination":"192.0.2.1:80","policies":["p"]} => 400 | 010716d9
		PATCH ltm/policy/~Common~p {"description":"x"} => 400
		DELETE ltm/policy/~Common~p/rules/a => 400
		PATCH ltm/policy/~Common~p?options=create-draft {}
		PATCH ltm/policy/~Common~p?options=create-draft {} => 409
		PATCH ltm/policy/~Common~Drafts~p/rules/a {"actions":[{"name":"0","forward":true,"select":true,"pool":"missing"}]} => 404
		PATCH ltm/policy/~Common~Drafts~p/rules/a {"actions":[{"name":"0","forward":true,"select":true,"pool":"api"}]}
		GET ltm/policy/~Common~p?expandSubcollections=true => 200 | !api
		POST ltm/policy {"command":"publish","name":"/Common/Drafts/p"}
		DELETE ltm/pool/api => 400 | 01070265`)
}

func TestDNSObjectsHoldEachOther(t *testing.T) {
	c := start(t, bigiptest.Options{})
	c.play(`POST gtm/server {"name":"s","addresses":[{"name":"192.0.2.1"}]} => 400 | datacenter
		POST gtm/datacenter {"name":"dc"}
		POST gtm/server {"name":"s","datacenter":"dc","devices":[{"name":"d","addresses":[{"name":"192.0.2.1"}]}]} => 200 | "deviceName":"d"
		POST gtm/pool/a {"name":"p","members":[{"name":"s:/Common/web"}]} => 400 | 01070226
		POST gtm/server/s/virtual-servers {"name":"/Common/web","destination":"192.0.2.1:80","monitor":"https"}
		POST gtm/pool/a {"name":"p","members":[{"name":"s:/Common/web"}]}
		PATCH gtm/pool/a/p/members/~Common~s:~Common~web {"disabled":true} => 200 | "disabled":true | !"enabled":true
		DELETE gtm/server/s/virtual-servers/~Common~web => 400
		POST gtm/wideip/a {"name":"www.example.com","lastResortPool":"a p"} => 200 | "lastResortPool":"a /Common/p"
		DELETE gtm/pool/a/p => 400 | 01070265`)
	c.SetProvisioned("gtm", false)
	c.play(`GET gtm/server => 400 | not provisioned`)
}

func TestRoutesNeedASelfIP(t *testing.T) {
	start(t, bigiptest.Options{}).play(`POST net/route {"name":"r","network":"0.0.0.0/0","gw":"192.0.2.254"} => 400 | 01070330
		POST net/vlan {"name":"v","tag":4093} => 400 | tag 4093 already exists
		POST net/vlan {"name":"v","interfaces":[{"name":"1.1","tagged":true}]} => 200 | "tag":4092
		POST net/self {"name":"s","address":"192.0.2.1%7/24","vlan":"v"} => 400 | route domain 7
		POST net/self {"name":"s","address":"192.0.2.1/24","vlan":"v","allowService":"default"} => 200 | "allowService":["default"]
		POST net/route {"name":"r","network":"0.0.0.0/0","gw":"192.0.2.254"} => 200 | "network":"default"
		DELETE net/self/s => 400
		DELETE net/vlan/v => 400`)
}

func TestTaughtKind(t *testing.T) {
	c := start(t, bigiptest.Options{})
	nameserver := bigiptest.Kind{Collection: "ltm/dns/nameserver", Fields: []bigiptest.Field{
		{Name: "address", Required: true, CreateOnly: true},
		{Name: "port", Type: bigiptest.Number, Default: "53"},
		{Name: "routeDomain", RefersTo: "net/route-domain"},
		{Name: "mode", Values: []string{"a", "b"}},
	}}
	require.NoError(t, c.AddKind(nameserver))
	require.Error(t, c.AddKind(nameserver))
	require.Error(t, c.AddKind(bigiptest.Kind{Collection: "a/b", Fields: []bigiptest.Field{{Name: "n", Type: bigiptest.Number, Default: "x"}}}))
	c.play(`POST ltm/dns/nameserver {"name":"n"} => 400 | is required
		POST ltm/dns/nameserver {"name":"n","address":"192.0.2.1","routeDomain":"7"} => 404
		POST ltm/dns/nameserver {"name":"n","address":"192.0.2.1","mode":"c"} => 400
		POST ltm/dns/nameserver {"name":"n","address":"192.0.2.1"} => 200 | "port":53
		PATCH ltm/dns/nameserver/n {"address":"192.0.2.2"} => 400`)
}
