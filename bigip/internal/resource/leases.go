package resource

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// A lease record is an empty folder. One that belongs to no device group stays on
// its unit, so it never leaves a pair out of sync.
const leasePrefix = "trueup-lease-"

var leasePath = regexp.MustCompile(`^/[^/]+/` + leasePrefix + `[a-z0-9]{16}$`)

// IsLease reports whether key is that of a lease's folder.
func IsLease(key string) bool { return leasePath.MatchString(key) }

// Leases are the device's, for the engine.
func (s *Store) Leases() *reconcile.Leases {
	return &reconcile.Leases{List: s.listLeases, Add: s.addLease, Remove: s.removeLease}
}

func (s *Store) listLeases(ctx context.Context) (list reconcile.LeaseList, err error) {
	if s.REST == nil {
		return list, api.ErrNoConnection
	}
	var page struct{ Items []api.Props }
	reply, err := s.REST.Do(ctx, rest.Request{Path: api.Root + Folders, Query: "$select=fullPath,description", Into: &page})
	if err != nil {
		return list, err
	}
	if len(page.Items) == 0 { // there is always Common
		return list, fmt.Errorf("%w: the device lists no folders, as it does while it restarts", transport.ErrTemporary)
	}
	for _, folder := range page.Items {
		if key := folder.Text("fullPath"); IsLease(key) {
			s.leasePlaces.Store(api.PartitionOf(key), true)
			list.Records = append(list.Records, reconcile.LeaseRecord{ID: strings.TrimPrefix(api.BaseName(key), leasePrefix), Text: folder.Text("description")})
		}
	}
	list.Now, err = reply.Date()
	return list, err
}

// addLease prefers Common, which every account can read.
func (s *Store) addLease(ctx context.Context, record reconcile.LeaseRecord) (err error) {
	if err := s.CheckActive(ctx); err != nil {
		return err
	}
	for _, partition := range slices.Concat([]string{api.CommonPartition}, s.Partitions) {
		add := api.Post(Folders, api.Props{
			"name": leasePrefix + record.ID, "partition": partition, "description": record.Text,
			"deviceGroup": api.None, "trafficGroup": "/Common/traffic-group-local-only",
		})
		add.Safety, add.Independent = rest.Idempotent, true
		if err = s.Do(ctx, add); errors.Is(err, reconcile.ErrForbidden) || errors.Is(err, reconcile.ErrNotFound) {
			continue
		}
		if s.leasePlaces.Store(partition, true); errors.Is(err, reconcile.ErrExists) { // from an attempt whose reply was lost
			return nil
		}
		break
	}
	return err
}

func (s *Store) removeLease(ctx context.Context, record reconcile.LeaseRecord) (err error) {
	for partition := range s.leasePlaces.Range {
		remove := api.Remove(Folders, api.FullPath(partition.(string), "", leasePrefix+record.ID))
		remove.Safety, remove.Independent = rest.Idempotent, true
		if failure := s.Do(ctx, remove); failure == nil {
			return nil
		} else if !errors.Is(failure, reconcile.ErrNotFound) {
			err = failure
		}
	}
	return err
}
