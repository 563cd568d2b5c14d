package netscalertest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/netscaler/netscalertest"
)

func TestRefusalsChangeNothing(t *testing.T) {
	sim := site(t, netscalertest.Behavior{})
	before := sim.Snapshot()
	for request, want := range map[string]int{
		`GET server/none`:               258,
		`GET service/none`:              344,
		`GET sslcertkey/none`:           1540,
		`GET server?args=colour:red`:    278,
		`GET lbvserver_service_binding`: 1095,
		`GET widget`:                    1232,

		`GET sslvserver_sslcertkey_binding/none`: 461,
		`GET sslvserver_sslcertkey_binding/lb`:   1544,
		`GET systemfile/x?args=filelocation:%2F`: 3441,

		`POST server {"name":"WEB1","ipaddress":"192.0.2.9"}`: 273,
		`POST server {"name":"a,b","ipaddress":"192.0.2.9"}`:  1075,
		`POST server {"name":"a","ipaddress":"192.0.2"}`:      1110,
		`POST server {"name":`:                                1233,
		`PUT server {"name":"web1","ipv6address":"NO"}`:       278,
		`PUT server {"name":"web1","ipaddress":"192.0.2.2"}`:  1335,
		`PUT server {"name":"web1"}`:                          1094,

		`POST server?action=unset {"name":"web1","ipaddress":true}`:                 278,
		`POST server?action=rename {"name":"web1","newname":"web2"}`:                273,
		`POST server?idempotent=yes {"name":"web1","td":3}`:                         1074,
		`POST lbvserver?action=disable {"name":"lb","graceful":"YES"}`:              278,
		`POST service {"name":"s","ip":"192.0.2.1","servicetype":"HTTP","port":80}`: 2305,
		`POST service {"name":"svc","ip":"192.0.2.7","servicetype":"TCP","port":1}`: 273,

		`PUT ` + member + ` {"servicegroupname":"pool","servername":"web1","port":80}`:                  273,
		`PUT ` + member + ` {"servicegroupname":"pool","servername":"web2","ip":"192.0.2.2","port":80}`: 1092,
		`PUT servicegroup {"servicegroupname":"pool","weight":2}`:                                       1093,
		`PUT lbvserver_servicegroup_binding {"name":"spare","servicegroupname":"pool","weight":2}`:      1093,
		`POST lbvserver {"name":"x","servicetype":"HTTP","ipv46":"198.51.100.1","port":443}`:            273,
		`POST lbvserver {"name":"x","servicetype":"HTTP","ipv46":"0.0.0.0"}`:                            1095,
		`PUT lbvserver {"name":"spare","backupvserver":"lb"}`:                                           2144,

		`PUT lbmonitor {"monitorname":"mon","interval":9}`:                          1095,
		`PUT lbmonitor {"monitorname":"mon","type":"TCP","interval":9}`:             2155,
		`PUT lbmonitor {"monitorname":"mon","type":"HTTP","interval":2}`:            2128,
		`PUT service_lbmonitor_binding {"name":"svc","monitor_name":"tcp-default"}`: 2165,
		`DELETE service_lbmonitor_binding/svc?args=monitor_name:tcp-default`:        2164,
		`DELETE service_lbmonitor_binding/svc?args=monitor_name:mon`:                2170,

		`DELETE lbmonitor/mon?args=type:HTTP`:  2131,
		`DELETE lbmonitor/http?args=type:HTTP`: 2132,
		`DELETE lbvserver/lb`:                  1371,
		`DELETE csaction/act`:                  1372,
		`DELETE cspolicy/p1`:                   810,
		`DELETE responderaction/go`:            832,
		`DELETE responderpolicy/Top_URL`:       3101,

		`DELETE responderaction/NOOP`:                                       537,
		`PUT responderaction {"name":"RESET","comment":"x"}`:                537,
		`POST responderaction {"name":"drop","type":"noop"}`:                273,
		`POST responderaction?action=rename {"name":"go","newname":"DROP"}`: 273,

		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"bare"}`:                                   695,
		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"bare","priority":5}`:                      1387,
		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"p1","priority":5,"targetlbvserver":"lb"}`: 1374,
		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"p1","priority":20}`:                       3041,
		`PUT csvserver_cspolicy_binding {"name":"lb","policyname":"p1","priority":20}`:                       478,
		`PUT cspolicy {"policyname":"p1","rule":"HTTP.REQ.URL.EQ(\"/)"}`:                                     3081,
		`PUT responderaction {"name":"go","responsestatuscode":200}`:                                         2905,
		`POST policystringmap {"name":"records"}`:                                                            1075,
	} {
		assert.Equal(t, want, try(t, sim, request), request)
		assert.Equal(t, before, sim.Snapshot(), request)
	}
}

func TestReadsBack(t *testing.T) {
	for _, c := range []struct{ write, read, want string }{
		{`GET nsconfig`, `service/svc`, `"clttimeout":180,`},
		{`GET nsconfig`, `lbvserver/lb`, `"clttimeout":"180"`},
		{`GET nsconfig`, `service_lbmonitor_binding/svc`, `"monitor_name":"tcp-default"`},
		{`GET nsconfig`, `server_servicegroup_binding/web1`, `"servicegroupname":"pool"`},
		{`GET nsconfig`, `server_binding?bulkbindings=yes`, `"server_service_binding":[{"name":"web1"`},
		{`GET nsconfig`, `server?count=yes&filter=name:/web/`, `"__count":2`},
		{`GET nsconfig`, `server?pagesize=1&pageno=2&attrs=name`, `[{"name":"web2"}]`},
		{`PUT lbmonitor {"monitorname":"mon","type":"http","interval":60}`, `lbmonitor/mon?attrs=interval,units3`, `{"interval":1,"monitorname":"mon","units3":"MIN"}`},
		{`PUT lbvserver {"name":"lb","persistencetype":"cookieinsert","timeout":0}`, `lbvserver/lb`, `"timeout":0`},
		{`PUT lbvserver {"name":"lb","servicename":"svc","weight":7}`, `lbvserver_service_binding/lb`, `"weight":"7"`},
		{`PUT servicegroup {"servicegroupname":"pool","servername":"web1","port":80,"weight":7}`, member + `/pool`, `"weight":"7"`},
		{`PUT servicegroup {"servicegroupname":"pool","monitor_name_svc":"mon","dup_weight":7}`, `servicegroup_lbmonitor_binding/pool`, `"monweight":"7"`},
		{`POST servicegroup?action=disable {"servicegroupname":"pool","servername":"web1","port":80}`, member + `/pool`, `"state":"DISABLED"`},
		{`POST lbmonitor?action=disable {"monitorname":"mon","servicegroupname":"pool"}`, `servicegroup_lbmonitor_binding/pool`, `"monstate":"DISABLED"`},
		{`POST server?action=disable {"name":"web1"}`, `service/svc`, `"svrstate":"OUT OF SERVICE"`},
		{`POST server?action=rename {"name":"web1","newname":"a#b c"}`, `server_service_binding/a%2523b%2520c`, `"servicename":"svc"`},
		{`POST server?idempotent=yes {"name":"web1","ipaddress":"2001:DB8:0::1","td":0}`, `service/svc`, `"ipaddress":"2001:db8::1"`},
		{`POST lbvserver?action=unset {"name":"lb","backupvserver":true}`, `lbvserver/lb?attrs=backupvserver`, `[{"name":"lb"}]`},
		{`PUT ` + member + ` {"servicegroupname":"pool","ip":"192.0.2.9","port":"*"}`, `server_servicegroup_binding/192.0.2.9`, `"port":65535`},
		{`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"rp","priority":10}`, `csvserver_responderpolicy_binding/cs`, `"gotopriorityexpression":"END"`},
		{`DELETE server/web1`, member + `/pool`, `{"errorcode":0,"message":"Done","severity":"NONE"}`},
		{`DELETE policystringmap_pattern_binding/ledger?args=key:a%2Cb%3Ac`, `policystringmap_pattern_binding/ledger?count=yes`, `"__count":0`},
		{`POST nsfeature?action=disable {"feature":["cs"]}`, `nsfeature`, `"cs":false`},
	} {
		assert.Contains(t, must(t, site(t, netscalertest.Behavior{}), c.write, "GET "+c.read), c.want, c.write)
	}
}

func TestBehaviors(t *testing.T) {
	for request, want := range map[string][3]int{
		`GET server/WEB1`:        {0, 258, 0},
		`DELETE server/web1`:     {0, 315, 0},
		`DELETE service/svc`:     {0, 1325, 0},
		`DELETE lbvserver/spare`: {0, 315, 0},

		`PUT server {"name":"web1","comment":""}`:                                      {1094, 1107, 0},
		`PUT ` + member + ` {"servicegroupname":"pool","servername":"none","port":1}`:  {258, 351, 258},
		`DELETE lbvserver_service_binding/spare?args=servicename:svc`:                  {1303, 1303, 258},
		`PUT csvserver_lbvserver_binding {"name":"cs","lbvserver":"spare"}`:            {0, 273, 0},
		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"p1","priority":30}`: {0, 273, 0},
		`PUT csvserver_cspolicy_binding {"name":"cs","policyname":"p1","priority":20}`: {3041, 273, 3117},
	} {
		for i, name := range []string{"likeliest", "strict", "quirky"} {
			assert.Equal(t, want[i], try(t, site(t, netscalertest.Behaviors()[name]), request), "%s: %s", name, request)
		}
	}
}

func TestSnapshotIgnoresTheRoute(t *testing.T) {
	direct, roundabout := site(t, netscalertest.Behavior{}), site(t, netscalertest.Behavior{})
	must(t, roundabout,
		`PUT lbvserver {"name":"lb","lbmethod":"LEASTCONNECTION","clttimeout":5}`,
		`POST lbvserver?action=unset {"name":"lb","clttimeout":true}`,
		`DELETE `+member+`/pool?args=servername:web1,port:80`,
		`PUT `+member+` {"servicegroupname":"POOL","ip":"192.0.2.1","port":80,"weight":5}`,
		`POST servicegroup?action=unset {"servicegroupname":"pool","servername":"web1","port":80,"weight":true}`,
	)
	assert.Equal(t, direct.Snapshot(), roundabout.Snapshot())
	assert.Contains(t, direct.Snapshot(), member+"/pool/web1/80")
	assert.Empty(t, start(t, netscalertest.Options{Partitions: []string{"blue"}}).Snapshot())
}

func BenchmarkBindMember(b *testing.B) {
	sim := start(b, netscalertest.Options{})
	must(b, sim, `POST servicegroup {"servicegroupname":"pool","servicetype":"HTTP"}`)
	for i := 0; b.Loop(); i++ {
		must(b, sim, fmt.Sprintf(`PUT %s {"servicegroupname":"pool","ip":"2001:db8::%x:%x","port":80}`, member, i>>16, i&0xffff))
	}
}
