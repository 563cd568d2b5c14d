package bigip

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

func backend(kind, key string) reconcile.Backend {
	return reconcile.Backend{ID: reconcile.ID{Kind: kind, Key: key}}
}

func (s State) isOff() bool { return s == Disabled || s == ForcedOffline }

func (v Virtual) serving() reconcile.Serving {
	s := reconcile.Serving{
		Address:  cmp.Or(codec.ValueOf(v.TrafficMatchingCriteria), v.Destination),
		Endpoint: codec.ValueOf(v.IPForward) || codec.ValueOf(v.L2Forward) || v.Pool == "" && v.TranslateAddress != nil && !*v.TranslateAddress,
	}
	if at, a, _ := v.destination(); a.IP.IsValid() {
		s.Address = address.Endpoint{Host: a.Unique().String(), Port: at.Port}.String()
		if v.Mask != "" && v.Mask != a.DefaultMask() {
			s.Address += " with mask " + v.Mask
		}
	}
	for _, p := range v.Profiles {
		if p.Context != ContextServerSide {
			s.TLS = append(s.TLS, reconcile.ID{Kind: kindClientSSL, Key: p.Name})
		}
	}
	if v.Pool != "" {
		s.Backends = append(s.Backends, backend(kindPool, v.Pool))
	}
	for _, policy := range v.Policies {
		s.Backends = append(s.Backends, backend(kindPolicy, policy))
	}
	for _, rule := range v.Rules {
		s.Backends = append(s.Backends, backend(kindRule, rule))
	}
	return s
}

func (p ClientSSLProfile) serving() (s reconcile.Serving) {
	for _, entry := range p.CertKeyChain {
		s.TLS = append(s.TLS, reconcile.ID{Kind: kindCertificate, Key: entry.Cert})
	}
	return s
}

var answeringCommand = regexp.MustCompile(`(?m)(?:^|[\[{;])\s*(?:(?:pool|node|virtual)[ \t]|forward\b|\w+::(?:respond|redirect)\b|DNS::return\b)`)

// serving cannot follow Tcl, so a rule that picks a destination or replies counts as an end.
func (r Rule) serving() reconcile.Serving {
	return reconcile.Serving{Endpoint: answeringCommand.MatchString(r.code())}
}

func (p Pool) serving() (s reconcile.Serving) {
	for _, m := range p.Members {
		s.Backends = append(s.Backends, reconcile.Backend{Member: reconcile.EntryKey(m), ID: reconcile.ID{Kind: kindNode, Key: m.Node}, Disabled: m.State.isOff()})
	}
	return s
}

// drainMember leaves a member that is forced offline as it is, which is drained too.
func drainMember(object resource.Object, member string, drained bool) resource.Object {
	p := object.(Pool)
	p.Members = slices.Clone(p.Members)
	for i, m := range p.Members {
		switch {
		case reconcile.EntryKey(m) != member:
		case !drained:
			p.Members[i].State = Enabled
		case !m.State.isOff():
			p.Members[i].State = Disabled
		}
	}
	return p
}

// ephemeralPrefix starts the paths of the nodes that the device makes from DNS answers.
const ephemeralPrefix = "/Common/_auto_"

type statsRequest = reconcile.StatsRequest[resource.Object]

// statsOf reads the statistics of a collection, or of the only object that is asked about.
func statsOf(s *resource.Store, collection string) func(context.Context, statsRequest) ([]reconcile.Stats, error) {
	return func(ctx context.Context, request statsRequest) (all []reconcile.Stats, err error) {
		asked, paths := map[string]bool{}, []string{api.Root + collection}
		for _, object := range request.Objects {
			asked[object.ObjectID().Key] = true
		}
		if len(request.Objects) == 1 {
			paths[0] = api.ObjectURL(collection, request.Objects[0].ObjectID().Key)
		}
		if collection == pools && len(request.Objects) == 1 {
			paths = append(paths, paths[0]+"/members")
		} else if collection == pools { // this has the pools' own rows too
			paths[0] += "/members"
		}
		for _, path := range paths {
			rows, err := s.Reader(request.Reading).Statistics(ctx, path)
			if err != nil && !errors.Is(err, reconcile.ErrNotFound) {
				return nil, err
			}
			for _, row := range rows {
				if stats := readStats(row); asked[stats.Key] && !strings.HasPrefix(stats.Member, ephemeralPrefix) {
					all = append(all, stats)
				}
			}
		}
		return all, nil
	}
}

func readStats(row api.Row) reconcile.Stats {
	stats := reconcile.Stats{
		Key: cmp.Or(row.Text("poolName"), row.Text("tmName")), Reason: strings.TrimSpace(row.Text("status.statusReason")),
		Connections: cmp.Or(row.Number("serverside.curConns"), row.Number("clientside.curConns")),
	}
	switch availability := row.Text("status.availabilityState"); {
	case row.Text("monitorStatus") == "checking":
		stats.Health = reconcile.HealthPending
	case availability == "available", availability == "unavailable": // the latter is at its connection limit
		stats.Health = reconcile.HealthUp
	case availability == "offline":
		stats.Health = reconcile.HealthDown
	}
	if node := row.Text("nodeName"); node != "" {
		stats.Member = reconcile.EntryKey(Member{Node: node, Port: codec.ValueOf(row.Number("port"))})
	}
	if row.Text("addr") == "::" || row.Text("addr") == "any6" {
		stats.Connections = nil // those of a host name are counted on its ephemerals
	}
	return stats
}
