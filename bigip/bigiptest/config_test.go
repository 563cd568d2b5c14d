package bigiptest_test

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

func TestRefusalsAndRespellings(t *testing.T) {
	for name, script := range map[string]string{
		"verbs": `
			POST ltm/pool {"name":"p","description":"a&b","monitor":"http"} => 200 | "fullPath":"p" | !"partition" | a&b | "/Common/http"
			POST ltm/pool {"name":"p"} => 409 | 01020066
			POST ltm/pool { => 400 | invalid JSON
			PATCH ltm/pool/~Common~p {"name":"p"} => 400 | one or more properties
			PATCH ltm/pool/~Common~p {"loadBalancingMode":"x"} => 400 | invalid property value
			PATCH ltm/pool/~Common~p/ {"slowRampTime":"3","future":1} => 200 | "slowRampTime":3 | "future":1 | a&b
			PUT ltm/pool/~Common~p {} => 200 | !monitor | "slowRampTime":10
			DELETE ltm/pool/~Common~q => 404 | 01020036
			GET ltm/nothing => 404 | not registered`,
		"collections": `
			GET ltm/node => 200 | "items":[]
			POST ltm/pool {"name":"a","members":["192.0.2.1:80"]}
			POST ltm/pool {"name":"b"}
			GET ltm/pool => 200 | !192.0.2.1
			GET ltm/pool?expandSubcollections=true => 200 | 192.0.2.1:80
			GET ltm/pool?$top=1&$select=name => 200 | [{"name":"a"}] | nextLink
			GET ltm/pool?$top=1&$skip=1&$select=name => 200 | [{"name":"b"}] | !nextLink`,
		"partitions and folders": `
			POST ltm/pool {"name":"p","partition":"A"} => 404 | folder (/A)
			POST auth/partition {"name":"A"} => 200 | "fullPath":"A"
			POST sys/folder {"name":"f","partition":"A"}
			POST ltm/pool {"name":"p","partition":"A","subPath":"f"} => 200 | "subPath":"f" | ~A~f~p
			POST ltm/virtual {"name":"v","destination":"192.0.2.1:80","pool":"/A/f/p"} => 400 | 01070726
			DELETE auth/partition/A => 400 | 0107082a
			DELETE ltm/pool/~A~f~p
			DELETE sys/folder/~A~f
			DELETE auth/partition/A
			GET sys/folder/~A => 404`,
		"addresses across partitions": `
			POST auth/partition {"name":"A"}
			POST ltm/virtual {"name":"v","partition":"A","destination":"192.0.2.1:80"}
			POST ltm/virtual {"name":"v","destination":"192.0.2.1:80"} => 400 | 01070333
			POST ltm/virtual {"name":"v","destination":"192.0.2.1:81"} => 400 | 0107176c`,
		"a virtual sent back as it was read": `
			POST ltm/virtual {"name":"v","destination":"192.0.2.1:80"} => 200 | creationTime
			PUT ltm/virtual/~Common~v {"destination":"192.0.2.1:80","creationTime":"2019-11-13T21:52:22Z"} => 400`,
		"route domains": `
			POST ltm/node {"name":"192.0.2.1%0"} => 200 | "address":"192.0.2.1"
			GET ltm/node/~Common~192.0.2.1%250
			POST ltm/node {"name":"n","address":"192.0.2.1%2"} => 400 | route domain 2
			POST net/route-domain {"name":"2","id":2}
			POST auth/partition {"name":"A","defaultRouteDomain":2}
			POST ltm/node {"name":"n","partition":"A","address":"192.0.2.1"} => 200 | "192.0.2.1%2"
			GET ltm/node?$filter=partition+eq+'A' => 200 | "address":"192.0.2.1" | !Common
			POST ltm/virtual {"name":"v","partition":"A","destination":"192.0.2.9:80"} => 200 | "/A/192.0.2.9%2:80" | "0.0.0.0%2/0"
			POST ltm/virtual {"name":"w","destination":"192.0.2.8%2:80","source":"0.0.0.0/0"} => 400`,
		"nodes and members": `
			POST ltm/node {"name":"n","address":"192.0.2.1","state":"user-down"} => 400
			POST ltm/node {"name":"n","address":"192.0.2.1"} => 200 | "unchecked"
			POST ltm/node {"name":"m","address":"192.0.2.1"} => 400 | 0107176c
			PATCH ltm/node/~Common~n {"address":"192.0.2.2"} => 400 | may not be specified
			PATCH ltm/node/~Common~n {"session":"monitor-enabled"} => 400 | 26214401
			POST ltm/pool {"name":"p","monitor":"min 1 of tcp http"} => 200 | min 1 of { /Common/tcp /Common/http }
			POST ltm/pool/~Common~p/members {"name":"192.0.2.1:80"} => 400 | 0107003a
			POST ltm/pool/~Common~p/members {"name":"n:80"} => 200 | monitor-enabled | "192.0.2.1"
			PATCH ltm/pool/~Common~p/members/~Common~n:80 {"address":"192.0.2.1"} => 400
			PATCH ltm/pool/~Common~p/members/~Common~n%3A80 {"session":"user-disabled","state":"user-down"} => 200 | user-down
			POST ltm/pool/~Common~p/members {"name":"2001:db8::1:80"} => 400
			POST ltm/pool/~Common~p/members {"name":"2001:db8::1.80"} => 200 | "address":"2001:db8::1"
			DELETE ltm/node/~Common~n => 400 | 01070110
			PATCH ltm/pool/~Common~p {"members":["missing:80"]} => 404
			GET ltm/pool/~Common~p/members/~Common~n:80 => 200 | user-down
			DELETE ltm/pool/~Common~p
			DELETE ltm/node/~Common~n`,
		"monitors": `
			POST ltm/monitor/http {"name":"m","recv":"a\"b"} => 400 | 01070642
			POST ltm/monitor/http {"name":"m","recv":"a\\\"b","password":"hush"} => 200 | "GET /\\r\\n" | $M$ | !hush | "generation":0
			POST ltm/monitor/tcp {"name":"m"} => 409
			GET ltm/monitor/tcp/~Common~m => 404
			PATCH ltm/monitor/http/~Common~m {"defaultsFrom":"http_head_f5"} => 400
			POST ltm/pool {"name":"p","monitor":"x"} => 400 | 01070022
			POST ltm/pool {"name":"p","monitor":"m"}
			PATCH ltm/monitor/http/~Common~m {"destination":"*:80"} => 400 | address type
			DELETE ltm/monitor/http/~Common~m => 400 | 01070083
			DELETE ltm/monitor/http/~Common~http_head_f5 => 400`,
		"virtuals": `
			POST ltm/virtual?expandSubcollections=true {"name":"v","destination":"192.0.2.1:80"} => 200 | fastL4 | "/Common/192.0.2.1:80" | "enabled":true
			POST ltm/virtual {"name":"w","destination":"192.0.2.1:80"} => 400 | 01070333
			DELETE ltm/virtual-address/~Common~192.0.2.1 => 400 | 01070344
			PATCH ltm/virtual/~Common~v {"persist":[{"name":"cookie"}]} => 400 | 01070309
			PATCH ltm/virtual/~Common~v {"rules":["_sys_https_redirect"]} => 400 | 01071912
			PATCH ltm/virtual/~Common~v {"ipProtocol":6,"profiles":["http","clientssl"],"persist":["cookie"],"disabled":true} => 200 | "tmDefault":"yes" | !"enabled":
			PATCH ltm/virtual/~Common~v {"enabled":false,"disabled":false} => 200 | "disabled":true
			DELETE ltm/virtual/~Common~v/profiles/~Common~tcp
			GET ltm/virtual/~Common~v/profiles => 200 | /Common/tcp | clientside
			POST ltm/virtual/~Common~v/profiles {"name":"f5-tcp-lan"} => 400 | 01070097
			PATCH ltm/virtual/~Common~v {"destination":"2001:DB8:0::1.443"} => 200 | "/Common/2001:db8::1.443" | "::/0"
			DELETE ltm/virtual/~Common~v
			GET ltm/virtual-address => 200 | 192.0.2.1 | !2001
			POST ltm/virtual {"name":"v","destination":"0.0.0.0:80"} => 200 | "/Common/any:80" | "mask":"any"`,
		"snat pools": `
			POST ltm/snatpool {"name":"s","members":["192.0.2.1"]} => 200 | ["/Common/192.0.2.1"] | snat-translation
			POST ltm/virtual {"name":"v","destination":"192.0.2.2:80","sourceAddressTranslation":{"type":"snat","pool":"s"}} => 200 | poolReference
			PATCH ltm/virtual/~Common~v {"sourceAddressTranslation":{"type":"automap"}}
			DELETE ltm/snatpool/~Common~s => 400 | 01070320
			PATCH ltm/virtual/~Common~v {"sourceAddressTranslation":{"pool":"none"}}
			DELETE ltm/snatpool/~Common~s
			GET ltm/snat-translation => 200 | "items":[]`,
		"data groups and rules": `
			POST ltm/data-group/internal {"name":"g"} => 400
			POST ltm/data-group/internal {"name":"g","type":"ip","records":[{"name":"192.0.2.1","data":"\"x\""}]} => 200 | {"data":"x","name":"192.0.2.1/32"}
			PATCH ltm/data-group/internal/~Common~g?options=records+add+{+192.0.2.1+} {"name":"g"} => 409
			PATCH ltm/data-group/internal/~Common~g?options=records+add+{+192.0.2.2+{+data+"a+b"+}+} {"name":"g"} => 200 | "a b" | "x"
			PATCH ltm/data-group/internal/~Common~g?options=records+delete+{+192.0.2.3+} {"name":"g"} => 404
			POST ltm/rule {"name":"r","apiAnonymous":"when X {"} => 400 | 01070151
			POST ltm/rule {"name":"r","apiAnonymous":"when X { pool p }"} => 400 | Unable to find pool
			POST ltm/rule {"name":"r","apiAnonymous":" when X { if {[class match [IP::client_addr] equals g]} { log \"é\" } }\n"} => 200 | "when X | é
			DELETE ltm/data-group/internal/~Common~g => 400 | 01070265`,
		"profiles": `
			POST ltm/profile/http {"name":"a","description":"d","hsts":{"mode":"enabled"},"metadata":[{"name":"k"}]} => 200 | "headerInsert":"none" | 16070400 | !metadata
			POST ltm/profile/http {"name":"b","defaultsFrom":"a"} => 200 | "mode":"enabled" | "description":"none"
			PATCH ltm/profile/http/~Common~a {"defaultsFrom":"b"} => 400
			DELETE ltm/profile/http/~Common~a => 400 | 01070265
			POST ltm/profile/client-ssl {"name":"c","tmOptions":["no-ssl"]} => 200 | "{ no-ssl }" | "inheritCertkeychain":"true"
			PATCH ltm/profile/client-ssl/~Common~c {"cert":"default.crt","certKeyChain":[]} => 400 | 01b4002a
			POST ltm/profile/tcp {"name":"t","defaultsFrom":"tcp-lan-optimized"} => 200 | "initCwnd":3 | "proxyBufferLow":98304
			POST ltm/persistence/cookie {"name":"k","expiration":"0:01:0:0","timeout":30} => 200 | "1:0:0" | "timeout":"30"`,
	} {
		t.Run(name, func(t *testing.T) { start(t, bigiptest.Options{}).play(script) })
	}
}

func TestBehaviors(t *testing.T) {
	scripts := map[string]string{
		"likeliest": `GET ltm/pool/~Common~p/members/~Common~x:1 => 404`,
		"old": `
			GET ltm/pool/~Common~p/members/~Common~x:1 => 200 | !address
			GET ltm/node => 200 | !items
			GET ltm/profile/client-ssl/~Common~clientssl => 200 | "tmOptions":[ | !caFile
			PATCH ltm/pool/~Common~p {"monitor":"min 1 of { http }"} => 400
			PATCH ltm/pool/~Common~p {"monitor":"http","description":"\u0026"} => 200 | "/Common/http " | "u0026"`,
		"strict": `
			PATCH ltm/pool/~Common~p?options=metadata+add+{+k+} {} => 400
			POST ltm/virtual {"name":"v","pool":"x"} => 400 | 01070734
			POST ltm/profile/http {"name":"h","future":1,"hsts":{"mode":"enabled"}} => 200 | !future
			PATCH ltm/profile/http/~Common~h {"hsts":{"preload":"enabled"}} => 200 | "mode":"disabled"`,
		"lenient": `
			POST ltm/rule {"name":"r","apiAnonymous":"when X { pool x }"}
			POST ltm/monitor/tcp {"name":"a"}
			POST ltm/monitor/tcp {"name":"b","defaultsFrom":"a"}
			PATCH ltm/monitor/tcp/~Common~a {"interval":7}
			GET ltm/monitor/tcp/~Common~b => 200 | "interval":7`,
		"respelling": `
			POST ltm/virtual {"name":"v","destination":"192.0.2.1:443"} => 200 | :https"
			POST ltm/monitor/http {"name":"m","send":"/?a\r\n"} => 200 | "/\\?a\\r\\n"
			POST ltm/profile/http {"name":"h","headerInsert":"{"} => 200 | "\\{"`,
		"ascii-rules": `POST ltm/rule {"name":"r","apiAnonymous":"# é"} => 400`,
	}
	for name, behavior := range bigiptest.Behaviors() {
		t.Run(name, func(t *testing.T) {
			c := start(t, bigiptest.Options{Behavior: behavior})
			c.play(`POST ltm/pool {"name":"p"}`)
			c.play(scripts[name])
		})
	}
}

func TestEphemerals(t *testing.T) {
	c := start(t, bigiptest.Options{})
	c.play(`POST ltm/pool {"name":"p","members":[{"name":"app:80","fqdn":{"tmName":"app.example.com","autopopulate":"enabled"}}]}
		GET ltm/node => 200 | _auto_198. | "any6"
		POST ltm/node {"name":"again","fqdn":{"tmName":"app.example.com"}} => 400`)
	c.SetDNS("app.example.com", netip.MustParseAddr("192.0.2.7"))
	c.play(`GET ltm/pool/~Common~p/members => 200 | _auto_192.0.2.7:80 | "ephemeral":"true" | !198.
		DELETE ltm/pool/~Common~p/members/~Common~_auto_192.0.2.7:80 => 400 | 0107189b
		POST ltm/node {"name":"192.0.2.7"} => 400 | 0107176c
		DELETE ltm/pool/~Common~p
		DELETE ltm/node/~Common~app
		GET ltm/node => 200 | "items":[]`)
	require.Empty(t, c.Snapshot())
}

func TestSnapshotIgnoresHistory(t *testing.T) {
	direct, roundabout := start(t, bigiptest.Options{}), start(t, bigiptest.Options{})
	direct.play(`POST ltm/virtual {"name":"v","destination":"192.0.2.1:80"}
		POST ltm/monitor/http {"name":"m","password":"a"}`)
	roundabout.play(`POST ltm/monitor/http {"name":"m","password":"b","interval":9}
		PATCH ltm/monitor/http/~Common~m {"password":"a","interval":5}
		POST ltm/virtual {"name":"v","destination":"192.0.2.1:81","description":"x","disabled":true,"metadata":[{"name":"k"}]}
		PATCH ltm/virtual/~Common~v {"destination":"192.0.2.1:80","description":"","enabled":true,"metadata":[]}`)
	require.Len(t, direct.Snapshot(), 3)
	require.Equal(t, direct.Snapshot(), roundabout.Snapshot())
}

func BenchmarkAddMember(b *testing.B) {
	s := bigiptest.NewServer()
	defer s.Close()
	s.Do("POST", "/mgmt/tm/ltm/pool", `{"name":"p"}`)
	for ip := netip.MustParseAddr("10.0.0.1"); b.Loop(); ip = ip.Next() {
		status, reply := s.Do("POST", "/mgmt/tm/ltm/pool/~Common~p/members", fmt.Sprintf(`{"name":"%s:80"}`, ip))
		require.Equal(b, 200, status, reply)
	}
}
