package netscalertest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

func catalogSite(t *testing.T) *netscalertest.Server {
	sim := site(t, netscalertest.Behavior{})
	must(t, sim,
		`POST policypatset {"name":"paths"}`, `PUT policypatset_pattern_binding {"name":"paths","string":"/a"}`,
		`POST policyexpression {"name":"is_api","value":"HTTP.REQ.URL.STARTSWITH_ANY(\"paths\")"}`,
		`POST rewriteaction {"name":"add","type":"insert_http_header","target":"X-A","stringbuilderexpr":"\"a\""}`,
		`POST rewritepolicy [{"name":"rw","rule":"is_api && true","action":"add"},{"name":"rw2","rule":"true","action":"NOREWRITE"}]`,
		`PUT lbvserver_rewritepolicy_binding {"name":"lb","policyname":"rw","priority":1,"bindpoint":"REQUEST"}`,
		`PUT rewriteglobal_rewritepolicy_binding {"policyname":"rw2","priority":1}`,
		`POST sslcipher {"ciphergroupname":"strong"}`, `POST sslprofile [{"name":"front"},{"name":"back","sslprofiletype":"BackEnd"}]`,
		`PUT sslvserver {"vservername":"cs","sslprofile":"front"}`, `PUT sslvserver_sslciphersuite_binding {"vservername":"cs","ciphername":"strong"}`,
		`POST nstcpprofile {"name":"tcp"}`, `PUT lbvserver {"name":"lb","tcpprofilename":"tcp"}`,
		`POST gslbsite {"sitename":"east","siteipaddress":"192.0.2.50"}`,
		`POST gslbservice {"servicename":"gs","ip":"192.0.2.1","servicetype":"HTTP","port":80,"sitename":"east"}`,
		`POST gslbvserver {"name":"gv","servicetype":"TCP"}`,
		`POST dnsaddrec {"hostname":"www.example.com","ipaddress":"192.0.2.1"}`,
	)
	return sim
}

func TestCatalogueRefusals(t *testing.T) {
	sim := catalogSite(t)
	before := sim.Snapshot()
	for request, code := range map[string]int{
		`DELETE policypatset/paths`: 315, `DELETE policyexpression/is_api`: 315, `DELETE rewriteaction/add`: 832, `DELETE rewritepolicy/rw`: 810,
		`DELETE rewritepolicy/rw2`: 810, `DELETE sslcipher/strong`: 315, `DELETE sslprofile/front`: 315, `DELETE nstcpprofile/tcp`: 315,
		`DELETE gslbsite/east`: 315, `DELETE nstcpprofile/nstcp_default_profile`: 257, `DELETE lbparameter`: 1240, `POST lbparameter {}`: 1240,
		`POST rewritepolicy {"name":"x","rule":"HTTP.REQ.URL.CONTAINS_ANY(\"none\")","action":"add"}`: 258,
		`POST rewritepolicy {"name":"x","rule":"true","action":"none"}`:                               258,
		`POST rewritepolicy {"name":"rp","rule":"true","action":"add"}`:                               273,
		`POST rewriteaction {"name":"x","type":"replace","target":"HTTP.REQ.URL"}`:                    1095,
		`PUT rewriteaction {"name":"add","type":"replace"}`:                                           278,
		`PUT lbvserver_rewritepolicy_binding {"name":"lb","policyname":"rw2","priority":1}`:           3041,
		`PUT sslvserver {"vservername":"lb","tls1":"DISABLED"}`:                                       1544,
		`PUT sslvserver {"vservername":"cs","sslprofile":"back"}`:                                     1074,
		`PUT sslprofile_sslcipher_binding {"name":"front","ciphername":"none"}`:                       258,
		`PUT gslbvserver_gslbservice_binding {"name":"gv","servicename":"gs"}`:                        1304,
		`POST gslbvserver {"name":"lb","servicetype":"HTTP"}`:                                         273,
		`POST dnscnamerec {"aliasname":"WWW.example.com.","canonicalname":"a.example.com"}`:           273,
		`POST dnsaddrec {"hostname":"a.example.com","ipaddress":"2001:db8::1"}`:                       1110,
		`PUT interface {"id":"9/9","mtu":9000}`:                                                       0,
		`PUT server {"name":"web1","comment":"` + strings.Repeat("x", 256) + `"}`:                     1106,
	} {
		assert.Equal(t, code, try(t, sim, request), request)
	}
	must(t, sim, `POST interface?action=unset {"id":"9/9","mtu":true}`)
	assert.Equal(t, before, sim.Snapshot())
}

func TestCatalogueReplies(t *testing.T) {
	sim := catalogSite(t)
	must(t, sim, `PUT lbparameter {"httponlycookieflag":"DISABLED"}`, `DELETE sslvserver_ecccurve_binding/cs?args=ecccurvename:P_224`)
	for path, want := range map[string]string{
		"lbparameter":                                               `"lbparameter":\{.*"httponlycookieflag":"DISABLED"`,
		"rewriteglobal_rewritepolicy_binding":                       `\[\{"numpol":"1","type":"REQ_DEFAULT"\}\]`,
		"sslvserver":                                                `"sslprofile":"front".*"vservername":"cs"`,
		"sslvserver_binding?bulkbindings=yes":                       `"ciphername":"DEFAULT".*"ciphername":"strong"`,
		"sslvserver_ecccurve_binding/cs":                            `P_256[^P]*P_384[^P]*P_521`,
		"sslprofile_sslcipher_binding/back":                         `"cipheraliasname":"DEFAULT_BACKEND","cipherpriority":"1"`,
		"policypatset_pattern_binding/paths":                        `"String":"/a".*"index":"1"`,
		"server_binding/web1":                                       `server_gslbservice_binding`,
		"nstcpprofile/nstcp_default_profile":                        `"builtin"`,
		"dnsaddrec/www.example.com":                                 `"ttl":"3600"`,
		"rewriteglobal_rewritepolicy_binding?args=type:REQ_DEFAULT": `"policyname":"rw2"`,
	} {
		assert.Regexp(t, want, must(t, sim, "GET "+path))
	}
	assert.JSONEq(t, `{"httponlycookieflag":"DISABLED"}`, sim.Snapshot()["lbparameter"])
}

func TestAddKind(t *testing.T) {
	sim := site(t, netscalertest.Behavior{})
	require.NoError(t, sim.AddKind(netscalertest.Kind{Name: "shield", Fields: []netscalertest.Field{
		{Name: "mode", Values: []string{"WATCH", "BLOCK"}, Default: "WATCH", Fixed: true},
		{Name: "rate", Type: netscalertest.QuotedNumber, Required: true}, {Name: "token", Secret: true}, {Name: "sink", Refers: []string{"server"}},
	}}))
	require.NoError(t, sim.AddKind(netscalertest.Kind{Name: "lbvserver_shield_binding", Key: []string{"name", "shieldname"}}))
	must(t, sim, `POST shield {"name":"s","rate":5,"token":"hush","sink":"web2"}`, `PUT lbvserver_shield_binding {"name":"lb","shieldname":"s"}`)
	assert.Contains(t, must(t, sim, "GET shield/s"), `[{"mode":"WATCH","name":"s","rate":"5","sink":"web2"}]`)
	assert.Contains(t, must(t, sim, "GET lbvserver_binding/lb"), `"shieldname":"s"`)
	for request, code := range map[string]int{
		`POST shield {"name":"t"}`: 1095, `PUT shield {"name":"s","mode":"BLOCK"}`: 278, `DELETE shield/s`: 315, `DELETE server/web2`: 315,
	} {
		assert.Equal(t, code, try(t, sim, request), request)
	}
	assert.Equal(t, 1232, try(t, start(t, netscalertest.Options{}), "GET shield"), "another simulator is not taught")

	for want, kind := range map[string]netscalertest.Kind{
		"has objects already": {Name: "shield"}, "not the name": {}, "two key fields": {Name: "a_b_binding"},
		"unknown kind": {Name: "a", Fields: []netscalertest.Field{{Name: "b", Refers: []string{"c"}}}},
		"unknown type": {Name: "a", Fields: []netscalertest.Field{{Name: "b", Type: 99}}},
	} {
		assert.ErrorContains(t, sim.AddKind(kind), want)
	}
}
