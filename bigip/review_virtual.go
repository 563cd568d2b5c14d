package bigip

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// cutover is a change that gives a virtual a listener, takes one away, or both.
type cutover struct {
	reconcile.Change
	// before is zero for a create, and after for a delete. raw is before's reply.
	before, after Virtual
	raw           api.Props
}

func (c cutover) removes() bool { return c.Action == reconcile.Delete || c.Action == reconcile.Replace }

func (c cutover) leavesAddress() bool {
	return c.removes() || c.raw != nil && c.before.address() != c.after.address()
}

func (v Virtual) address() address.Address {
	_, a, _ := v.destination()
	return a.Unique()
}

// virtualReview looks for what a plan's virtuals would break in passing.
type virtualReview struct {
	api.Reader
	*reconcile.Review
	virtual  *resource.Resource
	cutovers []cutover
	// addresses holds the listed virtual addresses, and whether the run turns their autoDelete off.
	addresses map[string]bool
}

func (r *virtualReview) run(ctx context.Context, request reconcile.ReviewRequest) error {
	r.readAddresses(request)
	if err := r.readCutovers(ctx, request); err != nil {
		return err
	}
	r.guardVLANs()
	r.guardPartitions()
	for _, c := range r.cutovers {
		r.guardAttachments(c)
		if err := r.guardAddress(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

func (r *virtualReview) block(c cutover, format string, args ...any) {
	r.Blockers = append(r.Blockers, reconcile.Blocker{ID: c.ID, Reason: fmt.Sprintf(format, args...)})
}

func (r *virtualReview) note(c cutover, format string, args ...any) {
	r.Notes = append(r.Notes, reconcile.Note{ID: c.ID, Text: fmt.Sprintf(format, args...)})
}

func (r *virtualReview) readAddresses(request reconcile.ReviewRequest) {
	r.addresses = map[string]bool{}
	for _, object := range request.Desired {
		if id := object.ObjectID(); id.Kind == kindVirtualAddress {
			r.addresses[id.Key] = false
		}
	}
	for _, change := range request.Changes {
		if change.ID.Kind == kindVirtualAddress && change.Action != reconcile.Delete {
			r.addresses[change.ID.Key] = slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool { return d.Field == "autoDelete" && d.New == "false" })
		}
	}
}

func isCutover(change reconcile.Change) bool {
	return change.ID.Kind == kindVirtual && (change.Action == reconcile.Delete || slices.ContainsFunc(change.Differences, func(d reconcile.Difference) bool {
		return change.Action == reconcile.Replace || slices.Contains([]string{"destination", "mask", "source", "ipProtocol", "vlans", "vlansEnabled"}, d.Field)
	}))
}

func (r *virtualReview) readCutovers(ctx context.Context, request reconcile.ReviewRequest) error {
	desired := map[reconcile.ID]Virtual{}
	for _, object := range request.Desired {
		if v, ok := object.(Virtual); ok {
			desired[v.ObjectID()] = v
		}
	}
	for _, change := range request.Changes {
		if !isCutover(change) {
			continue
		}
		c := cutover{Change: change, after: desired[change.ID]}
		if err := r.readBefore(ctx, &c); err != nil {
			return err
		}
		var err error
		if v, was := &c.after, c.before; c.Action == reconcile.Update || c.Action == reconcile.Adopt {
			v.IPProtocol, v.Mask, v.Source = cmp.Or(v.IPProtocol, was.IPProtocol), cmp.Or(v.Mask, was.Mask), cmp.Or(v.Source, was.Source)
			v.VLANsEnabled = cmp.Or(v.VLANsEnabled, was.VLANsEnabled)
		} else if *v, err = v.withProtocol(ctx, r.Reader); err != nil {
			return err
		}
		r.cutovers = append(r.cutovers, c)
	}
	return nil
}

func (r *virtualReview) readBefore(ctx context.Context, c *cutover) (err error) {
	if c.Action == reconcile.Create {
		return nil
	}
	if c.raw, err = r.LookUp(ctx, virtuals, cmp.Or(c.Replaces, c.ID).Key, expanded); c.raw == nil {
		return err
	}
	found, err := r.virtual.Decode(ctx, r.Reader, virtuals, c.raw)
	c.before = found.Object.(Virtual).canonical()
	return err
}

// guardVLANs blocks a handover that the engine cannot see, and so cannot order: the
// device would refuse the taker, and the holder would leave all the same.
func (r *virtualReview) guardVLANs() {
	holders := map[string][]cutover{}
	for _, c := range r.cutovers {
		if listener := c.before.listener(); listener != "" {
			holders[listener] = append(holders[listener], c)
		}
	}
	for _, c := range r.cutovers {
		for _, holder := range holders[c.after.listener()] {
			ordered := slices.ContainsFunc(c.after.listeners(), func(key string) bool {
				return slices.Contains(holder.before.listeners(), key) && !slices.Contains(holder.after.listeners(), key)
			})
			if holder.ID != c.ID && !ordered && c.after.sharesVLAN(holder.before) {
				r.block(c, "%s is held on some of its VLANs by %s; free them in a run of its own, or give both the same VLANs first", c.after.listener(), holder.before.ObjectID())
			}
		}
	}
}

// guardPartitions does the same for a virtual address, which serves only the
// virtuals of its partition, unless that is Common.
func (r *virtualReview) guardPartitions() {
	holders := map[address.Address][]cutover{}
	for _, c := range r.cutovers {
		if c.raw != nil && api.PartitionOf(addressPathOf(c.raw)) != api.CommonPartition {
			holders[c.before.address()] = append(holders[c.before.address()], c)
		}
	}
	for _, c := range r.cutovers {
		for _, holder := range holders[c.after.address()] {
			if path := addressPathOf(holder.raw); holder.ID != c.ID && c.after.address().IP.IsValid() && api.PartitionOf(path) != c.after.Partition {
				r.block(c, "virtual address %s is in another partition, where %s uses it; free it in a run of its own", path, holder.before.ObjectID())
				break
			}
		}
	}
}

// guardAttachments blocks a replace that would drop something which the declaration
// does not mention, such as a firewall policy.
func (r *virtualReview) guardAttachments(c cutover) {
	v := c.after
	declared := map[string]bool{
		"auth": v.Auth != nil, "bwcPolicy": v.BWCPolicy != nil, "clonePools": v.ClonePools != nil, "flowEvictionPolicy": v.FlowEvictionPolicy != nil,
		"fwEnforcedPolicy": v.FWEnforcedPolicy != nil, "fwStagedPolicy": v.FWStagedPolicy != nil, "ipIntelligencePolicy": v.IPIntelligencePolicy != nil,
		"lastHopPool": v.LastHopPool != nil, "perFlowRequestAccessPolicy": v.PerFlowRequestAccessPolicy != nil, "rateClass": v.RateClass != nil,
		"securityLogProfiles": v.SecurityLogProfiles != nil, "servicePolicy": v.ServicePolicy != nil, "trafficClasses": v.TrafficClasses != nil,
	}
	lost := slices.DeleteFunc(c.raw.Having(slices.Sorted(maps.Keys(declared))...), func(name string) bool { return declared[name] })
	if c.Action == reconcile.Replace && len(lost) > 0 {
		r.block(c, "replacing it would lose its %s, which is not listed; list it or remove it first", strings.Join(lost, " and "))
	}
}

// guardAddress looks after a virtual address with settings of its own, such as a
// route advertisement. The device deletes it with its last virtual.
func (r *virtualReview) guardAddress(ctx context.Context, c cutover) error {
	path := addressPathOf(c.raw)
	if path == "" || !c.leavesAddress() {
		return nil
	}
	raw, err := r.LookUp(ctx, resource.VirtualAddresses, path, "")
	settings := strings.Join(ownSettings(raw), " and ")
	switch {
	case settings == "":
		return err
	case !c.removes():
		r.note(c, "the %s of virtual address %s will not follow it to the new address", settings, path)
		return nil
	case raw.Text("autoDelete") != "true", r.addresses[path]:
		return nil
	}
	demand, err := r.demand(ctx)
	_, listed := r.addresses[path]
	switch at := c.before.address(); {
	case err != nil, demand.staying[path], demand.created[at]:
	case listed:
		r.block(c, "the device would delete virtual address %s with it, though that is listed; set its autoDelete to false", path)
	case demand.wanted[at]:
		r.block(c, "the device would delete virtual address %s with it, and make it again without its %s; set autoDelete to false on that first", path, settings)
	default:
		r.note(c, "the device deletes virtual address %s with it, and so its %s", path, settings)
	}
	return err
}

// addressDemand is who needs which virtual address in the course of a run.
type addressDemand struct {
	// staying holds the paths of those that keep a virtual throughout.
	staying map[string]bool
	// wanted addresses gain a virtual; created ones do so before anything is deleted.
	wanted, created map[address.Address]bool
}

func (r *virtualReview) demand(ctx context.Context) (addressDemand, error) {
	return reconcile.Once(r.Reading, "demand for virtual addresses", func() (addressDemand, error) {
		demand, leaving := addressDemand{map[string]bool{}, map[address.Address]bool{}, map[address.Address]bool{}}, map[string]bool{}
		for _, c := range r.cutovers {
			leaving[c.raw.FullPath()], demand.wanted[c.after.address()] = c.leavesAddress(), true
			if c.Action == reconcile.Create {
				demand.created[c.after.address()] = true
			}
		}
		all, err := r.List(ctx, virtuals, expanded)
		for _, v := range all {
			if !leaving[v.FullPath()] {
				demand.staying[addressPathOf(v)] = true
			}
		}
		return demand, err
	})
}
