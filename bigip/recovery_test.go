package bigip_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func TestMemberIsPutBackIfItsSuccessorIsRefused(t *testing.T) {
	for name, also := range map[string]*simulator.Fault{
		"plainly":                     nil,
		"after a lost reply":          {Match: simulator.Matching("DELETE", "/members/"), After: true},
		"after a request that failed": {Match: simulator.Matching("POST", "/members", `"autopopulate":"enabled"`)},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t).allowing(reconcile.Downtime)
			node := bigip.Node{Name: "api", FQDN: bigip.FQDN{Name: "api.example.com"}}
			member := bigip.Member{Node: "api", Port: 443, Ratio: 3, State: bigip.Disabled}
			l.sync(node, bigip.Pool{Name: "web", Members: []bigip.Member{member}})
			before := l.sim.Snapshot()

			if also != nil {
				l.sim.Inject(*also)
			}
			l.sim.Inject(simulator.Fault{
				Match: simulator.Matching("POST", "/members", `"autopopulate":"enabled"`), Times: -1,
				Status: 400, Body: `{"code":400,"message":"01070734:3: Configuration error: refused"}`,
			})
			member.FQDN.Autopopulate = new(true)
			_, err := l.Sync(t.Context(), objects{node, bigip.Pool{Name: "web", Members: []bigip.Member{member}}})
			require.ErrorContains(t, err, "refused")
			assert.Equal(t, before, l.sim.Snapshot())
		})
	}
}

func syncStatus(overall string, details ...string) string {
	var entries []string
	for i, detail := range details {
		entries = append(entries, fmt.Sprintf(`"%d":{"nestedStats":{"entries":{"details":{"description":%q}}}}`, i, detail))
	}
	return fmt.Sprintf(`{"entries":{"0":{"nestedStats":{"entries":{"status":{"description":%q},
		"https://localhost/mgmt/tm/cm/syncStatus/0/details":{"nestedStats":{"entries":{%s}}}}}}}}`, overall, strings.Join(entries, ","))
}

func TestConfigSyncWaitsForItsOwnGroupAndItsOwnSync(t *testing.T) {
	const failed = "pair (Sync Failure): A validation error occurred while syncing to a remote device"
	for name, c := range map[string]struct {
		status      string
		skip, times int
		peerBehind  bool
		want        string
	}{
		"another group fails":      {status: syncStatus("Sync Failure", "gtm (Sync Failure): no", "pair (In Sync): yes"), times: -1},
		"another group is pending": {status: syncStatus("Changes Pending", "gtm (Changes Pending): later"), times: -1},
		"an old failure lingers":   {status: syncStatus("Sync Failure", failed), times: 2},
		"an old success lingers":   {status: syncStatus("In Sync", "pair (In Sync): yes"), times: 3, peerBehind: true, want: "Sync Failure"},
		"this sync fails":          {status: syncStatus("Sync Failure", failed), skip: 1, times: -1, peerBehind: true, want: "validation error"},
		"it fails as it did":       {status: syncStatus("Sync Failure", failed), times: -1, peerBehind: true, want: "validation error"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLabWith(t, bigiptest.Options{DeviceGroup: "pair"}, func(c *bigip.Config) { c.DeviceGroup = "pair" })
			l.sim.FailSyncs(c.peerBehind)
			l.sim.Inject(simulator.Fault{Match: simulator.Matching("GET", "sync-status"), Skip: c.skip, Times: c.times, Status: 200, Body: c.status})
			_, err := l.Sync(t.Context(), objects{poolOf("web")})
			if c.want != "" {
				require.ErrorContains(t, err, c.want)
				return
			}
			require.NoError(t, err)
			assert.True(t, l.sim.Synced())
		})
	}
}

func TestTroubleWithASaveTaskStartsNoSecondOne(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"failed polls":         {Match: simulator.Matching("GET", "task/sys/config"), Times: 12},
		"a start that is lost": {Match: simulator.Matching("PUT", "task/sys/config")},
		"a reply that is lost": {Match: simulator.Matching("PUT", "task/sys/config"), After: true},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.byHand("POST", "ltm/pool", `{"name":"web"}`)
			l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "tm/sys/config"), Status: 400, Body: `{"message":"TimeoutException"}`})
			l.sim.Inject(fault)
			require.NoError(t, l.client.Save(t.Context()))
			assert.True(t, l.sim.Saved())
			assert.Equal(t, 1, l.posts("task/sys/config"))
		})
	}
}

func TestRemovalOfAnUploadThatHadNoEffectIsRepeated(t *testing.T) {
	l := newLab(t)
	l.sim.Inject(simulator.Fault{Match: simulator.Matching("POST", "unix-rm"), Status: 200, Body: `{}`})
	l.sync(certificate("site.crt"))
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

func TestDeleteThatHadNoEffectLeavesNoKey(t *testing.T) {
	for _, file := range []string{"ssl-key", "ssl-cert", "trueup-ledger"} {
		l := newLab(t)
		l.sync(certificate("site.crt"))
		l.sim.Inject(simulator.Fault{Match: simulator.Matching("DELETE", file), Status: 200})
		l.destroy()
		assert.Empty(t, l.sim.Snapshot(), file)
	}
}

func TestEmptyLedgerIsRemoved(t *testing.T) {
	l := newLab(t)
	l.byHand("POST", "ltm/data-group/internal", `{"name":"trueup-ledger","type":"string"}`)
	l.destroy()
	assert.Empty(t, l.sim.Snapshot())
}

// cannedTransport answers logins and readiness itself, and all else with reply.
type cannedTransport func(*http.Request) string

func (reply cannedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	var body string
	switch {
	case strings.HasSuffix(r.URL.Path, "/login"):
		body = `{"token":{"token":"canned-token"}}`
	case strings.HasSuffix(r.URL.Path, "/sys/provision"):
		body = `{"kind":"collectionstate","items":[{"name":"gtm"},{"name":"avr"}]}`
	case strings.HasSuffix(r.URL.Path, "/sys/ready"):
		body = `{"entries":{"0":{"nestedStats":{"entries":{
			"configReady":{"description":"yes"},"licenseReady":{"description":"yes"},"provisionReady":{"description":"yes"}}}}}}`
	default:
		body = reply(r)
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body)), Request: r}, nil
}

func cannedClient(t *testing.T, reply cannedTransport) *bigip.Client {
	config := bigip.Config{URL: "http://127.0.0.1:1", Username: "u", Password: "canned-password", Kinds: all.Kinds()}
	config.Transport.HTTPClient, config.Transport.Retry.Attempts = &http.Client{Transport: reply}, 1
	client, err := bigip.NewClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func TestEndlessFreshPagesAreRefused(t *testing.T) {
	var pages atomic.Int64
	client := cannedClient(t, func(*http.Request) string {
		return fmt.Sprintf(`{"kind":"collectionstate","nextLink":"https://localhost/mgmt/tm/ltm/pool?$skip=%d"}`, pages.Add(1))
	})
	_, err := client.Pools.List(t.Context())
	assert.ErrorContains(t, err, "more than 1000 pages")
}

// FuzzReply gives every kind the same item.
func FuzzReply(f *testing.F) {
	for _, seed := range []string{
		`null`, `{"name":"a"}`, `{"name":"a","persist":[null],"records":[null],"certKeyChain":"{ a }","metadata":[null,1]}`,
		`{"name":"a","membersReference":{"items":[null,{"name":"b:80","fqdn":1}]},"profilesReference":{"items":[1]}}`,
		`{"name":"a","destination":":0","monitor":"min 1 of","persist":{},"clonePools":[null],"fqdn":[],"description":7}`,
		`{"name":"a","rulesReference":{"items":[null,{"actionsReference":{"items":[null]}}]},"address":"%","members":[[]]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, item string) {
		client := cannedClient(t, func(r *http.Request) string {
			if strings.Contains(r.URL.Path, "~") {
				return item
			}
			return `{"kind":"collectionstate","items":[` + item + `]}`
		})
		r := reconcile.Reconciler{Target: client, Owner: "shop"}
		for _, kind := range client.Driver().Kinds() {
			exported, err := r.Export(t.Context(), reconcile.ExportOptions{Kinds: []string{kind.Name()}})
			require.True(t, err == nil || len(exported) == 0)
		}
	})
}
