package gce_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/gcetest"
	"github.com/trueup/trueup/reconcile"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	objects = []reconcile.Object
	refs    = []gce.Ref
)

const (
	region   = "us-central1"
	zone     = "us-central1-a"
	api      = "https://www.googleapis.com/compute/v1/projects/test-project/"
	anything = reconcile.Downtime | reconcile.DataLoss
)

// requestFile names a file to which every request of every client is appended,
// for the check against Google's discovery document in peers/googleclient.
const requestFile = "TRUEUP_GCE_REQUESTS"

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// newClient is how every test connects.
func newClient(config gce.Config) (*gce.Client, error) {
	if path := os.Getenv(requestFile); path != "" {
		next := cmp.Or(config.Transport.HTTPClient, &http.Client{Transport: &http.Transport{}}).Transport
		config.Transport.HTTPClient = &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
			r = r.Clone(r.Context())
			if err := record(path, r); err != nil {
				return nil, err
			}
			return next.RoundTrip(r)
		})}
	}
	return gce.NewClient(config)
}

func record(path string, r *http.Request) (err error) {
	var body []byte
	if r.URL.Path == "/token" {
		return nil
	}
	if r.Body != nil && r.Body != http.NoBody {
		if body, err = io.ReadAll(r.Body); err != nil {
			return err
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewEncoder(file).Encode([]string{r.Method, r.URL.EscapedPath(), r.URL.RawQuery, string(body)})
}

// project is a simulator with a client and an owner.
type project struct {
	*gcetest.Server
	reconcile.Reconciler
	t      *testing.T
	client *gce.Client
}

func newProject(t *testing.T) *project { return newProjectWith(t, gcetest.Options{}) }

func newProjectWith(t *testing.T, options gcetest.Options, edits ...func(*gce.Config)) *project {
	t.Helper()
	sim, err := gcetest.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	config := sim.Config()
	for _, edit := range edits {
		edit(&config)
	}
	client, err := newClient(config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return &project{sim, reconcile.Reconciler{Target: client, Owner: "shop"}, t, client}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays many cases")
	}
}

// underEachBehavior runs test once for each guess at what Google does.
func underEachBehavior(t *testing.T, test func(*testing.T, *project)) {
	for name, behavior := range gcetest.Behaviors() {
		if testing.Short() && name != "awkward" {
			continue
		}
		t.Run(name, func(t *testing.T) { test(t, newProjectWith(t, gcetest.Options{Behavior: behavior})) })
	}
}

func (p *project) plan(desired ...reconcile.Object) *reconcile.Plan {
	p.t.Helper()
	plan, err := p.Plan(p.t.Context(), desired)
	require.NoError(p.t, err)
	return plan
}

// sync applies desired, checks that it has settled, and returns the writes.
func (p *project) sync(desired ...reconcile.Object) []string {
	p.t.Helper()
	p.ClearRequests()
	result, err := p.Sync(p.t.Context(), desired)
	require.NoError(p.t, err, "%v", result.Plan())
	again := p.plan(desired...)
	require.True(p.t, again.Empty(), "it has not settled:\n%v", again)
	return p.writes()
}

func (p *project) destroy() {
	p.t.Helper()
	r := p.Reconciler
	r.Allow = anything
	plan, err := r.PlanDestroy(p.t.Context())
	require.NoError(p.t, err)
	_, err = r.Apply(p.t.Context(), plan)
	require.NoError(p.t, err)
}

// writes gives each write as its method and its path within the project.
func (p *project) writes() (lines []string) {
	for _, w := range p.Writes() {
		lines = append(lines, w.Method+" "+strings.TrimPrefix(w.Path, "/compute/v1/projects/test-project/"))
	}
	return lines
}

// sent is the body of the nth write, without its fingerprint.
func (p *project) sent(n int) string {
	p.t.Helper()
	var body map[string]any
	require.NoError(p.t, json.Unmarshal([]byte(p.Writes()[n].Body), &body))
	delete(body, "fingerprint")
	return toJSON(body)
}

// byHand makes a request without trueup.
func (p *project) byHand(method, path, body string) string {
	p.t.Helper()
	status, reply := p.Do(method, path, body)
	require.Equal(p.t, http.StatusOK, status, reply)
	return reply
}

// field reads one top-level field of an object, without trueup.
func (p *project) field(path, name string) any {
	p.t.Helper()
	var reply map[string]any
	require.NoError(p.t, json.Unmarshal([]byte(p.byHand("GET", path, "")), &reply))
	return reply[name]
}

func (p *project) patchByHand(path, fields string) {
	p.t.Helper()
	p.byHand("PATCH", path, fmt.Sprintf(`{"fingerprint":%q,%s}`, p.field(path, "fingerprint"), fields))
}

func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// with returns a copy of object after edit, which must not write through its pointers.
func with[T any](object T, edit func(*T)) T {
	edit(&object)
	return object
}

// swap returns the list with each of changed in place of the object of its key.
func swap(list objects, changed ...reconcile.Object) objects {
	list = slices.Clone(list)
	for _, object := range changed {
		if i := slices.IndexFunc(list, func(o reconcile.Object) bool { return o.ObjectID() == object.ObjectID() }); i >= 0 {
			list[i] = object
		} else {
			list = append(list, object)
		}
	}
	return list
}

func ids(list ...reconcile.Object) (all []reconcile.ID) {
	for _, object := range list {
		all = append(all, object.ObjectID())
	}
	return all
}
