// Package routertest is the service that package router manages. It shares no
// type with that package, so one mistake cannot pass on both sides.
package routertest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/simulator"
)

// Password logs in.
const Password = "simulated-password"

type document struct {
	Spec struct {
		Name     string   `json:"name"`
		Address  string   `json:"address,omitempty"`
		Weight   int      `json:"weight,omitempty"`
		Host     string   `json:"host,omitempty"`
		Backends []string `json:"backends,omitempty"`
	} `json:"spec"`
	Tag string `json:"tag"`
}

// Server is a running service. It fills in a default weight, respells hosts, and
// refuses to change an address, to route to nothing and to delete what is in use.
type Server struct {
	*simulator.Server

	mu sync.Mutex
	// documents are filed under keys such as "backends/web1".
	documents map[string]document
	tokens    map[string]bool
}

// Start serves an empty service on a loopback port until it is closed.
func Start() (*Server, error) {
	s := &Server{documents: map[string]document{}, tokens: map[string]bool{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /session", s.logIn)
	mux.HandleFunc("DELETE /session", s.loggedIn(func(_ http.ResponseWriter, r *http.Request) { delete(s.tokens, tokenOf(r)) }))
	mux.HandleFunc("GET /{kind}", s.loggedIn(s.list))
	mux.HandleFunc("/{kind}/{name}", s.loggedIn(s.write))
	var err error
	s.Server, err = simulator.Start(simulator.Device{Handler: mux, IsWrite: isWrite}, simulator.Options{})
	return s, err
}

// Snapshot returns the configuration, one entry per object.
func (s *Server) Snapshot() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	snapshot := map[string]string{}
	for key, d := range s.documents {
		snapshot[key] = fmt.Sprintf("%+v", d)
	}
	return snapshot
}

// ExpireLogins ends every login.
func (s *Server) ExpireLogins() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.tokens)
}

func isWrite(r *http.Request) bool { return r.Method != http.MethodGet && r.URL.Path != "/session" }

func tokenOf(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message}) // fails only if the client has gone
}

func (s *Server) logIn(w http.ResponseWriter, r *http.Request) {
	var login struct{ Password string }
	if json.NewDecoder(r.Body).Decode(&login) != nil || login.Password != Password {
		refuse(w, http.StatusUnauthorized, "wrong password: "+login.Password)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	token := rand.Text()
	s.tokens[token] = true
	fmt.Fprintf(w, "%q", token)
}

// loggedIn checks the token, and calls handler under the lock.
func (s *Server) loggedIn(handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.tokens[tokenOf(r)] {
			handler(w, r)
		} else {
			refuse(w, http.StatusUnauthorized, "log in first")
		}
	}
}

func (s *Server) list(w http.ResponseWriter, r *http.Request) {
	documents := []document{}
	for _, key := range slices.Sorted(maps.Keys(s.documents)) {
		if strings.HasPrefix(key, r.PathValue("kind")+"/") {
			documents = append(documents, s.documents[key])
		}
	}
	simulator.Unordered(s.Server, documents)
	_ = json.NewEncoder(w).Encode(documents) // fails only if the client has gone
}

func (s *Server) write(w http.ResponseWriter, r *http.Request) {
	var d document
	if r.Method != http.MethodDelete {
		if err := json.NewDecoder(r.Body).Decode(&d); err != nil {
			refuse(w, http.StatusBadRequest, err.Error())
			return
		}
	}
	kind, name := r.PathValue("kind"), r.PathValue("name")
	key := kind + "/" + name
	old, exists := s.documents[key]
	switch {
	case r.Method == http.MethodPost && exists:
		refuse(w, http.StatusConflict, key+" exists")
	case r.Method != http.MethodPost && !exists:
		refuse(w, http.StatusNotFound, key+" does not exist")
	case r.Method == http.MethodDelete && kind == "backends" && s.inUse(name):
		refuse(w, http.StatusLocked, key+" is in use")
	case r.Method == http.MethodDelete:
		delete(s.documents, key)
	case exists && d.Spec.Address != old.Spec.Address:
		refuse(w, http.StatusBadRequest, "an address cannot change")
	case slices.ContainsFunc(d.Spec.Backends, s.missing):
		refuse(w, http.StatusNotFound, "a backend does not exist")
	default:
		if kind == "backends" {
			d.Spec.Weight = cmp.Or(d.Spec.Weight, 1)
		}
		d.Spec.Host = strings.ToLower(d.Spec.Host)
		slices.Sort(d.Spec.Backends)
		s.documents[key] = d
	}
}

func (s *Server) missing(backend string) bool {
	_, exists := s.documents["backends/"+backend]
	return !exists
}

func (s *Server) inUse(backend string) bool {
	for _, d := range s.documents {
		if slices.Contains(d.Spec.Backends, backend) {
			return true
		}
	}
	return false
}
