package gridscale

import (
	"cmp"
	"slices"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// alignServer spells out what the order of a desired server's lists means, given
// what the server has. A new server has nothing.
func alignServer(pair reconcile.Pair[Server]) Server {
	alignStorages(pair.Old.Storages, pair.New.Storages)
	alignInterfaces(pair.Old.Networks, pair.New.Networks)
	return pair.New
}

// placeIn gives the index of element's counterpart in list, or len(list).
func placeIn[E attachment](list []E, element E) int {
	if i := slices.IndexFunc(list, func(other E) bool { return other.target() == element.target() }); i >= 0 {
		return i
	}
	return len(list)
}

// alignStorages settles the boot disk, and then gives desired the actual order,
// which is gridscale's to choose.
func alignStorages(actual, desired []ServerStorage) {
	isNew := func(s ServerStorage) bool { return placeIn(actual, s) == len(actual) }
	keepsBooting := func(s ServerStorage) bool {
		return s.BootDevice == nil && !isNew(s) && actual[placeIn(actual, s)].boots()
	}
	hasBootDisk := slices.ContainsFunc(desired, ServerStorage.boots) || slices.ContainsFunc(desired, keepsBooting)
	if !hasBootDisk && len(desired) > 0 && isNew(desired[0]) && desired[0].BootDevice == nil {
		desired[0].BootDevice = new(true)
	}
	chosen := slices.ContainsFunc(desired, ServerStorage.boots)
	for i, s := range desired {
		// Left to itself, gridscale boots from whichever is attached first.
		if s.BootDevice == nil && (chosen || isNew(s)) {
			desired[i].BootDevice = new(false)
		}
	}
	slices.SortStableFunc(desired, func(a, b ServerStorage) int { return cmp.Compare(placeIn(actual, a), placeIn(actual, b)) })
}

func byOrdering(a, b ServerNetwork) int {
	return cmp.Compare(codec.ValueOf(a.Ordering), codec.ValueOf(b.Ordering))
}

func alignInterfaces(actual, desired []ServerNetwork) {
	if len(desired) > 0 && desired[0].Ordering == nil {
		rankByPlace(actual, desired)
	}
	chosen := slices.ContainsFunc(desired, ServerNetwork.boots)
	for i := range desired {
		nic := &desired[i]
		if nic.BootDevice == nil && chosen {
			nic.BootDevice = new(false)
		}
		if nic.L3SecurityBlockAll == nil && len(nic.L3Security) > 0 {
			nic.L3SecurityBlockAll = new(false)
		}
	}
	slices.SortStableFunc(desired, func(a, b ServerNetwork) int {
		return cmp.Or(byOrdering(a, b), cmp.Compare(placeIn(actual, a), placeIn(actual, b)))
	})
}

// rankByPlace keeps the actual numbers if they give the desired order. Otherwise
// it counts from 1, since 0 leaves the place to gridscale.
func rankByPlace(actual, desired []ServerNetwork) {
	last, fits := -1, true
	for i, nic := range desired {
		rank := max(last+1, 1)
		if place := placeIn(actual, nic); place < len(actual) {
			rank = codec.ValueOf(actual[place].Ordering)
		}
		desired[i].Ordering, last, fits = new(rank), rank, fits && rank > last
	}
	if !fits {
		for i := range desired {
			desired[i].Ordering = new(i + 1)
		}
	}
}
