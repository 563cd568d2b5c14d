package gridscale_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/gridscale/certificate"
	"github.com/trueup/trueup/gridscale/gridscaletest"
	"github.com/trueup/trueup/gridscale/image"
	"github.com/trueup/trueup/gridscale/paas"
	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/reconcile/reconciletest"
	"github.com/trueup/trueup/simulator"
)

func allKinds(config *gridscale.Config) { config.Kinds = all.Kinds() }

// issue makes the same certificate for the same serial.
func issue(t testing.TB, serial byte) certificate.Certificate {
	t.Helper()
	return issueFor(t, serial, "shop.example", time.Unix(4e9, 0))
}

func issueFor(t testing.TB, serial byte, name string, expires time.Time) certificate.Certificate {
	t.Helper()
	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{serial}, ed25519.SeedSize))
	template := &x509.Certificate{SerialNumber: big.NewInt(int64(serial)), Subject: pkix.Name{CommonName: name}, NotAfter: expires}
	leaf, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	return certificate.Certificate{
		Name:       "shop",
		Leaf:       string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: leaf})),
		PrivateKey: string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})),
	}
}

func serving(rule gridscale.ForwardingRule, more ...reconcile.Object) objects {
	rule.Mode, rule.ListenPort, rule.TargetPort = gridscale.ModeHTTP, 443, 80
	return append(more, gridscale.IP{Name: "v4", Family: 4}, gridscale.IP{Name: "v6", Family: 6}, gridscale.LoadBalancer{
		Name: "front", ListenIPv4: "v4", ListenIPv6: "v6", Algorithm: gridscale.RoundRobin, ForwardingRules: []gridscale.ForwardingRule{rule},
	})
}

func database() paas.Service {
	return paas.Service{Name: "db", Flavour: paas.Postgres, Release: "15", PerformanceClass: "standard"}
}

func cluster(pools ...paas.NodePool) paas.Service {
	return paas.Service{Name: "apps", Flavour: paas.Kubernetes, Release: "1.30", NodePools: pools}
}

func pool(name string, count, rocket int) paas.NodePool {
	return paas.NodePool{Name: name, Count: count, Cores: 2, Memory: 4, Storage: 30, StorageType: gridscale.StorageInsane, RocketStorage: &rocket}
}

func daily(name string, keep int) gridscale.BackupSchedule {
	return gridscale.BackupSchedule{Name: name, RunInterval: 24 * time.Hour, KeepBackups: keep}
}

func backedUp(schedules ...gridscale.BackupSchedule) gridscale.Storage {
	return gridscale.Storage{Name: "data", Capacity: 10, BackupSchedules: append([]gridscale.BackupSchedule{}, schedules...)}
}

func areaScenarios(t *testing.T) []reconciletest.Scenario {
	t.Helper()
	step := func(desired ...reconcile.Object) reconciletest.Step {
		return reconciletest.Step{Desired: desired, Allow: anyRisk}
	}
	labels := map[string]bool{"prod": true}
	snapshot, golden := image.Snapshot{Name: "clean", Storage: "data"}, image.Template{Name: "golden", Snapshot: "clean"}
	clone := gridscale.Storage{Name: "clone", Capacity: 10, Template: &gridscale.StorageTemplate{Key: "golden"}}
	installing := web()
	installing.ISOImages = []gridscale.ServerISOImage{{Name: "installer"}}
	iso := func(version string) image.ISOImage {
		return image.ISOImage{Name: "installer", SourceURL: "https://example.com/" + version + ".iso"}
	}
	secured := gridscale.ForwardingRule{Certificate: "shop"}
	lan, db := gridscale.Network{Name: "lan"}, database()
	db.Network, db.SecretParameters = "lan", map[string]*string{"pgaudit_log_secret_key": new("audit-secret-one")}
	tuned, upgraded := db, cluster(pool("b", 3, 0), pool("c", 1, 100))
	tuned.Release, tuned.MaxCores, tuned.Parameters = "16", 4, map[string]*string{"pgaudit_log_rotation_frequency": new("010")}
	upgraded.Release = "1.31"
	return []reconciletest.Scenario{
		{Name: "a storage from a template from a snapshot", Steps: []reconciletest.Step{
			step(disk("data"), snapshot, golden, clone),
			step(disk("data"), image.Snapshot{Name: "clean", Storage: "data", Labels: labels}, image.Template{Name: "golden", Labels: labels}),
		}},
		{Name: "an ISO image is replaced in its drive", Steps: []reconciletest.Step{
			step(iso("1"), installing), {Desired: objects{iso("2"), installing}, Allow: anyRisk, Replaces: []reconcile.ID{iso("2").ObjectID()}},
		}},
		{Name: "backup schedules", Steps: []reconciletest.Step{
			step(backedUp(daily("a", 1), daily("b", 1))), step(backedUp(daily("b", 2), daily("c", 1))), step(backedUp()),
		}},
		{Name: "a certificate is renewed without downtime", Steps: []reconciletest.Step{
			step(serving(secured, issue(t, 1))...), {Desired: serving(secured, issue(t, 2)), Replaces: []reconcile.ID{{Kind: "certificate", Key: "shop"}}},
			step(serving(gridscale.ForwardingRule{})...),
		}},
		{Name: "a database", Steps: []reconciletest.Step{step(lan, db), step(lan, tuned)}},
		{Name: "a cluster", Steps: []reconciletest.Step{step(cluster(pool("a", 1, 0), pool("b", 1, 0))), step(upgraded)}},
	}
}

func TestContractOfTheAreas(t *testing.T) {
	skipIfShort(t)
	for name, behavior := range gridscaletest.Behaviors() {
		t.Run(name, func(t *testing.T) {
			faults := reconciletest.NoFaults
			if name == "likeliest" {
				faults = reconciletest.EveryWrite
			}
			require.NoError(t, reconciletest.TestTarget(t.Context(), reconciletest.Contract{
				Start:     func() (reconciletest.Device, error) { return contractDeviceWith(behavior, all.Kinds()) },
				Scenarios: areaScenarios(t), Faults: faults, Secrets: []string{gridscaletest.ServicePasswordPrefix},
			}))
		})
	}
}

func TestFieldListingOfTheAreas(t *testing.T) {
	fielddoc.CheckGolden(t, gridscale.SchemaWith(all.Kinds()...), "testdata/all-fields.golden")
}

func TestAreasCostAnEmptyPlanFewRequests(t *testing.T) {
	p := likeliest(t, allKinds)
	p.sync(shop()...)
	count := func(target reconcile.Target) int {
		p.Target = target
		p.ClearRequests()
		require.Empty(t, p.plan(shop()...).Changes())
		return len(p.Requests())
	}
	released := count(connect(t, p.Config()))
	assert.Equal(t, released+1, count(p.client))

	p.Owner = "others"
	p.sync(database(), disk("a"), disk("b"), image.Snapshot{Name: "a", Storage: "a"}, image.Snapshot{Name: "b", Storage: "b"})
	p.Owner = "shop"
	assert.Equal(t, released+2, count(p.client))
}

func TestCertificateByUUIDOrKey(t *testing.T) {
	p := likeliest(t, allKinds)
	saved := issue(t, 1)
	saved.Leaf = "\ufeff" + strings.ReplaceAll(saved.Leaf+issue(t, 9).Leaf, "\n", "\r\n")
	writes := p.sync(serving(gridscale.ForwardingRule{Certificate: "shop"}, saved)...)
	assert.Contains(t, strings.Join(writes, "\n"), fmt.Sprintf(`"certificate_chain":%q`, issue(t, 9).Leaf))
	byUUID := gridscale.ForwardingRule{CertificateUUID: p.uuid("certificate", "shop")}
	assert.Empty(t, p.sync(serving(byUUID, issue(t, 1))...))
	assert.Empty(t, p.sync(serving(byUUID)...), "a certificate in use is kept")

	p.Target = connect(t, p.Config())
	assert.Empty(t, p.sync(serving(byUUID)...))
	_, err := p.try(serving(gridscale.ForwardingRule{Certificate: "shop"})...)
	require.ErrorContains(t, err, "needs certificate.Kinds")
}

func TestAreasRefuseBadInput(t *testing.T) {
	p := likeliest(t, allKinds)
	edited := func(edit func(*paas.Service)) paas.Service {
		db := database()
		edit(&db)
		return db
	}
	mismatched, swapped := issue(t, 1), issue(t, 1)
	mismatched.PrivateKey, swapped.Leaf = issue(t, 2).PrivateKey, swapped.PrivateKey
	for want, object := range map[string]reconcile.Object{
		"private_key: is not the leaf's key":   mismatched,
		"leaf_certificate: must be PEM":        swapped,
		"source_url: is not a URL":             image.ISOImage{Name: "a", SourceURL: "disc.iso"},
		"run_interval: must be a whole number": backedUp(gridscale.BackupSchedule{Name: "a", RunInterval: time.Minute, KeepBackups: 1}),
		"node_pools: a cluster needs one":      cluster(),
		`offers postgres as ["15 high"`:        edited(func(s *paas.Service) { s.Release = "9" }),
		"performance_class: is required":       edited(func(s *paas.Service) { s.PerformanceClass = "" }),
		`has no parameter "colour"`:            edited(func(s *paas.Service) { s.Parameters = map[string]*string{"colour": new("red")} }),
		"must be of the type integer":          edited(func(s *paas.Service) { s.Parameters = map[string]*string{"pgaudit_log_rotation_frequency": new("x")} }),
		"belongs in secret_parameters":         edited(func(s *paas.Service) { s.Parameters = map[string]*string{"pgaudit_log_secret_key": new("PRIVATE")} }),
	} {
		writes, err := p.try(object)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "PRIVATE")
		assert.Empty(t, writes)
	}
}

func TestAreasAskBeforeDataGoes(t *testing.T) {
	p := likeliest(t, allKinds)
	apps := cluster(pool("plain", 2, 0), pool("fast", 2, 100))
	snapshot, golden := image.Snapshot{Name: "clean", Storage: "data"}, image.Template{Name: "golden", Snapshot: "clean"}
	p.sync(database(), apps, backedUp(daily("daily", 3)), snapshot, golden)
	p.Partial = true
	assert.Zero(t, needs(p.plan(backedUp())), "it has taken no backup yet")
	p.Advance(100 * time.Hour)

	upgraded, other := database(), database()
	upgraded.Release, other.Flavour, other.Release = "16", paas.MariaDB, "10.11"
	for _, c := range []struct {
		object reconcile.Object
		want   reconcile.Permission
	}{
		{reconcile.Absent(database()), reconcile.DataLoss}, {reconcile.Absent(snapshot), reconcile.DataLoss}, {reconcile.Absent(golden), reconcile.DataLoss},
		{upgraded, reconcile.Downtime}, {other, anyRisk},
		{cluster(pool("plain", 3, 0), pool("fast", 3, 100)), 0}, {cluster(pool("fast", 2, 100)), reconcile.Downtime},
		{cluster(pool("plain", 2, 0), pool("fast", 1, 100)), anyRisk},
		{backedUp(daily("daily", 4)), 0}, {backedUp(daily("daily", 2)), reconcile.DataLoss}, {backedUp(), reconcile.DataLoss},
	} {
		plan := p.plan(c.object)
		require.NotEmpty(t, plan.Changes())
		assert.Equal(t, c.want, needs(plan), "%s", plan)
	}
	assert.Empty(t, p.plan(disk("data")).Changes(), "schedules that are left out are unmanaged")

	p.Allow = anyRisk
	upgraded.PerformanceClass, apps.Parameters = "high", map[string]*string{"k8s_cluster_cidr": new("10.9.0.0/16")}
	assert.Contains(t, p.plan(upgraded).String(), "can move it only to")
	assert.Contains(t, p.plan(apps).String(), `cannot change the parameter "k8s_cluster_cidr"`)
}

func TestServiceGivesItsCredentialsAndLatestVersion(t *testing.T) {
	p := likeliest(t, allKinds)
	apps := cluster(pool("a", 1, 0))
	result, err := p.Sync(t.Context(), objects{apps})
	require.NoError(t, err)
	apps, _ = reconcile.Observed[paas.Service](result, apps)
	assert.Equal(t, "1.30.10-gs0", apps.Version)
	assert.Contains(t, apps.Credentials[0].Kubeconfig, gridscaletest.ServicePasswordPrefix)
	assert.Equal(t, 6443, apps.Endpoints[0].Port)

	p.Inject(simulator.Fault{Match: simulator.Matching(http.MethodGet, "service_templates"), Times: -1, Status: http.StatusOK, Body: `{"paas_service_templates":{}}`})
	assert.Empty(t, p.sync(cluster(pool("a", 1, 0))), "a withdrawn template replaces nothing")
}

func TestBackupSchedulesMadeByHandAreNeitherDoubledNorDropped(t *testing.T) {
	p := likeliest(t)
	p.sync(disk("data"))
	p.byHand(http.MethodPost, "storages/"+p.uuid("storage", "data")+"/backup_schedules",
		`{"name":"old","run_interval":60,"keep_backups":2,"active":false,"next_runtime":"2030-01-01T00:00:00Z"}`)
	writes, err := p.try(backedUp(daily("new", 1)))
	require.ErrorContains(t, err, `already has "old"`)
	assert.Empty(t, writes)

	assert.Contains(t, p.sync(backedUp(daily("old", 2))), `PATCH storages/data/backup_schedules/ {"run_interval":1440}`)
	assert.Len(t, p.UUIDs("schedule_storage_backup", "old"), 1)
}

func TestAreasExportAsAdoptions(t *testing.T) {
	p := likeliest(t, allKinds)
	schedule := gridscale.SnapshotSchedule{Name: "hourly", Storage: "data", RunInterval: time.Hour, KeepSnapshots: 2}
	desired := serving(gridscale.ForwardingRule{Certificate: "shop"}, issue(t, 1), database(), cluster(pool("a", 1, 0)), backedUp(daily("a", 1)), schedule,
		image.Snapshot{Name: "clean", Storage: "data"}, image.Template{Name: "golden", Snapshot: "clean"}, image.ISOImage{Name: "disc", SourceURL: "https://example.com/a.iso"})
	p.sync(desired...)
	p.Advance(5 * time.Hour)
	exported, err := p.Export(t.Context(), reconcile.ExportOptions{})
	require.NoError(t, err)
	require.Len(t, exported, len(desired), "neither gridscale's images nor a schedule's snapshots")
	var text bytes.Buffer
	omissions, err := manifest.Export(&text, p.client, "shop", exported)
	require.NoError(t, err)
	assert.Empty(t, omissions)
	assert.NotContains(t, text.String(), gridscaletest.ServicePasswordPrefix)

	p.Owner = "others"
	plan := p.plan(exported...)
	require.Empty(t, plan.Blockers())
	require.Len(t, plan.Changes(), len(desired)-1, "a certificate cannot be marked again")
	for _, change := range plan.Changes() {
		assert.Equal(t, reconcile.Adopt, change.Action, "%s", change)
	}
}
