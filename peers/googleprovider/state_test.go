package googleprovider

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/tfstate"
)

const rootModule = `
module "checks" { source = "./checks" }
data "google_compute_network" "net" { name = google_compute_network.net.name }
resource "terraform_data" "note" {}
resource "google_compute_network" "net" {
  name                    = "net"
  auto_create_subnetworks = false
}
resource "google_compute_instance_group" "web" {
  count   = 2
  name    = "web-${count.index}"
  network = data.google_compute_network.net.id
}
resource "google_compute_instance_group_named_port" "http" {
  group = google_compute_instance_group.web[0].name
  zone  = "us-central1-a"
  name  = "http"
  port  = 80
}
resource "google_compute_ssl_certificate" "shop" {
  name        = "shop"
  certificate = file("cert.pem")
  private_key = file("key.pem")
}
`

const checksModule = `
resource "google_compute_region_health_check" "up" {
  for_each = toset(["a"])
  name     = "up-${each.key}"
  tcp_health_check { port = 80 }
}
`

func TestARealStateNamesWhatIsExported(t *testing.T) {
	if os.Getenv("TRUEUP_LONG") != "1" {
		t.Skip("TRUEUP_LONG=1 runs this")
	}
	s := newStack(t, rootModule)
	require.NoError(t, os.Mkdir(filepath.Join(s.dir, "checks"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "checks", "main.tf"), []byte(checksModule), 0o600))
	s.run("get")
	s.run("apply", "-auto-approve")
	s.sim.Do("POST", "global/httpHealthChecks", `{"name": "not-in-the-state"}`)
	state, err := tfstate.Read(strings.NewReader(s.run("show", "-json")))
	require.NoError(t, err)

	config := s.sim.Config()
	config.Kinds = all.Kinds()
	client, err := gce.NewClient(config)
	require.NoError(t, err)
	defer client.Close()
	export, err := state.Export(t.Context(), reconcile.Reconciler{Target: client, Owner: "shop"}, reconcile.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, map[reconcile.ID][]string{
		{Kind: "network", Key: "global/networks/net"}:                            {"google_compute_network.net"},
		{Kind: "sslCertificate", Key: "global/sslCertificates/shop"}:             {"google_compute_ssl_certificate.shop"},
		{Kind: "healthCheck", Key: "regions/us-central1/healthChecks/up-a"}:      {`module.checks.google_compute_region_health_check.up["a"]`},
		{Kind: "instanceGroup", Key: "zones/us-central1-a/instanceGroups/web-0"}: {"google_compute_instance_group.web[0]", "google_compute_instance_group_named_port.http"},
		{Kind: "instanceGroup", Key: "zones/us-central1-a/instanceGroups/web-1"}: {"google_compute_instance_group.web[1]"},
	}, export.Addresses)
	assert.Len(t, export.Objects, len(export.Addresses))
	assert.Equal(t, []tfstate.Skipped{{Address: "terraform_data.note", Reason: "it is no resource of gce"}}, export.Skipped)

	s.run("plan", "-out", "plan")
	_, err = tfstate.Read(strings.NewReader(s.run("show", "-json", "plan")))
	require.ErrorContains(t, err, "this is a plan")
	_, err = tfstate.Read(strings.NewReader(s.run("state", "pull")))
	require.ErrorContains(t, err, "this is a state file")
}
