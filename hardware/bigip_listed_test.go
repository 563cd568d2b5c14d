package hardware

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/restclient"
	"github.com/trueup/trueup/transport"
)

func bigIPSample(name, text string) reconcile.Object {
	return bigip.Pool{Name: name, Description: &text}
}

func bigIPClock(ctx context.Context, s *sandbox) (time.Time, error) {
	certificate := bigip.Certificate{Name: s.prefix + "a", Cert: testcert.NewCA("example.com").Cert}
	if err := s.converge(ctx, objects{certificate}); err != nil {
		return time.Time{}, err
	}
	certificate, err := reconcile.NewCollection[bigip.Certificate](s.client).Get(ctx, certificate)
	return certificate.CreateTime, err
}

func bigIPPairing() *pairing {
	return &pairing{
		configured: func() error {
			if config := bigip.ConfigFromEnv(); len(config.URLs) != 1 || config.DeviceGroup == "" {
				return needs("a pair, with both addresses in BIGIP_HOST, and BIGIP_DEVICE_GROUP")
			}
			return nil
		},
		connect: func(unit int, adjust func(*transport.Options)) (client, error) {
			config := bigip.ConfigFromEnv()
			config.URL, config.URLs, config.DeviceGroup = append([]string{config.URL}, config.URLs...)[unit], nil, ""
			return connectBIGIPWith(config, adjust)
		},
		isActive: func(ctx context.Context, c client) (bool, error) {
			status, err := bigIPStatus(ctx, c, "cm/failover-status")
			return status == "ACTIVE", err
		},
	}
}

var statusEntry = regexp.MustCompile(`"status":\s*\{\s*"description":\s*"([^"]*)"`)

func bigIPStatus(ctx context.Context, c client, path string) (string, error) {
	var reply json.RawMessage
	if err := c.Do(ctx, http.MethodGet, path, nil, &reply); err != nil {
		return "", err
	}
	match := statusEntry.FindSubmatch(reply)
	if match == nil {
		return "", fmt.Errorf("%s gives no status", path)
	}
	return string(match[1]), nil
}

// checkInSync first gives the status time to catch up.
func checkInSync(ctx context.Context, s *sandbox) error {
	time.Sleep(s.settle)
	status, err := bigIPStatus(ctx, s.client, "cm/sync-status")
	if err == nil && status != "In Sync" {
		return fmt.Errorf("the sync status is %q", status)
	}
	return err
}

func bigIPSyncs(string) []probe {
	const needsSync needs = "a pair that is in sync to begin with"
	return []probe{
		onPair("the pair is in sync while the lease is held", false, func(ctx context.Context, s *sandbox, _ [2]*sandbox) error {
			if checkInSync(ctx, s) != nil {
				return needsSync
			}
			return s.whileLeased(ctx, func() error { return checkInSync(ctx, s) })
		}),
		onPair("after a failover, a sync from the group fetches a write that was not synced", true, func(ctx context.Context, s *sandbox, units [2]*sandbox) error {
			if checkInSync(ctx, s) != nil { // or the fetch would undo someone's changes
				return needsSync
			}
			return fetchesAfterAFailover(ctx, s, units)
		}),
	}
}

func fetchesAfterAFailover(ctx context.Context, s *sandbox, units [2]*sandbox) error {
	before, err := activeUnit(ctx, units)
	if err != nil || before == nil {
		return cmp.Or(err, errNoActiveUnit)
	}
	desired := objects{bigIPSample(s.prefix+"a", "not synced")}
	if err := before.converge(ctx, desired); err != nil {
		return err
	}
	after, err := s.throughFailover(ctx, units, func() error { time.Sleep(s.settle / 5); return ctx.Err() })
	if err != nil {
		return err
	}
	fetch := map[string]string{"command": "run", "utilCmdArgs": "config-sync from-group " + bigip.ConfigFromEnv().DeviceGroup}
	if err := after.client.Do(ctx, http.MethodPost, "cm", fetch, nil); err != nil {
		return err
	}
	const tries = 12
	for range tries {
		time.Sleep(s.settle)
		if plan, err := after.reconciler(0).Plan(ctx, desired); err != nil || plan.Empty() {
			return err
		}
	}
	return fmt.Errorf("the unit that took over still lacks it; delete the pool %sa on the other one, and sync", s.prefix)
}

func bigIPPool(prefix string) (bigip.Node, bigip.Monitor, bigip.Pool) {
	name := prefix + "a"
	return bigip.Node{Name: name, Address: "192.0.2.201"}, bigip.Monitor{Name: name, Type: "http"},
		bigip.Pool{Name: name, Monitors: []string{name}, Members: []bigip.Member{{Node: name, Port: 80}}}
}

func bigIPTraffic(prefix string) []probe {
	node, monitor, pool := bigIPPool(prefix)
	return []probe{drainProbe(), statistics(node, monitor, pool)}
}

func bigIPDefaults(prefix string) []probe {
	node, monitor, pool := bigIPPool(prefix)
	return []probe{
		atDefaults("a node, a monitor, a pool and its member start at their defaults", node, monitor, pool),
		atDefaults("profiles start as their parents are",
			bigip.HTTPProfile{Name: prefix + "http"}, bigip.TCPProfile{Name: prefix + "tcp"}, bigip.ClientSSLProfile{Name: prefix + "ssl"}),
	}
}

func bigIPFilters(prefix string) []probe {
	given := objects{bigIPSample(prefix+"a", ""), bigIPSample(prefix+"b", "")}
	return []probe{
		filters("$top cuts a list short", given, "ltm/pool?$top=1", "items", 1),
		{assumption: "$filter and $select give a partition's marks, and nothing else", tolerated: true, try: func(ctx context.Context, s *sandbox) error {
			if err := s.converge(ctx, given); err != nil {
				return err
			}
			var reply struct {
				Items []struct {
					Name, Description string
					Metadata          json.RawMessage
				}
			}
			err := s.client.Do(ctx, http.MethodGet, "ltm/pool?$select=metadata,description&$filter="+restclient.Escape("partition eq 'Common'"), nil, &reply)
			var marks, names int
			for _, item := range reply.Items {
				if regexp.MustCompile(`:` + s.owner + `\b`).MatchString(item.Description + string(item.Metadata)) {
					marks++
				}
				if item.Name != "" {
					names++
				}
			}
			if err == nil && (marks != len(given) || names > 0) {
				return fmt.Errorf("the list has %d of %d marks, and %d names that were not asked for", marks, len(given), names)
			}
			return err
		}},
	}
}
