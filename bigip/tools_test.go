package bigip_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

func TestOtherToolsObjectsAreLeftToThem(t *testing.T) {
	l := newWideLab(t)
	for _, made := range [][2]string{
		{"auth/partition", `{"name":"Tenant","description":"Updated by AS3 at Tue, 06 Oct 2020 18:27:20 GMT"}`},
		{"ltm/pool", `{"name":"/Tenant/web"}`},
		{"sys/folder", `{"name":"/Common/appsvcs"}`},
		{"sys/folder", `{"name":"/Common/Shared"}`},
		{"ltm/profile/tcp", `{"name":"/Common/Shared/t"}`},
		{"ltm/data-group/internal", `{"name":"____appsvcs_declaration-1601897418975","type":"integer"}`},
		{"ltm/node", `{"name":"192.0.2.1","metadata":[{"name":"references","value":"1"}]}`},
		{"sys/folder", `{"name":"/Common/mail.app"}`},
		{"ltm/monitor/smtp", `{"name":"/Common/mail.app/up","appService":"/Common/mail.app/mail"}`},
		{"auth/partition", `{"name":"kube"}`},
		{"ltm/virtual", `{"name":"/kube/ingress","destination":"198.51.100.1:80","metadata":[{"name":"user_agent","value":"k8s-bigip-ctlr-v1.14.0"}]}`},
		{"ltm/monitor/http", `{"name":"/kube/up"}`},
		{"ltm/pool", `{"name":"plain"}`},
	} {
		l.byHand("POST", made[0], made[1])
	}
	leftOut := map[string]string{}
	exported, err := l.Export(t.Context(), reconcile.ExportOptions{LeftOut: func(n reconcile.Note) { leftOut[n.ID.Key] = n.Text }})
	require.NoError(t, err)
	require.Len(t, exported, 1)
	assert.Len(t, leftOut, 12)
	assert.Contains(t, leftOut["/Tenant/web"], "AS3")
	assert.Contains(t, leftOut["/Common/mail.app/up"], "iApp")
	assert.Contains(t, leftOut["/kube/up"], "Kubernetes")

	for object, tool := range map[string]string{"/Tenant/web": "AS3", "/Tenant/new": "AS3", "/Common/mail.app/new": "iApp", "/kube/new": "Kubernetes"} {
		requireBlocked(t, l.plan(bigip.Pool{Name: object, SlowRampTime: new(time.Minute)}), tool, reconcile.TakeOver)
	}
	l.allowing(reconcile.TakeOver).sync(poolOf("/Tenant/web"), poolOf("/kube/new"))
	l.sync(bigip.Pool{Name: "/Tenant/web", Description: new("ours now"), Members: []bigip.Member{{Node: "/Common/192.0.2.1", Port: 80}}})
}

func TestPartitionsAndMarksFromTheEnvironment(t *testing.T) {
	t.Setenv("BIGIP_PARTITIONS", " /Shop, Blog  Common")
	t.Setenv("BIGIP_MARKS", "Description")
	config := bigip.ConfigFromEnv()
	assert.Equal(t, []string{"Shop", "Blog", "Common"}, config.Partitions)
	assert.True(t, config.MarksInDescription)
}
