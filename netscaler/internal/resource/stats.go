package resource

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// StatsOf reads a row of statistics. What is out of service is not checked.
func StatsOf(key, member string, row api.Row) reconcile.Stats {
	stats := reconcile.Stats{Key: key, Member: member}
	switch state := strings.ToUpper(row.Text("state")); state {
	case "UP", "PARTIAL-UP":
		stats.Health = reconcile.HealthUp
	case "DOWN":
		stats.Health = reconcile.HealthDown
	case "UNKNOWN":
		stats.Health = reconcile.HealthPending
	default:
		stats.Reason = state
	}
	if open, err := strconv.Atoi(row.Text("curclntconnections")); err == nil {
		stats.Connections = &open
	}
	return stats
}

// Statistics gives the rows of the named objects of a kind, by folded name.
func (s *Set) Statistics(ctx context.Context, reading *reconcile.Reading, kind string, names []string) (map[string]api.Row, error) {
	var only string
	switch len(names) {
	case 0:
		return nil, nil
	case 1:
		only = names[0]
	}
	return reconcile.Once(reading, "statistics of "+kind+"/"+only, func() (map[string]api.Row, error) {
		rows, err := s.API.Statistics(ctx, kind, only, "")
		if errors.Is(err, reconcile.ErrNotFound) {
			return nil, nil
		}
		byName := map[string]api.Row{}
		for _, row := range rows {
			byName[strings.ToLower(row.Text(s.resourceOf(kind).key))] = row
		}
		return byName, err
	})
}

// StatsOfKind says how the objects of a request are doing, without their members.
func (s *Set) StatsOfKind(ctx context.Context, kind string, request reconcile.StatsRequest[reconcile.Object]) (all []reconcile.Stats, err error) {
	names := make([]string, len(request.Objects))
	for i, object := range request.Objects {
		names[i] = object.ObjectID().Key
	}
	rows, err := s.Statistics(ctx, request.Reading, kind, names)
	for _, name := range names {
		all = append(all, StatsOf(name, "", rows[strings.ToLower(name)]))
	}
	return all, err
}

func (r *Resource) stats(ctx context.Context, request reconcile.StatsRequest[reconcile.Object]) ([]reconcile.Stats, error) {
	return r.StatsOfKind(ctx, r.kind, request)
}

// Bindings reads the rows of one parent, from one reply for all if there are several to ask about.
func (s *Set) Bindings(ctx context.Context, reading *reconcile.Reading, resource, key, parent string, several bool) ([]api.Row, error) {
	return reconcile.Once(reading, resource+"/"+parent, func() ([]api.Row, error) {
		return Reader{api: s.API, reading: reading, whole: several}.bindings(ctx, resource, key, parent)
	})
}
