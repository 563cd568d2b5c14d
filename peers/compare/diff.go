package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/net/idna"
	"sigs.k8s.io/external-dns/endpoint"
	"sigs.k8s.io/external-dns/plan"

	"github.com/trueup/trueup/reconcile"
)

const (
	recordsPerChange = 100
	// diffsPerRound makes up for a diff being short, and so noisy.
	diffsPerRound = 5
	zoneOwner     = "shop"
)

// record is a DNS record as a user of Diff would declare it.
type record struct {
	Name    string   `json:"name" trueup:"key"`
	Type    string   `json:"type" trueup:"key"`
	Targets []string `json:"targets"`
	TTL     int64    `json:"ttl"`
	Owner   string   `json:"owner" trueup:"readonly"`
}

// changeCounts is what a diff found.
type changeCounts struct{ creates, updates, deletes int }

// zone gives n actual records, and desired ones in another order. One in a hundred
// changes: an update, a create and a delete take turns.
func zone(n int) (desired, actual []record, want changeCounts) {
	host := func(prefix string, i, network int) record {
		return record{
			Name: fmt.Sprintf("%s-%d.example.com", prefix, i), Type: endpoint.RecordTypeA, TTL: 300, Owner: zoneOwner,
			Targets: []string{fmt.Sprintf("%d.%d.%d.%d", network, byte(i>>16), byte(i>>8), byte(i))},
		}
	}
	for i := range n {
		actual = append(actual, host("host", i, 10))
		switch i % (3 * recordsPerChange) {
		case 0:
			desired = append(desired, host("host", i, 11))
			want.updates++
		case recordsPerChange:
			desired = append(desired, host("host", i, 10), host("new", i, 10))
			want.creates++
		case 2 * recordsPerChange:
			want.deletes++
		default:
			desired = append(desired, host("host", i, 10))
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(desired), func(i, j int) { desired[i], desired[j] = desired[j], desired[i] })
	return desired, actual, want
}

// differ is one side's diff, with its input already in that side's types.
type differ func() (changeCounts, error)

func trueupDiffer(desired, actual []record) differ {
	// external-dns folds every name in this way, so our side pays for it too.
	names := idna.New(idna.MapForLookup(), idna.Transitional(true), idna.StrictDomainName(false))
	options := reconcile.DiffOptions[record]{
		Key: func(r record) string {
			name, _ := names.ToASCII(r.Name) // a name that fails is kept as it is
			return name + " " + r.Type
		},
		Owned: func(r record) bool { return r.Owner == zoneOwner },
	}
	return func() (changeCounts, error) {
		deltas, err := reconcile.Diff(desired, actual, options)
		actions := map[reconcile.Action]int{}
		for _, delta := range deltas {
			actions[delta.Action]++
		}
		return changeCounts{actions[reconcile.Create], actions[reconcile.Update], actions[reconcile.Delete]}, err
	}
}

func externalDNSDiffer(desired, actual []record) differ {
	endpoints := func(records []record) (all []*endpoint.Endpoint) {
		for _, r := range records {
			all = append(all, endpoint.NewEndpointWithTTL(r.Name, r.Type, endpoint.TTL(r.TTL), r.Targets...).WithLabel(endpoint.OwnerLabelKey, r.Owner))
		}
		return all
	}
	p := plan.Plan{
		Desired: endpoints(desired), Current: endpoints(actual), OwnerID: zoneOwner,
		Policies: []plan.Policy{&plan.SyncPolicy{}}, ManagedRecords: []string{endpoint.RecordTypeA},
	}
	return func() (changeCounts, error) {
		changes := p.Calculate().Changes
		return changeCounts{len(changes.Create), len(changes.UpdateNew), len(changes.Delete)}, nil
	}
}

func (r *report) raceDiffs() (err error) {
	desired, actual, want := zone(r.records)
	ours, peer := trueupDiffer(desired, actual), externalDNSDiffer(desired, actual)
	for range r.rounds * diffsPerRound {
		var pair sides[time.Duration]
		if pair.ours, err = ours.time(want); err != nil {
			return fmt.Errorf("reconcile.Diff: %w", err)
		}
		if pair.peer, err = peer.time(want); err != nil {
			return fmt.Errorf("external-dns: %w", err)
		}
		r.diffs = append(r.diffs, pair)
	}
	r.changes = want
	return nil
}

func (diff differ) time(want changeCounts) (time.Duration, error) {
	runtime.GC() // neither side collects the other's garbage
	start := time.Now()
	got, err := diff()
	elapsed := time.Since(start)
	if err == nil && got != want {
		err = fmt.Errorf("found %+v, not %+v", got, want)
	}
	return elapsed, err
}
