package api

import (
	"cmp"
	"context"

	"github.com/trueup/trueup/internal/rest"
)

// statistics is the reply of a status endpoint, or a part of one.
type statistics struct {
	Description string
	Value       float64 // counters exceed an int64
	Entries     map[string]statistics
	NestedStats *statistics
}

// values gives the entries of that name, at any depth.
func (s statistics) values(name string) (found []string) {
	for _, row := range s.rows(name) {
		found = append(found, row.Text(name))
	}
	return found
}

func (s statistics) value(name string) string { return cmp.Or(s.values(name)...) }

// rows gives the sets of entries that have one of that name. How deep they lie
// differs between versions.
func (s statistics) rows(name string) (found []Row) {
	if s.NestedStats != nil {
		return s.NestedStats.rows(name)
	}
	if _, has := s.Entries[name]; has {
		found = append(found, Row{s.Entries})
	}
	for _, entry := range s.Entries {
		found = append(found, entry.rows(name)...)
	}
	return found
}

// Row is the statistics of one object.
type Row struct{ entries map[string]statistics }

// Text gives an entry that is words.
func (r Row) Text(name string) string { return r.entries[name].Description }

// Number gives an entry that is a count, or nil.
func (r Row) Number(name string) *int {
	if entry, has := r.entries[name]; has {
		return new(int(entry.Value))
	}
	return nil
}

// Statistics reads the rows at path, which has "/stats" yet to be added.
func (r Reader) Statistics(ctx context.Context, path string) ([]Row, error) {
	var reply statistics
	err := r.Read(ctx, rest.Request{Path: path + "/stats", Into: &reply})
	return reply.rows("status.availabilityState"), err
}
