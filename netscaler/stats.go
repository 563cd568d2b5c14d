package netscaler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

type statsRequest = reconcile.StatsRequest[reconcile.Object]

// explain gives what is down the last answer of the monitors that hold it down. Until
// one of them has had an answer, it is only waiting.
func explain(stats *reconcile.Stats, probes []api.Row) {
	var reasons []string
	waiting := false
	for _, probe := range probes {
		switch strings.ToUpper(probe.Text("monitor_state")) {
		case "DOWN":
			reasons = append(reasons, probe.Text("monitor_name")+": "+probe.Text("lastresponse"))
		case "UNKNOWN":
			waiting = true
		}
	}
	if stats.Reason = strings.Join(slices.Sorted(slices.Values(reasons)), "; "); waiting && reasons == nil {
		stats.Health = reconcile.HealthPending
	}
}

func (c *Client) explainService(ctx context.Context, r statsRequest, name string, several bool, stats *reconcile.Stats) error {
	if stats.Health != reconcile.HealthDown {
		return nil
	}
	probes, err := c.kinds.Bindings(ctx, r.Reading, "service_lbmonitor_binding", "name", name, several)
	explain(stats, probes)
	return err
}

// isUnchecked is true for a backend that the appliance calls up without probing it.
func isUnchecked(healthMonitor *bool) bool {
	return healthMonitor != nil && !codec.ValueOf(healthMonitor)
}

func (c *Client) serviceStats(ctx context.Context, r statsRequest) ([]reconcile.Stats, error) {
	all, err := c.kinds.StatsOfKind(ctx, serviceKind, r)
	for i := 0; i < len(all) && err == nil; i++ {
		if isUnchecked(r.Objects[i].(Service).HealthMonitor) {
			all[i].Health = reconcile.HealthUnknown
		}
		err = c.explainService(ctx, r, all[i].Key, len(all) > 1, &all[i])
	}
	return all, err
}

// balancerStats gives an lbvserver's services as its members.
func (c *Client) balancerStats(ctx context.Context, r statsRequest) ([]reconcile.Stats, error) {
	all, err := c.kinds.StatsOfKind(ctx, lbVServerKind, r)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, v := range r.Objects {
		for _, b := range v.(LBVServer).Services {
			names = append(names, b.Name)
		}
	}
	services, err := c.kinds.Statistics(ctx, r.Reading, serviceKind, names)
	for _, v := range r.Objects {
		for _, b := range v.(LBVServer).Services {
			stats := resource.StatsOf(v.ObjectID().Key, reconcile.EntryKey(b), services[strings.ToLower(b.Name)])
			if err == nil {
				err = c.explainService(ctx, r, b.Name, len(names) > 1, &stats)
			}
			all = append(all, stats)
		}
	}
	return all, err
}

// groupStats takes a request per group, as NITRO gives no member's statistics without its group.
func (c *Client) groupStats(ctx context.Context, r statsRequest) (all []reconcile.Stats, err error) {
	for _, object := range r.Objects {
		g := object.(ServiceGroup)
		members, err := c.memberStats(ctx, r, g)
		if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
			return nil, err
		}
		all = append(append(all, sumUp(g.Name, members)), members...)
	}
	return all, nil
}

func (c *Client) memberStats(ctx context.Context, r statsRequest, g ServiceGroup) (all []reconcile.Stats, err error) {
	groups, err := c.api.Statistics(ctx, serviceGroupKind, g.Name, "statbindings=yes")
	if len(groups) == 0 {
		return nil, err
	}
	rows, err := groups[0].Rows("servicegroupmember")
	if err != nil {
		return nil, err
	}
	// A member goes by GROUP?SERVER?PORT, where SERVER may be its address.
	byEntity := map[string]api.Row{}
	for _, row := range rows {
		byEntity[strings.ToLower(row.Text("servicegroupname"))] = row
	}
	for _, m := range g.Members {
		entity := strings.ToLower(fmt.Sprintf("%s?%s?%d", g.Name, m.Server, m.Port))
		if byEntity[entity] == nil {
			entity = strings.ToLower(fmt.Sprintf("%s?%s?%d", g.Name, m.IP, m.Port))
		}
		stats := resource.StatsOf(g.Name, reconcile.EntryKey(m), byEntity[entity])
		switch {
		case isUnchecked(g.HealthMonitor):
			stats.Health = reconcile.HealthUnknown
		case stats.Health == reconcile.HealthDown:
			probes, err := c.kinds.Bindings(ctx, r.Reading, "servicegroup_servicegroupentitymonbindings_binding", "servicegroupname", g.Name, len(r.Objects) > 1)
			if err != nil {
				return nil, err
			}
			explain(&stats, slices.DeleteFunc(slices.Clone(probes), func(probe api.Row) bool { return !strings.EqualFold(probe.Text("servicegroupentname2"), entity) }))
		}
		all = append(all, stats)
	}
	return all, nil
}

// sumUp gives a group the health of its best member, and the connections of all.
func sumUp(name string, members []reconcile.Stats) reconcile.Stats {
	ranks := []reconcile.Health{reconcile.HealthUnknown, reconcile.HealthDown, reconcile.HealthPending, reconcile.HealthUp}
	sum := reconcile.Stats{Key: name, Connections: new(0)}
	if len(members) == 0 {
		sum.Health, sum.Reason = reconcile.HealthDown, "it has no members"
	}
	for _, m := range members {
		if *sum.Connections += codec.ValueOf(m.Connections); slices.Index(ranks, m.Health) > slices.Index(ranks, sum.Health) {
			sum.Health = m.Health
		}
	}
	return sum
}
