// Package gcetest simulates the REST API of Google Compute Engine, in the manner
// of net/http/httptest.
//
// It serves every kind of package gce and of the packages below it, in each scope
// that Google has them, and [Server.AddKind] adds more. A reference to any other
// collection is respelled but not looked up. Fields that the simulator does not know
// are kept. A managed group makes and rolls its VMs at once.
//
// The project starts as a new one does, with the network "default", its
// subnetworks and its four firewalls. The regions are asia-east1, europe-west1,
// europe-west4, us-central1, us-east1 and us-west1. The projects debian-cloud
// and ubuntu-os-cloud hold a few image families.
//
// Every write answers with an operation, and no real time passes: see
// [Options.Polls]. A new object is visible, but not ready, while its insert
// runs. Any other write takes effect when its operation is DONE.
//
// In [simulator.Traffic], a pool is a backend service or a target pool, under a name
// such as "global/backendServices/web". Its members are VMs and endpoints.
package gcetest

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/trueup/trueup/simulator"
)

// AtOnce is the number of polls that makes every operation DONE in its first reply.
const AtOnce = -1

// The project and the token of a simulator unless [Options] names others.
const (
	DefaultProject     = "test-project"
	DefaultAccessToken = "test-access-token"
)

// Options configure a [Server]. The zero value is ready to use.
type Options struct {
	_ [0]func()
	simulator.Options
	// Behavior settles what is not known about the real service.
	Behavior Behavior
	// Project and AccessToken replace [DefaultProject] and [DefaultAccessToken].
	Project, AccessToken string
	// ID is the number by which Compute Engine tells the project from others. By
	// default it is drawn at random.
	ID uint64
	// OtherProjects are further, empty projects that the token may use.
	OtherProjects []string
	// CheckAllReferences has the kinds of package gce look up the endpoint groups,
	// buckets, policies, and TCP, SSL and gRPC proxies that they name, as Google does.
	// Without it a test need not make them.
	CheckAllReferences bool
	// Polls is the number of the poll (a get or a wait) that finds an operation
	// DONE: 1 by default, or [AtOnce]. So that an abandoned operation ends too,
	// any read of a resource and any write refused as not ready counts as a
	// poll of every running operation.
	Polls int
}

// Server is a simulated Compute Engine. It is safe for concurrent use.
type Server struct {
	*simulator.Server
	// Endpoint is URL with /compute/v1/, as Google's own clients take it.
	Endpoint string
	// Project and ProjectNumber both name the project.
	Project, ProjectNumber string
	// AccessToken is the only bearer token accepted. URL + "/token" trades any
	// grant for it.
	AccessToken string

	cloud *cloud
}

// NewServer starts a simulator with the default options. It panics if it cannot
// listen. The caller closes it.
func NewServer() *Server {
	s, err := Start(Options{})
	if err != nil {
		panic(err)
	}
	return s
}

// Start starts a simulator. The caller closes it.
func Start(options Options) (*Server, error) {
	options.Project = cmp.Or(options.Project, DefaultProject)
	s := &Server{
		Project:       options.Project,
		ProjectNumber: projectNumber,
		AccessToken:   cmp.Or(options.AccessToken, DefaultAccessToken),
		cloud:         newCloud(options),
	}
	// A request to a fixed port can arrive before s is complete.
	ready := make(chan struct{})
	defer close(ready)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-ready
		s.serve(w, r)
	})
	var err error
	if s.Server, err = simulator.Start(simulator.Device{Handler: handler, IsWrite: isWrite, Pools: s.cloud.pools}, options.Options); err != nil {
		return nil, err
	}
	s.cloud.traffic = s.Traffic
	s.Endpoint = s.URL + "/compute/v1/"
	return s, nil
}

// Env returns the variables, as NAME=value, that point a tool at the simulator.
func (s *Server) Env() []string {
	return []string{
		"GOOGLE_PROJECT=" + s.Project,
		"GOOGLE_OAUTH_ACCESS_TOKEN=" + s.AccessToken,
		"GOOGLE_COMPUTE_CUSTOM_ENDPOINT=" + s.Endpoint,
	}
}

// Do makes a request as an administrator, unseen by the log, faults and lag. The
// path is whole ("/compute/v1/projects/…"), starts at "projects/", or is within
// the project ("global/networks"). A write first lets running operations end;
// its reply is its own operation, DONE, or the error if it failed at any stage.
func (s *Server) Do(method, path, body string) (status int, reply string) {
	path = strings.TrimPrefix(strings.TrimPrefix(path, s.URL), "/")
	if !strings.HasPrefix(path, "compute/") {
		if !strings.HasPrefix(path, "projects/") {
			path = strings.TrimSuffix("projects/"+s.Project+"/"+path, "/")
		}
		path = "compute/v1/" + path
	}
	recorder := httptest.NewRecorder()
	r, err := http.NewRequest(method, "/"+path, strings.NewReader(body)) //nolint:noctx // it is never sent
	if err != nil {
		return http.StatusBadRequest, encode(badRequest("invalid", "%v", err).reply())
	}
	status, answer := s.cloud.handle(r, true)
	s.Traffic.Refresh()
	respond(recorder, r, status, answer)
	return status, recorder.Body.String()
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodPost && r.URL.Path == "/token":
		respond(w, r, http.StatusOK, doc{"access_token": s.AccessToken, "token_type": "Bearer", "expires_in": 3599})
	case lacksLength(r):
		http.Error(w, "POST requests require a Content-length header.", http.StatusLengthRequired)
	case r.Header.Get("Authorization") != "Bearer "+s.AccessToken:
		refusal := refuse(http.StatusUnauthorized, "authError", "Request had invalid authentication credentials.")
		respond(w, r, refusal.status, refusal.reply())
	default:
		status, reply := s.cloud.handle(r, false)
		eachSet(reply, func(set []any) { simulator.Unordered(s.Server, set) })
		respond(w, r, status, reply)
	}
}

// lacksLength tells a write that has no body and does not say so. Google's front
// end refuses it before the API sees it.
func lacksLength(r *http.Request) bool {
	if r.ContentLength >= 0 {
		return r.Method == http.MethodPost && r.Header.Get("Content-Length") == ""
	}
	body, _ := io.ReadAll(r.Body) // it is in memory
	r.Body = io.NopCloser(bytes.NewReader(body))
	return len(body) == 0
}

func respond(w http.ResponseWriter, r *http.Request, status int, reply doc) {
	text := encode(reply)
	if strings.HasPrefix(r.URL.Path, "/compute/beta/") {
		text = strings.ReplaceAll(text, linkBase, "https://www.googleapis.com/compute/beta/")
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(text))
}

var listMethod = regexp.MustCompile(`/(listInstances|listManagedInstances|listNetworkEndpoints|getHealth)$`)

func isWrite(r *http.Request) bool {
	if r.Method == http.MethodGet || r.Method == http.MethodHead || r.URL.Path == "/token" {
		return false
	}
	return !listMethod.MatchString(r.URL.Path) && !strings.Contains(r.URL.Path, "/operations/")
}
