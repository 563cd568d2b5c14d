// Package routertest is the service that package router manages. It shares no
// type with that package, so one mistake cannot pass on both sides.
package routertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/simulator"
)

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
}

// Start serves an empty service on a loopback port until it is closed.
func Start() (*Server, error) {
	s := &Server{documents: map[string]document{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{kind}", s.list)
	mux.HandleFunc("/{kind}/{name}", s.write)
	var err error
	s.Server, err = simulator.Start(simulator.Device{Handler: mux}, simulator.Options{})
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

func (s *Server) list(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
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
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	kind, name := r.PathValue("kind"), r.PathValue("name")
	key := kind + "/" + name
	old, exists := s.documents[key]
	switch {
	case r.Method == http.MethodPost && exists:
		http.Error(w, key+" exists", http.StatusConflict)
	case r.Method != http.MethodPost && !exists:
		http.Error(w, key+" does not exist", http.StatusNotFound)
	case r.Method == http.MethodDelete && kind == "backends" && s.inUse(name):
		http.Error(w, key+" is in use", http.StatusLocked)
	case r.Method == http.MethodDelete:
		delete(s.documents, key)
	case exists && d.Spec.Address != old.Spec.Address:
		http.Error(w, "an address cannot change", http.StatusBadRequest)
	case slices.ContainsFunc(d.Spec.Backends, s.missing):
		http.Error(w, "a backend does not exist", http.StatusNotFound)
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
