package operator

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/trueup/trueup/estate/all"
	"github.com/trueup/trueup/netscaler/netscalertest"
)

const (
	// asOperator makes the test binary run Main, so that a replica is a process
	// that can be killed.
	asOperator = "TRUEUP_TEST_AS_OPERATOR"
	patience   = 2 * time.Minute
)

// server is the one API server of all tests, since it is costly to start.
var server struct {
	once        sync.Once
	environment *envtest.Environment
	client      client.Client
	// kubeconfig has only the rights that config/rbac.yaml gives the Deployment's account.
	kubeconfig []byte
	// args are those of the Deployment.
	args []string
}

func TestMain(m *testing.M) {
	if os.Getenv(asOperator) != "" {
		Main(append(all.Vendors(), notebookVendor()))
		return
	}
	ctrl.SetLogger(logr.Discard())
	status := m.Run()
	if server.environment != nil { // a failed start may leave the servers running too
		if err := server.environment.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			status = 1
		}
	}
	os.Exit(status)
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

// cluster is a namespace of its own in a real API server on loopback.
type cluster struct {
	client.Client
	namespace string
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	apiServer, etcd := program(t, "kube-apiserver"), program(t, "etcd")
	server.once.Do(func() { startServer(t, apiServer, etcd) })
	require.NotNil(t, server.kubeconfig, "the API server did not start")
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "team-"}}
	require.NoError(t, server.client.Create(t.Context(), namespace))
	return &cluster{server.client, namespace.Name}
}

// startServer stores the application "stored" under the CRD of the first release, and
// then installs today's files.
func startServer(t *testing.T, apiServerPath, etcdPath string) {
	apiServer := &envtest.APIServer{Path: apiServerPath}
	apiServer.Address = "127.0.0.1"
	// The endpoint reconciler refuses to advertise a loopback address.
	apiServer.Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	server.environment = &envtest.Environment{
		ControlPlane:             envtest.ControlPlane{APIServer: apiServer, Etcd: &envtest.Etcd{Path: etcdPath}},
		UseExistingCluster:       new(false),
		CRDDirectoryPaths:        []string{"testdata/released-crd.yaml"},
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
	}
	config, err := server.environment.Start()
	require.NoError(t, err)
	scheme := runtime.NewScheme()
	require.NoError(t, errors.Join(AddToScheme(scheme), corev1.AddToScheme(scheme), appsv1.AddToScheme(scheme), coordinationv1.AddToScheme(scheme)))
	server.client, err = client.New(config, client.Options{Scheme: scheme, FieldValidation: metav1.FieldValidationStrict})
	require.NoError(t, err)

	c := &cluster{server.client, "default"}
	c.addApplication(t, "stored", "stored", web1)
	_, err = envtest.InstallCRDs(config, envtest.CRDInstallOptions{Paths: []string{"config/crd.yaml"}})
	require.NoError(t, err)
	eventually(t, func(collect *assert.CollectT) {
		app := &Application{ObjectMeta: c.named("new"), Spec: ApplicationSpec{Device: "new", Manifest: "new"}}
		assert.NoError(collect, c.Create(t.Context(), app, client.DryRunAll))
	})
	c.createFrom(t, "config/rbac.yaml")
	c.createFrom(t, "config/deployment.yaml")

	var deployment appsv1.Deployment
	require.NoError(t, c.Get(t.Context(), client.ObjectKey{Namespace: "trueup-system", Name: "operator"}, &deployment))
	pod := deployment.Spec.Template.Spec
	require.Greater(t, time.Duration(*pod.TerminationGracePeriodSeconds)*time.Second, shutdownGrace)
	for _, arg := range pod.Containers[0].Args {
		server.args = append(server.args, strings.ReplaceAll(arg, "$(CLUSTER)", "test"))
	}
	user, err := server.environment.AddUser(envtest.User{Name: "system:serviceaccount:trueup-system:" + pod.ServiceAccountName}, nil)
	require.NoError(t, err)
	server.kubeconfig, err = user.KubeConfig()
	require.NoError(t, err)
}

// createFrom creates what the YAML file holds, with each old text replaced by the new.
func (c *cluster) createFrom(t *testing.T, file string, oldNew ...string) {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(strings.NewReplacer(oldNew...).Replace(string(data))))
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

// replicaCommand has the Deployment's arguments, and listens nowhere unless flags say so.
func replicaCommand(t *testing.T, flags ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, server.kubeconfig, 0o600))
	replica := exec.CommandContext(t.Context(), self, slices.Concat(
		server.args, []string{"-metrics=0", "-probes=0", "-kubeconfig", kubeconfig, "-lease-namespace", "trueup-system"}, flags)...)
	replica.Env = append(os.Environ(), asOperator+"=1")
	return replica
}

func startReplica(t *testing.T, flags ...string) *exec.Cmd {
	t.Helper()
	var log bytes.Buffer
	replica := replicaCommand(t, flags...)
	replica.Stderr = &log
	require.NoError(t, replica.Start())
	t.Cleanup(func() {
		_ = replica.Wait() // it has been killed, or was waited for already
		for _, text := range []string{"DATA RACE", "is forbidden", netscalertest.DefaultPassword, "PRIVATE KEY"} {
			assert.NotContains(t, log.String(), text)
		}
		if t.Failed() {
			t.Logf("replica %d:\n%s", replica.Process.Pid, &log)
		}
	})
	return replica
}

func (c *cluster) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.namespace, Name: name}
}

func (c *cluster) addDevice(t *testing.T, name, vendor, url, username, password string) {
	t.Helper()
	c.addSecret(t, name, keys{"vendor": vendor, "url": url, "username": username, "password": password})
}

type keys = map[string]string

func (c *cluster) addSecret(t *testing.T, name string, data keys) *corev1.Secret {
	t.Helper()
	secret := &corev1.Secret{ObjectMeta: c.named(name), StringData: data}
	require.NoError(t, c.Create(t.Context(), secret))
	return secret
}

func (c *cluster) addSpec(t *testing.T, name, spec string) {
	t.Helper()
	app := &Application{ObjectMeta: c.named(name)}
	require.NoError(t, yaml.UnmarshalStrict([]byte("---\n"+spec), &app.Spec))
	require.NoError(t, c.Create(t.Context(), app))
}

func (c *cluster) patch(t *testing.T, object client.Object, patch string) error {
	return c.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch)))
}

// remove deletes applications, and waits for their finalizers.
func (c *cluster) remove(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		c.deleteApplication(t, name)
	}
	for _, name := range names {
		c.awaitGone(t, name)
	}
}

func (c *cluster) addApplication(t *testing.T, name, device string, objects ...string) {
	t.Helper()
	app := &Application{ObjectMeta: c.named(name), Spec: ApplicationSpec{Device: device}}
	for _, object := range objects {
		data, err := yaml.ToJSON([]byte("---\n" + object))
		require.NoError(t, err)
		app.Spec.Objects = append(app.Spec.Objects, runtime.RawExtension{Raw: data})
	}
	require.NoError(t, c.Create(t.Context(), app))
}

func (c *cluster) deleteApplication(t *testing.T, name string) {
	t.Helper()
	require.NoError(t, c.Delete(t.Context(), &Application{ObjectMeta: c.named(name)}))
}

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, 100*time.Millisecond)
}

// await returns the application once its present spec is reported with reason.
func (c *cluster) await(t *testing.T, name, reason string) *Application {
	t.Helper()
	return c.awaitCondition(t, name, ConditionReady, reason, "")
}

func (c *cluster) awaitCondition(t *testing.T, name, condition, reason, says string) *Application {
	t.Helper()
	var app *Application
	eventually(t, func(collect *assert.CollectT) {
		app = new(Application)
		require.NoError(collect, c.Get(t.Context(), client.ObjectKey{Namespace: c.namespace, Name: name}, app))
		found := meta.FindStatusCondition(app.Status.Conditions, condition)
		require.NotNil(collect, found)
		require.Equal(collect, app.Generation, found.ObservedGeneration)
		require.Equal(collect, reason, found.Reason, found.Message)
		require.Contains(collect, found.Message, says)
	})
	return app
}

func (c *cluster) awaitGone(t *testing.T, name string) {
	t.Helper()
	eventually(t, func(collect *assert.CollectT) {
		err := c.Get(t.Context(), client.ObjectKey{Namespace: c.namespace, Name: name}, new(Application))
		require.Error(collect, err)
		require.NoError(collect, client.IgnoreNotFound(err))
	})
}

func (a *Application) message(condition string) string {
	return meta.FindStatusCondition(a.Status.Conditions, condition).Message
}
