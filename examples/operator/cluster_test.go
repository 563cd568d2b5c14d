package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const (
	namespace = "default"
	// asOperator makes the test binary run main, so that a replica is a process
	// that can be killed.
	asOperator = "TRUEUP_TEST_AS_OPERATOR"
	patience   = 2 * time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asOperator) != "" {
		main()
		return
	}
	ctrl.SetLogger(logr.Discard())
	m.Run()
}

func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("TRUEUP_REQUIRE_PROGRAMS") != "1" {
		t.Skipf("%s is not on PATH; conda-forge has it in kubernetes-server and etcd", name)
	}
	require.NoError(t, err)
	return path
}

// cluster is a real API server on loopback. Its replicas have only the rights of
// config/rbac.yaml.
type cluster struct {
	client.Client
	kubeconfig string
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	apiServer := &envtest.APIServer{Path: program(t, "kube-apiserver")}
	apiServer.Address = "127.0.0.1"
	// The endpoint reconciler refuses to advertise a loopback address.
	apiServer.Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	environment := &envtest.Environment{
		ControlPlane:             envtest.ControlPlane{APIServer: apiServer, Etcd: &envtest.Etcd{Path: program(t, "etcd")}},
		UseExistingCluster:       new(false),
		CRDDirectoryPaths:        []string{"config/crd.yaml"},
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
	}
	config, err := environment.Start()
	t.Cleanup(func() { assert.NoError(t, environment.Stop()) }) // a failed start may leave the servers running
	require.NoError(t, err)

	scheme, err := newScheme()
	require.NoError(t, err)
	c := &cluster{kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	c.Client, err = client.New(config, client.Options{Scheme: scheme})
	require.NoError(t, err)
	c.createFrom(t, "config/rbac.yaml", "", "")

	user, err := environment.AddUser(envtest.User{Name: "system:serviceaccount:trueup-system:operator"}, nil)
	require.NoError(t, err)
	kubeconfig, err := user.KubeConfig()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(c.kubeconfig, kubeconfig, 0o600))
	return c
}

// createFrom creates what the YAML file holds, with one text replaced.
func (c *cluster) createFrom(t *testing.T, file, old, replacement string) {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(bytes.ReplaceAll(data, []byte(old), []byte(replacement))))
	for {
		var object unstructured.Unstructured
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			return
		}
		require.NoError(t, err)
		require.NoError(t, c.Create(t.Context(), &object))
	}
}

func (c *cluster) startReplica(t *testing.T, flags ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	var log bytes.Buffer
	replica := exec.CommandContext(t.Context(), self, slices.Concat(
		[]string{"-kubeconfig", c.kubeconfig, "-cluster", "test", "-lease-namespace", "trueup-system"}, flags)...)
	replica.Env, replica.Stderr = append(os.Environ(), asOperator+"=1"), &log
	require.NoError(t, replica.Start())
	t.Cleanup(func() {
		_ = replica.Wait() // it has been killed, or was waited for already
		assert.NotContains(t, log.String(), "DATA RACE")
		if t.Failed() {
			t.Logf("replica %d:\n%s", replica.Process.Pid, &log)
		}
	})
	return replica
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }

func (c *cluster) addDevice(t *testing.T, name, vendor, url, username, password string) {
	t.Helper()
	require.NoError(t, c.Create(t.Context(), &corev1.Secret{
		ObjectMeta: named(name),
		StringData: map[string]string{"vendor": vendor, "url": url, "username": username, "password": password},
	}))
}

func (c *cluster) addApplication(t *testing.T, name, device string, objects ...string) {
	t.Helper()
	app := &Application{ObjectMeta: named(name), Spec: ApplicationSpec{Device: device}}
	for _, object := range objects {
		data, err := yaml.ToJSON([]byte("---\n" + object))
		require.NoError(t, err)
		app.Spec.Objects = append(app.Spec.Objects, runtime.RawExtension{Raw: data})
	}
	require.NoError(t, c.Create(t.Context(), app))
}

func (c *cluster) deleteApplication(t *testing.T, name string) {
	t.Helper()
	require.NoError(t, c.Delete(t.Context(), &Application{ObjectMeta: named(name)}))
}

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, 50*time.Millisecond)
}

// await returns the application once its present spec is reported with reason.
func (c *cluster) await(t *testing.T, name, reason string) *Application {
	t.Helper()
	var app *Application
	eventually(t, func(collect *assert.CollectT) {
		app = new(Application)
		require.NoError(collect, c.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, app))
		ready := meta.FindStatusCondition(app.Status.Conditions, conditionReady)
		require.NotNil(collect, ready)
		require.Equal(collect, app.Generation, ready.ObservedGeneration)
		require.Equal(collect, reason, ready.Reason, ready.Message)
	})
	return app
}

func (c *cluster) awaitGone(t *testing.T, name string) {
	t.Helper()
	eventually(t, func(collect *assert.CollectT) {
		err := c.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, new(Application))
		require.Error(collect, err)
		require.NoError(collect, client.IgnoreNotFound(err))
	})
}

func (a *Application) message(condition string) string {
	return meta.FindStatusCondition(a.Status.Conditions, condition).Message
}
