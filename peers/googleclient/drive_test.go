package googleclient_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
	compute "google.golang.org/api/compute/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"

	"github.com/trueup/trueup/gce/gcetest"
)

const (
	project = "test-project"
	region  = "us-central1"
	zone    = "us-central1-a"
)

// driver is Google's client on a simulator.
type driver struct {
	*compute.Service
	t   *testing.T
	sim *gcetest.Server
}

// drive starts a simulator. When the test ends, nothing may be left on it and
// every request must agree with the discovery document.
func drive(t *testing.T, options gcetest.Options) driver {
	t.Helper()
	sim, err := gcetest.Start(options)
	require.NoError(t, err)
	t.Cleanup(func() {
		sim.Close()
		assert.Empty(t, sim.Snapshot())
		checkRequests(t, sim.Requests())
	})
	// With an HTTP client of its own, Google's client looks for no credentials.
	client := oauth2.NewClient(t.Context(), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: sim.AccessToken}))
	service, err := compute.NewService(t.Context(), option.WithHTTPClient(client), option.WithEndpoint(sim.Endpoint))
	require.NoError(t, err)
	return driver{service, t, sim}
}

// underEachBehavior runs a test on every variant of the simulator.
func underEachBehavior(t *testing.T, test func(t *testing.T, d driver)) {
	for name, behavior := range gcetest.Behaviors() {
		t.Run(name, func(t *testing.T) { test(t, drive(t, gcetest.Options{Behavior: behavior, Polls: 2})) })
	}
}

type call[T any] interface {
	Do(...googleapi.CallOption) (*T, error)
}

func read[T any](d driver, c call[T]) *T {
	d.t.Helper()
	value, err := c.Do()
	require.NoError(d.t, err)
	return value
}

func (d driver) finish(c call[compute.Operation]) *compute.Operation {
	d.t.Helper()
	op := read(d, c)
	for op.Status != "DONE" {
		switch {
		case op.Zone != "":
			op = read(d, d.ZoneOperations.Wait(project, path.Base(op.Zone), op.Name))
		case op.Region != "":
			op = read(d, d.RegionOperations.Get(project, path.Base(op.Region), op.Name))
		default:
			op = read(d, d.GlobalOperations.Wait(project, op.Name))
		}
	}
	return op
}

// do makes a write that must succeed, and returns its target's link.
func (d driver) do(c call[compute.Operation]) string {
	d.t.Helper()
	op := d.finish(c)
	failure, _ := json.Marshal(op.Error)
	require.Nil(d.t, op.Error, "%s", failure)
	return op.TargetLink
}

// create inserts an object, and deletes it when the test ends.
func (d driver) create(insert, remove call[compute.Operation]) string {
	d.t.Helper()
	link := d.do(insert)
	d.t.Cleanup(func() {
		d.do(remove)
		_, err := remove.Do()
		d.refused(err, http.StatusNotFound, "notFound")
	})
	return link
}

func (d driver) refused(err error, status int, reason string) {
	d.t.Helper()
	var refusal *googleapi.Error
	require.ErrorAs(d.t, err, &refusal)
	assert.Equal(d.t, status, refusal.Code)
	assert.Equal(d.t, reason, refusal.Errors[0].Reason)
}

func (d driver) vm(name string) string {
	return d.create(d.Instances.Insert(project, zone, &compute.Instance{
		Name:              name,
		MachineType:       "zones/" + zone + "/machineTypes/e2-micro",
		NetworkInterfaces: []*compute.NetworkInterface{{AccessConfigs: []*compute.AccessConfig{{Name: "nat"}}}},
		Disks: []*compute.AttachedDisk{{Boot: true, AutoDelete: true, InitializeParams: &compute.AttachedDiskInitializeParams{
			SourceImage: "projects/debian-cloud/global/images/family/debian-12", DiskSizeGb: 20,
		}}},
	}), d.Instances.Delete(project, zone, name))
}

func certificate(t *testing.T, name string) *compute.SslCertificate {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{"example.com"}, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	return &compute.SslCertificate{
		Name:        name,
		Certificate: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		PrivateKey:  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}
}
