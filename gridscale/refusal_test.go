package gridscale_test

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/simulator"
)

func conflict(times int, words ...string) simulator.Fault {
	return simulator.Fault{Match: simulator.Matching(words[0], words[1:]...), Times: times, Status: http.StatusConflict, Body: `{"description":"not now"}`}
}

func TestPassingConflictIsRetried(t *testing.T) {
	p := likeliest(t)
	p.Allow = anyRisk
	server := web()
	p.Inject(conflict(2, http.MethodPost))
	p.sync(server, disk("data"))

	server.Cores = 4
	p.Inject(conflict(5, http.MethodPatch, "/power"))
	p.Inject(conflict(1, http.MethodDelete))
	p.sync(server)
	assert.Len(t, p.Snapshot(), 1)
}

func TestServerThatCannotStartIsSaidToBeOff(t *testing.T) {
	p := likeliest(t)
	p.Allow = anyRisk
	server := web()
	p.sync(server)
	server.Cores = 4
	p.Inject(conflict(6, http.MethodPatch, "/power"))
	_, err := p.try(server)
	require.ErrorContains(t, err, "the server was changed, but is left off")
	assert.Equal(t, []string{start}, p.sync(server))

	p.Inject(conflict(-1, http.MethodDelete))
	_, err = p.try(disk("data"))
	require.ErrorIs(t, err, reconcile.ErrInUse)
	require.ErrorContains(t, err, "the server is left off")
}

func TestWhatMadeRoomIsPutBack(t *testing.T) {
	for collection, attach := range map[string]func(*gridscale.Server, string){
		"storages": func(s *gridscale.Server, name string) { s.Storages = storages{{Name: name}} },
		"ips":      func(s *gridscale.Server, name string) { s.PublicIPs = ips{{Name: name}} },
		"networks": func(s *gridscale.Server, name string) {
			s.Networks = nics{{Name: name, BootDevice: new(true), PinnedIP: new("192.168.121.9"), L3Security: []string{"10.0.0.1"}}}
		},
	} {
		t.Run(collection, func(t *testing.T) {
			with := func(attached string) (all objects) {
				for _, name := range []string{"old", "new"} {
					all = append(all, disk(name), gridscale.IP{Name: name, Family: 4}, gridscale.Network{Name: name, DHCPActive: new(true)})
				}
				server := web()
				attach(&server, attached)
				return append(all, server)
			}
			p := likeliest(t)
			p.Allow = anyRisk
			p.sync(with("old")...)
			before := p.Snapshot()
			p.FailNext(gridscaletest.Failure{Match: simulator.Matching(http.MethodPost, "/"+collection), Message: "no room"})
			_, err := p.try(with("new")...)
			require.ErrorContains(t, err, "what had made room was put back; the server was started again")
			assert.Equal(t, before, p.Snapshot())
		})
	}
}

// The API holds firewalls that no declaration may describe.
func TestExportNamesWhatWouldNotLoad(t *testing.T) {
	p := likeliest(t)
	p.byHand(http.MethodPost, "storages", `{"name":"data","capacity":1}`)
	p.byHand(http.MethodPost, "firewalls", `{"name":"tied","rules":{"rules-v4-in":[
		{"order":1,"action":"accept","protocol":"tcp","dst_port":22},{"order":1,"action":"drop","protocol":"tcp"}]}}`)
	p.byHand(http.MethodPost, "sshkeys", `{"name":"","sshkey":"`+publicKey+`"}`)
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	var text bytes.Buffer
	omissions, err := manifest.Export(&text, p.client, "shop", exported)
	require.NoError(t, err)
	var kinds []string
	for _, omission := range omissions {
		kinds = append(kinds, omission.ID.Kind)
	}
	assert.Equal(t, []string{"sshkey", "firewall"}, kinds)
	assert.Contains(t, text.String(), "name: data")
}
