package gce_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/reconcile"
)

// storedMark is an object of the owner "shop" as it is in users' projects.
type storedMark struct {
	object reconcile.Object
	// fields are those of its insert, but for name and description.
	fields, description string
	labels              []string
}

func (m storedMark) putInto(p *project) {
	key := m.object.ObjectID().Key
	cut := strings.LastIndexByte(key, '/')
	p.byHand("POST", key[:cut], fmt.Sprintf(`{"name":%q,"description":%q%s}`, key[cut+1:], m.description, m.fields))
	if m.labels != nil {
		labels := map[string]string{}
		for _, label := range m.labels {
			labels[label] = ""
		}
		p.byHand("POST", key+"/setLabels", toJSON(map[string]any{"labels": labels, "labelFingerprint": p.field(key, "labelFingerprint")}))
	}
}

func (m storedMark) assertIn(p *project) {
	key := m.object.ObjectID().Key
	description, _ := p.field(key, "description").(string)
	assert.Equal(p.t, m.description, description, key)
	stored, _ := p.field(key, "labels").(map[string]any)
	var labels []string
	for label, value := range stored {
		labels = append(labels, label)
		assert.Empty(p.t, value, label)
	}
	assert.ElementsMatch(p.t, m.labels, labels, key)
}

const vmFields = `,"machineType":"zones/us-central1-a/machineTypes/e2-small","networkInterfaces":[{}],
	"disks":[{"boot":true,"autoDelete":true,"initializeParams":{"sourceImage":"projects/debian-cloud/global/images/family/debian-12"}}]`

// oursAlone has every kind, each after those that it refers to.
func oursAlone() []storedMark {
	return []storedMark{
		{network, `,"autoCreateSubnetworks":false`, "[trueup:1:network:global/networks/net:shop]", nil},
		{subnet, `,"network":"global/networks/net","ipCidrRange":"10.0.0.0/24"`, "[trueup:1:subnetwork:regions/us-central1/subnetworks/sub:shop]", nil},
		{
			with(ssh, func(f *gce.Firewall) { f.Description = new("for us") }), `,"sourceRanges":["192.0.2.0/24"],"allowed":[{"IPProtocol":"tcp","ports":["22"]}]`,
			"for us [trueup:1:firewall:global/firewalls/ssh:shop]", nil,
		},
		{poolIP, "", "[trueup:1:address:regions/us-central1/addresses/a:shop]", nil},
		{vm("ours"), vmFields, "", []string{"trueup-000-1-cinstance-czones-sus--centra", "trueup-001-l1--a-sinstances-sours-cshop-e"}},
		{group("blue"), "", "[trueup:1:instanceGroup:zones/us-central1-a/instanceGroups/blue:shop]", nil},
		{legacyCheck, "", "[trueup:1:httpHealthCheck:global/httpHealthChecks/legacy:shop]", nil},
		{check, `,"type":"HTTP","httpHealthCheck":{}`, "[trueup:1:healthCheck:global/healthChecks/up:shop]", nil},
		{pool, "", "[trueup:1:targetPool:regions/us-central1/targetPools/lb:shop]", nil},
		{gce.BackendService{Name: "web"}, "", "[trueup:1:backendService:global/backendServices/web:shop]", nil},
		{routes, `,"defaultService":"global/backendServices/web"`, "[trueup:1:urlMap:global/urlMaps/web:shop]", nil},
		{oldCert, fmt.Sprintf(`,"certificate":%q,"privateKey":%q`, oldPair.Cert, oldPair.Key), "[trueup:1:sslCertificate:global/sslCertificates/shop:shop]", nil},
		{httpProxy, `,"urlMap":"global/urlMaps/web"`, "[trueup:1:targetHttpProxy:global/targetHttpProxies/web:shop]", nil},
		{
			httpsProxy, `,"urlMap":"global/urlMaps/web","sslCertificates":["global/sslCertificates/shop"]`,
			"[trueup:1:targetHttpsProxy:global/targetHttpsProxies/web:shop]", nil,
		},
		{httpRule, `,"portRange":"80","target":"global/targetHttpProxies/web"`, "[trueup:1:forwardingRule:global/forwardingRules/http:shop]", nil},
	}
}

// heldMark is an object that "shop" shares or keeps, and what a destroy leaves of its mark.
type heldMark struct {
	storedMark
	descriptionAfter string
	labelsAfter      []string
}

func sharedOrKept() []heldMark {
	const (
		vmPiece      = "trueup-000-1-cinstance-czones-sus--centra"
		addressPiece = "trueup-000-1-caddress-cglobal-saddresses-"
		keptNetwork  = "[trueup:1:network:global/networks/kept:shop:keep]"
		keptAddress  = "[trueup:1:address:global/addresses/kept:shop:keep]"
		firstOwner   = "[trueup:1:address:global/addresses/shared:green]"
	)
	return []heldMark{
		{
			storedMark{gce.HTTPHealthCheck{Name: "shared"}, "", "[trueup:1:httpHealthCheck:global/httpHealthChecks/shared:green+shop]", nil},
			"[trueup:1:httpHealthCheck:global/httpHealthChecks/shared:green]", nil,
		},
		{
			storedMark{gce.HTTPHealthCheck{Name: "kept", Description: new("old")}, "", "old [trueup:1:httpHealthCheck:global/httpHealthChecks/kept:shop:keep]", nil},
			"old", nil,
		},
		{
			storedMark{vm("shared"), vmFields, "", []string{vmPiece, "trueup-001-l1--a-sinstances-sshared-cgree", "trueup-002-n-pshop-e"}},
			"", []string{vmPiece, "trueup-001-l1--a-sinstances-sshared-cgree", "trueup-002-n-e"},
		},
		{storedMark{vm("kept"), vmFields, "", []string{vmPiece, "trueup-001-l1--a-sinstances-skept-cshop-c", "trueup-002-keep-e"}}, "", nil},
		{storedMark{gce.Address{Name: "shared"}, "", firstOwner, []string{addressPiece, "trueup-001-sshared-cgreen-pshop-e"}}, firstOwner, nil},
		{storedMark{gce.Address{Name: "kept"}, "", keptAddress, nil}, keptAddress, []string{"trueup-released"}},
		{storedMark{gce.Network{Name: "kept"}, `,"autoCreateSubnetworks":false`, keptNetwork, nil}, keptNetwork, nil},
	}
}

// These are in users' projects, so every release must read them as they are.
func TestStoredMarks(t *testing.T) {
	all := oursAlone()
	require.Len(t, all, len(gce.Schema().Kinds()))
	want := map[reconcile.ID]reconcile.Action{}
	for _, m := range all {
		want[m.object.ObjectID()] = reconcile.Delete
	}
	for _, m := range sharedOrKept() {
		if all = append(all, m.storedMark); m.object.ObjectID().Kind != "network" { // its mark cannot change
			want[m.object.ObjectID()] = reconcile.Release
		}
	}

	t.Run("read", func(t *testing.T) {
		p := newProject(t)
		released := storedMark{frontIP, "", "[trueup:1:address:global/addresses/front:shop]", []string{"trueup-released"}}
		released.putInto(p)
		var desired objects
		for _, m := range all {
			m.putInto(p)
			desired = append(desired, m.object)
		}
		assert.Empty(t, p.sync(desired...))

		plan, err := p.PlanDestroy(t.Context())
		require.NoError(t, err)
		got := map[reconcile.ID]reconcile.Action{}
		for _, c := range plan.Changes() {
			got[c.ID] = c.Action
		}
		assert.Equal(t, want, got)
		p.destroy()
		for _, m := range sharedOrKept() {
			storedMark{m.object, "", m.descriptionAfter, m.labelsAfter}.assertIn(p)
		}
	})

	t.Run("written", func(t *testing.T) {
		p := newProject(t)
		var desired, shared objects
		for _, m := range all {
			object := m.object
			if key := object.ObjectID().Key; strings.HasSuffix(key, "/kept") {
				object = reconcile.Retain(object)
			} else if strings.HasSuffix(key, "/shared") {
				shared = append(shared, object)
			}
			desired = append(desired, object)
		}
		green := *p
		green.Owner = "green"
		green.sync(shared...)
		p.sync(desired...)
		for _, m := range all {
			m.assertIn(p)
		}
	})
}
